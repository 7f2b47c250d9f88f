//! One pass over the selected cases: workers run them while libtest-mimic prints their results.

use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use libtest_mimic::{Arguments, Completion, Trial};
use serde::Serialize;

use crate::outcome::Finished;
use crate::schedule::Queue;
use crate::worker::{Recipe, Request, Worker};
use crate::{Case, Limits, Stop, progress};

pub(crate) const OUT_OF_TIME: &str = "the category's time limit ran out";

pub(crate) struct Run<'a, Input> {
    pub(crate) cases: &'a [Case<Input>],
    pub(crate) filtered_out: usize,
    pub(crate) libtest: &'a Arguments,
    pub(crate) recipe: &'a Recipe,
    pub(crate) limits: Limits,
    /// `--timeout`.
    pub(crate) forced_time: Option<Duration>,
    pub(crate) deadline: Option<Instant>,
}

/// The result of each case, and the troubles that belong to none.
pub(crate) struct Results {
    pub(crate) cases: Vec<Finished>,
    pub(crate) errors: Vec<anyhow::Error>,
}

impl<Input: Serialize + Sync> Run<'_, Input> {
    /// `repeat_command` gives the shell command that runs one case again.
    pub(crate) fn execute(&self, repeat_command: impl Fn(&Case<Input>) -> String) -> Results {
        let slots: Arc<[OnceLock<Finished>]> = self
            .cases
            .iter()
            .map(|case| match &case.ignored {
                Some(reason) => Finished::without_running(Stop::ignore(reason)).into(),
                None => OnceLock::new(),
            })
            .collect();
        let runnable = || self.cases.iter().enumerate().filter(|(_, case)| case.ignored.is_none());
        let queue = Queue::new(runnable(), self.limits.memory);
        let (running, watch) = mpsc::channel();
        let (ask, questions) = mpsc::channel::<(usize, mpsc::Sender<String>)>();
        let trials = self.trials(&slots, ask);
        // With one thread libtest-mimic leaves a line open while it waits, and others would write into it.
        let printing = Arguments { test_threads: Some(2), ..filter_placeholders(self.libtest) };

        let (queue, slots) = (&queue, &slots[..]);
        let errors = thread::scope(|scope| {
            let workers: Vec<_> = (0..self.limits.workers.max(1).min(runnable().count()))
                .map(|_| scope.spawn(|| self.drive_worker(queue, slots)))
                .collect();
            scope.spawn(move || progress::report(slots, &watch));
            scope.spawn(move || {
                let _ = libtest_mimic::run(&printing, trials);
                drop(running);
            });
            // The suite stays on this thread, so failed trials ask here for their command.
            for (index, answer) in questions {
                let _ = answer.send(repeat_command(&self.cases[index]));
            }
            workers
                .into_iter()
                .flat_map(|worker| worker.join().expect("a worker's thread"))
                .collect()
        });
        Results { cases: slots.iter().map(|slot| slot.wait().clone()).collect(), errors }
    }

    fn trials(
        &self,
        slots: &Arc<[OnceLock<Finished>]>,
        ask: mpsc::Sender<(usize, mpsc::Sender<String>)>,
    ) -> Vec<Trial> {
        let trial = |(index, case): (usize, &Case<Input>)| {
            let (slots, ask) = (Arc::clone(slots), ask.clone());
            Trial::ignorable_test(&case.name, move || {
                let Finished { outcome, output, .. } = slots[index].wait();
                match outcome {
                    Ok(()) => Ok(Completion::Completed),
                    Err(Stop::Ignored(reason)) => Ok(Completion::ignored_with(reason)),
                    Err(Stop::Failed(message)) => {
                        let (answer, command) = mpsc::channel();
                        ask.send((index, answer))?;
                        let text = format!("{}\n{}", output.trim_end(), message.trim_end());
                        Err(format!("{}\nrepeat with: {}", text.trim_start(), command.recv()?)
                            .into())
                    }
                }
            })
        };
        let placeholders = (0..self.filtered_out).map(|_| Trial::test("", || Ok(())));
        self.cases.iter().enumerate().map(trial).chain(placeholders).collect()
    }

    /// Feeds one worker, replacing it whenever a case leaves it unfit.
    fn drive_worker(&self, queue: &Queue, slots: &[OnceLock<Finished>]) -> Vec<anyhow::Error> {
        let mut worker = None;
        let mut errors = Vec::new();
        queue.drain(|job| {
            for &index in &job.cases {
                let case = &self.cases[index];
                let mut single_use = None;
                let worker =
                    if case.environment.is_empty() { &mut worker } else { &mut single_use };
                let mut finished = self
                    .run_case(case, job.cases.last() == Some(&index), worker)
                    .unwrap_or_else(|error| Finished::without_running(error.into()));
                if !finished.failed() && !self.libtest.show_output {
                    finished.output = String::new();
                }
                errors.extend(single_use.and_then(|worker| worker.finish().err()));
                slots[index].get_or_init(|| finished);
            }
        });
        errors.extend(worker.and_then(|worker| worker.finish().err()));
        errors
    }

    fn run_case(
        &self,
        case: &Case<Input>,
        ends_group: bool,
        slot: &mut Option<Worker>,
    ) -> Result<Finished> {
        let own_limit = self.forced_time.or(case.time_limit).unwrap_or(self.limits.case_time);
        let left = self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let limit = left.map_or(own_limit, |left| left.min(own_limit));
        if limit.is_zero() {
            return Ok(Finished::without_running(Stop::ignore(OUT_OF_TIME)));
        }
        let worker = match slot.take() {
            Some(worker) => worker,
            None => {
                Worker::start(self.recipe, &case.environment).context("cannot start a worker")?
            }
        };
        let request = serde_json::to_string(&Request { input: &case.input, ends_group })?;
        let finished;
        let cause = if limit < own_limit {
            "the end of the category's time"
        } else {
            "its time limit (see --timeout)"
        };
        (finished, *slot) = worker.run(&request, limit, cause)?;
        Ok(finished)
    }
}

/// Cases are filtered before they become trials. To have libtest-mimic still count the dropped ones,
/// each is stood in for by a nameless trial, which these arguments filter out and nothing else.
fn filter_placeholders(libtest: &Arguments) -> Arguments {
    let skip = vec![String::new()];
    Arguments { filter: None, skip, exact: true, ignored: false, bench: false, ..libtest.clone() }
}
