//! FFTW's guru64 interface, loaded at run time.

use std::ffi::{CStr, CString, c_char, c_int, c_uint, c_void};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fmt};

use anyhow::{Context, Result, bail, ensure};
use libloading::Library;
use libloading::os::unix::{self, RTLD_GLOBAL, RTLD_NOW};

use super::HostArray;
use crate::problem::{Kind, Problem, Side};

const MEASURE: c_uint = 0;
const ESTIMATE: c_uint = 1 << 6;

/// FFTW's planner may be used by one thread of a process at a time.
static PLANNER: Mutex<()> = Mutex::new(());

#[repr(C)]
struct Dimension {
    length: isize,
    input_stride: isize,
    output_stride: isize,
}

type Plan = *mut c_void;
type Dimensions = *const Dimension;
type PlanComplex = unsafe extern "C" fn(
    c_int,
    Dimensions,
    c_int,
    Dimensions,
    *mut u8,
    *mut u8,
    c_int,
    c_uint,
) -> Plan;
type PlanReal =
    unsafe extern "C" fn(c_int, Dimensions, c_int, Dimensions, *mut u8, *mut u8, c_uint) -> Plan;

/// FFTW in one precision.
pub(super) struct Flavor {
    plan_complex: PlanComplex,
    plan_r2c: PlanReal,
    plan_c2r: PlanReal,
    execute: unsafe extern "C" fn(Plan),
    destroy_plan: unsafe extern "C" fn(Plan),
    plan_with_nthreads: Option<unsafe extern "C" fn(c_int)>,
    import_wisdom: unsafe extern "C" fn(*const c_char) -> c_int,
    export_wisdom: unsafe extern "C" fn(unsafe extern "C" fn(c_char, *mut c_void), *mut c_void),
    version: String,
}

/// FFTW in double and in single precision.
pub(super) struct Fftw {
    pub(super) flavors: [Flavor; 2],
    folder: Option<PathBuf>,
}

impl Fftw {
    /// Looks in `FFTW_ROOT`, beside this program, and then on the loader's path.
    pub(super) fn find() -> Result<Option<Self>> {
        let holds_fftw = |folder: &PathBuf| folder.join(file_name("", "")).exists();
        let folder = match env::var_os("FFTW_ROOT").filter(|root| !root.is_empty()) {
            Some(root) => {
                let root = PathBuf::from(root);
                let found =
                    ["lib", "lib64", ""].map(|lib| root.join(lib)).into_iter().find(holds_fftw);
                Some(found.with_context(|| {
                    format!("FFTW_ROOT is {}, which has no lib/libfftw3.so.3", root.display())
                })?)
            }
            None => {
                // The root of an installed tree, or else Cargo's target folder.
                let program = env::current_exe()?;
                let mut above = program.ancestors().skip(2);
                let tree = above.next();
                let targets = above.filter(|root| root.join("CACHEDIR.TAG").exists());
                tree.into_iter().chain(targets).map(|root| root.join("lib/fftw")).find(holds_fftw)
            }
        };
        let load = |suffix| {
            Flavor::load(folder.as_deref(), suffix).with_context(|| {
                format!(
                    "{} is installed but cannot be used; repair it, or pass `--reference rustfft`",
                    file_name(suffix, "")
                )
            })
        };
        match (load("")?, load("f")?) {
            (Some(double), Some(single)) => Ok(Some(Self { flavors: [double, single], folder })),
            (None, None) => Ok(None),
            _ => bail!(
                "FFTW is installed in one precision only; install both libfftw3.so.3 and \
                 libfftw3f.so.3, or pass `--reference rustfft`"
            ),
        }
    }

    pub(super) fn transform(
        &self,
        problem: &Problem,
        mut input: HostArray,
        threads: usize,
        measure: bool,
    ) -> Result<HostArray> {
        let flavor = &self.flavors[usize::from(matches!(input, HostArray::Single(_)))];
        let mut output = HostArray::zeros(problem, Side::Output);
        let bytes = problem.scalars(Side::Input) * problem.precision.working().bytes();
        ensure!(input.bytes().len() == bytes, "the input does not fit {problem}");
        // Measuring runs trial transforms over both arrays.
        let saved = measure.then(|| input.bytes().to_vec());
        let (from, to) = (input.bytes_mut().as_mut_ptr(), output.bytes_mut().as_mut_ptr());
        let dimensions = dimensions(problem);
        let (batch, axes) = (&raw const dimensions[0], dimensions[1..].as_ptr());
        let rank = problem.lengths.len() as c_int;
        let flags = if measure { MEASURE } else { ESTIMATE };
        let sign = if problem.kind.is_forward() { -1 } else { 1 };
        // SAFETY: both arrays have the sizes that `dimensions` describes and outlive the plan, which
        // is made and destroyed under the planner's lock.
        unsafe {
            let plan = planning(|| {
                if let Some(plan_with_nthreads) = flavor.plan_with_nthreads {
                    plan_with_nthreads(threads as c_int);
                }
                match problem.kind {
                    Kind::RealForward => (flavor.plan_r2c)(rank, axes, 1, batch, from, to, flags),
                    Kind::RealInverse => (flavor.plan_c2r)(rank, axes, 1, batch, from, to, flags),
                    _ => (flavor.plan_complex)(rank, axes, 1, batch, from, to, sign, flags),
                }
            });
            ensure!(!plan.is_null(), "FFTW has no plan for {problem}");
            if let Some(saved) = saved {
                from.copy_from_nonoverlapping(saved.as_ptr(), bytes);
            }
            (flavor.execute)(plan);
            planning(|| (flavor.destroy_plan)(plan));
        }
        Ok(output)
    }
}

impl fmt::Display for Fftw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flavors[0].version)?;
        if self.flavors.iter().any(|flavor| flavor.plan_with_nthreads.is_none()) {
            f.write_str(" without threads")?;
        }
        self.folder.as_ref().map_or(Ok(()), |folder| write!(f, " in {}", folder.display()))
    }
}

fn planning<T>(work: impl FnOnce() -> T) -> T {
    let _lock = PLANNER.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}

/// The batch and then each axis, for packed arrays.
fn dimensions(problem: &Problem) -> Vec<Dimension> {
    let [input, output] = Side::BOTH.map(|side| problem.shape(side));
    let stride =
        |shape: &[usize], axis: usize| shape[axis + 1..].iter().product::<usize>() as isize;
    (std::iter::once(&problem.batch).chain(&problem.lengths).enumerate())
        .map(|(axis, &length)| Dimension {
            length: length as isize,
            input_stride: stride(&input, axis),
            output_stride: stride(&output, axis),
        })
        .collect()
}

fn file_name(precision: &str, part: &str) -> String {
    format!("libfftw3{precision}{part}.so.3")
}

/// Opens a library for good, or returns `None` if there is no such file.
fn open(folder: Option<&Path>, name: &str) -> Result<Option<ManuallyDrop<Library>>> {
    let path = folder.map_or(name.into(), |folder| folder.join(name));
    // SAFETY: FFTW has no initializers. It is global because its thread libraries may leave their
    // dependency on it undeclared.
    match unsafe { unix::Library::open(Some(&path), RTLD_NOW | RTLD_GLOBAL) } {
        Ok(library) => Ok(Some(ManuallyDrop::new(library.into()))),
        // The loader names the file that it missed, which may be a dependency instead.
        Err(error)
            if std::error::Error::source(&error)
                .unwrap_or(&error)
                .to_string()
                .contains(&format!("{name}: cannot open shared object file: No such")) =>
        {
            Ok(None)
        }
        Err(error) => Err(error.into()),
    }
}

impl Flavor {
    fn load(folder: Option<&Path>, precision: &str) -> Result<Option<Self>> {
        let Some(core) = open(folder, &file_name(precision, ""))? else { return Ok(None) };
        // OpenMP's threads spin while they wait, which would starve the other workers.
        let threads = match open(folder, &file_name(precision, "_threads"))? {
            None => open(folder, &file_name(precision, "_omp"))?,
            found => found,
        };
        let name = |name: &str| format!("fftw{precision}_{name}");
        // SAFETY: the types are those of fftw3.h, and the libraries stay loaded.
        unsafe {
            let mut plan_with_nthreads = None;
            if let Some(threads) = threads {
                let init = threads.get::<unsafe extern "C" fn() -> c_int>(name("init_threads"))?;
                ensure!(planning(|| init()) != 0, "its threads did not start");
                plan_with_nthreads = Some(*threads.get(name("plan_with_nthreads"))?);
            }
            let version = CStr::from_ptr(*core.get::<*const c_char>(name("version"))?);
            Ok(Some(Self {
                plan_complex: *core.get(name("plan_guru64_dft"))?,
                plan_r2c: *core.get(name("plan_guru64_dft_r2c"))?,
                plan_c2r: *core.get(name("plan_guru64_dft_c2r"))?,
                execute: *core.get(name("execute"))?,
                destroy_plan: *core.get(name("destroy_plan"))?,
                import_wisdom: *core.get(name("import_wisdom_from_string"))?,
                export_wisdom: *core.get(name("export_wisdom"))?,
                plan_with_nthreads,
                version: version.to_string_lossy().into_owned(),
            }))
        }
    }

    /// Whether `wisdom` is valid for this precision and version, and so was taken.
    pub(super) fn import_wisdom(&self, wisdom: &str) -> bool {
        // SAFETY: the text ends in a NUL, and the planner is locked.
        CString::new(wisdom)
            .is_ok_and(|text| planning(|| unsafe { (self.import_wisdom)(text.as_ptr()) }) != 0)
    }

    pub(super) fn export_wisdom(&self) -> Vec<u8> {
        unsafe extern "C" fn push(byte: c_char, text: *mut c_void) {
            // SAFETY: `text` is the vector below.
            unsafe { (*text.cast::<Vec<u8>>()).push(byte as u8) }
        }
        let mut text = Vec::new();
        // SAFETY: FFTW calls `push` only before it returns, and the planner is locked.
        planning(|| unsafe { (self.export_wisdom)(push, (&raw mut text).cast()) });
        text
    }
}
