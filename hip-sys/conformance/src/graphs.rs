//! Stream capture, and graphs built and changed by hand.

use std::ffi::c_void;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering};

use hip_sys::*;

use crate::support::*;

tests![
    captured_work_runs_only_when_launched,
    captures_fork_and_join,
    captures_hold_copies_callbacks_and_allocations,
    waiting_spoils_a_capture,
    captures_must_be_whole,
    only_relaxed_captures_allow_allocation,
    edges_decide_the_order,
    children_and_clones_are_copies,
    executables_can_be_updated,
    event_nodes_reach_other_streams,
    bad_graphs_are_refused,
];

type Graph = Owned<hipGraph_t>;

fn capture(stream: hipStream_t, work: impl FnOnce()) -> Graph {
    ok!(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    work();
    Owned(out!(graph => hipStreamEndCapture(stream, graph)), hipGraphDestroy)
}

fn empty_graph() -> Graph {
    Owned(out!(graph => hipGraphCreate(graph, 0)), hipGraphDestroy)
}

fn instantiate(graph: &Graph) -> Owned<hipGraphExec_t> {
    Owned(out!(it => hipGraphInstantiateWithFlags(it, **graph, 0)), hipGraphExecDestroy)
}

fn run(executable: hipGraphExec_t, digits: &Digits) -> u64 {
    ok!(hipGraphLaunch(executable, NULL_STREAM));
    digits.take()
}

/// Gives `act` the parameters of a node that appends a digit.
fn appending<T>(digits: &Digits, digit: u32, act: impl FnOnce(&hipKernelNodeParams) -> T) -> T {
    let one = dim3 { x: 1, y: 1, z: 1 };
    act(&hipKernelNodeParams {
        func: digits.append.cast(),
        gridDim: one,
        blockDim: one,
        kernelParams: arguments![*digits.memory, digit],
        ..Default::default()
    })
}

fn add_digit(
    graph: &Graph,
    digits: &Digits,
    digit: u32,
    after: &[hipGraphNode_t],
) -> hipGraphNode_t {
    let (first, count) = (after.as_ptr(), after.len());
    let add = |it: &_| out!(node => hipGraphAddKernelNode(node, **graph, first, count, it));
    appending(digits, digit, add)
}

fn status(stream: hipStream_t) -> hipStreamCaptureStatus {
    out!(status => hipStreamIsCapturing(stream, status))
}

fn captured_work_runs_only_when_launched() {
    let (digits, stream) = (Digits::new(), stream(hipStreamNonBlocking));
    let executable = instantiate(&capture(*stream, || {
        assert_eq!(status(*stream), hipStreamCaptureStatusActive);
        (1..=3).for_each(|digit| digits.append(digit, *stream));
    }));
    assert_eq!((status(*stream), digits.take()), (hipStreamCaptureStatusNone, 0));
    ok!(hipGraphLaunch(*executable, *stream));
    digits.append(9, *stream);
    ok!(hipGraphLaunch(*executable, *stream));
    drop(executable);
    assert_eq!(digits.take(), 1_239_123);
}

fn captures_fork_and_join() {
    let (digits, nothing, point) =
        (Digits::new(), kernel(c"nothing"), event(hipEventDisableTiming));
    let [main, side] = [hipStreamNonBlocking; 2].map(stream);
    let graph = capture(*main, || {
        digits.append(1, *main);
        ok!(hipEventRecord(*point, *main));
        ok!(hipStreamWaitEvent(*side, *point, 0));
        assert_eq!(status(*side), hipStreamCaptureStatusActive);
        launch(nothing, [1, 1], *main, null_mut());
        digits.append(2, *side);
        ok!(hipEventRecord(*point, *side));
        ok!(hipStreamWaitEvent(*main, *point, 0));
        digits.append(3, *main);
    });
    assert_eq!(status(*side), hipStreamCaptureStatusNone);
    assert_eq!(out!(count => hipGraphGetNodes(*graph, null_mut(), count)), 4);
    assert_eq!(out!(count => hipGraphGetEdges(*graph, null_mut(), null_mut(), count)), 4);
    assert_eq!(run(*instantiate(&graph), &digits), 123);
}

fn captures_hold_copies_callbacks_and_allocations() {
    static SEEN: AtomicU32 = AtomicU32::new(0);
    extern "C" fn add_to_seen(word: *mut c_void) {
        SEEN.fetch_add(on_host::<u32>(word, 1)[0], Ordering::Relaxed);
    }
    let (add, stream, host) = (kernel(c"add"), stream(hipStreamNonBlocking), pinned(4));
    let executable = instantiate(&capture(*stream, || {
        let scratch = out!(scratch => hipMallocAsync(scratch, 4, *stream));
        ok!(hipMemsetD32Async(scratch, 20, 1, *stream));
        launch(add, [1, 1], *stream, arguments![scratch, 1]);
        ok!(hipMemcpyAsync(*host, scratch, 4, hipMemcpyDefault, *stream));
        ok!(hipFreeAsync(scratch, *stream));
        ok!(hipLaunchHostFunc(*stream, Some(add_to_seen), *host));
    }));
    (0..2).for_each(|_| ok!(hipGraphLaunch(*executable, *stream)));
    ok!(hipStreamSynchronize(*stream));
    assert_eq!(SEEN.swap(0, Ordering::Relaxed), 42);
}

/// Begins a capture, does `misuse`, and expects the end to give `verdict`.
#[track_caller]
fn spoil(verdict: hipError_t, misuse: impl FnOnce(hipStream_t)) {
    let stream = stream(hipStreamDefault);
    ok!(hipStreamBeginCapture(*stream, hipStreamCaptureModeGlobal));
    misuse(*stream);
    gives!(verdict, hipStreamEndCapture(*stream, &mut null_mut()));
    assert_eq!(status(*stream), hipStreamCaptureStatusNone);
}

fn waiting_spoils_a_capture() {
    let (memory, point) = (device_memory(4), event(hipEventDefault));
    spoil(hipErrorStreamCaptureInvalidated, |stream| {
        gives!(hipErrorStreamCaptureUnsupported, hipStreamSynchronize(stream));
        assert_eq!(status(stream), hipStreamCaptureStatusInvalidated);
        gives!(hipErrorStreamCaptureInvalidated, hipMemsetAsync(*memory, 0, 4, stream));
    });
    spoil(hipErrorStreamCaptureInvalidated, |_| {
        gives!(hipErrorStreamCaptureImplicit, hipMemsetAsync(*memory, 0, 4, NULL_STREAM));
    });
    spoil(hipErrorStreamCaptureInvalidated, |stream| {
        ok!(hipEventRecord(*point, stream));
        gives!(hipErrorCapturedEvent, hipEventQuery(*point));
    });
}

fn captures_must_be_whole() {
    let (digits, side, point) =
        (Digits::new(), stream(hipStreamNonBlocking), event(hipEventDefault));
    gives!(hipErrorIllegalState, hipStreamEndCapture(*side, &mut null_mut()));
    let mode = hipStreamCaptureModeGlobal;
    gives!(hipErrorStreamCaptureUnsupported, hipStreamBeginCapture(NULL_STREAM, mode));
    spoil(hipErrorStreamCaptureUnjoined, |stream| {
        gives!(hipErrorIllegalState, hipStreamBeginCapture(stream, mode));
        ok!(hipEventRecord(*point, stream));
        ok!(hipStreamWaitEvent(*side, *point, 0));
        digits.append(1, *side);
    });
    ok!(hipEventRecord(*point, *side));
    spoil(hipErrorStreamCaptureInvalidated, |stream| {
        gives!(hipErrorStreamCaptureIsolation, hipStreamWaitEvent(stream, *point, 0));
    });
}

fn only_relaxed_captures_allow_allocation() {
    spoil(hipErrorStreamCaptureInvalidated, |_| {
        gives!(hipErrorStreamCaptureUnsupported, hipMalloc(&mut null_mut(), 4));
    });
    let stream = stream(hipStreamNonBlocking);
    ok!(hipStreamBeginCapture(*stream, hipStreamCaptureModeRelaxed));
    let _memory = device_memory(4);
    ok!(hipGraphDestroy(out!(graph => hipStreamEndCapture(*stream, graph))));
}

fn edges_decide_the_order() {
    let (digits, graph) = (Digits::new(), empty_graph());
    let [one, two, three] = [1, 2, 3].map(|digit| add_digit(&graph, &digits, digit, &[]));
    ok!(hipGraphAddDependencies(*graph, [three, one].as_ptr(), [one, two].as_ptr(), 2));
    assert_eq!(run(*instantiate(&graph), &digits), 312);
    assert_eq!(out!(root => hipGraphGetRootNodes(*graph, root, &mut 1)), three);
    assert_eq!(out!(next => hipGraphNodeGetDependentNodes(one, next, &mut 1)), two);
    assert_eq!(out!(kind => hipGraphNodeGetType(one, kind)), hipGraphNodeTypeKernel);

    ok!(hipGraphDestroyNode(three));
    ok!(hipGraphRemoveDependencies(*graph, &one, &two, 1));
    ok!(hipGraphAddDependencies(*graph, &two, &one, 1));
    assert_eq!(run(*instantiate(&graph), &digits), 21);
}

fn children_and_clones_are_copies() {
    let (digits, child, parent) = (Digits::new(), empty_graph(), empty_graph());
    let five = add_digit(&child, &digits, 5, &[]);
    let first = add_digit(&parent, &digits, 1, &[]);
    let middle = out!(node => hipGraphAddChildGraphNode(node, *parent, &first, 1, *child));
    let clone = Owned(out!(clone => hipGraphClone(clone, *parent)), hipGraphDestroy);
    add_digit(&child, &digits, 6, &[five]);
    add_digit(&parent, &digits, 2, &[middle]);
    assert_eq!(run(*instantiate(&parent), &digits), 152);
    assert_eq!(run(*instantiate(&clone), &digits), 15);
}

fn executables_can_be_updated() {
    let (digits, graph) = (Digits::new(), empty_graph());
    let node = add_digit(&graph, &digits, 1, &[]);
    let executable = instantiate(&graph);
    appending(&digits, 2, |new| ok!(hipGraphKernelNodeSetParams(node, new)));
    ok!(hipGraphLaunch(*executable, NULL_STREAM));
    appending(&digits, 3, |new| ok!(hipGraphExecKernelNodeSetParams(*executable, node, new)));
    assert_eq!(run(*executable, &digits), 13);

    let (mut culprit, mut verdict) = (null_mut(), hipGraphExecUpdateError);
    ok!(hipGraphExecUpdate(*executable, *graph, &mut culprit, &mut verdict));
    assert_eq!(run(*executable, &digits), 2);
    add_digit(&graph, &digits, 4, &[node]);
    let refused = hipErrorGraphExecUpdateFailure;
    gives!(refused, hipGraphExecUpdate(*executable, *graph, &mut culprit, &mut verdict));
    assert_eq!(verdict, hipGraphExecUpdateErrorTopologyChanged);
}

fn event_nodes_reach_other_streams() {
    let (digits, graph) = (Digits::new(), empty_graph());
    let [before, after] = [hipEventDisableTiming; 2].map(event);
    let [first, second, third] = [hipStreamNonBlocking; 3].map(stream);
    let wait = out!(node => hipGraphAddEventWaitNode(node, *graph, null(), 0, *before));
    let two = add_digit(&graph, &digits, 2, &[wait]);
    ok!(hipGraphAddEventRecordNode(&mut null_mut(), *graph, &two, 1, *after));
    let executable = instantiate(&graph);

    let gate = Gate::on(*first);
    digits.append(1, *first);
    ok!(hipEventRecord(*before, *first));
    ok!(hipGraphLaunch(*executable, *second));
    ok!(hipStreamWaitEvent(*third, *after, 0));
    digits.append(3, *third);
    crate::streams::pause();
    drop(gate);
    assert_eq!(digits.take(), 123);
}

fn bad_graphs_are_refused() {
    let (graph, other) = (empty_graph(), empty_graph());
    let first = out!(node => hipGraphAddEmptyNode(node, *graph, null(), 0));
    let second = out!(node => hipGraphAddEmptyNode(node, *graph, &first, 1));
    gives!(hipErrorInvalidValue, hipGraphAddEmptyNode(&mut null_mut(), *other, &first, 1));
    gives!(hipErrorInvalidValue, hipGraphAddDependencies(*graph, &first, &second, 1));
    gives!(hipErrorInvalidValue, hipGraphRemoveDependencies(*graph, &second, &first, 1));
    ok!(hipGraphAddDependencies(*graph, &second, &first, 1));
    gives!(hipErrorInvalidValue, hipGraphInstantiateWithFlags(&mut null_mut(), *graph, 0));
    gives!(hipErrorInvalidValue, hipGraphLaunch(null_mut(), NULL_STREAM));
}
