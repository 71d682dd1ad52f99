//! The killer heuristic, by position: an option that has won once is likely to win again.
//!
//! In a game such as Wythoff's, hundreds of moves lead to positions that are already solved, and few
//! of them win. Skimming the moves for a [killer](crate::search::killers) is quicker than looking them
//! up, and the table confirms each one that the filter passes.

use std::ops::ControlFlow::{Break, Continue};

use super::recursion::Bare;
use crate::game::{Game, Player, Position};
use crate::search::batch::OPTION_STEPS;
use crate::search::query::{mover, option_steps};
use crate::search::record::Record;
use crate::store::{Table, allocated_bytes};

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
            self.skims.pause();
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
        let spared = u64::from(kills) * self.skims.spared(skimmed);
        self.skims.settle(skimmed * steps, spared * lookup);
        Some(kills)
    }
}
