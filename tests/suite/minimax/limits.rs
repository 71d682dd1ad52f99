//! Limits, depth and threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use winways::Player::Left;
use winways::catalogue::{AnyPosition, Rules};
use winways::minimax::rulesets::ConnectFour;
use winways::minimax::{Scored, Solver};
use winways::{CancelToken, Error, Game, Limit, Limits, Notation, Player};

use super::network::{Network, Node};
use crate::common::on_a_small_stack;

fn score(solver: &mut Solver<ConnectFour>, size: &str) -> Result<i64, Option<Limit>> {
    let board = ConnectFour.parse_position(size).unwrap();
    solver.score(&board, Left).map_err(|error| error.limit())
}

#[test]
fn each_limit_stops_a_search_and_leaves_the_solver_usable() {
    let token = CancelToken::new();
    let watcher = token.clone();
    let cancelling = Limits::default().cancel_token(token);
    let mut solver = Solver::new(ConnectFour);
    for (limits, limit) in [
        (
            Limits::default().timeout(Duration::from_millis(20)),
            Limit::Time,
        ),
        (
            cancelling.on_progress(move |_| watcher.cancel()),
            Limit::Cancelled,
        ),
        (Limits::default().max_positions(20), Limit::Positions),
        (Limits::default().max_memory(2000), Limit::Memory),
    ] {
        for size in ["8x9", "200x300"] {
            solver.set_limits(limits.clone());
            assert_eq!(score(&mut solver, size), Err(Some(limit)));
        }
        solver.set_limits(Limits::default());
        assert_eq!(score(&mut solver, "4x4"), Ok(0));
    }
}

#[test]
fn the_limit_on_positions_is_named_in_the_right_number() {
    let board = ConnectFour.parse_position("8x9").unwrap();
    for (most, words) in [(1, "1 position"), (20, "20 positions")] {
        let mut solver =
            Solver::new(ConnectFour).with_limits(Limits::default().max_positions(most));
        let error = solver.score(&board, Left).unwrap_err();
        assert_eq!(error.message(), format!("the limit of {words} was hit"));
    }
}

#[test]
fn a_small_table_forgets_and_still_answers() {
    for limits in [
        Limits::default().max_memory(300_000),
        Limits::default().max_positions(3000),
    ] {
        let mut solver = Solver::new(ConnectFour).with_limits(limits.clone());
        assert_eq!(score(&mut solver, "4x6"), Ok(-1));

        let mut filled = Solver::new(ConnectFour);
        assert_eq!(score(&mut filled, "5x5"), Ok(0));
        filled.set_limits(limits);
        assert_eq!(score(&mut filled, "4x6"), Ok(-1));
    }
}

#[test]
fn a_table_of_any_size_that_earlier_queries_left_gives_way() {
    for earlier in (100..400).step_by(3) {
        let bound = |positions| Limits::default().max_positions(positions);
        let mut solver = Solver::new(ConnectFour).with_limits(bound(earlier));
        assert_eq!(score(&mut solver, "3x5"), Ok(0), "{earlier}");
        solver.set_limits(bound(150));
        assert_eq!(score(&mut solver, "4x4"), Ok(0), "{earlier}");
    }
}

#[test]
fn moves_are_named_under_a_bound_that_the_table_has_outgrown() {
    let board = ConnectFour.parse_position("4x4").unwrap();
    let limits = Limits::default();
    for limits in [limits.clone().max_memory(50_000), limits.max_positions(300)] {
        let mut solver = Solver::new(ConnectFour);
        solver.principal_line(&board, Left).unwrap();
        solver.set_limits(limits);
        assert_eq!(
            solver.principal_line(&board, Left).map(|line| line.len()),
            Ok(16)
        );
    }
}

#[test]
fn a_very_long_game_needs_no_stack() {
    on_a_small_stack(|| {
        const LENGTH: usize = 200_000;
        let steps = (0..LENGTH).map(|node| Node::leading([node]));
        let mut solver = Solver::new(Network(
            [Node::ending(-3)].into_iter().chain(steps).collect(),
        ));
        assert_eq!(solver.score(&(LENGTH, 0), Left), Ok(-3));
        assert_eq!(
            solver.principal_line(&(LENGTH, 0), Left).unwrap().len(),
            LENGTH
        );
        solver.set_limits(Limits::default().max_memory(1 << 20));
        let error = solver.score(&(LENGTH, 1), Left).unwrap_err();
        assert_eq!(error.limit(), Some(Limit::Memory));
    });
}

#[cfg(feature = "parallel")]
#[test]
fn threads_give_the_same_answers_and_keep_the_limits() {
    use winways::minimax::rulesets::DotsAndBoxes;

    for limits in [Limits::default(), Limits::default().max_memory(600_000)] {
        let mut solver = Solver::new(ConnectFour).with_threads(2).with_limits(limits);
        assert_eq!(score(&mut solver, "4x6"), Ok(-1));
        solver.set_limits(Limits::default().timeout(Duration::from_millis(50)));
        assert_eq!(score(&mut solver, "8x9"), Err(Some(Limit::Time)));
    }
    let boxes = "2x3".parse().unwrap();
    assert_eq!(
        Solver::new(DotsAndBoxes)
            .with_threads(2)
            .move_scores(&boxes, Left),
        Solver::new(DotsAndBoxes).move_scores(&boxes, Left)
    );
}

/// Take one or two tokens, and win by taking the last. It counts the queries, since each of them
/// validates its position once.
#[derive(Clone, Default)]
struct Watched(Arc<AtomicUsize>);

impl Game for Watched {
    type Position = u8;
    type Move = u8;
    type Mover = Player;

    fn moves(&self, &heap: &u8, _: Player) -> impl Iterator<Item = u8> {
        1..=heap.min(2)
    }

    fn play(&self, heap: &u8, take: &u8) -> u8 {
        heap - take
    }

    fn validate(&self, _: &u8) -> Result<(), Error> {
        self.0.fetch_add(1, Ordering::Relaxed);
        Ok(())
    }
}

impl Scored for Watched {
    fn score(&self, &heap: &u8, to_move: Player) -> Option<i64> {
        (heap == 0).then_some(if to_move == Left { -1 } else { 1 })
    }
}

impl Notation for Watched {
    fn parse_position(&self, text: &str) -> Result<u8, Error> {
        Ok(text.parse().unwrap())
    }

    fn format_position(&self, heap: &u8) -> String {
        heap.to_string()
    }

    fn parse_move(&self, _: &u8, text: &str) -> Result<u8, Error> {
        self.parse_position(text)
    }

    fn format_move(&self, _: &u8, take: &u8) -> String {
        take.to_string()
    }
}

#[test]
fn a_winning_move_from_the_catalogue_is_one_query_and_so_has_one_timeout() {
    let watched = Watched::default();
    let rules = Rules::scored(watched.clone());
    for (heap, winning) in [("5", Some("2")), ("6", None), ("0", None)] {
        let Ok(AnyPosition::Scored(game)) = rules.parse_position(heap, &Limits::default()) else {
            panic!("{heap}");
        };
        watched.0.store(0, Ordering::Relaxed);
        assert_eq!(game.winning_move().unwrap().as_deref(), winning);
        assert_eq!(watched.0.load(Ordering::Relaxed), 1, "{heap}");
    }
}
