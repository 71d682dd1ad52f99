//! Games of choice and chance.

mod files;
mod games;
mod large;
mod plain;
mod random;
mod reference;

use winways::decision::{Objective, Process};
use winways::{BigRational, Notation};

const OBJECTIVES: [Objective; 3] = [Objective::Total, Objective::Cost, Objective::Steps];

/// `;` separates the lines.
fn process(text: &str) -> Process {
    text.replace(';', "\n").parse().unwrap()
}

fn fraction(above: i64, below: i64) -> BigRational {
    BigRational::new(above.into(), below.into())
}

/// The value and the move at the start; `-` for no move.
fn decide(process: &Process, objective: Objective) -> (String, String) {
    let (start, mut solver) = (process.start(), process.solver().with_objective(objective));
    let best = solver.best_move(&start).unwrap();
    let best = best.map_or("-".to_owned(), |mv| process.format_move(&start, &mv));
    (solver.value(&start).unwrap().to_string(), best)
}
