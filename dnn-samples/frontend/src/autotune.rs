use std::sync::mpsc;
use std::time::Duration;

use dnn_graph::{Graph, Knob, Result, Settings};
use hip_runtime::{Event, Stream};

use crate::handle::{no_engine, unless_unsupported};
use crate::{Bindings, Bound, Handle, Plan};

/// A sample is a batch of runs that takes about this long, so that timer and launch latency vanish.
const SAMPLE_TIME: Duration = Duration::from_micros(300);
const MAX_BATCH: u32 = 32;
/// An engine that waits for its stream must not wait for ever.
const MAX_HOLD: Duration = Duration::from_millis(20);

/// How many samples to take of each plan. Plans are ranked by their fastest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Until three in a row differ by under 5%, and at most this many.
    Stable(usize),
    /// Exactly this many.
    Average(usize),
}

/// Finds the fastest engine for a graph by timing each one.
#[derive(Clone, Copy, Debug)]
pub struct Autotune {
    /// How long to sample.
    pub strategy: Strategy,
    /// Whether engines that can also time their own variants (`global.benchmarking`).
    pub exhaustive: bool,
    /// Leaves out plans that need more workspace than this.
    pub max_workspace_bytes: usize,
}

impl Default for Autotune {
    fn default() -> Self {
        Self { strategy: Strategy::Stable(100), exhaustive: false, max_workspace_bytes: usize::MAX }
    }
}

/// A plan with its time for one run.
#[derive(Debug)]
pub struct Timed {
    /// The plan, ready for use.
    pub plan: Plan,
    /// In the fastest sample.
    pub fastest: Duration,
    /// Over all samples.
    pub mean: Duration,
}

impl Autotune {
    /// Builds a plan with each engine of every provider, and [ranks](Self::rank) them. There is at
    /// least one.
    pub fn run(
        &self,
        handle: &Handle,
        graph: &Graph,
        bindings: &mut Bindings,
    ) -> Result<Vec<Timed>> {
        let (mut plans, mut refusals) = (Vec::new(), Vec::new());
        for engine in handle.engines(graph)? {
            let mut settings = Settings::new();
            if self.exhaustive && engine.knobs().iter().any(|knob| knob.name == Knob::BENCHMARKING)
            {
                settings = settings.with(Knob::BENCHMARKING, 1);
            }
            plans.extend(unless_unsupported(engine.plan(&settings), &mut refusals)?);
        }
        Some(self.rank(plans, bindings)?)
            .filter(|ranking| !ranking.is_empty())
            .ok_or_else(|| no_engine(graph, &refusals))
    }

    /// Times plans on `bindings`, whose outputs they overwrite, and returns them fastest first.
    pub fn rank(&self, plans: Vec<Plan>, bindings: &mut Bindings) -> Result<Vec<Timed>> {
        let fitting =
            plans.into_iter().filter(|plan| plan.workspace_bytes() <= self.max_workspace_bytes);
        let mut ranking =
            fitting.map(|plan| self.time(plan, bindings)).collect::<Result<Vec<_>>>()?;
        ranking.sort_by_key(|timed| timed.fastest);
        Ok(ranking)
    }

    fn time(&self, plan: Plan, bindings: &mut Bindings) -> Result<Timed> {
        let mut bound = plan.bind(bindings)?;
        bound.execute()?;
        let mut sample = |runs| device_time(plan.stream(), &mut bound, runs);
        let batch = (SAMPLE_TIME.div_duration_f64(sample(1)?) as u32).clamp(1, MAX_BATCH);

        let (Strategy::Stable(most) | Strategy::Average(most)) = self.strategy;
        let mut samples = vec![sample(batch)?];
        while samples.len() < most
            && !(matches!(self.strategy, Strategy::Stable(_)) && is_stable(&samples))
        {
            samples.push(sample(batch)?);
        }
        drop(bound);
        let mean = samples.iter().sum::<Duration>() / samples.len() as u32;
        Ok(Timed { plan, fastest: samples.into_iter().fold(Duration::MAX, Duration::min), mean })
    }
}

/// The time of one of `runs`. The stream is held back until all are queued, so that an engine
/// whose calls are slow on the host is judged by what it costs the device.
fn device_time(stream: &Stream, bound: &mut Bound, runs: u32) -> Result<Duration> {
    let (gate, waiting) = mpsc::channel::<()>();
    stream.on_completion(move || _ = waiting.recv_timeout(MAX_HOLD))?;
    let (start, end) = (Event::timed(stream.device())?, Event::timed(stream.device())?);
    stream.record(&start)?;
    (0..runs).try_for_each(|_| bound.execute())?;
    stream.record(&end)?;
    drop(gate);
    Ok(end.elapsed_since(&start)? / runs)
}

fn is_stable(samples: &[Duration]) -> bool {
    samples.last_chunk().is_some_and(|&[a, b, c]| a.max(b).max(c) <= a.min(b).min(c).mul_f64(1.05))
}
