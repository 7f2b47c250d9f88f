//! Devices, the last error, and peers.

use std::ffi::CStr;
use std::ptr::null_mut;
use std::thread;

use hip_sys::*;

use crate::support::*;

tests![
    ordinals_are_checked,
    attributes_agree_with_properties,
    identity_round_trips,
    last_error_is_kept_until_read,
    last_error_belongs_to_a_thread,
    errors_have_names,
    limits_are_kept: OwnProcess,
    reset_frees_memory_and_leaves_a_working_device: OwnProcess,
    current_device_belongs_to_a_thread: TwoDevices,
    peers_share_memory: TwoDevices,
    events_order_work_across_devices: TwoDevices,
];

fn ordinals_are_checked() {
    let count = out!(count => hipGetDeviceCount(count));
    assert!(count > 0);
    for device in [-1, count] {
        gives!(hipErrorInvalidDevice, hipSetDevice(device));
        gives!(hipErrorInvalidDevice, hipGetDeviceProperties(&mut Default::default(), device));
        gives!(hipErrorInvalidDevice, hipDeviceTotalMem(&mut 0, device));
    }
    assert_eq!(out!(device => hipGetDevice(device)), 0);
    gives!(hipErrorInvalidValue, hipGetDeviceCount(null_mut()));
    gives!(hipErrorInvalidValue, hipInit(1));
}

fn attributes_agree_with_properties() {
    let it = properties(0);
    assert!(matches!(it.warpSize, 32 | 64) && it.multiProcessorCount > 0);
    assert!(it.maxThreadsPerBlock == 1024 && it.sharedMemPerBlock >= 48 << 10);
    for (attribute, expected) in [
        (hipDeviceAttributeWarpSize, it.warpSize),
        (hipDeviceAttributeMultiprocessorCount, it.multiProcessorCount),
        (hipDeviceAttributeMaxBlockDimZ, it.maxThreadsDim[2]),
        (hipDeviceAttributeMaxGridDimY, it.maxGridSize[1]),
        (hipDeviceAttributeMaxSharedMemoryPerBlock, it.sharedMemPerBlock as i32),
        (hipDeviceAttributeMemoryPoolsSupported, 1),
        (hipDeviceAttributeCooperativeLaunch, 1),
    ] {
        assert_eq!(out!(value => hipDeviceGetAttribute(value, attribute, 0)), expected);
    }
    gives!(hipErrorInvalidValue, hipDeviceGetAttribute(&mut 0, hipDeviceAttribute_t(7777), 0));
}

fn identity_round_trips() {
    let mut buffer = [0; 256];
    ok!(hipDeviceGetName(buffer.as_mut_ptr(), 256, 0));
    assert_eq!(text(&buffer), text(&properties(0).name));
    ok!(hipDeviceGetPCIBusId(buffer.as_mut_ptr(), 256, 0));
    assert_eq!(out!(device => hipDeviceGetByPCIBusId(device, buffer.as_ptr())), 0);
    gives!(hipErrorInvalidValue, hipDeviceGetByPCIBusId(&mut 0, c"nonsense".as_ptr()));
}

fn last_error_is_kept_until_read() {
    let _ = call!(hipGetLastError());
    gives!(hipErrorInvalidDevice, hipSetDevice(-1));
    ok!(hipSetDevice(0));
    gives!(hipErrorInvalidDevice, hipPeekAtLastError());
    gives!(hipErrorInvalidDevice, hipGetLastError());
    gives!(hipSuccess, hipGetLastError());
}

fn last_error_belongs_to_a_thread() {
    gives!(hipErrorInvalidDevice, hipSetDevice(-1));
    thread::spawn(|| gives!(hipSuccess, hipGetLastError())).join().unwrap();
    gives!(hipErrorInvalidDevice, hipGetLastError());
}

fn errors_have_names() {
    // SAFETY: a name is a static C string.
    let name = |error| unsafe { CStr::from_ptr(hipGetErrorName(error)) };
    assert_eq!(name(hipErrorOutOfMemory), c"hipErrorOutOfMemory");
    assert_eq!(name(hipError_t(12345)), c"hipErrorUnknown");
}

fn limits_are_kept() {
    ok!(hipDeviceSetLimit(hipLimitMallocHeapSize, 32 << 20));
    assert_eq!(out!(bytes => hipDeviceGetLimit(bytes, hipLimitMallocHeapSize)), 32 << 20);
    assert!(out!(bytes => hipDeviceGetLimit(bytes, hipLimitStackSize)) > 0);
    gives!(hipErrorUnsupportedLimit, hipDeviceGetLimit(&mut 0, hipLimit_t(77)));
}

fn reset_frees_memory_and_leaves_a_working_device() {
    let address = out!(address => hipMalloc(address, 1 << 20));
    ok!(hipDeviceReset());
    let found = out!(found => hipPointerGetAttributes(found, address));
    assert_eq!(found.type_, hipMemoryTypeUnregistered);
    let digits = Digits::new();
    digits.append(4, NULL_STREAM);
    assert_eq!(digits.take(), 4);
}

fn current_device_belongs_to_a_thread() {
    ok!(hipSetDevice(1));
    let (memory, stream) = (device_memory(64), stream(hipStreamDefault));
    assert_eq!(thread::spawn(|| out!(device => hipGetDevice(device))).join().unwrap(), 0);
    ok!(hipSetDevice(0));
    assert_eq!(out!(found => hipPointerGetAttributes(found, *memory)).device, 1);
    assert_eq!(out!(device => hipStreamGetDevice(*stream, device)), 1);
    gives!(hipErrorInvalidHandle, hipEventRecord(*event(hipEventDefault), *stream));
}

fn peers_share_memory() {
    ok!(hipSetDevice(1));
    let theirs = upload(&[1, 2, 3]);
    ok!(hipSetDevice(0));
    let ours = device_memory(12);
    ok!(hipMemcpyPeer(*ours, 0, *theirs, 1, 12));
    assert_eq!(download::<i32>(*ours, 3), [1, 2, 3]);

    assert_eq!(out!(can => hipDeviceCanAccessPeer(can, 0, 0)), 0);
    if out!(can => hipDeviceCanAccessPeer(can, 0, 1)) == 0 {
        return gives!(hipErrorPeerAccessUnsupported, hipDeviceEnablePeerAccess(1, 0));
    }
    gives!(hipErrorPeerAccessNotEnabled, hipDeviceDisablePeerAccess(1));
    ok!(hipDeviceEnablePeerAccess(1, 0));
    gives!(hipErrorPeerAccessAlreadyEnabled, hipDeviceEnablePeerAccess(1, 0));
    launch(kernel(c"add"), [1, 3], NULL_STREAM, arguments![*theirs, 10]);
    assert_eq!(download::<i32>(*theirs, 3), [11, 12, 13]);
    ok!(hipDeviceDisablePeerAccess(1));
}

fn events_order_work_across_devices() {
    let (first, done) = (stream(hipStreamNonBlocking), event(hipEventDefault));
    ok!(hipSetDevice(1));
    let second = stream(hipStreamNonBlocking);
    let gate = Gate::on(*first);
    ok!(hipEventRecord(*done, *first));
    ok!(hipStreamWaitEvent(*second, *done, 0));
    gives!(hipErrorNotReady, hipStreamQuery(*second));
    drop(gate);
    ok!(hipStreamSynchronize(*second));
    ok!(hipEventQuery(*done));
}
