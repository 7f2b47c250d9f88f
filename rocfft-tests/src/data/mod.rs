//! Arrays on the device. Inputs are made there and errors measured there, so the host sees only
//! the reference's input and output, and a few totals.

mod arrays;
mod launch;
mod packed;

pub use arrays::{Affine, Arrays, Comparison, Fingerprint};
pub use packed::{Generator, Packed};
