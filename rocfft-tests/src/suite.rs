//! The suite as the harness sees it.

use std::io::{self, Write};
use std::time::Duration;
use std::{env, fs, process, thread};

use anyhow::{Context, Result};
use hip_harness::{Case, Cases, Limits, Outcome, Subject, Suite};
use hip_runtime::{Device, Platform};

use crate::library::{Callbacks, Choice};
use crate::listing::{CUDA_QUEUES, Input, Listing};
use crate::options::Options;
use crate::problem::Problem;
use crate::reference::Reference;
use crate::report::{Record, Report};
use crate::worker::{POOL_BYTES, Worker};

/// More workers than this only queue for the GPU, and each costs a context.
const MOST_GPU_WORKERS: usize = 16;
/// What a worker's context, loaded kernels and pool take on a GPU.
const CONTEXT_BYTES: u64 = (640 << 20) + POOL_BYTES;

/// The FFT suite, for [`hip_harness::main`].
pub struct FftSuite {
    options: Options,
    manual: Option<Problem>,
    worker: Option<Worker>,
}

impl FftSuite {
    fn choices(&self) -> Result<Vec<Choice>> {
        if self.options.libraries.is_empty() {
            return Ok(Choice::defaults(hip_runtime::sys::platform()?));
        }
        Ok(self.options.libraries.clone())
    }

    /// A plain word for each library, for names and tables.
    fn labels(&self) -> Result<Vec<String>> {
        let choices = self.choices()?;
        let label = |(index, choice): (usize, &Choice)| match choice {
            _ if matches!(choice, Choice::Path(_)) || choices[..index].contains(choice) => {
                format!("library{}", index + 1)
            }
            named => named.to_string(),
        };
        Ok(choices.iter().enumerate().map(label).collect())
    }

    fn worker(&mut self) -> Result<(&mut Worker, &Options)> {
        let worker = match self.worker.take() {
            Some(worker) => worker,
            None => Worker::load(&self.options, &self.choices()?)?,
        };
        Ok((self.worker.insert(worker), &self.options))
    }

    fn with_listing<T>(&self, use_listing: impl FnOnce(&Listing) -> Result<T>) -> Result<T> {
        use_listing(&Listing {
            sampling: self.options.selection.sampling(),
            libraries: &self.choices()?,
            labels: &self.labels()?,
            platform: hip_runtime::sys::platform()?,
            devices: Device::count()?,
            ranks: self.options.mpi.ranks(),
            reference: &Reference::load(self.options.reference, self.options.wisdom())?,
            has_database: self.options.repro_db.is_some(),
        })
    }

    fn print_tokens(&self) -> Result<()> {
        let tokens = match &self.manual {
            Some(problem) => vec![problem.to_string()],
            None => self.with_listing(|listing| Ok(listing.tokens().collect()))?,
        };
        match writeln!(io::stdout(), "{}", tokens.join("\n")) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => Ok(result?),
        }
    }
}

impl Suite for FftSuite {
    type Options = Options;
    type Input = Input;
    type Record = Record;

    const NAME: &'static str = "rocfft-test";
    const CATEGORIES: Option<&'static str> = Some(include_str!("../test_categories.yaml"));

    fn new(options: Options) -> Result<Self> {
        let cache =
            options.precompile.as_ref().map(|file| ("ROCFFT_RTC_CACHE_PATH", file.as_os_str()));
        // With one queue instead of eight, CUDA creates and switches the workers' contexts sooner.
        for (name, value) in cache.into_iter().chain([(CUDA_QUEUES, "1".as_ref())]) {
            if env::var_os(name).is_none() {
                // SAFETY: no library that reads the environment has been loaded, so no thread does.
                unsafe { env::set_var(name, value) };
            }
        }
        let suite = Self { manual: options.manual.problem()?, options, worker: None };
        if suite.options.printtokens {
            suite.print_tokens()?;
            process::exit(0);
        }
        Ok(suite)
    }

    fn describe(&mut self) -> Result<Subject> {
        if let Some(path) = &self.options.report {
            // Finding this out after the run would lose the report.
            let opened = fs::OpenOptions::new().append(true).create(true).open(path);
            opened.with_context(|| format!("cannot write the report to {}", path.display()))?;
        }
        let (Worker { stream, libraries, reference, .. }, options) = self.worker()?;
        let libraries: Vec<_> = libraries.iter().map(ToString::to_string).collect();
        let reference = if options.fftw_compare { reference.to_string() } else { "none".into() };
        Ok(Subject {
            platform: stream.device().platform().to_string(),
            device: stream.device().name().to_owned(),
            architecture: stream.device().architecture().to_owned(),
            library: format!("{}, reference: {reference}", libraries.join(" and ")),
        })
    }

    fn cases(&mut self, cases: &mut Cases<Input>) -> Result<()> {
        self.with_listing(|listing| match &self.manual {
            Some(problem) => {
                listing.manual(problem, &self.options.manual, cases);
                Ok(())
            }
            None => listing.suites(cases),
        })
    }

    fn limits(&self) -> Limits {
        let mut limits = Limits { case_time: Duration::from_secs(900), ..Limits::default() };
        let bytes = |gib: Option<f64>| {
            gib.filter(|&gib| gib > 0.0).map_or(u64::MAX, |gib| (gib * f64::from(1 << 30)) as u64)
        };
        limits.memory.host = (limits.memory.host / 10 * 9).min(bytes(self.options.host_gib));
        let device = self.worker.as_ref().map(|worker| worker.stream.device());
        let gpu = device.filter(|device| device.platform() != Platform::Cpu);
        if let Some(free) =
            gpu.and_then(|gpu| gpu.memory_info().ok()).map(|memory| memory.free as u64)
        {
            let affordable = (free / 4 / CONTEXT_BYTES).max(1) as usize;
            limits.workers = limits.workers.min(MOST_GPU_WORKERS).min(affordable);
            let left = free.saturating_sub(limits.workers as u64 * CONTEXT_BYTES);
            limits.memory.device = left.min(bytes(self.options.device_gib()));
        } else {
            limits.memory.host = limits.memory.host.min(bytes(self.options.device_gib()));
        }
        limits
    }

    fn prepare(&mut self, cases: &mut [&mut Case<Input>]) -> Result<()> {
        let (Worker { stream, libraries, .. }, options) = self.worker()?;
        if options.precompile.is_none() || cases.is_empty() {
            return Ok(());
        }
        let inputs: Vec<_> = cases.iter().map(|case| &case.input).collect();
        let (stream, libraries) = (&*stream, &*libraries);
        let compile = move |input: &&Input| {
            let library = &libraries[input.library];
            let problem = input
                .task
                .problem()
                .ok()
                .flatten()
                .filter(|problem| library.refusal(problem).is_none());
            for problem in problem.iter().flat_map(|problem| [problem.clone(), problem.inverse()]) {
                // A plan that fails here fails its case too, and is reported there.
                let _ = library.plan(stream, &problem, Callbacks::NONE);
            }
        };
        let threads = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            for share in inputs.chunks(inputs.len().div_ceil(threads)) {
                scope.spawn(move || share.iter().for_each(compile));
            }
        });
        Ok(())
    }

    fn run(&mut self, input: Input, records: &mut Vec<Record>) -> Outcome {
        let (worker, options) = self.worker()?;
        worker.run(options, &input, records)
    }

    fn group_done(&mut self) {
        if let Some(worker) = &mut self.worker {
            worker.cache = None;
            // This returns freed memory to the device. A fault will fail the next case.
            let _ = worker.stream.synchronize();
        }
    }

    fn survived_failure(&mut self) -> bool {
        // On the CPU, a library that wrote out of bounds may have damaged this process.
        let stream = self.worker.as_ref().map(|worker| &worker.stream);
        stream.is_some_and(|stream| {
            stream.device().platform() != Platform::Cpu && stream.synchronize().is_ok()
        })
    }

    fn summarize(&mut self, records: Vec<(&str, Record)>) -> Result<()> {
        let report = Report {
            records: &records,
            libraries: self.labels()?,
            epsilons: self.options.epsilons(),
        };
        if self.options.verbose > 0 {
            eprint!("{}", report.details());
        }
        if !records.is_empty() {
            eprint!("{}", report.summary());
        }
        let Some(path) = &self.options.report else { return Ok(()) };
        fs::write(path, report.chart()).with_context(|| format!("cannot write {}", path.display()))
    }
}
