//! Markov chains and Penney's game.

mod chains;
mod edges;
mod files;
mod games;
mod layouts;
mod long_numbers;
mod penney;
mod plain;
mod questions;
mod random_chains;
mod titles;

use winways::BigRational;

fn number(text: &str) -> BigRational {
    text.parse().unwrap()
}

fn ratio(above: i64, below: i64) -> BigRational {
    BigRational::new(above.into(), below.into())
}

/// SplitMix64.
fn random(mut state: u64) -> impl FnMut() -> u64 {
    move || {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }
}
