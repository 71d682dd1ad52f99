//! Markov chains and Penney races.

use proptest::collection::vec;
use proptest::prelude::*;

use crate::markov::penney::Race;
use crate::markov::{Chain, Distribution};

/// Chains of up to 8 states, numbered from 0. Some have states out of reach, or may never end.
pub fn chains() -> impl Strategy<Value = Chain<usize>> {
    vec(vec((0..8usize, 1..6u64), 0..4), 1..=8).prop_filter_map(
        "the weights make no chain",
        |rows| {
            let row = |steps: &Vec<(usize, u64)>| {
                let mut weights = vec![0; rows.len()];
                for (to, weight) in steps {
                    weights[to % rows.len()] += weight;
                }
                weights
            };
            Chain::from_weights(rows.iter().map(row)).ok()
        },
    )
}

/// Races of up to 4 patterns of up to 5 symbols, drawn from 2 or 3 of unequal probability. Some
/// have ties, or patterns that cannot win.
pub fn races() -> impl Strategy<Value = Race<char>> {
    const SYMBOLS: [char; 3] = ['H', 'T', 'E'];
    let patterns = vec(vec(0..6usize, 1..=5), 1..=4);
    (patterns, vec(1..5u64, 2..=3)).prop_filter_map(
        "the patterns make no race",
        |(patterns, weights)| {
            let count = weights.len();
            let patterns = patterns
                .iter()
                .map(|pattern| pattern.iter().map(|symbol| SYMBOLS[symbol % count]));
            Race::new(
                patterns,
                Distribution::from_weights(SYMBOLS.into_iter().zip(weights)).ok()?,
            )
            .ok()
        },
    )
}
