//! What a move may do to one heap.

/// The rules of a take-and-break game: the numbers of tokens that a move may take, in ascending
/// order, by what it leaves of the heap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    /// Takes that leave nothing.
    pub(crate) clear: Vec<u64>,
    /// Takes that leave one heap.
    pub(crate) shorten: Vec<u64>,
    /// Takes that leave two heaps.
    pub(crate) split: Vec<u64>,
    /// Whether the two heaps must differ, as in Grundy's game.
    pub(crate) unequal: bool,
}

impl Rule {
    /// The most tokens that a move takes.
    pub(crate) fn longest_take(&self) -> u64 {
        let takes = [&self.clear, &self.shorten, &self.split];
        let longest = takes.into_iter().filter_map(|takes| takes.last()).max();
        longest.copied().unwrap_or(0)
    }

    /// Whether one move may take all of `heap`.
    pub(crate) fn clears(&self, heap: u64) -> bool {
        self.clear.binary_search(&heap).is_ok()
    }

    /// The single heaps that a move may leave of `heap`, from the largest.
    pub(crate) fn remainders(&self, heap: u64) -> impl Iterator<Item = u64> {
        (self.shorten.iter()).map_while(move |&take| (take < heap).then(|| heap - take))
    }

    /// The numbers of tokens that a move may leave of `heap` in two heaps, from the largest.
    pub(crate) fn totals(&self, heap: u64) -> impl Iterator<Item = u64> {
        (self
            .split
            .iter()
            .map(move |&take| heap.saturating_sub(take)))
        .take_while(|&total| self.splits(total) > 0)
    }

    /// The ways to split `total` tokens: the smaller heap has from 1 to this many.
    pub(crate) fn splits(&self, total: u64) -> u64 {
        total.saturating_sub(u64::from(self.unequal)) / 2
    }

    /// The values of the smaller and of the larger heaps in the splits of `total` tokens. The
    /// first of one goes with the last of the other.
    pub(super) fn halves<'a, T>(&self, values: &'a [T], total: u64) -> (&'a [T], &'a [T]) {
        let (splits, total) = (self.splits(total) as usize, total as usize);
        (&values[1..=splits], &values[total - splits..total])
    }

    /// Whether `heap` has any move.
    pub(crate) fn is_live(&self, heap: u64) -> bool {
        self.clears(heap)
            || self
                .remainders(heap)
                .chain(self.totals(heap))
                .next()
                .is_some()
    }
}
