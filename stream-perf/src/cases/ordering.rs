//! Asking about a stream's progress, and waiting for it.

use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::thread::sleep;

use anyhow::{Result, ensure};
use hip_runtime::{Event, Stream, call, sys};

use crate::bench::Bench;
use crate::fixtures::{GRACE, Gate, null_and_created};

pub(super) fn query(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    for (name, is_busy, expected) in
        [("idle", false, sys::hipSuccess), ("busy", true, sys::hipErrorNotReady)]
    {
        let _gate = is_busy.then(|| Gate::close(&stream)).transpose()?;
        bench.measure(name, |clock| {
            // SAFETY: the stream is alive.
            let found = clock.batch(|| Ok(unsafe { sys::hipStreamQuery(stream.as_raw()) }))?;
            ensure!(found == expected, "the answer is {found:?}, not {expected:?}");
            Ok(())
        })?;
    }
    Ok(stream.synchronize()?)
}

pub(super) fn synchronize(bench: &mut Bench) -> Result<()> {
    let stream = bench.device.stream()?;
    // SAFETY: the stream is alive.
    let synchronize = || unsafe { call!(hipStreamSynchronize(stream.as_raw())) };
    let finished = slow_work(&stream)?;
    synchronize()?;
    ensure!(finished.load(Ordering::Acquire), "it returned before the stream's work was over");
    bench.measure("idle", |clock| clock.batch(synchronize))
}

pub(super) fn wait_event(bench: &mut Bench) -> Result<()> {
    let (event, other) = (Event::new(&bench.device)?, bench.device.stream()?);
    for (name, stream) in null_and_created(&bench.device)? {
        // SAFETY: both handles are alive.
        let wait = || unsafe { call!(hipStreamWaitEvent(stream.as_raw(), event.as_raw(), 0)) };
        let wait_and_synchronize = || wait().and_then(|()| stream.synchronize());

        let finished = slow_work(&other)?;
        other.record(&event)?;
        wait_and_synchronize()?;
        ensure!(finished.load(Ordering::Acquire), "the {name} did not wait for the event");

        bench.measure(name, |clock| {
            stream.record(&event)?;
            clock.host(wait_and_synchronize)
        })?;
    }
    Ok(())
}

pub(super) fn add_callback(bench: &mut Bench) -> Result<()> {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    unsafe extern "C" fn count(_: sys::hipStream_t, status: sys::hipError_t, step: *mut c_void) {
        if status == sys::hipSuccess {
            CALLS.fetch_add(step.addr() as u32, Ordering::Release);
        }
    }
    let (stream, step) = (bench.device.stream()?, std::ptr::without_provenance_mut(1));
    bench.measure("", |clock| {
        // SAFETY: the stream is alive, and the callback never follows its pointer.
        clock.in_stream(&stream, || unsafe {
            call!(hipStreamAddCallback(stream.as_raw(), Some(count), step, 0))
        })?;
        let calls = CALLS.swap(0, Ordering::Acquire);
        ensure!(calls == 1, "the callback ran {calls} times with its argument and success");
        Ok(())
    })
}

/// Queues work that takes a while, and then sets the flag.
fn slow_work(stream: &Stream) -> Result<Arc<AtomicBool>> {
    let finished = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&finished);
    stream.on_completion(move || {
        sleep(GRACE);
        flag.store(true, Ordering::Release);
    })?;
    Ok(finished)
}
