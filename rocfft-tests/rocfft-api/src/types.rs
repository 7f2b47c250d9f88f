//! rocFFT's enumerations and handles.

use std::ffi::c_void;
use std::fmt;

/// C enumerations are transparent integers, because a newer library may return a new value.
macro_rules! c_enums {
    ($($(#[$doc:meta])* $name:ident { $($value:ident = $number:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name(pub u32);

        impl $name {$(
            #[doc = concat!("The value ", $number, ".")]
            pub const $value: Self = Self($number);
        )*}

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.0 {
                    $($number => f.write_str(&stringify!($value).to_lowercase()),)*
                    other => write!(f, "{}({other})", stringify!($name)),
                }
            }
        }
    )*};
}

c_enums! {
    /// `rocfft_status`, which every function returns.
    #[must_use]
    Status {
        SUCCESS = 0,
        FAILURE = 1,
        INVALID_ARG_VALUE = 2,
        INVALID_DIMENSIONS = 3,
        INVALID_ARRAY_TYPE = 4,
        INVALID_STRIDES = 5,
        INVALID_DISTANCE = 6,
        INVALID_OFFSET = 7,
        INVALID_WORK_BUFFER = 8,
    }
    /// `rocfft_transform_type`.
    TransformType { COMPLEX_FORWARD = 0, COMPLEX_INVERSE = 1, REAL_FORWARD = 2, REAL_INVERSE = 3 }
    /// `rocfft_precision`.
    Precision { SINGLE = 0, DOUBLE = 1, HALF = 2 }
    /// `rocfft_result_placement`.
    Placement { INPLACE = 0, NOTINPLACE = 1 }
    /// `rocfft_array_type`.
    ArrayType {
        COMPLEX_INTERLEAVED = 0,
        COMPLEX_PLANAR = 1,
        REAL = 2,
        HERMITIAN_INTERLEAVED = 3,
        HERMITIAN_PLANAR = 4,
        UNSET = 5,
    }
    /// `rocfft_comm_type`.
    CommType { NONE = 0, MPI = 1 }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[repr(transparent)]
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub struct $name(pub *mut c_void);

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl $name {
            /// The null handle.
            pub const NULL: Self = Self(std::ptr::null_mut());
        }
    )*};
}

handles! {
    /// `rocfft_plan`.
    Plan;
    /// `rocfft_plan_description`.
    Description;
    /// `rocfft_execution_info`.
    ExecutionInfo;
    /// `rocfft_field`: the bricks that hold one side of a distributed transform.
    Field;
    /// `rocfft_brick`: a box of a field, on one device.
    Brick;
}
