//! Reading, writing, storing and drawing values.

use winways::loopy::{Stopper, Value};
use winways::{ErrorKind, Limits, draw, partizan};

use super::plain::{Net, value};
use crate::common::rows;

#[test]
fn what_is_typed_and_what_is_printed() {
    for (typed, plain, short) in [
        ("{pass|}", "on", "on"),
        ("-ON", "off", "off"),
        ("3 + {0|pass}", "3over", "3over"),
        ("-1/2 + under", "-1/2under", "-1/2under"),
        ("1:off", "over", "over"),
        ("*:on", "{0,pass|0}", "^[on]*"),
        ("upon*", "{0,pass|0}", "^[on]*"),
        ("1-upon", "{1*|pass}", "1v[on]"),
        ("{0|-upon+*}", "{0|{0|0,pass}}", "{0|v[on]*}"),
        ("1||0|pass", "{1|over}", "{1|over}"),
        ("+-on", "{on|off}", "{on|off}"),
        ("on + off", "dud", "dud"),
        ("pass|pass", "dud", "dud"),
        ("t{|{t|}}", "0 & -1", "0 & -1"),
        ("tis + tisn", "1 & -1", "1 & -1"),
        ("{2&0|1&-1}", "{2|1} & {0|-1}", "{2|1} & {0|-1}"),
        ("over & over", "over", "over"),
        ("{off|on}", "0", "0"),
        (
            "p {0||||0|||p|*||*}",
            "a{0|{0|{{a|*}|*}}}",
            "a{0|{0|{{a|*}|*}}}",
        ),
        (
            "v{0|{0|{{v|*}|*}}}",
            "a{0|{0|{{a|*}|*}}}",
            "a{0|{0|{{a|*}|*}}}",
        ),
        ("a{0|a{1|a},a}", "over", "over"),
        ("{x{0|x}|x}", "over", "over"),
    ] {
        let found = value(typed);
        assert_eq!(
            [format!("{found}"), format!("{found:#}")],
            [plain, short],
            "{typed}"
        );
        assert_eq!([value(plain), value(short)], [found.clone(), found]);
    }
    for (printed, meaning) in [
        ("1^[on]*2", "upon+1+*2"),
        ("v<on>", "-{0|-upon+*}"),
        ("1Tiny(on)", "1+{0||0|off}"),
        ("-1Miny(over)", "{over|0||0}-1"),
        ("+-(1over)", "{1over|-1under}"),
        ("2+-{over,*}", "2+{over,*|under,*}"),
    ] {
        assert_eq!(value(printed), value(meaning), "{printed}");
    }
    assert_eq!(
        format!("{:>6}|{:.3}", value("over"), value("+-on")),
        "  over|{on..."
    );
}

#[test]
fn short_games_read_as_they_always_do() {
    for row in rows("values") {
        let short: partizan::Value = row[0].parse().unwrap();
        assert_eq!(value(&row[0]).as_short(), Some(&short), "{}", row[0]);
    }
}

#[test]
fn an_error_names_its_cause_and_place() {
    for (text, column, words) in [
        (
            "a{0|b}",
            5,
            "`b`, which is no name and the label of no game",
        ),
        ("{0|value}", 4, "`value`"),
        ("0 & 1", 6, "the offside `1` is above the onside `0`"),
        (
            "{0&*|}",
            5,
            "the offside `*` is confused with the onside `0`",
        ),
        ("2 & 1 & 0", 7, "an operator"),
        ("1 &", 4, "expected a value"),
        ("pass", 5, "`pass` can only be an option"),
        ("a{{a|}+1|}", 9, "`a` can only be an option"),
        ("on{0|on}", 1, "cannot be a label"),
        ("v{v|v}", 5, "could be down"),
        ("a{0}", 4, "`|`"),
        ("{over|", 7, "a value or `}`"),
        ("on off", 4, "found `off`"),
        ("^[off]", 3, "a digit"),
    ] {
        let error = text.parse::<Value>().unwrap_err();
        assert!(
            error.column() == Some(column) && error.message().contains(words),
            "{text}: {error}"
        );
    }
    let error = Value::from_sides(Stopper::under(), Stopper::over()).unwrap_err();
    assert!(error.kind() == ErrorKind::Invalid && error.message().contains("`over` is above"));
    assert!(
        "dud"
            .parse::<Stopper>()
            .unwrap_err()
            .message()
            .contains("no stopper")
    );
}

#[test]
fn numbers_of_any_size_stay_numbers() {
    const HUGE: &str = "1000000000000000000000000000000";
    let found = value(&format!("{{{HUGE}|pass}} + 1/1024 - {HUGE}"));
    assert_eq!(found.to_string(), "1/1024over");
    assert_eq!(
        value(&format!("a{{{HUGE}|{{{HUGE}*|a}}}}"))
            .outcome()
            .to_string(),
        "L"
    );
    assert_eq!(
        value(&format!("t{{{HUGE},{{|t}}|}}")).to_string(),
        format!("{}1", &HUGE[..30])
    );
    let far = value(&format!("-{HUGE}over")).as_stopper().unwrap();
    assert_eq!(far.positions().to_string(), format!("{}2", &HUGE[..30]));
    assert!(far < Stopper::under() && far > Stopper::off());
}

#[test]
fn the_picture_has_each_position_and_move() {
    let stopper: Stopper = "a{over||0|a|||^||||0}".parse().unwrap();
    let (dot, net) = (
        draw::stopper(&stopper, &Limits::default()).unwrap(),
        Net::of(&stopper),
    );
    let moves = net.0.iter().flatten().flatten().count();
    assert_eq!(dot.matches(" -> ").count(), moves);
    assert_eq!(dot.matches("[label=").count(), moves + net.0.len());
    assert_eq!(dot.matches(r#"label="pass""#).count(), 1);
}

#[cfg(feature = "serde")]
#[test]
fn values_are_stored_as_their_text() {
    use winways::loopy::Grundy;
    use winways::retrograde::rulesets::Farmyard;

    let text = r#"["1over & {pass|*}","a{0|{0|{{a|*}|*}}}","inf{0,2}","x.x.|....|o..."]"#;
    let read: (Value, Stopper, Grundy, Farmyard) = serde_json::from_str(text).unwrap();
    assert_eq!(read.0.offside(), Some(Stopper::upon()));
    assert_eq!(serde_json::to_string(&read).unwrap(), text);
    assert!(serde_json::from_str::<Stopper>(r#""dud""#).is_err());
}

#[test]
fn a_stopper_is_abridged_only_past_the_length_given() {
    let stopper: Stopper = "{3|{2|over}}".parse().unwrap();
    for (longest, text) in [
        (0, "..."),
        (5, "{3|{2..."),
        (11, "{3|{2|over}..."),
        (12, "{3|{2|over}}"),
    ] {
        assert_eq!(stopper.abridged(longest), text);
    }
}
