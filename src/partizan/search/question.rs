//! The questions that the solver puts to the engines, and which engine takes each turn.

use super::forms::{Caches, Form, LARGEST_STAR};
use super::knowledge::Knowledge;
use super::lists::Lists;
use super::recursion::{Aim, Part, Scratch, Search, Tables, Task};
use super::small::SmallParts;
use super::sum::Parts;
use crate::error::Error;
use crate::game::Player;
use crate::limits::Meter;
use crate::partizan::{Engine, Total};
use crate::search::{Explore, FIRST_STAKE, Family, Method, Recursion, Space, Stack, Step, Turn};
use crate::store::Table;

/// A question about one position.
#[derive(Clone, PartialEq)]
pub(crate) enum Question {
    /// Its value, if a theorem gives it or the table has all its parts. A theorem that searches may
    /// take a few steps, or if it is `needed`, any number.
    Known {
        needed: bool,
    },
    Value,
    /// Whether this player wins moving first, beside games of this value.
    Wins(Player, Total),
    /// The same with nothing beside it, if that takes no search.
    IsKnownToWin(Player),
}

pub(crate) enum Answer {
    Value(Total),
    Wins(bool),
    Unknown,
}

impl Scratch {
    pub(crate) fn engine(&mut self) -> &mut Engine {
        &mut self.caches.engine
    }
}

impl Family for Tables {
    type Record = Knowledge;
    type Question = Question;
    type Answer = Answer;
    type Task = Task;
    type Scratch = Scratch;

    fn scratch(meter: Meter) -> Scratch {
        let (caches, small) = (Caches::new(meter), SmallParts::default());
        let lists = Lists::default();
        Scratch {
            caches,
            small,
            lists,
            is_trying_ups: false,
        }
    }

    fn renew(scratch: &mut Scratch, meter: Meter) {
        scratch.lists.renew(&meter);
        scratch.caches.renew(meter);
    }

    fn meter(scratch: &mut Scratch) -> &mut Meter {
        &mut scratch.engine().meter
    }

    fn shed(scratch: &mut Scratch) {
        scratch.caches.shed();
        scratch.lists = Lists::default();
    }

    fn take_turn<'a>(
        &'a self,
        rules: &dyn Explore<'a, Knowledge>,
        scratch: &mut Scratch,
        question: &Question,
        turn: &mut Turn<'_, Task>,
    ) -> Step<Answer> {
        let aim = if Self::forgets(question) {
            Aim::Outcome
        } else {
            Aim::Value
        };
        let mut search = Search::new(rules, self, scratch, aim, turn.room)?;
        let mut method = turn.method;
        if method == Method::Clever {
            let may_pay = match aim {
                // The only number in an impartial game is zero.
                Aim::Value => !rules.is_impartial(),
                Aim::Outcome => self.has_sums.get() || self.has_dear_theorem.get(),
            };
            if !may_pay && aim == Aim::Outcome && !self.order.has_hooks.get() {
                // The bet is then on the other order of moves.
                (search.bare_order, method) = (self.order.for_turn(method), Method::Plain);
            } else if !may_pay {
                return Err(Error::over_budget().into());
            }
        }
        let stake = match (question, method) {
            (Question::Value | Question::Known { needed: true }, _) => None,
            (Question::Known { .. }, _) => Some(2 * FIRST_STAKE),
            (Question::Wins(_, beside), _) if beside.star().get() > LARGEST_STAR => None,
            (_, Method::Plain) => Some(0),
            (_, Method::Clever) => search.meter().budget(),
        };
        search.hook_limits.stake = stake.or(search.hook_limits.stake);
        if matches!(question, Question::Wins(..)) && !self.order.has_hooks.get() {
            search.on_root(true, |search, parts| match parts {
                &[only] => self
                    .order
                    .review(rules, only, turn.so_far, &search.hook_limits),
                _ => Ok(()),
            })?;
        }
        let answer = turn
            .agenda
            .run(&mut search, |search| search.answer(question, method));
        if aim == Aim::Value {
            turn.credit.shown = search.steps_shown;
            turn.credit.is_closing = *search.is_trying_ups;
        } else if let (Ok(_), Question::Wins(_, beside)) = (&answer, question)
            && *beside == Total::default()
        {
            self.order.finished_in(search.bare_order, turn.so_far);
        }
        answer
    }

    fn favours_clever(_: &Question) -> bool {
        false
    }

    fn forgets(question: &Question) -> bool {
        matches!(question, Question::Wins(..) | Question::IsKnownToWin(_))
    }

    fn carry_over(&mut self, meter: &Meter) {
        self.values.renew(meter);
        self.states.renew(meter);
    }

    fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        self.values.grow(meter)?;
        self.states.grow(meter)
    }

    fn forget(
        &mut self,
        space: &mut dyn Space<Knowledge>,
        waiting: &[Task],
        question: &Question,
    ) -> usize {
        if Self::forgets(question) {
            return self.forget_half(space, waiting);
        }
        // The definition needs every part that the search for a value has met, but none of its sums.
        std::mem::replace(&mut self.states, Table::of_positions()).capacity()
    }
}

impl<'a> Search<'a, '_> {
    /// Runs `work` on the parts of the query's position.
    fn on_root<T>(
        &mut self,
        split: bool,
        mut work: impl FnMut(&mut Self, &[Part<'a>]) -> Step<T>,
    ) -> Step<T> {
        let rules = self.rules;
        rules.on_root(split, |parts| {
            if parts.len() > 1 {
                self.tables.has_sums.raise();
            }
            work(self, parts)
        })
    }

    /// The sum of `beside` and the values that `value` gives the parts, if it gives each one.
    fn total(
        &mut self,
        split: bool,
        beside: &Total,
        value: fn(&mut Self, Part<'a>) -> Step<Option<Form<'a>>>,
    ) -> Step<Option<Total>> {
        self.on_root(split, |search, parts| {
            let mut forms = Vec::new();
            for &part in parts {
                let Some(form) = value(search, part)? else {
                    return Ok(None);
                };
                forms.push(form);
            }
            let mut total = beside.clone();
            for form in forms {
                total.add(&mut search.forms.caches.engine, form.value())?;
            }
            Ok(Some(total))
        })
    }

    fn answer(&mut self, question: &Question, method: Method) -> Step<Answer> {
        let evaluate = |search: &mut Self, part| search.evaluate(part).map(Some);
        let tabled = |search: &mut Self, part| Ok(search.tabled(part));
        let alone = &Total::default();
        let value = match (question, method) {
            (&Question::Known { needed }, _) => {
                let whole = match needed {
                    true => |search: &mut Self, part| {
                        (search.tabled(part))
                            .map_or_else(|| search.by_theorem(part), |form| Ok(Some(form)))
                    },
                    false => Self::at_hand,
                };
                match self.total(false, alone, whole)? {
                    None => self.total(true, alone, tabled)?,
                    known => known,
                }
            }
            (Question::Value, Method::Plain) => self.total(true, alone, evaluate)?,
            (Question::Value, Method::Clever) => {
                *self.is_trying_ups = false;
                self.total(true, alone, |search, part| search.locate(part).map(Some))?
            }
            (&Question::IsKnownToWin(player), _) => {
                let wins = self.on_root(true, |search, parts| {
                    search.glance([parts, &[]], search.zero, player)
                })?;
                return Ok(wins.map_or(Answer::Unknown, Answer::Wins));
            }
            (&Question::Wins(player, ref beside), _) => {
                let by_values = method == Method::Clever || beside.star().get() > LARGEST_STAR;
                let wins =
                    match self.total(true, beside, if by_values { evaluate } else { tabled })? {
                        Some(total) => total.wins_first(&mut self.forms.caches.engine, player)?,
                        None => self.root_wins(player, beside)?,
                    };
                return Ok(Answer::Wins(wins));
            }
        };
        Ok(value.map_or(Answer::Unknown, Answer::Value))
    }

    fn root_wins(&mut self, player: Player, beside: &Total) -> Step<bool> {
        let rest = beside.value(&mut self.forms.caches.engine)?;
        let rest = self.forms.enter(rest)?;
        self.on_root(true, |search, parts| {
            // The conjugate with the other player to move is the same question.
            if let &[only] = parts
                && let Some(conjugate) = search.rules.conjugate(only)
                && let Some(wins) = (conjugate.record)
                    .wins_beside(player.opponent(), rest.span().orient(Player::Right))
            {
                return Ok(wins);
            }
            search.wins(parts, rest, player)
        })
    }
}

impl Recursion for Search<'_, '_> {
    type Task = Task;

    fn stack(&mut self) -> &mut Stack<Task> {
        &mut self.stack
    }

    fn meter(&mut self) -> &mut Meter {
        Search::meter(self)
    }

    fn pursue(&mut self, task: &Task) -> Step<()> {
        let parts = Parts::from_iter(task.parts().iter().map(|&id| self.rules.node(id).into()));
        match task {
            Task::Evaluate(_) => self.evaluate(parts[0]).map(drop),
            Task::Locate(_) => self.locate(parts[0]).map(drop),
            Task::Wins(state) => {
                (self.wins(&parts, self.forms.get(state.rest), state.turn)).map(drop)
            }
        }
    }

    fn describe(&self, task: &Task) -> String {
        Vec::from_iter(task.parts().iter().map(|&id| self.rules.describe(id))).join(" + ")
    }
}
