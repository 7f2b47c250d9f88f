//! HIP's calls on pools.

use std::ffi::{c_int, c_void};
use std::sync::Arc;

use super::{POOLS, Pool, Retirement, Sharing, reclaim_all};
use crate::backend::{Pools, Result};
use crate::cpu::error::{explain, operating_system};
use crate::cpu::handles::handle;
use crate::cpu::memory::region::{self, Origin, Region, publish};
use crate::cpu::memory::{Block, Fill, is_device_allocation, pages};
use crate::cpu::stream::{self, Command, Work};
use crate::cpu::sync::lock;
use crate::cpu::{Cpu, device};
use crate::*;

fn reuse_policy(attribute: hipMemPoolAttr) -> Option<usize> {
    let policies = [
        hipMemPoolReuseFollowEventDependencies,
        hipMemPoolReuseAllowOpportunistic,
        hipMemPoolReuseAllowInternalDependencies,
    ];
    policies.iter().position(|&policy| policy == attribute)
}

impl Pools for Cpu {
    fn allocate_async(
        size: usize,
        pool: Option<hipMemPool_t>,
        stream: hipStream_t,
    ) -> Result<*mut c_void> {
        let stream = stream::resolve(stream)?;
        let current = || handle(*lock(&stream.device().pools.current));
        let pool = POOLS.get(pool.unwrap_or_else(current))?;
        let device = pool.device;
        let address = if stream.capture().is_some() {
            let block = Arc::new(Block::private(size, &device::at(device).memory)?);
            let region = Region::on_device(block, size, device, Origin::Graph);
            stream.enqueue(Work::Allocate(region.clone()))?;
            publish(region)
        } else {
            let block = pool.allocate(size, &stream).or_else(|_| {
                reclaim_all()?;
                pool.allocate(size, &stream)
            })?;
            publish(Region::on_device(block, size, device, Origin::Pool(pool)))
        };
        if let Some(poison) = Fill::poison(address as usize, size) {
            stream.enqueue(Work::Fill(poison))?;
        }
        Ok(address)
    }

    fn free_async(address: *mut c_void, stream: hipStream_t) -> Result {
        let stream = stream::resolve(stream)?;
        if stream.capture().is_some() {
            let region = region::take(address, |region| matches!(region.origin, Origin::Graph));
            return stream.enqueue(Work::Free(region.ok_or(hipErrorInvalidValue)?));
        }
        let free = || {
            let region = region::take(address, is_device_allocation).ok_or(hipErrorInvalidValue)?;
            Ok(match Retirement::begin(region, stream.id) {
                Ok(retirement) => Command::Retire(retirement),
                Err(region) => Command::Other(Box::new(|| drop(region))),
            })
        };
        stream.submit_with(free).map(drop)
    }

    fn default_pool(device: c_int) -> Result<hipMemPool_t> {
        Ok(handle(device::at(device).pools.default))
    }

    fn current_pool(device: c_int) -> Result<hipMemPool_t> {
        Ok(handle(*lock(&device::at(device).pools.current)))
    }

    fn set_current_pool(device: c_int, pool: hipMemPool_t) -> Result {
        if POOLS.get(pool)?.device != device {
            return Err(explain(hipErrorInvalidValue, "the pool belongs to another device"));
        }
        *lock(&device::at(device).pools.current) = pool.addr();
        Ok(())
    }

    fn create_pool(properties: &hipMemPoolProps) -> Result<hipMemPool_t> {
        let sharing = match properties.handleTypes {
            hipMemHandleTypeNone => Sharing::Private,
            hipMemHandleTypePosixFileDescriptor => {
                Sharing::Exportable(Arc::new(pages::memory_file().map_err(operating_system)?))
            }
            _ => return Err(hipErrorNotSupported),
        };
        let max_bytes = if properties.maxSize == 0 { usize::MAX } else { properties.maxSize };
        Ok(Pool::new(properties.location.id, sharing, max_bytes).publish())
    }

    /// Allocations keep the pool until they are freed.
    fn destroy_pool(pool: hipMemPool_t) -> Result {
        let pools = &device::at(POOLS.get(pool)?.device).pools;
        if pool.addr() == pools.default {
            return Err(explain(hipErrorInvalidValue, "a default pool cannot be destroyed"));
        }
        let mut current = lock(&pools.current);
        if *current == pool.addr() {
            *current = pools.default;
        }
        let pool = POOLS.remove(pool)?;
        let mut state = lock(&pool.state);
        state.release_threshold = 0;
        state.trim(0);
        Ok(())
    }

    fn trim_pool(pool: hipMemPool_t, keep: usize) -> Result {
        lock(&POOLS.get(pool)?.state).trim(keep);
        Ok(())
    }

    fn pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr) -> Result<u64> {
        let pool = POOLS.get(pool)?;
        let state = lock(&pool.state);
        Ok(match attribute {
            hipMemPoolAttrReleaseThreshold => state.release_threshold,
            hipMemPoolAttrReservedMemCurrent => state.reserved.current,
            hipMemPoolAttrReservedMemHigh => state.reserved.high,
            hipMemPoolAttrUsedMemCurrent => state.used.current,
            hipMemPoolAttrUsedMemHigh => state.used.high,
            _ => {
                let policy = reuse_policy(attribute).ok_or(hipErrorInvalidValue)?;
                u64::from(!state.reuse_disallowed[policy])
            }
        })
    }

    fn set_pool_attribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, value: u64) -> Result {
        let pool = POOLS.get(pool)?;
        let mut state = lock(&pool.state);
        match (attribute, value) {
            (hipMemPoolAttrReleaseThreshold, _) => state.release_threshold = value,
            (hipMemPoolAttrReservedMemHigh, 0) => state.reserved.high = state.reserved.current,
            (hipMemPoolAttrUsedMemHigh, 0) => state.used.high = state.used.current,
            _ => {
                let policy = reuse_policy(attribute).ok_or(hipErrorInvalidValue)?;
                state.reuse_disallowed[policy] = value == 0;
            }
        }
        Ok(())
    }

    fn pool_access(pool: hipMemPool_t, device: c_int) -> Result<hipMemAccessFlags> {
        let pool = POOLS.get(pool)?;
        if device == pool.device {
            return Ok(hipMemAccessFlagsProtReadWrite);
        }
        let granted = lock(&pool.state).access.iter().copied().find(|&(to, _)| to == device);
        Ok(granted.map_or(hipMemAccessFlagsProtNone, |(_, access)| access))
    }

    fn set_pool_access(pool: hipMemPool_t, device: c_int, access: hipMemAccessFlags) -> Result {
        let pool = POOLS.get(pool)?;
        if device == pool.device && access != hipMemAccessFlagsProtReadWrite {
            return Err(explain(hipErrorInvalidDevice, "a pool's own device always has access"));
        }
        let granted = &mut lock(&pool.state).access;
        granted.retain(|&(to, _)| to != device);
        granted.push((device, access));
        Ok(())
    }
}
