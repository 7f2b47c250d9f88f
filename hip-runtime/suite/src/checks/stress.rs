//! Many threads and many handles: nothing is lost, and nothing is left behind.

use std::time::{Duration, Instant};
use std::{fs, thread};

use hip_harness::Outcome;
use hip_runtime::{Device, Event, Pool, Result, Stream};

use crate::fixtures::{add, add_from_new_module};
use crate::heap;

const THREADS: usize = 64;
const STREAMS: usize = 32;
const OPERATIONS: usize = 1_000_000;
const CYCLES: usize = 100_000;

/// The operations in one pass of [`work`]: two launches, an allocation, a copy and a free.
const OPERATIONS_PER_PASS: usize = 5;

pub(crate) fn a_million_operations_on_shared_streams() -> Outcome {
    let device = Device::new(0)?;
    let run = |operations: usize| {
        let streams: Vec<_> = (0..STREAMS).map(|_| device.stream()).collect::<Result<_>>()?;
        let passes = operations.div_ceil(THREADS * OPERATIONS_PER_PASS) as u32;
        thread::scope(|scope| {
            let streams = &streams;
            let start = |thread| scope.spawn(move || work(streams, thread, passes));
            let threads: Vec<_> = (0..THREADS).map(start).collect();
            threads.into_iter().try_for_each(|thread| thread.join().expect("a result was lost"))
        })
    };
    assert_leaks_nothing(&device, || run(OPERATIONS / 10), || run(OPERATIONS))
}

/// Carries a sum through a chain of fresh buffers, and now and then on to the next stream.
fn work(streams: &[Stream], thread: usize, passes: u32) -> Result<()> {
    let mut route = streams.iter().cycle().skip(thread);
    let mut stream = route.next().expect("the route is endless");
    let (mut sum, step) = (stream.zeros(8)?, thread as u32 + 1);
    for pass in 1..=passes {
        add(stream, &mut sum, step)?;
        sum = sum.copy_to(stream)?;
        add(stream, &mut sum, 1)?;
        if pass % 100 == 0 || pass == passes {
            stream = route.next().expect("the route is endless");
            sum.move_to(stream)?;
            assert_eq!(stream.download(&sum)?, [pass * (step + 1); 8], "in thread {thread}");
        }
    }
    Ok(())
}

pub(crate) fn create_and_drop_cycles_leak_nothing() -> Outcome {
    let device = Device::new(0)?;
    let run = |cycles: usize| {
        let home = device.stream()?;
        let mut count = home.zeros(1)?;
        for cycle in 0..cycles {
            let (stream, event) = (device.stream()?, Event::new(&device)?);
            count = count.copy_to(&stream)?;
            add(&stream, &mut count, 1)?;
            stream.record(&event)?;
            // A runtime's caches grow with the longest backlog, which would pass for a leak.
            if cycle % 8 == 0 {
                event.synchronize()?;
            }
            // What takes a driver milliseconds to create comes up less often.
            if cycle % 500 == 0 {
                let mut pooled = Pool::new(&device)?.zeros(&stream, 1)?;
                stream.capture(|stream| add_from_new_module(stream, &mut pooled, 1))?.launch()?;
                stream.read_async(&mut stream.pinned(1)?, &pooled)?;
            }
        }
        count.move_to(&home)?;
        assert_eq!(home.download(&count)?, [cycles as u32]);
        Ok(())
    };
    assert_leaks_nothing(&device, || run(CYCLES / 10), || run(CYCLES))
}

/// Compares what the process holds after `warm_up`, which fills the caches, and after `work`.
fn assert_leaks_nothing(
    device: &Device,
    warm_up: impl FnOnce() -> Result<()>,
    work: impl FnOnce() -> Result<()>,
) -> Outcome {
    // Less than the smallest block that `malloc` could lose in each cycle.
    const HEAP_SLACK: usize = 16 * CYCLES;
    let held = || -> anyhow::Result<_> {
        device.synchronize()?;
        let descriptors = fs::read_dir("/proc/self/fd")?.count();
        Ok((device.default_pool()?.usage()?.used, descriptors, heap::bytes_in_use()))
    };
    warm_up()?;
    thread::sleep(Duration::from_millis(50));
    let before = held()?;
    work()?;
    // The runtime's own threads let go of finished work a little later. A leak would stay.
    let deadline = Instant::now() + Duration::from_secs(10);
    while heap::bytes_in_use() >= before.2 + HEAP_SLACK && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
    let after = held()?;
    println!("device bytes, descriptors and heap bytes: {before:?}, then {after:?}");
    assert!(after.0 == before.0 && after.1 <= before.1 && after.2 < before.2 + HEAP_SLACK);
    Ok(())
}
