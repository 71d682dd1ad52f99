//! A chain and its states as text.

use std::fmt::{self, Display};

use crate::error::Error;
use crate::game::{Chance, Game, Notation};
use crate::markov::Chain;
use crate::records::{lookalikes, quote, write_notice};

/// Writes a chain file. It reads back as the same chain if the states print as distinct names,
/// with no white space at their ends.
impl<S: crate::Position + Display> Display for Chain<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |state: &S| quote(&state.to_string(), "_-+.:/()").into_owned();
        let entered: hashbrown::HashSet<&S> = self.transitions().map(|step| step.1).collect();
        let names: Vec<String> = self.states().map(S::to_string).collect();
        let ends = Vec::from_iter(
            self.states()
                .map(|s| self.moves(s, Chance).next().is_none()),
        );
        let has_lookalikes = !lookalikes(&names, |state| ends[state]).is_empty();
        let stay = |f: &mut fmt::Formatter<'_>, state| writeln!(f, "{0} {0} 1", name(state));
        write_notice(f, &names)?;
        let start = self.start();
        if self.absorbing_states().next() == Some(start) {
            stay(f, start)?;
        }
        for (from, to, probability) in self.transitions() {
            writeln!(f, "{} {} {probability}", name(from), name(to))?;
        }
        (self.absorbing_states())
            .filter(|&state| state != start && (has_lookalikes || !entered.contains(state)))
            .try_for_each(|state| stay(f, state))
    }
}

/// A position or a move is a state's name.
impl Notation for Chain<String> {
    fn parse_position(&self, text: &str) -> Result<String, Error> {
        self.number(text.trim()).map(|_| text.trim().to_owned())
    }

    fn format_position(&self, state: &String) -> String {
        state.clone()
    }

    fn parse_move(&self, _: &String, text: &str) -> Result<String, Error> {
        self.parse_position(text)
    }

    fn format_move(&self, _: &String, next: &String) -> String {
        next.clone()
    }
}
