//! Multiples of up plus a nimber, held without their game trees.

use std::cmp::Ordering;

use num_bigint::BigUint;
use num_traits::Zero;

use super::shape::Shape;
use crate::game::Player;
use crate::number::{Nimber, Surreal};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Atom {
    /// An integer; negative for downs.
    pub(super) ups: Surreal,
    pub(super) star: Nimber,
}

impl Atom {
    pub(super) const fn new(ups: Surreal, star: Nimber) -> Self {
        Self { ups, star }
    }

    pub(super) fn as_nimber(&self) -> Option<Nimber> {
        self.ups.is_zero().then_some(self.star)
    }

    /// The player whom the ups favour.
    pub(super) fn favours(&self) -> Option<Player> {
        match self.ups.sign() {
            Ordering::Greater => Some(Player::Left),
            Ordering::Less => Some(Player::Right),
            Ordering::Equal => None,
        }
    }

    /// This atom plus up-star for Left, or down-star for Right.
    pub(super) fn step(&self, player: Player) -> Self {
        let ups = &self.ups + player.orient(Surreal::ONE);
        Self::new(ups, self.star + Nimber::ONE)
    }

    /// `n.↑*k` is `{0 | (n-1).↑*(k^1)}`, but for `↑*`, which is `{0,*|0}`.
    pub(super) fn options(&self, player: Player) -> impl Iterator<Item = Shape> + use<> {
        let (nimbers, other) = match self.favours() {
            None => (self.star.get(), None),
            Some(favoured) if favoured != player => (0, Some(self.step(player))),
            Some(_) if self.star == Nimber::ONE && self.ups.abs() == Surreal::ONE => (2, None),
            Some(_) => (1, None),
        };
        ((0..nimbers).map(|star| Shape::from_small(0, star))).chain(other.map(Shape::from_atom))
    }

    pub(super) fn birthday(&self) -> BigUint {
        let (ups, star) = (self.ups.birthday(), self.star.get());
        // Taking away every up flips the star once for each, and a bare `↑*` takes a day longer.
        match star ^ u64::from(ups.bit(0)) {
            0 if !ups.is_zero() => ups + 1u8,
            last => ups + last,
        }
    }
}

impl Shape {
    /// The sum, if both are atoms.
    #[inline]
    pub(super) fn add_atoms(&self, other: &Self) -> Option<Self> {
        if !(self.is_atom() && other.is_atom()) {
            return None;
        }
        if let (Some((a, j)), Some((b, k))) = (self.as_small(), other.as_small()) {
            return Some(Self::from_small(i64::from(a) + i64::from(b), j ^ k));
        }
        let (a, b) = (self.as_atom()?, other.as_atom()?);
        Some(Self::from_atom(Atom::new(&a.ups + &b.ups, a.star + b.star)))
    }

    /// The negative, if this is an atom.
    #[inline]
    pub(super) fn negate_atom(&self) -> Option<Self> {
        if let Some((ups, star)) = self.as_small() {
            return Some(Self::from_small(-i64::from(ups), star));
        }
        let atom = self.as_atom()?;
        Some(Self::from_atom(Atom::new(-&atom.ups, atom.star)))
    }
}

impl Player {
    /// A number as this player sees it: negated for Right.
    #[inline]
    pub(crate) fn orient(self, number: Surreal) -> Surreal {
        match self {
            Self::Left => number,
            Self::Right => -number,
        }
    }
}
