//! The CPU platform: virtual devices whose memory is the process's own, and whose kernels run on
//! the host's cores.
//!
//! The [`executor`] runs one launch to its end. Everything else here makes that behave like a GPU:
//! work is queued and runs in stream order while the caller goes on, memory runs out, and a stale
//! handle or a copy past the end of an allocation is an error.

mod device;
mod error;
mod event;
mod executor;
mod graph;
mod handles;
mod memory;
mod module;
mod properties;
mod settings;
mod stream;
mod sync;
mod texture;

pub use executor::register_cpu_symbol;
pub(crate) use executor::registered_symbols;

use crate::{LoadError, Platform, Table, front, hipErrorInvalidValue};

pub(crate) struct Cpu;

/// Fails if a setting in the environment is not valid.
pub(crate) fn table() -> Result<Table, LoadError> {
    executor::validate_settings().map_err(|cause| LoadError::new(hipErrorInvalidValue, cause))?;
    device::create_all(&settings::Settings::from_environment()?);
    front::symbols::add_resolver(Some(module::resolve_function), Some(module::resolve_variable))
        .map_err(|code| LoadError::new(code, code.to_string()))?;
    let mut table = front::table::<Cpu>(Platform::Cpu);
    front::pools::install::<Cpu>(&mut table);
    front::shared_pools::install::<Cpu>(&mut table);
    front::ipc::install::<Cpu>(&mut table);
    front::textures::install::<Cpu>(&mut table);
    front::texture_references::install_for_modules::<Cpu>(&mut table);
    front::graphs::install::<Cpu>(&mut table);
    front::graph_editing::install::<Cpu>(&mut table);
    table.register_cpu_symbol = Some(register_cpu_symbol);
    memory::hints::install(&mut table);
    Ok(table)
}
