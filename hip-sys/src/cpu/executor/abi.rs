//! What the executor shares with compiled kernels. `hip-build/include/cpu/hip/cpu/abi.h` is its
//! mirror, and explains the fields.

use std::ffi::{c_char, c_void};

pub(super) const VERSION: u32 = 1;
pub(super) const MAX_THREADS: usize = 1024;
pub(super) const SLOT_BYTES: usize = 1 << 20;

/// Why a thread is suspended, and on which source line.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Wait(pub u32);

impl Wait {
    pub(super) const EXIT: u8 = 0;
    pub(super) const YIELD: u8 = 1;
    // 2 is a plain barrier, which asks for nothing more.
    pub(super) const TALLY: u8 = 3;
    pub(super) const GRID_BARRIER: u8 = 4;
    pub(super) const EXCHANGE: u8 = 5;
    pub(super) const VOTE: u8 = 6;
    /// An exit by the kernel's closing brace. Only the checking mode tells it from a `return`.
    pub(super) const REACHED_END: Self = Self(1 << 8);

    pub(super) fn reason(self) -> u8 {
        self.0 as u8
    }

    pub(super) fn line(self) -> u32 {
        self.0 >> 8
    }

    pub(super) fn is_exit(self) -> bool {
        self.reason() == Self::EXIT
    }

    pub(super) fn is_warp_operation(self) -> bool {
        self.reason() >= Self::EXCHANGE
    }
}

pub(super) const ASSERTION: u32 = 0;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Context {
    pub stack: usize,
    pub resume: usize,
    pub frame: usize,
    pub base: usize,
}

#[repr(C)]
pub(super) struct Block {
    pub context: [Context; MAX_THREADS + 1],
    pub wait: [Wait; MAX_THREADS],
    pub mask: [u64; MAX_THREADS],
    pub offered: [u64; MAX_THREADS],
    pub received: [u64; MAX_THREADS],
    pub thread_indices: *const [u32; 3],
    pub block_index: *const [u32; 3],
    pub dynamic_shared: *mut u8,
    pub fail: Option<unsafe extern "C" fn(u32, *const c_char) -> !>,
    pub poison_shared: Option<unsafe extern "C" fn(*mut u8, usize)>,
    pub block_dim: [u32; 3],
    pub grid_dim: [u32; 3],
    pub threads: u32,
    pub first: u32,
    pub alone: u32,
    pub row_end: u32,
    pub row_done: u32,
    pub tally: u32,
    pub polls: u32,
    pub checking: u32,
    pub cooperative: u32,
    pub vector_level: u32,
}

pub(super) type Entry = unsafe extern "C" fn(captures: *const c_void);

#[repr(C)]
pub(super) struct Closure {
    pub run: Entry,
    pub captures: *const u8,
    pub size: usize,
    pub align: usize,
    pub name: *const c_char,
    pub max_threads: u32,
}

#[repr(C)]
pub(super) struct Sink {
    pub accept: unsafe extern "C" fn(*mut Sink, *const Closure),
}

#[repr(C)]
pub(super) struct Parameter {
    pub size: u32,
    pub align: u32,
}

#[repr(C)]
pub(super) struct Signature {
    pub bind: unsafe extern "C" fn(*const c_void, *const *mut c_void, *mut Sink),
    pub parameters: *const Parameter,
    pub count: usize,
}

#[repr(C)]
pub(super) struct Image {
    pub version: u32,
    pub fixed_warp_size: u32,
    pub warp_size: *mut u32,
}

#[repr(C)]
pub(super) struct Symbol {
    pub image: *const Image,
    pub name: *const c_char,
    pub address: *const c_void,
    pub size: usize,
    pub signature: *const Signature,
    pub next: *const Symbol,
}
