//! What `hip-runtime` costs over the CUDA driver, beside `cudarc`, in one process.

mod contest;
mod driver;
mod rows;

#[allow(dead_code, reason = "the checks use the other kernels")]
mod kernels {
    hip_runtime::include_kernels!("kernels");
}

use hip_runtime::{Device, Platform};

fn main() -> anyhow::Result<()> {
    let device = Device::new(0)?;
    if device.platform() != Platform::Nvidia {
        println!("overhead: ignored, because the driver and cudarc need an NVIDIA device");
        return Ok(());
    }
    println!("platform: {}, device: {}\n", device.platform(), device.name());
    rows::run(&device)
}
