//! The AMD platform: `libamdhip64`'s own functions.

use crate::library::{self, Search};
use crate::*;
use std::ffi::c_int;
use std::mem::ManuallyDrop;
use std::sync::OnceLock;

/// Runtime packages carry only the versioned names. The others are opened to be refused by name.
const NAMES: [&str; 4] =
    ["libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5", "libamdhip64.so"];

const MISSING: &str = "libamdhip64.so.6 or .so.7 not found (install ROCm, or set ROCM_PATH)";

pub(crate) fn load(search: &Search) -> Result<Table, LoadError> {
    let table = resolve(search)?;
    let mut count = 0;
    // SAFETY: `count` is a valid place for the result.
    let status = table.hipGetDeviceCount.map(|get| unsafe { get(&mut count) });
    match status.unwrap_or(hipErrorSharedObjectSymbolNotFound) {
        hipSuccess if count > 0 => Ok(table),
        hipSuccess | hipErrorNoDevice => Err(LoadError::new(
            hipErrorNoDevice,
            "libamdhip64 finds no device (it needs read and write access to /dev/kfd)",
        )),
        error => Err(LoadError::new(error, format!("libamdhip64 does not start: {error}"))),
    }
}

/// Opens the library, which is never closed, and checks its version.
pub(crate) fn resolve(search: &Search) -> Result<Table, LoadError> {
    let library =
        ManuallyDrop::new(search.open(&NAMES).map_err(|error| error.if_missing(MISSING))?);
    // SAFETY: a function keeps its signature within the versions that pass the check below.
    let mut table =
        unsafe { Table::resolve(Platform::Amd, |name| library::symbol(&library, name)) };

    let mut version: c_int = 0;
    if let Some(get) = table.hipRuntimeGetVersion {
        // SAFETY: `version` is a valid place for the result, and stays 0 on failure.
        unsafe { get(&mut version) };
    }
    match version / 10_000_000 {
        7 => {}
        6 => rocm6::adapt(&mut table),
        major => {
            let found = match major {
                0 => "reports no version, as ROCm 5 does without a GPU".to_owned(),
                _ => format!("is from ROCm {major}.{}", version / 100_000 % 100),
            };
            let message = format!("libamdhip64 {found}; install ROCm 6 or 7, or set ROCM_PATH");
            return Err(LoadError::new(hipErrorInsufficientDriver, message));
        }
    }
    Ok(table)
}

/// The functions whose parameters differ between ROCm 6 and our header, which follows 7.
mod rocm6 {
    use super::*;
    use crate::memset_node::MemsetNode;

    /// Defines a function that converts its `fill` and calls the library's.
    macro_rules! adapt {
        ($table:ident.$name:ident($($before:ident: $type:ty),*)) => {{
            type Function =
                unsafe extern "C" fn($($type,)* *const hipMemsetParams, hipCtx_t) -> hipError_t;
            static ORIGINAL: OnceLock<Function> = OnceLock::new();

            unsafe extern "C" fn adapted(
                $($before: $type,)*
                fill: *const hipMemsetParams,
                context: hipCtx_t,
            ) -> hipError_t {
                // SAFETY: the caller passes null or a valid pointer.
                let (Some(original), Some(fill)) = (ORIGINAL.get(), unsafe { fill.as_ref() }) else {
                    return hipErrorInvalidValue;
                };
                let old = MemsetNode::from(*fill);
                // SAFETY: the caller's arguments, with the struct that this version takes.
                unsafe { original($($before,)* (&raw const old).cast(), context) }
            }

            if let Some(function) = &mut $table.$name {
                ORIGINAL.get_or_init(|| *function);
                *function = adapted;
            }
        }};
    }

    pub(super) fn adapt(table: &mut Table) {
        // 6.4 declares it with the parameters of another function.
        table.hipDeviceGetTexture1DLinearMaxWidth = None;
        adapt!(table.hipDrvGraphAddMemsetNode(
            node: *mut hipGraphNode_t,
            graph: hipGraph_t,
            after: *const hipGraphNode_t,
            count: usize
        ));
        adapt!(table.hipDrvGraphExecMemsetNodeSetParams(
            executable: hipGraphExec_t,
            node: hipGraphNode_t
        ));
    }
}
