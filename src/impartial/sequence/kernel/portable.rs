//! The inner loops in plain Rust, shaped so that the compiler can vectorise them.

use super::{BLOCK, Cell, GROUP, Lanes, PAGE, Pivot, Plane};

#[inline(always)]
pub(super) fn find<T: Cell>(smaller: &[T], larger: &[T], wanted: T) -> Option<usize> {
    const CHUNK: usize = 128;
    let hits = |smaller: &[T], larger: &[T]| {
        (smaller.iter().zip(larger.iter().rev()))
            .fold(false, |hit, (&a, &b)| hit | (a ^ b == wanted))
    };
    let (chunks, rest) = smaller.as_chunks::<CHUNK>();
    let (other_rest, other_chunks) = larger.as_rchunks::<CHUNK>();
    for (tried, (chunk, other)) in chunks.iter().zip(other_chunks.iter().rev()).enumerate() {
        if hits(chunk, other) {
            return Some((tried + 1) * CHUNK);
        }
    }
    hits(rest, other_rest).then_some(smaller.len())
}

pub(super) fn sift<T: Cell>(smaller: &[T], larger: &[T], missing: &mut [u8]) {
    for (&a, &b) in smaller.iter().zip(larger.iter().rev()) {
        missing[(a ^ b).get()] = 0;
    }
}

#[inline(always)]
pub(super) fn sift_page<T: Cell>(smaller: &[T], larger: &[T], page: usize, missing: u128) -> u128 {
    let values = (smaller.iter().zip(larger.iter().rev())).map(|(&a, &b)| (a ^ b).get());
    values.fold(missing, |missing, value| {
        missing & !(u128::from(value / PAGE == page) << (value % PAGE))
    })
}

pub(super) fn mark(keys: &[u16], pivots: &[Pivot], planes: &mut [Plane]) {
    planes.fill([0; GROUP]);
    for pivot in pivots {
        for (lane, &key) in keys[keys.len() - pivot.back..][..GROUP].iter().enumerate() {
            let key = u64::from(key) ^ pivot.key;
            if let Some(plane) = planes.get_mut(key as usize / 64) {
                plane[lane] |= 1 << (key % 64);
            }
        }
    }
}

#[inline(always)]
pub(super) fn strike(lanes: &mut Lanes, row: &[u64], start: usize, backs: &[u32]) -> u32 {
    let mut left = *lanes;
    for &back in backs {
        let from = start - back as usize;
        let (words, shift) = (&row[from / 64..][..=BLOCK / 64], from % 64);
        for (i, left) in left.iter_mut().enumerate() {
            *left &= !(words[i] >> shift | words[i + 1] << 1 << (63 - shift));
        }
    }
    *lanes = left;
    left.iter().map(|word| word.count_ones()).sum()
}
