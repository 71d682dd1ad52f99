//! A race between patterns.

use std::fmt::{self, Debug};
use std::sync::OnceLock;

use dashu_int::ops::BitTest;
use hashbrown::HashSet;
use num_rational::BigRational;

use super::automaton::Automaton;
use super::equations::Equations;
use super::{Odds, decode, encode};
use crate::error::{Error, Limit};
use crate::game::{Chance, Game, Notation, Position, Stochastic};
use crate::limits::{Limits, Meter};
use crate::markov::{Chain, Distribution, Solver};
use crate::text::Word;

/// The automaton numbers its states in 32 bits.
const MOST_SYMBOLS: usize = 4_000_000_000;

/// Symbols are drawn independently until one of the players' patterns appears.
///
/// A race is an ordinary [`Stochastic`] game. Its positions number the patterns' prefixes, and
/// stand for the longest that the symbols so far end with; a move is a symbol. Its own queries
/// give the same answers as a [`Solver`], by a faster route where there is one.
///
/// ```
/// use winways::markov::{Distribution, penney::Race};
///
/// // Rolling a die, which comes first: two sixes, or a five and then a six?
/// let race = Race::new([[6, 6], [5, 6]], Distribution::uniform(1..=6)?)?;
/// let wins: Vec<String> = race.odds()?.wins().map(|p| p.to_string()).collect();
/// assert_eq!(wins, ["5/12", "7/12"]);
/// assert_eq!(race.expected_steps()?.unwrap().to_string(), "21");
/// # Ok::<(), winways::Error>(())
/// ```
#[derive(Clone)]
pub struct Race<T> {
    /// Symbols are numbered as in the distribution.
    patterns: Vec<Vec<u32>>,
    distribution: Distribution<T>,
    automaton: Automaton,
    limits: Limits,
    /// Holds `None` where the chain is the better route.
    equations: OnceLock<Option<Equations>>,
}

impl<T: Position> Race<T> {
    /// A race with a player for each pattern. One pattern alone gives the wait for it.
    ///
    /// # Errors
    /// There is no pattern, a pattern is empty, or a symbol is not in the distribution.
    pub fn new(
        patterns: impl IntoIterator<Item = impl IntoIterator<Item = T>>,
        distribution: Distribution<T>,
    ) -> Result<Self, Error> {
        let patterns: Vec<Vec<u32>> = (patterns.into_iter().zip(1..))
            .map(|(pattern, n)| encode(pattern, &distribution, || format!("pattern {n}")))
            .collect::<Result<_, _>>()?;
        if patterns.is_empty() {
            return Err(Error::invalid("a race needs at least one pattern"));
        }
        if patterns.iter().map(Vec::len).sum::<usize>() > MOST_SYMBOLS {
            let message = format!("a race's patterns have at most {MOST_SYMBOLS} symbols in all");
            return Err(Error::exceeded(Limit::Size, message));
        }
        Ok(Self {
            automaton: Automaton::new(&patterns),
            patterns,
            distribution,
            limits: Limits::default(),
            equations: OnceLock::new(),
        })
    }

    /// Sets the limits of each query.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The players' patterns.
    #[must_use]
    pub fn patterns(&self) -> impl ExactSizeIterator<Item = Vec<T>> {
        self.patterns
            .iter()
            .map(|pattern| decode(pattern, &self.distribution))
    }

    /// The distribution of each symbol drawn.
    #[must_use]
    pub fn distribution(&self) -> &Distribution<T> {
        &self.distribution
    }

    /// The position before any symbol is drawn.
    #[must_use]
    pub fn start(&self) -> usize {
        0
    }

    /// All positions, shorter prefixes first. [`Game::play`] is the automaton's transition table.
    #[must_use]
    pub fn positions(&self) -> impl ExactSizeIterator<Item = usize> + use<T> {
        0..self.automaton.len()
    }

    /// The prefix that a position stands for, or `None` if there is no such position.
    #[must_use]
    pub fn prefix(&self, &position: &usize) -> Option<Vec<T>> {
        let (pattern, length) = self.automaton.prefix(position)?;
        Some(decode(
            &self.patterns[pattern][..length],
            &self.distribution,
        ))
    }

    /// The players, numbered from 0, who have finished at a position. Empty while the race is on.
    #[must_use]
    pub fn winners(&self, &position: &usize) -> Vec<usize> {
        (self.node(position)).map_or_else(Vec::new, |node| self.automaton.winners(node))
    }

    /// The positions that can be reached and their transition matrix.
    ///
    /// # Errors
    /// The work passes the limits.
    pub fn chain(&self) -> Result<Chain<usize>, Error> {
        self.solver(&self.limits).chain(&self.start())
    }

    /// Who wins, and who ties.
    ///
    /// # Errors
    /// The work passes the limits.
    pub fn odds(&self) -> Result<Odds, Error> {
        let meter = &mut self.limits.start();
        let endings = if let Some(equations) = self.equations(meter)? {
            let ends = self.contenders().map(|(pattern, _)| self.end(pattern));
            let winners = ends.map(|end| self.automaton.winners(end));
            winners.zip(equations.probabilities(meter)?).collect()
        } else if self.contenders().next().is_none() {
            Vec::new()
        } else {
            let absorption = self.solver(meter.limits()).absorption(&self.start())?;
            let ending = |(end, p)| (self.winners(end), p);
            absorption.iter().map(ending).collect()
        };
        Ok(Odds::new(self.patterns.len(), merged(endings)))
    }

    /// The mean number of symbols drawn, or `None` if the race can never end.
    ///
    /// # Errors
    /// The work passes the limits.
    pub fn expected_steps(&self) -> Result<Option<BigRational>, Error> {
        let meter = &mut self.limits.start();
        match self.equations(meter)? {
            Some(equations) => Ok(Some(equations.mean())),
            None if self.contenders().next().is_none() => Ok(None),
            None => self.solver(meter.limits()).expected_steps(&self.start()),
        }
    }

    /// The variance of the number of symbols drawn, or `None` if the race can never end.
    ///
    /// # Errors
    /// The work passes the limits.
    pub fn variance(&self) -> Result<Option<BigRational>, Error> {
        let meter = &mut self.limits.start();
        match self.equations(meter)? {
            Some(equations) => equations.variance(meter).map(Some),
            None if self.contenders().next().is_none() => Ok(None),
            None => self.solver(meter.limits()).variance(&self.start()),
        }
    }

    /// The probability that the race ends after exactly 0, 1, ..., `last` symbols.
    ///
    /// # Errors
    /// The work passes the limits.
    pub fn ending_times(&self, last: usize) -> Result<Vec<BigRational>, Error> {
        self.solver(&self.limits).ending_times(&self.start(), last)
    }

    fn solver(&self, limits: &Limits) -> Solver<&Self> {
        Solver::new(self).with_limits(limits.clone())
    }

    fn node(&self, position: usize) -> Option<u32> {
        (position < self.automaton.len()).then_some(position as u32)
    }

    fn end(&self, pattern: usize) -> u32 {
        self.automaton.path(pattern)[self.patterns[pattern].len() - 1]
    }

    /// The distinct patterns that can finish first: all their symbols are possible, and no pattern
    /// appears in them before their end.
    fn contenders(&self) -> impl Iterator<Item = (usize, &[u32])> {
        let mut seen = HashSet::new();
        let patterns = self.patterns.iter().map(Vec::as_slice).enumerate();
        patterns.filter(move |&(pattern, symbols)| {
            let before_end = &self.automaton.path(pattern)[..symbols.len() - 1];
            (symbols.iter()).all(|&s| !self.distribution.weights[s as usize].is_zero())
                && !before_end.iter().any(|&node| self.automaton.is_final(node))
                && seen.insert(self.end(pattern))
        })
    }

    fn equations(&self, meter: &mut Meter) -> Result<Option<&Equations>, Error> {
        if let Some(equations) = self.equations.get() {
            return Ok(equations.as_ref());
        }
        let contenders: Vec<_> = self.contenders().collect();
        let Distribution { weights, total, .. } = &self.distribution;
        let mut equations = None;
        if !contenders.is_empty() && self.suits_equations(&contenders) {
            equations = Equations::new(&self.automaton, &contenders, (weights, total), meter)?;
        }
        Ok(self.equations.get_or_init(|| equations).as_ref())
    }

    /// Compares rough counts of word operations: many short patterns are quicker as a sparse chain.
    fn suits_equations(&self, contenders: &[(usize, &[u32])]) -> bool {
        const ALWAYS: usize = 24;
        let symbols: usize = contenders.iter().map(|contender| contender.1.len()).sum();
        let [size, states, symbols, bits, alphabet] = [
            contenders.len(),
            self.automaton.len(),
            symbols,
            self.distribution.total.bit_len(),
            self.distribution.weights.len(),
        ]
        .map(|count| count as u128);
        let minor = (symbols * bits / 256).saturating_pow(2);
        let eliminating = size.pow(3).saturating_mul(minor.saturating_add(30));
        let lifting = (states * alphabet).saturating_mul(states * bits / 2 + 1000);
        contenders.len() <= ALWAYS || eliminating < lifting
    }
}

/// Adds up the probabilities of equal sets of winners, and drops those that are 0.
fn merged(mut endings: Vec<(Vec<usize>, BigRational)>) -> Vec<(Vec<usize>, BigRational)> {
    endings.retain(|ending| ending.1.numer().bits() > 0);
    endings.sort_by(|a, b| a.0.cmp(&b.0));
    endings.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1 += &later.1;
        }
        is_same
    });
    endings
}

impl<T: Position> Game for Race<T> {
    type Position = usize;
    type Move = T;
    type Mover = Chance;

    fn moves(&self, &position: &usize, _: Chance) -> impl Iterator<Item = T> {
        let is_on = (self.node(position)).is_some_and(|node| !self.automaton.is_final(node));
        let symbols = self.distribution.outcomes().cloned();
        symbols.take(if is_on { usize::MAX } else { 0 })
    }

    fn play(&self, &position: &usize, symbol: &T) -> usize {
        let step = self
            .node(position)
            .zip(self.distribution.outcomes.find(symbol));
        step.map_or(0, |(node, symbol)| {
            self.automaton.next(node, symbol) as usize
        })
    }

    fn validate(&self, &position: &usize) -> Result<(), Error> {
        let last = self.automaton.len() - 1;
        self.node(position).map(drop).ok_or_else(|| {
            Error::invalid(format!(
                "this race has positions 0 to {last}, not {position}"
            ))
        })
    }

    fn try_play(&self, position: &usize, _: Chance, symbol: &T) -> Result<usize, Error> {
        self.validate(position)?;
        if self.automaton.is_final(*position as u32) {
            return Err(Error::illegal_move("the race is over"));
        }
        if self.distribution.outcomes.find(symbol).is_none() {
            let message = format!("{symbol:?} is not in the distribution");
            return Err(Error::illegal_move(message));
        }
        Ok(self.play(position, symbol))
    }
}

impl<T: Position> Stochastic for Race<T> {
    fn probability(&self, _: &usize, symbol: &T) -> BigRational {
        self.distribution.probability(symbol)
    }
}

/// A position is written as its prefix in brackets, `[HT]`, and a move as its symbol.
impl Notation for Race<char> {
    fn parse_position(&self, text: &str) -> Result<usize, Error> {
        let word = Word::new(text);
        let inside = word
            .text
            .strip_prefix('[')
            .and_then(|t| t.strip_suffix(']'));
        let prefix: Vec<char> = inside.unwrap_or(word.text).chars().collect();
        let position = prefix.iter().fold(0, |at, symbol| self.play(&at, symbol));
        if self.prefix(&position) != Some(prefix) {
            return Err(word.expected("a prefix of one of the patterns"));
        }
        Ok(position)
    }

    fn format_position(&self, position: &usize) -> String {
        let prefix = self.prefix(position).unwrap_or_default();
        format!("[{}]", String::from_iter(prefix))
    }

    fn parse_move(&self, _: &usize, text: &str) -> Result<char, Error> {
        let word = Word::new(text);
        (text.parse().or_else(|_| word.text.parse())).map_err(|_| word.expected("one symbol"))
    }

    fn format_move(&self, _: &usize, symbol: &char) -> String {
        symbol.to_string()
    }
}

impl<T: Position> Debug for Race<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race")
            .field("patterns", &self.patterns().collect::<Vec<_>>())
            .field("distribution", &self.distribution)
            .finish_non_exhaustive()
    }
}
