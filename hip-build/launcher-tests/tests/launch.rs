//! Launches each kind of kernel, on whichever platform is present.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each buffer is as long as its kernel needs")]

use std::ptr::null;

use hip_runtime::half::{bf16, f16};
use hip_runtime::{Buffer, Device, Error, Launch, Platform, Pod, Result, Stream};
use launcher_tests::kernels::{self, KERNELS};
use launcher_tests::linked;

fn one() -> Launch {
    Launch::new(1, 1)
}

/// Runs `launch` on a buffer that starts as `initial`, and returns the buffer's contents.
fn run<T: Pod>(
    initial: &[T],
    launch: impl FnOnce(&Stream, &mut Buffer<T>) -> Result<()>,
) -> Result<Vec<T>> {
    let stream = Device::new(0)?.stream()?;
    let mut buffer = stream.upload(initial)?;
    launch(&stream, &mut buffer)?;
    stream.download(&buffer)
}

#[test]
fn scalars_and_vectors_arrive_whole() -> Result<()> {
    let out = run(&[0.0; 8], |s, out| unsafe {
        kernels::scalars(
            s,
            one(),
            true,
            -2i8,
            60_000u16,
            -1i64 << 40,
            5usize,
            -1i16,
            [0.5, 0.25],
            out,
        )
    })?;
    assert_eq!(out, [1.0, -2.0, 60_000.0, -(2f64.powi(40)), 5.0, -1.0, 0.5, 0.25]);
    Ok(())
}

#[test]
fn half_types() -> Result<()> {
    let out = run(&[[0.0; 4]], |s, out| unsafe {
        kernels::widen(s, one(), f16::from_f32(1.5), &s.upload(&[bf16::from_f32(-2.0)])?, out)
    })?;
    assert_eq!(out, [[1.5, -2.0, 3.0, 4.0]]);
    Ok(())
}

#[test]
fn structs_by_value_and_by_pointer() -> Result<()> {
    #[derive(Clone, Copy)]
    #[repr(C)]
    struct Affine(f32, f64);
    let second = [[u64::from(10f32.to_bits()), 0.5f64.to_bits()]];
    let out = run(&[3.0], |s, x| unsafe {
        kernels::apply(s, one(), Affine(2.0, 1.0), &s.upload(&second)?, x)
    })?;
    assert_eq!(out, [70.5]);
    Ok(())
}

#[test]
fn null_and_foreign_pointers() -> Result<()> {
    assert_eq!(run(&[9], |s, out| unsafe { kernels::is_null(s, one(), null::<u8>(), out) })?, [1]);
    assert_eq!(
        run(&[9], |s, out| unsafe { kernels::is_null(s, one(), out.as_ptr(), out.as_mut_ptr()) })?,
        [0]
    );
    Ok(())
}

#[test]
fn macros_namespaces_and_clashing_names() -> Result<()> {
    assert_eq!(run(&[0], |s, out| unsafe { kernels::constant_int(s, one(), out) })?, [7]);
    assert_eq!(run(&[0.0], |s, out| unsafe { kernels::constant_float(s, one(), out) })?, [0.5]);
    assert_eq!(run(&[0], |s, out| unsafe { kernels::shapes::hidden(s, one(), out) })?, [11]);
    assert_eq!(run(&[0], |s, out| unsafe { kernels::match_(s, one(), 5, 2, 0, out) })?, [3]);
    assert_eq!(run(&[0], |s, out| unsafe { kernels::types::twin(s, one(), out) })?, [1]);
    assert_eq!(run(&[0], |s, out| unsafe { kernels::names::twin(s, one(), out) })?, [2]);
    Ok(())
}

#[test]
fn template_instances() -> Result<()> {
    let two = Launch::new(1, 2);
    assert_eq!(
        run(&[0.0; 2], |s, out| unsafe { kernels::shapes::fill_f32(s, two, out) })?,
        [3.0; 2]
    );
    assert_eq!(run(&[0; 2], |s, out| unsafe { kernels::shapes::fill_u8(s, two, out) })?, [255; 2]);
    assert_eq!(run(&[0; 2], |s, out| unsafe { kernels::shapes::fill_int_9(s, two, out) })?, [9; 2]);
    assert_eq!(
        run(&[0], |s, out| unsafe { kernels::sum3(s, one(), out, 1, 20i16, 300i64) })?,
        [321]
    );
    assert_eq!(run(&[0], |s, out| unsafe { kernels::pick_left(s, one(), out) })?, [1]);
    assert_eq!(run(&[0], |s, out| unsafe { kernels::pick_right(s, one(), out) })?, [2]);
    Ok(())
}

#[test]
fn standard_headers() -> Result<()> {
    let stream = Device::new(0)?.stream()?;
    let (mut integers, mut reals) = (stream.zeros(4)?, stream.upload(&[2.0; 4])?);
    unsafe { kernels::library(&stream, one(), &mut integers, &mut reals)? };
    assert_eq!(stream.download(&integers)?, [i64::MIN, 65535, i32::MIN.into(), 1]);
    assert_eq!(
        stream.download(&reals)?,
        [2f64.sqrt(), f32::MIN.into(), f64::EPSILON, std::f64::consts::PI]
    );
    Ok(())
}

#[test]
fn definitions_are_per_platform_and_stay_text() -> Result<()> {
    let stream = Device::new(0)?.stream()?;
    let (mut number, mut text) = (stream.zeros(1)?, stream.zeros(16)?);
    unsafe { kernels::settings(&stream, one(), &mut number, &mut text)? };
    let order = [Platform::Cpu, Platform::Nvidia, Platform::Amd];
    assert_eq!(order[stream.download(&number)?[0] as usize - 1], stream.device().platform());
    assert_eq!(stream.download(&text)?, b"two words; $HOME");
    Ok(())
}

#[test]
fn host_code_beside_a_kernel_is_left_out() -> Result<()> {
    assert_eq!(run(&[0], |s, out| unsafe { kernels::beside_host_code(s, one(), out) })?, [1]);
    Ok(())
}

#[test]
fn device_variables() -> Result<()> {
    let out = run(&[2.0; 4], |s, x| {
        kernels::weights(s.device())?.write(s, &[1.0, 2.0, 3.0, 4.0])?;
        unsafe { kernels::weigh(s, Launch::new(1, 4), x)? };
        assert_eq!(kernels::state::calls(s.device())?.read(s)?, 9);
        Ok(())
    })?;
    assert_eq!(out, [2.0, 4.0, 6.0, 8.0]);
    Ok(())
}

#[test]
fn files_share_functions_and_variables() -> Result<()> {
    let out = run(&[1], |s, x| unsafe {
        linked::call_across(s, one(), &mut *x)?;
        linked::set_offset(s, one(), 1000)?;
        linked::call_across(s, one(), x)
    })?;
    assert_eq!(out, [1321]);
    Ok(())
}

#[test]
fn launches_by_name_are_checked() -> Result<()> {
    let saxpy = KERNELS.kernel("saxpy")?;
    let out = run(&[10f32], |s, y| unsafe {
        let x = s.upload(&[3f32])?;
        let wrong_type =
            saxpy.call(s).value(&2f64).reads(&x).writes(&mut *y).value(&1u32).launch(one());
        let expected =
            "takes (f32, *const f32, *mut f32, u32), but the call passes f64 as argument 1";
        assert!(wrong_type.unwrap_err().to_string().contains(expected));
        let too_few = saxpy.call(s).value(&2f32).reads(&x).writes(&mut *y).launch(one());
        assert!(matches!(too_few, Err(Error::Signature { .. })));
        let read_only = saxpy.call(s).value(&2f32).reads(&x).reads(&*y).value(&1u32).launch(one());
        assert!(matches!(read_only, Err(Error::Signature { .. })));
        saxpy.call(s).value(&2f32).reads(&x).writes(y).value(&1u32).launch(one())
    })?;
    assert_eq!(out, [16.0]);
    assert!(matches!(KERNELS.kernel("weights"), Err(Error::NotFound { .. })));
    for kernel in KERNELS.kernels() {
        assert_eq!(KERNELS.kernel(kernel.name())?.name(), kernel.name());
    }
    Ok(())
}

#[test]
fn a_kernel_runs_only_where_it_was_built() -> Result<()> {
    let device = Device::new(0)?;
    for (name, home) in [("cpu_only", Platform::Cpu), ("from_cuda", Platform::Nvidia)] {
        match KERNELS.kernel(name).and_then(|kernel| kernel.function(&device)) {
            Ok(_) => assert_eq!(device.platform(), home),
            Err(Error::KernelAbsent { .. } | Error::NotFound { .. }) => {
                assert_ne!(device.platform(), home)
            }
            Err(other) => return Err(other),
        }
    }
    Ok(())
}

/// PTX for an older GPU is what a newer one falls back on, so it must hold the same symbols.
#[test]
fn every_image_holds_its_kernels() {
    for target in KERNELS.targets() {
        let saxpy = KERNELS.kernel("saxpy").unwrap();
        assert!(saxpy.symbols().any(|(image, _)| image.target() == *target), "{target}");
    }
    for (image, symbol) in KERNELS.kernels().flat_map(|kernel| kernel.symbols()) {
        let holds = image.bytes().windows(symbol.len()).any(|window| window == symbol.as_bytes());
        assert!(holds, "{symbol} is not in {} for {}", image.source(), image.target());
    }
}
