//! A game and its table, in the form that the driver takes.

use super::bare::Evaluate;
use super::explore::{Explore, Room, Space};
use super::explorer::Explorer;
use super::query::Query;
use super::record::Record;
use crate::error::Error;
use crate::game::Game;
use crate::limits::Meter;
use crate::store::{Id, Table, allocated_bytes};

/// How many threads may share a table. Only whoever sets it needs the game to be `Sync`.
pub(super) struct Threads<G: Game, R: Record> {
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    count: usize,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    share: for<'a> fn(&'a Positions<'_, G, R>) -> &'a (dyn Space<R> + Sync),
}

#[cfg(feature = "parallel")]
impl<G: Game<Position: Send + Sync> + Sync, R: Record> Threads<G, R> {
    pub(super) fn new(count: usize) -> Self {
        Self {
            count,
            share: |positions| positions,
        }
    }
}

impl<G: Game, R: Record> Clone for Threads<G, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, R: Record> Copy for Threads<G, R> {}

/// A game, its table and the position of a query.
pub(super) struct Positions<'g, G: Game, R: Record> {
    pub(super) query: Query<'g, G, R>,
    pub(super) evaluate: Evaluate<G, R>,
    pub(super) table: &'g mut Table<G::Position, R>,
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub(super) threads: Option<Threads<G, R>>,
}

impl<G: Game, R: Record> Space<R> for Positions<'_, G, R> {
    fn explorer(&self, meter: Meter, room: Room) -> Box<dyn Explore<'_, R> + '_> {
        Box::new(Explorer::new(
            &self.query,
            self.table,
            room,
            self.evaluate,
            meter,
        ))
    }

    fn grow(&mut self, meter: &mut Meter) -> Result<(), Error> {
        self.table.grow(meter)
    }

    fn capacity(&self) -> usize {
        self.table.capacity()
    }

    fn for_each_record(&self, visit: &mut dyn FnMut(&R)) {
        self.table.entries().for_each(|entry| visit(entry.record()));
    }

    fn retain(&mut self, keep: &mut dyn FnMut(Id, &R) -> bool) {
        let owned = |position: &_| allocated_bytes(self.query.game, position);
        self.table.retain(|id, _, record| keep(id, record), owned);
    }

    #[cfg(feature = "parallel")]
    fn shared(&self) -> Option<(usize, &(dyn Space<R> + Sync))> {
        (self.threads).map(|threads| (threads.count, (threads.share)(self)))
    }
}
