//! `winways draw`.

use super::run;

fn draw(arguments: &[&str], input: &str) -> (i32, String, String) {
    run(&[&["draw"], arguments].concat(), input)
}

fn picture(arguments: &[&str]) -> String {
    let (status, out, err) = draw(arguments, "");
    assert_eq!(status, 0, "{arguments:?}: {err}");
    out
}

#[test]
fn every_kind_of_picture_is_drawn() {
    for [kind, subject] in [
        ["hackenbush", "0-1:b 1-2:r 1-1:g"],
        ["green-hackenbush", "0-1 1-2"],
        ["towers", "WBB WB"],
        ["domineering", "3x4"],
        ["cram", "2x3"],
        ["chomp", "2x3"],
        ["clobber", "xo|ox"],
        ["amazons", "x..o"],
        ["konane", "xo.o."],
        ["toads", "TT..FF"],
        ["snort", "0-1 1-2 2-3 0:b"],
        ["col", "0-1 1-2 2:r"],
        ["connect-four", "3x4"],
        ["fox-and-geese", "x.x.|....|..o."],
        ["thermograph", "{{5|3}|-1}"],
        ["sequence", "kayles"],
        ["table", "3"],
    ] {
        let svg = picture(&[kind, subject, "--mark", "both", "--caption", "a < b"]);
        assert!(
            svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"),
            "{kind}"
        );
        assert!(svg.contains("a &lt; b"), "{kind}");
        let tikz = picture(&[kind, subject, "--tikz", "--caption", "50%"]);
        assert!(
            tikz.starts_with(r"\begin{tikzpicture}") && tikz.contains(r"{50\%}"),
            "{kind}"
        );
    }
}

#[test]
fn graphs_have_an_arrow_for_each_move() {
    let arrows = |arguments| picture(arguments).matches(" -> ").count();
    assert_eq!(arrows(&["graph", "nim", "3"]), 6);
    assert_eq!(arrows(&["graph", "towers", "WB"]), 3);
    assert_eq!(arrows(&["tree", "*"]), 2);
    assert_eq!(arrows(&["penney", "HH"]), 4);
}

#[test]
fn the_caption_names_the_winning_moves() {
    let (status, svg, _) = draw(&["towers", "-"], "WB\n");
    assert_eq!(status, 0);
    assert!(svg.contains("Left, moving first, wins with 1:1."), "{svg}");
    assert!(svg.contains("Right, moving first, loses."), "{svg}");
}

#[test]
fn what_cannot_be_drawn_is_refused_with_its_reason() {
    for (arguments, status, reason) in [
        ("nim 3", 2, "no picture of `nim`"),
        (
            "thermograph over",
            2,
            "`over` is a loopy game, which has no thermograph",
        ),
        (
            "thermograph 1 vs backsliding-toads .FFFT.T",
            2,
            "no thermograph",
        ),
        ("thermograph 1 vs", 2, "on each side of `vs`"),
        (
            "thermograph domineering",
            2,
            "a position after `domineering`",
        ),
        ("thermograph tic-tac-toe 3x3", 2, "not won by moving last"),
        ("tree over --svg", 2, "draw stopper"),
        ("tree nim 50 --svg", 3, "fits to a depth of 2; see --depth"),
        ("graph nim 3 --tikz", 2, "prints Graphviz"),
        ("towers WB --depth 2", 2, "for `draw tree`"),
        ("table x", 2, "the patterns' length"),
        ("towers WB --json", 2, "no --json"),
        ("domineering 99999999x99999999", 3, "65536 cells"),
        ("table 12", 3, "at most 256 patterns"),
        ("table 40", 3, "at most 256 patterns"),
        ("tree *99999999999", 3, "at most 10000 positions"),
        (
            "graph nim 18446744073709551615",
            3,
            "at most 10000 positions",
        ),
        (
            "sequence grundy --up-to 999999999999",
            3,
            "at most 100000000 heaps",
        ),
        (
            "sequence kayles --up-to 100000000 --timeout 0.05",
            3,
            "time limit",
        ),
    ] {
        let (code, out, err) = draw(&Vec::from_iter(arguments.split(' ')), "");
        assert_eq!((code, out.as_str()), (status, ""), "{arguments}");
        assert!(err.contains(reason), "{arguments}: {err}");
    }
}

fn words(arguments: &str) -> String {
    picture(&Vec::from_iter(arguments.split(' ')))
}

#[test]
fn thermographs_are_of_expressions_and_positions_alone_or_together() {
    let has =
        |svg: &str, texts: &[&str]| texts.iter().all(|t| svg.contains(&format!(">{t}</text>")));
    assert!(has(
        &words("thermograph domineering 2x3"),
        &["domineering 2x3", "mean 3/4", "5/4"]
    ));
    assert!(has(&words("thermograph {4|2} + {1|0}"), &["mean 7/2"]));
    let several = words("thermograph {4|2} vs domineering 2x2 + nim 1");
    assert!(has(&several, &["{4|2}", "domineering 2x2 + nim 1"]));
    assert!(has(&words("thermograph {4|2} {1|0}"), &["{4|2}", "{1|0}"]));
    let (status, svg, err) = draw(&["thermograph", "+-1", "+-2"], "");
    assert!(
        status == 0 && has(&svg, &["mean 0"]) && err.contains("`vs`"),
        "{err}"
    );
}

#[test]
fn a_tree_is_graphviz_unless_a_flag_asks_for_a_picture() {
    assert!(words("tree ^").contains("ordering=out"));
    assert_eq!(words("tree nim 2"), words("graph nim 2"));
    assert_eq!(words("tree ^ --svg").matches("</text>").count(), 5);
    assert_eq!(words("tree ^ --depth 1").matches("</text>").count(), 3);
    assert_eq!(words("tree ^ --tikz").matches("{$0$}").count(), 3);
    assert_eq!(words("tree nim 3 --svg").matches("</text>").count(), 8);
    assert_eq!(
        words("tree domineering 2x2 --svg").matches("<rect").count(),
        1 + 4 * 9
    );
}

#[test]
fn games_with_scores_and_cycles_have_their_moves_marked() {
    for (arguments, caption, label) in [
        (
            "tic-tac-toe xx.|oo.|... --mark left",
            "Left, moving first, wins with c1.",
            true,
        ),
        (
            "tic-tac-toe xx.|oo.|... --mark right",
            "Right, moving first, wins with c2.",
            true,
        ),
        (
            "tic-tac-toe xx.|...|... --mark left",
            "Left, moving first, wins with",
            true,
        ),
        (
            "tic-tac-toe x..|...|... --mark right",
            "draws with b2.",
            true,
        ),
        (
            "tic-tac-toe xxx|oo.|... --mark both",
            "The game is over.",
            false,
        ),
        (
            "dots-and-boxes +-+-+/|..../+-+-+ --mark left",
            "wins by 2 with b1-b2.",
            true,
        ),
        ("backsliding-toads .FFFT.T --mark left", "draws with", true),
        (
            "fox-and-geese x.x.|....|..o. --mark left",
            "wins with",
            true,
        ),
    ] {
        let svg = words(arguments);
        assert!(svg.contains(caption), "{arguments}: {svg}");
        assert_eq!(
            svg.contains(">L</text>") || svg.contains(">R</text>"),
            label,
            "{arguments}"
        );
    }
}
