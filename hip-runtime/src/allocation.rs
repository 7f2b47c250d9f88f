//! Untyped device memory: who may use it, and when it is freed.

use std::ffi::c_void;
use std::sync::{Arc, OnceLock};

use crate::{Error, Result, Stream, call, sys};

/// The alignment of every allocation, on every platform.
const ALIGNMENT: usize = 256;

/// Device memory that belongs to one stream.
pub(crate) struct Allocation {
    block: Block,
    /// Takes over the duty to free once a graph uses the memory. Until then no heap is needed.
    shared: OnceLock<Arc<Block>>,
}

struct Block {
    address: *mut c_void,
    stream: Stream,
    release: Release,
}

// SAFETY: the host never follows the address, and HIP frees memory from any thread.
unsafe impl Send for Block {}
// SAFETY: as above.
unsafe impl Sync for Block {}

/// How memory goes back to where it came from.
#[derive(Clone, Copy)]
pub(crate) enum Release {
    /// It is empty or borrowed.
    Never,
    /// To its pool, in the stream's order.
    InOrder,
    /// To a device without pools, after waiting for the stream.
    WhenIdle,
}

/// The size of `len` elements, which must suit an allocation in `memory`.
#[inline]
pub(crate) fn size_of_array<T>(len: usize, memory: &'static str) -> Result<usize> {
    const { assert!(align_of::<T>() <= ALIGNMENT, "elements can be aligned to 256 bytes at most") };
    let bytes = len as u128 * size_of::<T>() as u128;
    match isize::try_from(bytes) {
        Ok(bytes) => Ok(bytes as usize),
        Err(_) => Err(Error::OutOfMemory { bytes, memory }),
    }
}

impl Allocation {
    /// Allocates from the device's current pool. The driver does that in a few hundred
    /// nanoseconds, so even moving the result between stack frames would show.
    #[inline(always)]
    pub(crate) fn new(stream: &Stream, bytes: usize) -> Result<Self> {
        // SAFETY: each call returns fresh memory, of the kind that goes with it.
        unsafe {
            if stream.device().properties().memory_pools {
                Self::obtain(stream, bytes, Release::InOrder, |raw| {
                    call!(hipMallocAsync(_, bytes, raw))
                })
            } else {
                Self::obtain(stream, bytes, Release::WhenIdle, |_| call!(hipMalloc(_, bytes)))
            }
        }
    }

    /// # Safety
    ///
    /// What `allocate` returns must meet the terms of [`Allocation::adopt`].
    #[inline(always)]
    pub(crate) unsafe fn obtain(
        stream: &Stream,
        bytes: usize,
        release: Release,
        allocate: impl FnOnce(sys::hipStream_t) -> Result<*mut c_void>,
    ) -> Result<Self> {
        let raw = stream.running("allocate")?;
        let (address, release) = match bytes {
            0 => (std::ptr::null_mut(), Release::Never),
            _ => (allocate(raw).map_err(|error| error.allocating(bytes, "device"))?, release),
        };
        // SAFETY: the caller vouches for the address.
        Ok(unsafe { Self::adopt(stream, address, release) })
    }

    /// # Safety
    ///
    /// `address` must be device memory that only `stream` uses, and that `release` can free.
    #[inline]
    pub(crate) unsafe fn adopt(stream: &Stream, address: *mut c_void, release: Release) -> Self {
        Self { block: Block { address, stream: stream.clone(), release }, shared: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn address(&self) -> *mut c_void {
        self.block.address
    }

    #[inline]
    pub(crate) fn stream(&self) -> &Stream {
        &self.block.stream
    }

    /// Checks that `stream` may use the memory. Every use passes through here.
    #[inline]
    pub(crate) fn use_on(&self, stream: &Stream) -> Result<()> {
        if *stream == self.block.stream { Ok(()) } else { self.use_in_graph(stream) }
    }

    #[cold]
    fn use_in_graph(&self, stream: &Stream) -> Result<()> {
        let Block { address, stream: ref owner, release } = self.block;
        let capture = stream.open_capture().filter(|capture| capture.stream() == owner);
        let capture = capture.ok_or(Error::WrongStream)?;
        let share = || Arc::new(Block { address, stream: owner.clone(), release });
        capture.keep(self.shared.get_or_init(share).clone());
        Ok(())
    }

    /// Hands the memory to `stream`, behind all work that its present owner has queued.
    pub(crate) fn move_to(&mut self, stream: &Stream) -> Result<()> {
        if *stream == self.block.stream {
            return Ok(());
        }
        stream.running("hand over a buffer")?;
        self.block.stream.device().must_run(stream, "buffer")?;
        if let Some(shared) = self.shared.get_mut() {
            Arc::get_mut(shared).ok_or(Error::InGraph)?.release = Release::Never;
            self.shared.take();
        }
        stream.wait_for(&self.block.stream)?;
        self.block.stream = stream.clone();
        Ok(())
    }
}

impl Drop for Allocation {
    #[inline]
    fn drop(&mut self) {
        if self.shared.get_mut().is_some() {
            self.block.release = Release::Never;
        }
    }
}

impl Block {
    #[cold]
    fn free_when_idle(&self) {
        if self.stream.synchronize().is_ok() {
            // SAFETY: only this stream used the memory.
            _ = unsafe { sys::hipFree(self.address) };
        }
    }
}

impl Drop for Block {
    #[inline(always)]
    fn drop(&mut self) {
        match self.release {
            Release::Never => {}
            Release::InOrder => {
                if let Ok(stream) = self.stream.handle() {
                    // SAFETY: only this stream uses the memory, so it is unused once it gets here.
                    _ = unsafe { sys::hipFreeAsync(self.address, stream) };
                }
            }
            Release::WhenIdle => self.free_when_idle(),
        }
    }
}
