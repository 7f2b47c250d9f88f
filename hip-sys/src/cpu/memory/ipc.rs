//! Memory and events shared between processes, as files that live in memory.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd, IntoRawFd};
use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::{fs, process};

use super::block::{Block, FilePart};
use super::pool::{POOLS, Pool, Sharing};
use super::region::{self, Origin, Region, publish};
use crate::backend::{Ipc, MemoryKind, Result, SharedPools};
use crate::cpu::error::{explain, operating_system};
use crate::cpu::event::{EVENTS, Event};
use crate::cpu::{Cpu, device};
use crate::*;

// What a ticket is for. The last byte is the version of its layout.
const MEMORY: [u8; 8] = *b"cpu-mem1";
const EVENT: [u8; 8] = *b"cpu-evt1";
const POOL_ALLOCATION: [u8; 8] = *b"cpu-ptr1";

/// The 64 bytes that a program passes to another. Any bytes are a valid value.
#[derive(Clone, Copy)]
#[repr(C)]
struct Ticket {
    purpose: [u8; 8],
    process: u64,
    descriptor: u64,
    /// Tells the file from a later one with the same descriptor.
    inode: u64,
    offset: u64,
    bytes: u64,
    unused: [u64; 2],
}

/// HIP's three opaque 64-byte handles.
#[repr(C)]
union Opaque {
    ticket: Ticket,
    memory: hipIpcMemHandle_t,
    event: hipIpcEventHandle_t,
    pool_allocation: hipMemPoolPtrExportData,
}

const _: () = assert!(size_of::<Ticket>() == 64 && size_of::<Opaque>() == 64);

fn stale() -> hipError_t {
    explain(hipErrorInvalidValue, "the handle is damaged, or its exporter has freed it or exited")
}

impl Ticket {
    fn new(purpose: [u8; 8], part: &FilePart, bytes: usize) -> Result<Self> {
        Ok(Self {
            purpose,
            process: process::id().into(),
            descriptor: part.file.as_raw_fd() as u64,
            inode: part.file.metadata().map_err(operating_system)?.ino(),
            offset: part.offset,
            bytes: bytes as u64,
            unused: [0; 2],
        })
    }

    /// Opens the exporter's file, which the kernel allows to processes of the same user.
    fn open(&self, purpose: [u8; 8]) -> Result<Block> {
        if self.process == u64::from(process::id()) {
            return Err(explain(hipErrorInvalidContext, "a process cannot open its own handle"));
        }
        let path = format!("/proc/{}/fd/{}", self.process, self.descriptor);
        if !is_memory_file(&path) {
            return Err(stale());
        }
        let file = File::options().read(true).write(true).open(path).map_err(|_| stale())?;
        self.map(purpose, Arc::new(file))
    }

    fn map(&self, purpose: [u8; 8], file: Arc<File>) -> Result<Block> {
        let metadata = file.metadata().map_err(operating_system)?;
        let fits = self.offset.checked_add(self.bytes).is_some_and(|end| end <= metadata.len());
        if self.purpose != purpose || self.inode != metadata.ino() || self.bytes == 0 || !fits {
            return Err(stale());
        }
        let part = FilePart { file, offset: self.offset, discard_when_dropped: false };
        Block::mapped(part, self.bytes as usize, None)
    }

    fn publish(&self, block: Block, device: c_int, origin: Origin) -> *mut c_void {
        publish(Region::on_device(Arc::new(block), self.bytes as usize, device, origin))
    }
}

/// Whether a descriptor's link in `/proc` leads to a file that this platform made.
fn is_memory_file(link: &str) -> bool {
    fs::read_link(link).is_ok_and(|target| target.as_os_str() == "/memfd:hip (deleted)")
}

impl Ipc for Cpu {
    /// As on NVIDIA, any address in an allocation stands for all of it.
    fn export_memory(address: *mut c_void) -> Result<hipIpcMemHandle_t> {
        let Some(Region {
            kind: MemoryKind::Device,
            origin: Origin::Allocated,
            block: Some(block),
            size,
            ..
        }) = region::around(address.addr()).and_then(|it| region::starting_at(it.base))
        else {
            return Err(explain(hipErrorInvalidValue, "only memory from hipMalloc can be shared"));
        };
        let part = match block.file_part() {
            Some(part) => part,
            None => {
                device::drain_all()?;
                // SAFETY: only queued work writes to device memory, and there is none.
                unsafe { block.move_to_file(size)? }
            }
        };
        // SAFETY: every field of the union is 64 plain bytes.
        Ok(unsafe { Opaque { ticket: Ticket::new(MEMORY, &part, size)? }.memory })
    }

    fn open_memory(handle: hipIpcMemHandle_t) -> Result<*mut c_void> {
        // SAFETY: every field of the union is 64 plain bytes.
        let ticket = unsafe { Opaque { memory: handle }.ticket };
        let reopened = region::update(|regions| {
            regions.values_mut().find_map(|region| match &mut region.origin {
                Origin::Opened { identity, count } if *identity == ticket.inode => {
                    *count += 1;
                    Some(region.base as *mut c_void)
                }
                _ => None,
            })
        });
        if let Some(address) = reopened {
            return Ok(address);
        }
        let origin = Origin::Opened { identity: ticket.inode, count: 1 };
        Ok(ticket.publish(ticket.open(MEMORY)?, device::current().ordinal, origin))
    }

    fn close_memory(address: *mut c_void) -> Result {
        device::drain_all()?;
        region::update(|regions| {
            match regions.get_mut(&address.addr()).map(|region| &mut region.origin) {
                Some(Origin::Opened { count: 1, .. }) => drop(regions.remove(&address.addr())),
                Some(Origin::Opened { count, .. }) => *count -= 1,
                _ => return Err(hipErrorInvalidValue),
            }
            Ok(())
        })
    }

    fn export_event(event: hipEvent_t) -> Result<hipIpcEventHandle_t> {
        let part =
            EVENTS.get(event)?.shared_block().and_then(Block::file_part).ok_or_else(|| {
                explain(hipErrorInvalidHandle, "the event was created without hipEventInterprocess")
            })?;
        // SAFETY: every field of the union is 64 plain bytes.
        Ok(unsafe { Opaque { ticket: Ticket::new(EVENT, &part, Event::SHARED_BYTES)? }.event })
    }

    fn open_event(handle: hipIpcEventHandle_t) -> Result<hipEvent_t> {
        // SAFETY: every field of the union is 64 plain bytes.
        let ticket = unsafe { Opaque { event: handle }.ticket };
        Ok(EVENTS.insert(Event::shared(ticket.open(EVENT)?)))
    }
}

impl SharedPools for Cpu {
    fn export_pool(pool: hipMemPool_t) -> Result<c_int> {
        let Sharing::Exportable(file) = &POOLS.get(pool)?.sharing else {
            let detail = "the pool was created without hipMemHandleTypePosixFileDescriptor";
            return Err(explain(hipErrorInvalidValue, detail));
        };
        Ok(file.try_clone().map_err(operating_system)?.into_raw_fd())
    }

    fn import_pool(descriptor: c_int) -> Result<hipMemPool_t> {
        if !is_memory_file(&format!("/proc/self/fd/{descriptor}")) {
            return Err(explain(hipErrorInvalidValue, "the descriptor is not an exported pool"));
        }
        // SAFETY: the descriptor is open, and the caller keeps it so during the call.
        let own = unsafe { BorrowedFd::borrow_raw(descriptor) }.try_clone_to_owned();
        let sharing = Sharing::Imported(Arc::new(own.map_err(operating_system)?.into()));
        Ok(Pool::new(device::current().ordinal, sharing, usize::MAX).publish())
    }

    fn export_pointer(address: *mut c_void) -> Result<hipMemPoolPtrExportData> {
        let (part, bytes) = region::starting_at(address)
            .filter(|region| matches!(region.origin, Origin::Pool(_)))
            .and_then(|region| Some((region.block?.file_part()?, region.size)))
            .ok_or_else(|| explain(hipErrorInvalidValue, "it is not from an exportable pool"))?;
        // SAFETY: every field of the union is 64 plain bytes.
        Ok(unsafe {
            Opaque { ticket: Ticket::new(POOL_ALLOCATION, &part, bytes)? }.pool_allocation
        })
    }

    fn import_pointer(pool: hipMemPool_t, data: &hipMemPoolPtrExportData) -> Result<*mut c_void> {
        let pool = POOLS.get(pool)?;
        let (Sharing::Imported(file) | Sharing::Exportable(file)) = &pool.sharing else {
            return Err(explain(hipErrorInvalidValue, "the pool was not imported"));
        };
        // SAFETY: every field of the union is 64 plain bytes.
        let ticket = unsafe { Opaque { pool_allocation: *data }.ticket };
        Ok(ticket.publish(
            ticket.map(POOL_ALLOCATION, file.clone())?,
            pool.device,
            Origin::Imported,
        ))
    }
}
