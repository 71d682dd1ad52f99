//! Random tables whose meaning is known, laid out as people save them. Their names and titles are
//! chosen to mislead: they hold a header's words, and the other separators.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use winways::decision::Process;
use winways::markov::{Chain, ChainReader};
use winways::retrograde::rulesets::{GraphGame, GraphReader};
use winways::{BigRational, Error, Game, Mixed, Notation, Player};

use crate::common::seeded;

#[rustfmt::skip]
const NAMES: &[&str] = &[
    "a", "b", "hall", "0", "1", "12", "from", "to", "source", "target", "next", "state", "start",
    "end", "left", "player", "weight", "dead end", "to do", "x,y", "p;q", "u|v", "{'a'}", "café",
];
const TITLES: &[&str] = &[
    "My little game",
    "Moves from here to there",
    "Next state table",
    "Source: the book, page 3",
    "Made in May; checked in June",
    "# from to",
];
const SEPARATORS: &[&str] = &[",", ";", "\t", " ", ", ", "|"];
const ENDS: &[[&str; 2]] = &[["from", "to"], ["From", "To"], ["source", "target"]];

/// The headings of the third column, and what it holds for a graph and for a chain.
const PLAYERS: Kind = Kind {
    headings: &["player", "Mover"],
    cells: &["left", "R", "both", ""],
};
const CHANCES: Kind = Kind {
    headings: &["probability", "p", "weight"],
    cells: &["1", "1.0", "100%", "1/1"],
};

struct Kind {
    headings: &'static [&'static str],
    cells: &'static [&'static str],
}

type Row = [&'static str; 3];

#[derive(Clone, Debug)]
struct Header {
    headings: Row,
    /// The field that stands in each column. The fourth is a note.
    order: Vec<usize>,
    has_index: bool,
    /// Whether it comes again before the last row.
    is_repeated: bool,
}

#[derive(Clone, Debug)]
struct Table {
    rows: Vec<Row>,
    header: Option<Header>,
    title: Option<&'static str>,
    separator: &'static str,
    quotes_all: bool,
    ending: &'static str,
}

/// No two rows begin with one state, so that a chain's steps are all certain.
fn rows(kind: &Kind) -> impl Strategy<Value = Vec<Row>> + use<> {
    let rests = prop::collection::vec((select(NAMES), select(kind.cells)), 2..7);
    (Just(NAMES.to_vec()).prop_shuffle(), rests).prop_map(|(states, rests)| {
        let row = |(from, (to, third))| [from, to, third];
        states.into_iter().zip(rests).map(row).collect()
    })
}

fn header(kind: &Kind) -> impl Strategy<Value = Header> + use<> {
    let usual = || (3..5usize).prop_map(|width| Vec::from_iter(0..width));
    let order = prop_oneof![usual(), usual().prop_shuffle()];
    let flags = prop::array::uniform2(prop::bool::weighted(0.25));
    (select(ENDS), select(kind.headings), order, flags).prop_map(
        |([from, to], third, order, [has_index, is_repeated])| Header {
            headings: [from, to, third],
            order,
            has_index,
            is_repeated,
        },
    )
}

prop_compose! {
    fn table(kind: &Kind, has_header: bool)(
        rows in rows(kind),
        header in header(kind),
        title in prop::option::of(select(TITLES)),
        separator in select(SEPARATORS),
        quotes_all in prop::bool::weighted(0.2),
        ending in select(&["\n", "\r\n"][..]),
    ) -> Table {
        let header = has_header.then_some(header);
        Table { rows, header, title, separator, quotes_all, ending }
    }
}

impl Table {
    /// Whether, with no header, the text may be another graph too: the separator splits its title, a
    /// move has a header's words, or a name holds a separator.
    fn is_ambiguous(&self) -> bool {
        let is_split = |text: &&str| text.contains([' ', ',', ';']);
        let is_heading =
            |name: &&str| ["from", "to", "source", "target", "next", "state"].contains(name);
        self.title
            .is_some_and(|title| title.contains(&self.separator[..1]))
            || self.rows.iter().any(|row| row[..2].iter().all(is_heading))
            || self.rows.iter().any(|row| row.iter().any(is_split))
    }

    fn line(&self, index: &str, [from, to, third]: Row, note: &str) -> String {
        let mut cells = vec![from, to, third];
        if let Some(header) = &self.header {
            let fields = header.order.iter().map(|&at| [from, to, third, note][at]);
            cells = (header.has_index.then_some(index).into_iter().chain(fields)).collect();
        }
        let is_spaced = self.separator == " ";
        let quote = |cell: &&str| {
            let splits = cell.contains(&self.separator[..1]);
            match self.quotes_all || splits || (is_spaced && cell.is_empty()) {
                true => format!("\"{cell}\""),
                false => (*cell).to_owned(),
            }
        };
        Vec::from_iter(cells.iter().map(quote)).join(self.separator)
    }

    fn text(&self) -> String {
        let mut lines = Vec::from_iter(self.title.map(str::to_owned));
        for (at, &row) in self.rows.iter().enumerate() {
            if let Some(header) = &self.header
                && (at == 0 || (header.is_repeated && at + 1 == self.rows.len()))
            {
                lines.push(self.line("", header.headings, "note"));
            }
            lines.push(self.line(&at.to_string(), row, "ok"));
        }
        lines.join(self.ending) + self.ending
    }

    fn graph(&self) -> GraphGame<String> {
        GraphGame::new(self.rows.iter().map(|&[from, to, player]| {
            let owner = match player {
                "left" => Some(Player::Left),
                "R" => Some(Player::Right),
                _ => None,
            };
            (from.to_owned(), to.to_owned(), owner)
        }))
    }

    fn steps(&self) -> BTreeSet<[String; 2]> {
        let ends = |&[from, to, _]: &Row| [from, to].map(str::to_owned);
        self.rows
            .iter()
            .map(ends)
            .filter(|[from, to]| from != to)
            .collect()
    }

    fn chain(&self) -> Chain<String> {
        let certain = BigRational::from_integer(1.into());
        let step = |&[from, to, _]: &Row| (from.to_owned(), to.to_owned(), certain.clone());
        Chain::from_transitions(self.rows.iter().map(step)).unwrap()
    }
}

/// The steps from one state to another, in a chain file that is read as a decision file.
fn decision_steps(text: &str) -> Result<BTreeSet<[String; 2]>, Error> {
    let process: &Process = &text.parse()?;
    let steps = process.states().flat_map(|from| {
        let step =
            move |mv| [from, process.play(&from, &mv)].map(|at| process.format_position(&at));
        let actor = process.turn(&from).into_iter();
        Vec::from_iter(
            actor
                .flat_map(|actor| process.moves(&from, actor))
                .map(step),
        )
    });
    Ok(steps.filter(|[from, to]| from != to).collect())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_graph_that_opens_with_a_header_is_read_as_it_was_meant(table in table(&PLAYERS, true)) {
        // Between spaces, a row such as `5 a left` is a move with its number, or one with a player.
        prop_assume!(table.separator != " " || table.rows.iter().all(|row| row[1] != "left"));
        let text = Table { title: None, ..table.clone() }.text();
        prop_assert_eq!(text.parse(), Ok(table.graph()), "{}", text);
    }

    #[test]
    fn a_chain_that_opens_with_a_header_is_read_as_it_was_meant(table in table(&CHANCES, true)) {
        let text = Table { title: None, ..table.clone() }.text();
        prop_assert_eq!(text.parse(), Ok(table.chain()), "{}", text);
        prop_assert_eq!(decision_steps(&text), Ok(table.steps()), "{}", text);
    }

    #[test]
    fn no_graph_is_misread_in_silence(table in prop_oneof![
        table(&PLAYERS, true),
        table(&PLAYERS, false).prop_filter("ambiguous", |table| !table.is_ambiguous()),
    ]) {
        let mut reader = GraphReader::new();
        if let (Ok(graph), []) = (reader.read(table.text().as_bytes()), reader.warnings()) {
            prop_assert_eq!(graph, table.graph(), "{}", table.text());
        }
    }

    #[test]
    fn no_chain_is_misread_in_silence(table in prop_oneof![table(&CHANCES, true), table(&CHANCES, false)]) {
        let mut reader = ChainReader::new();
        if let (Ok(chain), []) = (reader.read(table.text().as_bytes()), reader.warnings()) {
            prop_assert_eq!(chain, table.chain(), "{}", table.text());
        }
    }
}
