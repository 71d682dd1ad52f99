//! The colon principle: whatever hangs from a single vertex may be replaced by its value.
//!
//! So a drawing is evaluated a block at a time from the top, each block carrying the values of
//! those above it as loads on its vertices. A bridge under the load `G` is worth `x : G`. That
//! depends on the form of `x`, but one edge is the canonical form of its value.

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;

use crate::board::{Colour, Drawing, Edge, GROUND, Node, Skeleton};
use crate::error::Error;
use crate::game::{Game, Player};
use crate::limits::Limits;
use crate::number::Nimber;
use crate::partizan::{Calculator, Solver, Value};

pub(super) fn value(drawing: &Drawing, limits: &Limits) -> Result<Value, Error> {
    let game = LadenHackenbush {
        calculator: Calculator::new().with_limits(limits.clone()).into(),
        failure: OnceCell::new(),
    };
    let mut solver = None;
    let edges: Vec<Edge> = drawing.edges().collect();
    let mut folding = Folding::new(&edges, |_| Value::default());
    for block in folding.blocks().chunk_by(|a, b| a.0 == b.0) {
        limits.check()?;
        if !folding.fold(block, &game.calculator)? {
            let solver =
                solver.get_or_insert_with(|| Solver::new(&game).with_limits(limits.clone()));
            let value = solver.value(&folding.extract(block, folding.base(block)))?;
            game.check()?;
            folding.load(folding.base(block), &value, &game.calculator)?;
        }
    }
    Ok(folding.loads.swap_remove(0))
}

/// A node of a skeleton, after the first node of its block.
type Member = (u32, u32);

/// A drawing whose blocks are being turned into loads.
struct Folding {
    skeleton: Skeleton,
    /// For each of the skeleton's vertices, its name among the edges that were given.
    names: Vec<u64>,
    loads: Vec<Value>,
}

impl Folding {
    fn new(edges: &[Edge], load: impl Fn(u64) -> Value) -> Self {
        let skeleton = Skeleton::new(edges);
        let (mut names, mut loads) = (vec![0], vec![load(0)]);
        for node in skeleton.nodes() {
            let [a, b] = edges[node.edge as usize].ends();
            let name = if a == names[node.from as usize] { b } else { a };
            names.push(name);
            loads.push(if node.is_in_tree() {
                load(name)
            } else {
                Value::default()
            });
        }
        Self {
            skeleton,
            names,
            loads,
        }
    }

    /// Every node, a block at a time, each block after those that stand on it.
    fn blocks(&self) -> Vec<Member> {
        let mut members: Vec<Member> = self.skeleton.blocks().into_iter().zip(0..).collect();
        members.sort_unstable_by_key(|&member| Reverse(member));
        members
    }

    fn node(&self, index: u32) -> &Node {
        &self.skeleton.nodes()[index as usize]
    }

    fn base(&self, block: &[Member]) -> u32 {
        self.node(block[0].0).from
    }

    /// Adds the value of `block` to the load of its base, if a theorem gives it.
    fn fold(&mut self, block: &[Member], calculator: &RefCell<Calculator>) -> Result<bool, Error> {
        let value = if let &[(_, index)] = block {
            let edge = match self.node(index).colour {
                Colour::Blue => Value::from(1),
                Colour::Red => Value::from(-1),
                Colour::Green => Value::from(Nimber::ONE),
            };
            let load = std::mem::take(&mut self.loads[index as usize + 1]);
            calculator.borrow_mut().ordinal_sum(&edge, &load)?
        } else {
            // The fusion principle.
            let fused = block.iter().try_fold(Nimber::ZERO, |sum, &(_, index)| {
                let load = self.loads[index as usize + 1].as_nimber()?;
                (self.node(index).colour == Colour::Green).then(|| sum + load + Nimber::ONE)
            });
            match fused {
                Some(nimber) => nimber.into(),
                None => return Ok(false),
            }
        };
        self.load(self.base(block), &value, calculator)
            .map(|()| true)
    }

    fn load(
        &mut self,
        vertex: u32,
        value: &Value,
        calculator: &RefCell<Calculator>,
    ) -> Result<(), Error> {
        let load = &mut self.loads[vertex as usize];
        *load = calculator.borrow_mut().add(load, value)?;
        Ok(())
    }

    /// These nodes, with `base` as their ground. Edges and vertices keep their first order, so
    /// that the same remains are the same position whichever cuts led to them.
    fn extract(&self, members: &[Member], base: u32) -> Laden {
        let mut nodes: Vec<&Node> = members.iter().map(|&(_, index)| self.node(index)).collect();
        nodes.sort_unstable_by_key(|node| node.edge);
        let mut vertices: Vec<(u64, u32)> = (nodes.iter().filter(|node| node.is_in_tree()))
            .map(|node| (self.names[node.to as usize], node.to))
            .collect();
        vertices.sort_unstable();
        let rank = |vertex: u32| match vertex == base {
            true => 0,
            false => vertices.partition_point(|v| v.0 <= self.names[vertex as usize]) as u64,
        };
        let loads = vertices.iter().map(|v| self.loads[v.1 as usize].clone());
        Laden {
            edges: (nodes
                .iter()
                .map(|n| Edge::new(rank(n.from), rank(n.to), n.colour)))
            .collect(),
            loads: [Value::default()].into_iter().chain(loads).collect(),
        }
    }
}

/// A drawing with a game on each vertex, which falls when the vertex does.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Laden {
    edges: Vec<Edge>,
    loads: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Move {
    Cut(usize),
    InLoad(usize, Value),
}

/// The search of one block.
struct LadenHackenbush {
    calculator: RefCell<Calculator>,
    /// A limit hit in `split`, which cannot return it.
    failure: OnceCell<Error>,
}

impl LadenHackenbush {
    fn check(&self) -> Result<(), Error> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }

    fn try_split(&self, laden: &Laden, mut part: impl FnMut(Laden)) -> Result<(), Error> {
        let mut folding = Folding::new(&laden.edges, |name| laden.loads[name as usize].clone());
        // A block that stays holds up the vertex under it, and so that vertex's block stays too.
        let mut holds = vec![false; folding.loads.len()];
        let mut plant = Vec::new();
        for block in folding.blocks().chunk_by(|a, b| a.0 == b.0) {
            let held = block.iter().any(|&(_, index)| holds[index as usize + 1]);
            if held || !folding.fold(block, &self.calculator)? {
                holds[folding.base(block) as usize] = true;
                plant.extend_from_slice(block);
                if folding.base(block) == GROUND {
                    part(folding.extract(&plant, GROUND));
                    plant.clear();
                }
            }
        }
        folding.loads.truncate(1);
        if folding.loads[0] != Value::default() {
            let (edges, loads) = (Vec::new(), folding.loads);
            part(Laden { edges, loads });
        }
        Ok(())
    }
}

impl Game for LadenHackenbush {
    type Position = Laden;
    type Move = Move;
    type Mover = Player;

    fn moves(&self, laden: &Laden, player: Player) -> impl Iterator<Item = Move> {
        let cuts =
            (0..laden.edges.len()).filter(move |&at| laden.edges[at].colour().is_open_to(player));
        let in_loads = (laden.loads.iter().enumerate())
            .flat_map(move |(at, load)| load.options(player).map(move |to| Move::InLoad(at, to)));
        cuts.map(Move::Cut).chain(in_loads)
    }

    /// Leaves what falls for `split` to clear away, which the solver calls next.
    fn play(&self, laden: &Laden, mv: &Move) -> Laden {
        let mut laden = laden.clone();
        match mv {
            Move::Cut(at) => _ = laden.edges.remove(*at),
            Move::InLoad(at, option) => laden.loads[*at] = option.clone(),
        }
        laden
    }

    fn split(&self, laden: Laden, part: impl FnMut(Laden)) {
        if let Err(error) = self.try_split(&laden, part) {
            self.failure.get_or_init(|| error);
        }
    }

    fn try_known_value(&self, laden: &Laden, _: &Limits) -> Result<Option<Value>, Error> {
        self.check()?;
        Ok(laden.edges.is_empty().then(|| laden.loads[0].clone()))
    }

    fn allocated_bytes(&self, laden: &Laden) -> Option<usize> {
        Some(size_of_val(&*laden.edges) + size_of_val(&*laden.loads) + 32)
    }
}
