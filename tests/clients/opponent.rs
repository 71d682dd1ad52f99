//! A dependent program: a perfect opponent for Pong Hau K'i, a board game with cycles.

use winways::Player::{Left, Right};
use winways::retrograde::{Ending, Solver};
use winways::{Error, ErrorKind, Game, Player};

/// The corners of a square, 0 and 1 above 3 and 4, and its centre 2. The top side is missing.
const NEIGHBOURS: [&[usize]; 5] = [&[2, 3], &[2, 4], &[0, 1, 3, 4], &[0, 2, 4], &[1, 2, 3]];

type Points = [Option<Player>; 5];

/// Slide one of your two stones along a line to the empty point. A blocked player loses.
struct PongHauKi;

impl Game for PongHauKi {
    type Position = Points;
    type Move = (usize, usize);
    type Mover = Player;

    fn moves(&self, points: &Points, player: Player) -> impl Iterator<Item = (usize, usize)> {
        (0..5)
            .flat_map(|from| NEIGHBOURS[from].iter().map(move |&to| (from, to)))
            .filter(move |&(from, to)| points[from] == Some(player) && points[to].is_none())
    }

    fn play(&self, points: &Points, &(from, to): &(usize, usize)) -> Points {
        let mut after = *points;
        after.swap(from, to);
        after
    }
}

fn points(text: &[u8; 5]) -> Points {
    text.map(|stone| match stone {
        b'x' => Some(Left),
        b'o' => Some(Right),
        _ => None,
    })
}

/// Plays Left by the solver and Right by `script`, and gives the position at the end of it.
fn play(mut position: Points, script: &[(usize, usize)]) -> Result<Points, Error> {
    let mut solver = Solver::new(PongHauKi);
    for mv in script {
        position = PongHauKi.try_play(&position, Right, mv)?;
        let verdict = solver.verdict(&position, Left)?;
        let reply = verdict.best_move().expect("Left is never blocked");
        position = PongHauKi.try_play(&position, Left, reply)?;
    }
    Ok(position)
}

fn main() -> Result<(), Error> {
    let mut solver = Solver::new(PongHauKi);
    let start = points(b"xx.oo");
    let verdict = solver.verdict(&start, Left)?;
    assert_eq!((verdict.winner(), verdict.plies()), (None, None));
    assert_eq!(solver.winning_move(&start, Left)?, None);

    // Two stones on one side are blocked from the centre and the other bottom corner.
    let exposed = points(b"ox.ox");
    let verdict = solver.verdict(&exposed, Left)?;
    assert_eq!((verdict.winner(), verdict.plies()), (Some(Left), Some(1)));
    assert_eq!(solver.winning_moves(&exposed, Left)?, [(1, 2)]);

    // Either player can be blocked on either side, and each block has two last moves. Nobody is
    // ever forced to allow one, so all else is drawn.
    let strategy = solver.strategy(&start, Left)?;
    let mut plies: Vec<u64> = strategy.iter().filter_map(|(_, _, v)| v.plies()).collect();
    plies.sort_unstable();
    assert_eq!(plies, [0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1]);

    // The opponent avoids that one mistake, punishes it, and refuses an illegal move.
    let risky = points(b".oxxo");
    assert_eq!(solver.verdict(&risky, Left)?.best_move(), Some(&(3, 0)));
    let end = play(points(b".xoox"), &[(2, 0)])?;
    assert_eq!(end, points(b"o.xox"));
    assert_eq!(solver.verdict(&end, Right)?.best_move(), None);
    let illegal = play(start, &[(0, 2)]).unwrap_err();
    assert_eq!(illegal.kind(), ErrorKind::IllegalMove);

    // If taking the centre won, so would any first move.
    let mut variant = Solver::new(PongHauKi).with_endings(|points, _| points[2].map(Ending::Win));
    assert_eq!(variant.winning_moves(&start, Right)?, [(3, 2), (4, 2)]);
    Ok(())
}
