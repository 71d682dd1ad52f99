//! Decimal digits, by way of `dashu`: `num-bigint` takes quadratic time to read them.

use dashu_int::UBig;
use num_bigint::BigUint;

/// The number that `digits` spell, unless they are empty or anything but ASCII digits.
pub(super) fn parse(digits: &str) -> Option<BigUint> {
    if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: UBig = digits.parse().ok()?;
    Some(BigUint::from_bytes_le(&number.to_le_bytes()))
}
