//! Working back from the endings, on a graph of numbered nodes.

use super::index::Node;
use super::verdict::Fate;
use crate::error::Error;
use crate::limits::Meter;

/// The moves of the nodes that one query found. Those are numbered on from the solved ones.
#[derive(Debug, Default)]
pub(super) struct Moves {
    /// Where the moves lead, one node's after another's.
    pub(super) targets: Vec<Node>,
    /// For each node, the number of its moves.
    pub(super) counts: Vec<u32>,
    /// For each node, its fate if the game is over, or else a draw until something else is shown.
    pub(super) fates: Vec<Fate>,
}

impl Moves {
    /// The most bytes that are held until the end of [`solve`](Self::solve).
    pub(super) fn bytes(&self) -> usize {
        let node = size_of::<Fate>() + size_of::<u32>() + 2 * size_of::<Node>();
        2 * size_of_val(&self.targets[..]) + node * self.counts.len()
    }

    /// Each node, counted from 0, with where its moves lead.
    fn by_node(&self) -> impl Iterator<Item = (usize, &[Node])> {
        let mut rest = &self.targets[..];
        (self
            .counts
            .iter()
            .map(move |&count| rest.split_off(..count as usize).unwrap_or_default()))
        .enumerate()
    }

    /// Settles `fates`, given those of the `solved` nodes, and uses up `counts`. `bytes` are held
    /// elsewhere.
    pub(super) fn solve(
        &mut self,
        solved: &[Fate],
        bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let sources = Sources::new(self, solved, bytes, meter)?;
        let mut queue = Vec::with_capacity(self.fates.len());
        queue.extend(
            (0..)
                .zip(&self.fates)
                .filter(|(_, fate)| **fate != Fate::Draw)
                .map(|(node, _): (Node, _)| node),
        );

        // Nodes are settled in order of plies, so the first move found to win is the quickest, and
        // the last found to lose is the slowest. The moves to solved nodes wait their turn.
        let (mut next, mut outward) = (0, sources.outward.iter().peekable());
        loop {
            let settled = queue
                .get(next)
                .map(|&node| (node, self.fates[node as usize]));
            let is_sooner = |(fate, _): &&(Fate, Node)| {
                settled.is_none_or(|(_, own)| fate.plies() < own.plies())
            };
            let (fate, movers) = match (outward.next_if(is_sooner), settled) {
                (Some((fate, mover)), _) => (*fate, std::slice::from_ref(mover)),
                (None, Some((node, fate))) => {
                    next += 1;
                    (fate, sources.of(node))
                }
                (None, None) => return Ok(()),
            };
            for &mover in movers {
                // The moves that are not yet known to lose; none once the node is settled.
                let open = &mut self.counts[mover as usize];
                if *open > 0 {
                    *open = if matches!(fate, Fate::Loss(_)) {
                        0
                    } else {
                        *open - 1
                    };
                    if *open == 0 {
                        self.fates[mover as usize] = fate.before();
                        queue.push(mover);
                    }
                }
            }
            meter.work(1 + movers.len() as u64)?;
        }
    }
}

/// The moves, reversed.
struct Sources {
    /// The nodes that move to node 0, then those that move to node 1, and so on.
    movers: Vec<Node>,
    starts: Vec<u32>,
    /// The moves to solved nodes that are not draws: that fate and the mover, by plies.
    outward: Vec<(Fate, Node)>,
}

impl Sources {
    fn new(moves: &Moves, solved: &[Fate], bytes: usize, meter: &mut Meter) -> Result<Self, Error> {
        let new = |target: Node| (target as usize).checked_sub(solved.len());
        let mut starts = vec![0u32; moves.counts.len() + 1];
        for targets in moves.targets.chunks(1024) {
            for target in targets.iter().filter_map(|&target| new(target)) {
                starts[target] += 1;
            }
            meter.work(1024)?;
        }
        // Each list is filled from its end, which leaves its start.
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let leaving = moves.targets.len() - total as usize;
        meter.hold(
            0,
            bytes + moves.bytes() + leaving * size_of::<(Fate, Node)>(),
        )?;
        let (mut movers, mut outward) = (vec![0; total as usize], Vec::with_capacity(leaving));
        for (mover, targets) in moves.by_node() {
            for &target in targets {
                if let Some(target) = new(target) {
                    starts[target] -= 1;
                    movers[starts[target] as usize] = mover as Node;
                } else if solved[target as usize] != Fate::Draw {
                    outward.push((solved[target as usize], mover as Node));
                }
            }
            meter.work(1 + targets.len() as u64)?;
        }
        outward.sort_unstable_by_key(|(fate, _)| fate.plies());
        Ok(Self {
            movers,
            starts,
            outward,
        })
    }

    fn of(&self, node: Node) -> &[Node] {
        let [start, end] = [0, 1].map(|offset| self.starts[node as usize + offset] as usize);
        &self.movers[start..end]
    }
}
