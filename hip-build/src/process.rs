//! Runs a tool.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::{Error, ErrorKind, Result};

/// Runs `command` to its end. If it fails, the error's message is what it printed.
pub(crate) fn run(command: &mut Command) -> Result<Output> {
    let program = Path::new(command.get_program()).display().to_string();
    let output = command.stdin(Stdio::null()).output().map_err(|cause| {
        Error::new(ErrorKind::Toolchain, format!("cannot run {program}: {cause}"))
    })?;
    if output.status.success() {
        return Ok(output);
    }
    // MSVC and ptxas report on standard output, where a preprocessor's text also goes.
    let log = if output.stderr.is_empty() { &output.stdout } else { &output.stderr };
    let log = String::from_utf8_lossy(log);
    Err(match output.status.code() {
        Some(_) => Error::new(ErrorKind::Compile, log.trim_end()),
        None => Error::new(
            ErrorKind::Toolchain,
            format!("{program} ended with {}\n{log}", output.status),
        ),
    })
}
