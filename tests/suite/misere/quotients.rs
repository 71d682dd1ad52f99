//! Quotients against the reference, and independently against plain search.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use winways::impartial::rulesets::{Grundy, Heaps, Octal, Subtraction};
use winways::misere::Quotient;
use winways::{Either, Game, Limit, Limits, Outcome};

use super::octal;
use crate::common::{rows, seeded};

/// Whether the player to move wins, by the definition.
fn wins<G>(game: &G, heaps: Heaps, table: &mut HashMap<Heaps, bool>) -> bool
where
    G: Game<Position = Heaps, Mover = Either>,
{
    let heaps = game.representative(heaps);
    if let Some(&wins) = table.get(&heaps) {
        return wins;
    }
    let options = Vec::from_iter(game.moves(&heaps, Either).map(|mv| game.play(&heaps, &mv)));
    let wins = options.is_empty() || options.into_iter().any(|to| !wins(game, to, table));
    table.insert(heaps, wins);
    wins
}

/// The quotient agrees with the search on `starts`, and on every position that the search meets.
fn agrees_with_search<G>(game: &G, quotient: &Quotient, starts: impl IntoIterator<Item = Heaps>)
where
    G: Game<Position = Heaps, Mover = Either>,
{
    let mut table = HashMap::new();
    starts
        .into_iter()
        .for_each(|heaps| _ = wins(game, heaps, &mut table));
    for (heaps, wins) in table {
        let outcome = if wins {
            Outcome::Next
        } else {
            Outcome::Previous
        };
        assert_eq!(quotient.outcome(heaps.iter()), Some(outcome), "{heaps}");
    }
}

/// The heaps generate it, and some context tells any two elements apart.
fn is_reduced(quotient: &Quotient, largest: u64) -> bool {
    let outcomes = |x| Vec::from_iter(quotient.elements().map(|y| (y * x).outcome()));
    let classes: HashSet<_> = quotient.elements().map(outcomes).collect();
    let mut generated = Vec::from_iter(quotient.image(0));
    for heap in (1..=largest).filter_map(|heap| quotient.image(heap)) {
        let mut next = 0;
        while let Some(&x) = generated.get(next) {
            if !generated.contains(&(x * heap)) {
                generated.push(x * heap);
            }
            next += 1;
        }
    }
    [classes.len(), generated.len()] == [quotient.order(); 2]
}

#[test]
fn the_reference_quotients_match() {
    for row in rows("misere-quotients") {
        let (game, largest) = (octal(&row[0]), row[3].parse().unwrap_or(u64::MAX));
        // The benchmark checks these.
        if row[0] == "0.07" && (31..33).contains(&largest) {
            continue;
        }
        let quotient = game.quotients().up_to(largest).unwrap();
        let sizes = [quotient.order(), quotient.p_portion().count()];
        assert_eq!(sizes.map(|size| size.to_string()), row[1..3], "{}", row[0]);
        let period = [quotient.period(), quotient.preperiod()];
        assert_eq!(period, [4, 5].map(|at| row[at].parse().ok()), "{}", row[0]);
        let starts = [[14, 9, 0], [10, 7, 6], [largest.min(22), 2, 0]];
        agrees_with_search(&game, &quotient, starts.map(Heaps::from));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn partial_quotients_of_random_games_agree_with_search(
        code in "[04]\\.[0-7]{1,4}",
        starts in vec(vec(1..10u64, 1..5), 4),
    ) {
        let game: Octal = code.parse()?;
        let mut quotients = game.quotients().with_limits(Limits::default().max_positions(300));
        let largest = quotients.up_to(9).map_or(quotients.settled(), |_| 9);
        let quotient = quotients.with_limits(Limits::default()).up_to(largest)?;
        let within = |heaps: Vec<u64>| heaps.into_iter().map(|heap| heap.min(largest)).collect();
        agrees_with_search(&game, &quotient, starts.into_iter().map(within));
        prop_assert!(is_reduced(&quotient, largest));
    }

    #[test]
    fn a_proved_period_holds_far_past_its_proof(code in "0\\.[0-3]{1,4}", other in 1..8u64) {
        let game: Octal = code.parse()?;
        let limits = Limits::default().max_positions(300);
        if let Ok(quotient) = game.quotients().with_limits(limits).full() {
            agrees_with_search(&game, &quotient, (150..160).map(|heap| [heap, other].into()));
        }
    }
}

#[test]
fn subtraction_games_and_grundys_game_have_quotients() {
    let game = Subtraction::new([2, 5, 7]).unwrap();
    let quotient = game.quotients().full().unwrap();
    assert_eq!(
        (quotient.period(), quotient.preperiod()),
        (Some(22), Some(0))
    );
    agrees_with_search(&game, &quotient, [[90, 41, 12].into()]);

    let quotient = Grundy::new().quotients().up_to(28).unwrap();
    assert_eq!((quotient.period(), quotient.image(29)), (None, None));
    agrees_with_search(&Grundy::new(), &quotient, [[28, 7].into(), [18, 16].into()]);
    assert!(is_reduced(&quotient, 28));
}

#[test]
fn a_period_is_reported_only_once_it_is_proved() {
    // Twice the preperiod and the period, and the longest take.
    let needed = 2 * (71 + 12) + 2;
    let mut quotients = Octal::kayles().quotients();
    for (largest, period) in [
        (needed - 2, None),
        (needed - 1, Some(12)),
        (1000, Some(12)),
        (100, None),
    ] {
        assert_eq!(
            quotients.up_to(largest).unwrap().period(),
            period,
            "{largest}"
        );
    }
    let orders = [4, 24, 26, 27].map(|largest| quotients.up_to(largest).unwrap().order());
    assert!(
        orders[0] == 6 && orders[2] < 40 && orders[3] == 40,
        "{orders:?}"
    );
}

/// Rewriting by the relations, both ways, joins just the words that are equal in the quotient.
#[test]
#[expect(clippy::mutable_key_type, reason = "only the index is hashed")]
fn equal_products_are_one_member_of_a_set() {
    let quotient = Octal::kayles().quotients().up_to(4).unwrap();
    let products = (quotient.elements()).flat_map(|a| quotient.elements().map(move |b| a * b));
    let products: HashSet<_> = products.collect();
    assert_eq!(products.len(), 6);
    assert!(
        quotient
            .elements()
            .all(|element| products.contains(&element))
    );
}

#[test]
fn the_presentation_presents_the_quotient() {
    const EXPONENTS: usize = 6;
    for code in ["0.3333", "0.123", "0.34", "0.716"] {
        let quotient = octal(code).quotients().full().unwrap();
        let text = quotient.presentation();
        let (letters, relations) = text.trim_matches(['<', '>']).split_once(" | ").unwrap();
        let named = |name| quotient.elements().find(|x| x.to_string() == name).unwrap();
        let generators = Vec::from_iter(letters.split(',').map(named));
        let word = |text: &str| {
            let exponent = |letter| match text.split_once(letter) {
                Some((_, rest)) => rest
                    .strip_prefix('^')
                    .map_or(1, |r| r[..1].parse().unwrap()),
                None => 0,
            };
            Vec::<usize>::from_iter(letters.split(',').map(exponent))
        };
        let image = |word: &[usize]| {
            let factors = generators.iter().zip(word).flat_map(|(&x, &n)| vec![x; n]);
            factors.fold(named("1"), |product, x| product * x)
        };
        let sides = relations
            .split(", ")
            .map(|text| text.split_once('=').unwrap());
        let rules = Vec::from_iter(sides.flat_map(|(a, b)| [[a, b], [b, a]].map(|r| r.map(word))));
        assert!(rules.iter().all(|[a, b]| image(a) == image(b)), "{text}");
        for x in quotient.elements() {
            let mut open = vec![word(&x.to_string())];
            let mut class = HashSet::<_>::from_iter(open.clone());
            while let Some(old) = open.pop() {
                for [from, to] in &rules {
                    let exponent = |at: usize| Some(old[at].checked_sub(from[at])? + to[at]);
                    let new: Option<Vec<_>> = (0..old.len()).map(exponent).collect();
                    let new = new.filter(|new| new.iter().all(|&n| n < EXPONENTS));
                    open.extend(new.filter(|new| class.insert(new.clone())));
                }
            }
            for (at, &generator) in generators.iter().enumerate() {
                for y in quotient.elements().filter(|&y| y * generator == x) {
                    let mut product = word(&y.to_string());
                    product[at] += 1;
                    assert!(
                        class.contains(&product),
                        "{text} does not give {y}·{generator}={x}"
                    );
                }
            }
        }
    }
}

#[test]
fn an_infinite_quotient_ends_at_a_limit_with_what_is_settled() {
    let limits = Limits::default();
    for (limits, limit) in [
        (
            limits.clone().timeout(Duration::from_millis(100)),
            Limit::Time,
        ),
        (limits.clone().max_memory(200_000), Limit::Memory),
        (limits.clone().max_positions(200), Limit::Positions),
    ] {
        let mut quotients = octal("0.07").quotients().with_limits(limits);
        let error = quotients.full().unwrap_err();
        let settled = quotients.settled();
        assert_eq!(error.limit(), Some(limit));
        assert!(settled <= 33 && error.message().contains(&format!("settled is {settled},")));
        quotients.set_limits(Limits::default());
        assert_eq!(quotients.up_to(27).unwrap().order(), 176);
    }
}
