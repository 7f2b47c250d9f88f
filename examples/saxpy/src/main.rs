use hip_runtime::{Device, Launch};

mod kernels {
    hip_runtime::include_kernels!("kernels");
}

fn main() -> hip_runtime::Result<()> {
    let stream = Device::new(0)?.stream()?;
    let x = stream.upload(&[1.0f32, 2.0, 3.0])?;
    let mut y = stream.upload(&[10.0f32; 3])?;
    // SAFETY: the kernel touches the first 3 elements of each buffer.
    unsafe { kernels::saxpy(&stream, Launch::linear(3), 2.0, &x, &mut y, 3)? };
    assert_eq!(stream.download(&y)?, [12.0, 14.0, 16.0]);
    Ok(())
}
