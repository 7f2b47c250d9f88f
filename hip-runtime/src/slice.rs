//! Borrowed ranges of a buffer.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

use crate::allocation::Allocation;
use crate::{Buffer, Error, Pod, Result, Stream};

/// Part of a [`Buffer`], borrowed for reading: the device's `&[T]`.
#[derive(Clone, Copy)]
pub struct Slice<'a, T> {
    allocation: &'a Allocation,
    /// In bytes, so that it survives a cast.
    offset: usize,
    len: usize,
    element: PhantomData<&'a [T]>,
}

/// Part of a [`Buffer`], borrowed for writing: the device's `&mut [T]`.
pub struct SliceMut<'a, T>(Slice<'a, T>);

impl<'a, T: Pod> Slice<'a, T> {
    #[inline]
    pub(crate) fn whole(allocation: &'a Allocation, len: usize) -> Self {
        Self { allocation, offset: 0, len, element: PhantomData }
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
    pub fn stream(&self) -> &'a Stream {
        self.allocation.stream()
    }

    /// The device address; see [`Buffer::as_ptr`].
    #[inline]
    pub fn as_ptr(&self) -> *const T {
        self.allocation.address().wrapping_byte_add(self.offset).cast()
    }

    /// Narrows the slice to `range`.
    #[inline]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(end) => end.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.len,
        };
        if start > end || end > self.len {
            return Err(Error::Range { start, end, len: self.len });
        }
        Ok(Self { offset: self.offset + start * size_of::<T>(), len: end - start, ..self })
    }

    /// Reinterprets the bytes as another element type, whose size and alignment must fit.
    pub fn cast<U: Pod>(self) -> Result<Slice<'a, U>> {
        let (address, bytes) = (self.as_ptr().cast::<U>(), self.bytes());
        if !address.is_aligned() || bytes.checked_rem(size_of::<U>()) != Some(0) {
            return Err(Error::Cast { address: address.addr(), bytes, to: type_name::<U>() });
        }
        let Self { allocation, offset, .. } = self;
        Ok(Slice { allocation, offset, len: bytes / size_of::<U>(), element: PhantomData })
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.len * size_of::<T>()
    }

    /// The address, if `stream` may use it.
    #[inline]
    pub(crate) fn address_on(&self, stream: &Stream) -> Result<*mut T> {
        self.allocation.use_on(stream).map(|()| self.as_ptr().cast_mut())
    }
}

impl<'a, T: Pod> SliceMut<'a, T> {
    /// `slice` must come from an exclusive borrow.
    #[inline]
    pub(crate) fn exclusive(slice: Slice<'a, T>) -> Self {
        Self(slice)
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.0.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The device address; see [`Buffer::as_ptr`].
    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.0.as_ptr().cast_mut()
    }

    /// Borrows all elements for reading.
    #[inline]
    pub fn as_slice(&self) -> Slice<'_, T> {
        self.0
    }

    /// Borrows the elements in `range` for writing.
    #[inline]
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>> {
        self.0.slice(range).map(SliceMut)
    }

    /// Divides the slice into the elements before `middle` and the rest.
    pub fn split_at(self, middle: usize) -> Result<(Self, Self)> {
        Ok((Self(self.0.slice(..middle)?), Self(self.0.slice(middle..)?)))
    }

    /// Reinterprets the bytes as another element type, whose size and alignment must fit.
    pub fn cast<U: Pod>(self) -> Result<SliceMut<'a, U>> {
        self.0.cast().map(SliceMut)
    }
}

/// Lets one parameter take a buffer or a slice, by value or by reference.
macro_rules! views {
    ($($source:ty => $view:ident, |$value:ident| $convert:expr;)*) => {$(
        impl<'a, T: Pod> From<$source> for $view<'a, T> {
            #[inline]
            fn from($value: $source) -> Self {
                $convert
            }
        }
    )*};
}

views! {
    &'a Buffer<T> => Slice, |buffer| buffer.as_slice();
    &'a mut Buffer<T> => Slice, |buffer| buffer.as_slice();
    &'a Slice<'_, T> => Slice, |slice| *slice;
    SliceMut<'a, T> => Slice, |slice| slice.0;
    &'a SliceMut<'_, T> => Slice, |slice| slice.0;
    &'a mut Buffer<T> => SliceMut, |buffer| buffer.as_mut_slice();
    &'a mut SliceMut<'_, T> => SliceMut, |slice| SliceMut(slice.0);
}

impl<T: Pod> fmt::Debug for Slice<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}; {}] at {:p}", type_name::<T>(), self.len, self.as_ptr())
    }
}

impl<T: Pod> fmt::Debug for SliceMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
