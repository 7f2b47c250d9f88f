//! Memory pools: where stream-ordered allocations come from.

use crate::allocation::{Allocation, Release, size_of_array};
use crate::{Buffer, Device, Pod, Result, Stream, call, sys};

/// The release threshold of a device's own pool.
const DEFAULT_CACHE: u64 = 256 << 20;

/// A cache of device memory. [`Stream::zeros`] and its siblings use the device's own pool; a
/// separate one has its own statistics and limits, and can be shared with another process.
///
/// Its buffers may outlive it.
///
/// ```
/// use hip_runtime::{Device, Pool};
///
/// let device = Device::new(0)?;
/// let (stream, pool) = (device.stream()?, Pool::new(&device)?);
/// pool.set_release_threshold(64 << 20)?;
/// let buffer = pool.zeros::<f32>(&stream, 1024)?;
/// assert!(pool.usage()?.used >= 4096);
/// # Ok::<(), hip_runtime::Error>(())
/// ```
#[derive(Debug)]
pub struct Pool {
    raw: sys::hipMemPool_t,
    device: Device,
    is_owned: bool,
}

// SAFETY: HIP pools may be used from any thread, and from several at once.
unsafe impl Send for Pool {}
// SAFETY: as above.
unsafe impl Sync for Pool {}

/// How much memory a [`Pool`] holds, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PoolUsage {
    /// In buffers.
    pub used: u64,
    /// Taken from the device, whether in buffers or cached.
    pub reserved: u64,
}

impl Device {
    /// The pool that [`Stream::zeros`] and its siblings draw from. Once the device has a stream,
    /// its [release threshold](Pool::set_release_threshold) is 256 MiB, unless one was set before.
    pub fn default_pool(&self) -> Result<Pool> {
        // SAFETY: the call only writes its result.
        let raw = unsafe { call!(hipDeviceGetDefaultMemPool(_, self.ordinal() as i32)) }?;
        Ok(Pool { raw, device: self.clone(), is_owned: false })
    }

    fn location(&self) -> sys::hipMemLocation {
        sys::hipMemLocation { type_: sys::hipMemLocationTypeDevice, id: self.ordinal() as i32 }
    }
}

impl Pool {
    /// Creates an empty pool.
    pub fn new(device: &Device) -> Result<Self> {
        Self::create(device, sys::hipMemHandleTypeNone)
    }

    pub(crate) fn create(device: &Device, share: sys::hipMemAllocationHandleType) -> Result<Self> {
        let properties = sys::hipMemPoolProps {
            allocType: sys::hipMemAllocationTypePinned,
            handleTypes: share,
            location: device.location(),
            ..Default::default()
        };
        device.select()?;
        // SAFETY: the call reads the properties, and returns a new pool.
        unsafe { call!(hipMemPoolCreate(_, &properties)).map(|raw| Self::from_raw(device, raw)) }
    }

    /// Takes over a pool that other code created, and destroys it when dropped.
    ///
    /// # Safety
    ///
    /// `raw` must be a pool of `device` that nothing else destroys.
    pub unsafe fn from_raw(device: &Device, raw: sys::hipMemPool_t) -> Self {
        Self { raw, device: device.clone(), is_owned: true }
    }

    /// The HIP handle, valid while this pool lives.
    pub fn as_raw(&self) -> sys::hipMemPool_t {
        self.raw
    }

    /// The device that holds the memory.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Like [`Stream::zeros`], from this pool.
    pub fn zeros<T: Pod>(&self, stream: &Stream, len: usize) -> Result<Buffer<T>> {
        // SAFETY: `zeroed` covers every element.
        unsafe { self.uninit(stream, len) }?.zeroed()
    }

    /// Like [`Stream::uninit`], from this pool.
    ///
    /// # Safety
    ///
    /// An element must be written before it is read or downloaded.
    #[inline]
    pub unsafe fn uninit<T: Pod>(&self, stream: &Stream, len: usize) -> Result<Buffer<T>> {
        self.device.must_run(stream, "pool")?;
        let bytes = size_of_array::<T>(len, "device")?;
        // SAFETY: the call returns fresh pool memory.
        let allocation = unsafe {
            Allocation::obtain(stream, bytes, Release::InOrder, |raw| {
                call!(hipMallocFromPoolAsync(_, bytes, self.raw, raw))
            })
        }?;
        Ok(Buffer::new(allocation, len))
    }

    /// Lets the pool keep up to `bytes` when a stream is synchronized, rather than give all unused
    /// memory back to the device. This speeds up loops that allocate, wait and free.
    pub fn set_release_threshold(&self, mut bytes: u64) -> Result<()> {
        let (attribute, value) = (sys::hipMemPoolAttrReleaseThreshold, &raw mut bytes);
        // SAFETY: the pool is alive, and this attribute has 64 bits.
        unsafe { call!(hipMemPoolSetAttribute(self.raw, attribute, value.cast())) }
    }

    /// Gives unused memory back to the device, until at most `bytes` are reserved.
    pub fn trim_to(&self, bytes: usize) -> Result<()> {
        // SAFETY: the pool is alive.
        unsafe { call!(hipMemPoolTrimTo(self.raw, bytes)) }
    }

    /// How much memory the pool holds now.
    pub fn usage(&self) -> Result<PoolUsage> {
        Ok(PoolUsage {
            used: self.size(sys::hipMemPoolAttrUsedMemCurrent)?,
            reserved: self.size(sys::hipMemPoolAttrReservedMemCurrent)?,
        })
    }

    /// HIP's pools give everything back at each wait, which makes the next allocation fifty
    /// times slower. A threshold that other code has chosen is left alone.
    pub(crate) fn start_caching(self) -> Result<()> {
        match self.size(sys::hipMemPoolAttrReleaseThreshold)? {
            0 => self.set_release_threshold(DEFAULT_CACHE),
            _ => Ok(()),
        }
    }

    fn size(&self, attribute: sys::hipMemPoolAttr) -> Result<u64> {
        let mut bytes = 0u64;
        // SAFETY: the pool is alive, and no attribute has more than 64 bits.
        unsafe { call!(hipMemPoolGetAttribute(self.raw, attribute, (&raw mut bytes).cast())) }?;
        Ok(bytes)
    }

    /// Lets kernels on `peer` reach the pool's buffers through raw pointers, and lets
    /// [`Buffer::copy_to`] take the direct link between the two devices.
    pub fn grant_access(&self, peer: &Device) -> Result<()> {
        let flags = sys::hipMemAccessFlagsProtReadWrite;
        let access = sys::hipMemAccessDesc { location: peer.location(), flags };
        // SAFETY: the pool is alive, and the list has one entry.
        unsafe { call!(hipMemPoolSetAccess(self.raw, &access, 1)) }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: nothing else has the handle, and HIP keeps the pool until its last free.
            _ = unsafe { sys::hipMemPoolDestroy(self.raw) };
        }
    }
}
