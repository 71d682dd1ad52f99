//! One result from each family of games.

use winways::impartial::rulesets::Nim;
use winways::markov::Distribution;
use winways::markov::penney::Race;
use winways::partizan::rulesets::Domineering;
use winways::retrograde::rulesets::EasyChase;
use winways::{Error, Game, Notation, Player, impartial, partizan, retrograde};

fn main() -> Result<(), Error> {
    println!("Chance: toss a coin until HHT or HTT appears.");
    let race = Race::new(
        ["HHT".chars(), "HTT".chars()],
        Distribution::uniform(['H', 'T'])?,
    )?;
    for (pattern, chance) in ["HHT", "HTT"].iter().zip(race.odds()?.wins()) {
        println!("  {pattern} comes first with probability {chance}.");
    }

    println!("Impartial: Nim with heaps of 3, 4 and 5.");
    let (heaps, mut solver) = (Nim.parse_position("3,4,5")?, impartial::Solver::new(Nim));
    println!("  It is worth {}.", solver.value(&heaps)?);
    for mv in solver.winning_moves(&heaps)? {
        println!(
            "  The first player wins by moving to {}.",
            Nim.play(&heaps, &mv)
        );
    }

    println!("Partizan: Domineering on 3 rows of 3, Left placing dominoes upright and Right flat.");
    let (board, mut solver) = (
        Domineering.parse_position("3x3")?,
        partizan::Solver::new(Domineering),
    );
    println!(
        "  It is worth {}, so whoever starts wins.",
        solver.value(&board)?
    );
    for mv in solver.winning_moves(&board, Player::Left)? {
        println!("  Left wins by moving to {}", Domineering.play(&board, &mv));
    }

    println!("Cycles: the Easy Chase on 10 by 10, from opposite corners, White (Left) to move.");
    let chase = EasyChase::new(10)?;
    let pieces = chase.parse_position("1,1 10,10")?;
    let verdict = retrograde::Solver::new(chase).verdict(&pieces, Player::Left)?;
    if let Some((winner, plies)) = verdict.winner().zip(verdict.plies()) {
        println!("  {winner} wins, and White can put it off for {plies} moves in all.");
    }
    Ok(())
}
