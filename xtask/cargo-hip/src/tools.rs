//! Finds the programs that the commands lean on.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The first of `names` in `folders` or on `PATH`. Otherwise an error that says how to `install` it.
pub(crate) fn find(names: &[String], folders: &[PathBuf], install: &str) -> Result<PathBuf> {
    let in_folders = |name| which::which_in(name, std::env::join_paths(folders).ok(), ".").ok();
    let found = names
        .iter()
        .find_map(in_folders)
        .or_else(|| names.iter().find_map(|name| which::which(name).ok()));
    found.with_context(|| format!("{} was not found; {install}", names[0]))
}

/// An LLVM program under its plain name or any recent versioned one, or else ROCm's.
pub(crate) fn find_llvm(name: &str, install: &str) -> Result<PathBuf> {
    let versioned = (15..=30).rev().map(|major| format!("{name}-{major}"));
    let names: Vec<_> = [name.to_owned()].into_iter().chain(versioned).collect();
    let rocm = PathBuf::from(std::env::var_os("ROCM_PATH").unwrap_or("/opt/rocm".into()));
    find(&names, &[], install).or_else(|_| find(&names, &[rocm.join("llvm/bin")], install))
}

/// What `command` prints, trimmed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(
        output.status.success(),
        "{program} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// One line of `rustc -vV`, such as `host` or `LLVM version`.
pub(crate) fn rustc_fact(name: &str) -> Result<String> {
    let facts = output(Command::new("rustc").arg("-vV"))?;
    let value = facts.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    Ok(value.with_context(|| format!("rustc does not tell its {name}"))?.into())
}
