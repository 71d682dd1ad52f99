//! When pruning pays.

/// Steps of repeated work that a query may take before it has earned any.
const ALLOWANCE: i64 = 1 << 14;
/// Steps of repeated work that each new move earns while pruning, and while not.
const EARNED: [i64; 2] = [8, 1];
/// The price of one repeated step, in the same unit.
const PRICE: i64 = 8;

/// Keeps the pruned search within a small factor of the plain mex.
///
/// Asking "is it `*n`?" skips positions but may visit one many times, once for each `n`. The
/// plain mex looks at every move once. So repeated work is paid for out of first-time work, and
/// when the account is overdrawn the search takes whole mexes until the work done has grown
/// several times over.
#[derive(Debug)]
pub(super) struct Pace {
    balance: i64,
    fresh: i64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            balance: ALLOWANCE * PRICE,
            fresh: 0,
        }
    }

    #[inline]
    pub(super) fn prunes(&self) -> bool {
        self.balance >= 0
    }

    /// Counts moves that are looked at for the first time.
    #[inline]
    pub(super) fn fresh(&mut self, moves: usize) {
        let pruned = self.prunes();
        self.fresh += moves as i64;
        self.balance += moves as i64 * EARNED[usize::from(!pruned)];
        if self.prunes() && !pruned {
            self.balance += (ALLOWANCE + self.fresh / 16) * PRICE;
        }
    }

    /// Counts moves that are looked at again.
    #[inline]
    pub(super) fn repeated(&mut self, moves: usize) {
        if self.prunes() {
            self.balance -= moves as i64 * PRICE;
            if !self.prunes() {
                self.balance -= 4 * self.fresh;
            }
        }
    }
}
