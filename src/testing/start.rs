//! The order in which the laws of a two-player game are checked, from one start.

use super::survey::Survey;
use super::violation::{Law, Violation, at};
use super::{cycles, hooks};
use crate::TwoPlayer;
use crate::error::ErrorKind;
use crate::game::Game;

/// Checks a family's solvers on these positions, which end with the largest.
pub(super) type Solvers<G> = fn(
    &mut Survey<'_, G>,
    &[<G as Game>::Position],
) -> Result<(), Violation<<G as Game>::Position>>;

impl<G: Game<Mover: TwoPlayer>> Survey<'_, G> {
    pub(super) fn check(
        &mut self,
        start: &G::Position,
        solvers: Solvers<G>,
    ) -> Result<(), Violation<G::Position>> {
        self.stray_panic = None;
        at(start, || {
            Law::Moves.expect("`validate`", self.game.validate(start), Ok(()))
        })?;
        at(start, || hooks::fewest_positions(self, start))?;
        let (mut found, stop) = self.explore(start)?;
        let to_the_end = match stop {
            Some(error) if error.kind() == ErrorKind::Cycle => cycles::check(self, start)?,
            stop => stop.is_none(),
        };
        // Shallow positions first, so that the first to fail is one whose options all pass.
        found.sort_by_cached_key(|position| {
            (self.facts[position].height, format!("{position:?}").len())
        });
        for position in &found {
            at(position, || {
                self.check_rules(position)
                    .and_then(|()| hooks::check(self, position))
            })?;
        }
        hooks::check_ranking(self, &found)?;
        solvers(self, &found)?;
        self.stray_panic.take().map_or(Ok(()), Err)?;
        for position in &found {
            self.count(position);
            at(position, || {
                hooks::count(self.game, position, &mut self.report);
                Ok(())
            })?;
        }
        self.report.count_start(to_the_end);
        self.passed.extend(found);
        Ok(())
    }
}
