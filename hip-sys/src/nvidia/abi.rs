//! The driver's types and constants, where HIP has no twin with the same layout and values.

use crate::*;
use std::ffi::{c_int, c_uint, c_void};

pub(super) type CUcontext = *mut c_void;
pub(super) type CUgreenCtx = *mut c_void;
pub(super) type CUdevResourceDesc = *mut c_void;

pub(super) const CU_MEMORYTYPE_HOST: c_uint = 1;
pub(super) const CU_MEMORYTYPE_ARRAY: c_uint = 3;
pub(super) const CU_MEMORYTYPE_UNIFIED: c_uint = 4;
pub(super) const CU_DEV_RESOURCE_TYPE_SM: c_uint = 1;
pub(super) const CU_GREEN_CTX_DEFAULT_STREAM: c_uint = 1;
pub(super) const CU_GRAPH_NODE_TYPE_BATCH_MEM_OP: c_uint = 12;

/// `CUDA_MEMCPY3D`, whose two halves have the same fields.
#[repr(C)]
pub(super) struct Memcpy3D {
    pub(super) from: Memcpy3DSide,
    pub(super) to: Memcpy3DSide,
    pub(super) extent: [usize; 3],
}

#[repr(C)]
#[derive(Default)]
pub(super) struct Memcpy3DSide {
    pub(super) origin: [usize; 3],
    pub(super) level: usize,
    pub(super) memory_type: c_uint,
    pub(super) host: *mut c_void,
    pub(super) device: *mut c_void,
    pub(super) array: hipArray_t,
    pub(super) reserved: *mut c_void,
    pub(super) pitch: usize,
    pub(super) rows: usize,
}

/// `CUDA_KERNEL_NODE_PARAMS_v2`.
#[repr(C)]
#[derive(Default)]
pub(super) struct KernelNode {
    pub(super) function: hipFunction_t,
    pub(super) grid: [c_uint; 3],
    pub(super) block: [c_uint; 3],
    pub(super) shared_bytes: c_uint,
    pub(super) pointers: *mut *mut c_void,
    pub(super) extra: *mut *mut c_void,
    pub(super) kernel: *mut c_void,
    pub(super) context: CUcontext,
}

/// `CUgraphExecUpdateResultInfo`.
#[repr(C)]
#[derive(Default)]
pub(super) struct UpdateVerdict {
    pub(super) result: c_uint,
    pub(super) nodes: [hipGraphNode_t; 2],
}

/// `CUdevResource`, holding a set of multiprocessors.
#[repr(C, align(8))]
#[derive(Clone, Copy, Default)]
pub(super) struct Multiprocessors {
    pub(super) kind: c_uint,
    pub(super) private: [c_int; 23],
    pub(super) count: c_uint,
    pub(super) rest: [c_int; 11],
}
