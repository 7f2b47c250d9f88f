//! The C++ shares the program's streams and buffers, however it is linked.

use std::error::Error;

use hip_runtime::Device;
use hip_sys::{hipError_t, hipStream_t};

/// Several blocks and a partial one. Smoothing a ramp changes only its ends.
fn ramp_and_smoothed() -> (Vec<f32>, Vec<f32>) {
    let ramp: Vec<f32> = (0..1000_u16).map(f32::from).collect();
    let mut smoothed = ramp.clone();
    (smoothed[0], smoothed[999]) = (0.25, 749.0);
    (ramp, smoothed)
}

#[test]
fn in_an_executable() -> Result<(), Box<dyn Error>> {
    let (ramp, expected) = ramp_and_smoothed();
    let stream = Device::new(0)?.stream()?;
    let smoothed = library_example::smooth(&stream.upload(&ramp)?)?;
    assert_eq!(stream.download(&smoothed)?, expected);
    #[cfg(feature = "vendor-libraries")]
    assert_eq!(library_example::norms(&stream.upload(&[3.0, 0.0, 4.0])?)?, [5.0, 7.0]);
    Ok(())
}

#[test]
fn in_a_shared_library() -> Result<(), Box<dyn Error>> {
    type Smooth = unsafe extern "C" fn(hipStream_t, *const f32, *mut f32, usize) -> hipError_t;
    let path = hip_harness::dependency_folder!(library_example)
        .unwrap()
        .join(libloading::library_filename("library_example"));
    // SAFETY: it is this package's own library. It stays loaded, since it registers kernels.
    let library = &*std::mem::ManuallyDrop::new(unsafe { libloading::Library::new(path) }?);
    assert!(hip_sys::plugin::share_runtime(library)?);

    let (ramp, expected) = ramp_and_smoothed();
    let stream = Device::new(0)?.stream()?;
    let (x, mut y) = (stream.upload(&ramp)?, stream.zeros(ramp.len())?);
    // SAFETY: the symbol has this type, and both buffers have that many elements.
    unsafe {
        library.get::<Smooth>(b"example_smooth")?(
            stream.as_raw(),
            x.as_ptr(),
            y.as_mut_ptr(),
            x.len(),
        )
    }
    .ok()?;
    assert_eq!(stream.download(&y)?, expected);
    Ok(())
}
