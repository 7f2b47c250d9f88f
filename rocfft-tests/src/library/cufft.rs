//! cuFFT, through its `Xt` interface, which takes every precision and 64-bit sizes.

use std::ffi::{c_int, c_longlong, c_void};
use std::fmt;
use std::mem::ManuallyDrop;

use anyhow::{Context, Result, bail};
use hip_runtime::{Buffer, Error, Platform, Stream, sys};

use super::{Callbacks, Library, Plan};
use crate::problem::{ArrayType, Placement, Precision, Problem, Side};

type Handle = c_int;
type Status = c_int;

/// cuFFT's functions, under their own names without the prefix.
pub(super) struct Cufft {
    create: unsafe extern "C" fn(*mut Handle) -> Status,
    destroy: unsafe extern "C" fn(Handle) -> Status,
    set_auto_allocation: unsafe extern "C" fn(Handle, c_int) -> Status,
    set_stream: unsafe extern "C" fn(Handle, *mut c_void) -> Status,
    set_work_area: unsafe extern "C" fn(Handle, *mut c_void) -> Status,
    make_plan_many: MakePlanMany,
    exec: unsafe extern "C" fn(Handle, *mut c_void, *mut c_void, c_int) -> Status,
    version: c_int,
}

type MakePlanMany = unsafe extern "C" fn(
    plan: Handle,
    rank: c_int,
    lengths: *const c_longlong,
    input_embed: *const c_longlong,
    input_stride: c_longlong,
    input_distance: c_longlong,
    input_type: c_int,
    output_embed: *const c_longlong,
    output_stride: c_longlong,
    output_distance: c_longlong,
    output_type: c_int,
    batch: c_longlong,
    work_bytes: *mut usize,
    execution_type: c_int,
) -> Status;

impl Cufft {
    pub(super) fn load() -> Result<Self> {
        let names = ["libcufft.so.12", "libcufft.so.11", "libcufft.so"];
        let library = sys::open_library(Platform::Nvidia, &names).context(
            "cuFFT did not load; install it, or pass `--library portable` to test that alone",
        )?;
        let library = ManuallyDrop::new(library);
        // SAFETY: the types are those of cufft.h and cufftXt.h, and the library stays loaded.
        unsafe {
            let mut version = 0;
            let get =
                library.get::<unsafe extern "C" fn(*mut c_int) -> Status>(b"cufftGetVersion")?;
            check("cufftGetVersion", get(&mut version))?;
            Ok(Self {
                create: *library.get(b"cufftCreate")?,
                destroy: *library.get(b"cufftDestroy")?,
                set_auto_allocation: *library.get(b"cufftSetAutoAllocation")?,
                set_stream: *library.get(b"cufftSetStream")?,
                set_work_area: *library.get(b"cufftSetWorkArea")?,
                make_plan_many: *library.get(b"cufftXtMakePlanMany")?,
                exec: *library.get(b"cufftXtExec")?,
                version,
            })
        }
    }
}

fn check(call: &'static str, status: Status) -> Result<()> {
    let name = match status {
        0 => return Ok(()),
        2 => return Ok(Error::check(call, sys::hipErrorOutOfMemory)?),
        1 => "INVALID_PLAN",
        3 => "INVALID_TYPE",
        4 => "INVALID_VALUE",
        5 => "INTERNAL_ERROR",
        6 => "EXEC_FAILED",
        7 => "SETUP_FAILED",
        8 => "INVALID_SIZE",
        9 => "UNALIGNED_DATA",
        16 => "NOT_SUPPORTED",
        _ => bail!("{call} returned {status}"),
    };
    bail!("{call} returned CUFFT_{name}")
}

/// Seen with cuFFT 12.0 on an H100; `docs/rocfft-tests.md` has the smallest case.
pub(super) fn known_defect(problem: &Problem) -> Option<&'static str> {
    let mut strides = [&problem.input, &problem.output]
        .into_iter()
        .flat_map(|layout| problem.lengths.iter().zip(&layout.strides));
    let long_and_strided =
        strides.any(|(&length, &stride)| length >= 2048 && length.is_power_of_two() && stride > 1);
    (problem.precision == Precision::Half && !problem.kind.is_real() && !problem.is_planar() && long_and_strided)
        .then_some("known defect: in half precision, cuFFT's round trip along a strided axis of 2048 or more can exceed the bound")
}

/// One side as cuFFT describes it: a box inside a larger row-major array.
struct Embedding {
    embed: Vec<c_longlong>,
    stride: c_longlong,
    distance: c_longlong,
    data_type: c_int,
    offset_bytes: usize,
}

impl Embedding {
    fn new(problem: &Problem, side: Side) -> Option<Self> {
        let (layout, extents) = (problem.layout(side), problem.extents(side));
        let mut embed = vec![extents[0]];
        for (steps, &extent) in layout.strides.windows(2).zip(&extents[1..]) {
            let pitch = steps[0].checked_div(steps[1])?;
            (pitch * steps[1] == steps[0] && pitch >= extent).then(|| embed.push(pitch))?;
        }
        let real = layout.array == ArrayType::Real;
        // rocFFT ignores the distance of a single transform, and cuFFT does not.
        let mut alone = problem.clone();
        alone.set_strides(side, &layout.strides, 0);
        let distance = if problem.batch == 1 { alone.layout(side) } else { layout }.distance;
        Some(Self {
            embed: embed.into_iter().map(|pitch| pitch as c_longlong).collect(),
            stride: *layout.strides.last()? as c_longlong,
            distance: distance as c_longlong,
            data_type: data_type(problem.precision, real),
            offset_bytes: layout.offsets[0] * layout.array.components() * problem.precision.bytes(),
        })
    }
}

/// A `cudaDataType`.
fn data_type(precision: Precision, real: bool) -> c_int {
    let real_type = match precision {
        Precision::Single => 0,
        Precision::Double => 1,
        Precision::Half => 2,
    };
    if real { real_type } else { real_type + 4 }
}

impl Library for Cufft {
    fn version(&self) -> String {
        self.to_string()
    }

    fn refusal(&self, problem: &Problem) -> Option<String> {
        let half = problem.precision == Precision::Half;
        let real = [&problem.input, &problem.output]
            .into_iter()
            .find(|side| side.array == ArrayType::Real);
        let limits = [
            (problem.is_planar(), "has no planar arrays"),
            (problem.scale != 1.0, "has no scale factor"),
            (problem.callbacks, "has no callbacks in rocFFT's form"),
            (problem.is_distributed(), "has no bricks"),
            (
                half && !problem.lengths.iter().all(|length| length.is_power_of_two()),
                "has half precision only for powers of two",
            ),
            (
                half && real.is_some_and(|real| real.strides.last() != Some(&1)),
                "needs stride 1 for real data in half precision",
            ),
            (
                real.is_some_and(|real| real.offsets[0] % 2 == 1),
                "needs real data aligned like complex data",
            ),
            (
                Side::BOTH.iter().any(|&side| Embedding::new(problem, side).is_none()),
                "needs each stride to be a whole number of the next faster axis's rows",
            ),
        ];
        limits.iter().find(|(applies, _)| *applies).map(|(_, limit)| format!("cuFFT {limit}"))
    }

    fn plan<'a>(
        &'a self,
        stream: &Stream,
        problem: &Problem,
        _: &Callbacks,
    ) -> Result<Box<dyn Plan + 'a>> {
        let embed =
            |side| Embedding::new(problem, side).context("cuFFT cannot express the strides");
        let (input, output) = (embed(Side::Input)?, embed(Side::Output)?);
        let lengths: Vec<_> = problem.lengths.iter().map(|&length| length as c_longlong).collect();
        stream.device().make_current()?;
        let mut handle = 0;
        // SAFETY: `handle` is writable.
        check("cufftCreate", unsafe { (self.create)(&mut handle) })?;
        let mut plan = CufftPlan {
            library: self,
            handle,
            stream: stream.clone(),
            direction: if problem.kind.is_forward() { -1 } else { 1 },
            in_place: problem.placement == Placement::InPlace,
            offsets: [input.offset_bytes, output.offset_bytes],
            work_bytes: 0,
            work: None,
        };
        // SAFETY: the handle is live, each list has one number for each axis, and the plan keeps
        // the stream alive.
        unsafe {
            check("cufftSetAutoAllocation", (self.set_auto_allocation)(handle, 0))?;
            let status = (self.make_plan_many)(
                handle,
                lengths.len() as c_int,
                lengths.as_ptr(),
                input.embed.as_ptr(),
                input.stride,
                input.distance,
                input.data_type,
                output.embed.as_ptr(),
                output.stride,
                output.distance,
                output.data_type,
                problem.batch as c_longlong,
                &mut plan.work_bytes,
                data_type(problem.precision, false),
            );
            check("cufftXtMakePlanMany", status)?;
            plan.redirect(stream)?;
        }
        Ok(Box::new(plan))
    }
}

impl fmt::Display for Cufft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = self.version;
        write!(f, "cuFFT {}.{}.{}", version / 1000, version % 1000 / 100, version % 100)
    }
}

struct CufftPlan<'a> {
    library: &'a Cufft,
    handle: Handle,
    stream: Stream,
    direction: c_int,
    in_place: bool,
    offsets: [usize; 2],
    work_bytes: usize,
    work: Option<Buffer<u8>>,
}

impl Plan for CufftPlan<'_> {
    unsafe fn redirect(&mut self, stream: &Stream) -> Result<()> {
        // SAFETY: the handle is live, and on this platform a HIP stream is a CUDA stream.
        check("cufftSetStream", unsafe {
            (self.library.set_stream)(self.handle, stream.as_raw().cast())
        })
    }

    unsafe fn execute(
        &mut self,
        input: &mut [*mut c_void],
        output: &mut [*mut c_void],
    ) -> Result<()> {
        self.stream.device().make_current()?;
        let from = input[0].wrapping_byte_add(self.offsets[0]);
        let to = if self.in_place { from } else { output[0].wrapping_byte_add(self.offsets[1]) };
        // SAFETY: only cuFFT touches the work buffer, which lives as long as the plan. The caller
        // vouches for the arrays.
        unsafe {
            if self.work.is_none() && self.work_bytes > 0 {
                let work = self.work.insert(self.stream.uninit(self.work_bytes)?);
                let status = (self.library.set_work_area)(self.handle, work.as_mut_ptr().cast());
                check("cufftSetWorkArea", status)?;
            }
            check("cufftXtExec", (self.library.exec)(self.handle, from, to, self.direction))
        }
    }
}

impl Drop for CufftPlan<'_> {
    fn drop(&mut self) {
        // A fault on the stream has been reported by whoever waited for the result.
        let _ = self.stream.synchronize();
        // SAFETY: the handle is live, and its work is over.
        unsafe { (self.library.destroy)(self.handle) };
    }
}
