//! Each planted bug in `bugs.hip` is reported, with its place.

use crate::{CHECKING, PROGRAM, Run, Settings, WARPS_OF_64, command, run, run_sanitized};

fn arguments(kernel: &str) -> String {
    format!("run bugs.hip {kernel} 2 64 --shared-bytes 256")
}

fn launch(kernel: &str, settings: Settings) -> Run {
    run(&arguments(kernel), settings)
}

/// The number of the line that ends in this comment.
fn line(comment: &str) -> usize {
    let mut lines = include_str!("bugs.hip").lines();
    lines.position(|line| line.ends_with(&format!("// {comment}"))).unwrap() + 1
}

#[test]
fn barrier_in_each_branch() {
    launch("barrier_in_each_branch", &[]).assert_reports(&[
        "kernel `barrier_in_each_branch(int*)`, block [1, 0, 0], thread [0, 0, 0]",
        &format!("divergent barrier: it waits at line {}", line("one barrier")),
        &format!("thread [40, 0, 0] waits at the barrier at line {}", line("other barrier")),
    ]);
}

#[test]
fn barrier_that_some_skip() {
    let wait = format!("divergent barrier: it waits at line {}", line("skipped barrier"));
    launch("barrier_that_some_skip", CHECKING).assert_reports(&[&wait, "[16, 0, 0] went past it"]);
}

#[test]
fn mask_names_a_waiting_lane() {
    let wait = format!("thread [0, 0, 0]: warp deadlock: it waits at line {}", line("half a warp"));
    launch("mask_names_a_waiting_lane", &[])
        .assert_reports(&[&wait, "thread [16, 0, 0] waits at the barrier"]);
}

#[test]
fn mask_assumes_32_lanes() {
    assert_eq!(launch("mask_assumes_32_lanes", &[]).values()[63], -1);
    launch("mask_assumes_32_lanes", WARPS_OF_64)
        .assert_reports(&["thread [32, 0, 0]", "leaves out its own lane"]);
}

#[test]
fn grid_sync_in_plain_launch() {
    launch("grid_sync_in_plain_launch", &[]).assert_reports(&["needs hipLaunchCooperativeKernel"]);
}

#[test]
fn endless_recursion() {
    launch("endless_recursion", &[])
        .assert_reports(&["block [1, 0, 0], thread [9, 0, 0]: stack overflow"]);
}

#[test]
fn wild_pointer() {
    launch("wild_pointer", &[])
        .assert_reports(&["block [1, 0, 0], thread [33, 0, 0]: illegal address 0x40"]);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "only x86-64 traps on division by zero")]
fn division_by_zero() {
    launch("division_by_zero", &[]).assert_reports(&["integer division by zero"]);
}

#[test]
fn failed_assertion() {
    let place = format!("bugs.hip:{}: Assertion", line("assertion"));
    launch("failed_assertion", &[]).assert_reports(&["block [1, 0, 0], thread [6, 0, 0]", &place]);
}

#[test]
fn too_much_shared() {
    launch("too_much_shared", CHECKING).assert_reports(&["72256 bytes of shared memory"]);
}

#[test]
fn accesses_out_of_bounds() {
    for (kernel, comment) in [
        ("past_global", "past global"),
        ("past_static_shared", "past static"),
        ("past_dynamic_shared", "past dynamic"),
    ] {
        run_sanitized(&arguments(kernel), "address")
            .assert_reports(&["AddressSanitizer", &format!("bugs.hip:{}", line(comment))]);
    }
}

#[test]
fn race_between_blocks() {
    // A cooperative launch gives each block a host thread, however many cores there are.
    run_sanitized("run bugs.hip race_between_blocks 2 1 --cooperative", "thread")
        .assert_reports(&["ThreadSanitizer: data race", &format!("bugs.hip:{}", line("race"))]);
}

#[test]
fn missing_barrier() {
    assert_eq!(launch("missing_barrier", &[]).values(), [1; 128]);
    let with_seed = |seed| launch("missing_barrier", &[("HIP_CPU_CHECK", seed)]).values();
    assert!(with_seed("1").contains(&-1));
    assert_eq!(with_seed("1"), with_seed("1"));
    assert_ne!(with_seed("1"), with_seed("2"));
}

#[test]
fn unset_shared() {
    assert_eq!(launch("unset_shared", CHECKING).values(), [1; 128]);
}

#[test]
#[ignore = "needs gdb"]
fn a_debugger_stops_on_a_kernel_line() {
    let place = format!("bugs.hip:{}", line("past global"));
    let mut gdb = command("gdb", &[]);
    for step in ["set breakpoint pending on", &format!("break {place}"), "run"] {
        gdb.args(["-ex", step]);
    }
    gdb.args(["-batch", "--args", PROGRAM]).args(arguments("past_global").split(' '));
    let said = String::from_utf8(gdb.output().unwrap().stdout).unwrap();
    let mut stops =
        said.lines().filter(|line| line.contains("Breakpoint 1") && line.contains(" at "));
    assert!(stops.any(|line| line.ends_with(&place)), "{said}");
}
