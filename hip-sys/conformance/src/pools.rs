//! Stream-ordered allocation.

use std::ptr::null_mut;

use hip_sys::*;

use crate::support::*;

tests![
    allocation_and_free_are_ordered,
    a_stream_reuses_what_it_has_freed,
    other_streams_do_not_get_memory_early,
    the_threshold_decides_what_is_kept,
    the_current_pool_serves_plain_requests,
    bad_requests_are_refused,
];

const MIB: usize = 1 << 20;

pub(crate) fn pool(handle_types: hipMemAllocationHandleType) -> Owned<hipMemPool_t> {
    let properties = hipMemPoolProps {
        allocType: hipMemAllocationTypePinned,
        handleTypes: handle_types,
        location: hipMemLocation { type_: hipMemLocationTypeDevice, id: 0 },
        ..Default::default()
    };
    Owned(out!(pool => hipMemPoolCreate(pool, &properties)), hipMemPoolDestroy)
}

fn bytes(pool: hipMemPool_t, attribute: hipMemPoolAttr) -> usize {
    let mut value = [0usize];
    ok!(hipMemPoolGetAttribute(pool, attribute, target(&mut value)));
    value[0]
}

fn allocation_and_free_are_ordered() {
    let (stream, host) = (stream(hipStreamNonBlocking), pinned(8));
    for at in 0..8 {
        let memory = out!(memory => hipMallocAsync(memory, MIB, *stream));
        ok!(hipMemsetAsync(memory, at as i32, MIB, *stream));
        let last = memory.wrapping_byte_add(MIB - 1);
        ok!(hipMemcpyAsync(host.wrapping_byte_add(at), last, 1, hipMemcpyDefault, *stream));
        ok!(hipFreeAsync(memory, *stream));
    }
    ok!(hipStreamSynchronize(*stream));
    assert_eq!(on_host::<u8>(*host, 8), [0, 1, 2, 3, 4, 5, 6, 7]);
}

fn a_stream_reuses_what_it_has_freed() {
    let (pool, stream) = (pool(hipMemHandleTypeNone), stream(hipStreamNonBlocking));
    let first = out!(memory => hipMallocFromPoolAsync(memory, 8 * MIB, *pool, *stream));
    let reserved = bytes(*pool, hipMemPoolAttrReservedMemCurrent);
    let gate = Gate::on(*stream);
    ok!(hipFreeAsync(first, *stream));
    for _ in 0..50 {
        let memory = out!(memory => hipMallocFromPoolAsync(memory, 8 * MIB, *pool, *stream));
        ok!(hipFreeAsync(memory, *stream));
    }
    assert_eq!(bytes(*pool, hipMemPoolAttrReservedMemHigh), reserved);
    drop(gate);
    ok!(hipStreamSynchronize(*stream));
}

fn other_streams_do_not_get_memory_early() {
    let (pool, host) = (pool(hipMemHandleTypeNone), pinned(1));
    let [first, second] = [hipStreamNonBlocking; 2].map(stream);
    let old = out!(memory => hipMallocFromPoolAsync(memory, MIB, *pool, *first));
    ok!(hipMemsetAsync(old, 1, MIB, *first));
    let gate = Gate::on(*first);
    ok!(hipMemcpyAsync(*host, old, 1, hipMemcpyDefault, *first));
    ok!(hipFreeAsync(old, *first));
    let new = out!(memory => hipMallocFromPoolAsync(memory, MIB, *pool, *second));
    ok!(hipMemsetAsync(new, 2, MIB, *second));
    ok!(hipFreeAsync(new, *second));
    crate::streams::pause();
    drop(gate);
    ok!(hipDeviceSynchronize());
    assert_eq!(on_host::<u8>(*host, 1), [1]);
}

fn the_threshold_decides_what_is_kept() {
    let pool = pool(hipMemHandleTypeNone);
    let reserved_after_use = || {
        let memory = out!(memory => hipMallocFromPoolAsync(memory, MIB, *pool, NULL_STREAM));
        assert_eq!(bytes(*pool, hipMemPoolAttrUsedMemCurrent), MIB);
        ok!(hipFreeAsync(memory, NULL_STREAM));
        ok!(hipDeviceSynchronize());
        assert_eq!(bytes(*pool, hipMemPoolAttrUsedMemCurrent), 0);
        bytes(*pool, hipMemPoolAttrReservedMemCurrent)
    };
    assert_eq!(reserved_after_use(), 0);
    ok!(hipMemPoolSetAttribute(*pool, hipMemPoolAttrReleaseThreshold, target(&mut [u64::MAX])));
    assert!(reserved_after_use() >= MIB);
    ok!(hipMemPoolTrimTo(*pool, 0));
    assert_eq!(bytes(*pool, hipMemPoolAttrReservedMemCurrent), 0);
    assert_eq!(bytes(*pool, hipMemPoolAttrUsedMemHigh), MIB);
    ok!(hipMemPoolSetAttribute(*pool, hipMemPoolAttrUsedMemHigh, target(&mut [0u64])));
    assert_eq!(bytes(*pool, hipMemPoolAttrUsedMemHigh), 0);
}

fn the_current_pool_serves_plain_requests() {
    let (default, pool) =
        (out!(it => hipDeviceGetDefaultMemPool(it, 0)), pool(hipMemHandleTypeNone));
    ok!(hipDeviceSetMemPool(0, *pool));
    let memory = out!(memory => hipMallocAsync(memory, MIB, NULL_STREAM));
    assert_eq!(bytes(*pool, hipMemPoolAttrUsedMemCurrent), MIB);
    ok!(hipDeviceSynchronize());
    ok!(hipFree(memory));
    drop(pool);
    assert_eq!(out!(current => hipDeviceGetMemPool(current, 0)), default);
}

fn bad_requests_are_refused() {
    let default = out!(pool => hipDeviceGetDefaultMemPool(pool, 0));
    let mut here = hipMemLocation { type_: hipMemLocationTypeDevice, id: 0 };
    let access = out!(access => hipMemPoolGetAccess(access, default, &mut here));
    assert_eq!(access, hipMemAccessFlagsProtReadWrite);
    gives!(hipErrorInvalidValue, hipMemPoolDestroy(default));
    gives!(hipErrorInvalidValue, hipMemPoolCreate(&mut null_mut(), &Default::default()));
    gives!(hipErrorOutOfMemory, hipMallocAsync(&mut null_mut(), 1 << 50, NULL_STREAM));
    gives!(hipErrorInvalidValue, hipFreeAsync(target(&mut [0u8; 8]), NULL_STREAM));
    let current = hipMemPoolAttrUsedMemCurrent;
    gives!(hipErrorInvalidValue, hipMemPoolSetAttribute(default, current, target(&mut [0u64])));
}
