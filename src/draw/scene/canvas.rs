//! The canvas that every picture is drawn on.

use super::shape::{Anchor, Dash, LINE_HEIGHT, Pen, Point, Rgb, Shape, Step, Text, width};
use super::{INK, YELLOW};
use crate::draw::words;

/// Shapes at any coordinates. A document is cut to fit whatever was drawn.
#[derive(Clone, Debug, Default)]
pub(in crate::draw) struct Canvas {
    /// From the back to the front, each with whether it is an [aside](Self::aside).
    shapes: Vec<(Shape, bool)>,
    corners: Option<(Point, Point)>,
}

impl Canvas {
    fn add(&mut self, shape: Shape) {
        shape.outline(|(x, y)| {
            let (least, most) = self.corners.get_or_insert(((x, y), (x, y)));
            *least = (least.0.min(x), least.1.min(y));
            *most = (most.0.max(x), most.1.max(y));
        });
        self.shapes.push((shape, false));
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.shapes.iter().map(|(shape, _)| shape)
    }

    /// The top left and bottom right corners of what is drawn so far.
    pub fn corners(&self) -> (Point, Point) {
        self.corners.unwrap_or_default()
    }

    pub fn size(&self) -> Point {
        let ((left, top), (right, bottom)) = self.corners();
        (right - left, bottom - top)
    }

    pub fn path(&mut self, steps: Vec<Step>, pen: Pen) {
        self.add(Shape::Path(steps, pen));
    }

    pub fn line(&mut self, points: &[Point], pen: Pen) {
        let step = |(nth, &point)| match nth {
            0 => Step::Jump(point),
            _ => Step::Line(point),
        };
        self.path(points.iter().enumerate().map(step).collect(), pen);
    }

    pub fn curve(&mut self, [a, b, c, d]: [Point; 4], pen: Pen) {
        self.path(vec![Step::Jump(a), Step::Curve([b, c, d])], pen);
    }

    /// The head of an arrow that comes from the direction of `from`.
    pub fn arrowhead(&mut self, from: Point, (x, y): Point, pen: Pen) {
        let angle = (from.1 - y).atan2(from.0 - x);
        let barb = |turn: f64| {
            let (sin, cos) = (angle + turn).sin_cos();
            (x + 9.0 * cos, y + 9.0 * sin)
        };
        let dash = Dash::Solid;
        self.line(&[barb(-0.55), (x, y), barb(0.55)], Pen { dash, ..pen });
    }

    pub fn dots(&mut self, centres: Vec<Point>, colour: Rgb, diameter: f64) {
        self.add(Shape::Dots(centres, Pen::solid(colour, diameter)));
    }

    /// A filled box around `centre`, whose corners have this `radius`.
    pub fn shape(&mut self, centre: Point, size: Point, radius: f64, fill: Rgb, outline: Rgb) {
        self.add(Shape::Box {
            centre,
            size,
            radius,
            fill: Some(fill),
            outline: Pen::solid(outline, 1.0),
        });
    }

    /// The outline of such a box.
    pub fn frame(&mut self, centre: Point, size: Point, radius: f64, outline: Pen) {
        self.add(Shape::Box {
            centre,
            size,
            radius,
            fill: None,
            outline,
        });
    }

    fn write(&mut self, at: Point, anchor: Anchor, upright: bool, colour: Rgb, text: Text) {
        self.add(Shape::Text {
            at,
            anchor,
            upright,
            colour,
            scale: 1.0,
            text,
        });
    }

    /// Text whose line is centred on the height of `at`.
    pub fn text(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.coloured_text(at, anchor, text, INK);
    }

    pub fn coloured_text(&mut self, at: Point, anchor: Anchor, text: &str, colour: Rgb) {
        self.write(at, anchor, false, colour, Text::new(text));
    }

    /// Text that may be mathematics.
    pub fn formula(&mut self, at: Point, anchor: Anchor, text: Text) {
        self.write(at, anchor, false, INK, text);
    }

    /// Text that reads upwards, from `at` or about it.
    pub fn upright_text(&mut self, at: Point, anchor: Anchor, text: &str) {
        self.write(at, anchor, true, INK, Text::new(text));
    }

    /// The label of a mark, unless it is empty.
    pub fn badge(&mut self, centre: Point, label: &str) {
        if !label.is_empty() {
            self.shape(centre, (width(label) + 8.0, LINE_HEIGHT), 5.0, YELLOW, INK);
            self.text(centre, Anchor::Middle, label);
        }
    }

    /// Draws what a thumbnail does without, such as coordinates and legends.
    pub fn aside(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.shapes.len();
        draw(self);
        (self.shapes[first..].iter_mut()).for_each(|(_, is_aside)| *is_aside = true);
    }

    /// Writes `caption` above all that is drawn.
    pub fn caption(&mut self, caption: &str) {
        let ((left, mut top), _) = self.corners();
        top -= 6.0;
        for line in words::lines(caption).iter().rev() {
            top -= LINE_HEIGHT;
            self.aside(|canvas| canvas.text((left, top), Anchor::Start, line));
        }
    }

    /// A smaller copy, without the asides.
    pub fn thumbnail(self, factor: f64) -> Self {
        let mut thumbnail = Self::default();
        for (shape, _) in self.shapes.into_iter().filter(|(_, is_aside)| !is_aside) {
            thumbnail.add(shape.placed(factor, (0.0, 0.0)));
        }
        thumbnail
    }

    /// The canvas with a lone line of text anchored at its start, since its width is only a guess.
    pub fn flush_left(mut self) -> Self {
        let left = self.corners().0.0;
        if let [(Shape::Text { at, anchor, .. }, _)] = &mut self.shapes[..] {
            (at.0, *anchor) = (left, Anchor::Start);
        }
        self
    }

    /// Draws all of `other`, with its top left corner at `corner`.
    pub fn insert(&mut self, corner: Point, other: &Self) {
        let ((left, top), _) = other.corners();
        for shape in other.shapes().cloned() {
            self.add(shape.placed(1.0, (corner.0 - left, corner.1 - top)));
        }
    }
}
