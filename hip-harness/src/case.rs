//! One test case, and what it needs in order to run.

use std::ffi::OsString;
use std::hash::{BuildHasher, BuildHasherDefault, Hash};
use std::time::Duration;

use siphasher::sip::SipHasher13;

use crate::Memory;

/// A named input for [`Suite::run`](crate::Suite::run).
#[derive(Debug)]
pub struct Case<Input> {
    /// What the worker receives.
    pub input: Input,
    pub(crate) name: String,
    pub(crate) group: Option<u64>,
    pub(crate) memory: Memory,
    pub(crate) ignored: Option<String>,
    pub(crate) exclusive: bool,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) time_limit: Option<Duration>,
}

impl<Input> Case<Input> {
    /// A case that may run on any worker, beside any other.
    pub fn new(name: impl Into<String>, input: Input) -> Self {
        Self {
            input,
            name: name.into(),
            group: None,
            memory: Memory::default(),
            ignored: None,
            exclusive: false,
            environment: Vec::new(),
            time_limit: None,
        }
    }

    /// The name by which the case is filtered and reported.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Cases with equal keys land in one shard and run on one worker, in the order they were added,
    /// so they can share what the worker has cached.
    pub fn group(self, key: impl Hash) -> Self {
        Self { group: Some(stable_hash(key)), ..self }
    }

    /// The most that the case holds at once. It waits until that much of the budget is free, and is
    /// ignored if the whole budget is too small.
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// Like `#[ignore = "reason"]`: the case runs only with `--ignored` or `--include-ignored`.
    pub fn ignore(self, reason: impl Into<String>) -> Self {
        Self { ignored: Some(reason.into()), ..self }
    }

    /// No other case runs at the same time.
    pub fn exclusive(self) -> Self {
        Self { exclusive: true, ..self }
    }

    /// Sets a variable. The case gets a fresh worker, which is not used again.
    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.environment.push((name.into(), value.into()));
        self
    }

    /// Replaces [`Limits::case_time`](crate::Limits::case_time). `--timeout` still wins.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Depends on no other case, so adding or filtering cases moves none between shards.
    pub(crate) fn shard_key(&self) -> u64 {
        self.group.unwrap_or_else(|| stable_hash(&self.name))
    }
}

fn stable_hash(key: impl Hash) -> u64 {
    BuildHasherDefault::<SipHasher13>::default().hash_one(key)
}
