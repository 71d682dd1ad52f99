//! One query's searches: running the engine, and making room in the table when it halts.

use super::bounds::{Bounds, Window};
use super::branch::{Branch, Halt};
use super::record::Cull;
use super::rules::Scored;
use super::tree::{Key, Relief, Table, Worker, appraise, key};
use crate::error::Error;
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::allocated_bytes;

/// A query that has forgotten this many positions, and also its whole table this many times over,
/// is only finding them again. It fails, and so never runs without end.
const MOST_FORGOTTEN: usize = 1 << 20;
const MOST_REFILLS: usize = 256;

/// Other threads join a search once it has expanded this many positions, in about a millisecond.
const ALONE: u64 = 2000;

type Race<G> = fn(
    &G,
    &mut Table<G>,
    &mut [Worker<G>],
    &mut Relief<'_, G>,
    &mut Meter,
) -> Result<Bounds, Error>;

/// How many threads may search, and how. Only whoever sets it needs the game to be `Sync`.
pub(super) struct Threads<G: Game> {
    pub(super) count: usize,
    pub(super) race: Race<G>,
}

pub(super) struct Query<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) meter: Meter,
    table: &'a mut Table<G>,
    threads: Option<&'a Threads<G>>,
    workers: Vec<Worker<G>>,
    forgotten: usize,
}

impl<'a, G: Scored> Query<'a, G> {
    pub(super) fn new(
        game: &'a G,
        table: &'a mut Table<G>,
        threads: Option<&'a Threads<G>>,
        meter: Meter,
    ) -> Self {
        table.renew(&meter);
        // Forgetting frees no slots, so a table that was filled under wider bounds has to go.
        if meter.hold(1, 1).is_err() {
            *table = Table::<G>::of_positions();
        }
        Self {
            game,
            meter,
            table,
            threads,
            workers: Vec::new(),
            forgotten: 0,
        }
    }

    pub(super) fn has_table(&self) -> bool {
        self.table.capacity() > 0
    }

    /// What is known of a score without a search.
    pub(super) fn known(&self, position: &G::Position, mover: Player) -> Bounds {
        let bounds = appraise(self.game, position, mover);
        match Window::FULL.is_met(bounds) {
            true => bounds,
            false => self.root(position, mover, bounds).1.bounds,
        }
    }

    fn root(&self, position: &G::Position, mover: Player, bounds: Bounds) -> (Key<G>, Branch) {
        let (key, gain) = key(self.game, position.clone(), mover);
        let mut branch = Branch::new(self.table.hash(&key), mover, gain, bounds);
        if let Some(entry) = self.table.find(&key, branch.hash) {
            branch.recall(entry.record());
        }
        // How often the root is searched is the caller's choice.
        branch.searches = 0;
        (key, branch)
    }

    /// Bounds on a score that meet `window`.
    pub(super) fn search(
        &mut self,
        position: &G::Position,
        mover: Player,
        window: Window,
    ) -> Result<Bounds, Error> {
        self.meter.tick()?;
        let bounds = appraise(self.game, position, mover);
        if window.is_met(bounds) {
            return Ok(bounds);
        }
        let (key, root) = self.root(position, mover, bounds);
        if window.is_met(root.bounds) {
            return Ok(root.bounds);
        }
        let begin = |worker: &mut Worker<G>| {
            worker.nodes.begin(key.clone());
            worker.engine.begin(root, window);
        };
        self.workers.resize_with(1, Worker::new);
        begin(&mut self.workers[0]);
        let (game, table, meter) = (self.game, &mut *self.table, &mut self.meter);
        let mut relief = |table: &mut Table<G>, halt, meter: &mut Meter| {
            relieve(game, table, halt, &mut self.forgotten, meter)
        };
        let budget = self.threads.map_or(u64::MAX, |_| ALONE);
        let threads = loop {
            match (
                self.workers[0].run(game, table, budget, None, meter),
                self.threads,
            ) {
                (Ok(bounds), _) => return Ok(bounds),
                (Err(Halt::Paused), Some(threads)) => break threads,
                (Err(halt), _) => relief(table, halt, meter)?,
            }
        };
        for _ in 1..threads.count {
            let mut worker = self.workers[0].apprentice();
            begin(&mut worker);
            self.workers.push(worker);
        }
        (threads.race)(game, table, &mut self.workers, &mut relief, meter)
    }
}

/// Lets a search go on after a halt: the table grows, or else it forgets half of what it holds.
fn relieve<G: Game>(
    game: &G,
    table: &mut Table<G>,
    halt: Halt,
    forgotten: &mut usize,
    meter: &mut Meter,
) -> Result<(), Error> {
    let error = match halt {
        Halt::Paused => return Ok(()),
        Halt::Failed(error) => return Err(error),
        Halt::OutOfRoom(error) => error,
        Halt::Full => match table.grow(meter) {
            Err(error) if error.is_out_of_room() => error,
            grown => return grown,
        },
    };
    let mut cull = Cull::new(table.entries().map(|entry| entry.record()));
    *forgotten += cull.len();
    let most = MOST_FORGOTTEN.max(MOST_REFILLS.saturating_mul(table.capacity()));
    if cull.len() == 0 || *forgotten > most {
        return Err(error);
    }
    let owned = |key: &Key<G>| allocated_bytes(game, &key.0);
    table.retain(|_, _, record| cull.spares(record), owned);
    meter.limits().check()
}
