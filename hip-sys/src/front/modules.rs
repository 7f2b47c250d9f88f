//! Modules, and what can be asked about their kernels.

use super::entry::set_optional;
use super::*;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipModuleLoad = entry(load_file::<B>);
    table.hipModuleLoadData = entry(load::<B>);
    // The options tune a compiler that runs at load time; AMD ignores them too.
    table.hipModuleLoadDataEx =
        entry(|out, image, _: c_uint, _: *mut hipJitOption, _: *mut *mut c_void| {
            load::<B>(out, image)
        });
    table.hipModuleUnload = entry(|module| B::unload_module(handle(module)?));
    table.hipModuleGetFunction =
        entry(|out: Out<_>, module, name: &CStr| out.set(B::function(handle(module)?, name)?));
    table.hipModuleGetGlobal = entry(|address, size, module, name: &CStr| {
        let variable = B::variable(handle(module)?, name)?;
        set_optional(address, variable.0).and(set_optional(size, variable.1))
    });

    table.hipFuncGetAttribute = entry(attribute::<B>);
    table.hipFuncGetAttributes =
        entry(|out: Out<_>, host| out.set(B::function_attributes(symbols::function(host)?)?));
    table.hipFuncSetAttribute = entry(set_attribute::<B>);
    // Hints that current devices do without.
    table.hipFuncSetCacheConfig =
        entry(|host, cache| symbols::function(host).and(devices::check_cache(cache)));
    table.hipFuncSetSharedMemConfig =
        entry(|host, banks| symbols::function(host).and(devices::check_banks(banks)));

    table.hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags = entry(occupancy::<B>);
    table.hipModuleOccupancyMaxActiveBlocksPerMultiprocessor =
        entry(|out, function, threads, shared| occupancy::<B>(out, function, threads, shared, 0));
    table.hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags =
        entry(|out, host, threads, shared, flags| {
            occupancy::<B>(out, symbols::function(host)?, threads, shared, flags)
        });
    table.hipOccupancyMaxActiveBlocksPerMultiprocessor = entry(|out, host, threads, shared| {
        occupancy::<B>(out, symbols::function(host)?, threads, shared, 0)
    });
    table.hipModuleOccupancyMaxPotentialBlockSize = entry(best_block::<B>);
    table.hipModuleOccupancyMaxPotentialBlockSizeWithFlags =
        entry(|grid, block, function, shared, limit, flags: c_uint| {
            valid(flags <= hipOccupancyDisableCachingOverride)?;
            best_block::<B>(grid, block, function, shared, limit)
        });
    table.hipOccupancyMaxPotentialBlockSize = entry(|grid, block, host, shared, limit| {
        best_block::<B>(grid, block, symbols::function(given::<c_void>(host)?)?, shared, limit)
    });
}

fn load<B: Backend>(out: Out<hipModule_t>, image: *mut c_void) -> Result {
    out.set(B::load_module(given(image)?)?)
}

fn load_file<B: Backend>(out: Out<hipModule_t>, path: &CStr) -> Result {
    valid(!path.is_empty())?;
    let mut image =
        std::fs::read(OsStr::from_bytes(path.to_bytes())).map_err(|_| hipErrorFileNotFound)?;
    ensure(is_whole(&image), hipErrorInvalidImage)?;
    // An image may be text, whose end is marked by this.
    image.push(0);
    load::<B>(out, image.as_mut_ptr().cast())
}

/// A loader is given no size, so it would read past the end of a truncated ELF file.
fn is_whole(image: &[u8]) -> bool {
    let field = |at: usize, size: usize| {
        let bytes = image.get(at..at + size)?;
        Some(bytes.iter().rev().fold(0u128, |value, &byte| value << 8 | u128::from(byte)))
    };
    let table_fits = |offset, entry_size, count| {
        Some(field(offset, 8)? + field(entry_size, 2)? * field(count, 2)? <= image.len() as u128)
    };
    match image.starts_with(b"\x7fELF") {
        true => table_fits(32, 54, 56).zip(table_fits(40, 58, 60)) == Some((true, true)),
        false => image.len() >= 16,
    }
}

fn attribute<B: Backend>(
    out: Out<c_int>,
    attribute: hipFunction_attribute,
    function: hipFunction_t,
) -> Result {
    let it = B::function_attributes(handle(function)?)?;
    out.set(match attribute {
        HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK => it.maxThreadsPerBlock,
        HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES => it.sharedSizeBytes as c_int,
        HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES => it.constSizeBytes as c_int,
        HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES => it.localSizeBytes as c_int,
        HIP_FUNC_ATTRIBUTE_NUM_REGS => it.numRegs,
        HIP_FUNC_ATTRIBUTE_PTX_VERSION => it.ptxVersion,
        HIP_FUNC_ATTRIBUTE_BINARY_VERSION => it.binaryVersion,
        HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA => it.cacheModeCA,
        HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES => it.maxDynamicSharedSizeBytes,
        HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT => it.preferredShmemCarveout,
        _ => return Err(hipErrorInvalidValue),
    })
}

fn set_attribute<B: Backend>(
    function: *mut c_void,
    what: hipFuncAttribute,
    value: c_int,
) -> Result {
    let function = symbols::function_or_handle(function)?;
    valid(match what {
        hipFuncAttributeMaxDynamicSharedMemorySize => value >= 0,
        hipFuncAttributePreferredSharedMemoryCarveout => (-1..=100).contains(&value),
        _ => false,
    })?;
    B::set_function_attribute(function, what, value)
}

fn occupancy<B: Backend>(
    out: Out<c_int>,
    function: hipFunction_t,
    threads: c_int,
    shared_bytes: usize,
    flags: c_uint,
) -> Result {
    valid(threads > 0 && flags <= hipOccupancyDisableCachingOverride)?;
    out.set(B::occupancy(given(function)?, threads, shared_bytes)?)
}

/// The largest block that keeps the most threads on a multiprocessor, and a grid that fills all.
fn best_block<B: Backend>(
    grid: Out<c_int>,
    block: Out<c_int>,
    function: hipFunction_t,
    shared_bytes: usize,
    limit: c_int,
) -> Result {
    valid(limit >= 0)?;
    let device = current_properties::<B>()?;
    let most = B::function_attributes(given(function)?)?.maxThreadsPerBlock;
    let most = if limit == 0 { most } else { most.min(limit) };
    let (mut best_threads, mut best_blocks) = (0, 0);
    for threads in (device.warpSize..most).step_by(device.warpSize as usize).chain([most]) {
        let blocks = B::occupancy(function, threads, shared_bytes)?;
        if blocks > 0 && threads * blocks >= best_threads * best_blocks {
            (best_threads, best_blocks) = (threads, blocks);
        }
    }
    grid.set(best_blocks * device.multiProcessorCount).and(block.set(best_threads))
}
