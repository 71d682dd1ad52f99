//! Numbers, nimbers and values.

use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::game::Player;
use crate::number::{Nimber, Surreal};
use crate::partizan::Value;

fn small_numbers() -> impl Strategy<Value = Surreal> {
    (-12..=12, 0..3u32).prop_map(|(numerator, exponent)| Surreal::dyadic(numerator, exponent))
}

/// Numbers: mostly small, and some of up to 130 bits on either side of the point, beside a power of two.
pub fn numbers() -> impl Strategy<Value = Surreal> {
    let large = (0..=130u32, -2..=2i32, 0..=130u32, any::<bool>()).prop_map(
        |(bits, nudge, exponent, negative)| {
            let number = Surreal::dyadic((BigInt::from(1) << bits) + nudge, exponent);
            if negative { -number } else { number }
        },
    );
    prop_oneof![3 => small_numbers(), 1 => large]
}

/// Nimbers: mostly below 16, and some of any size.
pub fn nimbers() -> impl Strategy<Value = Nimber> {
    prop_oneof![3 => 0..16u64, 1 => any::<u64>()].prop_map(Nimber::new)
}

fn atoms() -> impl Strategy<Value = Value> {
    let atoms =
        (-2..=2, 0..3u64).prop_map(|(ups, star)| Value::ups(ups) + Value::from(Nimber::new(star)));
    prop_oneof![Just(Value::ZERO), atoms]
}

/// Games of up to three levels over `leaves`, with at least `fewest` options a side.
fn forms(
    leaves: impl Strategy<Value = Value> + 'static,
    fewest: usize,
) -> impl Strategy<Value = Value> {
    leaves.prop_recursive(3, 12, 3, move |inner| {
        [vec(inner.clone(), fewest..3), vec(inner, fewest..3)]
            .prop_map(|[left, right]| Value::from_options(left, right))
    })
}

/// Values of every kind, small enough to add and compare quickly.
pub fn values() -> impl Strategy<Value = Value> {
    let leaves = (small_numbers(), atoms()).prop_map(|(number, atom)| atom.shifted(&number));
    prop_oneof![2 => forms(leaves, 0), 1 => all_small_values(), 2 => hot_values()]
}

/// [All-small](Value::is_all_small) values, which have an atomic weight.
pub fn all_small_values() -> impl Strategy<Value = Value> {
    forms(atoms(), 1)
}

/// Values with a positive temperature.
pub fn hot_values() -> impl Strategy<Value = Value> {
    let side = || vec(forms(small_numbers().prop_map(Value::from), 1), 1..3);
    (side(), side(), 1..12).prop_map(|(left, right, quarters)| {
        // Raising Left's options above Right's best makes the game hot, and rejects no case.
        let low = left[0].stop(Player::Right);
        let lift = right[0].stop(Player::Left) - low + Surreal::dyadic(quarters, 2);
        Value::from_options(left.into_iter().map(|option| option.shifted(&lift)), right)
    })
}
