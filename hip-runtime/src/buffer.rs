//! Owned, typed device memory.

use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeBounds;

use crate::allocation::{Allocation, Release, size_of_array};
use crate::{Pod, Result, Slice, SliceMut, Stream};

/// An array in device memory, made by [`Stream::upload`] or [`Stream::zeros`].
///
/// It belongs to one stream, and using it on another is an error. Dropping it does not wait: the
/// memory is freed after the work that the stream has queued.
pub struct Buffer<T> {
    allocation: Allocation,
    len: usize,
    element: PhantomData<T>,
}

impl Stream {
    /// Allocates a buffer that holds a copy of `data`, and waits for the copy.
    pub fn upload<T: Pod>(&self, data: &[T]) -> Result<Buffer<T>> {
        // SAFETY: the write covers every element.
        let mut buffer = unsafe { self.uninit(data.len()) }?;
        self.write(&mut buffer, data)?;
        Ok(buffer)
    }

    /// Allocates `len` elements, with every byte zero.
    pub fn zeros<T: Pod>(&self, len: usize) -> Result<Buffer<T>> {
        // SAFETY: `zeroed` covers every element.
        unsafe { self.uninit(len) }?.zeroed()
    }

    /// Allocates `len` elements without initializing them.
    ///
    /// # Safety
    ///
    /// An element must be written before it is read or downloaded.
    #[inline(always)]
    pub unsafe fn uninit<T: Pod>(&self, len: usize) -> Result<Buffer<T>> {
        let allocation = Allocation::new(self, size_of_array::<T>(len, "device")?)?;
        Ok(Buffer::new(allocation, len))
    }
}

impl<T: Pod> Buffer<T> {
    #[inline]
    pub(crate) fn new(allocation: Allocation, len: usize) -> Self {
        Self { allocation, len, element: PhantomData }
    }

    #[inline]
    pub(crate) fn zeroed(self) -> Result<Self> {
        self.stream().fill_bytes(SliceMut::exclusive(self.as_slice()), 0)?;
        Ok(self)
    }

    /// Borrows device memory that other code allocated. Dropping the result does not free it.
    ///
    /// # Safety
    ///
    /// `address` must point to `len` aligned, initialized elements that `stream` can reach. They
    /// must stay allocated until all work queued through the result, graphs included, is over,
    /// and any other use of them must be ordered with that work.
    pub unsafe fn from_raw(stream: &Stream, address: *mut T, len: usize) -> Result<Self> {
        stream.running("adopt a buffer")?;
        // SAFETY: the caller vouches for the memory.
        let allocation = unsafe { Allocation::adopt(stream, address.cast(), Release::Never) };
        Ok(Self::new(allocation, len))
    }

    /// The number of elements.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The stream that owns the buffer.
    pub fn stream(&self) -> &Stream {
        self.allocation.stream()
    }

    /// The device address, unchecked. [`ConstPtr::device_address`](crate::ConstPtr) also checks
    /// the stream, and lets a graph keep the buffer alive.
    #[inline]
    pub fn as_ptr(&self) -> *const T {
        self.allocation.address().cast()
    }

    /// The device address for writing; see [`Buffer::as_ptr`].
    #[inline]
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.allocation.address().cast()
    }

    /// Borrows all elements.
    #[inline]
    pub fn as_slice(&self) -> Slice<'_, T> {
        Slice::whole(&self.allocation, self.len)
    }

    /// Borrows all elements for writing.
    #[inline]
    pub fn as_mut_slice(&mut self) -> SliceMut<'_, T> {
        SliceMut::exclusive(self.as_slice())
    }

    /// Borrows the elements in `range`.
    #[inline]
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<'_, T>> {
        self.as_slice().slice(range)
    }

    /// Borrows the elements in `range` for writing.
    #[inline]
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>> {
        self.slice(range).map(SliceMut::exclusive)
    }

    /// Borrows the elements before `middle` and the rest, both for writing.
    pub fn split_at_mut(&mut self, middle: usize) -> Result<(SliceMut<'_, T>, SliceMut<'_, T>)> {
        self.as_mut_slice().split_at(middle)
    }

    /// Reinterprets the bytes as another element type, whose size must divide their number.
    /// To borrow instead, use [`Slice::cast`].
    pub fn cast<U: Pod>(self) -> Result<Buffer<U>> {
        let len = self.as_slice().cast::<U>()?.len();
        Ok(Buffer::new(self.allocation, len))
    }

    /// Hands the buffer to another stream of the same device, without copying and without making
    /// the host wait. Work queued on `stream` from now on follows what the old owner has queued.
    ///
    /// ```
    /// # let device = hip_runtime::Device::new(0)?;
    /// let (producer, consumer) = (device.stream()?, device.stream()?);
    /// let mut buffer = producer.upload(&[1, 2, 3])?;
    /// assert!(consumer.download(&buffer).is_err());
    /// buffer.move_to(&consumer)?;
    /// assert_eq!(consumer.download(&buffer)?, [1, 2, 3]);
    /// # Ok::<(), hip_runtime::Error>(())
    /// ```
    pub fn move_to(&mut self, stream: &Stream) -> Result<()> {
        self.allocation.move_to(stream)
    }

    /// Copies the buffer into a new one owned by `stream`, which may be on another device.
    pub fn copy_to(&self, stream: &Stream) -> Result<Self> {
        self.as_slice().copy_to(stream)
    }
}

impl<T: Pod> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Buffer").field(&self.as_slice()).finish()
    }
}
