//! `cargo xtask bench`: the benchmarks that set us beside peers.

mod build;

use std::path::Path;

use anyhow::Result;

/// Run a benchmark beside its peers
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    Build(build::Args),
}

pub(crate) fn run(args: &Args, root: &Path) -> Result<()> {
    match &args.benchmark {
        Benchmark::Build(args) => build::run(args, root),
    }
}
