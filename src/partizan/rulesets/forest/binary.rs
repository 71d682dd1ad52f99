//! Numbers that change in place at their leading digits.

use std::collections::VecDeque;

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::game::Player;
use crate::number::Surreal;

/// A floor and the binary digits of the rest, the most significant first.
///
/// Standing a number on an edge only pushes digits at the front, and adding a shorter number only
/// touches as many digits as that one has. This is what keeps a deep tree's cost linear.
#[derive(Clone, Debug, Default)]
pub(super) struct Binary {
    pub(super) floor: i64,
    digits: VecDeque<bool>,
}

impl Binary {
    /// The least multiple of `2^-places` that is at least `bound`, or that exceeds it if `strict`.
    /// The floor is clamped to just beyond `±places`.
    pub(super) fn at_least(bound: &Surreal, strict: bool, places: usize) -> Self {
        let limit = Surreal::from(places + 1);
        let bound = bound.clone().clamp(-&limit, limit);
        let exact = bound.exponent() <= places as u64;
        let scaled = bound.scaled(places as u64) + u8::from(strict || !exact);
        let floor: BigInt = &scaled >> places;
        let rest = scaled - (&floor << places);
        let least = rest.trailing_zeros().unwrap_or(places as u64);
        Self {
            floor: floor.to_i64().unwrap_or_default(),
            digits: (least..places as u64)
                .rev()
                .map(|at| rest.bit(at))
                .collect(),
        }
    }

    pub(super) fn into_surreal(self) -> Surreal {
        let digits: Vec<u8> = self.digits.iter().map(|&digit| digit.into()).collect();
        let rest = BigUint::from_radix_be(&digits, 2).unwrap_or_default();
        Surreal::from_big(rest.into(), digits.len() as u64) + Surreal::from(self.floor)
    }

    pub(super) fn is_positive(&self) -> bool {
        self.floor > 0 || self.floor == 0 && !self.digits.is_empty()
    }

    /// Rounded down to `places` digits.
    pub(super) fn truncated(&self, places: usize) -> Self {
        let digits = self.digits.iter().copied().take(places).collect();
        Self { digits, ..*self }.trimmed()
    }

    fn trimmed(mut self) -> Self {
        while self.digits.back() == Some(&false) {
            self.digits.pop_back();
        }
        self
    }

    pub(super) fn plus(self, other: &Self) -> Self {
        self.add(other, 1)
    }

    pub(super) fn minus(self, other: &Self) -> Self {
        self.add(other, -1)
    }

    fn add(mut self, other: &Self, sign: i64) -> Self {
        let places = other.digits.len();
        self.digits.resize(places.max(self.digits.len()), false);
        let mut carry = 0;
        for (own, &digit) in self.digits.range_mut(..places).zip(&other.digits).rev() {
            let sum = i64::from(*own) + sign * i64::from(digit) + carry;
            (*own, carry) = (sum & 1 == 1, sum >> 1);
        }
        self.floor += sign * other.floor + carry;
        self.trimmed()
    }

    /// The colon principle: the value of one edge of `owner`'s with this number on top.
    pub(super) fn raised(mut self, owner: Player) -> Self {
        let (shift, digit, floor) = match (owner, self.floor) {
            (Player::Left, floor @ 0..) => (0, true, floor + 1),
            (Player::Left, floor) => (-floor, true, 0),
            (Player::Right, floor @ ..0) => (0, false, floor - 1),
            (Player::Right, floor) => (floor + 1, false, -1),
        };
        (0..shift).for_each(|nth| self.digits.push_front(digit == (nth == 0)));
        Self { floor, ..self }.trimmed()
    }

    /// Undoes [`raised`](Self::raised), for a number of `owner`'s sign. Returns the logarithm of
    /// the slope, which identifies the linear piece of the map on which the number lay.
    pub(super) fn lower(&mut self, owner: Player) -> usize {
        let own_floor = self.floor;
        let mut shift = |last: bool| {
            let run = self
                .digits
                .iter()
                .take_while(|&&digit| digit != last)
                .count();
            self.shift(run + 1);
            run + 1
        };
        let (places, floor) = match (owner, own_floor) {
            (Player::Left, 0) => {
                let places = shift(true);
                (places, -(places as i64))
            }
            (Player::Right, -1) => {
                let places = shift(false);
                (places, places as i64 - 1)
            }
            (Player::Left, floor) => (0, floor - 1),
            (Player::Right, floor) => (0, floor + 1),
        };
        self.floor = floor;
        places
    }

    /// Drops leading digits, which multiplies by `2^places` a number below `2^-places` in size.
    pub(super) fn shift(&mut self, places: usize) {
        self.digits.drain(..places.min(self.digits.len()));
    }
}
