//! What the searches of every family share.
//!
//! An engine is an ordinary memoised recursion over a [`Table`](crate::store::Table). It sees the
//! game only through [`Explore`], so it is compiled once and not once for each game. Whenever it
//! cannot go on it unwinds with a [`Halt`], and the driver deals with the cause and starts it again.
//! That costs little, because all that it found is in the table.
//!
//! | file | job |
//! | --- | --- |
//! | `explore`, `record`, `batch`, `halt` | the game as an engine sees it |
//! | `explorer`, `query`, `positions` | the layer that is generic: it plays moves, looks them up, and calls hooks |
//! | `bare`, `terms` | the search of a game with no hooks, which is generic too |
//! | `hints` | what threads tell each other that changes no answer |
//! | `agenda` | games too deep for the stack, and cycles |
//! | `bet` | the rule for trying a clever method |
//! | `candidate`, `order` | which move to try first |
//! | `killers`, `skims` | options that have won before, and when to look for them |
//! | `worker` | one thread's turns at a question |
//! | `threads` | several threads' turns |
//! | `driver` | growing and forgetting between turns |
//! | `searcher` | all of that, as a solver holds it |

mod agenda;
mod bare;
mod batch;
mod bet;
mod candidate;
mod driver;
mod explore;
mod explorer;
mod halt;
mod hints;
mod killers;
mod order;
mod positions;
mod query;
mod record;
mod searcher;
mod skims;
mod terms;
#[cfg(feature = "parallel")]
mod threads;
mod worker;

pub(crate) use agenda::{Agenda, Recursion, Stack, Task};
pub(crate) use bare::{Bare, Listed};
pub(crate) use batch::{Batch, Listing, OPTION_STEPS};
pub(crate) use bet::{Account, BARE_SPEED, Bet, Credit, FIRST_STAKE, Method};
pub(crate) use candidate::{Candidate, Waiting};
pub(crate) use explore::{Explore, Room, Space};
pub(crate) use halt::{Halt, Step};
pub(crate) use hints::{Activity, Flag};
pub(crate) use order::MoveOrder;
pub(crate) use query::Ending;
pub(crate) use record::{Node, Part, Record};
pub(crate) use searcher::Searcher;
pub(crate) use terms::{COUNTED_PER_STEP, MOST_REPLIES, Order, Terms};
pub(crate) use worker::{Family, Turn};
