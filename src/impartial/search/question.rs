//! The questions that the solver puts to the engines, and which engine takes each turn.

use super::bare;
use super::knowledge::Knowledge;
use super::pruning::Found;
use super::recursion::{MOVER, Nimbers, Part, Search, Task};
use crate::game::{Game, Goal, Outcome};
use crate::limits::Meter;
use crate::number::Nimber;
use crate::search::{Bare, Explore, Family, Method, Recursion, Stack, Step, Turn};
use crate::store::Entry;

/// A question about one position. The answer is its nimber, or 1 for yes and 0 for no.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Question {
    Nimber,
    Equals(u64),
    /// Whether it is seen to be zero without a search.
    IsKnownToBeZero,
}

impl Family for Nimbers {
    type Record = Knowledge;
    type Question = Question;
    type Answer = u64;
    type Task = Task;
    type Scratch = Meter;

    fn scratch(meter: Meter) -> Meter {
        meter
    }

    fn renew(scratch: &mut Meter, meter: Meter) {
        *scratch = meter;
    }

    fn meter(scratch: &mut Meter) -> &mut Meter {
        scratch
    }

    fn take_turn<'a>(
        &'a self,
        rules: &dyn Explore<'a, Knowledge>,
        meter: &mut Meter,
        &question: &Question,
        turn: &mut Turn<'_, Task>,
    ) -> Step<u64> {
        let mut search = Search {
            rules,
            shared: self,
            meter,
            bare_order: self.order.for_turn(turn.method),
            stack: Stack::default(),
            candidates: Vec::new(),
            steps_shown: 0,
        };
        // Who wins a game with no hooks is one question for each position, so nothing repeats.
        let is_plain_outcome = question == Question::Equals(0) && !search.has_hooks();
        let prunes = is_plain_outcome || turn.method == Method::Clever;
        if is_plain_outcome {
            rules.on_root(true, |parts| match parts {
                &[only] => self
                    .order
                    .review(rules, only, turn.so_far, search.meter.limits()),
                _ => Ok(()),
            })?;
        }
        let answer = turn.agenda.run(&mut search, |search| {
            rules.on_root(true, |parts| search.answer(parts, question, prunes))
        });
        if is_plain_outcome && answer.is_ok() {
            self.order.finished_in(search.bare_order, turn.so_far);
        }
        turn.credit.shown = search.steps_shown;
        answer
    }

    fn evaluate_bare<'a, G: Game>(
        bare: &mut Bare<'_, 'a, G, Knowledge>,
        node: Entry<'a, G::Position, Knowledge>,
    ) -> Option<()> {
        bare::mex(bare, node).map(drop)
    }

    fn favours_clever(question: &Question) -> bool {
        *question != Question::Nimber
    }
}

impl<'a> Search<'a, '_> {
    fn answer(&mut self, parts: &[Part<'a>], question: Question, prunes: bool) -> Step<u64> {
        Ok(match question {
            Question::Nimber if prunes => {
                let sum = self.sum(parts)?;
                sum.nimber ^ self.nimber_of(&sum.parts)?
            }
            Question::Nimber => self.total(parts)?,
            Question::Equals(n) => self.root_equals(parts, n, prunes)?.into(),
            Question::IsKnownToBeZero => {
                let sum = self.sum(parts)?;
                let outcomes = sum
                    .parts
                    .iter()
                    .map(|&node| self.rules.known_outcome(node.into()));
                (sum.nimber == 0 && { outcomes }.all(|known| known == Some(Outcome::Previous)))
                    .into()
            }
        })
    }

    fn root_equals(&mut self, parts: &[Part<'a>], n: u64, prunes: bool) -> Step<bool> {
        let sum = self.sum(parts)?;
        if let Some((&hardest, others)) = sum.parts.split_last() {
            let mut wanted = n ^ sum.nimber;
            for &other in others {
                wanted ^= if prunes {
                    self.nimber_of(&[other])?
                } else {
                    self.mex(other)?
                };
            }
            // An option worth `*n` shows that the part is not; and none worth zero, that it is zero.
            match self
                .rules
                .reaches(hardest.into(), MOVER, &Goal::nimber(Nimber::new(wanted)))
            {
                Some(reaches) if reaches || wanted == 0 => return Ok(!reaches),
                _ if !prunes => return Ok(self.mex(hardest)? == wanted),
                _ => {}
            }
            if n == 0
                && let Some(wins) = self.wins_bare(hardest)?
            {
                return Ok(!wins);
            }
        }
        Ok(self.equals(&sum, n)? == Found::Exactly(n))
    }
}

impl Recursion for Search<'_, '_> {
    type Task = Task;

    fn stack(&mut self) -> &mut Stack<Task> {
        &mut self.stack
    }

    fn meter(&mut self) -> &mut Meter {
        self.meter
    }

    fn pursue(&mut self, task: &Task) -> Step<()> {
        match *task {
            Task::Mex(id) => self.mex(self.rules.node(id)).map(drop),
            // If the game has shown a hook meanwhile, nothing waits for the answer any more.
            Task::Wins(id) => self.wins_bare(self.rules.node(id)).map(drop),
            Task::Prune(id, asked) => self.prune(self.rules.node(id), asked).map(drop),
        }
    }

    fn describe(&self, &(Task::Mex(id) | Task::Prune(id, _) | Task::Wins(id)): &Task) -> String {
        self.rules.describe(id)
    }
}
