//! Correct kernels give the right results and raise no report, under every setting.

use crate::{CHECKING, Run, WARPS_OF_64, run, run_sanitized};

const KERNELS: [&str; 13] = [
    "predicate_barriers",
    "early_returns",
    "partial_warps",
    "reconvergence",
    "uneven_loop",
    "dynamic_shared",
    "atomics",
    "spin_within_block",
    "tiles",
    "grid_sync --cooperative",
    "small_floats",
    "math",
    "hidden_index",
];

fn check_all(threads: usize, run: impl Fn(&str) -> Run) {
    for kernel in KERNELS {
        let run =
            run(&format!("run correct.hip {kernel} 3 {threads} --shared-bytes {}", 4 * threads));
        assert_eq!(run.values(), vec![1; 3 * threads], "{kernel} with {threads} threads");
    }
}

#[test]
fn for_both_warp_sizes_and_in_any_order() {
    for settings in [&[], WARPS_OF_64, CHECKING] {
        check_all(70, |arguments| run(arguments, settings));
    }
    check_all(1024, |arguments| run(arguments, &[]));
}

#[test]
fn under_address_sanitizer() {
    check_all(70, |arguments| run_sanitized(arguments, "address"));
}

#[test]
fn printf_is_flushed_when_the_kernel_ends() {
    assert!(run("run correct.hip prints 2 4", &[]).stdout.starts_with("hello 2.5\n["));
}

#[test]
fn the_warp_size_is_a_setting() {
    let arguments = "run correct.hip warp_size 1 1";
    assert_eq!(run(arguments, &[]).values(), [32]);
    assert_eq!(run(arguments, WARPS_OF_64).values(), [64]);
    run(arguments, &[("HIP_CPU_WARP_SIZE", "48")]).assert_reports(&["\"48\"", "32 or 64"]);
}

#[test]
fn launch_limits_are_enforced() {
    assert_eq!(run("run correct.hip bounded 1 64", &[]).values(), [1; 64]);
    for launch in [
        "bounded 1 65",
        "warp_size 1 1025",
        "warp_size 1 1 --shared-bytes 65537",
        "warp_size 1000000 1 --cooperative",
    ] {
        run(&format!("run correct.hip {launch}"), &[]).assert_reports(&["Launch"]);
    }
}

#[test]
fn splitting_changes_no_result() {
    let names = include_str!("split.hip").lines().filter_map(|line| line.strip_prefix("KERNEL("));
    for kernel in names.map(|rest| rest.trim_end_matches(") {")) {
        let run = run(&format!("run split.hip {kernel} 3 70"), &[]);
        assert_eq!(run.values(), [1; 210], "{kernel}");
    }
}
