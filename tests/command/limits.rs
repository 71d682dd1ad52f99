//! Huge inputs and huge answers.

use serde_json::json;

use crate::{answer, answers, run};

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
    let (status, _, err) = run(&Vec::from_iter(sum.split(' ')), "");
    assert_eq!(status, 3);
    assert!(err.contains("memory limit"), "{err}");
}
