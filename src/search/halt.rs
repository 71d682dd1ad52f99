//! How a recursion is cut short.

use crate::error::Error;

/// Why a recursion unwound.
#[derive(Debug)]
pub(crate) enum Halt {
    /// It was about to take too much of the stack.
    Deep,
    /// A table must grow.
    Full,
    Failed(Error),
}

impl From<Error> for Halt {
    #[inline]
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(crate) type Step<T> = Result<T, Halt>;
