//! The surreal numbers of finite birthday, as an ordered ring.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::iter::{Product, Sum};
use std::ops::{Add, Mul, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::forward_binary;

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

/// `Word` whenever that fits, and `Big` in lowest terms, so equal numbers are equal as data.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    /// The number times 2^POINT. In fixed point, comparing and adding take one instruction each.
    Word(i64),
    Big(Arc<(BigInt, u64)>),
}

const POINT: u32 = 24;

impl Surreal {
    /// The number `{|}`.
    pub const ZERO: Self = Self(Repr::Word(0));
    /// The number `{0|}`.
    pub const ONE: Self = Self(Repr::Word(1 << POINT));

    /// The number `numerator / 2^exponent`. The exponent has 32 bits, so that no short call makes a
    /// number whose sum with 1 could never fit in memory.
    #[must_use]
    pub fn dyadic(numerator: impl Into<BigInt>, exponent: u32) -> Self {
        Self::from_big(numerator.into(), exponent.into())
    }

    pub(crate) fn from_big(numerator: BigInt, exponent: u64) -> Self {
        let twos = numerator.trailing_zeros().unwrap_or(exponent).min(exponent);
        let (numerator, exponent) = (numerator >> twos, exponent - twos);
        (numerator.to_i128().zip(exponent.try_into().ok()))
            .and_then(|(numerator, exponent)| Self::fit(numerator, exponent))
            .unwrap_or_else(|| Self(Repr::Big(Arc::new((numerator, exponent)))))
    }

    #[inline]
    pub(crate) fn from_wide(numerator: i128, exponent: u32) -> Self {
        let twos = numerator.trailing_zeros().min(exponent);
        Self::fit(numerator >> twos, exponent - twos)
            .unwrap_or_else(|| Self::from_big(numerator.into(), exponent.into()))
    }

    #[inline]
    fn fit(numerator: i128, exponent: u32) -> Option<Self> {
        let scale = 1 << POINT.checked_sub(exponent)?;
        let word = i64::try_from(numerator).ok()?.checked_mul(scale)?;
        Some(Self(Repr::Word(word)))
    }

    /// A word that stands for this number, and in its order, where one does.
    #[inline]
    pub(crate) fn fixed(&self) -> Option<i64> {
        match self.0 {
            Repr::Word(word) => Some(word),
            Repr::Big(_) => None,
        }
    }

    /// The numerator and exponent in lowest terms, where the number fits a word.
    #[inline]
    pub(crate) fn word(&self) -> Option<(i64, u32)> {
        let word = self.fixed()?;
        let twos = word.trailing_zeros().min(POINT);
        Some((word >> twos, POINT - twos))
    }

    fn big(&self) -> Cow<'_, BigInt> {
        match &self.0 {
            Repr::Word(word) => Cow::Owned((word >> word.trailing_zeros().min(POINT)).into()),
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
            Repr::Word(word) => POINT.saturating_sub(word.trailing_zeros()).into(),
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
            Some((numerator, exponent)) => (numerator >> exponent).into(),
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

    #[inline]
    pub(crate) fn sign(&self) -> Ordering {
        match &self.0 {
            Repr::Word(word) => word.cmp(&0),
            Repr::Big(big) if big.0.is_negative() => Ordering::Less,
            Repr::Big(_) => Ordering::Greater,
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
            Repr::Word(_) => 0,
            Repr::Big(big) => 80 + (big.0.bits() / 8) as usize,
        }
    }

    #[cold]
    fn big_add(&self, other: &Self) -> Self {
        // Adding zero shares the digits, which matters when there are many.
        match (self.is_zero(), other.is_zero()) {
            (true, _) => other.clone(),
            (_, true) => self.clone(),
            _ => {
                let exponent = self.exponent().max(other.exponent());
                Self::from_big(self.scaled(exponent) + other.scaled(exponent), exponent)
            }
        }
    }

    #[cold]
    fn big_neg(&self) -> Self {
        Self::from_big(-self.numerator(), self.exponent())
    }

    #[cold]
    fn big_cmp(&self, other: &Self) -> Ordering {
        // Rounding down to the coarser denominator never allocates more than the operands hold.
        let (j, k) = (self.exponent(), other.exponent());
        let coarse = j.min(k);
        (self.scaled(coarse).cmp(&other.scaled(coarse))).then(j.cmp(&k))
    }
}

impl Ord for Surreal {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.fixed(), other.fixed()) {
            (Some(a), Some(b)) => a.cmp(&b),
            _ => self.big_cmp(other),
        }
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
        match (self.fixed().zip(other.fixed())).and_then(|(a, b)| a.checked_add(b)) {
            Some(word) => Surreal(Repr::Word(word)),
            None => self.big_add(other),
        }
    }
}

impl Sub for &Surreal {
    type Output = Surreal;
    #[inline]
    fn sub(self, other: Self) -> Surreal {
        match (self.fixed().zip(other.fixed())).and_then(|(a, b)| a.checked_sub(b)) {
            Some(word) => Surreal(Repr::Word(word)),
            None => self.big_add(&other.big_neg()),
        }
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
    #[inline]
    fn neg(self) -> Surreal {
        match self.fixed().and_then(i64::checked_neg) {
            Some(word) => Surreal(Repr::Word(word)),
            None => self.big_neg(),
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

    #[inline]
    fn is_zero(&self) -> bool {
        self.fixed() == Some(0)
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
