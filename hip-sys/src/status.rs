//! Status codes as Rust errors.

use crate::*;
use std::ffi::CStr;
use std::fmt;

impl hipError_t {
    /// `Ok` for `hipSuccess`.
    #[inline]
    pub fn ok(self) -> Result<(), Self> {
        if self == hipSuccess { Ok(()) } else { Err(self) }
    }

    /// The constant's name; `hipErrorUnknown` for a code that is newer than this crate.
    pub fn name(self) -> &'static str {
        self.texts_or_unknown().0.to_str().unwrap_or_default()
    }

    /// What it means, in a few words.
    pub fn description(self) -> &'static str {
        self.texts_or_unknown().1.to_str().unwrap_or_default()
    }

    pub(crate) fn texts_or_unknown(self) -> (&'static CStr, &'static CStr) {
        self.texts().or(hipErrorUnknown.texts()).unwrap_or_default()
    }
}

impl fmt::Display for hipError_t {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.texts() {
            Some(_) => write!(formatter, "{} ({})", self.description(), self.name()),
            None => write!(formatter, "HIP error {}", self.0),
        }
    }
}

impl std::error::Error for hipError_t {}

const fn c_string(text: &str) -> &CStr {
    match CStr::from_bytes_with_nul(text.as_bytes()) {
        Ok(text) => text,
        Err(_) => panic!("not a C string"),
    }
}

macro_rules! statuses {
    ($($name:ident => $description:literal,)*) => {
        impl hipError_t {
            /// The name and the description.
            pub(crate) fn texts(self) -> Option<(&'static CStr, &'static CStr)> {
                Some(match self {
                    $($name => (const { c_string(concat!(stringify!($name), "\0")) }, $description),)*
                    _ => return None,
                })
            }
        }
    };
}

statuses! {
    hipSuccess => c"no error",
    hipErrorInvalidValue => c"an argument is invalid",
    hipErrorOutOfMemory => c"out of memory",
    hipErrorNotInitialized => c"the runtime could not be initialized",
    hipErrorDeinitialized => c"the runtime is shutting down",
    hipErrorProfilerDisabled => c"the profiler is disabled",
    hipErrorProfilerNotInitialized => c"the profiler is not initialized",
    hipErrorProfilerAlreadyStarted => c"the profiler is already started",
    hipErrorProfilerAlreadyStopped => c"the profiler is already stopped",
    hipErrorInvalidConfiguration => c"the grid or block is outside the device's limits",
    hipErrorInvalidPitchValue => c"a pitch is invalid",
    hipErrorInvalidSymbol => c"no such device variable",
    hipErrorInvalidDevicePointer => c"not a device pointer",
    hipErrorInvalidMemcpyDirection => c"the copy's direction is invalid",
    hipErrorInsufficientDriver => c"the driver is of an unsupported version",
    hipErrorMissingConfiguration => c"the launch has no configuration",
    hipErrorPriorLaunchFailure => c"an earlier launch failed",
    hipErrorInvalidDeviceFunction => c"not a kernel for this device",
    hipErrorNoDevice => c"no device was found",
    hipErrorInvalidDevice => c"no device has that number",
    hipErrorInvalidImage => c"the code object is invalid",
    hipErrorInvalidContext => c"the context is invalid",
    hipErrorContextAlreadyCurrent => c"the context is already current",
    hipErrorMapFailed => c"mapping failed",
    hipErrorUnmapFailed => c"unmapping failed",
    hipErrorArrayIsMapped => c"the array is mapped",
    hipErrorAlreadyMapped => c"the resource is already mapped",
    hipErrorNoBinaryForGpu => c"the code object has no code for this device",
    hipErrorAlreadyAcquired => c"the resource is already acquired",
    hipErrorNotMapped => c"the resource is not mapped",
    hipErrorNotMappedAsArray => c"the resource is not mapped as an array",
    hipErrorNotMappedAsPointer => c"the resource is not mapped as a pointer",
    hipErrorECCNotCorrectable => c"an uncorrectable memory error occurred",
    hipErrorUnsupportedLimit => c"the device has no such limit",
    hipErrorContextAlreadyInUse => c"another thread is using the device",
    hipErrorPeerAccessUnsupported => c"these devices cannot access each other",
    hipErrorInvalidKernelFile => c"the kernel's code could not be compiled",
    hipErrorInvalidGraphicsContext => c"the graphics context is invalid",
    hipErrorInvalidSource => c"the kernel's source is invalid",
    hipErrorFileNotFound => c"the file was not found",
    hipErrorSharedObjectSymbolNotFound => c"a shared object lacks a symbol",
    hipErrorSharedObjectInitFailed => c"a shared object could not be loaded",
    hipErrorOperatingSystem => c"a system call failed",
    hipErrorInvalidHandle => c"a handle is invalid",
    hipErrorIllegalState => c"the resource is not in a state that allows this",
    hipErrorNotFound => c"the name was not found",
    hipErrorNotReady => c"the work has not finished",
    hipErrorIllegalAddress => c"a kernel accessed an invalid address",
    hipErrorLaunchOutOfResources => c"the launch needs more resources than the device has",
    hipErrorLaunchTimeOut => c"a kernel ran past the time limit",
    hipErrorPeerAccessAlreadyEnabled => c"peer access is already enabled",
    hipErrorPeerAccessNotEnabled => c"peer access is not enabled",
    hipErrorSetOnActiveProcess => c"this cannot be set once the runtime is active",
    hipErrorContextIsDestroyed => c"the context or stream was destroyed",
    hipErrorAssert => c"an assertion failed in a kernel",
    hipErrorHostMemoryAlreadyRegistered => c"the host memory is already registered",
    hipErrorHostMemoryNotRegistered => c"the host memory is not registered",
    hipErrorLaunchFailure => c"a kernel failed",
    hipErrorCooperativeLaunchTooLarge => c"the cooperative grid has too many blocks",
    hipErrorNotSupported => c"the platform does not support this",
    hipErrorStreamCaptureUnsupported => c"this is not allowed during a capture",
    hipErrorStreamCaptureInvalidated => c"an earlier error spoiled the capture",
    hipErrorStreamCaptureMerge => c"this would merge two captures",
    hipErrorStreamCaptureUnmatched => c"the capture did not begin on this stream",
    hipErrorStreamCaptureUnjoined => c"a stream of the capture was not joined",
    hipErrorStreamCaptureIsolation => c"this would depend on work outside the capture",
    hipErrorStreamCaptureImplicit => c"the null stream would depend on a capture",
    hipErrorCapturedEvent => c"the event was last recorded in a capture",
    hipErrorStreamCaptureWrongThread => c"the capture began on another thread",
    hipErrorGraphExecUpdateFailure => c"the graph differs too much for an update",
    hipErrorInvalidChannelDescriptor => c"the channel format is invalid",
    hipErrorInvalidTexture => c"the texture is invalid",
    hipErrorUnknown => c"an unknown error occurred",
    hipErrorRuntimeMemory => c"the underlying runtime failed to allocate",
    hipErrorRuntimeOther => c"the underlying runtime failed",
}
