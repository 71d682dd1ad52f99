//! Correcting a candidate at the least position that it gets wrong.
//!
//! Beside its image, a position gets a count of some of its heaps. With enough counts the failure
//! is the least position of its element. Marking each element by its least position is then right
//! up to the failure and including it. Last, elements that no context tells apart are merged.

use hashbrown::HashMap;

use super::candidate::{Candidate, Universe};
use super::monoid::{Index, Least, Monoid, Position, Rank, least_position};
use super::rows::steps;
use crate::error::{Error, Limit};
use crate::limits::Meter;
use crate::misere::period::Sequence;
use crate::store::Claim;

/// Counts copies of one heap: `index + period` of them count as `index`.
#[derive(Clone, Copy)]
struct Counter {
    heap: Rank,
    index: usize,
    period: usize,
}

/// An element of the old monoid, and the state of all the counters.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Pair(Index, Index);

const UNSEEN: u32 = u32::MAX;

/// The part of the old monoid times the counters that the heaps generate.
struct Product<'a> {
    universe: Universe<'a>,
    old: &'a Candidate,
    counters: &'a [Counter],
    /// The number of the counters' states, and the sum of any two.
    states: usize,
    sums: Vec<Index>,
    /// The elements, in the order of their least positions.
    pairs: Vec<Pair>,
    least: Vec<Least>,
    /// The place of each pair among them.
    places: Vec<u32>,
    /// The heaps that stand in least positions.
    generators: Vec<(Rank, Pair)>,
    claim: Claim,
}

/// A candidate with an element of its own for the last heap, whose image in `old` is the identity.
pub(super) fn grow(
    universe: Universe<'_>,
    old: &Candidate,
    meter: &mut Meter,
) -> Result<Candidate, Error> {
    let counters = [Counter {
        heap: universe.heaps.len() as Rank - 1,
        index: 2,
        period: 2,
    }];
    Product::new(universe, old, &counters, meter)?.reduced(meter)
}

/// A candidate that is right for `failure`, the least position that `old` gets wrong, and all below.
pub(super) fn recalibrate(
    universe: Universe<'_>,
    old: &Candidate,
    failure: &Position,
    meter: &mut Meter,
) -> Result<Candidate, Error> {
    let counter = |copies: &[Rank]| {
        let image = old.image(universe.heaps[copies[0] as usize]);
        let index = old.monoid.index(image).max(copies.len() - 1);
        Counter {
            heap: copies[0],
            index,
            period: (index.saturating_sub(4) & !1).max(2),
        }
    };
    let all = Vec::from_iter(failure.chunk_by(|a, b| a == b).map(counter));
    // The fewest counters that will do. All of them together always will.
    let mut chosen = vec![0];
    loop {
        let counters = Vec::from_iter(chosen.iter().map(|&at| all[at]));
        let product = Product::new(universe, old, &counters, meter)?;
        if product.is_least(failure) {
            return product.reduced(meter);
        }
        next_subset(&mut chosen, all.len());
    }
}

/// The next subset of `0..count` of the same size, or else the first with one more member.
fn next_subset(chosen: &mut Vec<usize>, count: usize) {
    let size = chosen.len();
    match (0..size).rfind(|&at| chosen[at] + size - at < count) {
        Some(at) => {
            let first = chosen[at] + 1;
            chosen.splice(at.., first..first + size - at);
        }
        None => *chosen = Vec::from_iter(0..=size),
    }
}

impl<'a> Product<'a> {
    fn new(
        universe: Universe<'a>,
        old: &'a Candidate,
        counters: &'a [Counter],
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let sizes = counters.iter().map(|c| c.index + c.period);
        let states = sizes.fold(1, usize::saturating_mul);
        if states > usize::from(Index::MAX) {
            let message = "a misère quotient has fewer than 2^16 elements";
            return Err(Error::exceeded(Limit::Size, message));
        }
        let all = states * old.monoid.order();
        let bytes = (states * states).saturating_mul(size_of::<Index>());
        let mut product = Self {
            claim: Claim::of(bytes.saturating_add(all.saturating_mul(4)), meter)?,
            universe,
            old,
            counters,
            states,
            sums: Vec::with_capacity(states * states),
            pairs: vec![Pair::default()],
            least: vec![Least::default()],
            places: vec![UNSEEN; all],
            generators: Vec::new(),
        };
        for a in 0..states {
            meter.work(states as u64)?;
            let sums = (0..states).map(|b| add_states(counters, a, b));
            product.sums.extend(sums);
        }
        product.places[0] = 0;
        meter.work(steps(all / 4 + 4 * universe.heaps.len()))?;
        for rank in 0..universe.heaps.len() as Rank {
            product.add_heap(rank, meter)?;
        }
        Ok(product)
    }

    fn image(&self, heap: Rank) -> Pair {
        let (mut state, mut unit) = (0, 1);
        for counter in self.counters {
            state += unit * usize::from(counter.heap == heap);
            unit *= counter.index + counter.period;
        }
        let image = self.old.image(self.universe.heaps[heap as usize]);
        Pair(image, state as Index)
    }

    #[inline]
    fn times(&self, a: Pair, b: Pair) -> Pair {
        let state = self.sums[usize::from(a.1) * self.states + usize::from(b.1)];
        Pair(self.old.monoid.product(a.0, b.0), state)
    }

    #[inline]
    fn slot(&self, pair: Pair) -> usize {
        usize::from(pair.1) * self.old.monoid.order() + usize::from(pair.0)
    }

    #[inline]
    fn place(&self, pair: Pair) -> usize {
        self.places[self.slot(pair)] as usize
    }

    /// Lists the elements whose least positions have this heap as their latest. Part of a least
    /// position is a least position, so each is the heap times an element listed before it.
    fn add_heap(&mut self, heap: Rank, meter: &mut Meter) -> Result<(), Error> {
        let image = self.image(heap);
        if self.places[self.slot(image)] != UNSEEN {
            return Ok(());
        }
        self.generators.push((heap, image));
        let mut next = 0;
        while next < self.pairs.len() {
            let end = self.pairs.len().min(next + 1024);
            meter.work(steps(4 * (end - next)))?;
            self.claim.reserve(&mut self.pairs, end - next, meter)?;
            self.claim.reserve(&mut self.least, end - next, meter)?;
            for rest in next as u32..end as u32 {
                let pair = self.times(image, self.pairs[rest as usize]);
                let slot = self.slot(pair);
                if self.places[slot] == UNSEEN {
                    self.places[slot] = self.pairs.len() as u32;
                    self.pairs.push(pair);
                    self.least.push(Least { heap, rest });
                }
            }
            next = end;
        }
        Ok(())
    }

    fn is_least(&self, position: &Position) -> bool {
        let images = position.iter().map(|&heap| self.image(heap));
        let image = images.fold(Pair::default(), |a, b| self.times(a, b));
        least_position(&self.least, self.place(image)) == *position
    }

    /// The distinct images of a heap's options.
    fn options(&self, heap: Rank, meter: &mut Meter) -> Result<Vec<Pair>, Error> {
        let Universe { families, heaps } = self.universe;
        let heap = heaps[heap as usize];
        let ranks = (0..).zip(heaps).filter(|(_, h)| h.family == heap.family);
        let ranks = ranks.take(heap.size as usize);
        let images = Vec::from_iter(ranks.map(|(rank, _)| self.image(rank)));
        let mut options = Vec::new();
        families[heap.family].for_each_option(heap.size, |[a, b]| {
            options.push(self.times(images[a], images[b]));
        });
        meter.work((images.len() + options.len()) as u64)?;
        options.sort_unstable();
        options.dedup();
        Ok(options)
    }

    /// Whether each element's least position has moves, and none to an element marked before it.
    fn marks(&self, meter: &mut Meter) -> Result<Vec<bool>, Error> {
        let mut generators = vec![(Pair::default(), Vec::new()); self.universe.heaps.len()];
        for &(heap, image) in &self.generators {
            generators[heap as usize] = (image, self.options(heap, meter)?);
        }
        let mut is_p = vec![false; self.places.len()];
        for (x, &pair) in self.pairs.iter().enumerate().skip(1) {
            let (mut taken, mut left, mut last) = (Pair::default(), x, None);
            let (mut wins, mut operations) = (false, 0);
            while left != 0 && !wins {
                let Least { heap, rest } = self.least[left];
                let (image, options) = &generators[heap as usize];
                if last.replace(heap) != Some(heap) {
                    let context = self.times(taken, self.pairs[rest as usize]);
                    wins = (options.iter()).any(|&to| is_p[self.slot(self.times(context, to))]);
                    operations += 2 * options.len();
                }
                (taken, left) = (self.times(taken, *image), rest as usize);
                operations += 4;
            }
            meter.work(steps(operations))?;
            is_p[self.slot(pair)] = !wins;
        }
        Ok(self.pairs.iter().map(|&x| is_p[self.slot(x)]).collect())
    }

    /// The candidate in which elements that no context tells apart are one.
    fn reduced(mut self, meter: &mut Meter) -> Result<Candidate, Error> {
        let each = size_of::<u32>() * (self.generators.len() + 4)
            + self.places.len().div_ceil(self.pairs.len());
        self.claim.add(0, each * self.pairs.len(), meter)?;
        let is_p = self.marks(meter)?;
        let mut actions = Vec::new();
        for &(_, image) in &self.generators {
            meter.work(steps(3 * self.pairs.len()))?;
            let times = |&x: &Pair| self.place(self.times(image, x)) as u32;
            actions.push(Vec::from_iter(self.pairs.iter().map(times)));
        }
        let (classes, firsts) = classes(&is_p, &actions, meter)?;
        let least = firsts.iter().map(|&x| Least {
            heap: self.least[x].heap,
            rest: classes[self.least[x].rest as usize],
        });
        let action = |heap| {
            let action = &actions[self.generators.partition_point(|g| g.0 < heap)];
            Vec::from_iter(firsts.iter().map(|&x| classes[action[x] as usize] as Index))
        };
        let is_p = Vec::from_iter(firsts.iter().map(|&x| is_p[x]));
        let monoid = Monoid::new(least.collect(), &is_p, action, meter)?;
        let mut images = vec![Sequence::default(); self.universe.families.len()];
        for (rank, heap) in (0..).zip(self.universe.heaps) {
            meter.tick()?;
            images[heap.family].push(classes[self.place(self.image(rank))] as Index, meter)?;
        }
        Ok(Candidate { monoid, images })
    }
}

/// A state has a digit for each counter, the first lowest.
fn add_states(counters: &[Counter], mut a: usize, mut b: usize) -> Index {
    let (mut sum, mut unit) = (0, 1);
    for &Counter { index, period, .. } in counters {
        let base = index + period;
        let count = a % base + b % base;
        sum += unit * (count.checked_sub(index)).map_or(count, |past| index + past % period);
        (a, b, unit) = (a / base, b / base, unit * base);
    }
    sum as Index
}

/// Moore's refinement: the coarsest classes that keep the marks apart and that every action respects.
/// Gives each element's class and each class's first element, the classes in the order of those.
fn classes(
    marks: &[bool],
    actions: &[Vec<u32>],
    meter: &mut Meter,
) -> Result<(Vec<u32>, Vec<usize>), Error> {
    let mut classes = Vec::from_iter(marks.iter().map(|&mark| u32::from(mark)));
    let (mut refined, mut offshoots) = (classes.clone(), HashMap::new());
    let (mut count, mut quiet) = (2, 0);
    for action in actions.iter().cycle() {
        if quiet == actions.len() {
            break;
        }
        meter.work(steps(3 * marks.len()))?;
        // A class keeps its number for those that go where its first element does.
        let mut usual = vec![UNSEEN; count];
        for ((new, &class), &to) in refined.iter_mut().zip(&classes).zip(action) {
            let (usual, to) = (&mut usual[class as usize], classes[to as usize]);
            if *usual == UNSEEN {
                *usual = to;
            }
            let fresh = (count + offshoots.len()) as u32;
            *new = match *usual == to {
                true => class,
                false => *offshoots.entry((class, to)).or_insert(fresh),
            };
        }
        quiet = if offshoots.is_empty() { quiet + 1 } else { 0 };
        count += offshoots.len();
        offshoots.clear();
        std::mem::swap(&mut classes, &mut refined);
    }
    let (mut numbers, mut firsts) = (vec![UNSEEN; count], Vec::new());
    for (x, class) in classes.iter_mut().enumerate() {
        if numbers[*class as usize] == UNSEEN {
            numbers[*class as usize] = firsts.len() as u32;
            firsts.push(x);
        }
        *class = numbers[*class as usize];
    }
    Ok((classes, firsts))
}
