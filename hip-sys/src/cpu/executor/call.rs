//! A kernel with its arguments, ready to run.

use std::ffi::{CStr, c_char, c_void};
use std::mem::MaybeUninit;

use super::abi::{Closure, Context, Entry, Signature, Sink};
use super::grid::Grid;
use super::{
    COOPERATIVE_BLOCKS_PER_CORE, Fault, MAX_BLOCK, MAX_GRID, MAX_SHARED_BYTES,
    MAX_THREADS_PER_BLOCK, Module, settings,
};

/// The size of a launch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: usize,
    /// Whether all blocks run at once, so that they can wait for each other.
    pub cooperative: bool,
    /// The most cores to use.
    pub max_workers: usize,
}

impl Shape {
    pub(super) fn threads(&self) -> u32 {
        self.block.iter().product()
    }

    pub(super) fn blocks(&self) -> u64 {
        self.grid.into_iter().map(u64::from).product()
    }
}

/// The limit that a launch breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Configuration,
    SharedMemory,
    LaunchBounds,
    Cooperative,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Small(MaybeUninit<[u8; 256]>);

#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(super) struct Chunk(MaybeUninit<[u8; 128]>);

/// A kernel's arguments, aligned for them. Those of most launches need no allocation.
#[derive(Clone)]
#[expect(clippy::large_enum_variant)]
pub(super) enum Arguments {
    Inline(Small),
    Heap(Vec<Chunk>),
}

impl Arguments {
    /// # Safety
    /// `bytes` must be readable for `count` bytes.
    pub(super) unsafe fn copy_of(bytes: *const u8, count: usize, align: usize) -> Self {
        let mut copy = if count <= size_of::<Small>() && align <= align_of::<Small>() {
            Self::Inline(Small(MaybeUninit::uninit()))
        } else {
            Self::Heap(vec![Chunk(MaybeUninit::uninit()); count.div_ceil(size_of::<Chunk>())])
        };
        let room = match &mut copy {
            Self::Inline(small) => small.0.as_mut_ptr().cast::<u8>(),
            Self::Heap(chunks) => chunks.as_mut_ptr().cast(),
        };
        // SAFETY: there is room for `count` bytes.
        unsafe { room.copy_from_nonoverlapping(bytes, count) };
        copy
    }

    pub(super) fn as_ptr(&self) -> *const u8 {
        match self {
            Self::Inline(small) => small.0.as_ptr().cast(),
            Self::Heap(chunks) => chunks.as_ptr().cast(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Call {
    entry: Entry,
    captures: Arguments,
    name: *const c_char,
    /// From `__launch_bounds__`, or 0.
    pub(super) max_threads: u32,
    /// Keeps the code loaded.
    _module: Option<Module>,
}

// SAFETY: `name` points to a constant in the module.
unsafe impl Send for Call {}
// SAFETY: as above.
unsafe impl Sync for Call {}

impl Call {
    /// Calls `kernel`, which answers with its closure.
    ///
    /// # Safety
    /// `kernel` must have `signature`, and `arguments` must point to a value for each parameter.
    pub(super) unsafe fn new(
        kernel: *const c_void,
        signature: &Signature,
        arguments: *const *mut c_void,
        module: Option<Module>,
    ) -> Option<Self> {
        #[repr(C)]
        struct Receiver {
            sink: Sink,
            module: Option<Module>,
            call: Option<Call>,
        }

        unsafe extern "C" fn accept(sink: *mut Sink, closure: *const Closure) {
            // SAFETY: the sink is the start of a `Receiver`, and the closure lives for this call.
            unsafe {
                let (receiver, closure) = (&mut *sink.cast::<Receiver>(), &*closure);
                receiver.call = Some(Call {
                    entry: closure.run,
                    captures: Arguments::copy_of(closure.captures, closure.size, closure.align),
                    name: closure.name,
                    max_threads: closure.max_threads,
                    _module: receiver.module.take(),
                });
            }
        }

        let mut receiver = Receiver { sink: Sink { accept }, module, call: None };
        // SAFETY: the caller's promise.
        unsafe { (signature.bind)(kernel, arguments, (&raw mut receiver).cast()) };
        receiver.call
    }

    pub(super) fn name(&self) -> String {
        // SAFETY: the name is a C string in the module.
        unsafe { CStr::from_ptr(self.name) }.to_string_lossy().into_owned()
    }

    /// A thread of this call that has yet to start.
    pub(super) fn thread(&self, stack_top: usize) -> Context {
        Context::new(stack_top, self.entry, self.captures.as_ptr())
    }

    pub(crate) fn check(&self, shape: &Shape) -> Result<(), Limit> {
        let within = |sizes: [u32; 3], most: [u32; 3]| {
            sizes.into_iter().zip(most).all(|(size, most)| (1..=most).contains(&size))
        };
        let resident = settings::cores() as u64 * u64::from(COOPERATIVE_BLOCKS_PER_CORE);
        if !within(shape.grid, MAX_GRID)
            || !within(shape.block, MAX_BLOCK)
            || shape.threads() > MAX_THREADS_PER_BLOCK
        {
            Err(Limit::Configuration)
        } else if shape.shared_bytes > MAX_SHARED_BYTES {
            Err(Limit::SharedMemory)
        } else if self.max_threads != 0 && shape.threads() > self.max_threads {
            Err(Limit::LaunchBounds)
        } else if shape.cooperative && shape.blocks() > resident {
            Err(Limit::Cooperative)
        } else {
            Ok(())
        }
    }

    /// Runs the launch to its end, on this thread and on any that are idle.
    ///
    /// # Safety
    /// `shape` must have passed [`Self::check`], and the kernel must be sound for these arguments.
    pub(crate) unsafe fn run(&self, shape: &Shape) -> Result<(), Fault> {
        unsafe extern "C" {
            static stdout: *mut libc::FILE;
        }
        let result = Grid::run(self, shape);
        // SAFETY: the C library's own stream. What the kernel printed is due when it ends.
        unsafe { libc::fflush(stdout) };
        result
    }
}
