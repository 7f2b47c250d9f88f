//! Safe devices, streams, buffers and kernel launches for HIP.
