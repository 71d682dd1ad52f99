//! A finite commutative monoid with a P-portion.

use crate::error::{Error, Limit};
use crate::limits::Meter;
use crate::store::Claim;

/// The number of an element.
pub(crate) type Index = u16;

pub(crate) const IDENTITY: Index = 0;

/// The number of a heap, in the order of arrival.
pub(super) type Rank = u32;

/// The heaps of a position, the latest first. In the order of such lists, every option comes before
/// its position, and adding a heap to two positions keeps their order.
pub(super) type Position = Vec<Rank>;

/// The first position that maps to an element: a heap, and the least position of another element.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Least {
    pub(super) heap: Rank,
    pub(super) rest: u32,
}

/// The least position of the element `x`, where the identity's is empty.
pub(super) fn least_position(least: &[Least], mut x: usize) -> Position {
    let heaps = std::iter::from_fn(|| {
        let Least { heap, rest } = least[x];
        (std::mem::replace(&mut x, rest as usize) != 0).then_some(heap)
    });
    heaps.collect()
}

/// Elements are numbered in the order of their least positions.
#[derive(Clone, Debug)]
pub(super) struct Monoid {
    pub(super) least: Vec<Least>,
    products: Vec<Index>,
    /// For each `x`, a row of the `y` for which `xy` is in the P-portion.
    partners: Vec<u64>,
    claim: Claim,
}

impl Monoid {
    /// The quotient of no heaps at all.
    pub(super) fn trivial() -> Self {
        Self {
            least: vec![Least::default()],
            products: vec![IDENTITY],
            partners: vec![0],
            claim: Claim::default(),
        }
    }

    /// `action` gives the products of every element with a heap that is in some least position.
    pub(super) fn new(
        least: Vec<Least>,
        is_p: &[bool],
        action: impl Fn(Rank) -> Vec<Index>,
        meter: &mut Meter,
    ) -> Result<Self, Error> {
        let (order, mut claim) = (least.len(), Claim::default());
        if order > usize::from(Index::MAX) {
            let message = "a misère quotient has fewer than 2^16 elements";
            return Err(Error::exceeded(Limit::Size, message));
        }
        let words = order.div_ceil(64);
        let row_bytes = order * size_of::<Index>() + words * size_of::<u64>() + size_of::<Least>();
        claim.set(order, order.saturating_mul(row_bytes), meter)?;
        let mut products = Vec::with_capacity(order * order);
        products.extend(0..order as Index);
        for block in least[1..].chunk_by(|a, b| a.heap == b.heap) {
            let times_heap = action(block[0].heap);
            for Least { rest, .. } in block {
                meter.work(1 + order as u64 / 8)?;
                let (start, rest) = (products.len(), *rest as usize * order);
                products.extend_from_within(rest..rest + order);
                for product in &mut products[start..] {
                    *product = times_heap[usize::from(*product)];
                }
            }
        }
        let mut partners = Vec::with_capacity(order * words);
        for row in products.chunks(order) {
            meter.work(1 + order as u64 / 8)?;
            let bit = |word: u64, &x: &Index| word << 1 | u64::from(is_p[usize::from(x)]);
            partners.extend(row.chunks(64).map(|piece| piece.iter().rev().fold(0, bit)));
        }
        Ok(Self {
            least,
            products,
            partners,
            claim,
        })
    }

    pub(super) fn renew(&mut self, meter: &Meter) {
        self.claim.renew(meter);
    }

    #[inline]
    pub(super) fn order(&self) -> usize {
        self.least.len()
    }

    pub(super) fn elements(&self) -> std::ops::Range<Index> {
        0..self.order() as Index
    }

    /// The length of a row of bits.
    #[inline]
    pub(super) fn words(&self) -> usize {
        self.order().div_ceil(64)
    }

    /// The products of `x` with every element.
    #[inline]
    pub(super) fn multiples(&self, x: Index) -> &[Index] {
        &self.products[usize::from(x) * self.order()..][..self.order()]
    }

    #[inline]
    pub(super) fn product(&self, x: Index, y: Index) -> Index {
        self.products[usize::from(x) * self.order() + usize::from(y)]
    }

    /// The elements whose product with `x` is in the P-portion.
    #[inline]
    pub(super) fn partners(&self, x: Index) -> &[u64] {
        &self.partners[usize::from(x) * self.words()..][..self.words()]
    }

    #[inline]
    pub(super) fn is_p(&self, x: Index) -> bool {
        self.partners(x)[0] & 1 == 1
    }

    /// How many elements the heaps up to `heap` generate. They are the first so many.
    pub(super) fn order_up_to(&self, heap: Rank) -> usize {
        1 + self.least[1..].partition_point(|least| least.heap <= heap)
    }

    /// The least `i` for which `x^i` is also a higher power of `x`.
    pub(super) fn index(&self, x: Index) -> usize {
        let (mut exponents, mut power) = (vec![None; self.order()], IDENTITY);
        let mut exponent = 0;
        loop {
            if let Some(index) = exponents[usize::from(power)].replace(exponent) {
                return index;
            }
            (power, exponent) = (self.product(power, x), exponent + 1);
        }
    }
}
