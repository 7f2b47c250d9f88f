//! What several checks set up.

use std::time::Duration;

use hip_harness::categories::Sanitizer;
use hip_harness::{Outcome, Stop};
use hip_runtime::{Buffer, Device, Launch, Module, Result, Stream};

use crate::kernels;

/// How long [`stall`] holds a stream up.
pub(crate) const STALL: Duration = Duration::from_millis(30);

pub(crate) fn stream() -> Result<Stream> {
    Device::new(0)?.stream()
}

pub(crate) fn ignore_under_address_sanitizer(reason: &str) -> Outcome {
    if Sanitizer::Address.is_active() {
        return Err(Stop::ignore(format!("under AddressSanitizer, {reason}")));
    }
    Ok(())
}

/// Keeps `stream` busy while the host goes on, so that a missing wait gives a wrong result.
pub(crate) fn stall(stream: &Stream) -> Result<()> {
    stream.on_completion(|| std::thread::sleep(STALL))
}

/// Queues adding `step` to every element.
pub(crate) fn add(stream: &Stream, values: &mut Buffer<u32>, step: u32) -> Result<()> {
    let len = values.len();
    // SAFETY: the kernel touches `len` elements.
    unsafe { kernels::add(stream, Launch::linear(len), values, step, len as u32) }
}

/// Like [`add`], through a module of its own that is dropped right after the launch.
pub(crate) fn add_from_new_module(
    stream: &Stream,
    values: &mut Buffer<u32>,
    mut step: u32,
) -> Result<()> {
    let mut address = hip_runtime::MutPtr::device_address(&&mut *values, stream)?;
    let mut len = values.len() as u32;
    let arguments = &mut [(&raw mut address).cast(), (&raw mut step).cast(), (&raw mut len).cast()];
    let function = new_module(stream.device())?.function("add")?;
    // SAFETY: the arguments match, and the kernel touches `len` elements.
    unsafe { function.launch(stream, Launch::linear(values.len()), arguments) }
}

/// Loads the suite's kernels once more.
pub(crate) fn new_module(device: &Device) -> Result<Module> {
    let target = kernels::KERNELS.target_for(device)?;
    let image = kernels::KERNELS.images().iter().find(|image| image.target() == target);
    // SAFETY: the build script made this image.
    unsafe { Module::load(device, image.expect("each target has an image").bytes()) }
}

/// Asserts that a call fails, with this text in its message.
#[track_caller]
pub(crate) fn assert_fails<T>(result: Result<T>, expected: &str) {
    match result {
        Ok(_) => panic!("the call succeeded, instead of reporting {expected:?}"),
        Err(error) => assert!(error.to_string().contains(expected), "no {expected:?} in: {error}"),
    }
}
