//! The cases, as the harness sees them.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use hip_harness::{Case, Cases, Limits, Outcome, Stop, Subject, Suite};
use hip_runtime::{Device, call};
use stream_perf_report::{Report, Samples};

use crate::bench::{Bench, Plan};
use crate::cases::CASES;
use crate::options::Options;
use crate::results::Results;

pub(crate) struct StreamPerf {
    options: Options,
    is_timing: bool,
    /// Set up before the first case, so that a bad path does not cost a whole run.
    results: Option<Results>,
}

impl Suite for StreamPerf {
    type Options = Options;
    /// An index into [`CASES`], and how to run it.
    type Input = (usize, Plan);
    type Record = Samples;

    const NAME: &'static str = "stream-perf";
    const CATEGORIES: Option<&'static str> = Some(include_str!("../test_categories.yaml"));

    fn new(options: Options) -> Result<Self> {
        Ok(Self { options, is_timing: false, results: None })
    }

    fn start_benchmarks(&mut self) -> Option<NonZeroU32> {
        self.is_timing = true;
        Some(self.options.rounds)
    }

    fn describe(&mut self) -> Result<Subject> {
        let Options { json, baseline, chart, .. } = &self.options;
        ensure!(
            self.is_timing || [json, baseline, chart].iter().all(|file| file.is_none()),
            "--json, --baseline and --chart need timings: use `cargo bench`, or add --bench"
        );
        let device = Device::new(self.options.device)?;
        self.results = self.is_timing.then(|| Results::new(&self.options, &device)).transpose()?;
        // SAFETY: the call only writes its result.
        let version = unsafe { call!(hipRuntimeGetVersion(_)) }?;
        Ok(Subject {
            platform: device.platform().to_string(),
            device: device.name().into(),
            architecture: device.architecture().into(),
            library: format!("HIP runtime {version}"),
        })
    }

    fn cases(&mut self, cases: &mut Cases<Self::Input>) -> Result<()> {
        let Options { device, warmups, iterations, .. } = self.options;
        let (warmups, iterations) = if self.is_timing { (warmups, iterations) } else { (0, 0) };
        for (index, (api, _)) in CASES.iter().enumerate() {
            cases.add(Case::new(name(api), (index, Plan { device, warmups, iterations })));
        }
        Ok(())
    }

    /// Cases that ran side by side would time each other.
    fn limits(&self) -> Limits {
        Limits { workers: 1, ..Limits::default() }
    }

    fn run(&mut self, (index, plan): Self::Input, records: &mut Vec<Samples>) -> Outcome {
        let (api, case) = CASES[index];
        let mut bench = Bench::new(name(api), plan)?;
        case(&mut bench).map_err(|error| match error.downcast_ref::<hip_runtime::Error>() {
            Some(cause) if cause.is_unsupported() => Stop::ignore(cause),
            _ => error.into(),
        })?;
        records.append(&mut bench.samples);
        Ok(())
    }

    fn summarize(&mut self, records: Vec<(&str, Samples)>) -> Result<()> {
        let Some(results) = &self.results else { return Ok(()) };
        let device = Device::new(self.options.device)?;
        let samples = records.into_iter().map(|(_, samples)| samples);
        let report = Report::new(&device.platform().to_string(), device.name(), samples);
        results.publish(&self.options, &report)
    }
}

fn name(api: &str) -> String {
    format!("Performance_{api}")
}
