//! What threads tell each other that changes no answer.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

const BUSY: u8 = 0x80;
const PINNED: u8 = 0x40;
const EFFORT: u8 = 0x3F;

/// Whether a thread is inside a position, which guides the order of moves; and how much work the
/// position has taken, which decides what to forget.
#[derive(Default)]
pub(crate) struct Activity(AtomicU8);

impl Activity {
    #[inline]
    pub(crate) fn is_busy(&self) -> bool {
        self.0.load(Relaxed) & BUSY != 0
    }

    /// The logarithm of the steps of its longest visit.
    #[inline]
    pub(crate) fn effort(&self) -> u8 {
        self.0.load(Relaxed) & EFFORT
    }

    #[inline]
    pub(crate) fn enter(&self) {
        self.0.store(self.0.load(Relaxed) | BUSY, Relaxed);
    }

    #[inline]
    pub(crate) fn leave(&self, steps: u64) {
        let (old, effort) = (self.0.load(Relaxed), (steps | 1).ilog2() as u8);
        self.0
            .store(old & PINNED | effort.max(old & EFFORT), Relaxed);
    }

    /// Keeps it from being forgotten next time.
    pub(crate) fn pin(&self) {
        self.0.store(self.0.load(Relaxed) | PINNED, Relaxed);
    }

    /// Says whether it was pinned.
    pub(crate) fn unpin(&self) -> bool {
        self.0.fetch_and(!PINNED, Relaxed) & PINNED != 0
    }
}

impl Clone for Activity {
    fn clone(&self) -> Self {
        Self(self.effort().into())
    }
}

/// Something that a search has found out about its game, for all its threads.
#[derive(Default)]
pub(crate) struct Flag(AtomicBool);

impl Flag {
    #[inline]
    pub(crate) fn get(&self) -> bool {
        self.0.load(Relaxed)
    }

    #[inline]
    pub(crate) fn raise(&self) {
        // Writing what is there already would take the cache line from the other threads.
        if !self.get() {
            self.0.store(true, Relaxed);
        }
    }
}

impl Clone for Flag {
    fn clone(&self) -> Self {
        Self(self.get().into())
    }
}
