//! Code objects and launches.

use super::*;

impl Modules for Nvidia {
    fn load_module(image: *const c_void) -> Result<hipModule_t> {
        output(|out| cuModuleLoadData(out, image))
    }

    fn unload_module(module: hipModule_t) -> Result {
        cuModuleUnload(module)
    }

    fn function(module: hipModule_t, name: &CStr) -> Result<hipFunction_t> {
        output(|out| cuModuleGetFunction(out, module, name.as_ptr()))
    }

    fn variable(module: hipModule_t, name: &CStr) -> Result<(*mut c_void, usize)> {
        output_pair(|address, size| cuModuleGetGlobal_v2(address, size, module, name.as_ptr()))
    }

    fn function_attributes(function: hipFunction_t) -> Result<hipFuncAttributes> {
        let read = |attribute| output(|out| cuFuncGetAttribute(out, attribute, function));
        Ok(hipFuncAttributes {
            binaryVersion: read(HIP_FUNC_ATTRIBUTE_BINARY_VERSION)?,
            cacheModeCA: read(HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA)?,
            constSizeBytes: read(HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES)? as usize,
            localSizeBytes: read(HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)? as usize,
            maxDynamicSharedSizeBytes: read(HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES)?,
            maxThreadsPerBlock: read(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            numRegs: read(HIP_FUNC_ATTRIBUTE_NUM_REGS)?,
            preferredShmemCarveout: read(HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT)?,
            ptxVersion: read(HIP_FUNC_ATTRIBUTE_PTX_VERSION)?,
            sharedSizeBytes: read(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)? as usize,
        })
    }

    fn set_function_attribute(
        function: hipFunction_t,
        what: hipFuncAttribute,
        to: c_int,
    ) -> Result {
        cuFuncSetAttribute(function, what, to)
    }

    fn occupancy(function: hipFunction_t, threads: c_int, shared_bytes: usize) -> Result<c_int> {
        output(|out| {
            cuOccupancyMaxActiveBlocksPerMultiprocessor(out, function, threads, shared_bytes)
        })
    }

    #[inline]
    fn launch(launch: &Launch, stream: hipStream_t) -> Result {
        let Launch {
            function, grid: [gx, gy, gz], block: [bx, by, bz], shared_bytes: shared, ..
        } = *launch;
        with_arguments(launch.arguments, |pointers, extra| match launch.cooperative {
            false => {
                cuLaunchKernel(function, gx, gy, gz, bx, by, bz, shared, stream, pointers, extra)
            }
            true => cuLaunchCooperativeKernel(
                function, gx, gy, gz, bx, by, bz, shared, stream, pointers,
            ),
        })
    }
}

/// Gives `call` the driver's `kernelParams` and `extra`. Its list has HIP's keys, but ends in null.
#[inline]
pub(super) fn with_arguments(
    arguments: Arguments,
    call: impl FnOnce(*mut *mut c_void, *mut *mut c_void) -> Result,
) -> Result {
    match arguments {
        Arguments::Pointers(pointers) => call(pointers, null_mut()),
        Arguments::Packed { bytes, mut size } => {
            let size = (&raw mut size).cast();
            let mut extra = [
                HIP_LAUNCH_PARAM_BUFFER_POINTER,
                bytes,
                HIP_LAUNCH_PARAM_BUFFER_SIZE,
                size,
                null_mut(),
            ];
            call(null_mut(), extra.as_mut_ptr())
        }
    }
}
