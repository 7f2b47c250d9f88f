//! Which platform a process takes.

use crate::front::lock;
use crate::library::Search;
use crate::*;
use std::path::Path;
use std::sync::Mutex;

static REQUIRED: Mutex<Vec<Platform>> = Mutex::new(Vec::new());

/// Says that the program holds code for `platform` alone, so that no other may be taken. It loads
/// nothing, and is meant for a static constructor: it has no effect after the first HIP call.
pub fn require_platform(platform: Platform) {
    lock(&REQUIRED).push(platform);
}

pub(crate) fn required() -> Vec<Platform> {
    lock(&REQUIRED).clone()
}

/// Everything that the choice depends on.
#[derive(Default)]
pub(crate) struct Machine {
    /// `HIP_PLATFORM`.
    pub(crate) listed: String,
    pub(crate) required: Vec<Platform>,
    pub(crate) amd: Vendor,
    pub(crate) nvidia: Vendor,
}

#[derive(Default)]
pub(crate) struct Vendor {
    /// The kernel offers this process such a GPU.
    pub(crate) present: bool,
    /// There may be one even so, and only the library can tell.
    pub(crate) possible: bool,
    /// A `*_VISIBLE_DEVICES` variable is set, so the user may mean there to be no device.
    pub(crate) filtered: bool,
    pub(crate) libraries: Search,
}

impl Machine {
    pub(crate) fn this() -> Self {
        let exists = |node| Path::new(node).exists();
        let vendor = |platform, node, possible, filters: &[&str]| Vendor {
            present: exists(node),
            possible,
            filtered: filters.iter().any(|name| std::env::var_os(name).is_some()),
            libraries: Search::from_environment(platform),
        };
        let filters = ["CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"];
        Self {
            listed: std::env::var_os("HIP_PLATFORM").unwrap_or_default().display().to_string(),
            required: required(),
            // WSL has one node for all vendors.
            amd: vendor(Platform::Amd, "/dev/kfd", exists("/dev/dxg"), &filters),
            // The driver makes its nodes when it first starts.
            nvidia: vendor(Platform::Nvidia, "/dev/nvidiactl", true, &filters[..1]),
        }
    }

    fn allowed(&self) -> Result<Vec<Platform>, LoadError> {
        let names = self.listed.split([',', ';', ' ']).filter(|name| !name.is_empty());
        let listed: Vec<Platform> = names
            .map(str::parse)
            .collect::<Result<_, LoadError>>()
            .map_err(|error| LoadError::new(error.code(), format!("HIP_PLATFORM: {error}")))?;
        let mut allowed = if listed.is_empty() { Platform::ALL.into() } else { listed };
        for required in &self.required {
            if !allowed.contains(required) {
                let rest = allowed.iter().map(|it| it.name()).collect::<Vec<_>>().join(",");
                let message = format!(
                    "this program has code that was built for {required} alone, but HIP_PLATFORM \
                     or other code in it allows only {rest}"
                );
                return Err(LoadError::new(hipErrorNoBinaryForGpu, message));
            }
            allowed = vec![*required];
        }
        Ok(allowed)
    }
}

impl Vendor {
    /// Whether `failure` means a GPU that does not work, rather than no GPU.
    fn is_broken(&self, failure: &LoadError) -> bool {
        match failure.code() {
            hipErrorNoDevice => self.present && !self.filtered,
            hipErrorFileNotFound => self.present,
            _ => self.present || self.possible,
        }
    }
}

pub(crate) fn select(machine: &Machine) -> Result<(Platform, Table), LoadError> {
    let allowed = machine.allowed()?;
    let has_cpu = allowed.contains(&Platform::Cpu);

    let mut failures = Vec::new();
    let amd = (Platform::Amd, &machine.amd, amd::load as fn(&Search) -> _);
    for (platform, vendor, load) in [amd, (Platform::Nvidia, &machine.nvidia, nvidia::load)] {
        // Loading ROCm is slow, so it needs a reason.
        if !allowed.contains(&platform) || has_cpu && !vendor.present && !vendor.possible {
            continue;
        }
        match load(&vendor.libraries) {
            Ok(table) => return Ok((platform, table)),
            Err(failure) if has_cpu && !vendor.is_broken(&failure) => {}
            Err(failure) => failures.push((platform, vendor.present, failure)),
        }
    }

    let Some((.., first)) = failures.first() else {
        return Ok((Platform::Cpu, cpu::table()?));
    };
    let causes = failures.iter().map(|(platform, present, failure)| match present {
        true => format!("an {platform} GPU is present but cannot be used: {failure}"),
        false => format!("no {platform} GPU can be used: {failure}"),
    });
    let causes = causes.collect::<Vec<_>>().join("; ");
    let verb = if machine.required.is_empty() { "Set" } else { "Build with" };
    Err(LoadError::new(first.code(), format!("{causes}. {verb} HIP_PLATFORM=cpu to use the CPU")))
}
