//! The NVIDIA platform: a backend on the CUDA driver, version 12 or later.
//!
//! Handles are the driver's own and live in each device's primary context, which is the one that
//! the CUDA runtime and its libraries use. The current device is the driver's current context, so
//! HIP and CUDA code on one thread always agree about it.

mod abi;
mod context;
mod devices;
mod direct;
mod driver;
mod graphs;
mod masks;
mod memory;
mod modules;
mod pools;
mod properties;
mod streams;
#[cfg(test)]
mod tests;
mod textures;

use crate::backend::*;
use crate::library::Search;
use crate::*;
use abi::*;
use driver::*;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::null_mut;

struct Nvidia;

pub(crate) fn load(search: &Search) -> std::result::Result<Table, LoadError> {
    let failed = |error| {
        let cause = driver::take_detail().unwrap_or_else(|| hipError_t::to_string(&error));
        LoadError::new(error, format!("the CUDA driver does not start: {cause}"))
    };
    let library = search.open(&["libcuda.so.1"]);
    driver::resolve(
        library.map_err(|error| {
            error.if_missing("libcuda.so.1 not found (install NVIDIA's driver)")
        })?,
    );
    cuInit(0).and_then(|()| context::find_devices()).map_err(failed)?;
    let version = output(cuDriverGetVersion).map_err(failed)?;
    if version < 12_000 {
        let (major, minor) = (version / 1000, version % 1000 / 10);
        let message =
            format!("the driver is for CUDA {major}.{minor}; install one for 12 or later");
        return Err(LoadError::new(hipErrorInsufficientDriver, message));
    }
    Ok(table())
}

pub(crate) fn table() -> Table {
    let mut table = front::table::<Nvidia>(Platform::Nvidia);
    front::pools::install::<Nvidia>(&mut table);
    front::shared_pools::install::<Nvidia>(&mut table);
    front::ipc::install::<Nvidia>(&mut table);
    front::textures::install::<Nvidia>(&mut table);
    front::texture_references::install_for_modules::<Nvidia>(&mut table);
    front::graphs::install::<Nvidia>(&mut table);
    front::graph_editing::install::<Nvidia>(&mut table);
    direct::install(&mut table);
    table
}

/// The value that `call` writes through the pointer.
#[inline]
fn output<T: Default>(call: impl FnOnce(*mut T) -> Result) -> Result<T> {
    let mut value = T::default();
    call(&mut value).map(|()| value)
}

fn output_pair<T: Default, U: Default>(
    call: impl FnOnce(*mut T, *mut U) -> Result,
) -> Result<(T, U)> {
    let (mut first, mut second) = Default::default();
    call(&mut first, &mut second).map(|()| (first, second))
}
