//! Failures: a status for the C API, and the cause in words.

use rocfft_api::Status;

#[derive(Debug)]
pub(crate) struct Error {
    pub status: Status,
    pub cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl From<hip_runtime::Error> for Error {
    fn from(error: hip_runtime::Error) -> Self {
        Self { status: Status::FAILURE, cause: error.to_string() }
    }
}

/// An [`Error`] with the named status and a formatted cause.
macro_rules! error {
    ($status:ident, $($cause:tt)+) => {
        $crate::error::Error { status: rocfft_api::Status::$status, cause: format!($($cause)+) }
    };
}

/// Returns an [`error!`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($error:tt)+) => {
        if !$condition {
            return Err($crate::error::error!($($error)+));
        }
    };
}

pub(crate) use {error, require};
