//! rocFFT's C functions: they check pointers, and turn errors into statuses.
//!
//! The safety terms of each are rocFFT's: a pointer is null, or leads to as many elements as its
//! count says, and a handle is null or alive.

/// Defines exported functions from bodies that return a [`Result`]. Each call is traced.
macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),* $(,)?) $body:block)*) => {$(
        #[unsafe(export_name = concat!("rocfft_", stringify!($name)))]
        pub(super) unsafe extern "C" fn $name($($argument: $type),*) -> rocfft_api::Status {
            $crate::api::trace(stringify!($name), &[$((stringify!($argument), &$argument)),*]);
            $crate::api::status(stringify!($name), || $body)
        }
    )*};
}

mod description;
mod execution;
mod field;
mod library;
mod plan;

use std::cell::RefCell;
use std::ffi::c_void;
use std::fmt::{self, Debug};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rocfft_api::{Api, Status};

use crate::error::{Result, error, require};
use crate::log::{self, Layer};

/// The portable FFT's functions.
///
/// Callbacks by device function pointer are absent, because CUDA cannot call across modules.
pub const API: Api = Api {
    setup: library::setup,
    cleanup: library::cleanup,
    get_version_string: library::get_version_string,
    cache_serialize: library::cache_serialize,
    cache_deserialize: library::cache_deserialize,
    cache_buffer_free: library::cache_buffer_free,

    plan_create: plan::plan_create,
    plan_destroy: plan::plan_destroy,
    plan_get_work_buffer_size: plan::plan_get_work_buffer_size,
    plan_get_print: plan::plan_get_print,
    execute: plan::execute,

    plan_description_create: description::plan_description_create,
    plan_description_destroy: description::plan_description_destroy,
    plan_description_set_scale_factor: description::plan_description_set_scale_factor,
    plan_description_set_data_layout: description::plan_description_set_data_layout,
    plan_description_set_load_callback: Some(description::plan_description_set_load_callback),
    plan_description_set_store_callback: Some(description::plan_description_set_store_callback),
    plan_description_set_comm: Some(description::plan_description_set_comm),

    execution_info_create: execution::execution_info_create,
    execution_info_destroy: execution::execution_info_destroy,
    execution_info_set_work_buffer: execution::execution_info_set_work_buffer,
    execution_info_set_stream: execution::execution_info_set_stream,
    execution_info_set_load_callback_data: Some(execution::execution_info_set_load_callback_data),
    execution_info_set_store_callback_data: Some(execution::execution_info_set_store_callback_data),
    execution_info_set_load_callback: None,
    execution_info_set_store_callback: None,

    field_create: Some(field::field_create),
    field_destroy: Some(field::field_destroy),
    field_add_brick: Some(field::field_add_brick),
    brick_create: Some(field::brick_create),
    brick_destroy: Some(field::brick_destroy),
    plan_description_add_infield: Some(field::plan_description_add_infield),
    plan_description_add_outfield: Some(field::plan_description_add_outfield),
};

thread_local! {
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Why the last function of [`API`] to fail on this thread did so.
pub fn last_error() -> String {
    LAST_ERROR.with_borrow(String::clone)
}

fn status(function: &str, body: impl FnOnce() -> Result<()>) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body))
        .unwrap_or_else(|_| Err(error!(FAILURE, "the portable FFT panicked")));
    let Err(error) = outcome else { return Status::SUCCESS };
    log::write(Layer::Trace, format_args!("rocfft_{function},error,{:?}", error.cause));
    LAST_ERROR.set(error.cause);
    error.status
}

fn trace(function: &str, arguments: &[(&str, &dyn Debug)]) {
    let arguments = fmt::from_fn(|f| {
        arguments.iter().try_for_each(|(name, value)| write!(f, ",{name},{value:?}"))
    });
    log::write(Layer::Trace, format_args!("rocfft_{function}{arguments}"));
}

/// What a pointer or handle leads to.
unsafe fn target<'a, T>(pointer: *mut impl Sized, name: &str) -> Result<&'a mut T> {
    // SAFETY: the caller vouches for the type.
    unsafe { pointer.cast::<T>().as_mut() }
        .ok_or_else(|| error!(INVALID_ARG_VALUE, "{name} is null"))
}

/// What a handle that threads may share leads to.
unsafe fn shared<'a, T>(handle: *mut c_void, name: &str) -> Result<&'a T> {
    // SAFETY: the caller vouches for the type.
    unsafe { handle.cast::<T>().as_ref() }
        .ok_or_else(|| error!(INVALID_ARG_VALUE, "{name} is null"))
}

/// An array, which may be null only if it is empty.
unsafe fn elements<'a, T>(pointer: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    require!(!pointer.is_null(), INVALID_ARG_VALUE, "{name} is null");
    // SAFETY: the caller vouches for the count.
    Ok(unsafe { std::slice::from_raw_parts(pointer, count) })
}

/// Makes a value and writes its handle, or null if that fails.
unsafe fn create<T>(handle: *mut impl Sized, make: impl FnOnce() -> Result<T>) -> Result<()> {
    // SAFETY: every handle is a transparent pointer.
    let handle = unsafe { target::<*mut T>(handle, "the place for the handle") }?;
    *handle = std::ptr::null_mut();
    *handle = Box::into_raw(Box::new(make()?));
    Ok(())
}

/// Takes back what [`create`] made. A null handle holds nothing.
unsafe fn take<T>(handle: *mut c_void) -> Option<T> {
    // SAFETY: the caller vouches for the type, and gives the handle up.
    (!handle.is_null()).then(|| *unsafe { Box::from_raw(handle.cast()) })
}
