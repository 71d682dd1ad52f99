//! One thread's turns at a question.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::agenda::{Agenda, Task};
use super::bare::Bare;
use super::batch::OPTION_STEPS;
use super::bet::{Bet, Credit, Method};
use super::explore::{Explore, Room, Space};
use super::halt::{Halt, Step};
use super::record::Record;
use crate::error::Error;
use crate::game::Game;
use crate::limits::Meter;
use crate::store::Entry;

/// A family of games: its engines, and the tables that their threads share beside the positions.
#[allow(unused_variables)]
pub(crate) trait Family: Default + Sync {
    type Record: Record;
    type Question: Clone + PartialEq + Sync;
    type Answer: Send + Sync;
    type Task: Task + Send;
    /// What one thread keeps from query to query.
    type Scratch: Send;

    fn scratch(meter: Meter) -> Self::Scratch;

    /// Goes on under the meter of a new query.
    fn renew(scratch: &mut Self::Scratch, meter: Meter);

    fn meter(scratch: &mut Self::Scratch) -> &mut Meter;

    /// Gives back the memory of a thread's caches.
    fn shed(scratch: &mut Self::Scratch) {}

    /// Works on `question` by one method, until it has the answer or halts.
    fn take_turn<'a>(
        &'a self,
        rules: &dyn Explore<'a, Self::Record>,
        scratch: &mut Self::Scratch,
        question: &Self::Question,
        turn: &mut Turn<'_, Self::Task>,
    ) -> Step<Self::Answer>;

    /// Puts the value of a position in its record. Only a family whose values cost as little as a
    /// lookup gains by having this.
    fn evaluate_bare<'a, G: Game>(
        bare: &mut Bare<'_, 'a, G, Self::Record>,
        node: Entry<'a, G::Position, Self::Record>,
    ) -> Option<()> {
        Some(())
    }

    /// Whether the clever method goes first.
    fn favours_clever(question: &Self::Question) -> bool;

    /// Whether the search for this answer goes on in tables that forget.
    fn forgets(question: &Self::Question) -> bool {
        false
    }

    /// Counts what earlier queries left in its own tables against this one's bounds.
    fn carry_over(&mut self, meter: &Meter) {}

    /// Makes room in its own tables, if they were full.
    fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        Ok(())
    }

    /// Forgets what `question` can best do without, but nothing that the `waiting` tasks name. Says
    /// how many entries went.
    fn forget(
        &mut self,
        space: &mut dyn Space<Self::Record>,
        waiting: &[Self::Task],
        question: &Self::Question,
    ) -> usize {
        0
    }
}

/// One method's turn.
pub(crate) struct Turn<'t, T> {
    pub(crate) method: Method,
    pub(crate) agenda: &'t mut Agenda<T>,
    pub(crate) credit: Credit,
    /// The steps of the question's earlier turns.
    pub(crate) so_far: u64,
    pub(crate) room: Room,
}

pub(super) struct Worker<F: Family> {
    pub(super) scratch: F::Scratch,
    /// Each method's.
    pub(super) agendas: [Agenda<F::Task>; 2],
}

/// What the threads of one question share.
pub(super) struct Job<'j, F: Family> {
    pub(super) family: &'j F,
    pub(super) question: &'j F::Question,
    pub(super) bet: &'j Mutex<Bet>,
    /// Whether other threads are at work too.
    pub(super) is_shared: bool,
    pub(super) room: Room,
    /// Work stops without an answer once the question has taken so many steps.
    pub(super) until: u64,
}

impl<F: Family> Job<'_, F> {
    fn bet(&self) -> MutexGuard<'_, Bet> {
        self.bet.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<F: Family> Worker<F> {
    pub(super) fn new(meter: Meter) -> Self {
        Self {
            scratch: F::scratch(meter),
            agendas: Default::default(),
        }
    }

    pub(super) fn work(
        &mut self,
        job: &Job<'_, F>,
        space: &dyn Space<F::Record>,
    ) -> Step<Option<F::Answer>> {
        /// Beside other threads a turn is short, since they may settle what this one is deep inside.
        const SHARED_TURN: u64 = 1 << 17;
        let meter = F::meter(&mut self.scratch);
        // Only the engine counts steps, so only it has progress to report.
        let rules = space.explorer(meter.limits().silent().start(), job.room);
        loop {
            let mut bet = job.bet();
            let ((method, mut steps), so_far) = (bet.next_turn(), bet.steps());
            drop(bet);
            if so_far >= job.until {
                return Ok(None);
            } else if job.is_shared {
                steps = steps.min(SHARED_TURN.max(so_far / 256));
            }
            let meter = F::meter(&mut self.scratch);
            // Inside a hook that is itself a bet, the whole question has only its stake.
            let stake = meter
                .limits()
                .stake
                .map_or(u64::MAX, |stake| stake.saturating_sub(so_far));
            if stake == 0 {
                return Err(Error::over_budget().into());
            }
            let before = meter.steps();
            meter.set_budget(Some(steps.min(stake)));
            meter.set_grain(OPTION_STEPS);
            let agenda = &mut self.agendas[method as usize];
            let mut turn = Turn {
                method,
                agenda,
                credit: Credit {
                    is_shared: job.is_shared,
                    ..Credit::default()
                },
                so_far,
                room: job.room,
            };
            let result =
                (job.family).take_turn(&*rules, &mut self.scratch, job.question, &mut turn);
            let meter = F::meter(&mut self.scratch);
            meter.set_budget(None);
            meter.set_grain(1);
            let taken = meter.steps() - before;
            match result {
                // A method that gives up early pays for its whole turn.
                Err(Halt::Failed(error)) if error.is_over_budget() => {
                    job.bet()
                        .settle(method, taken.max(steps.min(stake)), turn.credit);
                }
                result => {
                    job.bet().settle(method, taken, turn.credit);
                    return result.map(Some);
                }
            }
        }
    }
}
