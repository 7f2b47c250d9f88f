//! Templates, a struct by value, shared memory and warp shuffles.

use hip_runtime::{Device, Launch};

mod kernels {
    hip_runtime::include_kernels!("kernels");
}

/// Mirrors `Bins` in `histogram.hip`. Another size or alignment would not compile.
#[derive(Clone, Copy)]
#[repr(C)]
struct Bins {
    start: f32,
    width: f32,
    count: u32,
}

fn main() -> hip_runtime::Result<()> {
    let device = Device::new(0)?;
    let stream = device.stream()?;
    let digits: Vec<f32> = (0..1_000_000).map(|n| (n % 10) as f32).collect();
    let values = stream.upload(&digits)?;

    let bins = Bins { start: 0.0, width: 2.5, count: 3 };
    let mut counts = stream.zeros::<u32>(3)?;
    let (mut total, mut counted) = (stream.zeros::<f32>(1)?, stream.zeros::<u32>(1)?);
    let launch = Launch::new(64, 256);
    // SAFETY: each kernel gets its input's true length, and room for every bin and total.
    unsafe {
        let with_bins = launch.shared_bytes(counts.len() * size_of::<u32>());
        kernels::histogram(&stream, with_bins, &values, values.len(), bins, &mut counts)?;
        kernels::sum_f32(&stream, launch, &values, values.len(), &mut total)?;
        kernels::sum_u32(&stream, launch, &counts, counts.len(), &mut counted)?;
    }

    assert_eq!(stream.download(&counts)?, [300_000, 200_000, 300_000]);
    assert_eq!(stream.download(&counted)?, [800_000]);
    assert_eq!(stream.download(&total)?, [4_500_000.0]);
    println!("the statistics are right on {}", device.name());
    Ok(())
}
