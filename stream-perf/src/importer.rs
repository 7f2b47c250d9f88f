//! The second process of the sharing cases: this program again, with the pool as its standard input.

use std::os::fd::{AsFd, OwnedFd};
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, anyhow, ensure};
use hip_runtime::{Buffer, ExportedBuffer, Pool, bytemuck};
use serde::{Deserialize, Serialize};
use stream_perf_report::Samples;

use crate::bench::{Bench, Plan};
use crate::fixtures::pattern;

const FLAG: &str = "--importer";

/// What the importer measures, besides checking the data.
#[derive(Serialize, Deserialize)]
pub(crate) enum Timed {
    Nothing,
    PoolImport,
    PointerImport,
}

#[derive(Serialize, Deserialize)]
struct Request {
    case: String,
    plan: Plan,
    exports: Vec<Vec<u8>>,
    timed: Timed,
}

/// Has another process import `pool`, and find its [`pattern`] in each of `exports`.
pub(crate) fn run(
    bench: &mut Bench,
    pool: OwnedFd,
    exports: &[ExportedBuffer],
    timed: Timed,
) -> Result<()> {
    let exports = exports.iter().map(|export| bytemuck::bytes_of(export).to_vec()).collect();
    let request = Request { case: bench.case.clone(), plan: bench.plan, exports, timed };
    let output = Command::new(std::env::current_exe()?)
        .args([FLAG, &serde_json::to_string(&request)?])
        .stdin(pool)
        .output()
        .context("cannot start the importing process")?;
    let message = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the importing process failed ({}): {message}", output.status);
    bench.samples.extend(serde_json::from_slice::<Vec<Samples>>(&output.stdout)?);
    Ok(())
}

/// Acts as the importer, if [`run`] started this process.
pub(crate) fn serve_if_asked() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|flag| flag == FLAG)?;
    let request = arguments.next().unwrap_or_default();
    let result = serve(request.as_encoded_bytes()).inspect_err(|error| eprintln!("{error:#}"));
    Some(if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn serve(request: &[u8]) -> Result<()> {
    let Request { case, plan, exports, timed } = serde_json::from_slice(request)?;
    let mut bench = Bench::new(case, plan)?;
    let (stream, descriptor) = (bench.device.stream()?, std::io::stdin());
    // SAFETY: the parent passed a pool of this device.
    let import_pool = || unsafe { Pool::import(stream.device(), descriptor.as_fd()) };
    if let Timed::PoolImport = timed {
        bench.measure("", |clock| clock.host(import_pool).map(drop))?;
    }

    let pool = import_pool()?;
    for export in exports {
        let export =
            bytemuck::try_pod_read_unaligned(&export).map_err(|error| anyhow!("{error}"))?;
        // SAFETY: the parent leaves its buffers alone until this process has ended.
        let import = || unsafe { pool.import_buffer(&stream, &export) };
        let buffer: Buffer<f32> = import()?;
        let len = buffer.len();
        ensure!(
            stream.download(&buffer)? == pattern(len),
            "the import of {len} floats shows other data"
        );
        drop(buffer);
        if let Timed::PointerImport = timed {
            bench.measure(format_args!("{len} floats"), |clock| {
                stream.synchronize()?;
                clock.host(import).map(drop)
            })?;
        }
    }
    stream.synchronize()?;
    Ok(serde_json::to_writer(std::io::stdout().lock(), &bench.samples)?)
}
