//! Order within and between streams, callbacks, and stream values.

use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use hip_sys::*;

use crate::support::*;

tests![
    flags_and_priorities_are_kept,
    work_is_queued_and_runs_in_order,
    work_runs_without_being_waited_for,
    null_stream_waits_for_blocking_streams,
    blocking_streams_wait_for_the_null_stream,
    non_blocking_streams_wait_for_nobody,
    each_thread_has_its_own_stream,
    destroyed_streams_finish_their_work,
    callbacks_run_in_order_on_another_thread,
    values_hold_streams_up,
    masked_streams_run_work,
    long_chains_of_streams_keep_their_order,
    many_threads_lose_no_work,
    a_long_backlog_loses_no_work,
];

/// Long enough for work that is wrongly free to run to do so.
pub(crate) fn pause() {
    thread::sleep(Duration::from_millis(5));
}

fn flags_and_priorities_are_kept() {
    let (mut least, mut greatest) = (0, 0);
    ok!(hipDeviceGetStreamPriorityRange(&mut least, &mut greatest));
    assert!(greatest < least);
    let flags = hipStreamNonBlocking;
    let stream = Owned(out!(it => hipStreamCreateWithPriority(it, flags, -99)), hipStreamDestroy);
    assert_eq!(out!(priority => hipStreamGetPriority(*stream, priority)), greatest);
    assert_eq!(out!(found => hipStreamGetFlags(*stream, found)), flags);
    gives!(hipErrorInvalidValue, hipStreamCreateWithFlags(&mut null_mut(), 4));
    gives!(hipErrorInvalidHandle, hipStreamDestroy(NULL_STREAM));
}

fn work_is_queued_and_runs_in_order() {
    let (digits, stream) = (Digits::new(), stream(hipStreamNonBlocking));
    let gate = Gate::on(*stream);
    (1..=9).for_each(|digit| digits.append(digit, *stream));
    let _ = call!(hipGetLastError());
    gives!(hipErrorNotReady, hipStreamQuery(*stream));
    gives!(hipSuccess, hipGetLastError());
    drop(gate);
    assert_eq!(digits.take(), 123_456_789);
    ok!(hipStreamQuery(*stream));
}

fn work_runs_without_being_waited_for() {
    let (add, stream, host) = (kernel(c"add"), stream(hipStreamNonBlocking), pinned(4));
    // SAFETY: the word is aligned and outlives this.
    let word = unsafe { AtomicU32::from_ptr(host.cast()) };
    // Each pause finds the runtime's threads in a deeper state of rest.
    for (count, pause_ms) in [(1, 0), (2, 0), (3, 1), (4, 50)] {
        thread::sleep(Duration::from_millis(pause_ms));
        launch(add, [1, 1], *stream, arguments![*host, 1]);
        let start = Instant::now();
        while word.load(Ordering::Acquire) != count {
            assert!(start.elapsed() < Duration::from_secs(30), "launch {count} never ran");
            thread::yield_now();
        }
    }
}

/// Appends 1 on a stream that is held up, then 2 on another.
fn order_between(held: hipStream_t, other: hipStream_t) -> u64 {
    let digits = Digits::new();
    let gate = Gate::on(held);
    digits.append(1, held);
    digits.append(2, other);
    pause();
    gives!(hipErrorNotReady, hipStreamQuery(other));
    drop(gate);
    digits.take()
}

fn null_stream_waits_for_blocking_streams() {
    assert_eq!(order_between(*stream(hipStreamDefault), NULL_STREAM), 12);
    assert_eq!(order_between(hipStreamPerThread, hipStreamLegacy), 12);
}

fn blocking_streams_wait_for_the_null_stream() {
    assert_eq!(order_between(NULL_STREAM, *stream(hipStreamDefault)), 12);
}

fn non_blocking_streams_wait_for_nobody() {
    let (digits, free) = (Digits::new(), stream(hipStreamNonBlocking));
    for (held, other) in [(NULL_STREAM, *free), (*free, NULL_STREAM)] {
        let gate = Gate::on(held);
        digits.append(1, held);
        digits.append(2, other);
        ok!(hipStreamSynchronize(other));
        drop(gate);
        assert_eq!(digits.take(), 21);
    }
}

fn each_thread_has_its_own_stream() {
    let gate = Gate::on(hipStreamPerThread);
    thread::spawn(|| gives!(hipSuccess, hipStreamQuery(hipStreamPerThread))).join().unwrap();
    gives!(hipErrorNotReady, hipStreamQuery(hipStreamPerThread));
    drop(gate);
    ok!(hipStreamSynchronize(hipStreamPerThread));
}

fn destroyed_streams_finish_their_work() {
    let (digits, stream) = (Digits::new(), stream(hipStreamNonBlocking));
    let gate = Gate::on(*stream);
    digits.append(7, *stream);
    drop(stream);
    drop(gate);
    assert_eq!(digits.take(), 7);
}

fn callbacks_run_in_order_on_another_thread() {
    static CALLS: Mutex<Vec<(usize, ThreadId)>> = Mutex::new(Vec::new());
    extern "C" fn note(number: *mut c_void) {
        CALLS.lock().unwrap().push((number.addr(), thread::current().id()));
    }
    extern "C" fn note_with_status(_: hipStream_t, status: hipError_t, number: *mut c_void) {
        note(number.wrapping_byte_add(status.0 as usize));
    }
    let stream = stream(hipStreamDefault);
    for number in (0..20).step_by(2) {
        ok!(hipLaunchHostFunc(*stream, Some(note), number as _));
        ok!(hipStreamAddCallback(*stream, Some(note_with_status), (number + 1) as _, 0));
    }
    ok!(hipStreamSynchronize(*stream));
    let (numbers, threads): (Vec<_>, Vec<_>) = CALLS.lock().unwrap().drain(..).unzip();
    assert_eq!(numbers, Vec::from_iter(0..20));
    assert!(!threads.contains(&thread::current().id()));
    gives!(hipErrorInvalidValue, hipLaunchHostFunc(*stream, None, null_mut()));
}

fn values_hold_streams_up() {
    let (waiter, writer) = (stream(hipStreamNonBlocking), stream(hipStreamNonBlocking));
    for (condition, operand, before, after) in [
        (hipStreamWaitValueGte, 5, 4, 6),
        (hipStreamWaitValueEq, 5, 6, 5),
        (hipStreamWaitValueAnd, 0b110, 0b001, 0b011),
        (hipStreamWaitValueNor, !0b110, 0b110, 0b100),
    ] {
        let word = upload::<u64>(&[before]);
        ok!(hipStreamWaitValue64(*waiter, *word, operand, condition, u64::MAX));
        pause();
        gives!(hipErrorNotReady, hipStreamQuery(*waiter));
        ok!(hipStreamWriteValue32(*writer, *word, after, 0));
        ok!(hipStreamSynchronize(*waiter));
        assert_eq!(download::<u64>(*word, 1), [u64::from(after)]);
    }
    gives!(hipErrorInvalidValue, hipStreamWaitValue32(*waiter, *pinned(4), 0, 9, u32::MAX));
}

fn masked_streams_run_work() {
    let digits = Digits::new();
    let stream = Owned(out!(it => hipExtStreamCreateWithCUMask(it, 1, &1)), hipStreamDestroy);
    let mut mask = [0; 32];
    ok!(hipExtStreamGetCUMask(*stream, 32, mask.as_mut_ptr()));
    // NVIDIA grants compute units in groups.
    assert!(mask[0] & 1 == 1 && mask[1..] == [0; 31], "{mask:x?}");
    digits.append(3, *stream);
    ok!(hipStreamSynchronize(*stream));
    assert_eq!(digits.take(), 3);
}

fn long_chains_of_streams_keep_their_order() {
    let (digits, link) = (Digits::new(), event(hipEventDisableTiming));
    let streams = Vec::from_iter((0..300).map(|_| stream(hipStreamNonBlocking)));
    let gate = Gate::on(*streams[0]);
    for (at, stream) in streams.iter().enumerate() {
        ok!(hipStreamWaitEvent(**stream, *link, 0));
        if at % 50 == 0 {
            digits.append(at as u32 / 50 + 1, **stream);
        }
        ok!(hipEventRecord(*link, **stream));
    }
    drop(gate);
    ok!(hipEventSynchronize(*link));
    assert_eq!(download::<u64>(*digits.memory, 1), [123_456]);
}

fn many_threads_lose_no_work() {
    let streams = [hipStreamDefault, hipStreamNonBlocking, hipStreamNonBlocking].map(stream);
    let total = upload(&[0i32]);
    let work = |thread: usize| {
        let (add, done) = (kernel(c"add"), event(hipEventDisableTiming));
        for step in thread..thread + 300 {
            let stream = streams.get(step % 4).map_or(NULL_STREAM, |stream| **stream);
            ok!(hipStreamWaitEvent(stream, *done, 0));
            launch(add, [1, 1], stream, arguments![*total, 1]);
            ok!(hipEventRecord(*done, stream));
            if step % 37 == 0 {
                ok!(hipEventSynchronize(*done));
            }
        }
    };
    thread::scope(|scope| (0..8).for_each(|thread| drop(scope.spawn(move || work(thread)))));
    ok!(hipDeviceSynchronize());
    assert_eq!(download::<i32>(*total, 1), [8 * 300]);
}

fn a_long_backlog_loses_no_work() {
    const WRITES: usize = 40_000;
    let (stream, words) = (stream(hipStreamNonBlocking), pinned(4 * WRITES));
    let gate = Gate::on(*stream);
    thread::scope(|scope| {
        scope.spawn(|| {
            for at in 0..WRITES {
                ok!(hipStreamWriteValue32(*stream, words.wrapping_byte_add(4 * at), at as u32, 0));
            }
        });
        thread::sleep(Duration::from_millis(50));
        drop(gate);
    });
    ok!(hipStreamSynchronize(*stream));
    assert!(on_host::<u32>(*words, WRITES).iter().copied().eq(0..WRITES as u32));
}
