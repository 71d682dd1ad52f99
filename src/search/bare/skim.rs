//! The killer heuristic, by position: an option that has won once is likely to win again.
//!
//! In a game such as Wythoff's, hundreds of moves lead to positions that are already solved, and few
//! of them win. Skimming the moves for a [killer](crate::search::killers) takes a third of the time
//! of looking them up, and the table confirms each one that the filter passes.
//!
//! A skim is a [bet](crate::search::bet). It is paid for by lookups that were made in vain, or by moves
//! that would be played in any case, so it costs at most a constant times what they do.

use std::ops::ControlFlow::{Break, Continue};

use super::recursion::Bare;
use crate::game::{Game, Player, Position};
use crate::search::batch::OPTION_STEPS;
use crate::search::query::{mover, option_steps};
use crate::search::record::Record;
use crate::store::{Table, allocated_bytes};

/// A position's moves are worth skimming once so many of them are known to lose.
pub(super) const PATIENCE: usize = 16;

/// Each of those moves pays for so many to be skimmed. Both numbers were tuned on Wythoff's game and
/// Nim, and tried on `plain_race --sweep`.
pub(super) const SKIMS_PER_LOOKUP: usize = 8;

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
        let (meter, credit) = (&mut *self.terms.meter, &mut self.skims);
        let Some(filter) = self.terms.killers.filter(meter.max_memory()) else {
            return Some(false);
        };
        let bytes = size_of_val(position) + allocated_bytes(query.game, position);
        let steps = option_steps(bytes) - OPTION_STEPS / 2;
        let flow = query.game.moves(position, mover(turn)).try_for_each(|mv| {
            let (mut parts, mut kills) = (0, false);
            query.split(query.game.play(position, &mv), |part| {
                parts += 1;
                kills = filter.may_contain(&part, next) && is_lost(table, part, next);
            });
            // A part that is lost says nothing about a sum.
            kills &= parts == 1;
            *credit = credit.saturating_sub(1);
            match meter.work(steps) {
                Ok(()) if !kills && *credit > 0 => Continue(()),
                counted => Break(counted.map(|()| kills)),
            }
        });
        self.check(flow.break_value().unwrap_or(Ok(false)))
    }
}
