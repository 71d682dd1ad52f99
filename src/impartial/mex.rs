//! The running mex of a position.

use crate::error::Error;
use crate::limits::Meter;

const INLINE_WORDS: usize = 4;
const INLINE: u64 = 64 * INLINE_WORDS as u64;

/// The nimbers that some option has, and so the position has not.
#[derive(Debug, Default)]
pub(super) struct Mex {
    low: [u64; INLINE_WORDS],
    high: Option<Box<High>>,
}

/// The nimbers from `INLINE` on. An option can be worth `*10^18`, so bits are only allocated as
/// the mex reaches them, and larger nimbers wait in a list.
#[derive(Debug, Default)]
struct High {
    bits: Vec<u64>,
    full_words: usize,
    waiting: Vec<u64>,
    /// The length of `bits` when `waiting` was last looked through.
    sifted: usize,
}

impl Mex {
    #[inline]
    pub(super) fn insert(&mut self, nimber: u64) {
        match nimber.checked_sub(INLINE) {
            None => self.low[nimber as usize / 64] |= 1 << (nimber % 64),
            Some(offset) => self.high.get_or_insert_default().insert(offset),
        }
    }

    /// Inserts the nimbers below 128 whose bits are set.
    #[inline]
    pub(super) fn insert_words(&mut self, [first, second]: [u64; 2]) {
        self.low[0] |= first;
        self.low[1] |= second;
    }

    /// Inserts the places of the ones in `marks`, which holds whole words' worth of zeros and ones,
    /// and clears it.
    #[inline]
    pub(super) fn take_marks(&mut self, marks: &mut [u8]) {
        /// Multiplying by it moves the low bit of each byte into the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let (words, _) = marks.as_chunks::<64>();
        if words.len() > INLINE_WORDS {
            let bits = &mut self.high.get_or_insert_default().bits;
            bits.resize(bits.len().max(words.len() - INLINE_WORDS), 0);
        }
        let high = self.high.iter_mut().flat_map(|high| &mut high.bits);
        for (marks, word) in words.iter().zip(self.low.iter_mut().chain(high)) {
            for (at, &eight) in marks.as_chunks().0.iter().enumerate() {
                *word |= u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56 << (8 * at);
            }
        }
        marks.fill(0);
    }

    /// The least nimber that is missing.
    #[inline]
    pub(super) fn get(&mut self) -> u64 {
        match self.low.iter().position(|&word| word != u64::MAX) {
            Some(at) => 64 * at as u64 + u64::from(self.low[at].trailing_ones()),
            None => INLINE + self.high.as_mut().map_or(0, |high| high.mex()),
        }
    }

    /// Checks that what it holds fits under the bound on memory, with room to double.
    #[inline]
    pub(super) fn check_room(&self, meter: &Meter) -> Result<(), Error> {
        match self.allocated_bytes() {
            0 => Ok(()),
            bytes => meter.hold(0, 2 * bytes),
        }
    }

    #[inline]
    pub(super) fn allocated_bytes(&self) -> usize {
        (self.high.as_ref()).map_or(0, |high| 8 * (high.bits.len() + high.waiting.len()))
    }
}

impl High {
    fn insert(&mut self, offset: u64) {
        if offset / 64 < self.bits.len() as u64 {
            self.bits[(offset / 64) as usize] |= 1 << (offset % 64);
        } else {
            self.waiting.push(offset);
        }
    }

    fn mex(&mut self) -> u64 {
        loop {
            if self.sifted < self.bits.len() {
                self.sifted = self.bits.len();
                for offset in std::mem::take(&mut self.waiting) {
                    self.insert(offset);
                }
            }
            match self.bits.get(self.full_words) {
                Some(&u64::MAX) => self.full_words += 1,
                Some(word) => return 64 * self.full_words as u64 + u64::from(word.trailing_ones()),
                None => (self.bits).resize(2 * self.bits.len() + self.waiting.len() / 64 + 1, 0),
            }
        }
    }
}
