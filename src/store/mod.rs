//! Where every solver keeps positions, and how it accounts for them.
//!
//! | piece | job |
//! | --- | --- |
//! | [`Numbering`] | gives each position a dense [`Id`]; results are columns by id |
//! | [`Graph`] | the moves between numbered positions, their reverse, and their [`Components`] |
//! | [`Table`] | a record for each position of a search, on one thread or many; it can forget |
//! | [`Claim`] | a share of the query's bounds, which grows with its owner and returns when it drops |
//!
//! Keys are always whole positions. A hash only says where to look.

mod claim;
mod components;
mod footprint;
mod graph;
mod index;
mod numbering;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use claim::Claim;
pub(crate) use components::Components;
pub(crate) use footprint::{allocated_bytes, estimated_bytes};
pub(crate) use graph::Graph;
pub(crate) use index::Id;
pub(crate) use numbering::Numbering;
pub(crate) use table::{Cursor, Entry, Table};
