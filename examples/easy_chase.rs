//! The Easy Chase, a game with cycles: White steps one cell, Black one or two, and whoever lands
//! on the other wins.

use winways::retrograde::Solver;
use winways::retrograde::rulesets::{EasyChase, Pieces};
use winways::{Error, Game, Notation, Player};

fn main() -> Result<(), Error> {
    println!("From opposite corners, with White to move and stalling as long as possible:");
    for size in [2, 3, 5, 10, 20] {
        let corners = Pieces::new((1, 1), (size, size));
        let verdict = Solver::new(EasyChase::new(size.into())?).verdict(&corners, Player::Left)?;
        if let (Some(Player::Right), Some(plies)) = (verdict.winner(), verdict.plies()) {
            println!("  on {size} by {size}, Black wins after {plies} moves of both players");
        }
    }

    let game = EasyChase::new(4)?;
    let mut solver = Solver::new(game);
    let (mut pieces, mut player) = (Pieces::new((1, 1), (4, 4)), Player::Left);
    println!(
        "\nBest play, as each piece's new row and column, from\n{}",
        game.diagram(&pieces)
    );
    while let Some(mv) = solver.verdict(&pieces, player)?.best_move() {
        print!("{mv} ");
        (pieces, player) = (game.play(&pieces, mv), player.opponent());
    }
    println!("and White is caught.");
    Ok(())
}
