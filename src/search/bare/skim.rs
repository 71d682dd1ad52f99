//! The killer heuristic, by position: an option that has won once is likely to win again.
//!
//! In a game such as Wythoff's, hundreds of moves lead to positions that are already solved, and few
//! of them win. Skimming the moves for a [killer](crate::search::killers) is quicker than looking them
//! up, and the table confirms each one that the filter passes.
//!
//! Skimming is a [bet](crate::search::bet). Its plain method is the lookups that find no win, and a
//! skim that finds a killer earns the lookups that it has spared. An earlier move may have won too, so
//! that is only a claim. Therefore the plain method keeps a [`SHARE`] of the steps, however the bet goes.

use std::ops::ControlFlow::{Break, Continue};

use super::recursion::Bare;
use crate::game::{Game, Player, Position};
use crate::search::batch::OPTION_STEPS;
use crate::search::bet::{Bet, Credit, Method, SHARE};
use crate::search::query::{mover, option_steps};
use crate::search::record::Record;
use crate::store::{Table, allocated_bytes};

/// The bet on skimming.
#[derive(Default)]
pub(super) struct Skims {
    bet: Bet,
    /// The lookups that have found no win, and how many of them the bet has counted.
    pub(super) in_vain: u64,
    settled: u64,
    /// How many there must be before the next skim.
    wait: u64,
    /// The steps of all skims.
    spent: u64,
}

impl Skims {
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.in_vain >= self.wait
    }

    /// The steps that a skim may take, if it is the clever method's turn.
    fn stake(&mut self) -> Option<u64> {
        let plain = self.in_vain - std::mem::replace(&mut self.settled, self.in_vain);
        (self.bet).settle(Method::Plain, plain * OPTION_STEPS, Credit::default());
        let (method, steps) = self.bet.next_turn();
        if method == Method::Plain {
            self.wait = self.in_vain + steps / OPTION_STEPS;
        }
        (method == Method::Clever).then_some(steps)
    }

    fn settle(&mut self, steps: u64, shown: u64) {
        let credit = Credit {
            shown,
            ..Credit::default()
        };
        self.bet.settle(Method::Clever, steps, credit);
        self.spent += steps;
        self.wait = self.spent / (SHARE * OPTION_STEPS);
    }
}

/// It takes the position by value, which lets the loop keep its own in registers.
#[cold]
fn is_lost<P: Position, R: Record>(table: &Table<P, R>, position: P, turn: Player) -> bool {
    let entry = table.find(&position, table.hash(&position));
    entry.is_some_and(|entry| entry.record().wins(turn) == Some(false))
}

impl<G: Game, R: Record> Bare<'_, '_, G, R> {
    /// Whether a move of `turn` leads to a killer, among as many moves as have been paid for.
    #[inline(never)]
    pub(super) fn skim(&mut self, position: &G::Position, turn: Player) -> Option<bool> {
        let (query, table, next) = (self.query, self.table, Self::after(turn));
        let Some(stake) = self.skims.stake() else {
            return Some(false);
        };
        let (meter, killers) = (&mut *self.terms.meter, self.terms.killers);
        // A trial keeps its results apart from the table, where a skim would look.
        let is_trial = self.terms.apart.is_some();
        let Some(filter) = killers.filter(meter.max_memory()).filter(|_| !is_trial) else {
            self.skims.wait = u64::MAX;
            return Some(false);
        };
        let lookup = option_steps(size_of_val(position) + allocated_bytes(query.game, position));
        let (steps, mut skimmed) = (lookup - OPTION_STEPS / 2, 0);
        let flow = query.game.moves(position, mover(turn)).try_for_each(|mv| {
            let (mut parts, mut kills) = (0, false);
            query.split(query.game.play(position, &mv), |part| {
                parts += 1;
                kills = filter.may_contain(&part, next) && is_lost(table, part, next);
            });
            // A part that is lost says nothing about a sum.
            kills &= parts == 1;
            skimmed += 1;
            match meter.work(steps) {
                Ok(()) if !kills && skimmed * steps < stake => Continue(()),
                counted => Break(counted.map(|()| kills)),
            }
        });
        let kills = self.check(flow.break_value().unwrap_or(Ok(false)))?;
        (self.skims).settle(skimmed * steps, u64::from(kills) * skimmed * lookup);
        Some(kills)
    }
}
