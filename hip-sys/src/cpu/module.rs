//! Modules, their kernels, and launches.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_int, c_void};
use std::slice;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, Mutex};

use super::error::{Failure, explain};
use super::executor::{self, Call, Kernel, Limit, MAX_SHARED_BYTES, Shape, Variable};
use super::handles::{Handles, handle};
use super::properties::MAX_THREADS_PER_CORE;
use super::stream::{self, Work};
use super::sync::lock;
use super::{Cpu, memory};
use crate::backend::{Arguments, Launch, Modules, Result};
use crate::*;

static MODULES: Handles<Module> = Handles::new();
static FUNCTIONS: Handles<Function> = Handles::new();

struct Module {
    code: executor::Module,
    /// The handles given out so far.
    functions: Mutex<Vec<(CString, usize)>>,
    /// The addresses given out so far.
    variables: Mutex<BTreeSet<usize>>,
}

struct Function {
    kernel: Kernel,
    max_dynamic_shared_bytes: AtomicI32,
    /// Only reported.
    carveout: AtomicI32,
}

/// A launch that has passed every check, with its own copy of the arguments. It keeps its module
/// loaded.
#[derive(Clone)]
pub(super) struct KernelLaunch {
    call: Call,
    shape: Shape,
    priority: c_int,
}

impl Function {
    fn new(kernel: Kernel) -> Self {
        let max_dynamic_shared_bytes = AtomicI32::new(MAX_SHARED_BYTES as c_int);
        Self { kernel, max_dynamic_shared_bytes, carveout: AtomicI32::new(-1) }
    }

    fn max_dynamic_shared_bytes(&self) -> usize {
        self.max_dynamic_shared_bytes.load(Ordering::Relaxed) as usize
    }

    fn blocks_per_core(&self, threads: u32, shared_bytes: usize) -> u32 {
        if threads > self.kernel.max_threads() || shared_bytes > self.max_dynamic_shared_bytes() {
            return 0;
        }
        let by_memory = (MAX_SHARED_BYTES / shared_bytes.max(1)) as u32;
        executor::COOPERATIVE_BLOCKS_PER_CORE.min(MAX_THREADS_PER_CORE / threads).min(by_memory)
    }

    fn check(&self, call: &Call, shape: &Shape) -> std::result::Result<(), Limit> {
        call.check(shape)?;
        if shape.shared_bytes > self.max_dynamic_shared_bytes() {
            return Err(Limit::SharedMemory);
        }
        if shape.cooperative {
            let each = self.blocks_per_core(shape.block.iter().product(), shape.shared_bytes);
            if shape.grid.iter().product::<u32>() > each * executor::cores() as u32 {
                return Err(Limit::Cooperative);
            }
        }
        Ok(())
    }
}

impl KernelLaunch {
    pub(super) fn new(launch: &Launch) -> Result<Self> {
        let function = FUNCTIONS.get(launch.function)?;
        let kernel = &function.kernel;
        let refuse = |code, why: &str| explain(code, format_args!("{:?}: {why}", kernel.name()));
        // SAFETY: the caller of the launch vouches for its arguments.
        let call = unsafe {
            match launch.arguments {
                Arguments::Pointers(pointers) => kernel.bind(pointers),
                Arguments::Packed { bytes, size } => {
                    kernel.bind_packed(slice::from_raw_parts(bytes.cast(), size))
                }
            }
        };
        let call = call.ok_or_else(|| refuse(hipErrorInvalidValue, "arguments are missing"))?;
        let Launch { grid, block, cooperative, .. } = *launch;
        let shared_bytes = launch.shared_bytes as usize;
        let shape = Shape { grid, block, shared_bytes, cooperative, max_workers: usize::MAX };
        function.check(&call, &shape).map_err(|limit| match limit {
            Limit::Configuration => refuse(hipErrorInvalidConfiguration, "the grid is too large"),
            Limit::SharedMemory => refuse(hipErrorInvalidValue, "too much shared memory"),
            Limit::LaunchBounds => {
                refuse(hipErrorInvalidValue, "the block exceeds its __launch_bounds__")
            }
            Limit::Cooperative => {
                refuse(hipErrorCooperativeLaunchTooLarge, "more blocks than can run at once")
            }
        })?;
        Ok(Self { call, shape, priority: 0 })
    }

    pub(super) fn run(&self) -> std::result::Result<(), Failure> {
        // SAFETY: the caller of the launch vouched for the kernel and its arguments.
        stream::in_turn(self.priority, || unsafe { self.call.run(&self.shape) }).map_err(|fault| {
            // As a GPU's driver does, since C programs can ask only for the code.
            eprintln!("{fault}");
            fault.into()
        })
    }
}

/// Finds the kernel that a C++ program names by its address, which then is its handle too.
pub(super) unsafe extern "C" fn resolve_function(
    function: *mut hipFunction_t,
    address: *const c_void,
) -> hipError_t {
    if FUNCTIONS.get(address.cast_mut()).is_err() {
        let Some(kernel) = Kernel::at(address) else { return hipErrorInvalidDeviceFunction };
        FUNCTIONS.insert_as::<()>(address.addr(), Arc::new(Function::new(kernel)));
    }
    // SAFETY: the front passes a place for the answer.
    unsafe { function.write(handle(address.addr())) };
    hipSuccess
}

/// Finds the device variable that a C++ program names by its address, which is also the device's.
pub(super) unsafe extern "C" fn resolve_variable(
    address: *mut *mut c_void,
    size: *mut usize,
    symbol: *const c_void,
) -> hipError_t {
    let variable = Variable::containing(symbol).filter(|it| it.address == symbol.addr());
    let Some(variable) = variable else { return hipErrorInvalidSymbol };
    // SAFETY: the front passes places for the answer.
    unsafe {
        address.write(symbol.cast_mut());
        size.write(variable.size);
    }
    hipSuccess
}

impl Modules for Cpu {
    fn load_module(image: *const c_void) -> Result<hipModule_t> {
        // SAFETY: the caller passes a whole image, which states its own size.
        let bytes = unsafe {
            let size = executor::image_size(image.cast());
            size.map(|size| slice::from_raw_parts(image.cast(), size))
        };
        let code = bytes
            .ok_or_else(|| "it is not a code object for the CPU platform".to_owned())
            .and_then(executor::Module::load)
            .map_err(|cause| explain(hipErrorInvalidImage, cause))?;
        Ok(MODULES.insert(Module {
            code,
            functions: Mutex::default(),
            variables: Mutex::default(),
        }))
    }

    fn unload_module(module: hipModule_t) -> Result {
        let module = MODULES.remove(module)?;
        memory::withdraw_variables(&lock(&module.variables))?;
        for (_, id) in lock(&module.functions).drain(..) {
            FUNCTIONS.remove::<()>(handle(id))?;
        }
        Ok(())
    }

    fn function(module: hipModule_t, name: &CStr) -> Result<hipFunction_t> {
        let module = MODULES.get(module)?;
        let mut functions = lock(&module.functions);
        if let Some(&(_, id)) = functions.iter().find(|(known, _)| **known == *name) {
            return Ok(handle(id));
        }
        let kernel = module.code.kernel(name).ok_or(hipErrorNotFound)?;
        let function: hipFunction_t = FUNCTIONS.insert(Function::new(kernel));
        functions.push((name.into(), function.addr()));
        Ok(function)
    }

    fn variable(module: hipModule_t, name: &CStr) -> Result<(*mut c_void, usize)> {
        let module = MODULES.get(module)?;
        let variable = module.code.variable(name).ok_or(hipErrorNotFound)?;
        lock(&module.variables).insert(variable.address);
        Ok((memory::publish_variable(&variable), variable.size))
    }

    fn function_attributes(function: hipFunction_t) -> Result<hipFuncAttributes> {
        let function = FUNCTIONS.get(function)?;
        Ok(hipFuncAttributes {
            maxThreadsPerBlock: function.kernel.max_threads() as c_int,
            maxDynamicSharedSizeBytes: function.max_dynamic_shared_bytes() as c_int,
            preferredShmemCarveout: function.carveout.load(Ordering::Relaxed),
            ..Default::default()
        })
    }

    fn set_function_attribute(
        function: hipFunction_t,
        what: hipFuncAttribute,
        to: c_int,
    ) -> Result {
        let function = FUNCTIONS.get(function).or(Err(hipErrorInvalidDeviceFunction))?;
        if what == hipFuncAttributePreferredSharedMemoryCarveout {
            function.carveout.store(to, Ordering::Relaxed);
        } else if to <= MAX_SHARED_BYTES as c_int {
            function.max_dynamic_shared_bytes.store(to, Ordering::Relaxed);
        } else {
            return Err(explain(hipErrorInvalidValue, "a block cannot have so much shared memory"));
        }
        Ok(())
    }

    fn occupancy(function: hipFunction_t, threads: c_int, shared_bytes: usize) -> Result<c_int> {
        Ok(FUNCTIONS.get(function)?.blocks_per_core(threads as u32, shared_bytes) as c_int)
    }

    fn launch(launch: &Launch, stream: hipStream_t) -> Result {
        let (stream, mut launch) = (stream::resolve(stream)?, KernelLaunch::new(launch)?);
        launch.shape.max_workers = stream.max_cores();
        launch.priority = stream.priority;
        stream.enqueue(Work::Kernel(launch))
    }
}
