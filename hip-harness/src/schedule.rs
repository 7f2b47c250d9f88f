//! Handing groups of cases to workers within the memory budget.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::{Case, Memory};

/// Jobs below this share of the budget keep their order.
const LARGE_PERCENT: u128 = 2;

/// Cases that run one after another on one worker.
#[derive(Default)]
pub(crate) struct Job {
    /// Indices into the run's cases.
    pub(crate) cases: Vec<usize>,
    /// Held from the first case to the last, because a worker keeps what its group shares.
    memory: Memory,
    exclusive: bool,
}

/// Starts large jobs first, so that none is left to end the run alone, and lets small ones pass a
/// job that has to wait.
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
        let share = |job: &Job| {
            Some(job.memory.percent_of(budget)).filter(|&percent| percent >= LARGE_PERCENT)
        };
        waiting.make_contiguous().sort_by_key(|job| Reverse(share(job)));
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
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let must_wait =
            |state: &mut State| !state.waiting.is_empty() && state.first_ready().is_none();
        let mut state =
            self.released.wait_while(state, must_wait).unwrap_or_else(PoisonError::into_inner);
        let job = state.first_ready().and_then(|position| state.waiting.remove(position))?;
        state.free -= job.memory;
        state.running += 1;
        state.exclusive_running = job.exclusive;
        Some(job)
    }
}

impl State {
    fn first_ready(&self) -> Option<usize> {
        let is_ready =
            |job: &Job| job.memory.fits(self.free) && !(job.exclusive && self.running > 0);
        if self.exclusive_running { None } else { self.waiting.iter().position(is_ready) }
    }
}
