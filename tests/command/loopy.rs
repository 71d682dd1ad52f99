//! Games with cycles in the command.

use serde_json::{Value as Json, json};
use winways::loopy::Value;

use super::{answer, answers, run, words};
use crate::common::rows;

const FIELDS: &str = "left_result,right_result,kind,onside_positions,offside_positions";

fn value(text: &str) -> Value {
    text.parse().unwrap()
}

/// `columns` run from `left_first` to `printed`.
fn check(answer: &Json, columns: &[String]) {
    let text = |name| answer[name].as_str().unwrap();
    assert_eq!(Vec::from_iter(FIELDS.split(',').map(text)), columns[..5]);
    assert_eq!(value(text("value")), value(&columns[8]));
    assert_eq!(
        value(&format!("{} & {}", text("onside"), text("offside"))),
        value(&columns[8])
    );
}

#[test]
fn the_reference_comes_through_standard_input() {
    let fields = format!("--fields={FIELDS},value,onside,offside,degree");
    let values = rows("loopy-values");
    let input: String = values.iter().map(|row| format!("{}\n", row[12])).collect();
    let found = answers(&["value", "-", &fields], &input);
    assert_eq!(found.len(), values.len());
    for (answer, row) in found.iter().zip(&values) {
        check(answer, &row[4..13]);
        assert_eq!(
            answer["degree"].as_str().map(value),
            (row[14] != "-").then(|| value(&row[14]))
        );
    }
    for rows in rows("loopy-rulesets").chunk_by(|a, b| a[1] == b[1]) {
        let input: String = rows.iter().map(|row| format!("{}\n", row[2])).collect();
        let found = answers(&["solve", &rows[0][1], "-", &fields], &input);
        assert_eq!(found.len(), rows.len());
        found
            .iter()
            .zip(rows)
            .for_each(|(answer, row)| check(answer, &row[4..]));
    }
}

#[test]
fn a_graph_file_has_a_value_and_a_grundy_value() {
    let ask = |rest: &str, file| answers(&words(&format!("solve graph:- {rest}")), file).remove(0);
    let tis = "a b left\nb a right";
    assert_eq!(
        ask("a --fields outcome,left_result,kind,value,grundy", tis),
        json!({"outcome": "PHat", "left_result": "draw", "kind": "sided", "value": "1 & 0", "grundy": null})
    );
    assert_eq!(
        ask("a + value -1 --fields value", tis),
        json!({"value": "0 & -1"})
    );
    let looped = "a a\na b\nb c";
    assert_eq!(
        ask("a --fields grundy,outcome", looped),
        json!({"grundy": "inf{1}", "outcome": "D"})
    );
    assert_eq!(
        ask("b --fields grundy,kind", looped),
        json!({"grundy": "1", "kind": "short"})
    );
    assert_eq!(
        ask("a + nim 1 --fields grundy,winning_moves", looped),
        json!({"grundy": "inf{0}", "winning_moves": [{"player": "either", "move": "1: b", "position": "b + 1"}]})
    );
    // Going round by b keeps the win, but only the move to z ends the game.
    let stalling = "a b left\nb a right\na z left";
    for rest in ["a --fields winning_moves", "a + nim 0"] {
        let moves = &ask(rest, stalling)["winning_moves"];
        assert!(moves[0]["move"].as_str().unwrap().ends_with('z') && moves[1]["player"] == "left");
    }
}

#[test]
fn short_games_keep_their_fields_and_answer_the_new_ones() {
    assert_eq!(answer("value {off|on}"), answer("value 0"));
    assert_eq!(
        answer(&format!(
            "solve nim 1,2 --fields {FIELDS},grundy,degree,onside"
        )),
        json!({
            "left_result": "win", "right_result": "win", "kind": "short", "onside_positions": "4",
            "offside_positions": "4", "grundy": "3", "degree": "0", "onside": "*3",
        })
    );
    assert_eq!(
        answer("value 2over"),
        json!({
            "outcome": "L", "left_result": "win", "right_result": "loss", "value": "2over",
            "left_stop": "2", "right_stop": "2", "mean": null, "temperature": null, "birthday": null,
            "atomic_weight": null, "kind": "stopper", "onside": "2over", "offside": "2over",
        })
    );
}

#[test]
fn sums_and_comparisons_mix_all_kinds() {
    let sum = answer("solve fox-and-geese x.x.|....|..o. + domineering 2x2 + value under");
    assert_eq!(
        value(sum["value"].as_str().unwrap()),
        value("{over|0} + +-1 + under")
    );
    assert_eq!(sum["winning_moves"][0]["player"], "left");
    let chase = answer("solve chase:2 1,1 2,2 + nim 1");
    let alone = answer("solve chase:2 1,1 2,2 --fields value");
    let [chase, alone] = [chase, alone].map(|answer| value(answer["value"].as_str().unwrap()));
    assert_eq!(chase, alone + value("*"));
    for (rest, order) in [
        ("value over 1/64", "<"),
        ("value tis 1", "<"),
        ("value dud 0", "||"),
        ("backsliding-toads T. .T", "="),
    ] {
        assert_eq!(answer(&format!("compare {rest}"))["order"], order);
    }
}

#[test]
fn people_can_read_draw_and_play() {
    for (arguments, input, shown) in [
        (
            "value tis",
            "",
            "PHat (Left starts and draws; Right starts and loses)",
        ),
        ("draw stopper upon", "", r#"label="^[on]""#),
        ("draw graph backsliding-toads T.", "", r#"label="2-1""#),
        (
            "play value over + nim 1 --as right --second",
            "1: pass\n",
            "I play",
        ),
        ("play backsliding-toads .FFFT.T", "hint\n", "keeps the draw"),
        ("play fox-and-geese x.x.|....|..o.", "hint\n", "wins."),
    ] {
        let (status, out, err) = run(&words(arguments), input);
        assert!(
            status == 0 && out.contains(shown),
            "{arguments}: {out}{err}"
        );
    }
}

#[test]
fn failures_have_their_status_and_cause() {
    const FULL: &str = "x.x.x.x.|........|........|........|........|........|........|...o....";
    for (arguments, status, cause) in [
        ("value a{0|b}", 2, "column 5: expected a value, found `b`"),
        ("value 0&1", 2, "above the onside"),
        ("solve nim 1 + value {x|}", 2, "position 2, column 2"),
        ("solve fox-and-geese x.|..", 2, "one fox"),
        ("draw stopper dud", 2, "no stopper"),
        (
            &format!("solve fox-and-geese {FULL} --timeout 0"),
            3,
            "--timeout",
        ),
        (
            &format!("solve fox-and-geese {FULL} --max-memory 1"),
            3,
            "--max-memory",
        ),
    ] {
        let (found, out, err) = run(&words(arguments), "");
        assert!(
            found == status && out.is_empty() && err.contains(cause),
            "{arguments}: {err}"
        );
    }
}
