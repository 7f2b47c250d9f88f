//! Streams and events.

use super::Result;
use crate::*;
use std::ffi::{c_int, c_uint, c_void};

/// A function for the host to call in stream order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HostCall {
    pub(crate) function: unsafe extern "C" fn(*mut c_void),
    pub(crate) data: *mut c_void,
}

/// An aligned word of device-visible memory.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Word {
    U32(*mut u32),
    U64(*mut u64),
}

/// What a stream waits for, with `w` the word under the mask and `v` the value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// `w >= v`
    AtLeast,
    /// `w == v`
    Equal,
    /// `w & v != 0`
    And,
    /// `!(w | v) & mask != 0`
    Nor,
}

/// A `stream` may be null, `hipStreamLegacy` or `hipStreamPerThread`, except when destroyed.
pub(crate) trait Streams {
    /// The least and the greatest priority; the greatest is the lower number.
    fn priority_range() -> Result<(c_int, c_int)>;
    /// `priority` is within the range.
    fn create_stream(flags: c_uint, priority: c_int) -> Result<hipStream_t>;
    /// `mask` has one bit for each compute unit of the device, and at least one is set.
    fn create_masked_stream(mask: &[u32]) -> Result<hipStream_t>;
    fn destroy_stream(stream: hipStream_t) -> Result;

    fn stream_flags(stream: hipStream_t) -> Result<c_uint>;
    fn stream_priority(stream: hipStream_t) -> Result<c_int>;
    fn stream_device(stream: hipStream_t) -> Result<c_int>;
    /// `None` if the stream may use every compute unit.
    fn stream_mask(stream: hipStream_t) -> Result<Option<Vec<u32>>>;
    /// Whether the stream is being captured, and the capture's number.
    fn capture_status(stream: hipStream_t) -> Result<(hipStreamCaptureStatus, u64)>;

    fn synchronize_stream(stream: hipStream_t) -> Result;
    /// `hipErrorNotReady` while work remains.
    fn query_stream(stream: hipStream_t) -> Result;
    fn call_host(stream: hipStream_t, call: HostCall) -> Result;
    /// `value` and `mask` fit the word.
    fn wait_value(stream: hipStream_t, at: Word, until: Condition, value: u64, mask: u64)
    -> Result;
    fn write_value(stream: hipStream_t, at: Word, value: u64) -> Result;
}

/// An `event` is never null.
pub(crate) trait Events {
    /// `flags` holds only `hipEventBlockingSync`, `hipEventDisableTiming`, `hipEventInterprocess`.
    fn create_event(flags: c_uint) -> Result<hipEvent_t>;
    fn destroy_event(event: hipEvent_t) -> Result;
    fn record_event(event: hipEvent_t, stream: hipStream_t) -> Result;
    fn wait_event(stream: hipStream_t, event: hipEvent_t) -> Result;
    fn synchronize_event(event: hipEvent_t) -> Result;
    /// `hipErrorNotReady` while work remains.
    fn query_event(event: hipEvent_t) -> Result;
    /// `hipErrorInvalidHandle` unless both were recorded with timing; then `hipErrorNotReady`.
    fn elapsed_milliseconds(start: hipEvent_t, stop: hipEvent_t) -> Result<f32>;
}
