//! What a suite tells the harness.

use std::num::NonZeroU32;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Case, Cases, Memory, Outcome};

/// A set of test cases, run by [`main`](crate::main).
///
/// The parent process lists, selects and reports. Each worker process is the same program, started
/// with the same arguments; it creates its own `Suite` and is then sent one case after another.
pub trait Suite: Sized {
    /// The suite's own options, or `()`. If they take positional arguments, libtest's name filter
    /// becomes `--filter`.
    type Options: clap::Args;
    /// What a worker needs in order to run one case.
    type Input: Serialize + DeserializeOwned + Sync;
    /// What a case reports for [`summarize`](Self::summarize), or `()`. It travels as JSON, which
    /// turns a float that is not finite into `null`: use `Option<f64>` where that can happen.
    type Record: Serialize + DeserializeOwned + Send;

    /// The program's name, in `--help` and in reports.
    const NAME: &'static str;
    /// The text of the suite's `test_categories.yaml`, for `--category`.
    const CATEGORIES: Option<&'static str> = None;

    /// Checks the options. It runs in every process, also for `--list`, so leave devices and
    /// libraries until they are needed.
    fn new(options: Self::Options) -> anyhow::Result<Self>;

    /// Parent, under `--bench`: switches to measuring, and gives the number of passes over the cases
    /// (`--gtest_repeat` overrides it). `cargo bench` starts every test target, so by default a suite
    /// does nothing.
    fn start_benchmarks(&mut self) -> Option<NonZeroU32> {
        None
    }

    /// Parent: names what is under test, for the first line. An error fails the run.
    fn describe(&mut self) -> anyhow::Result<Subject>;

    /// Parent: offers every case, in the order in which they start, apart from those that need much memory.
    fn cases(&mut self, cases: &mut Cases<Self::Input>) -> anyhow::Result<()>;

    /// Parent: how much may run at once. Called after [`describe`](Self::describe).
    fn limits(&self) -> Limits {
        Limits::default()
    }

    /// Parent: does shared work, such as compiling, for exactly the cases that are about to run.
    fn prepare(&mut self, _cases: &mut [&mut Case<Self::Input>]) -> anyhow::Result<()> {
        Ok(())
    }

    /// Worker: runs one case. What it prints is shown if it fails, and a panic is a failure.
    /// `records` reaches the parent whatever the outcome.
    fn run(&mut self, input: Self::Input, records: &mut Vec<Self::Record>) -> Outcome;

    /// Worker: frees what the cases of a [group](Case::group) shared. Their memory is about to go back
    /// to the budget. A case without a group counts as a group of one.
    fn group_done(&mut self) {}

    /// Worker: whether this process can go on after a failed case. A GPU fault spoils every later
    /// call, so unless the suite checks for one, the worker is replaced.
    fn survived_failure(&mut self) -> bool {
        false
    }

    /// Parent: sees every record, with its case's name, after the last case. An error fails the run.
    fn summarize(&mut self, _records: Vec<(&str, Self::Record)>) -> anyhow::Result<()> {
        Ok(())
    }

    /// Parent: arguments that pin what [`new`](Self::new) chose freely, such as a random seed. They
    /// are added for workers and in the command that repeats a failure.
    fn pinned_arguments(&self) -> Vec<String> {
        Vec::new()
    }

    /// Parent: all the arguments that repeat one case, if the suite has a better spelling than its
    /// options followed by `--exact NAME`.
    fn repeat_arguments(&self, _case: &Case<Self::Input>) -> Option<Vec<String>> {
        None
    }
}

/// What a run tests.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    /// `amd`, `nvidia` or `cpu`.
    pub platform: String,
    /// The device's name.
    pub device: String,
    /// The device's architecture, such as `gfx942:xnack-`. It selects a category's GPU exclusions.
    pub architecture: String,
    /// The library under test, with its version or path.
    pub library: String,
}

/// How much a suite may run at once, and for how long.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Worker processes, unless `--test-threads` is given. The default is one for each core.
    pub workers: usize,
    /// What the running cases may claim together. The default is [`Memory::available`].
    pub memory: Memory,
    /// The time limit of a case, unless `--timeout` is given. The default is five minutes.
    pub case_time: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            workers: std::thread::available_parallelism().map_or(1, usize::from),
            memory: Memory::available(),
            case_time: Duration::from_secs(300),
        }
    }
}
