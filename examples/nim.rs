//! Nim: who wins from a few rows of heaps, and how, in normal and in misère play.

use winways::impartial::Solver;
use winways::impartial::rulesets::{Heaps, Nim};
use winways::{Error, Game};

fn main() -> Result<(), Error> {
    let mut solver = Solver::new(Nim);
    println!("The value is the xor of the heaps. The player to move loses just when it is 0.");
    for heaps in [
        Heaps::from([3, 3]),
        [3, 4, 5].into(),
        [3, 5, 7].into(),
        [u64::MAX, 12].into(),
    ] {
        println!("\n{heaps} is worth {}", solver.value(&heaps)?);
        for mv in solver.winning_moves(&heaps)? {
            println!("  win by leaving {}", Nim.play(&heaps, &mv));
        }
    }

    let heaps = Heaps::from([1, 1, 5]);
    println!("\nIn misère play the last to move loses, which changes only the endgame.");
    let moves = [
        ("normal", solver.winning_move(&heaps)?),
        ("misère", solver.misere_winning_move(&heaps)?),
    ];
    for (play, mv) in moves {
        if let Some(mv) = mv {
            println!(
                "  from {heaps} in {play} play, leave {}",
                Nim.play(&heaps, &mv)
            );
        }
    }
    Ok(())
}
