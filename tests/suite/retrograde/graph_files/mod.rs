//! Graph files. The saved samples must open in every later release.

mod layouts;
mod quotes;

use winways::Player::{Left, Right};
use winways::retrograde::rulesets::{GraphFormat, GraphGame, GraphReader};
use winways::{Either, Game, Limit, Limits, WarningKind};

use crate::common::data;

fn graph<const N: usize>(edges: [(&str, &str, Option<winways::Player>); N]) -> GraphGame<String> {
    GraphGame::new(edges.map(|(from, to, owner)| (from.to_owned(), to.to_owned(), owner)))
}

fn fault(text: &str) -> String {
    text.parse::<GraphGame<String>>().unwrap_err().to_string()
}

/// The graph's lines, with ` | ` between them; and the warnings' kinds and lines.
fn read(mut reader: GraphReader, text: &str) -> (String, Vec<(WarningKind, usize)>) {
    let graph = (reader.read(text.as_bytes())).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(graph.to_string().parse().as_ref(), Ok(&graph), "{text:?}");
    let lines = Vec::from_iter(graph.to_string().lines().skip(1).map(str::to_owned));
    let warnings = reader
        .warnings()
        .iter()
        .map(|w| (w.kind(), w.line().unwrap()));
    (lines.join(" | "), warnings.collect())
}

#[test]
fn saved_samples_open() {
    let expected = graph([
        ("start", "hall", None),
        ("hall", "start", None),
        ("hall", "cellar", Some(Left)),
        ("hall", "attic", Some(Right)),
        ("attic", "start", None),
        ("cellar", "trap", Some(Left)),
        ("cellar", "attic", Some(Right)),
    ]);
    for name in ["plain.txt", "spreadsheet.csv", "titled.csv", "utf-16.tsv"] {
        let bytes = std::fs::read(data(&format!("graphs/{name}")));
        let found = GraphGame::from_bytes(&bytes.unwrap(), &Limits::default());
        assert_eq!(found.as_ref(), Ok(&expected), "{name}");
    }
}

#[test]
fn what_is_printed_reads_back() {
    let odd = graph([
        ("from", "to", None),
        ("a b", "say \"no\"", Some(Left)),
        ("#1", "x,y;z", Some(Right)),
        ("left", "right", None),
    ]);
    assert_eq!(odd.to_string().parse(), Ok(odd));
}

#[test]
fn a_header_alone_is_a_move_unless_it_is_from_and_to() {
    assert_eq!("FROM,TO\na,b".parse(), Ok(graph([("a", "b", None)])));
    assert_eq!(
        "source target".parse(),
        Ok(graph([("source", "target", None)]))
    );
}

#[test]
fn a_header_picks_the_columns() {
    let expected = Ok(graph([("a", "b", Some(Left)), ("b", "c", None)]));
    assert_eq!("player,to,from\nleft,b,a\n,c,b".parse(), expected);
    assert_eq!(
        "from;to;player;note\na;b;left;\n;;;unused\nb;c;;last".parse(),
        expected
    );
}

#[test]
fn quoted_separators_are_names_and_no_empty_row() {
    let expected = graph([("a", ",", None), (",", ";;", None), (";;", "\"", None)]);
    assert_eq!(expected.to_string().parse(), Ok(expected.clone()));
    let text = "a;\",\"\n\"\";\"\"\n\",\";\";;\"\n\",,\"\n,,\n\";;\";\"\"\"\"";
    assert_eq!(text.parse(), Ok(expected));
}

#[test]
fn faults_name_their_line() {
    assert_eq!(
        fault("a b\nb c lfet"),
        "line 2: expected `left`, `right` or nothing after the two states, found `lfet`"
    );
    assert!(fault("a b lfet\nb c").starts_with("line 1: expected `left`"));
    assert!(fault("a b\n\nc d e f").starts_with("line 3: expected 2 or 3 fields"));
    assert_eq!(fault("a,b\nb,,left"), "line 2: a state's name is empty");
    assert!(fault("# nothing\n").starts_with("the file has no moves"));
}

#[test]
fn two_spellings_of_a_state_are_refused() {
    assert!(fault("1,2.0\n2,3").starts_with("line 2: `2.0` and `2` are one number"));
    assert!(fault("1,２\n2,3").starts_with("line 2: `２` and `2` differ only in the width"));
    assert!("1,2.0\n2.0,2\n2,3".parse::<GraphGame<String>>().is_ok());
}

#[test]
fn reading_keeps_to_the_limits() {
    let error =
        GraphGame::from_bytes(b"a b\nc d", &Limits::default().max_positions(3)).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Positions));
}

#[test]
fn a_counted_file_has_every_state_that_it_counts() {
    let reader = |format| GraphReader::new().with_format(format);
    for (text, expected) in [
        ("4 2\n1 2\n2 4 left", "1 2 | 2 4 left | 3"),
        ("3 1\n0 1", "0 1 | 2"),
        ("3 1\na b\nc", "a b | c"),
    ] {
        assert_eq!(
            read(reader(GraphFormat::Counted), text),
            (expected.to_owned(), vec![])
        );
    }
    assert_eq!(
        read(reader(GraphFormat::List), "2 1\n1 2"),
        ("2 1 | 1 2".to_owned(), vec![])
    );
    for (text, cause) in [
        ("3 2\n1 2", "counts 2 moves, but the file has 1"),
        ("2 2\n1 2\n2 3", "counts 2 states, but the file has 3"),
        ("a b", "opens with two numbers"),
        ("9999999999999 0", "memory"),
    ] {
        let error = reader(GraphFormat::Counted)
            .read(text.as_bytes())
            .unwrap_err();
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn refusals_name_the_real_cause() {
    for (text, cause) in [
        ("digraph { a -> b }", "Graphviz"),
        (
            "// made by dot\nstrict digraph \"g\"\n{\na -> b\n}",
            "Graphviz",
        ),
        ("a -> b", "Graphviz"),
        ("graph [\n  node [\n    id 0\n  ]\n]", "GML"),
        ("from,player\na,left", "column `to` is missing"),
        (",source\n0,a", "column `to` is missing"),
        ("from,to,colour\na,b,blue", "found `blue`"),
        ("a b\nstart end lfet", "found `lfet`"),
        ("from to player\na b\nto from player\nc b", "another order"),
        ("from to player\na b\ntarget source lfet", "found `lfet`"),
        ("from,to\na,#REF!", "#REF!"),
        ("1 2 5\n2 3 7", "name it in a header"),
        ("0 1 1 0\n1 0 0 0", "not a matrix"),
    ] {
        assert!(fault(text).contains(cause), "{text:?}: {}", fault(text));
    }
}

#[test]
fn a_graph_is_impartial_if_every_move_is_open_to_both() {
    let impartial = |text: &str| text.parse::<GraphGame<String>>().unwrap().to_impartial();
    assert!(impartial("a b left\na c right").is_none());
    let graph = impartial("a b left\na b right\nb c").unwrap();
    assert!(graph.moves(&"a".to_owned(), Either).eq(["b"]));
}

#[test]
fn the_largest_number_is_a_name_like_any_other() {
    let graph: GraphGame<String> = format!("0 {}\n0 1\n", usize::MAX).parse().unwrap();
    assert_eq!((graph.states().len(), graph.edges().count()), (3, 2));
}
