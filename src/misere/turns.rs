//! The [bet](crate::search) between searching the whole position and the theory of its parts.
//!
//! The routes share the clever method's turns equally. Where positions come apart, the plain
//! recursion meets each position of one part once for every position of the others, and a route meets
//! it just once. So there a route is taken to earn back all but a sixteenth of what it spends, and
//! the two methods get equal steps.

use super::routes::Route;
use crate::error::{Error, Limit};
use crate::search::{Bet, Credit, Method};

/// How many steps a route takes for each that it pays for, in a sum.
const WORTH_IN_A_SUM: u64 = 16;

/// One method's turn at a query.
pub(crate) enum Turn {
    /// The search of the whole position, for so many steps or with no bound.
    Plain(Option<u64>),
    Clever(Route, u64),
    /// Drop the theory's tables, to make room for the search.
    Forget,
}

/// Lets the methods take turns until one has answered, and gives the route if one did. The
/// `favourite` goes first, or with none the search.
///
/// `take` ends a turn with [`Error::over_budget`], and gives up its method's tables when they are
/// out of room. It also says whether the query has shown itself to be about sums.
pub(crate) fn take_turns(
    favourite: Option<Route>,
    take: &mut dyn FnMut(Turn) -> (Result<(), Error>, bool),
) -> Result<Option<Route>, Error> {
    let mut routes = vec![Route::Genus, Route::Quotient, Route::Forms];
    routes.sort_by_key(|&route| Some(route) != favourite);
    let (mut bet, mut worth, mut plain_steps) = (Bet::new(favourite.is_some()), WORTH_IN_A_SUM, 0);
    let mut is_plain_out_of_room = false;
    while !routes.is_empty() {
        let (method, steps) = bet.next_turn();
        bet.settle(method, steps, Credit::default());
        let mut share = steps.saturating_mul(worth) / routes.len() as u64;
        if method == Method::Plain {
            plain_steps += steps;
            match take(Turn::Plain(Some(steps))).0 {
                Err(error) if error.is_over_budget() => continue,
                Err(error) if error.is_out_of_room() => is_plain_out_of_room = true,
                result => return result.map(|()| None),
            }
            // The routes have one last turn, with the room that the search has left them.
            share = plain_steps;
        }
        for route in routes.clone() {
            let (result, is_sum) = take(Turn::Clever(route, share));
            worth = if is_sum { WORTH_IN_A_SUM } else { 1 };
            match result {
                Ok(()) => return Ok(Some(route)),
                Err(error) if error.is_over_budget() => {}
                Err(error) if matches!(error.limit(), Some(Limit::Time | Limit::Cancelled)) => {
                    return Err(error);
                }
                // The search may have no need of the wild part, the cycle or the room.
                Err(_) => routes.retain(|&other| other != route),
            }
        }
        if is_plain_out_of_room {
            break;
        }
    }
    take(Turn::Forget).0?;
    take(Turn::Plain(None)).0.map(|()| None)
}
