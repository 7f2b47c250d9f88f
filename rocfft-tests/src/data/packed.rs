//! Inputs and references: interleaved, without gaps, in the working precision.

use anyhow::Result;
use hip_runtime::{Buffer, Stream};

use super::launch::cover;
use crate::kernels;
use crate::problem::{Kind, Piece, Problem, Side};
use crate::reference::HostArray;

/// The bytes that `generate_random` writes at once.
const CHUNK: usize = 16;

/// What the input looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Generator {
    /// Uniform in [-0.5, 0.5), the same on every run and platform.
    #[default]
    #[value(aliases = ["0", "1"])]
    Random,
    /// Rising evenly from -0.5.
    #[value(aliases = ["2", "3"])]
    Ramp,
}

/// One whole side of a problem, on the device.
pub struct Packed(pub(super) Buffer<u8>);

impl Packed {
    /// Makes the input of `problem`. It depends on the kind, lengths and precision alone, and that
    /// of a smaller batch is a prefix.
    pub fn generate(stream: &Stream, problem: &Problem, generator: Generator) -> Result<Self> {
        let size = problem.scalars(Side::Input) * problem.precision.working().bytes();
        let mut packed = Self(stream.zeros(size.next_multiple_of(CHUNK))?);
        packed.regenerate(problem, generator)?;
        Ok(packed)
    }

    /// Writes the input of `problem` again, with no allocation.
    pub fn regenerate(&mut self, problem: &Problem, generator: Generator) -> Result<()> {
        let stream = &self.0.stream().clone();
        let scalars = problem.scalars(Side::Input);
        let bytes = problem.precision.bytes() as u32;
        let chunks = (scalars * problem.precision.working().bytes()).div_ceil(CHUNK);
        let mut whole = self.0.slice_mut(..chunks * CHUNK)?;
        let flat = |count| cover(stream, &Piece::flat(count));
        // SAFETY: `whole` holds `chunks` chunks, and so the `scalars` numbers of the input.
        unsafe {
            if generator == Generator::Random {
                let (launch, view) = flat(chunks);
                kernels::generate_random(stream, launch, view, bytes, &mut whole)?;
            } else {
                let (launch, view) = flat(scalars);
                let period = (scalars / problem.batch) as u64;
                kernels::generate_ramp(stream, launch, view, bytes, period, &mut whole)?;
            }
            if problem.kind == Kind::RealInverse {
                let mut lengths = problem.lengths.iter().rev().map(|&length| length as u64);
                let [fast, middle, slow] = [(); 3].map(|()| lengths.next().unwrap_or(1));
                let (launch, view) = flat(problem.batch * (slow * middle) as usize);
                kernels::symmetrize(stream, launch, view, bytes, slow, middle, fast, &mut whole)?;
            }
        }
        Ok(())
    }

    /// Copies `array` to the device.
    pub fn upload(stream: &Stream, array: &HostArray) -> Result<Self> {
        Ok(Self(stream.upload(array.bytes())?))
    }

    /// Copies `side` of `problem` to the host.
    pub fn download(&self, problem: &Problem, side: Side) -> Result<HostArray> {
        let mut array = HostArray::zeros(problem, side);
        let source = self.0.slice(..array.bytes().len())?;
        self.0.stream().read(array.bytes_mut(), source)?;
        Ok(array)
    }
}
