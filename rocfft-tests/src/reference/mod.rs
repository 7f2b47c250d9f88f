//! The trusted transforms, on the host: FFTW, or `rustfft` in double precision.

mod fallback;
mod fftw;
mod wisdom;

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::fftw::Fftw;
use crate::problem::{Precision, Problem, Side};

/// Which reference to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Choice {
    /// FFTW if it is installed, and rustfft if not.
    #[default]
    Auto,
    /// FFTW, which must be installed.
    Fftw,
    /// rustfft, in double precision.
    Rustfft,
}

/// A packed array on the host, in the working precision of its problem.
#[derive(Clone, Debug)]
pub enum HostArray {
    /// For half and single precision.
    Single(Vec<f32>),
    /// For double precision.
    Double(Vec<f64>),
}

impl HostArray {
    /// Room for `side` of `problem`.
    pub fn zeros(problem: &Problem, side: Side) -> Self {
        let mut array = match problem.precision {
            Precision::Double => Self::Double(vec![0.0; problem.scalars(side)]),
            _ => Self::Single(vec![0.0; problem.scalars(side)]),
        };
        prefer_huge_pages(array.bytes_mut());
        array
    }

    /// The array's memory.
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Single(values) => bytemuck::cast_slice(values),
            Self::Double(values) => bytemuck::cast_slice(values),
        }
    }

    /// The array's memory, to fill.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Single(values) => bytemuck::cast_slice_mut(values),
            Self::Double(values) => bytemuck::cast_slice_mut(values),
        }
    }

    /// The values, widened.
    pub fn into_f64(self) -> Vec<f64> {
        match self {
            Self::Single(values) => values.into_iter().map(f64::from).collect(),
            Self::Double(values) => values,
        }
    }
}

/// With small pages, a large array spends longer in page faults and TLB misses than in arithmetic.
fn prefer_huge_pages(untouched: &mut [u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = untouched.as_ptr().align_offset(HUGE_PAGE);
    if let Some(pages) = untouched.get_mut(start..).filter(|pages| pages.len() >= HUGE_PAGE) {
        // SAFETY: the range is ours, and the advice does not change its contents.
        unsafe { libc::madvise(pages.as_mut_ptr().cast(), pages.len(), libc::MADV_HUGEPAGE) };
    }
}

/// A loaded reference.
pub struct Reference {
    fftw: Option<Fftw>,
    wisdom: Option<PathBuf>,
}

impl Reference {
    /// Loads the chosen reference. An FFTW that is installed but unusable is an error, never a
    /// reason to use the other one. With a `wisdom` file FFTW measures its plans, and keeps them there.
    pub fn load(choice: Choice, wisdom: Option<&Path>) -> Result<Self> {
        let fftw = if choice == Choice::Rustfft { None } else { Fftw::find()? };
        if choice == Choice::Fftw || wisdom.is_some() {
            let fftw = fftw.as_ref().context(
                "FFTW is needed for `--reference fftw` and for wisdom: install libfftw3 and \
                 libfftw3f, or run `cargo xtask fftw`",
            )?;
            wisdom.map_or(Ok(()), |path| wisdom::import(fftw, path))?;
        }
        Ok(Self { fftw, wisdom: wisdom.map(Path::to_owned) })
    }

    /// The unscaled transform of `input`, on up to `threads` threads. Only the kind, lengths and
    /// batch of `problem` count: both arrays are packed.
    pub fn transform(
        &self,
        problem: &Problem,
        input: HostArray,
        threads: usize,
    ) -> Result<HostArray> {
        let Some(fftw) = &self.fftw else {
            let output = fallback::transform(problem, input.into_f64(), threads);
            return Ok(match problem.precision {
                Precision::Double => HostArray::Double(output),
                _ => HostArray::Single(output.into_iter().map(|value| value as f32).collect()),
            });
        };
        let output = fftw.transform(problem, input, threads, self.wisdom.is_some())?;
        self.wisdom.as_ref().map_or(Ok(()), |path| wisdom::export(fftw, path))?;
        Ok(output)
    }

    /// The host memory that [`transform`](Self::transform) may need, with its tables and scratch.
    pub fn memory(&self, problem: &Problem) -> usize {
        let bytes = if self.fftw.is_some() { problem.precision.working().bytes() } else { 8 };
        let arrays = (problem.scalars(Side::Input) + problem.scalars(Side::Output)) * bytes;
        let copies = if self.fftw.is_some() && self.wisdom.is_none() { 1 } else { 2 };
        // A large prime factor goes through a convolution of up to four times its length.
        let scratch = |&length: &usize| length * 2 * bytes * if is_smooth(length) { 1 } else { 12 };
        arrays * copies + problem.lengths.iter().map(scratch).sum::<usize>()
    }
}

/// Whether `length` has no prime factor above 13.
pub(crate) fn is_smooth(length: usize) -> bool {
    let strip = |mut rest: usize, prime| {
        while rest.is_multiple_of(prime) {
            rest /= prime;
        }
        rest
    };
    [2, 3, 5, 7, 11, 13].into_iter().fold(length, strip) == 1
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fftw {
            Some(fftw) => fftw.fmt(f),
            None => f.write_str("rustfft in f64"),
        }
    }
}
