//! Events.

use super::*;

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipEventCreate = entry(|out| create::<B>(out, hipEventDefault));
    table.hipEventCreateWithFlags = entry(create::<B>);
    table.hipEventDestroy = entry(|event| B::destroy_event(handle(event)?));
    table.hipEventRecord = entry(|event, stream| B::record_event(handle(event)?, stream));
    table.hipEventRecordWithFlags = entry(|event, stream, flags| {
        check_external::<B>(stream, flags)?;
        B::record_event(handle(event)?, stream)
    });
    table.hipStreamWaitEvent = entry(|stream, event, flags| {
        check_external::<B>(stream, flags)?;
        B::wait_event(stream, handle(event)?)
    });
    table.hipEventSynchronize = entry(|event| B::synchronize_event(handle(event)?));
    table.hipEventQuery = entry(|event| B::query_event(handle(event)?));
    table.hipEventElapsedTime = entry(|out: Out<f32>, start, stop| {
        out.set(B::elapsed_milliseconds(handle(start)?, handle(stop)?)?)
    });
}

fn create<B: Backend>(out: Out<hipEvent_t>, flags: c_uint) -> Result {
    // These choose among AMD's memory fences, which the other platforms do not offer.
    let fences = hipEventDisableSystemFence | hipEventReleaseToDevice | hipEventReleaseToSystem;
    valid((flags & fences).count_ones() <= 1)?;
    let flags = flags & !fences;
    valid(flags & !(hipEventBlockingSync | hipEventDisableTiming | hipEventInterprocess) == 0)?;
    valid(flags & hipEventInterprocess == 0 || flags & hipEventDisableTiming != 0)?;
    out.set(B::create_event(flags)?)
}

/// The external flag has a meaning only during a capture.
#[inline]
fn check_external<B: Backend>(stream: hipStream_t, flags: c_uint) -> Result {
    match flags {
        hipEventWaitDefault => Ok(()),
        hipEventWaitExternal => {
            ensure(B::capture_status(stream)?.0 == hipStreamCaptureStatusNone, hipErrorNotSupported)
        }
        _ => Err(hipErrorInvalidValue),
    }
}
