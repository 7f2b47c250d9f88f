//! Handing groups of cases to workers within the memory budget.

use std::collections::{HashMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::{Case, Memory};

/// Cases that run one after another on one worker.
#[derive(Default)]
pub(crate) struct Job {
    /// Indices into the run's cases.
    pub(crate) cases: Vec<usize>,
    /// Held from the first case to the last, because a worker keeps what its group shares.
    memory: Memory,
    exclusive: bool,
}

/// Starts jobs strictly in order, so that a large one is never starved by small ones.
pub(crate) struct Queue {
    state: Mutex<State>,
    released: Condvar,
}

struct State {
    waiting: VecDeque<Job>,
    free: Memory,
    running: usize,
    exclusive_running: bool,
}

impl Queue {
    /// Each case must fit in `budget`.
    pub(crate) fn new<'a, Input: 'a>(
        cases: impl Iterator<Item = (usize, &'a Case<Input>)>,
        budget: Memory,
    ) -> Self {
        let mut waiting = VecDeque::<Job>::new();
        let mut job_of_group = HashMap::new();
        for (index, case) in cases {
            let fresh = waiting.len();
            let position =
                case.group.map_or(fresh, |group| *job_of_group.entry(group).or_insert(fresh));
            if position == fresh {
                waiting.push_back(Job::default());
            }
            let job = &mut waiting[position];
            job.cases.push(index);
            job.memory = job.memory.max(case.memory);
            job.exclusive |= case.exclusive;
        }
        let state = State { waiting, free: budget, running: 0, exclusive_running: false };
        Self { state: Mutex::new(state), released: Condvar::new() }
    }

    /// Takes jobs, as each becomes able to start, until none is left.
    pub(crate) fn drain(&self, mut run: impl FnMut(&Job)) {
        while let Some(job) = self.take() {
            run(&job);
            let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
            state.free += job.memory;
            state.running -= 1;
            state.exclusive_running = false;
            self.released.notify_all();
        }
    }

    fn take(&self) -> Option<Job> {
        let must_wait = |state: &mut State| {
            state.waiting.front().is_some_and(|job| {
                state.exclusive_running
                    || (job.exclusive && state.running > 0)
                    || !job.memory.fits(state.free)
            })
        };
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let mut state =
            self.released.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        let job = state.waiting.pop_front()?;
        state.free -= job.memory;
        state.running += 1;
        state.exclusive_running = job.exclusive;
        Some(job)
    }
}
