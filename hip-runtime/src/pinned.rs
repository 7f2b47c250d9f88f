//! Page-locked host memory, for fast copies that run in the background.

use std::fmt;
use std::ptr::NonNull;

use crate::allocation::size_of_array;
use crate::copy::Side;
use crate::{Error, Pod, Result, Slice, SliceMut, Stream, call, sys};

/// An array in page-locked host memory, which the device copies at full speed while the host goes
/// on. Like a [`Buffer`](crate::Buffer) it belongs to one stream, and it waits for that stream
/// before it shows its contents or is freed.
///
/// ```
/// # let stream = hip_runtime::Device::new(0)?.stream()?;
/// let mut staging = stream.pinned::<u32>(3)?;
/// let mut buffer = stream.zeros(3)?;
/// staging.as_mut_slice()?.copy_from_slice(&[1, 2, 3]);
/// stream.write_async(&mut buffer, &staging)?;
/// stream.fill_bytes(buffer.slice_mut(..1)?, 0)?;
/// stream.read_async(&mut staging, &buffer)?;
/// assert_eq!(staging.as_slice()?, [0, 2, 3]);
/// # Ok::<(), hip_runtime::Error>(())
/// ```
pub struct PinnedBuffer<T> {
    elements: NonNull<[T]>,
    stream: Stream,
}

// SAFETY: it owns its elements like a `Box`, and HIP frees memory from any thread.
unsafe impl<T: Send> Send for PinnedBuffer<T> {}
// SAFETY: a shared reference only lets the host and the device read.
unsafe impl<T: Sync> Sync for PinnedBuffer<T> {}

impl Stream {
    /// Allocates `len` zeroed elements of page-locked host memory. This is slow, so reuse them.
    pub fn pinned<T: Pod>(&self, len: usize) -> Result<PinnedBuffer<T>> {
        const MEMORY: &str = "pinned host";
        self.running("allocate")?;
        // One byte at least, so that there is always an address to free.
        let bytes = size_of_array::<T>(len, MEMORY)?.max(1);
        // SAFETY: a successful call returns that many bytes, aligned and not null.
        let first = unsafe {
            let address = call!(hipHostMalloc(_, bytes, sys::hipHostMallocPortable))
                .map_err(|error| error.allocating(bytes, MEMORY))?;
            address.cast::<u8>().write_bytes(0, bytes);
            NonNull::new_unchecked(address.cast())
        };
        Ok(PinnedBuffer {
            elements: NonNull::slice_from_raw_parts(first, len),
            stream: self.clone(),
        })
    }

    /// Queues a copy from pinned memory to the device.
    #[inline]
    pub fn write_async<'a, T: Pod>(
        &self,
        target: impl Into<SliceMut<'a, T>>,
        source: &PinnedBuffer<T>,
    ) -> Result<()> {
        let host = source.address_on(self)?;
        let device = self.matching(target.into().into(), source.len(), Side::Target)?;
        // SAFETY: this stream owns both sides, and the source waits for it before it changes.
        unsafe { self.queue_copy(device, host, source.len(), sys::hipMemcpyHostToDevice) }
    }

    /// Queues a copy from the device to pinned memory.
    #[inline]
    pub fn read_async<'a, T: Pod>(
        &self,
        target: &mut PinnedBuffer<T>,
        source: impl Into<Slice<'a, T>>,
    ) -> Result<()> {
        let host = target.address_on(self)?;
        let device = self.matching(source.into(), target.len(), Side::Source)?;
        // SAFETY: this stream owns both sides, and the target waits for it before it is seen.
        unsafe { self.queue_copy(host, device, target.len(), sys::hipMemcpyDeviceToHost) }
    }
}

impl<T: Pod> PinnedBuffer<T> {
    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.elements.len()
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.elements.is_empty()
    }

    /// The stream that owns the buffer.
    pub fn stream(&self) -> &Stream {
        &self.stream
    }

    /// Waits for the stream, and borrows the elements.
    pub fn as_slice(&self) -> Result<&[T]> {
        // SAFETY: queued copies are over, and a new one that writes here needs `&mut self`.
        self.stream.synchronize().map(|()| unsafe { self.elements.as_ref() })
    }

    /// Waits for the stream, and borrows the elements for writing.
    pub fn as_mut_slice(&mut self) -> Result<&mut [T]> {
        // SAFETY: queued copies are over, and a new one needs another borrow.
        self.stream.synchronize().map(|()| unsafe { self.elements.as_mut() })
    }

    /// Hands the buffer to another stream, of any device, without making the host wait.
    pub fn move_to(&mut self, stream: &Stream) -> Result<()> {
        stream.wait_for(&self.stream)?;
        self.stream = stream.clone();
        Ok(())
    }

    /// A graph may not hold the address: replaying it could write under a live `&[T]`.
    #[inline]
    fn address_on(&self, stream: &Stream) -> Result<*mut T> {
        if *stream == self.stream {
            return Ok(self.elements.as_ptr().cast());
        }
        stream.running("copy pinned memory").and(Err(Error::WrongStream))
    }
}

impl<T> Drop for PinnedBuffer<T> {
    fn drop(&mut self) {
        if self.stream.synchronize().is_ok() {
            // SAFETY: no copy is using the memory any more.
            _ = unsafe { sys::hipHostFree(self.elements.as_ptr().cast()) };
        }
    }
}

impl<T> fmt::Debug for PinnedBuffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PinnedBuffer([{}; {}])", std::any::type_name::<T>(), self.elements.len())
    }
}
