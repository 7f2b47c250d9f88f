//! Launch shapes, variables, events and callbacks.

use std::hint::black_box;
use std::sync::{Arc, mpsc};

use hip_harness::Outcome;
use hip_runtime::{Buffer, Event, Launch};

use crate::fixtures::{STALL, add, assert_fails, new_module, stall, stream};
use crate::heap::allocations_in;
use crate::kernels::{self, KERNELS};

pub(crate) fn grids_have_dimensions_and_optional_pointers() -> Outcome {
    let stream = stream()?;
    let (base, mut out) = (stream.upload(&[100u32])?, stream.zeros(8)?);
    let launch = Launch::covering((3, 2), (2, 1));
    for (optional, first) in [(Some(&base), 100), (None::<&Buffer<u32>>, 500)] {
        // SAFETY: the grid has 4 by 2 threads, and each writes one element.
        unsafe { kernels::locate(&stream, launch, optional, 500, &mut out) }?;
        assert_eq!(stream.download(&out)?, [0, 1, 2, 3, 10, 11, 12, 13].map(|at| first + at));
    }
    Ok(())
}

pub(crate) fn shared_memory_needs_no_opt_in() -> Outcome {
    let stream = stream()?;
    let function = KERNELS.kernel("reverse")?.function(stream.device())?;
    let bytes = function.max_shared_bytes();
    assert_eq!(bytes, stream.device().properties().max_shared_bytes);
    assert!(function.occupancy(64, bytes)? >= 1);

    let len = bytes as u32 / 4;
    let mut values = stream.upload(&Vec::from_iter(0..len))?;
    // SAFETY: the buffer and the shared memory both hold `len` elements.
    unsafe { kernels::reverse(&stream, Launch::new(1, 64).shared_bytes(bytes), &mut values, len) }?;
    assert!(stream.download(&values)?.into_iter().eq((0..len).rev()));
    Ok(())
}

pub(crate) fn cooperative_blocks_wait_for_each_other() -> Outcome {
    let stream = stream()?;
    let device = stream.device();
    let blocks = device.properties().multiprocessors;
    let (mut count, mut seen) = (stream.zeros(1)?, stream.zeros(1 << 20)?);
    // SAFETY: each block writes one element, and there are enough.
    let mut census = |blocks: u32| unsafe {
        kernels::census(&stream, Launch::new(blocks, 1).cooperative(), &mut count, &mut seen)
    };
    assert_fails(census(1 << 20), "hipErrorCooperativeLaunchTooLarge");
    census(blocks)?;
    assert_eq!(stream.download(seen.slice(..blocks as usize)?)?, vec![blocks; blocks as usize]);
    Ok(())
}

pub(crate) fn refused_launches_are_explained() -> Outcome {
    let stream = stream()?;
    let mut values = stream.zeros(1)?;
    for (launch, shown) in [
        (Launch::new(1, 5000), "1x1x1 blocks of 5000x1x1 threads"),
        (Launch::covering(1, 0), "1x1x1 blocks of 0x1x1 threads"),
        (Launch::linear((1 << 40) + 1), "4294967295x1x1 blocks"),
        (
            Launch::new(1, 1).shared_bytes(1 << 32),
            "1x1x1 blocks of 1x1x1 threads and 4294967295 bytes",
        ),
    ] {
        // SAFETY: the kernel touches one element.
        let result = unsafe { kernels::add(&stream, launch, &mut values, 1, 1) };
        assert_fails(result, &format!("cannot launch `add` with {shown}"));
    }
    add(&stream, &mut values, 7)?;
    assert_eq!(stream.download(&values)?, [7]);
    Ok(())
}

pub(crate) fn variables_are_typed() -> Outcome {
    let stream = stream()?;
    let module = new_module(stream.device())?;
    assert_fails(module.variable::<u64>("total"), "holds 4 bytes, but its Rust type 8");
    assert_fails(module.variable::<u32>("absent"), "no variable named \"absent\"");
    assert_fails(module.function("a\0b"), "no kernel named");

    let (total, weigh) = (module.variable::<u32>("total")?, module.function("weigh")?);
    module.variable("weights")?.write(&stream, &[1u32, 10, 100, 1000])?;
    drop(module);
    let values = stream.upload(&[1u32, 2, 3, 4])?;
    let mut address = values.as_ptr();
    // SAFETY: each of the four threads reads one element.
    unsafe { weigh.launch(&stream, Launch::new(1, 4), &mut [(&raw mut address).cast()]) }?;
    assert_eq!(total.read(&stream)?, 4321 + 5);
    Ok(())
}

pub(crate) fn a_launch_allocates_nothing() -> Outcome {
    let stream = stream()?;
    let mut values = stream.zeros(1)?;
    let mut launch = || add(&stream, &mut values, 1).and_then(|()| stream.synchronize());
    assert!(allocations_in(|| launch().map(|()| drop(black_box(Box::new(1)))))? > 0);
    // Now and then the CPU platform grows a queue or starts a thread, so the best batch counts.
    let batch = |_| allocations_in(|| (0..100).try_for_each(|_| launch()));
    let counts = (0..10).map(batch).collect::<Result<Vec<_>, _>>()?;
    assert!(counts.contains(&0), "allocations in each 100 launches: {counts:?}");
    assert_eq!(stream.download(&values)?, [1001]);
    Ok(())
}

pub(crate) fn events_order_and_time_work() -> Outcome {
    let (first, second) = (stream()?, stream()?);
    let event = Event::new(first.device())?;
    assert!(event.is_reached()?);
    let (release, released) = mpsc::channel::<()>();
    first.on_completion(move || _ = released.recv())?;
    first.record(&event)?;
    second.wait(&event)?;
    let marker = Event::new(first.device())?;
    second.record(&marker)?;
    std::thread::sleep(STALL);
    assert!(!event.is_reached()? && !marker.is_reached()? && !first.is_idle()?);
    drop(release);
    second.synchronize()?;
    assert!(event.is_reached()? && second.is_idle()?);

    assert!(first.time(|| stall(&first))? > STALL / 2);
    assert_fails(marker.elapsed_since(&event), "hipEventElapsedTime failed");
    Ok(())
}

pub(crate) fn priorities_are_clamped() -> Outcome {
    let device = stream()?.device().clone();
    let range = device.stream_priorities()?;
    assert_eq!(device.stream()?.priority()?, 0);
    assert_eq!(device.stream_with_priority(i32::MIN)?.priority()?, *range.start());
    assert_eq!(device.stream_with_priority(i32::MAX)?.priority()?, *range.end());
    Ok(())
}

pub(crate) fn a_callback_cannot_start_a_copy_that_it_cannot_await() -> Outcome {
    let stream = stream()?;
    let buffer = Arc::new(stream.zeros::<u32>(1)?);
    let (shared, (sender, receiver)) = (buffer.clone(), mpsc::channel());
    stream.on_completion(move || _ = sender.send(shared.stream().download(&*shared)))?;
    stream.synchronize()?;
    assert_fails(receiver.recv()?, "callback cannot wait");
    assert_eq!(stream.download(&*buffer)?, [0]);
    Ok(())
}

pub(crate) fn a_callback_may_panic() -> Outcome {
    let stream = stream()?;
    let mut values = stream.zeros(1)?;
    stream.on_completion(|| panic!("on purpose"))?;
    add(&stream, &mut values, 1)?;
    assert_eq!(stream.download(&values)?, [1]);
    Ok(())
}
