//! Devices and their properties.

use std::ffi::{CStr, c_char, c_int};
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

use crate::{Error, Platform, Pool, Result, Stream, call, sys};

/// A GPU, or the CPU. This is a cheap handle: all `Device`s with one ordinal are the same device.
///
/// There is no current device to manage: every call selects the device that it needs.
#[derive(Clone)]
pub struct Device(&'static State);

struct State {
    ordinal: c_int,
    /// With a single device no thread can have another one current, which saves a call.
    is_alone: bool,
    platform: Platform,
    name: String,
    architecture: String,
    properties: Properties,
    captures: Mutex<Captures>,
    pool_prepared: Once,
}

/// Waiting for a whole device would ruin the captures open on it, so clean-up waits for them.
#[derive(Default)]
struct Captures {
    open: usize,
    postponed: Vec<Box<dyn FnOnce() + Send>>,
}

/// The limits and features of a [`Device`]. [`Device::attribute`] reads the rarer ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Properties {
    /// Global memory, in bytes.
    pub total_memory: usize,
    /// Compute units on AMD, streaming multiprocessors on NVIDIA, cores on the CPU.
    pub multiprocessors: u32,
    /// Threads in a warp or wavefront.
    pub warp_size: u32,
    /// The most threads in a block.
    pub max_threads_per_block: u32,
    /// The largest block, in each dimension.
    pub max_block: [u32; 3],
    /// The largest grid, in each dimension.
    pub max_grid: [u32; 3],
    /// The most shared memory that a block can have, static and dynamic together, in bytes.
    pub max_shared_bytes: usize,
    /// The most shared memory that a block can declare statically, in bytes.
    pub max_static_shared_bytes: usize,
    /// The size of the L2 cache, in bytes.
    pub l2_cache_bytes: usize,
    /// Whether the device has stream-ordered memory pools.
    pub memory_pools: bool,
}

/// How much of a device's memory is in use, by any process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryInfo {
    /// Bytes that are free.
    pub free: usize,
    /// Bytes in all.
    pub total: usize,
}

impl Device {
    /// Opens the device numbered `ordinal`. The first call in a process chooses the platform.
    pub fn new(ordinal: usize) -> Result<Self> {
        static STATES: OnceLock<Box<[OnceLock<State>]>> = OnceLock::new();
        let count = Self::count()?;
        let states = STATES.get_or_init(|| (0..count).map(|_| OnceLock::new()).collect());
        let slot = states.get(ordinal).ok_or(Error::NoDevice { ordinal, count })?;
        if let Some(state) = slot.get() {
            return Ok(Self(state));
        }
        let state = State::query(ordinal as c_int, count == 1)?;
        Ok(Self(slot.get_or_init(|| state)))
    }

    /// The number of devices on this process's platform.
    pub fn count() -> Result<usize> {
        sys::platform().map_err(Error::Platform)?;
        // SAFETY: the call only writes its result.
        unsafe { call!(hipGetDeviceCount(_)) }.map(|count| count as usize)
    }

    /// Opens every device.
    pub fn all() -> Result<Vec<Self>> {
        (0..Self::count()?).map(Self::new).collect()
    }

    /// The number that [`Device::new`] takes.
    #[inline]
    pub fn ordinal(&self) -> usize {
        self.0.ordinal as usize
    }

    /// The platform that drives this device, and all others in the process.
    pub fn platform(&self) -> Platform {
        self.0.platform
    }

    /// The product name, such as `NVIDIA H100 80GB HBM3`.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What kernels must be compiled for: `gfx942:sramecc+:xnack-`, `sm_90` or `cpu`.
    pub fn architecture(&self) -> &str {
        &self.0.architecture
    }

    /// Limits and features.
    #[inline]
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// Reads any attribute, such as [`sys::hipDeviceAttributeClockRate`].
    pub fn attribute(&self, attribute: sys::hipDeviceAttribute_t) -> Result<i32> {
        // SAFETY: the call only writes its result.
        unsafe { call!(hipDeviceGetAttribute(_, attribute, self.0.ordinal)) }
    }

    /// Free and total memory. What [`Device::default_pool`] has cached does not count as free.
    pub fn memory_info(&self) -> Result<MemoryInfo> {
        self.make_current()?;
        let (mut free, mut total) = (0, 0);
        // SAFETY: the call only writes its results.
        unsafe { call!(hipMemGetInfo(&mut free, &mut total)) }?;
        Ok(MemoryInfo { free, total })
    }

    /// Creates a stream. It never waits for HIP's null stream.
    pub fn stream(&self) -> Result<Stream> {
        self.stream_with_priority(0)
    }

    /// Creates a stream whose work starts before that of streams with a higher number.
    /// `priority` is clamped to [`Device::stream_priorities`]; 0 is the default.
    pub fn stream_with_priority(&self, priority: i32) -> Result<Stream> {
        Stream::create(self, priority)
    }

    /// The stream priorities that the device tells apart, from the most urgent to the least.
    pub fn stream_priorities(&self) -> Result<RangeInclusive<i32>> {
        self.make_current()?;
        let (mut least, mut greatest) = (0, 0);
        // SAFETY: the call only writes its results.
        unsafe { call!(hipDeviceGetStreamPriorityRange(&mut least, &mut greatest)) }?;
        Ok(greatest..=least)
    }

    /// Waits for all streams of the device. Fails while any thread is capturing a graph on it.
    pub fn synchronize(&self) -> Result<()> {
        self.wait_unless_capturing(&self.captures())
    }

    /// Makes this the calling thread's current device, for raw HIP calls and vendor libraries.
    pub fn make_current(&self) -> Result<()> {
        // SAFETY: the ordinal is valid.
        unsafe { call!(hipSetDevice(self.0.ordinal)) }
    }

    /// Like [`Device::make_current`], but only as far as this crate's own calls need it.
    #[inline]
    pub(crate) fn select(&self) -> Result<()> {
        if self.0.is_alone { Ok(()) } else { self.make_current() }
    }

    /// Tunes the default pool when the first stream is made, which needs a context anyway.
    pub(crate) fn prepare_pool(&self) {
        // A device without pools has nothing to tune.
        self.0.pool_prepared.call_once(|| _ = self.default_pool().and_then(Pool::start_caching));
    }

    /// Checks that `what`, which belongs to this device, may be used on `stream`.
    #[inline]
    pub(crate) fn must_run(&self, stream: &Stream, what: &'static str) -> Result<()> {
        if self == stream.device() {
            return Ok(());
        }
        Err(Error::WrongDevice { what, owner: self.ordinal(), used: stream.device().ordinal() })
    }

    /// Runs `release` once all work queued so far is over. If the device has faulted, it leaks.
    pub(crate) fn release_when_idle(&self, release: Box<dyn FnOnce() + Send>) {
        let mut captures = self.captures();
        captures.postponed.push(release);
        self.release_postponed(&mut captures);
    }

    pub(crate) fn capture_opened(&self) {
        self.captures().open += 1;
    }

    pub(crate) fn capture_closed(&self) {
        let mut captures = self.captures();
        captures.open -= 1;
        self.release_postponed(&mut captures);
    }

    fn release_postponed(&self, captures: &mut Captures) {
        if !captures.postponed.is_empty() && self.wait_unless_capturing(captures).is_ok() {
            captures.postponed.drain(..).for_each(|release| release());
        }
    }

    fn wait_unless_capturing(&self, captures: &Captures) -> Result<()> {
        if captures.open > 0 {
            return Err(Error::Capturing { operation: "synchronize the device" });
        }
        self.select()?;
        // SAFETY: the call has no requirements.
        unsafe { call!(hipDeviceSynchronize()) }
    }

    fn captures(&self) -> MutexGuard<'_, Captures> {
        self.0.captures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn query(ordinal: c_int, is_alone: bool) -> Result<Self> {
        let platform = sys::platform().map_err(Error::Platform)?;
        // SAFETY: the call only writes its result.
        let raw = unsafe { call!(hipGetDevicePropertiesR0600(_, ordinal)) }?;
        let properties = Properties {
            total_memory: raw.totalGlobalMem,
            multiprocessors: raw.multiProcessorCount as u32,
            warp_size: raw.warpSize as u32,
            max_threads_per_block: raw.maxThreadsPerBlock as u32,
            max_block: raw.maxThreadsDim.map(|n| n as u32),
            max_grid: raw.maxGridSize.map(|n| n as u32),
            max_shared_bytes: raw.sharedMemPerBlock.max(raw.sharedMemPerBlockOptin),
            max_static_shared_bytes: raw.sharedMemPerBlock,
            l2_cache_bytes: raw.l2CacheSize as usize,
            memory_pools: raw.memoryPoolsSupported != 0,
        };
        let (name, architecture) = (text(&raw.name), text(&raw.gcnArchName));
        let (captures, pool_prepared) = (Mutex::default(), Once::new());
        Ok(Self {
            ordinal,
            is_alone,
            platform,
            name,
            architecture,
            properties,
            captures,
            pool_prepared,
        })
    }
}

fn text(field: &[c_char]) -> String {
    let text = CStr::from_bytes_until_nul(bytemuck::cast_slice(field)).unwrap_or_default();
    text.to_string_lossy().into_owned()
}

impl PartialEq for Device {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Device {}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Device({}: {}, {})", self.ordinal(), self.name(), self.architecture())
    }
}
