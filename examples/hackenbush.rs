//! Hackenbush: the value of a few drawings, and the edge to cut.

use winways::board::{Colour, Drawing, Edge};
use winways::impartial::{self, rulesets::GreenHackenbush};
use winways::partizan::{Solver, rulesets::Hackenbush};
use winways::{Error, Player};

fn main() -> Result<(), Error> {
    println!("Left cuts blue (b) or green (g) edges, and Right red (r) or green ones.");
    println!("What no longer reaches the ground, vertex 0, falls. Who cannot cut loses.");
    let mut solver = Solver::new(Hackenbush);
    for (name, text) in [
        ("a stalk", "0-1:b 1-2:r 2-3:b"),
        ("an arch", "0-1:b 1-2:r 2-0:r"),
        ("a flower beside a blade", "0-1:g 1-1:b 0-2:g"),
    ] {
        let drawing: Drawing = text.parse()?;
        println!("\n{name}, {drawing}, is worth {}", solver.value(&drawing)?);
        for player in [Player::Left, Player::Right] {
            match solver.winning_move(&drawing, player)? {
                Some(edge) => println!("  {player}, moving first, wins by cutting {edge}"),
                None => println!("  {player}, moving first, loses"),
            }
        }
    }

    println!("\nA green drawing is a Nim heap in disguise, and needs no search at any size.");
    let ring = (1..=100_000).map(|vertex| (vertex, vertex % 100_000 + 1));
    let edges = ring.chain([(0, 1), (7, 200_000), (0, 300_000)]);
    let lasso = Drawing::new(edges.map(|(a, b)| Edge::new(a, b, Colour::Green)))?;
    let mut solver = impartial::Solver::new(GreenHackenbush);
    let (edges, value) = (lasso.edges().len(), solver.value(&lasso)?);
    println!("  a lasso of {edges} edges is worth {value}");
    if let Some(edge) = solver.winning_move(&lasso)? {
        println!("  the first player wins by cutting {edge}");
    }
    Ok(())
}
