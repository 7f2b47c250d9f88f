//! Every injected fault must fail its case, for the right reason.

use clap::ValueEnum;
use hip_harness::Outcome;

use super::{Check, FAILED, Run};
use crate::accuracy::{Extent, Rig};
use crate::bounds::Epsilons;
use crate::data::Generator;
use crate::library::{Fault, Faulty};
use crate::repro::Database;

/// Three transforms whose outputs have gaps.
const TOKEN: &str = "complex_forward_len_64_single_op_batch_3_istride_1_CI_ostride_2_CI_idist_64_odist_140_ioffset_0_0_ooffset_0_0";

/// These run as a user would see them. The others spare a GPU the cost of two more contexts.
const IN_A_NEW_RUN: [Fault; 7] = [
    Fault::WrongTwiddle,
    Fault::SwappedPair,
    Fault::Nan,
    Fault::UnwrittenOutput,
    Fault::NullWrite,
    Fault::Crash,
    Fault::Hang,
];

pub(super) fn checks() -> impl Iterator<Item = Check> {
    let control = Check::new("self_test.passes_without_a_fault", |rig| Ok(verify(rig)?));
    let faults = Fault::value_variants().iter().filter_map(|&fault| {
        let word = fault.to_possible_value()?.get_name().to_owned();
        let name = format!("self_test.catches_{word}");
        Some(if IN_A_NEW_RUN.contains(&fault) {
            Check::new(name, move |_| is_reported(fault, &word)).once()
        } else {
            Check::new(name, move |rig| is_caught(rig, fault))
        })
    });
    std::iter::once(control).chain(faults)
}

/// The accuracy test and the bitwise test of the one problem.
fn verify(rig: &Rig) -> anyhow::Result<()> {
    let problem = &TOKEN.parse()?;
    rig.verify(
        problem,
        Extent { against_reference: true, gaps: true },
        &mut None,
        &mut Vec::new(),
    )?;
    rig.verify_bits(problem, &Database::open(None, rig.generator)?)
}

fn is_caught(rig: &Rig, fault: Fault) -> Outcome {
    let library = &Faulty { inner: rig.library, fault };
    let rig = Rig { library, epsilons: Epsilons::UPSTREAM, generator: Generator::Random, ..*rig };
    let verdict = verify(&rig).map_or_else(|error| format!("{error:#}"), |()| "a pass".into());
    let symptoms = symptoms(fault);
    require!(
        symptoms.iter().all(|symptom| verdict.contains(symptom)),
        "expected {symptoms:?}, got {verdict}"
    );
    Ok(())
}

fn is_reported(fault: Fault, word: &str) -> Outcome {
    let run = Run::new(&format!("--token {TOKEN} --inject {word}"))?;
    let run = if fault == Fault::Hang { run.with("--timeout", "1") } else { run };
    run.ends(FAILED, &[symptoms(fault), &[TOKEN]].concat())?;
    Ok(())
}

fn symptoms(fault: Fault) -> &'static [&'static str] {
    match fault {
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
        Fault::NullWrite => &["1 failed"],
        Fault::Hang => &["time limit"],
        _ => &["first run: L2 error", "(bound 9.186e-5)"],
    }
}
