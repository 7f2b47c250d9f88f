//! Tokens, bounds, inputs, references and the catalog.

use std::f64::consts::TAU;
use std::fs;

use hip_harness::{Outcome, Stop};

use super::Table;
use crate::accuracy::Rig;
use crate::bounds::{Epsilons, Errors};
use crate::catalog::{self, Sampling};
use crate::checks::{header, plain};
use crate::data::{Generator, Packed};
use crate::problem::{Kind, Placement, Precision, Problem, Side, Word};
use crate::reference::{Choice, Reference};

pub(super) const TESTS: Table = &[
    ("tokens_of_upstream", upstream_tokens),
    ("tokens_that_are_malformed", malformed_tokens),
    ("tokens_mutated_at_random", mutated_tokens),
    ("bounds_are_upstreams", bounds),
    ("inputs_are_uniform", uniform_inputs),
    ("fixed_sample_covers_every_suite", fixed_sample),
    ("rustfft_matches_the_definition", |rig| {
        matches_definition(rig, &Reference::load(Choice::Rustfft, None)?)
    }),
    ("fftw_matches_the_definition", |rig| matches_definition(rig, &fftw()?)),
    ("c_header_check_can_fail", header_check),
];

pub(super) fn fftw() -> Result<Reference, Stop> {
    let reference = Reference::load(Choice::Auto, None)?;
    if reference.to_string().starts_with("fftw") {
        Ok(reference)
    } else {
        Err(Stop::ignore("needs FFTW"))
    }
}

const TOKENS: [&str; 5] = [
    "complex_inverse_len_256_single_ip_batch_1_istride_1_CI_ostride_1_CI_idist_256_odist_256_ioffset_0_0_ooffset_0_0",
    "complex_forward_len_512_64_single_ip_batch_3_istride_192_3_CI_ostride_192_3_CI_idist_1_odist_1_ioffset_0_0_ooffset_0_0",
    "real_forward_len_8192_single_ip_batch_65537_istride_1_R_ostride_1_HI_idist_8194_odist_4097_ioffset_0_0_ooffset_0_0",
    "real_forward_len_520_half_op_batch_2_istride_1_R_ostride_1_HI_idist_520_odist_261_ioffset_0_0_ooffset_0_0_CB_scale_multigpu_2",
    "complex_forward_len_8_double_op_batch_1_ifield_brick_lower_0_0_upper_1_4_stride_4_1_dev_0_brick_lower_0_4_upper_1_8_stride_4_1_rank_1_dev_1_ostride_1_CI_odist_8_ooffset_0_0",
];

fn upstream_tokens(_: &Rig) -> Outcome {
    for token in TOKENS {
        let printed = format!("{token}\r\n").parse::<Problem>()?.to_string();
        require!(printed == token, "{token} prints as {printed}");
    }
    let padded =
        Problem::packed(Kind::RealForward, &[8192], Precision::Single, Placement::InPlace, 65537);
    require!(padded.to_string() == TOKENS[2], "the default layout is {padded}");
    let unset = TOKENS[0].replace("CI", "UN").replace("dist_256", "dist_0").parse::<Problem>()?;
    require!(unset.to_string() == TOKENS[0], "unset parts became {unset}");
    Ok(())
}

fn malformed_tokens(_: &Rig) -> Outcome {
    let long = "_1".repeat(40_000);
    for (token, from, to, cause) in [
        (0, "complex_inverse", "complex", "expected one of complex_forward"),
        (0, "len_256", "len", "a number after `len`"),
        (0, "len_256", "len_0", "at least 1"),
        (0, "len_256", "len_2_2_2_2", "1 to 3 lengths"),
        (0, "len_256", "len_99999999999999999999", "no valid len"),
        (0, "len_256", "len_4294967296_4294967296_9", "more than 2^48"),
        (0, "single", "quad", "half, single, double at `quad"),
        (0, "_CI_ostride", "_R_ostride", "takes CI here, not R"),
        (0, "_ooffset_0_0", "", "expected `ooffset`, but the token ends"),
        (0, "ooffset_0_0", "ooffset_0_0_CC", "the end of the token at `CC`"),
        (0, "_256", long.as_str(), "at most 65536 bytes"),
        (1, "istride_192_3", "istride_1_192_3", "3 strides for 2 lengths"),
        (1, "batch_3", "batch_4", "two elements share an address"),
        (2, "idist_8194", "idist_8192", "cannot be used in place"),
        (4, "upper_1_4", "upper_1_5", "bricks 0 and 1 overlap"),
        (4, "upper_1_4", "upper_1_3", "do not cover"),
    ] {
        let outcome = TOKENS[token]
            .replace(from, to)
            .parse::<Problem>()
            .map_err(|error| format!("{error:#}"));
        require!(
            outcome.as_ref().is_err_and(|error| error.contains(cause)),
            "expected {cause:?}, got {outcome:?}"
        );
    }
    Ok(())
}

/// Whatever the text, parsing does not panic, and what it accepts can be laid out and printed back.
fn mutated_tokens(_: &Rig) -> Outcome {
    let mut random = fastrand::Rng::with_seed(2);
    let odd = [
        "0",
        "1",
        "2",
        "7",
        "",
        "é",
        "281474976710655",
        "9223372036854775808",
        "18446744073709551615",
    ];
    let mut accepted = 0;
    for _ in 0..30_000 {
        let mut words: Vec<_> = TOKENS[random.usize(..TOKENS.len())].split('_').collect();
        for _ in 0..random.usize(1..4) {
            let (at, from) = (random.usize(..words.len()), random.usize(..words.len()));
            match random.u8(..6) {
                0 => drop(words.remove(at)),
                1 => words.insert(at, words[from]),
                _ => words[at] = odd[random.usize(..odd.len())],
            }
        }
        if let Ok(problem) = words.join("_").parse::<Problem>() {
            require!(
                problem.to_string().parse::<Problem>()? == problem,
                "{problem} changes when printed"
            );
            let held: usize = problem
                .pieces(Side::Output)
                .iter()
                .map(|piece| piece.count().min(piece.span()))
                .sum();
            require!(
                held == problem.scalars(Side::Output),
                "the pieces of {problem} hold {held} numbers"
            );
            accepted += 1;
        }
    }
    require!(accepted > 300, "only {accepted} mutants were valid");
    Ok(())
}

fn bounds(_: &Rig) -> Outcome {
    let bounds = Epsilons::UPSTREAM.bounds(Precision::Single, 65536);
    require!(
        bounds.l2 == 1.5e-4 && (bounds.linf - 4.158_883e-4).abs() < 1e-10,
        "the bounds are {bounds:?}"
    );
    let within = |l2, linf| Errors { l2, linf }.within(bounds);
    require!(within(1.4e-4, bounds.linf), "Linf may equal its bound");
    require!(
        !within(bounds.l2, 0.0) && !within(0.0, 4.2e-4),
        "an error at or over its bound passed"
    );
    require!(!within(f64::NAN, 0.0) && !within(0.0, f64::NAN), "NaN passed");
    Ok(())
}

fn uniform_inputs(rig: &Rig) -> Outcome {
    for (&(precision, word), generator) in
        Precision::WORDS.iter().flat_map(|p| [(p, Generator::Random), (p, Generator::Ramp)])
    {
        let problem = Problem { precision, ..plain(&[50_001]) };
        let values = Packed::generate(rig.stream, &problem, generator)?
            .download(&problem, Side::Input)?
            .into_f64();
        require!(
            values.iter().all(|value| (-0.5..0.5).contains(value)),
            "a {word} input is out of range"
        );
        let mut tenths = [0; 10];
        values.iter().for_each(|value| tenths[((value + 0.5) * 10.0) as usize] += 1);
        require!(
            tenths.iter().all(|count| (9_500..10_500).contains(count)),
            "{word} {generator:?}: {tenths:?}"
        );
    }
    Ok(())
}

fn fixed_sample(_: &Rig) -> Outcome {
    let sampling = Sampling::default();
    let mut total = 0;
    for family in catalog::families(4, 0) {
        let count = sampling.choose(&family, false).len();
        require!(count > 0, "the sample has nothing of {}", family.name);
        total += count;
    }
    require!(total >= 2000, "the sample has {total} problems");
    Ok(())
}

/// Compares a reference with the sum that defines the transform.
fn matches_definition(rig: &Rig, reference: &Reference) -> Outcome {
    for lengths in [&[1][..], &[2], &[17], &[24], &[5, 6], &[6, 5], &[3, 4, 5], &[4, 1, 6]] {
        for (&(kind, _), precision) in Kind::WORDS
            .iter()
            .flat_map(|kind| [(kind, Precision::Single), (kind, Precision::Double)])
        {
            let problem = Problem::packed(kind, lengths, precision, Placement::OutOfPlace, 2);
            let input = Packed::generate(rig.stream, &problem, Generator::Random)?
                .download(&problem, Side::Input)?;
            let output = reference.transform(&problem, input.clone(), 2)?.into_f64();
            let (mut from, mut to) = (input.into_f64(), output);
            let mut forward = problem.clone();
            if kind == Kind::RealInverse {
                // Its input is the forward transform of its output, over N.
                (from, to) = (to.iter().map(|value| value / problem.size() as f64).collect(), from);
                forward = problem.inverse();
            }
            let error = by_definition(&forward, &from)
                .iter()
                .zip(&to)
                .map(|(a, b)| (a - b).abs())
                .sum::<f64>();
            let bound = if precision == Precision::Double { 1e-11 } else { 1e-3 };
            require!(error < bound, "{reference} is off by {error:.3e} in all, on {problem}");
        }
    }
    Ok(())
}

fn by_definition(problem: &Problem, input: &[f64]) -> Vec<f64> {
    let (size, width) = (problem.size(), problem.input.array.components());
    let sign = if problem.kind.is_forward() { -TAU } else { TAU };
    let extents = problem.extents(Side::Output);
    let turns = |mut sample: usize, mut bin: usize| {
        let axes = problem.lengths.iter().zip(&extents).rev().map(|(&length, &extent)| {
            let product = (sample % length) * (bin % extent) % length;
            (sample, bin) = (sample / length, bin / extent);
            product as f64 / length as f64
        });
        axes.sum::<f64>()
    };
    let bin = |samples: &[f64], bin| {
        samples.chunks(width).enumerate().fold([0.0; 2], |[re, im], (sample, parts)| {
            let ((sin, cos), a, b) =
                ((sign * turns(sample, bin)).sin_cos(), parts[0], *parts.get(1).unwrap_or(&0.0));
            [re + a * cos - b * sin, im + a * sin + b * cos]
        })
    };
    let bins = extents.iter().product();
    input
        .chunks(size * width)
        .flat_map(|samples| (0..bins).flat_map(move |index| bin(samples, index)))
        .collect()
}

fn header_check(_: &Rig) -> Outcome {
    let include = tempfile::tempdir()?;
    let folder = include.path().join("rocfft");
    fs::create_dir(&folder)?;
    let check = |patch: u32, header: &str| {
        let version = [("major", 1), ("minor", 0), ("patch", patch)];
        let defines =
            version.map(|(part, number)| format!("#define rocfft_version_{part}\t{number}\r\n"));
        fs::write(folder.join("rocfft-version.h"), defines.concat())?;
        fs::write(folder.join("rocfft.h"), header)?;
        header::compiles_as_c(include.path())
    };
    check(38, "#include <stddef.h>\nsize_t rocfft_size(void);")?;
    require!(
        matches!(check(38, "size_t rocfft_size(void);"), Err(Stop::Failed(_))),
        "a missing include passed"
    );
    require!(
        matches!(check(37, "#include <cstddef>"), Err(Stop::Ignored(_))),
        "an old header was compiled"
    );
    Ok(())
}
