//! Partizan games: Left and Right have different moves.

pub mod rulesets;
