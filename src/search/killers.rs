//! The options that have won before, as a Bloom filter that fits the processor's cache.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::fast::FixedState;

use super::skims::Skims;
use crate::game::Player;

const WORDS: usize = 1 << 14;
const BITS: usize = 64 * WORDS;

/// Its bytes are not claimed, so they may be at most this share of the bound on memory.
const FILTERS_IN_MEMORY: usize = 32;

/// It takes no room, and learns nothing, until a search first asks for the filter.
#[derive(Default)]
pub(crate) struct Killers {
    filter: OnceLock<Filter>,
    skims: Mutex<Skims>,
}

pub(super) struct Filter {
    words: Box<[AtomicU64]>,
    /// How many bits are set.
    len: AtomicUsize,
}

impl Killers {
    /// The filter, unless it is too full to help or too large for `max_memory`.
    pub(super) fn filter(&self, max_memory: usize) -> Option<&Filter> {
        let new = || Filter {
            words: (0..WORDS).map(|_| AtomicU64::new(0)).collect(),
            len: AtomicUsize::new(0),
        };
        (max_memory / FILTERS_IN_MEMORY >= BITS / 8)
            .then(|| self.filter.get_or_init(new))
            .filter(|filter| !filter.is_full())
    }

    /// The bet as the latest run left it, on whichever thread. One run is seldom long enough to
    /// show whether skimming pays.
    pub(super) fn skims(&self) -> MutexGuard<'_, Skims> {
        self.skims.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Notes that `position` is lost for the player whose `turn` it is.
    #[inline]
    pub(super) fn insert(&self, position: &impl Hash, turn: Player) {
        if let Some(filter) = self.filter.get().filter(|filter| !filter.is_full()) {
            let (word, bit) = filter.place(position, turn);
            // Writing what is there already would take the cache line from the other threads.
            if word.load(Relaxed) & bit == 0 {
                word.fetch_or(bit, Relaxed);
                filter.len.fetch_add(1, Relaxed);
            }
        }
    }
}

impl Filter {
    #[inline]
    fn is_full(&self) -> bool {
        self.len.load(Relaxed) > BITS / 8
    }

    #[inline]
    pub(super) fn may_contain(&self, position: &impl Hash, turn: Player) -> bool {
        let (word, bit) = self.place(position, turn);
        word.load(Relaxed) & bit != 0
    }

    /// The hash has a fixed seed, so that the same query always takes the same course.
    #[inline]
    fn place(&self, position: &impl Hash, turn: Player) -> (&AtomicU64, u64) {
        let hash = FixedState::default().hash_one(position);
        let at = ((hash ^ hash >> 32) as usize ^ turn as usize) % BITS;
        (&self.words[at / 64], 1 << (at % 64))
    }
}
