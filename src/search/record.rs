//! A position as an engine sees it: an id and a record.

use super::hints::Activity;
use crate::game::Player;
use crate::store::Id;

/// What a family keeps beside each position. Threads only ever add to what it says: a search that
/// stops because another thread has settled a position reads the answer from here afterwards.
pub(crate) trait Record: Default + Send + Sync + 'static {
    /// What a theorem says a position is worth.
    type Value;

    /// Whether the player whose `turn` it is wins the position played alone, if that is known.
    fn wins(&self, turn: Player) -> Option<bool>;

    fn set_wins(&self, turn: Player, wins: bool);

    fn activity(&self) -> &Activity;
}

/// A position that is in the table.
pub(crate) struct Node<'a, R> {
    pub(crate) id: Id,
    pub(crate) record: &'a R,
}

/// A part of an option. It enters the table only if something is to be remembered of it, so a search
/// with cut-offs stores no more than the positions that it searches.
pub(crate) struct Part<'a, R> {
    pub(crate) record: Option<&'a R>,
    /// Its id; or without a record, its place in the listing, which lasts as long as its batch.
    pub(super) place: u32,
}

impl<'a, R> Part<'a, R> {
    /// The id of one that is in the table.
    #[inline]
    pub(crate) fn id(self) -> Id {
        debug_assert!(self.record.is_some());
        self.place
    }

    #[inline]
    pub(crate) fn node(self) -> Option<Node<'a, R>> {
        let id = self.place;
        self.record.map(|record| Node { id, record })
    }
}

impl<'a, R> From<Node<'a, R>> for Part<'a, R> {
    #[inline]
    fn from(node: Node<'a, R>) -> Self {
        let (record, place) = (Some(node.record), node.id);
        Self { record, place }
    }
}

macro_rules! copy {
    ($($name:ident),*) => {$(
        impl<R> Clone for $name<'_, R> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<R> Copy for $name<'_, R> {}
    )*};
}

copy!(Node, Part);
