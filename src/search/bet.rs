//! The one rule for trying a clever method.
//!
//! The *plain* method is the memoised recursion that the definition gives. A *clever* one may be a
//! thousand times quicker or a thousand times slower, and nothing tells beforehand which. So it is a
//! bet, and it is paid for from an [`Account`]:
//!
//! - Each step of the plain method adds a fixed share of a step.
//! - The clever method adds the steps that it shows the plain one would have to take: the moves of
//!   each position that it is the first to meet, say. That is how a bet that is winning goes on.
//! - When the account is empty the method has lost. What it proved stays in the table.
//! - It is tried again once the account holds half of all that it has spent.
//!
//! A [`Credit`] weighs a clever turn by two fixed factors, and [`BARE_SPEED`] puts the steps of both
//! methods in one unit.
//!
//! So on any game, a clever method takes at most a constant times the steps that the plain one would
//! take alone. Steps are counted and not timed, so the same query always takes the same course.

/// The plain method earns the clever one a step for so many of its own.
pub(super) const SHARE: u64 = 16;

/// The least stake. A game that the plain method settles before it has earned this meets no other.
pub(crate) const FIRST_STAKE: u64 = 512;

/// What a clever method is given if it is to go first.
pub(super) const HEAD_START: u64 = 8 * FIRST_STAKE;

/// The [bare](super::bare) search takes so many steps in the time of an engine's one. Where it is the
/// plain method, an engine counts each of its own so many times. That was tuned on Cram, Node
/// Kayles, Nim and Chomp in `plain_race --sweep`.
pub(crate) const BARE_SPEED: u64 = 4;

/// What a clever method has to show for a turn.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Credit {
    /// The steps that it has shown the plain method to need.
    pub(crate) shown: u64,
    /// The turn ended in the few last questions, which may settle the whole search.
    pub(crate) is_closing: bool,
    /// Other threads were at work too.
    pub(crate) is_shared: bool,
}

impl Credit {
    /// What a turn of so many `steps` earns.
    fn worth(self, steps: u64) -> u64 {
        // The last questions meet few new positions and so show little, and they get half their steps
        // back. That was tuned on Toads and Frogs strips of 14 to 16 squares, and tried on
        // Domineering, Amazons, Konane and `plain_race --sweep`.
        let earned = self.shown + u64::from(self.is_closing) * steps / 2;
        // Threads repeat some of each other's steps, which show nothing, so a bet that wins on one
        // might lose on two. The eighth was tuned on Amazons 3x5, and tried on Domineering 4x8.
        earned + u64::from(self.is_shared) * earned / 8
    }
}

/// The steps that a clever method has earned and spent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    pub(crate) earned: u64,
    pub(crate) spent: u64,
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Method {
    #[default]
    Plain,
    Clever,
}

/// A plain and a clever method, taking turns at one question.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bet {
    account: Account,
    method: Method,
    /// The steps of both methods.
    steps: u64,
    /// The clever method has no room, and gets no more turns.
    is_off: bool,
}

impl Bet {
    /// With a `head_start` the clever method has the first turn.
    pub(crate) fn new(head_start: bool) -> Self {
        let mut bet = Self::default();
        bet.account.earned = u64::from(head_start) * HEAD_START;
        bet
    }

    /// The method that runs next, and for how many steps.
    pub(crate) fn next_turn(&mut self) -> (Method, u64) {
        let Account { earned, spent } = self.account;
        let wanted = match self.method {
            Method::Plain => spent + FIRST_STAKE.max(spent / 2),
            Method::Clever => spent + FIRST_STAKE.max(spent / 64),
        };
        if earned >= wanted && !self.is_off {
            self.method = Method::Clever;
            return (Method::Clever, earned - spent);
        }
        self.method = Method::Plain;
        let wanted = spent + FIRST_STAKE.max(spent / 2);
        (
            Method::Plain,
            (SHARE * wanted.saturating_sub(earned)).max(self.steps / 2),
        )
    }

    /// Counts a turn of so many `steps`.
    pub(crate) fn settle(&mut self, method: Method, steps: u64, credit: Credit) {
        self.steps += steps;
        match method {
            Method::Plain => self.account.earned += steps.div_ceil(SHARE),
            Method::Clever => {
                self.account.earned += credit.worth(steps);
                self.account.spent += steps;
            }
        }
    }

    pub(super) fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps of the clever one.
    pub(super) fn spent(&self) -> u64 {
        self.account.spent
    }

    /// Ends the bet for good, and says whether the clever method had been tried.
    pub(super) fn call_off(&mut self) -> bool {
        !std::mem::replace(&mut self.is_off, true) && self.account.spent > 0
    }
}
