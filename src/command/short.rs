//! The fields of `solve`, for a game that must end.

use std::time::Duration;

use crate::command::failure::Failure;
use crate::command::field::Field;
use crate::command::moves::{CAP, list_any_moves};
use crate::command::report::{Report, shared};
use crate::command::session::Session;
use crate::command::{loopy, measures};
use crate::loopy::Kind;
use crate::partizan::Calculator;
use crate::sum::AnyGame;
use crate::{Limits, Nimber};

/// The fields of normal play.
pub fn fields() -> Vec<&'static str> {
    [
        &measures::FIELDS[..],
        &["nimber", "winning_moves", "truncated"],
    ]
    .concat()
}

/// With `by_player`, each player's moves are listed even in an impartial game.
pub fn describe(
    report: &mut Report<'_>,
    game: &AnyGame,
    by_player: bool,
    session: &Session,
) -> Result<(), Failure> {
    const MOMENT: Duration = Duration::from_millis(200);
    let wants_value = |report: &Report<'_>| {
        loopy::wants_value(report)
            || (report.wants("nimber") || report.wants("grundy")) && game.is_impartial()
    };
    // A short game's kind needs no value.
    report.field("kind", || Ok(Field::text(Kind::Short)))?;
    // JSON comes all at once, and with the value known the outcome needs no search.
    let is_early = wants_value(report) && session.options.json;
    let mut known = is_early.then(|| game.value()).transpose()?;
    report.field("outcome", || Ok(Field::from(game.outcome()?)))?;
    loopy::results(report, || Ok(game.outcome()?.into()))?;
    let mut measure = |report: &mut Report<'_>, limits: Limits, may_hint: bool| {
        if !wants_value(report) {
            return nimbers(report, None);
        }
        let find = || game.clone().with_limits(limits.clone()).value();
        let value = shared(&mut known, || match may_hint {
            true => session.hinting_at_fields(find),
            false => find(),
        })?;
        let calculator = &mut Calculator::new().with_limits(limits);
        measures::describe(report, value, calculator, session)?;
        loopy::describe(report, &value.clone().into(), session)?;
        nimbers(report, value.as_nimber().filter(|_| game.is_impartial()))
    };
    let list = |report: &mut Report<'_>, limits: Limits| {
        let game = &game.clone().with_limits(limits);
        let find = |player| game.winning_moves_up_to(player, CAP + 1);
        list_any_moves(report, game.is_impartial() && !by_player, find, |mv| {
            mv.after().to_string()
        })
    };
    // Either the value or the moves can be the far dearer, so people get a try at each before the
    // rest of the time goes on one. A solver keeps what a try has found, and meets its error again.
    if !session.options.json
        && report.wants("winning_moves")
        && measure(report, session.limits_for_a_try(MOMENT), false).is_err_and(|e| e.is_timeout())
    {
        let patience = session.deadline().map_or(5 * MOMENT, |_| Duration::MAX);
        let _ = list(report, session.limits_for_a_try(patience));
    }
    let described = measure(report, session.limits(), true);
    // A person can use the winning moves even where the value is out of reach.
    let listed = list(report, session.limits());
    described.and(listed)
}

fn nimbers(report: &mut Report<'_>, nimber: Option<Nimber>) -> Result<(), Failure> {
    let digits = || Ok(nimber.map(|nimber| Field::text(nimber.get())));
    report.field("nimber", digits)?;
    report.field("grundy", digits)
}
