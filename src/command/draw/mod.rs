//! `winways draw`.

mod positions;
mod shown;
mod subject;
mod thermographs;
mod trees;

use std::io::{self, Write};

use crate::command::chance::Symbols;
use crate::command::failure::Failure;
use crate::command::games::{self, Rulesets};
use crate::command::graphs::Graphs;
use crate::command::session::Session;
use crate::command::source::read_file;
use crate::command::{decision, loopy, sequence};
use crate::decision::rulesets::Pig;
use crate::draw::{self, Picture};
use crate::markov::penney::{Race, Table};
use crate::text::Word;
use crate::{Error, ErrorKind, Limits, Notation, Stochastic};
use positions::Marked;

/// Graphviz cannot lay out more than this in a form that anyone could read.
const MOST_POSITIONS: usize = 10_000;
/// What [`draw::penney_table`] takes; a larger table is refused before it is computed.
const MOST_PATTERNS: usize = 256;

#[derive(Debug, clap::Args)]
#[command(after_help = format!("\
Pictures, in SVG or with --tikz for LaTeX:
  RULESET POSITION       a game with a board; - reads the position from standard input
  thermograph GAME [vs GAME]...
                         each GAME is an expression, or RULESET POSITION
  tree GAME --svg        the textbook's tree, with Left's options to the left
  sequence RULESET --up-to N
  table LENGTH           Penney's table as a heat map
  pig GOAL               when to hold in Pig

Graphs, for Graphviz:
  graph RULESET POSITION every position that play can reach
  tree GAME              a canonical form; of a position, the same as `graph`
  penney PATTERN...      the automaton of a race
  decision FILE          a decision file
{}

Examples:
  winways draw hackenbush '0-1:b 1-2:r 1-1:g' > flower.svg
  winways draw domineering 3x4 --mark left > board.svg
  winways draw thermograph '{{{{5|3}}|-1}}' > thermograph.svg
  winways draw thermograph '{{4|1}}' vs domineering 2x3 --tikz > thermographs.tex
  winways draw tree domineering 2x3 --svg --depth 2 > tree.svg
  winways draw penney HHT HTT | dot -Tsvg > race.svg", loopy::PICTURES))]
pub struct Arguments {
    /// The kind of picture, or a ruleset
    kind: String,
    /// What to draw
    #[arg(required = true)]
    subject: Vec<String>,
    /// Whose winning move to mark [default: both in Hackenbush and towers, none on a board]
    #[arg(long, value_name = "WHOSE")]
    mark: Option<Marked>,
    /// The text above the picture, in place of the usual one
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Print TikZ, for LaTeX with the packages tikz and amsmath
    #[arg(long, conflicts_with = "svg")]
    tikz: bool,
    /// Print SVG, which is the default for all but a tree
    #[arg(long)]
    svg: bool,
    /// Stop a tree after this many moves; it is then SVG or TikZ
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// The largest heap of a sequence
    #[arg(long, value_name = "N", default_value_t = 200)]
    up_to: u64,
    #[command(flatten)]
    symbols: Symbols,
    #[command(flatten)]
    graphs: Graphs,
}

enum Drawn {
    Picture(Picture),
    /// In Graphviz's language.
    Graph(String),
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    if session.options.json || session.options.fields.is_some() {
        return Err(Failure::usage(
            "`draw` prints SVG, TikZ or Graphviz, so it takes no --json or --fields",
        ));
    }
    let kind = arguments.kind.to_ascii_lowercase();
    if arguments.depth.is_some() && kind != "tree" {
        return Err(Failure::usage("--depth is for `draw tree`"));
    }
    if (arguments.svg || arguments.tikz)
        && ["graph", "penney", "decision", "stopper"].contains(&&*kind)
    {
        return Err(Failure::usage(format!(
            "`draw {kind}` prints Graphviz, so it takes no --svg or --tikz; pipe it to `dot -Tsvg` or `dot -Tpdf`"
        )));
    }
    let text = match drawn(&kind, arguments, session)? {
        Drawn::Picture(picture) if arguments.tikz => picture.tikz(),
        Drawn::Picture(picture) => picture.svg(),
        Drawn::Graph(dot) => dot,
    };
    session.hide_progress();
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn drawn(kind: &str, arguments: &Arguments, session: &Session) -> Result<Drawn, Failure> {
    if kind == "decision" {
        let game = decision::file(&arguments.subject.join(" "), session)?;
        let dot = game.with_limits(few_positions(session)).graphviz();
        return Ok(Drawn::Graph(dot.map_err(too_large)?));
    }
    let words = match &arguments.subject[..] {
        [dash] if dash == "-" => {
            vec![String::from_utf8_lossy(&read_file("-", session)?).into_owned()]
        }
        words => words.to_vec(),
    };
    let subject = words.join(" ");
    if let Some(dot) = loopy::picture(kind, &subject, None, session)? {
        return Ok(Drawn::Graph(dot));
    }
    let caption = |usual: String| arguments.caption.clone().unwrap_or(usual);
    let limits = session.limits();
    Ok(Drawn::Picture(match kind {
        "tree" => return trees::tree(&words, arguments, session),
        "graph" => {
            let (names, positions) = games::terms(&arguments.subject, session)?;
            let rulesets = Rulesets::named(&names, arguments.graphs, session)?;
            return trees::graph(&rulesets, &positions, session);
        }
        "penney" => return race(arguments, session),
        "thermograph" => thermographs::picture(&words, arguments, session)?,
        "sequence" => {
            let values = sequence::named(&subject, session)?.with_limits(limits);
            let caption = caption(format!("The nim-sequence of {subject}"));
            Picture::sequence(&values, arguments.up_to, &caption)?
        }
        "table" => {
            let unreadable =
                |_| Failure::usage(format!("expected the patterns' length, found `{subject}`"));
            let (length, symbols) = (
                subject.parse().map_err(unreadable)?,
                arguments.symbols.distribution(&[])?,
            );
            let table = Table::new(length, &symbols, &limits.max_positions(MOST_PATTERNS))
                .map_err(reworded(format!(
                    "a picture shows at most {MOST_PATTERNS} patterns"
                )))?;
            Picture::penney_table(&table, &caption("Penney's game".to_owned()))?
        }
        "pig" => {
            let pig = Pig::new(Word::new(&subject).count("a goal in points")?)?;
            let solver = &mut crate::decision::Solver::new(pig).with_limits(limits);
            Picture::pig_boundary(
                solver,
                &caption(format!("When to hold in Pig to {}", pig.goal())),
            )?
        }
        _ => positions::picture(
            &arguments.kind,
            &subject,
            arguments.graphs,
            arguments.mark,
            arguments.caption.as_deref(),
            session,
        )?,
    }))
}

fn race(arguments: &Arguments, session: &Session) -> Result<Drawn, Failure> {
    let patterns = &arguments.subject;
    let symbols = arguments.symbols.distribution(patterns)?;
    let race = Race::new(patterns.iter().map(|pattern| pattern.chars()), symbols)?;
    let state = |at: &usize| race.format_position(at);
    let toss = |at: &usize, symbol: &char| format!("{symbol} {}", race.probability(at, symbol));
    let dot =
        draw::graphviz_with_labels(&race, &race.start(), &few_positions(session), state, toss);
    Ok(Drawn::Graph(dot.map_err(too_large)?))
}

fn few_positions(session: &Session) -> Limits {
    session.limits().max_positions(MOST_POSITIONS)
}

fn too_large(error: Error) -> Error {
    reworded(format!("a graph shows at most {MOST_POSITIONS} positions"))(error)
}

/// For `map_err`: the bound on positions here is the picture's, which no flag raises.
fn reworded(message: String) -> impl FnOnce(Error) -> Error {
    move |error| match error.limit() {
        Some(crate::Limit::Positions) => Error::new(ErrorKind::Limit, message),
        _ => error,
    }
}
