//! `__device__` and `__constant__` variables.

use crate::sys::{hipMemcpyDeviceToHost, hipMemcpyHostToDevice};
use crate::{ConstPtr, Module, MutPtr, Pod, Result, Stream};

/// A `__device__` or `__constant__` variable of type `T`, from [`Module::variable`]. An array is
/// `Variable<[f32; 16]>`.
///
/// It belongs to no stream. Reads and writes wait for the stream that they are given; keeping
/// kernels on other streams away meanwhile is part of the contract of launching those.
#[derive(Clone, Debug)]
pub struct Variable<T> {
    module: Module,
    address: *mut T,
}

// SAFETY: the host never follows the address, and copies take turns.
unsafe impl<T> Send for Variable<T> {}
// SAFETY: as above.
unsafe impl<T> Sync for Variable<T> {}

impl<T: Pod> Variable<T> {
    /// # Safety
    ///
    /// `module` must hold a variable as large as `T` at `address`.
    pub(crate) unsafe fn new(module: Module, address: *mut T) -> Self {
        Self { module, address }
    }

    /// Waits for `stream`, and returns the value.
    pub fn read(&self, stream: &Stream) -> Result<T> {
        let mut value = T::zeroed();
        let address = self.address_on(stream)?;
        // SAFETY: both sides hold one `T`, and the copy is awaited.
        let copy = || unsafe { stream.queue_copy(&mut value, address, 1, hipMemcpyDeviceToHost) };
        self.module.with_variables_locked(|| stream.awaiting(copy))?;
        Ok(value)
    }

    /// Sets the value after the work queued on `stream`, and waits for that.
    pub fn write(&self, stream: &Stream, value: &T) -> Result<()> {
        let address = self.address_on(stream)?;
        // SAFETY: both sides hold one `T`, and the copy is awaited.
        let copy = || unsafe { stream.queue_copy(address, value, 1, hipMemcpyHostToDevice) };
        self.module.with_variables_locked(|| stream.awaiting(copy))
    }

    /// The device address, valid while the module is loaded.
    pub fn as_ptr(&self) -> *mut T {
        self.address
    }

    fn address_on(&self, stream: &Stream) -> Result<*mut T> {
        self.module.use_on(stream, "variable").map(|()| self.address)
    }
}

impl<T: Pod> ConstPtr<T> for &Variable<T> {
    fn device_address(&self, stream: &Stream) -> Result<*const T> {
        self.address_on(stream).map(<*mut T>::cast_const)
    }
}

impl<T: Pod> MutPtr<T> for &mut Variable<T> {
    fn device_address(&self, stream: &Stream) -> Result<*mut T> {
        self.address_on(stream)
    }
}
