//! The virtual devices. They share the cores; each has its own streams and memory limit.

use std::cell::Cell;
use std::ffi::c_int;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use super::memory::{self, Budget, DevicePools};
use super::settings::Settings;
use super::stream::DeviceStreams;
use super::sync::lock;
use super::{Cpu, error, executor, graph, properties};
use crate::backend::{Devices, Result};
use crate::*;

const MIB: usize = 1 << 20;

pub(super) struct Device {
    pub(super) ordinal: c_int,
    pub(super) streams: DeviceStreams,
    pub(super) memory: Budget,
    pub(super) pools: DevicePools,
    properties: hipDeviceProp_t,
    limits: Mutex<Limits>,
    /// One bit for each device that this one has been given access to.
    peers: AtomicU64,
}

/// Device `malloc` and `printf` use the host's, so these two only bound what a program asks for.
#[derive(Clone, Copy)]
struct Limits {
    heap_bytes: usize,
    printf_bytes: usize,
    stack_bytes: usize,
}

const DEFAULT_LIMITS: Limits =
    Limits { heap_bytes: 8 * MIB, printf_bytes: MIB, stack_bytes: executor::STACK_BYTES };

static DEVICES: OnceLock<Vec<Device>> = OnceLock::new();

thread_local! {
    static CURRENT: Cell<c_int> = const { Cell::new(0) };
}

pub(super) fn create_all(settings: &Settings) {
    let create = |(ordinal, &number)| Device::new(ordinal, number, settings.memory_bytes);
    DEVICES.get_or_init(|| (0..).zip(&settings.devices).map(create).collect());
}

pub(super) fn all() -> &'static [Device] {
    DEVICES.get().map_or(&[], Vec::as_slice)
}

/// The front has checked `ordinal`.
pub(super) fn at(ordinal: c_int) -> &'static Device {
    &all()[ordinal as usize]
}

pub(super) fn current() -> &'static Device {
    at(CURRENT.get())
}

/// Waits until no work that was queued so far can touch memory. Faults stay to be reported.
pub(super) fn drain_all() -> Result {
    graph::refuse_during_capture()?;
    all().iter().try_for_each(|device| device.streams.drain())
}

impl Device {
    fn new(ordinal: c_int, number: usize, memory_bytes: usize) -> Self {
        Self {
            ordinal,
            streams: DeviceStreams::new(ordinal),
            memory: Budget::new(memory_bytes),
            pools: DevicePools::new(ordinal),
            properties: properties::describe(number, memory_bytes),
            limits: Mutex::new(DEFAULT_LIMITS),
            peers: AtomicU64::new(0),
        }
    }
}

impl Limits {
    fn named(&mut self, limit: hipLimit_t) -> Result<&mut usize> {
        match limit {
            hipLimitMallocHeapSize => Ok(&mut self.heap_bytes),
            hipLimitPrintfFifoSize => Ok(&mut self.printf_bytes),
            hipLimitStackSize => Ok(&mut self.stack_bytes),
            _ => Err(hipErrorUnsupportedLimit),
        }
    }
}

impl Devices for Cpu {
    fn device_count() -> c_int {
        all().len() as c_int
    }

    fn current_device() -> Result<c_int> {
        Ok(CURRENT.get())
    }

    fn set_device(device: c_int) -> Result {
        CURRENT.set(device);
        Ok(())
    }

    fn properties(device: c_int) -> Result<&'static hipDeviceProp_t> {
        Ok(&at(device).properties)
    }

    fn take_error_detail() -> Option<String> {
        error::take_detail()
    }

    fn synchronize_device() -> Result {
        current().streams.synchronize()
    }

    /// Modules and events outlive a reset, so embedded kernels go on working.
    fn reset_device() -> Result {
        let device = current();
        device.streams.reset()?;
        memory::release_all(device);
        *lock(&device.limits) = DEFAULT_LIMITS;
        device.peers.store(0, Ordering::Relaxed);
        Ok(())
    }

    fn limit(limit: hipLimit_t) -> Result<usize> {
        lock(&current().limits).named(limit).copied()
    }

    fn set_limit(limit: hipLimit_t, value: usize) -> Result {
        let device = current();
        let most = match limit {
            hipLimitStackSize => executor::STACK_BYTES,
            _ => device.memory.total(),
        };
        let mut limits = lock(&device.limits);
        let stored = limits.named(limit)?;
        if value > most {
            let detail = format_args!("{value} bytes is more than this limit's maximum, {most}");
            return Err(error::explain(hipErrorInvalidValue, detail));
        }
        *stored = value;
        Ok(())
    }

    fn peer_attribute(attribute: hipDeviceP2PAttr, _from: c_int, _to: c_int) -> Result<c_int> {
        Ok(c_int::from(attribute != hipDevP2PAttrPerformanceRank))
    }

    fn set_peer_access(peer: c_int, enabled: bool) -> Result {
        let (peers, bit) = (&current().peers, 1 << peer);
        if enabled && peers.fetch_or(bit, Ordering::Relaxed) & bit != 0 {
            return Err(hipErrorPeerAccessAlreadyEnabled);
        }
        if !enabled && peers.fetch_and(!bit, Ordering::Relaxed) & bit == 0 {
            return Err(hipErrorPeerAccessNotEnabled);
        }
        Ok(())
    }
}
