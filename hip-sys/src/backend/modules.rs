//! Code objects and launches.

use super::Result;
use crate::*;
use std::ffi::{CStr, c_int, c_uint, c_void};

/// A kernel's arguments, which must be copied before the call returns.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Arguments {
    /// One pointer to each. Null is an error unless the kernel has no parameters.
    Pointers(*mut *mut c_void),
    /// Laid out like a C struct of them.
    Packed { bytes: *mut c_void, size: usize },
}

/// A launch whose grid and block are within the device's limits. Its shared memory, its kernel's
/// own bounds and a cooperative grid's size are the backend's to check.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch {
    pub(crate) function: hipFunction_t,
    pub(crate) grid: [c_uint; 3],
    pub(crate) block: [c_uint; 3],
    pub(crate) shared_bytes: c_uint,
    pub(crate) arguments: Arguments,
    pub(crate) cooperative: bool,
}

/// Handles and images are never null.
pub(crate) trait Modules {
    /// The image need not outlive the call.
    fn load_module(image: *const c_void) -> Result<hipModule_t>;
    fn unload_module(module: hipModule_t) -> Result;
    /// `hipErrorNotFound` for an unknown name.
    fn function(module: hipModule_t, name: &CStr) -> Result<hipFunction_t>;
    /// A device variable's address and size; `hipErrorNotFound` for an unknown name.
    fn variable(module: hipModule_t, name: &CStr) -> Result<(*mut c_void, usize)>;

    fn function_attributes(function: hipFunction_t) -> Result<hipFuncAttributes>;
    fn set_function_attribute(function: hipFunction_t, what: hipFuncAttribute, to: c_int)
    -> Result;
    /// How many blocks of `threads` threads one multiprocessor can hold at once.
    fn occupancy(function: hipFunction_t, threads: c_int, shared_bytes: usize) -> Result<c_int>;

    fn launch(launch: &Launch, stream: hipStream_t) -> Result;
}
