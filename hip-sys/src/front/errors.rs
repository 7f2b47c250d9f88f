//! The last error, and the names of errors.

use super::*;
use std::cell::Cell;
use std::ffi::CString;

thread_local! {
    /// Kept across later successes until it is read, as in ROCm 7 and CUDA.
    static LAST: Cell<hipError_t> = const { Cell::new(hipSuccess) };
    static DETAIL: Cell<Option<CString>> = const { Cell::new(None) };
}

pub(super) fn install<B: Backend>(table: &mut Table) {
    install_names(table);
    table.hipGetLastError = Some(take_last);
    table.hipExtGetLastError = Some(take_last);
    table.hipPeekAtLastError = Some(peek_last);
    table.record_error = Some(record_from_c);
    table.take_error_detail = Some(take_detail::<B>);
}

/// The functions that need no platform.
pub(crate) fn install_names(table: &mut Table) {
    table.hipGetErrorName = Some(name);
    table.hipGetErrorString = Some(description);
    table.hipDrvGetErrorName = entry(|error: hipError_t, out: Out<*const c_char>| {
        out.set(error.texts().ok_or(hipErrorInvalidValue)?.0.as_ptr())
    });
    table.hipDrvGetErrorString = entry(|error: hipError_t, out: Out<*const c_char>| {
        out.set(error.texts().ok_or(hipErrorInvalidValue)?.1.as_ptr())
    });
}

#[inline]
pub(super) fn status(result: Result) -> hipError_t {
    result.map_or_else(record, |()| hipSuccess)
}

#[cold]
#[inline(never)]
pub(super) fn record(error: hipError_t) -> hipError_t {
    if error != hipErrorNotReady {
        LAST.set(error);
    }
    error
}

extern "C" fn record_from_c(error: hipError_t) {
    record(error);
}

extern "C" fn take_last() -> hipError_t {
    LAST.replace(hipSuccess)
}

extern "C" fn peek_last() -> hipError_t {
    LAST.get()
}

extern "C" fn name(error: hipError_t) -> *const c_char {
    error.texts_or_unknown().0.as_ptr()
}

extern "C" fn description(error: hipError_t) -> *const c_char {
    error.texts_or_unknown().1.as_ptr()
}

extern "C" fn take_detail<B: Backend>() -> *const c_char {
    let detail = B::take_error_detail().and_then(|detail| CString::new(detail).ok());
    let text = detail.as_ref().map_or(std::ptr::null(), |detail| detail.as_ptr());
    // A thread that is ending has nowhere to keep it.
    DETAIL.try_with(|kept| kept.set(detail)).map_or(std::ptr::null(), |()| text)
}
