//! The layer between the engine and a game: it plays moves, calls hooks and reads the table.

use hashbrown::HashMap;

use super::bounds::{Bounds, Gain, Tally};
use super::branch::{Branch, Branches, Halt, Signals, Tree};
use super::engine::Engine;
use super::history::{History, Labels};
use super::record::Record;
use super::rules::{Scored, contradiction, stuck};
use crate::TwoPlayer;
use crate::error::Error;
use crate::game::{Game, Player};
use crate::limits::Meter;
use crate::store::{self, Claim, Cursor, allocated_bytes};

/// A position and who is to move.
pub(super) type Key<G> = (<G as Game>::Position, Player);
pub(super) type Table<G> = store::Table<Key<G>, Record>;

/// Deals with a halt so that the search can go on, or fails.
pub(super) type Relief<'a, G> =
    dyn FnMut(&mut Table<G>, Halt, &mut Meter) -> Result<(), Error> + 'a;

/// What the game itself says about a position.
#[inline]
pub(super) fn appraise<G: Scored>(game: &G, position: &G::Position, mover: Player) -> Bounds {
    match game.score(position, mover) {
        Some(score) => Bounds::finished(score),
        None => Bounds::promised(game.bounds(position, mover)),
    }
}

/// The key that stands for an unfinished position, and by how much the position's score is higher.
#[inline]
pub(super) fn key<G: Scored>(game: &G, position: G::Position, mover: Player) -> (Key<G>, Gain) {
    let banked = Gain::from(game.banked(&position));
    let equivalent = game.equivalent(position);
    let gain = banked - Gain::from(game.banked(&equivalent));
    ((equivalent, mover), gain)
}

/// All that one thread holds. It shares no cache line with another.
#[repr(align(128))]
pub(super) struct Worker<G: Game> {
    pub(super) engine: Engine,
    pub(super) nodes: Nodes<G>,
}

/// The positions behind an engine's nodes.
pub(super) struct Nodes<G: Game> {
    keys: Vec<Key<G>>,
    /// For each node that owns memory: its number, and the bytes owned up to and including it.
    owned: Vec<(usize, usize)>,
    /// The options of the position that is being expanded.
    options: Vec<Key<G>>,
    hashes: Vec<u32>,
    moves: Vec<G::Move>,
    labels: Labels<G::Move>,
    /// The most positions and owned bytes that it has held, which stay claimed.
    peak: [usize; 2],
    claim: Claim,
}

impl<G: Scored> Worker<G> {
    pub(super) fn new() -> Self {
        Self::with(History::new(), Labels::new())
    }

    /// One that has learnt what this one has.
    pub(super) fn apprentice(&self) -> Self {
        Self::with(self.engine.history.clone(), self.nodes.labels.clone())
    }

    fn with(history: History, labels: Labels<G::Move>) -> Self {
        let nodes = Nodes {
            keys: Vec::new(),
            owned: Vec::new(),
            options: Vec::new(),
            hashes: Vec::new(),
            moves: Vec::new(),
            labels,
            peak: [0; 2],
            claim: Claim::default(),
        };
        let engine = Engine::new(history);
        Self { engine, nodes }
    }

    pub(super) fn run(
        &mut self,
        game: &G,
        table: &Table<G>,
        budget: u64,
        signals: Option<&Signals>,
        meter: &mut Meter,
    ) -> Result<Bounds, Halt> {
        let mut tree = Explorer {
            game,
            table,
            cursor: table.cursor(true),
            nodes: &mut self.nodes,
        };
        self.engine.run(&mut tree, budget, signals, meter)
    }
}

impl<G: Game> Nodes<G> {
    /// Makes `root` the only node.
    pub(super) fn begin(&mut self, root: Key<G>) {
        self.keys.clear();
        self.owned.clear();
        self.keys.push(root);
    }
}

struct Explorer<'a, G: Game> {
    game: &'a G,
    table: &'a Table<G>,
    cursor: Cursor<'a, Key<G>, Record>,
    nodes: &'a mut Nodes<G>,
}

impl<G: Scored> Explorer<'_, G> {
    /// Plays the moves of `node`, and lists the options that the game's own word does not settle.
    #[inline]
    fn list_options(
        &mut self,
        node: usize,
        tally: &mut Tally,
        branches: &mut Branches,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let (game, nodes) = (self.game, &mut *self.nodes);
        let (ref position, mover) = nodes.keys[node];
        let mut held = [
            nodes.keys.len(),
            nodes.owned.last().map_or(0, |last| last.1),
        ];
        let mut is_stuck = true;
        for mv in game.candidates(position, mover) {
            meter.tick()?;
            is_stuck = false;
            let (option, next) = (game.play(position, &mv), game.next(position, mover, &mv));
            let bounds = appraise(game, &option, next);
            if tally.offer(bounds) {
                if tally.is_cut_off() {
                    break;
                }
                continue;
            }
            let (key, gain) = key(game, option, next);
            held = [held[0] + 1, held[1] + allocated_bytes(game, &key.0)];
            if held[0] > nodes.peak[0] || held[1] > nodes.peak[1] {
                let more = [0, 1].map(|at| held[at].saturating_sub(nodes.peak[at]));
                nodes.claim.add(more[0], more[1], meter)?;
                nodes.peak = [0, 1].map(|at| nodes.peak[at] + more[at]);
            }
            let hash = self.table.announce(&key);
            branches.push(Branch::new(hash, next, gain, bounds), meter)?;
            nodes.claim.push(&mut nodes.options, key, meter)?;
            nodes.claim.push(&mut nodes.hashes, hash, meter)?;
            nodes.claim.push(&mut nodes.moves, mv, meter)?;
        }
        match is_stuck {
            true => Err(stuck(position, mover)),
            false => Ok(()),
        }
    }
}

impl<G: Scored> Tree for Explorer<'_, G> {
    /// Every option is looked up before any is searched. The waits for memory overlap, and one that
    /// is known to cut off spares its elders (the enhanced transposition cut-off).
    fn expand(
        &mut self,
        node: usize,
        tally: &mut Tally,
        branches: &mut Branches,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let first = branches.list.len();
        self.nodes.options.clear();
        self.nodes.hashes.clear();
        self.nodes.moves.clear();
        self.list_options(node, tally, branches, meter)?;
        let (game, nodes, list) = (self.game, &mut *self.nodes, &mut branches.list);
        if !tally.is_cut_off() {
            let mut at = first;
            self.table
                .find_each(&nodes.options, &nodes.hashes, |entry| {
                    let branch = &mut list[at];
                    if let Some(entry) = entry {
                        branch.recall(entry.record());
                        branch.is_counted = !tally.is_cut_off() && tally.offer(branch.bounds);
                    }
                    at += 1;
                });
        }
        if tally.is_cut_off() {
            list.truncate(first);
            return Ok(());
        }
        let (mut kept, has_choice) = (first, nodes.options.len() > 1);
        (nodes.claim).reserve(&mut nodes.keys, nodes.options.len(), meter)?;
        for ((option, mv), at) in nodes.options.drain(..).zip(&nodes.moves).zip(first..) {
            if list[at].is_counted {
                continue;
            }
            list[kept] = list[at];
            let (branch, (position, mover)) = (&mut list[kept], &nodes.keys[node]);
            (branch.node, branch.label) = (nodes.keys.len(), nodes.labels.of(mv));
            if has_choice {
                let mover = G::Mover::from_player(*mover);
                branch.priority = game.priority(position, mover, mv);
            }
            let bytes = allocated_bytes(game, &option.0);
            if bytes > 0 {
                let total = bytes + nodes.owned.last().map_or(0, |last| last.1);
                (nodes.claim).push(&mut nodes.owned, (branch.node, total), meter)?;
            }
            nodes.keys.push(option);
            kept += 1;
        }
        list.truncate(kept);
        Ok(())
    }

    fn truncate(&mut self, node: usize) {
        self.nodes.keys.truncate(node);
        while self.nodes.owned.pop_if(|last| last.0 >= node).is_some() {}
    }

    fn refresh(&self, branch: &mut Branch) {
        if let Some(entry) = self.table.find(&self.nodes.keys[branch.node], branch.hash) {
            branch.recall(entry.record());
        }
    }

    fn record(&self, branch: &Branch, found: Bounds, work: u64, meter: &Meter) -> Result<(), Halt> {
        let key = &self.nodes.keys[branch.node];
        if found.low > found.high {
            return Err(contradiction(&key.0).into());
        }
        // The table leaves room for the line to get longer.
        let bytes = allocated_bytes(self.game, &key.0);
        if bytes > 0 {
            (meter.hold(0, meter.max_memory() / 8)).map_err(Halt::OutOfRoom)?;
        }
        let entered = self.cursor.enter(key, branch.hash, |_| bytes, meter);
        let entry = entered.map_err(Halt::OutOfRoom)?.ok_or(Halt::Full)?;
        entry.record().learn(found, work);
        Ok(())
    }

    fn check_for_cycle(&self, line: &[usize], meter: &mut Meter) -> Result<(), Error> {
        let keys = &self.nodes.keys;
        meter.hold(0, 3 * line.len() * size_of::<(&Key<G>, usize)>())?;
        let mut depths = HashMap::with_capacity(line.len());
        for (depth, &node) in line.iter().enumerate() {
            meter.tick()?;
            if let Some(earlier) = depths.insert(&keys[node], depth) {
                let name = |&node: &usize| format!("{:?}", keys[node].0);
                return Err(Error::cycle(line[earlier..depth].iter().map(name)));
            }
        }
        Ok(())
    }
}
