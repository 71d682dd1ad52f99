//! Numbers as games: the simplicity rule, birthdays and sign expansions.

use std::cmp::Ordering;
use std::fmt;
use std::iter::successors;
use std::ops::Bound::{self, Excluded, Included, Unbounded};

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Zero};

use super::Surreal;
use crate::error::Error;
use crate::text::abridge;

/// One step down the tree of numbers: to the greater or the lesser child.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sign {
    /// Towards lesser numbers.
    Minus,
    /// Towards greater numbers.
    Plus,
}

impl fmt::Display for Sign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Plus { "+" } else { "-" })
    }
}

impl Surreal {
    /// The number `{left|right}`: by the simplicity rule, the earliest born that lies strictly
    /// between the two sides.
    ///
    /// # Errors
    /// Some left option is no less than some right option, so the game is no number.
    pub fn from_options(
        left: impl IntoIterator<Item = Self>,
        right: impl IntoIterator<Item = Self>,
    ) -> Result<Self, Error> {
        let (low, high) = (left.into_iter().max(), right.into_iter().min());
        let [above, below] = [&low, &high].map(|end| end.as_ref().map_or(Unbounded, Excluded));
        Self::simplest(above, below).ok_or_else(|| {
            let [low, high] = [low, high].map(|end| abridge(&end.unwrap_or_default().to_string()));
            Error::invalid(format!(
                "the left option {low} is not less than the right option {high}, \
                 so this game is no number"
            ))
        })
    }

    /// The earliest born number within the bounds, unless they hold none.
    pub(crate) fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        // The least multiple of 2^-exponent that the lower bound admits.
        let first = |low: Bound<&Self>, exponent: u64| match low {
            Included(low) if low.exponent() <= exponent => Some(low.clone()),
            Included(low) | Excluded(low) => Some(low.next_multiple(exponent)),
            Unbounded => None,
        };
        let admitted = |x: &Self| std::ops::RangeBounds::contains(&(low, high), x);
        if admitted(&Self::ZERO) {
            return Some(Self::ZERO);
        }
        if let Included(end) | Excluded(end) = high
            && end.sign() != Ordering::Greater
        {
            // The bounds lie below zero, unless they are empty: look in the mirror.
            let (low, high) = (high.map(|end| -end), low.map(|end| -end));
            let empty = matches!(&high, Included(end) | Excluded(end) if *end <= Self::ZERO);
            return (!empty)
                .then(|| Self::simplest(low.as_ref(), high.as_ref()))?
                .map(|x| -x);
        }
        let exponent = |end: Bound<&Self>| match end {
            Included(end) | Excluded(end) => end.exponent(),
            Unbounded => 0,
        };
        // Finer multiples only get closer to the lower bound, so bisect for the coarsest that fits.
        let (mut coarse, mut fine) = (0, exponent(low).max(exponent(high)) + 1);
        while coarse < fine {
            let middle = coarse.midpoint(fine);
            match first(low, middle).filter(admitted) {
                Some(_) => fine = middle,
                None => coarse = middle + 1,
            }
        }
        first(low, fine).filter(admitted)
    }

    /// The least multiple of 2^-exponent that is greater.
    fn next_multiple(&self, exponent: u64) -> Self {
        match (self.word(), u32::try_from(exponent)) {
            (Some((numerator, own)), Ok(exponent @ ..64)) => {
                Self::from_wide((i128::from(numerator) << exponent >> own) + 1, exponent)
            }
            _ => Self::from_big(self.scaled(exponent) + 1, exponent),
        }
    }

    /// The left and right options of the canonical form, each where there is one. This is the
    /// Dali function, a step at a time: `3/4` is `{1/2|1}`, and `2` is `{1|}`.
    #[must_use]
    pub fn options(&self) -> (Option<Self>, Option<Self>) {
        let step = self.ulp();
        let has = |sign| !self.is_integer() || self.sign() == sign;
        (
            has(Ordering::Greater).then(|| self - &step),
            has(Ordering::Less).then(|| self + &step),
        )
    }

    /// The `1/2^k` of `m/2^k`.
    pub(crate) fn ulp(&self) -> Self {
        match self.word() {
            Some((_, exponent)) => Self::from_wide(1, exponent),
            None => Self::from_big(BigInt::one(), self.exponent()),
        }
    }

    /// The day on which the number is born, which is the length of its sign expansion.
    #[must_use]
    pub fn birthday(&self) -> BigUint {
        self.abs().ceil().numerator().into_parts().1 + self.exponent()
    }

    /// The sign expansion: the path to this number from 0 in the tree of numbers.
    pub fn signs(&self) -> impl Iterator<Item = Sign> + use<> {
        let (forth, back) = match self.sign() {
            Ordering::Less => (Sign::Minus, Sign::Plus),
            _ => (Sign::Plus, Sign::Minus),
        };
        // Berlekamp's rule: the first change of sign is the binary point, each later sign is a
        // digit, and a final 1 is implied.
        let (digits, places) = (self.numerator().into_parts().1, self.exponent());
        let run = self.abs().ceil().numerator();
        let run = successors(Some(run), |left| Some(left - 1)).take_while(|left| !left.is_zero());
        let fraction = (1..places).rev().map(move |place| digits.bit(place));
        (run.map(move |_| forth))
            .chain((places > 0).then_some(back))
            .chain(fraction.map(move |digit| if digit { forth } else { back }))
    }

    /// The number with this sign expansion, in time linear in its length.
    #[must_use]
    pub fn from_signs(signs: impl IntoIterator<Item = Sign>) -> Self {
        let mut signs = signs.into_iter().fuse();
        let Some(forth) = signs.next() else {
            return Self::ZERO;
        };
        let mut turned = false;
        let whole = signs.by_ref().take_while(|&sign| {
            turned = sign != forth;
            !turned
        });
        let whole = Self::from(whole.count());
        let mut digits: Vec<u8> = signs.map(|sign| u8::from(sign == forth)).collect();
        let rest = if turned {
            digits.push(1);
            let numerator = BigUint::from_radix_be(&digits, 2).unwrap_or_default();
            Self::from_big(numerator.into(), digits.len() as u64)
        } else {
            Self::ONE
        };
        match forth {
            Sign::Plus => whole + rest,
            Sign::Minus => -(whole + rest),
        }
    }

    /// The 2^(day + 1) − 1 numbers born by `day`, from the least, each made when asked for.
    pub fn born_by(day: u32) -> impl Iterator<Item = Self> {
        let last = Self::from(day);
        successors(Some(-&last), move |number| {
            // Between neighbouring integers these numbers are evenly spaced.
            let outer = number.floor().abs().max((number.floor() + Self::ONE).abs());
            let spare_days = u32::try_from((&last - outer).numerator()).ok()?;
            Some(number + Self::dyadic(1, spare_days))
        })
    }
}
