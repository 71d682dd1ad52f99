//! Boards, regions and strips.

use super::svg::{Anchor, BLUE, Canvas, GREY, INK, Point, RED, WHITE, YELLOW, labels, width};
use crate::board::{Board, Cell, Region, Square};
use crate::error::Error;
use crate::game::Player;
use crate::partizan::rulesets::Strip;

const SIDE: f64 = 44.0;

/// A board with its coordinates. Left's pieces are blue discs and Right's are red squares.
///
/// # Errors
/// A marked cell is off the board.
pub fn board<'a>(
    board: &Board,
    marks: impl IntoIterator<Item = (Cell, &'a str)>,
    caption: &str,
) -> Result<String, Error> {
    let (rows, columns) = (board.rows(), board.columns());
    let marks = labels(marks, |cell| cell.row() < rows && cell.column() < columns)?;
    let mut canvas = Canvas::default();
    for row in 0..rows {
        canvas.text(
            (-SIDE / 2.0 - 8.0, row as f64 * SIDE),
            Anchor::End,
            &(row + 1).to_string(),
        );
    }
    let cells = || (0..rows * columns).map(|at| Cell::new(at / columns, at % columns));
    for cell in cells() {
        let centre = centre(cell);
        if cell.row() == 0 {
            canvas.text(
                (centre.0, -SIDE / 2.0 - 12.0),
                Anchor::Middle,
                &cell.letters(),
            );
        }
        square(
            &mut canvas,
            centre,
            board.get(cell),
            ["x", "o"],
            marks.contains_key(&cell),
        );
    }
    for cell in cells() {
        badge(&mut canvas, centre(cell), marks.get(&cell));
    }
    Ok(canvas.finish(caption))
}

/// A region with its coordinates. Blocked cells are grey.
///
/// # Errors
/// A marked cell is off the rectangle.
pub fn region<'a>(
    region: &Region,
    marks: impl IntoIterator<Item = (Cell, &'a str)>,
    caption: &str,
) -> Result<String, Error> {
    let square = |cell| match region.contains(cell) {
        true => Square::Empty,
        false => Square::Blocked,
    };
    board(
        &Board::from_fn(region.rows(), region.columns(), square)?,
        marks,
        caption,
    )
}

/// A strip of Toads and Frogs, with its squares numbered from 1. Marks count them from 0.
///
/// # Errors
/// A marked square is off the strip.
pub fn strip<'a>(
    strip: &Strip,
    marks: impl IntoIterator<Item = (usize, &'a str)>,
    caption: &str,
) -> Result<String, Error> {
    let marks = labels(marks, |&at| at < strip.squares().len())?;
    let mut canvas = Canvas::default();
    for (at, creature) in strip.squares().enumerate() {
        let centre = centre(Cell::new(0, at));
        let held = creature.map_or(Square::Empty, Square::Piece);
        canvas.text(
            (centre.0, SIDE / 2.0 + 12.0),
            Anchor::Middle,
            &(at + 1).to_string(),
        );
        square(
            &mut canvas,
            centre,
            held,
            ["T", "F"],
            marks.contains_key(&at),
        );
    }
    for at in 0..strip.squares().len() {
        badge(&mut canvas, centre(Cell::new(0, at)), marks.get(&at));
    }
    Ok(canvas.finish(caption))
}

fn centre(cell: Cell) -> Point {
    (cell.column() as f64 * SIDE, cell.row() as f64 * SIDE)
}

fn square(canvas: &mut Canvas, centre: Point, square: Square, letters: [&str; 2], marked: bool) {
    let fill = match square {
        Square::Blocked => GREY,
        _ if marked => YELLOW,
        _ => WHITE,
    };
    canvas.shape(centre, (SIDE, SIDE), 0.0, fill, INK);
    if let Square::Piece(player) = square {
        let (side, radius, colour) = match player {
            Player::Left => (28.0, 14.0, BLUE),
            Player::Right => (25.0, 3.0, RED),
        };
        canvas.shape(centre, (side, side), radius, colour, colour);
        canvas.coloured_text(centre, Anchor::Middle, letters[player as usize], WHITE);
    }
}

/// In the cell's top right corner, clear of a piece's letter.
fn badge(canvas: &mut Canvas, (x, y): Point, label: Option<&String>) {
    if let Some(label) = label {
        canvas.badge(
            (
                x + SIDE / 2.0 - width(label) / 2.0 - 4.0,
                y - SIDE / 2.0 + 8.0,
            ),
            label,
        );
    }
}
