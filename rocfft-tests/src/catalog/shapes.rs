//! Upstream's suites of lengths in one, two and three dimensions.

use super::sweep::{
    COMPLEX, HALF, INTERLEAVED, REAL, SINGLE, Sweep, WITH_HALF, cube, powers, product,
};
use super::{Family, Tier};
use crate::problem::{Kind, Placement, Precision, Problem, Side};

const PRIMES_2D: &[usize] = &[7, 11, 13, 17, 19, 23, 29, 263, 269, 271, 277];

fn bitwise(family: Family) -> Family {
    Family { bitwise: true, ..family }
}

pub(super) fn one_dimension() -> Vec<Family> {
    let (twos, threes, fives) = (powers(2, 30), powers(3, 18), powers(5, 12));
    let primes = [17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97];
    let radices = [7, 11, 13, 49, 52, 84, 104, 112, 208, 343, 2401, 16807];
    let mixed = [
        6, 10, 12, 15, 20, 30, 56, 120, 150, 225, 240, 300, 336, 486, 600, 900, 1250, 1500, 1875,
        2160, 2187, 2250, 2500, 3000, 4000, 12000, 24000, 72000,
    ];
    let taken = [&twos[..], &threes, &fives, &primes, &radices, &mixed].concat();
    let others: Vec<_> = (2..8192).filter(|length| !taken.contains(length)).collect();
    let small = Sweep {
        precisions: SINGLE,
        batches: &[1],
        storages: &INTERLEAVED[..1],
        ..cube(&others, 1)
    };
    let mut families = vec![
        cube(&twos, 1).named("pow2_1D"),
        cube(&twos[..16], 1).precisions(HALF).named("pow2_1D_half"),
        cube(&threes, 1).named("pow3_1D"),
        cube(&fives, 1).named("pow5_1D"),
        cube(&radices, 1).precisions(WITH_HALF).named("radX_1D"),
        cube(&primes, 1).named("prime_1D"),
        cube(&mixed, 1).precisions(WITH_HALF).named("mix_1D"),
        small.named("small_1D"),
    ];
    let strided = |problem: &mut Problem, variant: usize| {
        problem.set_strides(Side::Input, &[2 + variant / 2], 0);
        problem.set_strides(Side::Output, &[2 + variant % 2], 0);
        true
    };
    for (domain, kinds) in [("complex", COMPLEX), ("real", REAL)] {
        let full = Sweep { kinds, ..cube(&[4096, 8192, 524288], 1) };
        let half = Sweep { kinds, precisions: HALF, ..cube(&[4096, 8192], 1) };
        families.push(full.varied(&format!("pow2_1D_stride_{domain}"), 4, strided));
        families.push(half.varied(&format!("pow2_1D_stride_{domain}_half"), 4, strided));
    }
    let columns = [
        ("pow2", &twos[..13]),
        ("pow3", &threes[..8]),
        ("pow5", &fives[..6]),
        ("prime", PRIMES_2D),
    ];
    let columns = columns.map(|(name, lengths)| {
        let sweep = Sweep { kinds: COMPLEX, batches: &[1], ..cube(lengths, 1) };
        sweep.varied(&format!("{name}_1D_complex_batched_2D_strided"), 1, |problem, _| {
            problem.batch = problem.size();
            Side::BOTH.into_iter().for_each(|side| batch_innermost(problem, side));
            true
        })
    });
    families.into_iter().map(bitwise).chain(columns).collect()
}

/// Makes the batch the fastest axis of `side`.
fn batch_innermost(problem: &mut Problem, side: Side) {
    problem.set_strides(side, &[problem.batch], 1);
}

pub(super) fn two_dimensions() -> impl Iterator<Item = Family> {
    let beside_one = [3, 4, 7, 8, 11, 27, 5000, 8000, 8192];
    let families = [
        cube(&powers(2, 13), 2).named("pow2_2D"),
        Sweep::of(product(&[&powers(2, 11), &powers(2, 5)])).precisions(HALF).named("pow2_2D_half"),
        cube(&powers(3, 8), 2).named("pow3_2D"),
        cube(&powers(5, 6), 2).named("pow5_2D"),
        cube(PRIMES_2D, 2).named("prime_2D"),
        cube(&[56, 120, 336, 2160, 5000, 6000, 8000], 2).named("mix_2D"),
        Sweep::of(product(&[&[1], &beside_one])).precisions(WITH_HALF).named("len1_2D"),
        Sweep::of(product(&[&beside_one, &[1]])).precisions(WITH_HALF).named("len1_swap_2D"),
    ];
    families.into_iter().map(bitwise)
}

pub(super) fn three_dimensions() -> impl Iterator<Item = Family> {
    let (twos, threes, primes) = ([4, 8, 16, 32, 128, 256], powers(3, 5), &PRIMES_2D[..7]);
    let inner = [4, 8, 16, 20, 24, 32, 64];
    let inner_batch = |name, sweep| {
        Sweep { batches: &[3, 2, 1], ..sweep }.varied(name, 4, |problem, variant| {
            let sides = Side::BOTH.into_iter().filter(|&side| variant >> side as usize & 1 == 1);
            sides.for_each(|side| batch_innermost(problem, side));
            true
        })
    };
    let families = [
        cube(&twos, 3).named("pow2_3D"),
        cube(&twos[..4], 3).precisions(HALF).named("pow2_3D_half"),
        cube(&threes, 3).named("pow3_3D"),
        cube(&powers(5, 3), 3).named("pow5_3D"),
        cube(primes, 3).named("prime_3D"),
        Sweep::of(product(&[&twos, &threes, primes])).named("mix_3D"),
        cube(&[10, 50, 64, 81, 100, 128, 200, 256], 3).named("sbrc_3D"),
        inner_batch("inner_batch_3D", cube(&inner, 3)),
        inner_batch("inner_batch_3D_half", cube(&inner[..6], 3).precisions(HALF)),
    ];
    families.into_iter().map(bitwise)
}

pub(super) fn emulation() -> impl Iterator<Item = Family> {
    let doubles: [&[usize]; 4] = [&[4], &[27], &[27, 27], &[10000]];
    let singles: [&[usize]; 13] = [
        &[4],
        &[8],
        &[16],
        &[32],
        &[64],
        &[128],
        &[27],
        &[27, 27],
        &[125],
        &[125, 125],
        &[121],
        &[121, 121],
        &[216],
    ];
    let problems = [(Precision::Double, &doubles[..]), (Precision::Single, &singles)].map(
        |(precision, shapes)| {
            shapes.iter().map(move |lengths| {
                Problem::packed(Kind::ComplexForward, lengths, precision, Placement::InPlace, 1)
            })
        },
    );
    let sweep = |lengths: &[usize], rank| {
        Sweep { batches: &[4, 2, 1], ..cube(lengths, rank) }.named(&format!("emulation_{rank}D"))
    };
    let families = [
        Family::listed("emulation_token", problems.into_iter().flatten().collect()),
        sweep(&[2, 3, 5, 16, 17, 29, 32, 64, 75, 128, 200, 256, 288, 298], 1),
        sweep(&[2, 3, 5, 16, 17, 29, 64, 76, 96, 112, 128, 150, 315], 2),
        sweep(&[2, 3, 5, 16, 17, 29, 32, 64, 128, 256], 3),
    ];
    families.into_iter().map(|family| Family { tier: Tier::Emulation, ..family })
}
