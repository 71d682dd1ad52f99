//! Games whose canonical forms keep a cycle of several moves, which random graphs seldom do.

use winways::Limits;
use winways::loopy::Solver;

use super::laws::{CAROUSELS, check_sides};
use super::plain::{Net, value};
use crate::common::dice;

type Dice<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A ring of two moves by Left and two or three by Right. At each stop the other player can leave
/// for 0, `*` or `*2`, which are the last three nodes.
fn ring(roll: Dice) -> Net {
    let length = 4 + roll(2);
    let exits = [0; 2].map(|_| length + roll(3));
    let mut net = Vec::from_iter((0..length).map(|at| {
        let (mover, mut sides) = (usize::from(at >= 2), [vec![], vec![]]);
        sides[mover].push((at + 1) % length);
        sides[1 - mover].push([exits[mover], length + roll(3)][roll(4) / 3]);
        sides
    }));
    net.extend((0..3).map(|heap| [0; 2].map(|_| Vec::from_iter(length..length + heap))));
    Net(net)
}

/// Stoppers whose cycles fork, so that a copy of one can run into another copy.
const FORKS: [&str; 5] = [
    "a{0|{0|{{a|0},{a|*2}|0,*2}}}",
    "a{b{0|{0|{{b|0},a|0,*2}}}|*2}",
    "a{{0|{0|{a|0,*2},{a|*,*2}}}|*2}",
    "a{0|{{{0|a}|0},{{0|a}|*2}|0,*2}}",
    "a{{{0|{0|a}}|0},{{0|{0|a}}|*2}|0,*2}",
];

fn ring_or_fork(roll: Dice) -> Net {
    match FORKS.get(roll(2 * FORKS.len())) {
        Some(text) => Net::of(&value(text).as_stopper().unwrap()),
        None => ring(roll),
    }
}

/// Three copies of each node, whose moves lead to any copy. The last copy may keep to itself. Every
/// copy is the same game as the node.
fn copies(net: &Net, roll: Dice) -> Net {
    let (size, is_apart) = (net.0.len(), roll(2) == 0);
    Net(Vec::from_iter((0..3 * size).map(|at| {
        net.0[at % size].each_ref().map(|options| {
            let twice = options.iter().chain(&options[..roll(options.len() + 1)]);
            let mut copy = || [roll(3), 2][usize::from(is_apart && at / size == 2)];
            twice.map(|to| to + size * copy()).collect()
        })
    })))
}

/// Two graphs side by side, with a few more moves among them.
fn tangled(first: &Net, second: &Net, roll: Dice) -> Net {
    let shift = |options: Vec<usize>| options.iter().map(|to| to + first.0.len()).collect();
    let shifted = second.0.iter().map(|sides| sides.clone().map(shift));
    let mut net = Vec::from_iter(first.0.iter().cloned().chain(shifted));
    for _ in 0..1 + roll(3) {
        let (from, to) = (roll(4), roll(net.len()));
        net[from][roll(2)].push(to);
    }
    Net(net)
}

#[test]
fn copies_of_a_cycle_fuse_into_one() {
    let (roll, mut long) = (&mut dice(1), 0);
    for _ in 0..500 {
        let ring = ring_or_fork(roll);
        let (size, mut solver) = (ring.0.len(), Solver::new(copies(&ring, roll)));
        let values = Vec::from_iter((0..3 * size).map(|at| solver.value(&at).unwrap()));
        check_sides(&ring, &values[0]);
        for (value, same) in values.iter().zip(&values[size..]) {
            assert_eq!((value, value.to_string()), (same, same.to_string()));
        }
        // A game with a move to each copy keeps only one of them.
        let mut net = solver.game().clone();
        net.0.push([vec![0, size, 2 * size], vec![1, 1 + 2 * size]]);
        let value = Solver::new(net.clone()).value(&(3 * size)).unwrap();
        check_sides(
            &Net::unfold(3 * size, |&at, p| net.0[at][p as usize].clone()),
            &value,
        );
        long += usize::from(values[0].to_string().starts_with("a{"));
    }
    assert!(long > 250, "{long}");
}

#[test]
fn tangled_cycles_have_their_values_whatever_bound_stopped_an_earlier_try() {
    let roll = &mut dice(2);
    for case in 0..800 {
        let first = match case % 8 {
            0 => Net::read(CAROUSELS[roll(3)]),
            1..4 => copies(&ring_or_fork(roll), roll),
            _ => ring_or_fork(roll),
        };
        let net = tangled(&first, &ring_or_fork(roll), roll);
        let mut solver = Solver::new(net.clone());
        let within_a_bound = (1..1000).find_map(|step| {
            solver.set_limits(Limits::default().max_memory(step * step * 100));
            solver.value(&0).ok()
        });
        assert_eq!(within_a_bound, Some(net.value()));
        let reached = Net::unfold(0, |&at, player| net.0[at][player as usize].clone());
        check_sides(&reached, &net.value());
    }
}
