//! Learning which order of moves suits a game.
//!
//! A game's [`priority`](crate::Game::priority) decides, if it has one. Otherwise, trying first the move
//! that leaves the fewest replies makes most searches many times smaller. Some it makes larger: the
//! order of [`moves`](crate::Game::moves) fills a board from one side, so that many lines of play
//! meet.
//!
//! So the search of a game with no hooks begins in the game's own order, and tries both on the end of
//! random games, with a fixed share of its steps and ever more seldom. The loser keeps a share too, so
//! a trial that misleads costs only a constant factor.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use hashbrown::HashMap;

use super::agenda::Stack;
use super::batch::{Batch, Listing, OPTION_STEPS};
use super::bet::{HEAD_START, Method};
use super::explore::Explore;
use super::halt::{Halt, Step};
use super::hints::Flag;
use super::killers::Killers;
use super::record::{Node, Part, Record};
use super::terms::{Order, Terms};
use crate::game::Player;
use crate::limits::Limits;

/// In each game of a trial, each order gets one step for so many of the search.
const SHARE: u64 = 48;
/// A trial that is held sooner is too small to tell anything.
const FIRST_TRIAL: u64 = 1 << 20;
/// One game is a small sample, and to leave the game's own order by mistake can make the search far
/// slower than a plain recursion. So that order loses the lead only if it trails after each of so many.
const GAMES: u64 = 8;

/// What a solver has learnt about the order of its game's moves.
#[derive(Default)]
pub(crate) struct MoveOrder {
    has_priorities: Flag,
    /// The order that was last seen to be the better, as its number; or at first, zero.
    preferred: AtomicU8,
    /// Whether the game is more than the [bare](super::bare) search deals with.
    pub(crate) has_hooks: Flag,
    pub(crate) killers: Killers,
    trials: Mutex<Trials>,
}

#[derive(Clone, Copy, Default)]
struct Trials {
    /// The steps of the search at the last one.
    last: u64,
    /// What the game's own order has cost in all of them, and what the other has.
    costs: [u64; 2],
}

impl Trials {
    /// The order that these costs favour, beside the present `leader`.
    fn winner(self, leader: Order) -> Order {
        let [own, by_replies] = self.costs;
        // A trial is too small to show how often the game's own order meets itself, so the other must
        // win clearly to take the lead. The margin was tuned on Col, Clobber and NoGo, and tried on
        // `plain_race --sweep`. If no game was finished both costs are zero, and the own order leads.
        let margin = u64::from(leader == Order::Own) * by_replies / 4;
        match own <= by_replies + margin {
            true => Order::Own,
            false => Order::FewestReplies,
        }
    }
}

impl MoveOrder {
    #[inline]
    pub(crate) fn get(&self) -> Order {
        match (self.has_priorities.get(), self.prefers(Order::Own)) {
            (true, _) => Order::Priority,
            (false, true) => Order::Own,
            (false, false) => Order::FewestReplies,
        }
    }

    /// The order for a turn of the [bare](super::bare) search. The game's own leads until the other has
    /// beaten it. The one that trails is a [bet](super::bet), and takes the clever method's turns.
    pub(crate) fn for_turn(&self, method: Method) -> Order {
        match self.prefers(Order::FewestReplies) == (method == Method::Plain) {
            true => Order::FewestReplies,
            false => Order::Own,
        }
    }

    /// Notes that the bare search has found its answer in this `order`, after earlier turns of so many
    /// `steps`. One that gets there first on the smaller share takes the lead, and trials begin again
    /// in case that was luck.
    pub(crate) fn finished_in(&self, order: Order, steps: u64) {
        // Until a head start is well past, the leader may have had no turn.
        if order != self.for_turn(Method::Plain)
            && steps > 2 * HEAD_START
            && !self.has_hooks.get()
            && let Ok(mut trials) = self.trials.try_lock()
        {
            *trials = Trials::default();
            self.prefer(order);
        }
    }

    #[inline]
    fn prefers(&self, order: Order) -> bool {
        self.preferred.load(Relaxed) == order as u8
    }

    fn prefer(&self, order: Order) {
        self.preferred.store(order as u8, Relaxed);
    }

    /// Notes whether the game has turned out to have priorities.
    #[inline]
    pub(crate) fn observe<R>(&self, batch: &Batch<'_, R>) {
        if batch.has_priorities() {
            self.has_priorities.raise();
        }
    }

    /// Holds a trial below `root`, if the search has taken enough `steps` since the last.
    pub(crate) fn review<'a, R: Record>(
        &self,
        rules: &dyn Explore<'a, R>,
        root: Part<'a, R>,
        steps: u64,
        limits: &Limits,
    ) -> Step<()> {
        let Ok(mut trials) = self.trials.try_lock() else {
            return Ok(());
        };
        if self.has_hooks.get() || steps < FIRST_TRIAL.max(3 * trials.last) {
            return Ok(());
        }
        let (root, leader) = (rules.enter(root)?, self.for_turn(Method::Plain));
        let mut after = *trials;
        for game in 0..GAMES {
            let costs = match self.compare(rules, root, steps / SHARE, game, limits) {
                Ok(costs) => costs,
                Err(Halt::Full) => return Err(Halt::Full),
                Err(halt) => {
                    // It is not held again, or it might be all that short queries ever do.
                    trials.last = steps;
                    let lacks_room = matches!(&halt, Halt::Failed(error) if error.is_out_of_room());
                    return if lacks_room { Ok(()) } else { Err(halt) };
                }
            };
            after.costs = [0, 1].map(|order| after.costs[order] + costs[order]);
            if leader != Order::Own || after.winner(leader) == leader {
                break;
            }
        }
        *trials = Trials {
            last: steps,
            ..after
        };
        self.prefer(trials.winner(leader));
        Ok(())
    }

    /// What each order takes to solve the same positions: those of one `game`, from its end back,
    /// until either has used up `budget`. Each keeps its results apart, so that they start level.
    fn compare<'a, R: Record>(
        &self,
        rules: &dyn Explore<'a, R>,
        root: Node<'a, R>,
        budget: u64,
        game: u64,
        limits: &Limits,
    ) -> Step<[u64; 2]> {
        let mut rivals = [Order::Own, Order::FewestReplies].map(|order| {
            let mut meter = limits.start();
            // The results are not claimed, so they are kept few.
            meter.set_budget(Some(budget.min(meter.max_memory() as u64 / 64)));
            (order, meter, HashMap::new())
        });
        let mut costs = [0; 2];
        for (node, turn) in random_game(rules, root, budget / OPTION_STEPS, budget + game)?
            .into_iter()
            .rev()
        {
            let mut solved = 0;
            for (order, meter, results) in &mut rivals {
                let terms = Terms {
                    order: *order,
                    has_hooks: &self.has_hooks,
                    killers: &self.killers,
                    hook_limits: limits,
                    meter,
                    stack: &mut Stack::default(),
                    apart: Some(results),
                };
                match rules.wins_bare(node.id, turn, terms) {
                    Ok(Some(_)) => solved += 1,
                    Ok(None) | Err(Halt::Deep) => return Ok(costs),
                    Err(Halt::Failed(error)) if error.is_over_budget() => {}
                    Err(halt) => return Err(halt),
                }
            }
            if solved > 0 {
                costs = rivals.each_ref().map(|(_, meter, _)| meter.steps());
            }
            if solved < 2 {
                break;
            }
        }
        Ok(costs)
    }
}

impl Clone for MoveOrder {
    fn clone(&self) -> Self {
        Self {
            has_priorities: self.has_priorities.clone(),
            preferred: self.preferred.load(Relaxed).into(),
            has_hooks: self.has_hooks.clone(),
            killers: Killers::default(),
            trials: self
                .trials
                .try_lock()
                .map(|trials| *trials)
                .unwrap_or_default()
                .into(),
        }
    }
}

/// The positions of a game, each with the player to move; or none, if it takes listing more than
/// `most` options.
fn random_game<'a, R: Record>(
    rules: &dyn Explore<'a, R>,
    root: Node<'a, R>,
    most: u64,
    mut seed: u64,
) -> Step<Vec<(Node<'a, R>, Player)>> {
    let (mut line, mut listed) = (vec![(root, Player::Left)], 0);
    while let Some(&(node, turn)) = line.last().filter(|_| listed <= most) {
        let next = if rules.is_impartial() {
            turn
        } else {
            turn.opponent()
        };
        let moved = rules.options(node.id, turn, Listing::ALL, &mut |batch| {
            seed = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
            listed += 1 + batch.fresh.len() as u64;
            let chosen = ((seed >> 32) as usize).checked_rem(batch.parts.len());
            if let Some(chosen) = chosen {
                line.push((rules.enter(batch.parts[chosen])?, next));
            }
            Ok(chosen.is_some())
        })?;
        if !moved {
            return Ok(line);
        }
    }
    Ok(Vec::new())
}
