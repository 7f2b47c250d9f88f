//! The spellings of `memset`.

use super::*;
use Order::{Blocking, Stream};

pub(super) fn install<B: Backend>(table: &mut Table) {
    // Each pair is a blocking function and its twin on a stream. `$C` is the value's type in C.
    macro_rules! install_for {
        ($Element:ty, $C:ty, $($run:ident $run_async:ident)+, $rows:ident $rows_async:ident) => {
            $(
                table.$run = entry(|to, value: $C, count| {
                    fill::<B>(block(to, 0, value as $Element, count, 1), Blocking)
                });
                table.$run_async = entry(|to, value: $C, count, on| {
                    fill::<B>(block(to, 0, value as $Element, count, 1), Stream(on))
                });
            )+
            table.$rows = entry(|to, pitch, value: $C, width, height| {
                fill::<B>(block(to, pitch, value as $Element, width, height), Blocking)
            });
            table.$rows_async = entry(|to, pitch, value: $C, width, height, on| {
                fill::<B>(block(to, pitch, value as $Element, width, height), Stream(on))
            });
        };
    }
    install_for!(u8, c_int, hipMemset hipMemsetAsync, hipMemset2D hipMemset2DAsync);
    install_for!(u8, u8, hipMemsetD8 hipMemsetD8Async, hipMemsetD2D8 hipMemsetD2D8Async);
    install_for!(u16, u16, hipMemsetD16 hipMemsetD16Async, hipMemsetD2D16 hipMemsetD2D16Async);

    table.hipMemsetD32 =
        entry(|to, value: c_int, count| fill::<B>(block(to, 0, value as u32, count, 1), Blocking));
    table.hipMemsetD32Async = entry(|to, value: c_int, count, on| {
        fill::<B>(block(to, 0, value as u32, count, 1), Stream(on))
    });
    table.hipMemsetD2D32 = entry(|to, pitch, value: u32, width, height| {
        fill::<B>(block(to, pitch, value, width, height), Blocking)
    });
    table.hipMemsetD2D32Async = entry(|to, pitch, value: u32, width, height, on| {
        fill::<B>(block(to, pitch, value, width, height), Stream(on))
    });

    table.hipMemset3D = entry(|to, value, extent| fill_slices::<B>(to, value, extent, Blocking));
    table.hipMemset3DAsync =
        entry(|to, value, extent, on| fill_slices::<B>(to, value, extent, Stream(on)));
}

#[inline]
fn block<T: Into<u32>>(
    dst: *mut c_void,
    pitch: usize,
    value: T,
    width: usize,
    height: usize,
) -> hipMemsetParams {
    let pitch =
        if pitch == 0 && height == 1 { width.saturating_mul(size_of::<T>()) } else { pitch };
    hipMemsetParams {
        dst,
        pitch,
        value: value.into(),
        elementSize: size_of::<T>() as c_uint,
        width,
        height,
    }
}

#[inline]
pub(super) fn check(fill: &hipMemsetParams) -> Result {
    let element = fill.elementSize as usize;
    valid(matches!(element, 1 | 2 | 4) && fill.width > 0 && fill.height > 0)?;
    valid((given(fill.dst)?.addr() | fill.pitch).is_multiple_of(element))?;
    valid(fill.width.saturating_mul(element) <= fill.pitch)?;
    valid(fill.pitch.saturating_mul(fill.height) <= isize::MAX as usize)
}

#[inline]
fn fill<B: Backend>(fill: hipMemsetParams, order: Order) -> Result {
    if fill.width == 0 || fill.height == 0 {
        return Ok(());
    }
    check(&fill)?;
    B::fill(&fill, order)
}

fn fill_slices<B: Backend>(
    to: hipPitchedPtr,
    value: c_int,
    extent: hipExtent,
    order: Order,
) -> Result {
    let hipExtent { width, height, depth } = extent;
    if width == 0 || height == 0 {
        return Ok(());
    }
    if height == to.ysize || depth <= 1 {
        return fill::<B>(
            block(to.ptr, to.pitch, value as u8, width, height.saturating_mul(depth)),
            order,
        );
    }
    let stride = to.pitch.saturating_mul(to.ysize);
    valid(height < to.ysize && stride.saturating_mul(depth) <= isize::MAX as usize)?;
    (0..depth).try_for_each(|slice| {
        let start = given(to.ptr)?.wrapping_byte_add(slice * stride);
        fill::<B>(block(start, to.pitch, value as u8, width, height), order)
    })
}
