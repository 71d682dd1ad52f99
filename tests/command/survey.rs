//! `winways survey`, and what `winways sequence` says of periods.

use serde_json::json;

use super::{answer, said};

#[test]
fn a_survey_gives_its_fields() {
    let hottest = json!({"position": "..|..", "temperature": "1"});
    assert_eq!(
        answer("survey domineering --up-to 4"),
        json!({"positions": "15", "distinct_values": "11", "hottest": hottest})
    );
    assert_eq!(
        answer("survey domineering --up-to 3 --fields values,counts"),
        json!({
            "values": {"0": ".", "-1": "..", "1": ".|.", "*": "..|.#"},
            "counts": {"0": "1", "-1": "2", "1": "2", "*": "1"},
        })
    );
    assert_eq!(answer("survey nim --up-to 0")["hottest"], json!(null));
    assert!(
        said("survey toads --up-to 3", "")
            .1
            .contains("strips of 1 to 3 squares")
    );
}

#[test]
fn what_cannot_be_surveyed_is_refused_with_the_cause() {
    for (arguments, status, words) in [
        ("survey value --up-to 3", 2, "not listed by size"),
        ("survey tic-tac-toe --up-to 3", 2, "scored"),
        ("survey domineering --up-to 3 --fields heat", 2, "hottest"),
        ("survey domineering --up-to 33", 3, "up to size 32"),
        ("survey domineering --up-to 30 --timeout 0.05", 3, "time"),
        ("survey nim --up-to 1000000000 --max-memory 1", 3, "memory"),
    ] {
        let (code, _, err) = said(arguments, "");
        assert!(code == status && err.contains(words), "{arguments}: {err}");
    }
}

#[test]
fn a_saltus_comes_with_a_proved_period_of_a_hexadecimal_code() {
    assert_eq!(
        answer("sequence 0.3F --up-to 29"),
        json!({"last": "14", "max": "14", "sum": "210", "period": "6", "preperiod": "0", "saltus": "3"})
    );
    assert_eq!(answer("sequence 0.9 --up-to 240")["saltus"], json!(null));
    assert_eq!(
        answer("sequence 0.77 --up-to 240")
            .as_object()
            .unwrap()
            .len(),
        5
    );
    assert_eq!(answer("solve 0.8 4")["winning_moves"][0]["move"], "1=1,1,1");
}

#[test]
fn an_observed_period_is_labelled() {
    let seen = json!({"period": "34", "preperiod": "53", "saltus": "0", "proved": false});
    assert_eq!(
        answer("sequence 0.F7D --up-to 240 --fields period,observed"),
        json!({"period": null, "observed": seen})
    );
    let line = "observed   period 34 from 53, seen up to 240 but not proved";
    assert!(said("sequence 0.F7D --up-to 240", "").1.contains(line));
    assert!(
        !said("sequence 0.F7D --up-to 300", "")
            .1
            .contains("observed")
    );
}
