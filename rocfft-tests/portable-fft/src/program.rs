//! A schedule made ready on a device: its tables uploaded and its kernels chosen.

use std::collections::HashMap;
use std::fmt;

use hip_runtime::{Buffer, Device, Function, Launch, Platform, Pod, Stream};

use crate::array::{Array, Buffers, Format, Place, Precision, Transform};
use crate::error::{Result, error};
use crate::pass::Arguments;
use crate::schedule::{Step, Target, Weights, Work, schedule};
use crate::tables::{self, Table};
use crate::{kernels, rtc};

/// Names the least number of elements for which passes get kernels of their own.
const SPECIALIZE_FROM: &str = "PORTABLE_FFT_SPECIALIZE_FROM";

/// AMD counts a launch's threads in 32 bits.
const MAX_THREADS: usize = 1 << 31;

pub(crate) struct Program {
    precision: Precision,
    steps: Vec<Ready>,
    /// The owners of the addresses in the steps' arguments.
    tables: Vec<Buffer<u8>>,
    weights: HashMap<Weights, usize>,
}

struct Ready {
    step: Step,
    arguments: Arguments,
    specialized: Option<Function>,
}

impl Target {
    fn choose(device: &Device, transform: &Transform) -> Result<Self> {
        let on_cpu = device.platform() == Platform::Cpu;
        let least = match std::env::var(SPECIALIZE_FROM) {
            Ok(text) => text.trim().parse().map_err(|_| {
                error!(FAILURE, "{SPECIALIZE_FROM} must be a number of elements, not {text:?}")
            })?,
            Err(_) if on_cpu => usize::MAX,
            Err(_) => 1 << 22,
        };
        let elements: usize = transform.lengths.iter().product();
        let specialized = elements >= least && !transform.axes.is_empty();
        // The general kernel has too few threads to hide behind when a block runs alone.
        let largest_tile = if specialized { 256 << 10 } else { 72 << 10 };
        Ok(Self {
            precision: transform.input.precision.working(),
            serial: on_cpu && !specialized,
            specialized,
            shared_bytes: device.properties().max_shared_bytes.min(largest_tile),
        })
    }
}

impl Program {
    /// Prepares `transform` by way of `stream`, and reserves what it needs of `work`.
    pub(crate) fn new(stream: &Stream, transform: &Transform, work: &mut Work) -> Result<Self> {
        Self::for_target(stream, transform, Target::choose(stream.device(), transform)?, work)
    }

    pub(crate) fn for_target(
        stream: &Stream,
        transform: &Transform,
        target: Target,
        work: &mut Work,
    ) -> Result<Self> {
        let precision = target.precision;
        let mut program =
            Self { precision, steps: Vec::new(), tables: Vec::new(), weights: HashMap::new() };
        for step in schedule(transform, target, work) {
            let arguments = program.upload_tables(stream, &step, target)?;
            let compile = || rtc::pass_kernel(stream.device(), precision, &step.pass);
            let specialized = target.specialized.then(compile).transpose()?;
            program.steps.push(Ready { step, arguments, specialized });
        }
        Ok(program)
    }

    /// Queues every step.
    ///
    /// # Safety
    /// `buffers` must hold the transform's arrays and its work, and they and `self` must stay valid
    /// until `stream` has run the steps.
    pub(crate) unsafe fn run(&self, stream: &Stream, buffers: &Buffers) -> Result<()> {
        for Ready { step, arguments, specialized } in &self.steps {
            let tile = &step.pass.tile;
            let (input, output) = (buffers.locate(&step.input), buffers.locate(&step.output));
            let lines_at_once = MAX_THREADS / tile.threads().max(2) as usize * tile.lines as usize;
            for first in (0..step.line_count).step_by(lines_at_once) {
                let blocks =
                    lines_at_once.min(step.line_count - first).div_ceil(tile.lines as usize);
                let shared = (tile.lines * tile.pitch) as usize * 2 * self.precision.bytes();
                let launch = Launch::new(blocks as u32, tile.threads()).shared_bytes(shared);
                let mut arguments =
                    Arguments { input, output, first_line: first as u64, ..*arguments };
                // SAFETY: the pass stays within its arrays, for which the caller vouches, and within
                // tables that were sized for it.
                unsafe {
                    match (specialized, self.precision) {
                        (Some(kernel), _) => {
                            kernel.launch(stream, launch, &mut [(&raw mut arguments).cast()])
                        }
                        (None, Precision::Double) => {
                            kernels::general_f64(stream, launch, step.pass, arguments)
                        }
                        (None, _) => kernels::general_f32(stream, launch, step.pass, arguments),
                    }?;
                }
            }
        }
        Ok(())
    }

    fn upload_tables(&mut self, stream: &Stream, step: &Step, target: Target) -> Result<Arguments> {
        let (lines, tile) = (&step.pass.lines, &step.pass.tile);
        let mut arguments = Arguments {
            twiddles: self.keep(self.upload(stream, tables::twiddles(tile))?),
            order: self.keep(stream.upload(&tables::order(tile))?.cast()?),
            line_count: step.line_count as u64,
            scale: step.scale,
            ..Arguments::default()
        };
        if lines.fine_bits > 0 {
            let (total, fine) = (lines.parts as usize * tile.length as usize, 1 << lines.fine_bits);
            let coarse = tables::powers(fine, total.div_ceil(fine), total);
            arguments.coarse_roots = self.keep(self.upload(stream, coarse)?);
            arguments.fine_roots = self.keep(self.upload(stream, tables::powers(1, fine, total))?);
        }
        let Arguments { input_weights, output_weights, fused, .. } = &mut arguments;
        for (address, weights) in
            [input_weights, output_weights, fused].into_iter().zip(step.weights)
        {
            *address = weights.map_or(Ok(0), |weights| self.weights(stream, weights, target))?;
        }
        Ok(arguments)
    }

    fn weights(&mut self, stream: &Stream, weights: Weights, target: Target) -> Result<usize> {
        if let Some(&address) = self.weights.get(&weights) {
            return Ok(address);
        }
        let table = match weights {
            Weights::Roots { length } => {
                self.upload(stream, tables::powers(1, length / 2, length))?
            }
            Weights::Chirp { length } => self.upload(stream, tables::chirp(length))?,
            Weights::Spectrum { length, padded } => {
                let mut table = self.upload(stream, tables::wrapped_chirp(length, padded))?;
                normalized_transform(stream, &mut table, padded, target)?;
                table
            }
        };
        let address = self.keep(table);
        self.weights.insert(weights, address);
        Ok(address)
    }

    fn upload(&self, stream: &Stream, table: impl Table) -> Result<Buffer<u8>> {
        match self.precision {
            Precision::Double => upload(stream, table),
            _ => upload(stream, table.map(|z| z.map(|x| x as f32))),
        }
    }

    fn keep(&mut self, table: Buffer<u8>) -> usize {
        self.tables.push_mut(table).as_ptr() as usize
    }
}

/// Uploads in pieces, so that the host never holds the whole table of a huge prime.
fn upload<T: Pod>(
    stream: &Stream,
    mut table: impl ExactSizeIterator<Item = T>,
) -> Result<Buffer<u8>> {
    const PIECE: usize = 1 << 18;
    // SAFETY: the loop writes every element.
    let mut buffer = unsafe { stream.uninit(table.len()) }?;
    for start in (0..buffer.len()).step_by(PIECE) {
        let piece: Vec<T> = table.by_ref().take(PIECE).collect();
        stream.write(buffer.slice_mut(start..start + piece.len())?, &piece)?;
    }
    Ok(buffer.cast()?)
}

/// Replaces `table` with its forward transform, divided by its length.
fn normalized_transform(
    stream: &Stream,
    table: &mut Buffer<u8>,
    length: usize,
    target: Target,
) -> Result<()> {
    let lengths = [length, 1, 1, 1];
    let array = Array::packed(Place::Input, Format::Interleaved, target.precision, lengths);
    let transform = Transform {
        lengths,
        axes: 0..1,
        inverse: false,
        input: array,
        output: array,
        in_place: true,
        scale: 1.0 / length as f64,
    };
    let mut work = Work::default();
    let target = Target { specialized: false, ..target };
    let program = Program::for_target(stream, &transform, target, &mut work)?;
    let mut work = work.allocate(stream)?;
    let input = [table.as_mut_ptr() as usize; 2];
    // SAFETY: the table holds the array, and everything is freed in this stream's order.
    unsafe {
        program.run(stream, &Buffers { input, output: input, work: work.as_mut_ptr() as usize })
    }?;
    Ok(stream.synchronize()?)
}

impl Work {
    /// A work buffer of this size, holding anything.
    pub(crate) fn allocate(&self, stream: &Stream) -> Result<Buffer<u8>> {
        // SAFETY: a step reads only what an earlier one wrote.
        Ok(unsafe { stream.uninit(self.bytes) }?)
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Ready { step, specialized, .. } in &self.steps {
            let tile = &step.pass.tile;
            let radices: Vec<u32> = tile.stages().iter().map(|stage| stage.radix).collect();
            writeln!(
                f,
                "{:?} -> {:?}: {} lines of {} = {radices:?}, {} lines x {} threads a block, {} kernel",
                step.input.place,
                step.output.place,
                step.line_count,
                tile.length,
                tile.lines,
                tile.workers,
                if specialized.is_some() { "specialized" } else { "general" },
            )?;
        }
        Ok(())
    }
}
