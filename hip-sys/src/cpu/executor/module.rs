//! Code objects, and the kernels and variables in them.

use std::ffi::{CStr, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::sync::Arc;

use libloading::os::unix::{Library, RTLD_LAZY, RTLD_LOCAL, RTLD_NOW};

use super::abi::{self, Parameter, Signature, Symbol};
use super::call::{Arguments, Call};
use super::settings;
use crate::library::loader_message;

/// A loaded code object: a shared library that hip-build made.
#[derive(Clone)]
pub(crate) struct Module(Arc<Loaded>);

struct Loaded {
    library: ManuallyDrop<Library>,
    /// Open while the library is loaded, since debuggers and sanitizers read it by its path.
    file: ManuallyDrop<File>,
    symbols: Vec<SymbolRef>,
}

/// A symbol of a binary that is loaded.
#[derive(Clone, Copy)]
pub(super) struct SymbolRef(pub &'static Symbol);

// SAFETY: a symbol does not change after its binary's constructors have run.
unsafe impl Send for SymbolRef {}
// SAFETY: as above.
unsafe impl Sync for SymbolRef {}

#[derive(Clone)]
pub(crate) struct Kernel {
    symbol: SymbolRef,
    module: Option<Module>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    pub address: usize,
    pub size: usize,
}

/// The length of the 64-bit ELF file at `image`, whose section headers linkers put last.
///
/// # Safety
/// `image` must point to a whole file, or to a C string.
pub(crate) unsafe fn image_size(image: *const u8) -> Option<usize> {
    // SAFETY: the comparison stops at the first difference, and a file with the magic has a header.
    let header = unsafe {
        let is_elf = b"\x7fELF\x02".iter().enumerate().all(|(at, &byte)| *image.add(at) == byte);
        is_elf.then(|| image.cast::<libc::Elf64_Ehdr>().read_unaligned())?
    };
    let sections = usize::from(header.e_shnum) * usize::from(header.e_shentsize);
    (header.e_shoff as usize).checked_add(sections)
}

fn path_of(file: &File) -> String {
    format!("/proc/{}/fd/{}", std::process::id(), file.as_raw_fd())
}

fn file_in_memory(bytes: &[u8]) -> io::Result<File> {
    // SAFETY: the name is a C string, and the new descriptor has no other owner.
    let mut file = match unsafe { libc::memfd_create(c"hip-kernels".as_ptr(), libc::MFD_CLOEXEC) } {
        -1 => return Err(io::Error::last_os_error()),
        // SAFETY: as above.
        descriptor => unsafe { File::from_raw_fd(descriptor) },
    };
    file.write_all(bytes)?;
    Ok(file)
}

impl Module {
    pub(crate) fn load(image: &[u8]) -> Result<Self, String> {
        let file = file_in_memory(image).map_err(|error| format!("cannot hold code: {error}"))?;
        // SAFETY: loading code is what the caller of the HIP API asked for.
        let library = unsafe { Library::open(Some(path_of(&file)), RTLD_NOW | RTLD_LOCAL) }
            .map_err(|error| {
                format!("not a code object for this CPU: {}", loader_message(error))
            })?;
        let mut symbols = Vec::new();
        // SAFETY: the headers define this list, whose nodes are in the library.
        unsafe {
            let head = library.get::<*const *const Symbol>(b"hipCpuSymbols\0");
            let mut next = head.map_or(std::ptr::null(), |head| **head);
            while let Some(symbol) = next.as_ref() {
                symbols.push(SymbolRef(symbol));
                next = symbol.next;
            }
        }
        let (library, file) = (ManuallyDrop::new(library), ManuallyDrop::new(file));
        let loaded = Loaded { library, file, symbols };
        loaded.symbols.iter().try_for_each(|symbol| symbol.prepare_image())?;
        Ok(Self(Arc::new(loaded)))
    }

    /// Looks for the name that a symbol was exported under, and then for its linker name.
    fn find(&self, name: &CStr) -> Option<SymbolRef> {
        let symbols = || self.0.symbols.iter().copied();
        symbols().find(|symbol| !name.is_empty() && symbol.name() == name).or_else(|| {
            // SAFETY: the address is only compared.
            let address = *unsafe { self.0.library.get(name.to_bytes_with_nul()) }.ok()?;
            symbols().find(|symbol| symbol.0.address == address)
        })
    }

    pub(crate) fn kernel(&self, name: &CStr) -> Option<Kernel> {
        self.find(name)?.kernel(Some(self.clone()))
    }

    pub(crate) fn variable(&self, name: &CStr) -> Option<Variable> {
        self.find(name)?.variable()
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // SAFETY: no kernel is left, as each holds its module, and the fields are not used again.
        unsafe {
            ManuallyDrop::drop(&mut self.library);
            // The loader knows libraries by path. If this one stays loaded, a later file with the
            // same descriptor would be taken for it.
            if Library::open(Some(path_of(&self.file)), RTLD_LAZY | libc::RTLD_NOLOAD).is_err() {
                ManuallyDrop::drop(&mut self.file);
            }
        }
    }
}

impl SymbolRef {
    fn name(self) -> &'static CStr {
        // SAFETY: the name is a C string in the binary.
        unsafe { CStr::from_ptr(self.0.name) }
    }

    /// Checks that the symbol's binary can run here, and tells it the warp size.
    pub(super) fn prepare_image(self) -> Result<(), String> {
        // SAFETY: every symbol points to its binary's `Image`, which starts with its version.
        let image = unsafe { &*self.0.image };
        if image.version != abi::VERSION {
            return Err("the kernels were built by another version of hip-build; rebuild".into());
        }
        // SAFETY: it points to a variable that no kernel reads before its binary is loaded.
        let (built, here) = (unsafe { &mut *image.warp_size }, settings::warp_size());
        if image.fixed_warp_size != 0 && *built != here {
            return Err(format!("the kernels need HIP_CPU_WARP_SIZE={built}"));
        }
        *built = here;
        Ok(())
    }

    pub(super) fn kernel(self, module: Option<Module>) -> Option<Kernel> {
        (!self.0.signature.is_null()).then_some(Kernel { symbol: self, module })
    }

    pub(super) fn variable(self) -> Option<Variable> {
        let Symbol { address, size, signature, .. } = *self.0;
        signature.is_null().then_some(Variable { address: address as usize, size })
    }
}

impl Kernel {
    pub(crate) fn name(&self) -> &CStr {
        self.symbol.name()
    }

    /// The largest block that the kernel accepts.
    pub(crate) fn max_threads(&self) -> u32 {
        // Only a call of the kernel tells its bounds. It does no more than copy its arguments.
        let room = self.parameters().iter().map(|p| (p.size + p.align) as usize).sum();
        let bounds = self.bind_packed(&vec![0; room]).map(|call| call.max_threads);
        bounds.filter(|&most| most != 0).unwrap_or(u32::MAX).min(super::MAX_THREADS_PER_BLOCK)
    }

    fn signature(&self) -> &Signature {
        // SAFETY: a kernel's symbol has a signature, in its binary.
        unsafe { &*self.symbol.0.signature }
    }

    fn parameters(&self) -> &[Parameter] {
        // SAFETY: as above.
        unsafe { std::slice::from_raw_parts(self.signature().parameters, self.signature().count) }
    }

    /// Copies the arguments. Returns nothing if a pointer to one is null.
    ///
    /// # Safety
    /// `arguments` must be null, or hold a pointer for each parameter.
    pub(crate) unsafe fn bind(&self, arguments: *const *mut c_void) -> Option<Call> {
        // SAFETY: the caller's promise.
        unsafe {
            let is_missing = |index| arguments.is_null() || (*arguments.add(index)).is_null();
            if (0..self.parameters().len()).any(is_missing) {
                return None;
            }
            Call::new(self.symbol.0.address, self.signature(), arguments, self.module.clone())
        }
    }

    /// Copies arguments that are laid out like a struct. Returns nothing if `bytes` is too short.
    pub(crate) fn bind_packed(&self, bytes: &[u8]) -> Option<Call> {
        let align = self.parameters().iter().map(|parameter| parameter.align as usize).max();
        // SAFETY: a slice is readable.
        let aligned =
            unsafe { Arguments::copy_of(bytes.as_ptr(), bytes.len(), align.unwrap_or(1)) };
        let mut end = 0_usize;
        let arguments = self.parameters().iter().map(|parameter| {
            let start = end.next_multiple_of(parameter.align as usize);
            end = start + parameter.size as usize;
            aligned.as_ptr().wrapping_add(start).cast_mut().cast()
        });
        let arguments: Vec<*mut c_void> = arguments.collect();
        // SAFETY: each pointer has a whole argument behind it.
        (end <= bytes.len()).then(|| unsafe { self.bind(arguments.as_ptr()) })?
    }
}
