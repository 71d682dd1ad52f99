//! What is known of each position's nimber.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::ruled_out::RuledOut;
use crate::error::{Error, Limit};
use crate::game::Position;
use crate::limits::Meter;

/// A position's nimber, or else some small nimbers that it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Knowledge(u64);

impl Knowledge {
    const EXACT: u64 = 1;
    /// The position is being searched, so meeting it again is a cycle.
    const OPEN: u64 = 2;
    /// Nimbers below this can be recorded as ruled out.
    pub(super) const WIDTH: u64 = 62;

    /// `nimber` is a mex, so it is far below 2^62.
    #[inline]
    pub(super) fn exactly(nimber: u64) -> Self {
        Self(nimber << 2 | Self::EXACT)
    }

    #[inline]
    pub(super) fn none_of(mask: u64) -> Self {
        Self(mask << 2)
    }

    #[inline]
    pub(super) fn opened(self) -> Self {
        Self(self.0 | Self::OPEN)
    }

    #[inline]
    pub(super) fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }

    #[inline]
    pub(super) fn nimber(self) -> Option<u64> {
        (self.0 & Self::EXACT != 0).then_some(self.0 >> 2)
    }

    /// The nimbers ruled out, as bits, while the nimber itself is unknown.
    #[inline]
    pub(super) fn mask(self) -> u64 {
        self.0 >> 2
    }

    /// Whether the position is worth `*n`, if that is known.
    #[inline]
    pub(super) fn equals(self, n: u64) -> Option<bool> {
        match self.nimber() {
            Some(nimber) => Some(nimber == n),
            None => (n < Self::WIDTH && self.mask() >> n & 1 != 0).then_some(false),
        }
    }
}

/// Where a position's [`Knowledge`] is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Flat(usize),
    Hashed(usize),
}

/// Positions in the order of arrival behind an index of four bytes each, and a flat table for
/// those that the game ranks.
#[derive(Clone, Debug)]
pub(super) struct Table<P> {
    entries: Vec<(P, Knowledge)>,
    index: HashTable<u32>,
    hasher: RandomState,
    allocated: usize,
    flat: Vec<u16>,
    /// Room for a byte for each nimber of the flat table, all zero between calls.
    marks: Vec<u8>,
    /// No nimber in the flat table is larger.
    largest: usize,
    /// The slots marked open, which an error or a panic leaves behind.
    open: Vec<Slot>,
}

/// The flat table holds the nimbers below this.
const FLAT_NIMBERS: usize = 1 << 14;
/// In the flat table: the nimber is too large, and the position is hashed.
const SPILLED: u16 = (Knowledge::EXACT | Knowledge::OPEN) as u16;

/// For each small nimber, the set that holds it alone. A load is quicker than a shift of 128 bits.
static BITS: [[u64; 2]; 128] = {
    let (mut bits, mut nimber) = ([[0; 2]; 128], 0);
    while nimber < bits.len() {
        bits[nimber][nimber / 64] = 1 << (nimber % 64);
        nimber += 1;
    }
    bits
};

impl<P: Position> Table<P> {
    pub(super) fn new() -> Self {
        Self {
            entries: Vec::new(),
            index: HashTable::new(),
            hasher: RandomState::default(),
            allocated: 0,
            flat: Vec::new(),
            marks: Vec::new(),
            largest: 0,
            open: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn positions(&self) -> usize {
        self.entries.len() + self.flat.len()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.entries)
            + self.index.allocation_size()
            + self.allocated
            + size_of_val(&*self.flat)
            + size_of_val(&*self.open)
    }

    pub(super) fn hash(&self, position: &P) -> u64 {
        self.hasher.hash_one(position)
    }

    pub(super) fn ranks(&self) -> usize {
        self.flat.len()
    }

    /// Replaces the flat table by an empty one.
    pub(super) fn set_ranks(&mut self, ranks: usize) {
        self.flat = Vec::new();
        self.flat = vec![0; ranks];
    }

    /// The nimber of a rank, if the flat table has it.
    #[inline]
    pub(super) fn ranked_nimber(&self, rank: usize) -> Option<u64> {
        flat_nimber(&self.flat, rank).map(u64::from)
    }

    /// Rules out the nimbers that the flat table has for `ranks`, and makes `unknown` the places
    /// of the others.
    #[inline(never)]
    pub(super) fn sift(
        &mut self,
        ranks: &[usize],
        ruled_out: &mut RuledOut,
        unknown: &mut Vec<usize>,
    ) {
        let flat = &self.flat[..];
        if self.largest < BITS.len() {
            let mut set = [0; 2];
            look_up(flat, ranks, unknown, |nimber| {
                let bits = BITS[nimber % BITS.len()];
                set = [set[0] | bits[0], set[1] | bits[1]];
            });
            return ruled_out.insert_words(set);
        }
        // Marking bytes needs no read, so the processor waits for many cells at once.
        self.marks.resize(FLAT_NIMBERS, 0);
        let marks = &mut self.marks[..FLAT_NIMBERS];
        look_up(flat, ranks, unknown, |nimber| marks[nimber] = 1);
        ruled_out.take_marks(&mut marks[..=self.largest | 63]);
    }

    /// Records a nimber in the flat table, if it fits.
    pub(super) fn set_ranked_nimber(&mut self, rank: usize, nimber: u64) -> bool {
        let fits = rank < self.flat.len() && nimber < FLAT_NIMBERS as u64;
        if fits {
            self.flat[rank] = Knowledge::exactly(nimber).0 as u16;
            self.largest = self.largest.max(nimber as usize);
        }
        fits
    }

    #[inline]
    fn find(&self, position: &P, rank: Option<usize>) -> Option<Slot> {
        if let Some(rank) = rank
            && self.flat.get(rank).is_some_and(|&cell| cell != SPILLED)
        {
            return Some(Slot::Flat(rank));
        }
        let same = |&at: &u32| self.entries[at as usize].0 == *position;
        let at = self.index.find(self.hash(position), same)?;
        Some(Slot::Hashed(*at as usize))
    }

    #[inline]
    fn at(&self, slot: Slot) -> Knowledge {
        match slot {
            Slot::Flat(rank) => Knowledge(self.flat[rank].into()),
            Slot::Hashed(at) => self.entries[at].1,
        }
    }

    /// A flat cell forgets the larger nimbers that are ruled out.
    fn set(&mut self, slot: Slot, knowledge: Knowledge) {
        match slot {
            Slot::Flat(rank) => self.flat[rank] = knowledge.0 as u16,
            Slot::Hashed(at) => self.entries[at].1 = knowledge,
        }
    }

    #[inline]
    pub(super) fn get(&self, position: &P, rank: Option<usize>) -> Knowledge {
        (self.find(position, rank)).map_or_else(Knowledge::default, |slot| self.at(slot))
    }

    /// Marks `position`, which owns `bytes`, as being searched. Returns what was known of it.
    pub(super) fn open(
        &mut self,
        position: &P,
        rank: Option<usize>,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<Knowledge, Error> {
        let slot = match self.find(position, rank) {
            Some(slot) => slot,
            None => self.insert(position, bytes, meter)?,
        };
        let known = self.at(slot);
        self.open.push(slot);
        self.set(slot, known.opened());
        Ok(known)
    }

    /// Records what was found out about `position`, the last one opened.
    pub(super) fn close(
        &mut self,
        position: &P,
        found: Knowledge,
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let mut slot = *self.open.last().expect("a position is open");
        if let (Slot::Flat(rank), Some(nimber)) = (slot, found.nimber())
            && !self.set_ranked_nimber(rank, nimber)
        {
            slot = match self.find(position, None) {
                Some(slot) => slot,
                None => self.insert(position, bytes, meter)?,
            };
            self.flat[rank] = SPILLED;
        }
        self.set(slot, found);
        self.open.pop();
        Ok(())
    }

    /// Clears the marks of a search that did not finish.
    pub(super) fn close_all(&mut self) {
        for slot in std::mem::take(&mut self.open) {
            self.set(slot, Knowledge(self.at(slot).0 & !Knowledge::OPEN));
        }
    }

    fn insert(&mut self, position: &P, bytes: usize, meter: &mut Meter) -> Result<Slot, Error> {
        let at = self.entries.len();
        let Ok(id) = u32::try_from(at) else {
            let message = "the table of nimbers holds at most 2^32 positions";
            return Err(Error::exceeded(Limit::Size, message));
        };
        if at == self.index.capacity() {
            self.grow(meter)?;
        }
        let hash = self.hash(position);
        self.entries.push((position.clone(), Knowledge::default()));
        self.index.insert_unique(hash, id, has_room);
        self.allocated += bytes;
        Ok(Slot::Hashed(at))
    }

    /// Builds the next index by hand, to read the entries in order and to stop at a deadline.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let bytes = self.bytes() + 2 * self.index.allocation_size();
        meter.hold(self.positions(), bytes)?;
        let mut index = HashTable::with_capacity(2 * self.entries.len().max(7));
        for (id, (position, _)) in (0..).zip(&self.entries) {
            meter.tick()?;
            index.insert_unique(self.hash(position), id, has_room);
        }
        self.index = index;
        Ok(())
    }
}

#[inline]
fn flat_nimber(flat: &[u16], rank: usize) -> Option<u16> {
    let cell = *flat.get(rank)?;
    (cell & SPILLED == Knowledge::EXACT as u16).then_some(cell >> 2)
}

/// Hands `known` the nimbers that `flat` has for `ranks`, and lists the places of the others.
#[inline(always)]
fn look_up(flat: &[u16], ranks: &[usize], unknown: &mut Vec<usize>, mut known: impl FnMut(usize)) {
    // A call to `push` in the loop would keep the caller's set out of the registers.
    unknown.resize(ranks.len(), 0);
    let (places, mut count) = (&mut unknown[..], 0);
    for (place, &rank) in ranks.iter().enumerate() {
        match flat_nimber(flat, rank) {
            Some(nimber) => known(nimber.into()),
            None => (places[count], count) = (place, count + 1),
        }
    }
    unknown.truncate(count);
}

fn has_room(_: &u32) -> u64 {
    unreachable!("the index is grown before it is full")
}
