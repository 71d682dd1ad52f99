//! What any recursion over a bare game does: playing moves, looking them up, and going down.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use crate::game::{Game, Mover, Player};
use crate::limits::Meter;
use crate::search::batch::{OPTION_STEPS, next_stride};
use crate::search::candidate::Candidate;
use crate::search::explore::Room;
use crate::search::halt::{Halt, Step};
use crate::search::query::{Ending, LISTINGS_IN_MEMORY, Query, mover, option_steps};
use crate::search::record::Record;
use crate::search::skims::Skims;
use crate::search::terms::Terms;
use crate::store::{Claim, Cursor, Entry, Table, allocated_bytes};

/// Storing a position costs about so many steps.
const NODE_STEPS: u64 = 4 * OPTION_STEPS;

/// A family's way to put the value of a position in its record.
pub(crate) type Evaluate<G, R> =
    for<'a> fn(&mut Bare<'_, 'a, G, R>, Entry<'a, <G as Game>::Position, R>) -> Option<()>;

/// How a listing of moves ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Listed {
    NoMoves,
    AllMoves,
    SeenEnough,
}

/// One run. A call that cannot go on gives `None`, which costs less to pass up than a [`Halt`].
pub(crate) struct Bare<'s, 'a, G: Game, R: Record> {
    pub(super) query: &'a Query<'a, G, R>,
    pub(super) table: &'a Table<G::Position, R>,
    cursor: &'s Cursor<'a, G::Position, R>,
    room: Room,
    pub(super) terms: Terms<'s>,
    /// The options of the positions being searched, innermost last, each with its hash.
    pub(super) options: Vec<(G::Position, u32)>,
    /// Those of them that wait to be searched.
    pub(crate) candidates: Vec<Candidate>,
    /// About how many bytes they take, and the most that they have taken.
    bytes: usize,
    claim: Claim,
    pub(super) skims: Skims,
    /// Why the run was cut short, unless it met a hook.
    halt: Option<Halt>,
}

impl<'s, 'a, G: Game, R: Record> Bare<'s, 'a, G, R> {
    pub(in crate::search) fn new(
        query: &'a Query<'a, G, R>,
        table: &'a Table<G::Position, R>,
        cursor: &'s Cursor<'a, G::Position, R>,
        room: Room,
        terms: Terms<'s>,
    ) -> Self {
        Self {
            query,
            table,
            cursor,
            room,
            terms,
            options: Vec::new(),
            candidates: Vec::new(),
            bytes: 0,
            claim: Claim::default(),
            skims: Skims::default(),
            halt: None,
        }
    }

    /// What the run came to. It is `None` if the game has turned out to have a hook.
    pub(in crate::search) fn finish<T>(self, answer: Option<T>) -> Step<Option<T>> {
        if answer.is_none() && self.halt.is_none() {
            self.terms.has_hooks.raise();
        }
        self.halt.map_or(Ok(answer), Err)
    }

    /// Cuts the run short, if this is a failure.
    #[inline(always)]
    pub(crate) fn check<T>(&mut self, result: Result<T, impl Into<Halt>>) -> Option<T> {
        result.map_err(|halt| self.stop(halt.into())).ok()
    }

    #[cold]
    fn stop(&mut self, halt: Halt) {
        self.halt = Some(halt);
    }

    #[inline]
    pub(crate) fn meter(&mut self) -> &mut Meter {
        self.terms.meter
    }

    #[inline(always)]
    pub(super) fn work(&mut self, steps: u64) -> Option<()> {
        let counted = self.meter().work(steps);
        self.check(counted)
    }

    /// Whether a player with no move wins.
    #[inline]
    pub(crate) fn is_misere(&self) -> bool {
        self.query.ending == Ending::Misere
    }

    /// Who moves after `turn`. In an impartial game one player's moves stand for both.
    #[inline(always)]
    pub(super) fn after(turn: Player) -> Player {
        match G::Mover::ALL.len() {
            1 => turn,
            _ => turn.opponent(),
        }
    }

    /// Runs `work` as one call of the recursion, inside `node`.
    #[inline(always)]
    pub(crate) fn visit<T>(
        &mut self,
        node: Entry<'a, G::Position, R>,
        turn: Player,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.query.has_hooks(node.key(), self.terms.hook_limits) {
            return None;
        }
        let (activity, before) = (node.record().activity(), self.meter().steps());
        self.meter().set_progress(before, None);
        self.work(NODE_STEPS)?;
        activity.enter();
        let entered = self.terms.stack.enter();
        let result = self.check(entered).and_then(|()| work(self));
        activity.leave(self.meter().steps() - before);
        if result.is_none() && matches!(self.halt, Some(Halt::Deep)) {
            self.terms.stack.unwind((node.id, turn));
        }
        result
    }

    /// Plays the moves of `turn`, and shows `look` the places of their options, a `window` or more at
    /// a time, until it has seen enough. It may recurse.
    #[inline(always)]
    pub(crate) fn list(
        &mut self,
        position: &G::Position,
        turn: Player,
        window: usize,
        mut look: impl FnMut(&mut Self, Range<usize>) -> Option<bool>,
    ) -> Option<Listed> {
        let (query, table, mover) = (self.query, self.table, mover(turn));
        // An option takes about as much room as the position does.
        let bytes = size_of_val(position) + allocated_bytes(query.game, position);
        let each = bytes + size_of::<(u32, Candidate)>();
        let widest = self.meter().max_memory() / LISTINGS_IN_MEMORY / each;
        let (first, below, mut shown) = (self.options.len(), self.bytes, 0);
        let mut end = first + window.min(widest);
        let mut show = |bare: &mut Self| {
            let (places, candidates) = (first..bare.options.len(), bare.candidates.len());
            shown += places.len();
            bare.hold(below + places.len() * each)?;
            let has_enough = look(bare, places)?;
            bare.options.truncate(first);
            bare.candidates.truncate(candidates);
            bare.bytes = below;
            Some((!has_enough).then_some(first + next_stride(window, shown).min(widest)))
        };
        let flow = query.game.moves(position, mover).try_for_each(|mv| {
            let before = self.options.len();
            query.split(query.game.play(position, &mv), |part| {
                let hash = table.announce(&part);
                self.options.push((part, hash));
            });
            let is_bare =
                self.options.len() == before + 1 && query.game.priority(position, mover, &mv) == 0;
            if !is_bare || self.work(option_steps(bytes)).is_none() {
                return Break(None);
            } else if before + 1 >= end {
                match show(self) {
                    Some(Some(next)) => end = next,
                    seen => return Break(seen.map(|_| Listed::SeenEnough)),
                }
            }
            Continue(())
        });
        match flow {
            Break(listed) => listed,
            Continue(()) if self.options.len() > first => {
                show(self).map(|next| next.map_or(Listed::SeenEnough, |_| Listed::AllMoves))
            }
            Continue(()) if shown > 0 => Some(Listed::AllMoves),
            Continue(()) => Some(Listed::NoMoves),
        }
    }

    #[inline]
    fn hold(&mut self, bytes: usize) -> Option<()> {
        self.bytes = bytes;
        if bytes <= self.claim.bytes() {
            return Some(());
        }
        let claimed = self.claim.set(0, bytes, self.terms.meter);
        self.check(claimed)
    }

    /// The option at this place, if it is in the table.
    #[inline(always)]
    pub(crate) fn find(&self, place: usize) -> Option<Entry<'a, G::Position, R>> {
        let (option, hash) = &self.options[place];
        let found = self.table.find(option, *hash)?;
        if self.room == Room::Pinning {
            found.record().activity().pin();
        }
        Some(found)
    }

    /// Puts the option at this place in the table, where it has just been looked for in vain.
    #[inline]
    pub(crate) fn add(&mut self, place: usize) -> Option<Entry<'a, G::Position, R>> {
        let (option, hash) = &self.options[place];
        let owned = |position: &_| allocated_bytes(self.query.game, position);
        let added = self.cursor.add(option, *hash, owned, self.terms.meter);
        let added = self.check(added)?;
        self.check(added.ok_or(Halt::Full))
    }

    /// Puts the option at this place in the table, if it is not there yet.
    #[inline]
    pub(crate) fn enter(&mut self, place: usize) -> Option<Entry<'a, G::Position, R>> {
        self.find(place).or_else(|| self.add(place))
    }
}
