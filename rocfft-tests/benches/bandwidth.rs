//! How close the kernels that make inputs and measure errors come to the speed of a copy.

use std::time::Duration;

use anyhow::Result;
use hip_runtime::{Device, Platform, Stream};
use rocfft_tests::data::{Affine, Arrays, Generator, Packed};
use rocfft_tests::problem::{Kind, Placement, Precision, Problem, Side};

/// The best of several runs of `work`, which moves `bytes`, in GB/s.
fn bandwidth(stream: &Stream, bytes: usize, mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let mut best = Duration::MAX;
    for _ in 0..8 {
        best = best.min(stream.time(&mut work)?);
    }
    Ok(bytes as f64 / best.as_secs_f64() / 1e9)
}

fn main() -> Result<()> {
    let device = Device::new(0)?;
    let stream = &device.stream()?;
    let bytes: usize = if device.platform() == Platform::Cpu { 1 << 28 } else { 1 << 31 };
    let copy = {
        let (source, mut target) = (stream.zeros::<u8>(bytes)?, stream.zeros::<u8>(bytes)?);
        bandwidth(stream, 2 * bytes, || Ok(stream.copy(&mut target, &source)?))?
    };
    println!(
        "{}: arrays of {} MiB; a copy reads and writes {copy:.0} GB/s",
        device.name(),
        bytes >> 20
    );

    for precision in [Precision::Half, Precision::Single, Precision::Double] {
        let batch = bytes / precision.working().bytes() / 2 / 1024;
        let problem =
            &Problem::packed(Kind::ComplexForward, &[1024], precision, Placement::InPlace, batch);
        let both = bytes + problem.scalars(Side::Input) * precision.bytes();
        let mut source = Packed::generate(stream, problem, Generator::Random)?;
        let mut arrays = Arrays::new(stream, problem)?;
        let generate = bandwidth(stream, bytes, || source.regenerate(problem, Generator::Random))?;
        let lay_out = bandwidth(stream, both, || arrays.fill(Side::Input, &source, 1.0))?;
        let norms = bandwidth(stream, both, || {
            arrays.queue_comparison(Side::Input, &source, Affine::gain(1.0)).map(drop)
        })?;
        for (kernel, speed) in [("generate", generate), ("lay out", lay_out), ("norms", norms)] {
            println!(
                "{:6} {kernel:8} {speed:6.0} GB/s {:4.0}% of copy",
                format!("{precision:?}"),
                100.0 * speed / copy
            );
        }
    }
    Ok(())
}
