//! Larger games, on which each shortcut of the engine is taken, against the definition.

use std::fmt::Write;
use std::time::Duration;

use num_traits::Pow;
use winways::decision::rulesets::Pig;
use winways::decision::{Expectation, Objective, Process, Solver};
use winways::{Actor, BigRational, CancelToken, Game, Limit, Limits, Mixed, Notation};

use super::plain::{Table, decimal};
use super::{decide, fraction, process};
use crate::common::{dice, on_a_small_stack};

/// Three actions of three outcomes each, whose targets `next` draws. The endings pay 0, 1 and -1/2.
fn random_table(
    size: usize,
    has_rewards: bool,
    next: impl Fn(usize, &mut dyn FnMut(usize) -> usize) -> usize,
) -> Table {
    let roll = &mut dice(size as u64);
    let is_min = (0..size).map(|_| roll(3) == 0).collect();
    let mut action = |state| {
        let weights = [(); 3].map(|()| 1 + roll(4) as i64);
        let outcome = |weight| {
            let reward = if has_rewards { roll(3) as i64 } else { 0 };
            (
                next(state, roll),
                fraction(weight, weights.iter().sum()),
                fraction(reward, 2),
            )
        };
        weights.map(outcome).to_vec()
    };
    Table {
        is_min,
        actions: (0..size)
            .map(|s| vec![action(s), action(s), action(s)])
            .collect(),
        payoffs: vec![fraction(0, 1), fraction(1, 1), fraction(-1, 2)],
    }
}

/// Where play must end, or only Left chooses and nothing is negative, a strategy whose values meet
/// Bellman's equations is optimal. Values are found by a fresh solver, and by one that has given others.
fn check_bellman(process: &Process, every: usize) {
    let mut solver = process.solver();
    let first = solver.value(&process.start()).unwrap();
    assert_eq!(
        process.solver().decimal(&process.start(), 60).unwrap(),
        decimal(&first, 60)
    );
    let mut value = |state: &_| solver.value(state).unwrap().finite().unwrap().clone();
    for state in process.states().step_by(every) {
        let Some(actor) = process.turn(&state) else {
            continue;
        };
        let mut worth = |mv| {
            let next = process.play(&state, &mv);
            let outcome = |mv| {
                let after = process.reward(&next, &mv) + value(&process.play(&next, &mv));
                process.probability(&next, &mv) * after
            };
            Expectation::from(
                process
                    .moves(&next, Actor::Chance)
                    .map(outcome)
                    .sum::<BigRational>(),
            )
        };
        let worths = Vec::from_iter(process.moves(&state, actor).map(&mut worth));
        let best = match actor == Actor::LEFT {
            true => worths.iter().max(),
            false => worths.iter().min(),
        };
        assert_eq!(best, Some(&value(&state).into()));
        let fresh = process.solver().move_values(&state).unwrap();
        assert!(fresh.iter().map(|option| &option.1).eq(&worths));
    }
}

#[test]
fn layers_whose_values_floats_cannot_tell_apart_meet_bellmans_equations() {
    const WIDTH: usize = 6;
    for (layers, has_rewards) in [(150, false), (40, true)] {
        let size = layers * WIDTH;
        let table = random_table(size, has_rewards, |state, roll| {
            ((state / WIDTH + 1) * WIDTH + roll(WIDTH)).min(size + roll(3))
        });
        check_bellman(&table.process(), size / 7);
    }
}

/// Each state may stop or go on, and no float tells the prizes apart. The largest is at the far end,
/// so the certificate carries the news back a state a round, and Right changes their mind on the way.
#[test]
fn a_ladder_that_floats_see_as_level_has_the_values_of_backward_induction() {
    let (zero, one, half) = (fraction(0, 1), fraction(1, 1), fraction(1, 2));
    for size in [60, 240] {
        let is_min = Vec::from_iter((0..size).map(|state| state % 3 == 1));
        let prize = |state: usize| {
            let steps = match is_min[state] {
                _ if state == size - 1 => 4 * size,
                true => 2 * size + state,
                false => size - state,
            };
            &one + fraction(steps as i64, 1) / fraction(10, 1).pow(40u32)
        };
        let actions = (0..size).map(|state| {
            let on = match state + 1 < size {
                true => vec![(state + 1, one.clone(), zero.clone())],
                false => [0, size].map(|to| (to, half.clone(), zero.clone())).into(),
            };
            vec![vec![(size, one.clone(), prize(state))], on]
        });
        let table = Table {
            actions: actions.collect(),
            is_min: is_min.clone(),
            payoffs: vec![zero.clone()],
        };
        let (process, mut best) = (table.process(), zero.clone());
        let mut solver = process.solver();
        for state in (0..size).rev() {
            best = match is_min[state] {
                true => best.min(prize(state)),
                false => best.max(prize(state)),
            };
            let position = process.parse_position(&format!("s{state}")).unwrap();
            assert_eq!(solver.value(&position), Ok(best.clone().into()), "{state}");
        }
    }
}

#[test]
fn tangles_and_bands_meet_bellmans_equations() {
    for has_rewards in [false, true] {
        let tangle = random_table(150, has_rewards, |_, roll| match roll(12) {
            0 => 150 + roll(3),
            _ => roll(150),
        });
        let band = random_table(120, has_rewards, |state, roll| {
            (state + roll(9)).saturating_sub(2).min(120 + roll(3))
        });
        for mut table in [tangle, band] {
            // Every action may go on to the next state, so that play must end.
            for (state, actions) in table.actions.iter_mut().enumerate() {
                actions
                    .iter_mut()
                    .for_each(|action| action[0].0 = state + 1);
            }
            check_bellman(&table.process(), 40);
        }
    }
}

#[test]
fn a_tangle_too_dense_to_eliminate_in_floats_has_the_same_digits() {
    let table = random_table(700, true, |_, roll| {
        if roll(8) == 0 {
            700 + roll(3)
        } else {
            roll(700)
        }
    });
    let process = table.process();
    let (start, mut solver) = (process.start(), process.solver());
    let digits = solver.decimal(&start, 50).unwrap();
    assert_eq!(digits, decimal(&solver.value(&start).unwrap(), 50));
}

/// A step slips to each side with chance 1/10. Careful play makes risks too small for floats.
#[test]
fn a_frozen_lake_meets_bellmans_equations() {
    const SIDE: i32 = 22;
    let roll = &mut dice(1);
    let holes = Vec::from_iter((0..SIDE * SIDE).map(|cell| cell > 0 && roll(11) == 0));
    let cell = |row: i32, column: i32| row.clamp(0, SIDE - 1) * SIDE + column.clamp(0, SIDE - 1);
    let mut text = format!("{} 1\n", SIDE * SIDE - 1);
    for from in (0..SIDE * SIDE - 1).filter(|&from| !holes[from as usize]) {
        for (down, across) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            for (r, c, tenths) in [(down, across, 8), (across, down, 1), (-across, -down, 1)] {
                let to = cell(from / SIDE + r, from % SIDE + c);
                writeln!(text, "{from} go{down}{across} {to} {tenths}/10").unwrap();
            }
        }
    }
    check_bellman(&process(&text), 97);
}

/// Dubins and Savage: against the odds, bold play is optimal; with them, timid play is.
#[test]
fn a_gambler_who_may_stake_nothing_plays_boldly_or_timidly() {
    let casino = |goal: usize, (won, lost): (&str, &str)| {
        let mut text = format!("{goal} 1\n");
        for purse in [goal / 3]
            .into_iter()
            .chain((1..goal).filter(|&p| p != goal / 3))
        {
            writeln!(text, "{purse} bet0 {purse} 1").unwrap();
            for stake in 1..=purse.min(goal - purse) {
                writeln!(text, "{purse} bet{stake} {} {won}", purse + stake).unwrap();
                writeln!(text, "{purse} bet{stake} {} {lost}", purse - stake).unwrap();
            }
        }
        process(&text)
    };
    // From a third, bold play wins twice running, or wins and loses and is back.
    let (value, best) = decide(&casino(99, ("2/5", "3/5")), Objective::Total);
    assert_eq!((&*value, best == "bet0"), ("4/19", false));
    let ruin = |purse: i32| fraction(1, 1) - Pow::pow(fraction(2, 3), purse);
    let timid = ((ruin(40) / ruin(120)).to_string(), "bet1".to_owned());
    assert_eq!(
        decide(&casino(120, ("3/5", "2/5")), Objective::Total),
        timid
    );
}

#[test]
fn a_long_line_and_a_long_ring_need_no_deep_stack() {
    on_a_small_stack(|| {
        const LENGTH: usize = 20_000;
        let mut line = String::from("* min\n");
        for at in 0..LENGTH {
            let next = at + 1;
            writeln!(
                line,
                "{at} walk {next} 1 1\n{at} hop {next} 1/3 1\n{at} hop {next} 2/3 1"
            )
            .unwrap();
        }
        assert_eq!(
            decide(&process(&line), Objective::Cost).0,
            LENGTH.to_string()
        );
        let ring = format!("{line}{LENGTH} 0 1/2\n{LENGTH} end 1/2");
        assert_eq!(
            decide(&process(&ring), Objective::Cost).0,
            (2 * LENGTH).to_string()
        );
    });
}

#[test]
fn numbers_beyond_the_range_of_floats_decide_exactly() {
    for (text, best) in [
        ("s a E 1 1e400; s b E 1 2e400; s c E 1 1e399", "b"),
        ("s a E 1 1e-400; s b E 1 2e-400; s c E 1 0", "b"),
        ("s a t 1; s b E 1 9; t W 1e-400; t E 1; W 1e401", "a"),
        ("s a t 1; s b E 1 11; t W 1e-400; t E 1; W 1e401", "b"),
        ("s a t 1; s b E 1 1e499; t go t 1 1; t go E 1e-500", "a"),
        ("s a t 1 1e30; s b E 1 1/2; t u 1; u go E 1 -1e30; E 1", "b"),
    ] {
        let process = process(text);
        assert_eq!(decide(&process, Objective::Total).1, best, "{text}");
        let value = process.solver().value(&process.start()).unwrap();
        assert_eq!(
            process.solver().decimal(&process.start(), 9).unwrap(),
            decimal(&value, 9)
        );
    }
}

#[test]
fn every_limit_stops_the_work_and_leaves_the_solver_usable() {
    let (pig, token) = (Pig::new(45).unwrap(), CancelToken::new());
    token.cancel();
    let (mut solver, start) = (Solver::new(pig), pig.start());
    for (limits, limit) in [
        (Limits::default().max_positions(1000), Limit::Positions),
        (Limits::default().max_memory(1 << 20), Limit::Memory),
        (Limits::default().timeout(Duration::ZERO), Limit::Time),
        (Limits::default().cancel_token(token), Limit::Cancelled),
    ] {
        solver.set_limits(limits);
        assert_eq!(solver.value(&start).unwrap_err().limit(), Some(limit));
    }
    solver.set_limits(Limits::default());
    assert_eq!(solver.decimal(&start, 12).unwrap(), "0.546748817630");
}

#[test]
fn under_any_bound_on_memory_an_answer_is_right_or_refused() {
    let table = random_table(60, true, |state, roll| {
        (state + roll(9)).saturating_sub(2).min(60)
    });
    let process = table.process();
    let (start, mut solver) = (process.parse_position("s3").unwrap(), process.solver());
    let (right, mut refusals) = (process.solver().value(&start).unwrap(), 0);
    for kilobytes in (0..200).step_by(2) {
        solver = solver.with_objective(Objective::Total);
        solver.set_limits(Limits::default().max_memory(kilobytes << 10));
        match solver.value(&start) {
            Ok(value) => assert_eq!(value, right),
            Err(error) => {
                assert_eq!(error.limit(), Some(Limit::Memory));
                refusals += 1;
            }
        }
    }
    assert!((5..100).contains(&refusals), "{refusals}");
}
