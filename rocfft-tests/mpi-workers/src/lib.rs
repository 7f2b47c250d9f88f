//! What the two MPI workers share. Every rank of an `mpirun` job runs the same `Job`.

#![cfg(feature = "mpi")]

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use hip_runtime::{Device, Stream};
use mpi::collective::SystemOperation;
use mpi::raw::AsRaw;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Root};
use rocfft_api::CommType;
use rocfft_tests::bounds::{Epsilons, Norms};
use rocfft_tests::data::{Affine, Arrays, Generator, Packed};
use rocfft_tests::library::Callbacks;
use rocfft_tests::library::rocfft::{Client, RocfftPlan};
use rocfft_tests::problem::{Problem, Side};
use rocfft_tests::reference::{self, HostArray, Reference};

/// MPI counts elements in 31 bits.
const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// One transform, and what to do with it.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("task").required(true).multiple(true))]
pub struct Job {
    /// The transform, with bricks on both sides.
    #[arg(long)]
    token: Problem,
    /// Compares the result with the reference.
    #[arg(long, group = "task")]
    accuracy: bool,
    /// Times the transform.
    #[arg(long, group = "task")]
    benchmark: bool,
    /// How many timings to take of each library.
    #[arg(short = 'N', long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    ntrial: u32,
    /// Replaces the ε of the transform's precision in the error bounds.
    #[arg(long)]
    epsilon: Option<f64>,
}

impl Job {
    /// Starts MPI and runs the job with each library. A failure on one rank ends them all.
    pub fn run(&self, libraries: impl FnOnce() -> Result<Vec<Client>>) -> ExitCode {
        let universe = mpi::initialize().expect("MPI is started only here");
        let world = universe.world();
        let outcome = libraries().and_then(|libraries| Rank::new(self, &world)?.run(&libraries));
        if let Err(error) = outcome {
            eprintln!("error: rank {}: {error:#}", world.rank());
            // The others may be waiting for a message from this one.
            world.abort(1);
        }
        ExitCode::SUCCESS
    }
}

/// This process's share of a job.
struct Rank<'a> {
    job: &'a Job,
    world: &'a SimpleCommunicator,
    stream: Stream,
    source: Packed,
    arrays: Arrays,
}

impl<'a> Rank<'a> {
    fn new(job: &'a Job, world: &'a SimpleCommunicator) -> Result<Self> {
        let (problem, rank, ranks) = (&job.token, world.rank() as usize, world.size() as usize);
        problem.validate()?;
        let sides = [&problem.input.bricks, &problem.output.bricks];
        ensure!(
            sides.iter().all(|bricks| !bricks.is_empty()),
            "the token needs bricks on both sides"
        );
        ensure!(!problem.callbacks, "a distributed transform cannot have callbacks");
        let mut bricks = sides.into_iter().flatten();
        let needed = bricks.clone().map(|brick| brick.rank.saturating_add(1)).max().unwrap_or(0);
        ensure!(needed <= ranks, "the token needs {needed} ranks, but {ranks} were started");

        let device = bricks.find(|brick| brick.rank == rank).map_or(0, |brick| brick.device);
        let stream = Device::new(device)?.stream()?;
        let source = Packed::generate(&stream, problem, Generator::Random)?;
        let arrays = Arrays::of_rank(&stream, problem, rank)?;
        Ok(Self { job, world, stream, source, arrays })
    }

    fn run(mut self, libraries: &[Client]) -> Result<()> {
        let plans = libraries.iter().map(|library| Ok((library, self.plan(library)?)));
        let mut plans = plans.collect::<Result<Vec<_>>>()?;
        if self.job.accuracy {
            let expected = self.expected()?;
            for (library, plan) in &mut plans {
                let errors = self.check(plan, &expected).with_context(|| library.to_string())?;
                self.report(library, &errors);
            }
        }
        if self.job.benchmark {
            let mut times = vec![String::new(); plans.len()];
            // The libraries take turns, so that a change of load falls on them all.
            for _ in 0..self.job.ntrial {
                for ((_, plan), times) in plans.iter_mut().zip(&mut times) {
                    *times += &format!(" {:.3}", self.execute(plan, 1.0)? * 1e3);
                }
            }
            for ((library, _), times) in plans.iter().zip(times) {
                self.report(library, &format!("slowest rank's time in ms:{times}"));
            }
        }
        Ok(())
    }

    fn report(&self, library: &Client, line: &str) {
        if self.world.rank() == 0 {
            println!("{library} on {} ranks: {line}", self.world.size());
        }
    }

    fn plan<'c>(&self, client: &'c Client) -> Result<RocfftPlan<'c>> {
        let problem = &self.job.token;
        let description =
            client.describe_for_rank(problem, Callbacks::NONE, self.world.rank() as usize)?;
        let set_comm = client.api.plan_description_set_comm;
        let set_comm = set_comm.with_context(|| format!("{client} is too old for MPI"))?;
        let mut world = self.world.as_raw();
        // SAFETY: the description is live, and the library duplicates the communicator.
        let status =
            unsafe { set_comm(description.handle, CommType::MPI, (&raw mut world).cast()) };
        client
            .check("plan_description_set_comm", status)
            .context("was the library built for MPI?")?;
        client.plan_described(&self.stream, problem, description.handle, Callbacks::NONE)
    }

    /// Transforms the input times `gain`, and returns the slowest rank's seconds.
    fn execute(&mut self, plan: &mut RocfftPlan, gain: f64) -> Result<f64> {
        self.arrays.poison(Side::Output)?;
        self.arrays.fill(Side::Input, &self.source, gain)?;
        self.stream.synchronize()?;
        self.world.barrier();
        let start = Instant::now();
        // SAFETY: the plan was made for this problem and stream.
        unsafe { self.arrays.execute(plan, Side::Input) }?;
        let (own, mut slowest) = (start.elapsed().as_secs_f64(), 0.0);
        self.world.all_reduce_into(&own, &mut slowest, SystemOperation::max());
        Ok(slowest)
    }

    /// The whole output, which rank 0 computes for all.
    fn expected(&self) -> Result<Packed> {
        let problem = &self.job.token;
        let mut output = if self.world.rank() == 0 {
            let input = self.source.download(problem, Side::Input)?;
            Reference::load(reference::Choice::Auto, None)?.transform(problem, input, 1)?
        } else {
            HostArray::zeros(problem, Side::Output)
        };
        for message in output.bytes_mut().chunks_mut(MAX_MESSAGE_BYTES) {
            self.world.process_at_rank(0).broadcast_into(message);
        }
        Packed::upload(&self.stream, &output)
    }

    /// Runs the plan twice, on inputs of opposite sign, and describes the errors if they are small.
    fn check(&mut self, plan: &mut RocfftPlan, expected: &Packed) -> Result<String> {
        let problem = &self.job.token;
        let epsilons = self.job.epsilon.map_or(Epsilons::UPSTREAM, |epsilon| Epsilons {
            half: epsilon,
            single: epsilon,
            double: epsilon,
        });
        let bounds = epsilons.bounds(problem.precision, problem.size());
        let mut summary = String::new();
        for sign in [-1.0, 1.0] {
            self.execute(plan, sign)?;
            let own =
                self.arrays.compare(Side::Output, expected, Affine::gain(sign * problem.scale))?;
            let mut all = vec![Norms::default(); self.world.size() as usize];
            self.world.all_gather_into(
                bytemuck::bytes_of(&own),
                bytemuck::cast_slice_mut::<_, u8>(&mut all),
            );
            let errors = all.into_iter().fold(Norms::default(), Norms::merge).relative();
            summary = format!(
                "L2 error {:.3e} (bound {:.3e}), Linf error {:.3e} (bound {:.3e})",
                errors.l2, bounds.l2, errors.linf, bounds.linf
            );
            ensure!(errors.within(bounds), summary);
        }
        self.arrays.check_guards()?;
        Ok(summary)
    }
}
