//! What only the NVIDIA platform does. It is a process of its own, and runs one test at a time,
//! because it resets its context.

// Every call is given live handles, and buffers of the sizes that it names.
#![allow(clippy::undocumented_unsafe_blocks)]

mod graphs;

use cudarc::driver::{CudaContext, DevicePtr, sys as cu};
use hip_sys::*;
use std::collections::BTreeSet;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::{Mutex, MutexGuard, PoisonError};

fn gpu() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    assert_eq!(platform().unwrap(), Platform::Nvidia);
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

#[track_caller]
fn ok(status: hipError_t) {
    assert_eq!(status, hipSuccess, "{status}");
}

#[track_caller]
fn get<T: Default>(call: impl FnOnce(*mut T) -> hipError_t) -> T {
    let mut value = T::default();
    ok(call(&mut value));
    value
}

fn zeros(size: usize) -> *mut c_void {
    let address = get(|out| unsafe { hipMalloc(out, size) });
    ok(unsafe { hipMemset(address, 0, size) });
    ok(unsafe { hipDeviceSynchronize() });
    address
}

fn read<T: Default + Copy, const N: usize>(from: *const c_void) -> [T; N] {
    let mut values = [T::default(); N];
    ok(unsafe {
        hipMemcpy(values.as_mut_ptr().cast(), from, size_of_val(&values), hipMemcpyDefault)
    });
    values
}

fn kernel(name: &CStr) -> hipFunction_t {
    let image = concat!(include_str!("kernels.ptx"), "\0");
    let module = get(|out| unsafe { hipModuleLoadData(out, image.as_ptr().cast()) });
    get(|out| unsafe { hipModuleGetFunction(out, module, name.as_ptr()) })
}

/// Runs blocks of one thread with packed arguments, and waits.
fn run<T>(name: &CStr, blocks: u32, stream: hipStream_t, mut arguments: T) -> hipError_t {
    let (bytes, size) = ((&raw mut arguments).cast(), &mut size_of::<T>() as *mut usize);
    let mut extra = [
        HIP_LAUNCH_PARAM_BUFFER_POINTER,
        bytes,
        HIP_LAUNCH_PARAM_BUFFER_SIZE,
        size.cast(),
        HIP_LAUNCH_PARAM_END,
    ];
    unsafe {
        let kernel = kernel(name);
        ok(hipModuleLaunchKernel(
            kernel,
            blocks,
            1,
            1,
            1,
            1,
            1,
            0,
            stream,
            null_mut(),
            extra.as_mut_ptr(),
        ));
        hipDeviceSynchronize()
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn streams_and_memory_are_shared_with_cuda_code() {
    let _turn = gpu();
    let stream = CudaContext::new(0).unwrap().new_stream().unwrap();
    let theirs = stream.alloc_zeros::<u8>(4).unwrap();
    let address = theirs.device_ptr(&stream).0 as *mut c_void;
    ok(unsafe { hipMemsetAsync(address, 7, 4, stream.cu_stream().cast()) });
    assert_eq!(stream.clone_dtoh(&theirs).unwrap(), [7; 4]);

    // Ours outlives their hold on the context, and their taking it off the thread.
    let ours = zeros(4);
    drop((theirs, stream));
    unsafe { cu::cuCtxSetCurrent(null_mut()) }.result().unwrap();
    ok(unsafe { hipMemset(ours, 9, 4) });
    assert_eq!(read::<u8, 4>(ours), [9; 4]);
}

#[test]
#[ignore = "needs an NVIDIA GPU with at least 64 multiprocessors"]
fn masked_streams_run_on_their_own_multiprocessors() {
    let _turn = gpu();
    let used_by = |wanted: &[u32]| unsafe {
        let stream =
            get(|out| hipExtStreamCreateWithCUMask(out, wanted.len() as u32, wanted.as_ptr()));
        assert_eq!(get(|out| hipStreamGetDevice(stream, out)), 0);
        let granted: [u32; 8] =
            get(|out: *mut [u32; 8]| hipExtStreamGetCUMask(stream, 8, out.cast()));
        let flags = zeros(256 * 4);
        ok(run(c"mark_multiprocessor", 1 << 16, stream, flags));
        ok(hipStreamDestroy(stream));

        let flags = read::<u32, 256>(flags);
        let used: BTreeSet<_> = (0..256).filter(|&n| flags[n] == 1).collect();
        assert_eq!(used.len() as u32, granted.map(u32::count_ones).iter().sum(), "{granted:x?}");
        assert_eq!(granted[0] & wanted[0], wanted[0]);
        used
    };
    let (first, second) = (used_by(&[1]), used_by(&[0xffff_0000, 0xff]));
    assert!(first.is_disjoint(&second), "{first:?} {second:?}");
    assert!(first.len() <= 8 && second.len() == 24, "{first:?} {second:?}");
    assert!(used_by(&[0]).len() >= 64);

    let count =
        unsafe { get(|out| hipDeviceGetAttribute(out, hipDeviceAttributeMultiprocessorCount, 0)) };
    let mut first_and_last = vec![0; (count as usize).div_ceil(32)];
    first_and_last[0] = 1;
    first_and_last[(count as usize - 1) / 32] |= 1 << ((count - 1) % 32);
    assert!(used_by(&first_and_last).len() > first.len());
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn textures_sample_arrays_and_pitched_memory() {
    #[repr(C)]
    struct Sample(*mut c_void, hipTextureObject_t, [f32; 2]);

    let _turn = gpu();
    let out = zeros(4);
    let sample = |texture, at| {
        ok(run(c"sample", 1, null_mut(), Sample(out, texture, at)));
        read::<f32, 1>(out)[0]
    };
    let texels = [1.0f32, 3.0, 10.0, 30.0];
    let texels = texels.as_ptr().cast();
    let format = hipChannelFormatDesc { x: 32, y: 0, z: 0, w: 0, f: hipChannelFormatKindFloat };
    unsafe {
        let array = get(|out| hipMallocArray(out, &format, 2, 2, 0));
        ok(hipMemcpyToArray(array, 0, 0, texels, 16, hipMemcpyHostToDevice));
        let mut resource = hipResourceDesc { resType: hipResourceTypeArray, ..Default::default() };
        resource.res.array.array = array;
        let sampling = hipTextureDesc {
            addressMode: [hipAddressModeClamp; 3],
            filterMode: hipFilterModeLinear,
            ..Default::default()
        };
        let texture = get(|out| hipCreateTextureObject(out, &resource, &sampling, null()));
        assert_eq!([[1.0, 0.5], [9.0, 9.0]].map(|at| sample(texture, at)), [2.0, 30.0]);
        ok(hipDestroyTextureObject(texture));

        let mut pitch = 0;
        let rows = get(|out| hipMallocPitch(out, &mut pitch, 8, 2));
        ok(hipMemcpy2D(rows, pitch, texels, 8, 8, 2, hipMemcpyHostToDevice));
        let mut reference = textureReference { normalized: 1, ..Default::default() };
        ok(hipBindTexture2D(null_mut(), &raw mut reference, rows, &format, 2, 2, pitch));
        assert_eq!(sample(reference.textureObject, [1.25, 0.75]), 10.0, "it wraps");
        ok(hipUnbindTexture(&raw mut reference));
        assert!(reference.textureObject.is_null());
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_reset_frees_memory_and_leaves_every_thread_a_working_device() {
    let _turn = gpu();
    let before = zeros(4);
    std::thread::spawn(|| ok(unsafe { hipDeviceReset() })).join().unwrap();
    let described = get(|out| unsafe { hipPointerGetAttributes(out, before) });
    assert_eq!(described.type_, hipMemoryTypeUnregistered);
    assert_eq!(read::<u8, 4>(zeros(4)), [0; 4]);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn managed_memory_reports_its_advice() {
    let _turn = gpu();
    unsafe {
        let address = get(|out| hipMallocManaged(out, 4096, hipMemAttachGlobal));
        let read_mostly = || {
            get(|out: *mut i32| {
                hipMemRangeGetAttribute(
                    out.cast(),
                    4,
                    hipMemRangeAttributeReadMostly,
                    address,
                    4096,
                )
            })
        };
        assert_eq!(read_mostly(), 0);
        ok(hipMemAdvise(address, 4096, hipMemAdviseSetReadMostly, 0));
        assert_eq!(read_mostly(), 1);
        ok(hipFree(address));
    }
}
