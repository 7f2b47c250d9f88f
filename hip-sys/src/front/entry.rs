//! From a Rust function that returns a `Result` to an entry of the table.

use super::*;
use std::ptr::NonNull;

/// Where a call puts a result. As a parameter it refuses null; `Option<Out<T>>` allows it.
pub(crate) struct Out<T>(NonNull<T>);

impl<T> Out<T> {
    pub(crate) fn new(place: *mut T) -> Option<Self> {
        NonNull::new(place).map(Self)
    }

    /// Returns `Ok`, to be a function's last expression.
    #[inline]
    pub(crate) fn set(&self, value: T) -> Result {
        // SAFETY: HIP's caller passed a pointer that is valid for this write.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    /// Sets the first items of an array, which the caller has checked to be long enough.
    pub(crate) fn set_all(&self, values: &[T]) -> Result
    where
        T: Copy,
    {
        // SAFETY: as in `set`.
        unsafe { self.0.as_ptr().copy_from(values.as_ptr(), values.len()) };
        Ok(())
    }

    /// The type that a `void*` result has in this call.
    pub(crate) fn cast<U>(&self) -> Out<U> {
        Out(self.0.cast())
    }

    /// The value of a parameter that is an input too.
    pub(crate) fn get(&self) -> T
    where
        T: Copy,
    {
        // SAFETY: HIP's caller initialized it.
        unsafe { self.0.read_unaligned() }
    }
}

/// Sets a result that the caller may have left out.
pub(super) fn set_optional<T>(out: Option<Out<T>>, value: T) -> Result {
    out.map_or(Ok(()), |out| out.set(value))
}

/// A parameter type that is checked and made from the C type `Raw`.
pub(crate) trait FromC<Raw>: Sized {
    /// # Safety
    ///
    /// A pointer is null, or valid for its use until the call returns.
    unsafe fn from_c(raw: Raw) -> Option<Self>;
}

macro_rules! from_c {
    ($(impl[$($generic:ident)?] $raw_type:ty => $type:ty, |$raw:ident| $convert:expr;)*) => {$(
        impl$(<$generic>)? FromC<$raw_type> for $type {
            #[inline]
            #[allow(unused_unsafe)]
            unsafe fn from_c($raw: $raw_type) -> Option<Self> {
                // SAFETY: the caller's promise.
                unsafe { $convert }
            }
        }
    )*};
}

from_c! {
    impl[T] T => T, |raw| Some(raw);
    impl[T] *mut T => *const T, |raw| Some(raw.cast_const());
    impl[T] *const T => *mut T, |raw| Some(raw.cast_mut());
    impl[T] *mut T => Out<T>, |raw| NonNull::new(raw).map(Out);
    impl[T] *mut T => Option<Out<T>>, |raw| Some(NonNull::new(raw).map(Out));
    impl[T] *mut T => &T, |raw| raw.as_ref();
    impl[T] *const T => &T, |raw| raw.as_ref();
    impl[T] *const T => Option<&T>, |raw| Some(raw.as_ref());
    impl[] *const c_char => &CStr, |raw| (!raw.is_null()).then(|| CStr::from_ptr(raw));
}

/// A C function type that can stand for the Rust function `F`.
pub(crate) trait Entry<F, Parameters> {
    const CALL: Self;
}

/// A C function that converts its arguments, calls `function`, and makes a failure the thread's
/// last error. `function` captures nothing, so its type alone says what to call.
pub(crate) fn entry<F: Copy, Parameters, E: Entry<F, Parameters>>(_function: F) -> Option<E> {
    const { assert!(size_of::<F>() == 0) };
    Some(E::CALL)
}

macro_rules! entries {
    () => {
        entries!(@one);
    };
    (@one $($Parameter:ident $Raw:ident)*) => {
        impl<F, $($Parameter: FromC<$Raw>, $Raw),*> Entry<F, ($($Parameter,)*)>
            for unsafe extern "C" fn($($Raw),*) -> hipError_t
        where
            F: Fn($($Parameter),*) -> Result,
        {
            const CALL: Self = {
                unsafe extern "C" fn call<F, $($Parameter: FromC<$Raw>, $Raw),*>(
                    $($Raw: $Raw),*
                ) -> hipError_t
                where
                    F: Fn($($Parameter),*) -> Result,
                {
                    // SAFETY: `entry` was given an `F`, which is `Copy` and has no bytes; and the
                    // pointers are as HIP's caller promised.
                    unsafe {
                        $(let Some($Raw) = $Parameter::from_c($Raw) else {
                            return errors::record(hipErrorInvalidValue);
                        };)*
                        errors::status(std::mem::zeroed::<F>()($($Raw),*))
                    }
                }
                call::<F, $($Parameter, $Raw),*>
            };
        }
    };
    ($Parameter:ident $Raw:ident $($rest:ident)*) => {
        entries!(@one $Parameter $Raw $($rest)*);
        entries!($($rest)*);
    };
}

entries!(
    P1 R1 P2 R2 P3 R3 P4 R4 P5 R5 P6 R6 P7 R7 P8 R8 P9 R9 P10 R10 P11 R11 P12 R12 P13 R13 P14 R14
);
