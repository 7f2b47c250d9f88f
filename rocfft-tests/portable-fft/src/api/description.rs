//! Plan descriptions.

use std::ffi::{CStr, c_char, c_void};

use rocfft_api::{self as api, ArrayType, CommType};

use super::{create, elements, take, target};
use crate::callback::Callback;
use crate::distributed::Communicator;
use crate::error::{Result, error, require};
use crate::problem::{Description, Layout};

/// The most source text that a callback may have.
const MAX_CALLBACK_BYTES: usize = 16 << 20;

functions! {
    fn plan_description_create(description: *mut api::Description) {
        // SAFETY: it leads to a handle.
        unsafe { create(description, || Ok(Description::default())) }
    }

    fn plan_description_destroy(description: api::Description) {
        // SAFETY: the handle is a description's.
        unsafe { take::<Description>(description.0) };
        Ok(())
    }

    fn plan_description_set_scale_factor(description: api::Description, factor: f64) {
        require!(factor.is_finite(), INVALID_ARG_VALUE, "the scale factor {factor} is not finite");
        // SAFETY: the handle is a description's.
        unsafe { contents(description) }?.scale = Some(factor);
        Ok(())
    }

    fn plan_description_set_data_layout(
        description: api::Description,
        input_type: ArrayType,
        output_type: ArrayType,
        input_offsets: *const usize,
        output_offsets: *const usize,
        input_stride_count: usize,
        input_strides: *const usize,
        input_distance: usize,
        output_stride_count: usize,
        output_strides: *const usize,
        output_distance: usize,
    ) {
        // SAFETY: the handle is a description's, and each list is null or as long as it should be.
        unsafe {
            let Description { input, output, .. } = contents(description)?;
            set_layout(input, input_type, input_offsets, input_strides, input_stride_count);
            set_layout(output, output_type, output_offsets, output_strides, output_stride_count);
            (input.distance, output.distance) = (input_distance, output_distance);
        }
        Ok(())
    }

    fn plan_description_set_load_callback(
        description: api::Description,
        symbol: *const c_char,
        code: *const c_void,
        code_bytes: usize,
        shared_bytes: usize,
    ) {
        // SAFETY: the handle is a description's, the symbol ends in a NUL, and the code is so long.
        unsafe { contents(description)?.input.callback = callback(symbol, code, code_bytes, shared_bytes)? };
        Ok(())
    }

    fn plan_description_set_store_callback(
        description: api::Description,
        symbol: *const c_char,
        code: *const c_void,
        code_bytes: usize,
        shared_bytes: usize,
    ) {
        // SAFETY: as for a load callback.
        unsafe { contents(description)?.output.callback = callback(symbol, code, code_bytes, shared_bytes)? };
        Ok(())
    }

    fn plan_description_set_comm(description: api::Description, kind: CommType, handle: *mut c_void) {
        let communicator = match kind {
            CommType::NONE => None,
            // SAFETY: the handle leads to an `MPI_Comm`.
            CommType::MPI => Some(unsafe { Communicator::duplicate(handle) }?),
            other => return Err(error!(INVALID_ARG_VALUE, "{other:?} is not a kind of communicator")),
        };
        // SAFETY: the handle is a description's.
        unsafe { contents(description) }?.communicator = communicator;
        Ok(())
    }
}

pub(super) unsafe fn contents<'a>(description: api::Description) -> Result<&'a mut Description> {
    // SAFETY: the caller vouches for the handle.
    unsafe { target(description.0, "description") }
}

/// A null list asks for the default.
unsafe fn set_layout(
    layout: &mut Layout,
    array_type: ArrayType,
    offsets: *const usize,
    strides: *const usize,
    stride_count: usize,
) {
    let planar = [ArrayType::COMPLEX_PLANAR, ArrayType::HERMITIAN_PLANAR].contains(&array_type);
    // SAFETY: there is an offset for each plane, and there are `stride_count` strides.
    let [offsets, strides] = [(offsets, 1 + usize::from(planar)), (strides, stride_count.min(3))]
        .map(|(list, count)| unsafe { elements(list, count, "a list") }.unwrap_or_default());
    layout.array_type = Some(array_type);
    layout.offsets = [0, 1].map(|plane| offsets.get(plane).copied().unwrap_or(0));
    layout.strides = strides.to_vec();
}

/// A missing symbol or missing code clears the callback.
unsafe fn callback(
    symbol: *const c_char,
    code: *const c_void,
    code_bytes: usize,
    shared_bytes: usize,
) -> Result<Option<Callback>> {
    require!(shared_bytes == 0, INVALID_ARG_VALUE, "a callback cannot have shared memory");
    require!(code_bytes <= MAX_CALLBACK_BYTES, INVALID_ARG_VALUE, "a callback has at most 16 MiB");
    if symbol.is_null() || code.is_null() || code_bytes == 0 {
        return Ok(None);
    }
    // SAFETY: the caller vouches for both.
    let (symbol, code) =
        unsafe { (CStr::from_ptr(symbol), elements(code.cast(), code_bytes, "code")?) };
    Callback::new(&symbol.to_string_lossy(), code).map(Some)
}
