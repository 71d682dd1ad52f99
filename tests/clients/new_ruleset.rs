//! A dependent program: a partizan ruleset of its own that splits, checked by the kit and drawn.

use proptest::prelude::Just;
use winways::Player::{Left, Right};
use winways::board::{Adjacency, Cell, Hop, Region};
use winways::partizan::{Solver, Value};
use winways::testing::{Checker, Law, check_game, strategy};
use winways::{Error, Game, Limits, Notation, Outcome, Player, draw};

/// Lay a bar on three open cells in a line: Left down a column, and Right along a row.
struct Trominoes;

/// The cells from one end of a bar to the other.
fn covered(bar: Hop) -> [Cell; 3] {
    let (from, to) = (bar.from(), bar.to());
    let middle = Cell::new(
        (from.row() + to.row()) / 2,
        (from.column() + to.column()) / 2,
    );
    [from, middle, to]
}

impl Game for Trominoes {
    type Position = Region;
    type Move = Hop;
    type Mover = Player;

    fn moves(&self, region: &Region, player: Player) -> impl Iterator<Item = Hop> {
        let (down, right) = if player == Left { (2, 0) } else { (0, 2) };
        region
            .cells()
            .filter_map(move |cell| Some(Hop::new(cell, cell.offset(down, right)?)))
            .filter(|&bar| covered(bar).iter().all(|&cell| region.contains(cell)))
    }

    fn play(&self, region: &Region, &bar: &Hop) -> Region {
        region.without(covered(bar))
    }

    fn split(&self, region: Region, part: impl FnMut(Region)) {
        region.components(Adjacency::Orthogonal, part);
    }

    fn representative(&self, region: Region) -> Region {
        region.up_to_reflection()
    }

    fn conjugate(&self, region: &Region) -> Option<Region> {
        Some(region.transposed())
    }
}

impl Notation for Trominoes {
    fn parse_position(&self, text: &str) -> Result<Region, Error> {
        text.parse()
    }

    fn format_position(&self, region: &Region) -> String {
        region.to_string()
    }

    fn parse_move(&self, _: &Region, text: &str) -> Result<Hop, Error> {
        text.parse()
    }

    fn format_move(&self, _: &Region, bar: &Hop) -> String {
        bar.to_string()
    }
}

/// The same rules with a mistake: a quarter turn swaps the players, so it is no symmetry.
struct Turned;

impl Game for Turned {
    type Position = Region;
    type Move = Hop;
    type Mover = Player;

    fn moves(&self, region: &Region, player: Player) -> impl Iterator<Item = Hop> {
        Trominoes.moves(region, player)
    }

    fn play(&self, region: &Region, bar: &Hop) -> Region {
        Trominoes.play(region, bar)
    }

    fn representative(&self, region: Region) -> Region {
        region.up_to_symmetry()
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut solver = Solver::new(Trominoes);
    assert_eq!(solver.value(&"1x7".parse()?)?, Value::from(-2));
    assert_eq!(solver.value(&"...|.##|.##".parse()?)?, Value::STAR);
    assert_eq!(solver.value(&"3x3".parse()?)?, Value::switch(2, -2));

    // Two squares of three by three are two switches, which cancel.
    let twins = "...#...|...#...|...#...".parse()?;
    assert_eq!(solver.outcome(&twins)?, Outcome::Previous);

    // An inner column keeps the other three for Left. An outer one leaves Right a switch.
    let board = Region::rectangle(3, 4)?;
    let value = solver.value(&board)?;
    assert_eq!(value.to_string(), "{3|-3/2}");
    assert_eq!(value.temperature().to_string(), "9/4");
    let bars = solver.winning_moves(&board, Left)?;
    assert_eq!(bars, ["b1-b3".parse()?, "c1-c3".parse()?]);
    assert!(Trominoes.try_play(&board, Right, &bars[0]).is_err());

    let positions = strategy::played(Trominoes, Just(Region::rectangle(4, 4)?), 2);
    let checker = Checker::new(Trominoes).with_notation().with_cases(8);
    checker.check(positions)?;
    let violation = check_game(Turned, Just(board.transposed())).unwrap_err();
    assert_eq!(violation.law(), Law::Representative);

    let marks = covered(bars[0]).map(|cell| (cell, "L"));
    let svg = draw::region(&board, marks, "Left wins")?;
    assert!(svg.starts_with("<svg") && svg.contains("Left wins"));
    assert!(draw::thermograph(&value.thermograph(), "").contains("9/4"));
    let dot = draw::graphviz(&Trominoes, &"1x4".parse()?, &Limits::default())?;
    assert!(dot.contains("a1-c1") && dot.contains("b1-d1"));
    Ok(())
}
