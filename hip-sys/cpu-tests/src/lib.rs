//! Tests and the benchmark of how kernels run on the CPU platform.

pub mod generated;

use anyhow::Result;
use hip_build::{Env, Program, Target, Toolchains};
use hip_runtime::{Device, Module};

/// Compiles `source` for `device`, as the file `name`, and loads it.
pub fn load(device: &Device, env: Env, name: &str, source: &str, flags: &[&str]) -> Result<Module> {
    let program = Program {
        name: name.into(),
        source: source.into(),
        flags: flags.iter().map(|&flag| flag.into()).collect(),
        ..Program::default()
    };
    let target = Target::parse_list(device.architecture())?.remove(0);
    let code = program.compile(Toolchains::new(env), &target)?.code;
    // SAFETY: this is the compiler's output for the device.
    Ok(unsafe { Module::load(device, &code) }?)
}
