//! Wraps a library and breaks its results on purpose, to show that the suite notices.

use std::f32::consts::TAU;
use std::ffi::c_void;
use std::{fmt, ptr};

use anyhow::{Result, bail};
use hip_runtime::half::f16;
use hip_runtime::{Buffer, Launch, Stream};

use super::{Callbacks, Library, Plan};
use crate::kernels;
use crate::problem::{ArrayType, Precision, Problem, Side};

/// What goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[value(rename_all = "snake_case")]
pub(crate) enum Fault {
    /// One butterfly of the last stage uses its neighbour's twiddle factor.
    WrongTwiddle,
    /// Two outputs change places.
    SwappedPair,
    /// One output is NaN.
    Nan,
    /// One output is infinite.
    Infinity,
    /// Nothing is computed.
    UnwrittenOutput,
    /// One output keeps what the buffer held.
    UnwrittenElement,
    /// The last element of the last transform is off by 0.01.
    BadLastElement,
    /// Every output is conjugated.
    Conjugation,
    /// The transform runs in the other direction.
    WrongDirection,
    /// Every output is too large by a thousandth.
    WrongScale,
    /// The first and last transforms change places.
    SwappedBatches,
    /// The result has only half precision.
    LostPrecision,
    /// A number is written between two outputs.
    GapWrite,
    /// A number is written just before the buffer.
    Underrun,
    /// A number is written just after the buffer.
    Overrun,
    /// A plan's second run repeats the result of its first.
    StaleSecondRun,
    /// A plan's second run does nothing.
    SkippedSecondRun,
    /// Only inverse transforms are conjugated.
    WrongInverse,
    /// The last bit of one output differs from plan to plan.
    UnstableBit,
    /// The library reports an error.
    ErrorStatus,
    /// A kernel writes through a null pointer.
    NullWrite,
    /// The process aborts.
    Crash,
    /// The call never returns.
    Hang,
}

/// A library with one fault.
pub(crate) struct Faulty<'a> {
    pub(crate) inner: &'a dyn Library,
    pub(crate) fault: Fault,
}

impl fmt::Display for Faulty<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with the injected fault {:?}", self.inner, self.fault)
    }
}

impl Library for Faulty<'_> {
    fn version(&self) -> String {
        self.inner.version()
    }

    fn refusal(&self, problem: &Problem) -> Option<String> {
        let plain = [&problem.input, &problem.output].iter().all(|layout| {
            layout.array == ArrayType::ComplexInterleaved
                && layout.offsets[0] == 0
                && layout.bricks.is_empty()
        });
        if plain && problem.precision == Precision::Single && matches!(problem.lengths[..], [(4..)])
        {
            return self.inner.refusal(problem);
        }
        Some("faults are injected into plain 1-D complex transforms in single precision".into())
    }

    fn plan<'a>(
        &'a self,
        stream: &Stream,
        problem: &Problem,
        callbacks: &'a Callbacks,
    ) -> Result<Box<dyn Plan + 'a>> {
        static PLANS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
        Ok(Box::new(FaultyPlan {
            inner: self.inner.plan(stream, problem, callbacks)?,
            fault: self.fault,
            stream: stream.clone(),
            problem: problem.clone(),
            serial: PLANS.fetch_add(1, std::sync::atomic::Ordering::Relaxed),
            first_result: None,
        }))
    }
}

type Complex = [f32; 2];

struct FaultyPlan<'a> {
    inner: Box<dyn Plan + 'a>,
    fault: Fault,
    stream: Stream,
    problem: Problem,
    serial: u32,
    first_result: Option<Vec<Complex>>,
}

impl Plan for FaultyPlan<'_> {
    unsafe fn redirect(&mut self, _: &Stream) -> Result<()> {
        bail!("faults are injected from the host, so they cannot be recorded")
    }

    unsafe fn execute(
        &mut self,
        input: &mut [*mut c_void],
        output: &mut [*mut c_void],
    ) -> Result<()> {
        let stream = &self.stream.clone();
        let elements = self.problem.pieces(Side::Output)[0].span() / 2;
        let start = output[0].cast::<Complex>().wrapping_sub(1);
        // SAFETY: the caller vouches for the arrays, and the suite's have a guard at each end, so one
        // more element on either side is in bounds. The null pointer is the fault under test.
        unsafe {
            let mut window = Buffer::from_raw(stream, start, elements + 2)?;
            let before = stream.download(&window)?;
            match self.fault {
                Fault::ErrorStatus => bail!("the injected error"),
                Fault::NullWrite => {
                    kernels::count_launch(stream, Launch::linear(1), ptr::null_mut())?
                }
                Fault::Crash => std::process::abort(),
                Fault::Hang => loop {
                    std::thread::park();
                },
                _ => self.inner.execute(input, output)?,
            }
            let mut after = stream.download(&window)?;
            self.spoil(&before, &mut after);
            Ok(stream.write(&mut window, &after)?)
        }
    }
}

impl FaultyPlan<'_> {
    /// Both slices start one element before the output and end one after it.
    fn spoil(&mut self, before: &[Complex], data: &mut [Complex]) {
        let Problem { output, batch, kind, .. } = &self.problem;
        let (length, last) = (self.problem.size(), batch - 1);
        let at = |transform: usize, bin: usize| {
            1 + transform * output.distance + bin * output.strides[0]
        };
        let mut map_all = |map: fn(Complex) -> Complex| {
            let all =
                (0..*batch).flat_map(|transform| (0..length).map(move |bin| at(transform, bin)));
            all.for_each(|index| data[index] = map(data[index]));
        };
        match (self.fault, &self.first_result) {
            (Fault::Conjugation, _) => map_all(|[re, im]| [re, -im]),
            (Fault::WrongInverse, _) if !kind.is_forward() => map_all(|[re, im]| [re, -im]),
            (Fault::WrongScale, _) => map_all(|value| value.map(|part| part * 1.001)),
            (Fault::LostPrecision, _) => {
                map_all(|value| value.map(|part| f16::from_f32(part).to_f32()))
            }
            (Fault::WrongTwiddle, _) => {
                let (top, bottom) = (at(0, 1), at(0, 1 + length / 2));
                let even = [0, 1].map(|part| (data[top][part] + data[bottom][part]) / 2.0);
                let [re, im] = [0, 1].map(|part| data[top][part] - even[part]);
                let (sin, cos) = (TAU / length as f32).sin_cos();
                let odd = [re * cos + im * sin, im * cos - re * sin];
                data[top] = [0, 1].map(|part| even[part] + odd[part]);
                data[bottom] = [0, 1].map(|part| even[part] - odd[part]);
            }
            (Fault::SwappedPair, _) => data.swap(at(0, 1), at(0, 2)),
            (Fault::Nan, _) => data[at(0, 3)][1] = f32::NAN,
            (Fault::Infinity, _) => data[at(0, 3)][0] = f32::INFINITY,
            (Fault::UnwrittenElement, _) => data[at(last, 2)] = before[at(last, 2)],
            (Fault::BadLastElement, _) => data[at(last, length - 1)][1] += 0.01,
            (Fault::WrongDirection, _) => (0..*batch).for_each(|transform| {
                (1..length.div_ceil(2))
                    .for_each(|bin| data.swap(at(transform, bin), at(transform, length - bin)));
            }),
            (Fault::SwappedBatches, _) => {
                (0..length).for_each(|bin| data.swap(at(0, bin), at(last, bin)))
            }
            (Fault::GapWrite, _) => data[at(0, 0) + 1][0] = 0.0,
            (Fault::Underrun, _) => data[0][1] = 0.0,
            (Fault::Overrun, _) => data[before.len() - 1][0] = 0.0,
            (Fault::UnstableBit, _) => {
                data[1][0] = f32::from_bits(data[1][0].to_bits() ^ (self.serial % 2))
            }
            (Fault::UnwrittenOutput, _) | (Fault::SkippedSecondRun, Some(_)) => {
                data.copy_from_slice(before)
            }
            (Fault::StaleSecondRun, Some(first)) => data.copy_from_slice(first),
            _ => {}
        }
        self.first_result.get_or_insert_with(|| data.to_vec());
    }
}
