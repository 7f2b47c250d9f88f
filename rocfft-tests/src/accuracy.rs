//! The test that most cases are: one problem against the reference, twice, and then back again.

use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use hip_harness::Memory;
use hip_runtime::{Platform, Stream};

use crate::bounds::{Epsilons, Errors, Norms};
use crate::data::{Affine, Arrays, Generator, Packed};
use crate::library::{Callback, Callbacks, Library};
use crate::problem::{Kind, Precision, Problem, Side};
use crate::reference::{Reference, is_smooth};
use crate::report::Record;

/// Upstream's callbacks: the load multiplies, and the store adds.
const LOAD_GAIN: f64 = 0.457813941;
const STORE_BIAS: f64 = 0.391504938;

/// The load and the store callback, and those that undo them.
const FORTH: [Affine; 2] = [Affine::gain(LOAD_GAIN), Affine { gain: 1.0, bias: STORE_BIAS }];
const BACK: [Affine; 2] =
    [Affine { gain: 1.0, bias: -STORE_BIAS }, Affine::gain(LOAD_GAIN.recip())];

/// The real numbers from which a problem is worth a thread, or its memory a wait.
const LARGE: usize = 1 << 20;

/// Problems with one key have the same reference, whatever their layout and batch. Scaling and
/// callbacks are affine, so the comparison applies them.
pub(crate) fn reference_key(problem: &Problem) -> (Kind, Vec<usize>, Precision) {
    (problem.kind, problem.lengths.clone(), problem.precision)
}

/// The last reference, kept on the device for the cases that follow.
pub(crate) struct Expected {
    problem: Problem,
    values: Packed,
}

impl Expected {
    fn serves(&self, problem: &Problem) -> bool {
        reference_key(&self.problem) == reference_key(problem)
            && self.problem.batch >= problem.batch
    }
}

/// Everything that a test of one library needs.
#[derive(Clone, Copy)]
pub(crate) struct Rig<'a> {
    pub(crate) stream: &'a Stream,
    pub(crate) library: &'a dyn Library,
    pub(crate) reference: &'a Reference,
    pub(crate) epsilons: Epsilons,
    pub(crate) generator: Generator,
}

/// Which of the optional comparisons a case makes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub(crate) against_reference: bool,
    pub(crate) gaps: bool,
}

impl Rig<'_> {
    /// Checks `problem`, and leaves its errors in `records` whether or not it passes.
    pub(crate) fn verify(
        &self,
        problem: &Problem,
        extent: Extent,
        cache: &mut Option<Expected>,
        records: &mut Vec<Record>,
    ) -> Result<()> {
        cache.take_if(|expected| !expected.serves(problem));
        let mut arrays = Arrays::new(self.stream, problem)?;
        let source = Packed::generate(self.stream, problem, self.generator)?;
        let input = (extent.against_reference && cache.is_none())
            .then(|| source.download(problem, Side::Input))
            .transpose()?;
        let inverse =
            (!problem.is_distributed() || !extent.against_reference).then(|| problem.inverse());
        let forth = self.callbacks(problem, &arrays, Side::Input, FORTH)?;
        let back = self.callbacks(&problem.inverse(), &arrays, Side::Output, BACK)?;

        let reference = self.reference;
        let (mut plan, mut inverse_plan) = thread::scope(|scope| {
            let output = input
                .map(|input| scope.spawn(|| reference.transform(problem, input, threads(problem))));
            let plan = self.library.plan(self.stream, problem, &forth)?;
            let inverse_plan =
                inverse.map(|inverse| self.library.plan(self.stream, &inverse, &back));
            if let Some(output) = output {
                let output = output.join().map_err(|_| anyhow!("the reference panicked"))??;
                let values = Packed::upload(self.stream, &output)?;
                *cache = Some(Expected { problem: problem.clone(), values });
            }
            anyhow::Ok((plan, inverse_plan.transpose().context("round trip")?))
        })?;

        // Everything is queued before anything is read, since each wait gives up the GPU to the
        // other workers.
        let mut comparisons = Vec::new();
        let (gain, bias) = if problem.callbacks { (LOAD_GAIN, STORE_BIAS) } else { (1.0, 0.0) };
        // The sign differs, so a plan that repeats its last result, or writes nothing, is caught.
        for (stage, sign) in [("first run", -1.0), ("second run", 1.0)] {
            arrays.poison(Side::Output)?;
            arrays.fill(Side::Input, &source, sign)?;
            // SAFETY: the plan was made for this problem and stream.
            unsafe { arrays.execute(&mut *plan, Side::Input) }.context(stage)?;
            if let Some(expected) = cache.as_ref().filter(|_| extent.against_reference) {
                let map = Affine { gain: sign * gain * problem.scale, bias };
                comparisons.push((
                    stage,
                    Side::Output,
                    arrays.queue_comparison(Side::Output, &expected.values, map)?,
                ));
            }
            if extent.gaps {
                arrays.check_gaps().context(stage)?;
            }
        }
        // A large problem has no room for two work buffers.
        let _kept = (problem.scalars(Side::Input) < LARGE).then_some(plan);
        if let Some(plan) = &mut inverse_plan {
            // SAFETY: the plan was made for the inverse problem and this stream.
            unsafe { arrays.execute(&mut **plan, Side::Output) }.context("round trip")?;
            let map = Affine::gain(problem.size() as f64);
            comparisons.push((
                "round trip",
                Side::Input,
                arrays.queue_comparison(Side::Input, &source, map)?,
            ));
        }
        for (stage, side, comparison) in comparisons {
            self.judge(problem, side, comparison.wait()?, records).context(stage)?;
        }
        arrays.check_guards()
    }

    /// Plans `problem` without callbacks, and runs it once on its `arrays`.
    pub(crate) fn transform(&self, problem: &Problem, arrays: &mut Arrays) -> Result<()> {
        let mut plan = self.library.plan(self.stream, problem, Callbacks::NONE)?;
        // SAFETY: the plan was made for this problem and stream.
        unsafe { arrays.execute(&mut *plan, Side::Input) }
    }

    /// The callbacks of `problem`, if it has any, for a run that starts at `from`.
    fn callbacks(
        &self,
        problem: &Problem,
        arrays: &Arrays,
        from: Side,
        maps: [Affine; 2],
    ) -> Result<Callbacks> {
        let make = |side: Side, buffer| {
            let base = arrays.pointers(buffer)[0];
            let callback = || Callback::new(self.stream, problem, side, base, maps[side as usize]);
            problem.callbacks.then(callback).transpose()
        };
        Ok(Callbacks { load: make(Side::Input, from)?, store: make(Side::Output, from.other())? })
    }

    /// Fails unless `norms`, measured on `side`, are within the bounds of `problem`.
    pub(crate) fn judge(
        &self,
        problem: &Problem,
        side: Side,
        norms: Norms,
        records: &mut Vec<Record>,
    ) -> Result<()> {
        let errors = norms.relative();
        let bounds = self.epsilons.bounds(problem.precision, problem.size());
        Record::keep_worst(records, problem, errors);
        let Errors { l2, linf } = errors;
        ensure!(
            errors.within(bounds),
            "L2 error {l2:.3e} (bound {:.3e}), Linf error {linf:.3e} (bound {:.3e}), worst at {}",
            bounds.l2,
            bounds.linf,
            position(problem, side, norms.worst as usize)
        );
        Ok(())
    }
}

/// Names the number at `index` of the packed array.
fn position(problem: &Problem, side: Side, index: usize) -> String {
    let components = problem.layout(side).array.components();
    let part = ["real", "imaginary"][index % components];
    let mut rest = index / components;
    let mut indices = problem.extents(side);
    for extent in indices.iter_mut().rev() {
        (*extent, rest) = (rest % *extent, rest / *extent);
    }
    format!("the {part} part of element {indices:?} of transform {rest}")
}

/// Workers already fill the cores with small references. A large one would finish long after them.
fn threads(problem: &Problem) -> usize {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    (problem.scalars(Side::Input) / LARGE).clamp(1, cores)
}

/// The most that [`Rig::verify`] holds at once.
pub(crate) fn memory(problem: &Problem, platform: Platform, reference: &Reference) -> Memory {
    let [input, output] =
        Side::BOTH.map(|side| problem.scalars(side) * problem.precision.working().bytes());
    // A work buffer is up to two copies, or eight for the convolution of a large prime factor.
    let copies = if problem.lengths.iter().all(|&length| is_smooth(length)) { 2 } else { 8 };
    let device = (input + output + Arrays::memory(problem) + copies * input.max(output)) as u64;
    let host = reference.memory(problem) as u64;
    match platform {
        Platform::Cpu => Memory { host: host + device, device: 0 },
        _ => Memory { host, device },
    }
}
