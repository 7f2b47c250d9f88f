//! Runs Cargo and other tools.

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Message, Metadata, MetadataCommand, Package};

use crate::tools;

/// The Cargo that started this program, or else the one on `PATH`.
pub fn command() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// The packages of the current folder's workspace, without their dependencies.
pub fn workspace() -> Result<Metadata> {
    Ok(MetadataCommand::new().no_deps().exec()?)
}

/// The package called `name`, or an error that lists the workspace's.
pub fn package<'a>(metadata: &'a Metadata, name: &str) -> Result<&'a Package> {
    metadata.packages.iter().find(|package| package.name == name).with_context(|| {
        let names: Vec<_> = metadata.workspace_packages().iter().map(|p| p.name.as_str()).collect();
        format!("there is no package `{name}`; the workspace has {}", names.join(", "))
    })
}

/// Runs a Cargo build with its diagnostics shown, and returns what it reports.
pub fn messages(build: &mut Command) -> Result<Vec<Message>> {
    build.arg("--message-format=json-render-diagnostics").stdout(Stdio::piped());
    let mut child = build.spawn().context("cannot run cargo")?;
    let stdout = child.stdout.take().context("cargo has no output")?;
    let messages = Message::parse_stream(BufReader::new(stdout)).collect::<Result<_, _>>();
    ensure!(child.wait()?.success(), "the build failed");
    Ok(messages?)
}

/// Runs `command` in the foreground, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} ended with {status}");
    Ok(())
}

/// Makes `cargo` a `cargo test` that adds `rustflags` and builds in `folder`, where it disturbs no
/// ordinary build. Naming the host as the target keeps the flags off build scripts.
pub(crate) fn instrumented_test(cargo: &mut Command, folder: &Path, rustflags: &str) -> Result<()> {
    let inherited = std::env::var("RUSTFLAGS").unwrap_or_default();
    cargo.args(["test", "--target", &tools::rustc_fact("host")?, "--target-dir"]).arg(folder);
    cargo.env("RUSTFLAGS", format!("{inherited} {rustflags}"));
    Ok(())
}
