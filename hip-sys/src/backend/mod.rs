//! What a platform supplies so that the [front layer](crate::front) can present it as HIP.
//!
//! The front owns everything that is the same everywhere: argument checks, the last error, and
//! the many spellings of one operation. A backend sees each operation once, with null out-pointers,
//! bad ordinals, unknown flags and empty transfers already dealt with.
//!
//! [`Backend`] is required. Each other trait here is one optional group of HIP functions: a
//! platform installs the groups that it implements, and the rest stay absent from its table.
//!
//! # Safety
//!
//! Handles and addresses come straight from a caller of the `unsafe` HIP functions, who vouches
//! for them as HIP's rules require. The methods are private to this crate and are reached in no
//! other way, so they are not marked `unsafe` a second time.

mod devices;
mod graphs;
mod memory;
mod modules;
mod streams;

pub(crate) use devices::*;
pub(crate) use graphs::*;
pub(crate) use memory::*;
pub(crate) use modules::*;
pub(crate) use streams::*;

/// The error is never `hipSuccess`.
pub(crate) type Result<T = ()> = std::result::Result<T, crate::hipError_t>;

/// The required part of a platform.
pub(crate) trait Backend: Devices + Memory + Streams + Events + Modules {}

impl<B: Devices + Memory + Streams + Events + Modules> Backend for B {}
