//! Nimbers and outcomes of a game that has shown no hooks, by the [bare](Bare) search.

use std::ops::Range;

use super::knowledge::Knowledge;
use super::recursion::{MOVER, Node, Search, Task};
use crate::game::Game;
use crate::impartial::mex::Mex;
use crate::search::{Bare, Candidate, Listed, Step, Terms};
use crate::store::{Entry, Id};

impl<'a> Search<'a, '_> {
    /// Whether the player to move wins, unless the game has a hook.
    pub(super) fn wins_bare(&mut self, node: Node<'a>) -> Step<Option<bool>> {
        let rules = self.rules;
        self.run_bare(Task::Wins, |terms| rules.wins_bare(node.id, MOVER, terms))
    }

    /// The nimber, unless the game has a hook.
    pub(super) fn mex_bare(&mut self, node: Node<'a>) -> Step<Option<u64>> {
        let rules = self.rules;
        self.run_bare(Task::Mex, |terms| {
            (rules.evaluate_bare(node.id, terms)).map(|()| node.record.nimber())
        })
    }

    fn run_bare<T>(
        &mut self,
        task: fn(Id) -> Task,
        run: impl FnOnce(Terms<'_>) -> Step<Option<T>>,
    ) -> Step<Option<T>> {
        if self.has_hooks() {
            return Ok(None);
        }
        let task = |(id, _)| task(id);
        self.stack.nest(task, |stack| {
            run(Terms {
                order: self.bare_order,
                has_hooks: &self.shared.order.has_hooks,
                killers: &self.shared.order.killers,
                hook_limits: &self.meter.limits().clone(),
                meter: self.meter,
                stack,
                apart: None,
            })
        })
    }
}

/// The least nimber that none of a position's options has.
pub(super) fn mex<'a, G: Game>(
    bare: &mut Bare<'_, 'a, G, Knowledge>,
    node: Entry<'a, G::Position, Knowledge>,
) -> Option<u64> {
    /// Every option is needed, so none is played in vain.
    const WINDOW: usize = 64;
    let mut reached = Mex::default();
    let listed = bare.visit(node, MOVER, |bare| {
        bare.list(node.key(), MOVER, WINDOW, |bare, places| {
            insert_options(bare, places, &mut reached).map(|()| false)
        })
    })?;
    let nimber = match listed {
        Listed::NoMoves => bare.is_misere().into(),
        _ => reached.get(),
    };
    bare.check(node.record().set_nimber(nimber))?;
    Some(nimber)
}

#[inline(never)]
fn insert_options<G: Game>(
    bare: &mut Bare<'_, '_, G, Knowledge>,
    places: Range<usize>,
    reached: &mut Mex,
) -> Option<()> {
    let first = bare.candidates.len();
    for place in places {
        let option = bare.find(place).or_else(|| bare.add(place))?;
        match option.record().nimber() {
            Some(nimber) => reached.insert(nimber),
            None if option.record().activity.is_busy() => {
                bare.candidates.push(Candidate::new(place))
            }
            None => reached.insert(mex(bare, option)?),
        }
    }
    // Other threads were inside these. They have finished by now, or can use some help.
    for at in first..bare.candidates.len() {
        let option = bare.enter(bare.candidates[at].option())?;
        reached.insert(option.record().nimber().or_else(|| mex(bare, option))?);
    }
    let room = reached.check_room(bare.meter());
    bare.check(room)
}
