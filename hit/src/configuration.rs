//! What exclusions are matched against.

use hip_build::Platform;

use crate::directive::Exclusions;
use crate::options::{LibType, Vendor};

#[derive(Clone, Copy)]
pub(crate) struct Configuration {
    pub(crate) platform: Platform,
    /// HIT knows two platforms, so the CPU stands in for one of them.
    pub(crate) vendor: Vendor,
    pub(crate) lib_type: LibType,
}

impl Configuration {
    pub(crate) fn new(platform: Platform, on_cpu: Option<Vendor>, lib_type: LibType) -> Self {
        let vendor = match platform {
            Platform::Amd => Vendor::Amd,
            Platform::Nvidia => Vendor::Nvidia,
            Platform::Cpu => on_cpu.unwrap_or(Vendor::Nvidia),
        };
        Self { platform, vendor, lib_type }
    }

    /// The vendor's platform, runtime and compiler, as directives name them.
    pub(crate) fn vendor_names(self) -> [&'static str; 3] {
        match self.vendor {
            Vendor::Amd => ["amd", "rocclr", "clang"],
            Vendor::Nvidia => ["nvidia", "cuda", "nvcc"],
        }
    }

    fn lib_type_name(self) -> &'static str {
        match self.lib_type {
            LibType::Shared => "shared",
            LibType::Static => "static",
        }
    }

    /// Keeps the products of different configurations apart.
    pub(crate) fn folder_name(self) -> String {
        let ([vendor, ..], lib_type) = (self.vendor_names(), self.lib_type_name());
        match self.platform {
            Platform::Cpu => format!("cpu-as-{vendor}-{lib_type}"),
            _ => format!("{vendor}-{lib_type}"),
        }
    }

    pub(crate) fn excludes(self, exclusions: &Exclusions) -> bool {
        let Exclusions { platforms, runtimes, compilers, lib_types } = exclusions;
        let [vendor, runtime, compiler] = self.vendor_names();
        let has = |list: &[String], name: &str| list.iter().any(|item| item == name);
        // Given both a runtime and a compiler, a directive excludes only their combination.
        let by_toolchain = !(runtimes.is_empty() && compilers.is_empty())
            && (runtimes.is_empty() || has(runtimes, runtime))
            && (compilers.is_empty() || has(compilers, compiler));
        ["all", vendor, self.platform.name()].iter().any(|name| has(platforms, name))
            || by_toolchain
            || has(lib_types, self.lib_type_name())
    }
}
