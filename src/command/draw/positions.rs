//! `winways draw RULESET POSITION`, with the winning moves marked.

use crate::catalogue::{AnyPosition, Rules, Turn};
use crate::command::failure::Failure;
use crate::command::games;
use crate::command::graphs::Graphs;
use crate::command::play::fate;
use crate::command::session::Session;
use crate::draw::Picture;
use crate::minimax::winner;
use crate::{Error, Player};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Marked {
    Left,
    Right,
    Both,
    None,
}

pub fn picture(
    ruleset: &str,
    text: &str,
    graphs: Graphs,
    marked: Option<Marked>,
    caption: Option<&str>,
    session: &Session,
) -> Result<Picture, Failure> {
    let known = session.catalogue.entry(ruleset);
    let rules = known.map(|_| games::open(ruleset, graphs, session));
    let Some(rules) = rules.transpose()?.filter(Rules::has_picture) else {
        return Err(Failure::usage(format!(
            "there is no picture of `{ruleset}`; see `winways draw --help`"
        )));
    };
    let read = |player| games::position(&rules, text, Some(Turn::Given(player)), session);
    let is_impartial = match read(Player::Left)? {
        AnyPosition::Short(game) => game.is_impartial(),
        AnyPosition::Loopy(game) => game.is_impartial(),
        _ => false,
    };
    let [left, right] = [
        (Player::Left, "Left, moving first,", "L"),
        (Player::Right, "Right, moving first,", "R"),
    ];
    let usually = if rules.marks_moves {
        Marked::Both
    } else {
        Marked::None
    };
    let players = match marked.unwrap_or(usually) {
        Marked::None => vec![],
        _ if is_impartial => vec![(Player::Left, "The first player", "")],
        Marked::Left => vec![left],
        Marked::Right => vec![right],
        Marked::Both => vec![left, right],
    };
    let (mut marks, mut lines) = (Vec::new(), Vec::new());
    for (player, who, label) in players {
        let (sentence, mv) = verdict(&read(player)?, player, who)?;
        lines.push(sentence);
        marks.extend(mv.map(|mv| (mv, label)));
    }
    lines.dedup();
    let marks = Vec::from_iter(marks.iter().map(|(mv, label)| (mv.as_str(), *label)));
    let caption = caption.map_or_else(|| lines.join("\n"), str::to_owned);
    Ok(rules.picture(text, &marks, &caption)?)
}

/// A sentence on how `player`, who is called `who`, fares moving first, and the move to mark.
fn verdict(
    game: &AnyPosition,
    player: Player,
    who: &str,
) -> Result<(String, Option<String>), Error> {
    let fate = |winner| fate(winner, player);
    let (fate, mv) = match game {
        AnyPosition::Short(game) => match game.winning_move(player)? {
            Some(mv) => ("wins", Some(mv.to_string())),
            None => ("loses", None),
        },
        AnyPosition::Loopy(game) => match fate(game.outcome()?.winner(player)) {
            "loses" => ("loses", None),
            fate => (fate, game.best_move(player)?.map(|mv| mv.to_string())),
        },
        AnyPosition::Scored(game) => {
            let Some(mv) = game.best_move()? else {
                return Ok(("The game is over.".to_owned(), None));
            };
            let score = game.score()?;
            let fate = fate(winner(score));
            // A score of 1 may say only who wins, and then no move loses better than another.
            match score.unsigned_abs() {
                1 if fate == "loses" => (fate, None),
                0 | 1 => return Ok((format!("{who} {fate} with {mv}."), Some(game.signed(&mv)))),
                by => {
                    let sentence = format!("{who} {fate} by {by} with {mv}.");
                    return Ok((sentence, Some(game.signed(&mv))));
                }
            }
        }
        AnyPosition::Mixed(_) => {
            return Err(Error::invalid(
                "a game of chance has no winning move to mark",
            ));
        }
    };
    let with = mv.as_ref().map(|mv| format!(" with {mv}"));
    Ok((format!("{who} {fate}{}.", with.unwrap_or_default()), mv))
}
