//! The values that a winning move has to reach.

use std::ops::{Bound, RangeBounds};
use std::sync::OnceLock;

use super::Player;
use crate::number::{Nimber, Surreal};

/// The numbers and nimbers that a move may leave in one component and still win the whole sum.
///
/// A solver hands it to [`Game::moves_reaching`](crate::Game::moves_reaching). For a game played
/// alone it is [`Goal::winning`].
#[derive(Clone, Debug)]
pub struct Goal {
    numbers: (Bound<Surreal>, Bound<Surreal>),
    nimbers: NimberSet,
    /// Kept here because the moves that reach it may borrow it.
    negated: OnceLock<Box<Self>>,
}

impl Goal {
    /// The goal of `player` in a game played alone: zero, or any number in their favour.
    #[must_use]
    pub fn winning(player: Player) -> Self {
        let zero = Bound::Included(Surreal::ZERO);
        Self::new(player, zero, NimberSet::only([Nimber::ZERO]))
    }

    /// The goal of an impartial game beside others that are together worth `nimber`.
    #[must_use]
    pub fn nimber(nimber: Nimber) -> Self {
        Self::among(NimberSet::only([nimber]))
    }

    /// `worst` bounds the numbers that will do for `player`.
    pub(crate) fn new(player: Player, worst: Bound<Surreal>, nimbers: NimberSet) -> Self {
        let numbers = match player {
            Player::Left => (worst, Bound::Unbounded),
            Player::Right => (Bound::Unbounded, worst),
        };
        Self::of(numbers, nimbers)
    }

    fn of(numbers: (Bound<Surreal>, Bound<Surreal>), nimbers: NimberSet) -> Self {
        let negated = OnceLock::new();
        Self {
            numbers,
            nimbers,
            negated,
        }
    }

    /// The goal of an impartial summand, beside others that are together worth `nimber`.
    pub(crate) fn beside(&self, nimber: Nimber) -> Self {
        Self::among(self.nimbers.shifted(nimber))
    }

    /// The only number that an impartial game is worth is zero.
    fn among(nimbers: NimberSet) -> Self {
        let zero = match nimbers.contains(Nimber::ZERO) {
            true => Bound::Included(Surreal::ZERO),
            false => Bound::Excluded(Surreal::ZERO),
        };
        Self::of((Bound::Included(Surreal::ZERO), zero), nimbers)
    }

    /// The goal that accepts the negatives of what this one does.
    pub(crate) fn negated(&self) -> &Self {
        self.negated.get_or_init(|| {
            let (low, high) = self.numbers();
            Box::new(Self::of(
                (high.map(|x| -x), low.map(|x| -x)),
                self.nimbers.clone(),
            ))
        })
    }

    /// Whether leaving `number` wins.
    #[must_use]
    pub fn accepts_number(&self, number: &Surreal) -> bool {
        self.numbers.contains(number)
    }

    /// Whether leaving `nimber` wins.
    #[must_use]
    pub fn accepts_nimber(&self, nimber: Nimber) -> bool {
        self.nimbers.contains(nimber)
    }

    /// The lower and upper bounds of the numbers that win.
    #[must_use]
    pub fn numbers(&self) -> (Bound<&Surreal>, Bound<&Surreal>) {
        (self.numbers.0.as_ref(), self.numbers.1.as_ref())
    }

    /// The nimbers that win, from the least; or `None` when all but a few do.
    #[must_use]
    pub fn nimbers(&self) -> Option<impl ExactSizeIterator<Item = Nimber> + Clone> {
        self.nimbers.members().map(|listed| listed.iter().copied())
    }
}

/// A set of nimbers that is finite or has a finite complement.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NimberSet {
    /// Sorted: the members, or the non-members if `cofinite`.
    listed: Vec<Nimber>,
    cofinite: bool,
}

impl NimberSet {
    pub(crate) fn only(members: impl IntoIterator<Item = Nimber>) -> Self {
        let mut listed: Vec<Nimber> = members.into_iter().collect();
        listed.sort_unstable();
        listed.dedup();
        let cofinite = false;
        Self { listed, cofinite }
    }

    pub(crate) fn complement(mut self) -> Self {
        self.cofinite = !self.cofinite;
        self
    }

    pub(crate) fn contains(&self, nimber: Nimber) -> bool {
        self.listed.binary_search(&nimber).is_ok() != self.cofinite
    }

    /// The members, if they are finitely many.
    pub(crate) fn members(&self) -> Option<&[Nimber]> {
        (!self.cofinite).then_some(&self.listed)
    }

    pub(crate) fn least(&self) -> Option<Nimber> {
        match self.members() {
            Some(members) => members.first().copied(),
            None => Some(Nimber::mex(self.listed.iter().copied())),
        }
    }

    pub(crate) fn union<'a>(sets: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let Some(first) = sets.clone().find(|set| set.cofinite) else {
            return Self::only(sets.flat_map(|set| &set.listed).copied());
        };
        let missing = |&nimber: &Nimber| !sets.clone().any(|set| set.contains(nimber));
        Self::only(first.listed.iter().copied().filter(missing)).complement()
    }

    pub(crate) fn allocated_bytes(&self) -> usize {
        size_of_val(&*self.listed)
    }

    /// Every member plus `nimber`.
    pub(crate) fn shifted(&self, nimber: Nimber) -> Self {
        Self {
            cofinite: self.cofinite,
            ..Self::only(self.listed.iter().map(|&listed| listed + nimber))
        }
    }
}
