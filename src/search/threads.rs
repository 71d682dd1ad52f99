//! One question on several threads.
//!
//! Every thread runs the whole recursion on the one table. It marks the positions that it is inside,
//! and leaves those that another has marked until last, so the threads divide the work without a
//! scheduler (Weill's ABDADA). Values, outcomes and nimbers are unique, so the answer cannot depend
//! on timing.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::OnceLock;
use std::thread;

use super::explore::Space;
use super::halt::Step;
use super::worker::{Family, Job, Worker};
use crate::limits::{CancelToken, Limits};

/// Works until some thread has the answer or halts, and then stops the others.
pub(super) fn work<F: Family>(
    workers: &mut [Worker<F>],
    job: &Job<'_, F>,
    space: &(dyn Space<F::Record> + Sync),
    limits: &Limits,
) -> Step<Option<F::Answer>> {
    let (first, finished) = (OnceLock::new(), CancelToken::new());
    let work = |worker: &mut Worker<F>, limits: Limits| {
        F::renew(&mut worker.scratch, limits.until(&finished).start());
        let result = catch_unwind(AssertUnwindSafe(|| _ = first.set(worker.work(job, space))));
        finished.cancel();
        result.err()
    };
    let (own, others) = workers.split_first_mut().expect("a crew has a worker");
    let panic = thread::scope(|scope| {
        // If the system has no thread to give, the others do its share.
        let spawn = |worker| {
            thread::Builder::new()
                .spawn_scoped(scope, || work(worker, limits.silent()))
                .ok()
        };
        let others = Vec::from_iter(others.iter_mut().filter_map(spawn));
        let panic = work(own, limits.clone());
        (others.into_iter()).fold(panic, |panic, other| panic.or(other.join().ok().flatten()))
    });
    F::renew(&mut own.scratch, limits.start());
    if let Some(panic) = panic {
        resume_unwind(panic);
    }
    first.into_inner().unwrap_or(Ok(None))
}
