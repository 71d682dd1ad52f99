//! Subtraction games.

use std::fmt;
use std::str::FromStr;

use super::position::{Heaps, list};
use super::take_and_break::take_and_break;
use crate::error::Error;
use crate::impartial::sequence::{NimSequence, Rule};
use crate::text::Word;

/// A subtraction game: a move takes from one heap a number of tokens that is in a fixed set.
///
/// It is written as that set, `1,3,4`. Its values always end by repeating.
///
/// ```
/// use winways::impartial::Solver;
/// use winways::impartial::rulesets::Subtraction;
///
/// let mut solver = Solver::new(Subtraction::new([1, 3, 4])?);
/// assert_eq!(solver.value(&[u64::MAX].into())?.to_string(), "*");
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Subtraction {
    sequence: NimSequence,
}

impl Subtraction {
    /// The game with this subtraction set, in any order.
    ///
    /// # Errors
    /// The set is empty or holds 0.
    pub fn new(set: impl IntoIterator<Item = u64>) -> Result<Self, Error> {
        let mut set = Vec::from_iter(set);
        set.sort_unstable();
        set.dedup();
        match set.first() {
            None => return Err(Error::invalid("a subtraction set may not be empty")),
            Some(0) => {
                let message = "a subtraction set may not hold 0: play would never end";
                return Err(Error::invalid(message));
            }
            Some(_) => {}
        }
        let sequence = NimSequence::new(Rule {
            clear: set.clone(),
            shorten: set,
            ..Rule::default()
        });
        Ok(Self { sequence })
    }

    /// The subtraction set, from its least member.
    #[must_use]
    pub fn set(&self) -> impl ExactSizeIterator<Item = u64> + Clone {
        self.sequence.rule().shorten.iter().copied()
    }
}

take_and_break!(Subtraction);

impl fmt::Display for Subtraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Heaps::from_iter(self.set()), f)
    }
}

impl FromStr for Subtraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let set = list(Word::new(text)).map(|take| take.count("a number of tokens to take"));
        Self::new(set.collect::<Result<Vec<u64>, _>>()?)
    }
}
