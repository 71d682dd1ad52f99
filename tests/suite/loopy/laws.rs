//! Random graphs, against the definitions.

use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use winways::Player::{Left, Right};
use winways::loopy::{Kind, Solver, Stopper, Value};

use super::plain::{Net, nets, value};
use crate::common::seeded;

fn any_nets(most: usize) -> impl Strategy<Value = Net> {
    prop_oneof![nets(most, 2), nets(most, 4), nets(most, 8)]
}

pub fn check_sides(net: &Net, found: &Value) {
    assert_eq!(found.outcome(), net.outcome());
    for (side, favoured) in [(found.onside(), Left), (found.offside(), Right)] {
        let Some(side) = side else { continue };
        let form = Net::of(&side);
        assert!(form.is_stopper() && form.is_canonical(), "{side}");
        assert!(form.ge(net, favoured) && net.ge(&form, favoured), "{side}");
        assert_eq!(side.positions(), form.0.len().into());
    }
    for text in [format!("{found}"), format!("{found:#}")] {
        assert_eq!(value(&text), *found, "{text}");
    }
}

/// Graphs with a side that equals no stopper.
pub const CAROUSELS: [&str; 3] = [
    "0:5|6,2;1:0|0,9;2:3|0,1;3:8|0,1;4:|;5:4|4;6:4|;7:|4;8:4|5;9:5|4",
    "0:2,8|9,1;1:2,9,1|7;2:4,2|2,3;3:1,2,0|9,1;4:|;5:4|4;6:4|;7:|4;8:4|5;9:5|4",
    "0:6|3;1:1,0,6|4,7;2:2|1;3:5,7|1,6;4:6,5,4|7,6,3;5:7,2,6|1;6:|;7:6|6",
];

#[test]
fn borrowed_values_add_up() {
    let terms = ["1", "over", "1/2"].map(value);
    assert_eq!(terms.iter().sum::<Value>(), value("3/2over"));
    assert_eq!(terms[..0].iter().sum::<Value>(), value("0"));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_side_that_is_no_stopper_still_gives_exact_answers(nth in 0..3usize, h in any_nets(4)) {
        let g = Net::read(CAROUSELS[nth]);
        let found = g.value();
        prop_assert!(found.kind() == Kind::Other && found.as_stopper().is_none());
        check_sides(&g, &found);
        prop_assert_eq!(found.partial_cmp(&h.value()), g.compare(&h));
        prop_assert_eq!(-&found, g.negative().value());
        let (sum, net) = (&found + h.value(), g.plus(&h));
        prop_assert_eq!(sum.outcome(), net.outcome());
        prop_assert_eq!(sum.partial_cmp(&found), net.compare(&g));
        // The same game in another form is still equal, and hashes alike.
        let other = &found + value("*") + value("*");
        let hasher = RandomState::new();
        prop_assert_eq!(hasher.hash_one(&other), hasher.hash_one(&found));
        prop_assert_eq!(other, found);
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn each_side_is_canonical_and_equals_the_game(net in any_nets(12)) {
        check_sides(&net, &net.value());
    }

    #[test]
    fn comparisons_are_those_of_the_difference_game(g in any_nets(7), h in any_nets(7)) {
        prop_assert_eq!(g.value().partial_cmp(&h.value()), g.compare(&h));
    }

    #[test]
    fn operators_are_those_of_the_graphs(g in any_nets(6), h in any_nets(6)) {
        let (sum, net) = (g.value() + h.value(), g.plus(&h));
        prop_assert_eq!(sum.outcome(), net.outcome());
        prop_assert_eq!(sum, net.value());
        prop_assert_eq!(-g.value(), g.negative().value());
    }

    #[test]
    fn numbering_changes_nothing(
        (net, order) in any_nets(10).prop_flat_map(|net| {
            let order = Just(Vec::from_iter(0..net.0.len())).prop_shuffle();
            (Just(net), order)
        })
    ) {
        let mut shuffled = net.clone();
        for (sides, &at) in net.0.iter().zip(&order) {
            shuffled.0[at] = sides.each_ref().map(|to| to.iter().rev().map(|&to| order[to]).collect());
        }
        let (mut first, mut second) = (Solver::new(net), Solver::new(shuffled));
        let hasher = RandomState::new();
        // One solver answers from what it has, and the other has the graph a piece at a time.
        first.value(&0).unwrap();
        for (at, moved) in order.iter().enumerate().rev() {
            let (a, b) = (first.value(&at).unwrap(), second.value(moved).unwrap());
            prop_assert_eq!(&a, &b);
            prop_assert_eq!(hasher.hash_one(&a), hasher.hash_one(&b));
            prop_assert!(a.kind() == Kind::Other || a.to_string() == b.to_string());
        }
    }

    #[test]
    fn stops_part_the_numbers_above_from_those_below(net in any_nets(8)) {
        let Some(side) = net.value().onside() else { return Ok(()) };
        let nudge = value("1/1024");
        for (first, [outer, inner]) in [(Left, [&nudge, &-&nudge]), (Right, [&-&nudge, &nudge])] {
            let stop = side.stop(first);
            let wins_beside = |number: Value| {
                let number = Net::of(&(-number).as_stopper().unwrap());
                Net::of(&side).plus(&number).outcome().winner(first) == Some(first)
            };
            match stop.as_short() {
                Some(_) => {
                    let stop = Value::from(stop);
                    prop_assert!(wins_beside(&stop + inner) && !wins_beside(&stop + outer));
                }
                None => {
                    let is_hers = (stop == Stopper::on()) == (first == Left);
                    prop_assert_eq!([value("20"), value("-20")].map(wins_beside), [is_hers; 2]);
                }
            }
        }
    }
}

#[cfg(feature = "proptest")]
proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_kit_gives_values_that_add(
        g in winways::testing::strategy::loopy_values(),
        h in winways::testing::strategy::stoppers(),
        short in winways::testing::strategy::values(),
        grundy in winways::testing::strategy::grundy_values(),
    ) {
        let short = Value::from(short);
        prop_assert_eq!(&g + &short - &short, g.clone());
        prop_assert!(h.degree().is_none_or(|degree| Value::from(degree) >= Value::default()));
        prop_assert_eq!(&g + Value::from(h.clone()), Value::from(h) + &g);
        prop_assert_eq!(grundy.to_string().parse(), Ok(grundy));
    }
}
