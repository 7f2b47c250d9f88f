//! The suite's tests of itself. Many start this program again, as a user would.

mod command_line;
mod database;
mod faults;
mod parts;

use std::env;
use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Result, ensure};
use hip_harness::Outcome;

use super::Check;
use crate::accuracy::Rig;

/// Exit statuses: all passed, the run could not start, a case failed.
const PASSED: i32 = 0;
const REFUSED: i32 = 2;
const FAILED: i32 = 101;

pub(super) fn checks() -> Vec<Check> {
    let tables = [parts::TESTS, database::TESTS, command_line::TESTS];
    let tests = tables
        .concat()
        .into_iter()
        .map(|(name, test)| Check::new(format!("self_test.{name}"), test).once());
    faults::checks().chain(tests).collect()
}

type Table = &'static [(&'static str, fn(&Rig) -> Outcome)];

/// A run of this program.
struct Run(Command);

impl Run {
    /// A run on the portable FFT, unless `arguments`, which are split at spaces, name a library.
    fn new(arguments: &str) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.arg("--test-threads=1").args(arguments.split_whitespace());
        if !arguments.contains("--library") {
            command.arg("--library=portable");
        }
        let inherited = env::vars_os().map(|(name, _)| name);
        for name in inherited.filter(|name| name.as_encoded_bytes().starts_with(b"GTEST_")) {
            command.env_remove(name);
        }
        Ok(Self(command))
    }

    /// Adds `option=value`, whatever characters the value has.
    fn with(mut self, option: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.arg([option.as_ref(), value.as_ref()].join(OsStr::new("=")));
        self
    }

    fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    /// Fails unless the run ends with `status` and prints every phrase. Returns what it printed.
    fn ends(mut self, status: i32, phrases: &[&str]) -> Result<String> {
        let output = self.0.output()?;
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        ensure!(
            output.status.code() == Some(status)
                && phrases.iter().all(|phrase| text.contains(phrase)),
            "expected status {status} and {phrases:?} from {:?}, but got {}:\n{text}",
            self.0,
            output.status
        );
        Ok(text)
    }
}
