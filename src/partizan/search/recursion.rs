//! What one thread's recursion works with, and what it can ask about a part without searching it.

use super::forms::{Caches, Form, Forms, Values};
use super::knowledge::{Knowledge, State, Theorem, Verdict};
use super::lists::Lists;
use super::small::SmallParts;
use crate::game::Player;
use crate::limits::{Limits, Meter};
use crate::partizan::Value;
use crate::search::{
    self, Candidate, Explore, Flag, Halt, MOST_REPLIES, Method, MoveOrder, Order, Room, Stack, Step,
};
use crate::store::{Cursor, Id, Table};

pub(super) type Node<'a> = search::Node<'a, Knowledge>;
pub(super) type Part<'a> = search::Part<'a, Knowledge>;
pub(super) type Batch<'a> = search::Batch<'a, Knowledge>;

/// What the threads of a solver share, beside the table of parts.
pub(crate) struct Tables {
    pub(super) values: Values,
    pub(super) states: Table<State, Verdict>,
    pub(super) order: MoveOrder,
    /// Whether some position has been a sum.
    pub(super) has_sums: Flag,
    /// Whether some part has been worth more than an infinitesimal, to either player.
    pub(super) has_large_values: Flag,
    /// Whether some theorem has needed a search of its own.
    pub(super) has_dear_theorem: Flag,
}

impl Default for Tables {
    fn default() -> Self {
        Self {
            values: Table::of_data(),
            states: Table::of_positions(),
            order: MoveOrder::default(),
            has_sums: Flag::default(),
            has_large_values: Flag::default(),
            has_dear_theorem: Flag::default(),
        }
    }
}

/// What one thread keeps from query to query.
pub(crate) struct Scratch {
    pub(super) caches: Caches,
    pub(super) small: SmallParts,
    pub(super) lists: Lists,
    /// Whether the search for a cold value has got as far as trying ups and stars.
    pub(super) is_trying_ups: bool,
}

/// A call that was too deep for the stack.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    /// A part's value, by the definition.
    Evaluate(Id),
    /// A part's value, by searching.
    Locate(Id),
    Wins(State),
}

impl search::Task for Task {
    fn allocated_bytes(&self) -> usize {
        match self {
            Self::Wins(state) => state.allocated_bytes(),
            _ => 0,
        }
    }
}

impl Task {
    pub(super) fn parts(&self) -> &[Id] {
        match self {
            Self::Evaluate(part) | Self::Locate(part) => std::slice::from_ref(part),
            Self::Wins(state) => &state.parts,
        }
    }
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// The value, for which the definition would evaluate every part that the search meets.
    Value,
    /// Only who wins, for which any value is a bet.
    Outcome,
}

pub(super) struct Search<'a, 's> {
    pub(super) rules: &'s dyn Explore<'a, Knowledge>,
    pub(super) tables: &'a Tables,
    pub(super) forms: Forms<'a, 's>,
    pub(super) states: Cursor<'a, State, Verdict>,
    pub(super) small: &'s mut SmallParts,
    pub(super) lists: &'s mut Lists,
    pub(super) is_trying_ups: &'s mut bool,
    pub(super) aim: Aim,
    pub(super) room: Room,
    /// That of moves, while the game shows no hooks.
    pub(super) bare_order: Order,
    pub(super) zero: Form<'a>,
    /// The limits that the game's theorems are given.
    pub(super) hook_limits: Limits,
    /// The steps that the definition would take for the parts that a search was the first to meet.
    pub(super) steps_shown: u64,
    pub(super) stack: Stack<Task>,
    /// The values of the options of the parts being evaluated, and the options of the sums being
    /// searched, innermost last.
    pub(super) options: Vec<Id>,
    pub(super) candidates: Vec<Candidate>,
    /// Spare ones, kept for their capacity.
    pub(super) batches: Vec<Batch<'a>>,
}

impl<'a, 's> Search<'a, 's> {
    pub(super) fn new(
        rules: &'s dyn Explore<'a, Knowledge>,
        tables: &'a Tables,
        scratch: &'s mut Scratch,
        aim: Aim,
        room: Room,
    ) -> Step<Self> {
        let hook_limits = scratch.caches.engine.meter.limits().clone();
        let mut forms = Forms::new(&tables.values, &mut scratch.caches);
        Ok(Self {
            rules,
            tables,
            zero: forms.enter(Value::ZERO)?,
            forms,
            states: tables.states.cursor(room != Room::All),
            small: &mut scratch.small,
            lists: &mut scratch.lists,
            is_trying_ups: &mut scratch.is_trying_ups,
            aim,
            room,
            bare_order: tables.order.for_turn(Method::Plain),
            hook_limits,
            steps_shown: 0,
            stack: Stack::default(),
            options: Vec::new(),
            candidates: Vec::new(),
            batches: Vec::new(),
        })
    }

    #[inline]
    pub(super) fn meter(&mut self) -> &mut Meter {
        &mut self.forms.caches.engine.meter
    }

    /// Counts the steps that listing a stride of options took.
    #[inline]
    pub(super) fn count(&mut self, batch: &Batch<'a>) -> Step<()> {
        let meter = self.meter();
        meter.set_progress(meter.steps(), None);
        Ok(meter.work(batch.steps)?)
    }

    #[inline]
    pub(super) fn tabled(&self, part: Part<'a>) -> Option<Form<'a>> {
        Some(self.forms.get(part.record?.value()?))
    }

    /// The value that a theorem gives, which is then in the table.
    pub(super) fn by_theorem(&mut self, part: Part<'a>) -> Step<Option<Form<'a>>> {
        if part
            .record
            .is_some_and(|record| record.theorem() == Theorem::Silent)
        {
            return Ok(None);
        }
        let Some(value) = self.rules.known_value(part, &self.hook_limits)? else {
            part.record
                .inspect(|record| record.set_theorem(Theorem::Silent));
            return Ok(None);
        };
        let form = self.forms.enter(value)?;
        self.set_value(self.rules.enter(part)?, form);
        Ok(Some(form))
    }

    #[inline]
    pub(super) fn set_value(&self, node: Node<'a>, form: Form<'a>) {
        let span = form.span();
        if span.floor < -1 || span.ceiling > 1 {
            self.tables.has_large_values.raise();
        }
        node.record.set_value(form.id, span);
    }

    /// Whether this is a search for an outcome among sums of infinitesimals, as in Clobber. No move is
    /// urgent there, so the one that leaves the simplest sum is the best to try. Telling which
    /// takes the game's theorems, so they must be cheap.
    #[inline]
    pub(super) fn prefers_simple_sums(&self) -> bool {
        self.aim == Aim::Outcome
            && self.tables.has_sums.get()
            && !self.tables.has_large_values.get()
            && !self.tables.has_dear_theorem.get()
    }

    /// The value that the table has, or a theorem gives within its stake.
    #[inline]
    pub(super) fn at_hand(&mut self, part: Part<'a>) -> Step<Option<Form<'a>>> {
        if let Some(record) = part.record
            && (record.value().is_some() || record.theorem() != Theorem::Unasked)
        {
            return Ok(self.tabled(part));
        }
        match self.by_theorem(part) {
            Err(Halt::Failed(error)) if error.is_over_budget() => {
                self.rules.enter(part)?.record.set_theorem(Theorem::Dear);
                self.tables.has_dear_theorem.raise();
                Ok(None)
            }
            known => known,
        }
    }

    /// The number of `player`'s moves, as far as they are counted.
    #[inline]
    pub(super) fn moves(&self, part: Part<'a>, player: Player) -> u64 {
        if let Some(moves) = part.record.and_then(|record| record.moves(player)) {
            return moves.into();
        }
        let moves = self.rules.count_moves(part, player, MOST_REPLIES);
        if let Some(record) = part.record {
            record.set_moves(player, moves as u8);
        }
        moves as u64
    }

    /// The game's own figure, or else the number of moves.
    #[inline]
    pub(super) fn size(&mut self, part: Part<'a>) -> u64 {
        match self.rules.difficulty(part) {
            0 => self.moves(part, Player::Left) + self.moves(part, Player::Right),
            difficulty => difficulty,
        }
    }
}
