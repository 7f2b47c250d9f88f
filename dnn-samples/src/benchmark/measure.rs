//! Times the plans of one graph against each other.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use dnn_frontend::hip_runtime::{Buffer, Stream};
use dnn_frontend::{
    Autotune, Bindings, Bound, DataType, Graph, Knob, Layout, Plan, Provider, Settings, Tensor,
    TensorId,
};

use crate::inputs::uniform;

const COPY_BYTES: usize = 512 << 20;
const RUNS: u32 = 12;
/// Elements of each output on which the providers must agree.
const COMPARED: usize = 1 << 14;

/// Times are seconds a run.
pub(super) struct Measurement {
    /// Our engine with its defaults, and with `global.benchmarking`.
    pub(super) ours: [f64; 2],
    /// The vendor's best plan.
    pub(super) vendor: Option<(f64, String)>,
    /// The time of autotune's pick over that of the best plan.
    pub(super) regret: f64,
    /// The time through our API over that of the vendor's own call.
    pub(super) overhead: Option<f64>,
}

pub(super) struct Bench {
    stream: Stream,
    ballast: [Buffer<u8>; 2],
}

impl Bench {
    pub(super) fn new(stream: &Stream) -> Result<Self> {
        let ballast = [stream.zeros(COPY_BYTES)?, stream.zeros(COPY_BYTES)?];
        stream.synchronize()?;
        Ok(Self { stream: stream.clone(), ballast })
    }

    /// Bytes read and written each second by a large copy.
    pub(super) fn copy_bandwidth(&mut self) -> Result<f64> {
        let stream = self.stream.clone();
        let fastest = (0..8).try_fold(Duration::MAX, |best, _| {
            stream.time(|| self.copy()).map(|time| time.min(best))
        })?;
        Ok(2.0 * COPY_BYTES as f64 / fastest.as_secs_f64())
    }

    fn copy(&mut self) -> dnn_frontend::hip_runtime::Result<()> {
        let [target, source] = &mut self.ballast;
        self.stream.copy(target, &*source)
    }

    /// The device's time alone: runs are queued behind a long copy, so the host is never waited for.
    fn time(&mut self, bound: &mut Bound) -> Result<f64> {
        let mut fastest = Duration::MAX;
        for _ in 0..3 {
            self.copy()?;
            bound.execute()?;
            fastest =
                fastest.min(self.stream.time(|| (0..RUNS).try_for_each(|_| bound.execute()))?);
        }
        Ok((fastest / RUNS).as_secs_f64())
    }

    /// `plans` starts with our engine's.
    pub(super) fn measure(&mut self, graph: &Graph, mut plans: Vec<Plan>) -> Result<Measurement> {
        plans.push(plans[0].engine().plan(&Settings::new().with(Knob::BENCHMARKING, 1))?);
        let inputs = graph
            .inputs()
            .map(|tensor| Ok((tensor.id, self.random(tensor)?)))
            .collect::<Result<Vec<_>>>()?;
        let mut outputs = graph
            .outputs()
            .map(|tensor| Ok((tensor.id, self.stream.zeros(tensor.bytes())?)))
            .collect::<Result<Vec<_>>>()?;

        let tuner = Autotune { max_workspace_bytes: 4 << 30, ..Autotune::default() };
        let ranking = tuner.rank(plans, &mut bind(&inputs, &mut outputs))?;
        let (ours, vendors): (Vec<_>, Vec<_>) =
            ranking.iter().partition(|timed| timed.plan.engine().provider() == Provider::Plugins);
        let contenders = vendors.iter().filter(|timed| timed.fastest < 2 * vendors[0].fastest);

        let mut times = Vec::new();
        let mut first_results = None;
        for timed in ours.iter().chain(contenders) {
            times.push((
                self.time(&mut timed.plan.bind(&mut bind(&inputs, &mut outputs))?)?,
                &timed.plan,
            ));
            let results = self.sample(graph, &mut outputs)?;
            let agreed = agree(first_results.get_or_insert_with(|| results.clone()), &results);
            ensure!(
                agreed,
                "{:?} and {:?} disagree on {}",
                ours[0].plan.engine(),
                timed.plan.engine(),
                graph.name()
            );
        }
        times.sort_by(|a, b| a.0.total_cmp(&b.0));
        let time_of =
            |wanted: &dyn Fn(&Plan) -> bool| times.iter().find(|(_, plan)| wanted(plan)).copied();
        let own = |tuned: bool| {
            time_of(&|plan| {
                plan.engine().provider() == Provider::Plugins
                    && (plan.settings() != &Settings::new()) == tuned
            })
        };
        let vendor = time_of(&|plan| plan.engine().provider() != Provider::Plugins);
        let overhead = vendor
            .map(|(_, plan)| self.overhead(&mut plan.bind(&mut bind(&inputs, &mut outputs))?))
            .transpose()?;
        Ok(Measurement {
            ours: [
                own(false).context("our plan was left out")?.0,
                own(true).context("our plan was left out")?.0,
            ],
            vendor: vendor.map(|(time, plan)| (time, plan.engine().name().to_owned())),
            regret: time_of(&|plan| std::ptr::eq(plan, &ranking[0].plan))
                .context("the pick was left out")?
                .0
                / times[0].0,
            overhead: overhead.flatten(),
        })
    }

    /// Compares the host's time to queue some runs, which is where a wrapper would show.
    fn overhead(&self, bound: &mut Bound) -> Result<Option<f64>> {
        let Some(call) = bound.native() else { return Ok(None) };
        let mut fastest = [Duration::MAX; 2];
        for round in 0..16 {
            self.stream.synchronize()?;
            let start = Instant::now();
            for _ in 0..RUNS {
                if round % 2 == 0 {
                    bound.execute()?;
                } else {
                    // SAFETY: the call is valid while `bound` lives.
                    let status = unsafe { (call.function)(call.handle, call.plan, call.pack) };
                    ensure!(status == 0, "the direct call failed with status {status}");
                }
            }
            fastest[round % 2] = fastest[round % 2].min(start.elapsed());
        }
        Ok(Some(fastest[0].div_duration_f64(fastest[1])))
    }

    /// A random run of prime length, doubled on the device until it fills the tensor.
    fn random(&self, tensor: &Tensor) -> Result<Buffer<u8>> {
        let range = if tensor.name == "spread" { 0.5..1.5 } else { -1.0..1.0 };
        let run = row(tensor.data_type, tensor.elements().min(65_521));
        let bytes = run.pack(uniform(tensor.id, run.elements(), range));
        let (mut buffer, mut filled) = (self.stream.zeros(tensor.bytes())?, bytes.len());
        self.stream.write(buffer.slice_mut(..filled)?, &bytes)?;
        while filled < tensor.bytes() {
            let count = filled.min(tensor.bytes() - filled);
            let (done, mut rest) = buffer.split_at_mut(filled)?;
            self.stream.copy(rest.slice_mut(..count)?, done.as_slice().slice(..count)?)?;
            filled += count;
        }
        Ok(buffer)
    }

    /// The end of each output, which is then cleared for the next plan.
    fn sample(
        &self,
        graph: &Graph,
        outputs: &mut [(TensorId, Buffer<u8>)],
    ) -> Result<Vec<Vec<f64>>> {
        let end = |(id, buffer): &mut (TensorId, Buffer<u8>)| {
            let end = row(graph[*id].data_type, graph[*id].elements().min(COMPARED));
            let start = buffer.len() - end.bytes();
            let values = end.unpack(&self.stream.download(buffer.slice(start..)?)?);
            self.stream.fill_bytes(buffer.slice_mut(start..)?, 0xff)?;
            Ok(values)
        };
        outputs.iter_mut().map(end).collect()
    }
}

fn row(data_type: DataType, length: usize) -> Tensor {
    let (dims, storage) = (vec![length], dnn_frontend::Storage::Device);
    Tensor {
        id: TensorId(0),
        name: String::new(),
        data_type,
        strides: Layout::RowMajor.strides(&dims),
        dims,
        storage,
    }
}

fn bind<'a>(
    inputs: &'a [(TensorId, Buffer<u8>)],
    outputs: &'a mut [(TensorId, Buffer<u8>)],
) -> Bindings<'a> {
    let read = inputs.iter().fold(Bindings::new(), |all, (id, buffer)| all.input(*id, buffer));
    outputs.iter_mut().fold(read, |all, (id, buffer)| all.output(*id, buffer))
}

/// Whether each output is within 1% in norm: a fast wrong answer is no result.
fn agree(first: &[Vec<f64>], second: &[Vec<f64>]) -> bool {
    first.iter().zip(second).all(|(a, b)| {
        let distance: f64 = a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum();
        distance <= 1e-4 * a.iter().map(|a| a * a).sum::<f64>()
    })
}
