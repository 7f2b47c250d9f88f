//! Copies and fills, in one to three dimensions.

use std::ptr::null_mut;

use hip_sys::*;

use crate::support::*;

tests![
    bytes_survive_every_direction,
    bad_copies_are_refused,
    pinned_copies_wait_their_turn,
    pageable_sources_are_read_before_the_call_returns,
    pageable_targets_are_written_before_the_call_returns,
    fills_have_three_widths,
    rectangles_leave_their_surroundings,
    large_rectangles_are_whole,
    boxes_leave_their_surroundings,
    arrays_hold_rectangles,
];

fn bytes_survive_every_direction() {
    for bytes in [1, 4097, (5 << 20) + 3] {
        let (first, second, host) =
            (upload(&pattern(bytes)), device_memory(bytes + 1), pinned(bytes));
        let unaligned = second.wrapping_byte_add(1);
        ok!(hipMemcpy(unaligned, *first, bytes, hipMemcpyDeviceToDevice));
        ok!(hipMemcpy(*host, unaligned, bytes, hipMemcpyDefault));
        let mut back = vec![0u8; bytes];
        ok!(hipMemcpy(target(&mut back), *host, bytes, hipMemcpyHostToHost));
        assert!(back == pattern(bytes));
    }
}

fn bad_copies_are_refused() {
    let (memory, mut host) = (device_memory(1024), pattern(8 << 20));
    let (bytes, host) = (host.len(), target(&mut host));
    gives!(hipErrorInvalidValue, hipMemcpy(*memory, host, bytes, hipMemcpyHostToDevice));
    gives!(hipErrorInvalidValue, hipMemcpy(host, *memory, bytes, hipMemcpyDeviceToHost));
    gives!(hipErrorInvalidValue, hipMemcpy(null_mut(), host, 4, hipMemcpyHostToDevice));
    gives!(hipErrorInvalidMemcpyDirection, hipMemcpy(*memory, host, 4, hipMemcpyKind(9)));
    gives!(hipErrorInvalidPitchValue, hipMemcpy2D(*memory, 8, host, 16, 16, 2, hipMemcpyDefault));
    gives!(hipErrorInvalidValue, hipMemset(*memory, 0, bytes));
    gives!(hipErrorInvalidValue, hipMemset(host, 0, 4));
    ok!(hipMemcpy(null_mut(), null_mut(), 0, hipMemcpyDefault));
}

fn pinned_copies_wait_their_turn() {
    let (stream, memory, host) = (stream(hipStreamNonBlocking), device_memory(4), pinned(4));
    let gate = Gate::on(*stream);
    ok!(hipMemcpyAsync(*memory, *host, 4, hipMemcpyHostToDevice, *stream));
    on_host(*host, 1)[0] = 9u32;
    drop(gate);
    ok!(hipStreamSynchronize(*stream));
    assert_eq!(download::<u32>(*memory, 1), [9]);
}

fn pageable_sources_are_read_before_the_call_returns() {
    let stream = stream(hipStreamNonBlocking);
    for bytes in [64, 4 << 20] {
        let (memory, mut host) = (device_memory(16 << 20), pattern(bytes));
        ok!(hipMemsetAsync(*memory, 0, 16 << 20, *stream));
        ok!(hipMemcpyAsync(*memory, source(&host), bytes, hipMemcpyHostToDevice, *stream));
        host.fill(0);
        ok!(hipStreamSynchronize(*stream));
        assert!(download::<u8>(*memory, bytes) == pattern(bytes));
    }
}

fn pageable_targets_are_written_before_the_call_returns() {
    let (stream, memory) = (stream(hipStreamNonBlocking), device_memory(16 << 20));
    let mut host = [0u8; 64];
    ok!(hipMemsetAsync(*memory, 3, 16 << 20, *stream));
    ok!(hipMemcpyAsync(target(&mut host), *memory, 64, hipMemcpyDeviceToHost, *stream));
    assert_eq!(host, [3; 64]);
}

fn fills_have_three_widths() {
    let memory = device_memory(16);
    ok!(hipMemsetD32(*memory, 0x0403_0201, 4));
    ok!(hipMemsetD16(memory.wrapping_byte_add(2), 0x0605, 3));
    ok!(hipMemset(memory.wrapping_byte_add(9), 0x107, 2));
    assert_eq!(download::<u8>(*memory, 16), [1, 2, 5, 6, 5, 6, 5, 6, 1, 7, 7, 4, 1, 2, 3, 4]);
    gives!(hipErrorInvalidValue, hipMemsetD32(memory.wrapping_byte_add(1), 0, 1));
}

fn rectangles_leave_their_surroundings() {
    let memory = upload(&[0u8; 20]);
    let corner = memory.wrapping_byte_add(6);
    ok!(hipMemset2D(*memory, 5, 9, 2, 2));
    ok!(hipMemcpy2D(corner, 5, source(&pattern(12)), 4, 3, 3, hipMemcpyHostToDevice));
    let rows = [[9, 9, 0, 0, 0], [9, 1, 2, 3, 0], [0, 5, 6, 7, 0], [0, 9, 10, 11, 0]];
    assert_eq!(download::<[u8; 5]>(*memory, 4), rows);
}

fn large_rectangles_are_whole() {
    let (pitch, rows) = (3002, 2001);
    let memory = upload(&vec![0u8; pitch * rows]);
    let host = pattern(2001 * rows);
    ok!(hipMemsetD2D16(*memory, pitch, 0xfffe, 1500, rows));
    ok!(hipMemcpy2D(*memory, pitch, source(&host), 2001, 2001, rows, hipMemcpyHostToDevice));
    let fill = [0xfe, 0xff].repeat(1500);
    for (row, copied) in download::<u8>(*memory, pitch * rows).chunks(pitch).zip(host.chunks(2001))
    {
        assert!(row == [copied, &fill[2001..], &[0, 0]].concat());
    }
}

fn boxes_leave_their_surroundings() {
    let whole = hipExtent { width: 4, height: 3, depth: 3 };
    let device = out!(device => hipMalloc3D(device, whole));
    let _owner = Owned(device.ptr, hipFree);
    let packed =
        |bytes: &mut [u8]| hipPitchedPtr { ptr: target(bytes), pitch: 4, xsize: 4, ysize: 3 };
    let (mut host, mut back) = (pattern(36), [0; 36]);
    ok!(hipMemset3D(device, 0, whole));
    let inwards = hipMemcpy3DParms {
        srcPtr: packed(&mut host),
        srcPos: hipPos { x: 2, y: 0, z: 0 },
        dstPtr: device,
        dstPos: hipPos { x: 1, y: 1, z: 1 },
        extent: hipExtent { width: 2, height: 2, depth: 2 },
        kind: hipMemcpyDefault,
        ..Default::default()
    };
    ok!(hipMemcpy3D(&inwards));
    let (srcPtr, dstPtr, origin) = (device, packed(&mut back), hipPos::default());
    let (srcPos, dstPos) = (origin, origin);
    ok!(hipMemcpy3D(&hipMemcpy3DParms {
        srcPtr,
        srcPos,
        dstPtr,
        dstPos,
        extent: whole,
        ..inwards
    }));
    let slices: [[[u8; 4]; 3]; 3] = [
        [[0; 4]; 3],
        [[0; 4], [0, 3, 4, 0], [0, 7, 8, 0]],
        [[0; 4], [0, 15, 16, 0], [0, 19, 20, 0]],
    ];
    assert_eq!(back, slices.as_flattened().as_flattened());
}

fn arrays_hold_rectangles() {
    let format = call!(hipCreateChannelDesc(16, 16, 0, 0, hipChannelFormatKindUnsigned));
    let array = Owned(out!(array => hipMallocArray(array, &format, 3, 4, 0)), hipFreeArray);
    assert_eq!(out!(found => hipGetChannelDesc(found, *array)).y, 16);
    let (host, mut back) = (Vec::from_iter(0..12u32), [0u32; 4]);
    ok!(hipMemcpy2DToArray(*array, 0, 0, source(&host), 12, 12, 4, hipMemcpyHostToDevice));
    let (to, kind) = (target(&mut back), hipMemcpyDeviceToHost);
    ok!(hipMemcpy2DFromArray(to, 8, *array, 4, 2, 8, 2, kind));
    assert_eq!(back, [7, 8, 10, 11]);
    gives!(hipErrorInvalidValue, hipMemcpy2DFromArray(to, 8, *array, 4, 3, 8, 2, kind));
    let three = hipChannelFormatDesc { z: 16, ..format };
    gives!(hipErrorInvalidChannelDescriptor, hipMallocArray(&mut null_mut(), &three, 3, 4, 0));
}
