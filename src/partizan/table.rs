//! Where a solver keeps the values of the parts that it has met.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Value;
use crate::game::Position;

/// A table of values, which threads may share.
pub(super) trait Store<P> {
    fn get(&self, part: &P) -> Option<Value>;

    /// `allocated` is what the part owns on the heap.
    fn insert(&mut self, part: P, value: Value, allocated: usize);

    /// The positions held, and the most bytes that the next insertion can need.
    fn size(&self) -> (usize, usize);

    /// Which of `count` unknown parts to begin with. Threads keep apart by beginning differently.
    fn turn(&self, _count: usize) -> usize {
        0
    }
}

pub(super) struct Table<P> {
    /// The hashed table holds only indices, so it stays small and is cheap to grow.
    indices: HashTable<usize>,
    entries: Vec<(P, Value)>,
    hasher: RandomState,
    allocated: usize,
}

impl<P> Default for Table<P> {
    fn default() -> Self {
        Self {
            indices: HashTable::new(),
            entries: Vec::new(),
            hasher: RandomState::default(),
            allocated: 0,
        }
    }
}

impl<P> Table<P> {
    #[cfg(feature = "parallel")]
    pub(super) fn into_entries(self) -> impl Iterator<Item = (P, Value)> {
        self.entries.into_iter()
    }
}

impl<P: Position> Store<P> for Table<P> {
    #[inline]
    fn get(&self, part: &P) -> Option<Value> {
        let matches = |&index: &usize| self.entries[index].0 == *part;
        let &index = self.indices.find(self.hasher.hash_one(part), matches)?;
        Some(self.entries[index].1.clone())
    }

    #[inline]
    fn insert(&mut self, part: P, value: Value, allocated: usize) {
        let (hash, index) = (self.hasher.hash_one(&part), self.entries.len());
        self.allocated += allocated + value.allocated_bytes();
        self.entries.push((part, value));
        let rehash = |&index: &usize| self.hasher.hash_one(&self.entries[index].0);
        self.indices.insert_unique(hash, index, rehash);
    }

    #[inline]
    fn size(&self) -> (usize, usize) {
        let entries = self.entries.capacity() * size_of::<(P, Value)>();
        let bytes = (entries + self.indices.allocation_size()) * 3 / 2;
        (self.entries.len(), bytes + self.allocated)
    }
}
