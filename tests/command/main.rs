//! The command's contract. Here are the subcommands for two players.

#[path = "../common/mod.rs"]
mod common;

mod catalogue;
mod decision;
mod draw;
mod files;
mod limits;
mod loopy;
mod markov;
mod minimax;
mod misere;
mod play;
mod survey;
mod values;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value as Json, json};

use crate::common::{rows, sorted_form};

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winways"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_owned();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (
        output.status.code().unwrap(),
        text(output.stdout),
        text(output.stderr),
    )
}

fn words(call: &str) -> Vec<&str> {
    call.split(' ').collect()
}

/// As [`run`], for arguments that hold no spaces.
fn said(call: &str, input: &str) -> (i32, String, String) {
    run(&words(call), input)
}

fn answers(arguments: &[&str], input: &str) -> Vec<Json> {
    let (status, out, err) = run(&[arguments, &["--json"]].concat(), input);
    assert_eq!(status, 0, "{arguments:?}: {err}");
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn answer(arguments: &str) -> Json {
    answers(&words(arguments), "").remove(0)
}

#[test]
fn the_reference_values_come_through_standard_input() {
    let rows = rows("values");
    let input: String = rows.iter().map(|row| format!("{}\r\n\n", row[0])).collect();
    let answers = answers(&["value", "-"], &format!("\u{feff}{input}"));
    assert_eq!(answers.len(), rows.len());
    for (row, answer) in rows.iter().zip(answers) {
        let text = |name: &str| answer[name].as_str().unwrap_or("-");
        assert_eq!(sorted_form(text("value")), sorted_form(&row[1]));
        let measures = [
            "outcome",
            "left_stop",
            "right_stop",
            "mean",
            "temperature",
            "birthday",
        ];
        assert_eq!(measures.map(text), row[2..8]);
        assert_eq!(sorted_form(text("atomic_weight")), sorted_form(&row[8]));
    }
}

#[test]
fn the_reference_positions_come_through_standard_input() {
    for rows in rows("rulesets").chunk_by(|a, b| a[0] == b[0]) {
        let input: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
        let answers = answers(&["solve", &rows[0][0], "-"], &input);
        assert_eq!(answers.len(), rows.len());
        for (row, answer) in rows.iter().zip(answers) {
            assert_eq!(
                sorted_form(answer["value"].as_str().unwrap()),
                sorted_form(&row[2]),
                "{row:?}"
            );
        }
    }
}

#[test]
fn json_has_every_field_with_numbers_as_strings() {
    let mv = json!({"player": "either", "move": "1=1", "position": "1,4,5"});
    assert_eq!(
        answer("solve nim 3,4,5"),
        json!({
            "outcome": "N", "value": "*2", "left_stop": "0", "right_stop": "0", "mean": "0",
            "temperature": "0", "birthday": "2", "atomic_weight": "0", "nimber": "2",
            "winning_moves": [mv], "truncated": false,
        })
    );
    let tower = answer("solve towers WBW");
    assert_eq!(
        (&tower["nimber"], &tower["atomic_weight"]),
        (&Json::Null, &Json::Null)
    );
    assert_eq!(
        answer("solve towers WBW --fields nimber,mean"),
        json!({"mean": "3/4", "nimber": null})
    );
    assert_eq!(
        answer("solve nim 1,1,1 --misere --fields outcome,winning_moves"),
        json!({"outcome": "P", "winning_moves": []})
    );
    assert_eq!(answer("compare towers WBB WB"), json!({"order": "<"}));
    assert_eq!(answer("compare nim 1 2"), json!({"order": "||"}));
    let chase = answer("solve chase:3 1,1 3,3");
    assert_eq!(
        (
            &chase["left_first"]["winner"],
            &chase["left_first"]["plies"]
        ),
        (&json!("right"), &json!("6"))
    );
}

#[test]
fn a_sum_names_the_component_and_joins_the_positions() {
    let sum = answer("solve nim 3,4 + towers WBB + domineering 2x3");
    assert_eq!(sum["value"], "{9/4*7|-1/4*7}");
    let moves = sum["winning_moves"].as_array().unwrap();
    assert!(moves.iter().any(|mv| mv["player"] == "right"));
    for mv in moves {
        assert!(mv["move"].as_str().unwrap().starts_with("3: "), "{mv}");
        assert!(
            mv["position"].as_str().unwrap().starts_with("3,4 + WBB + "),
            "{mv}"
        );
    }
}

#[test]
fn a_long_list_of_moves_stops_at_its_cap() {
    let huge = answer("solve nim 999999999999999999 + towers W");
    assert_eq!(
        (
            huge["winning_moves"].as_array().unwrap().len(),
            &huge["truncated"]
        ),
        (100, &json!(true))
    );
    // All of Left's moves win: one for each token, and one in the number.
    assert_eq!(answer("solve nim 100 + value 3")["truncated"], true);
    assert_eq!(answer("solve nim 99 + value 3")["truncated"], false);
}

#[test]
fn an_argument_that_begins_with_a_minus_is_input() {
    assert_eq!(answer("value -1/2")["value"], "-1/2");
    assert_eq!(answer("--fields value value -v")["value"], "^");
    assert_eq!(answer("value --1 --timeout 60 - {1|0}")["value"], "{1|0}");
    assert_eq!(answer("solve value -1/2 + towers W")["value"], "1/2");
}

#[test]
fn people_get_the_outcome_first_and_long_values_abridged() {
    let (_, out, _) = run(&["solve", "domineering", "2x3"], "");
    assert!(
        out.starts_with("outcome") && out.contains("5/4 (1.25)"),
        "{out}"
    );
    let switches = Vec::from_iter((1..=40).map(|n| format!("+-{n}"))).join(" ");
    let (status, out, _) = run(&["value", &switches], "");
    assert!(
        status == 0 && out.len() < 1000 && out.contains("--json"),
        "{out}"
    );
    let (status, out, err) = run(&["value", &switches, "--json"], "");
    assert!(
        status == 3 && out.is_empty() && err.contains("--fields"),
        "{err}"
    );
}

#[test]
fn failures_name_the_cause_and_set_the_status() {
    for (arguments, status, words) in [
        ("value {1|0", 2, "column 5"),
        ("value 1 --fields colour", 2, "birthday"),
        ("value 1 --threads 0", 2, "--threads"),
        ("value 1 --timeout -1", 2, "seconds"),
        ("solve chess 1", 2, "domineering"),
        ("solve value *2+*2 --misere", 2, "value EXPRESSION --misere"),
        (
            "solve backsliding-toads T..F --misere",
            2,
            "a game that ends",
        ),
        ("solve connect-four 4x4 + nim 3", 2, "alone"),
        ("solve nim 1 + nim 2 --first left", 2, "--first"),
        ("solve nim", 2, "position"),
        ("solve nim 1 +", 2, "`+`"),
        (
            "solve nim 3 kayles 4",
            2,
            "column 3: `kayles` is a ruleset; in a sum, put a `+`",
        ),
        (
            "solve nim 1 + cram 2x2 nim 3",
            2,
            "position 2, column 5: `nim` is a ruleset",
        ),
        ("solve nim 3 0.77", 2, "expected a heap size"),
        ("solve cutcake 3,8", 2, "such as `4x5`, found `3,8`"),
        ("solve cutcake 3x8,2", 2, "column 5: expected a size"),
        (
            "compare domineerin 2x2",
            2,
            "a ruleset such as domineering and two positions",
        ),
        (
            "compare domineerin 2x2 3x3",
            2,
            "a ruleset, such as domineering",
        ),
        ("compare upp v", 2, "expected a value"),
        ("solve nim 1 + towers WXB", 2, "position 2, column 2"),
        ("solve nim - + nim -", 2, "only one"),
        ("solve chase:3 1,1 4,4", 2, "board"),
        ("solve graph:no-such-file a", 2, "no-such-file"),
        (
            "solve domineering 9x9 --fields value --timeout 0",
            3,
            "--timeout",
        ),
        (
            "solve domineering 9x9 --fields value --max-memory 1",
            3,
            "--max-memory",
        ),
    ] {
        let (found, out, err) = said(arguments, "");
        assert!(
            found == status && out.is_empty() && err.contains(words),
            "{arguments}: {found} {err}"
        );
    }
    let (status, out, err) = run(&["solve", "nim", "-", "--json"], "1\n2,x\n3\n");
    assert!(
        status == 2 && out.lines().count() == 1 && err.contains("line 2, column 3"),
        "{err}"
    );
}
