//! Allocation of each kind, and what can be asked about an address.

use std::ptr::null_mut;

use hip_sys::*;

use crate::support::*;

tests![
    allocations_are_aligned_and_distinct,
    nothing_is_allocated_for_zero_bytes,
    running_out_is_survived,
    only_live_allocations_can_be_freed,
    free_waits_for_queued_work,
    addresses_are_described,
    kernels_reach_pinned_memory,
    kernels_reach_registered_memory,
    kernels_reach_managed_memory,
    advice_is_reported_for_whole_ranges,
    rows_are_padded,
];

fn allocations_are_aligned_and_distinct() {
    let sizes = [1, 255, 4096, 4097, 3 << 20];
    let all = sizes.map(device_memory);
    for (value, (memory, size)) in (1..).zip(all.iter().zip(sizes)) {
        assert!(memory.addr().is_multiple_of(256));
        ok!(hipMemset(**memory, value, size));
    }
    for (value, (memory, size)) in (1..).zip(all.iter().zip(sizes)) {
        assert!(download::<u8>(**memory, size) == vec![value; size]);
    }
}

fn nothing_is_allocated_for_zero_bytes() {
    assert!(out!(address => hipMalloc(address, 0)).is_null());
    assert!(out!(address => hipHostMalloc(address, 0, 0)).is_null());
    ok!(hipFree(null_mut()));
    ok!(hipHostFree(null_mut()));
    gives!(hipErrorInvalidValue, hipMalloc(null_mut(), 8));
}

fn running_out_is_survived() {
    let (mut free, mut total) = (0, 0);
    ok!(hipMemGetInfo(&mut free, &mut total));
    assert!(0 < free && free <= total && total == properties(0).totalGlobalMem);
    for size in [total + (1 << 30), usize::MAX / 2, usize::MAX] {
        gives!(hipErrorOutOfMemory, hipMalloc(&mut null_mut(), size));
    }
    assert_eq!(download::<u8>(*upload(&[5u8]), 1), [5]);
}

fn only_live_allocations_can_be_freed() {
    let address = out!(address => hipMalloc(address, 1024));
    gives!(hipErrorInvalidValue, hipFree(address.wrapping_byte_add(256)));
    gives!(hipErrorInvalidValue, hipHostFree(address));
    ok!(hipFree(address));
    gives!(hipErrorInvalidValue, hipFree(address));
    gives!(hipErrorInvalidValue, hipFree(target(&mut [0u8; 8])));
}

fn free_waits_for_queued_work() {
    const BYTES: usize = 8 << 20;
    let (stream, host) = (stream(hipStreamNonBlocking), pinned(BYTES));
    let memory = upload(&pattern(BYTES));
    ok!(hipMemcpyAsync(*host, *memory, BYTES, hipMemcpyDefault, *stream));
    drop(memory);
    ok!(hipMemset(*device_memory(BYTES), 0, BYTES));
    ok!(hipStreamSynchronize(*stream));
    assert!(on_host::<u8>(*host, BYTES) == pattern(BYTES));
}

fn addresses_are_described() {
    let (device, host) = (device_memory(1000), pinned(1000));
    let inside = device.wrapping_byte_add(999);
    let found = out!(found => hipPointerGetAttributes(found, inside));
    assert_eq!((found.type_, found.device, found.devicePointer), (hipMemoryTypeDevice, 0, inside));
    let (mut base, mut size) = (null_mut(), 0);
    ok!(hipMemGetAddressRange(&mut base, &mut size, inside));
    assert_eq!((base, size), (*device, 1000));

    let found = out!(found => hipPointerGetAttributes(found, *host));
    assert_eq!((found.type_, found.hostPointer), (hipMemoryTypeHost, *host));
    let found = out!(found => hipPointerGetAttributes(found, source(&[0u8; 8])));
    assert_eq!(found.type_, hipMemoryTypeUnregistered);
    gives!(hipErrorInvalidValue, hipPointerGetAttributes(&mut Default::default(), null_mut()));
}

/// Has a kernel add to four numbers, which the host writes and reads in place.
fn add_in_place(host: *mut std::ffi::c_void, device: *mut std::ffi::c_void) {
    on_host(host, 4).copy_from_slice(&[1, 2, 3, 4]);
    launch(kernel(c"add"), [2, 2], NULL_STREAM, arguments![device, 10]);
    ok!(hipDeviceSynchronize());
    assert_eq!(on_host::<i32>(host, 4), [11, 12, 13, 14]);
}

fn kernels_reach_pinned_memory() {
    let host = pinned(16);
    assert_ne!(out!(flags => hipHostGetFlags(flags, *host)) & hipHostMallocMapped, 0);
    add_in_place(*host, out!(device => hipHostGetDevicePointer(device, *host, 0)));
    gives!(hipErrorInvalidValue, hipHostGetFlags(&mut 0, *device_memory(16)));
    gives!(hipErrorInvalidValue, hipHostMalloc(&mut null_mut(), 16, 0x100));
}

fn kernels_reach_registered_memory() {
    let mut values = vec![0i32; 1 << 16];
    let (host, bytes) = (target(&mut values), 4 << 16);
    gives!(hipErrorInvalidValue, hipHostGetDevicePointer(&mut null_mut(), host, 0));
    ok!(hipHostRegister(host, bytes, hipHostRegisterMapped));
    gives!(hipErrorHostMemoryAlreadyRegistered, hipHostRegister(host, bytes, 0));
    add_in_place(host, out!(device => hipHostGetDevicePointer(device, host, 0)));
    ok!(hipHostUnregister(host));
    gives!(hipErrorHostMemoryNotRegistered, hipHostUnregister(host));
}

fn kernels_reach_managed_memory() {
    let memory = Owned(out!(at => hipMallocManaged(at, 4096, hipMemAttachGlobal)), hipFree);
    assert_eq!(out!(found => hipPointerGetAttributes(found, *memory)).isManaged, 1);
    ok!(hipMemAdvise(*memory, 4096, hipMemAdviseSetPreferredLocation, 0));
    ok!(hipMemPrefetchAsync(*memory, 4096, hipCpuDeviceId, NULL_STREAM));
    ok!(hipDeviceSynchronize());
    add_in_place(*memory, *memory);
    gives!(hipErrorInvalidValue, hipMemPrefetchAsync(*memory, 4097, 0, NULL_STREAM));
    gives!(hipErrorInvalidValue, hipMemPrefetchAsync(*device_memory(64), 64, 0, NULL_STREAM));
    gives!(hipErrorInvalidValue, hipMallocManaged(&mut null_mut(), 64, 0));
}

fn advice_is_reported_for_whole_ranges() {
    const HALF: usize = 2 << 20;
    let memory = Owned(out!(at => hipMallocManaged(at, 2 * HALF, hipMemAttachGlobal)), hipFree);
    let second_half = memory.wrapping_byte_add(HALF);
    ok!(hipMemAdvise(*memory, 2 * HALF, hipMemAdviseSetPreferredLocation, hipCpuDeviceId));
    ok!(hipMemAdvise(second_half, HALF, hipMemAdviseSetPreferredLocation, 0));
    ok!(hipMemAdvise(*memory, HALF, hipMemAdviseSetReadMostly, 0));
    let ask = |attribute| {
        [(*memory, HALF), (second_half, HALF), (*memory, 2 * HALF)].map(|(start, bytes)| {
            let mut value = [7i32];
            ok!(hipMemRangeGetAttribute(target(&mut value), 4, attribute, start, bytes));
            value[0]
        })
    };
    assert_eq!(ask(hipMemRangeAttributeReadMostly), [1, 0, 0]);
    assert_eq!(ask(hipMemRangeAttributePreferredLocation), [hipCpuDeviceId, 0, hipInvalidDeviceId]);
}

fn rows_are_padded() {
    let mut pitch = 0;
    let memory = Owned(out!(address => hipMallocPitch(address, &mut pitch, 100, 7)), hipFree);
    assert!(pitch >= 100 && pitch.is_multiple_of(properties(0).texturePitchAlignment));
    assert_eq!(out!(size => hipMemPtrGetInfo(*memory, size)), pitch * 7);
}
