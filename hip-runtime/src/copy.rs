//! Copies. As in `copy_from_slice`, the target comes first and lengths must match.

use crate::callback::must_be_able_to_wait;
use crate::sys::{hipMemcpyDeviceToDevice, hipMemcpyDeviceToHost, hipMemcpyHostToDevice};
use crate::{Buffer, Error, Pod, Result, Slice, SliceMut, Stream, call, sys};

impl Stream {
    /// Waits for the stream, and returns the contents of `source`.
    pub fn download<'a, T: Pod>(&self, source: impl Into<Slice<'a, T>>) -> Result<Vec<T>> {
        let source = source.into();
        let mut data = Vec::new();
        data.try_reserve_exact(source.len())
            .map_err(|_| Error::OutOfMemory { bytes: source.bytes() as u128, memory: "host" })?;
        let (address, len) = (source.address_on(self)?, source.len());
        // SAFETY: the vector has room for the elements, which the finished copy initializes.
        unsafe {
            self.awaiting(|| {
                self.queue_copy(data.as_mut_ptr(), address, len, hipMemcpyDeviceToHost)
            })?;
            data.set_len(len);
        }
        Ok(data)
    }

    /// Copies from the device into `target`, and waits for the copy.
    #[inline]
    pub fn read<'a, T: Pod>(
        &self,
        target: &mut [T],
        source: impl Into<Slice<'a, T>>,
    ) -> Result<()> {
        let source = self.matching(source.into(), target.len(), Side::Source)?;
        // SAFETY: both sides hold this many elements, and the copy is awaited.
        self.awaiting(|| unsafe {
            self.queue_copy(target.as_mut_ptr(), source, target.len(), hipMemcpyDeviceToHost)
        })
    }

    /// Copies `source` to the device, and waits for the copy. [`Stream::write_async`] does not.
    #[inline]
    pub fn write<'a, T: Pod>(
        &self,
        target: impl Into<SliceMut<'a, T>>,
        source: &[T],
    ) -> Result<()> {
        let target = self.matching(target.into().into(), source.len(), Side::Target)?;
        // SAFETY: both sides hold this many elements, and the copy is awaited.
        self.awaiting(|| unsafe {
            self.queue_copy(target, source.as_ptr(), source.len(), hipMemcpyHostToDevice)
        })
    }

    /// Queues a copy within the device.
    #[inline]
    pub fn copy<'a, T: Pod>(
        &self,
        target: impl Into<SliceMut<'a, T>>,
        source: impl Into<Slice<'a, T>>,
    ) -> Result<()> {
        let source = source.into();
        let target = self.matching(target.into().into(), source.len(), Side::Target)?;
        let address = source.address_on(self)?;
        // SAFETY: this stream owns both sides, which are equally long. The target is borrowed
        // exclusively, so they do not overlap.
        unsafe { self.queue_copy(target, address, source.len(), hipMemcpyDeviceToDevice) }
    }

    /// The address of the device's `side` of a copy, whose other side has `len` elements.
    #[inline]
    pub(crate) fn matching<T: Pod>(
        &self,
        slice: Slice<T>,
        len: usize,
        side: Side,
    ) -> Result<*mut T> {
        match side {
            _ if slice.len() == len => slice.address_on(self),
            Side::Target => Err(Error::Length { target: slice.len(), source: len }),
            Side::Source => Err(Error::Length { target: len, source: slice.len() }),
        }
    }

    /// Queues a `copy` to or from borrowed host memory, and waits. HIP stages ordinary memory before
    /// it returns, but not memory that happens to be pinned, so the wait cannot be left out.
    #[inline]
    pub(crate) fn awaiting(&self, copy: impl FnOnce() -> Result<()>) -> Result<()> {
        self.running("copy to or from the host")?;
        must_be_able_to_wait()?;
        copy()?;
        self.synchronize()
    }

    /// # Safety
    ///
    /// Both sides must be valid for `len` elements, and free of races, until the copy is over.
    #[inline]
    pub(crate) unsafe fn queue_copy<T>(
        &self,
        target: *mut T,
        source: *const T,
        len: usize,
        kind: sys::hipMemcpyKind,
    ) -> Result<()> {
        let bytes = len * size_of::<T>();
        if bytes == 0 {
            return Ok(());
        }
        // SAFETY: the caller vouches for both sides.
        unsafe { call!(hipMemcpyAsync(target.cast(), source.cast(), bytes, kind, self.handle()?)) }
    }
}

/// One end of a copy.
pub(crate) enum Side {
    Target,
    Source,
}

impl<T: Pod> Slice<'_, T> {
    /// Copies the elements into a new buffer owned by `stream`, which may be on another device.
    /// The host does not wait.
    pub fn copy_to(self, stream: &Stream) -> Result<Buffer<T>> {
        let owner = self.stream();
        // SAFETY: each path below writes every element.
        let mut copy = unsafe { stream.uninit(self.len()) }?;
        if self.bytes() == 0 {
            return Ok(copy);
        }
        if owner == stream {
            return stream.copy(&mut copy, self).map(|()| copy);
        }
        // The source's stream does the copy, so that nothing can change the source under it.
        owner.wait_for(stream)?;
        let [to, from] = [stream, owner].map(|stream| stream.device().ordinal() as i32);
        let (target, source) = (copy.as_mut_ptr().cast(), self.as_ptr().cast());
        // SAFETY: both sides are this long, and the waits around the copy order it on both streams.
        unsafe {
            call!(hipMemcpyPeerAsync(target, to, source, from, self.bytes(), owner.handle()?))
        }?;
        match stream.wait_for(owner) {
            Ok(()) => Ok(copy),
            Err(error) => {
                // Freeing it now could overtake the copy.
                std::mem::forget(copy);
                Err(error)
            }
        }
    }
}
