//! The portable FFT as a shared library, which exports its functions as `rocfft_*`.

extern crate portable_fft;

hip_runtime::sys::accept_runtime!();
