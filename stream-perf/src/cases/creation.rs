//! Creating, describing and destroying streams.

use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use hip_runtime::{Device, Stream, call, sys};

use crate::bench::Bench;
use crate::fixtures::{RawStream, check_runs_work, null_and_created};

const FLAGS: [(&str, u32); 2] =
    [("default", sys::hipStreamDefault), ("non-blocking", sys::hipStreamNonBlocking)];

/// Times `create`, which returns a new stream, and has `check` look at the first one.
fn measure_creation(
    bench: &mut Bench,
    variant: &str,
    create: impl Fn() -> hip_runtime::Result<sys::hipStream_t>,
    check: impl Fn(&Stream) -> Result<()>,
) -> Result<()> {
    let device = bench.device.clone();
    bench.measure(variant, |clock| {
        let raw = clock.host(&create)?;
        // SAFETY: the stream is new, and the checks keep nothing of it.
        let stream = unsafe { RawStream::adopt(&device, raw) };
        if clock.is_first {
            check(&stream.0)?;
            check_runs_work(&stream.0)?;
        }
        Ok(())
    })
}

fn flags_of(stream: &Stream) -> hip_runtime::Result<u32> {
    // SAFETY: the stream is alive.
    unsafe { call!(hipStreamGetFlags(stream.as_raw(), _)) }
}

fn check_flags(found: u32, expected: u32) -> Result<()> {
    ensure!(found == expected, "the stream has flags {found}, not {expected}");
    Ok(())
}

pub(super) fn create(bench: &mut Bench) -> Result<()> {
    // SAFETY: the call only writes its result.
    let create = || unsafe { call!(hipStreamCreate(_)) };
    measure_creation(bench, "", create, |stream| {
        check_flags(flags_of(stream)?, sys::hipStreamDefault)
    })
}

pub(super) fn create_with_flags(bench: &mut Bench) -> Result<()> {
    FLAGS.into_iter().try_for_each(|(name, flags)| {
        // SAFETY: the call only writes its result.
        let create = || unsafe { call!(hipStreamCreateWithFlags(_, flags)) };
        measure_creation(bench, name, create, |stream| check_flags(flags_of(stream)?, flags))
    })
}

pub(super) fn create_with_priority(bench: &mut Bench) -> Result<()> {
    let range = bench.device.stream_priorities()?;
    let priority = range.start().midpoint(*range.end());
    FLAGS.into_iter().try_for_each(|(name, flags)| {
        // SAFETY: the call only writes its result.
        let create = || unsafe { call!(hipStreamCreateWithPriority(_, flags, priority)) };
        measure_creation(bench, name, create, |stream| {
            let found = stream.priority()?;
            ensure!(found == priority, "the stream has priority {found}, not {priority}");
            check_flags(flags_of(stream)?, flags)
        })
    })
}

pub(super) fn destroy(bench: &mut Bench) -> Result<()> {
    let device = bench.device.clone();
    bench.measure("", |clock| {
        // SAFETY: the call only writes its result.
        let raw = unsafe { call!(hipStreamCreate(_)) }?;
        let (sender, finished) = mpsc::channel();
        if clock.is_first {
            // SAFETY: the borrowed stream is gone before the real one.
            unsafe { Stream::from_raw(&device, raw) }.on_completion(move || _ = sender.send(()))?;
        }
        // SAFETY: nothing else has the stream.
        clock.host(|| unsafe { call!(hipStreamDestroy(raw)) })?;
        if clock.is_first {
            finished.recv_timeout(Duration::from_secs(30)).context("its queued work never ran")?;
        }
        Ok(())
    })
}

pub(super) fn priority_range(bench: &mut Bench) -> Result<()> {
    let clamped = |priority| bench.device.stream_with_priority(priority)?.priority();
    let expected = (clamped(1000)?, clamped(-1000)?);
    bench.measure("", |clock| {
        let mut found = (i32::MIN, i32::MAX);
        // SAFETY: the call only writes its results.
        clock.batch(|| unsafe {
            call!(hipDeviceGetStreamPriorityRange(&mut found.0, &mut found.1))
        })?;
        ensure!(found == expected, "the range is {found:?}, but priorities clamp to {expected:?}");
        Ok(())
    })
}

pub(super) fn get_flags(bench: &mut Bench) -> Result<()> {
    FLAGS.into_iter().try_for_each(|(name, flags)| {
        // SAFETY: the stream is new, and nothing keeps it.
        let stream =
            unsafe { RawStream::adopt(&bench.device, call!(hipStreamCreateWithFlags(_, flags))?) };
        bench.measure(name, |clock| check_flags(clock.batch(|| flags_of(&stream.0))?, flags))
    })
}

pub(super) fn get_priority(bench: &mut Bench) -> Result<()> {
    let [(null_name, null), (name, _)] = null_and_created(&bench.device)?;
    let urgent = *bench.device.stream_priorities()?.start();
    let created = bench.device.stream_with_priority(urgent)?;
    for (name, stream, expected) in [(null_name, null, 0), (name, created, urgent)] {
        bench.measure(name, |clock| {
            // SAFETY: the stream is alive.
            let found =
                clock.batch(|| unsafe { call!(hipStreamGetPriority(stream.as_raw(), _)) })?;
            ensure!(found == expected, "the stream has priority {found}, not {expected}");
            Ok(())
        })?;
    }
    Ok(())
}

/// Selects the first compute units: half of them, in whole groups of eight where there are enough,
/// because NVIDIA partitions a device no finer.
fn half_of(device: &Device) -> Vec<u32> {
    let units = device.properties().multiprocessors as usize;
    let selected = if units >= 16 { units / 16 * 8 } else { units.div_ceil(2) };
    let mut mask = vec![0; units.div_ceil(32)];
    (0..selected).for_each(|unit| mask[unit / 32] |= 1 << (unit % 32));
    mask
}

fn masked_stream(mask: &[u32]) -> hip_runtime::Result<sys::hipStream_t> {
    // SAFETY: the mask has that many words.
    unsafe { call!(hipExtStreamCreateWithCUMask(_, mask.len() as u32, mask.as_ptr())) }
}

fn read_mask(stream: &Stream, mask: &mut [u32]) -> hip_runtime::Result<()> {
    // SAFETY: the stream is alive, and the mask has that many words.
    unsafe { call!(hipExtStreamGetCUMask(stream.as_raw(), mask.len() as u32, mask.as_mut_ptr())) }
}

fn check_mask(found: &[u32], expected: &[u32]) -> Result<()> {
    ensure!(found == expected, "the stream has the mask {found:x?}, not {expected:x?}");
    Ok(())
}

pub(super) fn create_with_mask(bench: &mut Bench) -> Result<()> {
    let mask = half_of(&bench.device);
    let check = |stream: &Stream| {
        let mut found = vec![0; mask.len()];
        read_mask(stream, &mut found)?;
        check_mask(&found, &mask)
    };
    measure_creation(bench, "half the device", || masked_stream(&mask), check)
}

pub(super) fn get_mask(bench: &mut Bench) -> Result<()> {
    let mask = half_of(&bench.device);
    // SAFETY: the stream is new, and nothing keeps it.
    let stream = unsafe { RawStream::adopt(&bench.device, masked_stream(&mask)?) };
    bench.measure("half the device", |clock| {
        let mut found = vec![0; mask.len()];
        clock.batch(|| read_mask(&stream.0, &mut found))?;
        check_mask(&found, &mask)
    })
}
