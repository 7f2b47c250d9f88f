//! Finds the GPUs of this machine.

use std::ffi::{c_int, c_uint};
use std::fs;
use std::mem::ManuallyDrop;
use std::path::Path;

use libloading::Library;

use super::{Platform, Target, words};
use crate::toolchain::Toolchains;
use crate::{Error, ErrorKind, Result};

const KFD_NODES: &str = "/sys/class/kfd/kfd/topology/nodes";
const CUDA_DRIVER: &str = if cfg!(windows) { "nvcuda.dll" } else { "libcuda.so.1" };

/// A GPU of this machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gpu {
    /// The target that runs natively on it.
    pub target: Target,
    /// Who reported it, such as `KFD` or `the CUDA driver`.
    pub source: String,
}

/// Lists the GPUs of `platforms`, AMD's first. No driver means no GPU; a broken one is an error.
pub fn detect_gpus(toolchains: &Toolchains, platforms: &[Platform]) -> Result<Vec<Gpu>> {
    let mut gpus = Vec::new();
    if platforms.contains(&Platform::Amd) {
        gpus.extend(amd_gpus(toolchains, Path::new(KFD_NODES))?);
    }
    if platforms.contains(&Platform::Nvidia) {
        gpus.extend(nvidia_gpus(toolchains)?);
    }
    Ok(gpus)
}

pub(crate) fn amd_gpus(toolchains: &Toolchains, kfd_nodes: &Path) -> Result<Vec<Gpu>> {
    let mut gpus = from_kfd(kfd_nodes);
    if gpus.is_empty() {
        gpus = from_enumerators(toolchains);
    }
    const OVERRIDE: &str = "HSA_OVERRIDE_GFX_VERSION";
    if let Some(version) = toolchains.env().text(OVERRIDE).filter(|_| !gpus.is_empty()) {
        let numbers: Option<Vec<u32>> = version.split('.').map(|n| n.parse().ok()).collect();
        let target = match numbers.as_deref() {
            Some(&[major, minor, stepping]) => gfx(major, minor, stepping),
            _ => None,
        };
        let target = target.ok_or_else(|| {
            let message = format!("{OVERRIDE} is `{version}`; write it like 10.3.0, or unset it");
            Error::new(ErrorKind::Input, message)
        })?;
        gpus.fill(Gpu { target, source: OVERRIDE.into() });
    }
    Ok(gpus)
}

fn gfx(major: u32, minor: u32, stepping: u32) -> Option<Target> {
    format!("gfx{major}{minor:x}{stepping:x}").parse().ok()
}

/// CPUs are nodes too, with version 0, and a container may leave some nodes unreadable.
fn from_kfd(nodes: &Path) -> Vec<Gpu> {
    let read = |node: fs::DirEntry| {
        let number: u32 = node.file_name().to_str()?.parse().ok()?;
        let properties = fs::read_to_string(node.path().join("properties")).ok()?;
        let line = properties.lines().find_map(|line| line.strip_prefix("gfx_target_version"))?;
        let version: u32 = line.trim().parse().ok()?;
        Some((number, gfx(version / 10000 % 100, version / 100 % 100, version % 100)?))
    };
    let mut found: Vec<_> =
        fs::read_dir(nodes).into_iter().flatten().flatten().filter_map(read).collect();
    found.sort();
    found.into_iter().map(|(_, target)| Gpu { target, source: "KFD".into() }).collect()
}

/// Windows and WSL have no KFD. Whatever is not a target (`gfx000`, an error) is no GPU.
fn from_enumerators(toolchains: &Toolchains) -> Vec<Gpu> {
    for tool in toolchains.amd_enumerators() {
        let Ok(output) = toolchains.env().command(&tool).output() else { continue };
        let gpus: Vec<Gpu> = words(&String::from_utf8_lossy(&output.stdout))
            .filter_map(|word| word.parse::<Target>().ok())
            .filter(|target| target.platform == Platform::Amd)
            .map(|target| Gpu { target, source: tool.display().to_string() })
            .collect();
        if !gpus.is_empty() {
            return gpus;
        }
    }
    Vec::new()
}

fn nvidia_gpus(toolchains: &Toolchains) -> Result<Vec<Gpu>> {
    // The driver reads this one itself.
    toolchains.env().get("CUDA_VISIBLE_DEVICES");
    // SAFETY: the driver's initializers are sound to run in any process.
    let Ok(driver) = (unsafe { Library::new(CUDA_DRIVER) }) else { return Ok(Vec::new()) };
    // The driver starts threads, so it must never be unloaded.
    let capabilities = compute_capabilities(&ManuallyDrop::new(driver)).map_err(|error| {
        let cause = error.source().unwrap_or(&*error);
        let message = format!(
            "the CUDA driver is installed but does not work ({cause}); repair it, or name the \
             targets with GPU_TARGETS, or set HIP_PLATFORM=cpu"
        );
        Error::new(ErrorKind::Toolchain, message)
    })?;
    let gpu = |[major, minor]: [c_int; 2]| {
        Ok(Gpu { target: format!("sm_{major}{minor}").parse()?, source: "the CUDA driver".into() })
    };
    capabilities.into_iter().map(gpu).collect()
}

fn compute_capabilities(driver: &Library) -> Result<Vec<[c_int; 2]>, Box<dyn std::error::Error>> {
    const STUB_LIBRARY: c_int = 34;
    const NO_DEVICE: c_int = 100;
    const MAJOR_AND_MINOR: [c_int; 2] = [75, 76];
    type Attribute = unsafe extern "C" fn(*mut c_int, c_int, c_int) -> c_int;
    let check = |status| if status == 0 { Ok(()) } else { Err(format!("CUDA error {status}")) };

    // SAFETY: these are the signatures in cuda.h, and each pointer is to a live integer.
    unsafe {
        match driver.get::<unsafe extern "C" fn(c_uint) -> c_int>(b"cuInit")?(0) {
            STUB_LIBRARY | NO_DEVICE => return Ok(Vec::new()),
            status => check(status)?,
        }
        let count_devices =
            driver.get::<unsafe extern "C" fn(*mut c_int) -> c_int>(b"cuDeviceGetCount")?;
        let attribute = driver.get::<Attribute>(b"cuDeviceGetAttribute")?;
        let mut count = 0;
        check(count_devices(&mut count))?;
        let mut capabilities = vec![[0; 2]; usize::try_from(count)?];
        for (device, capability) in (0..).zip(&mut capabilities) {
            for (value, which) in capability.iter_mut().zip(MAJOR_AND_MINOR) {
                check(attribute(value, which, device))?;
            }
        }
        Ok(capabilities)
    }
}
