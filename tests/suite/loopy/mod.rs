//! Values of games with cycles.

mod impartial;
mod laws;
mod limits;
mod long_cycles;
mod notation;
mod plain;
mod reference;
mod rulesets;
mod solver;
mod sums;
