//! Every kernel, in and out of a sparse space, against the definition.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::super::kernel::PAGE;
use super::*;
use crate::impartial::rulesets::{Grundy, Octal};
use crate::limits::Limits;

/// The first `len` values by the definition, and the largest of them.
fn by_definition(rule: &Rule, len: usize) -> (Values, usize) {
    let mut known: Vec<usize> = Vec::new();
    let mut largest = 0usize;
    for heap in 0..len as u64 {
        let mut reached = vec![false; 2 * largest + 2];
        reached[0] = rule.clears(heap);
        rule.remainders(heap)
            .for_each(|left| reached[known[left as usize]] = true);
        for total in rule.totals(heap) {
            for part in 1..=rule.splits(total) {
                reached[known[part as usize] ^ known[(total - part) as usize]] = true;
            }
        }
        known.push(reached.iter().take_while(|&&reached| reached).count());
        largest = largest.max(known[heap as usize]);
    }
    let (mut values, meter) = (Values::default(), Limits::default().start());
    known
        .into_iter()
        .for_each(|value| values.push(value, &meter).unwrap());
    (values, largest)
}

/// Returns whether the run ended in a sparse space.
fn check(rule: &Rule, len: usize) -> bool {
    let meter = &mut Limits::default().start();
    let (expected, _) = by_definition(rule, len);
    let mut is_sparse = false;
    for kernel in Kernel::available() {
        let (mut generator, mut values) = (
            Generator {
                kernel,
                ..Generator::default()
            },
            Values::default(),
        );
        while values.len() < len {
            generator.advance(rule, &mut values, len, meter).unwrap();
        }
        let wrong = (0..len).find(|&heap| values.get(heap) != expected.get(heap));
        assert_eq!(wrong, None, "{kernel:?} on {rule:?}");
        is_sparse |= generator.sparse.is_some();
    }
    is_sparse
}

fn rule(code: &str) -> Rule {
    code.parse::<Octal>().unwrap().sequence().rule().clone()
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1982),
        failure_persistence: None,
        ..Config::with_cases(40)
    })]

    #[test]
    fn random_codes(code in "[04]\\.[0-7]{1,4}") {
        check(&rule(&code), 5000);
    }
}

#[test]
fn sparse_games() {
    for code in ["0.106", "0.354", "0.376", "0.16", "0.6"] {
        assert!(check(&rule(code), 12_000), "{code}");
    }
    assert!(check(&rule("0.104"), 30_000));
    check(Grundy::new().sequence().rule(), 12_000);
}

#[test]
fn games_with_large_values() {
    check(&rule("0.007"), 12_000);
    check(&rule(&format!("4.{}", "7346".repeat(10))), 1500);
}

/// A space need not be sparse to be right, so any one tests the method, with however many planes.
#[test]
fn every_space_gives_the_same_values() {
    let meter = &mut Limits::default().start();
    for rule in [
        "0.774",
        "4.045",
        "0.6",
        &format!("0.{}", "3".repeat(600) + "4"),
    ]
    .map(rule)
    {
        let len = rule.longest_take() as usize + 700;
        let (values, largest) = by_definition(&rule, len);
        let masks = [1, 2, 6, 21, 64, 200]
            .into_iter()
            .flat_map(|mask| [(mask, false), (mask, true)]);
        for space in masks.filter_map(|(mask, alternates)| Space::new(&rule, mask, alternates)) {
            for kernel in Kernel::available() {
                let mut found = values.clone();
                found.truncate(len - 100);
                let mut generator = Generator {
                    kernel,
                    sparse: Some(Sparse::new(space, &rule, &found, meter).unwrap()),
                    next_plan: usize::MAX,
                    uses_witnesses: true,
                    largest,
                    ..Generator::default()
                };
                generator.witnesses.plan(&[], found.len());
                while found.len() < len {
                    generator.advance(&rule, &mut found, len, meter).unwrap();
                }
                assert!(
                    (0..len).all(|heap| found.get(heap) == values.get(heap)),
                    "{space:?} {kernel:?}"
                );
            }
        }
    }
}

#[test]
fn every_kernel_sifts_every_range_of_values() {
    for bound in (6..=15).map(|bits| 1usize << bits) {
        let cell =
            |i: usize| (i.wrapping_mul(i).wrapping_mul(2_654_435_761) >> 9) as u16 % bound as u16;
        let cells = Vec::from_iter((0..2 * bound + 42).map(cell));
        let (smaller, larger) = cells.split_at(cells.len() / 2);
        let mut expected = vec![u8::MAX; bound];
        smaller
            .iter()
            .zip(larger.iter().rev())
            .for_each(|(a, b)| expected[usize::from(a ^ b)] = 0);
        for kernel in Kernel::available() {
            let mut missing = vec![u8::MAX; kernel.sieve_size(bound - 1).unwrap_or(bound)];
            kernel.sift(smaller, larger, &mut missing, &mut Vec::new());
            assert!(missing[..bound] == expected, "{kernel:?} below {bound}");
            if !matches!(kernel, Kernel::Portable) && bound > 1 << 14 {
                continue;
            }
            expected.resize(bound.max(PAGE) + PAGE, u8::MAX);
            for (page, flags) in expected.chunks(PAGE).enumerate() {
                let bits =
                    (flags.iter().rev()).fold(0, |bits, &flag| bits << 1 | u128::from(flag & 1));
                let wanted = !(1 << (page % PAGE));
                let found = kernel.sift_page(smaller, larger, page, wanted);
                assert_eq!(
                    found,
                    bits & wanted,
                    "{kernel:?} on page {page} below {bound}"
                );
            }
            expected.truncate(bound);
        }
    }
}

#[test]
fn values_widen_twice() {
    let (mut values, meter) = (Values::default(), Limits::default().start());
    let pushed = [255, 256, 65_535, 65_536, 7];
    pushed
        .iter()
        .for_each(|&value| values.push(value, &meter).unwrap());
    assert_eq!([0, 1, 2, 3, 4].map(|heap| values.get(heap)), pushed);
    assert_eq!(values.width(), 4);
}
