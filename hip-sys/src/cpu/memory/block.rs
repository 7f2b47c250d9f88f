//! Owned pieces of memory, and the limits that they count against.

use std::alloc::{GlobalAlloc, Layout, System};
use std::fs::File;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use super::pages;
use crate::backend::Result;
use crate::cpu::error::{explain, operating_system};
use crate::cpu::sync::lock;
use crate::*;

/// What GPUs promise of every allocation.
const ALIGNMENT: usize = 256;

/// A limit on memory.
pub(in crate::cpu) struct Budget {
    total: usize,
    used: AtomicUsize,
}

/// Bytes taken from a budget until this is dropped.
pub(super) struct Charge {
    budget: &'static Budget,
    bytes: usize,
}

pub(in crate::cpu) struct Block {
    address: usize,
    length: usize,
    source: Mutex<Source>,
    _charge: Option<Charge>,
}

enum Source {
    Pages,
    /// Exactly the bytes asked for, so that AddressSanitizer knows the bounds and the lifetime.
    Heap(Layout),
    File(FilePart),
}

/// Where a block is in a file that other processes can map.
#[derive(Clone)]
pub(super) struct FilePart {
    pub(super) file: Arc<File>,
    pub(super) offset: u64,
    /// The file outlives the block, so the block must hand its memory back.
    pub(super) discard_when_dropped: bool,
}

/// Whether AddressSanitizer is in the process.
pub(super) fn is_sanitized() -> bool {
    // SAFETY: the name is a C string, and the symbol is not used.
    static FOUND: LazyLock<bool> = LazyLock::new(|| unsafe {
        !libc::dlsym(libc::RTLD_DEFAULT, c"__asan_init".as_ptr()).is_null()
    });
    *FOUND
}

impl Budget {
    pub(in crate::cpu) fn new(total: usize) -> Self {
        Self { total, used: AtomicUsize::new(0) }
    }

    pub(in crate::cpu) fn total(&self) -> usize {
        self.total
    }

    pub(super) fn free(&self) -> usize {
        self.total - self.used.load(Ordering::Relaxed)
    }

    pub(super) fn charge(&'static self, wanted: usize) -> Result<Charge> {
        let bytes = wanted.checked_next_multiple_of(pages::page_bytes()).unwrap_or(usize::MAX);
        let add = |used: usize| used.checked_add(bytes).filter(|&sum| sum <= self.total);
        if self.used.try_update(Ordering::Relaxed, Ordering::Relaxed, add).is_err() {
            let (free, total) = (self.free(), self.total);
            let detail = format_args!("{wanted} bytes were asked for; {free} of {total} are free");
            return Err(explain(hipErrorOutOfMemory, detail));
        }
        Ok(Charge { budget: self, bytes })
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

fn out_of_memory(cause: io::Error) -> hipError_t {
    explain(hipErrorOutOfMemory, cause)
}

impl Block {
    /// Memory of this process alone. `bytes` is not zero.
    pub(super) fn private(bytes: usize, budget: &'static Budget) -> Result<Self> {
        let charge = Some(budget.charge(bytes)?);
        let (address, length, source) = if is_sanitized() {
            let layout = Layout::from_size_align(bytes, ALIGNMENT).or(Err(hipErrorOutOfMemory))?;
            // SAFETY: the size is not zero.
            match unsafe { System.alloc(layout) } as usize {
                0 => return Err(hipErrorOutOfMemory),
                address => (address, bytes, Source::Heap(layout)),
            }
        } else {
            let length = pages::run_length(bytes);
            (pages::take(length).map_err(out_of_memory)?, length, Source::Pages)
        };
        Ok(Self { address, length, source: Mutex::new(source), _charge: charge })
    }

    /// Zeroed memory in a file of its own.
    pub(in crate::cpu) fn shareable(bytes: usize) -> Result<Self> {
        let file = pages::memory_file().map_err(operating_system)?;
        file.set_len(bytes as u64).map_err(out_of_memory)?;
        Self::mapped(FilePart::whole(file), bytes, None)
    }

    pub(super) fn mapped(part: FilePart, length: usize, charge: Option<Charge>) -> Result<Self> {
        let address = pages::map_file(&part.file, part.offset, length).map_err(out_of_memory)?;
        Ok(Self { address, length, source: Mutex::new(Source::File(part)), _charge: charge })
    }

    pub(in crate::cpu) fn address(&self) -> usize {
        self.address
    }

    pub(super) fn file_part(&self) -> Option<FilePart> {
        match &*lock(&self.source) {
            Source::File(part) => Some(part.clone()),
            Source::Pages | Source::Heap(_) => None,
        }
    }

    /// Moves the first `bytes` into a file, without changing their address. Memory starts out
    /// private because only that gets huge pages.
    ///
    /// # Safety
    /// Nothing writes to the block meanwhile.
    pub(super) unsafe fn move_to_file(&self, bytes: usize) -> Result<FilePart> {
        let mut source = lock(&self.source);
        match &*source {
            Source::File(part) => return Ok(part.clone()),
            Source::Heap(_) => {
                let detail = "under AddressSanitizer, only a memory pool can be shared";
                return Err(explain(hipErrorNotSupported, detail));
            }
            Source::Pages => {}
        }
        let mut file = pages::memory_file().map_err(operating_system)?;
        // SAFETY: the block owns these pages, and the caller keeps writers away.
        unsafe {
            let contents = std::slice::from_raw_parts(self.address as *const u8, bytes);
            file.write_all(contents)
                .and_then(|()| file.set_len(self.length as u64))
                .and_then(|()| pages::replace_with_file(self.address, self.length, &file))
                .map_err(out_of_memory)?;
        }
        let part = FilePart::whole(file);
        *source = Source::File(part.clone());
        Ok(part)
    }
}

impl FilePart {
    pub(super) fn whole(file: File) -> Self {
        Self { file: Arc::new(file), offset: 0, discard_when_dropped: false }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: the block owns its memory, which came from where `source` says.
        unsafe {
            match &*lock(&self.source) {
                Source::Pages => pages::give_back(self.address, self.length),
                Source::Heap(layout) => System.dealloc(self.address as *mut u8, *layout),
                Source::File(part) => {
                    pages::unmap(self.address, self.length);
                    if part.discard_when_dropped {
                        pages::discard(&part.file, part.offset, self.length);
                    }
                }
            }
        }
    }
}
