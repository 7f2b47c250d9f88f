//! Device, pinned and managed memory. All of it is host memory; the kinds differ in what limits
//! them and in which calls accept them.

mod array;
mod block;
pub(super) mod hints;
mod ipc;
mod pages;
mod pool;
mod region;
mod spread;
mod transfer;

pub(super) use array::ARRAYS;
pub(super) use block::{Block, Budget};
pub(super) use pages::physical_bytes;
pub(super) use pool::{DevicePools, Retirement};
pub(super) use region::{Region, publish, require_device_access, withdraw};
pub(super) use transfer::{Fill, Transfer};

use std::collections::BTreeSet;
use std::ffi::{c_int, c_uint, c_void};
use std::sync::{Arc, LazyLock};

use super::device::{self, Device};
use super::error::explain;
use super::executor::Variable;
use super::{Cpu, graph, stream};
use crate::backend::{Allocation, ArrayLayout, BoxCopy, Memory, MemoryKind, Order, Result};
use crate::*;
use array::Array;
use region::Origin;

/// Limits pinned and managed memory.
static HOST: LazyLock<Budget> = LazyLock::new(|| Budget::new(physical_bytes()));

fn allocate_block(bytes: usize, budget: &'static Budget) -> Result<Block> {
    graph::refuse_during_capture()?;
    let block = Block::private(bytes, budget).or_else(|_| {
        pool::reclaim_all()?;
        Block::private(bytes, budget)
    })?;
    if let Some(poison) = Fill::poison(block.address(), bytes) {
        poison.run();
    }
    Ok(block)
}

/// Frees the region at `address` once no queued work can touch it.
fn release(address: *mut c_void, accept: impl Fn(&Region) -> bool, refusal: hipError_t) -> Result {
    let not_ours = || explain(refusal, format_args!("{address:?} is not the start of such memory"));
    region::starting_at(address).filter(&accept).ok_or_else(not_ours)?;
    device::drain_all()?;
    let region = region::take(address, accept).ok_or_else(not_ours)?;
    pool::release(region);
    Ok(())
}

/// Whether `hipFree` and `hipFreeAsync` take it.
fn is_device_allocation(region: &Region) -> bool {
    !matches!(region.kind, MemoryKind::Pinned(_))
        && !matches!(region.origin, Origin::Opened { .. } | Origin::Variable)
}

/// Makes a module's variable known as device memory, and returns its address.
pub(super) fn publish_variable(&Variable { address: base, size }: &Variable) -> *mut c_void {
    let (kind, device) = (MemoryKind::Device, device::current().ordinal);
    publish(Region { base, size, kind, device, origin: Origin::Variable, block: None })
}

/// Forgets a module's variables, once no queued copy can touch them.
pub(super) fn withdraw_variables(addresses: &BTreeSet<usize>) -> Result {
    if !addresses.is_empty() {
        device::all().iter().try_for_each(|device| device.streams.drain())?;
        region::update(|regions| regions.retain(|base, _| !addresses.contains(base)));
    }
    Ok(())
}

/// Frees everything that an idle device has.
pub(super) fn release_all(device: &Device) {
    let regions: Vec<_> = region::update(|regions| {
        regions
            .extract_if(.., |_, region| {
                region.device == device.ordinal && !matches!(region.origin, Origin::Variable)
            })
            .collect()
    });
    regions.into_iter().for_each(|(_, region)| pool::release(region));
    ARRAYS.remove_where(|array| array.device == device.ordinal);
    device.pools.reset();
}

impl Memory for Cpu {
    fn memory_info() -> Result<(usize, usize)> {
        let budget = &device::current().memory;
        Ok((budget.free(), budget.total()))
    }

    fn allocate(size: usize, kind: MemoryKind) -> Result<*mut c_void> {
        let device = device::current();
        let budget = if kind == MemoryKind::Device { &device.memory } else { &HOST };
        let block = Arc::new(allocate_block(size, budget)?);
        let origin = match kind {
            MemoryKind::Managed(_) => Origin::Managed(Default::default()),
            _ => Origin::Allocated,
        };
        Ok(publish(Region { kind, ..Region::on_device(block, size, device.ordinal, origin) }))
    }

    fn free(address: *mut c_void) -> Result {
        release(address, is_device_allocation, hipErrorInvalidValue)
    }

    fn free_pinned(address: *mut c_void) -> Result {
        let is_pinned = |region: &Region| {
            matches!((region.kind, &region.origin), (MemoryKind::Pinned(_), Origin::Allocated))
        };
        release(address, is_pinned, hipErrorInvalidValue)
    }

    fn register_host(address: *mut c_void, size: usize, flags: c_uint) -> Result {
        let base = address as usize;
        let end = base.checked_add(size).filter(|_| size <= HOST.total());
        let end = end.ok_or(hipErrorInvalidValue)?;
        region::update(|regions| {
            let last = regions.range(..end).next_back().map(|(_, region)| region);
            match last.filter(|region| region.base + region.size > base).map(|it| &it.origin) {
                Some(Origin::Registered) => return Err(hipErrorHostMemoryAlreadyRegistered),
                Some(_) => return Err(hipErrorInvalidValue),
                None => {}
            }
            let (kind, device) = (MemoryKind::Pinned(flags), device::current().ordinal);
            let origin = Origin::Registered;
            regions.insert(base, Region { base, size, kind, device, origin, block: None });
            Ok(())
        })
    }

    fn unregister_host(address: *mut c_void) -> Result {
        let is_registered = |region: &Region| matches!(region.origin, Origin::Registered);
        release(address, is_registered, hipErrorHostMemoryNotRegistered)
    }

    fn allocation(address: *const c_void) -> Option<Allocation> {
        region::around(address.addr())
    }

    fn copy(to: *mut c_void, from: *const c_void, size: usize, order: Order) -> Result {
        Transfer::linear(to as usize, from as usize, size)?.submit(order)
    }

    fn copy_box(copy: &BoxCopy, order: Order) -> Result {
        Transfer::of_box(copy)?.submit(order)
    }

    fn fill(fill: &hipMemsetParams, order: Order) -> Result {
        Fill::new(fill)?.submit(order)
    }

    fn create_array(layout: &ArrayLayout) -> Result<hipArray_t> {
        Ok(ARRAYS.insert(Array::new(*layout)?))
    }

    fn destroy_array(array: hipArray_t) -> Result {
        device::drain_all()?;
        ARRAYS.remove(array).map(drop)
    }

    fn array_layout(array: hipArray_t) -> Result<ArrayLayout> {
        Ok(ARRAYS.get(array)?.layout)
    }

    fn prefetch(at: *const c_void, size: usize, device: c_int, on: hipStream_t) -> Result {
        stream::resolve(on)?;
        hints::change(at, size, |hint| hint.prefetch(device))
    }

    fn advise(at: *const c_void, size: usize, what: hipMemoryAdvise, device: c_int) -> Result {
        hints::change(at, size, |hint| hint.advise(what, device))
    }
}
