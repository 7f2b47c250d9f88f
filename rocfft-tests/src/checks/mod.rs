//! The cases that are not one problem each: upstream's unit tests, and the suite's tests of itself.

/// Fails the case with this message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(hip_harness::Stop::fail(format_args!($($message)+)));
        }
    };
}

mod callbacks;
mod concurrency;
mod header;
mod hermitian;
mod kernel_cache;
mod plans;
mod selftest;
mod support;

use std::env;
use std::ffi::OsStr;

use anyhow::{Context, Result, ensure};
use hip_harness::{Outcome, Stop};

use crate::accuracy::{Extent, Rig};
use crate::data::{Affine, Arrays, Packed};
use crate::library::rocfft::{Client, call};
use crate::problem::{Kind, Placement, Precision, Problem, Side};

/// Giving a case any variable gives it a process of its own.
pub(crate) const OWN_PROCESS: &str = "ROCFFT_TEST_OWN_PROCESS";

/// A named function.
pub(crate) struct Check {
    pub(crate) name: String,
    /// Whether it runs once for each library, or once in all.
    pub(crate) per_library: bool,
    /// Whether it is too large for the fixed sample, or to run beside other cases.
    pub(crate) heavy: bool,
    /// Whether it changes the environment or restarts the library.
    pub(crate) own_process: bool,
    /// Whether its streams must be able to overlap.
    pub(crate) concurrent: bool,
    run: Box<dyn Fn(&Rig) -> Outcome>,
}

impl Check {
    fn new(name: impl Into<String>, run: impl Fn(&Rig) -> Outcome + 'static) -> Self {
        Self {
            name: name.into(),
            per_library: true,
            heavy: false,
            own_process: false,
            concurrent: false,
            run: Box::new(run),
        }
    }

    /// A check in upstream's suite of unit tests.
    fn unit(name: &str, run: impl Fn(&Rig) -> Outcome + 'static) -> Self {
        Self::new(format!("rocfft_UnitTest.{name}"), run)
    }

    fn once(self) -> Self {
        Self { per_library: false, ..self }
    }

    fn heavy_if(self, heavy: bool) -> Self {
        Self { heavy, ..self }
    }

    fn in_own_process(self) -> Self {
        Self { own_process: true, ..self }
    }
}

pub(crate) fn all() -> Vec<Check> {
    let modules = [
        plans::checks,
        kernel_cache::checks,
        callbacks::checks,
        hermitian::checks,
        concurrency::checks,
        support::checks,
        header::checks,
        selftest::checks,
    ];
    modules.into_iter().flat_map(|checks| checks()).collect()
}

pub(crate) fn run(name: &str, rig: &Rig) -> Outcome {
    let check = all().into_iter().find(|check| check.name == name);
    (check.with_context(|| format!("there is no case {name}"))?.run)(rig)
}

/// One complex forward transform, in single precision and in place.
fn plain(lengths: &[usize]) -> Problem {
    Problem::packed(Kind::ComplexForward, lengths, Precision::Single, Placement::InPlace, 1)
}

impl Rig<'_> {
    /// The client for a test of rocFFT's API itself.
    fn client(&self) -> Result<&Client, Stop> {
        self.library
            .rocfft()
            .ok_or_else(|| Stop::ignore(format!("{} does not have rocFFT's API", self.library)))
    }

    /// The arrays of `problem`, holding its input.
    pub(crate) fn loaded(&self, problem: &Problem) -> Result<(Arrays, Packed)> {
        let source = Packed::generate(self.stream, problem, self.generator)?;
        let mut arrays = Arrays::new(self.stream, problem)?;
        arrays.fill(Side::Input, &source, 1.0)?;
        Ok((arrays, source))
    }

    /// The reference's transform of `source`.
    fn expected(&self, problem: &Problem, source: &Packed) -> Result<Packed> {
        let input = source.download(problem, Side::Input)?;
        Packed::upload(self.stream, &self.reference.transform(problem, input, 1)?)
    }

    /// Fails unless the output is `expected`, within the bounds.
    fn expect_output(&self, problem: &Problem, arrays: &Arrays, expected: &Packed) -> Result<()> {
        let norms = arrays.compare(Side::Output, expected, Affine::gain(1.0))?;
        self.judge(problem, Side::Output, norms, &mut Vec::new())
    }

    /// The whole accuracy test.
    fn verify_fully(&self, problem: &Problem) -> Result<()> {
        let extent = Extent { against_reference: true, gaps: false };
        self.verify(problem, extent, &mut None, &mut Vec::new())
            .with_context(|| problem.to_string())
    }
}

impl Client {
    /// Shuts the library down, which closes its logs, calls `meanwhile`, and sets it up again with
    /// these variables. Only a check with a process of its own may do this.
    fn restart<T>(
        &self,
        variables: &[(&str, &OsStr)],
        meanwhile: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        ensure!(env::var_os(OWN_PROCESS).is_some(), "the check needs a process of its own");
        // SAFETY: no plan is alive, and while the library is down no other thread of this process
        // reads the environment.
        unsafe {
            call!(self, cleanup())?;
            let result = meanwhile();
            variables.iter().for_each(|(name, value)| env::set_var(name, value));
            call!(self, setup())?;
            result
        }
    }
}
