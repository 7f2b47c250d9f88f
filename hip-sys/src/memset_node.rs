//! The fill of a graph's node as ROCm 6 (`HIP_MEMSET_NODE_PARAMS`) and the CUDA driver
//! (`CUDA_MEMSET_NODE_PARAMS`) lay it out.

use crate::hipMemsetParams;
use std::ffi::{c_uint, c_void};

#[repr(C)]
#[derive(Default)]
pub(crate) struct MemsetNode {
    pub(crate) dst: *mut c_void,
    pub(crate) pitch: usize,
    pub(crate) value: c_uint,
    pub(crate) elementSize: c_uint,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl From<hipMemsetParams> for MemsetNode {
    fn from(fill: hipMemsetParams) -> Self {
        let hipMemsetParams { dst, pitch, value, elementSize, width, height } = fill;
        Self { dst, pitch, value, elementSize, width, height }
    }
}
