//! Delimited text, as spreadsheets save it, programs print it and people type it.
//!
//! A file is a list or a grid. For a list, the caller gives a [`Format`] that says what a row looks
//! like, and [`Records`] yields the rows, whatever their separator, title, header and margins. A
//! [`Grid`] is a matrix of cells with its labels. Neither knows what the fields mean.

pub(crate) mod cell;
mod encoding;
mod fields;
mod foreign;
mod grid;
pub(crate) mod heading;
mod layout;
mod lines;
mod list;
mod names;
mod printed;
mod titles;
mod warning;

pub(crate) use encoding::decode;
pub(crate) use fields::is_bare;
pub(crate) use foreign::refuse_foreign;
pub(crate) use grid::Grid;
pub(crate) use layout::{Fields, Format, Header, is_in_order};
pub(crate) use list::{Counts, Record, Records};
pub(crate) use names::{Spelling, lookalikes};
pub(crate) use printed::{quote, write_notice};
pub(crate) use titles::Titles;
pub(crate) use warning::Warnings;
pub use warning::{Warning, WarningKind};
