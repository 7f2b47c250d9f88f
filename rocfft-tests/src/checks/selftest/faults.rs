//! Every injected fault must fail its case, for the right reason.

use clap::ValueEnum;
use hip_harness::Outcome;

use super::{Check, FAILED, PASSED, Run};
use crate::library::Fault;

/// Three transforms whose outputs have gaps.
const TOKEN: &str = "complex_forward_len_64_single_op_batch_3_istride_1_CI_ostride_2_CI_idist_64_odist_140_ioffset_0_0_ooffset_0_0";

pub(super) fn checks() -> impl Iterator<Item = Check> {
    let control = Check::new("self_test.passes_without_a_fault", |_| {
        run()?.ends(PASSED, &["2 passed"])?;
        Ok(())
    });
    let faults = Fault::value_variants().iter().filter_map(|&fault| {
        let name = fault.to_possible_value()?.get_name().to_owned();
        Some(Check::new(format!("self_test.catches_{name}"), move |_| catches(fault, &name)))
    });
    std::iter::once(control).chain(faults).map(Check::once)
}

/// Runs the accuracy test and the bitwise test of the one problem.
fn run() -> anyhow::Result<Run> {
    Run::new(&format!("--token {TOKEN} --checkstride --bitwise"))
}

fn catches(fault: Fault, name: &str) -> Outcome {
    let symptoms: &[&str] = match fault {
        Fault::Nan => &["L2 error NaN", "the imaginary part of element [3] of transform 0"],
        Fault::Infinity => &["Linf error inf", "the real part of element [3] of transform 0"],
        Fault::UnwrittenElement => &["first run: L2 error", "element [2] of transform 2"],
        Fault::BadLastElement => {
            &["first run: L2 error", "imaginary part of element [63] of transform 2"]
        }
        Fault::StaleSecondRun | Fault::SkippedSecondRun => &["second run: L2 error"],
        Fault::WrongInverse => &["round trip: L2 error"],
        Fault::GapWrite => &["1 numbers were written into gaps"],
        Fault::Underrun => &["4 bytes were written before buffer"],
        Fault::Overrun => &["4 bytes were written after buffer"],
        Fault::UnstableBit => &["two plans gave different bits"],
        Fault::ErrorStatus => &["the injected error"],
        Fault::Crash => &["SIGABRT"],
        Fault::DeviceFault => &["2 failed"],
        Fault::Hang => &["time limit"],
        _ => &["first run: L2 error", "(bound 9.186e-5)"],
    };
    let run = run()?.with("--inject", name);
    let run = if fault == Fault::Hang { run.with("--timeout", "1") } else { run };
    run.ends(FAILED, &[symptoms, &[TOKEN]].concat())?;
    Ok(())
}
