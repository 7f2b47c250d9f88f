//! What a launcher accepts for a kernel's pointer parameters.

use crate::{Buffer, Pod, Result, Slice, SliceMut, Stream};

/// An argument for a `const T*` parameter: a borrowed buffer or variable, a slice, or a raw
/// device pointer. `None` passes null.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed as a kernel's `const {T}*`",
    label = "expected `&Buffer<{T}>`, a slice of one, or a raw pointer"
)]
pub trait ConstPtr<T> {
    /// The address, after checking that `stream` may use it.
    fn device_address(&self, stream: &Stream) -> Result<*const T>;
}

/// An argument for a `T*` parameter: like [`ConstPtr`], but borrowed for writing.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed as a kernel's `{T}*`",
    label = "expected `&mut Buffer<{T}>`, a mutable slice of one, or a raw `*mut` pointer",
    note = "if the kernel only reads through this pointer, declare it `const`"
)]
pub trait MutPtr<T> {
    /// The address, after checking that `stream` may use it.
    fn device_address(&self, stream: &Stream) -> Result<*mut T>;
}

macro_rules! pointers {
    ($trait:ident -> $pointer:ty, $($source:ty),+ => |$this:ident, $stream:pat_param| $address:expr) => {$(
        impl<T: Pod> $trait<T> for $source {
            #[inline]
            fn device_address(&self, $stream: &Stream) -> Result<$pointer> {
                let $this = self;
                Ok($address)
            }
        }
    )+};
}

pointers!(ConstPtr -> *const T, Slice<'_, T>, &Slice<'_, T>
    => |slice, stream| slice.address_on(stream)?);
pointers!(ConstPtr -> *const T,
    &Buffer<T>, &mut Buffer<T>, SliceMut<'_, T>, &SliceMut<'_, T>, &mut SliceMut<'_, T>
    => |memory, stream| memory.as_slice().address_on(stream)?);
pointers!(MutPtr -> *mut T, &mut Buffer<T>, SliceMut<'_, T>, &mut SliceMut<'_, T>
    => |memory, stream| memory.as_slice().address_on(stream)?);

impl<T> ConstPtr<T> for *const T {
    #[inline]
    fn device_address(&self, _: &Stream) -> Result<*const T> {
        Ok(*self)
    }
}

impl<T> ConstPtr<T> for *mut T {
    #[inline]
    fn device_address(&self, _: &Stream) -> Result<*const T> {
        Ok(*self)
    }
}

impl<T> MutPtr<T> for *mut T {
    #[inline]
    fn device_address(&self, _: &Stream) -> Result<*mut T> {
        Ok(*self)
    }
}

impl<T, P: ConstPtr<T>> ConstPtr<T> for Option<P> {
    #[inline]
    fn device_address(&self, stream: &Stream) -> Result<*const T> {
        self.as_ref().map_or(Ok(std::ptr::null()), |pointer| pointer.device_address(stream))
    }
}

impl<T, P: MutPtr<T>> MutPtr<T> for Option<P> {
    #[inline]
    fn device_address(&self, stream: &Stream) -> Result<*mut T> {
        self.as_ref().map_or(Ok(std::ptr::null_mut()), |pointer| pointer.device_address(stream))
    }
}
