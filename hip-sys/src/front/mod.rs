//! HIP's functions, written once over a [`Backend`], for the platforms that AMD's library does not
//! serve. Each module checks one topic's arguments as HIP does, and reduces its many spellings to
//! a few backend operations. [`entry()`] turns such a function into a C one.
//!
//! The [backend's note on safety](crate::backend) applies here too.

mod arrays;
mod attributes;
mod contexts;
mod copies;
mod devices;
mod entry;
pub(crate) mod errors;
mod events;
mod fills;
pub(crate) mod graph_editing;
pub(crate) mod graphs;
pub(crate) mod ipc;
mod launches;
mod memory;
mod modules;
mod pitched;
pub(crate) mod pools;
pub(crate) mod shared_pools;
mod streams;
pub(crate) mod symbols;
pub(crate) mod texture_references;
pub(crate) mod textures;

use crate::backend::*;
use crate::*;
pub(crate) use entry::{Out, entry};
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The functions that every backend has.
pub(crate) fn table<B: Backend>(platform: Platform) -> Table {
    let mut table = Table::empty(platform);
    errors::install::<B>(&mut table);
    devices::install::<B>(&mut table);
    contexts::install::<B>(&mut table);
    streams::install::<B>(&mut table);
    events::install::<B>(&mut table);
    memory::install::<B>(&mut table);
    arrays::install::<B>(&mut table);
    copies::install::<B>(&mut table);
    pitched::install::<B>(&mut table);
    fills::install::<B>(&mut table);
    symbols::install::<B>(&mut table);
    modules::install::<B>(&mut table);
    launches::install::<B>(&mut table);
    table
}

#[inline]
fn ensure(condition: bool, error: hipError_t) -> Result {
    if condition { Ok(()) } else { Err(error) }
}

/// An argument must meet `condition`.
#[inline]
fn valid(condition: bool) -> Result {
    ensure(condition, hipErrorInvalidValue)
}

/// A pointer argument must not be null.
#[inline]
fn given<T>(pointer: *mut T) -> Result<*mut T> {
    valid(!pointer.is_null()).map(|()| pointer)
}

/// The handle of an event, a module or a function must not be null.
#[inline]
fn handle<T>(handle: *mut T) -> Result<*mut T> {
    ensure(!handle.is_null(), hipErrorInvalidHandle).map(|()| handle)
}

#[inline]
fn ordinal<B: Devices>(device: c_int) -> Result<c_int> {
    ensure((0..B::device_count()).contains(&device), hipErrorInvalidDevice).map(|()| device)
}

fn current_properties<B: Devices>() -> Result<&'static hipDeviceProp_t> {
    B::properties(B::current_device()?)
}

/// A C array argument, which may be null if it is empty.
pub(crate) fn items<'a, T>(first: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    valid(!first.is_null() && count <= isize::MAX as usize / size_of::<T>())?;
    // SAFETY: HIP's caller passes `count` items.
    Ok(unsafe { std::slice::from_raw_parts(first, count) })
}

/// A panic cannot unwind out of a C function, so a lock is never found poisoned.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
