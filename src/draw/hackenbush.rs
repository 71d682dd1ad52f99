//! Hackenbush drawings.
//!
//! A vertex stands as high as its distance from the ground, above the middle of what it holds up in
//! a breadth-first tree. Every edge then joins one level or two adjacent ones, and so passes
//! through no vertex.

use hashbrown::HashMap;

use super::svg::{Anchor, BLUE, Canvas, GREEN, INK, Point, RED, WHITE, check_size, labels, width};
use crate::board::{Colour, Drawing, Edge};
use crate::error::Error;

const MOST_EDGES: usize = 10_000;
const LEVEL: f64 = 84.0;
/// The room between parallel edges.
const GAP: f64 = 30.0;

/// A drawing with its vertices' names. Blue edges are solid, red ones dashed and green ones dotted,
/// and two strokes cross each marked edge.
///
/// # Errors
/// There are more than 10,000 edges, or a marked edge is not among them.
pub fn hackenbush<'a>(
    drawing: &Drawing,
    marks: impl IntoIterator<Item = (Edge, &'a str)>,
    caption: &str,
) -> Result<String, Error> {
    check_size(drawing.edges().len(), MOST_EDGES, "edges")?;
    let edges: Vec<Edge> = drawing.edges().collect();
    let mut marks = labels(marks, |edge| edges.contains(edge))?;
    let mut bundles = HashMap::<[u64; 2], Vec<usize>>::new();
    for (index, edge) in edges.iter().enumerate() {
        bundles.entry(edge.span()).or_default().push(index);
    }
    let thickest = (bundles.iter().filter(|([a, b], _)| a != b)).map(|(_, bundle)| bundle.len());
    let widest = bundles.keys().map(|[_, name]| width(&name.to_string()));
    let slot = widest.fold(GAP * thickest.max().unwrap_or(0) as f64, f64::max) + 44.0;
    let layout = Layout::new(&edges, slot);

    let (mut canvas, mut cuts) = (Canvas::default(), Vec::new());
    for (index, edge) in edges.iter().enumerate() {
        let bundle = &bundles[&edge.span()];
        let curve = layout.curve(
            index,
            *edge,
            bundle.partition_point(|&i| i < index),
            bundle.len(),
        );
        let (colour, width, style) = stroke(edge.colour());
        let [a, b, c, d] = curve.map(|(x, y)| format!("{x:.1},{y:.1}"));
        canvas.path(&format!("M{a}C{b} {c} {d}"), colour, width, style);
        canvas.include(middle(curve).0, (GAP, 4.0));
        cuts.extend(marks.remove(edge).map(|label| (middle(curve), label)));
    }
    let ground = [(-slot / 2.0, 0.0), (layout.width - slot / 2.0, 0.0)];
    canvas.line(&ground, INK, 4.0, "");
    for spot in &layout.spots[1..] {
        if let Some(name) = spot.name.map(|name| name.to_string()) {
            canvas.shape(spot.point, (width(&name) + 13.6, 22.0), 11.0, WHITE, INK);
            canvas.text(spot.point, Anchor::Middle, &name);
        }
    }
    for (((x, y), (dx, dy)), label) in cuts {
        let (nx, ny) = if dy.abs() > dx.abs() {
            (dy.abs(), -dx * dy.signum())
        } else {
            (dy * dx.signum(), -dx.abs())
        };
        for along in [-3.0, 3.0] {
            let end = |side: f64| {
                (
                    x + (along + side / 4.0) * dx + side * nx,
                    y + (along + side / 4.0) * dy + side * ny,
                )
            };
            canvas.line(&[end(-10.0), end(10.0)], INK, 2.5, "");
        }
        canvas.badge(
            (x + (17.0 + width(&label) / 2.0) * nx, y + 22.0 * ny),
            &label,
        );
    }
    legend(&mut canvas, &edges, -slot / 2.0);
    Ok(canvas.finish(caption))
}

const fn stroke(colour: Colour) -> (&'static str, f64, &'static str) {
    match colour {
        Colour::Blue => (BLUE, 4.0, ""),
        Colour::Red => (RED, 4.0, r#" stroke-dasharray="10 4""#),
        Colour::Green => (
            GREEN,
            4.5,
            r#" stroke-dasharray="0.1 7" stroke-linecap="round""#,
        ),
    }
}

fn legend(canvas: &mut Canvas, edges: &[Edge], mut x: f64) {
    for (shown, name) in [
        (Colour::Blue, "Left"),
        (Colour::Red, "Right"),
        (Colour::Green, "either"),
    ] {
        if edges.iter().any(|edge| edge.colour() == shown) {
            let (colour, thickness, style) = stroke(shown);
            canvas.line(
                &[(x + 2.0, 24.0), (x + 26.0, 24.0)],
                colour,
                thickness,
                style,
            );
            canvas.text((x + 32.0, 24.0), Anchor::Start, name);
            x += 46.0 + width(name);
        }
    }
}

/// The middle of a cubic Bézier curve, and its direction there.
fn middle([a, b, c, d]: [Point; 4]) -> (Point, Point) {
    let (dx, dy) = (d.0 + c.0 - b.0 - a.0, d.1 + c.1 - b.1 - a.1);
    let length = dx.hypot(dy).max(f64::MIN_POSITIVE);
    let at = |a: f64, b: f64, c: f64, d: f64| (a + 3.0 * (b + c) + d) / 8.0;
    (
        (at(a.0, b.0, c.0, d.0), at(a.1, b.1, c.1, d.1)),
        (dx / length, dy / length),
    )
}

/// A vertex, or the far side of a loop, which takes a leaf's room.
struct Spot {
    name: Option<u64>,
    parent: usize,
    point: Point,
}

struct Layout {
    /// In breadth-first order.
    spots: Vec<Spot>,
    vertices: HashMap<u64, usize>,
    /// The spot of each loop, by the edge's index.
    loops: HashMap<usize, usize>,
    width: f64,
}

impl Layout {
    fn new(edges: &[Edge], slot: f64) -> Self {
        let mut incident = HashMap::<u64, Vec<(usize, u64)>>::new();
        for (index, [a, b]) in edges.iter().map(|edge| edge.ends()).enumerate() {
            incident.entry(a).or_default().push((index, b));
            incident.entry(b).or_default().push((index, a));
        }
        let mut spots = vec![Spot {
            name: Some(0),
            parent: 0,
            point: (0.0, 0.0),
        }];
        let (mut vertices, mut loops) = (HashMap::from([(0, 0)]), HashMap::new());
        for parent in 0..=edges.len() {
            let Some(&Spot {
                name: Some(name),
                point,
                ..
            }) = spots.get(parent)
            else {
                continue;
            };
            for (index, other) in incident.remove(&name).unwrap_or_default() {
                let place = match other == name {
                    true => loops.entry(index).or_insert(spots.len()),
                    false => vertices.entry(other).or_insert(spots.len()),
                };
                if *place == spots.len() {
                    let (name, point) = ((other != name).then_some(other), (0.0, point.1 - LEVEL));
                    spots.push(Spot {
                        name,
                        parent,
                        point,
                    });
                }
            }
        }
        let mut widths = vec![0.0f64; spots.len()];
        for index in (1..spots.len()).rev() {
            widths[index] = widths[index].max(slot);
            widths[spots[index].parent] += widths[index];
        }
        let mut free = vec![-slot / 2.0; spots.len()];
        for (index, spot) in spots.iter_mut().enumerate().skip(1) {
            free[index] = free[spot.parent];
            free[spot.parent] += widths[index];
            spot.point.0 = free[index] + widths[index] / 2.0;
        }
        let width = widths[0].max(slot);
        Self {
            spots,
            vertices,
            loops,
            width,
        }
    }

    /// The cubic Bézier curve of an edge that is the `nth` of `count` between its ends.
    fn curve(&self, index: usize, edge: Edge, nth: usize, count: usize) -> [Point; 4] {
        let [mut a, b] = edge
            .span()
            .map(|name| self.spots[self.vertices[&name]].point);
        let grounded = edge.span()[0] == 0;
        if let Some(&spot) = self.loops.get(&index) {
            let far = self.spots[spot].point;
            let a = if grounded { (far.0, 0.0) } else { a };
            let (dx, dy) = (far.0 - a.0, far.1 - a.1);
            let spread = 56.0 / dx.hypot(dy);
            let control = |side: f64| (far.0 - side * spread * dy, far.1 + side * spread * dx);
            return [a, control(1.0), control(-1.0), a];
        }
        let mut bow = (nth as f64 - (count - 1) as f64 / 2.0) * GAP;
        if grounded {
            a = (b.0 + 1.4 * bow, 0.0);
            bow = 0.0;
        } else if a.1 == b.1 {
            // An arch clears the vertices between its ends, and stays below the next level.
            let reach = (b.0 - a.0).abs() / ((b.0 - a.0).abs() + 2.0 * LEVEL);
            let rise = LEVEL * (reach + (1.0 - reach) * nth as f64 / count as f64);
            let control = |from: Point, to: Point| (from.0 + (to.0 - from.0) / 6.0, from.1 - rise);
            return [a, control(a, b), control(b, a), b];
        }
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let push = 4.0 / 3.0 * bow / dx.hypot(dy);
        let control = |share: f64| (a.0 + share * dx - push * dy, a.1 + share * dy + push * dx);
        [a, control(0.25), control(0.75), b]
    }
}
