//! Quotes, and names that need them to be printed so that they read back.

use proptest::prelude::*;
use winways::WarningKind;
use winways::retrograde::rulesets::{GraphFormat, GraphGame, GraphReader};

use super::graph;
use crate::common::seeded;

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
