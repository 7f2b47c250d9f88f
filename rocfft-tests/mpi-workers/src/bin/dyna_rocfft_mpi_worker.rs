//! Runs one distributed transform with each of several builds of a library.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use rocfft_mpi_workers::Job;
use rocfft_tests::library::rocfft::Client;

/// Runs one distributed transform with each library given. Start it with mpirun.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(flatten)]
    job: Job,
    /// A shared library with rocFFT's C API, built for this MPI. May be repeated.
    #[arg(long, value_name = "PATH", required = true)]
    lib: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let Options { job, lib } = Options::parse();
    job.run(|| lib.iter().map(|path| Client::open(path)).collect())
}
