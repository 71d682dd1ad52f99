//! Who wins a sum of games, and by which moves.
//!
//! The hardest summand is searched with cut-offs, beside the values of the others. The summands may
//! be the parts of one position, or games of different types with a solver each.

use super::total::Total;
use super::value::Engine;
use crate::error::Error;
use crate::game::{Game, Mover, Outcome, Player, count_moves};

/// Moves are counted no further.
const MOST_COUNTED: usize = 4096;

/// Each move beside the hardest game takes a search of its own. Past this many, its value is cheaper.
const FEW_MOVES: usize = 256;

/// What is known of a summand before it is solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weight {
    moves: usize,
    /// Whether neither a theorem nor the table gives its value.
    open: bool,
}

impl Weight {
    pub(crate) fn new<G: Game>(game: &G, position: &G::Position, open: bool) -> Self {
        let most = if open { MOST_COUNTED } else { FEW_MOVES + 1 };
        let count = |&mover: &G::Mover| count_moves(game, position, mover, most);
        // An impartial game's moves are both players'.
        let moves = G::Mover::ALL.iter().map(count).sum::<usize>() * 2 / G::Mover::ALL.len();
        Self { moves, open }
    }
}

/// Games side by side, each named by its place. It keeps the winning moves that are found.
pub(crate) trait Summands {
    fn count(&self) -> usize;

    fn engine(&mut self) -> &mut Engine;

    fn weight(&mut self, at: usize) -> Result<Weight, Error>;

    fn total(&mut self, at: usize) -> Result<Total, Error>;

    /// Whether `player` wins moving first, in the sum of this summand and `beside`.
    fn wins_first(&mut self, at: usize, beside: &Total, player: Player) -> Result<bool, Error>;

    /// The value of this summand after `player`'s `nth` move, if they have so many.
    fn option(&mut self, at: usize, player: Player, nth: usize) -> Result<Option<Total>, Error>;

    fn keep_move(&mut self, at: usize, player: Player, nth: usize) -> Result<(), Error>;

    /// Keeps the first `cap` moves in this summand that win its sum with `beside`, and counts them.
    fn keep_winning_moves(
        &mut self,
        at: usize,
        player: Player,
        beside: &Total,
        cap: usize,
    ) -> Result<usize, Error>;
}

impl dyn Summands + '_ {
    /// Who wins the sum of the first `added` summands, less the others.
    pub(crate) fn outcome(&mut self, added: usize) -> Result<Outcome, Error> {
        let hard = hardest(&self.weights()?);
        // If that one is subtracted, this is the negative of the game, with the players swapped.
        let swapped = hard.is_some_and(|hard| hard >= added);
        let mut rest = Total::default();
        for (at, mut total) in self.totals(hard)?.into_iter().enumerate() {
            if (at >= added) != swapped {
                total = total.negated(self.engine())?;
            }
            rest = rest.plus(self.engine(), &total)?;
        }
        Outcome::try_from_wins(|player| match hard {
            Some(hard) if swapped => self.wins_first(hard, &rest, player.opponent()),
            Some(hard) => self.wins_first(hard, &rest, player),
            None => rest.wins_first(self.engine(), player),
        })
    }

    /// Keeps the first `cap` moves with which `player` wins the sum of the summands and `beside`.
    pub(crate) fn find_winning_moves(
        &mut self,
        player: Player,
        beside: &Total,
        mut cap: usize,
    ) -> Result<(), Error> {
        let searched = self.searched_for_moves()?;
        let mut totals = self.totals(searched)?;
        totals.push(beside.clone());
        let others = Total::others(self.engine(), &totals)?;
        for (at, beside) in others.iter().enumerate().take(self.count()) {
            match searched.filter(|&hard| hard != at) {
                _ if cap == 0 => break,
                None => cap -= self.keep_winning_moves(at, player, beside, cap)?,
                Some(hard) => {
                    let mut nth = 0;
                    while cap > 0
                        && let Some(option) = self.option(at, player, nth)?
                    {
                        let rest = option.plus(self.engine(), beside)?;
                        if !self.wins_first(hard, &rest, player.opponent())? {
                            self.keep_move(at, player, nth)?;
                            cap -= 1;
                        }
                        nth += 1;
                    }
                }
            }
        }
        Ok(())
    }

    /// The summand whose value is not needed, when all the winning moves are wanted.
    fn searched_for_moves(&mut self) -> Result<Option<usize>, Error> {
        if self.count() == 1 {
            return Ok(Some(0));
        }
        let weights = self.weights()?;
        let moves: usize = weights.iter().map(|weight| weight.moves).sum();
        Ok(hardest(&weights).filter(|&at| moves - weights[at].moves <= FEW_MOVES))
    }

    fn weights(&mut self) -> Result<Vec<Weight>, Error> {
        (0..self.count()).map(|at| self.weight(at)).collect()
    }

    /// The values of the summands, with zero for the one that is `searched`.
    fn totals(&mut self, searched: Option<usize>) -> Result<Vec<Total>, Error> {
        let count = self.count();
        let total = |at| match Some(at) == searched {
            true => Ok(Total::default()),
            false => self.total(at),
        };
        (0..count).map(total).collect()
    }
}

/// The place of the open summand with the most moves, if any is open.
fn hardest(weights: &[Weight]) -> Option<usize> {
    let open = (0..weights.len()).filter(|&at| weights[at].open);
    open.max_by_key(|&at| weights[at].moves)
}
