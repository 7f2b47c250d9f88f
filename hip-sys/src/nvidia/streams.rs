//! Streams and events.

use super::*;

impl Streams for Nvidia {
    fn priority_range() -> Result<(c_int, c_int)> {
        output_pair(cuCtxGetStreamPriorityRange)
    }

    fn create_stream(flags: c_uint, priority: c_int) -> Result<hipStream_t> {
        output(|out| cuStreamCreateWithPriority(out, flags, priority))
    }

    fn create_masked_stream(mask: &[u32]) -> Result<hipStream_t> {
        masks::create_stream(mask)
    }

    fn destroy_stream(stream: hipStream_t) -> Result {
        cuStreamDestroy_v2(stream)
    }

    fn stream_flags(stream: hipStream_t) -> Result<c_uint> {
        output(|out| cuStreamGetFlags(stream, out))
    }

    fn stream_priority(stream: hipStream_t) -> Result<c_int> {
        output(|out| cuStreamGetPriority(stream, out))
    }

    fn stream_device(stream: hipStream_t) -> Result<c_int> {
        cuCtxPushCurrent_v2(output(|out| cuStreamGetCtx(stream, out))?)?;
        let device = output(cuCtxGetDevice);
        output(cuCtxPopCurrent_v2).and(device)
    }

    fn stream_mask(stream: hipStream_t) -> Result<Option<Vec<u32>>> {
        masks::of_stream(stream)
    }

    fn capture_status(stream: hipStream_t) -> Result<(hipStreamCaptureStatus, u64)> {
        let (mut status, mut number) = (hipStreamCaptureStatusNone, 0);
        cuStreamGetCaptureInfo_v2(
            stream,
            &mut status,
            &mut number,
            null_mut(),
            null_mut(),
            null_mut(),
        )?;
        Ok((status, number))
    }

    #[inline]
    fn synchronize_stream(stream: hipStream_t) -> Result {
        cuStreamSynchronize(stream)
    }

    fn query_stream(stream: hipStream_t) -> Result {
        cuStreamQuery(stream)
    }

    fn call_host(stream: hipStream_t, call: HostCall) -> Result {
        cuLaunchHostFunc(stream, Some(call.function), call.data)
    }

    fn wait_value(
        stream: hipStream_t,
        at: Word,
        until: Condition,
        value: u64,
        mask: u64,
    ) -> Result {
        let whole = if matches!(at, Word::U32(_)) { u32::MAX.into() } else { u64::MAX };
        // The driver has no mask. The bitwise conditions can carry one in the value.
        let (condition, value) = match until {
            Condition::And => (hipStreamWaitValueAnd, value & mask),
            Condition::Nor => (hipStreamWaitValueNor, value | !mask),
            _ if mask != whole => return Err(hipErrorNotSupported),
            Condition::AtLeast => (hipStreamWaitValueGte, value),
            Condition::Equal => (hipStreamWaitValueEq, value),
        };
        match at {
            Word::U32(at) => cuStreamWaitValue32_v2(stream, at, value as u32, condition),
            Word::U64(at) => cuStreamWaitValue64_v2(stream, at, value, condition),
        }
    }

    fn write_value(stream: hipStream_t, at: Word, value: u64) -> Result {
        match at {
            Word::U32(at) => cuStreamWriteValue32_v2(stream, at, value as u32, 0),
            Word::U64(at) => cuStreamWriteValue64_v2(stream, at, value, 0),
        }
    }
}

impl Events for Nvidia {
    fn create_event(flags: c_uint) -> Result<hipEvent_t> {
        output(|out| cuEventCreate(out, flags))
    }

    fn destroy_event(event: hipEvent_t) -> Result {
        cuEventDestroy_v2(event)
    }

    #[inline]
    fn record_event(event: hipEvent_t, stream: hipStream_t) -> Result {
        cuEventRecord(event, stream)
    }

    #[inline]
    fn wait_event(stream: hipStream_t, event: hipEvent_t) -> Result {
        cuStreamWaitEvent(stream, event, 0)
    }

    fn synchronize_event(event: hipEvent_t) -> Result {
        cuEventSynchronize(event)
    }

    fn query_event(event: hipEvent_t) -> Result {
        cuEventQuery(event)
    }

    fn elapsed_milliseconds(start: hipEvent_t, stop: hipEvent_t) -> Result<f32> {
        output(|out| cuEventElapsedTime(out, start, stop))
    }
}
