//! Just enough OpenCL to run the shapes on PoCL.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, ensure};
use libloading::Library;

use crate::{Inputs, Measurement, Shape, measure};

const PRELUDE: &str = "
#define KERNEL(name) \
    kernel void name(global const float* a, global const float* b, global float* out, int n)
#define GLOBAL global
#define __device__
#define GLOBAL_X get_global_id(0)
#define GLOBAL_Y get_global_id(1)
#define XY(f) ((int2)(f(0), f(1)))
#define threadIdx XY(get_local_id)
#define blockIdx XY(get_group_id)
#define blockDim XY(get_local_size)
#define gridDim XY(get_num_groups)
#define __shared__ local
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define atomicAdd atomic_add
";
const DEVICE_TYPE_CPU: u64 = 2;
const MEM_COPY_HOST_PTR: u64 = 32;
const NONE: *const c_void = null();

type Handle = *mut c_void;

/// Calls an OpenCL function whose parameters have the types of the arguments given.
macro_rules! call {
    ($library:expr, $name:ident($($value:expr => $type:ty),*) -> $result:ty) => {{
        let name = stringify!($name).as_bytes();
        // SAFETY: each use spells out the function's signature from the OpenCL 1.2 specification.
        unsafe { $library.get::<unsafe extern "C" fn($($type),*) -> $result>(name)?($($value),*) }
    }};
    ($library:expr, $name:ident($($value:expr => $type:ty),*)) => {{
        let status = call!($library, $name($($value => $type),*) -> i32);
        ensure!(status == 0, "{} failed with {status}", stringify!($name));
    }};
}

/// Calls a function that makes an object, and whose last parameter receives the status.
macro_rules! create {
    ($library:expr, $name:ident($($value:expr => $type:ty),*)) => {{
        let mut status = 0;
        let handle = call!($library, $name($($value => $type,)* &mut status => &mut i32) -> Handle);
        ensure!(status == 0, "{} failed with {status}", stringify!($name));
        handle
    }};
}

pub(crate) struct Pocl {
    library: Library,
    context: Handle,
    queue: Handle,
    program: Handle,
}

impl Pocl {
    pub(crate) fn new(source: &str) -> Result<Self> {
        // SAFETY: this is the system's OpenCL loader.
        let library =
            unsafe { Library::new("libOpenCL.so.1") }.context("install pocl-opencl-icd")?;
        let (mut platform, mut device) = (null_mut(), null_mut());
        call!(library, clGetPlatformIDs(1 => u32, &mut platform => &mut Handle, NONE => *const c_void));
        call!(library, clGetDeviceIDs(platform => Handle, DEVICE_TYPE_CPU => u64, 1 => u32,
            &mut device => &mut Handle, NONE => *const c_void));
        let context = create!(library, clCreateContext(NONE => *const c_void, 1 => u32,
            &device => &Handle, NONE => *const c_void, NONE => *const c_void));
        let queue =
            create!(library, clCreateCommandQueue(context => Handle, device => Handle, 0 => u64));
        let text = CString::new([PRELUDE, source].concat())?;
        let program = create!(library, clCreateProgramWithSource(context => Handle, 1 => u32,
            &text.as_ptr() => &*const c_char, NONE => *const c_void));
        call!(library, clBuildProgram(program => Handle, 1 => u32, &device => &Handle,
            NONE => *const c_void, NONE => *const c_void, NONE => *const c_void));
        Ok(Self { library, context, queue, program })
    }

    pub(crate) fn run(&self, shape: &Shape, inputs: &Inputs) -> Result<Measurement> {
        let (library, name) = (&self.library, CString::new(shape.name)?);
        let kernel = create!(library, clCreateKernel(self.program => Handle, name.as_ptr() => *const c_char));
        let mut output = vec![0.0_f32; inputs.a.len()];
        let bytes = size_of_val(output.as_slice());
        let mut buffers = Vec::new();
        for (index, values) in (0..).zip([&inputs.a, &inputs.b, &output]) {
            let buffer = create!(library, clCreateBuffer(self.context => Handle,
                MEM_COPY_HOST_PTR => u64, bytes => usize, values.as_ptr() => *const f32));
            call!(library, clSetKernelArg(kernel => Handle, index => u32, 8 => usize, &buffer => &Handle));
            buffers.push(buffer);
        }
        call!(library, clSetKernelArg(kernel => Handle, 3 => u32, 4 => usize, &shape.n => &i32));

        let local = shape.block.map(|size| size as usize);
        let global = [0, 1].map(|axis| shape.grid[axis] as usize * local[axis]);
        let seconds = measure(|| {
            call!(library, clEnqueueNDRangeKernel(self.queue => Handle, kernel => Handle, 2 => u32,
                NONE => *const c_void, &global => &[usize; 2], &local => &[usize; 2], 0 => u32,
                NONE => *const c_void, NONE => *const c_void));
            call!(library, clFinish(self.queue => Handle));
            Ok(())
        })?;
        call!(library, clEnqueueReadBuffer(self.queue => Handle, buffers[2] => Handle, 1 => u32,
            0 => usize, bytes => usize, output.as_mut_ptr() => *mut f32, 0 => u32,
            NONE => *const c_void, NONE => *const c_void));
        for buffer in buffers {
            call!(library, clReleaseMemObject(buffer => Handle));
        }
        Ok(Measurement { seconds, output })
    }
}
