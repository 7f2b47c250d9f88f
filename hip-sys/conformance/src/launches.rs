//! Modules, launches and faults.

use std::ffi::c_void;
use std::ptr::{self, null_mut};

use hip_sys::*;

use crate::support::*;

tests![
    every_thread_gets_its_coordinates,
    arguments_are_copied_with_their_alignment,
    arguments_may_be_packed,
    shared_memory_is_sized_at_launch,
    limits_are_enforced,
    launch_bounds_are_enforced,
    each_module_has_its_own_variables,
    bad_modules_are_refused,
    cooperative_grids_are_resident,
    launches_do_not_allocate: OwnProcess,
    failed_assertions_are_reported: OwnProcess,
];

#[repr(C)]
struct Mixed(i8, f64);

/// Launches any shape on the null stream.
fn try_launch(
    function: hipFunction_t,
    [[gx, gy, gz], [bx, by, bz]]: [[u32; 3]; 2],
    shared_bytes: u32,
    arguments: *mut *mut c_void,
) -> hipError_t {
    let (on, extra) = (NULL_STREAM, null_mut());
    call!(hipModuleLaunchKernel(
        function,
        gx,
        gy,
        gz,
        bx,
        by,
        bz,
        shared_bytes,
        on,
        arguments,
        extra
    ))
}

fn every_thread_gets_its_coordinates() {
    let (grid, block) = ([3, 2, 4], [5, 3, 2]);
    let digits = |[x, y, z]: [u32; 3]| {
        (0..x * y * z).map(move |at| (at / x / y) << 8 | (at / x % y) << 4 | (at % x))
    };
    let expected =
        Vec::from_iter(digits(grid).flat_map(|b| digits(block).map(move |t| b << 12 | t)));
    let out = device_memory(4 * expected.len());
    assert_eq!(try_launch(kernel(c"coordinates"), [grid, block], 0, arguments![*out]), hipSuccess);
    assert_eq!(download::<u32>(*out, expected.len()), expected);
}

fn arguments_are_copied_with_their_alignment() {
    let (sum, out, stream) = (kernel(c"sum_arguments"), device_memory(8), stream(hipStreamDefault));
    let mut mixed = Mixed(4, 8.0);
    let gate = Gate::on(*stream);
    launch(sum, [1, 1], *stream, arguments![1i8, *out, 2i16, mixed, 0.5f32]);
    // SAFETY: it is a live local. The write is volatile only so that it is not optimized away.
    unsafe { ptr::write_volatile(&mut mixed.1, 0.0) };
    drop(gate);
    assert_eq!(download::<f64>(*out, 1), [15.5]);
}

fn arguments_may_be_packed() {
    #[repr(C)]
    struct Packed(i8, *mut c_void, i16, Mixed, f32);

    let (sum, out) = (kernel(c"sum_arguments"), device_memory(8));
    let mut packed = Packed(1, *out, 2, Mixed(4, 8.0), 0.5);
    let mut size = std::mem::offset_of!(Packed, 4) + size_of::<f32>();
    let mut extra = [
        HIP_LAUNCH_PARAM_BUFFER_POINTER,
        (&raw mut packed).cast(),
        HIP_LAUNCH_PARAM_BUFFER_SIZE,
        (&raw mut size).cast(),
        HIP_LAUNCH_PARAM_END,
    ];
    ok!(hipModuleLaunchKernel(
        sum,
        1,
        1,
        1,
        1,
        1,
        1,
        0,
        NULL_STREAM,
        null_mut(),
        extra.as_mut_ptr()
    ));
    assert_eq!(download::<f64>(*out, 1), [15.5]);
}

fn shared_memory_is_sized_at_launch() {
    let (reverse, values) = (kernel(c"reverse"), upload(&Vec::from_iter(0..100)));
    let run = |bytes| try_launch(reverse, [[1; 3], [100, 1, 1]], bytes, arguments![*values]);
    assert_eq!(run(400), hipSuccess);
    assert_eq!(download::<i32>(*values, 100), Vec::from_iter((0..100).rev()));

    let (attribute, most) =
        (hipFuncAttributeMaxDynamicSharedMemorySize, properties(0).sharedMemPerBlockOptin as u32);
    gives!(hipErrorInvalidValue, hipFuncSetAttribute(reverse.cast(), attribute, most as i32 + 1));
    ok!(hipFuncSetAttribute(reverse.cast(), attribute, most as i32));
    assert_eq!([run(most + 1), run(most)], [hipErrorInvalidValue, hipSuccess]);
    assert_eq!(download::<i32>(*values, 100), Vec::from_iter(0..100));
}

fn limits_are_enforced() {
    let (nothing, one) = (kernel(c"nothing"), [1; 3]);
    let too_tall = properties(0).maxGridSize[1] as u32 + 1;
    for shape in
        [[[0, 1, 1], one], [[1, too_tall, 1], one], [one, [1025, 1, 1]], [one, [32, 32, 2]]]
    {
        assert_eq!(try_launch(nothing, shape, 0, null_mut()), hipErrorInvalidValue, "{shape:?}");
    }
    assert_eq!(try_launch(kernel(c"add"), [one; 2], 0, null_mut()), hipErrorInvalidValue);
    assert_eq!(try_launch(null_mut(), [one; 2], 0, null_mut()), hipErrorInvalidHandle);
    assert_eq!(try_launch(nothing, [one, [32, 32, 1]], 0, null_mut()), hipSuccess);
    ok!(hipDeviceSynchronize());
}

fn launch_bounds_are_enforced() {
    let (bounded, values) = (kernel(c"bounded"), device_memory(4 * 65));
    let attribute = HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK;
    assert_eq!(out!(threads => hipFuncGetAttribute(threads, attribute, bounded)), 64);
    let (mut grid, mut block) = (0, 0);
    ok!(hipModuleOccupancyMaxPotentialBlockSize(&mut grid, &mut block, bounded, 0, 0));
    assert!(block == 64 && grid >= properties(0).multiProcessorCount);
    let run = |threads| try_launch(bounded, [[1; 3], [threads, 1, 1]], 0, arguments![*values]);
    assert_eq!([run(65), run(64)], [hipErrorInvalidValue, hipSuccess]);
}

fn each_module_has_its_own_variables() {
    let [used, untouched] = [code_object(); 2].map(load);
    let variable = |module: hipModule_t, name: &std::ffi::CStr, expected_size: usize| {
        let mut size = 0;
        let address = out!(at => hipModuleGetGlobal(at, &mut size, module, name.as_ptr()));
        assert_eq!(size, expected_size);
        address
    };
    ok!(hipMemcpy(variable(*used, c"factors", 16), source(&[0, 10, 0, 3]), 16, hipMemcpyDefault));
    let function = out!(it => hipModuleGetFunction(it, *used, c"use_variables".as_ptr()));
    launch(function, [1, 1], NULL_STREAM, null_mut());
    assert_eq!(download::<i32>(variable(*used, c"counter", 4), 1), [73]);
    assert_eq!(download::<i32>(variable(*untouched, c"counter", 4), 1), [7]);
    ok!(hipMemset(variable(*used, c"counter", 4), 0, 4));
    assert_eq!(download::<i32>(variable(*used, c"counter", 4), 1), [0]);
}

fn bad_modules_are_refused() {
    let (module, missing) = (load(code_object()), c"missing".as_ptr());
    gives!(hipErrorNotFound, hipModuleGetFunction(&mut null_mut(), *module, missing));
    gives!(hipErrorNotFound, hipModuleGetGlobal(&mut null_mut(), &mut 0, *module, missing));
    gives!(hipErrorFileNotFound, hipModuleLoad(&mut null_mut(), missing));
    gives!(hipErrorInvalidImage, hipModuleLoadData(&mut null_mut(), source(&[0u8; 256])));
    gives!(hipErrorInvalidValue, hipModuleLoadData(&mut null_mut(), null_mut()));
}

fn cooperative_grids_are_resident() {
    let (meet, arrived) = (kernel(c"meet"), upload(&[0u32]));
    let each = out!(it => hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(it, meet, 1024, 0));
    let blocks = (each * properties(0).multiProcessorCount) as u32;
    let run = |blocks| {
        let on = NULL_STREAM;
        call!(hipModuleLaunchCooperativeKernel(
            meet,
            blocks,
            1,
            1,
            1024,
            1,
            1,
            0,
            on,
            arguments![*arrived]
        ))
    };
    assert_eq!([run(blocks + 1), run(blocks)], [hipErrorCooperativeLaunchTooLarge, hipSuccess]);
    assert_eq!(download::<u32>(*arrived, 1), [blocks]);
}

fn launches_do_not_allocate() {
    let (digits, stream) = (Digits::new(), stream(hipStreamDefault));
    let allocations_in_a_round = || {
        let before = ALLOCATIONS.get();
        for _ in 0..100 {
            digits.append(0, *stream);
            ok!(hipStreamSynchronize(*stream));
        }
        ALLOCATIONS.get() - before
    };
    // Starting a thread allocates, and can happen in any one round.
    assert_eq!((0..10).map(|_| allocations_in_a_round()).min(), Some(0));
}

fn failed_assertions_are_reported() {
    let check = kernel(c"require_positive");
    launch(check, [1, 1], NULL_STREAM, arguments![1]);
    ok!(hipDeviceSynchronize());
    launch(check, [1, 1], NULL_STREAM, arguments![0]);
    gives!(hipErrorAssert, hipDeviceSynchronize());
}
