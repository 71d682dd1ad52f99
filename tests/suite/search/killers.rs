//! Skimming long lists of moves for an option that has won before.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use winways::{Either, Game, Limits, Outcome, Player, impartial, partizan};

use super::tangle::PLAYERS;

thread_local! {
    static COMPARISONS: Cell<u64> = const { Cell::new(0) };
}

/// Two heaps. Each lookup that finds them in a table counts a comparison.
#[derive(Clone, Copy, Debug, Eq)]
struct Heaps(usize, usize);

impl PartialEq for Heaps {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        (self.0, self.1) == (other.0, other.1)
    }
}

impl Hash for Heaps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0, self.1).hash(state);
    }
}

/// Wythoff's game, but Right must leave so many tokens in a heap that he takes from alone.
struct Queens(usize);

impl Game for Queens {
    type Position = Heaps;
    type Move = Heaps;
    type Mover = Player;

    fn moves(&self, &Heaps(a, b): &Heaps, player: Player) -> impl Iterator<Item = Heaps> {
        let least = usize::from(player == Player::Right) * self.0;
        ((least..a).map(move |a| Heaps(a, b)))
            .chain((least..b).map(move |b| Heaps(a, b)))
            .chain((1..=a.min(b)).map(move |taken| Heaps(a - taken, b - taken)))
    }

    fn play(&self, _: &Heaps, &after: &Heaps) -> Heaps {
        after
    }
}

/// Checks who wins every small position, and says how many comparisons that took.
fn check(game: &Queens, limits: Limits) -> u64 {
    const SIZE: usize = 150;
    let positions = (0..SIZE).flat_map(|a| (0..SIZE).map(move |b| Heaps(a, b)));
    let mut wins = vec![[[false; 2]; SIZE]; SIZE];
    for heaps in positions.clone() {
        wins[heaps.0][heaps.1] = PLAYERS.map(|player| {
            (game.moves(&heaps, player)).any(|to| !wins[to.0][to.1][player.opponent() as usize])
        });
    }
    let mut solver = partizan::Solver::new(game).with_limits(limits);
    COMPARISONS.set(0);
    // The largest go first, so that the searches are long.
    for heaps in positions.rev() {
        let outcome = solver.outcome(&heaps).unwrap();
        let found = PLAYERS.map(|first| outcome.winner(first) == first);
        assert_eq!(found, wins[heaps.0][heaps.1], "{heaps:?}");
    }
    COMPARISONS.get()
}

#[test]
fn skimming_changes_no_outcome_and_spares_lookups() {
    check(&Queens(1), Limits::default());
    let with = check(&Queens(0), Limits::default());
    // This bound leaves no room for killers.
    let without = check(&Queens(0), Limits::default().max_memory(4_000_000));
    assert!(with < without / 2, "{with} {without}");
}

/// A sum of games of Nim on two heaps. From 60 and 60 there is one more move, which loses.
struct Trap;

impl Game for Trap {
    type Position = Vec<[u8; 2]>;
    type Move = Vec<[u8; 2]>;
    type Mover = Either;

    fn moves(&self, pairs: &Vec<[u8; 2]>, _: Either) -> impl Iterator<Item = Vec<[u8; 2]>> {
        let [a, b] = pairs[0];
        let trap = ([a, b] == [60, 60]).then(|| vec![[1, 0], [50, 50]]);
        ((0..a).map(move |a| vec![[a, b]]))
            .chain((0..b).map(move |b| vec![[a, b]]))
            .chain(trap)
    }

    fn play(&self, _: &Vec<[u8; 2]>, after: &Vec<[u8; 2]>) -> Vec<[u8; 2]> {
        after.clone()
    }

    fn split(&self, pairs: Vec<[u8; 2]>, part: impl FnMut(Vec<[u8; 2]>)) {
        pairs.into_iter().map(|pair| vec![pair]).for_each(part);
    }
}

#[test]
fn a_killer_that_is_only_part_of_a_sum_kills_nothing() {
    // The only winning move is to 60 and 60, which is reached late, when all its options are solved.
    let outcome = impartial::Solver::new(Trap).outcome(&vec![[61, 60]]);
    assert_eq!(outcome, Ok(Outcome::Next));
}

/// The root leads to many wide positions, and the last move from each is to one killer. The first
/// few are worth skimming. From the others, the first move wins at once.
#[derive(Default)]
struct Decoy {
    plays: Cell<u64>,
}

impl Decoy {
    const WIDE: u32 = 20_000;
    const MOVES: u32 = 400;
    const KILLER: u32 = Self::WIDE + 1;
    const LOSER: u32 = Self::WIDE + 2;
}

impl Game for Decoy {
    type Position = u32;
    type Move = u32;
    type Mover = Player;

    fn moves(&self, &node: &u32, _: Player) -> impl Iterator<Item = u32> {
        let count = match node {
            0 => Self::WIDE,
            1..=Self::WIDE => Self::MOVES,
            _ => u32::from(node == Self::LOSER),
        };
        (1..=count).map(move |at| match at {
            _ if node == 0 => at,
            _ if at == count => Self::KILLER,
            1 if node > 30 => Self::LOSER + node,
            _ => Self::LOSER,
        })
    }

    fn play(&self, _: &u32, &after: &u32) -> u32 {
        self.plays.set(self.plays.get() + 1);
        after
    }
}

#[test]
fn skims_that_spare_nothing_are_rationed() {
    let game = Decoy::default();
    let outcome = partizan::Solver::new(&game).outcome(&0);
    assert_eq!(outcome, Ok(Outcome::Previous));
    // Skimming every position, for both players, would play twenty times as many.
    let (plays, most) = (game.plays.get(), Decoy::WIDE * Decoy::MOVES / 10);
    assert!(plays < u64::from(most), "{plays}");
}
