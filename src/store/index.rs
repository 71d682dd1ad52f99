//! From the hash of a position to its id.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};

use foldhash::fast::RandomState;

use super::claim::Claim;
use crate::error::{Error, Limit};
use crate::limits::Meter;

/// The number of a position. The largest few are never given, and may serve as markers.
pub(crate) type Id = u32;

const WAYS: usize = 7;
/// The lowest bit of each tag.
const ONES: u64 = 0x0001_0101_0101_0101;

/// One cache line of slots, filled in order. Each is zero, or holds a hash above an id, so that
/// growing never looks at a position. What does not fit goes to the next bucket.
#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket {
    slots: [AtomicU64; WAYS],
    /// A byte of each slot's hash, so that one word is compared in place of them all.
    tags: AtomicU64,
}

#[derive(Debug, Default)]
pub(super) struct Index {
    buckets: Vec<Bucket>,
    hasher: RandomState,
    claim: Claim,
    growing: Option<Box<Growing>>,
}

/// Growth that ran out of time, kept so that the next query need not begin it again. The index is
/// full meanwhile, so nothing is added to it.
#[derive(Debug)]
struct Growing {
    larger: Index,
    buckets: usize,
    copied: usize,
}

#[inline]
fn slot(hash: u32, id: Id) -> u64 {
    u64::from(hash) << 32 | u64::from(id)
}

/// Asks the processor for a cache line that will soon be read, and does not wait for it.
#[inline]
pub(super) fn prefetch<T>(data: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    #[expect(unsafe_code)]
    // SAFETY: the instruction is part of SSE, and neither reads nor writes anything.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(data).cast());
    }
    let _ = data;
}

/// It is never zero.
#[inline]
fn tag(hash: u32) -> u64 {
    u64::from(hash as u8)
}

/// A bit in each byte of `tags` that may be the tag of `hash`. The lowest surely is.
#[inline]
fn ways_tagged(tags: u64, hash: u32) -> u64 {
    let differences = tags ^ (tag(hash) * ONES);
    differences.wrapping_sub(ONES) & !differences & (ONES << 7)
}

impl Bucket {
    /// The slot of the lowest of these [ways](ways_tagged).
    #[inline]
    fn first_of(&self, ways: u64) -> u64 {
        self.slots[(ways.trailing_zeros() as usize / 8).min(WAYS - 1)].load(Acquire)
    }
}

/// The hash and the id in a slot that is not empty.
#[inline]
fn contents(slot: u64) -> Option<(u32, Id)> {
    (slot != 0).then_some(((slot >> 32) as u32, slot as Id))
}

impl Index {
    /// It is never zero, so no slot that is in use is.
    #[inline]
    pub(super) fn hash(&self, key: &(impl Hash + ?Sized)) -> u32 {
        let hash = self.hasher.hash_one(key);
        (hash ^ hash >> 32) as u32 | 1
    }

    /// How many ids it takes before many buckets overflow.
    #[inline]
    pub(super) fn capacity(&self) -> usize {
        9 * self.buckets.len() / 2
    }

    pub(super) fn bytes(&self) -> usize {
        self.claim.bytes()
    }

    pub(super) fn renew(&mut self, meter: &Meter) {
        self.claim.renew(meter);
        self.growing
            .iter_mut()
            .for_each(|growing| growing.larger.renew(meter));
    }

    /// Buckets are in the order of their hashes, so growing reads and writes memory in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    /// The bucket that takes the overflow of another.
    #[inline]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() {
            0
        } else {
            at + 1
        }
    }

    /// Starts to fetch what a lookup will read first.
    #[inline]
    pub(super) fn prefetch(&self, hash: u32) {
        self.buckets
            .get(self.home(hash))
            .inspect(|bucket| prefetch(*bucket));
    }

    /// The likeliest id to have this hash, or else zero. It takes no branch that waits on memory.
    #[inline]
    pub(super) fn guess(&self, hash: u32) -> Id {
        self.buckets.get(self.home(hash)).map_or(0, |bucket| {
            let ways = ways_tagged(bucket.tags.load(Acquire), hash);
            std::hint::select_unpredictable(ways != 0, bucket.first_of(ways) as Id, 0)
        })
    }

    /// The first thing that `matches` makes of an id with this hash.
    #[inline(always)]
    pub(super) fn find<T>(&self, hash: u32, matches: impl Fn(Id) -> Option<T>) -> Option<T> {
        let mut at = self.home(hash);
        loop {
            let bucket = self.buckets.get(at)?;
            let tags = bucket.tags.load(Acquire);
            let mut ways = ways_tagged(tags, hash);
            while ways != 0 {
                let held = bucket.first_of(ways);
                if (held >> 32) as u32 == hash
                    && let Some(found) = matches(held as Id)
                {
                    return Some(found);
                }
                ways &= ways - 1;
            }
            // Nothing has overflowed a bucket whose last slot is empty.
            if tags >> (8 * (WAYS - 1)) == 0 {
                return None;
            }
            at = self.after(at);
        }
    }

    /// Enters `id` while other threads enter theirs, unless one that `matches` got in first.
    #[inline]
    pub(super) fn offer<T>(
        &self,
        hash: u32,
        id: Id,
        matches: impl Fn(Id) -> Option<T>,
    ) -> Option<T> {
        let mut at = self.home(hash);
        loop {
            let Bucket { slots, tags } = &self.buckets[at];
            for (way, place) in slots.iter().enumerate() {
                let mut held = place.load(Acquire);
                if held == 0 {
                    let Err(rival) = place.compare_exchange(0, slot(hash, id), AcqRel, Acquire)
                    else {
                        // Until then a lookup misses it, and whoever looked offers an id in turn.
                        tags.fetch_or(tag(hash) << (8 * way), AcqRel);
                        return None;
                    };
                    held = rival;
                }
                if (held >> 32) as u32 == hash
                    && let Some(found) = matches(held as Id)
                {
                    return Some(found);
                }
            }
            at = self.after(at);
        }
    }

    /// Enters an id that is new. There must be [room](Self::capacity).
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, id: Id) {
        let mut at = self.home(hash);
        loop {
            let Bucket { slots, tags } = &mut self.buckets[at];
            let filled = (u64::BITS - tags.get_mut().leading_zeros()).div_ceil(8) as usize;
            if let Some(place) = slots.get_mut(filled) {
                *tags.get_mut() |= tag(hash) << (8 * filled);
                return *place.get_mut() = slot(hash, id);
            }
            at = self.after(at);
        }
    }

    /// Doubles the capacity, or near the memory limit adds a quarter to it.
    #[cold]
    pub(super) fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        let mut growing = self
            .growing
            .take()
            .map_or_else(|| self.enlarged(meter), Ok)?;
        let Growing {
            larger,
            buckets,
            copied,
        } = &mut *growing;
        let mut copy = || {
            while larger.buckets.len() < *buckets {
                meter.tick()?;
                larger.buckets.push(Bucket::default());
            }
            while let Some(Bucket { slots, .. }) = self.buckets.get(*copied) {
                meter.tick()?;
                for (hash, id) in slots.iter().map_while(|slot| contents(slot.load(Relaxed))) {
                    larger.insert(hash, id);
                }
                *copied += 1;
            }
            Ok(())
        };
        let result = copy();
        match result {
            Ok(()) => *self = growing.larger,
            Err(_) => self.growing = Some(growing),
        }
        result
    }

    fn enlarged(&self, meter: &Meter) -> Result<Box<Growing>, Error> {
        let old = self.buckets.len();
        let roomy = 4 * size_of_val(&*self.buckets) <= meter.room()[1];
        let mut buckets = old + if roomy { old.max(4) } else { old / 4 + 1 };
        // A search starts again each time, which costs more than a small index does.
        let leap = (8 * old).max(16);
        if leap <= 1 << 10 && leap * size_of::<Bucket>() <= meter.room()[1] / 64 {
            buckets = leap;
        }
        if buckets > 1 << 29 {
            let message = "a table holds at most 2,415,919,104 positions";
            return Err(Error::exceeded(Limit::Size, message));
        }
        let larger = Self {
            claim: Claim::of(buckets.saturating_mul(size_of::<Bucket>()), meter)?,
            buckets: Vec::with_capacity(buckets),
            hasher: self.hasher.clone(),
            growing: None,
        };
        Ok(Box::new(Growing {
            larger,
            buckets,
            copied: 0,
        }))
    }

    /// Forgets the ids that `keep` rejects.
    pub(super) fn retain(&mut self, keep: impl Fn(Id) -> bool) {
        self.growing = None;
        // Nothing has overflowed a bucket that has room. Taken in order from just after such a one,
        // an id can only move nearer to its home.
        let has_room = |Bucket { slots, .. }: &mut Bucket| *slots[WAYS - 1].get_mut() == 0;
        let start = self
            .buckets
            .iter_mut()
            .position(has_room)
            .map_or(0, |at| at + 1);
        for at in (start..self.buckets.len()).chain(0..start) {
            let Bucket { slots, .. } = std::mem::take(&mut self.buckets[at]);
            for (hash, id) in slots
                .into_iter()
                .map_while(|slot| contents(slot.into_inner()))
            {
                if keep(id) {
                    self.insert(hash, id);
                }
            }
        }
    }
}

impl Clone for Index {
    fn clone(&self) -> Self {
        let load = |word: &AtomicU64| AtomicU64::new(word.load(Relaxed));
        let copy = |bucket: &Bucket| Bucket {
            slots: bucket.slots.each_ref().map(load),
            tags: load(&bucket.tags),
        };
        Self {
            buckets: self.buckets.iter().map(copy).collect(),
            hasher: self.hasher.clone(),
            claim: self.claim.clone(),
            growing: None,
        }
    }
}
