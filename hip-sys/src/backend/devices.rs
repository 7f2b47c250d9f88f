//! Devices and their settings.

use super::Result;
use crate::*;
use std::ffi::{c_int, c_uint};

/// Every `device` argument is below [`Devices::device_count`]. Methods without one act on the
/// calling thread's current device.
pub(crate) trait Devices {
    fn device_count() -> c_int;
    fn current_device() -> Result<c_int>;
    fn set_device(device: c_int) -> Result;

    /// Names, attributes, PCI addresses and launch limits are all answered from this.
    fn properties(device: c_int) -> Result<&'static hipDeviceProp_t>;

    fn synchronize_device() -> Result;
    fn reset_device() -> Result;
    fn limit(limit: hipLimit_t) -> Result<usize>;
    fn set_limit(limit: hipLimit_t, value: usize) -> Result;

    /// What there is to add to the error that this thread was last given.
    fn take_error_detail() -> Option<String> {
        None
    }

    /// Applies a `hipDeviceSchedule*` hint. The front remembers it.
    fn set_schedule(_device: c_int, _schedule: c_uint) -> Result {
        Ok(())
    }

    /// A property of the link between two different devices.
    fn peer_attribute(_attribute: hipDeviceP2PAttr, _from: c_int, _to: c_int) -> Result<c_int> {
        Ok(0)
    }

    fn set_peer_access(_peer: c_int, _enabled: bool) -> Result {
        Err(hipErrorPeerAccessUnsupported)
    }
}
