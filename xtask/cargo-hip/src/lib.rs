//! The commands that work in any workspace with HIP kernels. `cargo xtask` offers them too.

pub mod cargo;
mod coverage;
mod doctor;
mod flags;
mod kernels;
mod sanitize;
mod sets;
mod tidy;
mod tools;

use std::process::ExitCode;

/// One subcommand, with its arguments.
#[derive(clap::Subcommand)]
#[allow(missing_docs, reason = "each variant's help is on its arguments")]
pub enum Command {
    Doctor(doctor::Args),
    Kernels(kernels::Args),
    Flags(flags::Args),
    Sanitize(sanitize::Args),
    Coverage(coverage::Args),
    Tidy(tidy::Args),
    Commands(tidy::CommandsArgs),
}

impl Command {
    /// Runs it on the workspace of the current folder.
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Doctor(args) => args.run(),
            Self::Kernels(args) => args.run(),
            Self::Flags(args) => args.run(),
            Self::Sanitize(args) => args.run(),
            Self::Coverage(args) => args.run(),
            Self::Tidy(args) => args.run(),
            Self::Commands(args) => args.run(),
        }
    }
}

/// Prints an error with its causes, and without the backtrace that returning it from `main` adds.
pub fn exit_code(result: anyhow::Result<()>) -> ExitCode {
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
