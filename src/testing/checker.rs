//! Running the checks over generated positions, and shrinking a failure.

use std::cell::RefCell;
use std::fmt;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::erased::{Datum, Erased, Subject};
use super::rules::{Extra, notation};
use super::start::Solvers;
use super::survey::Survey;
use super::watched::Watched;
use super::{Law, Report, Violation, chance, mixed, solvers};
use crate::TwoPlayer;
use crate::game::{Actor, Chance, Either, Game, Mixed, Mover, Notation, Player, Stochastic};

/// Checks `game` against the definitions, on `positions` and on everything reachable from them.
///
/// The same positions are tried on every run. For more of them, or to check the notation too, use
/// a [`Checker`].
///
/// # Errors
/// A law is broken.
pub fn check_game<G: Game<Mover: Checkable<G>>>(
    game: G,
    positions: impl Strategy<Value = G::Position>,
) -> Result<(), Violation<G::Position>> {
    Checker::new(game).check(positions)
}

/// [`check_game`], with settings.
///
/// ```
/// use winways::partizan::rulesets::Konane;
/// use winways::testing::{Checker, strategy};
///
/// Checker::new(Konane).with_notation().with_cases(10).check(strategy::positions(&Konane))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Checker<G: Game> {
    pub(super) game: Watched<G>,
    pub(super) extra: Extra<Watched<G>>,
    cases: u32,
    seed: u64,
    pub(super) reach: usize,
}

impl<G: Game<Mover: Checkable<G>>> Checker<G> {
    /// Checks 64 cases, each as far as 2,000 positions.
    pub fn new(game: G) -> Self {
        Self {
            game: Watched(game),
            extra: |_, _| Ok(()),
            cases: 64,
            seed: 0,
            reach: 2000,
        }
    }

    /// Also checks that positions and moves parse back from their text.
    pub fn with_notation(mut self) -> Self
    where
        G: Notation,
    {
        self.extra = notation;
        self
    }

    /// Sets how many starting positions are drawn.
    pub fn with_cases(mut self, cases: u32) -> Self {
        self.cases = cases;
        self
    }

    /// Draws other starting positions.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets how many new positions are explored from each start. Where play goes on further than
    /// that, only the positions that were played out to the end have their values checked.
    pub fn with_reach(mut self, positions: usize) -> Self {
        self.reach = positions;
        self
    }

    /// Runs the checks.
    ///
    /// # Errors
    /// A law is broken.
    pub fn check(
        &self,
        positions: impl Strategy<Value = G::Position>,
    ) -> Result<(), Violation<G::Position>> {
        self.report(positions).map(drop)
    }

    /// Runs the checks, and says how much they covered.
    ///
    /// ```
    /// use proptest::strategy::Just;
    /// use winways::{partizan::rulesets::Domineering, testing::Checker};
    ///
    /// let report = Checker::new(Domineering).report(Just("3x3".parse()?))?;
    /// assert_eq!((report.positions(), report.starts_out_of_reach()), (98, 0));
    /// assert!(report.hooks().any(|(hook, _)| hook == "split"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A law is broken.
    pub fn report(
        &self,
        positions: impl Strategy<Value = G::Position>,
    ) -> Result<Report, Violation<G::Position>> {
        G::Mover::check(self, positions)
    }
}

impl<G: Game> Checker<G> {
    fn run_erased<'a>(
        &self,
        positions: impl Strategy<Value = G::Position>,
        game: &Erased<'a, G::Mover>,
        solvers: Solvers<Erased<'a, G::Mover>>,
    ) -> Checked<G>
    where
        G: Game<Mover: TwoPlayer, Position: 'static>,
    {
        let mut survey = Survey::new(game, |game, position| game.0.extra(position), self.reach);
        self.run(positions, |start| {
            match survey.check(&Datum::position(start), solvers) {
                Ok(()) => Ok(survey.report.clone()),
                Err(Violation {
                    law,
                    position,
                    detail,
                }) => {
                    let position = position.map(|position| position.get::<G::Position>().clone());
                    Err(Violation {
                        law,
                        position,
                        detail,
                    })
                }
            }
        })
    }

    /// `check` says how much it has checked so far.
    pub(super) fn run<S: Strategy>(
        &self,
        positions: S,
        check: impl FnMut(S::Value) -> Result<Report, Violation<G::Position>>,
    ) -> Checked<G> {
        let config = Config {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_shrink_iters: 1000,
            ..Config::default()
        };
        let (check, latest) = (RefCell::new(check), RefCell::new(None));
        let checked = RefCell::new(Report::new());
        let result = TestRunner::new(config).run(&positions, |start| {
            check.borrow_mut()(start)
                .map(|report| *checked.borrow_mut() = report)
                .map_err(|violation| {
                    // Shrinking ends on the last case that failed.
                    latest.replace(Some(violation));
                    TestCaseError::fail("a law is broken")
                })
        });
        let checked = checked.into_inner();
        let detail = match (latest.into_inner(), result) {
            (Some(violation), _) => return Err(violation),
            (None, Ok(())) if checked.positions > 0 => return Ok(checked),
            (None, Ok(())) => {
                "no position could be played out; give smaller ones, or more reach".to_owned()
            }
            (None, Err(TestError::Abort(reason) | TestError::Fail(reason, _))) => {
                reason.to_string()
            }
        };
        Err(Violation {
            law: Law::Coverage,
            position: None,
            detail,
        })
    }
}

impl<G: Game + fmt::Debug> fmt::Debug for Checker<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checker")
            .field("game", &self.game.0)
            .field("cases", &self.cases)
            .field("seed", &self.seed)
            .field("reach", &self.reach)
            .finish_non_exhaustive()
    }
}

/// The movers of the games that can be checked: any two-player game, and any [`Stochastic`] or
/// [`Mixed`] one. The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{G}` cannot be checked",
    note = "a game whose `Mover` is `Chance` must also implement `Stochastic`, and one whose `Mover` is `Actor` must implement `Mixed`"
)]
pub trait Checkable<G: Game>: Laws<G> {}

impl<G: Game, M: Laws<G>> Checkable<G> for M {}

pub trait Laws<G: Game>: Mover {
    fn check(checker: &Checker<G>, positions: impl Strategy<Value = G::Position>) -> Checked<G>;
}

type Checked<G> = Result<Report, Violation<<G as Game>::Position>>;

impl<G: Game<Mover = Self, Position: 'static, Move: 'static>> Laws<G> for Player {
    fn check(checker: &Checker<G>, positions: impl Strategy<Value = G::Position>) -> Checked<G> {
        checker.run_erased(
            positions,
            &Erased(&Subject::new(&checker.game, checker.extra)),
            solvers::partizan,
        )
    }
}

impl<G: Game<Mover = Self, Position: 'static, Move: 'static>> Laws<G> for Either {
    fn check(checker: &Checker<G>, positions: impl Strategy<Value = G::Position>) -> Checked<G> {
        checker.run_erased(
            positions,
            &Erased(&Subject::new(&checker.game, checker.extra)),
            solvers::impartial,
        )
    }
}

impl<G: Stochastic> Laws<G> for Chance {
    fn check(checker: &Checker<G>, positions: impl Strategy<Value = G::Position>) -> Checked<G> {
        let mut survey = Survey::new(&checker.game, checker.extra, checker.reach);
        checker.run(positions, |start| {
            chance::check(&mut survey, &start).map(|()| survey.report.clone())
        })
    }
}

impl<G: Mixed> Laws<G> for Actor {
    fn check(checker: &Checker<G>, positions: impl Strategy<Value = G::Position>) -> Checked<G> {
        let mut survey = Survey::new(&checker.game, checker.extra, checker.reach);
        checker.run(positions, |start| {
            mixed::check(&mut survey, &start).map(|()| survey.report.clone())
        })
    }
}
