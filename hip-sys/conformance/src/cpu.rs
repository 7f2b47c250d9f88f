//! What the CPU platform promises beyond a GPU's runtime.

use std::ffi::c_void;
use std::process::Command;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use hip_sys::*;

use crate::support::*;

tests![
    memory_is_limited_and_accounted: Cpu("HIP_CPU_MEMORY_MIB", "16"),
    queued_frees_make_room: Cpu("HIP_CPU_MEMORY_MIB", "16"),
    fresh_memory_is_poisoned: Cpu("HIP_CPU_CHECK", "1"),
    bad_settings_are_named: DEFAULTS,
    filters_hide_virtual_devices: DEFAULTS,
    stale_handles_are_errors: DEFAULTS,
    overruns_by_one_byte_are_explained: DEFAULTS,
    faults_are_explained_and_survived: DEFAULTS,
    callbacks_cannot_wait_for_their_stream: DEFAULTS,
    urgent_kernels_start_first: DEFAULTS,
    idle_threads_sleep: DEFAULTS,
];

const DEFAULTS: Needs = Needs::Cpu("HIP_CPU_DEVICES", "1");
const FILTER: &str = "HIP_VISIBLE_DEVICES";
const MIB: usize = 1 << 20;

#[track_caller]
fn assert_detail_has(words: &str) {
    let detail = take_error_detail().unwrap_or_default();
    assert!(detail.contains(words), "{detail}");
}

fn free_bytes() -> usize {
    out!(free => hipMemGetInfo(free, &mut 0))
}

fn memory_is_limited_and_accounted() {
    let most = device_memory(15 * MIB);
    assert_eq!(free_bytes(), MIB);
    gives!(hipErrorOutOfMemory, hipMalloc(&mut null_mut(), MIB + 1));
    assert_detail_has("1048576 of 16777216 are free");
    drop((most, device_memory(MIB), pinned(32 * MIB)));
    assert_eq!(free_bytes(), 16 * MIB);
}

fn queued_frees_make_room() {
    let stream = stream(hipStreamNonBlocking);
    // Each size differs, so no block can be reused.
    for mib in 9..16 {
        let memory = out!(memory => hipMallocAsync(memory, mib * MIB, *stream));
        ok!(hipMemsetAsync(memory, 0, mib * MIB, *stream));
        ok!(hipFreeAsync(memory, *stream));
    }
    drop(device_memory(16 * MIB));
}

fn fresh_memory_is_poisoned() {
    drop(upload(&[0f32; 8]));
    let pooled = Owned(out!(memory => hipMallocAsync(memory, 32, NULL_STREAM)), hipFree);
    for memory in [device_memory(32), pooled] {
        let values = download::<f32>(*memory, 8);
        assert!(values.iter().all(|value| value.is_nan()), "{values:?}");
    }
}

/// Runs a test that needs two devices with more variables set. Gives all that it printed.
fn peer_test_with(variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.envs(variables.iter().copied()).arg("peers_share").output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn bad_settings_are_named() {
    for (name, value) in [("HIP_CPU_DEVICES", "0"), ("HIP_CPU_MEMORY_MIB", "4G"), (FILTER, "7,0")] {
        let said = peer_test_with(&[(name, value)]);
        assert!(said.contains(&format!("{name} is `{value}`")), "{said}");
    }
}

fn filters_hide_virtual_devices() {
    for (list, outcome) in [("0,9,1", "needs two devices"), ("1, 0", "1 passed")] {
        let said = peer_test_with(&[(FILTER, list), ("HIP_CPU_DEVICES", "2")]);
        assert!(said.contains(outcome), "{said}");
    }
}

fn stale_handles_are_errors() {
    let (stream, event, module) = (*stream(0), *event(0), *load(code_object()));
    gives!(hipErrorInvalidHandle, hipStreamSynchronize(stream));
    gives!(hipErrorInvalidHandle, hipEventRecord(event, NULL_STREAM));
    gives!(hipErrorInvalidHandle, hipModuleUnload(module));
    gives!(hipErrorInvalidHandle, hipEventQuery(crate::support::stream(0).cast()));
}

fn overruns_by_one_byte_are_explained() {
    let memory = device_memory(100);
    gives!(hipErrorInvalidValue, hipMemset(memory.wrapping_byte_add(60), 0, 41));
    assert_detail_has("41 bytes at offset 60 overrun an allocation of 100");
}

fn faults_are_explained_and_survived() {
    let (check, digits) = (kernel(c"require_positive"), Digits::new());
    let [faulty, dependent, bystander] = [hipStreamNonBlocking; 3].map(stream);
    let done = event(hipEventDefault);
    launch(check, [1, 1], *faulty, arguments![0]);
    ok!(hipEventRecord(*done, *faulty));
    ok!(hipStreamWaitEvent(*dependent, *done, 0));
    ok!(hipStreamSynchronize(*bystander));
    gives!(hipErrorAssert, hipStreamSynchronize(*dependent));
    assert_detail_has("require_positive");
    drop(faulty);
    gives!(hipErrorAssert, hipDeviceSynchronize());
    digits.append(5, *dependent);
    assert_eq!(digits.take(), 5);
}

fn callbacks_cannot_wait_for_their_stream() {
    static RESULT: AtomicU32 = AtomicU32::new(0);
    extern "C" fn wait(_: *mut c_void) {
        RESULT.store(call!(hipDeviceSynchronize()).0, Ordering::Relaxed);
    }
    ok!(hipLaunchHostFunc(NULL_STREAM, Some(wait), null_mut()));
    ok!(hipDeviceSynchronize());
    assert_eq!(hipError_t(RESULT.load(Ordering::Relaxed)), hipErrorIllegalState);
}

fn urgent_kernels_start_first() {
    let (meet, arrived) = (kernel(c"await_second"), pinned(4));
    // SAFETY: the word is aligned and outlives this.
    let word = unsafe { AtomicU32::from_ptr(arrived.cast()) };
    let [urgent, idle] = [-1, 1].map(|priority| {
        let stream = out!(it => hipStreamCreateWithPriority(it, hipStreamNonBlocking, priority));
        Owned(stream, hipStreamDestroy)
    });
    launch(meet, [1, 1], *urgent, arguments![*arrived]);
    while word.load(Ordering::Acquire) == 0 {
        thread::yield_now();
    }
    // It gives way, but not for ever: the urgent kernel is waiting for it.
    let start = Instant::now();
    launch(kernel(c"add"), [1, 1], *idle, arguments![*arrived, 1]);
    ok!(hipDeviceSynchronize());
    assert!(start.elapsed() >= Duration::from_millis(50));
}

fn idle_threads_sleep() {
    // The number of times that the runtime's threads have been given a core.
    let runs = || -> Vec<String> {
        let tasks = fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path());
        let ours =
            tasks.filter(|it| fs::read(it.join("comm")).is_ok_and(|it| it.starts_with(b"hip-s")));
        let switches = |status: String| status.lines().filter(|it| it.contains("ctxt")).collect();
        ours.filter_map(|task| fs::read_to_string(task.join("status")).ok()).map(switches).collect()
    };
    drop(Gate::on(NULL_STREAM));
    ok!(hipDeviceSynchronize());
    let is_still = |_| {
        let before = runs();
        thread::sleep(Duration::from_millis(50));
        !before.is_empty() && before == runs()
    };
    assert!((0..40).any(is_still));
}
