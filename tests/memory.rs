//! What the process really holds. Each test runs again in a process of its own, to measure it alone.

#![cfg(target_os = "linux")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::HashSet;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use winways::board::{Cell, Region};
use winways::partizan::Calculator;
use winways::partizan::rulesets::{Clobber, Domineering};
use winways::retrograde::rulesets::{EasyChase, Pieces};
use winways::{
    Actor, Mixed, Scored, decision, impartial, loopy, markov, minimax, partizan, retrograde,
};
use winways::{BigRational, Chance, Either, Error, Game, Limit, Limits, Player, Stochastic};

const BOUND: usize = 8 << 20;

/// Counts the bytes that are allocated, whether or not they are ever touched, and their peak.
struct Counting([AtomicUsize; 2]);

#[global_allocator]
static ALLOCATOR: Counting = Counting([const { AtomicUsize::new(0) }; 2]);

impl Counting {
    fn change(&self, old: usize, new: usize) {
        let [held, peak] = &self.0;
        let change = new.wrapping_sub(old);
        peak.fetch_max(
            held.fetch_add(change, Relaxed).wrapping_add(change),
            Relaxed,
        );
    }
}

#[expect(unsafe_code)]
// SAFETY: each call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.change(0, layout.size());
        // SAFETY: as above.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.change(layout.size(), 0);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.change(layout.size(), size);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, size) }
    }
}

/// A figure of the process, in bytes.
fn status(field: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    1024 * line
        .split_whitespace()
        .nth(1)
        .unwrap()
        .parse::<usize>()
        .unwrap()
}

/// Runs the calling test's `body` with no other test beside it.
fn alone(body: impl FnOnce()) {
    const MARK: &str = "WINWAYS_TEST_ALONE";
    if std::env::var_os(MARK).is_some() {
        return body();
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args([
            "--exact",
            std::thread::current().name().unwrap(),
            "--nocapture",
        ])
        .env(MARK, "1")
        // The bound leaves out what the allocator keeps, so glibc is told to give large blocks back.
        .env("MALLOC_MMAP_THRESHOLD_", "131072")
        .output()
        .unwrap();
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(report.contains("1 passed"), "{report}");
}

/// `query` runs out of memory each time, having used a fair share of the bound and no more than
/// half again.
fn keeps_to_the_bound<T>(mut query: impl FnMut() -> Result<T, Error>) {
    alone(|| {
        let before = status("RssAnon:");
        for _ in 0..2 {
            assert_eq!(
                query().err().and_then(|error| error.limit()),
                Some(Limit::Memory)
            );
        }
        let peak = status("VmHWM:") - status("RssFile:") - before;
        assert!(
            (BOUND / 4..=BOUND + BOUND / 2).contains(&peak),
            "it took {peak} bytes"
        );
        let allocated = ALLOCATOR.0[1].load(Relaxed);
        assert!(
            allocated <= BOUND + BOUND / 2,
            "it allocated {allocated} bytes"
        );
    });
}

fn limits() -> Limits {
    Limits::default().max_memory(BOUND)
}

#[test]
fn values_of_a_cold_game_keep_to_the_bound() {
    let mut solver = partizan::Solver::new(Domineering).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&"8x8".parse()?));
}

#[test]
fn values_of_an_all_small_game_keep_to_the_bound() {
    let mut solver = partizan::Solver::new(Clobber).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&"xoxoxo|oxoxox|xoxoxo|oxoxox".parse()?));
}

#[test]
fn a_calculator_keeps_to_the_bound() {
    let mut calculator = Calculator::new().with_limits(limits());
    let fights = (1..40).map(|n| format!("{{{} | {{0 | -{}}}}}", n * n, 7 * n * n % 101));
    let sum = Vec::from_iter(fights).join(" + ");
    keeps_to_the_bound(|| calculator.parse(&sum));
}

#[test]
fn nimbers_keep_to_the_bound() {
    /// A binary tree, in which no two lines of play meet.
    struct Tree;

    impl Game for Tree {
        type Position = u64;
        type Move = u64;
        type Mover = Either;

        fn moves(&self, &node: &u64, _: Either) -> impl Iterator<Item = u64> {
            (0..2).filter(move |_| node < 1 << 62)
        }

        fn play(&self, node: &u64, side: &u64) -> u64 {
            2 * node + side
        }
    }

    let mut solver = impartial::Solver::new(Tree).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&1));
}

#[test]
fn verdicts_keep_to_the_bound() {
    let mut solver = retrograde::Solver::new(EasyChase::new(28).unwrap()).with_limits(limits());
    keeps_to_the_bound(|| solver.verdict(&Pieces::new((1, 1), (9, 9)), Player::Left));
}

#[test]
fn chains_keep_to_the_bound() {
    /// A fair walk that never runs out of new states.
    struct Walk;

    impl Game for Walk {
        type Position = i64;
        type Move = i64;
        type Mover = Chance;

        fn moves(&self, _: &i64, _: Chance) -> impl Iterator<Item = i64> {
            [-1, 1].into_iter()
        }

        fn play(&self, place: &i64, step: &i64) -> i64 {
            place + step
        }
    }

    impl Stochastic for Walk {
        fn probability(&self, _: &i64, _: &i64) -> BigRational {
            BigRational::new(1.into(), 2.into())
        }
    }

    let mut solver = markov::Solver::new(Walk).with_limits(limits());
    keeps_to_the_bound(|| solver.absorption(&0));
}

/// A binary tree of boards of strings, with no hooks. Nodes from this number on are its leaves.
struct Boards<M>(u64, std::marker::PhantomData<M>);

fn boards<M>(leaves_from: u64) -> Boards<M> {
    Boards(leaves_from, std::marker::PhantomData)
}

fn board(node: u64) -> Vec<Vec<String>> {
    let cell = |bit: u64| (node >> bit & 1).to_string();
    (0..8)
        .map(|row| (8 * row..8 * row + 8).map(cell).collect())
        .collect()
}

impl<M: winways::Mover> Game for Boards<M> {
    type Position = Vec<Vec<String>>;
    type Move = u64;
    type Mover = M;

    fn moves(&self, board: &Self::Position, _: M) -> impl Iterator<Item = u64> {
        let cells = board.iter().flatten().rev();
        let node = cells.fold(0, |high, cell| 2 * high + u64::from(cell == "1"));
        (2 * node..2 * node + 2).filter(move |_| node < self.0)
    }

    fn play(&self, _: &Self::Position, &node: &u64) -> Self::Position {
        board(node)
    }
}

impl Stochastic for Boards<Chance> {
    fn probability(&self, _: &Self::Position, _: &u64) -> BigRational {
        BigRational::new(1.into(), 2.into())
    }
}

impl Mixed for Boards<Actor> {
    fn turn(&self, board: &Self::Position) -> Option<Actor> {
        self.moves(board, Actor::LEFT).next().map(|_| Actor::LEFT)
    }

    fn probability(&self, _: &Self::Position, _: &u64) -> BigRational {
        BigRational::new(1.into(), 2.into())
    }

    fn payoff(&self, _: &Self::Position) -> BigRational {
        BigRational::default()
    }
}

#[test]
fn values_of_boards_of_strings_keep_to_the_bound() {
    let mut solver = partizan::Solver::new(boards::<Player>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&board(1)));
}

#[test]
fn outcomes_of_boards_of_strings_keep_to_the_bound() {
    // Play never ends here, so nothing can be forgotten.
    let mut solver = partizan::Solver::new(Lengthening).with_limits(limits());
    keeps_to_the_bound(|| solver.outcome(&board(1)));
}

/// One endless line of boards of strings.
struct Lengthening;

impl Game for Lengthening {
    type Position = Vec<Vec<String>>;
    type Move = u64;
    type Mover = Player;

    fn moves(&self, board: &Self::Position, player: Player) -> impl Iterator<Item = u64> {
        let double = boards(u64::MAX).moves(board, player).next();
        double.map(|double| double / 2 + 1).into_iter()
    }

    fn play(&self, _: &Self::Position, &node: &u64) -> Self::Position {
        board(node)
    }
}

impl Scored for Lengthening {
    fn score(&self, _: &Self::Position, _: Player) -> Option<i64> {
        None
    }
}

#[test]
fn nimbers_of_boards_of_strings_keep_to_the_bound() {
    let mut solver = impartial::Solver::new(boards::<Either>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&board(1)));
}

#[test]
fn a_sum_of_rulesets_keeps_to_one_bound() {
    let board = |size| winways::sum::Ruleset::partizan(Domineering).parse_position(size);
    keeps_to_the_bound(|| {
        let boards: Result<winways::sum::AnyGame, _> = ["5x6"; 40].into_iter().map(board).sum();
        boards?.with_limits(limits()).value()
    });
}

#[test]
fn verdicts_on_boards_of_strings_keep_to_the_bound() {
    let mut solver = retrograde::Solver::new(boards::<Player>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.verdict(&board(1), Player::Left));
}

#[test]
fn loopy_values_of_boards_of_strings_keep_to_the_bound() {
    let mut solver = loopy::Solver::new(boards::<Player>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&board(1)));
}

#[test]
fn scores_of_boards_of_strings_keep_to_the_bound() {
    let mut solver = minimax::Solver::new(Lengthening).with_limits(limits());
    keeps_to_the_bound(|| solver.score(&board(1), Player::Left));
}

#[test]
fn decisions_on_boards_of_strings_keep_to_the_bound() {
    let mut solver = decision::Solver::new(boards::<Actor>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.value(&board(1)));
}

#[test]
fn quotients_keep_to_the_bound() {
    let game: impartial::rulesets::Octal = "0.35".parse().unwrap();
    let mut quotients = game.quotients().with_limits(limits());
    keeps_to_the_bound(|| quotients.full());
}

#[test]
fn graphs_of_boards_of_strings_keep_to_the_bound() {
    let (game, limits) = (boards::<Either>(1 << 60), limits());
    let label = |board: &Vec<Vec<String>>| board.concat().concat();
    keeps_to_the_bound(|| {
        winways::draw::graphviz_with_labels(&game, &board(1), &limits, label, |_, _| String::new())
    });
}

#[test]
fn chains_of_boards_of_strings_keep_to_the_bound() {
    let mut solver = markov::Solver::new(boards::<Chance>(1 << 60)).with_limits(limits());
    keeps_to_the_bound(|| solver.absorption(&board(1)));
}

#[test]
fn the_boards_in_an_answer_count_against_the_bound() {
    let mut solver = markov::Solver::new(boards::<Chance>(900)).with_limits(limits());
    keeps_to_the_bound(|| {
        assert!(solver.expected_steps(&board(1)).is_ok());
        solver.absorption(&board(1))
    });
}

#[test]
fn solving_and_dropping_a_thousand_positions_holds_a_flat_footprint() {
    alone(|| {
        let (mut sizes, mut early) = (HashSet::new(), 0);
        let holes = (0u32..).filter(|holes| holes.count_ones() == 4).step_by(4);
        for (solved, holes) in holes.take(1000).enumerate() {
            let open = |cell: Cell| holes >> (5 * cell.row() + cell.column()) & 1 == 0;
            let region = Region::from_fn(4, 5, open).unwrap();
            sizes.insert(
                partizan::Solver::new(Domineering)
                    .value(&region)
                    .unwrap()
                    .size(),
            );
            if solved == 100 {
                early = status("VmRSS:");
            }
        }
        assert!(sizes.len() > 10, "the positions are too much alike");
        let late = status("VmRSS:");
        assert!(
            late < early + (2 << 20),
            "it grew from {early} to {late} bytes"
        );
    });
}
