//! Runs one distributed transform with the installed rocFFT or the built-in portable FFT.

use std::process::ExitCode;

use clap::Parser;
use hip_runtime::{Device, Platform};
use rocfft_mpi_workers::Job;
use rocfft_tests::library::rocfft::Client;

/// Runs one distributed transform. Start it with mpirun.
#[derive(Parser)]
#[command(version)]
struct Options {
    #[command(flatten)]
    job: Job,
    /// Uses the portable FFT on AMD too, in place of rocFFT.
    #[arg(long)]
    portable: bool,
}

fn main() -> ExitCode {
    let Options { job, portable } = Options::parse();
    job.run(|| {
        let has_rocfft = Device::new(0)?.platform() == Platform::Amd;
        Ok(vec![if has_rocfft && !portable { Client::installed() } else { Client::portable() }?])
    })
}
