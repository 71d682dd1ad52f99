//! From a graph file's lines to its graph.

use std::borrow::Cow;

use super::row::{edge, fault, is_player, is_repeated_header, missing_column};
use crate::error::Error;
use crate::limits::Meter;
use crate::records::cell::{is_numeric, is_total, whole};
use crate::records::{Counts, Records, Spelling, Titles, WarningKind, Warnings, lookalikes};
use crate::retrograde::rulesets::graph::{Builder, GraphGame};
use crate::text::abridge;

/// Where a state stands in the file.
struct Mentions {
    first_line: usize,
    /// The first line that begins with it, or 0.
    own_line: usize,
    count: usize,
}

pub(super) struct Moves {
    builder: Builder<String>,
    mentions: Vec<Mentions>,
    /// The lines that are moves.
    rows: usize,
    /// The bytes of the file and the names.
    held: usize,
    warnings: Warnings,
}

impl Moves {
    pub(super) fn new(file_bytes: usize) -> Self {
        Self {
            builder: Builder::new(),
            mentions: Vec::new(),
            rows: 0,
            held: file_bytes,
            warnings: Warnings::default(),
        }
    }

    /// Reads every line but that of the `counts`.
    pub(super) fn read(
        &mut self,
        records: &mut Records,
        counts: Option<Counts>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        // Only the first lines chose the player's column.
        let doubt = "a column that is ignored has a player on this line; if it holds the players, \
                     call it `player`";
        records.doubt_ignored(is_player, doubt, meter)?;
        let mut titles = Titles::default();
        let may_have_title = !records.has_header() && counts.is_none();
        let (mut first_move, mut lone, mut total) = (None, Vec::new(), None);
        let (mut all_name_players, mut irregular) = (true, Vec::new());
        while let Some(record) = records.read()? {
            let (fields, line) = (&record.fields[..], record.line);
            let is_above = may_have_title && self.rows == 0;
            if fields.is_empty() || counts.is_some_and(|counts| counts.line == line) {
                // It is the counts, or has something only in a column that is ignored.
            } else if let Some((from, to, owner)) = edge(fields) {
                if is_above {
                    let missing = missing_column(fields).map(|error| error.at_line(line));
                    first_move = Some((line, record.is_irregular, missing));
                } else {
                    all_name_players = all_name_players && (is_player(from) || is_player(to));
                }
                let (state, to) = (self.begin(from, line), self.state(to, line));
                self.builder.add(state, to, owner);
                self.rows += 1;
                if record.is_irregular && !is_above {
                    irregular.push(([state, to], line));
                }
                total = (is_total(from) && is_numeric(&fields[1])).then_some(state);
            } else if is_repeated_header(fields) {
                // Files that were joined each bring their header.
            } else if titles.admit(fields, is_above, || {
                missing_column(fields).map_or_else(|| fault(record), |error| error.at_line(line))
            }) {
                // The end of the file decides whether it is a title.
            } else if let ([name], false) = (fields, is_above) {
                let state = self.begin(name, line);
                lone.push(state);
                total = is_total(name).then_some(state);
            } else {
                let title = titles.iter().next().filter(|_| is_above);
                return Err(title.map_or_else(|| fault(record), |title| title.fault.clone()));
            }
            self.hold(meter)?;
        }
        // A mistyped first move must not pass for a title.
        let is_state = |field: &Cow<str>| self.builder.find(&**field).is_some();
        // Nor must an index stand in for a column that is missing.
        let is_short =
            |fields: &[Cow<str>]| records.is_over_index(fields) && missing_column(fields).is_some();
        let is_faulty = |fields: &[Cow<str>]| {
            self.rows == 0 || fields.iter().take(2).any(is_state) || is_short(fields)
        };
        if let Some(title) = titles.iter().find(|title| is_faulty(&title.fields)) {
            return Err(title.fault.clone());
        }
        if self.rows == 0 && counts.is_none() {
            return Err(Error::parse(
                "the file has no moves; each line is `from to [left|right]`",
            ));
        }
        let is_apart = self.rows > 1 && self.mentions.iter().take(2).all(|state| state.count == 1);
        match first_move.filter(|_| is_apart) {
            Some((_, _, Some(missing))) if all_name_players => return Err(missing),
            Some((line, _, Some(_))) => {
                let doubt = "this line is read as a move, but shares no state with the others; if it \
                             is a header, a graph needs the columns `from` and `to`";
                self.warnings.add(WarningKind::Layout, line, doubt);
            }
            Some((line, true, None)) => {
                let doubt = "this line is read as a move, but is separated unlike the others and \
                             shares no state with them; if it is a title, put # before it";
                self.warnings.add(WarningKind::Layout, line, doubt);
            }
            _ => {}
        }
        if let Some(total) = total
            .map(|state| &self.mentions[state])
            .filter(|t| t.count == 1)
        {
            let doubt = "the last row is read as a state; if it holds totals, remove it";
            self.warnings
                .add(WarningKind::Layout, total.own_line, doubt);
        }
        self.doubt_lone_states(&lone);
        self.doubt_split_names(&irregular);
        Ok(())
    }

    fn state(&mut self, name: &str, line: usize) -> usize {
        let state = self.builder.find(name).unwrap_or_else(|| {
            self.mentions.push(Mentions {
                first_line: line,
                own_line: 0,
                count: 0,
            });
            self.held += 2 * (name.len() + size_of::<Mentions>());
            self.builder.number(name.to_owned())
        });
        self.mentions[state].count += 1;
        state
    }

    /// The state with which a line begins.
    fn begin(&mut self, name: &str, line: usize) -> usize {
        let state = self.state(name, line);
        if self.mentions[state].own_line == 0 {
            self.mentions[state].own_line = line;
        }
        state
    }

    fn hold(&self, meter: &mut Meter) -> Result<(), Error> {
        meter.hold(self.mentions.len(), self.held + self.builder.bytes())?;
        meter.tick()
    }

    /// A name alone may be a move that has lost a state, or that was not split.
    fn doubt_lone_states(&mut self, lone: &[usize]) {
        const SEPARATORS: [&str; 6] = [",", ";", "\t", "|", " ", "->"];
        if lone.is_empty() {
            return;
        }
        let names = self.builder.states();
        let is_in_moves = |&(state, _): &(usize, &String)| {
            self.mentions[state].count > 1 || self.mentions[state].own_line == 0
        };
        let in_moves = || names.iter().enumerate().filter(is_in_moves);
        let unusual = SEPARATORS
            .map(|mark| Some(mark).filter(|mark| in_moves().all(|(_, name)| !name.contains(mark))));
        for &state in lone {
            if unusual
                .iter()
                .flatten()
                .any(|mark| names[state].contains(mark))
            {
                let doubt = format!(
                    "`{}` is read as one state with no move; if it is a move, separate its fields \
                     as the other lines do, and if it is a remark, put # before it",
                    abridge(&names[state])
                );
                (self.warnings).add(WarningKind::Layout, self.mentions[state].own_line, doubt);
            }
        }
    }

    /// A move that is separated unlike the others may be one name, as `New York` is among commas.
    fn doubt_split_names(&mut self, moves: &[([usize; 2], usize)]) {
        if moves.is_empty() {
            return;
        }
        let mut elsewhere = Vec::from_iter(self.mentions.iter().map(|state| state.count));
        (moves.iter().flat_map(|(states, _)| states)).for_each(|&state| elsewhere[state] -= 1);
        for &(states, line) in moves {
            if states.iter().all(|&state| elsewhere[state] == 0) {
                let doubt = "this line is read as a move, but is separated unlike the others and \
                             shares no state with them; if it is one name, put quotes round it";
                self.warnings.add(WarningKind::Layout, line, doubt);
            }
        }
    }

    /// Warns if the first move may rather count the states and the moves after it.
    pub(super) fn doubt(&mut self, counts: Counts) {
        let on_first = |state: &&Mentions| state.first_line == counts.line;
        let own = self.mentions.iter().take_while(on_first);
        let others = self.mentions.len() - own.clone().filter(|state| state.count == 1).count();
        let is_one_more = counts.rows.checked_add(1) == Some(self.rows);
        if own.count() > 0 && is_one_more && others <= counts.states {
            let doubt = "this line is read as a move, but may count the states and the moves; say \
                         which with `GraphFormat::List` or `GraphFormat::Counted`";
            self.warnings.add(WarningKind::Layout, counts.line, doubt);
        }
    }

    /// Holds the file to its `counts`, and adds the numbered states that it does not name.
    pub(super) fn complete(&mut self, counts: Counts, meter: &mut Meter) -> Result<(), Error> {
        let wrong = |what: &str, said: usize, found: usize| {
            let message = format!("this line counts {said} {what}, but the file has {found}");
            Err(Error::parse(message).at_line(counts.line))
        };
        if counts.rows != self.rows {
            return wrong("moves", counts.rows, self.rows);
        }
        let number = |name: &String| whole(name).filter(|number| number.to_string() == *name);
        let numbers: Option<Vec<usize>> = self.builder.states().iter().map(number).collect();
        let first = usize::from(!numbers.iter().flatten().any(|&number| number == 0));
        if numbers.is_some_and(|all| all.iter().all(|number| number - first < counts.states)) {
            meter.hold(
                counts.states,
                counts.states.saturating_mul(size_of::<Mentions>()),
            )?;
            for number in 0..counts.states {
                self.state(&(number + first).to_string(), counts.line);
                self.hold(meter)?;
            }
        }
        if self.mentions.len() > counts.states {
            return wrong("states", counts.states, self.mentions.len());
        }
        Ok(())
    }

    pub(super) fn finish(
        self,
        is_strict: bool,
        warnings: &mut Warnings,
    ) -> Result<GraphGame<String>, Error> {
        warnings.append(self.warnings);
        let spelling = Spelling {
            remedy: "put the dead end's name on a line by itself",
            is_strict,
        };
        let (names, mentions) = (self.builder.states(), &self.mentions);
        for pair in lookalikes(names, |state| mentions[state].own_line == 0) {
            let place = |state: usize| match &mentions[state] {
                Mentions {
                    own_line: 0,
                    first_line: line,
                    ..
                }
                | Mentions { own_line: line, .. } => (&*names[state], *line),
            };
            spelling.check([place(pair.0), place(pair.1)], warnings)?;
        }
        Ok(self.builder.finish())
    }
}
