//! The surreal numbers of finite birthday, as an ordered ring.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{FromPrimitive, One, Signed, ToPrimitive, Zero};

use super::forward_binary;
use crate::error::Error;
use crate::text::{Word, abridge};

/// A surreal number of finite birthday: a dyadic rational `m/2^k`, exact at any size.
///
/// ```
/// use winways::Surreal;
///
/// let (x, y): (Surreal, Surreal) = ("3/4".parse()?, "-0.5".parse()?);
/// assert_eq!((&x * &y).to_string(), "-3/8");
/// assert!(y < x);
/// assert!("1/3".parse::<Surreal>().is_err());
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Surreal(Repr);

/// Always in lowest terms, and `Word` whenever that fits, so equal numbers are equal as data.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Word { numerator: i64, exponent: u32 },
    Big(Arc<(BigInt, u64)>),
}

/// Two words on a common denominator, and their sum, then fit an `i128`.
const WORD_EXPONENT: u32 = 62;

impl Surreal {
    /// The number `{|}`.
    pub const ZERO: Self = Self::integer(0);
    /// The number `{0|}`.
    pub const ONE: Self = Self::integer(1);

    const fn integer(numerator: i64) -> Self {
        let exponent = 0;
        Self(Repr::Word {
            numerator,
            exponent,
        })
    }

    /// The number `numerator / 2^exponent`.
    #[must_use]
    pub fn dyadic(numerator: impl Into<BigInt>, exponent: u32) -> Self {
        Self::from_big(numerator.into(), exponent.into())
    }

    pub(crate) fn from_big(numerator: BigInt, exponent: u64) -> Self {
        let twos = numerator.trailing_zeros().unwrap_or(exponent).min(exponent);
        let (numerator, exponent) = (numerator >> twos, exponent - twos);
        match (numerator.to_i64(), u32::try_from(exponent)) {
            (Some(numerator), Ok(exponent @ ..=WORD_EXPONENT)) => Self(Repr::Word {
                numerator,
                exponent,
            }),
            _ => Self(Repr::Big(Arc::new((numerator, exponent)))),
        }
    }

    #[inline]
    pub(crate) fn from_wide(numerator: i128, exponent: u32) -> Self {
        let twos = numerator.trailing_zeros().min(exponent);
        let (reduced, exponent) = (numerator >> twos, exponent - twos);
        match i64::try_from(reduced) {
            Ok(numerator) if exponent <= WORD_EXPONENT => Self(Repr::Word {
                numerator,
                exponent,
            }),
            _ => Self::from_big(reduced.into(), exponent.into()),
        }
    }

    /// The numerator and exponent, where they fit a word.
    #[inline]
    pub(crate) fn word(&self) -> Option<(i64, u32)> {
        match self.0 {
            Repr::Word {
                numerator,
                exponent,
            } => Some((numerator, exponent)),
            Repr::Big(_) => None,
        }
    }

    fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Word { numerator, .. } => Cow::Owned((*numerator).into()),
            Repr::Big(big) => Cow::Borrowed(&big.0),
        }
    }

    /// The `m` of `m/2^k` in lowest terms.
    #[must_use]
    pub fn numerator(&self) -> BigInt {
        self.big().into_owned()
    }

    /// The `k` of `m/2^k` in lowest terms.
    #[must_use]
    pub fn exponent(&self) -> u64 {
        match &self.0 {
            Repr::Word { exponent, .. } => (*exponent).into(),
            Repr::Big(big) => big.1,
        }
    }

    /// Whether the number is whole.
    #[must_use]
    pub fn is_integer(&self) -> bool {
        self.exponent() == 0
    }

    /// The greatest integer that is no greater.
    #[must_use]
    pub fn floor(&self) -> Self {
        match self.word() {
            Some((numerator, exponent)) => Self::integer(numerator >> exponent),
            None => (&*self.big() >> self.exponent()).into(),
        }
    }

    /// The least integer that is no less.
    #[must_use]
    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// The absolute value.
    #[must_use]
    pub fn abs(&self) -> Self {
        match self.sign() {
            Ordering::Less => -self,
            _ => self.clone(),
        }
    }

    pub(crate) fn sign(&self) -> Ordering {
        match &self.0 {
            Repr::Word { numerator, .. } => numerator.cmp(&0),
            Repr::Big(big) => big.0.cmp(&BigInt::ZERO),
        }
    }

    pub(crate) fn half(&self) -> Self {
        match self.word() {
            Some((numerator, exponent)) => Self::from_wide(numerator.into(), exponent + 1),
            None => Self::from_big(self.numerator(), self.exponent() + 1),
        }
    }

    /// The floor of this number times `2^exponent`.
    pub(crate) fn scaled(&self, exponent: u64) -> BigInt {
        match exponent.checked_sub(self.exponent()) {
            Some(up) => &*self.big() << up,
            None => &*self.big() >> (self.exponent() - exponent),
        }
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        match &self.0 {
            Repr::Word { .. } => 0,
            Repr::Big(big) => 80 + (big.0.bits() / 8) as usize,
        }
    }

    /// Both numerators over the larger denominator, and its exponent.
    #[inline]
    fn aligned_words(&self, other: &Self) -> Option<(i128, i128, u32)> {
        let ((a, j), (b, k)) = (self.word()?, other.word()?);
        let exponent = j.max(k);
        let widen = |numerator: i64, own: u32| i128::from(numerator) << (exponent - own);
        Some((widen(a, j), widen(b, k), exponent))
    }

    fn aligned(&self, other: &Self) -> (BigInt, BigInt, u64) {
        let exponent = self.exponent().max(other.exponent());
        (self.scaled(exponent), other.scaled(exponent), exponent)
    }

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

impl Ord for Surreal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        if let Some((a, b, _)) = self.aligned_words(other) {
            return a.cmp(&b);
        }
        // Rounding down to the coarser denominator never allocates more than the operands hold.
        let (j, k) = (self.exponent(), other.exponent());
        let coarse = j.min(k);
        self.scaled(coarse)
            .cmp(&other.scaled(coarse))
            .then(j.cmp(&k))
    }
}

impl PartialOrd for Surreal {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Surreal {
    type Output = Surreal;
    #[inline]
    fn add(self, other: Self) -> Surreal {
        if let Some((a, b, exponent)) = self.aligned_words(other) {
            return Surreal::from_wide(a + b, exponent);
        }
        let (a, b, exponent) = self.aligned(other);
        Surreal::from_big(a + b, exponent)
    }
}

impl Sub for &Surreal {
    type Output = Surreal;
    fn sub(self, other: Self) -> Surreal {
        self.add(&-other)
    }
}

/// # Panics
/// If the denominator would have 2^64 bits or more, like any allocation of that size.
impl Mul for &Surreal {
    type Output = Surreal;
    fn mul(self, other: Self) -> Surreal {
        if let (Some((a, j)), Some((b, k))) = (self.word(), other.word()) {
            return Surreal::from_wide(i128::from(a) * i128::from(b), j + k);
        }
        let exponent = self.exponent().checked_add(other.exponent());
        Surreal::from_big(
            &*self.big() * &*other.big(),
            exponent.expect("capacity overflow"),
        )
    }
}

forward_binary!(Surreal, Add::add, AddAssign::add_assign);
forward_binary!(Surreal, Sub::sub, SubAssign::sub_assign);
forward_binary!(Surreal, Mul::mul, MulAssign::mul_assign);

impl Neg for &Surreal {
    type Output = Surreal;
    fn neg(self) -> Surreal {
        match self.word() {
            Some((numerator, exponent)) => Surreal::from_wide(-i128::from(numerator), exponent),
            None => Surreal::from_big(-self.numerator(), self.exponent()),
        }
    }
}

impl Neg for Surreal {
    type Output = Self;
    fn neg(self) -> Self {
        -&self
    }
}

impl Default for Surreal {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Zero for Surreal {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }
}

impl One for Surreal {
    fn one() -> Self {
        Self::ONE
    }
}

impl Sum for Surreal {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Surreal {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl Product for Surreal {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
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
        (self.abs().scaled(0) * self.big().signum()).to_i128()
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
            let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            let parsed = digits.parse::<BigUint>().ok().filter(|_| plain);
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
