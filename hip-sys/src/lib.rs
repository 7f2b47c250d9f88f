//! The raw HIP C API, resolved at run time on AMD, NVIDIA or the CPU.
