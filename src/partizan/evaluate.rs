//! The value of a position, from the values of its options' parts.

use std::vec::Drain;

use super::table::Store;
use super::{Engine, Total, Value};
use crate::error::Error;
use crate::game::{Game, Mover, Player, allocated_bytes};
use crate::{TwoPlayer, walk};

/// A game with the table and the engine that evaluate it, for the length of one query.
pub(super) struct Evaluator<'a, G: Game, S> {
    pub(super) game: &'a G,
    pub(super) engine: &'a mut Engine,
    pub(super) table: &'a mut S,
}

impl<G: Game<Mover: TwoPlayer>, S: Store<G::Position>> Evaluator<'_, G, S> {
    pub(super) fn known(&self, position: &G::Position) -> Result<Option<Value>, Error> {
        let known = self
            .game
            .try_known_value(position, self.engine.meter.limits())?;
        Ok(known.map(G::Mover::into_value))
    }

    /// Whether a query's own position is in the table, after putting it there if its value is
    /// known. A theorem can take long to apply, and is then applied once.
    pub(super) fn recall(&mut self, position: &G::Position) -> Result<bool, Error> {
        if self.table.get(position).is_some() {
            return Ok(true);
        }
        let Some(value) = self.known(position)? else {
            return Ok(false);
        };
        let (allocated, (positions, bytes)) =
            (allocated_bytes(self.game, position), self.table.size());
        self.engine.meter.hold(positions + 1, bytes + allocated)?;
        self.table.insert(position.clone(), value, allocated);
        Ok(true)
    }

    /// The sum of the values of the position's parts.
    pub(super) fn total(&mut self, position: G::Position) -> Result<Total, Error> {
        let mut total = Total::default();
        let tabled = self.table.get(&position);
        if let Some(value) =
            tabled.map_or_else(|| self.known(&position), |value| Ok(Some(value)))?
        {
            total.add(self.engine, &value)?;
            return Ok(total);
        }
        let mut parts = Vec::new();
        self.game.split(position, |part| parts.push(part));
        for part in parts {
            let value = self.part(self.game.representative(part))?;
            total.add(self.engine, &value)?;
        }
        Ok(total)
    }

    /// The [total](Self::total) of a query's own position, or of one of its summands.
    pub(super) fn root(&mut self, position: &G::Position) -> Result<Total, Error> {
        self.recall(position)?;
        self.total(position.clone())
    }

    /// The value of a part that is its own representative.
    pub(super) fn part(&mut self, part: G::Position) -> Result<Value, Error> {
        if let Some(value) = self.table.get(&part) {
            return Ok(value);
        }
        let outside = self.engine.reserved - self.engine.reserved.min(self.table.size().1);
        let mut descent = Descent {
            evaluator: self,
            options: Vec::new(),
            frames: Vec::new(),
            pending_bytes: outside,
        };
        let value = walk::evaluate(&mut descent, part);
        self.engine.reserved = outside + self.table.size().1;
        value
    }
}

/// An option of a position that is being evaluated.
struct Pending {
    /// The sum of the parts whose values are known.
    sum: Value,
    /// How many more parts there are.
    unknown: usize,
}

struct Frame {
    /// Where Left's and Right's pending options begin.
    starts: [usize; 2],
    bytes: usize,
    /// How far the unknown parts were rotated.
    turn: usize,
}

struct Descent<'a, 'b, G: Game, S> {
    evaluator: &'a mut Evaluator<'b, G, S>,
    options: Vec<Pending>,
    frames: Vec<Frame>,
    pending_bytes: usize,
}

impl<G: Game<Mover: TwoPlayer>, S: Store<G::Position>> Descent<'_, '_, G, S> {
    fn hold(&mut self, open: usize) -> Result<(), Error> {
        let Evaluator { engine, table, .. } = &mut *self.evaluator;
        let (positions, bytes) = table.size();
        engine.meter.set_progress(positions as u64, None);
        engine.meter.hold(positions + self.frames.len() + open, 0)?;
        engine.reserved = bytes + self.pending_bytes;
        engine.hold(0)
    }

    fn store(&mut self, part: G::Position, value: &Value) -> Result<(), Error> {
        let allocated = allocated_bytes(self.evaluator.game, &part);
        self.evaluator.table.insert(part, value.clone(), allocated);
        self.evaluator.engine.trim();
        self.hold(0)
    }

    /// The value of a part that is not in the table, if it can be had without its options.
    fn shortcut(&mut self, part: &G::Position) -> Result<Option<Value>, Error> {
        let Evaluator {
            game,
            engine,
            table,
        } = &mut *self.evaluator;
        let conjugate = game
            .conjugate(part)
            .map(|swapped| game.representative(swapped));
        match conjugate.and_then(|conjugate| table.get(&conjugate)) {
            Some(value) => engine.neg(&value).map(Some),
            None => self.evaluator.known(part),
        }
    }

    /// Lists `player`'s options, and pushes the parts of them that the table lacks.
    fn expand(
        &mut self,
        position: &G::Position,
        player: Player,
        unknown: &mut Vec<G::Position>,
    ) -> Result<(), Error> {
        const CHECK_EVERY: usize = 1 << 16;
        let game = self.evaluator.game;
        let mut checked = self.pending_bytes;
        for mv in game.moves(position, G::Mover::from_player(player)) {
            let Evaluator { engine, table, .. } = &mut *self.evaluator;
            let (start, mut sum, mut failure) = (unknown.len(), None, None);
            let mut bytes = 2 * size_of::<Pending>();
            game.split(game.play(position, &mv), |part| {
                let part = game.representative(part);
                match (table.get(&part), &mut sum) {
                    (Some(value), None) => sum = Some(value),
                    (Some(value), Some(sum)) => match engine.add(sum, &value) {
                        Ok(value) => *sum = value,
                        Err(error) => failure = Some(error),
                    },
                    (None, _) => {
                        bytes += 2 * size_of_val(&part) + allocated_bytes(game, &part);
                        unknown.push(part);
                    }
                }
            });
            failure.map_or(Ok(()), Err)?;
            engine.meter.work((bytes / 64) as u64)?;
            self.pending_bytes += bytes;
            self.options.push(Pending {
                sum: sum.unwrap_or_default(),
                unknown: unknown.len() - start,
            });
            if self.pending_bytes - checked > CHECK_EVERY {
                checked = self.pending_bytes;
                self.hold(unknown.len())?;
            }
        }
        Ok(())
    }
}

impl<G: Game<Mover: TwoPlayer>, S: Store<G::Position>> walk::Recurrence for Descent<'_, '_, G, S> {
    type Node = G::Position;
    type Output = Value;

    fn open(
        &mut self,
        part: &G::Position,
        children: &mut Vec<G::Position>,
    ) -> Result<Option<Value>, Error> {
        // The value may have been found since the part was listed.
        if let Some(value) = self.evaluator.table.get(part) {
            return Ok(Some(value));
        }
        self.evaluator.engine.meter.tick()?;
        if let Some(value) = self.shortcut(part)? {
            self.store(part.clone(), &value)?;
            return Ok(Some(value));
        }
        let (before, first, mut starts) = (self.pending_bytes, children.len(), [0; 2]);
        self.pending_bytes += 2 * size_of::<Frame>() + walk::frame_bytes::<G::Position, Value>();
        for &mover in G::Mover::ALL {
            let player = mover.player().unwrap_or(Player::Left);
            starts[player as usize..].fill(self.options.len());
            self.expand(part, player, children)?;
        }
        let bytes = self.pending_bytes - before;
        let turn = self.evaluator.table.turn(children.len() - first);
        children[first..].rotate_left(turn);
        self.frames.push(Frame {
            starts,
            bytes,
            turn,
        });
        self.hold(0)?;
        Ok(None)
    }

    fn close(&mut self, part: G::Position, values: Drain<'_, Value>) -> Result<Value, Error> {
        let Some(Frame {
            starts,
            bytes,
            turn,
        }) = self.frames.pop()
        else {
            unreachable!("each part that is closed was opened");
        };
        let (later, earlier) = values.as_slice().split_at(values.len() - turn);
        let mut values = earlier.iter().chain(later);
        let engine = &mut *self.evaluator.engine;
        let mut sides = [engine.take_list(), engine.take_list()];
        for (index, Pending { mut sum, unknown }) in self.options.drain(starts[0]..).enumerate() {
            for value in values.by_ref().take(unknown) {
                sum = engine.add(&sum, value)?;
            }
            sides[usize::from(starts[0] + index >= starts[1])].push(sum);
        }
        if let [_] = G::Mover::ALL {
            let [left, right] = &mut sides;
            left.clone_from(right);
        }
        let value = engine.canonical(sides)?;
        self.pending_bytes -= bytes;
        self.store(part, &value)?;
        Ok(value)
    }
}
