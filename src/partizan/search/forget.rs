//! Making room, so that a search for an outcome can go on in bounded memory.

use hashbrown::HashSet;

use super::forms::Summary;
use super::knowledge::Knowledge;
use super::recursion::{Tables, Task};
use crate::search::{Activity, Space};
use crate::store::Id;

impl Tables {
    /// Forgets the half of all results that took the least work, but nothing that is pinned or
    /// that the `waiting` tasks name. Says how many went.
    pub(super) fn forget_half(
        &mut self,
        space: &mut dyn Space<Knowledge>,
        waiting: &[Task],
    ) -> usize {
        let mut counts = [0usize; u64::BITS as usize];
        space.for_each_record(&mut |part| counts[usize::from(part.activity.effort())] += 1);
        for state in self.states.entries() {
            counts[usize::from(state.record().activity.effort())] += 1;
        }
        let half = counts.iter().sum::<usize>().div_ceil(2);
        let mut below = 0;
        let median = (0..).zip(counts).find_map(|(effort, count)| {
            below += count;
            (below >= half).then_some(effort)
        });
        let is_kept = |activity: &Activity| activity.unpin() || Some(activity.effort()) > median;

        let (mut parts, mut values, mut gone) = (HashSet::<Id>::new(), HashSet::<Id>::new(), 0);
        for task in waiting {
            parts.extend(task.parts());
            if let Task::Wins(state) = task {
                values.insert(state.rest);
            }
        }
        self.states.retain(
            |_, state, verdict| {
                let keep = is_kept(&verdict.activity) && verdict.wins().is_some();
                if keep {
                    parts.extend(&state.parts);
                    values.insert(state.rest);
                }
                gone += usize::from(!keep);
                keep
            },
            |state| state.allocated_bytes(),
        );
        space.retain(&mut |id, part| {
            let keep = is_kept(&part.activity) || parts.contains(&id);
            values.extend(part.value().filter(|_| keep));
            gone += usize::from(!keep);
            keep
        });
        let piles = values.iter().map(|&id| self.values.entry(id).key());
        values.extend(Vec::from_iter(piles.flat_map(|pile| &pile.terms)));
        (self.values).retain(|id, _, _| values.contains(&id), Summary::allocated_bytes);
        gone
    }
}
