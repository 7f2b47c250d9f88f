//! Events.

use std::ptr::null_mut;
use std::time::Instant;

use hip_sys::*;

use crate::streams::pause;
use crate::support::*;

tests![
    unrecorded_events_are_complete,
    events_complete_with_their_stream,
    waits_take_the_recording_of_their_time,
    times_span_the_work_between,
    bad_events_are_refused,
];

fn unrecorded_events_are_complete() {
    let (event, stream) = (event(hipEventDefault), stream(hipStreamNonBlocking));
    ok!(hipEventQuery(*event));
    ok!(hipEventSynchronize(*event));
    ok!(hipStreamWaitEvent(*stream, *event, 0));
    ok!(hipStreamSynchronize(*stream));
    gives!(hipErrorInvalidHandle, hipEventElapsedTime(&mut 0.0, *event, *event));
}

fn events_complete_with_their_stream() {
    let (event, stream) = (event(hipEventBlockingSync), stream(hipStreamNonBlocking));
    let first = Gate::on(*stream);
    ok!(hipEventRecord(*event, *stream));
    let second = Gate::on(*stream);
    gives!(hipErrorNotReady, hipEventQuery(*event));
    gives!(hipErrorNotReady, hipEventElapsedTime(&mut 0.0, *event, *event));
    drop(first);
    ok!(hipEventSynchronize(*event));
    gives!(hipErrorNotReady, hipStreamQuery(*stream));
    drop(second);
    ok!(hipStreamSynchronize(*stream));
}

fn waits_take_the_recording_of_their_time() {
    let (digits, event) = (Digits::new(), event(hipEventDisableTiming));
    let [first, second, idle] = [hipStreamNonBlocking; 3].map(stream);
    let gate = Gate::on(*first);
    digits.append(1, *first);
    ok!(hipEventRecord(*event, *first));
    ok!(hipStreamWaitEvent(*second, *event, 0));
    digits.append(2, *second);
    ok!(hipEventRecord(*event, *idle));
    ok!(hipEventSynchronize(*event));
    drop(event);
    pause();
    drop(gate);
    assert_eq!(digits.take(), 12);
}

fn times_span_the_work_between() {
    let ([start, stop], stream) = ([hipEventDefault; 2].map(event), stream(hipStreamNonBlocking));
    let outer = Instant::now();
    ok!(hipEventRecord(*start, *stream));
    ok!(hipEventSynchronize(*start));
    let gate = Gate::on(*stream);
    ok!(hipEventRecord(*stop, *stream));
    pause();
    drop(gate);
    ok!(hipEventSynchronize(*stop));
    let most = outer.elapsed().as_secs_f32() * 1e3 + 0.5;
    let elapsed = out!(milliseconds => hipEventElapsedTime(milliseconds, *start, *stop));
    assert!((4.5..most).contains(&elapsed), "{elapsed} ms, of at most {most}");
    assert_eq!(out!(milliseconds => hipEventElapsedTime(milliseconds, *stop, *start)), -elapsed);
}

fn bad_events_are_refused() {
    let untimed = event(hipEventDisableTiming);
    ok!(hipEventRecord(*untimed, NULL_STREAM));
    ok!(hipEventSynchronize(*untimed));
    gives!(hipErrorInvalidHandle, hipEventElapsedTime(&mut 0.0, *untimed, *untimed));
    gives!(hipErrorInvalidHandle, hipEventRecord(null_mut(), NULL_STREAM));
    gives!(hipErrorInvalidValue, hipEventCreateWithFlags(&mut null_mut(), 0x100));
    gives!(hipErrorInvalidValue, hipEventCreateWithFlags(&mut null_mut(), hipEventInterprocess));
}
