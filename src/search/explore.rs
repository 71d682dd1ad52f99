//! The game as an engine sees it: ids, records and hooks, with the types of the game erased.

use super::batch::{Listing, Visit};
use super::halt::Step;
use super::record::{Node, Part, Record};
use super::terms::Terms;
use crate::error::Error;
use crate::game::{Goal, Outcome, Player};
use crate::limits::{Limits, Meter};
use crate::store::Id;

/// One thread's view of a game and its table.
pub(crate) trait Explore<'a, R: Record> {
    /// Shows `visit` the options of `player`, split into representatives of their parts, and says
    /// whether it stopped the listing. It may recurse.
    fn options(
        &self,
        id: Id,
        player: Player,
        listing: Listing,
        visit: Visit<'_, 'a, R>,
    ) -> Step<bool>;

    /// Whether the player whose `turn` it is wins, by the [bare](super::bare) search, unless that meets
    /// a hook.
    fn wins_bare(&self, id: Id, turn: Player, terms: Terms<'_>) -> Step<Option<bool>>;

    /// Puts a position's value in its record by the bare search, unless that meets a hook.
    fn evaluate_bare(&self, id: Id, terms: Terms<'_>) -> Step<()>;

    /// Shows `visit` the position of the query as the one option of a batch, `split` or as it is.
    fn root(&self, split: bool, visit: Visit<'_, 'a, R>) -> Step<bool>;

    /// Puts a part in the table, if it is not there yet.
    fn enter(&self, part: Part<'a, R>) -> Step<Node<'a, R>>;

    fn node(&self, id: Id) -> Node<'a, R>;

    /// The representative of its [`conjugate`](crate::Game::conjugate), if that is in the table.
    fn conjugate(&self, part: Part<'a, R>) -> Option<Node<'a, R>>;

    /// The number of `player`'s moves, counted no further than `most`.
    fn count_moves(&self, part: Part<'a, R>, player: Player, most: usize) -> usize;

    fn known_value(&self, part: Part<'a, R>, limits: &Limits) -> Result<Option<R::Value>, Error>;

    fn known_outcome(&self, part: Part<'a, R>) -> Option<Outcome>;

    /// Whether some move reaches `goal`, if the game can [name them](crate::Game::moves_reaching).
    fn reaches(&self, part: Part<'a, R>, player: Player, goal: &Goal) -> Option<bool>;

    fn lead(&self, part: Part<'a, R>, player: Player) -> Option<i64>;

    fn difficulty(&self, part: Part<'a, R>) -> u64;

    /// Whether any theorem or hint of the game's has something to say about it.
    fn has_hooks(&self, part: Part<'a, R>, limits: &Limits) -> bool;

    /// The position as an error shows it.
    fn describe(&self, id: Id) -> String;

    fn is_impartial(&self) -> bool;

    /// Whether a player with no move wins.
    fn is_misere(&self) -> bool;
}

impl<'a, R: Record> dyn Explore<'a, R> + '_ {
    /// Runs `work` on the parts of the query's position, or if not `split`, on the position itself.
    pub(crate) fn on_root<T>(
        &self,
        split: bool,
        mut work: impl FnMut(&[Part<'a, R>]) -> Step<T>,
    ) -> Step<T> {
        let mut output = None;
        self.root(split, &mut |batch| {
            output = Some(work(&batch.parts)?);
            Ok(true)
        })?;
        Ok(output.expect("the root is shown once"))
    }
}

/// How a run treats the room in its tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Room {
    /// It takes all that there is.
    All,
    /// Each table leaves the others some, since the search will go on by forgetting.
    Shared,
    /// There is none left. The run pins each entry that it consults on its way back to where it
    /// stopped, so that after forgetting the next run gets that far with no work.
    Pinning,
}

/// A game, its table and the position of a query, between the runs of an engine.
pub(crate) trait Space<R: Record> {
    fn explorer(&self, meter: Meter, room: Room) -> Box<dyn Explore<'_, R> + '_>;

    fn grow(&mut self, meter: &mut Meter) -> Result<(), Error>;

    /// About how many positions the table holds.
    fn capacity(&self) -> usize;

    fn for_each_record(&self, visit: &mut dyn FnMut(&R));

    /// Forgets the positions that `keep` rejects.
    fn retain(&mut self, keep: &mut dyn FnMut(Id, &R) -> bool);

    /// How many threads may share it, and the form in which they do.
    #[cfg(feature = "parallel")]
    fn shared(&self) -> Option<(usize, &(dyn Space<R> + Sync))>;
}
