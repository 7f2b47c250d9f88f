use std::fmt;

/// The result of anything in the graph API.
pub type Result<T> = std::result::Result<T, Error>;

/// What went wrong, in a sentence, with a kind to branch on.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The graph breaks a rule: shapes that do not match, a cycle, a duplicate ID.
    InvalidGraph,
    /// Bytes that are not what their format says.
    Malformed,
    /// A knob that does not exist, or a value that it does not take.
    InvalidKnob,
    /// A missing, mistyped or short buffer, or another bad argument.
    InvalidArgument,
    /// The request is sound, but no engine does it.
    Unsupported,
    /// A library, a plugin or the device failed.
    Provider,
}

impl Error {
    /// An error of `kind` that reads as `message`.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// The class of the error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The same error, with where it happened put in front.
    #[must_use]
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {self}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// Returning an error from `main` prints its `Debug` form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({:?})", self.kind)
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error`] from the name of an [`ErrorKind`] and a format string.
#[macro_export]
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($message)+))
    };
}

/// Returns [`error!`] unless a condition holds.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error!($($error)+));
        }
    };
}

impl From<hip_runtime::Error> for Error {
    fn from(cause: hip_runtime::Error) -> Self {
        Self::new(ErrorKind::Provider, cause)
    }
}
