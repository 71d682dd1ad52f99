//! Recursion with no stack to overflow.
//!
//! An engine recurses, for speed and for plainness, but only within a fixed part of the stack. There
//! it unwinds, and each call that it leaves writes its task on an agenda. The deepest task is then
//! begun afresh from the top of the stack, and so on back up. A cycle is a descent that never ends,
//! so it shows as a task that is on the agenda twice, and nothing else need look for one.

use std::hash::Hash;

use hashbrown::HashMap;

use super::halt::{Halt, Step};
use crate::error::Error;
use crate::limits::Meter;
use crate::store::Claim;

/// The bytes of stack that one recursion may take.
const STACK_BYTES: usize = 64 << 10;

/// A call that can be made again. Its answer must go into a table, where its caller will find it.
pub(crate) trait Task: Clone + Eq + Hash {
    fn allocated_bytes(&self) -> usize {
        0
    }
}

/// How deep a recursion is, and the calls that it has left on the way out.
pub(crate) struct Stack<T> {
    base: Option<usize>,
    /// The bytes that it may take.
    room: usize,
    unwound: Vec<T>,
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self {
            base: None,
            room: STACK_BYTES,
            unwound: Vec::new(),
        }
    }
}

impl<T> Stack<T> {
    /// The bytes of stack that lie between the first call and this one.
    #[inline]
    fn depth(&mut self) -> usize {
        let marker = 0u8;
        let here = std::ptr::from_ref(std::hint::black_box(&marker)).addr();
        self.base.get_or_insert(here).abs_diff(here)
    }

    /// Begins a call, unless it is too deep. The first is never too deep.
    #[inline]
    pub(crate) fn enter(&mut self) -> Step<()> {
        match self.depth() > self.room {
            true => Err(Halt::Deep),
            false => Ok(()),
        }
    }

    /// Ends a call, noting its `task` if it has to be made again.
    #[inline]
    pub(crate) fn leave<A>(&mut self, result: Step<A>, task: impl FnOnce() -> T) -> Step<A> {
        if let Err(Halt::Deep) = result {
            self.unwind(task());
        }
        result
    }

    /// Notes a call that has to be made again.
    #[cold]
    pub(super) fn unwind(&mut self, task: T) {
        self.unwound.push(task);
    }

    /// Runs a recursion inside this one, in the room that is left, and takes over each call that it
    /// leaves as a `task`.
    pub(crate) fn nest<U, A>(
        &mut self,
        task: impl Fn(U) -> T,
        run: impl FnOnce(&mut Stack<U>) -> A,
    ) -> A {
        let taken = self.base.map_or(0, |_| self.depth());
        let mut inner = Stack {
            room: self.room.saturating_sub(taken),
            ..Stack::default()
        };
        let answer = run(&mut inner);
        self.unwound.extend(inner.unwound.into_iter().map(task));
        answer
    }
}

/// The calls that wait, each for the next.
#[derive(Clone)]
pub(crate) struct Agenda<T> {
    tasks: Vec<T>,
    /// How many there were when they were last searched for a cycle.
    checked: usize,
    claim: Claim,
}

impl<T> Default for Agenda<T> {
    fn default() -> Self {
        Self {
            tasks: Vec::new(),
            checked: 0,
            claim: Claim::default(),
        }
    }
}

/// A recursion that an agenda can drive.
pub(crate) trait Recursion {
    type Task: Task;

    fn stack(&mut self) -> &mut Stack<Self::Task>;

    fn meter(&mut self) -> &mut Meter;

    fn pursue(&mut self, task: &Self::Task) -> Step<()>;

    /// The position that a task is about, as an error shows it.
    fn describe(&self, task: &Self::Task) -> String;
}

impl<T: Task> Agenda<T> {
    pub(crate) fn tasks(&self) -> &[T] {
        &self.tasks
    }

    /// Counts what an earlier query left against this one's bounds.
    pub(crate) fn renew(&mut self, meter: &Meter) {
        self.claim.renew(meter);
    }

    /// Finishes the tasks that wait, and then `root`. It never halts for depth. After any other halt
    /// it can be run again, and goes on from the task that it had reached.
    pub(crate) fn run<R: Recursion<Task = T>, A>(
        &mut self,
        recursion: &mut R,
        mut root: impl FnMut(&mut R) -> Step<A>,
    ) -> Step<A> {
        loop {
            let outer = std::mem::take(recursion.stack());
            let result = match self.tasks.last() {
                Some(task) => recursion.pursue(task).map(|()| None),
                None => root(recursion).map(Some),
            };
            let unwound = std::mem::replace(recursion.stack(), outer).unwound;
            match result {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => self.pop(),
                Err(Halt::Deep) => self.extend(unwound, recursion)?,
                Err(halt) => return Err(halt),
            }
        }
    }

    fn pop(&mut self) {
        let owned = self.tasks.pop().map_or(0, |task| task.allocated_bytes());
        self.claim.release(0, owned);
        self.checked = self.checked.min(self.tasks.len());
    }

    fn extend<R: Recursion<Task = T>>(
        &mut self,
        mut unwound: Vec<T>,
        recursion: &mut R,
    ) -> Result<(), Error> {
        unwound.pop_if(|outermost| Some(&*outermost) == self.tasks.last());
        let meter = recursion.meter();
        self.claim.reserve(&mut self.tasks, unwound.len(), meter)?;
        (self.claim).add(0, unwound.iter().map(T::allocated_bytes).sum(), meter)?;
        self.tasks.extend(unwound.into_iter().rev());
        if self.tasks.len() < 2 * self.checked {
            return Ok(());
        }
        self.checked = self.tasks.len();
        // A descent that goes round for ever soon has nothing new at its end.
        if !(self.tasks.split_last()).is_some_and(|(last, others)| others.contains(last)) {
            return Ok(());
        }
        let cycle = first_repeat(&self.tasks).unwrap_or_default();
        // Several tasks may be about one position, and the players' turns may take two laps.
        let mut names = Vec::from_iter(cycle.iter().map(|task| recursion.describe(task)));
        names.dedup();
        let error = Error::cycle(first_repeat(&names).unwrap_or(&names));
        *self = Self::default();
        Err(error)
    }
}

/// The run from the first item that comes again to just before it does.
fn first_repeat<T: Eq + Hash>(items: &[T]) -> Option<&[T]> {
    let mut seen = HashMap::new();
    (items.iter().enumerate()).find_map(|(at, item)| Some(&items[seen.insert(item, at)?..at]))
}
