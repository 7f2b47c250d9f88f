//! Fields and their bricks.

use std::ffi::c_int;

use rocfft_api as api;

use super::description::contents;
use super::{create, elements, shared, take, target};
use crate::distributed::Brick;
use crate::error::{Result, error, require};
use crate::problem::Layout;

type Field = Vec<Brick>;

functions! {
    fn field_create(field: *mut api::Field) {
        // SAFETY: it leads to a handle.
        unsafe { create(field, || Ok(Field::new())) }
    }

    fn field_destroy(field: api::Field) {
        // SAFETY: the handle is a field's.
        unsafe { take::<Field>(field.0) };
        Ok(())
    }

    fn field_add_brick(field: api::Field, brick: api::Brick) {
        // SAFETY: the handles are what they claim.
        unsafe { target::<Field>(field.0, "field")?.push(*shared(brick.0, "brick")?) };
        Ok(())
    }

    fn brick_create(
        brick: *mut api::Brick,
        lower: *const usize,
        upper: *const usize,
        strides: *const usize,
        rank_with_batch: usize,
        device: c_int,
    ) {
        let make = || {
            require!(
                (2..=4).contains(&rank_with_batch),
                INVALID_DIMENSIONS,
                "a brick has 2 to 4 dimensions, the batch included, not {rank_with_batch}"
            );
            let device = usize::try_from(device)
                .map_err(|_| error!(INVALID_ARG_VALUE, "there is no device {device}"))?;
            // SAFETY: each list has an entry for each dimension.
            let list = |list, name| unsafe { elements(list, rank_with_batch, name) };
            Ok(Brick::new(list(lower, "lower")?, list(upper, "upper")?, list(strides, "strides")?, device))
        };
        // SAFETY: `brick` leads to a handle.
        unsafe { create(brick, make) }
    }

    fn brick_destroy(brick: api::Brick) {
        // SAFETY: the handle is a brick's.
        unsafe { take::<Brick>(brick.0) };
        Ok(())
    }

    fn plan_description_add_infield(description: api::Description, field: api::Field) {
        // SAFETY: the handles are what they claim.
        unsafe { add(&mut contents(description)?.input, shared(field.0, "field")?) }
    }

    fn plan_description_add_outfield(description: api::Description, field: api::Field) {
        // SAFETY: the handles are what they claim.
        unsafe { add(&mut contents(description)?.output, shared(field.0, "field")?) }
    }
}

fn add(layout: &mut Layout, field: &Field) -> Result<()> {
    require!(layout.field.is_none(), INVALID_ARG_VALUE, "each side of a plan takes one field");
    layout.field = Some(field.clone());
    Ok(())
}
