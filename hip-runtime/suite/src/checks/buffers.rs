//! Slices, casts, copies and allocation.

use hip_harness::{Outcome, Stop};
use hip_runtime::{Device, Error, Pool, Stream, call, sys};

use crate::fixtures::{add, assert_fails, ignore_under_address_sanitizer, stall, stream};

pub(crate) fn slices_select_the_right_elements() -> Outcome {
    let stream = stream()?;
    let mut buffer = stream.upload(&[0u16, 1, 2, 3, 4, 5, 6, 7])?;
    assert_eq!(stream.download(buffer.slice(2..)?.slice(1..=2)?)?, [3, 4]);

    let (front, mut back) = buffer.split_at_mut(3)?;
    stream.copy(back.slice_mut(2..)?, &front)?;
    stream.fill_bytes(back.slice_mut(..1)?, 1)?;
    stream.write(front, &[9, 8, 7])?;
    let mut host = [0; 8];
    stream.read(&mut host, &buffer)?;
    assert_eq!(host, [9, 8, 7, 0x0101, 4, 0, 1, 2]);
    Ok(())
}

pub(crate) fn fills_suit_any_size_and_alignment() -> Outcome {
    fn check<const SIZE: usize>(stream: &Stream, value: [u8; SIZE]) -> Outcome {
        for (start, len) in (0..5).flat_map(|start| [0, 1, 2, 7, 1000].map(|len| (start, len))) {
            let mut bytes = stream.zeros::<u8>(start + len * SIZE + 4)?;
            stream.fill(bytes.slice_mut(start..start + len * SIZE)?.cast()?, value)?;
            let expected = [vec![0; start], value.repeat(len), vec![0; 4]].concat();
            assert_eq!(stream.download(&bytes)?, expected);
        }
        Ok(())
    }
    let stream = stream()?;
    check(&stream, [1])?;
    check(&stream, [1, 2])?;
    check(&stream, [1, 2, 3])?;
    check(&stream, [1, 2, 3, 4])?;
    check(&stream, [1, 2, 3, 4, 1, 2, 3, 4])?;
    check(&stream, [1, 2, 3, 4, 5, 6, 7, 8])
}

pub(crate) fn the_default_pool_keeps_freed_memory() -> Outcome {
    ignore_under_address_sanitizer("pools keep nothing")?;
    let stream = stream()?;
    let pool = stream.device().default_pool()?;
    pool.trim_to(0)?;
    drop(stream.zeros::<u8>(1 << 20)?);
    stream.synchronize()?;
    assert!(pool.usage()?.reserved >= 1 << 20);
    Ok(())
}

pub(crate) fn casts_check_size_and_alignment() -> Outcome {
    let stream = stream()?;
    let buffer = stream.upload(&[1.0f32, 2.0, 3.0, 4.0])?;
    assert_eq!(stream.download(buffer.slice(1..3)?.cast::<[f32; 2]>()?)?, [[2.0, 3.0]]);
    assert_fails(buffer.slice(1..3)?.cast::<u64>(), "cannot view 8 bytes");
    assert_fails(buffer.slice(..3)?.cast::<u64>(), "cannot view 12 bytes");
    assert_fails(buffer.as_slice().cast::<()>(), "as `()`");
    assert_eq!(stream.download(&buffer.cast::<u32>()?)?[3], 4f32.to_bits());
    Ok(())
}

pub(crate) fn empty_buffers_work_everywhere() -> Outcome {
    let (stream, other) = (stream()?, stream()?);
    let (mut empty, mut pinned) = (stream.upload::<u32>(&[])?, stream.pinned(0)?);
    add(&stream, &mut empty, 1)?;
    stream.copy(&mut empty, &stream.zeros(0)?)?;
    stream.read_async(&mut pinned, &empty)?;
    stream.capture(|stream| add(stream, &mut empty, 1))?.launch()?;
    assert!(pinned.as_slice()?.is_empty());
    assert!(other.download(&empty.copy_to(&other)?)?.is_empty());
    assert_eq!(stream.download(&stream.zeros::<()>(3)?)?, [(); 3]);
    Ok(())
}

pub(crate) fn bad_lengths_are_explained() -> Outcome {
    let stream = stream()?;
    let (mut buffer, mut pinned) = (stream.zeros::<u32>(4)?, stream.pinned(5)?);
    assert_fails(stream.write(&mut buffer, &[0; 5]), "cannot copy 5 elements into 4");
    assert_fails(stream.read(&mut [0; 3], &buffer), "cannot copy 4 elements into 3");
    assert_fails(stream.copy(&mut buffer, &stream.zeros(2)?), "cannot copy 2 elements into 4");
    assert_fails(stream.write_async(&mut buffer, &pinned), "cannot copy 5 elements into 4");
    assert_fails(stream.read_async(&mut pinned, &buffer), "cannot copy 4 elements into 5");
    assert_fails(buffer.slice(2..5), "2..5 does not lie within 4 elements");
    assert_fails(buffer.slice(5..), "5..4 does not lie");
    assert_fails(buffer.slice(..=usize::MAX), "does not lie");
    assert_fails(buffer.split_at_mut(5), "0..5 does not lie");
    assert_fails(Device::new(usize::MAX), "there is no device");
    Ok(())
}

pub(crate) fn running_out_of_memory_is_survived() -> Outcome {
    let stream = stream()?;
    let mut before = stream.upload(&[1u32])?;
    let too_much = 4 * stream.device().properties().total_memory;
    assert_fails(stream.zeros::<u8>(too_much), &format!("cannot allocate {too_much} bytes"));
    assert!(matches!(stream.zeros::<u64>(usize::MAX), Err(Error::OutOfMemory { .. })));
    assert_fails(stream.pinned::<u64>(usize::MAX / 4), "out of pinned host memory");
    add(&stream, &mut before, 1)?;
    assert_eq!(stream.download(&before.copy_to(&stream)?)?, [2]);
    Ok(())
}

pub(crate) fn reused_memory_is_zeroed() -> Outcome {
    let stream = stream()?;
    for len in [1, 1000, 1 << 20] {
        stream.fill_bytes(&mut stream.zeros::<u8>(len)?, 0xff)?;
        assert!(stream.download(&stream.zeros::<u8>(len)?)?.iter().all(|&byte| byte == 0));
        stream.pinned::<u8>(len)?.as_mut_slice()?.fill(0xff);
        assert!(stream.pinned::<u8>(len)?.as_slice()?.iter().all(|&byte| byte == 0));
    }
    Ok(())
}

pub(crate) fn pools_account_for_their_buffers() -> Outcome {
    ignore_under_address_sanitizer("pools keep nothing")?;
    let stream = stream()?;
    let pool = Pool::new(stream.device())?;
    pool.set_release_threshold(u64::MAX)?;
    let buffer = pool.zeros::<u8>(&stream, 1 << 20)?;
    assert_eq!(pool.usage()?.used, 1 << 20);
    drop(buffer);
    stream.synchronize()?;
    assert_eq!(pool.usage()?.used, 0);
    assert!(pool.usage()?.reserved >= 1 << 20);
    pool.trim_to(0)?;
    assert_eq!(pool.usage()?.reserved, 0);

    let mut survivor = pool.zeros(&stream, 2)?;
    drop(pool);
    add(&stream, &mut survivor, 3)?;
    assert_eq!(stream.download(&survivor)?, [3, 3]);
    Ok(())
}

pub(crate) fn copies_reach_another_device() -> Outcome {
    let [first, second, ..] = &Device::all()?[..] else {
        return Err(Stop::ignore("needs two devices"));
    };
    let (here, there) = (first.stream()?, second.stream()?);
    let mut original = here.upload(&[1, 2])?;
    stall(&here)?;
    add(&here, &mut original, 10)?;
    let mut copy = original.copy_to(&there)?;
    add(&there, &mut copy, 100)?;
    assert_eq!(there.download(&copy)?, [111, 112]);
    assert_eq!(here.download(&original)?, [11, 12]);
    assert_fails(original.move_to(&there), "the buffer belongs to device 0");
    let pool = first.default_pool()?;
    assert_fails(pool.zeros::<u8>(&there, 1), "the pool belongs to device 0");

    pool.grant_access(second)?;
    let mut peer = sys::hipMemLocation { type_: sys::hipMemLocationTypeDevice, id: 1 };
    // SAFETY: the pool is alive, and the call only writes its result.
    let access = unsafe { call!(hipMemPoolGetAccess(_, pool.as_raw(), &mut peer)) }?;
    assert_eq!(access, sys::hipMemAccessFlagsProtReadWrite);
    Ok(())
}
