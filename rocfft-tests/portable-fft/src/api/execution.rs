//! The settings of an execution.

use std::ffi::c_void;

use rocfft_api::ExecutionInfo;

use super::{create, elements, take, target};
use crate::error::{Result, require};
use crate::plan::Execution;

/// That of a double-precision complex number.
const WORK_ALIGNMENT: usize = 16;

functions! {
    fn execution_info_create(info: *mut ExecutionInfo) {
        // SAFETY: it leads to a handle.
        unsafe { create(info, || Ok(Execution::default())) }
    }

    fn execution_info_destroy(info: ExecutionInfo) {
        // SAFETY: the handle is an execution's.
        unsafe { take::<Execution>(info.0) };
        Ok(())
    }

    fn execution_info_set_work_buffer(info: ExecutionInfo, buffer: *mut c_void, bytes: usize) {
        // SAFETY: the handle is an execution's.
        let execution = unsafe { contents(info) }?;
        let address = buffer as usize;
        require!(
            bytes == 0 || address != 0 && address.is_multiple_of(WORK_ALIGNMENT),
            INVALID_WORK_BUFFER,
            "the work buffer at {buffer:?} is null, or not aligned to {WORK_ALIGNMENT} bytes"
        );
        execution.work = (bytes > 0).then_some((address, bytes));
        Ok(())
    }

    fn execution_info_set_stream(info: ExecutionInfo, stream: *mut c_void) {
        // SAFETY: the handle is an execution's.
        unsafe { contents(info) }?.stream = stream as usize;
        Ok(())
    }

    fn execution_info_set_load_callback_data(info: ExecutionInfo, data: *mut *mut c_void, count: usize) {
        // SAFETY: the handle is an execution's, and there are `count` pointers.
        unsafe { contents(info)?.load_data = callback_data(data, count)? };
        Ok(())
    }

    fn execution_info_set_store_callback_data(info: ExecutionInfo, data: *mut *mut c_void, count: usize) {
        // SAFETY: as for a load callback.
        unsafe { contents(info)?.store_data = callback_data(data, count)? };
        Ok(())
    }
}

unsafe fn contents<'a>(info: ExecutionInfo) -> Result<&'a mut Execution> {
    // SAFETY: the caller vouches for the handle.
    unsafe { target(info.0, "info") }
}

unsafe fn callback_data(data: *mut *mut c_void, count: usize) -> Result<usize> {
    require!(count <= 1, INVALID_ARG_VALUE, "a callback takes one data pointer, not {count}");
    // SAFETY: the caller vouches for the count.
    Ok(unsafe { elements(data, count, "data") }?.first().map_or(0, |&pointer| pointer as usize))
}
