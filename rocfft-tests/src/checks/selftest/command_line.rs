//! The options, as users give them.

use std::{env, fs};

use hip_harness::Outcome;

use super::parts::fftw;
use super::{FAILED, PASSED, REFUSED, Run, Table};
use crate::accuracy::Rig;

pub(super) const TESTS: Table = &[
    ("options_describe_one_problem", one_problem),
    ("options_that_are_malformed", malformed),
    ("options_of_every_category", categories),
    ("failure_prints_a_command_that_repeats_it", repeats),
    ("case_too_large_is_ignored", too_large),
    ("report_and_summary", report),
    ("library_by_path", library_by_path),
    ("fftw_that_is_broken_is_an_error", broken_fftw),
    ("fftw_wisdom_is_kept", wisdom),
];

fn one_problem(_: &Rig) -> Outcome {
    let parts = "--length 6 10 -t 2 --precision double -o -b 3 --otype 4 --ostride 2 --idist 64 --ooffset 1 2 --scalefactor -2";
    let token = "real_forward_len_6_10_double_op_batch_3_istride_10_1_R_ostride_12_2_HP_idist_64_odist_72_ioffset_0_0_ooffset_1_2_scale";
    Run::new(&format!("{parts} --printtokens"))?.ends(PASSED, &[token])?;
    Run::new(&format!("{parts} --checkstride --bitwise --reference rustfft"))?
        .ends(PASSED, &["reference: rustfft", "2 passed"])?;
    Run::new("--length 1 -g 2 --fftw_compare false")?
        .ends(PASSED, &["reference: none", "1 passed"])?;
    Ok(())
}

fn malformed(_: &Rig) -> Outcome {
    for (arguments, cause) in [
        ("--token complex_forward_len_8_quad", "half, single, double"),
        ("--test_prob 2", "from 0 to 1"),
        ("--single_epsilon NaN", "a finite number"),
        ("--precision double", "--length"),
        ("--length 8 8 --istride 4 1", "two elements share an address"),
        ("--length 8 --checkstride", "not in place"),
        ("--library /no/such/librocfft.so", "an existing file"),
        ("--length 8 --report /no/such/folder/errors.svg", "cannot write the report"),
    ] {
        Run::new(arguments)?.ends(REFUSED, &[cause])?;
    }
    Ok(())
}

/// Each category's `extra_args` are understood, and select cases.
fn categories(_: &Rig) -> Outcome {
    for category in ["quick", "standard", "bitwise_repro", "multigpu_tests", "ffm-quick"] {
        let list = Run::new("--list")?.with("--category", category).ends(PASSED, &[": test"])?;
        let distributed = list.contains("multi_gpu_slowest");
        require!(
            category != "standard" || !distributed,
            "the standard category has multi-GPU cases"
        );
        require!(category != "multigpu_tests" || distributed, "the multi-GPU category has none");
    }
    Ok(())
}

/// The name is of a case that no sample holds, with a scale factor that its token does not carry.
fn repeats(_: &Rig) -> Outcome {
    let name = "scaling/accuracy_test.vs_fftw/complex_forward_len_34_single_ip_batch_1_istride_1_CI_ostride_1_CI_idist_34_odist_34_ioffset_0_0_ooffset_0_0_scale";
    let first = Run::new(&format!("--single_epsilon 1e-12 --gtest_filter={name}"))?
        .ends(FAILED, &["1 failed"])?;
    let line = |text: &str, mark| {
        text.lines().find(|line| line.contains(mark)).unwrap_or_default().to_owned()
    };
    let command = line(&first, "--exact");
    let arguments =
        command.split_once(" --").map(|(_, rest)| format!("--{rest}")).unwrap_or_default();
    Run::new(&arguments)?.ends(FAILED, &["1 failed", "L2 error", &line(&first, "L2 error")])?;
    Ok(())
}

fn too_large(_: &Rig) -> Outcome {
    Run::new("--length 1048576 1048576")?.ends(FAILED, &["GiB of host memory", "no case ran"])?;
    Run::new("--length 1048576 --R 0.01")?.ends(FAILED, &["the budget is 0.01 GiB"])?;
    Ok(())
}

fn report(_: &Rig) -> Outcome {
    let folder = tempfile::tempdir()?;
    let chart = folder.path().join("errors.svg");
    let run = Run::new("adhoc_stride/")?
        .with("--report", &chart)
        .with("--precompile", folder.path().join("kernels.db"));
    run.ends(PASSED, &["portable half   L2", "portable single Linf", "portable double L2"])?;
    let chart = fs::read_to_string(chart)?;
    let panels_with_dots = chart.lines().filter(|line| line.contains("h0' stroke")).count();
    require!(
        panels_with_dots == 6 && chart.ends_with("</svg>\n"),
        "{panels_with_dots} panels have dots"
    );
    Ok(())
}

fn library_by_path(_: &Rig) -> Outcome {
    let folder = tempfile::tempdir()?;
    let text = folder.path().join("librocfft.so");
    fs::write(&text, "not a library")?;
    Run::new("--length 8")?
        .with("--library", &text)
        .ends(REFUSED, &["cannot use", "librocfft.so"])?;

    let installed = env::current_exe()?.with_file_name("../lib");
    let folder = hip_harness::dependency_folder!(portable_rocfft).unwrap_or(installed);
    let library = folder.join("libportable_rocfft.so");
    let run = Run::new("--length 30 14 -t real_inverse")?.with("--library", library);
    run.ends(PASSED, &["libportable_rocfft.so)", "manual.vs_fftw/library2", "2 passed"])?;
    Ok(())
}

fn broken_fftw(_: &Rig) -> Outcome {
    let root = tempfile::tempdir()?;
    let run =
        |arguments| Ok::<_, anyhow::Error>(Run::new(arguments)?.env("FFTW_ROOT", root.path()));
    run("--length 8")?.ends(REFUSED, &["FFTW_ROOT", "has no lib/libfftw3.so.3"])?;
    fs::write(root.path().join("libfftw3.so.3"), "not a library")?;
    run("--length 8")?.ends(REFUSED, &["libfftw3.so.3 is installed but cannot be used"])?;
    run("--length 8 --reference rustfft")?.ends(PASSED, &["1 passed"])?;
    Ok(())
}

fn wisdom(_: &Rig) -> Outcome {
    fftw()?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("wisdom.txt");
    let run = |precision| {
        Ok::<_, anyhow::Error>(
            Run::new("-w --length 48")?.with("--precision", precision).with("--wisdomfile", &file),
        )
    };
    run("single")?.ends(PASSED, &["1 passed"])?;
    fs::write(&file, format!("\u{feff}{}", fs::read_to_string(&file)?.replace('\n', "\r\n")))?;
    run("double")?.ends(PASSED, &["1 passed"])?;
    let kept = fs::read_to_string(&file)?;
    require!(
        kept.contains("(fftw_") && kept.contains("(fftwf_"),
        "the file lacks a precision:\n{kept}"
    );
    fs::write(&file, "(fftw-9.9 nonsense")?;
    run("double")?.ends(REFUSED, &["is not wisdom"])?;
    Ok(())
}
