//! Streams, their callbacks and their values.

use super::entry::set_optional;
use super::*;

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipStreamCreate = entry(|out| create::<B>(out, hipStreamDefault));
    table.hipStreamCreateWithFlags = entry(create::<B>);
    table.hipStreamCreateWithPriority = entry(create_with_priority::<B>);
    table.hipExtStreamCreateWithCUMask = entry(create_masked::<B>);
    table.hipStreamDestroy = entry(|stream: hipStream_t| {
        ensure(stream > hipStreamPerThread, hipErrorInvalidHandle)?;
        B::destroy_stream(stream)
    });
    table.hipDeviceGetStreamPriorityRange = entry(|least, greatest| {
        let range = B::priority_range()?;
        set_optional(least, range.0).and(set_optional(greatest, range.1))
    });

    table.hipStreamGetFlags = entry(|stream, out: Out<c_uint>| out.set(B::stream_flags(stream)?));
    table.hipStreamGetPriority =
        entry(|stream, out: Out<c_int>| out.set(B::stream_priority(stream)?));
    table.hipStreamGetDevice = entry(|stream, out: Out<c_int>| out.set(B::stream_device(stream)?));
    table.hipGetStreamDeviceId = Some(device_or_minus_one::<B>);
    table.hipExtStreamGetCUMask = entry(mask::<B>);
    table.hipStreamIsCapturing = entry(|stream, status| capture_info::<B>(stream, status, None));
    table.hipStreamGetCaptureInfo = entry(capture_info::<B>);

    table.hipStreamSynchronize = entry(B::synchronize_stream);
    table.hipStreamQuery = entry(B::query_stream);
    table.hipLaunchHostFunc =
        entry(|stream, function, data| B::call_host(stream, host_call(function, data)?));
    table.hipStreamAddCallback = entry(add_callback::<B>);

    table.hipStreamWaitValue32 = entry(|stream, at, value: u32, flags, mask: u32| {
        B::wait_value(stream, Word::U32(word(at)?), condition(flags)?, value.into(), mask.into())
    });
    table.hipStreamWaitValue64 = entry(|stream, at, value, flags, mask| {
        B::wait_value(stream, Word::U64(word(at)?), condition(flags)?, value, mask)
    });
    table.hipStreamWriteValue32 = entry(|stream, at, value: u32, flags| {
        write::<B>(stream, Word::U32(word(at)?), value.into(), flags)
    });
    table.hipStreamWriteValue64 =
        entry(|stream, at, value, flags| write::<B>(stream, Word::U64(word(at)?), value, flags));
}

fn create<B: Backend>(out: Out<hipStream_t>, flags: c_uint) -> Result {
    valid(flags <= hipStreamNonBlocking)?;
    out.set(B::create_stream(flags, 0)?)
}

fn create_with_priority<B: Backend>(
    out: Out<hipStream_t>,
    flags: c_uint,
    priority: c_int,
) -> Result {
    valid(flags <= hipStreamNonBlocking)?;
    let (least, greatest) = B::priority_range()?;
    out.set(B::create_stream(flags, priority.clamp(greatest, least))?)
}

/// A mask of `units` compute units.
fn first_units(units: u32) -> Vec<u32> {
    (0..units).step_by(32).map(|first| u32::MAX >> 32u32.saturating_sub(units - first)).collect()
}

fn every_unit<B: Backend>(device: c_int) -> Result<Vec<u32>> {
    Ok(first_units(B::properties(device)?.multiProcessorCount as u32))
}

/// Bits past the device's last unit are ignored, and a mask without any other means all units.
fn create_masked<B: Backend>(out: Out<hipStream_t>, words: u32, wanted: *const u32) -> Result {
    valid(words > 0)?;
    let wanted = items(wanted, words as usize)?.iter().chain(std::iter::repeat(&0));
    let all = every_unit::<B>(B::current_device()?)?;
    let mask: Vec<_> = all.iter().zip(wanted).map(|(all, wanted)| all & wanted).collect();
    if mask == all || mask.iter().all(|&word| word == 0) {
        return create::<B>(out, hipStreamDefault);
    }
    out.set(B::create_masked_stream(&mask)?)
}

fn mask<B: Backend>(stream: hipStream_t, words: u32, out: Out<u32>) -> Result {
    let all = every_unit::<B>(B::stream_device(stream)?)?;
    valid(words as usize >= all.len())?;
    let mut mask = B::stream_mask(stream)?.unwrap_or(all);
    mask.resize(words as usize, 0);
    out.set_all(&mask)
}

extern "C" fn device_or_minus_one<B: Backend>(stream: hipStream_t) -> c_int {
    B::stream_device(stream).unwrap_or(-1)
}

fn capture_info<B: Backend>(
    stream: hipStream_t,
    status: Out<hipStreamCaptureStatus>,
    number: Option<Out<u64>>,
) -> Result {
    let capture = B::capture_status(stream)?;
    status.set(capture.0).and(set_optional(number, capture.1))
}

pub(super) fn host_call(function: hipHostFn_t, data: *mut c_void) -> Result<HostCall> {
    Ok(HostCall { function: function.ok_or(hipErrorInvalidValue)?, data })
}

fn add_callback<B: Backend>(
    stream: hipStream_t,
    callback: hipStreamCallback_t,
    data: *mut c_void,
    flags: c_uint,
) -> Result {
    type Callback = unsafe extern "C" fn(hipStream_t, hipError_t, *mut c_void);
    type Pending = (Callback, hipStream_t, *mut c_void);

    unsafe extern "C" fn run(pending: *mut c_void) {
        // SAFETY: this is the box made below, used once. The rest is as HIP's caller promised.
        unsafe {
            let (callback, stream, data) = *Box::from_raw(pending.cast::<Pending>());
            callback(stream, hipSuccess, data);
        }
    }

    valid(flags == 0)?;
    let callback = callback.ok_or(hipErrorInvalidValue)?;
    // A graph would run it more than once.
    let captured = B::capture_status(stream)?.0 != hipStreamCaptureStatusNone;
    ensure(!captured, hipErrorStreamCaptureUnsupported)?;
    let pending = Box::<Pending>::into_raw(Box::new((callback, stream, data)));
    B::call_host(stream, HostCall { function: run, data: pending.cast() })
        // SAFETY: the call was not enqueued, so the box is still ours.
        .inspect_err(|_| drop(unsafe { Box::from_raw(pending) }))
}

fn word<T>(address: *mut c_void) -> Result<*mut T> {
    let word = given(address)?.cast::<T>();
    valid(word.is_aligned()).map(|()| word)
}

fn condition(flags: c_uint) -> Result<Condition> {
    match flags {
        hipStreamWaitValueGte => Ok(Condition::AtLeast),
        hipStreamWaitValueEq => Ok(Condition::Equal),
        hipStreamWaitValueAnd => Ok(Condition::And),
        hipStreamWaitValueNor => Ok(Condition::Nor),
        _ => Err(hipErrorInvalidValue),
    }
}

fn write<B: Backend>(stream: hipStream_t, at: Word, value: u64, flags: c_uint) -> Result {
    let adds = matches!(flags, hipExtStreamWriteValueIncrement | hipExtStreamWriteValueDecrement);
    ensure(!adds, hipErrorNotSupported)?;
    B::write_value(stream, at, value)
}
