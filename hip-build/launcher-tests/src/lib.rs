//! Kernels of every kind that `hip-build` supports. The tests launch them; these calls must not
//! compile.
//!
//! A struct of another size:
//!
//! ```compile_fail,E0080
//! # let stream = hip_runtime::Device::new(0)?.stream()?;
//! # let (one, second) = (hip_runtime::Launch::linear(1), stream.zeros::<[f64; 2]>(1)?);
//! unsafe { launcher_tests::kernels::apply(&stream, one, [1f64; 3], &second, std::ptr::null_mut())? };
//! # Ok::<(), hip_runtime::Error>(())
//! ```
//!
//! A struct of another alignment:
//!
//! ```compile_fail,E0080
//! # let stream = hip_runtime::Device::new(0)?.stream()?;
//! # let (one, second) = (hip_runtime::Launch::linear(1), stream.zeros::<[f64; 2]>(1)?);
//! unsafe { launcher_tests::kernels::apply(&stream, one, [1f32; 4], &second, std::ptr::null_mut())? };
//! # Ok::<(), hip_runtime::Error>(())
//! ```

/// Files that stand alone.
pub mod kernels {
    hip_runtime::include_kernels!("kernels");
}

/// Files that call each other.
pub mod linked {
    hip_runtime::include_kernels!("linked");
}
