//! Which platform a process takes.

use crate::library::Search;
use crate::*;
use std::path::Path;

/// Everything that the choice depends on.
pub(crate) struct Machine {
    /// `HIP_PLATFORM`.
    pub(crate) allowed: String,
    pub(crate) amd: Vendor,
    pub(crate) nvidia: Vendor,
}

#[derive(Default)]
pub(crate) struct Vendor {
    /// The kernel offers this process such a GPU.
    pub(crate) present: bool,
    /// A `*_VISIBLE_DEVICES` variable is set, so the user may mean there to be no device.
    pub(crate) filtered: bool,
    pub(crate) libraries: Search,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let vendor = |platform, node: &str, filters: &[&str]| Vendor {
            present: Path::new(node).exists(),
            filtered: filters.iter().any(|name| std::env::var_os(name).is_some()),
            libraries: Search::from_environment(platform),
        };
        let filters = ["CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"];
        Self {
            allowed: std::env::var_os("HIP_PLATFORM").unwrap_or_default().display().to_string(),
            amd: vendor(Platform::Amd, "/dev/kfd", &filters),
            nvidia: vendor(Platform::Nvidia, "/dev/nvidiactl", &filters[..1]),
        }
    }
}

impl Vendor {
    /// Whether `failure` means a GPU that does not work, rather than no GPU.
    fn is_broken(&self, failure: &LoadError) -> bool {
        self.present && !(self.filtered && failure.code() == hipErrorNoDevice)
    }
}

pub(crate) fn select(machine: &Machine) -> Result<(Platform, Table), LoadError> {
    let listed: Vec<Platform> = (machine.allowed.split([',', ';', ' ']))
        .filter(|name| !name.is_empty())
        .map(str::parse)
        .collect::<Result<_, LoadError>>()
        .map_err(|error| LoadError::new(error.code(), format!("HIP_PLATFORM: {error}")))?;
    let allowed = |platform| listed.is_empty() || listed.contains(&platform);

    let gpus: [(_, _, fn(&Search) -> _); 2] = [
        (Platform::Amd, &machine.amd, amd::load),
        (Platform::Nvidia, &machine.nvidia, nvidia::load),
    ];
    let mut failures = Vec::new();
    for (platform, vendor, load) in gpus.into_iter().filter(|gpu| allowed(gpu.0)) {
        match load(&vendor.libraries) {
            Ok(table) => return Ok((platform, table)),
            Err(failure) => failures.push((platform, vendor.is_broken(&failure), failure)),
        }
    }

    if allowed(Platform::Cpu) {
        failures.retain(|(_, broken, _)| *broken);
    }
    let Some((.., first)) = failures.first() else {
        let table =
            cpu::table().map_err(|message| LoadError::new(hipErrorInvalidValue, message))?;
        return Ok((Platform::Cpu, table));
    };
    let causes = failures.iter().map(|(platform, broken, failure)| match broken {
        true => format!("an {platform} GPU is present but cannot be used: {failure}"),
        false => format!("no {platform} GPU: {failure}"),
    });
    let causes = causes.collect::<Vec<_>>().join("; ");
    Err(LoadError::new(first.code(), format!("{causes}. HIP_PLATFORM=cpu runs on the CPU instead")))
}
