//! `cargo xtask bench`: the benchmarks that set us beside peers.

mod build;

use std::path::Path;

use anyhow::Result;
use cargo_hip::cargo;

/// Run a benchmark beside its peers
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    Build(build::Args),
    /// Compare kernels on the CPU platform with PoCL and plain loops (needs g++, clang++ and PoCL)
    #[command(disable_help_flag = true)]
    Cpu {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
}

pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    match &args.benchmark {
        Benchmark::Build(args) => build::run(args, root),
        Benchmark::Cpu { arguments } => cargo::run(
            cargo::command()
                .current_dir(root)
                .env("HIP_PLATFORM", "cpu")
                .args(["run", "--quiet", "--package", "cpu-tests", "--bin", "cpu-bench", "--"])
                .args(arguments),
        ),
    }
}
