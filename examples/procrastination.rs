//! Procrastination: what towers of cubes are worth, the winning moves, and which towers are better.

use winways::partizan::Solver;
use winways::partizan::rulesets::{Procrastination, Towers};
use winways::{Error, Game, Player};

fn main() -> Result<(), Error> {
    println!("A player removes a cube of their colour and all above it. Towers read upwards.");
    println!("Each cube counts 1 until the colour first changes, and then half the one below.");
    for text in ["WW", "WB", "WBB", "WBW", "BBWBBWWB"] {
        println!(
            "  {text:8} is worth {} to White",
            text.parse::<Towers>()?.value()
        );
    }

    let towers: Towers = "WBW BW WBB".parse()?;
    println!(
        "\nTowers add, so {towers} is worth {}. White wins by",
        towers.value()
    );
    for cube in Solver::new(Procrastination).winning_moves(&towers, Player::Left)? {
        let rest = Procrastination.play(&towers, &cube);
        println!(
            "  taking tower:cube {cube}, which leaves {rest}, worth {}",
            rest.value()
        );
    }

    println!("\nIs the first set at least as good for White, whatever tower stands beside it?");
    for (first, second) in [("WBB WBB WB", "W"), ("WBB WBB WBB", "W")] {
        let good = first
            .parse::<Towers>()?
            .is_at_least_as_good_as(&second.parse()?);
        println!(
            "  {first} against {second}: {}",
            if good { "yes" } else { "no" }
        );
    }
    Ok(())
}
