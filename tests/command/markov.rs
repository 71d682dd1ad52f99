//! `winways penney`, `reply`, `table` and `chain`.

use serde_json::{Value, json};

use super::said;

fn answer(arguments: &str, input: &str) -> Value {
    let (status, output, errors) = said(&format!("{arguments} --json"), input);
    assert_eq!((status, output.lines().count()), (0, 1), "{errors}");
    serde_json::from_str(&output).unwrap()
}

#[test]
fn penney() {
    assert_eq!(
        answer("penney HHT HTT", ""),
        json!({"wins": ["2/3", "1/3"], "ties": [], "expected_tosses": "16/3", "variance": "16/3"})
    );
    assert_eq!(
        answer("penney HHT HTT --dist H=1/5,T=4/5 --fields wins", ""),
        json!({"wins": ["5/21", "16/21"]})
    );
    assert_eq!(
        answer("penney 11 011 --fields wins,ties", ""),
        json!({"wins": ["1/4", "0"], "ties": [{"players": ["1", "2"], "probability": "3/4"}]})
    );
    assert_eq!(
        answer("penney HT --dist H=1,T=0", ""),
        json!({"wins": ["0"], "ties": [], "expected_tosses": null, "variance": null})
    );
    assert!(
        said("penney HT --dist H=1,T=0", "")
            .1
            .contains("never ends")
    );
    assert!(
        said("penney HHT HTT", "")
            .1
            .contains("HHT  2/3 (~0.666667)")
    );
}

#[test]
fn reply_and_table() {
    assert_eq!(
        answer("reply 000", ""),
        json!({"replies": ["100"], "probability": "7/8"})
    );
    assert_eq!(
        answer("reply THTTHHTHTH --dist T=1/3,H=2/3 --fields replies", ""),
        json!({"replies": ["HHHHHHHHHT", "HHHHHHHHTH"]})
    );
    assert_eq!(
        answer("table 1 --dist H=1/5,T=4/5", ""),
        json!({"patterns": ["H", "T"], "wins": [[null, "1/5"], ["4/5", null]]})
    );
    assert_eq!(
        answer("table 3 --fields openings", ""),
        json!({"openings": {"patterns": ["HTH", "HTT", "THH", "THT"], "probability": "1/3"}})
    );
    assert!(said("table 2", "").1.contains("TH  3/4  1/2    -  1/2"));
}

#[test]
fn chain() {
    assert_eq!(
        answer("chain tests/data/chains/plain.txt", ""),
        json!({
            "absorption": {"won": "9/13", "lost": "4/13"},
            "never": "0",
            "expected_steps": "50/13",
            "variance": "1200/169",
        })
    );
    let trap = "s -1 1/4\ns a 3/4\na b 1\nb a 1\nfar far 1\n";
    assert_eq!(
        answer("chain -", trap),
        json!({
            "absorption": {"-1": "1/4", "far": "0"},
            "never": "3/4",
            "expected_steps": null,
            "variance": null,
        })
    );
    assert_eq!(
        answer(
            "chain - --fields closed_classes,steps_by_ending,visits",
            trap
        ),
        json!({
            "closed_classes": [{"states": ["a", "b"], "probability": "3/4"}],
            "steps_by_ending": {"-1": "1"},
            "visits": {"s": "1"},
        })
    );
    assert_eq!(
        answer("chain - --start -1 --fields expected_steps", trap),
        json!({"expected_steps": "0"})
    );
    assert!(said("chain -", trap).1.contains("caught among a, b"));
}

#[test]
fn failures_have_their_status_and_cause() {
    for (arguments, input, status, cause) in [
        ("penney HHT HXT", "", 2, "the symbol `X` is not H or T"),
        (
            "penney HT --dist H=1/2,T=1/3",
            "",
            2,
            "--dist: the probabilities",
        ),
        ("reply HT --fields wins", "", 2, "no field `wins`"),
        ("table 0", "", 2, "at least 1"),
        ("table 99999999999", "", 3, "--max-memory"),
        ("table 25 --fields openings --timeout 0", "", 3, "--timeout"),
        ("chain missing.txt", "", 2, "cannot read missing.txt"),
        (
            "chain -",
            "a b 1\nb c 1/2",
            2,
            "line 2: the probabilities from `b` sum to 1/2",
        ),
        ("chain - --start z", "a b 1", 2, "no state \"z\""),
    ] {
        let (found, _, errors) = said(arguments, input);
        assert!(
            found == status && errors.contains(cause),
            "{arguments}: {found}, {errors}"
        );
    }
}
