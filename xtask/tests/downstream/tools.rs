//! `cargo hip`'s commands, on a crate with a planted fault.

use std::fs;

use super::{KEPT, Outside, assert_fails_saying, succeed, text};

const XTASK: &str = env!("CARGO_BIN_EXE_xtask");

/// The saxpy example, with its `main` as a test.
fn tested_saxpy(name: &str) -> Outside {
    let saxpy = Outside::example("saxpy");
    std::mem::forget(saxpy.edit("Cargo.toml", "\"saxpy\"", &format!("{name:?}")));
    std::mem::forget(saxpy.edit("src/main.rs", "fn main()", "#[cfg_attr(test, test)]\nfn main()"));
    saxpy
}

#[test]
#[ignore = "needs GCC's sanitizer libraries, and builds everything twice more"]
fn sanitizers_pass_a_correct_kernel_and_catch_a_wrong_one() {
    let saxpy = tested_saxpy("sanitized");
    let race =
        "for (int n = 0; n < 999999; n++) *(volatile float*)y = 12;\n    if (i < n && i > 0)";
    for (sanitizer, fault, launch, report) in [
        ("address", "if (i <= n)", "Launch::linear(3)", "heap-buffer-overflow"),
        ("thread", race, "Launch::new(16, 1)", "data race"),
    ] {
        let sanitize =
            || saxpy.command(XTASK, &format!("sanitize --stable {sanitizer} -- --nocapture"));
        succeed(&mut sanitize());
        let _edits = [
            saxpy.edit("src/saxpy.hip", "if (i < n)", fault),
            saxpy.edit("src/main.rs", "Launch::linear(3)", launch),
        ];
        assert_fails_saying(&mut sanitize(), report);
        assert_fails_saying(&mut sanitize(), "saxpy.hip:3");
    }
}

#[test]
#[ignore = "needs lcov and LLVM's coverage tools"]
fn coverage_tells_the_lines_that_ran() {
    let saxpy = tested_saxpy("covered");
    let _edit = saxpy.edit(
        "src/saxpy.hip",
        "    if (i < n)",
        "    if (a < 0)\n        y[0] = 0;\n    if (i < n)",
    );
    let printed = text(&succeed(&mut saxpy.command(XTASK, "coverage -- --exact main")).stdout);
    assert!(printed.contains("saxpy.hip") && printed.contains("main.rs"), "{printed}");
    assert!(fs::exists(format!("{KEPT}/target/coverage/html/index.html")).unwrap());

    let report = fs::read_to_string(format!("{KEPT}/target/coverage/lcov.info")).unwrap();
    let kernel = report.split("end_of_record").find(|record| record.contains("saxpy.hip")).unwrap();
    let count =
        |line: u32| kernel.lines().find_map(|entry| entry.strip_prefix(&format!("DA:{line},")));
    assert_eq!(count(4), Some("0"), "{kernel}");
    assert!(count(5).is_some_and(|count| count != "0"), "{kernel}");
}

#[test]
#[ignore = "needs clang-tidy"]
fn tidy_follows_the_package_s_checks() {
    let saxpy = tested_saxpy("tidied");
    saxpy.write(".clang-tidy", "Checks: -*,bugprone-integer-division,misc-redundant-expression");
    succeed(&mut saxpy.command(XTASK, "tidy"));
    let _fault = saxpy.edit("src/saxpy.hip", "a * x[i]", "a * (n / 2) * x[i]");
    let output = saxpy.command(XTASK, "tidy").output().unwrap();
    assert!(!output.status.success() && text(&output.stdout).contains("saxpy.hip:3"));
    let waiver = "[package.metadata.hip]\ntidy-checks = \"-bugprone-*\"\n[dependencies]";
    let _waiver = saxpy.edit("Cargo.toml", "[dependencies]", waiver);
    succeed(&mut saxpy.command(XTASK, "tidy"));
}

#[test]
#[ignore = "needs NVRTC and hipRTC"]
fn a_kernel_that_one_target_lacks_is_reported() {
    let saxpy = tested_saxpy("surveyed");
    let _edit = saxpy.edit(
        "src/saxpy.hip",
        "__global__",
        "#ifndef __gfx942__\n__global__ void rare() {}\n#endif\n__global__",
    );
    let mut kernels = saxpy.command(XTASK, "kernels --everywhere");
    let output =
        kernels.env_remove("HIP_PLATFORM").env("GPU_TARGETS", "gfx942,sm_90").output().unwrap();
    let printed = text(&output.stdout);
    assert!(
        printed.contains("1 on gfx942, 2 on sm_90\n  `rare` is absent on gfx942"),
        "{printed}{}",
        text(&output.stderr)
    );
    assert!(!output.status.success());
}

#[test]
fn a_missing_tool_is_named() {
    let outside = Outside::new();
    let mut tidy = outside.command(XTASK, "tidy");
    assert_fails_saying(
        tidy.env("PATH", "").env("ROCM_PATH", KEPT),
        "install the package clang-tidy",
    );
}
