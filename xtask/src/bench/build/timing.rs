//! Times a command.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

pub(super) struct Cost {
    pub seconds: f64,
    /// The peak of the largest process that took part.
    pub megabytes: f64,
    pub output: String,
}

pub(super) fn measure(command: &mut Command) -> Result<Cost> {
    let program = command.get_program().display().to_string();
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {program}; install it"))?;
    let mut output = String::new();
    child.stdout.take().context("no output")?.read_to_string(&mut output)?;
    let usage = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    ensure!(usage.status.success(), "{program} failed:\n{output}");
    Ok(Cost { seconds, megabytes: usage.rusage.maxrss as f64 / 1e6, output })
}
