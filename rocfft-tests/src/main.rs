//! `rocfft-test`: checks FFT libraries against FFTW. See `docs/rocfft-tests.md`.

fn main() -> std::process::ExitCode {
    hip_harness::main::<rocfft_tests::FftSuite>()
}
