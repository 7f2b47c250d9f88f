//! The data types of hipDNN's engine plugin ABI, shared by the host and the plugin SDK.

use std::ffi::{c_char, c_void};

use crate::{ErrorKind, TensorId};

/// `hipdnnPluginStatus_t`. Any integer may arrive, so this is not an enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
#[must_use]
pub struct Status(pub i32);

impl Status {
    /// The call succeeded.
    pub const SUCCESS: Self = Self(0);
    /// An argument was null or out of range.
    pub const BAD_PARAM: Self = Self(1);
    /// A knob had a value that it does not take.
    pub const INVALID_VALUE: Self = Self(2);
    /// The plugin or its device failed.
    pub const INTERNAL_ERROR: Self = Self(3);
    /// The engine does not do this graph.
    pub const NOT_APPLICABLE: Self = Self(5);

    /// The nearest kind of error, for a status other than success.
    pub fn kind(self) -> ErrorKind {
        match self {
            Self::BAD_PARAM => ErrorKind::InvalidArgument,
            Self::INVALID_VALUE => ErrorKind::InvalidKnob,
            Self::NOT_APPLICABLE => ErrorKind::Unsupported,
            _ => ErrorKind::Provider,
        }
    }
}

impl From<ErrorKind> for Status {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::InvalidGraph | ErrorKind::Malformed | ErrorKind::InvalidArgument => {
                Self::BAD_PARAM
            }
            ErrorKind::InvalidKnob => Self::INVALID_VALUE,
            ErrorKind::Unsupported => Self::NOT_APPLICABLE,
            ErrorKind::Provider => Self::INTERNAL_ERROR,
        }
    }
}

/// The `hipdnnPluginType_t` of an engine plugin.
pub const ENGINE_PLUGIN: i32 = 1;

/// The `hipdnnSeverity_t` of an informative message.
pub const SEVERITY_INFO: i32 = 0;

/// `hipdnnCallback_t`: takes a severity and a message.
pub type LogCallback = unsafe extern "C" fn(i32, *const c_char);

/// Every device buffer starts at a multiple of this many bytes.
pub const BUFFER_ALIGNMENT: usize = 16;

/// `hipdnnPluginConstData_t`: borrowed bytes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct ConstData {
    /// The first byte.
    pub ptr: *const u8,
    /// How many there are.
    pub size: usize,
}

impl ConstData {
    /// No bytes.
    pub const EMPTY: Self = Self { ptr: std::ptr::null(), size: 0 };

    /// Points at `bytes`, which must outlive every use.
    pub fn new(bytes: &[u8]) -> Self {
        Self { ptr: bytes.as_ptr(), size: bytes.len() }
    }

    /// The bytes; none if the pointer is null.
    ///
    /// # Safety
    /// A pointer that is not null must be valid for `size` bytes during `'a`.
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        if self.ptr.is_null() {
            return &[];
        }
        // SAFETY: the caller vouches for the range.
        unsafe { std::slice::from_raw_parts(self.ptr, self.size) }
    }
}

/// `hipdnnPluginDeviceBuffer_t`: where one tensor is. For a host scalar it is a host address.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct DeviceBuffer {
    /// The tensor.
    pub id: TensorId,
    /// Its first element.
    pub ptr: *mut c_void,
}
