//! Shapes, measured in the pixels of the SVG.

use std::fmt::{self, Display};

use crate::draw::words;

pub(in crate::draw) const LINE_HEIGHT: f64 = 18.0;

/// Across and down.
pub(in crate::draw) type Point = (f64, f64);

/// It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::draw) struct Rgb(pub u32);

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::draw) enum Dash {
    Solid,
    Dashed,
    Dotted,
    /// Dashes and dots in turn.
    Chained,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::draw) struct Pen {
    pub colour: Rgb,
    pub width: f64,
    pub dash: Dash,
}

impl Pen {
    pub const fn new(colour: Rgb, width: f64, dash: Dash) -> Self {
        Self {
            colour,
            width,
            dash,
        }
    }

    pub const fn solid(colour: Rgb, width: f64) -> Self {
        Self::new(colour, width, Dash::Solid)
    }

    /// The lengths that are drawn and skipped in turn. Dots need round ends to be seen.
    pub(super) fn pattern(self) -> Vec<f64> {
        let widths: &[f64] = match self.dash {
            Dash::Solid => &[],
            Dash::Dashed => &[3.0, 1.4],
            Dash::Dotted => &[0.03, 1.8],
            Dash::Chained => &[4.0, 1.2, 1.0, 1.2],
        };
        widths.iter().map(|widths| widths * self.width).collect()
    }
}

/// A piece of a path, which goes on from where the last one ended.
#[derive(Clone, Copy, Debug)]
pub(in crate::draw) enum Step {
    Jump(Point),
    Line(Point),
    /// The two controls and the end of a cubic Bézier curve.
    Curve([Point; 3]),
}

/// The point of a cubic Bézier curve at `t`, from 0 to 1.
pub(in crate::draw) fn bezier(curve: [Point; 4], t: f64) -> Point {
    let s = 1.0 - t;
    let weights = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
    (curve.iter().zip(weights)).fold((0.0, 0.0), |(x, y), (point, weight)| {
        (x + weight * point.0, y + weight * point.1)
    })
}

#[derive(Clone, Copy, Debug)]
pub(in crate::draw) enum Anchor {
    Start,
    Middle,
    End,
}

/// One line of text.
#[derive(Clone, Debug)]
pub(in crate::draw) struct Text {
    /// Not yet escaped, but short and free of control characters.
    pub(super) plain: String,
    /// What TikZ sets instead, in maths mode. It never holds a user's text.
    pub(super) maths: Option<String>,
}

impl Text {
    pub fn new(plain: &str) -> Self {
        let plain = words::line(plain);
        Self { plain, maths: None }
    }

    pub fn with_maths(mut self, latex: String) -> Self {
        self.maths = Some(latex);
        self
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty()
    }

    pub fn width(&self) -> f64 {
        width(&self.plain)
    }
}

/// A generous guess at the width of `text`, since the font is the viewer's choice.
pub(in crate::draw) fn width(text: &str) -> f64 {
    let glyph = |c: char| match c {
        'M' | 'W' | 'm' | 'w' | '@' | '%' => 13.0,
        'A'..='Z' | '^' | '+' | '=' | '<' | '>' | '#' | '&' | '~' => 10.5,
        ' ' | ',' | '.' | ':' | ';' | '/' | '|' | 'i' | 'j' | 'l' | 't' | 'f' | 'r' => 5.3,
        _ if c.is_ascii() => 8.4,
        _ => 13.0,
    };
    words::line(text).chars().map(glyph).sum()
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Path(Vec<Step>, Pen),
    /// Discs as wide as the pen.
    Dots(Vec<Point>, Pen),
    Box {
        centre: Point,
        size: Point,
        radius: f64,
        fill: Option<Rgb>,
        outline: Pen,
    },
    Text {
        /// Half way up the line.
        at: Point,
        anchor: Anchor,
        /// Whether it reads upwards.
        upright: bool,
        colour: Rgb,
        scale: f64,
        text: Text,
    },
}

impl Shape {
    /// Calls `include` with points whose bounding box is the shape's.
    pub(super) fn outline(&self, mut include: impl FnMut(Point)) {
        let ((x, y), (across, down)) = match self {
            Self::Path(steps, _) => {
                let mut from = (0.0, 0.0);
                for &step in steps {
                    from = match step {
                        Step::Jump(to) | Step::Line(to) => to,
                        Step::Curve([b, c, to]) => {
                            let curve = [from, b, c, to];
                            (1..8).for_each(|nth| include(bezier(curve, f64::from(nth) / 8.0)));
                            to
                        }
                    };
                    include(from);
                }
                return;
            }
            Self::Dots(points, _) => return points.iter().copied().for_each(include),
            Self::Box { centre, size, .. } => (*centre, (size.0 / 2.0, size.1 / 2.0)),
            Self::Text {
                at: (x, y),
                anchor,
                upright,
                scale,
                text,
                ..
            } => {
                let (along, beside) = (scale * text.width() / 2.0, scale * LINE_HEIGHT / 2.0);
                let shift = match anchor {
                    Anchor::Start => along,
                    Anchor::Middle => 0.0,
                    Anchor::End => -along,
                };
                match upright {
                    true => ((*x, y - shift), (beside, along)),
                    false => ((x + shift, *y), (along, beside)),
                }
            }
        };
        include((x - across, y - down));
        include((x + across, y + down));
    }

    /// The shape scaled about the origin by `factor`, and then moved by `shift`.
    pub(super) fn placed(mut self, factor: f64, shift: Point) -> Self {
        let place = |point: &mut Point| {
            *point = (point.0 * factor + shift.0, point.1 * factor + shift.1);
        };
        match &mut self {
            Self::Path(steps, pen) => {
                pen.width *= factor;
                for step in steps {
                    match step {
                        Step::Jump(to) | Step::Line(to) => place(to),
                        Step::Curve(points) => points.iter_mut().for_each(place),
                    }
                }
            }
            Self::Dots(points, pen) => {
                pen.width *= factor;
                points.iter_mut().for_each(place);
            }
            Self::Box {
                centre,
                size,
                radius,
                outline,
                ..
            } => {
                place(centre);
                *size = (size.0 * factor, size.1 * factor);
                *radius *= factor;
                outline.width *= factor;
            }
            Self::Text { at, scale, .. } => {
                place(at);
                *scale *= factor;
            }
        }
        self
    }
}

/// A length that prints with at most two decimals.
pub(super) struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns a negative zero into a plain one.
        write!(f, "{}", (self.0 * 100.0).round() / 100.0 + 0.0)
    }
}
