//! Arithmetic on numbered values.
//!
//! A game has far fewer values than positions. So each value is stored once, the search passes its
//! id around, and a sum or a canonical form that was made before is found by those ids alone.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::atomic::AtomicU32;

use foldhash::fast::FixedState;
use smallvec::SmallVec;

use super::span::Span;
use crate::game::Player;
use crate::limits::Meter;
use crate::partizan::{Engine, Value};
use crate::search::{Halt, Step};
use crate::store::{Claim, Cursor, Entry, Id, Table};

/// The options of a larger nimber are too many to try one by one.
pub(super) const LARGEST_STAR: u64 = 64;

/// A value or a [pile](super::pile), with what the search most often asks of it.
#[derive(Clone)]
pub(super) struct Summary {
    pub(super) value: Value,
    /// Those of a pile, whose `value` is not used.
    pub(super) terms: SmallVec<[Id; 6]>,
    pub(super) span: Span,
    pub(super) has_large_star: bool,
}

impl Summary {
    pub(super) fn allocated_bytes(&self) -> usize {
        let spilled = usize::from(self.terms.spilled()) * (self.terms.capacity() + 4);
        self.value.allocated_bytes() + spilled * size_of::<Id>()
    }
}

/// Beside each is one more than its [intricacy](Forms::intricacy), once that has been asked for.
pub(super) type Values = Table<Summary, AtomicU32>;

impl PartialEq for Summary {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value && self.terms == other.terms
    }
}

impl Eq for Summary {}

impl Hash for Summary {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
        Id::hash_slice(&self.terms, state);
    }
}

/// A value that is in the table of values.
#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    pub(super) id: Id,
    summary: &'a Summary,
}

impl<'a> Form<'a> {
    #[inline]
    fn new(entry: Entry<'a, Summary, AtomicU32>) -> Self {
        Self {
            id: entry.id,
            summary: entry.key(),
        }
    }

    /// The value of one that is no pile.
    #[inline]
    pub(super) fn value(self) -> &'a Value {
        debug_assert!(!self.is_pile());
        &self.summary.value
    }

    #[inline]
    pub(super) fn terms(self) -> &'a [Id] {
        &self.summary.terms
    }

    #[inline]
    pub(super) fn is_pile(self) -> bool {
        !self.terms().is_empty()
    }

    #[inline]
    pub(super) fn span(self) -> Span {
        self.summary.span
    }

    #[inline]
    pub(super) fn is_zero(self) -> bool {
        self.span() == Span::default()
    }

    #[inline]
    pub(super) fn has_large_star(self) -> bool {
        self.summary.has_large_star
    }
}

/// Recent results by their whole keys. It overwrites, and grows while it keeps being refilled.
pub(super) struct Cache<const N: usize> {
    /// Each result is one more than an id.
    slots: Vec<([Id; N], Id)>,
    stores: usize,
    claim: Claim,
}

impl<const N: usize> Default for Cache<N> {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            stores: 0,
            claim: Claim::default(),
        }
    }
}

impl<const N: usize> Cache<N> {
    #[inline]
    fn place(&self, key: &[Id; N]) -> usize {
        FixedState::default().hash_one(key) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline]
    pub(super) fn get(&self, key: &[Id; N]) -> Option<Id> {
        let (held, result) = self.slots.get(self.place(key))?;
        result.checked_sub(1).filter(|_| held == key)
    }

    pub(super) fn set(&mut self, key: [Id; N], result: Id, meter: &Meter) {
        /// Beyond the processor's own caches, a lookup costs what it saves.
        const MOST_BYTES: usize = 4 << 20;
        self.stores += 1;
        if self.stores > self.slots.len() / 2 {
            let size = (4 * self.slots.len()).max(16);
            let bytes = size * size_of::<([Id; N], Id)>();
            self.stores = 0;
            if bytes <= MOST_BYTES.min(meter.max_memory() / 64)
                && self.claim.set(0, bytes, meter).is_ok()
            {
                self.slots = vec![([0; N], 0); size];
            }
        }
        let place = self.place(&key);
        if let Some(slot) = self.slots.get_mut(place) {
            *slot = (key, result + 1);
        }
    }
}

/// One thread's caches.
pub(super) struct Caches {
    pub(super) engine: Engine,
    sums: Cache<2>,
    pub(super) piles: Cache<2>,
    /// By the number of Left's options, and then both players' options.
    canonical: Cache<7>,
}

impl Caches {
    pub(super) fn new(meter: Meter) -> Self {
        Self {
            engine: Engine::with_meter(meter),
            sums: Cache::default(),
            piles: Cache::default(),
            canonical: Cache::default(),
        }
    }

    pub(super) fn renew(&mut self, meter: Meter) {
        self.sums.claim.renew(&meter);
        self.piles.claim.renew(&meter);
        self.canonical.claim.renew(&meter);
        self.engine.renew(meter);
    }

    /// Forgets every result, as it must before an id is given to another value.
    pub(super) fn shed(&mut self) {
        (self.sums, self.piles, self.canonical) = Default::default();
        self.engine.shed();
    }
}

/// The table of values, as one thread works with it.
pub(super) struct Forms<'a, 'c> {
    table: &'a Values,
    cursor: Cursor<'a, Summary, AtomicU32>,
    pub(super) caches: &'c mut Caches,
}

impl<'a, 'c> Forms<'a, 'c> {
    pub(super) fn new(table: &'a Values, caches: &'c mut Caches) -> Self {
        let cursor = table.cursor(false);
        Self {
            table,
            cursor,
            caches,
        }
    }

    #[inline]
    pub(super) fn get(&self, id: Id) -> Form<'a> {
        Form::new(self.table.entry(id))
    }

    #[inline]
    pub(super) fn intricacy_of(&self, form: Form<'a>) -> &'a AtomicU32 {
        self.table.entry(form.id).record()
    }

    pub(super) fn enter(&mut self, value: Value) -> Step<Form<'a>> {
        self.enter_summary(&Summary {
            span: Span::of(&value),
            has_large_star: value.without_star().1.get() > LARGEST_STAR,
            terms: SmallVec::new(),
            value,
        })
    }

    pub(super) fn enter_summary(&mut self, summary: &Summary) -> Step<Form<'a>> {
        let (hash, meter) = (self.table.hash(summary), &self.caches.engine.meter);
        let entry = (self.cursor).enter(summary, hash, Summary::allocated_bytes, meter)?;
        entry.map(Form::new).ok_or(Halt::Full)
    }

    #[inline]
    pub(super) fn add(&mut self, g: Form<'a>, h: Form<'a>) -> Step<Form<'a>> {
        if g.is_zero() || h.is_zero() {
            return Ok(if g.is_zero() { h } else { g });
        }
        let key = [g.id.min(h.id), g.id.max(h.id)];
        if let Some(sum) = self.caches.sums.get(&key) {
            return Ok(self.get(sum));
        }
        self.caches.engine.trim();
        let sum = self.caches.engine.add(g.value(), h.value())?;
        let sum = self.enter(sum)?;
        self.caches.sums.set(key, sum.id, &self.caches.engine.meter);
        Ok(sum)
    }

    pub(super) fn neg(&mut self, g: Form<'a>) -> Step<Form<'a>> {
        let negative = self.caches.engine.neg(g.value())?;
        self.enter(negative)
    }

    /// Whether `player` wins `g + h` moving first. Comparing is cheaper than adding.
    pub(super) fn wins(&mut self, g: Form<'a>, h: Form<'a>, player: Player) -> Step<bool> {
        let span = (g.span() + h.span()).orient(player);
        let is_tight = span.is_tight() && (g.span().is_exact() || h.span().is_exact());
        if span.floor > 0 || span.ceiling <= 0 || is_tight {
            return Ok(span.ceiling > 0);
        }
        let engine = &mut self.caches.engine;
        let negative = engine.neg(h.value())?;
        Ok(!engine.prefers(player.opponent(), g.value(), &negative)?)
    }

    /// The value of the game with these options. Each side is sorted, and has no option twice.
    pub(super) fn canonical(&mut self, sides: [&[Id]; 2]) -> Step<Form<'a>> {
        let (mut key, [left, right]) = ([Id::MAX; 7], sides);
        let is_short = left.len() + right.len() < key.len();
        if is_short {
            key[0] = left.len() as Id;
            for (place, &id) in key[1..].iter_mut().zip(left.iter().chain(right)) {
                *place = id;
            }
            if let Some(value) = self.caches.canonical.get(&key) {
                return Ok(self.get(value));
            }
        }
        let sides = sides.map(|side| {
            let mut list = self.caches.engine.take_list();
            list.extend(side.iter().map(|&id| self.get(id).value().clone()));
            list
        });
        self.caches.engine.trim();
        let value = self.caches.engine.canonical(sides)?;
        let value = self.enter(value)?;
        if is_short {
            self.caches
                .canonical
                .set(key, value.id, &self.caches.engine.meter);
        }
        Ok(value)
    }
}
