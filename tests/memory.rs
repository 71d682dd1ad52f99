//! Memory comes back. The footprint is the whole process's, so this is a program of its own.

#![cfg(target_os = "linux")]

use std::collections::HashSet;

use winways::board::{Cell, Region};
use winways::partizan::{Solver, rulesets::Domineering};

fn resident_kilobytes() -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status
        .lines()
        .find(|line| line.starts_with("VmRSS:"))
        .unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

#[test]
fn solving_and_dropping_a_thousand_positions_holds_a_flat_footprint() {
    let (mut sizes, mut early) = (HashSet::new(), 0);
    let holes = (0u32..).filter(|holes| holes.count_ones() == 4).step_by(4);
    for (solved, holes) in holes.take(1000).enumerate() {
        let open = |cell: Cell| holes >> (5 * cell.row() + cell.column()) & 1 == 0;
        let region = Region::from_fn(4, 5, open).unwrap();
        sizes.insert(Solver::new(Domineering).value(&region).unwrap().size());
        if solved == 100 {
            early = resident_kilobytes();
        }
    }
    assert!(sizes.len() > 10, "the positions are too much alike");
    let late = resident_kilobytes();
    assert!(late < early + 2048, "it grew from {early} to {late} KB");
}
