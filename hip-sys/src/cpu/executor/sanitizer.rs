//! Tells AddressSanitizer, if it is in the process, about memory that it does not manage.

use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::sync::LazyLock;

type Mark = unsafe extern "C" fn(*const c_void, usize);

pub(super) struct Sanitizer {
    poison: Mark,
    unpoison: Mark,
}

impl Sanitizer {
    pub(super) fn get() -> Option<&'static Self> {
        static SANITIZER: LazyLock<Option<Sanitizer>> = LazyLock::new(|| {
            let process = libloading::os::unix::Library::this();
            // SAFETY: both functions have this signature, and the library is never unloaded.
            let find = |name: &CStr| unsafe { Some(*process.get::<Mark>(name.to_bytes()).ok()?) };
            let poison = find(c"__asan_poison_memory_region")?;
            Some(Sanitizer { poison, unpoison: find(c"__asan_unpoison_memory_region")? })
        });
        SANITIZER.as_ref()
    }

    pub(super) fn forbid(&self, range: Range<usize>) {
        // SAFETY: this changes only the sanitizer's own tables.
        unsafe { (self.poison)(range.start as _, range.len()) }
    }

    pub(super) fn allow(&self, range: Range<usize>) {
        // SAFETY: as above.
        unsafe { (self.unpoison)(range.start as _, range.len()) }
    }
}
