//! Safe devices, streams, buffers and kernel launches for HIP, on AMD, NVIDIA and the CPU.
//!
//! ```
//! let stream = hip_runtime::Device::new(0)?.stream()?;
//! let source = stream.upload(&[1.0f32, 2.0, 3.0])?;
//! let mut target = stream.zeros::<f32>(5)?;
//! stream.copy(target.slice_mut(2..)?, &source)?;
//! assert_eq!(stream.download(&target)?, [0.0, 0.0, 1.0, 2.0, 3.0]);
//! # Ok::<(), hip_runtime::Error>(())
//! ```
//!
//! Kernels come from a build script, through [`include_kernels!`], or are compiled while the program
//! runs by `Program`, behind the feature `rtc`. [`sys`] and [`call!`] reach the rest of HIP.
//!
//! # Why this is sound
//!
//! A stream runs its work in order, and this crate leans on that instead of tracking each use:
//!
//! - A [`Buffer`] belongs to one [`Stream`]. Only that stream may use it, and it is freed in that
//!   stream's order. [`Buffer::move_to`] hands it to another.
//! - A copy that borrows ordinary host memory is over when its call returns. A [`PinnedBuffer`]
//!   is copied in the background, and waits for its stream before it shows its contents.
//! - A [`Graph`] shares ownership of every buffer and module that its recorded work uses.
//! - Elements are plain data ([`Pod`]), and safe constructors initialize them.
//!
//! None of this depends on a destructor running, so [`std::mem::forget`] merely leaks. What the
//! crate cannot check is `unsafe`: launching a kernel, loading code, and adopting raw handles.

mod allocation;
mod buffer;
mod callback;
mod copy;
mod device;
pub mod embedded;
mod error;
mod event;
mod fill;
mod graph;
#[cfg(unix)]
mod ipc;
mod launch;
mod module;
mod pinned;
mod pointer;
mod pool;
#[cfg(doctest)]
mod rejected;
#[cfg(feature = "rtc")]
mod rtc;
mod slice;
mod stream;
mod variable;

pub use buffer::Buffer;
pub use bytemuck::{self, Pod};
pub use device::{Device, MemoryInfo, Properties};
pub use error::{Error, Result};
pub use event::Event;
pub use graph::Graph;
#[cfg(feature = "half")]
pub use half;
pub use hip_sys::{self as sys, Platform};
#[cfg(unix)]
pub use ipc::ExportedBuffer;
pub use launch::{Dim3, Launch};
pub use module::{Function, Module};
pub use pinned::PinnedBuffer;
pub use pointer::{ConstPtr, MutPtr};
pub use pool::{Pool, PoolUsage};
#[cfg(feature = "rtc")]
pub use rtc::{Compiled, Program};
pub use slice::{Slice, SliceMut};
pub use stream::Stream;
pub use variable::Variable;
