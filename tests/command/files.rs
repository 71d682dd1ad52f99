//! Files as people save them, and the questions that they ask of them.

use serde_json::{Value as Json, json};

use super::{answers, run, words};

const INPUTS: &str = "tests/data/inputs";

/// Whether `found` has all of `expected`'s fields, at every depth.
fn holds(found: &Json, expected: &Json) -> bool {
    match expected.as_object() {
        Some(fields) => fields
            .iter()
            .all(|(name, field)| holds(&found[name], field)),
        None => found == expected,
    }
}

#[test]
fn every_case_holds() {
    let table = std::fs::read_to_string(format!("{INPUTS}/cases.tsv")).unwrap();
    let rows = Vec::from_iter(table.lines().filter(|line| !line.starts_with('#')).skip(1));
    assert!(rows.len() >= 44);
    for row in rows {
        let [call, must, what] = Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        let call = call.replacen("chain ", &format!("chain {INPUTS}/"), 1);
        let call = call.replace("graph:", &format!("graph:{INPUTS}/")) + " --json";
        let (status, out, err) = run(&words(&call), "");
        // The file's own name must not pass for the cause.
        let said = Vec::from_iter(err.split(' ').filter(|word| !word.contains(INPUTS))).join(" ");
        let is_right = match must {
            "answer" => status == 0 && holds(&out.parse().unwrap(), &what.parse().unwrap()),
            "refuses" => status == 2 && said.to_lowercase().contains(&what.to_lowercase()),
            _ => said.starts_with("warning:") && said.contains(what),
        };
        assert!(is_right, "{row}\n{status} {out} {err}");
    }
}

#[test]
fn targets_steps_and_the_long_run() {
    let file = "a b 1/2\na \"x,y\" 1/2\nb a 1/2\nb c 1/2\n";
    for (flags, expected) in [
        (
            "--target b --fields absorption,reached",
            json!({"absorption": {"b": "1/2", "x,y": "1/2", "c": "0"}, "reached": "1/2"}),
        ),
        (
            "--target x,y --fields reached,steps_to_target",
            json!({"reached": "2/3", "steps_to_target": "5/3"}),
        ),
        (
            "--target x,y --target c --fields reached",
            json!({"reached": "1"}),
        ),
        (
            "--target a,c --fields reached,expected_steps",
            json!({"expected_steps": "0", "reached": "1"}),
        ),
        (
            "--steps 2",
            json!({"distribution": {"a": "1/4", "b": "0", "x,y": "1/2", "c": "1/4"}}),
        ),
        (
            "--steps 2 --target b",
            json!({"distribution": {"a": "0", "b": "1/2", "x,y": "1/2", "c": "0"}}),
        ),
        (
            "--start b --fields stationary",
            json!({"stationary": {"x,y": "1/3", "c": "2/3"}}),
        ),
    ] {
        assert_eq!(
            answers(&words(&format!("chain - {flags}")), file),
            [expected],
            "{flags}"
        );
    }
    for (flags, cause) in [
        ("--fields reached", "needs --target"),
        ("--fields distribution", "needs --steps"),
        ("--target b,z", "--target: the chain has no state \"z\""),
        ("--steps -1", "--steps"),
    ] {
        let (status, _, err) = run(&words(&format!("chain - {flags}")), file);
        assert!(status == 2 && err.contains(cause), "{flags}: {err}");
    }
}

#[test]
fn a_start_that_is_an_ending_is_pointed_out() {
    let file = ",gone,new\ngone,1,0\nnew,0.5,0.5\n";
    let (status, _, err) = run(&["chain", "-"], file);
    assert!(
        status == 0 && err.starts_with("warning:") && err.contains("--start"),
        "{err}"
    );
    assert_eq!(run(&["chain", "-", "--start", "gone"], file).2, "");
}

#[test]
fn a_graph_answers_the_fields_of_any_game() {
    let dag = "a b\na c\nb c\n";
    let ask =
        |flags: &str, file| answers(&words(&format!("solve graph:- {flags}")), file).remove(0);
    let moves = |to| json!([{"player": "either", "move": to, "position": to}]);
    assert_eq!(ask("a", dag).as_object().unwrap().len(), 2);
    assert_eq!(
        ask("a --fields left_first,nimber,winning_moves", dag),
        json!({"left_first": {"winner": "left", "plies": "1", "move": "c"}, "nimber": "2", "winning_moves": moves("c")})
    );
    assert_eq!(ask("a --misere", dag)["winning_moves"], moves("b"));
    assert_eq!(ask("c --misere", dag)["outcome"], "N");
    assert_eq!(
        ask("a + nim 1 --fields nimber", dag),
        json!({"nimber": "3"})
    );
    assert_eq!(ask("a + nim 1", dag)["winning_moves"][0]["player"], "left");
    assert_eq!(
        ask("a --fields value,nimber", "a b left\nb c right"),
        json!({"value": "0", "nimber": null})
    );
    let (status, _, err) = run(&words("solve graph:- a --fields nimber"), "a b\nb a");
    assert!(status == 2 && err.contains("cycle"), "{err}");
}

#[test]
fn no_control_character_reaches_the_terminal() {
    const NAME: &str = "\"x\u{1b}[2J\u{7}\u{7f}\u{9b}\u{202e}\ry\"";
    let upper = NAME.replace('y', "Y");
    let graph = format!("a {NAME}\n");
    for (call, input) in [
        ("chain -", format!("a {NAME} 1")),
        ("chain - --json", format!("a {NAME} 1")),
        ("chain -", format!("{NAME} b 1\nb {NAME} 1")),
        ("chain -", format!("{NAME} b 1/2")),
        ("chain - --fields never", format!("a {NAME} 1\n{upper} b 1")),
        ("solve graph:- a", graph.clone()),
        ("solve graph:- a --fields winning_moves", graph.clone()),
        ("play graph:- a --second", graph.clone()),
        ("draw graph graph:- a", graph),
        ("solve nim -", NAME.to_owned()),
        (&format!("chain {NAME}"), String::new()),
        (&format!("chain - --steps {NAME}"), String::new()),
    ] {
        let (_, out, err) = run(&words(call), &input);
        let text = out + &err;
        let is_raw = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(
            text.contains("[2J") && !text.contains(is_raw),
            "{call}: {text:?}"
        );
    }
    let answer = answers(&["chain", "-"], &format!("a {NAME} 1")).remove(0);
    assert_eq!(answer["absorption"][NAME.trim_matches('"')], "1");
}
