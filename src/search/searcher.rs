//! A table with its engines, as a solver holds it from one query to the next.

use super::driver::{Crew, solve};
use super::positions::{Positions, Threads};
use super::query::{Ending, Query};
use super::record::Record;
use super::worker::Family;
use crate::error::{Error, Limit};
use crate::game::{Game, Mover};
use crate::limits::Meter;
use crate::store::Table;

type Convert<G, F> =
    fn(<<G as Game>::Mover as Mover>::Value) -> <<F as Family>::Record as Record>::Value;

pub(crate) struct Searcher<G: Game, F: Family> {
    table: Table<G::Position, F::Record>,
    family: F,
    crew: Crew<F>,
    ending: Ending,
    convert: Convert<G, F>,
    threads: Option<Threads<G, F::Record>>,
    /// The question that the crew has suspended.
    unfinished: Option<(G::Position, F::Question)>,
}

impl<G: Game, F: Family> Searcher<G, F> {
    /// `convert` makes the game's own values the engine's.
    pub(crate) fn new(ending: Ending, convert: Convert<G, F>) -> Self {
        Self {
            table: Table::of_positions(),
            family: F::default(),
            crew: Crew::default(),
            ending,
            convert,
            threads: None,
            unfinished: None,
        }
    }

    /// Drops all that it holds.
    pub(crate) fn clear(&mut self) {
        *self = Self {
            threads: self.threads,
            ..Self::new(self.ending, self.convert)
        };
    }

    /// About how many positions it holds.
    pub(crate) fn capacity(&self) -> usize {
        self.table.capacity()
    }

    /// Begins a query, whose questions all run under `meter`.
    pub(crate) fn renew(&mut self, meter: Meter) {
        self.table.renew(&meter);
        self.family.carry_over(&meter);
        self.crew.renew(meter);
    }

    /// What the calling thread works with, once a query has begun.
    pub(crate) fn scratch(&mut self) -> &mut F::Scratch {
        self.crew.scratch()
    }

    /// Answers a question about `root`. One that ran out of time goes on when it is asked again, so
    /// that many short queries finish what one long one would.
    pub(crate) fn ask(
        &mut self,
        game: &G,
        root: &G::Position,
        question: &F::Question,
    ) -> Result<F::Answer, Error> {
        let resumes = (self.unfinished.as_ref())
            .is_some_and(|asked| asked.1 == *question && asked.0 == *root);
        let (ending, convert) = (self.ending, self.convert);
        let mut space = Positions {
            query: Query {
                game,
                root,
                ending,
                convert,
            },
            evaluate: F::evaluate_bare,
            table: &mut self.table,
            threads: self.threads,
        };
        let answer = solve(
            &mut self.family,
            &mut self.crew,
            &mut space,
            question,
            resumes,
        );
        if let Some(Limit::Time | Limit::Cancelled) = answer.as_ref().err().and_then(Error::limit) {
            self.crew.suspend();
            self.unfinished = Some((root.clone(), question.clone()));
        }
        answer
    }
}

#[cfg(feature = "parallel")]
impl<G: Game<Position: Send + Sync> + Sync, F: Family> Searcher<G, F> {
    pub(crate) fn set_threads(&mut self, count: usize) {
        self.threads = Some(Threads::new(count));
    }
}

impl<G: Game, F: Family<Record: Clone> + Clone> Clone for Searcher<G, F> {
    fn clone(&self) -> Self {
        Self {
            table: self.table.clone(),
            family: self.family.clone(),
            threads: self.threads,
            ..Self::new(self.ending, self.convert)
        }
    }
}
