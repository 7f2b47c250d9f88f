//! rocFFT's C API as a table of functions, so that one client drives any library that speaks it.
//!
//! [`Api::load`] fills the table from a shared library, and the portable FFT fills it with its own
//! functions. Names are rocFFT's without the `rocfft_` prefix. Lengths and strides list the fastest
//! dimension first, and count elements.

mod table;
mod types;

pub use table::Api;
pub use types::*;
