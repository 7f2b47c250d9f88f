//! Opens one plugin file and checks that it speaks our version of the ABI.

use std::ffi::{c_char, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};

use dnn_graph::abi::{ConstData, DeviceBuffer, ENGINE_PLUGIN, LogCallback, Status};
use dnn_graph::{EngineId, Error, Result, ensure, error};

use crate::provider::{Kept, c_text, is_logging, log, symbol};

pub(super) type Opaque = *mut c_void;
type GetText = unsafe extern "C" fn(*mut *const c_char) -> Status;

/// More than any plugin has; it bounds what a broken one can make us allocate.
const MAX_ENGINES: u32 = 1 << 16;

/// A plugin's identity and functions.
pub(super) struct Api {
    pub(super) title: String,
    /// Major and minor.
    pub(super) version: (u32, u32),
    last_error: unsafe extern "C" fn(*mut *const c_char),
    all_engines: unsafe extern "C" fn(*mut EngineId, u32, *mut u32) -> Status,
    engine_name: Option<unsafe extern "C" fn(EngineId, *mut *const c_char) -> Status>,
    pub(super) create: unsafe extern "C" fn(*mut Opaque) -> Status,
    pub(super) destroy: unsafe extern "C" fn(Opaque) -> Status,
    pub(super) set_stream: unsafe extern "C" fn(Opaque, Opaque) -> Status,
    pub(super) applicable:
        unsafe extern "C" fn(Opaque, *const ConstData, *mut EngineId, u32, *mut u32) -> Status,
    pub(super) details:
        unsafe extern "C" fn(Opaque, EngineId, *const ConstData, *mut ConstData) -> Status,
    pub(super) destroy_details: unsafe extern "C" fn(Opaque, *mut ConstData) -> Status,
    pub(super) create_context:
        unsafe extern "C" fn(Opaque, *const ConstData, *const ConstData, *mut Opaque) -> Status,
    pub(super) destroy_context: unsafe extern "C" fn(Opaque, Opaque) -> Status,
    pub(super) workspace: unsafe extern "C" fn(Opaque, Opaque, *mut usize) -> Status,
    pub(super) execute:
        unsafe extern "C" fn(Opaque, Opaque, Opaque, *const DeviceBuffer, u32) -> Status,
}

impl Api {
    pub(super) fn open(path: &Path) -> Result<Self> {
        // SAFETY: the program chose this file or its folder, and so trusts it to keep the ABI.
        let library = &Kept::new(unsafe { crate::provider::load(path, "it") }?);
        hip_runtime::sys::plugin::share_runtime(library)
            .map_err(|cause| error!(Provider, "{cause}"))?;
        // SAFETY: each symbol is given the type that the ABI declares, and valid arguments.
        unsafe {
            let text = |name: &str| {
                let mut text = null();
                ensure!(
                    symbol::<GetText>(library, name)?(&mut text) == Status::SUCCESS,
                    Provider,
                    "{name} failed"
                );
                Ok(c_text(text))
            };
            let title =
                format!("{} {}", text("hipdnnPluginGetName")?, text("hipdnnPluginGetVersion")?);
            let mut kind = 0;
            let status = symbol::<unsafe extern "C" fn(*mut i32) -> Status>(
                library,
                "hipdnnPluginGetType",
            )?(&mut kind);
            ensure!(
                status == Status::SUCCESS && kind == ENGINE_PLUGIN,
                Provider,
                "it has type {kind}, and is no engine plugin"
            );
            let version = match symbol::<GetText>(library, "hipdnnPluginGetApiVersion") {
                Ok(_) => api_version(&text("hipdnnPluginGetApiVersion")?)?,
                Err(_) => (1, 0),
            };
            if is_logging()
                && let Ok(set) = symbol::<unsafe extern "C" fn(LogCallback) -> Status>(
                    library,
                    "hipdnnPluginSetLoggingCallback",
                )
            {
                ensure!(
                    set(log_from_plugin) == Status::SUCCESS,
                    Provider,
                    "it refuses a logging callback"
                );
            }
            Ok(Self {
                title,
                version,
                last_error: symbol(library, "hipdnnPluginGetLastErrorString")?,
                all_engines: symbol(library, "hipdnnEnginePluginGetAllEngineIds")?,
                engine_name: symbol(library, "hipdnnEnginePluginGetEngineName").ok(),
                create: symbol(library, "hipdnnEnginePluginCreate")?,
                destroy: symbol(library, "hipdnnEnginePluginDestroy")?,
                set_stream: symbol(library, "hipdnnEnginePluginSetStream")?,
                applicable: symbol(library, "hipdnnEnginePluginGetApplicableEngineIds")?,
                details: symbol(library, "hipdnnEnginePluginGetEngineDetails")?,
                destroy_details: symbol(library, "hipdnnEnginePluginDestroyEngineDetails")?,
                create_context: symbol(library, "hipdnnEnginePluginCreateExecutionContext")?,
                destroy_context: symbol(library, "hipdnnEnginePluginDestroyExecutionContext")?,
                workspace: symbol(
                    library,
                    "hipdnnEnginePluginGetWorkspaceSizeFromExecutionContext",
                )?,
                execute: symbol(library, "hipdnnEnginePluginExecuteOpGraph")?,
            })
        }
    }

    /// Turns a status into a result, with the plugin's own message.
    pub(super) fn check(&self, status: Status) -> Result<()> {
        if status == Status::SUCCESS {
            return Ok(());
        }
        let mut message = null();
        // SAFETY: the plugin leaves a C string, or nothing, which is copied at once.
        let message = unsafe {
            (self.last_error)(&mut message);
            c_text(message)
        };
        Err(Error::new(
            status.kind(),
            format_args!("{message} (status {} from {})", status.0, self.title),
        ))
    }

    /// Asks `query` how many IDs it has, and then for them.
    pub(super) fn ids(
        &self,
        query: impl Fn(*mut EngineId, u32, *mut u32) -> Status,
    ) -> Result<Vec<EngineId>> {
        let mut count = 0;
        self.check(query(null_mut(), 0, &mut count))?;
        ensure!(count <= MAX_ENGINES, Provider, "{} claims {count} engines", self.title);
        let mut ids = vec![EngineId(0); count as usize];
        self.check(query(ids.as_mut_ptr(), count, &mut count))?;
        ids.truncate(count as usize);
        Ok(ids)
    }

    pub(super) fn all_engines(&self) -> Result<Vec<EngineId>> {
        // SAFETY: `ids` passes an array of the stated capacity.
        self.ids(|ids, capacity, count| unsafe { (self.all_engines)(ids, capacity, count) })
    }

    /// The engine's name, if the plugin gives one.
    pub(super) fn engine_name(&self, id: EngineId) -> Result<Option<String>> {
        let mut name = null();
        // SAFETY: on success the plugin leaves a C string.
        let name = self.engine_name.and_then(|get| unsafe {
            (get(id, &mut name) == Status::SUCCESS).then(|| c_text(name))
        });
        if let Some(name) = &name {
            ensure!(
                EngineId::from_name(name) == id,
                Provider,
                "the engine name {name:?} of {} does not hash to its ID {}",
                self.title,
                id.0
            );
        }
        Ok(name)
    }
}

fn api_version(text: &str) -> Result<(u32, u32)> {
    let mut parts = text.split('.').map(str::parse);
    match (parts.next(), parts.next()) {
        // hipDNN still takes plugins from before its first release.
        (Some(Ok(major @ (0 | 1))), Some(Ok(minor))) => Ok((major, minor)),
        _ => Err(error!(Provider, "it is built for plugin API {text:?}; rebuild it for 1.x")),
    }
}

unsafe extern "C" fn log_from_plugin(_severity: i32, message: *const c_char) {
    // SAFETY: the plugin passes a C string.
    log(unsafe { c_text(message) });
}
