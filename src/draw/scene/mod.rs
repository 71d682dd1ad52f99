//! What every picture is made of: a few kinds of shape, which can be written as SVG or as TikZ.

mod canvas;
mod shape;
pub(super) mod svg;
pub(super) mod tikz;

pub(super) use canvas::Canvas;
pub(super) use shape::{Anchor, Dash, LINE_HEIGHT, Pen, Point, Rgb, Step, Text, bezier, width};

// From Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
pub(super) const BLUE: Rgb = Rgb(0x0072b2);
pub(super) const RED: Rgb = Rgb(0xd55e00);
pub(super) const GREEN: Rgb = Rgb(0x009e73);
pub(super) const PURPLE: Rgb = Rgb(0xcc79a7);
pub(super) const YELLOW: Rgb = Rgb(0xf0e442);
pub(super) const INK: Rgb = Rgb(0x222222);
pub(super) const GREY: Rgb = Rgb(0x8a8a8a);
pub(super) const FAINT: Rgb = Rgb(0xdddddd);
pub(super) const WHITE: Rgb = Rgb(0xffffff);
