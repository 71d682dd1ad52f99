//! The [bet](super::bet) on skimming a position's moves for a [killer](super::killers).
//!
//! Its plain method is the lookups that find no win, and a skim that finds a killer earns the lookups
//! that it has spared. An earlier move may have won too, so that is only a claim. It is believed up to
//! [`SHARE`] times what the plain method takes for a position on average. To keep that average true,
//! the plain method has its share of the steps, however the bet goes.

use super::batch::OPTION_STEPS;
use super::bet::{Bet, Credit, Method, SHARE};

#[derive(Clone, Default)]
pub(super) struct Skims {
    bet: Bet,
    /// The lookups that have found no win, and how many of them the bet has counted.
    pub(super) in_vain: u64,
    settled: u64,
    /// The positions whose options have been looked up.
    pub(super) listings: u64,
    /// How many lookups must have found no win before the next skim.
    wait: u64,
}

impl Skims {
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.in_vain >= self.wait
    }

    /// The steps that a skim may take, if it is the clever method's turn.
    pub(super) fn stake(&mut self) -> Option<u64> {
        let plain = self.in_vain - std::mem::replace(&mut self.settled, self.in_vain);
        (self.bet).settle(Method::Plain, plain * OPTION_STEPS, Credit::default());
        let (method, steps) = self.bet.next_turn();
        if method == Method::Plain {
            self.wait = self.in_vain + steps / OPTION_STEPS;
        }
        (method == Method::Clever).then_some(steps)
    }

    /// About how many lookups a skim has spared, if it found a killer after so many `moves`.
    pub(super) fn spared(&self, moves: u64) -> u64 {
        moves.min(SHARE * self.in_vain / self.listings.max(1))
    }

    /// Counts a skim of so many `steps`, which has `shown` that the lookups would take so many.
    pub(super) fn settle(&mut self, steps: u64, shown: u64) {
        let credit = Credit {
            shown,
            ..Credit::default()
        };
        self.bet.settle(Method::Clever, steps, credit);
        self.resume();
    }

    /// Allows no more skims until it is told to [`resume`](Self::resume).
    pub(super) fn pause(&mut self) {
        self.wait = u64::MAX;
    }

    /// Allows the next skim as soon as the lookups have had their share.
    pub(super) fn resume(&mut self) {
        self.wait = self.bet.spent() / (SHARE * OPTION_STEPS);
    }
}
