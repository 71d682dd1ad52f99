//! `winways play`, through a pipe.

use super::said;

fn transcript(arguments: &str, input: &str) -> String {
    let (status, out, err) = said(arguments, input);
    assert_eq!(status, 0, "{arguments}: {err}");
    out
}

#[test]
fn a_game_has_hints_refusals_undo_and_an_end() {
    let out = transcript("play nim 1,2", "undo\nmoves\n1=5\nhint\n1=0\n");
    for words in [
        "nothing to undo",
        "2=0",
        "No: ",
        "2=1 wins",
        "I play 2=0",
        "I win",
    ] {
        assert!(out.contains(words), "{words}: {out}");
    }
    let out = transcript("play nim 2,3", "1=1\nundo\n2=2\n1=0\n");
    assert_eq!(out.matches("I play").count(), 3, "{out}");
    assert_eq!(out.matches("heap 2: 3").count(), 3, "{out}");
    assert!(transcript("play nim 1 --misere --second", "").contains("You win"));
    assert!(transcript("play towers B --as right", "hint\nquit\n").contains("You are Right"));
}

#[test]
fn following_the_hints_wins_every_won_game() {
    for game in [
        "kayles 5",
        "grundy 5",
        "wythoff 3,4",
        "count-up:6 0",
        "chomp 2x3",
        "cram 2x3",
        "towers WBW",
        "green-hackenbush 0-1 1-2",
        "hackenbush 0-1:b 1-2:r 1-1:g",
        "domineering 3x3",
        "clobber xxo",
        "amazons x..o",
        "konane .xo.",
        "toads T.TFF",
        "snort 0-1 1-2",
        "col 0-1 0-2 0-3",
        "value ^*",
        "chase:2 1,1 1,2",
        "nim 3,4 + towers WBB + domineering 2x3",
    ] {
        let mut input = String::new();
        loop {
            let out = transcript(&format!("play {game}"), &format!("{input}hint\n"));
            if out.contains("You win") {
                break;
            }
            let hint = out
                .rsplit("your move> ")
                .find_map(|line| line.strip_suffix(" wins.\n"));
            input += &format!("{}\n", hint.unwrap_or_else(|| panic!("{game}: {out}")));
        }
    }
}

#[test]
fn penneys_game_replies_and_keeps_the_score() {
    let out = transcript("play penney 3 --seed 1", "HH\nHXH\nhint\nHHH\nundo\n");
    for words in [
        "3 symbols",
        "X",
        "1/3",
        "against my THH",
        "1/8",
        "does not count",
    ] {
        assert!(out.contains(words), "{words}: {out}");
    }
}

#[test]
fn moves_may_be_typed_loosely() {
    assert!(transcript("play domineering 3x3", "a1 a2\n").contains("I play"));
    assert!(transcript("play penney 3", "hht\n").contains("HHT against my THH"));
    assert!(transcript("play penney 2 --dist h=1/2,t=1/2", "hh\n").contains("hh against my th"));
}

#[test]
fn each_domino_shows_whose_it_is() {
    let out = transcript("play domineering 4x3", "a2 a1\nundo\nb1-b2\n");
    for words in [
        "show as L, and mine as R",
        "1 L . .\n2 L . .\n",
        "1 . L .\n2 . L .\n3 . . .\n4 . . .\n",
        " R R",
    ] {
        assert!(out.contains(words), "{words}: {out}");
    }
    let out = transcript("play chomp 2x2 + cram 1x2 --as right", "2: a1-b1\n");
    assert!(
        out.contains("2:\n    a b\n  1 R R") && !out.contains("1 L"),
        "{out}"
    );
}

#[test]
fn values_shows_what_each_move_is_worth() {
    for (game, lines) in [
        (
            "nim 1,2",
            &[
                "  1=0   *2 (loses)",
                "  2=1   0 (wins)",
                "  2=0   * (loses)",
            ][..],
        ),
        ("domineering 2x2 --as right", &["  a1-b1   -1 (wins)"]),
        (
            "nim 3 --misere",
            &["  1=1   *1 (wins)", "  1=0   0 (loses)"],
        ),
        ("towers WW --misere", &["  1:1   loses"]),
        ("value over", &["   0 (wins)"]),
        ("backsliding-toads .FFFT.T", &["(draws)"]),
        ("chase:2 1,1 1,2", &["wins at once"]),
        (
            "tic-tac-toe xx.|oo.|...",
            &["  c1   1 (wins)", "  c2   0 (draws)", "-1 (loses)"],
        ),
        ("pig:2 0,0,0", &["Left's chance", "  roll   0.8571"]),
        ("pig-solitaire:2 0,0", &["turns", "  roll   1.2000"]),
        ("nim 100", &["  1=60   *60 (loses)\n  and more"]),
        ("domineering 9x9 --timeout 0.05", &["No: ", "time limit"]),
    ] {
        let out = transcript(&format!("play {game}"), "values\n");
        assert!(lines.iter().all(|line| out.contains(line)), "{game}: {out}");
    }
    assert!(transcript("play nim 1", "help\n").contains("\n  values to see"));
    assert!(!transcript("play penney 3", "help\n").contains("values"));
}
