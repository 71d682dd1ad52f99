//! Surreal numbers to and from integers, rationals, floats and text.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

use super::{Surreal, decimal};
use crate::error::Error;
use crate::text::{Word, abridge};

impl Surreal {
    /// The number `numerator / denominator`, which need not be in lowest terms.
    pub(crate) fn from_fraction(numerator: &BigInt, denominator: &BigInt) -> Result<Self, Error> {
        let Some(twos) = denominator.trailing_zeros() else {
            return Err(Error::invalid("the denominator is zero"));
        };
        let (quotient, remainder) = numerator.div_rem(&(denominator >> twos));
        if remainder.is_zero() {
            return Ok(Self::from_big(quotient, twos));
        }
        Err(Error::invalid(format!(
            "{} is no value of a finite game: its denominator is not a power of two",
            abridge(&format!("{numerator}/{denominator}"))
        )))
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Surreal {
            fn from(n: $integer) -> Self {
                i128::try_from(n).map_or_else(|_| BigInt::from(n).into(), |n| Self::from_wide(n, 0))
            }
        }
    )*};
}

from_integers!(
    i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize
);

impl From<BigInt> for Surreal {
    fn from(n: BigInt) -> Self {
        Self::from_big(n, 0)
    }
}

impl From<&Surreal> for BigRational {
    fn from(number: &Surreal) -> Self {
        Self::new_raw(number.numerator(), BigInt::one() << number.exponent())
    }
}

impl From<Surreal> for BigRational {
    fn from(number: Surreal) -> Self {
        (&number).into()
    }
}

/// Fails unless the denominator, in lowest terms, is a power of two.
impl TryFrom<&BigRational> for Surreal {
    type Error = Error;
    fn try_from(ratio: &BigRational) -> Result<Self, Error> {
        Self::from_fraction(ratio.numer(), ratio.denom())
    }
}

/// Fails unless the denominator, in lowest terms, is a power of two.
impl TryFrom<BigRational> for Surreal {
    type Error = Error;
    fn try_from(ratio: BigRational) -> Result<Self, Error> {
        (&ratio).try_into()
    }
}

/// Conversions to integers round towards zero, and those to floats to the nearest.
impl ToPrimitive for Surreal {
    fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.to_i64()
    }

    fn to_u64(&self) -> Option<u64> {
        self.to_i128()?.to_u64()
    }

    fn to_i128(&self) -> Option<i128> {
        (self.abs().scaled(0) * self.numerator().signum()).to_i128()
    }

    fn to_f64(&self) -> Option<f64> {
        BigRational::from(self).to_f64()
    }
}

/// Every finite float is a dyadic rational, so it converts exactly.
impl FromPrimitive for Surreal {
    fn from_i64(n: i64) -> Option<Self> {
        Some(n.into())
    }

    fn from_u64(n: u64) -> Option<Self> {
        Some(n.into())
    }

    fn from_i128(n: i128) -> Option<Self> {
        Some(n.into())
    }

    fn from_u128(n: u128) -> Option<Self> {
        Some(n.into())
    }

    fn from_f64(x: f64) -> Option<Self> {
        BigRational::from_float(x)?.try_into().ok()
    }
}

impl fmt::Display for Surreal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.word() {
            Some((numerator, 0)) => numerator.to_string(),
            Some((numerator, exponent)) => format!("{numerator}/{}", 1u64 << exponent),
            None => BigRational::from(self).to_string(),
        };
        f.pad(&text)
    }
}

impl fmt::Debug for Surreal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Reads an integer, a fraction or a decimal: `-3`, `5/8`, `0.75`.
impl FromStr for Surreal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = Word::new(text);
        let digits = |digits: &str| {
            let parsed = decimal::parse(digits);
            (parsed.map(BigInt::from)).ok_or_else(|| word.expected("a number such as `-3/4`"))
        };
        let negative = word.text.strip_prefix(['-', '−']);
        let unsigned = negative.unwrap_or(word.text.strip_prefix('+').unwrap_or(word.text));
        let (numerator, denominator) = if let Some((above, below)) = unsigned.split_once('/') {
            (digits(above)?, digits(below)?)
        } else if let Some((whole, places)) = unsigned.split_once('.') {
            let scale = num_traits::pow(BigInt::from(10), places.len());
            (digits(&format!("{whole}{places}"))?, scale)
        } else {
            (digits(unsigned)?, BigInt::one())
        };
        let numerator = if negative.is_some() {
            -numerator
        } else {
            numerator
        };
        Self::from_fraction(&numerator, &denominator).map_err(|error| word.locate(error))
    }
}
