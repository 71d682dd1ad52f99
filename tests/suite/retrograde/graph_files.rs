//! Graph files. The saved samples must open in every later release.

use proptest::prelude::*;
use winways::Player::{Left, Right};
use winways::retrograde::rulesets::{GraphFormat, GraphGame, GraphReader};
use winways::{Either, Game, Limit, Limits, WarningKind};

use crate::common::{samples, seeded};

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
fn pandas_r_and_networkx_write_the_same_graph() {
    for (_, bytes) in samples("tools/graphs", 8) {
        let text = String::from_utf8(bytes).unwrap();
        let expected = ("a b | a c | b c".to_owned(), vec![]);
        assert_eq!(read(GraphReader::new(), &text), expected, "{text}");
    }
}

#[test]
fn layouts_that_leave_no_doubt() {
    for (text, expected) in [
        ("to,from\nb,a", "a b"),
        ("target source\nb a", "a b"),
        ("target source\nb a left", "a b left"),
        ("target source player\nb a", "a b"),
        ("id from to\n7 a b", "a b"),
        (
            "Moves from here to there\na 1\ta 2\tL",
            "\"a 1\" \"a 2\" left",
        ),
        ("from to note player\na b left", "a b left"),
        ("from to note player\na b x \"\"", "a b"),
        ("to from note player\nb a x\nc b y left", "a b | b c left"),
        (
            "note source target player\nx a b L\nx b c\nx c p;q R",
            "a b left | b c | c \"p;q\" right",
        ),
        (",next,state\n0,b,a", "a b"),
        ("to from side\nb a left", "a b left"),
        ("source target weight\na b 3\nc d", "a b | c d"),
        (",source,target\n0,a,L\n1,a,R", "a L | a R"),
        ("Source to sink\nMy little game\nfrom to\na b", "a b"),
        ("From A to B\nplayer from to\nL a b", "a b left"),
        ("From:,May,To:,June\nfrom,to,player\na,b,L", "a b left"),
        ("source,target,count\na,b,3\nb,c,1", "a b | b c"),
        ("from,to,weight,who\na,b,3,left", "a b left"),
        ("from,to,label\na,b,left\nb,c,", "a b left | b c"),
        ("from to\n1 2 left\n2 3 right", "1 2 left | 2 3 right"),
        ("  from to\n1 a l\n2 l b", "a l | l b"),
        ("My game\nfrom to\na b", "a b"),
        ("a b\nfrom to\nb c", "a b | b c | from to"),
        ("Moves from here to there\na b left", "a b left"),
        (
            "from,to,note\na,b,\"one\ntwo words\nand more\nlines\"",
            "a b",
        ),
        ("| from | to |\n|---|---|\n| a | b |", "a b"),
        (
            "a b {'player': 'left', 'weight': 2}\nb c {'weight': 1, 'x': 2}",
            "a b left | b c",
        ),
        ("graph {} {}\n{} {1}", "graph \"{}\" | \"{}\" \"{1}\""),
        ("from,to\nRoom #1,Room #2", "\"Room #1\" \"Room #2\""),
        ("# two words\n#more words\na b # left", "a b"),
        ("a b\nc\nb", "a b | c"),
        ("from,to\nc,\na,b", "a b | c"),
        ("a B\nb c\nB", "a B | b c | B | c"),
        ("1 2\n2 3", "1 2 | 2 3"),
    ] {
        assert_eq!(
            read(GraphReader::new(), text),
            (expected.to_owned(), vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn joined_files_may_each_bring_a_header() {
    for text in [
        "from,to,note\na,b\nfrom,to,note\nb,c\n",
        "from,to,note\na,b,x\n\u{feff}From,To,Note\nb,c,y\n",
        "from,to,note\na,b\nfrom,to,remark\nb,c\n",
        "source target\na b\nsource target\nb c\n",
        ",from,to\n0,a,b\n,from,to\n0,b,c\n",
        ",from,to,player\n0,a,b,\n,from,to,player\n0,b,c,\n",
        "a b\nfrom to player\nb c\n",
        "from to player\na b\nMoves from x to y by player\nfrom to player\nb c\n",
        "Züge\nvon,nach,wer\na,b\nZüge\nvon,nach,wer\nb,c\n",
    ] {
        let expected = ("a b | b c".to_owned(), vec![]);
        assert_eq!(read(GraphReader::new(), text), expected, "{text:?}");
    }
}

/// The first release read each of these so.
#[test]
fn moves_that_look_like_something_else_stay_moves() {
    for (text, moves) in [
        ("from to\nfrom to", &[["from", "to"]][..]),
        ("source target", &[["source", "target"]]),
        ("source target\nsource target", &[["source", "target"]]),
        (
            "a\tb c\nfrom\tto\tplayer\nc\ta",
            &[["a", "b c"], ["c", "a"]],
        ),
        (
            "From node To node Player\nRoom 1\tRoom 2\nRoom 2\tRoom 3\tleft",
            &[["Room 1", "Room 2"], ["Room 2", "Room 3"]],
        ),
        ("state,next,L\na,b", &[["state", "next"], ["a", "b"]]),
        ("player,from,R\nl,a", &[["player", "from"], ["l", "a"]]),
        ("source,player\na,b", &[["source", "player"], ["a", "b"]]),
        ("x {'a'},y {'b': 1}", &[["x {'a'}", "y {'b': 1}"]]),
        ("x {'a'}|y {'b'}", &[["x {'a'}", "y {'b'}"]]),
        (
            "id,player,to,from\n1,,{'b': 1},{'a'}",
            &[["{'a'}", "{'b': 1}"]],
        ),
        ("from\tto\tn\na\tb c\nfrom\tto\tn", &[["a", "b c"]]),
        ("Next state table\na b left", &[["a", "b"]]),
        ("from -> to\na b left", &[["a", "b"]]),
        ("Format: from to\na b left", &[["a", "b"]]),
        ("Source:,a book,Target:\na,b,left", &[["a", "b"]]),
        ("Dates,from,May,to,June\na,b", &[["a", "b"]]),
        (
            "Moves from here to there\nMade in one day\na,b",
            &[["a", "b"]],
        ),
        (
            "Moves from here to there\nIt was made in May\na, b",
            &[["a", "b"]],
        ),
        (
            "Moves from here to there\nfrom to player id\na b L 1",
            &[["a", "b"]],
        ),
    ] {
        let graph: GraphGame<String> = text.parse().unwrap();
        let found = Vec::from_iter(graph.edges().map(|(from, to, _)| [&**from, &**to]));
        assert_eq!(found, moves, "{text:?}");
    }
}

#[test]
fn doubts_name_their_line() {
    use WarningKind::{Comment, Layout, Spelling};
    let late_player = format!("from,to,n,type\n{}b,c,1,left", "a,b,1,\n".repeat(50));
    for (text, kind, line) in [
        ("# a contest\n3 2\n1 2\n2 3", Layout, 2),
        ("My game\na,b\nb,c", Layout, 1),
        ("source,target\nsource,a\na,target", Layout, 1),
        (",V1\n1,a\n2,b", Layout, 1),
        ("source,player\na,b\nb,c", Layout, 1),
        ("from,to\na,b\nfrom,to\nb,c", Layout, 3),
        ("a,b\nfrom,to\nc,d", Layout, 1),
        ("to from note\nb a", Layout, 1),
        ("a\tb c\tleft\nfrom\tto\nd\te", Layout, 1),
        ("Next state table\na\tb\tleft", Layout, 1),
        ("to from player\nb,a,left", Layout, 1),
        ("source,target,n\na,b,1\nn,source,target\n1,b,c", Layout, 3),
        ("source,target,n\na,b,1\ntarget,source,n\nc,b,1", Layout, 3),
        ("from,to,n\na,b,1\nto,from,n\nc,b,1", Layout, 3),
        (&late_player, Layout, 52),
        ("id from to\n1 2 3\n2 3 L", Layout, 1),
        ("next state player\nb a left", Layout, 1),
        ("from,to\na,b\nto,from\nc,b", Layout, 3),
        (
            "  From state To state player\n1 a b left\n2 b c right",
            Layout,
            2,
        ),
        (
            "From state\tplayer\tTo state\n1\ta\tL\tb\n2\tb\tR\tc",
            Layout,
            2,
        ),
        ("My game\nStart to end\na b left", Layout, 2),
        ("from|to|player|\na|b||so good\nb|c||so bad", Layout, 1),
        ("a b left\nfrom to player\nc d", Layout, 1),
        ("a b\nb,c,lfet", Layout, 2),
        ("a,b\nTotal,1", Layout, 2),
        ("a,b\nb,Room #1,left", Comment, 2),
        ("a b\nb #1", Comment, 2),
        ("a,b\nb,c,#N/A", Comment, 2),
        ("a Hall\nhall b", Spelling, 2),
        ("a,café\ncafe\u{301},b", Spelling, 2),
    ] {
        assert_eq!(read(GraphReader::new(), text).1, [(kind, line)], "{text:?}");
    }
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

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn no_text_panics_and_what_is_read_prints_back(
        text in "((|a|A|a b|0|1|2|#1|#N/A|from|to|source|left|\"|\\{\\}|\\|)(,|,| | |\t|\n|\n)){0,14}",
    ) {
        for mut reader in [GraphReader::new(), GraphReader::new().with_format(GraphFormat::Counted)] {
            if let Some(graph) = reader.read(text.as_bytes()).ok().filter(|g| g.edges().count() > 0) {
                prop_assert_eq!(graph.to_string().parse::<GraphGame<String>>()?, graph);
            }
        }
    }

    #[test]
    fn any_names_print_so_that_they_read_back(
        names in prop::collection::vec("[ab\";,|#]([ab\";,|# \t\n]{0,6}[ab\";,|#])?", 2..6),
    ) {
        let graph = GraphGame::new(names.windows(2).map(|ends| (ends[0].clone(), ends[1].clone(), None)));
        prop_assert_eq!(graph.to_string().parse::<GraphGame<String>>()?, graph);
    }
}

#[test]
fn a_lone_state_that_is_named_by_separators_is_printed_so_that_it_reads_back() {
    for name in [";;", ",", "; ,", "\"\""] {
        let file = format!("a b\n\"{name}\" # alone\n");
        let graph: GraphGame<String> = file.parse().unwrap();
        let again: GraphGame<String> = graph.to_string().parse().unwrap();
        assert_eq!([graph, again].map(|graph| graph.states().len()), [3, 3]);
    }
}

#[test]
fn the_lines_inside_a_quoted_name_do_not_choose_the_separator() {
    let read = "hall,\"dead end\nno exit\"\n".parse();
    assert_eq!(read, Ok(graph([("hall", "dead end\nno exit", None)])));
    let read: GraphGame<String> = "a,\"b\nc\"\nd,e\ne,\"f; g\"\n".parse().unwrap();
    assert_eq!(read.edges().count(), 3);
}

#[test]
fn names_of_separators_quotes_and_line_breaks_read_back() {
    let notice = "# spaces separate the fields, and quoted names run over several lines\n";
    let long = [
        "a \"b\nc,d\ne,f\ng,h\ni\"\nalone\n",
        "a b\n\";\nc;d\ne;f\ng;\"\n",
        "a b\n\";\nc d\n;\"\n",
        "a b\n\";\n;\" # a state, and no empty row\n",
        "\",\nc d\n,\" \";\"\n",
        "\"1\n;,\" a\n1\n\"\"\"\nb\"\n",
        "\"\"\",,\n;\" \"|\"\n1\n\"\"\"\n\"\"\nb\"\n",
    ];
    let short = ["\"a {'b':\" \"c}\"\n", "a \"|\"\n"];
    for (notice, samples) in [(notice, &long[..]), ("", &short)] {
        for rows in samples {
            let file = format!("{notice}from to player\n{rows}");
            let mut reader = GraphReader::new();
            let graph = reader.read(file.as_bytes()).unwrap();
            assert_eq!(graph.to_string(), file);
            assert_eq!(graph.edges().count(), 1, "{file:?}");
            assert!(!(reader.warnings().iter()).any(|doubt| doubt.message().contains("quote")));
        }
    }
}

#[test]
fn a_quote_in_an_empty_row_is_skipped_with_a_warning_if_it_could_open_a_field() {
    let file = b"from,to\nhall,attic\n\",\nattic,hall\n12\",hall\n";
    let mut reader = GraphReader::new();
    let moves = [("hall", "attic"), ("attic", "hall"), ("12\"", "hall")];
    assert_eq!(
        reader.read(file),
        Ok(graph(moves.map(|(from, to)| (from, to, None))))
    );
    let [warning] = reader.warnings() else {
        panic!("{:?}", reader.warnings());
    };
    assert_eq!(
        (warning.kind(), warning.line()),
        (WarningKind::Layout, Some(3))
    );
}

#[test]
fn a_quote_that_a_title_leaves_open_swallows_no_header() {
    for rows in ["from,to\nhall,12\"\n", "from to\nhall 12\" both\n"] {
        for comments in [0, 100] {
            let file = "# notes\n".repeat(comments) + "\"My game\n" + rows;
            assert_eq!(file.parse(), Ok(graph([("hall", "12\"", None)])));
        }
    }
}

#[test]
fn a_file_that_is_a_table_line_by_line_stays_one_with_a_warning() {
    let mut reader = GraphReader::new();
    let read = reader.read(b"Our \"game\nhall;attic\nattic;12\"\n");
    assert_eq!(
        read,
        Ok(graph([("hall", "attic", None), ("attic", "12\"", None)]))
    );
    assert_eq!(
        Vec::from_iter(reader.warnings().iter().map(|doubt| doubt.line())),
        [Some(1)]
    );
}

#[test]
fn a_line_inside_a_cell_is_no_header() {
    for (file, to) in [
        (
            "id,\"long\nnote\",from,to,remark\n1,x,hall,attic,\n",
            "attic",
        ),
        ("player,\"long\nnote\",from,to\n,,hall,attic\n", "attic"),
        ("hall,\"go\nfrom,to\nthere\"\n", "go\nfrom,to\nthere"),
        (
            "hall \"go\nfrom here to there\nand back\"\n",
            "go\nfrom here to there\nand back",
        ),
    ] {
        assert_eq!(file.parse(), Ok(graph([("hall", to, None)])));
    }
}

#[test]
fn a_field_that_runs_over_rows_gets_a_warning() {
    for (inside, doubts) in [("attic,cellar", 1), ("and so on", 0)] {
        let file = format!("from,to\nhall,\"attic\n{inside}\ncellar,12\"\n");
        let mut reader = GraphReader::new();
        assert_eq!(reader.read(file.as_bytes()).unwrap().edges().count(), 1);
        assert_eq!(reader.warnings().len(), doubts);
    }
}

#[test]
fn quotes_round_a_whole_pasted_file_enclose_no_name() {
    for quotes in ["\"", "\"\"\""] {
        let mut reader = GraphReader::new();
        let read = reader.read(format!("{quotes}\na b\nb c\n{quotes}\n").as_bytes());
        assert_eq!(reader.warnings(), []);
        assert_eq!(read, Ok(graph([("a", "b", None), ("b", "c", None)])));
    }
}

#[test]
fn the_largest_number_is_a_name_like_any_other() {
    let graph: GraphGame<String> = format!("0 {}\n0 1\n", usize::MAX).parse().unwrap();
    assert_eq!((graph.states().len(), graph.edges().count()), (3, 2));
}
