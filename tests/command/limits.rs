//! Huge inputs and huge answers.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::json;

use super::{answer, answers, run, said, words};

#[test]
fn the_timeout_stops_a_stream_of_instant_answers() {
    let (status, out, err) = run(
        &["solve", "nim", "-", "--fields", "nimber", "--timeout", "0"],
        "1\n2\n",
    );
    assert_eq!((status, out.as_str()), (3, ""), "{err}");
}

#[test]
fn the_timeout_stops_the_largest_boards() {
    for (ruleset, position) in [
        ("toads", "T".repeat(65_000) + ".F"),
        ("konane", "xo".to_owned() + &".o".repeat(32_000)),
        ("amazons", format!("x{}o", ".".repeat(65_000))),
        ("amazons", format!("x{}", ".".repeat(65_000))),
    ] {
        let (status, _, err) = run(&["solve", ruleset, "-", "--timeout", "0.1"], &position);
        assert_eq!(status, 3, "{ruleset}");
        assert!(err.contains("time limit"), "{ruleset}: {err}");
    }
}

#[test]
fn an_answer_of_many_megabytes_is_one_object() {
    let table = answer("table 9");
    assert_eq!(table["wins"].as_array().unwrap().len(), 512);
    assert_eq!(table["wins"][256][0], "511/512");
    assert_eq!(table["wins"][511][511], json!(null));
}

#[test]
fn a_tower_of_100_000_cubes_has_every_field() {
    let answer = answers(&["solve", "towers", "-"], &"W".repeat(100_000)).remove(0);
    assert_eq!(answer["value"], "100000");
    assert_eq!(answer["birthday"], "100000");
    assert_eq!(answer["winning_moves"].as_array().unwrap().len(), 100);
    assert_eq!(answer["truncated"], true);
}

#[test]
fn a_long_number_keeps_its_digits() {
    let digits = "1234567890".repeat(20_000);
    let answers = answers(&["value", "-", "--fields", "value"], &format!("00{digits}"));
    assert_eq!(answers[0]["value"], digits);
}

#[test]
fn the_moves_of_a_long_sum_count_against_the_memory_limit() {
    let sum = "solve --max-memory 1 nim 1".to_owned() + &" + nim 1".repeat(2000);
    let (status, _, err) = said(&sum, "");
    assert_eq!(status, 3);
    assert!(err.contains("memory limit"), "{err}");
}

#[test]
fn people_get_the_cheap_moves_when_the_value_is_dear() {
    // The value would hold all the options of a vast nimber.
    let call = "solve nim 100000 + domineering 4x4 --timeout 6";
    let (_, out, err) = said(call, "");
    assert!(out.contains("winning moves"), "{out} {err}");
}

#[test]
fn the_deadline_fires_while_input_is_idle() {
    for call in ["chain -", "solve nim -", "solve graph:- a", "draw towers -"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_winways"))
            .args(call.split(' ').chain(["--timeout", "0.1"]))
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let _held_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{call}");
    }
}

#[test]
fn endless_input_stops_at_the_memory_limit() {
    for call in ["chain -", "value -", "solve graph:- a --timeout 1000"] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_winways"))
            .args(call.split(' ').chain(["--max-memory", "1"]))
            .stdin(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        let taken = (0..1000).take_while(|_| input.write_all(&[b'1'; 1 << 16]).is_ok());
        assert!(taken.count() < 100, "{call}");
        assert_eq!(child.wait().unwrap().code(), Some(3), "{call}");
    }
}

#[test]
fn keeping_going_gives_every_line_an_answer() {
    let call = "solve domineering - --json --fields value --keep-going --timeout 1";
    let call = words(call);
    let (status, out, err) = run(&call, "1x2\nbad\n9x9\n2x1\n");
    let lines: Vec<serde_json::Value> = out.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((status, lines.len()), (2, 4), "{err}");
    assert_eq!([&lines[0]["value"], &lines[3]["value"]], ["-1", "1"]);
    assert!(lines[1]["error"].as_str().unwrap().contains("line 2"));
    assert!(lines[2]["error"].as_str().unwrap().contains("time limit"));
}
