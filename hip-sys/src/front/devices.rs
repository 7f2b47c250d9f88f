//! Devices, their settings and their peers.

use super::*;

/// The release of HIP whose behaviour this layer follows: 7.0.0.
const VERSION: c_int = 70_000_000;

/// What a device is only asked to remember.
#[derive(Clone, Copy)]
struct Preferences {
    flags: c_uint,
    cache: hipFuncCache_t,
}

const INITIAL: Preferences =
    Preferences { flags: hipDeviceScheduleAuto, cache: hipFuncCachePreferNone };

/// By device.
static PREFERENCES: Mutex<Vec<Preferences>> = Mutex::new(Vec::new());

fn preferences<T>(device: c_int, access: impl FnOnce(&mut Preferences) -> T) -> T {
    let mut all = lock(&PREFERENCES);
    let length = all.len().max(device as usize + 1);
    all.resize(length, INITIAL);
    access(&mut all[device as usize])
}

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipInit = entry(|flags: c_uint| valid(flags == 0));
    table.hipDriverGetVersion = entry(|out: Out<c_int>| out.set(VERSION));
    table.hipRuntimeGetVersion = table.hipDriverGetVersion;
    table.hipGetDeviceCount = entry(|out: Out<c_int>| out.set(B::device_count()));
    table.hipGetDevice = entry(|out: Out<c_int>| out.set(B::current_device()?));
    table.hipSetDevice = entry(|device| B::set_device(ordinal::<B>(device)?));
    table.hipDeviceGet = entry(|out: Out<c_int>, device| out.set(ordinal::<B>(device)?));
    table.hipDeviceSynchronize = entry(B::synchronize_device);
    table.hipDeviceReset = entry(reset::<B>);

    table.hipGetDevicePropertiesR0600 =
        entry(|out: Out<hipDeviceProp_t>, device| out.set(*properties::<B>(device)?));
    table.hipDeviceGetAttribute = entry(|out: Out<c_int>, attribute, device| {
        out.set(attributes::value(properties::<B>(device)?, attribute)?)
    });
    table.hipDeviceTotalMem =
        entry(|out: Out<usize>, device| out.set(properties::<B>(device)?.totalGlobalMem));
    table.hipDeviceGetUuid =
        entry(|out: Out<hipUUID>, device| out.set(properties::<B>(device)?.uuid));
    table.hipDeviceComputeCapability = entry(|major: Out<c_int>, minor: Out<c_int>, device| {
        let properties = properties::<B>(device)?;
        major.set(properties.major).and(minor.set(properties.minor))
    });
    table.hipDeviceGetName = entry(name::<B>);
    table.hipDeviceGetPCIBusId = entry(pci_address::<B>);
    table.hipDeviceGetByPCIBusId = entry(find_by_pci_address::<B>);
    table.hipChooseDeviceR0600 = entry(choose::<B>);

    table.hipDeviceGetLimit = entry(|out: Out<usize>, limit| out.set(B::limit(known(limit)?)?));
    table.hipDeviceSetLimit = entry(|limit, value| B::set_limit(known(limit)?, value));
    table.hipGetDeviceFlags = entry(|out: Out<c_uint>| out.set(flags(B::current_device()?)));
    table.hipSetDeviceFlags = entry(|flags| set_flags::<B>(B::current_device()?, flags));
    table.hipDeviceGetCacheConfig =
        entry(|out: Out<hipFuncCache_t>| preferences(B::current_device()?, |it| out.set(it.cache)));
    table.hipDeviceSetCacheConfig = entry(|cache| {
        check_cache(cache)?;
        B::current_device().map(|device| preferences(device, |it| it.cache = cache))
    });
    table.hipDeviceGetSharedMemConfig = entry(|out: Out<_>| out.set(hipSharedMemBankSizeFourByte));
    table.hipDeviceSetSharedMemConfig = entry(check_banks);

    table.hipDeviceCanAccessPeer = entry(can_access_peer::<B>);
    table.hipDeviceGetP2PAttribute = entry(peer_attribute::<B>);
    table.hipDeviceEnablePeerAccess = entry(enable_peer::<B>);
    table.hipDeviceDisablePeerAccess = entry(disable_peer::<B>);
}

fn properties<B: Backend>(device: c_int) -> Result<&'static hipDeviceProp_t> {
    B::properties(ordinal::<B>(device)?)
}

pub(super) fn reset<B: Backend>() -> Result {
    preferences(B::current_device()?, |it| *it = INITIAL);
    B::reset_device()
}

/// Writes as much of `text` as fits, and a terminator.
fn set_text(out: &Out<c_char>, capacity: c_int, text: impl Iterator<Item = c_char>) -> Result {
    valid(capacity > 0)?;
    out.set_all(&text.take(capacity as usize - 1).chain([0]).collect::<Vec<_>>())
}

fn name<B: Backend>(out: Out<c_char>, capacity: c_int, device: c_int) -> Result {
    set_text(&out, capacity, properties::<B>(device)?.name.into_iter().take_while(|&c| c != 0))
}

fn pci_address<B: Backend>(out: Out<c_char>, capacity: c_int, device: c_int) -> Result {
    let it = properties::<B>(device)?;
    let text = format!("{:04x}:{:02x}:{:02x}.0", it.pciDomainID, it.pciBusID, it.pciDeviceID);
    set_text(&out, capacity, text.bytes().map(|byte| byte as c_char))?;
    valid(text.len() < capacity as usize)
}

/// Takes `[domain:]bus:device[.function]`.
fn find_by_pci_address<B: Backend>(out: Out<c_int>, text: &CStr) -> Result {
    let text = text.to_string_lossy();
    let numbers = text.strip_suffix(".0").unwrap_or(&text).split(':');
    let numbers: Option<Vec<_>> = numbers.map(|hex| c_int::from_str_radix(hex, 16).ok()).collect();
    let wanted = match numbers.as_deref() {
        Some(&[bus, device]) => [0, bus, device],
        Some(&[domain, bus, device]) => [domain, bus, device],
        _ => return Err(hipErrorInvalidValue),
    };
    let found = (0..B::device_count()).find(|&device| {
        B::properties(device)
            .is_ok_and(|it| [it.pciDomainID, it.pciBusID, it.pciDeviceID] == wanted)
    });
    out.set(found.ok_or(hipErrorInvalidDevice)?)
}

/// The first of the devices that meet the most of the wishes.
fn choose<B: Backend>(out: Out<c_int>, wanted: &hipDeviceProp_t) -> Result {
    let misses = |it: &hipDeviceProp_t| {
        let met = [
            (it.major, it.minor) >= (wanted.major, wanted.minor),
            it.totalGlobalMem >= wanted.totalGlobalMem,
            it.sharedMemPerBlock >= wanted.sharedMemPerBlock,
            it.multiProcessorCount >= wanted.multiProcessorCount,
            it.maxThreadsPerBlock >= wanted.maxThreadsPerBlock,
        ];
        met.into_iter().filter(|met| !met).count()
    };
    let best =
        (0..B::device_count()).min_by_key(|&at| B::properties(at).map_or(usize::MAX, misses));
    out.set(best.ok_or(hipErrorNoDevice)?)
}

fn known(limit: hipLimit_t) -> Result<hipLimit_t> {
    ensure(limit.0 <= hipLimitMallocHeapSize.0, hipErrorUnsupportedLimit).map(|()| limit)
}

pub(super) fn flags(device: c_int) -> c_uint {
    preferences(device, |it| it.flags)
}

pub(super) fn set_flags<B: Backend>(device: c_int, flags: c_uint) -> Result {
    let schedule = flags & hipDeviceScheduleMask;
    valid(flags & !(hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax) == 0)?;
    valid(schedule.count_ones() <= 1)?;
    B::set_schedule(device, schedule)?;
    preferences(device, |it| it.flags = flags);
    Ok(())
}

pub(super) fn check_cache(cache: hipFuncCache_t) -> Result {
    valid(cache.0 <= hipFuncCachePreferEqual.0)
}

/// No current device can change the width of its shared memory's banks.
pub(super) fn check_banks(banks: hipSharedMemConfig) -> Result {
    valid(banks.0 <= hipSharedMemBankSizeEightByte.0)
}

fn can_access_peer<B: Backend>(out: Out<c_int>, from: c_int, to: c_int) -> Result {
    if ordinal::<B>(from)? == ordinal::<B>(to)? {
        return out.set(0);
    }
    out.set(B::peer_attribute(hipDevP2PAttrAccessSupported, from, to)?)
}

fn peer_attribute<B: Backend>(
    out: Out<c_int>,
    attribute: hipDeviceP2PAttr,
    from: c_int,
    to: c_int,
) -> Result {
    valid(attribute.0 <= hipDevP2PAttrHipArrayAccessSupported.0)?;
    ensure(ordinal::<B>(from)? != ordinal::<B>(to)?, hipErrorInvalidDevice)?;
    out.set(B::peer_attribute(attribute, from, to)?)
}

pub(super) fn enable_peer<B: Backend>(peer: c_int, flags: c_uint) -> Result {
    valid(flags == 0)?;
    ensure(ordinal::<B>(peer)? != B::current_device()?, hipErrorInvalidDevice)?;
    B::set_peer_access(peer, true)
}

pub(super) fn disable_peer<B: Backend>(peer: c_int) -> Result {
    ensure(ordinal::<B>(peer)? != B::current_device()?, hipErrorPeerAccessNotEnabled)?;
    B::set_peer_access(peer, false)
}
