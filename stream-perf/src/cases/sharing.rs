//! Sharing a pool with another process, which must find the exporter's data in it.

use std::os::fd::OwnedFd;

use anyhow::Result;
use hip_runtime::{Buffer, Pool, call};

use crate::bench::Bench;
use crate::fixtures::{LENGTHS, pattern};
use crate::importer::{self, Timed};

/// A shareable pool, and buffers of it that hold their [`pattern`].
struct Exporter {
    pool: Pool,
    descriptor: OwnedFd,
    buffers: Vec<Buffer<f32>>,
}

impl Exporter {
    fn new(bench: &Bench, lengths: &[usize]) -> Result<Self> {
        let (stream, pool) = (bench.device.stream()?, Pool::shareable(&bench.device)?);
        // CUDA exports a buffer only after its pool.
        let descriptor = pool.export()?;
        let filled = |&len| {
            let mut buffer = pool.zeros(&stream, len)?;
            stream.write(&mut buffer, &pattern(len)).map(|()| buffer)
        };
        Ok(Self {
            buffers: lengths.iter().map(filled).collect::<Result<_, _>>()?,
            descriptor,
            pool,
        })
    }

    fn share(self, bench: &mut Bench, timed: Timed) -> Result<()> {
        let exports = self.buffers.iter().map(Buffer::export).collect::<Result<Vec<_>, _>>()?;
        importer::run(bench, self.descriptor, &exports, timed)
    }
}

pub(super) fn export_pool(bench: &mut Bench) -> Result<()> {
    let mut exporter = Exporter::new(bench, &LENGTHS[..1])?;
    bench.measure("", |clock| {
        exporter.descriptor = clock.host(|| exporter.pool.export())?;
        Ok(())
    })?;
    exporter.share(bench, Timed::Nothing)
}

pub(super) fn export_pointer(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS)?;
    for buffer in &exporter.buffers {
        let address = buffer.as_ptr().cast_mut().cast();
        bench.measure(format_args!("{} floats", buffer.len()), |clock| {
            // SAFETY: the buffer is alive.
            clock.host(|| unsafe { call!(hipMemPoolExportPointer(_, address)) }).map(drop)
        })?;
    }
    exporter.share(bench, Timed::Nothing)
}

pub(super) fn import_pool(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS[..1])?;
    exporter.share(bench, Timed::PoolImport)
}

pub(super) fn import_pointer(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS)?;
    exporter.share(bench, Timed::PointerImport)
}
