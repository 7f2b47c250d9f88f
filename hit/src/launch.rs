//! Running one test program, and judging it.

use std::io::{self, PipeReader, Read, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use anyhow::Context;
use hip_harness::{Outcome, Stop};
use memchr::memmem;
use serde::{Deserialize, Serialize};

const SKIP_STATUS: i32 = 127;

const PASSED: &str = "PASSED";

/// The dynamic loader also exits with 127, and a program that cannot start has not chosen to skip.
const LOADER_ERRORS: [&str; 2] = ["error while loading shared libraries", "symbol lookup error"];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Launch {
    pub(crate) program: PathBuf,
    pub(crate) arguments: Vec<String>,
    pub(crate) folder: PathBuf,
    pub(crate) environment: Vec<(String, String)>,
}

impl Launch {
    /// The harness caps the output, and at the time limit kills the program with this process.
    pub(crate) fn run(self) -> Outcome {
        let (output, writer) = io::pipe()?;
        let mut child = Command::new(&self.program)
            .args(self.arguments)
            .current_dir(self.folder)
            .envs(self.environment)
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()
            .with_context(|| format!("cannot start {}", self.program.display()))?;
        let seen = Arc::new(Mutex::new(Vec::new()));
        let (ended, end) = mpsc::channel();
        let noted = Arc::clone(&seen);
        std::thread::spawn(move || ended.send(forward(output, &noted)));
        let status = child.wait()?;
        // A child that the test left behind can hold the pipe open.
        end.recv_timeout(Duration::from_secs(5)).unwrap_or(Ok(()))?;

        let seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        match status.code() {
            Some(0) if seen.contains(&PASSED) => Ok(()),
            Some(0) => Err(Stop::fail("the program exited with 0, but never printed PASSED")),
            Some(SKIP_STATUS) if !LOADER_ERRORS.iter().any(|error| seen.contains(error)) => {
                Err(Stop::ignore("the program skipped itself, by exit status 127"))
            }
            _ => Err(Stop::fail(format_args!("the program ended with {status}"))),
        }
    }
}

/// Copies the output to our own, noting which of the phrases that decide a verdict go by.
fn forward(mut output: PipeReader, seen: &Mutex<Vec<&'static str>>) -> io::Result<()> {
    // A phrase can straddle two reads, so each is searched together with the end of the one before.
    const OVERLAP: usize = 64;
    let mut buffer = vec![0; 1 << 16];
    loop {
        let end = OVERLAP + output.read(&mut buffer[OVERLAP..])?;
        if end == OVERLAP {
            return Ok(());
        }
        io::stdout().write_all(&buffer[OVERLAP..end])?;
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        for phrase in LOADER_ERRORS.into_iter().chain([PASSED]) {
            if !seen.contains(&phrase) && memmem::find(&buffer[..end], phrase.as_bytes()).is_some()
            {
                seen.push(phrase);
            }
        }
        buffer.copy_within(end - OVERLAP..end, 0);
    }
}
