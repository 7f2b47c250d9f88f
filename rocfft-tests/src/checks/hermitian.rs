//! The symmetry of real transforms.

use hip_harness::Outcome;

use super::Check;
use crate::accuracy::Rig;
use crate::data::{Affine, Arrays, Packed};
use crate::problem::{Kind, Placement, Precision, Problem, Side};
use crate::reference::HostArray;

pub(super) fn checks() -> Vec<Check> {
    vec![
        Check::unit("1D_hermitian_single_small", |rig| {
            ignores_imaginary_ends(rig, generated(rig, 8)?)
        }),
        Check::unit("1D_hermitian_single_large", |rig| {
            ignores_imaginary_ends(rig, generated(rig, 8192)?)
        }),
        // ROCm/rocFFT#284
        Check::new("reported.imaginary_nyquist_bin", |rig| {
            ignores_imaginary_ends(rig, vec![0.0, 0.0, 0.0, 1.0, 0.0, 2.0, 0.0, 3.0, 0.0, 0.0])
        }),
        Check::new("reported.strided_real_input", strided_real_input),
        Check::unit("gpu_symmetrizer", symmetrizer).once(),
    ]
}

fn double(kind: Kind, lengths: &[usize], batch: usize) -> Problem {
    Problem::packed(kind, lengths, Precision::Double, Placement::OutOfPlace, batch)
}

/// The Hermitian input that the suite gives to a transform of `length`.
fn generated(rig: &Rig, length: usize) -> anyhow::Result<Vec<f64>> {
    let problem = double(Kind::RealInverse, &[length], 1);
    Ok(Packed::generate(rig.stream, &problem, rig.generator)?
        .download(&problem, Side::Input)?
        .into_f64())
}

/// The first and last bins of an even length are real, so their imaginary parts must not matter.
fn ignores_imaginary_ends(rig: &Rig, mut bins: Vec<f64>) -> Outcome {
    let problem = double(Kind::RealInverse, &[bins.len() - 2], 1);
    let mut arrays = Arrays::new(rig.stream, &problem)?;
    let mut outputs = Vec::new();
    for [first, last] in [[0.0, 0.0], [0.0, 4.0], [-2.5, 0.0]] {
        let end = bins.len() - 1;
        (bins[1], bins[end]) = (first, last);
        let source = Packed::upload(rig.stream, &HostArray::Double(bins.clone()))?;
        arrays.fill(Side::Input, &source, 1.0)?;
        rig.transform(&problem, &mut arrays)?;
        if outputs.is_empty() {
            rig.expect_output(&problem, &arrays, &rig.expected(&problem, &source)?)?;
        }
        outputs.push(arrays.gather(Side::Output)?);
        let change = arrays.compare(Side::Output, &outputs[0], Affine::gain(1.0))?.error_max;
        require!(
            change == 0.0,
            "imaginary parts {first} and {last} changed the output by {change:.3e}"
        );
    }
    Ok(())
}

/// ROCm/hipFFT#8, with the answer worked out from the definition.
fn strided_real_input(rig: &Rig) -> Outcome {
    let mut problem = double(Kind::RealForward, &[4], 2);
    problem.set_strides(Side::Input, &[2], 0);
    problem.set_strides(Side::Output, &[3], 0);
    let upload = |values: &[f64]| Packed::upload(rig.stream, &HostArray::Double(values.to_vec()));
    let mut arrays = Arrays::new(rig.stream, &problem)?;
    arrays.fill(Side::Input, &upload(&[2.0, 3.0, -1.0, 4.0, 7.0, -21.0, 11.0, 1.0])?, 1.0)?;
    rig.transform(&problem, &mut arrays)?;
    let expected = upload(&[8.0, 0.0, 3.0, 1.0, -6.0, 0.0, -2.0, 0.0, -4.0, 22.0, 38.0, 0.0])?;
    Ok(rig.expect_output(&problem, &arrays, &expected)?)
}

/// A spectrum is Hermitian exactly if it survives the trip through a real array.
fn symmetrizer(rig: &Rig) -> Outcome {
    let mut shapes = vec![vec![4, 4, 3]];
    for rank in 1..=3 {
        shapes.extend(
            (0..1 << rank)
                .map(|bits: usize| (0..rank).map(|axis| [5, 8][bits >> axis & 1]).collect()),
        );
    }
    for lengths in shapes {
        let problem = double(Kind::RealInverse, &lengths, 2);
        let (arrays, source) = rig.loaded(&problem)?;
        let back = rig.expected(&problem.inverse(), &rig.expected(&problem, &source)?)?;
        let norms =
            arrays.compare(Side::Input, &back, Affine::gain((problem.size() as f64).recip()))?;
        require!(norms.expected_max > 0.1, "the input for {lengths:?} is nearly zero");
        require!(
            norms.error_max < 1e-13,
            "the input for {lengths:?} is {:.3e} from Hermitian",
            norms.error_max
        );
    }
    Ok(())
}
