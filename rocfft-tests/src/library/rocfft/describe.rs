//! Turns a problem into rocFFT's plan description, which lists the fastest axis first.

use std::ffi::c_int;

use anyhow::{Context, Result};
use rocfft_api as api;

use super::{Client, Owned, call, toolchain};
use crate::library::Callbacks;
use crate::problem::{ArrayType, Brick, Problem, Side};

pub(super) fn fastest_first(row_major: &[usize]) -> Vec<usize> {
    row_major.iter().rev().copied().collect()
}

fn array_type(array: ArrayType) -> api::ArrayType {
    match array {
        ArrayType::ComplexInterleaved => api::ArrayType::COMPLEX_INTERLEAVED,
        ArrayType::ComplexPlanar => api::ArrayType::COMPLEX_PLANAR,
        ArrayType::Real => api::ArrayType::REAL,
        ArrayType::HermitianInterleaved => api::ArrayType::HERMITIAN_INTERLEAVED,
        ArrayType::HermitianPlanar => api::ArrayType::HERMITIAN_PLANAR,
    }
}

impl Client {
    /// A description with nothing set.
    pub fn description(&self) -> Result<Owned<api::Description>> {
        // SAFETY: the two functions are a pair.
        unsafe {
            Owned::new(api::Description::NULL, self.api.plan_description_destroy, |handle| {
                call!(self, plan_description_create(handle))
            })
        }
    }

    /// Describes the layouts, scale and callbacks of `problem`, and its bricks on rank 0.
    pub fn describe(
        &self,
        problem: &Problem,
        callbacks: &Callbacks,
    ) -> Result<Owned<api::Description>> {
        self.describe_for_rank(problem, callbacks, 0)
    }

    /// Like [`describe`](Self::describe), with the bricks that one MPI rank holds.
    pub fn describe_for_rank(
        &self,
        problem: &Problem,
        callbacks: &Callbacks,
        rank: usize,
    ) -> Result<Owned<api::Description>> {
        let description = self.description()?;
        let handle = description.handle;
        self.set_layout(&description, problem)?;
        // SAFETY: the handles are live, and the library copies the fields and the code.
        unsafe {
            if problem.scale != 1.0 {
                call!(self, plan_description_set_scale_factor(handle, problem.scale))?;
            }
            for side in
                Side::BOTH.into_iter().filter(|&side| !problem.layout(side).bricks.is_empty())
            {
                let bricks = problem.layout(side).bricks.iter().filter(|brick| brick.rank == rank);
                let field = self.field(bricks)?;
                match side {
                    Side::Input => call!(self, plan_description_add_infield?(handle, field.handle)),
                    Side::Output => {
                        call!(self, plan_description_add_outfield?(handle, field.handle))
                    }
                }?;
            }
            for (side, callback) in callbacks.sides().filter(|_| self.compiles_callbacks()) {
                let source = &callback.source;
                let code = if self.portable {
                    source.clone().into_bytes()
                } else {
                    toolchain::spirv(source)?
                };
                let (symbol, size, code) =
                    (callback.symbol.as_ptr(), code.len(), code.as_ptr().cast());
                match side {
                    Side::Input => call!(
                        self,
                        plan_description_set_load_callback?(handle, symbol, code, size, 0)
                    ),
                    Side::Output => call!(
                        self,
                        plan_description_set_store_callback?(handle, symbol, code, size, 0)
                    ),
                }?;
            }
        }
        Ok(description)
    }

    /// Whether callbacks are part of the plan, as from rocFFT 1.0.40, or pointers given to each run.
    pub(super) fn compiles_callbacks(&self) -> bool {
        self.api.plan_description_set_load_callback.is_some()
    }

    /// Sets, or replaces, the array types, strides, distances and offsets.
    pub fn set_layout(
        &self,
        description: &Owned<api::Description>,
        problem: &Problem,
    ) -> Result<()> {
        let (input, output) = (&problem.input, &problem.output);
        let (input_strides, output_strides) =
            (fastest_first(&input.strides), fastest_first(&output.strides));
        // SAFETY: the handle is live, and each list is as long as stated.
        unsafe {
            call!(
                self,
                plan_description_set_data_layout(
                    description.handle,
                    array_type(input.array),
                    array_type(output.array),
                    input.offsets.as_ptr(),
                    output.offsets.as_ptr(),
                    input_strides.len(),
                    input_strides.as_ptr(),
                    input.distance,
                    output_strides.len(),
                    output_strides.as_ptr(),
                    output.distance,
                )
            )
        }
    }

    fn field<'a>(&self, bricks: impl Iterator<Item = &'a Brick>) -> Result<Owned<api::Field>> {
        let destructors = self.api.field_destroy.zip(self.api.brick_destroy);
        let (destroy_field, destroy_brick) = destructors.context("the library has no bricks")?;
        // SAFETY: each constructor is paired with its destructor, and the three lists are equally long.
        unsafe {
            let field = Owned::new(api::Field::NULL, destroy_field, |field| {
                call!(self, field_create?(field))
            })?;
            for brick in bricks {
                let lists =
                    [&brick.lower, &brick.upper, &brick.strides].map(|list| fastest_first(list));
                let [lower, upper, strides] = lists.each_ref().map(|list| list.as_ptr());
                let (rank, device) = (brick.lower.len(), c_int::try_from(brick.device)?);
                let brick = Owned::new(api::Brick::NULL, destroy_brick, |brick| {
                    call!(self, brick_create?(brick, lower, upper, strides, rank, device))
                })?;
                call!(self, field_add_brick?(field.handle, brick.handle))?;
            }
            Ok(field)
        }
    }
}
