//! Allocating and freeing in stream order.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use hip_runtime::{Buffer, Pool, Stream, call};

use crate::bench::{Bench, Clock};
use crate::fixtures::{LENGTHS, check_holds_data};

pub(super) fn malloc(bench: &mut Bench) -> Result<()> {
    let pool = bench.device.default_pool()?;
    // Each iteration ends with a wait, at which a pool without a threshold empties itself.
    for (state, threshold) in [("empty pool, ", 0), ("cached, ", u64::MAX)] {
        for_each_size(bench, state, |clock, stream, bytes| {
            pool.set_release_threshold(threshold)?;
            // SAFETY: the stream is alive.
            let allocate = || unsafe { call!(hipMallocAsync(_, bytes, stream.as_raw())) };
            let address = clock.in_stream(stream, allocate)?;
            // SAFETY: the allocation is new, and this large.
            unsafe { check_and_free(clock, &pool, stream, address, bytes) }
        })?;
    }
    Ok(())
}

pub(super) fn malloc_from_pool(bench: &mut Bench) -> Result<()> {
    for_each_size(bench, "", |clock, stream, bytes| {
        let pool = Pool::new(stream.device())?;
        // SAFETY: both handles are alive.
        let address = clock.in_stream(stream, || unsafe {
            call!(hipMallocFromPoolAsync(_, bytes, pool.as_raw(), stream.as_raw()))
        })?;
        // SAFETY: the allocation is new, and this large.
        unsafe { check_and_free(clock, &pool, stream, address, bytes) }
    })
}

pub(super) fn free(bench: &mut Bench) -> Result<()> {
    let pool = bench.device.default_pool()?;
    for_each_size(bench, "", |clock, stream, bytes| {
        pool.set_release_threshold(0)?;
        // SAFETY: the stream is alive.
        let address = unsafe { call!(hipMallocAsync(_, bytes, stream.as_raw())) }?;
        stream.synchronize()?;
        let before = pool.usage()?.used;
        // SAFETY: nothing else has the allocation.
        clock.in_stream(stream, || unsafe { call!(hipFreeAsync(address, stream.as_raw())) })?;
        stream.synchronize()?;
        let after = pool.usage()?.used;
        ensure!(after + bytes as u64 <= before, "the pool's use went from {before} to {after}");
        Ok(())
    })
}

fn for_each_size(
    bench: &mut Bench,
    prefix: &str,
    iteration: impl Fn(&mut Clock, &Stream, usize) -> Result<()>,
) -> Result<()> {
    let stream = bench.device.stream()?;
    LENGTHS.into_iter().try_for_each(|len| {
        let bytes = len * size_of::<f32>();
        bench
            .measure(format_args!("{prefix}{len} floats"), |clock| iteration(clock, &stream, bytes))
    })
}

/// # Safety
///
/// `address` must be an allocation of `bytes` on `stream`, which nothing else has.
unsafe fn check_and_free(
    clock: &Clock,
    pool: &Pool,
    stream: &Stream,
    address: *mut c_void,
    bytes: usize,
) -> Result<()> {
    if clock.is_first {
        let used = pool.usage()?.used;
        ensure!(used >= bytes as u64, "the pool has only {used} bytes in use");
        // SAFETY: the check writes before it reads, and is over before the free.
        check_holds_data(&mut unsafe {
            Buffer::from_raw(stream, address.cast(), bytes / size_of::<f32>())
        }?)?;
    }
    // SAFETY: the caller gave the allocation up.
    unsafe { call!(hipFreeAsync(address, stream.as_raw())) }?;
    Ok(stream.synchronize()?)
}
