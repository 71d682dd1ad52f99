//! Canonical forms, their genus and their notation.

use std::collections::HashMap;

use proptest::collection::vec;
use proptest::prelude::*;
use winways::impartial::Solver;
use winways::misere::{Calculator, Form};
use winways::{ErrorKind, Limit, Limits, Outcome};

use super::{HUGE, any, octal};
use crate::common::{on_a_small_stack, rows, seeded};

fn form(text: &str) -> Form {
    text.parse().unwrap()
}

#[test]
fn a_form_is_abridged_only_past_the_length_given() {
    for (longest, text) in [(0, "..."), (3, "{*2..."), (6, "{*2,*3..."), (7, "{*2,*3}")] {
        assert_eq!(form("*2+*2").abridged(longest), text);
    }
}

#[test]
fn the_reference_forms_match() {
    let (mut labels, mut forms) = (HashMap::new(), HashMap::new());
    for row in rows("misere-forms") {
        let found = match row[1].strip_prefix("heap(") {
            Some(heaps) => {
                let sum = heaps.replace(")+heap(", " + ").replace(',', " ");
                let game = any(sum.trim_end_matches(')'));
                assert_eq!(game.misere_outcome().unwrap().to_string(), row[2]);
                assert_eq!(
                    game.misere_genus(),
                    Ok(game.misere_value().unwrap().genus())
                );
                game.misere_value().unwrap()
            }
            None => form(&row[1]),
        };
        let genus = found.genus();
        let digits = Vec::from_iter(genus.digits().take(8).map(|digit| digit.to_string()));
        let tame = if found.is_tame() { "yes" } else { "no" };
        let measures = [
            found.outcome().to_string(),
            genus.nimber().get().to_string(),
            digits.join(","),
            tame.to_owned(),
            found.birthday().to_string(),
            found.options().count().to_string(),
            found.positions().to_string(),
        ];
        assert_eq!(
            measures,
            [2, 3, 4, 6, 7, 8, 9].map(|at| row[at].clone()),
            "{}",
            row[1]
        );
        if row[11] != "-" {
            assert_eq!(found, form(&row[11]));
            assert_eq!(found.to_string().len(), row[11].len(), "{}", row[1]);
        }
        assert_eq!(
            [form(&format!("{found}")), form(&format!("{found:#}"))],
            [found.clone(), found.clone()]
        );
        assert_eq!(
            *labels.entry(found.clone()).or_insert(row[10].clone()),
            row[10]
        );
        assert_eq!(
            *forms.entry(row[10].clone()).or_insert(found.clone()),
            found
        );
    }
}

/// A game as it is typed, with nothing simplified.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Tree(Vec<Tree>);

impl Tree {
    fn heap(size: usize) -> Self {
        Self((0..size).map(Self::heap).collect())
    }

    fn strategy() -> impl Strategy<Value = Self> {
        let heaps = (0..4usize).prop_map(Self::heap);
        heaps.prop_recursive(3, 10, 3, |tree| vec(tree, 1..4).prop_map(Self))
    }

    fn text(&self) -> String {
        format!(
            "{{{}}}",
            Vec::from_iter(self.0.iter().map(Self::text)).join(",")
        )
    }
}

/// The misère nimber of a sum, by its definition.
fn misere_nimber<'a>(mut sum: Vec<&'a Tree>, table: &mut HashMap<Vec<&'a Tree>, u64>) -> u64 {
    sum.retain(|tree| !tree.0.is_empty());
    sum.sort();
    if let Some(&nimber) = table.get(&sum) {
        return nimber;
    }
    let mut reached = Vec::from_iter(sum.is_empty().then_some(0));
    for (at, tree) in sum.iter().enumerate() {
        for option in &tree.0 {
            let mut after = sum.clone();
            after[at] = option;
            reached.push(misere_nimber(after, table));
        }
    }
    let nimber = (0..).find(|nimber| !reached.contains(nimber)).unwrap();
    table.insert(sum, nimber);
    nimber
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sums_have_the_genus_of_the_definition(a in Tree::strategy(), b in Tree::strategy()) {
        let (two, mut table) = (Tree::heap(2), HashMap::new());
        let beside = |twos| [&a, &b].into_iter().chain(std::iter::repeat_n(&two, twos)).collect();
        let digits = Vec::from_iter((0..6).map(|twos| misere_nimber(beside(twos), &mut table)));
        let (mut calculator, terms) = (Calculator::new(), [form(&a.text()), form(&b.text())]);
        prop_assert_eq!(calculator.outcome(&terms)? == Outcome::Previous, digits[0] == 0);
        let genus = calculator.genus(&terms)?;
        prop_assert_eq!(Vec::from_iter(genus.digits().take(6)), digits);
        prop_assert_eq!(calculator.sum(&terms)?.genus(), genus);
    }

    #[test]
    fn sums_follow_their_definition_however_they_are_bracketed(
        trees in [Tree::strategy(), Tree::strategy(), Tree::strategy()],
    ) {
        let [a, b, c] = trees.map(|tree| form(&tree.text()));
        let add = |a: &Form, b: &Form| Calculator::new().sum(&[a.clone(), b.clone()]).unwrap();
        let options = a.options().map(|a| add(&a, &b)).chain(b.options().map(|b| add(&a, &b)));
        prop_assert_eq!(Calculator::new().from_options(options)?, add(&a, &b));
        prop_assert_eq!(add(&add(&a, &b), &c), add(&a, &add(&c, &b)));
        prop_assert_eq!(add(&a, &Calculator::new().mate(&a)?).outcome(), Outcome::Previous);
    }
}

#[test]
fn a_long_form_prints_with_labels_and_parses_back() {
    let kayles = Solver::new(octal("0.77"))
        .misere_value(&[32].into())
        .unwrap();
    let text = kayles.to_string();
    assert!(
        text.contains("g1:{") && text.len() < 200_000,
        "{}",
        text.len()
    );
    assert_eq!(form(&text), kayles);
    assert_eq!(format!("{kayles:.40}"), format!("{}...", &text[..37]));
    let shared = form("{{*2},{*3,{*2}}}");
    assert_eq!(format!("{shared:#}"), "{g1:{*2},{*3,g1}}");
    assert_eq!(
        format!("{:>6.9}|{:4}|", form("{*2}"), Form::ZERO),
        "  {*2}|0   |"
    );
}

#[test]
fn nim_heaps_of_any_size_are_exact() {
    let over = form(&format!("{{*{}}}", u64::MAX));
    assert_eq!(
        (over.birthday(), over.positions()),
        (1 << 64, (1 << 64) + 1)
    );
    assert_eq!((over.outcome(), over.is_tame()), (Outcome::Previous, true));
    assert_eq!(form(&format!("* + *{HUGE}")), Form::nim_heap(HUGE + 1));
    assert_eq!(form(&format!("*{} + *1", HUGE + 1)), Form::nim_heap(HUGE));
    assert_eq!(form(&format!("{{0,*1,*{HUGE}}}")), Form::nim_heap(2));
    assert_eq!(Form::nim_heap(13).genus().to_string(), "13^(13,15)");
    let terms = [form("{0,{*2}}"), Form::nim_heap(HUGE)];
    assert_eq!(Calculator::new().outcome(&terms), Ok(Outcome::Next));
}

#[test]
fn a_deep_form_needs_no_stack() {
    on_a_small_stack(|| {
        let text = format!("{}*2{}", "{".repeat(30_000), "}".repeat(30_000));
        let deep = form(&text);
        assert_eq!((deep.birthday(), deep.to_string()), (30_002, text));
        let mut calculator = Calculator::new();
        let pair = [calculator.mate(&deep).unwrap(), Form::nim_heap(2)];
        let outcome = calculator.outcome(&pair).unwrap();
        assert_eq!(calculator.sum(&pair).unwrap().outcome(), outcome);
    });
}

#[test]
fn bad_text_names_its_cause_and_place() {
    for (text, column, words) in [
        ("", 1, "found nothing"),
        ("{0,*2", 6, "`}`"),
        ("{0|*2}", 3, "no `|`"),
        ("{0,}", 4, "a game"),
        ("2", 1, "`*2`"),
        ("*2 *3", 4, "`+` or the end"),
        ("(*2}", 4, "`)`"),
        ("*x", 2, "heap size"),
        ("a:{0,a}", 6, "inside itself"),
        ("{a:{*2},a:{*3}}", 9, "not yet taken"),
        ("a:*2", 3, "after a label"),
        ("{é}", 2, "`é`"),
    ] {
        let error = text.parse::<Form>().unwrap_err();
        assert_eq!(
            (error.kind(), error.column()),
            (ErrorKind::Parse, Some(column)),
            "{text}"
        );
        assert!(error.message().contains(words), "{text}: {error}");
    }
    assert!(
        format!("*{}0", u64::MAX)
            .parse::<Form>()
            .unwrap_err()
            .message()
            .contains("too large")
    );
    assert_eq!(form(" ( *2 +\u{a0}{ } )+ (*2)\r\n"), form("{*3,*2,*2}"));
}

#[test]
fn a_calculator_keeps_to_its_limits_and_stays_usable() {
    let mut calculator = Calculator::new().with_limits(Limits::default().max_memory(1 << 20));
    let refused = calculator.parse(&format!("*{HUGE} + *2")).unwrap_err();
    assert_eq!(refused.limit(), Some(Limit::Memory));
    assert_eq!(calculator.parse("*2+*1"), Ok(Form::nim_heap(3)));
}

#[cfg(feature = "serde")]
#[test]
fn forms_are_stored_as_their_text() {
    let stored = serde_json::to_string(&form("*2+*2")).unwrap();
    assert_eq!(stored, r#""{*2,*3}""#);
    assert_eq!(
        serde_json::from_str::<Form>(&stored).unwrap(),
        form("*2+*2")
    );
    let long = Solver::new(octal("0.77"))
        .misere_value(&[30].into())
        .unwrap();
    let stored = serde_json::to_value(&long).unwrap();
    assert_eq!(serde_json::from_value::<Form>(stored).unwrap(), long);
}
