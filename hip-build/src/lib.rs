//! Compile HIP kernels from build.rs, for AMD, NVIDIA or the CPU.
