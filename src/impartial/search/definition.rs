//! The nimber of a part by the definition: the least that none of its options has.

use smallvec::SmallVec;

use super::recursion::{Batch, MOVER, Node, Part, Search, Task};
use crate::game::Outcome;
use crate::impartial::mex::Mex;
use crate::search::{Listing, Step};

impl<'a> Search<'a, '_> {
    /// The xor of the parts' nimbers.
    #[inline]
    pub(super) fn total(&mut self, parts: &[Part<'a>]) -> Step<u64> {
        let sum = self.sum(parts)?;
        (sum.parts.iter()).try_fold(sum.nimber, |total, &node| Ok(total ^ self.mex(node)?))
    }

    pub(super) fn mex(&mut self, node: Node<'a>) -> Step<u64> {
        if let Some(nimber) = node.record.nimber() {
            return Ok(nimber);
        }
        if let Some(nimber) = self.mex_bare(node)? {
            return Ok(nimber);
        }
        let (rules, mut mex) = (self.rules, Mex::default());
        let outcome = rules.known_outcome(node.into());
        if outcome == Some(Outcome::Next) {
            mex.insert(0);
        }
        if outcome != Some(Outcome::Previous) {
            node.record.list();
            self.visit(node, Task::Mex(node.id), |search| {
                rules.options(node.id, MOVER, Listing::ALL, &mut |batch| {
                    search.insert_options(batch, &mut mex).map(|()| false)
                })
            })?;
        }
        let nimber = mex.get();
        node.record.set_nimber(nimber)?;
        Ok(nimber)
    }

    fn insert_options(&mut self, batch: &Batch<'a>, mex: &mut Mex) -> Step<()> {
        self.count(batch)?;
        if batch.is_ending() && self.rules.is_misere() {
            mex.insert(0);
        }
        let mut taken = SmallVec::<[usize; 8]>::new();
        for option in batch.fresh.clone() {
            let parts = batch.option(option);
            let is_taken =
                |part: &Part<'a>| part.record.is_some_and(|record| record.activity.is_busy());
            if let [
                Part {
                    record: Some(only), ..
                },
            ] = parts
                && let Some(nimber) = only.nimber()
            {
                mex.insert(nimber);
            } else if parts.iter().any(is_taken) {
                taken.push(option);
            } else {
                mex.insert(self.total(parts)?);
            }
        }
        // Other threads were inside these. They have finished by now, or can use some help.
        for option in taken {
            mex.insert(self.total(batch.option(option))?);
        }
        Ok(mex.check_room(self.meter)?)
    }
}
