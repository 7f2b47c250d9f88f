//! The ordered queue behind a stream.
//!
//! One thread at a time has the queue's [`Turn`] and runs its commands. That is usually a
//! [runner](super::runners), but a thread that waits for a [`Fence`] takes the turn itself if it is
//! free, so a launch followed by a synchronize needs no second thread.
//!
//! A command only ever waits for commands that were submitted before it, so turns cannot deadlock.

use std::cell::Cell;
use std::collections::VecDeque;
use std::hint;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::command::{Command, in_host_call};
use super::runners;
use crate::backend::Result;
use crate::cpu::error::{Failure, explain};
use crate::cpu::sync::lock;
use crate::*;

/// Like a GPU's, a full queue makes the submitter wait, so memory does not grow with the backlog.
const CAPACITY: u64 = 1 << 14;
/// About the cost of sleeping and being woken.
const SPIN: Duration = Duration::from_micros(10);
/// A thread that waits for another queue takes that one's turn too, and each costs it stack.
const MAX_NESTED_TURNS: u32 = 16;

thread_local! {
    static TURNS_HELD: Cell<u32> = const { Cell::new(0) };
}

#[derive(Default)]
pub(super) struct Queue {
    state: Mutex<State>,
    progress: Condvar,
    // These three change only under the lock. They are atomic to be read without it.
    submitted: AtomicU64,
    completed: AtomicU64,
    failed: AtomicBool,
}

#[derive(Default)]
struct State {
    commands: VecDeque<Command>,
    turn_taken: bool,
    /// The queue is on the runners' list.
    scheduled: bool,
    /// The earliest fence that a thread sleeps on.
    wake_at: Option<u64>,
    /// The first fault that nobody has been told of, and its place in the queue.
    failure: Option<(u64, Failure)>,
}

/// The point in a queue after its first `count` commands.
#[derive(Clone)]
pub(in crate::cpu) struct Fence {
    queue: Arc<Queue>,
    count: u64,
}

/// The right to run a queue's commands.
pub(super) struct Turn<'a>(&'a Arc<Queue>);

impl Queue {
    /// Returns the count of the fence just after the command.
    pub(super) fn submit(self: &Arc<Self>, command: Command) -> u64 {
        let mut state = lock(&self.state);
        if state.commands.is_empty() && !state.turn_taken && command.is_cheaper_than_queueing() {
            // Such commands cannot fail.
            let _ = command.run();
            return self.submitted.load(Ordering::Relaxed);
        }
        state.commands.push_back(command);
        let count = self.submitted.fetch_add(1, Ordering::Release) + 1;
        self.schedule(state);
        if count.saturating_sub(self.completed.load(Ordering::Relaxed)) >= CAPACITY {
            // A host callback may not wait, and overfills the queue instead.
            let _ = self.fence_at(count - CAPACITY / 2).wait();
        }
        count
    }

    /// The point after everything submitted so far.
    pub(super) fn fence(self: &Arc<Self>) -> Fence {
        self.fence_at(self.submitted.load(Ordering::Acquire))
    }

    pub(super) fn fence_at(self: &Arc<Self>, count: u64) -> Fence {
        Fence { queue: self.clone(), count }
    }

    /// Whether nothing is left to wait for or to report.
    pub(super) fn is_settled(&self) -> bool {
        self.has_completed(self.submitted.load(Ordering::Acquire))
            && !self.failed.load(Ordering::Relaxed)
    }

    fn has_completed(&self, count: u64) -> bool {
        self.completed.load(Ordering::Acquire) >= count
    }

    /// Unlocks, and sees to it that waiting commands will be run.
    fn schedule(self: &Arc<Self>, mut state: MutexGuard<'_, State>) {
        if !state.commands.is_empty() && !state.turn_taken && !state.scheduled {
            state.scheduled = true;
            drop(state);
            runners::schedule(self.clone());
        }
    }

    /// For the runner that took this queue off the list.
    pub(super) fn take_scheduled_turn(self: &Arc<Self>) -> Option<Turn<'_>> {
        let mut state = lock(&self.state);
        state.scheduled = false;
        let has_work = !state.turn_taken && !state.commands.is_empty();
        state.turn_taken |= has_work;
        has_work.then_some(Turn(self))
    }

    fn wake_sleepers(&self, state: &mut State) {
        if state.wake_at.take().is_some() {
            self.progress.notify_all();
        }
    }
}

impl Turn<'_> {
    pub(super) fn run_all(self) {
        self.run_while(|_| true);
    }

    fn run_while(self, wanted: impl Fn(&Command) -> bool) {
        let queue = self.0;
        TURNS_HELD.set(TURNS_HELD.get() + 1);
        let mut state = lock(&queue.state);
        while let Some(command) = state.commands.pop_front_if(|command| wanted(command)) {
            drop(state);
            let outcome = command.run();
            state = lock(&queue.state);
            let count = queue.completed.load(Ordering::Relaxed) + 1;
            if let Err(failure) = outcome {
                state.failure.get_or_insert((count, failure));
                queue.failed.store(true, Ordering::Relaxed);
            }
            queue.completed.store(count, Ordering::Release);
            if state.wake_at.is_some_and(|at| at <= count) {
                queue.wake_sleepers(&mut state);
            }
        }
        TURNS_HELD.set(TURNS_HELD.get() - 1);
        state.turn_taken = false;
        queue.wake_sleepers(&mut state);
        queue.schedule(state);
    }
}

impl Fence {
    pub(in crate::cpu) fn is_reached(&self) -> bool {
        self.queue.has_completed(self.count)
    }

    /// Whether later work has nothing to wait for here, and no fault to inherit.
    pub(in crate::cpu) fn is_settled(&self) -> bool {
        self.is_reached() && self.failure().is_none()
    }

    /// Returns once the fence is reached, helping to get there.
    pub(in crate::cpu) fn wait(&self) -> Result {
        if !self.is_reached() && in_host_call() {
            return Err(explain(hipErrorIllegalState, "a host callback may not wait for a stream"));
        }
        let queue = &self.queue;
        let is_ours = |command: &Command| !self.is_reached() && !command.needs_runner();
        let may_help = TURNS_HELD.get() < MAX_NESTED_TURNS;
        let mut has_spun = false;
        while !self.is_reached() {
            let mut state = lock(&queue.state);
            if may_help && !state.turn_taken && state.commands.front().is_some_and(is_ours) {
                state.turn_taken = true;
                drop(state);
                Turn(queue).run_while(is_ours);
            } else if !has_spun {
                if !state.turn_taken {
                    runners::hurry();
                }
                drop(state);
                self.spin();
                has_spun = true;
            } else if !self.is_reached() {
                state.wake_at = Some(state.wake_at.map_or(self.count, |at| at.min(self.count)));
                drop(queue.progress.wait(state).unwrap_or_else(PoisonError::into_inner));
            }
        }
        Ok(())
    }

    fn spin(&self) {
        let start = Instant::now();
        while !self.is_reached() && start.elapsed() < SPIN {
            hint::spin_loop();
        }
    }

    /// Waits, and reports a fault before the fence. Each fault is reported once.
    pub(in crate::cpu) fn synchronize(&self) -> Result {
        self.wait()?;
        let Some(failure) = self.failure() else { return Ok(()) };
        let mut state = lock(&self.queue.state);
        state.failure = None;
        self.queue.failed.store(false, Ordering::Relaxed);
        Err(failure.report())
    }

    /// [`Self::synchronize`] if that would not wait.
    pub(in crate::cpu) fn query(&self) -> Result {
        if self.is_reached() { self.synchronize() } else { Err(hipErrorNotReady) }
    }

    /// An unreported fault before the fence.
    pub(super) fn failure(&self) -> Option<Failure> {
        if !self.queue.failed.load(Ordering::Relaxed) {
            return None;
        }
        let state = lock(&self.queue.state);
        let (at, failure) = state.failure.as_ref()?;
        (*at <= self.count).then(|| failure.clone())
    }
}
