//! What an engine tells the [bare](super::bare) search.

use hashbrown::HashMap;

use super::agenda::Stack;
use super::batch::{Listing, Priorities};
use super::hints::Flag;
use super::killers::Killers;
use crate::game::Player;
use crate::limits::{Limits, Meter};
use crate::store::Id;

/// Replies are counted no further.
pub(crate) const MOST_REPLIES: usize = 254;
/// Counting so many costs about one step.
pub(crate) const COUNTED_PER_STEP: u64 = 2;

/// The order in which a search with cut-offs tries moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    /// That of [`Game::moves`](crate::Game::moves).
    Own = 1,
    FewestReplies,
    /// That of [`Game::priority`](crate::Game::priority).
    Priority,
}

impl Order {
    /// Options are looked up a few at a time, and before any of them is searched: one that is known
    /// to win spares the rest (enhanced transposition cut-offs).
    #[inline]
    pub(crate) fn listing(self) -> Listing {
        match self {
            Self::Own => Listing::by(4, 1),
            Self::FewestReplies => Listing::by(16, 512),
            Self::Priority => Listing {
                priorities: Priorities::Followed,
                ..Listing::by(2, 12)
            },
        }
    }
}

/// The terms of one run.
pub(crate) struct Terms<'t> {
    pub(crate) order: Order,
    /// It is raised on meeting a sum, a priority or a theorem.
    pub(crate) has_hooks: &'t Flag,
    pub(crate) killers: &'t Killers,
    pub(crate) hook_limits: &'t Limits,
    pub(crate) meter: &'t mut Meter,
    /// A call is a position and the player to move.
    pub(crate) stack: &'t mut Stack<(Id, Player)>,
    /// Where a trial keeps its results, in place of the table.
    pub(crate) apart: Option<&'t mut HashMap<(Id, Player), bool>>,
}
