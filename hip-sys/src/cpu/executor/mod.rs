//! Runs kernels on the CPU.
//!
//! Blocks are spread over the cores, and each stays on one. Its threads are fibers that take turns
//! there: a thread runs until it must wait, notes why, and jumps straight to the next, in code
//! inlined into the kernel. After the last one the [`scheduler`] looks at the notes and decides
//! who runs again, or reports that nobody can.

mod abi;
mod arena;
mod call;
mod fault;
mod fiber;
mod grid;
mod module;
mod pool;
mod registry;
mod sanitizer;
mod scheduler;
mod settings;
mod trap;
mod warp;

pub(crate) use call::{Call, Limit, Shape};
pub(crate) use fault::{Fault, FaultKind};
pub(crate) use module::{Kernel, Module, Variable, image_size};
pub(crate) use pool::share;
pub use registry::register_cpu_symbol;
pub(crate) use registry::registered_symbols;
pub(crate) use settings::{check_seed, cores, validate_settings, warp_size};

pub(crate) const MAX_THREADS_PER_BLOCK: u32 = abi::MAX_THREADS as u32;
pub(crate) const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
pub(crate) const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65535, 65535];
pub(crate) const MAX_SHARED_BYTES: usize = 64 << 10;
/// Each thread's stack. NVIDIA's GPUs allow a thread as much.
pub(crate) const STACK_BYTES: usize = 512 << 10;
/// Each block of a cooperative launch takes a host thread of its own.
pub(crate) const COOPERATIVE_BLOCKS_PER_CORE: u32 = 16;
/// What the checking mode fills fresh memory with: NaN as a float of any width, -1 as an integer.
pub(crate) const POISON: u8 = 0xff;
