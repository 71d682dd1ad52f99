//! `--misere` and `winways quotient`.

use serde_json::{Value as Json, json};

use super::{answer, answers, said};
use crate::common::rows;

#[test]
fn the_reference_forms_come_through_standard_input() {
    let mut rows = rows("misere-forms");
    rows.retain(|row| !row[1].contains("heap"));
    let input: String = rows.iter().map(|row| format!("{}\r\n", row[1])).collect();
    let first = answers(&["value", "-", "--misere"], &input);
    assert_eq!(first.len(), rows.len());
    for (row, answer) in rows.iter().zip(&first) {
        let measures = ["outcome", "birthday", "positions"].map(|name| answer[name].clone());
        assert_eq!(measures, [2, 7, 9].map(|at| json!(row[at])));
        assert_eq!(answer["genus_digits"], Json::from_iter(row[4].split(',')));
    }
    let printed = first
        .iter()
        .map(|answer| format!("{}\n", answer["value"].as_str().unwrap()));
    assert_eq!(
        answers(&["value", "-", "--misere"], &String::from_iter(printed)),
        first
    );
}

#[test]
fn solve_keeps_its_fields_and_gives_more_when_asked() {
    let mv = json!({"player": "either", "move": "2: 1=2", "position": "2 + 2"});
    assert_eq!(
        answer("solve kayles 2 + nim 3 --misere"),
        json!({"outcome": "N", "winning_moves": [mv], "truncated": false})
    );
    assert_eq!(
        answer("solve 0.07 10 --misere --fields value,genus,birthday,positions,tame"),
        json!({"value": "{*1,*2,{*2,*3}}", "genus": "3^1431", "birthday": "5", "positions": "6", "tame": false})
    );
    assert_eq!(
        answer("solve kayles 1000000000000000000 --misere")["truncated"],
        true
    );
    let tower = answer("solve towers WB --misere --fields outcome,value,winning_moves");
    assert_eq!(
        (&tower["outcome"], &tower["value"]),
        (&json!("R"), &Json::Null)
    );
    assert_eq!(tower["winning_moves"][0]["player"], "right");
    let (_, out, _) = said("solve kayles 30 --misere --fields value", "");
    assert!(out.contains("abridged") && out.len() < 400, "{out}");
    let huge = "value *1000000000000+*1000000000000 --misere --fields outcome,genus";
    assert_eq!(answer(huge), json!({"outcome": "P", "genus": "0^02"}));
}

#[test]
fn a_quotient_has_its_fields() {
    assert_eq!(
        answer("quotient 0.33"),
        json!({
            "order": "6", "p_portion": "2", "presentation": "<a,b | a^2=1, b^3=b>",
            "heaps": ["1", "a", "b"], "period": "3", "preperiod": "0",
        })
    );
    assert_eq!(
        answer("quotient kayles --up-to 4 --fields heaps,p_elements,period"),
        json!({"p_elements": ["a", "b^2"], "heaps": ["1", "a", "b", "ab", "a"], "period": null})
    );
    assert_eq!(
        answer("quotient kayles --up-to 1000000000000000000"),
        answer("quotient kayles")
    );
    for (arguments, status, words) in [
        (
            "quotient 0.07 --timeout 0.2",
            3,
            "the largest heap settled is",
        ),
        (
            "quotient grundy --max-memory 1",
            3,
            "the largest heap settled is",
        ),
        ("quotient cram", 2, "`kayles`"),
        ("quotient 0.8", 2, "no misère quotient"),
        ("value {1|0} --misere", 2, "column 2"),
    ] {
        let (code, _, err) = said(arguments, "");
        assert!(
            code == status && err.contains(words),
            "{arguments}: {code} {err}"
        );
    }
}

#[test]
fn sums_and_partizan_games_can_be_played() {
    let (_, out, _) = said("play kayles 2 + nim 3 --misere --second", "hint\nquit\n");
    assert!(
        out.contains("I play 2: 1=2") && out.contains("No move wins"),
        "{out}"
    );
    let (_, out, _) = said("play towers WB --misere --second", "");
    assert!(
        out.contains("You are Left. Whoever moves last loses") && out.contains("I play"),
        "{out}"
    );
}
