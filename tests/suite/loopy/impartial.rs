//! Smith's values.

use std::cell::Cell;

use proptest::prelude::*;
use winways::catalogue::{AnyPosition, Rules};
use winways::loopy::{Fate, Grundy, GrundySolver};
use winways::{Either, Game, Limits, Nimber};

use super::plain::{Impartial, Net, nets};
use crate::common::{rows, seeded};

fn solver(net: &Net) -> GrundySolver<Impartial> {
    GrundySolver::new(Impartial(net.clone()))
}

fn letter(fate: Fate) -> &'static str {
    ["P", "D", "N"][fate as usize]
}

#[test]
fn a_users_ruleset_in_the_catalogue_has_the_solvers_values() {
    let net = Net::read("0:0,1;1:2;2:");
    let rules = Rules::loopy_impartial(Impartial(net.clone()));
    let Ok(AnyPosition::Loopy(game)) = rules.parse_position("0", &Limits::default()) else {
        panic!("the position is on a cycle");
    };
    assert_eq!(game.grundy(), solver(&net).value(&0).map(Some));
}

pub fn impartial_nets(most: usize) -> impl Strategy<Value = Net> {
    let both =
        |[left, right]: [Vec<usize>; 2]| [[&left[..], &right].concat(), [left, right].concat()];
    (prop_oneof![nets(most, 4), nets(most, 10)])
        .prop_map(move |net| Net(net.0.into_iter().map(both).collect()))
}

fn heap(size: usize) -> Net {
    let smaller = |at| Vec::from_iter(at + 1..=size);
    Net((0..=size).map(|at| [smaller(at), smaller(at)]).collect())
}

#[test]
fn the_reference_values_and_sums() {
    for row in rows("loopy-grundy") {
        let (net, other) = (Net::read(&row[1]), Net::read(&row[5]));
        let (mut first, mut second) = (solver(&net), solver(&other));
        let value = first.value(&0).unwrap();
        assert_eq!(
            [letter(value.fate()), &value.to_string()],
            [&row[2], &row[3]]
        );
        for (at, text) in row[4].split(' ').enumerate() {
            assert_eq!(first.value(&at), text.parse());
        }
        let sum = value + second.value(&0).unwrap();
        assert_eq!([letter(sum.fate()), &sum.to_string()], [&row[6], &row[7]]);
        assert_eq!(solver(&net.plus(&other)).value(&0), Ok(sum));
    }
}

#[test]
fn text_that_is_no_value_is_refused() {
    assert_eq!(
        " inf{ 2, 0,2 }".parse(),
        Ok(Grundy::infinite([0, 2].map(Nimber::new)))
    );
    for (text, column) in [
        ("", 1),
        ("*2", 1),
        ("inf", 4),
        ("inf{1,}", 7),
        ("inf{x}", 5),
    ] {
        assert_eq!(
            text.parse::<Grundy>().unwrap_err().column(),
            Some(column),
            "{text}"
        );
    }
}

/// Position 0 leads to each of 100 endings. It counts the moves that are played.
#[derive(Default)]
struct Fan(Cell<usize>);

impl Game for Fan {
    type Position = u8;
    type Move = u8;
    type Mover = Either;

    fn moves(&self, &at: &u8, _: Either) -> impl Iterator<Item = u8> {
        (1..=100).filter(move |_| at == 0)
    }

    fn play(&self, _: &u8, &to: &u8) -> u8 {
        self.0.set(self.0.get() + 1);
        to
    }
}

#[test]
fn no_move_is_weighed_past_the_cap() {
    let mut solver = GrundySolver::new(Fan::default());
    assert_eq!(solver.fate(&0), Ok(Fate::Win));
    for cap in [0, 1, 3] {
        solver.game().0.set(0);
        let moves = solver.winning_moves_up_to(&0, cap).unwrap();
        assert_eq!(moves, [1, 2, 3][..cap]);
        assert_eq!(solver.game().0.get(), cap);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn values_give_the_outcome_beside_every_heap(net in impartial_nets(12)) {
        let value = solver(&net).value(&0).unwrap();
        for size in 0..7 {
            let fate = (&value + Grundy::from(Nimber::new(size as u64))).fate();
            prop_assert_eq!(fate, net.plus(&heap(size)).fates()[0][0]);
        }
    }

    #[test]
    fn answers_do_not_depend_on_earlier_queries(net in impartial_nets(14)) {
        let (mut gradual, fates) = (solver(&net), net.fates());
        for at in (0..net.0.len()).rev() {
            let mut fresh = solver(&net);
            prop_assert_eq!(gradual.value(&at), fresh.value(&at));
            prop_assert_eq!(gradual.best_move(&at), fresh.best_move(&at));
            let mut winning = net.0[at][0].clone();
            winning.retain(|&to| fates[to][0] == Fate::Loss);
            prop_assert_eq!(gradual.winning_move(&at)?.is_some(), !winning.is_empty());
            prop_assert_eq!(gradual.outcome(&at)?.fate(winways::Player::Left), fates[at][0]);
            prop_assert_eq!(&gradual.winning_moves_up_to(&at, 1)?, &winning[..winning.len().min(1)]);
            prop_assert_eq!(gradual.winning_moves(&at), Ok(winning));
        }
    }

    /// With Left held to the best move in a sum of two tokens, no result changes.
    #[test]
    fn the_best_move_wins_in_the_end_or_keeps_the_draw(net in impartial_nets(9)) {
        let (count, mut solver) = (net.0.len(), solver(&net));
        let moves = |pair: usize| {
            let (a, b) = (pair / count, pair % count);
            let first = net.0[a][0].iter().map(|a| a * count + b);
            Vec::from_iter(first.chain(net.0[b][0].iter().map(|b| a * count + b)))
        };
        let free = Net((0..count * count).map(|pair| [moves(pair), moves(pair)]).collect());
        let mut held = free.clone();
        for (pair, [left, _]) in held.0.iter_mut().enumerate() {
            let mut tokens = [pair / count, pair % count];
            *left = Vec::from_iter(solver.best_move_in_sum(&tokens).unwrap().map(|(index, to)| {
                tokens[index] = to;
                tokens[0] * count + tokens[1]
            }));
        }
        prop_assert_eq!(held.fates(), free.fates());
    }
}
