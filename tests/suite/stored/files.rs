//! Matrices and decision files.

use winways::decision::ProcessReader;
use winways::markov::Chain;
use winways::{Limits, Notation};

use crate::common::samples;

#[test]
fn every_saved_matrix_is_the_same_game_of_tennis() {
    for (name, bytes) in samples("matrices", 3) {
        let chain = Chain::from_bytes(&bytes, &Limits::default()).expect(&name);
        let absorption = chain.solver().absorption(chain.start()).unwrap();
        // A bare matrix numbers its states from 0.
        let won = if name.ends_with("numpy.txt") {
            "3"
        } else {
            "won"
        };
        assert_eq!(chain.states().len(), 5, "{name}");
        assert_eq!(absorption.probability(won).to_string(), "9/13", "{name}");
    }
}

#[test]
fn every_saved_decision_file_is_the_same_search() {
    for (name, bytes) in samples("decisions", 3) {
        let process = ProcessReader::new().read(&bytes).expect(&name);
        let (start, mut solver) = (process.start(), process.solver());
        // The value `v` is (3 + v) / 2 + (10 / 4) / 2.
        assert_eq!(solver.value(&start).unwrap().to_string(), "11/2", "{name}");
        let best = solver.best_move(&start).unwrap().unwrap();
        assert_eq!(process.format_move(&start, &best), "search", "{name}");
    }
}
