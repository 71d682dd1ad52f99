//! Large inputs, and the bounds on a query.

use std::cmp::Ordering;
use std::time::Duration;

use winways::loopy::{Calculator, GrundySolver, Ruleset, Solver};
use winways::retrograde::rulesets::FoxAndGeese;
use winways::{CancelToken, Limit, Limits, Player};

use super::plain::{Impartial, Net, value};
use crate::common::on_a_small_stack;

/// A ring, whose nodes get their moves from the next node and from an end.
fn ring(count: usize, moves: impl Fn(usize, usize) -> [Vec<usize>; 2]) -> Net {
    let nodes = (0..count).map(|at| moves((at + 1) % count, count));
    Net(nodes.chain([Default::default()]).collect())
}

#[test]
fn a_cycle_of_100_000_positions_overflows_no_stack() {
    const COUNT: usize = 100_000;
    on_a_small_stack(|| {
        let one_way_out = |next, end| [vec![if next == 1 { end } else { next }], vec![next]];
        for (net, text) in [
            (ring(COUNT, |next, _| [vec![next], vec![next]]), "dud"),
            (ring(COUNT, |next, _| [vec![next], vec![]]), "on"),
            (ring(COUNT, |next, end| [vec![end], vec![next]]), "over"),
            (
                ring(COUNT, |next, end| [vec![next, end], vec![end]]),
                "upon*",
            ),
            (
                ring(COUNT, |next, end| [vec![next, end], vec![next, end]]),
                "upon* & -upon*",
            ),
        ] {
            let limits = Limits::default().max_memory(1 << 29);
            assert_eq!(
                Solver::new(net).with_limits(limits).value(&0),
                Ok(value(text))
            );
        }
        let mut solver = Solver::new(ring(COUNT, one_way_out));
        assert_eq!(
            solver.outcome(&0).unwrap().winner(Player::Left),
            Some(Player::Left)
        );
        let last_has_exit = |next, end| [vec![next, if next == 0 { end } else { next }], vec![]];
        let mut solver = GrundySolver::new(Impartial(ring(COUNT, last_has_exit)));
        assert_eq!(solver.value(&0).unwrap().to_string(), "0");
    });
}

#[test]
fn deep_text_overflows_no_stack() {
    const DEPTH: usize = 20_000;
    on_a_small_stack(|| {
        let cycle = format!("a{}a{}", "{0|".repeat(DEPTH), "}".repeat(DEPTH));
        assert_eq!(value(&cycle), value("over"));
        let chain = value(&format!("{}off{}", "{0|".repeat(300), "}".repeat(300)));
        assert_eq!(value(&chain.to_string()), chain);
        assert!(-&chain < chain && chain < value("over"));
    });
}

#[test]
fn every_bound_stops_a_query_and_leaves_the_solver_usable() {
    const FULL: &str = "x.x.x.x.|........|........|........|........|........|........|...o....";
    const SMALL: &str = "x.x.|....|..o.";
    let token = CancelToken::new();
    token.cancel();
    let long = ring(50_000, |next, _| [vec![next], vec![]]);
    for (limits, limit) in [
        (Limits::default().max_positions(2000), Limit::Positions),
        (Limits::default().max_memory(400_000), Limit::Memory),
        (Limits::default().timeout(Duration::ZERO), Limit::Time),
        (Limits::default().cancel_token(token), Limit::Cancelled),
    ] {
        let mut solver = Solver::new(FoxAndGeese).with_limits(limits.clone());
        let mut smith = GrundySolver::new(Impartial(long.clone())).with_limits(limits.clone());
        let mut calculator = Calculator::new().with_limits(limits.clone());
        let ruleset = Ruleset::partizan(FoxAndGeese);
        let sum = ruleset
            .parse_position(FULL)
            .unwrap()
            .with_limits(limits.clone());
        for error in [
            solver.value(&FULL.parse().unwrap()).err(),
            solver
                .winning_move(&FULL.parse().unwrap(), Player::Left)
                .err(),
            smith.value(&0).err(),
            calculator.parse("upon + ^100000").err(),
            sum.winning_move(Player::Left).err(),
            sum.has_cycle().err(),
        ] {
            assert_eq!(error.and_then(|error| error.limit()), Some(limit));
        }
        if matches!(limit, Limit::Time | Limit::Cancelled) {
            solver.set_limits(Limits::default());
            smith.set_limits(Limits::default());
            calculator.set_limits(Limits::default());
        }
        let small = value("{over|0}");
        assert_eq!(solver.value(&SMALL.parse().unwrap()).as_ref(), Ok(&small));
        assert_eq!(
            ruleset.parse_position(SMALL).unwrap().value().as_ref(),
            Ok(&small)
        );
        assert_eq!(calculator.parse("{0|pass||0}"), Ok(small));
        assert_eq!(smith.value(&50_000).unwrap().to_string(), "0");
    }
}

#[test]
fn a_comparison_that_is_cut_short_leaves_no_assumption_behind() {
    let chain = |depth| value(&format!("{}off{}", "{0|".repeat(depth), "}".repeat(depth)));
    let (shorter, longer) = (chain(299), chain(300));
    // However quick the machine is, some of these timeouts fall inside the search.
    let mut calculator = Calculator::new();
    let order = (1..).find_map(|step| {
        calculator.set_limits(Limits::default().timeout(Duration::from_micros(step * step)));
        match calculator.compare(&shorter, &longer) {
            Err(error) if error.limit() == Some(Limit::Time) => None,
            order => Some(order),
        }
    });
    assert_eq!(order, Some(Ok(Some(Ordering::Less))));
}
