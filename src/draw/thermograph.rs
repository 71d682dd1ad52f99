//! Thermographs.

use num_rational::BigRational;
use num_traits::ToPrimitive;

use super::svg::{Anchor, BLUE, Canvas, FAINT, INK, LINE_HEIGHT, RED, width};
use crate::game::Player;
use crate::number::Surreal;
use crate::partizan::Thermograph;

const WIDTH: f64 = 320.0;
const HEIGHT: f64 = 200.0;
const MAST: f64 = 60.0;
const DASHED: &str = r#" stroke-dasharray="10 4""#;

/// A thermograph with exact labels. As in *Winning Ways*, values increase to the left, so Left's
/// wall, which is solid, stands on the left and Right's, which is dashed, on the right.
#[must_use]
pub fn thermograph(thermograph: &Thermograph, caption: &str) -> String {
    let walls =
        [Player::Left, Player::Right].map(|player| thermograph.wall(player).collect::<Vec<_>>());
    let (mean, temperature) = (thermograph.mean(), thermograph.temperature());
    let [left, right] = walls
        .each_ref()
        .map(|wall| wall.first().map_or(&mean, |corner| &corner.1));
    let x = |value: &Surreal| WIDTH * share(&(left - value), &(left - right)).unwrap_or(0.5);
    let y = |t: &Surreal| -HEIGHT * share(t, &temperature).unwrap_or(0.0);
    let (axis, top) = (-40.0, y(&temperature).min(-MAST) - MAST);

    // Labels are placed in order of importance, and left out where they would collide.
    let mut canvas = Canvas::default();
    let corners = || walls.iter().flatten();
    let mut taken: Vec<(f64, f64)> = Vec::new();
    let mut claim = |at: f64, room: f64| {
        let free = taken
            .iter()
            .all(|&(other, own)| (at - other).abs() >= (room + own) / 2.0);
        taken.extend(free.then_some((at, room)));
        free
    };
    for value in [left, right, &mean]
        .into_iter()
        .chain(corners().map(|corner| &corner.1))
    {
        let text = label(value);
        if claim(x(value), width(&text) + 8.0) {
            canvas.line(&[(x(value), 5.0), (x(value), top)], FAINT, 1.0, "");
            canvas.text((x(value), 16.0), Anchor::Middle, &text);
        }
    }
    let mut levels: Vec<f64> = Vec::new();
    for t in [&temperature, &Surreal::ZERO]
        .into_iter()
        .chain(corners().map(|corner| &corner.0))
    {
        if levels
            .iter()
            .all(|other| (y(t) - other).abs() >= LINE_HEIGHT)
        {
            levels.push(y(t));
            canvas.line(&[(axis - 5.0, y(t)), (WIDTH - axis, y(t))], FAINT, 1.0, "");
            canvas.text((axis - 9.0, y(t)), Anchor::End, &label(t));
        }
    }
    canvas.line(
        &[(axis, top), (axis, 0.0), (WIDTH - axis, 0.0)],
        INK,
        1.0,
        "",
    );
    canvas.text(
        (WIDTH / 2.0, 40.0),
        Anchor::Middle,
        "value (Left's side is on the left)",
    );
    canvas.upright_text(
        (canvas.corners().0.0.min(axis - 24.0) - 14.0, top / 2.0),
        Anchor::Middle,
        "temperature",
    );

    for (wall, (colour, style)) in walls.iter().zip([(BLUE, ""), (RED, DASHED)]) {
        let points: Vec<_> = wall.iter().map(|(t, value)| (x(value), y(t))).collect();
        canvas.line(&points, colour, 3.0, style);
    }
    let mast = x(&mean);
    canvas.line(&[(mast, y(&temperature)), (mast, top)], INK, 3.0, "");
    canvas.line(
        &[
            (mast - 6.0, top + 9.0),
            (mast, top),
            (mast + 6.0, top + 9.0),
        ],
        INK,
        3.0,
        "",
    );
    canvas.text(
        (mast, top - 14.0),
        Anchor::Middle,
        &format!("mean {}", label(&mean)),
    );
    canvas.finish(caption)
}

/// The quotient is taken exactly, so that numbers beyond the range of floats are placed well.
fn share(part: &Surreal, whole: &Surreal) -> Option<f64> {
    let places = part.exponent().max(whole.exponent());
    (*whole != Surreal::ZERO)
        .then(|| BigRational::new_raw(part.scaled(places), whole.scaled(places)).to_f64())?
}

/// A long number keeps its first and last digits.
fn label(number: &Surreal) -> String {
    const KEPT: usize = 6;
    let shortened = |digits: &str| match digits.len() > 2 * KEPT + 2 {
        true => format!("{}…{}", &digits[..KEPT], &digits[digits.len() - KEPT..]),
        false => digits.to_owned(),
    };
    let parts: Vec<_> = number.to_string().split('/').map(shortened).collect();
    parts.join("/")
}
