//! Where a solver keeps the values of the parts that it has met.
//!
//! Nearly all the time of a large search goes on waiting for this table's memory. So it is compact,
//! and a position's options are looked up together, to let those waits overlap.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::Value;
use crate::game::Position;

/// Entries are numbered in 32 bits. The slots stay at most half full.
pub(super) const MOST_POSITIONS: usize = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// One more than the entry's index; zero in an empty slot.
    entry: u32,
}

pub(super) struct Table<P> {
    /// Probed linearly. They hold the hashes, so growing never looks at a position.
    slots: Vec<Slot>,
    /// Each part with the index of its value. The newest, which are the most asked for, lie together.
    entries: Vec<(P, u32)>,
    /// There are far fewer values than parts, so each is held once.
    values: Vec<Value>,
    value_indices: HashTable<u32>,
    hasher: RandomState,
    allocated: usize,
    /// What the search for cold values knows of parts that are not in the table.
    pub(super) findings: Option<Box<super::cold::Findings<P>>>,
    #[cfg(feature = "parallel")]
    pub(super) link: Option<super::parallel::Link<P>>,
}

impl<P> Default for Table<P> {
    fn default() -> Self {
        Self {
            slots: vec![Slot::default(); 16],
            entries: Vec::new(),
            values: Vec::new(),
            value_indices: HashTable::new(),
            hasher: RandomState::default(),
            allocated: 0,
            findings: None,
            #[cfg(feature = "parallel")]
            link: None,
        }
    }
}

impl<P: Position> Table<P> {
    #[inline]
    pub(super) fn hash(&self, key: &impl Hash) -> u32 {
        let hash = self.hasher.hash_one(key);
        (hash ^ hash >> 32) as u32
    }

    /// Which of `count` unknown parts to begin with. Threads keep apart by beginning differently.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    #[inline]
    pub(super) fn turn(&self, count: usize) -> usize {
        #[cfg(feature = "parallel")]
        if let Some(link) = &self.link {
            return link.turn(count);
        }
        0
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// Reads what looking up these hashes will, with no branch to wait on what is read.
    #[inline]
    pub(super) fn warm(&self, hashes: &[u32]) {
        let Some(last) = self.entries.len().checked_sub(1) else {
            return;
        };
        let read = hashes.iter().fold(0, |read, &hash| {
            let slot = self.slots[self.home(hash)];
            let index = std::hint::select_unpredictable(slot.hash == hash, slot.entry as usize, 0);
            read ^ self.entries[index.wrapping_sub(1).min(last)].1
        });
        black_box(read);
    }

    #[inline]
    pub(super) fn find(&self, hash: u32, part: &P) -> Option<&Value> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            let index = slot.entry.checked_sub(1)? as usize;
            if slot.hash == hash && self.entries[index].0 == *part {
                return Some(&self.values[self.entries[index].1 as usize]);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let mut at = self.home(slot.hash);
        while self.slots[at].entry != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = slot;
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.entry != 0 {
                self.place(slot);
            }
        }
    }

    fn index_of(&mut self, value: Value) -> u32 {
        let (values, hasher) = (&mut self.values, &self.hasher);
        let entry = self.value_indices.entry(
            hasher.hash_one(&value),
            |&index| values[index as usize] == value,
            |&index| hasher.hash_one(&values[index as usize]),
        );
        let entry = entry.or_insert_with(|| {
            self.allocated += value.allocated_bytes();
            values.push(value);
            (values.len() - 1) as u32
        });
        *entry.get()
    }

    #[inline]
    pub(super) fn get(&self, part: &P) -> Option<Value> {
        self.find(self.hash(part), part).cloned()
    }

    /// `allocated` is what the part owns on the heap.
    #[inline]
    pub(super) fn insert(&mut self, part: P, value: Value, allocated: usize) {
        if self.entries.len() >= MOST_POSITIONS {
            return;
        }
        let (hash, value) = (self.hash(&part), self.index_of(value));
        self.allocated += allocated;
        self.entries.push((part, value));
        let entry = self.entries.len() as u32;
        self.place(Slot { hash, entry });
        if self.entries.len() > self.slots.len() / 2 {
            self.grow();
        }
    }

    /// The positions held, and the most bytes that the next insertion can need.
    #[inline]
    pub(super) fn size(&self) -> (usize, usize) {
        // A vector's spare capacity takes no memory until it is written to.
        let vectors = size_of_val(&*self.entries) + size_of_val(&*self.values);
        let tables = size_of_val(&*self.slots) + self.value_indices.allocation_size();
        let (nodes, bytes) = self.findings.as_ref().map_or((0, 0), |found| found.size());
        (
            self.entries.len() + nodes,
            (vectors + tables) * 3 / 2 + self.allocated + bytes,
        )
    }
}
