//! The searches with cut-offs, against the definitions.

mod bare;
mod bets;
mod boards;
mod bounds;
mod cold;
mod dag;
mod impartial;
mod killers;
mod leads;
mod partizan;
mod piles;
mod tangle;
#[cfg(feature = "parallel")]
mod threads;
