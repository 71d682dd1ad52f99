//! The searches with cut-offs, against the definitions.

#[path = "../common/mod.rs"]
mod common;

mod boards;
mod dag;
mod impartial;
mod partizan;
