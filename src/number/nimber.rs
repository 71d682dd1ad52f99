//! The nimbers below 2^64.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, Mul, Neg, Sub};
use std::str::FromStr;

use num_traits::{CheckedDiv, ConstOne, ConstZero, Inv, One, Pow, Zero};

use super::forward_binary;
use crate::error::Error;
use crate::text::Word;

/// The value `*n` of a Nim heap of `n` tokens, for `n` below 2^64.
///
/// These nimbers form a field, so no operation leaves them. `Ord` is the order of heap sizes, not
/// the game order, in which distinct nimbers are confused.
///
/// ```
/// use winways::Nimber;
///
/// let [two, three] = [2, 3].map(Nimber::new);
/// assert_eq!((two + three).to_string(), "*");
/// assert_eq!(two * two, three);
/// assert_eq!(two.inverse(), Some(three));
/// assert_eq!(Nimber::mex([0, 1, 3].map(Nimber::new)), two);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Nimber(u64);

impl Nimber {
    /// The value of every P-position.
    pub const ZERO: Self = Self(0);
    /// Star, `*1`.
    pub const ONE: Self = Self(1);

    /// The nimber `*n`.
    #[must_use]
    pub const fn new(n: u64) -> Self {
        Self(n)
    }

    /// The `n` of `*n`.
    #[must_use]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The minimal excludant: the least nimber that is not among `nimbers`.
    #[must_use]
    pub fn mex(nimbers: impl IntoIterator<Item = Self>) -> Self {
        let mut sizes: Vec<u64> = nimbers.into_iter().map(Self::get).collect();
        sizes.sort_unstable();
        Self((sizes.iter()).fold(0, |least, &size| least + u64::from(size == least)))
    }

    /// The nimber whose product with this one is `*1`. Zero has none.
    #[must_use]
    pub fn inverse(self) -> Option<Self> {
        // The non-zero nimbers form a group of order 2^64 - 1.
        (self != Self::ZERO).then(|| self.pow(u64::MAX - 1))
    }
}

/// The nim-product of `a` and `b`, both below 2^`bits`.
///
/// With F = 2^(bits/2), a Fermat 2-power, F times anything smaller is the ordinary product, and
/// F·F = F + F/2. Karatsuba's trick saves one of the four half-size products.
fn product(a: u64, b: u64, bits: u32) -> u64 {
    if a <= 1 || b <= 1 {
        return a * b;
    }
    let half = bits / 2;
    let halves = |x: u64| (x >> half, x & ((1 << half) - 1));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = product(a_low, b_low, half);
    let high = product(a_high, b_high, half);
    let mixed = product(a_high ^ a_low, b_high ^ b_low, half);
    ((mixed ^ low) << half) ^ low ^ product(high, 1 << (half - 1), half)
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "nim-addition is xor")]
impl Add for &Nimber {
    type Output = Nimber;
    #[inline]
    fn add(self, other: Self) -> Nimber {
        Nimber(self.0 ^ other.0)
    }
}

impl Sub for &Nimber {
    type Output = Nimber;
    fn sub(self, other: Self) -> Nimber {
        self.add(other)
    }
}

impl Mul for &Nimber {
    type Output = Nimber;
    fn mul(self, other: Self) -> Nimber {
        Nimber(product(self.0, other.0, u64::BITS))
    }
}

forward_binary!(Nimber, Add::add, AddAssign::add_assign);
forward_binary!(Nimber, Sub::sub, SubAssign::sub_assign);
forward_binary!(Nimber, Mul::mul, MulAssign::mul_assign);

/// # Panics
/// On division by zero, as integers do. [`CheckedDiv`] and [`Nimber::inverse`] return `None`.
impl std::ops::Div for Nimber {
    type Output = Self;
    fn div(self, other: Self) -> Self {
        self.checked_div(&other).expect("attempt to divide by zero")
    }
}

impl CheckedDiv for Nimber {
    fn checked_div(&self, other: &Self) -> Option<Self> {
        other.inverse().map(|inverse| self * inverse)
    }
}

/// # Panics
/// On zero. [`Nimber::inverse`] returns `None`.
impl Inv for Nimber {
    type Output = Self;
    fn inv(self) -> Self {
        Self::ONE / self
    }
}

impl Neg for Nimber {
    type Output = Self;
    fn neg(self) -> Self {
        self
    }
}

impl Pow<u64> for Nimber {
    type Output = Self;
    fn pow(self, exponent: u64) -> Self {
        (0..u64::BITS - exponent.leading_zeros())
            .rev()
            .fold(Self::ONE, |power, bit| match exponent >> bit & 1 {
                0 => power * power,
                _ => power * power * self,
            })
    }
}

impl Zero for Nimber {
    fn zero() -> Self {
        Self::ZERO
    }

    fn is_zero(&self) -> bool {
        self.0 == 0
    }
}

impl One for Nimber {
    fn one() -> Self {
        Self::ONE
    }
}

impl ConstZero for Nimber {
    const ZERO: Self = Self::ZERO;
}

impl ConstOne for Nimber {
    const ONE: Self = Self::ONE;
}

impl Sum for Nimber {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

impl<'a> Sum<&'a Self> for Nimber {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}

impl Product for Nimber {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, Mul::mul)
    }
}

impl From<u64> for Nimber {
    fn from(n: u64) -> Self {
        Self(n)
    }
}

impl From<Nimber> for u64 {
    fn from(nimber: Nimber) -> Self {
        nimber.0
    }
}

/// Prints `0`, `*`, `*2`, and so on.
impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0 => f.pad("0"),
            1 => f.pad("*"),
            n => f.pad(&format!("*{n}")),
        }
    }
}

impl fmt::Debug for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Nimber {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = Word::new(text);
        match word.split_once('*').or_else(|| word.split_once('∗')) {
            None if word.text == "0" => Ok(Self::ZERO),
            Some((before, size)) if before.text.is_empty() => match size.text {
                "" => Ok(Self::ONE),
                _ => size.count("the size of a nimber").map(Self),
            },
            _ => Err(word.expected("a nimber such as `0`, `*` or `*3`")),
        }
    }
}
