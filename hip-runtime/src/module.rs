//! Loaded device code, and the kernels in it.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_void};
use std::fmt;
use std::ptr::null_mut;
use std::sync::{Arc, Mutex};

use crate::{Device, Error, Launch, Pod, Result, Stream, Variable, call, sys};

/// Device code, loaded on one device. Clones are the same module.
///
/// Its functions, its variables and the graphs that use them keep it loaded. Dropping the last of
/// them waits for the device, because a kernel may still be running.
#[derive(Clone)]
pub struct Module(Arc<Loaded>);

struct Loaded {
    raw: Handle,
    device: Device,
    /// Kept because HIP does not promise to have copied it.
    image: Vec<u8>,
    /// The mangled name of each C++ name that a run-time program exported.
    symbols: HashMap<String, CString>,
    /// Variables belong to no stream, so copies to and from them take turns.
    variable_lock: Mutex<()>,
}

#[derive(Clone, Copy)]
struct Handle(sys::hipModule_t);

// SAFETY: HIP modules may be used from any thread, and from several at once.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

/// A kernel in a [`Module`].
#[derive(Clone)]
pub struct Function {
    raw: sys::hipFunction_t,
    module: Module,
    name: Arc<str>,
    max_shared_bytes: usize,
}

// SAFETY: HIP functions may be launched from any thread, and from several at once.
unsafe impl Send for Function {}
// SAFETY: as above.
unsafe impl Sync for Function {}

impl Module {
    /// Loads a code object: a cubin, PTX or fat binary on NVIDIA, an ELF code object or bundle on
    /// AMD, or a shared object made by `hip-build` on the CPU.
    ///
    /// # Safety
    ///
    /// `image` must be complete and trusted: HIP parses it without knowing its length, and on the
    /// CPU runs its initializers.
    pub unsafe fn load(device: &Device, image: &[u8]) -> Result<Self> {
        // SAFETY: the caller vouches for the image.
        unsafe { Self::load_with_symbols(device, image, HashMap::new()) }
    }

    /// # Safety
    ///
    /// As for [`Module::load`].
    pub(crate) unsafe fn load_with_symbols(
        device: &Device,
        image: &[u8],
        symbols: HashMap<String, CString>,
    ) -> Result<Self> {
        // The copy is aligned for ELF, and its final zero ends PTX, which is text.
        let image = [image, &[0]].concat();
        device.select()?;
        // SAFETY: the caller vouches for the image.
        let raw = Handle(unsafe { call!(hipModuleLoadData(_, image.as_ptr().cast())) }?);
        let variable_lock = Mutex::default();
        Ok(Self(Arc::new(Loaded { raw, device: device.clone(), image, symbols, variable_lock })))
    }

    /// Finds a kernel by its name in the code object, which is mangled unless it is `extern "C"`.
    pub fn function(&self, name: &str) -> Result<Function> {
        // SAFETY: the module is alive.
        let raw = self.find("kernel", name, |name| unsafe {
            call!(hipModuleGetFunction(_, self.as_raw(), name.as_ptr()))
        })?;
        let mut function =
            Function { raw, module: self.clone(), name: name.into(), max_shared_bytes: 0 };
        function.unlock_shared_memory()?;
        Ok(function)
    }

    /// Finds a `__device__` or `__constant__` variable, which must be as large as `T`.
    pub fn variable<T: Pod>(&self, name: &str) -> Result<Variable<T>> {
        let mut bytes = 0;
        // SAFETY: the module is alive.
        let address = self.find("variable", name, |name| unsafe {
            call!(hipModuleGetGlobal(_, &mut bytes, self.as_raw(), name.as_ptr()))
        })?;
        if bytes != size_of::<T>() {
            return Err(Error::VariableSize { name: name.into(), bytes, expected: size_of::<T>() });
        }
        // SAFETY: the module holds that many bytes at this address.
        Ok(unsafe { Variable::new(self.clone(), address.cast()) })
    }

    /// The device that the module is loaded on.
    #[inline]
    pub fn device(&self) -> &Device {
        &self.0.device
    }

    /// The HIP handle, valid while the module is loaded.
    pub fn as_raw(&self) -> sys::hipModule_t {
        self.0.raw.0
    }

    fn find<T>(
        &self,
        kind: &'static str,
        name: &str,
        look_up: impl FnOnce(&CStr) -> Result<T>,
    ) -> Result<T> {
        let not_found = || Error::NotFound { kind, name: name.into() };
        self.device().select()?;
        let symbol = self.0.symbols.get(name).cloned().or_else(|| CString::new(name).ok());
        look_up(&symbol.ok_or_else(not_found)?).map_err(|error| match error.code() {
            Some(sys::hipErrorNotFound) => not_found(),
            _ => error,
        })
    }

    /// Checks that `stream` may use `what`, which is part of this module.
    #[inline]
    pub(crate) fn use_on(&self, stream: &Stream, what: &'static str) -> Result<()> {
        self.device().must_run(stream, what)?;
        if let Some(capture) = stream.open_capture() {
            capture.keep(self.0.clone());
        }
        Ok(())
    }

    pub(crate) fn with_variables_locked<T>(&self, copy: impl FnOnce() -> T) -> T {
        let _turn = self.0.variable_lock.lock();
        copy()
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        let owned = (self.raw, std::mem::take(&mut self.image));
        self.device.release_when_idle(Box::new(move || {
            let (raw, _image) = owned;
            // SAFETY: nothing has the handle any more, and its kernels are over.
            _ = unsafe { sys::hipModuleUnload(raw.0) };
        }));
    }
}

impl Function {
    /// Queues the kernel on `stream`. The launchers that `hip-build` generates call this, with
    /// typed arguments.
    ///
    /// # Safety
    ///
    /// - `arguments` holds one pointer for each parameter, to a value of that parameter's type.
    ///   The values are copied before this returns.
    /// - The kernel stays within the memory that it is given, writes only where it may, and has no
    ///   data race among its threads.
    /// - Memory that it reaches by other means than buffers of `stream` (raw pointers, device
    ///   variables) stays valid, and untouched by other streams, until the kernel is over. If the
    ///   launch is captured, that goes for every replay.
    #[inline]
    pub unsafe fn launch(
        &self,
        stream: &Stream,
        launch: Launch,
        arguments: &mut [*mut c_void],
    ) -> Result<()> {
        self.module.use_on(stream, "kernel")?;
        if launch.is_empty() {
            return Ok(());
        }
        let Launch { grid, block, shared_bytes, is_cooperative } = launch;
        let (stream, arguments) = (stream.handle()?, arguments.as_mut_ptr());
        // SAFETY: the handles are alive, and the caller vouches for the rest.
        #[rustfmt::skip]
        let code = unsafe {
            if is_cooperative {
                sys::hipModuleLaunchCooperativeKernel(
                    self.raw, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                    shared_bytes, stream, arguments,
                )
            } else {
                sys::hipModuleLaunchKernel(
                    self.raw, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                    shared_bytes, stream, arguments, null_mut(),
                )
            }
        };
        if code == sys::hipSuccess { Ok(()) } else { Err(self.refused(launch, code)) }
    }

    /// The name that the kernel was found by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The module that holds the kernel.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The most dynamic shared memory that a block of this kernel can have.
    pub fn max_shared_bytes(&self) -> usize {
        self.max_shared_bytes
    }

    /// The largest block that the kernel's registers and launch bounds allow.
    pub fn max_threads_per_block(&self) -> Result<u32> {
        self.attribute(sys::HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK).map(|n| n as u32)
    }

    /// How many blocks of `threads`, with `shared_bytes` each, fit on a multiprocessor at once.
    pub fn occupancy(&self, threads: u32, shared_bytes: usize) -> Result<u32> {
        self.module.device().select()?;
        let threads = threads.try_into().unwrap_or(i32::MAX);
        // SAFETY: the function is alive.
        unsafe {
            call!(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
                _,
                self.raw,
                threads,
                shared_bytes
            ))
        }
        .map(|blocks| blocks as u32)
    }

    /// Reads any attribute, such as [`sys::HIP_FUNC_ATTRIBUTE_NUM_REGS`].
    pub fn attribute(&self, attribute: sys::hipFunction_attribute) -> Result<i32> {
        self.module.device().select()?;
        // SAFETY: the function is alive.
        unsafe { call!(hipFuncGetAttribute(_, attribute, self.raw)) }
    }

    /// The HIP handle, valid while the module is loaded.
    pub fn as_raw(&self) -> sys::hipFunction_t {
        self.raw
    }

    /// Some devices keep most of their shared memory behind an opt-in. Raising the limit costs
    /// launches nothing, since occupancy depends on what each one asks for.
    fn unlock_shared_memory(&mut self) -> Result<()> {
        let limits = self.module.device().properties();
        let declared = self.attribute(sys::HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as usize;
        self.max_shared_bytes = limits.max_shared_bytes.saturating_sub(declared);
        if limits.max_shared_bytes == limits.max_static_shared_bytes {
            return Ok(());
        }
        let (limit, bytes) =
            (sys::hipFuncAttributeMaxDynamicSharedMemorySize, self.max_shared_bytes);
        // SAFETY: the function is alive.
        unsafe { call!(hipFuncSetAttribute(self.raw.cast(), limit, bytes as i32)) }
    }

    #[cold]
    fn refused(&self, launch: Launch, code: sys::hipError_t) -> Error {
        Error::Launch {
            kernel: self.name.to_string(),
            launch,
            code,
            detail: sys::take_error_detail(),
        }
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Module({:p} on device {})", self.as_raw(), self.device().ordinal())
    }
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Function").field(&self.name).field(&self.module).finish()
    }
}
