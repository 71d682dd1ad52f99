//! Graph files. The saved samples must open in every later release.

use winways::Player::{Left, Right};
use winways::retrograde::rulesets::GraphGame;
use winways::{Limit, Limits};

fn graph<const N: usize>(edges: [(&str, &str, Option<winways::Player>); N]) -> GraphGame<String> {
    GraphGame::new(edges.map(|(from, to, owner)| (from.to_owned(), to.to_owned(), owner)))
}

fn fault(text: &str) -> String {
    text.parse::<GraphGame<String>>().unwrap_err().to_string()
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
        let bytes = std::fs::read(format!(
            "{}/tests/data/graphs/{name}",
            env!("CARGO_MANIFEST_DIR")
        ));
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
fn only_from_and_to_make_a_header() {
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
    assert!(fault("a b\n\nc").starts_with("line 3: expected 2 or 3 fields"));
    assert_eq!(fault("a,b\nb,,left"), "line 2: a state's name is empty");
    assert!(fault("# nothing\n").starts_with("the file has no moves"));
}

#[test]
fn two_spellings_of_a_state_are_refused() {
    assert!(fault("1,2.0\n2,3").starts_with("`2.0` and `2` are one number"));
    assert!(fault("1,２\n2,3").starts_with("`２` and `2` differ only in the width"));
    assert!("1,2.0\n2.0,2\n2,3".parse::<GraphGame<String>>().is_ok());
}

#[test]
fn reading_keeps_to_the_limits() {
    let error =
        GraphGame::from_bytes(b"a b\nc d", &Limits::default().max_positions(3)).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Positions));
}
