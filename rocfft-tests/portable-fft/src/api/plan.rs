//! Making and running plans.

use std::ffi::c_void;

use rocfft_api::{self as api, Placement, Precision, TransformType};

use super::{create, elements, shared, take, target};
use crate::error::require;
use crate::log::{self, Layer};
use crate::plan::{Execution, Plan};
use crate::problem::{Description, Problem};

functions! {
    fn plan_create(
        plan: *mut api::Plan,
        placement: Placement,
        kind: TransformType,
        precision: Precision,
        rank: usize,
        lengths: *const usize,
        batch: usize,
        description: api::Description,
    ) {
        let make = || {
            require!((1..=3).contains(&rank), INVALID_DIMENSIONS, "the rank is 1 to 3, not {rank}");
            // SAFETY: there are `rank` lengths.
            let lengths = unsafe { elements(lengths, rank, "lengths") }?;
            let default = Description::default();
            // SAFETY: the handle is a description's.
            let description = unsafe { shared(description.0, "description") }.unwrap_or(&default);
            let plan = Plan::new(&Problem { placement, kind, precision, lengths, batch, description })?;
            log::write(Layer::Plan, format_args!("{plan}"));
            Ok(plan)
        };
        // SAFETY: `plan` leads to a handle.
        unsafe { create(plan, make) }
    }

    fn plan_destroy(plan: api::Plan) {
        // SAFETY: the handle is a plan's.
        unsafe { take(plan.0) }.map_or(Ok(()), Plan::destroy)
    }

    fn plan_get_work_buffer_size(plan: api::Plan, bytes: *mut usize) {
        // SAFETY: both lead to their types.
        unsafe { *target(bytes, "the size")? = shared::<Plan>(plan.0, "plan")?.work_bytes() };
        Ok(())
    }

    fn plan_get_print(plan: api::Plan) {
        // SAFETY: the handle is a plan's.
        print!("{}", unsafe { shared::<Plan>(plan.0, "plan") }?);
        Ok(())
    }

    fn execute(
        plan: api::Plan,
        input: *mut *mut c_void,
        output: *mut *mut c_void,
        info: api::ExecutionInfo,
    ) {
        // SAFETY: the handles are what they claim, and each list has a pointer for each plane of
        // each brick, to memory that holds it.
        unsafe {
            let plan = shared::<Plan>(plan.0, "plan")?;
            let execution = shared::<Execution>(info.0, "info").copied().unwrap_or_default();
            let output = if plan.is_in_place() { input } else { output };
            let [inputs, outputs] = plan.pointer_counts();
            let input = elements(input.cast(), inputs, "the list of input buffers")?;
            let output = elements(output.cast(), outputs, "the list of output buffers")?;
            plan.execute(input, output, execution)
        }
    }
}
