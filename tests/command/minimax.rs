//! `winways solve`, `play` and `draw`.

use serde_json::json;

use super::{answer, answers, said};

fn output(arguments: &str, input: &str) -> (i32, String) {
    let (status, out, err) = said(arguments, input);
    (status, out + &err)
}

#[test]
fn solve_gives_the_score_the_winner_and_a_move() {
    for (arguments, expected) in [
        (
            "tic-tac-toe xx.|oo.|...",
            json!({"score": "1", "winner": "left", "move": "c1"}),
        ),
        (
            "mnk:3 xx.|oo.|... --first right",
            json!({"score": "-1", "winner": "right", "move": "c2"}),
        ),
        (
            "mnk:3 xx.|oo.|x..",
            json!({"score": "-1", "winner": "right", "move": "c2"}),
        ),
        (
            "mnk:3 xxx|oo.|...",
            json!({"score": "1", "winner": "left", "move": null}),
        ),
        (
            "connect-four 1x1",
            json!({"score": "0", "winner": null, "move": "a1"}),
        ),
        (
            "dots-and-boxes 1x3 --fields score --first right",
            json!({"score": "1"}),
        ),
        (
            "dots-and-boxes +-+/|../+.+ --fields to_move,options",
            json!({"to_move": "left", "options": {"b1-b2": "-1", "a2-b2": "-1"}}),
        ),
        (
            "dots-and-boxes +-+/|../+-+ --fields line",
            json!({"line": [{"player": "left", "move": "b1-b2"}]}),
        ),
    ] {
        assert_eq!(answer(&format!("solve {arguments}")), expected);
    }
    let scores = answers(
        &["solve", "mnk:3", "-", "--fields", "score"],
        "3x3\r\n\n3x4\n",
    );
    assert_eq!(scores, [json!({"score": "0"}), json!({"score": "1"})]);
}

#[test]
fn bad_input_and_limits_have_their_statuses() {
    for (arguments, status, words) in [
        ("solve mnk 3x3", 2, "as in `mnk:3`"),
        ("solve mnk:0 3x3", 2, "at least one stone"),
        ("solve mnk:3 xx.|...", 2, "--first"),
        ("solve nim 3 --first left", 2, "--first is for"),
        ("solve connect-four x|.", 2, "nothing under it"),
        ("solve connect-four 9x9 --timeout 0.05", 3, "--timeout"),
    ] {
        let (got, text) = output(arguments, "");
        assert!(got == status && text.contains(words), "{arguments}: {text}");
    }
}

#[test]
fn play_has_hints_undo_extra_turns_and_an_end() {
    for (arguments, input, phrases) in [
        (
            "play tic-tac-toe 3x3",
            "hint\nb2\nb2\nundo\nquit\n",
            &["keeps the draw", "I play", "b2 is not empty"][..],
        ),
        (
            "play connect-four 1x2 --second",
            "a\nb\n",
            &["I play", "It is a draw."],
        ),
        (
            "play connect-four ....|ooo.|xxx. --as right",
            "4\n",
            &["You are Right"],
        ),
        (
            "play connect-four ....|ooo.|xxx.",
            "hint\n4\n",
            &["d3 wins.", "You win."],
        ),
        (
            "play dots-and-boxes +-+-+/|..../+-+-+",
            "hint\nb1-b2\nc1-c2\n",
            &["b1-b2 wins by 2.", "You win by 2."],
        ),
        (
            "play dots-and-boxes +-+-+/|..../+-+-+ --second",
            "",
            &["I play c1-c2", "I win by 2."],
        ),
    ] {
        let (status, text) = output(arguments, input);
        let says_all = phrases.iter().all(|phrase| text.contains(phrase));
        assert!(status == 0 && says_all, "{arguments}: {text}");
    }
}

#[test]
fn each_ruleset_has_a_picture() {
    for game in ["connect-four 6x7", "mnk:4 x.o|...", "dots-and-boxes 2x3"] {
        let (status, text) = output(&format!("draw {game} --caption Hello"), "");
        assert!(status == 0 && text.starts_with("<svg") && text.contains("Hello"));
    }
}
