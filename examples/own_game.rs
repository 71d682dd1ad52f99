//! A game of one's own: two methods give its values, its winners and its winning moves.

use winways::{Error, Game, Player, partizan};

/// Left takes 1 or 3 tokens from a heap, and Right takes 2 or 3.
struct Unfair;

impl Game for Unfair {
    type Position = u32;
    type Move = u32;
    type Mover = Player;

    fn moves(&self, &heap: &u32, player: Player) -> impl Iterator<Item = u32> {
        let takes = if player == Player::Left {
            [1, 3]
        } else {
            [2, 3]
        };
        takes.into_iter().filter(move |&take| take <= heap)
    }

    fn play(&self, heap: &u32, take: &u32) -> u32 {
        heap - take
    }
}

fn main() -> Result<(), Error> {
    println!("Left takes 1 or 3 tokens, Right takes 2 or 3, and whoever cannot move loses.");
    println!(
        "The winner is L for Left, R for Right, N for the next player or P for the previous.\n"
    );
    println!("heap  winner  Left wins by taking  value");
    let mut solver = partizan::Solver::new(Unfair);
    for heap in 0..8 {
        let (value, outcome) = (solver.value(&heap)?, solver.outcome(&heap)?);
        let takes = format!("{:?}", solver.winning_moves(&heap, Player::Left)?);
        println!("{heap:4}  {outcome:6}  {takes:19}  {value:#}");
    }
    Ok(())
}
