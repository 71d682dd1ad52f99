//! Whichever method has its turn, the answers are the definition's and the work stays in bounds.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use winways::partizan::rulesets::{Hackenbush, ToadsAndFrogs};
use winways::{Either, Game, Nimber, Outcome, Player, impartial, partizan};

use super::tangle::{PLAYERS, Tangle};

/// These are large enough for several trials of the order of moves, and deep or shallow by turns.
#[test]
fn outcomes_with_no_hooks_are_the_definitions() {
    const TOP: u32 = 60_000;
    for (seed, reach) in [(1, 12), (2, 600), (3, 6000)] {
        let game = Tangle::<Player>::new(seed, reach);
        let (wins, mut solver) = (game.wins(TOP, false), partizan::Solver::new(&game));
        for node in [TOP / 2, TOP - 1, TOP] {
            let outcome = solver.outcome(&vec![node]).unwrap();
            assert_eq!(
                PLAYERS.map(|first| outcome.winner(first) == first),
                wins[node as usize]
            );
        }
        let game = Tangle::<Either>::new(seed, reach);
        let mut solver = impartial::Solver::new(&game);
        let [normal, misere] = [false, true].map(|misere| game.wins(TOP, misere));
        for node in [TOP / 2, TOP - 1, TOP] {
            let is_next = |outcome: Result<_, _>| outcome.unwrap() == Outcome::Next;
            assert_eq!(
                is_next(solver.outcome(&vec![node])),
                normal[node as usize][0]
            );
            assert_eq!(
                is_next(solver.misere_outcome(&vec![node])),
                misere[node as usize][0]
            );
        }
        assert_eq!(
            solver.value(&vec![TOP]),
            Ok(game.nimbers(TOP)[TOP as usize])
        );
    }
}

/// The definition plays each move of each node once.
fn moves_below<G: Game<Position = Vec<u32>>>(game: &G, top: u32) -> u64 {
    let movers = <G::Mover as winways::Mover>::ALL;
    let count = |node| {
        movers
            .iter()
            .map(move |&mover| game.moves(&vec![node], mover).count() as u64)
    };
    (0..=top).flat_map(count).sum()
}

#[test]
fn a_clever_method_that_loses_costs_a_few_times_the_definition_at_most() {
    for (seed, reach, top) in [(4, 200, 2000), (5, 1000, 8000), (6, 3000, 20_000)] {
        let game = Tangle::<Player>::new(seed, reach);
        let value = partizan::Solver::new(&game).value(&vec![top]);
        assert_eq!(value.as_ref(), Ok(&game.values(top)[top as usize]));
        assert!(game.played.load(Relaxed) < 4 * moves_below(&game, top));

        let game = Tangle::<Either>::new(seed, reach);
        let nimbers = game.nimbers(top);
        let value = impartial::Solver::new(&game).value(&vec![top, top - 1]);
        assert_eq!(
            value,
            Ok(nimbers[top as usize - 1..].iter().sum::<Nimber>())
        );
        assert!(game.played.load(Relaxed) < 5 * moves_below(&game, top));
    }
}

/// The first move from the start wins, but leaves the most replies. Each other leads to a board of
/// Domineering that is out of reach, and where fewest replies is by far the better order.
struct Decoy(Cell<u32>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    Start,
    ManyReplies,
    LastMove,
    Board(u128),
}

impl Game for Decoy {
    type Position = Stage;
    type Move = Stage;
    type Mover = Player;

    fn moves(&self, &stage: &Stage, player: Player) -> impl Iterator<Item = Stage> {
        let board = Stage::Board((0..10).map(|row| 0x3FF << (11 * row)).sum());
        let domino: u128 = 1 | 1 << [11, 1][player as usize];
        let options = match stage {
            Stage::Start => [vec![Stage::ManyReplies], vec![board; 50]].concat(),
            Stage::ManyReplies => vec![Stage::LastMove; 200],
            Stage::LastMove => vec![Stage::Board(0)],
            Stage::Board(open) => ((0..110).map(|cell| domino << cell))
                .filter(|domino| open & domino == *domino)
                .map(|domino| Stage::Board(open & !domino))
                .collect(),
        };
        options.into_iter()
    }

    fn play(&self, _: &Stage, &option: &Stage) -> Stage {
        self.0.set(self.0.get() + 1);
        assert!(self.0.get() < 100_000, "the search is lost in the decoy");
        option
    }
}

#[test]
fn a_win_that_the_games_own_order_finds_at_once_is_not_missed_for_long() {
    let outcome = partizan::Solver::new(Decoy(Cell::new(0))).outcome(&Stage::Start);
    assert_eq!(outcome, Ok(Outcome::Next));
}

/// The search for a cold value loses its bet here, and must not fill the table first. The positions
/// take about 7 MB.
#[test]
fn a_strip_that_only_looks_cold_needs_no_more_room_than_its_positions() {
    let limits = winways::Limits::default().max_memory(10 << 20);
    let mut solver = partizan::Solver::new(ToadsAndFrogs).with_limits(limits);
    let value = solver.value(&"TTTTTT....FFFF".parse().unwrap());
    assert_eq!(value, "{4*|2*||3/2|1}".parse());
}

/// Its value takes a search of a block of 40 edges, which would never end. One cut wins.
#[test]
fn an_outcome_does_not_wait_for_a_theorem_that_searches() {
    let rungs = (1..=20).map(|at| format!("{at}-{}:b {at}-{}:r", at % 20 + 1, (at + 2) % 20 + 1));
    let drawing = format!("0-1:g {}", Vec::from_iter(rungs).join(" "))
        .parse()
        .unwrap();
    assert_eq!(
        partizan::Solver::new(Hackenbush).outcome(&drawing),
        Ok(Outcome::Next)
    );
}
