//! Tic-tac-toe: a game that ends by a line of three or a full board, not for want of a move.

use winways::retrograde::{Ending, Solver};
use winways::{Error, Game, Player};

/// The cells row by row. X is Left and O is Right.
type Board = [Option<Player>; 9];

struct TicTacToe;

impl Game for TicTacToe {
    type Position = Board;
    type Move = (usize, Player);
    type Mover = Player;

    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = Self::Move> {
        (0..9)
            .filter(|&cell| board[cell].is_none())
            .map(move |cell| (cell, player))
    }

    fn play(&self, board: &Board, &(cell, player): &Self::Move) -> Board {
        let mut board = *board;
        board[cell] = Some(player);
        board
    }
}

fn ending(board: &Board, to_move: Player) -> Option<Ending> {
    // Each line's first cell, and the step to its next.
    const LINES: [(usize, usize); 8] = [
        (0, 1),
        (3, 1),
        (6, 1),
        (0, 3),
        (1, 3),
        (2, 3),
        (0, 4),
        (2, 2),
    ];
    let last = to_move.opponent();
    if (LINES.iter()).any(|(first, step)| (0..3).all(|i| board[first + i * step] == Some(last))) {
        return Some(Ending::Win(last));
    }
    board.iter().all(Option::is_some).then_some(Ending::Draw)
}

fn describe(winner: Option<Player>) -> &'static str {
    match winner {
        Some(Player::Left) => "X wins",
        Some(Player::Right) => "O wins",
        None => "a draw",
    }
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new(TicTacToe).with_endings(ending);
    let empty = [None; 9];
    println!(
        "Under best play: {}.",
        describe(solver.verdict(&empty, Player::Left)?.winner())
    );
    println!(
        "When X starts, {} positions can arise.",
        solver.strategy(&empty, Player::Left)?.len()
    );

    println!("\nWith the cells numbered 1 to 9, after X takes cell 1 and O replies:");
    let corner = TicTacToe.play(&empty, &(0, Player::Left));
    for reply in TicTacToe.moves(&corner, Player::Right) {
        let verdict = solver.verdict(&TicTacToe.play(&corner, &reply), Player::Left)?;
        print!("  at {}: {}", reply.0 + 1, describe(verdict.winner()));
        match (verdict.plies(), verdict.best_move()) {
            (Some(plies), Some((cell, _))) => {
                println!(" in {plies} plies, starting at {}", cell + 1)
            }
            _ => println!(),
        }
    }
    Ok(())
}
