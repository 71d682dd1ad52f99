//! One value on several threads.
//!
//! Every thread evaluates the whole position, each taking the options in a different order, and
//! they share what they find. Canonical forms are unique, so the answer cannot depend on timing.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use foldhash::fast::RandomState;

use super::evaluate::Evaluator;
use super::solver::Query;
use super::table::{Store, Table};
use super::{Engine, Solver, Total, Value};
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Position};

const SHARDS: usize = 256;

/// Aligned so that no two locks share a cache line.
#[repr(align(128))]
struct Shard<P>(Mutex<Table<P>>);

/// A thread's line to the others. Its own table stays private, so most lookups take no lock.
pub(super) struct Link<P> {
    shards: Arc<[Shard<P>]>,
    hasher: RandomState,
    index: usize,
    threads: usize,
}

impl<P: Position> Link<P> {
    fn shard(&self, part: &P) -> MutexGuard<'_, Table<P>> {
        let Shard(table) = &self.shards[self.hasher.hash_one(part) as usize % SHARDS];
        table.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn get(&self, part: &P) -> Option<Value> {
        self.shard(part).get(part)
    }

    /// Returns the bytes that it takes.
    pub(super) fn publish(&self, part: &P, value: &Value, allocated: usize) -> usize {
        let (mut shard, part) = (self.shard(part), part.clone());
        let before = shard.size().1;
        shard.insert(part, value.clone(), allocated);
        shard.size().1 - before
    }

    pub(super) fn turn(&self, count: usize) -> usize {
        count * self.index / self.threads
    }
}

impl<G> Solver<G>
where
    G: Game<Mover: TwoPlayer, Position: Send + Sync> + Sync,
{
    /// The same as [`value`](Self::value), on at most `threads` threads, and on no more than the
    /// machine runs at once.
    ///
    /// # Errors
    /// As for [`value`](Self::value).
    pub fn value_in_parallel(
        &mut self,
        position: &G::Position,
        threads: usize,
    ) -> Result<Value, Error> {
        self.query(position, |query| {
            query.share(position, threads)?.value(query.values.engine)
        })
    }

    pub(crate) fn total_in_parallel(
        &mut self,
        position: &G::Position,
        threads: usize,
    ) -> Result<Total, Error> {
        self.query(position, |query| query.share(position, threads))
    }
}

impl<G> Query<'_, G>
where
    G: Game<Mover: TwoPlayer, Position: Send + Sync> + Sync,
{
    fn share(&mut self, position: &G::Position, threads: usize) -> Result<Total, Error> {
        let threads = threads.min(thread::available_parallelism().map_or(1, NonZeroUsize::get));
        if threads < 2 || self.values.recall(position)? {
            return self.values.root(position);
        }
        let (game, limits) = (
            self.values.game,
            self.values.engine.meter.limits().share(threads),
        );
        let shards: Arc<[_]> = (0..SHARDS).map(|_| Shard(Mutex::default())).collect();
        let hasher = RandomState::default();
        let link = |index| {
            let (shards, hasher) = (Arc::clone(&shards), hasher.clone());
            Some(Link {
                shards,
                hasher,
                index,
                threads,
            })
        };
        let work = |index, table: &mut Table<G::Position>| {
            table.link = link(index);
            let engine = &mut Engine::new(&limits);
            let total = Evaluator {
                game,
                engine,
                table,
            }
            .total(position.clone());
            table.link = None;
            total
        };
        thread::scope(|scope| {
            for index in 1..threads {
                // If the system has no thread to give, the others do its share.
                let helper = move || work(index, &mut Table::default());
                let _ = thread::Builder::new().spawn_scoped(scope, helper);
            }
            work(0, self.values.table)
        })
    }
}
