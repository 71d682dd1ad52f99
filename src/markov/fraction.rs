//! Unreduced fractions for the inner loops, and their way to and from `BigRational`.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::error::Error;
use crate::text::abridge;

/// A fraction that is not negative, and need not be in lowest terms.
#[derive(Clone, Debug)]
pub(super) struct Fraction {
    pub(super) numerator: UBig,
    pub(super) denominator: UBig,
}

impl Fraction {
    pub(super) fn new(numerator: impl Into<UBig>, denominator: impl Into<UBig>) -> Self {
        Self {
            numerator: numerator.into(),
            denominator: denominator.into(),
        }
    }

    /// Refuses a negative number; `of` says what it is the probability of.
    pub(super) fn probability(
        number: &BigRational,
        of: impl FnOnce() -> String,
    ) -> Result<Self, Error> {
        let (above, below) = (number.numer(), number.denom());
        if below.is_zero() || (!above.is_zero() && above.is_negative() != below.is_negative()) {
            let (of, number) = (abridge(&of()), abridge(&format!("{number}")));
            return Err(Error::invalid(format!(
                "the probability of {of} is {number}, which is not between 0 and 1"
            )));
        }
        Ok(Self::new(natural(above), natural(below)))
    }
}

/// Numerators over the least common denominator, which is returned.
pub(super) fn common_denominator<'a>(
    fractions: impl Iterator<Item = &'a Fraction> + Clone,
    mut numerator: impl FnMut(UBig),
) -> UBig {
    let mut common = UBig::ONE;
    for fraction in fractions.clone() {
        include_factor(&mut common, &fraction.denominator);
    }
    let small = word(&common);
    for fraction in fractions {
        numerator(
            match (
                small,
                word(&fraction.numerator),
                word(&fraction.denominator),
            ) {
                (Some(common), Some(above), Some(below)) => {
                    (u128::from(common / below) * u128::from(above)).into()
                }
                _ => &common / &fraction.denominator * &fraction.numerator,
            },
        );
    }
    common
}

/// Makes `multiple` the least common multiple of itself and `factor`, which is not 0.
#[inline]
pub(super) fn include_factor(multiple: &mut UBig, factor: &UBig) {
    match (word(multiple), word(factor)) {
        (Some(1), _) => multiple.clone_from(factor),
        (Some(small), Some(factor)) => {
            if let rest @ 1.. = small % factor {
                *multiple = (u128::from(small) * u128::from(factor / factor.gcd(rest))).into();
            }
        }
        _ => *multiple *= factor / (&*multiple).gcd(factor),
    }
}

/// `a * b`, quick where both are words.
#[inline]
pub(super) fn times(a: &UBig, b: &UBig) -> UBig {
    match (word(a), word(b)) {
        (Some(a), Some(b)) => (u128::from(a) * u128::from(b)).into(),
        _ => a * b,
    }
}

/// The greatest common divisor of `first`, which is not 0, and all the others.
pub(super) fn content<'a>(first: &UBig, others: impl IntoIterator<Item = &'a UBig>) -> UBig {
    let mut divisor = first.clone();
    for other in others {
        if divisor.is_one() {
            break;
        }
        divisor = divisor.gcd(other);
    }
    divisor
}

/// The fraction in lowest terms. `BigRational`'s own gcd is many times slower.
pub(super) fn ratio(numerator: &UBig, denominator: &UBig) -> BigRational {
    let Some(twos) = numerator.trailing_zeros() else {
        return BigRational::zero();
    };
    // A fair coin's denominators are powers of two, which need no Euclid at all.
    let more = denominator.trailing_zeros().unwrap_or(0);
    let divisor = (numerator >> twos).gcd(denominator >> more) << twos.min(more);
    BigRational::new_raw(
        integer(&(numerator / &divisor)),
        integer(&(denominator / &divisor)),
    )
}

/// The magnitude of `number`.
pub(super) fn natural(number: &BigInt) -> UBig {
    match u128::try_from(number.magnitude()) {
        Ok(small) => small.into(),
        Err(_) => UBig::from_le_bytes(&number.magnitude().to_bytes_le()),
    }
}

fn integer(number: &UBig) -> BigInt {
    match u128::try_from(number) {
        Ok(small) => small.into(),
        Err(_) => BigUint::from_bytes_le(&number.to_le_bytes()).into(),
    }
}

#[inline]
pub(super) fn word(number: &UBig) -> Option<u64> {
    u64::try_from(number).ok()
}

/// The size of the digits.
#[inline]
pub(super) fn bytes(number: &UBig) -> usize {
    size_of_val(number.as_words())
}

/// The memory that a `BigRational` holds, with the allocator's share.
pub(super) fn rational_bytes(number: &BigRational) -> usize {
    let digits = (number.numer().bits() + number.denom().bits()) / 8;
    size_of::<BigRational>() + 64 + digits as usize
}

/// The work of a multiplication, division or gcd with `number`, in a meter's small steps.
pub(super) fn effort(number: &UBig) -> u64 {
    let words = number.bit_len() as u64 / 64;
    1 + words.saturating_mul(words) / 16
}
