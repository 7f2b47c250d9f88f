//! Calls HIP C++ from Rust. The C++ works on a stream and buffers that Rust created.

use std::error::Error;

// The C++ code's `hipMalloc` and the like.
use hip_c as _;
use hip_runtime::Buffer;
use hip_sys::{hipError_t, hipStream_t};

unsafe extern "C" {
    fn signal_smooth(stream: hipStream_t, x: *const f32, y: *mut f32, count: usize) -> hipError_t;
}

/// Convolves `signal` with ¼, ½, ¼.
pub fn smooth(signal: &Buffer<f32>) -> Result<Buffer<f32>, Box<dyn Error>> {
    let stream = signal.stream();
    let mut smoothed = stream.zeros(signal.len())?;
    // SAFETY: both buffers have that many elements, and belong to the stream.
    unsafe { signal_smooth(stream.as_raw(), signal.as_ptr(), smoothed.as_mut_ptr(), signal.len()) }
        .ok()?;
    Ok(smoothed)
}

/// The Euclidean norm and the sum of a signal that is nowhere negative.
#[cfg(feature = "vendor-libraries")]
pub fn norms(signal: &Buffer<f32>) -> Result<Vec<f32>, Box<dyn Error>> {
    unsafe extern "C" {
        fn signal_norms(stream: hipStream_t, x: *const f32, count: i32, norms: *mut f32) -> bool;
    }
    let (stream, count) = (signal.stream(), signal.len().try_into()?);
    let mut norms = stream.zeros(2)?;
    // SAFETY: the buffers have `count` and 2 elements, and belong to the stream.
    if !unsafe { signal_norms(stream.as_raw(), signal.as_ptr(), count, norms.as_mut_ptr()) } {
        return Err("the vendor's library failed".into());
    }
    Ok(stream.download(&norms)?)
}

// As a shared library, this crate uses the runtime of the program that loads it.
hip_sys::plugin::accept_runtime!();

/// [`smooth`], for a program that loads this crate as a shared library.
///
/// # Safety
///
/// `x` and `y` point to `count` elements on the stream's device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn example_smooth(
    stream: hipStream_t,
    x: *const f32,
    y: *mut f32,
    count: usize,
) -> hipError_t {
    // SAFETY: the caller's promise.
    unsafe { signal_smooth(stream, x, y, count) }
}
