//! The table of a search: a record beside each whole key, which threads share without a lock.
//!
//! Entries never move, so a search holds plain references to them. In return the table cannot grow
//! its index, or forget, while it is shared. It says that it is full, the threads stop, and its
//! owner does that. The index doubles each time, so it happens seldom.

use std::cell::Cell;
use std::hash::Hash;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::claim::Claim;
use super::index::{Id, Index, prefetch};
use crate::error::{Error, Limit};
use crate::limits::Meter;

/// An id is the number of a segment, and then this many bits for the place in it.
const PLACE_BITS: u32 = 20;
const MOST_SEGMENTS: usize = (1 << (Id::BITS - PLACE_BITS)) - 1;

#[derive(Clone)]
struct Slot<K, R> {
    key: OnceLock<K>,
    record: R,
}

/// It is made by the first thread that needs it.
type Segment<K, R> = OnceLock<Box<[Slot<K, R>]>>;

/// Records change through atomics of their own.
pub(crate) struct Table<K, R> {
    index: Index,
    segments: Vec<Segment<K, R>>,
    supply: Mutex<Supply>,
    /// Whether its keys count against the bound on positions.
    holds_positions: bool,
}

/// The slots that have been made.
#[derive(Clone, Default)]
struct Supply {
    segments: usize,
    slots: usize,
    /// Runs of ids that may be vacant, and that no thread is filling.
    vacant: Vec<Range<Id>>,
    /// A thread has found no slot. None is handed out until the table has grown.
    is_full: bool,
    claim: Claim,
}

/// A key that is in a table. It is two words, and so is passed in registers.
pub(crate) struct Entry<'a, K, R> {
    pub(crate) id: Id,
    slot: &'a Slot<K, R>,
}

impl<'a, K, R> Entry<'a, K, R> {
    #[inline]
    pub(crate) fn key(self) -> &'a K {
        self.slot.key.get().expect("the id is in use")
    }

    #[inline]
    pub(crate) fn record(self) -> &'a R {
        &self.slot.record
    }
}

impl<K, R> Clone for Entry<'_, K, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, R> Copy for Entry<'_, K, R> {}

impl<K, R> Table<K, R> {
    pub(crate) fn of_positions() -> Self {
        Self {
            index: Index::default(),
            segments: Vec::new(),
            supply: Mutex::default(),
            holds_positions: true,
        }
    }

    /// A table whose keys count only against the bound on memory.
    pub(crate) fn of_data() -> Self {
        Self {
            holds_positions: false,
            ..Self::of_positions()
        }
    }

    fn supply(&self) -> MutexGuard<'_, Supply> {
        self.supply.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// About how many keys it holds.
    pub(crate) fn capacity(&self) -> usize {
        self.supply().slots
    }

    /// Counts what an earlier query left against this one's bounds.
    pub(crate) fn renew(&mut self, meter: &Meter) {
        self.supply().claim.renew(meter);
        self.index.renew(meter);
    }

    #[inline]
    fn slot(&self, id: Id) -> Option<&Slot<K, R>> {
        let segment = self.segments.get((id >> PLACE_BITS) as usize)?.get()?;
        segment.get(id as usize % (1 << PLACE_BITS))
    }

    #[inline]
    fn try_entry(&self, id: Id) -> Option<Entry<'_, K, R>> {
        let slot = self.slot(id)?;
        slot.key.get().map(|_| Entry { id, slot })
    }

    /// The entry of an id that this table gave, and has not forgotten.
    #[inline]
    pub(crate) fn entry(&self, id: Id) -> Entry<'_, K, R> {
        let slot = self.slot(id).expect("the id is in use");
        Entry { id, slot }
    }

    fn runs(&self) -> impl Iterator<Item = Range<Id>> {
        let made = self.segments.iter().map_while(OnceLock::get);
        (made.zip(0..))
            .map(|(slots, at): (_, Id)| at << PLACE_BITS..(at << PLACE_BITS) + slots.len() as Id)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_, K, R>> {
        self.runs().flatten().filter_map(|id| self.try_entry(id))
    }

    /// A thread's way to add keys. One that is `sparing` leaves the other tables some room, which
    /// a search that forgets will need.
    pub(crate) fn cursor(&self, sparing: bool) -> Cursor<'_, K, R> {
        Cursor {
            table: self,
            vacant: Cell::new((0, 0)),
            sparing,
        }
    }

    /// Makes room, if this is a table that was full.
    pub(crate) fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        const SPARE_SEGMENTS: usize = 32;
        let supply = self
            .supply
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        if !supply.is_full {
            return Ok(());
        }
        if supply.segments == MOST_SEGMENTS {
            return Err(Error::exceeded(
                Limit::Size,
                "a table has grown in too many steps",
            ));
        }
        let wanted = MOST_SEGMENTS.min(supply.segments + SPARE_SEGMENTS);
        self.segments.resize_with(wanted, OnceLock::new);
        if supply.slots == self.index.capacity() {
            self.index.grow(meter)?;
        }
        supply.is_full = false;
        Ok(())
    }
}

impl<K: Eq + Hash, R: Default> Table<K, R> {
    #[inline]
    pub(crate) fn hash(&self, key: &K) -> u32 {
        self.index.hash(key)
    }

    #[inline(always)]
    pub(crate) fn find(&self, key: &K, hash: u32) -> Option<Entry<'_, K, R>> {
        self.index.find(hash, |id| self.matching(id, key))
    }

    /// The hash of a key that will soon be looked up. A large search spends most of its time
    /// waiting for memory, and this lets the wait begin early.
    #[inline]
    pub(crate) fn announce(&self, key: &K) -> u32 {
        let hash = self.hash(key);
        self.index.prefetch(hash);
        hash
    }

    /// Looks up each of `keys`, by their `hashes`. It asks for all their entries before it compares
    /// any, so that those waits overlap too.
    #[inline]
    pub(crate) fn find_each<'a>(
        &'a self,
        keys: &[K],
        hashes: &[u32],
        mut found: impl FnMut(Option<Entry<'a, K, R>>),
    ) {
        for slot in (hashes.iter()).filter_map(|&hash| self.slot(self.index.guess(hash))) {
            prefetch(&slot.key);
            prefetch(&slot.record);
        }
        for (key, &hash) in keys.iter().zip(hashes) {
            found(self.find(key, hash));
        }
    }

    #[inline]
    fn matching(&self, id: Id, key: &K) -> Option<Entry<'_, K, R>> {
        let slot = self.slot(id)?;
        (slot.key.get() == Some(key)).then_some(Entry { id, slot })
    }

    /// Forgets the entries that `keep` rejects, so that their slots can be filled again. The others
    /// keep their ids. `owned` is as it was when a key was added.
    pub(crate) fn retain(
        &mut self,
        mut keep: impl FnMut(Id, &K, &R) -> bool,
        owned: impl Fn(&K) -> usize,
    ) {
        let (runs, mut freed) = (Vec::from_iter(self.runs()), 0);
        for (run, segment) in runs
            .iter()
            .zip(self.segments.iter_mut().map_while(OnceLock::get_mut))
        {
            for (id, slot) in run.clone().zip(segment) {
                if (slot.key.get()).is_some_and(|key| !keep(id, key, &slot.record)) {
                    freed += slot.key.take().map_or(0, |key| owned(&key));
                    slot.record = R::default();
                }
            }
        }
        let mut index = std::mem::take(&mut self.index);
        index.retain(|id| self.try_entry(id).is_some());
        self.index = index;
        let mut supply = self.supply();
        supply.claim.release(0, freed);
        (supply.vacant, supply.is_full) = (runs, false);
    }
}

impl<K: Clone, R: Clone> Clone for Table<K, R> {
    fn clone(&self) -> Self {
        Self {
            index: self.index.clone(),
            segments: self.segments.clone(),
            supply: Mutex::new(self.supply().clone()),
            holds_positions: self.holds_positions,
        }
    }
}

/// One thread's run of vacant slots. Threads fill different segments, and so share no cache line.
pub(crate) struct Cursor<'a, K, R> {
    table: &'a Table<K, R>,
    vacant: Cell<(Id, Id)>,
    sparing: bool,
}

impl<'a, K: Clone + Eq + Hash, R: Default> Cursor<'a, K, R> {
    /// The entry of `key`, which is added if it is new; or `None` if the table must first
    /// [grow](Table::grow). `owned` says how many bytes a key has on the heap. It is stored as a
    /// clone, which has no spare capacity.
    #[inline]
    pub(crate) fn enter(
        &self,
        key: &K,
        hash: u32,
        owned: impl FnOnce(&K) -> usize,
        meter: &Meter,
    ) -> Result<Option<Entry<'a, K, R>>, Error> {
        match self.table.find(key, hash) {
            None => self.add(key, hash, owned, meter),
            entry => Ok(entry),
        }
    }

    /// [`enter`](Self::enter), for a key that has just been looked for in vain.
    #[inline]
    pub(crate) fn add(
        &self,
        key: &K,
        hash: u32,
        owned: impl FnOnce(&K) -> usize,
        meter: &Meter,
    ) -> Result<Option<Entry<'a, K, R>>, Error> {
        let table = self.table;
        let (id, slot) = loop {
            let (id, end) = self.vacant.get();
            if id < end {
                self.vacant.set((id + 1, end));
                match table.slot(id) {
                    Some(slot) if slot.key.get().is_none() => break (id, slot),
                    _ => {}
                }
            } else if !self.refill(meter)? {
                return Ok(None);
            }
        };
        match owned(key) {
            0 => {}
            bytes => table.supply().claim.add(0, bytes, meter)?,
        }
        slot.key.get_or_init(|| key.clone());
        let rival = table.index.offer(hash, id, |id| table.matching(id, key));
        Ok(rival.or(Some(Entry { id, slot })))
    }

    /// Takes a run of vacant slots, or makes one; or says that the table is full.
    #[cold]
    fn refill(&self, meter: &Meter) -> Result<bool, Error> {
        let (table, mut supply) = (self.table, self.table.supply());
        if supply.is_full {
            return Ok(false);
        }
        let run = match supply.vacant.pop() {
            Some(run) => run,
            None => {
                let most = table.index.capacity() - supply.slots;
                let Some(segment) = table.segments.get(supply.segments).filter(|_| most > 0) else {
                    supply.is_full = true;
                    return Ok(false);
                };
                let each = [usize::from(table.holds_positions), size_of::<Slot<K, R>>()];
                let run = supply.extend(most, each, self.sparing, meter)?;
                let (key, record) = (OnceLock::new, R::default);
                segment.get_or_init(|| {
                    run.clone()
                        .map(|_| Slot {
                            key: key(),
                            record: record(),
                        })
                        .collect()
                });
                run
            }
        };
        self.vacant.set((run.start, run.end));
        Ok(true)
    }
}

impl<K, R> Drop for Cursor<'_, K, R> {
    fn drop(&mut self) {
        let (start, end) = self.vacant.get();
        if start < end {
            self.table.supply().vacant.push(start..end);
        }
    }
}

impl Supply {
    /// Claims a segment of at most `most` slots, `each` of so many positions and bytes.
    fn extend(
        &mut self,
        most: usize,
        each: [usize; 2],
        sparing: bool,
        meter: &Meter,
    ) -> Result<Range<Id>, Error> {
        let spared = if sparing { self.slots / 4 } else { 0 };
        meter.hold((spared + 1) * each[0], (spared + 1) * each[1])?;
        let room = meter.room();
        let fit = |at: usize| room[at].checked_div(each[at]).unwrap_or(usize::MAX);
        let slots = (self.slots / 16).clamp(64, 1 << PLACE_BITS).min(most);
        let slots = slots.min(fit(0).min(fit(1)).div_ceil(8)).max(1);
        self.claim.add(slots * each[0], slots * each[1], meter)?;
        let start = (self.segments as Id) << PLACE_BITS;
        self.segments += 1;
        self.slots += slots;
        Ok(start..start + slots as Id)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;
    use crate::Limits;

    /// Enters each key, counting the visits in its record, until the table is full.
    fn visit(table: &Table<u32, AtomicU32>, keys: &mut Range<u32>, meter: &Meter) {
        let cursor = table.cursor(false);
        while !Range::is_empty(keys) {
            let entered = cursor.enter(&keys.start, table.hash(&keys.start), |_| 0, meter);
            let Some(entry) = entered.unwrap() else {
                return;
            };
            entry.record().fetch_add(1, Relaxed);
            keys.start += 1;
        }
    }

    #[test]
    fn threads_share_one_entry_for_each_key_and_forgetting_keeps_the_rest() {
        const KEYS: u32 = 50_000;
        let (mut table, mut meter) = (Table::of_positions(), Limits::default().start());
        for round in 1..=2 {
            let mut shares = [0..KEYS, 0..KEYS, 0..KEYS];
            while shares.iter().any(|keys| !Range::is_empty(keys)) {
                table.grow(&mut meter).unwrap();
                std::thread::scope(|scope| {
                    for keys in &mut shares {
                        scope.spawn(|| visit(&table, keys, &meter));
                    }
                });
            }
            for key in 0..KEYS {
                let visits = if key % 3 == 0 { 3 * round } else { 3 };
                let entry = table.find(&key, table.hash(&key)).unwrap();
                assert_eq!(entry.record().load(Relaxed), visits);
            }
            table.retain(|_, key, _| key % 3 == 0, |_| 0);
            assert!(
                (0..KEYS).all(|key| table.find(&key, table.hash(&key)).is_some() == (key % 3 == 0))
            );
        }
    }
}
