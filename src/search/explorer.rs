//! Playing moves, looking them up and calling hooks, for engines that are not generic in the game.

use std::cell::RefCell;
use std::ops::ControlFlow::{Break, Continue};

use super::bare::{Bare, Evaluate};
use super::batch::{Batch, LONG_STRIDE, Listing, Priorities, Visit, next_stride};
use super::explore::{Explore, Room};
use super::halt::{Halt, Step};
use super::query::{Ending, LISTINGS_IN_MEMORY, Query, mover, option_steps};
use super::record::{Node, Part, Record};
use super::terms::Terms;
use crate::error::Error;
use crate::game::{Game, Goal, Mover, Outcome, Player, count_moves};
use crate::limits::{Limits, Meter};
use crate::store::{Claim, Cursor, Entry, Id, Table, allocated_bytes};

/// Moves are sorted by priority so many at a time.
const SORTED_MOVES: usize = 1 << PLACE_BITS;
/// A move is sorted as one word: its priority, and then this many bits for its place.
const PLACE_BITS: u32 = 10;
const MOST_PRIORITY: i64 = i64::MAX >> PLACE_BITS;

pub(super) struct Explorer<'a, G: Game, R: Record> {
    query: &'a Query<'a, G, R>,
    table: &'a Table<G::Position, R>,
    cursor: Cursor<'a, G::Position, R>,
    room: Room,
    evaluate: Evaluate<G, R>,
    open: RefCell<Open<'a, G::Position, R>>,
}

/// What the open listings of one thread hold.
struct Open<'a, P, R> {
    /// The parts of their batches, innermost last.
    listed: Vec<P>,
    hashes: Vec<u32>,
    /// About how many bytes those take, and the most that they have taken.
    bytes: usize,
    claim: Claim,
    /// Spare ones, kept for their capacity.
    #[expect(clippy::vec_box, reason = "each is moved twice for every position")]
    batches: Vec<Box<Batch<'a, R>>>,
    /// It watches the clock while moves are played. The engine counts steps on its own meter.
    meter: Meter,
}

/// Adds up to so many options to a batch, and says whether more may follow.
type Fill<'f, 'a, P, R> =
    &'f mut dyn FnMut(&mut Open<'a, P, R>, &mut Batch<'a, R>, usize) -> Result<bool, Error>;

#[inline]
fn node<'a, P, R>(entry: Entry<'a, P, R>) -> Node<'a, R> {
    let (id, record) = (entry.id, entry.record());
    Node { id, record }
}

impl<'a, G: Game, R: Record> Explorer<'a, G, R> {
    pub(super) fn new(
        query: &'a Query<'a, G, R>,
        table: &'a Table<G::Position, R>,
        room: Room,
        evaluate: Evaluate<G, R>,
        meter: Meter,
    ) -> Self {
        let open = RefCell::new(Open {
            listed: Vec::new(),
            hashes: Vec::new(),
            bytes: 0,
            claim: Claim::default(),
            batches: Vec::new(),
            meter,
        });
        Self {
            query,
            table,
            cursor: table.cursor(room != Room::All),
            room,
            evaluate,
            open,
        }
    }

    #[inline]
    fn with<T>(&self, part: Part<'a, R>, ask: impl FnOnce(&G, &G::Position) -> T) -> T {
        let open = self.open.borrow();
        let position = match part.record {
            Some(_) => self.table.entry(part.place).key(),
            None => &open.listed[part.place as usize],
        };
        ask(self.query.game, position)
    }

    #[inline(always)]
    fn push(&self, part: G::Position, open: &mut Open<'a, G::Position, R>) {
        open.hashes.push(self.table.announce(&part));
        open.listed.push(part);
    }

    /// Lists the parts of a position, and says how many there are.
    #[inline]
    fn split(&self, position: G::Position, open: &mut Open<'a, G::Position, R>) -> u32 {
        let mut parts = 0;
        self.query.split(position, |part| {
            parts += 1;
            self.push(part, open);
        });
        parts
    }

    /// Looks up the parts that were listed from `first` on.
    #[inline]
    fn look_up(&self, first: usize, open: &Open<'a, G::Position, R>, batch: &mut Batch<'a, R>) {
        let (table, fresh) = (self.table, &open.listed[first..]);
        let mut place = first as u32;
        table.find_each(fresh, &open.hashes[first..], |entry| {
            let listed = Part {
                record: None,
                place,
            };
            batch
                .parts
                .push(entry.map_or(listed, |entry| node(entry).into()));
            place += 1;
        });
        batch.fresh = batch.fresh.end..batch.len;
        if self.room == Room::Pinning {
            let records = batch.parts.iter().filter_map(|part| part.record);
            records.for_each(|record| record.activity().pin());
        }
    }

    /// Shows `visit` what `fill` makes of `position`, a stride at a time.
    fn list(
        &self,
        position: &G::Position,
        listing: Listing,
        fill: Fill<'_, 'a, G::Position, R>,
        visit: Visit<'_, 'a, R>,
    ) -> Step<bool> {
        // The parts of an option own about as much as the position does.
        let owned = allocated_bytes(self.query.game, position);
        let (size, mut open) = (size_of_val(position), self.open.borrow_mut());
        let (first, below) = (open.listed.len(), open.bytes);
        let room = open.meter.max_memory() / LISTINGS_IN_MEMORY;
        let mut batch = open.batches.pop().unwrap_or_default();
        drop(open);
        let mut show = || {
            let (mut stride, mut shown) = (listing.stride, 0);
            loop {
                while stride > 1 && stride.saturating_mul(size + owned) > room {
                    stride /= 2;
                }
                let mut open = self.open.borrow_mut();
                let more = fill(&mut open, &mut batch, stride)?;
                self.look_up(first + batch.parts.len(), &open, &mut batch);
                let options = batch.len;
                let bytes = options * owned + batch.parts.len() * (size + size_of::<Part<R>>());
                open.hold(below + bytes)?;
                drop(open);
                batch.steps = 1 + batch.fresh.len() as u64 * option_steps(size + owned);
                batch.is_complete = !more || options >= listing.window || bytes > room;
                shown += batch.fresh.len();
                batch.is_whole = !more && options == shown;
                if visit(&mut batch)? {
                    return Ok(true);
                } else if !more {
                    return Ok(false);
                } else if batch.is_complete {
                    self.open.borrow_mut().clear(&mut batch, first);
                }
                stride = next_stride(listing.stride, shown);
            }
        };
        let stopped = show();
        let mut open = self.open.borrow_mut();
        open.clear(&mut batch, first);
        open.bytes = below;
        batch.queue.clear();
        open.batches.push(batch);
        stopped
    }
}

impl<'a, P, R> Open<'a, P, R> {
    #[inline]
    fn hold(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes = bytes;
        match bytes > self.claim.bytes() {
            true => self.claim.set(0, bytes, &self.meter),
            false => Ok(()),
        }
    }

    #[inline]
    fn clear(&mut self, batch: &mut Batch<'a, R>, first: usize) {
        self.listed.truncate(first);
        self.hashes.truncate(first);
        batch.clear();
    }
}

impl<'a, G: Game, R: Record> Explore<'a, R> for Explorer<'a, G, R> {
    fn options(
        &self,
        id: Id,
        player: Player,
        listing: Listing,
        visit: Visit<'_, 'a, R>,
    ) -> Step<bool> {
        let (game, mover) = (self.query.game, mover(player));
        let position = self.table.entry(id).key();
        let (mut moves, mut queued) = (game.moves(position, mover), Vec::new());
        let add = |open: &mut Open<'a, _, R>, batch: &mut Batch<'a, R>, mv: &G::Move, priority| {
            batch.push(self.split(game.play(position, mv), open), priority);
            open.meter.tick()
        };
        if listing.priorities != Priorities::Followed {
            let mut fill = |open: &mut Open<'a, _, R>, batch: &mut Batch<'a, R>, count| {
                // Iterators that are chained or nested run faster from the inside than by `next`.
                let mut left = count;
                let flow = moves.try_for_each(|mv| {
                    let priority = match listing.priorities {
                        Priorities::Unasked => 0,
                        _ => game.priority(position, mover, &mv),
                    };
                    left -= 1;
                    match add(open, batch, &mv, priority) {
                        Ok(()) if left > 0 => Continue(()),
                        added => Break(added),
                    }
                });
                Ok(flow.break_value().transpose()?.is_some())
            };
            return self.list(position, listing, &mut fill, visit);
        }
        let mut more = true;
        let mut fill = |open: &mut Open<'a, _, R>, batch: &mut Batch<'a, R>, count| {
            if batch.queue.is_empty() {
                queued.clear();
                queued.reserve(LONG_STRIDE);
                moves.by_ref().take(SORTED_MOVES).try_for_each(|mv| {
                    let priority = game.priority(position, mover, &mv);
                    let priority = priority.clamp(-MOST_PRIORITY, MOST_PRIORITY);
                    let earliness = (SORTED_MOVES - 1 - queued.len()) as i64;
                    batch.queue.push(priority << PLACE_BITS | earliness);
                    queued.push(mv);
                    open.meter.tick()
                })?;
                more = queued.len() == SORTED_MOVES;
                batch.queue.sort_unstable();
            }
            for _ in 0..count {
                let Some(word) = batch.queue.pop() else {
                    break;
                };
                let place = !word as usize % SORTED_MOVES;
                add(open, batch, &queued[place], word >> PLACE_BITS)?;
            }
            Ok(more || !batch.queue.is_empty())
        };
        self.list(position, listing, &mut fill, visit)
    }

    fn wins_bare(&self, id: Id, turn: Player, terms: Terms<'_>) -> Step<Option<bool>> {
        let mut bare = Bare::new(self.query, self.table, &self.cursor, self.room, terms);
        let wins = bare.decide(self.table.entry(id), turn);
        bare.finish(wins)
    }

    fn evaluate_bare(&self, id: Id, terms: Terms<'_>) -> Step<()> {
        let mut bare = Bare::new(self.query, self.table, &self.cursor, self.room, terms);
        let evaluated = (self.evaluate)(&mut bare, self.table.entry(id));
        bare.finish(evaluated).map(drop)
    }

    fn root(&self, split: bool, visit: Visit<'_, 'a, R>) -> Step<bool> {
        let root = self.query.root;
        let mut fill = |open: &mut Open<'a, _, R>, batch: &mut Batch<'a, R>, _| {
            let parts = match split {
                true => self.split(root.clone(), open),
                false => {
                    self.push(root.clone(), open);
                    1
                }
            };
            batch.push(parts, 0);
            Ok(false)
        };
        self.list(root, Listing::ALL, &mut fill, visit)
    }

    fn enter(&self, part: Part<'a, R>) -> Step<Node<'a, R>> {
        if let Some(node) = part.node() {
            return Ok(node);
        }
        let (open, at) = (self.open.borrow(), part.place as usize);
        let owned = |position: &_| allocated_bytes(self.query.game, position);
        let entry = (self.cursor).enter(&open.listed[at], open.hashes[at], owned, &open.meter)?;
        entry.map(node).ok_or(Halt::Full)
    }

    fn node(&self, id: Id) -> Node<'a, R> {
        node(self.table.entry(id))
    }

    fn conjugate(&self, part: Part<'a, R>) -> Option<Node<'a, R>> {
        if self.is_impartial() {
            return part.node();
        }
        let conjugate = self.with(part, |game, position| game.conjugate(position))?;
        let conjugate = self.query.game.representative(conjugate);
        (self.table.find(&conjugate, self.table.hash(&conjugate))).map(node)
    }

    fn count_moves(&self, part: Part<'a, R>, player: Player, most: usize) -> usize {
        self.with(part, |game, position| {
            count_moves(game, position, mover(player), most)
        })
    }

    fn known_value(&self, part: Part<'a, R>, limits: &Limits) -> Result<Option<R::Value>, Error> {
        if self.query.ending == Ending::Misere {
            return Ok(None);
        }
        let known = self.with(part, |game, position| {
            game.try_known_value(position, limits)
        })?;
        Ok(known.map(self.query.convert))
    }

    fn known_outcome(&self, part: Part<'a, R>) -> Option<Outcome> {
        self.with(part, |game, position| {
            self.query.ending.known_outcome(game, position)
        })
    }

    fn reaches(&self, part: Part<'a, R>, player: Player, goal: &Goal) -> Option<bool> {
        self.with(part, |game, position| {
            let moves = game.moves_reaching(position, mover(player), goal);
            Some(
                moves
                    .filter(|_| self.query.ending == Ending::Normal)?
                    .next()
                    .is_some(),
            )
        })
    }

    fn lead(&self, part: Part<'a, R>, player: Player) -> Option<i64> {
        self.with(part, |game, position| game.lead(position, mover(player)))
    }

    fn difficulty(&self, part: Part<'a, R>) -> u64 {
        self.with(part, |game, position| game.difficulty(position))
    }

    fn has_hooks(&self, part: Part<'a, R>, limits: &Limits) -> bool {
        self.with(part, |_, position| self.query.has_hooks(position, limits))
    }

    fn describe(&self, id: Id) -> String {
        format!("{:?}", self.table.entry(id).key())
    }

    fn is_impartial(&self) -> bool {
        G::Mover::ALL.len() == 1
    }

    fn is_misere(&self) -> bool {
        self.query.ending == Ending::Misere
    }
}
