//! Upstream's tests of its own tools: the hash and the layout validator.

use hip_harness::Outcome;

use super::{Check, plain};
use crate::accuracy::Rig;
use crate::data::Packed;
use crate::problem::{Kind, Precision, Problem, Side, Word, addresses_are_distinct};

const LAYOUTS: [(&[usize], &[usize]); 11] = [
    (&[8], &[1]),
    (&[8, 2], &[1, 0]),
    (&[8; 2], &[8, 1]),
    (&[8; 3], &[64, 8, 1]),
    (&[8; 3], &[64, 7, 1]),
    (&[8; 4], &[512, 64, 7, 1]),
    (&[8; 4], &[512, 64, 8, 1]),
    (&[8; 5], &[4096, 512, 64, 8, 1]),
    (&[8; 5], &[4096, 512, 64, 7, 1]),
    (&[8; 6], &[32768, 4096, 512, 64, 8, 1]),
    (&[299, 307, 495], &[1006, 50, 674]),
];

pub(super) fn checks() -> Vec<Check> {
    let mut checks = Vec::new();
    for &(precision, word) in Precision::WORDS {
        for (suffix, length) in [("", 1 << 24), ("_small", 1 << 16)] {
            let hashing = move |rig: &Rig| hashing(rig, &Problem { precision, ..plain(&[length]) });
            checks.push(
                Check::unit(&format!("buffer_hashing_{word}{suffix}"), hashing)
                    .once()
                    .heavy_if(suffix.is_empty()),
            );
        }
    }
    for (index, (lengths, strides)) in LAYOUTS.into_iter().enumerate() {
        let name = format!("reference_test/valid_length_stride.direct_comparison/{index}");
        checks.push(Check::new(name, move |_| validator_agrees(lengths, strides)).once());
    }
    checks.push(
        Check::new("reference_test/valid_length_stride.random_layouts", |_| random_layouts())
            .once(),
    );
    for (name, pair) in [
        ("precisions", [plain(&[192]), Problem { precision: Precision::Double, ..plain(&[192]) }]),
        ("lengths", [plain(&[64]), plain(&[32])]),
        (
            "transform_types",
            [plain(&[256]), Problem { kind: Kind::ComplexInverse, ..plain(&[256]) }],
        ),
    ] {
        checks.push(Check::new(format!("bitwise_repro_test.compare_{name}"), move |rig| {
            let [first, second] = [rig.hashes(&pair[0])?, rig.hashes(&pair[1])?];
            require!(
                first[2] != second[2] && first[3] != second[3],
                "different outputs have one hash"
            );
            Ok(())
        }));
    }
    checks
}

/// A copy in another layout keeps the hash. Changing one number, all, or their order alters it.
fn hashing(rig: &Rig, problem: &Problem) -> Outcome {
    let (mut arrays, source) = rig.loaded(problem)?;
    let original = arrays.fingerprint(Side::Input)?;

    let mut planar = problem.clone();
    (planar.input.array, planar.output.array) =
        (problem.input.array.planar(), problem.output.array.planar());
    require!(
        rig.loaded(&planar)?.0.fingerprint(Side::Input)? == original,
        "a copy has another hash"
    );

    arrays.fill(Side::Input, &source, -1.0)?;
    let negated = arrays.fingerprint(Side::Input)?;
    require!(
        negated.real != original.real && negated.imaginary != original.imaginary,
        "negating kept a hash"
    );

    let width = problem.precision.working().bytes();
    let mut changed = |change: &dyn Fn(&mut [u8])| {
        let mut values = source.download(problem, Side::Input)?;
        change(values.bytes_mut());
        arrays.fill(Side::Input, &Packed::upload(rig.stream, &values)?, 1.0)?;
        let print = arrays.fingerprint(Side::Input)?;
        anyhow::Ok([print.real != original.real, print.imaginary != original.imaginary])
    };
    let last_sign = |bytes: &mut [u8]| bytes[bytes.len() - 1] ^= 0x80;
    require!(changed(&last_sign)? == [false, true], "one imaginary part must alter its hash alone");
    require!(
        changed(&|bytes| bytes[..4 * width].rotate_left(2 * width))? == [true; 2],
        "a swap kept a hash"
    );
    require!(
        changed(&|bytes| bytes.rotate_left(2 * width))? == [true; 2],
        "a rotation kept a hash"
    );
    Ok(())
}

/// Marks the address of every index, until one is marked twice.
fn visit(lengths: &[usize], strides: &[usize], address: usize, seen: &mut [bool]) -> bool {
    match lengths.split_first() {
        None => !std::mem::replace(&mut seen[address], true),
        Some((&length, rest)) => {
            (0..length).all(|index| visit(rest, &strides[1..], address + index * strides[0], seen))
        }
    }
}

fn validator_agrees(lengths: &[usize], strides: &[usize]) -> Outcome {
    let span =
        1 + lengths.iter().zip(strides).map(|(length, stride)| length * stride).sum::<usize>();
    let (found, truth) = (
        addresses_are_distinct(lengths, strides),
        visit(lengths, strides, 0, &mut vec![false; span]),
    );
    require!(
        found == Some(truth),
        "lengths {lengths:?}, strides {strides:?}: {found:?}, but truly {truth}"
    );
    Ok(())
}

fn random_layouts() -> Outcome {
    let mut random = fastrand::Rng::with_seed(1);
    (0..20_000).try_for_each(|_| {
        let axes = (0..random.usize(1..=4)).map(|_| (random.usize(1..7), random.usize(0..90)));
        let (lengths, strides): (Vec<_>, Vec<_>) = axes.unzip();
        validator_agrees(&lengths, &strides)
    })
}
