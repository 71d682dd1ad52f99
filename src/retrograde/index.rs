//! Numbers for the pairs of position and turn.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::game::{Player, Position};

/// The number of a pair of position and turn.
pub(super) type Node = u32;

pub(super) const NO_NODE: Node = Node::MAX;

/// A table that grows in this many pieces never stalls for long, nor needs room for two copies.
const SHARDS: usize = 64;

/// For each position, its node with Left to move and with Right.
#[derive(Clone, Debug)]
pub(super) struct Index<P> {
    shards: Vec<HashTable<(P, [Node; 2])>>,
    hasher: RandomState,
    len: usize,
    bytes: usize,
}

impl<P: Position> Index<P> {
    pub(super) fn new() -> Self {
        Self {
            shards: vec![HashTable::new(); SHARDS],
            hasher: RandomState::default(),
            len: 0,
            bytes: 0,
        }
    }

    /// The number of positions.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// A position's hash and its shard, from bits that the shards themselves do not use.
    #[inline]
    fn locate(&self, position: &P) -> (u64, usize) {
        let hash = self.hasher.hash_one(position);
        (hash, (hash >> 40) as usize % SHARDS)
    }

    #[inline]
    pub(super) fn get(&self, position: &P, player: Player) -> Option<Node> {
        let (hash, shard) = self.locate(position);
        let (_, nodes) = self.shards[shard].find(hash, |(held, _)| held == position)?;
        Some(nodes[player as usize]).filter(|&node| node != NO_NODE)
    }

    /// Numbers a pair that has no number. The position owns `owned` bytes.
    pub(super) fn insert(&mut self, position: &P, player: Player, node: Node, owned: usize) {
        let (hash, shard) = self.locate(position);
        let shard = &mut self.shards[shard];
        if let Some((_, nodes)) = shard.find_mut(hash, |(held, _)| held == position) {
            nodes[player as usize] = node;
            return;
        }
        let mut nodes = [NO_NODE; 2];
        nodes[player as usize] = node;
        let before = shard.allocation_size();
        shard.insert_unique(hash, (position.clone(), nodes), |(held, _)| {
            self.hasher.hash_one(held)
        });
        self.bytes += shard.allocation_size() - before + owned;
        self.len += 1;
    }

    /// Takes back the numbers from `first` on. `owned` gives the bytes that a position owns.
    pub(super) fn forget_from(&mut self, first: Node, owned: impl Fn(&P) -> usize) {
        for shard in &mut self.shards {
            shard.retain(|(position, nodes)| {
                *nodes = nodes.map(|node| if node < first { node } else { NO_NODE });
                let keep = *nodes != [NO_NODE; 2];
                if !keep {
                    self.bytes = self.bytes.saturating_sub(owned(position));
                    self.len -= 1;
                }
                keep
            });
        }
    }
}
