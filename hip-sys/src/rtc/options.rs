//! The target that a program is compiled for.

use std::ffi::CStr;

use hip_build::Target;

use crate::*;

const ARCHITECTURE_OPTIONS: [&str; 3] = ["--offload-arch", "--gpu-architecture", "-arch"];

/// Removes the options that name an architecture, and returns the last one named.
pub(super) fn take_architecture(options: &mut Vec<String>) -> Result<Option<String>, String> {
    let mut architecture = None;
    let mut all = std::mem::take(options).into_iter();
    while let Some(option) = all.next() {
        let (name, value) =
            option.split_once('=').map_or((&*option, None), |it| (it.0, Some(it.1)));
        if ARCHITECTURE_OPTIONS.contains(&name) {
            let value = value.map(str::to_owned).or_else(|| all.next());
            architecture = Some(value.ok_or_else(|| format!("{name} needs an architecture"))?);
        } else {
            options.push(option);
        }
    }
    Ok(architecture)
}

/// The code is for this process to load. So the CPU platform compiles for the CPU whatever is
/// named, which lets programs that spell out a GPU's architecture run there.
pub(super) fn target(named: Option<String>) -> Result<Target, String> {
    let architecture = match (platform(), named) {
        (Ok(Platform::Cpu), _) => return Ok(Target::cpu()),
        (_, Some(named)) => named,
        (Ok(_), None) => current_architecture().map_err(|error| error.to_string())?,
        (Err(error), None) => return Err(format!("{error}; name a target with --offload-arch")),
    };
    architecture.parse().map_err(|error: hip_build::Error| error.to_string())
}

fn current_architecture() -> Result<String, hipError_t> {
    let (mut device, mut properties) = (0, hipDeviceProp_t::default());
    // SAFETY: both are places for an answer, and the name that comes back is terminated.
    unsafe {
        hipGetDevice(&mut device).ok()?;
        hipGetDeviceProperties(&mut properties, device).ok()?;
        Ok(CStr::from_ptr(properties.gcnArchName.as_ptr()).to_string_lossy().into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(options: &str) -> Result<(Option<String>, String), String> {
        let mut options = options.split(' ').map(str::to_owned).collect();
        take_architecture(&mut options).map(|named| (named, options.join(" ")))
    }

    #[test]
    fn every_spelling_names_the_architecture() {
        for spelling in ["--offload-arch=sm_90", "--gpu-architecture=sm_90", "-arch sm_90"] {
            let taken = take(&format!("-DA=1 -arch=sm_80 {spelling} -O3"));
            assert_eq!(taken, Ok((Some("sm_90".into()), "-DA=1 -O3".into())));
        }
        assert_eq!(take("-DA=-arch"), Ok((None, "-DA=-arch".into())));
        assert_eq!(take("-O3 -arch"), Err("-arch needs an architecture".into()));
    }
}
