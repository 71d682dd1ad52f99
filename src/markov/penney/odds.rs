//! Who wins a race.

use num_rational::BigRational;
use num_traits::{One, Zero};

/// The probability of each way in which a [`Race`](super::Race) can end. Players are numbered from
/// 0, in the order of their patterns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    wins: Vec<BigRational>,
    ties: Vec<(Vec<usize>, BigRational)>,
    never: BigRational,
}

impl Odds {
    /// `endings` are distinct sets of winners.
    pub(super) fn new(players: usize, mut endings: Vec<(Vec<usize>, BigRational)>) -> Self {
        // Any pattern that can appear at all is sure to, in time.
        let never = if endings.is_empty() {
            BigRational::one()
        } else {
            BigRational::zero()
        };
        let mut wins = vec![BigRational::zero(); players];
        for (winners, probability) in endings.extract_if(.., |ending| ending.0.len() == 1) {
            wins[winners[0]] = probability;
        }
        endings.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self {
            wins,
            ties: endings,
            never,
        }
    }

    /// Each player's probability of finishing first, alone.
    #[must_use]
    pub fn wins(&self) -> impl ExactSizeIterator<Item = BigRational> {
        self.wins.iter().cloned()
    }

    /// Each set of players who can finish first together, because one pattern ends or equals
    /// another, with the probability that exactly they do.
    #[must_use]
    pub fn ties(&self) -> impl ExactSizeIterator<Item = (&[usize], BigRational)> {
        self.ties.iter().map(|(players, p)| (&**players, p.clone()))
    }

    /// The probability that the race never ends: 1 if every pattern has an impossible symbol, and
    /// else 0.
    #[must_use]
    pub fn never(&self) -> BigRational {
        self.never.clone()
    }
}
