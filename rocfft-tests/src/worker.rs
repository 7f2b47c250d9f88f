//! What a process loads once, and how it runs a case.

use anyhow::{Context, Result};
use hip_harness::{Outcome, Stop};
use hip_runtime::{Device, Stream, sys};

use crate::accuracy::{Expected, Extent, Rig};
use crate::checks;
use crate::library::{Choice, Faulty, Library};
use crate::listing::{Input, Task};
use crate::options::Options;
use crate::problem::Problem;
use crate::reference::Reference;
use crate::report::Record;
use crate::repro::Database;

/// The freed device memory that a worker keeps. Mapping it again for each case would take a lock
/// that all workers share.
pub(crate) const POOL_BYTES: u64 = 256 << 20;

/// The device, libraries, reference and database of one process.
pub(crate) struct Worker {
    pub(crate) stream: Stream,
    pub(crate) libraries: Vec<Box<dyn Library>>,
    pub(crate) reference: Reference,
    database: Database,
    pub(crate) cache: Option<Expected>,
}

impl Worker {
    pub(crate) fn load(options: &Options, choices: &[Choice]) -> Result<Self> {
        let stream = Device::new(0)?.stream()?;
        if stream.device().properties().memory_pools {
            stream.device().default_pool()?.set_release_threshold(POOL_BYTES)?;
        }
        let load = |choice: &Choice| choice.load(stream.device().platform());
        Ok(Self {
            libraries: choices.iter().map(load).collect::<Result<_>>()?,
            reference: Reference::load(options.reference, options.wisdom())?,
            database: Database::open(options.repro_db.as_deref(), options.generator)?,
            stream,
            cache: None,
        })
    }

    pub(crate) fn run(
        &mut self,
        options: &Options,
        input: &Input,
        records: &mut Vec<Record>,
    ) -> Outcome {
        let inner = &*self.libraries[input.library];
        let faulty = options.inject.map(|fault| Faulty { inner, fault });
        let rig = Rig {
            stream: &self.stream,
            library: faulty.as_ref().map_or(inner, |faulty| faulty),
            reference: &self.reference,
            epsilons: options.epsilons(),
            generator: options.generator,
        };
        let problem = match (&input.task, input.task.problem()?) {
            (Task::Check { name }, _) => return checks::run(name, &rig),
            (_, problem) => problem.context("the case has no problem")?,
        };
        let is_accuracy = matches!(input.task, Task::Accuracy { .. });
        if is_accuracy && problem.is_distributed() && options.mpi.ranks().is_some() {
            if input.library > 0 {
                return Err(Stop::ignore("the MPI worker chooses its own library"));
            }
            return Ok(options.mpi.verify(&problem, rig.epsilons.of(problem.precision))?);
        }
        rig.require(&problem)?;
        let result = match input.task {
            Task::Accuracy { gaps, .. } => {
                let extent = Extent { against_reference: options.fftw_compare, gaps };
                rig.verify(&problem, extent, &mut self.cache, records)
            }
            _ => rig.verify_bits(&problem, &self.database),
        };
        records.iter_mut().for_each(|record| record.library = input.library);
        match result {
            Err(error) if options.skip_runtime_fails && is_out_of_memory(&error) => {
                Err(Stop::ignore(format!("{error:#}")))
            }
            result => Ok(result.with_context(|| format!("{} failed on {problem}", rig.library))?),
        }
    }
}

impl Rig<'_> {
    /// Ignores the case, with the reason, unless the library and this machine can run `problem`.
    pub(crate) fn require(&self, problem: &Problem) -> Outcome {
        let bricks = || problem.input.bricks.iter().chain(&problem.output.bricks);
        let (devices, present) =
            (bricks().map(|brick| brick.device).max().unwrap_or(0), Device::count()?);
        let refusal = self.library.refusal(problem).or_else(|| {
            if bricks().any(|brick| brick.rank != 0) {
                Some("its bricks are on several MPI ranks".into())
            } else if problem.gpus > 1 {
                Some("only hipFFT splits a transform over devices by itself".into())
            } else {
                (devices >= present)
                    .then(|| format!("needs device {devices}, but this machine has {present}"))
            }
        });
        refusal.map_or(Ok(()), |reason| Err(Stop::ignore(reason)))
    }
}

fn is_out_of_memory(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<hip_runtime::Error>()
        .is_some_and(|error| error.code() == Some(sys::hipErrorOutOfMemory))
}
