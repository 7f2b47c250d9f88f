//! The map from addresses to the allocations around them.

use std::collections::BTreeMap;
use std::ffi::{c_int, c_void};
use std::sync::{Arc, RwLock};

use super::block::Block;
use super::hints::Hints;
use super::pool::Pool;
use crate::backend::{Allocation, MemoryKind, Result};
use crate::cpu::error::explain;
use crate::cpu::executor::Variable;
use crate::cpu::sync::{read, write};
use crate::*;

static REGIONS: RwLock<BTreeMap<usize, Region>> = RwLock::new(BTreeMap::new());

/// An allocation. Its memory lives until the last clone is dropped.
#[derive(Clone)]
pub(in crate::cpu) struct Region {
    pub(super) base: usize,
    pub(super) size: usize,
    pub(super) kind: MemoryKind,
    pub(super) device: c_int,
    pub(super) origin: Origin,
    /// `None` for memory that the program or a module owns.
    pub(super) block: Option<Arc<Block>>,
}

/// Where an allocation came from, which decides how it may be freed.
#[derive(Clone)]
pub(super) enum Origin {
    Allocated,
    Managed(Hints),
    Registered,
    /// A module's device variable.
    Variable,
    Pool(Arc<Pool>),
    /// Allocated during a capture. The graph keeps it too.
    Graph,
    /// Another process's pool allocation.
    Imported,
    /// Another process's `hipMalloc` allocation, and how often it is open here.
    Opened {
        identity: u64,
        count: usize,
    },
}

impl Region {
    pub(super) fn on_device(block: Arc<Block>, size: usize, device: c_int, origin: Origin) -> Self {
        let kind = MemoryKind::Device;
        Self { base: block.address(), size, kind, device, origin, block: Some(block) }
    }

    pub(super) fn contains(&self, address: usize) -> bool {
        (self.base..self.base + self.size).contains(&address)
    }

    fn allocation(&self) -> Allocation {
        let base = self.base as *mut c_void;
        Allocation { kind: self.kind, device: self.device, base, size: self.size }
    }
}

/// Makes `region` known, and returns its address.
pub(in crate::cpu) fn publish(region: Region) -> *mut c_void {
    let base = region.base;
    write(&REGIONS).insert(base, region);
    base as *mut c_void
}

pub(in crate::cpu) fn withdraw(region: &Region) {
    write(&REGIONS).remove(&region.base);
}

/// Gives `change` the whole map, for what must be looked up and changed in one step.
pub(super) fn update<T>(change: impl FnOnce(&mut BTreeMap<usize, Region>) -> T) -> T {
    change(&mut write(&REGIONS))
}

/// The region that starts at `address`.
pub(super) fn starting_at(address: *mut c_void) -> Option<Region> {
    read(&REGIONS).get(&address.addr()).cloned()
}

/// Removes the region that starts at `address`, if `accept` agrees.
pub(super) fn take(address: *mut c_void, accept: impl Fn(&Region) -> bool) -> Option<Region> {
    let base = address.addr();
    write(&REGIONS).extract_if(base..=base, |_, region| accept(region)).next().map(|(_, it)| it)
}

/// The allocation or device variable around `address`.
pub(super) fn around(address: usize) -> Option<Allocation> {
    let regions = read(&REGIONS);
    let before = regions.range(..=address).next_back().map(|(_, region)| region);
    if let Some(region) = before.filter(|region| region.contains(address)) {
        return Some(region.allocation());
    }
    drop(regions);
    let variable = Variable::containing(address as *const c_void)?;
    Some(Allocation {
        kind: MemoryKind::Device,
        device: crate::cpu::device::current().ordinal,
        base: variable.address as *mut c_void,
        size: variable.size,
    })
}

/// The kind of memory that a transfer touches; `None` for ordinary host memory.
pub(super) fn kind_of_range(address: usize, bytes: usize) -> Result<Option<MemoryKind>> {
    let Some(allocation) = around(address) else { return Ok(None) };
    let (offset, size) = (address - allocation.base.addr(), allocation.size);
    if bytes > size - offset {
        let detail =
            format_args!("{bytes} bytes at offset {offset} overrun an allocation of {size}");
        return Err(explain(hipErrorInvalidValue, detail));
    }
    Ok(Some(allocation.kind))
}

/// Refuses ordinary host memory, which a GPU could not reach.
pub(in crate::cpu) fn require_device_access(address: usize, bytes: usize) -> Result {
    kind_of_range(address, bytes)?.map(drop).ok_or_else(|| {
        let detail = format_args!("{address:#x} is not in device, pinned or managed memory");
        explain(hipErrorInvalidValue, detail)
    })
}
