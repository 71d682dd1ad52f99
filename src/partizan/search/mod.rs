//! The engines behind the partizan solver, on the [shared search](crate::search).
//!
//! | question | the plain method | the clever method |
//! | --- | --- | --- |
//! | the value | `definition`: the values of all the options | `cold`: who wins beside this or that number |
//! | who wins | `outcome` and `crowd`: a search with cut-offs | `definition`, for a game with few parts but many sums of them; with no hooks, another order of moves |
//!
//! So one search serves both questions, with one table, one order of moves and one check for cycles.
//! The engines are methods of one [`Search`], since each calls the others for smaller parts.

mod cold;
mod crowd;
mod definition;
mod forget;
mod forms;
mod knowledge;
mod lists;
mod ordering;
mod outcome;
mod pile;
mod question;
mod recursion;
mod small;
mod span;
mod sum;

pub(super) use question::{Answer, Question};
pub(super) use recursion::Tables;
