//! Misère play: whoever moves last loses.

mod forms;
mod kit;
mod quotients;
mod solver;

use winways::impartial::rulesets::Octal;
use winways::sum::{AnyGame, Ruleset};

const HUGE: u64 = 1_000_000_000_000_000_000;

fn octal(code: &str) -> Octal {
    code.parse().unwrap()
}

/// A sum such as `nim 3 + cram 2x3`.
fn any(sum: &str) -> AnyGame {
    let term = |term: &str| {
        let (ruleset, position) = term.split_once(' ').unwrap();
        let ruleset: Ruleset = ruleset.parse().unwrap();
        ruleset.parse_position(position).unwrap()
    };
    sum.split(" + ").map(term).sum()
}
