//! `winways solve`.

use crate::catalogue::{Family, Rules};
use crate::command::failure::Failure;
use crate::command::games::{self, Rulesets, Solvable};
use crate::command::graphs::Graphs;
use crate::command::report::Report;
use crate::command::session::Session;
use crate::command::{
    decision, input, loopy, measures, misere, rulesets, scored, short, value, verdicts,
};

#[derive(Debug, clap::Args)]
#[command(
    override_usage = "winways solve [OPTIONS] RULESET POSITION [+ RULESET POSITION]...",
    after_help = format!("{}

Fields: those of `value`, and nimber, winning_moves, truncated. For chase and graph: left_first,
right_first, and the others if --fields names them. With cycles, the first winning move listed
for a player makes progress.
{}

{}

{}

Examples:
  winways solve nim 3,4,5
  winways solve domineering 6x6 --fields outcome
  winways solve nim 3,4 + towers WBB + domineering 2x3
  winways solve chase:20 '1,1 20,20' --json
  winways solve fox-and-geese 'x.x.|....|..o.' + value under
  winways solve graph:moves.txt start --fields nimber
  winways solve cram - --json < boards.txt", rulesets::LIST, misere::FIELDS_HELP, scored::HELP, decision::HELP)
)]
pub struct Arguments {
    /// A ruleset and a position, or several joined by `+`; the position `-` reads one a line
    #[arg(required = true, value_name = "GAME")]
    words: Vec<String>,
    /// Whoever moves last loses
    #[arg(long)]
    misere: bool,
    #[command(flatten)]
    turn: scored::Turn,
    #[command(flatten)]
    graphs: Graphs,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<(), Failure> {
    let (names, positions) = games::terms(&arguments.words, session)?;
    let rulesets = Rulesets::named(&names, arguments.graphs, session)?;
    arguments.turn.check(&names, &rulesets)?;
    if arguments.misere {
        return misere::solve(&rulesets.misere()?, positions, session);
    }
    match rulesets
        .alone()
        .cloned()
        .map(|rules| (rules.family(), rules))
    {
        Some((Family::Scored, rules)) => scored::solve(&rules, positions, arguments.turn, session),
        Some((Family::Decision, rules)) => decision::solve(&rules, positions, session),
        Some((_, rules)) if rules.has_verdicts() => {
            verdicts::solve(&rules, &rulesets.impartial(true), positions, session)
        }
        _ => sum(rulesets, positions, session),
    }
}

/// Games that are won by moving last.
fn sum(rulesets: Rulesets, positions: Vec<String>, session: &Session) -> Result<(), Failure> {
    rulesets.require_last_move()?;
    let mut asked = session.options.fields.iter().flatten();
    let is_impartial = asked.any(|name| matches!(name.trim(), "nimber" | "grundy"));
    let rulesets = rulesets.impartial(is_impartial);
    let has_graph = rulesets.rules().any(Rules::has_verdicts);
    input::for_each(session, positions, |positions| {
        let game = match rulesets.solvable(positions, session)? {
            Solvable::Short(game) => game,
            Solvable::Loopy(game) => return loopy::solve(&game, is_impartial, session),
        };
        let (mut usual, mut extra) = (short::fields(), value::extra_fields());
        if game.is_impartial() && !session.options.json {
            // A nimber's stops and temperature tell a person nothing.
            extra.splice(..0, usual.drain(2..measures::FIELDS.len()));
        }
        let mut report = Report::new(session, &usual, &extra)?;
        short::describe(&mut report, &game, has_graph, session)?;
        report.finish()
    })
}
