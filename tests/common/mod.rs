//! What the test programs share.

#![allow(dead_code, reason = "each test program uses its own share")]

pub mod oracle;

use proptest::test_runner::{Config, RngSeed};
use winways::Game;

/// The path of a file or a folder in `tests/data`.
pub fn data(name: &str) -> String {
    // The suite and the benchmarks are packages two folders down.
    let root = match env!("CARGO_PKG_NAME") {
        "winways" => env!("CARGO_MANIFEST_DIR"),
        _ => concat!(env!("CARGO_MANIFEST_DIR"), "/../.."),
    };
    format!("{root}/tests/data/{name}")
}

/// The path and the bytes of each file in a folder of `tests/data`, which has at least `fewest`.
pub fn samples(folder: &str, fewest: usize) -> Vec<(String, Vec<u8>)> {
    let found = Vec::from_iter(std::fs::read_dir(data(folder)).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        (path.display().to_string(), std::fs::read(path).unwrap())
    }));
    assert!(found.len() >= fewest, "{folder} lacks some files");
    found
}

/// The rows of a reference file in `tests/data`, without its comments and header.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let path = data(&format!("{name}.tsv"));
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

/// A game with its shortcuts off: only `moves` and `play`. It compiles a solver of its own, so
/// where only the right answer is wanted, ask an [`oracle::Oracle`].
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

/// A value in the plain notation with its options sorted as text, so that two printers' output can
/// be compared without trusting the parser.
pub fn sorted_form(text: &str) -> String {
    let Some(inner) = text
        .strip_prefix('{')
        .and_then(|text| text.strip_suffix('}'))
    else {
        return text.to_owned();
    };
    let outermost = |text: &str, separator| -> Vec<String> {
        let mut depth = 0;
        let pieces = text.split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            depth == 0 && c == separator
        });
        pieces.map(str::to_owned).collect()
    };
    let side = |side: &String| {
        let mut options: Vec<String> = outermost(side, ',')
            .iter()
            .map(|o| sorted_form(o))
            .collect();
        options.sort();
        options.join(",")
    };
    let sides: Vec<String> = outermost(inner, '|').iter().map(side).collect();
    format!("{{{}}}", sides.join("|"))
}

/// Runs `test` on a thread with a stack of 512 KB.
pub fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    thread.spawn(test).unwrap().join().unwrap();
}

/// Numbers below a bound, the same on every run.
pub fn dice(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    }
}
