//! Surveys, their enumerators, and the two wrappers that save a surveyor from writing a game.

mod catalogue;
mod families;
mod surveys;
mod wrappers;
