//! Which values of one page the splits of a heap reach, 32 splits at a time, in AVX2.
//!
//! The page's missing values are a bit set in one register, and a byte shuffle looks splits up in
//! it. Only those that reach a missing value, soon very few, are looked at singly.

#![allow(unsafe_code, reason = "vector kernels")]

use std::arch::x86_64::*;

use super::{Cell, PAGE, portable};

const LANES: usize = 32;

/// The most vectors of splits that are looked up before the set is brought up to date.
const STRETCH: usize = 64;

/// Packing reads a place as signed, so this keeps the values, and the page after theirs, positive.
pub(super) const LARGEST: usize = i16::MAX as usize / 2;

#[target_feature(enable = "avx2,bmi1")]
pub(super) fn sift_page<T: Cell>(smaller: &[T], larger: &[T], page: usize, missing: u128) -> u128 {
    let (mut smaller, rest) = smaller.as_chunks::<LANES>();
    let (other_rest, mut larger) = larger.as_rchunks::<LANES>();
    let first = _mm256_set1_epi16((page * PAGE) as i16);
    let mut set = _mm_set_epi64x((missing >> 64) as i64, missing as i64);
    let (mut hits, mut places) = ([0u32; STRETCH], [[0u8; LANES]; STRETCH]);
    // The set shrinks fast at first, and then seldom.
    let mut stretch = 2;
    while _mm_testz_si128(set, set) == 0 && !smaller.is_empty() {
        let count = stretch.min(smaller.len()).min(STRETCH);
        let (now, other_now);
        (now, smaller) = smaller.split_at(count);
        (larger, other_now) = larger.split_at(larger.len() - count);
        // No store here has an address that depends on a load. Where speculative store bypass is
        // off, as in many virtual machines, such a store holds up all the loads after it.
        let mut vectors = 0u64;
        let pairs = now.iter().zip(other_now.iter().rev());
        for (((a, b), hits), places) in pairs.zip(&mut hits).zip(&mut places) {
            let bytes = places_in_page(a, b, first);
            // SAFETY: `places` has the 32 bytes that are written.
            unsafe { _mm256_storeu_si256(places.as_mut_ptr().cast(), bytes) };
            *hits = members(_mm256_broadcastsi128_si256(set), bytes);
            vectors = vectors << 1 | u64::from(*hits != 0);
        }
        while vectors != 0 {
            let at = count - 1 - vectors.trailing_zeros() as usize;
            let mut lanes = hits[at];
            while lanes != 0 {
                let place = _mm_set1_epi64x(places[at][lanes.trailing_zeros() as usize].into());
                let shifts = _mm_xor_si128(place, _mm_set_epi64x(64, 0));
                set = _mm_andnot_si128(_mm_sllv_epi64(_mm_set1_epi64x(1), shifts), set);
                lanes &= lanes - 1;
            }
            vectors &= vectors - 1;
        }
        stretch = 2 * count;
    }
    let [low, high] = [_mm_extract_epi64::<0>(set), _mm_extract_epi64::<1>(set)];
    let missing = u128::from(high as u64) << 64 | u128::from(low as u64);
    portable::sift_page(rest, other_rest, page, missing)
}

/// Each pair's xor less `first`, in any order; or 128 or more where that is outside the page.
#[inline]
#[target_feature(enable = "avx2")]
fn places_in_page<T: Cell>(smaller: &[T; LANES], larger: &[T; LANES], first: __m256i) -> __m256i {
    let half = |cells: &[T; LANES], index: usize| {
        let cells = cells[16 * index..][..16].as_ptr();
        // SAFETY: each arm reads no more bytes than 16 cells of its size have.
        unsafe {
            match size_of::<T>() {
                1 => _mm256_cvtepu8_epi16(_mm_loadu_si128(cells.cast())),
                2 => _mm256_loadu_si256(cells.cast()),
                _ => unreachable!("values up to `LARGEST` fit 16 bits"),
            }
        }
    };
    let reverse = _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1);
    let places = |index: usize| {
        let other = _mm256_permute4x64_epi64::<0x4e>(half(larger, 1 - index));
        let other = _mm256_shuffle_epi8(other, _mm256_broadcastsi128_si256(reverse));
        _mm256_xor_si256(_mm256_xor_si256(half(smaller, index), first), other)
    };
    _mm256_packus_epi16(places(0), places(1))
}

/// Which of `places` are in `set`. A shuffle gives 0 for an index of 128 or more.
#[inline]
#[target_feature(enable = "avx2")]
fn members(set: __m256i, places: __m256i) -> u32 {
    let index = _mm256_and_si256(_mm256_srli_epi16::<3>(places), _mm256_set1_epi8(15));
    let bit = _mm256_shuffle_epi8(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), places);
    let held = _mm256_and_si256(_mm256_shuffle_epi8(set, index), bit);
    !_mm256_movemask_epi8(_mm256_cmpeq_epi8(held, _mm256_setzero_si256())) as u32
}
