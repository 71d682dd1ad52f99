//! How much memory a position holds.

use std::hash::{Hash, Hasher};

use super::Game;

/// The bytes that `position` owns on the heap: the game's own figure, or else an estimate.
#[inline]
pub(crate) fn allocated_bytes<G: Game>(game: &G, position: &G::Position) -> usize {
    if !std::mem::needs_drop::<G::Position>() {
        return 0;
    }
    (game.allocated_bytes(position)).unwrap_or_else(|| hashed_bytes(position))
}

/// Plain data feeds all of itself to a hasher, so the bytes fed track the bytes owned.
fn hashed_bytes<T: Hash>(data: &T) -> usize {
    const ALLOCATOR_OVERHEAD: usize = 16;
    let mut counter = ByteCounter(0);
    data.hash(&mut counter);
    counter.0 + ALLOCATOR_OVERHEAD
}

struct ByteCounter(usize);

impl Hasher for ByteCounter {
    fn write(&mut self, bytes: &[u8]) {
        self.0 += bytes.len();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
