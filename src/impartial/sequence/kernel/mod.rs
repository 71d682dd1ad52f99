//! The inner loops, each with the widest vector instructions that the processor has.

#[cfg(target_arch = "x86_64")]
mod page;
mod portable;
#[cfg(target_arch = "x86_64")]
mod sieve;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::values::Cell;

/// The heaps that [`Kernel::mark`] serves at once.
pub(super) const GROUP: usize = 8;

/// The heaps that [`Kernel::strike`] serves at once.
pub(super) const BLOCK: usize = 2048;

/// The values that [`Kernel::sift_page`] serves at once.
pub(super) const PAGE: usize = 128;

/// For each heap of a group, a set of 64 keys.
pub(super) type Plane = [u64; GROUP];

/// A bit for each heap of a block.
pub(super) type Lanes = [u64; BLOCK / 64];

/// A way to move that is the same from every heap: it leaves the heap that is `back` tokens
/// smaller, beside a heap, perhaps empty, whose value has this `key`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pivot {
    pub(super) back: usize,
    pub(super) key: u64,
}

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Vector(x86::Vector),
}

impl Default for Kernel {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }
}

impl Kernel {
    /// From the fastest.
    pub(super) fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let vector = x86::Vector::available().map(Self::Vector);
        #[cfg(not(target_arch = "x86_64"))]
        let vector = std::iter::empty();
        vector.chain([Self::Portable])
    }

    /// Pairs the first of `smaller` with the last of `larger`, and so on. If a pair's xor is
    /// `wanted`, says about how many pairs were tried.
    #[inline]
    pub(super) fn find<T: Cell>(self, smaller: &[T], larger: &[T], wanted: T) -> Option<usize> {
        match self {
            Self::Portable => portable::find(smaller, larger, wanted),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.find(smaller, larger, wanted),
        }
    }

    /// How many flags let [`sift`](Self::sift) use vectors on values up to `largest`, if it can.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(super) fn sieve_size(self, largest: usize) -> Option<usize> {
        match self {
            Self::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.sieve_size(largest),
        }
    }

    /// Clears the flag in `missing` of each pair's xor, for pairs as in [`find`](Self::find). The
    /// other flags stay all ones. `hits` is scratch space.
    #[inline]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables, clippy::ptr_arg))]
    pub(super) fn sift<T: Cell>(
        self,
        smaller: &[T],
        larger: &[T],
        missing: &mut [u8],
        hits: &mut Vec<u16>,
    ) {
        match self {
            Self::Portable => portable::sift(smaller, larger, missing),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.sift(smaller, larger, missing, hits),
        }
    }

    /// Whether [`sift_page`](Self::sift_page) is the way to use vectors on values up to `largest`.
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub(super) fn sifts_pages(self, largest: usize) -> bool {
        match self {
            Self::Portable => false,
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.sifts_pages(largest),
        }
    }

    /// `missing` without each pair's xor, for pairs as in [`find`](Self::find). Its bit `i` stands
    /// for the value `page * PAGE + i`.
    #[inline]
    pub(super) fn sift_page<T: Cell>(
        self,
        smaller: &[T],
        larger: &[T],
        page: usize,
        missing: u128,
    ) -> u128 {
        match self {
            Self::Portable => portable::sift_page(smaller, larger, page, missing),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.sift_page(smaller, larger, page, missing),
        }
    }

    /// For each of the group of heaps that follows `keys`, collects the keys that `pivots` reach:
    /// key `k` is bit `k % 64` in plane `k / 64`. No pivot may look back less than a group.
    #[inline]
    pub(super) fn mark(self, keys: &[u16], pivots: &[Pivot], planes: &mut [Plane]) {
        match self {
            Self::Portable => portable::mark(keys, pivots, planes),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.mark(keys, pivots, planes),
        }
    }

    /// Clears bit `i` of `lanes` if `row` has bit `start + i - back`, for any of `backs`. Returns
    /// the number of bits that stay.
    #[inline]
    pub(super) fn strike(self, lanes: &mut Lanes, row: &[u64], start: usize, backs: &[u32]) -> u32 {
        match self {
            Self::Portable => portable::strike(lanes, row, start, backs),
            #[cfg(target_arch = "x86_64")]
            Self::Vector(vector) => vector.strike(lanes, row, start, backs),
        }
    }
}
