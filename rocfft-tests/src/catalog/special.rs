//! The suites about layouts, features and past failures.

use super::sweep::{COMPLEX, IN_PLACE, INTERLEAVED, OUT_OF_PLACE, REAL, SINGLE, Sweep, WITH_HALF};
use super::{Family, SUITE_SCALE, Tier};
use crate::problem::Kind::{ComplexForward, ComplexInverse, RealForward, RealInverse};
use crate::problem::Placement::{InPlace, OutOfPlace};
use crate::problem::Precision::{Double, Single};
use crate::problem::{ArrayType, Problem, Side};

/// A sweep of shapes written like `8 4x23`.
fn sweep(shapes: &str) -> Sweep {
    let length = |text: &str| text.parse().expect("the lists hold numbers");
    Sweep::of(
        shapes.split_whitespace().map(|shape| shape.split('x').map(length).collect()).collect(),
    )
}

/// Gives the input and the output these strides, and both one distance (0 for the natural one).
fn strided(mut problem: Problem, strides: [&[usize]; 2], distance: usize) -> Problem {
    Side::BOTH
        .into_iter()
        .for_each(|side| problem.set_strides(side, strides[side as usize], distance));
    problem
}

/// Lengths, the strides of both sides, and the distance.
type Gapped = (&'static [usize], &'static [usize], usize);

/// The suite of `layouts`, out of batches of 2. `change` is as for [`Sweep::varied`].
fn gapped(
    name: &str,
    layouts: &'static [Gapped],
    sweep: Sweep,
    variants: usize,
    change: fn(&mut Problem, usize) -> bool,
) -> Family {
    let sweep = Sweep { lengths: vec![vec![1]], batches: &[2], ..sweep };
    sweep.varied(name, layouts.len() * variants, move |problem, variant| {
        let (lengths, strides, distance) = layouts[variant / variants];
        *problem = strided(
            Problem { lengths: lengths.to_vec(), ..problem.clone() },
            [strides; 2],
            distance,
        );
        change(problem, variant % variants)
    })
}

pub(super) fn ad_hoc() -> [Family; 5] {
    let shapes = || {
        sweep(
            "1x220 1x330 81x220x36 4x4x8192 192x192x192 192x84x84 680x128x128 196597 25165813 \
             19x2053 98x98x98 336x336x56",
        )
    };
    let unused_distances = Sweep { batches: &[1], storages: IN_PLACE, ..shapes() };
    let column_major =
        Sweep { precisions: SINGLE, batches: &[2], storages: OUT_OF_PLACE, ..shapes() };
    let with_gaps: &[Gapped] =
        &[(&[2, 35], &[90, 2], 200), (&[4, 4, 4], &[16, 4, 1], 0), (&[2, 2, 2], &[20, 6, 1], 0)];
    [
        shapes().named("adhoc"),
        unused_distances.varied("adhoc_dist", 1, |problem, _| {
            (problem.input.distance, problem.output.distance) = (2, 3);
            true
        }),
        column_major.varied("adhoc_colmajor", 1, |problem, _| {
            // The halved axis of a real transform stays last.
            let movable = problem.lengths.len() - usize::from(problem.kind.is_real());
            for list in
                [&mut problem.lengths, &mut problem.input.strides, &mut problem.output.strides]
            {
                list[..movable].reverse();
            }
            movable > 1
        }),
        gapped("adhoc_stride", with_gaps, sweep("").precisions(WITH_HALF), 1, |_, _| true),
        Family::listed("adhoc_token", ad_hoc_problems()),
    ]
}

fn ad_hoc_problems() -> Vec<Problem> {
    let complex = |lengths, placement, batch| {
        Problem::packed(ComplexForward, lengths, Single, placement, batch)
    };
    let real = |lengths: &[usize], placement, batch| {
        Problem::packed(RealForward, lengths, Single, placement, batch)
    };
    let mut problems = vec![
        strided(complex(&[4, 4, 4], OutOfPlace, 2), [&[16, 4, 1], &[4, 16, 1]], 64),
        strided(complex(&[512, 64], InPlace, 3), [&[3]; 2], 1),
        strided(complex(&[6144], InPlace, 34), [&[35]; 2], 1),
        real(&[1024; 3], OutOfPlace, 1),
        real(&[8192], InPlace, 65537),
        real(&[378, 42], InPlace, 66000),
        real(&[527, 25], InPlace, 67500),
        real(&[630, 38], InPlace, 65540),
    ];
    problems.extend(
        [520, 630, 660, 700, 728, 968, 1020]
            .map(|length| real(&[length], OutOfPlace, length * length)),
    );
    problems
}

pub(super) fn features() -> [Family; 4] {
    let shapes = || {
        sweep(
            "4 16 81 100 220 330 1344 8192 10000 23 29 16x8 32x32 9x81 27x81 81x27 256x9 9x256 \
             125x32 32x125 20x40 81x81 128x64 128x256 4x220 220x4 4x8192 8192x4 4x23 23x4 63x5x6 \
             6x5x63 23x5x6 6x5x23 70x5x6 6x5x70 8192x5x6 6x5x8192 23x4x4 4x4x23 70x4x4 4x4x70 \
             8192x4x4 4x4x8192 27x27x27 64x64x64",
        )
    };
    let with_gaps: &[Gapped] = &[
        (&[64], &[2], 140),
        (&[64], &[1], 80),
        (&[15], &[2], 40),
        (&[8192], &[2], 17000),
        (&[24000], &[2], 50000),
        (&[20, 30], &[80, 2], 1700),
        (&[40, 30], &[80, 2], 3600),
        (&[20, 30], &[40, 1], 1000),
        (&[40, 30], &[40, 1], 2000),
        (&[64, 64], &[130, 2], 8400),
        (&[64, 64, 64], &[8400, 130, 2], 540000),
        (&[2, 3, 4], &[40, 10, 2], 100),
        (&[30, 40, 50], &[3000, 60, 1], 100000),
    ];
    let out_of_place = Sweep { storages: OUT_OF_PLACE, ..sweep("") };
    let check_stride = gapped("checkstride", with_gaps, out_of_place, 2, |problem, variant| {
        problem.callbacks = variant == 1;
        true
    });
    [
        Sweep { storages: INTERLEAVED, ..shapes() }.varied("callback", 1, |problem, _| {
            problem.callbacks = true;
            true
        }),
        shapes().varied("scaling", 1, |problem, _| {
            problem.scale = SUITE_SCALE;
            true
        }),
        Family { gaps: true, ..check_stride },
        shapes().varied("offsets", 3, |problem, variant| {
            let in_place = problem.placement == InPlace;
            for (layout, offsets) in
                [&mut problem.input, &mut problem.output].into_iter().zip(OFFSETS[variant])
            {
                let ratio = if in_place && layout.array == ArrayType::Real { 2 } else { 1 };
                layout.offsets = offsets.map(|offset| offset * ratio);
            }
            true
        }),
    ]
}

/// The offsets of the input and of the output.
const OFFSETS: [[[usize; 2]; 2]; 3] = [[[1, 1], [1, 1]], [[0, 0], [3, 1]], [[2, 5], [0, 0]]];

pub(super) fn multi_device(devices: usize) -> [Family; 5] {
    /// The axes of the input and of the output that are cut; 0 is the batch.
    type Cuts = fn(rank: usize) -> Option<[Vec<usize>; 2]>;
    let suites: [(&str, Cuts); 5] = [
        ("slowest_dim", |_| Some([vec![1], vec![1]])),
        ("slowest_input_dim", |_| Some([vec![1], vec![]])),
        ("slowest_output_dim", |_| Some([vec![], vec![1]])),
        ("slowin_fastout", |rank| (rank > 1).then(|| [vec![1], vec![rank]])),
        ("3d_pencils", |rank| (rank == 3).then(|| [vec![1, 2], vec![1, 3]])),
    ];
    suites.map(|(name, cuts)| {
        // The last three are small, and do not divide evenly.
        let shapes = sweep("256 256x256 256x256x256 45x26 16x16x16 9x14x21");
        let sweep = Sweep { batches: &[4, 1], storages: INTERLEAVED, ..shapes };
        sweep.varied(&format!("multi_gpu_{name}"), 1, move |problem, _| {
            let rank = problem.lengths.len();
            let Some(cuts) = cuts(rank) else { return false };
            for (side, axes) in Side::BOTH.into_iter().zip(cuts) {
                let mut grid = vec![1; rank + 1];
                match axes[..] {
                    [axis] => grid[axis] = devices.max(2),
                    [first, second] => {
                        grid[first] = devices.max(4).isqrt();
                        grid[second] = devices.max(4) / grid[first];
                    }
                    _ => continue,
                }
                problem.distribute(side, &grid);
            }
            !problem.kind.is_real() || problem.placement == OutOfPlace
        })
    })
}

pub(super) fn random(seed: u64) -> impl Iterator<Item = Family> {
    [("complex", COMPLEX), ("real", REAL)].into_iter().flat_map(move |(domain, kinds)| {
        [(1, 32768.0), (2, 1024.0), (3, 64.0)].map(|(rank, mean): (usize, f64)| {
            let name = format!("random_{domain}_{rank}d");
            let draws = super::sampling::Draws::new(seed, &name);
            let family = Family::new(&name, 1 << 18, move |index| {
                let draw = |which: usize| draws.at(index * 6 + which);
                let pick = |which| usize::from(draw(which) < 0.5);
                let length = |axis| 1 + (-mean * (1.0 - draw(axis)).ln()) as usize;
                let lengths: Vec<_> = (0..rank).map(length).collect();
                let (precision, placement) = (WITH_HALF[pick(3)], [InPlace, OutOfPlace][pick(4)]);
                Some(Problem::packed(kinds[pick(5)], &lengths, precision, placement, 1))
            });
            Family { tier: Tier::Random, ..family }
        })
    })
}

/// Wrong results that users have reported, of rocFFT and of other libraries.
pub(super) fn reported() -> Family {
    let packed = Problem::packed;
    let mut problems = vec![
        // ROCm/rocFFT#507: permuted axes on both sides.
        strided(
            packed(ComplexForward, &[4, 4, 4], Single, OutOfPlace, 2),
            [&[16, 1, 4], &[1, 16, 4]],
            64,
        ),
        // ROCm/rocFFT#388: a stride other than the batch.
        strided(packed(ComplexForward, &[6144], Single, InPlace, 34), [&[35]; 2], 1),
        // pytorch/pytorch#58724: the second run wrote nothing.
        packed(ComplexForward, &[5999, 5999], Single, OutOfPlace, 1),
        // DTolm/VkFFT#44: padded rows.
        packed(RealInverse, &[510, 512], Single, InPlace, 1),
        packed(RealInverse, &[512, 510], Single, InPlace, 1),
        // DTolm/VkFFT#57: radices mixed with Bluestein.
        packed(ComplexInverse, &[606, 606], Single, InPlace, 1),
        packed(ComplexInverse, &[1515, 1515], Single, InPlace, 1),
        // ROCm/rocm-libraries#10498: indices past 2^31.
        packed(ComplexForward, &[1 << 30], Single, InPlace, 3),
    ];
    for placement in [InPlace, OutOfPlace] {
        // ROCm/rocFFT#301: the two columns of an array.
        let columns =
            |length| strided(packed(ComplexForward, &[length], Double, placement, 2), [&[2]; 2], 1);
        problems.extend([2048, 4096, 8192].map(columns));
        // ROCm/rocFFT#219: a single row.
        problems.extend(
            [10, 11, 13].map(|length| packed(ComplexForward, &[1, length], Double, placement, 3)),
        );
        // ROCm/rocFFT#273: only the inverse was wrong.
        let interleaved =
            |kind| strided(packed(kind, &[4, 4], Single, placement, 4), [&[16, 4]; 2], 1);
        problems.extend([ComplexForward, ComplexInverse].map(interleaved));
    }
    Family { small: 1 << 22, ..Family::listed("reported", problems) }
}
