//! The buffers that a library reads and writes, with a guard at each end.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use hip_runtime::{Buffer, Device, Launch, Slice, Stream};

use super::Packed;
use super::launch::{View, cover};
use crate::bounds::Norms;
use crate::kernels;
use crate::library::Plan;
use crate::problem::{Piece, Placement, Problem, Side};

/// Fills guards, gaps and outputs not yet written. In every precision it is a wrong answer.
const POISON: u8 = 0xcd;

/// The bytes of each guard. A multiple of 256 keeps the allocation's alignment.
const GUARD: usize = 4096;

/// The map `value * gain + bias`, applied to each real number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    /// The factor.
    pub gain: f64,
    /// What is added afterwards.
    pub bias: f64,
}

impl Affine {
    /// A map with no bias.
    pub const fn gain(gain: f64) -> Self {
        Self { gain, bias: 0.0 }
    }
}

/// A summary of an array's bits that does not depend on its layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Fingerprint {
    /// The hash of the real parts.
    pub real: u64,
    /// The hash of the imaginary parts; 0 for a real array.
    pub imaginary: u64,
    /// How many numbers are no longer poison.
    written: u64,
}

/// A comparison that the device may still be making.
pub struct Comparison(Vec<Buffer<Norms>>);

impl Comparison {
    /// Waits for the result.
    pub fn wait(self) -> Result<Norms> {
        self.0.iter().try_fold(Norms::default(), |norms, totals| {
            Ok(totals.stream().download(totals)?.into_iter().fold(norms, Norms::merge))
        })
    }
}

/// Both sides of a problem, in its layouts. All are kept on one stream; a brick of another device
/// travels there only for [`execute`](Self::execute).
pub struct Arrays {
    stream: Stream,
    problem: Problem,
    /// In place, the sides share them. Otherwise the output's follow the input's.
    buffers: Vec<Buffer<u8>>,
    /// For each side, its pieces and the index of their buffers.
    pieces: [Vec<(Piece, usize)>; 2],
}

impl Arrays {
    /// Allocates the buffers of a valid `problem`, filled with poison.
    pub fn new(stream: &Stream, problem: &Problem) -> Result<Self> {
        Self::of_rank(stream, problem, 0)
    }

    /// Like [`new`](Self::new), for the bricks that one MPI rank holds.
    pub fn of_rank(stream: &Stream, problem: &Problem, rank: usize) -> Result<Self> {
        let (pieces, sizes) = assign(problem, rank);
        let allocate = |size| {
            // SAFETY: the next line writes every byte.
            let mut buffer = unsafe { stream.uninit(size)? };
            stream.fill_bytes(&mut buffer, POISON)?;
            Ok(buffer)
        };
        let buffers = sizes.into_iter().map(allocate).collect::<Result<_>>()?;
        Ok(Self { stream: stream.clone(), problem: problem.clone(), buffers, pieces })
    }

    /// The bytes that [`new`](Self::new) allocates.
    pub fn memory(problem: &Problem) -> usize {
        assign(problem, 0).1.into_iter().sum()
    }

    /// The addresses that a library takes for `side`.
    pub fn pointers(&self, side: Side) -> Vec<*mut c_void> {
        self.pieces[side as usize].iter().map(|(_, index)| data(&self.buffers[*index])).collect()
    }

    /// Fills the buffers of `side` with poison, all but their guards.
    pub fn poison(&mut self, side: Side) -> Result<()> {
        for (_, index) in &self.pieces[side as usize] {
            let buffer = &mut self.buffers[*index];
            let inside = GUARD..buffer.len() - GUARD;
            self.stream.fill_bytes(buffer.slice_mut(inside)?, POISON)?;
        }
        Ok(())
    }

    /// Writes `source` times `gain` to `side`.
    pub fn fill(&mut self, side: Side, source: &Packed, gain: f64) -> Result<()> {
        let source = self.whole(side, source)?;
        for (piece, index) in &self.pieces[side as usize] {
            let (launch, view) = cover(&self.stream, piece);
            let target = data(&self.buffers[*index]).cast::<u8>();
            // SAFETY: the buffer spans the piece, and `source` the whole side.
            unsafe {
                kernels::scatter(&self.stream, launch, view, self.bytes(), source, gain, target)?
            };
        }
        Ok(())
    }

    /// Runs `plan` from the side `from` to the other one.
    ///
    /// # Safety
    /// `plan` must be of this stream, and made for this problem or, from the output, its inverse.
    pub unsafe fn execute(&mut self, plan: &mut dyn Plan, from: Side) -> Result<()> {
        let mut visits = Vec::new();
        for (piece, index) in self.pieces.iter().flatten() {
            let buffer = &mut self.buffers[*index];
            if self.problem.is_distributed() && piece.device != buffer.stream().device().ordinal() {
                let away = Device::new(piece.device)?.stream()?;
                *buffer = buffer.copy_to(&away)?;
                away.synchronize()?;
                visits.push(*index);
            }
        }
        if self.problem.is_distributed() {
            self.stream.synchronize()?;
        }
        // SAFETY: the caller vouches for the plan, and the buffers span the layouts.
        unsafe { plan.execute(&mut self.pointers(from), &mut self.pointers(from.other()))? };
        if self.problem.is_distributed() {
            self.stream.device().synchronize()?;
        }
        for index in visits {
            self.buffers[index].stream().device().synchronize()?;
            self.buffers[index] = self.buffers[index].copy_to(&self.stream)?;
        }
        Ok(())
    }

    /// Measures how far `side` is from `map` of `expected`.
    pub fn compare(&self, side: Side, expected: &Packed, map: Affine) -> Result<Norms> {
        self.queue_comparison(side, expected, map)?.wait()
    }

    /// Like [`compare`](Self::compare), but does not wait.
    pub fn queue_comparison(
        &self,
        side: Side,
        expected: &Packed,
        map: Affine,
    ) -> Result<Comparison> {
        let (stream, bytes, Affine { gain, bias }) = (&self.stream, self.bytes(), map);
        let expected = self.whole(side, expected)?;
        let compare = |(piece, index): &(Piece, usize)| {
            let actual = data(&self.buffers[*index]).cast::<u8>();
            // SAFETY: the buffer spans the piece, `expected` the whole side, and `totals` the grid.
            self.reduce(piece, |launch, view, totals| unsafe {
                kernels::compare(stream, launch, view, bytes, actual, expected, gain, bias, totals)
            })
        };
        self.pieces[side as usize].iter().map(compare).collect::<Result<_>>().map(Comparison)
    }

    /// Copies `side` into a packed array, which half precision does not have.
    pub fn gather(&self, side: Side) -> Result<Packed> {
        let precision = self.problem.precision;
        ensure!(precision == precision.working(), "half precision cannot be gathered");
        let mut packed = self.stream.zeros::<u8>(self.problem.scalars(side) * precision.bytes())?;
        for (piece, index) in &self.pieces[side as usize] {
            let (launch, view) = cover(&self.stream, &piece.reversed());
            let source = data(&self.buffers[*index]).cast::<u8>();
            // SAFETY: the buffer spans the piece, and `packed` the whole side.
            unsafe {
                kernels::scatter(
                    &self.stream,
                    launch,
                    view,
                    self.bytes(),
                    source,
                    1.0,
                    &mut packed,
                )?
            };
        }
        Ok(Packed(packed))
    }

    /// Hashes the elements of `side`.
    pub fn fingerprint(&self, side: Side) -> Result<Fingerprint> {
        self.fingerprint_of(side, self.pieces[side as usize].iter().cloned())
    }

    /// Fails if a byte just before or after any buffer has changed.
    pub fn check_guards(&self) -> Result<()> {
        for (index, buffer) in self.buffers.iter().enumerate() {
            for (end, start) in [("before", 0), ("after", buffer.len() - GUARD)] {
                let guard = self.stream.download(buffer.slice(start..start + GUARD)?)?;
                let changed = guard.iter().filter(|&&byte| byte != POISON).count();
                ensure!(changed == 0, "{changed} bytes were written {end} buffer {index}");
            }
        }
        Ok(())
    }

    /// Fails if anything between the output's elements has changed since it was poisoned.
    pub fn check_gaps(&self) -> Result<()> {
        let pieces = &self.pieces[Side::Output as usize];
        let with_gaps = pieces.iter().map(|(piece, index)| (Piece::flat(piece.span()), *index));
        let all = self.fingerprint_of(Side::Output, with_gaps)?.written;
        let strays = all - self.fingerprint(Side::Output)?.written;
        ensure!(
            strays == 0,
            "{strays} numbers were written into gaps between the output's elements"
        );
        Ok(())
    }

    fn fingerprint_of(
        &self,
        side: Side,
        pieces: impl Iterator<Item = (Piece, usize)>,
    ) -> Result<Fingerprint> {
        let (stream, bytes) = (&self.stream, self.bytes());
        let components = self.problem.layout(side).array.components() as u32;
        let poison = u64::from_ne_bytes([POISON; 8]);
        let mut sum = Fingerprint::default();
        for (piece, index) in pieces {
            let buffer = data(&self.buffers[index]).cast::<u8>();
            // SAFETY: the buffer spans the piece, and `totals` the grid.
            let totals =
                self.reduce(&piece, |launch, view, totals: &mut Buffer<Fingerprint>| unsafe {
                    kernels::fingerprint(
                        stream, launch, view, bytes, buffer, components, poison, totals,
                    )
                })?;
            for total in stream.download(&totals)? {
                sum.real = sum.real.wrapping_add(total.real);
                sum.imaginary = sum.imaginary.wrapping_add(total.imaginary);
                sum.written += total.written;
            }
        }
        Ok(sum)
    }

    /// Launches a kernel that leaves one total for each block, and returns those.
    fn reduce<Total: Pod>(
        &self,
        piece: &Piece,
        kernel: impl FnOnce(Launch, View, &mut Buffer<Total>) -> hip_runtime::Result<()>,
    ) -> Result<Buffer<Total>> {
        let (launch, view) = cover(&self.stream, piece);
        // SAFETY: each block writes its total.
        let mut totals = unsafe { self.stream.uninit(launch.grid.x as usize)? };
        kernel(launch, view, &mut totals)?;
        Ok(totals)
    }

    /// Checks that `packed` is long enough for `side`.
    fn whole<'a>(&self, side: Side, packed: &'a Packed) -> Result<Slice<'a, u8>> {
        Ok(packed
            .0
            .slice(..self.problem.scalars(side) * self.problem.precision.working().bytes())?)
    }

    fn bytes(&self) -> u32 {
        self.problem.precision.bytes() as u32
    }
}

/// The address just past a buffer's first guard.
fn data(buffer: &Buffer<u8>) -> *mut c_void {
    buffer.as_ptr().wrapping_add(GUARD).cast_mut().cast()
}

/// Gives each piece of `rank` a buffer, and returns the buffers' sizes too.
fn assign(problem: &Problem, rank: usize) -> ([Vec<(Piece, usize)>; 2], Vec<usize>) {
    let mut sizes = Vec::new();
    let pieces = Side::BOTH.map(|side| {
        let first = if problem.placement == Placement::InPlace { 0 } else { sizes.len() };
        let own = problem.pieces(side).into_iter().filter(|piece| piece.rank == rank);
        let pieces: Vec<_> = own.zip(first..).collect();
        sizes.resize(sizes.len().max(first + pieces.len()), 0);
        for (piece, index) in &pieces {
            let size = piece.span() * problem.precision.bytes() + 2 * GUARD;
            sizes[*index] = size.max(sizes[*index]);
        }
        pieces
    });
    (pieces, sizes)
}
