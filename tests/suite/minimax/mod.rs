//! Games that end in a line, a draw or a score.

mod graphs;
mod kit;
mod limits;
mod network;
mod notation;
mod rulesets;

use std::collections::HashMap;

use winways::minimax::{Scored, Solver};
use winways::{Player, TwoPlayer};

type State<G> = (<G as winways::Game>::Position, Player);

/// The definition of the score, from `moves`, `play`, `score` and `next` alone.
fn plain<G: Scored>(game: &G, state: &State<G>, memo: &mut HashMap<State<G>, i64>) -> i64 {
    let (position, mover) = (&state.0, state.1);
    if let Some(score) = game.score(position, mover).or(memo.get(state).copied()) {
        return score;
    }
    let moves = game.moves(position, G::Mover::from_player(mover));
    let scores = moves.map(|mv| plain(game, &after(game, state, &mv), memo));
    let score = match mover {
        Player::Left => scores.max(),
        Player::Right => scores.min(),
    };
    *memo.entry(state.clone()).or_insert(score.unwrap())
}

fn after<G: Scored>(game: &G, (position, mover): &State<G>, mv: &G::Move) -> State<G> {
    (game.play(position, mv), game.next(position, *mover, mv))
}

fn favoured(score: i64) -> Option<Player> {
    [Some(Player::Right), None, Some(Player::Left)][(score.signum() + 1) as usize]
}

/// Holds every query about `state` to the definition, and gives its score.
fn check<G: Scored>(solver: &mut Solver<G>, state: &State<G>) -> i64 {
    let (position, mover, memo) = (&state.0, state.1, &mut HashMap::new());
    let score = plain(solver.game(), state, memo);
    assert_eq!(solver.score(position, mover), Ok(score), "{state:?}");
    assert_eq!(solver.winner(position, mover), Ok(favoured(score)));
    let (best, winning) = (
        solver.best_move(position, mover),
        solver.winning_move(position, mover),
    );
    let scores = solver.move_scores(position, mover).unwrap();
    let wins = scores
        .iter()
        .filter(|&&(_, score)| favoured(score) == Some(mover));
    let wins = Vec::from_iter(wins.map(|(mv, _)| mv.clone()));
    assert_eq!(
        solver.winning_moves_up_to(position, mover, 1).unwrap(),
        wins[..wins.len().min(1)]
    );
    assert_eq!(solver.winning_moves(position, mover), Ok(wins));
    let line = solver.principal_line(position, mover).unwrap();
    let game = solver.game();
    let is_on = game.score(position, mover).is_none();
    let moves = game
        .moves(position, G::Mover::from_player(mover))
        .filter(|_| is_on);
    let expected =
        Vec::from_iter(moves.map(|mv| (mv.clone(), plain(game, &after(game, state, &mv), memo))));
    assert_eq!(scores, expected, "{state:?}");
    let is_best = |mv: Option<G::Move>| mv.is_some_and(|mv| expected.contains(&(mv, score)));
    assert_eq!(is_best(best.unwrap()), is_on, "{state:?}");
    assert_eq!(
        is_best(winning.unwrap()),
        is_on && favoured(score) == Some(mover)
    );
    let mut at = state.clone();
    for (player, mv) in line {
        assert_eq!((player, game.score(&at.0, at.1)), (at.1, None));
        assert!(
            game.try_play(&at.0, G::Mover::from_player(player), &mv)
                .is_ok()
        );
        at = after(game, &at, &mv);
        assert_eq!(plain(game, &at, memo), score);
    }
    assert_eq!(game.score(&at.0, at.1), Some(score));
    score
}
