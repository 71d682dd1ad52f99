//! Thermographs: the stops of a game as it is cooled.

use std::cmp::Ordering;
use std::sync::Arc;

use num_traits::Zero;

use super::fold::Weigh;
use crate::game::Player::{self, Left, Right};
use crate::number::Surreal;

/// The left and right stops of a game cooled by `t`, for every `t ≥ 0`, as exact data.
///
/// Each wall is piecewise linear, and vertical or at 45°. The two meet at the game's temperature,
/// and from there rise together as the mast, which stands at the mean.
///
/// ```
/// use winways::Player;
/// use winways::partizan::Value;
///
/// let thermograph = "{3|2||-1}".parse::<Value>()?.thermograph();
/// let corners: Vec<String> =
///     thermograph.wall(Player::Left).map(|(t, stop)| format!("{stop} at {t}")).collect();
/// assert_eq!(corners, ["2 at 0", "2 at 1/2", "3/4 at 7/4"]);
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Thermograph {
    /// Each wall as its own player sees it, so Right's is negated and both fall.
    walls: Arc<[Line; 2]>,
}

/// A continuous function of `t ≥ 0` that never rises, by its corners.
type Line = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Piece {
    start: Surreal,
    height: Surreal,
    /// The slope is −1, and otherwise 0.
    falls: bool,
}

impl Piece {
    fn from(&self, start: &Surreal) -> Self {
        let drop = if self.falls {
            start - &self.start
        } else {
            Surreal::ZERO
        };
        Self {
            start: start.clone(),
            height: &self.height - drop,
            falls: self.falls,
        }
    }
}

/// Appends a piece, unless it only continues the last.
fn extend(line: &mut Line, piece: Piece) {
    line.pop_if(|last| last.start == piece.start);
    if line.last().is_none_or(|last| last.falls != piece.falls) {
        line.push(piece);
    }
}

/// The stretches on which both lines are straight: a piece of each, and where the stretch ends.
fn stretches<'a>(
    mut a: &'a [Piece],
    mut b: &'a [Piece],
) -> impl Iterator<Item = (Piece, Piece, Option<&'a Surreal>)> {
    std::iter::from_fn(move || {
        let (x, y) = (a.first()?, b.first()?);
        let start = (&x.start).max(&y.start);
        let ends = [a, b].map(|line| line.get(1).map(|next| &next.start));
        let end = ends.into_iter().flatten().min();
        a = &a[usize::from(ends[0] == end)..];
        b = &b[usize::from(ends[1] == end)..];
        Some((x.from(start), y.from(start), end))
    })
}

fn upper_envelope(a: &[Piece], b: &[Piece]) -> Line {
    let mut line = Line::new();
    for (x, y, end) in stretches(a, b) {
        let (high, low) = match x.height.cmp(&y.height) {
            Ordering::Less => (y, x),
            _ => (x, y),
        };
        let crossing = &high.start + &high.height - &low.height;
        let crosses = high.falls && !low.falls && end.is_none_or(|end| crossing < *end);
        extend(&mut line, high);
        if crosses {
            extend(&mut line, low.from(&crossing));
        }
    }
    line
}

impl Thermograph {
    /// The thermograph of a number, or of a number plus an infinitesimal.
    pub(super) fn mast(mean: &Surreal) -> Self {
        let wall = |player: Player| {
            vec![Piece {
                start: Surreal::ZERO,
                height: player.orient(mean.clone()),
                falls: false,
            }]
        };
        Self::new([wall(Left), wall(Right)])
    }

    fn new(walls: [Line; 2]) -> Self {
        let walls = Arc::new(walls);
        Self { walls }
    }

    /// For a game that is no number, from each option's offset and the thermograph of its shape.
    pub(super) fn from_options<'a>(
        [left, right]: [impl Iterator<Item = (&'a Surreal, &'a Self)>; 2],
    ) -> Self {
        let scaffolds = [Self::scaffold(Left, left), Self::scaffold(Right, right)];
        let temperature = stretches(&scaffolds[0], &scaffolds[1]).find_map(|(x, y, end)| {
            let width = &x.height + &y.height;
            let meeting = match (x.falls, y.falls) {
                _ if width <= Surreal::ZERO => x.start,
                (true, true) => x.start + width.half(),
                (false, false) => return None,
                _ => x.start + width,
            };
            end.is_none_or(|end| meeting <= *end).then_some(meeting)
        });
        // Both scaffolds end by falling, so they do meet.
        let temperature = temperature.unwrap_or_default();
        Self::new(scaffolds.map(|mut wall| {
            wall.truncate(wall.partition_point(|piece| piece.start <= temperature));
            let foot = wall[wall.len() - 1].from(&temperature);
            extend(
                &mut wall,
                Piece {
                    falls: false,
                    ..foot
                },
            );
            wall
        }))
    }

    /// The best stop that `player` can move to, less the tax `t`.
    fn scaffold<'a>(
        player: Player,
        options: impl Iterator<Item = (&'a Surreal, &'a Self)>,
    ) -> Line {
        let taxed = options.map(|(offset, option)| {
            let offset = player.orient(offset.clone());
            let pieces = option.walls[player.opponent() as usize].iter();
            pieces
                .map(|piece| Piece {
                    start: piece.start.clone(),
                    height: &offset - &piece.height - &piece.start,
                    falls: !piece.falls,
                })
                .collect::<Line>()
        });
        taxed
            .reduce(|a, b| upper_envelope(&a, &b))
            .unwrap_or_default()
    }

    pub(super) fn shifted(self, by: &Surreal) -> Self {
        if by.is_zero() {
            return self;
        }
        let mut walls = Arc::unwrap_or_clone(self.walls);
        for player in [Left, Right] {
            for piece in &mut walls[player as usize] {
                piece.height += player.orient(by.clone());
            }
        }
        Self::new(walls)
    }

    fn top(&self, player: Player) -> &Piece {
        let wall = &self.walls[player as usize];
        &wall[wall.len() - 1]
    }

    /// Where the mast stands.
    #[must_use]
    pub fn mean(&self) -> Surreal {
        self.top(Left).height.clone()
    }

    /// Where the mast begins. For a number that is 0, though its
    /// [temperature](super::Value::temperature) is negative.
    #[must_use]
    pub fn temperature(&self) -> Surreal {
        (&self.top(Left).start).max(&self.top(Right).start).clone()
    }

    /// The corners of `player`'s wall as pairs of temperature and stop, from temperature 0 to the
    /// foot of the mast.
    pub fn wall(&self, player: Player) -> impl Iterator<Item = (Surreal, Surreal)> + '_ {
        let foot = Some(self.temperature()).filter(|t| *t != self.top(player).start);
        (self.walls[player as usize].iter())
            .map(move |piece| (piece.start.clone(), player.orient(piece.height.clone())))
            .chain(foot.map(|t| (t, self.mean())))
    }

    /// `player`'s stop in the game cooled by `t`, unless `t` is negative.
    #[must_use]
    pub fn stop(&self, player: Player, t: &Surreal) -> Option<Surreal> {
        let wall = &self.walls[player as usize];
        let piece = wall.iter().rfind(|piece| piece.start <= *t)?;
        Some(player.orient(piece.from(t).height))
    }
}

impl Weigh for Thermograph {
    fn bytes(&self) -> usize {
        let piece = |piece: &Piece| {
            2 * size_of::<Piece>() + piece.start.allocated_bytes() + piece.height.allocated_bytes()
        };
        128 + self.walls.iter().flatten().map(piece).sum::<usize>()
    }
}
