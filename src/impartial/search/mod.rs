//! The engines behind the impartial solver, on the [shared search](crate::search).
//!
//! The plain method is the mex rule: in `bare` until the game shows a hook, and then in
//! `definition`. The clever one, in `pruning`, asks only whether a position is worth a given nimber.
//! Misère play is the same with the end worth `*1`, which keeps zero for the P-positions, and with
//! no parts.

mod bare;
mod definition;
mod knowledge;
mod pruning;
mod question;
mod recursion;

pub(super) use question::Question;
pub(super) use recursion::Nimbers;
