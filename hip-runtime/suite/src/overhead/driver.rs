//! The baseline: the CUDA driver's own entry points, with nothing in between.

use std::ffi::c_void;

use anyhow::{Result, ensure};

type Handle = *mut c_void;

macro_rules! driver {
    ($($method:ident = $symbol:ident($($name:ident: $type:ty),*);)*) => {
        pub(crate) struct Driver {
            $($method: unsafe extern "C" fn($($type),*) -> i32,)*
            _library: libloading::Library,
        }

        #[allow(clippy::too_many_arguments, reason = "these are the driver's signatures")]
        impl Driver {
            pub(crate) fn load() -> Result<Self> {
                // SAFETY: this is the driver, and these are its signatures.
                unsafe {
                    let library = libloading::Library::new("libcuda.so.1")?;
                    Ok(Self { $($method: *library.get(stringify!($symbol).as_bytes())?,)* _library: library })
                }
            }

            $(
                #[inline(always)]
                pub(crate) unsafe fn $method(&self, $($name: $type),*) -> Result<()> {
                    // SAFETY: the caller keeps the driver's rules.
                    let status = unsafe { (self.$method)($($name),*) };
                    ensure!(status == 0, "{} returned {status}", stringify!($symbol));
                    Ok(())
                }
            )*
        }
    };
}

driver! {
    launch = cuLaunchKernel(function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32,
        z: u32, shared: u32, stream: Handle, arguments: *mut Handle, extra: *mut Handle);
    launch_graph = cuGraphLaunch(graph: Handle, stream: Handle);
    synchronize = cuStreamSynchronize(stream: Handle);
    allocate = cuMemAllocAsync(address: *mut Handle, bytes: usize, stream: Handle);
    free = cuMemFreeAsync(address: Handle, stream: Handle);
    upload = cuMemcpyHtoDAsync_v2(to: *const u8, from: *const u8, bytes: usize, stream: Handle);
    download = cuMemcpyDtoHAsync_v2(to: *const u8, from: *const u8, bytes: usize, stream: Handle);
    copy = cuMemcpyDtoDAsync_v2(to: *const u8, from: *const u8, bytes: usize, stream: Handle);
    create_event = cuEventCreate(event: *mut Handle, flags: u32);
    destroy_event = cuEventDestroy_v2(event: Handle);
    record = cuEventRecord(event: Handle, stream: Handle);
    await_event = cuEventSynchronize(event: Handle);
}
