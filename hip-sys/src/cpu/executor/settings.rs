//! What the environment and the machine decide.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

struct Settings {
    warp_size: Option<u32>,
    check_seed: Option<u64>,
}

static SETTINGS: LazyLock<Result<Settings, String>> = LazyLock::new(|| {
    Ok(Settings {
        warp_size: read("HIP_CPU_WARP_SIZE", "32 or 64", |&size| matches!(size, 32 | 64))?,
        check_seed: read("HIP_CPU_CHECK", "a seed such as 1", |_| true)?,
    })
});

/// The warp size that a program was built for, or 0.
static FIXED_WARP_SIZE: AtomicU32 = AtomicU32::new(0);

fn read<T: std::str::FromStr>(
    name: &str,
    expected: &str,
    is_valid: fn(&T) -> bool,
) -> Result<Option<T>, String> {
    let Some(text) = std::env::var_os(name).filter(|text| !text.is_empty()) else {
        return Ok(None);
    };
    let value = text.to_string_lossy().trim().parse().ok().filter(is_valid);
    value.map(Some).ok_or_else(|| format!("{name} is {text:?}; set it to {expected}, or unset it"))
}

/// Says which setting is malformed or contradicts the program, if one does.
pub(crate) fn validate_settings() -> Result<(), String> {
    match (SETTINGS.as_ref()?.warp_size, warp_size()) {
        (Some(asked), built) if asked != built => {
            Err(format!("HIP_CPU_WARP_SIZE is {asked}, but this program needs {built}; unset it"))
        }
        _ => Ok(()),
    }
}

pub(crate) fn warp_size() -> u32 {
    match FIXED_WARP_SIZE.load(Relaxed) {
        0 => SETTINGS.as_ref().ok().and_then(|settings| settings.warp_size).unwrap_or(32),
        fixed => fixed,
    }
}

pub(super) fn fix_warp_size(size: u32) {
    FIXED_WARP_SIZE.store(size, Relaxed);
}

/// The seed of the checking mode, if that is on.
pub(crate) fn check_seed() -> Option<u64> {
    SETTINGS.as_ref().ok()?.check_seed
}

/// How many blocks run at once.
pub(crate) fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, NonZero::get))
}

/// The widest vector loops that this machine runs, as `abi.h` numbers them.
pub(super) fn vector_level() -> u32 {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::is_x86_feature_detected as has;
        let avx2 = has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2");
        let avx512 = has!("avx512f") && has!("avx512vl") && has!("avx512bw") && has!("avx512dq");
        u32::from(avx2) + u32::from(avx2 && avx512)
    }
    #[cfg(not(target_arch = "x86_64"))]
    1
}
