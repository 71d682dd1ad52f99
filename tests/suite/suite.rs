//! The library's tests, as one program, so that the solver for each game is compiled once.

#[path = "../common/mod.rs"]
mod common;

mod decision;
mod draw;
mod heaps;
mod kit;
mod loopy;
mod markov;
mod minimax;
mod misere;
mod partizan;
mod retrograde;
mod rulesets;
mod search;
mod stored;
mod sums;
mod survey;
mod tables;
mod values;
