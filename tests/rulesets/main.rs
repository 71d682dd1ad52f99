//! The board code and the rulesets built on it.

#[path = "../common/mod.rs"]
mod common;

mod grids;
mod matrix;
