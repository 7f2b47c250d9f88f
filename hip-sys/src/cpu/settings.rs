//! Which virtual devices the environment asks for.

use std::env;
use std::ops::RangeInclusive;

use super::memory::physical_bytes;
use crate::*;

/// Sets of devices are bit masks.
const MAX_DEVICES: usize = 64;
const MIB: usize = 1 << 20;

pub(super) struct Settings {
    /// The visible devices' numbers among all, in the order of their ordinals.
    pub(super) devices: Vec<usize>,
    pub(super) memory_bytes: usize,
}

impl Settings {
    pub(super) fn from_environment() -> Result<Self, LoadError> {
        let count = number("HIP_CPU_DEVICES", 1..=MAX_DEVICES)?;
        // The other half is for the host's own copies of the data.
        let share_mib = physical_bytes() / 2 / count.unwrap_or(1) / MIB;
        let mib = number("HIP_CPU_MEMORY_MIB", 1..=usize::MAX / MIB / 2)?.unwrap_or(share_mib);
        // Unless virtual devices were asked for, a filter is about the machine's GPUs.
        let devices = count.map_or(Ok(vec![0]), visible)?;
        Ok(Self { devices, memory_bytes: mib * MIB })
    }
}

fn text(name: &str) -> Option<String> {
    env::var_os(name).filter(|text| !text.is_empty()).map(|text| text.display().to_string())
}

fn number(name: &str, range: RangeInclusive<usize>) -> Result<Option<usize>, LoadError> {
    let Some(text) = text(name) else { return Ok(None) };
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.map(Some).ok_or_else(|| {
        let (least, most) = range.into_inner();
        let message =
            format!("{name} is `{text}`; set it to a whole number from {least} to {most}");
        LoadError::new(hipErrorInvalidValue, message)
    })
}

/// As on a GPU, a filter's list ends at its first entry that is not valid.
fn visible(count: usize) -> Result<Vec<usize>, LoadError> {
    let filters = ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES"];
    let Some((name, list)) = filters.into_iter().find_map(|name| Some((name, text(name)?))) else {
        return Ok((0..count).collect());
    };
    let mut devices = Vec::new();
    for entry in list.split(',') {
        match entry.trim().parse() {
            Ok(device) if device < count && !devices.contains(&device) => devices.push(device),
            _ => break,
        }
    }
    if devices.is_empty() {
        let message = format!("{name} is `{list}`, which hides all of HIP_CPU_DEVICES={count}");
        return Err(LoadError::new(hipErrorNoDevice, message));
    }
    Ok(devices)
}
