//! A dependent program: the exact odds of the pass line in craps.

use winways::markov::{Distribution, Solver, penney::Race};
use winways::{BigRational, Chance, Error, Game, Stochastic};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Bet {
    ComeOut,
    Point(i32),
    Won,
    Lost,
}

/// Roll two dice. At first 7 and 11 win, and 2, 3 and 12 lose. Any other total is the point,
/// which must come again before a 7.
struct Craps;

impl Game for Craps {
    type Position = Bet;
    type Move = i32;
    type Mover = Chance;

    fn moves(&self, bet: &Bet, _: Chance) -> impl Iterator<Item = i32> {
        (2..=12).filter(move |_| !matches!(bet, Bet::Won | Bet::Lost))
    }

    fn play(&self, &bet: &Bet, &total: &i32) -> Bet {
        match (bet, total) {
            (Bet::ComeOut, 7 | 11) => Bet::Won,
            (Bet::ComeOut, 2 | 3 | 12) | (_, 7) => Bet::Lost,
            (Bet::ComeOut, _) => Bet::Point(total),
            _ if bet == Bet::Point(total) => Bet::Won,
            _ => bet,
        }
    }
}

impl Stochastic for Craps {
    fn probability(&self, _: &Bet, total: &i32) -> BigRational {
        ratio(6 - (total - 7).abs(), 36)
    }
}

fn ratio(numerator: i32, denominator: i32) -> BigRational {
    BigRational::new(numerator.into(), denominator.into())
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new(Craps);

    // A point that w of the 36 rolls make is won w times in w + 6, after 36 / (w + 6) rolls.
    // Two points each have w = 3, 4 and 5, so the bet wins 8/36 + 2 (9/9 + 16/10 + 25/11) / 36.
    let odds = solver.absorption(&Bet::ComeOut)?;
    assert_eq!(odds.probability(&Bet::Won), ratio(244, 495));
    assert_eq!(odds.probability(&Bet::Lost), ratio(251, 495));
    assert_eq!(odds.never(), ratio(0, 1));
    assert_eq!(solver.expected_steps(&Bet::ComeOut)?, Some(ratio(557, 165)));

    // The wait on a point of 4 is geometric, and ends one time in four.
    assert_eq!(solver.variance(&Bet::Point(4))?, Some(ratio(12, 1)));
    let times = solver.ending_times(&Bet::Point(4), 2)?;
    assert_eq!(times, [ratio(0, 1), ratio(1, 4), ratio(3, 16)]);

    // Half of 1/3 and half of 2/5.
    let either = Distribution::uniform([Bet::Point(4), Bet::Point(5)])?;
    let odds = solver.absorption(&either)?;
    assert_eq!(odds.probability(&Bet::Won), ratio(11, 30));

    // With one die, two sixes in a row take 6 + 36 rolls.
    let sixes = Race::new([[6, 6]], Distribution::uniform(1..=6)?)?;
    assert_eq!(
        Solver::new(&sixes).expected_steps(&sixes.start())?,
        Some(ratio(42, 1))
    );
    Ok(())
}
