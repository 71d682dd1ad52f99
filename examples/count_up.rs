//! The count-up game: add 1 to 3 stones to a pile, and win by reaching or passing the target.

use winways::impartial::Solver;
use winways::impartial::rulesets::CountUp;
use winways::{Error, Outcome};

fn main() -> Result<(), Error> {
    let game = CountUp::new(16, 3)?;
    let mut solver = Solver::new(game);
    println!("With a target of 16, the player who faces each pile:");
    for (pile, outcome) in game.table() {
        match outcome {
            Outcome::Previous => println!("{pile:4}  loses"),
            _ => println!(
                "{pile:4}  wins by adding any of {:?}",
                solver.winning_moves(&pile)?
            ),
        }
    }

    let mut lost = Vec::new();
    for target in 1..=20 {
        if Solver::new(CountUp::new(target, 3)?).outcome(&0)? == Outcome::Previous {
            lost.push(target);
        }
    }
    println!("\nFrom an empty pile the first player loses at the targets {lost:?}:");
    println!("the second can always bring a round's stones to 4.");
    Ok(())
}
