//! The calculus in the command.

use serde_json::json;

use super::{answer, run};

#[test]
fn the_calculus_is_given_when_asked_for() {
    const FIELDS: &str = "--fields latex,uptimal,extended_atomic_weight,follower_count,stop_count";
    let up = json!({
        "latex": r"{\uparrow}", "uptimal": "0.1", "extended_atomic_weight": "1",
        "follower_count": "3", "stop_count": "3",
    });
    assert_eq!(answer(&format!("value power(^,1) {FIELDS}")), up);
    assert_eq!(answer(&format!("value ^+{{off|on}} {FIELDS}")), up);
    assert_eq!(answer(&format!("solve clobber xxo {FIELDS}")), up);
    assert_eq!(
        answer(&format!("value over+freeze(+-1) {FIELDS},explanation")),
        json!({
            "latex": r"\mathbf{over}", "uptimal": null, "extended_atomic_weight": null,
            "follower_count": null, "stop_count": null, "explanation": null,
        })
    );
    assert_eq!(answer("value ^").as_object().unwrap().len(), 8);
}

#[test]
fn only_people_get_names_and_the_wider_atomic_weight() {
    let tiny = answer("value Tiny(1*)");
    assert_eq!(
        (&tiny["value"], &tiny["atomic_weight"]),
        (&json!("{0|{0|-1*}}"), &json!(null))
    );
    let (_, out, _) = run(&["value", "Tiny(1*)"], "");
    assert!(
        out.contains("Tiny(1*)") && out.contains("atomic weight  0"),
        "{out}"
    );
    let both = "atomic_weight,extended_atomic_weight";
    let (_, out, _) = run(&["value", "{1|^^||^}", "--fields", both], "");
    assert_eq!(out.matches('2').count(), 1, "{out}");
}

#[test]
fn people_get_latex_that_compiles() {
    let (_, out, _) = run(
        &[
            "value",
            "+-1/2 + +-2 + +-4 + +-8 + {17|-15}",
            "--fields",
            "latex",
        ],
        "",
    );
    assert!(out.len() > 300 && !out.contains("..."), "{out}");
    let long = Vec::from_iter((1..30).map(|n| format!("{{{n}|0}}"))).join("+");
    let (_, out, _) = run(&["value", &long, "--fields", "latex"], "");
    assert!(out.contains(r"\ldots") && out.contains("abridged"), "{out}");
    let (status, _, err) = run(&["value", &long, "--fields", "latex", "--json"], "");
    assert!(status != 0 && err.contains("too long for LaTeX"), "{err}");
}

#[test]
fn a_simplification_is_explained() {
    assert_eq!(
        answer("value {-1,^|1} --fields explanation"),
        json!({"explanation": [
            {"player": "left", "option": "-1", "reason": "dominated", "by": "^"},
            {"player": "left", "option": "^", "reason": "reversed", "through": "*", "replacements": ["0"]},
        ]})
    );
    let (_, out, _) = run(&["value", "{-1,^|1}", "--fields", "explanation"], "");
    assert!(out.contains("Left's option ^ reverses through *"), "{out}");
}

#[test]
fn mistakes_get_advice() {
    for (expression, advice) in [
        ("3*^", "`3^*`"),
        ("cool(on, 1)", "short game"),
        ("cool(1)", "cool(g, t)"),
    ] {
        let (status, _, err) = run(&["value", expression], "");
        assert!(status != 0 && err.contains(advice), "{err}");
    }
}
