//! From `RULESET POSITION [+ RULESET POSITION]...` to a game.

use std::collections::HashMap;

use crate::catalogue::{AnyPosition, Family, Rules, Turn};
use crate::command::failure::Failure;
use crate::command::graphs::Graphs;
use crate::command::session::Session;
use crate::sum::AnyGame;
use crate::text::{Word, abridge};
use crate::{Error, ErrorKind, loopy};

/// The rulesets' names and their positions. A position may be spread over several arguments. Where
/// the catalogue has only one ruleset, its name may be left out.
pub fn terms(words: &[String], session: &Session) -> Result<(Vec<String>, Vec<String>), Failure> {
    let term = |term: &[String]| match (term, session.sole_ruleset()) {
        ([], _) => Err(Failure::usage(
            "expected a ruleset and a position on each side of `+`",
        )),
        ([first, ..], Some(name)) if session.catalogue.entry(first).is_none() => {
            Ok((name.to_owned(), term.join(" ")))
        }
        ([name], _) => Err(Failure::usage(format!(
            "expected a position after `{name}`; see --help"
        ))),
        ([name, position @ ..], _) => Ok((name.clone(), position.join(" "))),
    };
    words.split(|word| word == "+").map(term).collect()
}

/// The rules of a name. `graphs` says how a graph file is read.
pub fn open(name: &str, graphs: Graphs, session: &Session) -> Result<Rules, Failure> {
    let read = &mut |path: &str| graphs.read(path, session);
    (session.catalogue).open_with(name, read, |error| Failure::within("the ruleset")(error))
}

/// A position of a game that is played alone.
pub fn position(
    rules: &Rules,
    text: &str,
    turn: Option<Turn>,
    session: &Session,
) -> Result<AnyPosition, Failure> {
    let position = rules.read(text, turn, true, &session.limits());
    Ok(with_threads(
        position.map_err(Failure::within("the position"))?,
        session,
    ))
}

#[cfg(feature = "parallel")]
fn with_threads(position: AnyPosition, session: &Session) -> AnyPosition {
    let threads = session.options.threads.map_or(usize::MAX, Into::into);
    match position {
        AnyPosition::Short(game) => AnyPosition::Short(game.with_threads(threads)),
        AnyPosition::Scored(game) => AnyPosition::Scored(game.with_threads(threads)),
        other => other,
    }
}

#[cfg(not(feature = "parallel"))]
fn with_threads(position: AnyPosition, _: &Session) -> AnyPosition {
    position
}

/// The rulesets of a sum. One that is named twice has one solver, and so one table.
pub struct Rulesets {
    terms: Vec<(String, Rules)>,
    /// Whether a graph whose moves are all open to both players is an impartial game. Unless a
    /// question needs that, it is played as any other graph is.
    as_impartial: bool,
}

/// A game that is won by moving last, with the solvers that suit it.
pub enum Solvable {
    Short(AnyGame),
    Loopy(loopy::AnyGame),
}

impl Solvable {
    pub fn into_loopy(self) -> loopy::AnyGame {
        match self {
            Self::Short(game) => game.into(),
            Self::Loopy(game) => game,
        }
    }
}

impl Rulesets {
    pub fn named(names: &[String], graphs: Graphs, session: &Session) -> Result<Self, Failure> {
        let mut opened = HashMap::new();
        for name in names {
            if !opened.contains_key(name) {
                opened.insert(name, open(name, graphs, session)?);
            }
        }
        Ok(Self {
            terms: Vec::from_iter(
                names
                    .iter()
                    .map(|name| (name.clone(), opened[name].clone())),
            ),
            as_impartial: false,
        })
    }

    pub fn impartial(self, as_impartial: bool) -> Self {
        Self {
            as_impartial,
            ..self
        }
    }

    /// The same rulesets, for misère play.
    pub fn misere(self) -> Result<Self, Failure> {
        self.require_last_move()?;
        if self.rules().any(Rules::is_bare) {
            return Err(Failure::usage(
                "the ruleset `value` simplifies as in normal play; for misère forms, use \
                 `winways value EXPRESSION --misere`",
            ));
        }
        Ok(self.impartial(true))
    }

    pub fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.terms.iter().map(|(_, rules)| rules)
    }

    /// The rules, if this is no sum.
    pub fn alone(&self) -> Option<&Rules> {
        self.rules().next().filter(|_| self.terms.len() == 1)
    }

    /// Refuses the games that have no place in a sum.
    pub fn require_last_move(&self) -> Result<(), Failure> {
        let is_apart = |rules: &Rules| matches!(rules.family(), Family::Scored | Family::Decision);
        match self.terms.iter().find(|(_, rules)| is_apart(rules)) {
            Some((name, _)) => Err(Failure::usage(format!(
                "`{name}` is not won by moving last, so it can only be solved or played, alone"
            ))),
            None => Ok(()),
        }
    }

    /// The sum, with solvers for games that end.
    pub fn game(&self, positions: &[String], session: &Session) -> Result<AnyGame, Failure> {
        let games = self.each(positions, session, |rules, text| {
            let ruleset = rules.short_as(self.as_impartial).expect(WON_BY_MOVING_LAST);
            let game = ruleset.parse_position(text)?.with_limits(session.limits());
            #[cfg(feature = "parallel")]
            let game = game.with_threads(session.options.threads.map_or(usize::MAX, Into::into));
            Ok(game)
        })?;
        Ok(games.into_iter().sum())
    }

    /// The sum, with solvers for games with cycles if any component has one.
    pub fn solvable(&self, positions: &[String], session: &Session) -> Result<Solvable, Failure> {
        let games = self.each(positions, session, |rules, text| {
            let game = rules.read(text, None, self.as_impartial, &session.limits())?;
            Ok(match with_threads(game, session) {
                AnyPosition::Short(game) => Solvable::Short(game),
                AnyPosition::Loopy(game) => Solvable::Loopy(game),
                _ => unreachable!("{WON_BY_MOVING_LAST}"),
            })
        })?;
        let short = games.iter().map(|game| match game {
            Solvable::Short(game) => Some(game.clone()),
            Solvable::Loopy(_) => None,
        });
        if let Some(sum) = short.sum() {
            return Ok(Solvable::Short(sum));
        }
        // A graph's own ruleset knows whether it is impartial, even from a state with no cycle.
        let games = (self.rules().zip(positions).zip(games)).map(|((rules, text), game)| {
            (rules.partly_loopy())
                .map_or_else(|| Ok(game.into_loopy()), |it| it.parse_position(text))
        });
        let sum: loopy::AnyGame = games.sum::<Result<_, _>>()?;
        Ok(Solvable::Loopy(sum.with_limits(session.limits())))
    }

    fn each<T>(
        &self,
        positions: &[String],
        session: &Session,
        read: impl Fn(&Rules, &str) -> Result<T, Error>,
    ) -> Result<Vec<T>, Failure> {
        self.require_last_move()?;
        let place = |index: usize, error: Error| match positions.len() {
            1 => Failure::within("the position")(error),
            _ => Failure::within(format!("position {}", index + 1))(error),
        };
        let terms = self.rules().zip(positions).enumerate();
        let games = terms.map(|(index, (rules, text))| {
            read(rules, text)
                .map_err(|error| place(index, blame_missing_plus(error, text, session)))
        });
        games.collect()
    }
}

/// Without its `+`, the next term of a sum is taken for more of this position.
fn blame_missing_plus(error: Error, position: &str, session: &Session) -> Error {
    let mut later = Word::new(position).split(char::is_whitespace).skip(1);
    match later.find(|word| session.is_ruleset(word.text)) {
        Some(name) if error.kind() == ErrorKind::Parse => name.locate(Error::parse(format!(
            "`{}` is a ruleset; in a sum, put a `+` argument before it",
            abridge(name.text)
        ))),
        _ => error,
    }
}

const WON_BY_MOVING_LAST: &str = "the other games were refused";
