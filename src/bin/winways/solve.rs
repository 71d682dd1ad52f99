//! `winways solve` and `winways compare`.

use std::cmp::Ordering;

use winways::partizan::Calculator;
use winways::sum::{AnyGame, AnyMove};
use winways::{Error, Notation, Player, retrograde};

use crate::failure::Failure;
use crate::field::Field;
use crate::games::{self, Cyclic, Rulesets};
use crate::report::Report;
use crate::session::Session;
use crate::{input, value};

/// The most winning moves that are listed for a player.
const CAP: usize = 100;

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "winways solve [OPTIONS] RULESET POSITION [+ RULESET POSITION]...",
    after_help = format!("{}

Fields: those of `value`, and nimber, winning_moves, truncated. With --misere: outcome,
winning_moves, truncated. For chase and graph: left_first, right_first.

Examples:
  winways solve nim 3,4,5
  winways solve domineering 6x6 --fields outcome
  winways solve nim 3,4 + towers WBB + domineering 2x3
  winways solve chase:20 '1,1 20,20' --json
  winways solve cram - --json < boards.txt", games::HELP)
)]
pub struct Arguments {
    /// A ruleset and a position, or several joined by `+`; the position `-` reads one a line
    #[arg(required = true, value_name = "GAME")]
    words: Vec<String>,
    /// Whoever moves last loses (impartial games)
    #[arg(long)]
    misere: bool,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Field: order, one of <, =, > and || (confused), from Left's side. `winways solve --help` lists
the rulesets.

Example:
  winways compare towers 'WBB WBB WB' W")]
pub struct Comparison {
    /// The ruleset of both positions
    ruleset: String,
    /// The two positions; `-` for one of them reads one a line
    #[arg(required = true, num_args = 2, value_name = "POSITION")]
    positions: Vec<String>,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    let (names, positions) = games::terms(&arguments.words)?;
    if let [name] = &names[..]
        && !arguments.misere
        && let Some(cyclic) = Cyclic::named(name, session)?
    {
        return match cyclic {
            Cyclic::Chase(game) => verdicts(game, positions, session),
            Cyclic::Graph(game) => verdicts(game, positions, session),
        };
    }
    let rulesets = Rulesets::named(&names, session)?;
    input::for_each(session, positions, |positions| {
        let game = rulesets.game(positions, session)?;
        if arguments.misere {
            misere(&game, session)
        } else {
            normal(&game, session)
        }
    })
}

pub fn compare(arguments: &Comparison, session: &Session) -> Result<(), Failure> {
    let rulesets = Rulesets::named(std::slice::from_ref(&arguments.ruleset), session)?;
    input::for_each(session, arguments.positions.clone(), |positions| {
        let mut report = Report::new(session, &["order"], &[])?;
        let (a, b) = (
            rulesets.game(&positions[..1], session)?,
            rulesets.game(&positions[1..], session)?,
        );
        report.field("order", || {
            let (sign, meaning) = match a.compare(&b)? {
                Some(Ordering::Less) => ("<", "the second is better for Left"),
                Some(Ordering::Equal) => ("=", "they are worth the same"),
                Some(Ordering::Greater) => (">", "the first is better for Left"),
                None => ("||", "confused: neither is always as good as the other"),
            };
            Ok(Field::text(sign).shown_as(format!("{sign} ({meaning})")))
        })?;
        report.finish()
    })
}

fn normal(game: &AnyGame, session: &Session) -> Result<(), Failure> {
    let mut all = [
        &value::FIELDS[..],
        &["nimber", "winning_moves", "truncated"],
    ]
    .concat();
    let mut extra = Vec::new();
    if game.is_impartial() && !session.options.json {
        // A nimber's stops and temperature tell a person nothing.
        extra.extend(all.drain(2..value::FIELDS.len()));
    }
    let mut report = Report::new(session, &all, &extra)?;
    let wants_value = value::FIELDS[1..].iter().any(|name| report.wants(name))
        || report.wants("nimber") && game.is_impartial();
    // JSON comes all at once, and with the value known the outcome needs no search.
    let early = (wants_value && session.options.json)
        .then(|| game.value())
        .transpose()?;
    report.field("outcome", || Ok(Field::from(game.outcome()?)))?;
    let described = (|| {
        if !wants_value {
            return report.field("nimber", || Ok(Field::Null));
        }
        let value = early.map_or_else(|| session.hinting_at_fields(|| game.value()), Ok)?;
        let calculator = &mut Calculator::new().with_limits(session.limits());
        value::describe(&mut report, &value, calculator, session)?;
        let nimber = value.as_nimber().filter(|_| game.is_impartial());
        report.field("nimber", || {
            Ok(nimber.map(|nimber| Field::text(nimber.get())))
        })
    })();
    // A person can use the winning moves even where the value is out of reach.
    let listed = list_moves(&mut report, game, |player| {
        game.winning_moves_up_to(player, CAP + 1)
    });
    described.and(listed)?;
    report.finish()
}

fn misere(game: &AnyGame, session: &Session) -> Result<(), Failure> {
    let mut report = Report::new(session, &["outcome", "winning_moves", "truncated"], &[])?;
    report.field("outcome", || Ok(Field::from(game.misere_outcome()?)))?;
    list_moves(&mut report, game, |_| {
        game.misere_winning_moves_up_to(CAP + 1)
    })?;
    report.finish()
}

fn list_moves(
    report: &mut Report<'_>,
    game: &AnyGame,
    find: impl Fn(Player) -> Result<Vec<AnyMove>, Error>,
) -> Result<(), Failure> {
    if !report.wants("winning_moves") && !report.wants("truncated") {
        return Ok(());
    }
    let movers = match game.is_impartial() {
        true => &[(Player::Left, "either")][..],
        false => &[(Player::Left, "left"), (Player::Right, "right")],
    };
    let (mut rows, mut truncated) = (Vec::new(), false);
    for &(player, name) in movers {
        let moves = find(player)?;
        truncated |= moves.len() > CAP;
        rows.extend(
            moves
                .into_iter()
                .take(CAP)
                .map(|mv| (name, mv.to_string(), mv)),
        );
    }
    let widths = rows.iter().map(|(_, text, _)| text.chars().count());
    let (width, impartial) = (widths.max().unwrap_or(0).min(60), game.is_impartial());
    let rows = rows.into_iter().map(move |(player, text, mv)| {
        let position = mv.after().to_string();
        let who = match impartial {
            true => String::new(),
            false => format!("{player:7}"),
        };
        let line = format!("{who}{text:width$}  to {position}");
        Field::map([
            ("player", player.to_owned()),
            ("move", text),
            ("position", position),
        ])
        .shown_as(line)
    });
    report.list("winning_moves", rows)?;
    let note = truncated.then(|| format!("yes, at {CAP} moves a player"));
    report.field("truncated", || Ok(Field::Flag(truncated).shown_as(note)))
}

fn verdicts<G: Notation<Mover = Player> + Clone>(
    game: G,
    positions: Vec<String>,
    session: &Session,
) -> Result<(), Failure> {
    let mut solver = retrograde::Solver::new(game.clone()).with_limits(session.limits());
    input::for_each(session, positions, |positions| {
        let mut report = Report::new(session, &["left_first", "right_first"], &[])?;
        let position = game
            .parse_position(&positions[0])
            .map_err(Failure::within("the position"))?;
        for (name, player) in [("left_first", Player::Left), ("right_first", Player::Right)] {
            report.field(name, || {
                let verdict = solver.verdict(&position, player)?;
                let mv = verdict
                    .best_move()
                    .map(|mv| game.format_move(&position, mv));
                let result = match verdict.winner().zip(verdict.plies()) {
                    Some((winner, 1)) => format!("{winner} wins in 1 ply"),
                    Some((winner, plies)) => format!("{winner} wins in {plies} plies"),
                    None => "a draw".to_owned(),
                };
                let line = match &mv {
                    Some(mv) => format!("{result}; {player}'s best move is {mv}"),
                    None => format!("{result}; {player} cannot move"),
                };
                let winner = verdict
                    .winner()
                    .map(|winner| winner.to_string().to_lowercase());
                let plies = verdict.plies().map(|plies| plies.to_string());
                Ok(Field::map([("winner", winner), ("plies", plies), ("move", mv)]).shown_as(line))
            })?;
        }
        report.finish()
    })
}
