//! Titles, headers and other programs' layouts; and the warnings about them.

use winways::WarningKind;
use winways::retrograde::rulesets::{GraphGame, GraphReader};

use super::read;
use crate::common::samples;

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
        (
            "player;state;next\nfrom;to\na;b;left\nb;c",
            "a b left | b c",
        ),
        ("From,May,to,June\nfrom,to,turn,note\na,b,R", "a b right"),
        ("From,May,to,June\ntarget,source,player\nb,a,R", "a b right"),
        (",to,player\na,b,left\nb,c,", "a b left | b c"),
        (
            "Source:,a book,1982\n,source,target,,note\n,a,b,left",
            "a b left",
        ),
        ("source,target,player\nb\na,b,left", "a b left"),
        ("end,start,player\na,start,L", "start a left"),
        ("source;target;note\n1,2;3,4;x", r#""1,2" "3,4""#),
        ("from to\na|L b|R", r#""a|L" "b|R""#),
        ("source,id,target\na,7,b\nc,8,", "a b | c"),
        ("source,target,player\nv\na,b\nw", "a b | v | w"),
        (
            "source,target,note\na,b,x\nb,New York,y",
            "a b | b \"New York\"",
        ),
        ("source,target,note\na,b,x\nb,c,y;z", "a b | b c"),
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
        ("from,to,notes; remarks\na,b,x; y", "a b"),
        (
            "source,label,target,n\na,x,b,1\nb,y,c,2\nd,e",
            "a b | b c | d",
        ),
        ("from;to;cost, EUR\na;b;0,5\nb;c;1,5", "a b | b c"),
        (
            "source,target,note\na,b,go\nc,d,go\nx,y,",
            "a b | c d | x y",
        ),
        ("from,to,note\na,b,x\nc,,end", "a b | c"),
        ("from,to,player,note\na,b,,x\nc,,,end", "a b | c"),
        ("from\tto\tid\na\tb\t1\nc\t\t2", "a b | c"),
        ("from,to\na,b\nb c", "a b | b c"),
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
        "source,target,note\na,b,x\nfrom,to,player,note\nb,c\n",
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
        ("Moves\n,to\n0,1\n1,2", Layout, 2),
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
        ("target,source,player\nfrom,to,left\nb,from", Layout, 2),
        ("from,to\na,b\nNew York,", Layout, 3),
        ("from,to,weight\n1,2;3,4\n3,4;5,6", Layout, 2),
        ("New York|Oslo|left\nRome|San Jose", Layout, 1),
        ("From state|To state|owner\nNew York|Oslo|left", Layout, 2),
        ("Figure 2\nsource target player\n1 2 left", Layout, 1),
        ("Level,1\nfrom,to\n1,2\n2,3", Layout, 1),
        ("a,b\nb,Room #1,left", Comment, 2),
        ("a b\nb #1", Comment, 2),
        ("a,b\nb,c,#N/A", Comment, 2),
        ("a Hall\nhall b", Spelling, 2),
        ("a,café\ncafe\u{301},b", Spelling, 2),
    ] {
        assert_eq!(read(GraphReader::new(), text).1, [(kind, line)], "{text:?}");
    }
}

/// The first release read each of these so, and had no warnings to give.
#[test]
fn a_header_that_the_rows_contradict_is_a_title() {
    for text in [
        "side,state,next\na,b,left\nb,c",
        "start|player|end\na|b|left\nb|c|",
        "state;player;next\n\"a\",\"b\",left\n\"b\",\"c\"",
        "From,May,to,June\na,b,left\nb,c",
        "source,target,player\nname,name,side\na,b,left\nb,c",
        "source,target,player\nOpening\n,,(optional)\na,b,left\nb,c",
        "source target player\n--\t--\t--\na\tb\tleft\nb\tc",
        "parent child player note\n(optional)\na\tb\tleft\nb\tc",
        "source,target,who,player\na,b,left\nb,c",
    ] {
        let expected = ("a b left | b c".to_owned(), vec![(WarningKind::Layout, 1)]);
        assert_eq!(read(GraphReader::new(), text), expected, "{text:?}");
    }
}

/// The first release read each of these so.
#[test]
fn players_show_the_separator_below_a_header_that_has_another() {
    for (header, from, to, mark) in [
        ("from, to, weight", "1,2", "3,4", ';'),
        ("from, to, weight", "1,2", "3,4", '|'),
        ("source\ttarget\twho", "New York", "Oslo", ';'),
    ] {
        let text = format!("{header}\n{from}{mark}{to}{mark}left\n{to}{mark}{from}");
        let graph = GraphReader::new().read(text.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(graph.states()), [from, to], "{text:?}");
    }
}

#[test]
fn a_header_that_a_row_bears_out_stays_one_above_a_fault() {
    let text = "player,target,source\nleft,b,a\nc,d,right\nd,e,right";
    assert!(super::fault(text).starts_with("line 3: "));
    for first in ["s,a,lfet", "7,8,lfet", "s,t,blue\nt,s,red"] {
        let text = format!("source,target,player\n{first}\na,b,left");
        assert!(super::fault(&text).starts_with("line 2: "), "{text:?}");
    }
}

#[test]
fn states_may_have_the_players_names_beside_an_index() {
    let text = ",from,to\n0,start,left\n1,start,right\n2,left,\n3,right,";
    let expected = ("start left | start right".to_owned(), vec![]);
    assert_eq!(read(GraphReader::new(), text), expected);
}
