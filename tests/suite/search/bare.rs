//! The search of games that have no hooks, or show one only late.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use winways::{CancelToken, Either, Game, Limit, Limits, Mover, Nimber, Player};
use winways::{ErrorKind, Outcome, impartial, partizan};

use super::tangle::{PLAYERS, Tangle};

/// Nim on two heaps.
struct TwoHeaps;

impl Game for TwoHeaps {
    type Position = [u64; 2];
    type Move = [u64; 2];
    type Mover = Either;

    fn moves(&self, &[a, b]: &[u64; 2], _: Either) -> impl Iterator<Item = [u64; 2]> {
        ((0..a).map(move |a| [a, b])).chain((0..b).map(move |b| [a, b]))
    }

    fn play(&self, _: &[u64; 2], &after: &[u64; 2]) -> [u64; 2] {
        after
    }
}

/// A listing of more than a thousand moves takes many windows, and a mex of more than 256 is boxed.
#[test]
fn long_listings_and_large_nimbers_follow_boutons_rule() {
    for heaps @ [a, b] in [[0, 0], [1, 1], [0, 1], [1100, 3], [64, 64], [130, 65]] {
        let value = impartial::Solver::new(TwoHeaps).value(&heaps);
        assert_eq!(value, Ok(Nimber::new(a ^ b)));
        let is_next = |outcome: Result<_, _>| outcome.unwrap() == Outcome::Next;
        let mut solver = impartial::Solver::new(TwoHeaps);
        assert_eq!(is_next(solver.outcome(&heaps)), a != b);
        let wins_misere = (a != b) == (a.max(b) > 1);
        assert_eq!(is_next(solver.misere_outcome(&heaps)), wins_misere);
    }
}

/// From 1 the first move loses, and the second leads back to the start, 0.
struct Loop;

impl Game for Loop {
    type Position = u8;
    type Move = u8;
    type Mover = Either;

    fn moves(&self, &node: &u8, _: Either) -> impl Iterator<Item = u8> {
        let options: &[u8] = match node {
            0 => &[1],
            1 => &[2, 0],
            2 => &[3],
            _ => &[],
        };
        options.iter().copied()
    }

    fn play(&self, _: &u8, &to: &u8) -> u8 {
        to
    }
}

/// A move into the line of play looks like one that another thread is inside, and waits.
#[test]
fn a_move_that_is_put_off_is_still_tried() {
    let error = impartial::Solver::new(Loop).outcome(&0).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cycle);
}

/// Domineering on the bits of a 6x6 board. It counts the moves that are played.
struct Dominoes(Cell<u64>);

impl Game for Dominoes {
    type Position = u64;
    type Move = u64;
    type Mover = Player;

    fn moves(&self, &open: &u64, player: Player) -> impl Iterator<Item = u64> {
        let is_left = player == Player::Left;
        let domino = if is_left { 0b100_0001 } else { 0b11 };
        let corners = (0..36).filter(move |cell| is_left || cell % 6 < 5);
        (corners.map(move |cell| domino << cell)).filter(move |cells| cells & !open == 0)
    }

    fn play(&self, &open: &u64, cells: &u64) -> u64 {
        self.0.set(self.0.get() + 1);
        open & !cells
    }
}

/// In the game's own order the search plays tens of millions of moves.
#[test]
fn a_game_with_no_hooks_learns_to_leave_the_fewest_replies() {
    let game = Dominoes(Cell::new(0));
    let outcome = partizan::Solver::new(&game).outcome(&((1 << 36) - 1));
    assert_eq!(outcome, Ok(Outcome::Next));
    assert!(game.0.get() < 3_000_000, "{}", game.0.get());
}

#[derive(Clone, Copy, PartialEq)]
enum Hook {
    Split,
    Priority,
    Difficulty,
}

/// A tangle in which only a few nodes, far below the start, have a hook.
struct Late<M>(Tangle<M>, Hook);

impl<M> Late<M> {
    fn has(&self, hook: Hook, tokens: &[u32]) -> bool {
        self.1 == hook && (9000..9050).contains(&tokens[0])
    }
}

impl<M: Mover> Game for Late<M> {
    type Position = Vec<u32>;
    type Move = (usize, u32);
    type Mover = M;

    fn moves(&self, tokens: &Vec<u32>, mover: M) -> impl Iterator<Item = (usize, u32)> {
        self.0.moves(tokens, mover)
    }

    fn play(&self, tokens: &Vec<u32>, mv: &(usize, u32)) -> Vec<u32> {
        self.0.play(tokens, mv)
    }

    /// Node 0 has no moves, so it adds nothing.
    fn split(&self, tokens: Vec<u32>, mut part: impl FnMut(Vec<u32>)) {
        let has_two = self.has(Hook::Split, &tokens);
        part(tokens);
        if has_two {
            part(vec![0]);
        }
    }

    fn priority(&self, tokens: &Vec<u32>, _: M, &(_, to): &(usize, u32)) -> i64 {
        i64::from(self.has(Hook::Priority, tokens)) * i64::from(to)
    }

    fn difficulty(&self, tokens: &Vec<u32>) -> u64 {
        self.has(Hook::Difficulty, tokens).into()
    }
}

#[test]
fn a_hook_that_is_met_deep_in_a_search_changes_no_answer() {
    const TOP: u32 = 20_000;
    for hook in [Hook::Split, Hook::Priority, Hook::Difficulty] {
        let game = Late(Tangle::<Player>::new(11, 30), hook);
        let outcome = partizan::Solver::new(&game).outcome(&vec![TOP]).unwrap();
        let wins = PLAYERS.map(|first| outcome.winner(first) == first);
        assert_eq!(wins, game.0.wins(TOP, false)[TOP as usize]);

        let game = Late(Tangle::<Either>::new(12, 30), hook);
        let nimber = game.0.nimbers(TOP)[TOP as usize];
        assert_eq!(impartial::Solver::new(&game).value(&vec![TOP]), Ok(nimber));
        let outcome = impartial::Solver::new(&game).outcome(&vec![TOP]).unwrap();
        assert_eq!(outcome == Outcome::Previous, nimber == Nimber::ZERO);
    }
}

/// The first reports of a search that would never end.
fn progress_of<G: Game<Mover = Either>>(game: G, position: &G::Position) -> Vec<u64> {
    let (token, heard) = (CancelToken::new(), Arc::new(Mutex::new(Vec::new())));
    let limits = Limits::default().cancel_token(token.clone()).on_progress({
        let heard = heard.clone();
        move |progress| {
            let mut heard = heard.lock().unwrap();
            heard.push(progress.done());
            if heard.len() == 12 {
                token.cancel();
            }
        }
    });
    let mut solver = impartial::Solver::new(game).with_limits(limits);
    let error = solver.value(position).unwrap_err();
    assert_eq!(error.limit(), Some(Limit::Cancelled));
    heard.lock().unwrap().clone()
}

/// The layer that plays moves watches the clock too, but has no steps of its own to report.
#[test]
fn progress_goes_on_and_never_back() {
    for heard in [
        progress_of(impartial::rulesets::Cram, &"9x9".parse().unwrap()),
        progress_of(TwoHeaps, &[5000, 5000]),
    ] {
        assert!(heard.is_sorted() && heard[0] < heard[11], "{heard:?}");
    }
}
