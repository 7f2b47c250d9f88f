//! Sharing a pool, and buffers from it, with another process.

use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};

use crate::allocation::{Allocation, Release};
use crate::{Buffer, Device, Error, Pod, Pool, Result, Stream, call, sys};

const BY_DESCRIPTOR: sys::hipMemAllocationHandleType = sys::hipMemHandleTypePosixFileDescriptor;

/// Names a buffer to a process that has imported its pool. Send it as bytes, with [`bytemuck`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct ExportedBuffer {
    handle: [u8; 64],
    bytes: usize,
}

// SAFETY: both fields are plain data, with no padding between or after them.
unsafe impl bytemuck::Zeroable for ExportedBuffer {}
// SAFETY: as above.
unsafe impl Pod for ExportedBuffer {}

impl Pool {
    /// Creates an empty pool that can be [exported](Pool::export).
    pub fn shareable(device: &Device) -> Result<Self> {
        Self::create(device, BY_DESCRIPTOR)
    }

    /// A descriptor of this [shareable](Pool::shareable) pool, for a child process to inherit or
    /// to send over a Unix socket.
    pub fn export(&self) -> Result<OwnedFd> {
        let mut descriptor: RawFd = -1;
        let out = (&raw mut descriptor).cast();
        // SAFETY: the pool is alive, and a successful call opens a descriptor for its caller.
        unsafe {
            call!(hipMemPoolExportToShareableHandle(out, self.as_raw(), BY_DESCRIPTOR, 0))?;
            Ok(OwnedFd::from_raw_fd(descriptor))
        }
    }

    /// Opens a pool that another process exported. It cannot allocate, only import buffers.
    ///
    /// # Safety
    ///
    /// `descriptor` must come from [`Pool::export`], for this device, in a trusted process.
    pub unsafe fn import(device: &Device, descriptor: BorrowedFd<'_>) -> Result<Self> {
        // HIP takes the number in place of a pointer, and refuses 0 as null. A duplicate is above 2.
        let descriptor = descriptor.try_clone_to_owned().map_err(|error| Error::Call {
            call: "dup",
            code: sys::hipErrorOperatingSystem,
            detail: Some(error.to_string()),
        })?;
        let handle = std::ptr::without_provenance_mut(descriptor.as_raw_fd() as usize);
        device.select()?;
        // SAFETY: the caller vouches for the descriptor, and the call returns a new pool.
        unsafe {
            call!(hipMemPoolImportFromShareableHandle(_, handle, BY_DESCRIPTOR, 0))
                .map(|raw| Self::from_raw(device, raw))
        }
    }

    /// Opens a buffer that the exporter of this pool [exported](Buffer::export).
    ///
    /// # Safety
    ///
    /// - `exported` must be unaltered, and name a buffer of this pool.
    /// - The two processes must order their uses of the memory themselves.
    /// - The exporter must keep its buffer until this one is dropped and `stream` synchronized.
    pub unsafe fn import_buffer<T: Pod>(
        &self,
        stream: &Stream,
        exported: &ExportedBuffer,
    ) -> Result<Buffer<T>> {
        self.device().must_run(stream, "pool")?;
        let mut handle = sys::hipMemPoolPtrExportData { reserved: exported.handle };
        // SAFETY: the caller vouches for the handle. Freeing an import only closes it.
        let allocation = unsafe {
            Allocation::obtain(stream, exported.bytes, Release::InOrder, |_| {
                call!(hipMemPoolImportPointer(_, self.as_raw(), &mut handle))
            })
        }?;
        Buffer::<u8>::new(allocation, exported.bytes).cast()
    }
}

impl<T: Pod> Buffer<T> {
    /// Waits for the stream, and names this buffer for [`Pool::import_buffer`]. Its pool must have
    /// been [exported](Pool::export) already.
    pub fn export(&self) -> Result<ExportedBuffer> {
        self.stream().synchronize()?;
        let bytes = self.as_slice().bytes();
        let handle = match bytes {
            0 => Default::default(),
            // SAFETY: the buffer is alive.
            _ => unsafe { call!(hipMemPoolExportPointer(_, self.as_ptr().cast_mut().cast())) }?,
        };
        Ok(ExportedBuffer { handle: handle.reserved, bytes })
    }
}
