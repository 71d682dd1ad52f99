//! A transposition table of bounded size, with exact keys.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use crate::error::Error;
use crate::game::Player;
use crate::limits::Meter;
use crate::partizan::Value;

const WAYS: usize = 8;
const FEWEST_BUCKETS: usize = 16;
const MOST_BUCKETS: usize = 1 << 21;

/// A sum that is being played: the parts that are too large to evaluate, and the value of the rest.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State<P> {
    /// In the order of their hashes.
    pub(super) parts: SmallVec<[P; 1]>,
    pub(super) rest: Value,
    pub(super) turn: Player,
}

/// The same in every run, so that the search is too.
#[inline]
pub(super) fn hash(data: &impl Hash) -> u64 {
    FixedState::default().hash_one(data)
}

/// What a bucket says of each of its states, so that a miss reads nothing else.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    /// Some bits of the hash, or zero where the way is free.
    tags: [u16; WAYS],
    /// The logarithm of the work that the result took.
    efforts: [u8; WAYS],
    wins: [bool; WAYS],
}

/// Whether the player to move wins. When a bucket is full, the cheapest result gives way.
pub(super) struct Memo<P> {
    buckets: Vec<Bucket>,
    states: Vec<Option<State<P>>>,
    filled: usize,
    /// The heap bytes of the states.
    allocated: usize,
}

impl<P> Default for Memo<P> {
    fn default() -> Self {
        Self {
            buckets: Vec::new(),
            states: Vec::new(),
            filled: 0,
            allocated: 0,
        }
    }
}

impl<P: Eq + Hash> Memo<P> {
    pub(super) fn positions(&self) -> usize {
        self.filled
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.buckets) + size_of_val(&*self.states) + self.allocated
    }

    #[inline]
    fn locate(&self, hash: u64) -> (usize, u16) {
        let bucket = hash as usize & self.buckets.len().wrapping_sub(1);
        (bucket, (hash >> 48) as u16 | 1)
    }

    #[inline]
    pub(super) fn get(&self, state: &State<P>, hash: u64) -> Option<bool> {
        let (at, tag) = self.locate(hash);
        let bucket = self.buckets.get(at)?;
        let holds = |way: usize| self.states[at * WAYS + way].as_ref() == Some(state);
        let way = (0..WAYS).find(|&way| bucket.tags[way] == tag && holds(way))?;
        Some(bucket.wins[way])
    }

    /// Records a result that took `work`. The table keeps to half of the limits.
    pub(super) fn insert(
        &mut self,
        (state, hash): (State<P>, u64),
        wins: bool,
        work: u64,
        heap_bytes: impl Fn(&State<P>) -> usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if self.filled >= self.states.len() / 8 * 5 {
            self.grow(&heap_bytes, meter)?;
        }
        if self.bytes() + heap_bytes(&state) > meter.max_memory() / 2 {
            *self = Self::default();
        } else if !self.buckets.is_empty() {
            self.place((state, hash), wins, (work + 1).ilog2() as u8, &heap_bytes);
        }
        Ok(())
    }

    fn place(
        &mut self,
        (state, hash): (State<P>, u64),
        wins: bool,
        effort: u8,
        heap_bytes: impl Fn(&State<P>) -> usize,
    ) {
        let (at, tag) = self.locate(hash);
        let bucket = &mut self.buckets[at];
        let worth = |&way: &usize| (bucket.tags[way] != 0, bucket.efforts[way]);
        let way = (0..WAYS).min_by_key(worth).unwrap_or(0);
        (bucket.tags[way], bucket.efforts[way], bucket.wins[way]) = (tag, effort, wins);
        self.allocated += heap_bytes(&state);
        match self.states[at * WAYS + way].replace(state) {
            Some(old) => self.allocated = self.allocated.saturating_sub(heap_bytes(&old)),
            None => self.filled += 1,
        }
    }

    /// Doubles the table if there is room. An error on the way only forgets some results.
    #[cold]
    fn grow(
        &mut self,
        heap_bytes: impl Fn(&State<P>) -> usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let buckets = FEWEST_BUCKETS.max(2 * self.buckets.len());
        let bytes = buckets * (size_of::<Bucket>() + WAYS * size_of::<Option<State<P>>>());
        // The states will own some three times as much once they fill the larger table.
        let roomy = bytes + 4 * self.allocated <= meter.max_memory() / 3;
        if !roomy || buckets > MOST_BUCKETS || buckets * WAYS > meter.max_positions() / 2 {
            return Ok(());
        }
        let mut states = Vec::with_capacity(buckets * WAYS);
        for _ in 0..buckets {
            meter.tick()?;
            states.extend([const { None }; WAYS]);
        }
        let larger = Self {
            buckets: vec![Bucket::default(); buckets],
            states,
            ..Self::default()
        };
        let old = std::mem::replace(self, larger);
        for (at, state) in old.states.into_iter().enumerate() {
            let (Some(state), bucket) = (state, &old.buckets[at / WAYS]) else {
                continue;
            };
            meter.tick()?;
            let (hash, way) = (hash(&state), at % WAYS);
            self.place(
                (state, hash),
                bucket.wins[way],
                bucket.efforts[way],
                &heap_bytes,
            );
        }
        Ok(())
    }
}
