//! Sharing a pool with another process, which must find the exporter's data in it.

use anyhow::Result;
use hip_runtime::{Buffer, ExportedBuffer, Pool};

use crate::bench::Bench;
use crate::fixtures::{LENGTHS, pattern};
use crate::importer::{self, Timed};

/// A shareable pool, and buffers of it that hold their [`pattern`].
struct Exporter {
    pool: Pool,
    buffers: Vec<Buffer<f32>>,
}

impl Exporter {
    fn new(bench: &Bench, lengths: &[usize]) -> Result<Self> {
        let (stream, pool) = (bench.device.stream()?, Pool::shareable(&bench.device)?);
        let filled = |&len| {
            let mut buffer = pool.zeros(&stream, len)?;
            stream.write(&mut buffer, &pattern(len)).map(|()| buffer)
        };
        Ok(Self { buffers: lengths.iter().map(filled).collect::<Result<_, _>>()?, pool })
    }

    fn exports(&self) -> hip_runtime::Result<Vec<ExportedBuffer>> {
        self.buffers.iter().map(Buffer::export).collect()
    }
}

pub(super) fn export_pool(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS[..1])?;
    let mut last = None;
    bench.measure("", |clock| {
        last = Some(clock.host(|| exporter.pool.export())?);
        Ok(())
    })?;
    let descriptor = last.expect("there is always an iteration");
    importer::run(bench, descriptor, &exporter.exports()?, Timed::Nothing)
}

pub(super) fn export_pointer(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS)?;
    for buffer in &exporter.buffers {
        let address = buffer.as_ptr().cast_mut().cast();
        bench.measure(format_args!("{} floats", buffer.len()), |clock| {
            // SAFETY: the buffer is alive.
            clock
                .host(|| unsafe { hip_runtime::call!(hipMemPoolExportPointer(_, address)) })
                .map(drop)
        })?;
    }
    importer::run(bench, exporter.pool.export()?, &exporter.exports()?, Timed::Nothing)
}

pub(super) fn import_pool(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS[..1])?;
    importer::run(bench, exporter.pool.export()?, &exporter.exports()?, Timed::PoolImport)
}

pub(super) fn import_pointer(bench: &mut Bench) -> Result<()> {
    let exporter = Exporter::new(bench, &LENGTHS)?;
    importer::run(bench, exporter.pool.export()?, &exporter.exports()?, Timed::PointerImport)
}
