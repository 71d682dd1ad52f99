//! The inner loops in AVX2 and AVX-512.

#![allow(unsafe_code, reason = "vector kernels")]

use super::sieve::{PAGE, sift};
use super::{BLOCK, Cell, GROUP, Lanes, Pivot, Plane, page, portable};

/// The most planes that one pass over the pivots keeps in registers.
const PLANES_AT_ONCE: usize = 4;

/// Proof that the processor has AVX2 and its companions, and AVX-512 too if `wide`.
#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Vector {
    wide: bool,
}

/// Calls a function of the module that `$vector` allows.
macro_rules! dispatch {
    ($vector:expr, $function:ident $(::<$planes:literal>)? ($($argument:expr),*)) => {
        // SAFETY: `Vector::available` alone makes a `Vector`, once it has detected every feature
        // that the functions of the chosen module enable.
        unsafe {
            match $vector.wide {
                true => avx512::$function $(::<$planes>)? ($($argument),*),
                false => avx2::$function $(::<$planes>)? ($($argument),*),
            }
        }
    };
}

impl Vector {
    pub(super) fn available() -> impl Iterator<Item = Self> {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("popcnt") && has!("bmi1");
        let bytes = has!("avx512bw") && has!("avx512vbmi") && has!("avx512vbmi2");
        let avx512 = avx2 && has!("avx512f") && has!("avx512vpopcntdq") && bytes;
        let levels = [(avx512, Self { wide: true }), (avx2, Self { wide: false })];
        (levels.into_iter()).filter_map(|(detected, vector)| detected.then_some(vector))
    }

    #[inline]
    pub(super) fn find<T: Cell>(self, smaller: &[T], larger: &[T], wanted: T) -> Option<usize> {
        dispatch!(self, find(smaller, larger, wanted))
    }

    pub(super) fn sieve_size(self, largest: usize) -> Option<usize> {
        Some((largest + 1).next_power_of_two().max(PAGE))
            .filter(|&size| self.wide && size <= 8 * PAGE)
    }

    #[inline]
    pub(super) fn sift<T: Cell>(
        self,
        smaller: &[T],
        larger: &[T],
        missing: &mut [u8],
        hits: &mut Vec<u16>,
    ) {
        hits.resize(8192, 0);
        // SAFETY: `wide` is set only once every feature that `sift` enables has been detected.
        unsafe {
            match (self.wide, missing.len() / PAGE) {
                (true, 1) => sift::<T, 1>(smaller, larger, missing, hits),
                (true, 2) => sift::<T, 2>(smaller, larger, missing, hits),
                (true, 4) => sift::<T, 4>(smaller, larger, missing, hits),
                (true, 8) => sift::<T, 8>(smaller, larger, missing, hits),
                _ => portable::sift(smaller, larger, missing),
            }
        }
    }

    /// AVX-512 does better to sift all the values at once.
    pub(super) fn sifts_pages(self, largest: usize) -> bool {
        !self.wide && largest <= page::LARGEST
    }

    #[inline]
    pub(super) fn sift_page<T: Cell>(
        self,
        smaller: &[T],
        larger: &[T],
        page: usize,
        missing: u128,
    ) -> u128 {
        // SAFETY: `Vector::available` alone makes a `Vector`, once it has detected every feature
        // that `sift_page` enables.
        unsafe { page::sift_page(smaller, larger, page, missing) }
    }

    #[inline]
    pub(super) fn mark(self, keys: &[u16], pivots: &[Pivot], planes: &mut [Plane]) {
        for (pass, planes) in planes.chunks_mut(PLANES_AT_ONCE).enumerate() {
            let first = pass * PLANES_AT_ONCE;
            match planes.len() {
                1 => dispatch!(self, mark::<1>(keys, pivots, first, planes)),
                2 => dispatch!(self, mark::<2>(keys, pivots, first, planes)),
                3 => dispatch!(self, mark::<3>(keys, pivots, first, planes)),
                _ => dispatch!(self, mark::<4>(keys, pivots, first, planes)),
            }
        }
    }

    #[inline]
    pub(super) fn strike(self, lanes: &mut Lanes, row: &[u64], start: usize, backs: &[u32]) -> u32 {
        dispatch!(self, strike(lanes, row, start, backs))
    }
}

mod avx512 {
    use std::arch::x86_64::*;

    use super::{BLOCK, Cell, GROUP, Lanes, Pivot, Plane, portable};

    /// The truth tables of the xor and of the or of three bits.
    const XOR3: i32 = 0x96;
    const OR3: i32 = 0xfe;

    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
    pub(super) fn find<T: Cell>(smaller: &[T], larger: &[T], wanted: T) -> Option<usize> {
        portable::find(smaller, larger, wanted)
    }

    /// A shift by 64 or more gives 0, so each plane takes its own keys and no others.
    #[target_feature(enable = "avx512f")]
    pub(super) fn mark<const N: usize>(
        keys: &[u16],
        pivots: &[Pivot],
        first: usize,
        planes: &mut [Plane],
    ) {
        let bits = |pivot: &Pivot| -> [__m512i; N] {
            let group = &keys[keys.len() - pivot.back..][..GROUP];
            // SAFETY: `group` has the 16 bytes that are read.
            let group = _mm512_cvtepu16_epi64(unsafe { _mm_loadu_si128(group.as_ptr().cast()) });
            std::array::from_fn(|plane| {
                let key = _mm512_set1_epi64(pivot.key as i64);
                let start = _mm512_set1_epi64(64 * (first + plane) as i64);
                let bit = _mm512_ternarylogic_epi64::<XOR3>(group, key, start);
                _mm512_sllv_epi64(_mm512_set1_epi64(1), bit)
            })
        };
        let mut sets = [_mm512_setzero_si512(); N];
        let (pairs, odd) = pivots.as_chunks();
        if let [pivot] = odd {
            sets = bits(pivot);
        }
        for [a, b] in pairs {
            let (a, b) = (bits(a), bits(b));
            sets = std::array::from_fn(|i| _mm512_ternarylogic_epi64::<OR3>(sets[i], a[i], b[i]));
        }
        for (plane, set) in planes.iter_mut().zip(sets) {
            // SAFETY: a plane has the 64 bytes that are written.
            unsafe { _mm512_storeu_si512(plane.as_mut_ptr().cast(), set) };
        }
    }

    #[target_feature(enable = "avx512f,avx512vbmi2,avx512vpopcntdq")]
    pub(super) fn strike(lanes: &mut Lanes, row: &[u64], start: usize, backs: &[u32]) -> u32 {
        // SAFETY: the slice has the 64 bytes that are read.
        let load = |words: &[u64]| unsafe { _mm512_loadu_si512(words[..8].as_ptr().cast()) };
        let mut left: [_; BLOCK / 512] = std::array::from_fn(|i| load(&lanes[8 * i..]));
        for &back in backs {
            let from = start - back as usize;
            let (words, shift) = (
                &row[from / 64..][..=BLOCK / 64],
                _mm512_set1_epi64(from as i64),
            );
            for (i, left) in left.iter_mut().enumerate() {
                let bits =
                    _mm512_shrdv_epi64(load(&words[8 * i..]), load(&words[8 * i + 1..]), shift);
                *left = _mm512_andnot_si512(bits, *left);
            }
        }
        let mut count = _mm512_setzero_si512();
        for (lanes, left) in lanes.chunks_exact_mut(8).zip(left) {
            // SAFETY: `lanes` has the 64 bytes that are written.
            unsafe { _mm512_storeu_si512(lanes.as_mut_ptr().cast(), left) };
            count = _mm512_add_epi64(count, _mm512_popcnt_epi64(left));
        }
        _mm512_reduce_add_epi64(count) as u32
    }
}

mod avx2 {
    use std::arch::x86_64::*;

    use super::{Cell, GROUP, Lanes, Pivot, Plane, portable};

    #[target_feature(enable = "avx2")]
    pub(super) fn find<T: Cell>(smaller: &[T], larger: &[T], wanted: T) -> Option<usize> {
        portable::find(smaller, larger, wanted)
    }

    /// As in AVX-512, but with each heap's word of a plane in two halves of 32 bits.
    #[target_feature(enable = "avx2")]
    pub(super) fn mark<const N: usize>(
        keys: &[u16],
        pivots: &[Pivot],
        first: usize,
        planes: &mut [Plane],
    ) {
        let mut sets = [[_mm256_setzero_si256(); 2]; N];
        let start = _mm256_set1_epi32(64 * first as i32);
        for pivot in pivots {
            let group = &keys[keys.len() - pivot.back..][..GROUP];
            // SAFETY: `group` has the 16 bytes that are read.
            let group = _mm256_cvtepu16_epi32(unsafe { _mm_loadu_si128(group.as_ptr().cast()) });
            let reached = _mm256_xor_si256(group, _mm256_set1_epi32(pivot.key as i32));
            let mut bit = _mm256_sub_epi32(reached, start);
            for set in sets.as_flattened_mut() {
                *set = _mm256_or_si256(*set, _mm256_sllv_epi32(_mm256_set1_epi32(1), bit));
                bit = _mm256_sub_epi32(bit, _mm256_set1_epi32(32));
            }
        }
        for (plane, [low, high]) in planes.iter_mut().zip(sets) {
            let (a, b) = (
                _mm256_unpacklo_epi32(low, high),
                _mm256_unpackhi_epi32(low, high),
            );
            let halves = [
                _mm256_permute2x128_si256::<0x20>(a, b),
                _mm256_permute2x128_si256::<0x31>(a, b),
            ];
            for (half, set) in plane.chunks_exact_mut(4).zip(halves) {
                // SAFETY: `half` has the 32 bytes that are written.
                unsafe { _mm256_storeu_si256(half.as_mut_ptr().cast(), set) };
            }
        }
    }

    #[target_feature(enable = "avx2,popcnt")]
    pub(super) fn strike(lanes: &mut Lanes, row: &[u64], start: usize, backs: &[u32]) -> u32 {
        portable::strike(lanes, row, start, backs)
    }
}
