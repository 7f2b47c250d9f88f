//! Write a hipDNN engine plugin in Rust.
//!
//! Implement [`Engine`] and [`Plan`], list the engines in [`export_plugin!`], and build a `cdylib`.
//! The SDK exports the C ABI, validates graphs and knobs before an engine sees them, and turns
//! errors and panics into status codes with a message.
//!
//! ```
//! use std::ffi::CStr;
//!
//! use dnn_plugin_sdk::graph::{Graph, Knob, Result, Settings, error};
//! use dnn_plugin_sdk::{Engine, Plan, hip_runtime::Stream};
//!
//! struct Modest;
//!
//! impl Engine for Modest {
//!     fn name(&self) -> &'static CStr {
//!         c"MODEST_ENGINE"
//!     }
//!
//!     fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>> {
//!         Err(error!(Unsupported, "{} is too hard", graph.name()))
//!     }
//!
//!     fn plan(&self, _: &Stream, _: &Graph, _: &Settings) -> Result<Box<dyn Plan>> {
//!         unreachable!("`knobs` accepts no graph")
//!     }
//! }
//!
//! dnn_plugin_sdk::export_plugin!(c"modest", c"1.0.0", [Modest]);
//! # fn main() {}
//! ```

mod call;
#[doc(hidden)]
pub mod export;
mod report;

use std::ffi::CStr;

pub use call::Call;
pub use dnn_graph as graph;
use dnn_graph::{Graph, Knob, Result, Settings};
pub use hip_runtime;
use hip_runtime::Stream;
pub use report::log;

/// One way of running some graphs.
pub trait Engine: Sync {
    /// A name that no other engine has; its hash is the engine's ID. End it in `_DETERMINISTIC`
    /// to promise the same bits on every run.
    fn name(&self) -> &'static CStr;

    /// The knobs that it offers for `graph`, or an `Unsupported` error if it cannot run it.
    fn knobs(&self, graph: &Graph) -> Result<Vec<Knob>>;

    /// Prepares to run a graph that [`knobs`](Self::knobs) accepts. `settings` has a valid value
    /// for each of those knobs. `stream` is the plugin's own, for uploads and trials; the SDK waits
    /// for it afterwards.
    fn plan(&self, stream: &Stream, graph: &Graph, settings: &Settings) -> Result<Box<dyn Plan>>;
}

/// A graph that is ready to run.
pub trait Plan: Send + Sync {
    /// The scratch memory that the host must supply to each call.
    fn workspace_bytes(&self) -> usize {
        0
    }

    /// Queues the graph's work on the call's stream.
    fn execute(&self, call: &Call) -> Result<()>;
}

/// Exports hipDNN's plugin ABI, given the plugin's name, its version, and its engines in order of
/// preference. Use it once in a `cdylib`.
#[macro_export]
macro_rules! export_plugin {
    ($name:expr, $version:expr, [$($engine:expr),+ $(,)?] $(,)?) => {
        $crate::hip_runtime::sys::plugin::accept_runtime!();

        const _: () = {
            use ::std::ffi::{c_char, c_void};

            use $crate::export::{Context, Handle, Plugin};
            use $crate::graph::EngineId;
            use $crate::graph::abi::{ConstData, DeviceBuffer, LogCallback, Status};

            static PLUGIN: Plugin = Plugin { name: $name, version: $version, engines: &[$(&$engine),+] };

            $crate::export_plugin! { @symbols PLUGIN:
                hipdnnPluginGetName = name(out: *mut *const c_char) -> Status;
                hipdnnPluginGetVersion = version(out: *mut *const c_char) -> Status;
                hipdnnPluginGetApiVersion = api_version(out: *mut *const c_char) -> Status;
                hipdnnPluginGetType = plugin_type(out: *mut i32) -> Status;
                hipdnnPluginGetLastErrorString = last_error(out: *mut *const c_char) -> ();
                hipdnnPluginSetLoggingCallback = set_logging(callback: Option<LogCallback>) -> Status;
                hipdnnEnginePluginGetAllEngineIds = all_engines(ids: *mut EngineId, capacity: u32, count: *mut u32) -> Status;
                hipdnnEnginePluginGetEngineName = engine_name(id: EngineId, out: *mut *const c_char) -> Status;
                hipdnnEnginePluginCreate = create(out: *mut *mut Handle) -> Status;
                hipdnnEnginePluginDestroy = destroy(handle: *mut Handle) -> Status;
                hipdnnEnginePluginSetStream = set_stream(handle: *mut Handle, stream: *mut c_void) -> Status;
                hipdnnEnginePluginGetApplicableEngineIds = applicable_engines(
                    handle: *const Handle, graph: *const ConstData, ids: *mut EngineId, capacity: u32, count: *mut u32
                ) -> Status;
                hipdnnEnginePluginGetEngineDetails = details(
                    handle: *const Handle, id: EngineId, graph: *const ConstData, out: *mut ConstData
                ) -> Status;
                hipdnnEnginePluginDestroyEngineDetails = destroy_details(handle: *const Handle, details: *mut ConstData) -> Status;
                hipdnnEnginePluginGetWorkspaceSize = workspace_for(
                    handle: *const Handle, config: *const ConstData, graph: *const ConstData, out: *mut usize
                ) -> Status;
                hipdnnEnginePluginCreateExecutionContext = create_context(
                    handle: *const Handle, config: *const ConstData, graph: *const ConstData, out: *mut *mut Context
                ) -> Status;
                hipdnnEnginePluginDestroyExecutionContext = destroy_context(handle: *const Handle, context: *mut Context) -> Status;
                hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext = workspace_of(
                    handle: *const Handle, context: *const Context, out: *mut usize
                ) -> Status;
                hipdnnEnginePluginExecuteOpGraph = execute(
                    handle: *const Handle, context: *const Context, workspace: *mut c_void,
                    buffers: *const DeviceBuffer, count: u32
                ) -> Status;
            }
        };
    };
    (@symbols $plugin:ident: $($symbol:ident = $method:ident($($argument:ident: $type:ty),*) -> $result:ty;)+) => {
        $(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $symbol($($argument: $type),*) -> $result {
                // SAFETY: the host keeps the ABI's contract, which is each method's.
                unsafe { $plugin.$method($($argument),*) }
            }
        )+
    };
}
