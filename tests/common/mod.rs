//! What the test programs share.

#![allow(dead_code, reason = "each test program uses its own share")]

use proptest::test_runner::{Config, RngSeed};
use winways::Game;

/// The rows of a reference file in `tests/data`, without its comments and header.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let path = format!("{}/tests/data/{name}.tsv", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap();
    let rows: Vec<Vec<String>> = (text.lines())
        .filter(|line| !line.starts_with('#') && !line.is_empty())
        .skip(1)
        .map(|line| line.split('\t').map(str::to_owned).collect())
        .collect();
    assert!(!rows.is_empty(), "{path} has no rows");
    rows
}

/// The same cases on every run, unless `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config::with_cases(cases);
    config.failure_persistence = None;
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1982);
    }
    config
}

/// A game with its shortcuts off: only `moves` and `play`.
#[derive(Clone, Debug)]
pub struct Plain<G>(pub G);

impl<G: Game> Game for Plain<G> {
    type Position = G::Position;
    type Move = G::Move;
    type Mover = G::Mover;

    fn moves(&self, position: &G::Position, mover: G::Mover) -> impl Iterator<Item = G::Move> {
        self.0.moves(position, mover)
    }

    fn play(&self, position: &G::Position, mv: &G::Move) -> G::Position {
        self.0.play(position, mv)
    }
}
