//! Stream and memory-pool benchmarks.
