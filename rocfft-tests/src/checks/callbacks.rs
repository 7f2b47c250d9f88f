//! Callbacks that the accuracy suites do not cover: one without the other, and a change of type.

use hip_harness::Outcome;
use hip_runtime::Buffer;

use super::Check;
use crate::accuracy::Rig;
use crate::data::{Affine, Arrays, Packed};
use crate::library::{Callback, Callbacks};
use crate::problem::{Kind, Placement, Precision, Problem, Side, Word};
use crate::reference::HostArray;

pub(super) fn checks() -> Vec<Check> {
    let mut checks = Vec::new();
    for (domain, kind, length) in
        [("complex", Kind::ComplexForward, 256), ("real", Kind::RealForward, 1024)]
    {
        let problem = move |length, precision| Problem {
            callbacks: true,
            ..Problem::packed(kind, &[length], precision, Placement::OutOfPlace, 1)
        };
        for (precision, length) in [(Precision::Single, length), (Precision::Double, 2 * length)] {
            for (action, side) in [("load", Side::Input), ("store", Side::Output)] {
                let name = format!("default_{action}_callback_{domain}_{}", precision.word());
                checks.push(Check::unit(&name, move |rig| {
                    one_callback(rig, &problem(length, precision), side)
                }));
            }
        }
        for length in [4, 60, 122, 220, 8192, 4_500_000] {
            let problem = problem(length, Precision::Single);
            let name = format!("callback/change_type.short_to_float/{problem}");
            checks.push(Check::new(name, move |rig| widen(rig, &problem)).heavy_if(length > 8192));
        }
    }
    checks
}

/// With a callback on `side` alone, the result is that of a run with none. The callback doubles,
/// which is exact, and shows that it was called.
fn one_callback(rig: &Rig, problem: &Problem, side: Side) -> Outcome {
    rig.require(problem)?;
    let (mut arrays, source) = rig.loaded(problem)?;
    rig.transform(problem, &mut arrays)?;
    let without = arrays.gather(Side::Output)?;

    let callback = Some(Callback::new(
        rig.stream,
        problem,
        side,
        arrays.pointers(side)[0],
        Affine::gain(2.0),
    )?);
    let callbacks = match side {
        Side::Input => Callbacks { load: callback, store: None },
        Side::Output => Callbacks { load: None, store: callback },
    };
    let mut plan = rig.library.plan(rig.stream, problem, &callbacks)?;
    arrays.poison(Side::Output)?;
    arrays.fill(Side::Input, &source, 1.0)?;
    // SAFETY: the plan was made for this problem and stream.
    unsafe { arrays.execute(&mut *plan, Side::Input)? };
    let error = arrays.compare(Side::Output, &without, Affine::gain(2.0))?.error_max / 2.0;
    let epsilon = rig.epsilons.of(problem.precision);
    require!(error < epsilon, "the two runs differ by {error:.3e} (bound {epsilon:.3e})");
    Ok(())
}

/// A load callback reads 16-bit integers where the plan expects floats.
fn widen(rig: &Rig, problem: &Problem) -> Outcome {
    rig.require(problem)?;
    let mut random = fastrand::Rng::with_seed(problem.size() as u64);
    let integers: Vec<i16> =
        (0..problem.scalars(Side::Input)).map(|_| random.i16(-3..=3)).collect();
    let floats = HostArray::Single(integers.iter().map(|&integer| integer.into()).collect());
    let expected = Packed::upload(rig.stream, &rig.reference.transform(problem, floats, 1)?)?;

    let arrays = Arrays::new(rig.stream, problem)?;
    let (mut input, mut output) = (arrays.pointers(Side::Input), arrays.pointers(Side::Output));
    let load = Callback::new(rig.stream, problem, Side::Input, input[0], Affine::gain(1.0))?;
    let callbacks = Callbacks { load: Some(load.reading("short")), store: None };
    let mut plan = rig.library.plan(rig.stream, problem, &callbacks)?;
    // SAFETY: the input has room for as many floats, and the plan was made for these arrays.
    unsafe {
        rig.stream.write(
            &mut Buffer::from_raw(rig.stream, input[0].cast(), integers.len())?,
            &integers,
        )?;
        plan.execute(&mut input, &mut output)?;
    }
    Ok(rig.expect_output(problem, &arrays, &expected)?)
}
