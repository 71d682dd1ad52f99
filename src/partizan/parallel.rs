//! One value on several threads.
//!
//! Every thread evaluates the whole position, each taking the options in a different order, and
//! they share what they find. Canonical forms are unique, so the answer cannot depend on timing.

use std::hash::BuildHasher;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use foldhash::fast::RandomState;

use super::evaluate::Evaluator;
use super::solver::Query;
use super::table::{Store, Table};
use super::{Engine, Solver, Total, Value};
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Position, allocated_bytes};

const SHARDS: usize = 256;

/// Aligned so that no two locks share a cache line.
#[repr(align(128))]
struct Shard<P>(Mutex<Table<P>>);

struct Shared<'a, P> {
    /// What the solver knew before.
    old: &'a Table<P>,
    shards: Vec<Shard<P>>,
    hasher: RandomState,
    positions: AtomicUsize,
    threads: usize,
}

impl<P: Position> Shared<'_, P> {
    fn shard(&self, part: &P) -> MutexGuard<'_, Table<P>> {
        let Shard(table) = &self.shards[self.hasher.hash_one(part) as usize % SHARDS];
        table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One thread's view of the shared table.
struct Worker<'a, P> {
    shared: &'a Shared<'a, P>,
    index: usize,
    /// This thread's share of what is held.
    positions: usize,
    bytes: usize,
}

impl<P: Position> Store<P> for Worker<'_, P> {
    fn get(&self, part: &P) -> Option<Value> {
        self.shared
            .shard(part)
            .get(part)
            .or_else(|| self.shared.old.get(part))
    }

    fn insert(&mut self, part: P, value: Value, allocated: usize) {
        let mut shard = self.shared.shard(&part);
        if shard.get(&part).is_none() {
            let before = shard.size().1;
            shard.insert(part, value, allocated);
            self.bytes += shard.size().1 - before;
            self.positions = self.shared.positions.fetch_add(1, Relaxed);
        }
    }

    fn size(&self) -> (usize, usize) {
        (self.positions, self.bytes)
    }

    fn turn(&self, count: usize) -> usize {
        count * self.index / self.shared.threads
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
        let Evaluator {
            game,
            engine,
            table,
        } = &mut self.values;
        let (game, limits) = (*game, engine.meter.limits().share(threads));
        let (positions, bytes) = table.size();
        let shared = Shared {
            old: table,
            shards: (0..SHARDS).map(|_| Shard(Mutex::default())).collect(),
            hasher: RandomState::default(),
            positions: positions.into(),
            threads,
        };
        let work = |index| {
            let (shared, bytes) = (&shared, bytes / threads);
            let table = &mut Worker {
                shared,
                index,
                positions,
                bytes,
            };
            let engine = &mut Engine::new(&limits);
            Evaluator {
                game,
                engine,
                table,
            }
            .total(position.clone())
        };
        let total = thread::scope(|scope| {
            for index in 1..threads {
                // If the system has no thread to give, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || work(index));
            }
            work(0)
        });
        for Shard(shard) in shared.shards {
            for (part, value) in shard
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner)
                .into_entries()
            {
                let allocated = allocated_bytes(game, &part);
                table.insert(part, value, allocated);
            }
        }
        total
    }
}
