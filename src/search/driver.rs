//! Seeing a question through: what happens between the runs of an engine.

use std::sync::{Mutex, PoisonError};

use super::agenda::Agenda;
use super::bet::Bet;
use super::explore::{Room, Space};
use super::halt::{Halt, Step};
use super::worker::{Family, Job, Worker};
use crate::error::Error;
use crate::limits::Meter;

/// A search that has forgotten this many entries, and also its whole table this many times over, is
/// only finding them again. It fails, and so never runs without end.
const MOST_FORGOTTEN: usize = 1 << 20;
const MOST_REFILLS: usize = 32;

/// The workers of one solver, and how far they are with a question.
pub(super) struct Crew<F: Family> {
    workers: Vec<Worker<F>>,
    bet: Mutex<Bet>,
    /// How far the last question that ran out of time had got.
    suspended: Option<(Bet, [Agenda<F::Task>; 2])>,
}

impl<F: Family> Default for Crew<F> {
    fn default() -> Self {
        Self {
            workers: Vec::new(),
            bet: Mutex::default(),
            suspended: None,
        }
    }
}

impl<F: Family> Crew<F> {
    /// Begins a query, whose questions all run under `meter`.
    pub(super) fn renew(&mut self, meter: Meter) {
        for worker in &mut self.workers {
            F::renew(&mut worker.scratch, meter.clone());
        }
        for agenda in self.suspended.iter_mut().flat_map(|(_, agendas)| agendas) {
            agenda.renew(&meter);
        }
        if self.workers.is_empty() {
            self.workers.push(Worker::new(meter));
        }
    }

    /// What the calling thread works with, once a query has begun.
    pub(super) fn scratch(&mut self) -> &mut F::Scratch {
        &mut self.workers[0].scratch
    }

    fn bet(&mut self) -> &mut Bet {
        self.bet.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Sets out on a question, afresh or from where it was suspended.
    fn begin(&mut self, question: &F::Question, resumes: bool) {
        for worker in &mut self.workers {
            worker.agendas = Default::default();
        }
        *self.bet() = Bet::new(F::favours_clever(question));
        if let Some((bet, agendas)) = self.suspended.take_if(|_| resumes) {
            (*self.bet(), self.workers[0].agendas) = (bet, agendas);
        }
    }

    /// Puts the question that has just failed aside, so that asking it again goes on with it.
    pub(super) fn suspend(&mut self) {
        self.suspended = Some((
            self.bet().clone(),
            std::mem::take(&mut self.workers[0].agendas),
        ));
    }

    /// Drops all but the calling thread's place in the plain method.
    fn shed(&mut self) {
        self.suspended = None;
        for (at, worker) in self.workers.iter_mut().enumerate() {
            F::shed(&mut worker.scratch);
            worker.agendas[usize::from(at == 0)..].fill_with(Agenda::default);
        }
    }

    /// One run, until the answer or a halt. `None` says to run again.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    fn run(
        &mut self,
        family: &F,
        space: &dyn Space<F::Record>,
        question: &F::Question,
        room: Room,
        alone: bool,
    ) -> Step<Option<F::Answer>> {
        #[cfg_attr(not(feature = "parallel"), expect(unused_mut))]
        let (mut is_shared, mut until) = (false, u64::MAX);
        #[cfg(feature = "parallel")]
        if let Some((threads @ 2.., space)) = space.shared().filter(|_| !alone) {
            /// Threads are a bet too. They start once that costs a small share of the work done.
            const STEPS_ALONE: u64 = 1 << 18;
            if self.bet().steps() < STEPS_ALONE {
                until = STEPS_ALONE;
            } else {
                let threads =
                    threads.min(std::thread::available_parallelism().map_or(1, usize::from));
                let limits = F::meter(self.scratch()).limits().clone();
                while self.workers.len() < threads {
                    self.workers.push(Worker::new(limits.start()));
                }
                is_shared = threads > 1;
                let job = Job {
                    family,
                    question,
                    bet: &self.bet,
                    is_shared,
                    room,
                    until,
                };
                return super::threads::work(&mut self.workers[..threads], &job, space, &limits);
            }
        }
        let job = Job {
            family,
            question,
            bet: &self.bet,
            is_shared,
            room,
            until,
        };
        self.workers[0].work(&job, space)
    }
}

/// Answers `question` about the root of `space`. If it `resumes` one that was cut short, it goes on
/// from where that had got to.
pub(super) fn solve<F: Family>(
    family: &mut F,
    crew: &mut Crew<F>,
    space: &mut dyn Space<F::Record>,
    question: &F::Question,
    resumes: bool,
) -> Result<F::Answer, Error> {
    crew.begin(question, resumes);
    let room = if F::forgets(question) {
        Room::Shared
    } else {
        Room::All
    };
    let (mut alone, mut forgotten) = (false, 0);
    loop {
        let error = match crew.run(family, space, question, room, alone) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) | Err(Halt::Deep) => continue,
            Err(Halt::Failed(error)) => error,
            Err(Halt::Full) => {
                let meter = F::meter(crew.scratch());
                match space.grow(meter).and_then(|()| family.grow(meter)) {
                    Ok(()) => continue,
                    Err(error) => error,
                }
            }
        };
        if !error.is_out_of_room() {
            return Err(error);
        }
        // What only speed needs gives way first: the other threads, and the clever method.
        let had_company = !std::mem::replace(&mut alone, true) && crew.workers.len() > 1;
        let had_bet = !F::favours_clever(question) && crew.bet().call_off();
        if room == Room::Shared
            && let Ok(Some(answer)) = crew.run(family, space, question, Room::Pinning, true)
        {
            return Ok(answer);
        }
        crew.shed();
        let mut gone = 0;
        if room == Room::Shared || had_bet {
            gone = family.forget(space, crew.workers[0].agendas[0].tasks(), question);
        }
        // Starting again costs something, however little was forgotten.
        forgotten += gone.max(64);
        let is_stuck = gone <= space.capacity() / 16 && !had_bet && !had_company;
        if is_stuck || forgotten > MOST_FORGOTTEN.max(MOST_REFILLS * space.capacity()) {
            return Err(error);
        }
    }
}
