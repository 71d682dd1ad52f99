//! The rulesets, a user's own game, the strategy's chain, and the pictures.

use winways::decision::rulesets::{Pig, PigMove, SolitairePig};
use winways::decision::{Objective, Solver};
use winways::{Actor, BigRational, ErrorKind, Game, Limits, Mixed, Notation, Player, draw};

use super::{fraction, process};

/// A coin is tossed until it shows heads, and Left may give up before each toss. The number says what
/// is wrong with the rules.
#[derive(Clone, Copy, Debug)]
struct Coin(u8);

impl Game for Coin {
    type Position = u8;
    type Move = u8;
    type Mover = Actor;

    fn moves(&self, &at: &u8, actor: Actor) -> impl Iterator<Item = u8> {
        match (at, actor, self.0) {
            (0, Actor::LEFT, _) | (0, Actor::RIGHT, 4) => vec![1, 2],
            (1, Actor::Chance, fault) if fault != 3 => vec![0, 3, 9],
            _ => vec![],
        }
        .into_iter()
    }

    fn play(&self, _: &u8, next: &u8) -> u8 {
        *next
    }
}

impl Mixed for Coin {
    fn turn(&self, &at: &u8) -> Option<Actor> {
        [Actor::LEFT, Actor::Chance].get(usize::from(at)).copied()
    }

    fn probability(&self, _: &u8, next: &u8) -> BigRational {
        match (next, self.0) {
            (9, _) => fraction(0, 1),
            (_, 1) => fraction(1, 3),
            (0, 2) => fraction(-1, 2),
            _ => fraction(1, 2),
        }
    }

    fn payoff(&self, &at: &u8) -> BigRational {
        fraction(at.into(), 1)
    }
}

#[test]
fn faulty_rules_are_refused_by_name() {
    assert_eq!(Solver::new(Coin(0)).value(&0).unwrap().to_string(), "3");
    let steps = Solver::new(Coin(0))
        .with_objective(Objective::Steps)
        .value(&0);
    assert_eq!(steps.unwrap().to_string(), "4");
    for (fault, cause) in [
        (1, "from 1 sum to 2/3"),
        (2, "from 1 is -1/2"),
        (3, "in 1 the turn is chance's"),
    ] {
        let mut solver = Solver::new(Coin(fault));
        for _ in 0..2 {
            let error = solver.value(&0).unwrap_err();
            assert!(error.message().contains(cause), "{error}");
        }
        assert_eq!(solver.value(&2).unwrap().to_string(), "2");
    }
    let error = Solver::new(Coin(0)).with_strategy(|_| Some(7)).value(&0);
    assert_eq!(error.unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[cfg(feature = "proptest")]
#[test]
fn the_kit_passes_the_rulesets_and_finds_each_fault() {
    use proptest::strategy::{Just, Strategy};
    use winways::decision::rulesets::ShutTheBox;
    use winways::testing::{Checker, Law, check_game};

    check_game(Coin(0), Just(0)).unwrap();
    let (chances, turn) = (Law::Probabilities, Law::Turn);
    for (fault, law, at) in [(1, chances, 1), (2, chances, 1), (3, turn, 1), (4, turn, 0)] {
        let violation = check_game(Coin(fault), Just(0)).unwrap_err();
        assert_eq!((violation.law(), violation.position()), (law, Some(&at)));
    }

    fn check<G: Mixed + Notation>(game: G, starts: impl Strategy<Value = G::Position>) {
        Checker::new(game)
            .with_notation()
            .with_cases(3)
            .check(starts)
            .unwrap();
    }
    let (pig, alone) = (Pig::new(12).unwrap(), SolitairePig::new(30).unwrap());
    check(
        pig,
        (0..14u32).prop_map(|score| pig.position(score, 3, 2).unwrap()),
    );
    check(alone, Just(alone.start()));
    let shut = ShutTheBox::new().with_one_die_up_to(6);
    check(shut, Just(shut.position([1, 2, 3, 5, 7, 12]).unwrap()));
    let file = process("s a t 1/2 1; s a t 1/4; s a E 1/4; s b t 1; t s 1/2; t E 1/2; E 2");
    check(file.clone(), Just(file.start()));
}

#[test]
fn the_strategys_chain_gives_the_value_again() {
    let pig = Pig::new(40).unwrap();
    let (start, mut solver) = (pig.start(), Solver::new(pig));
    let chain = solver.chain(&start).unwrap();
    let absorption = chain.solver().absorption(&start).unwrap();
    let won = chain
        .absorbing_states()
        .filter(|end| end.mover() == Player::Left);
    let chance: BigRational = won.map(|end| absorption.probability(end)).sum();
    assert_eq!(solver.value(&start).unwrap(), chance.into());

    let file = process("s walk t 1; s jump E 2/5; s jump s 3/5; t u 1; u E 1; s min");
    let mut solver = file.solver().with_objective(Objective::Steps);
    let chain = solver.chain(&file.start()).unwrap();
    let steps = chain.solver().expected_steps(&file.start()).unwrap();
    assert_eq!((steps, chain.states().len()), (Some(fraction(5, 2)), 2));
}

#[test]
fn a_rule_of_thumb_loses_to_its_best_reply_and_the_optimal_strategy_does_not() {
    let pig = Pig::new(42).unwrap();
    let (start, mut solver) = (pig.start(), Solver::new(pig));
    let (best, strategy) = (
        solver.value(&start).unwrap(),
        solver.strategy(&start).unwrap(),
    );
    assert!(strategy.iter().any(|(_, &mv)| mv == PigMove::Hold));
    let mut optimal = Solver::new(pig).with_strategy(move |at| {
        (strategy.get(at).copied()).filter(|_| at.mover() == Player::Left)
    });
    assert_eq!(optimal.value(&start).unwrap(), best);
    let mut thumb = Solver::new(pig).with_strategy(|at| {
        let mv = if at.turn_total() < 20 {
            PigMove::Roll
        } else {
            PigMove::Hold
        };
        (at.mover() == Player::Left).then_some(mv)
    });
    assert!(thumb.value(&start).unwrap() < best);
}

#[test]
fn a_strategy_counts_the_positions_where_a_player_moves() {
    // `c` is chance's, `E` is an ending, and the start does not reach `z`.
    let game =
        process("a go b 1; a stop E 1; b go c 1; b stop E 1; c a 1/2; c E 1/2; z go a 1; b min");
    let strategy = game.solver().strategy(&game.start()).unwrap();
    assert_eq!((strategy.len(), strategy.is_empty()), (2, false));
}

#[test]
fn later_queries_agree_with_a_fresh_solver() {
    let pig = Pig::new(41).unwrap();
    let mut solver = Solver::new(pig);
    for text in [
        "35,30,2",
        "20,25,7 right",
        "1,1,1",
        "10,0,22 rolling",
        "50,0,0",
    ] {
        let at = pig.parse_position(text).unwrap();
        assert_eq!(solver.value(&at), Solver::new(pig).value(&at), "{text}");
    }
    for text in ["", "1,2", "1,2,3,4", "0,41,0", "-1,0,0", "41,0,0 rolling"] {
        assert!(pig.parse_position(text).is_err(), "{text}");
    }
    assert!(Pig::new(0).is_err() && Pig::new(u32::MAX).is_err());
}

#[test]
fn graphviz_shows_all_three_actors() {
    let game = process("a go b 1; b go W 1/2; b go a 1/2; b min");
    let dot = draw::graphviz(&game, &game.start(), &Limits::default()).unwrap();
    let count = |text| dot.matches(text).count();
    assert_eq!((count("->"), count("dashed"), count("dotted")), (4, 1, 2));
}

#[test]
fn the_picture_of_pig_shows_where_a_strategy_holds() {
    let pig = Pig::new(24).unwrap();
    let never = draw::Picture::pig_boundary(&mut Solver::new(pig), "<never>")
        .unwrap()
        .svg();
    assert!(never.contains("&lt;never&gt;") && !never.contains(">11</text>"));
    let mut at_11 = Solver::new(pig).with_strategy(|at| match at.turn_total() {
        ..11 => Some(PigMove::Roll),
        _ => Some(PigMove::Hold),
    });
    // The figures are at scores of 2, 7, 12, 17 and 22, and only the first three leave room for 11.
    let svg = draw::Picture::pig_boundary(&mut at_11, "").unwrap().svg();
    assert_eq!(svg.matches(">11</text>").count(), 15);
    assert!(draw::Picture::pig_boundary(&mut Solver::new(Pig::new(201).unwrap()), "").is_err());
}

#[test]
fn the_open_tiles_of_a_box_come_in_order() {
    let position = winways::decision::rulesets::ShutTheBox::new().position([12, 1, 5]);
    assert!(position.unwrap().open_tiles().eq([1, 5, 12]));
}
