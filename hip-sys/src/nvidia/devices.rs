//! Devices.

use super::*;

impl Devices for Nvidia {
    #[inline]
    fn device_count() -> c_int {
        context::devices().len() as c_int
    }

    fn current_device() -> Result<c_int> {
        context::current_device()
    }

    fn set_device(device: c_int) -> Result {
        cuCtxSetCurrent(context::primary(device)?)
    }

    #[inline]
    fn properties(device: c_int) -> Result<&'static hipDeviceProp_t> {
        let cached = &context::devices()[device as usize].properties;
        cached.get_or_init(|| properties::read(device)).as_ref().map_err(|error| *error)
    }

    fn synchronize_device() -> Result {
        cuCtxSynchronize()
    }

    fn reset_device() -> Result {
        let device = context::current_device()?;
        masks::destroy_all(device);
        context::reset(device)
    }

    fn limit(limit: hipLimit_t) -> Result<usize> {
        output(|out| cuCtxGetLimit(out, limit))
    }

    fn set_limit(limit: hipLimit_t, value: usize) -> Result {
        cuCtxSetLimit(limit, value)
    }

    fn take_error_detail() -> Option<String> {
        driver::take_detail()
    }

    fn set_schedule(device: c_int, schedule: c_uint) -> Result {
        cuDevicePrimaryCtxSetFlags_v2(device, schedule)
    }

    fn peer_attribute(attribute: hipDeviceP2PAttr, from: c_int, to: c_int) -> Result<c_int> {
        // The driver numbers them from one.
        output(|out| cuDeviceGetP2PAttribute(out, attribute.0 + 1, from, to))
    }

    fn set_peer_access(peer: c_int, enabled: bool) -> Result {
        let peer = context::primary(peer)?;
        if enabled { cuCtxEnablePeerAccess(peer, 0) } else { cuCtxDisablePeerAccess(peer) }
    }
}
