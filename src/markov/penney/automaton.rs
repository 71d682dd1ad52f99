//! The Aho-Corasick automaton of a race's patterns.

use std::collections::VecDeque;

use hashbrown::HashMap;

/// The patterns' prefixes, numbered from the empty one. Symbols are numbers here.
#[derive(Clone, Debug)]
pub(super) struct Automaton {
    nodes: Vec<Node>,
    children: HashMap<(u32, u32), u32>,
    /// For each pattern, the node of each of its prefixes but the empty one.
    paths: Vec<Vec<u32>>,
    /// The patterns that each node spells.
    owners: HashMap<u32, Vec<usize>>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// A pattern with this prefix, and the prefix's length.
    pattern: u32,
    length: u32,
    /// The longest proper suffix that is a prefix too.
    suffix: u32,
    /// The longest suffix, proper or not, that is a whole pattern; or 0.
    matched: u32,
}

impl Automaton {
    pub(super) fn new(patterns: &[Vec<u32>]) -> Self {
        let mut automaton = Self {
            nodes: vec![Node::default()],
            children: HashMap::new(),
            paths: vec![Vec::new(); patterns.len()],
            owners: HashMap::new(),
        };
        // A symbol of each pattern in turn, so that shorter prefixes are complete first.
        let mut queue: VecDeque<(usize, u32)> = (0..patterns.len()).map(|p| (p, 0)).collect();
        while let Some((pattern, parent)) = queue.pop_front() {
            let length = automaton.paths[pattern].len();
            let node = automaton.child(parent, patterns[pattern][length], pattern);
            automaton.paths[pattern].push(node);
            if length + 1 < patterns[pattern].len() {
                queue.push_back((pattern, node));
            } else {
                automaton.owners.entry(node).or_default().push(pattern);
                automaton.nodes[node as usize].matched = node;
            }
        }
        for node in 1..automaton.nodes.len() {
            let Node {
                suffix, matched, ..
            } = automaton.nodes[node];
            if matched == 0 {
                automaton.nodes[node].matched = automaton.nodes[suffix as usize].matched;
            }
        }
        automaton
    }

    fn child(&mut self, parent: u32, symbol: u32, pattern: usize) -> u32 {
        if let Some(&child) = self.children.get(&(parent, symbol)) {
            return child;
        }
        let Node { length, suffix, .. } = self.nodes[parent as usize];
        let child = self.nodes.len() as u32;
        self.nodes.push(Node {
            pattern: pattern as u32,
            length: length + 1,
            suffix: if parent == 0 {
                0
            } else {
                self.next(suffix, symbol)
            },
            matched: 0,
        });
        self.children.insert((parent, symbol), child);
        child
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The longest suffix of the node's text and `symbol` that is a prefix.
    pub(super) fn next(&self, node: u32, symbol: u32) -> u32 {
        let mut suffixes = self.suffixes(node).chain([0]);
        let next = suffixes.find_map(|suffix| self.children.get(&(suffix, symbol)));
        next.copied().unwrap_or(0)
    }

    /// The suffixes of the node's text that are prefixes, longest first, without the empty one.
    pub(super) fn suffixes(&self, node: u32) -> impl Iterator<Item = u32> {
        let shorter = |&node: &u32| Some(self.nodes[node as usize].suffix);
        std::iter::successors(Some(node), shorter).take_while(|&node| node != 0)
    }

    /// A pattern and a length that spell the node's text.
    pub(super) fn prefix(&self, node: usize) -> Option<(usize, usize)> {
        let node = self.nodes.get(node)?;
        Some((node.pattern as usize, node.length as usize))
    }

    pub(super) fn path(&self, pattern: usize) -> &[u32] {
        &self.paths[pattern]
    }

    /// Whether some pattern ends the node's text.
    pub(super) fn is_final(&self, node: u32) -> bool {
        self.nodes[node as usize].matched != 0
    }

    /// The patterns that end the node's text, in order.
    pub(super) fn winners(&self, node: u32) -> Vec<usize> {
        let mut winners = Vec::new();
        let mut matched = self.nodes[node as usize].matched;
        while matched != 0 {
            winners.extend(&self.owners[&matched]);
            matched = self.nodes[self.nodes[matched as usize].suffix as usize].matched;
        }
        winners.sort_unstable();
        winners
    }
}
