//! Values that are found by asking who wins.

use winways::partizan::rulesets::ToadsAndFrogs;
use winways::partizan::{Solver, Value};
use winways::{Game, Limits, Player};

/// A value in which each player also has a move to a trap. The opponent can leave that far ahead, so by
/// the Gift Horse Principle it changes nothing. But it has 2^40 positions, which the definition needs.
struct Baited;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Start(Value),
    Rest(Value),
    /// Who has fallen into it, and the opponent's idle moves, as bits.
    Trap(Player, u64),
}

impl Game for Baited {
    type Position = Stage;
    type Move = Stage;
    type Mover = Player;

    fn moves(&self, stage: &Stage, player: Player) -> impl Iterator<Item = Stage> {
        let mut options = Vec::new();
        match *stage {
            Stage::Start(ref value) | Stage::Rest(ref value) => {
                options.extend(value.options(player).map(Stage::Rest));
            }
            Stage::Trap(victim, _) if victim == player => {}
            Stage::Trap(victim, idle) => {
                options.push(Stage::Rest(Value::from([20, -20][player as usize])));
                let fewer = (0..40).map(|bit| idle & !(1 << bit));
                options.extend(
                    (fewer.filter(|&left| left != idle)).map(|left| Stage::Trap(victim, left)),
                );
            }
        }
        if let Stage::Start(_) = stage {
            options.push(Stage::Trap(player, (1 << 40) - 1));
        }
        options.into_iter()
    }

    fn play(&self, _: &Stage, option: &Stage) -> Stage {
        option.clone()
    }
}

fn assert_found(texts: &[&str]) {
    for text in texts {
        let value: Value = text.parse().unwrap();
        let mut solver = Solver::new(Baited).with_limits(Limits::default().max_positions(1 << 20));
        assert_eq!(solver.value(&Stage::Start(value.clone())), Ok(value));
    }
}

#[test]
fn a_number_with_ups_and_a_star_is_found_without_the_definition() {
    assert_found(&[
        "*", "1*", "^", "v*", "^*", "-1/2^^", "2v4", "-1^3*", "3/4v2*",
    ]);
}

#[test]
fn values_that_are_only_near_such_a_one_are_not_mistaken_for_it() {
    assert_found(&[
        "*2",
        "1^*3",
        "^12",
        "v9*",
        "{0|{0|-1}}",
        "1/1024",
        "{1|-1}",
        "{1/512|0}",
    ]);
}

/// The definition gives the same values, from twice as many positions or more.
#[test]
fn strips_of_toads_beside_a_number_need_few_of_their_positions() {
    for (strip, value) in [("TTTTTT....FFFFF", "1*"), ("TTTTTT...FFFFFF", "*")] {
        let limits = Limits::default().max_positions(100_000);
        let found = (Solver::new(ToadsAndFrogs).with_limits(limits)).value(&strip.parse().unwrap());
        assert_eq!(found, value.parse());
    }
}
