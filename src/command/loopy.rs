//! The fields of games with cycles, which any game has when they are asked for.

use std::fmt::{self, Write};

use crate::loopy::{AnyGame, Calculator, Fate, Kind, Outcome, Stopper, Value};
use crate::{BigRational, Error, ErrorKind, Limit, Limits, Player, draw, partizan};

use crate::command::failure::Failure;
use crate::command::field::{Field, LONGEST_TEXT};
use crate::command::measures::{self, LONGEST_VALUE};
use crate::command::moves::{CAP, list_any_moves};
use crate::command::report::{Report, shared};
use crate::command::session::Session;

pub const PICTURES: &str = "  stopper EXPRESSION     the canonical form of a stopper, such as upon";

pub const FIELDS: [&str; 9] = [
    "left_result",
    "right_result",
    "kind",
    "onside",
    "offside",
    "degree",
    "onside_positions",
    "offside_positions",
    "grundy",
];

/// How many of the [`FIELDS`] a game with cycles gives without being asked.
const USUAL: usize = 5;

/// Answers `value`, for an expression that the notation for short games cannot read.
pub fn value(value: &Value, session: &Session) -> Result<(), Failure> {
    let (usual, extra) = FIELDS.split_at(if value.as_short().is_some() { 0 } else { USUAL });
    let extra = [extra, &measures::CALCULUS, &["explanation"]].concat();
    let mut report = Report::new(session, &[&measures::FIELDS, usual].concat(), &extra)?;
    report.field("outcome", || Ok(outcome(value.outcome())))?;
    results(&mut report, || Ok(value.outcome()))?;
    describe(&mut report, value, session)?;
    let nimber = value.as_short().and_then(partizan::Value::as_nimber);
    report.field("grundy", || Ok(nimber.map(|n| Field::text(n.get()))))?;
    report.field("explanation", || {
        Ok(Field::Null.shown_as(Field::text("not given for an expression with loopy terms")))
    })?;
    report.finish()
}

/// Answers `solve`. Unless `as_impartial`, the moves are listed for each player.
pub fn solve(game: &AnyGame, as_impartial: bool, session: &Session) -> Result<(), Failure> {
    const MOVES: [&str; 2] = ["winning_moves", "truncated"];
    let mut extra = [
        &measures::FIELDS[..],
        &FIELDS,
        &measures::CALCULUS,
        &["nimber"],
        &MOVES,
    ]
    .concat();
    // Smith's value says all that an impartial game's sides do, and is far cheaper.
    let usual = match game.is_impartial() {
        true => [&["outcome"][..], &FIELDS[..2], &["grundy"], &MOVES].concat(),
        false => [&measures::FIELDS[..], &FIELDS[..USUAL], &MOVES].concat(),
    };
    extra.retain(|name| !usual.contains(name));
    let mut report = Report::new(session, &usual, &extra)?;
    report.field("outcome", || game.outcome().map(outcome))?;
    results(&mut report, || game.outcome())?;
    describe_game(&mut report, game, session)?;
    let find = |player| {
        let moves = game.winning_moves_up_to(player, CAP + 1)?;
        let best = (moves.len() > 1).then(|| game.winning_move(player));
        Ok(best_first(best.transpose()?.flatten(), moves))
    };
    let is_impartial = as_impartial && game.is_impartial();
    list_any_moves(&mut report, is_impartial, find, |mv| mv.after().to_string())?;
    report.finish()
}

/// The winning moves, with the one that makes progress before the others.
pub fn best_first<M: ToString>(best: Option<M>, moves: impl IntoIterator<Item = M>) -> Vec<M> {
    let text = best.as_ref().map(M::to_string);
    let others = moves.into_iter().filter(|mv| Some(mv.to_string()) != text);
    best.into_iter().chain(others).collect()
}

pub fn outcome(outcome: Outcome) -> Field {
    let start = |player| match outcome.fate(player) {
        Fate::Win => format!("{player} starts and wins"),
        Fate::Draw => format!("{player} starts and draws"),
        _ => format!("{player} starts and loses"),
    };
    let meaning = [Player::Left, Player::Right].map(start).join("; ");
    let drawn = || Field::text(outcome).shown_as(format!("{outcome} ({meaning})"));
    outcome.decided().map_or_else(drawn, Field::from)
}

/// `left_result` and `right_result`.
pub fn results(
    report: &mut Report<'_>,
    mut find: impl FnMut() -> Result<Outcome, Error>,
) -> Result<(), Failure> {
    let mut known = None;
    for (name, player) in [
        ("left_result", Player::Left),
        ("right_result", Player::Right),
    ] {
        report.field(name, || {
            Ok(Field::text(shared(&mut known, &mut find)?.fate(player)))
        })?;
    }
    Ok(())
}

/// Whether a field that needs the value is still to be given.
pub fn wants_value(report: &Report<'_>) -> bool {
    let mut names = measures::FIELDS[1..]
        .iter()
        .chain(&FIELDS[2..])
        .chain(&measures::CALCULUS);
    names.any(|name| *name != "grundy" && report.wants(name))
}

/// The fields that come from a game's value, or from Smith's.
pub fn describe_game(
    report: &mut Report<'_>,
    game: &AnyGame,
    session: &Session,
) -> Result<(), Failure> {
    report.field("grundy", || Ok(game.grundy()?.map(Field::text)))?;
    report.field("nimber", || {
        let Some(grundy) = game.grundy()? else {
            return Ok(Field::Null);
        };
        let message = "play can go round a cycle, and the game equals no nimber; ask for `grundy`";
        let nimber = grundy.as_nimber().map(|nimber| Field::text(nimber.get()));
        nimber.ok_or_else(|| Error::new(ErrorKind::Cycle, message))
    })?;
    match wants_value(report) {
        true => describe(report, &game.value()?, session),
        false => Ok(()),
    }
}

/// Whichever of the fields that come from a value have not been given.
pub fn describe(report: &mut Report<'_>, value: &Value, session: &Session) -> Result<(), Failure> {
    if !wants_value(report) {
        return Ok(());
    }
    let stopper = value.as_stopper();
    let field = |stopper: Option<Stopper>| stopper.map(|it| text(&it.into(), session)).transpose();
    if let Some(short) = value.as_short() {
        let calculator = &mut partizan::Calculator::new().with_limits(session.limits());
        measures::describe(report, short, calculator, session)?;
    }
    report.field("value", || text(value, session))?;
    for (name, player) in [("left_stop", Player::Left), ("right_stop", Player::Right)] {
        report.field(name, || field(stopper.as_ref().map(|it| it.stop(player))))?;
    }
    report.field("latex", || {
        measures::latex(&|longest| value.latex_abridged(longest), session)
    })?;
    for name in ["mean", "temperature", "birthday", "atomic_weight"]
        .into_iter()
        .chain(measures::CALCULUS)
    {
        report.field(name, || Ok(Field::Null))?;
    }
    report.field("kind", || Ok(Field::text(value.kind())))?;
    // People are not shown a stopper three times over.
    let is_repeat = matches!(value.kind(), Kind::Short | Kind::Stopper)
        && !session.options.json
        && session.options.fields.is_none();
    let sides = [value.onside(), value.offside()];
    for (name, side) in ["onside", "offside"].into_iter().zip(&sides) {
        report.field(name, || field(side.clone().filter(|_| !is_repeat)))?;
    }
    let mut calculator = Calculator::new().with_limits(session.limits());
    report.field("degree", || {
        let degree = stopper.as_ref().map(|stopper| calculator.degree(stopper));
        field(degree.transpose()?.flatten())
    })?;
    for (name, side) in ["onside_positions", "offside_positions"]
        .into_iter()
        .zip(&sides)
    {
        report.field(name, || {
            let count = side.as_ref().map(|side| calculator.positions(side));
            Ok((count.transpose()?).map(|count| BigRational::from_integer(count.into())))
        })?;
    }
    Ok(())
}

fn text(value: &Value, session: &Session) -> Result<Field, Error> {
    if let Some(short) = value.as_short() {
        let calculator = &mut partizan::Calculator::new().with_limits(session.limits());
        return measures::text(short, calculator, session);
    }
    if !session.options.json {
        return Ok(match format!("{value:#.LONGEST_TEXT$}") {
            text if text.ends_with("...") => Field::Abridged(text),
            text => text.into(),
        });
    }
    let most = LONGEST_VALUE.min(session.max_memory().saturating_mul(1 << 18));
    let mut out = Bounded(String::new(), most, session.limits());
    if write!(out, "{value}").is_err() {
        session.limits().check()?;
        let message =
            format!("the value has more than {most} characters; leave it out with --fields");
        return Err(Error::new(ErrorKind::Limit, message));
    }
    Ok(out.0.into())
}

/// Takes text up to a length, and for as long as the limits allow.
struct Bounded(String, usize, Limits);

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        const CHUNK: usize = 1 << 16;
        let chunks = self.0.len() / CHUNK;
        self.0.push_str(text);
        let is_late = self.0.len() / CHUNK > chunks && self.2.check().is_err();
        (self.0.len() <= self.1 && !is_late)
            .then_some(())
            .ok_or(fmt::Error)
    }
}

/// The picture of this `kind`, if it is one of this family's.
pub fn picture(
    kind: &str,
    subject: &str,
    _caption: Option<&str>,
    session: &Session,
) -> Result<Option<String>, Failure> {
    /// Graphviz cannot lay out more than this in a form that anyone could read.
    const MOST_POSITIONS: usize = 10_000;
    if kind != "stopper" {
        return Ok(None);
    }
    let value = (Calculator::new().with_limits(session.limits())).parse(subject)?;
    let stopper = value.as_stopper().ok_or_else(|| {
        Failure::usage(format!(
            "`{value:.80}` is no stopper; `--fields onside,offside` gives the sides that are"
        ))
    })?;
    match draw::stopper(&stopper, &session.limits().max_positions(MOST_POSITIONS)) {
        Err(error) if error.limit() == Some(Limit::Positions) => {
            let message = format!("a graph shows at most {MOST_POSITIONS} positions");
            Err(Error::new(ErrorKind::Limit, message).into())
        }
        picture => Ok(Some(picture?)),
    }
}
