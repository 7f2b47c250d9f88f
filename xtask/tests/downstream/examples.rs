use super::{Outside, assert_fails_saying, succeed, text};

#[test]
fn saxpy_runs_and_follows_every_change() {
    let saxpy = Outside::example("saxpy");
    succeed(&mut saxpy.cargo("run"));
    let again = text(&succeed(&mut saxpy.cargo("build --verbose")).stderr);
    assert!(again.contains("Fresh saxpy") && !again.contains("Running"), "{again}");

    for (old, new, code) in [
        (", 3)? }", ")? }", "E0061"),
        ("2.0, &x", "2.0f64, &x", "E0308"),
        ("&mut y, 3", "&y, 3", "E0277"),
    ] {
        let _edit = saxpy.edit("src/main.rs", old, new);
        assert_fails_saying(&mut saxpy.cargo("check"), code);
    }
    for (old, new, action, phrase) in [
        ("unsigned n)", "unsigned n, int more)", "check", "E0061"),
        ("+ y[i]", "- y[i]", "run", "[-8.0, -6.0, -4.0]"),
        ("+ y[i]", "+ z[i]", "check", "src/saxpy.hip:3"),
    ] {
        let _edit = saxpy.edit("src/saxpy.hip", old, new);
        assert_fails_saying(&mut saxpy.cargo(action), phrase);
    }

    let renamed = saxpy.edit("build.rs", "\"kernels\"", "\"others\"");
    assert_fails_saying(&mut saxpy.cargo("check"), "build.rs must call");
    drop(renamed);

    // A header that Cargo has never heard of, and then a nearer one of the same name.
    saxpy.write("include/gain.h", "#define GAIN 1\n");
    let _edits = [
        saxpy.edit("build.rs", ".compile", ".include(\"include\").compile"),
        saxpy.edit("src/saxpy.hip", "y[i] = a", "\n#include \"gain.h\"\ny[i] = GAIN * a"),
    ];
    succeed(&mut saxpy.cargo("run"));
    for (header, gain, result) in
        [("include/gain.h", 2, "[14.0, 18.0, 22.0]"), ("src/gain.h", 0, "[10.0, 10.0, 10.0]")]
    {
        saxpy.write(header, &format!("#define GAIN {gain}\n"));
        assert_fails_saying(&mut saxpy.cargo("run"), result);
    }
}

#[test]
#[cfg(unix)]
fn statistics_runs_and_the_jobserver_limits_compilers() {
    let statistics = Outside::example("statistics");
    succeed(&mut statistics.cargo("build"));

    statistics.write("alone", "#!/bin/sh\nmkdir busy && \"$@\" && sleep 0.2 && rmdir busy\n");
    succeed(&mut statistics.command("chmod", "+x alone"));
    // Cargo sets NUM_JOBS too, but here the jobserver alone must hold.
    let main = r#"fn main() { unsafe { std::env::set_var("NUM_JOBS", "8") };"#;
    let _edit = statistics.edit("build.rs", "fn main() {", main);
    let mut run = statistics.cargo("run --jobs 1");
    run.env("HIP_COMPILER_LAUNCHER", statistics.path("alone")).env("HIP_BUILD_CACHE", "off");
    assert!(text(&succeed(&mut run).stdout).contains("right"));
}

#[test]
#[ignore = "needs NVRTC"]
fn a_program_never_moves_to_a_platform_that_it_was_not_built_for() {
    let saxpy = Outside::example("saxpy");
    let _name = saxpy.edit("Cargo.toml", "\"saxpy\"", "\"saxpy-for-gpus\"");
    succeed(saxpy.cargo("build").env("HIP_PLATFORM", "nvidia").env("GPU_TARGETS", "sm_90"));
    let mut program =
        std::process::Command::new(format!("{}/target/debug/saxpy-for-gpus", super::KEPT));
    assert_fails_saying(
        program.env("HIP_PLATFORM", "cpu"),
        "built for sm_90, compute_90, but the device is cpu",
    );
}
