//! Plan descriptions, work buffers and bricks.

use anyhow::{Result, ensure};
use hip_harness::Outcome;
use rocfft_api::{Description, Status};

use super::{Check, plain};
use crate::accuracy::Rig;
use crate::library::Callbacks;
use crate::problem::{Kind, Placement, Precision, Problem, Side};

pub(super) fn checks() -> Vec<Check> {
    vec![
        Check::unit("plan_description", |rig| reuse_description(rig, &[1])),
        Check::unit("plan_description_reuse", |rig| reuse_description(rig, &[1, 2, 4])),
        Check::unit("workmem_missing", |rig| work_buffer(rig, Work::Missing)),
        Check::unit("workmem_null", |rig| work_buffer(rig, Work::Null)),
        Check::unit("workmem_small", |rig| work_buffer(rig, Work::Halved)),
        Check::unit("workmem_big", |rig| work_buffer(rig, Work::Doubled)),
        Check::new("multi_gpu_validate.catch_validation_errors", bad_bricks),
        Check::new("reported.real_plan_beside_complex_plan", beside_complex_plan),
    ]
}

/// One description, given each stride in turn, must give the same right answer every time.
fn reuse_description(rig: &Rig, strides: &[usize]) -> Outcome {
    let client = rig.client()?;
    let description = client.description()?;
    let mut first = None;
    for &stride in strides {
        let mut problem = plain(&[8]);
        Side::BOTH.into_iter().for_each(|side| problem.set_strides(side, &[stride], 0));
        client.set_layout(&description, &problem)?;
        let mut plan =
            client.plan_described(rig.stream, &problem, description.handle, Callbacks::NONE)?;
        let (mut arrays, source) = rig.loaded(&problem)?;
        // SAFETY: the plan was made for this problem and stream.
        unsafe { arrays.execute(&mut plan, Side::Input)? };
        rig.expect_output(&problem, &arrays, &rig.expected(&problem, &source)?)?;
        let bits = arrays.fingerprint(Side::Output)?;
        require!(
            bits == *first.get_or_insert(bits),
            "stride {stride} gave other bits than stride 1"
        );
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Work {
    Missing,
    Null,
    Halved,
    Doubled,
}

/// The library allocates a work buffer that it was not given, and refuses one that is too small.
fn work_buffer(rig: &Rig, work: Work) -> Outcome {
    let client = rig.client()?;
    // A large prime needs a convolution, and so a work buffer.
    let problem = plain(&[8191]);
    let mut plan =
        client.plan_described(rig.stream, &problem, Description::NULL, Callbacks::NONE)?;
    let wanted = std::mem::take(&mut plan.work_to_allocate);
    require!(wanted > 0, "the plan asks for no work buffer");
    let (mut arrays, source) = rig.loaded(&problem)?;
    let mut buffer = rig.stream.zeros::<u8>(2 * wanted)?;
    let (address, info) = (buffer.as_mut_ptr().cast(), plan.info.handle);
    // SAFETY: the handles are live, no size exceeds the buffer's, and the arrays fit the plan.
    unsafe {
        let set =
            |address, bytes| (client.api.execution_info_set_work_buffer)(info, address, bytes);
        match work {
            Work::Missing => {}
            Work::Null => expect(set(std::ptr::null_mut(), wanted), Status::INVALID_WORK_BUFFER)?,
            Work::Doubled => expect(set(address, 2 * wanted), Status::SUCCESS)?,
            Work::Halved => {
                expect(set(address, wanted / 2), Status::SUCCESS)?;
                let mut input = arrays.pointers(Side::Input);
                let status = (client.api.execute)(
                    plan.plan.handle,
                    input.as_mut_ptr(),
                    std::ptr::null_mut(),
                    info,
                );
                return Ok(expect(status, Status::INVALID_WORK_BUFFER)?);
            }
        }
        arrays.execute(&mut plan, Side::Input)?;
    }
    Ok(rig.expect_output(&problem, &arrays, &rig.expected(&problem, &source)?)?)
}

pub(super) fn expect(status: Status, expected: Status) -> Result<()> {
    ensure!(status == expected, "the library returned {status:?} instead of {expected:?}");
    Ok(())
}

/// Bricks that leave a hole, or overlap, must be refused.
fn bad_bricks(rig: &Rig) -> Outcome {
    let client = rig.client()?;
    let mut whole = Problem { placement: Placement::OutOfPlace, ..plain(&[32, 32]) };
    Side::BOTH.into_iter().for_each(|side| whole.distribute(side, &[1, 2, 1]));
    rig.require(&whole)?;
    let plans = |problem: &Problem| {
        let description = client.describe(problem, Callbacks::NONE)?;
        client.plan_described(rig.stream, problem, description.handle, Callbacks::NONE).map(drop)
    };
    plans(&whole)?;
    for side in Side::BOTH {
        for mistake in ["a missing brick", "a hole", "an overlap", "a brick past the end"] {
            let mut problem = whole.clone();
            let bricks = &mut problem.layout_mut(side).bricks;
            match mistake {
                "a missing brick" => bricks.truncate(1),
                "a hole" => bricks[0].upper[1] -= 1,
                "an overlap" => bricks[1].lower[1] -= 1,
                _ => bricks[1].upper[1] += 1,
            }
            require!(
                plans(&problem).is_err(),
                "the library accepted {mistake} on the {side:?} side"
            );
            require!(
                problem.validate().is_err(),
                "the suite accepted {mistake} on the {side:?} side"
            );
        }
    }
    Ok(())
}

/// ROCm/rocm-libraries#11595: a real transform went wrong while a complex plan that shared its
/// 2-D kernel was alive. The report gives no lengths, so this tries those of a few such kernels.
fn beside_complex_plan(rig: &Rig) -> Outcome {
    for [rows, columns] in [[8, 8], [16, 32], [32, 32], [27, 27], [25, 50]] {
        let _alive = rig.library.plan(rig.stream, &plain(&[rows, columns]), Callbacks::NONE)?;
        for lengths in [&[rows, columns][..], &[rows, 2 * columns], &[4, rows, 2 * columns]] {
            rig.verify_fully(&Problem::packed(
                Kind::RealForward,
                lengths,
                Precision::Single,
                Placement::OutOfPlace,
                1,
            ))?;
        }
    }
    Ok(())
}
