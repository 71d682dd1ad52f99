//! Options as an engine is shown them, a batch at a time.

use std::ops::Range;

use super::halt::Step;
use super::record::{Node, Part};

/// Playing a move and looking it up costs about so many of the steps that arithmetic counts.
pub(crate) const OPTION_STEPS: u64 = 4;

/// Enough lookups to keep a processor's memory busy.
pub(super) const LONG_STRIDE: usize = 32;

/// The stride after so many options were `shown`. It grows in a long listing, where a few moves
/// played in vain are a small share.
#[inline]
pub(super) fn next_stride(first: usize, shown: usize) -> usize {
    first.max(LONG_STRIDE.min(shown / 2))
}

/// How options are handed to an engine.
#[derive(Clone, Copy)]
pub(crate) struct Listing {
    /// How many moves are first played and looked up together. Strides grow in a long listing.
    pub(crate) stride: usize,
    /// A batch is complete once it has this many options.
    pub(crate) window: usize,
    pub(crate) priorities: Priorities,
}

/// What a listing does with each move's [`priority`](crate::Game::priority).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priorities {
    Unasked,
    /// The batch has them.
    Noted,
    /// Moves come in their order too.
    Followed,
}

impl Listing {
    /// For a method that needs every option.
    pub(crate) const ALL: Self = Self {
        priorities: Priorities::Unasked,
        ..Self::by(LONG_STRIDE, 1)
    };

    /// For a search that puts the options in an order of its own.
    pub(crate) fn widened(self) -> Self {
        let window = self.window.max(64);
        Self { window, ..self }
    }

    /// In the order of [`moves`](crate::Game::moves).
    pub(crate) const fn by(stride: usize, window: usize) -> Self {
        let priorities = Priorities::Noted;
        Self {
            stride,
            window,
            priorities,
        }
    }
}

/// Some of a position's options, each as its parts. An engine is shown it after every stride.
pub(crate) struct Batch<'a, R> {
    pub(crate) parts: Vec<Part<'a, R>>,
    /// The number of options.
    pub(super) len: usize,
    /// Where the parts of each option end. It stays empty while each option is one part.
    pub(super) ends: Vec<u32>,
    /// Those of their moves, but for the zeros at the end.
    pub(super) priorities: Vec<i64>,
    /// The priorities and places of moves that are not yet played, the best last.
    pub(super) queue: Vec<i64>,
    /// The options that it has gained since it was last shown.
    pub(crate) fresh: Range<usize>,
    /// The steps that listing them took.
    pub(crate) steps: u64,
    /// Whether this is its last showing.
    pub(crate) is_complete: bool,
    /// Whether it is complete, and has all the options.
    pub(crate) is_whole: bool,
}

impl<R> Default for Batch<'_, R> {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            len: 0,
            ends: Vec::new(),
            priorities: Vec::new(),
            queue: Vec::new(),
            fresh: 0..0,
            steps: 0,
            is_complete: false,
            is_whole: false,
        }
    }
}

impl<'a, R> Batch<'a, R> {
    /// The parts of an option.
    #[inline]
    pub(crate) fn option(&self, option: usize) -> &[Part<'a, R>] {
        let Some(&end) = self.ends.get(option) else {
            return std::slice::from_ref(&self.parts[option]);
        };
        let start = option.checked_sub(1).map_or(0, |last| self.ends[last]);
        &self.parts[start as usize..end as usize]
    }

    /// Whether it shows that there is no option at all.
    #[inline]
    pub(crate) fn is_ending(&self) -> bool {
        self.is_whole && self.len == 0
    }

    /// Whether some option is not just one part.
    #[inline]
    pub(crate) fn has_sums(&self) -> bool {
        !self.ends.is_empty()
    }

    #[inline]
    pub(super) fn has_priorities(&self) -> bool {
        !self.priorities.is_empty()
    }

    /// Makes it a complete batch of options that are all in the table. Each costs one step.
    #[inline]
    pub(crate) fn refill(
        &mut self,
        options: impl Iterator<Item = impl ExactSizeIterator<Item = Node<'a, R>>>,
    ) {
        self.clear();
        for parts in options {
            self.push(parts.len() as u32, 0);
            self.parts.extend(parts.map(Part::from));
        }
        (self.fresh, self.steps, self.is_complete) = (0..self.len, 1 + self.len as u64, true);
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.ends.clear();
        self.priorities.clear();
        (self.len, self.fresh) = (0, 0..0);
    }

    /// Adds an option, by the number of its parts and its move's priority.
    #[inline]
    pub(super) fn push(&mut self, parts: u32, priority: i64) {
        if parts != 1 || self.has_sums() {
            if !self.has_sums() {
                self.ends.extend(1..=self.len as u32);
            }
            self.ends.push(self.ends.last().unwrap_or(&0) + parts);
        }
        if priority != 0 {
            self.priorities.resize(self.len, 0);
            self.priorities.push(priority);
        }
        self.len += 1;
    }

    /// The priority of an option's move.
    #[inline]
    pub(crate) fn priority(&self, option: usize) -> i64 {
        self.priorities.get(option).copied().unwrap_or(0)
    }
}

/// Looks at a batch, and says whether it has seen enough.
pub(crate) type Visit<'v, 'a, R> = &'v mut dyn FnMut(&mut Batch<'a, R>) -> Step<bool>;
