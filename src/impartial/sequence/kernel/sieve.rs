//! The mex of all a heap's options, 32 splits at a time, in AVX-512.
//!
//! The values that are still missing fit in a few registers as a bit set. Splits are looked up in
//! it by the vector, and only those that reach a missing value, soon very few, are looked at singly.

#![allow(unsafe_code, reason = "vector kernels")]

use std::arch::x86_64::*;

use super::Cell;

/// The values that one two-register lookup covers.
pub(super) const PAGE: usize = 1024;

const LANES: usize = 32;

/// Clears the flag in `missing`, which has `N` pages, of the xor of each pair: the first of
/// `smaller` with the last of `larger`, and so on. `hits` is scratch space.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn sift<T: Cell, const N: usize>(
    smaller: &[T],
    larger: &[T],
    missing: &mut [u8],
    hits: &mut [u16],
) {
    let (mut smaller, rest) = smaller.as_chunks::<LANES>();
    let (other_rest, mut larger) = larger.as_rchunks::<LANES>();
    let reverse = load(&std::array::from_fn(|lane| (LANES - 1 - lane) as u16));
    // The set shrinks fast at first, and then seldom.
    let mut stretch = 4;
    while !smaller.is_empty() {
        let count = stretch.min(smaller.len()).min(hits.len() / LANES);
        let (now, other_now);
        (now, smaller) = smaller.split_at(count);
        (larger, other_now) = larger.split_at(larger.len() - count);
        let pages = bit_set::<N>(missing);
        let mut found = 0;
        for (a, b) in now.iter().zip(other_now.iter().rev()) {
            let values = _mm512_xor_si512(load(a), _mm512_permutexvar_epi16(reverse, load(b)));
            let members = members(&pages, values);
            let room = &mut hits[found..found + LANES];
            // SAFETY: `room` has the 64 bytes that are written.
            unsafe {
                _mm512_storeu_si512(
                    room.as_mut_ptr().cast(),
                    _mm512_maskz_compress_epi16(members, values),
                )
            };
            found += members.count_ones() as usize;
        }
        for &value in &hits[..found] {
            missing[usize::from(value)] = 0;
        }
        stretch = 2 * count;
    }
    for (&a, &b) in rest.iter().zip(other_rest.iter().rev()) {
        missing[(a ^ b).get()] = 0;
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn load<T: Cell>(cells: &[T; LANES]) -> __m512i {
    let cells = cells.as_ptr();
    // SAFETY: each arm reads no more bytes than 32 cells of its size have.
    unsafe {
        match size_of::<T>() {
            1 => _mm512_cvtepu8_epi16(_mm256_loadu_si256(cells.cast())),
            2 => _mm512_loadu_si512(cells.cast()),
            _ => unreachable!("values that fit the pages fit 16 bits"),
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn bit_set<const N: usize>(flags: &[u8]) -> [[__m512i; 2]; N] {
    let mut pages = [[_mm512_setzero_si512(); 2]; N];
    for (half, flags) in (pages.as_flattened_mut().iter_mut()).zip(flags.as_chunks::<512>().0) {
        let mut words = [0u64; 8];
        for (word, flags) in words.iter_mut().zip(flags.as_chunks::<64>().0) {
            // SAFETY: `flags` has the 64 bytes that are read.
            *word = _mm512_movepi8_mask(unsafe { _mm512_loadu_si512(flags.as_ptr().cast()) });
        }
        // SAFETY: `words` has the 64 bytes that are read.
        *half = unsafe { _mm512_loadu_si512(words.as_ptr().cast()) };
    }
    pages
}

/// Which of `values` are in the set.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2")]
fn members<const N: usize>(pages: &[[__m512i; 2]; N], values: __m512i) -> __mmask32 {
    let index = _mm512_srli_epi16::<4>(values);
    let mut words = _mm512_permutex2var_epi16(pages[0][0], index, pages[0][1]);
    for (page, [low, high]) in pages.iter().enumerate().skip(1) {
        let beyond = _mm512_cmpge_epu16_mask(values, _mm512_set1_epi16((page * PAGE) as i16));
        words =
            _mm512_mask_blend_epi16(beyond, words, _mm512_permutex2var_epi16(*low, index, *high));
    }
    // A rotation reads only the lowest four bits of its count.
    _mm512_test_epi16_mask(
        _mm512_shrdv_epi16(words, words, values),
        _mm512_set1_epi16(1),
    )
}
