//! What the referee needs of a game, for games that must end and for those that need not.

use std::time::Duration;

use winways::sum::AnyGame;
use winways::{Error, Notation, Player, retrograde};

use crate::failure::Failure;
use crate::session::Session;

pub enum Prospect {
    Wins,
    Draws,
    Loses,
}

pub trait Contest {
    type State;

    fn has_sides(&self, state: &Self::State) -> bool;
    fn diagram(&self, state: &Self::State) -> String;
    fn moves(&self, state: &Self::State, player: Player, cap: usize) -> Vec<String>;
    fn try_play(&self, state: &Self::State, player: Player, mv: &str)
    -> Result<Self::State, Error>;

    /// The best move of a player who has one.
    fn choose(
        &mut self,
        state: &Self::State,
        player: Player,
        session: &Session,
    ) -> Result<(String, Prospect), Error>;
}

pub struct Short {
    misere: bool,
}

impl Short {
    pub fn new(game: AnyGame, misere: bool) -> Result<(Self, AnyGame), Error> {
        if misere {
            // Refuses a game that misère play is not solved for, before play begins.
            game.misere_winning_moves_up_to(0)?;
        }
        Ok((Self { misere }, game))
    }
}

impl Contest for Short {
    type State = AnyGame;

    fn has_sides(&self, game: &AnyGame) -> bool {
        !game.is_impartial()
    }

    fn diagram(&self, game: &AnyGame) -> String {
        game.diagram()
    }

    fn moves(&self, game: &AnyGame, player: Player, cap: usize) -> Vec<String> {
        game.moves(player)
            .take(cap)
            .map(|mv| mv.to_string())
            .collect()
    }

    fn try_play(&self, game: &AnyGame, player: Player, mv: &str) -> Result<AnyGame, Error> {
        game.try_play(player, mv)
    }

    fn choose(
        &mut self,
        game: &AnyGame,
        player: Player,
        session: &Session,
    ) -> Result<(String, Prospect), Error> {
        // Ranking lost moves needs their values, which can be far dearer than the outcome.
        const FOR_A_LOST_GAME: Duration = Duration::from_secs(3);
        let game = game.clone().with_limits(session.limits_per_query());
        let winning = match self.misere {
            true => game.misere_winning_moves_up_to(1)?.pop(),
            false => game.winning_move(player)?,
        };
        if let Some(mv) = winning {
            return Ok((mv.to_string(), Prospect::Wins));
        }
        let game = game.with_limits(session.limits_per_query().timeout(FOR_A_LOST_GAME));
        let mv = game
            .undominated_move(player)
            .ok()
            .flatten()
            .or_else(|| game.moves(player).next());
        Ok((
            mv.map(|mv| mv.to_string()).unwrap_or_default(),
            Prospect::Loses,
        ))
    }
}

pub struct Endless<G: Notation>(retrograde::Solver<G>);

impl<G: Notation<Mover = Player>> Endless<G> {
    pub fn new(game: G, position: &str, session: &Session) -> Result<(Self, G::Position), Failure> {
        let position = game
            .parse_position(position)
            .map_err(Failure::within("the position"))?;
        game.validate(&position)?;
        Ok((
            Self(retrograde::Solver::new(game).with_limits(session.limits_per_query())),
            position,
        ))
    }
}

impl<G: Notation<Mover = Player>> Contest for Endless<G> {
    type State = G::Position;

    fn has_sides(&self, _: &G::Position) -> bool {
        true
    }

    fn diagram(&self, position: &G::Position) -> String {
        self.0.game().diagram(position)
    }

    fn moves(&self, position: &G::Position, player: Player, cap: usize) -> Vec<String> {
        let game = self.0.game();
        game.moves(position, player)
            .take(cap)
            .map(|mv| game.format_move(position, &mv))
            .collect()
    }

    fn try_play(
        &self,
        position: &G::Position,
        player: Player,
        mv: &str,
    ) -> Result<G::Position, Error> {
        let game = self.0.game();
        game.try_play(position, player, &game.parse_move(position, mv)?)
    }

    fn choose(
        &mut self,
        position: &G::Position,
        player: Player,
        _: &Session,
    ) -> Result<(String, Prospect), Error> {
        let verdict = self.0.verdict(position, player)?;
        let mv = verdict
            .best_move()
            .map(|mv| self.0.game().format_move(position, mv));
        let prospect = match verdict.winner() {
            None => Prospect::Draws,
            Some(winner) if winner == player => Prospect::Wins,
            Some(_) => Prospect::Loses,
        };
        Ok((mv.unwrap_or_default(), prospect))
    }
}
