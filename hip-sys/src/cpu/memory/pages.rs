//! Whole pages from the operating system.
//!
//! Faulting in a page costs more than most kernels spend on it, so freed runs of pages are kept for
//! the next allocation of their size.

use std::ffi::{c_int, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::{LazyLock, Mutex};
use std::{io, mem, ptr};

use crate::cpu::sync::lock;

const CACHE_BYTES: usize = 256 << 20;
const HUGE_PAGE_BYTES: usize = 2 << 20;

struct Cache {
    /// There are only a few dozen lengths.
    addresses_by_length: Vec<(usize, Vec<usize>)>,
    bytes: usize,
}

static CACHE: Mutex<Cache> = Mutex::new(Cache { addresses_by_length: Vec::new(), bytes: 0 });

impl Cache {
    fn addresses(&mut self, length: usize) -> &mut Vec<usize> {
        let lists = &mut self.addresses_by_length;
        let at = lists.partition_point(|list| list.0 < length);
        if lists.get(at).is_none_or(|list| list.0 != length) {
            lists.insert(at, (length, Vec::new()));
        }
        &mut lists[at].1
    }
}

fn system_value(name: c_int) -> usize {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(name) as usize }
}

pub(super) fn page_bytes() -> usize {
    static BYTES: LazyLock<usize> = LazyLock::new(|| system_value(libc::_SC_PAGESIZE));
    *BYTES
}

/// The machine's memory, or the container's share of it.
pub(in crate::cpu) fn physical_bytes() -> usize {
    let share = std::fs::read_to_string("/sys/fs/cgroup/memory.max").unwrap_or_default();
    let machine = system_value(libc::_SC_PHYS_PAGES) * page_bytes();
    share.trim().parse().map_or(machine, |share| machine.min(share))
}

/// The length of the run that holds `bytes`. Few lengths mean more reuse, and pages that are never
/// touched cost nothing.
pub(super) fn run_length(bytes: usize) -> usize {
    bytes.next_multiple_of(page_bytes().max(bytes.next_power_of_two() / 8))
}

/// A private run of pages.
pub(super) fn take(length: usize) -> io::Result<usize> {
    let mut cache = lock(&CACHE);
    if let Some(address) = cache.addresses(length).pop() {
        cache.bytes -= length;
        return Ok(address);
    }
    drop(cache);
    // SAFETY: the kernel picks an unused address.
    let address = unsafe { map(0, length, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0)? };
    if length >= HUGE_PAGE_BYTES {
        // SAFETY: only a hint, about a mapping of ours.
        unsafe { libc::madvise(address as *mut c_void, length, libc::MADV_HUGEPAGE) };
    }
    Ok(address)
}

/// # Safety
/// The run came from [`take`], is still private, and is no longer used.
pub(super) unsafe fn give_back(address: usize, length: usize) {
    if length > CACHE_BYTES {
        // SAFETY: the caller's promise.
        return unsafe { unmap(address, length) };
    }
    let mut cache = lock(&CACHE);
    // A full cache holds sizes that the program has stopped asking for.
    let mut stale = Vec::new();
    if cache.bytes + length > CACHE_BYTES {
        stale = mem::take(&mut cache.addresses_by_length);
        cache.bytes = 0;
    }
    cache.addresses(length).push(address);
    cache.bytes += length;
    drop(cache);
    for (length, addresses) in stale {
        // SAFETY: the cache owned these runs.
        addresses.into_iter().for_each(|address| unsafe { unmap(address, length) });
    }
}

/// An empty file that lives in memory.
pub(super) fn memory_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor is nobody else's.
    unsafe {
        match libc::memfd_create(c"hip".as_ptr(), libc::MFD_CLOEXEC) {
            -1 => Err(io::Error::last_os_error()),
            descriptor => Ok(File::from_raw_fd(descriptor)),
        }
    }
}

/// Maps part of a file anywhere.
pub(super) fn map_file(file: &File, offset: u64, length: usize) -> io::Result<usize> {
    // SAFETY: the kernel picks an unused address.
    unsafe { map(0, length, libc::MAP_SHARED, file.as_raw_fd(), offset) }
}

/// Puts the start of a file in the place of a run.
///
/// # Safety
/// The caller owns the run.
pub(super) unsafe fn replace_with_file(
    address: usize,
    length: usize,
    file: &File,
) -> io::Result<()> {
    let flags = libc::MAP_SHARED | libc::MAP_FIXED;
    // SAFETY: the caller's promise.
    unsafe { map(address, length, flags, file.as_raw_fd(), 0).map(drop) }
}

/// Frees the memory behind part of a file.
pub(super) fn discard(file: &File, offset: u64, length: usize) {
    let mode = libc::FALLOC_FL_PUNCH_HOLE | libc::FALLOC_FL_KEEP_SIZE;
    // SAFETY: the descriptor is open. On failure the memory is freed with the file.
    unsafe { libc::fallocate(file.as_raw_fd(), mode, offset as _, length as _) };
}

/// # Safety
/// The caller owns the mapping, and it is no longer used.
pub(super) unsafe fn unmap(address: usize, length: usize) {
    // SAFETY: the caller's promise.
    unsafe { libc::munmap(address as *mut c_void, length) };
}

/// # Safety
/// With `MAP_FIXED`, the caller owns what is at `address`.
unsafe fn map(
    address: usize,
    length: usize,
    flags: c_int,
    descriptor: c_int,
    offset: u64,
) -> io::Result<usize> {
    let (at, access) = (ptr::without_provenance_mut(address), libc::PROT_READ | libc::PROT_WRITE);
    // SAFETY: the caller's promise.
    match unsafe { libc::mmap(at, length, access, flags, descriptor, offset as _) } {
        libc::MAP_FAILED => Err(io::Error::last_os_error()),
        mapped => Ok(mapped as usize),
    }
}
