//! Hands distributed problems to an MPI worker. Only the workers link MPI; the suite does not.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};

use crate::problem::{Problem, Side};

/// The worker that is installed beside the suite.
const WORKER: &str = "rocfft_mpi_worker";

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum MessageLibrary {
    None,
    Mpi,
}

/// Whether and how distributed problems run in several processes.
#[derive(Args, Clone, Debug)]
pub(crate) struct Launcher {
    /// With `mpi`, the bricks of the multi_gpu suites are spread over ranks instead of devices
    #[arg(long = "mp_lib", value_enum, default_value = "none")]
    library: MessageLibrary,
    /// How many ranks
    #[arg(long = "mp_ranks", value_name = "N", default_value_t = 1, requires = "library", value_parser = clap::value_parser!(u16).range(1..))]
    ranks: u16,
    /// The command that starts a worker on that many ranks [default: mpirun -n N rocfft_mpi_worker]
    #[arg(long = "mp_launch", value_name = "COMMAND", requires = "library")]
    command: Option<String>,
}

impl Launcher {
    /// The number of ranks, if MPI was asked for.
    pub(crate) fn ranks(&self) -> Option<usize> {
        (self.library == MessageLibrary::Mpi).then_some(self.ranks.into())
    }

    /// Has the workers check `problem` against the reference.
    pub(crate) fn verify(&self, problem: &Problem, epsilon: f64) -> Result<()> {
        let mut command = self.command()?;
        command.args([
            "--accuracy",
            "--epsilon",
            &epsilon.to_string(),
            "--token",
            &problem.to_string(),
        ]);
        let status = command.stdin(Stdio::null()).status().with_context(|| {
            format!(
                "cannot start {}; install MPI, or give --mp_launch",
                command.get_program().display()
            )
        })?;
        ensure!(status.success(), "{command:?} ended with {status}");
        Ok(())
    }

    fn command(&self) -> Result<Command> {
        let Some(text) = &self.command else {
            let worker = std::env::current_exe()?.with_file_name(WORKER);
            ensure!(
                worker.is_file(),
                "{} is missing; build with `--features rocfft-mpi-workers/mpi`, or give --mp_launch",
                worker.display()
            );
            let mut command = Command::new("mpirun");
            command.args(["-n", &self.ranks.to_string()]).arg(worker);
            return Ok(command);
        };
        let words = shlex::split(text).context("--mp_launch has a quote that is never closed")?;
        let (program, arguments) = words.split_first().context("--mp_launch is empty")?;
        let mut command = Command::new(program);
        command.args(arguments);
        Ok(command)
    }
}

/// Deals out the bricks of a distributed problem to `ranks`, which take turns with each machine's
/// `devices`. A side without bricks becomes one brick on rank 0.
pub(crate) fn spread(mut problem: Problem, ranks: usize, devices: usize) -> Problem {
    if !problem.is_distributed() {
        return problem;
    }
    for side in Side::BOTH {
        if problem.layout(side).bricks.is_empty() {
            problem.distribute(side, &vec![1; problem.lengths.len() + 1]);
        }
        for brick in &mut problem.layout_mut(side).bricks {
            brick.rank = brick.device % ranks;
            brick.device = brick.rank % devices;
        }
    }
    problem
}
