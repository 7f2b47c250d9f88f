//! Copies of rows and slices, and copies to and from arrays: all are one [`BoxCopy`].

use super::*;
use Order::{Blocking, Stream};

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipMemcpy2D = entry(|to, to_pitch, from, from_pitch, width, height, kind| {
        rows::<B>(linear(to, to_pitch), linear(from, from_pitch), [width, height], kind, Blocking)
    });
    table.hipMemcpy2DAsync = entry(|to, to_pitch, from, from_pitch, width, height, kind, on| {
        rows::<B>(linear(to, to_pitch), linear(from, from_pitch), [width, height], kind, Stream(on))
    });
    table.hipMemcpy2DToArray = entry(|to, x, y, from, pitch, width, height, kind| {
        rows::<B>(array(to, x, y), linear(from, pitch), [width, height], kind, Blocking)
    });
    table.hipMemcpy2DToArrayAsync = entry(|to, x, y, from, pitch, width, height, kind, on| {
        rows::<B>(array(to, x, y), linear(from, pitch), [width, height], kind, Stream(on))
    });
    table.hipMemcpy2DFromArray = entry(|to, pitch, from, x, y, width, height, kind| {
        rows::<B>(linear(to, pitch), array(from, x, y), [width, height], kind, Blocking)
    });
    table.hipMemcpy2DFromArrayAsync = entry(|to, pitch, from, x, y, width, height, kind, on| {
        rows::<B>(linear(to, pitch), array(from, x, y), [width, height], kind, Stream(on))
    });
    table.hipMemcpy2DArrayToArray = entry(|to, to_x, to_y, from, x, y, width, height, kind| {
        rows::<B>(array(to, to_x, to_y), array(from, x, y), [width, height], kind, Blocking)
    });

    table.hipMemcpyToArray = entry(|to, x, y, from, size, kind| {
        copies::check_kind(kind)?;
        span::<B>(Way::In, to, [x, y], from, size, Blocking)
    });
    table.hipMemcpyFromArray = entry(|to, from, x, y, size, kind| {
        copies::check_kind(kind)?;
        span::<B>(Way::Out, from, [x, y], to, size, Blocking)
    });
    let store = |to, x, from, size| span::<B>(Way::In, to, [x, 0], from, size, Blocking);
    let load = |to, from, x, size| span::<B>(Way::Out, from, [x, 0], to, size, Blocking);
    table.hipMemcpyHtoA = entry(store);
    table.hipMemcpyDtoA = entry(store);
    table.hipMemcpyAtoH = entry(load);
    table.hipMemcpyAtoD = entry(load);
    table.hipMemcpyHtoAAsync =
        entry(|to, x, from, size, on| span::<B>(Way::In, to, [x, 0], from, size, Stream(on)));
    table.hipMemcpyAtoHAsync =
        entry(|to, from, x, size, on| span::<B>(Way::Out, from, [x, 0], to, size, Stream(on)));
    table.hipMemcpyAtoA = entry(|to, to_x, from, x, size| {
        rows::<B>(array(to, to_x, 0), array(from, x, 0), [size, 1], hipMemcpyDefault, Blocking)
    });

    table.hipMemcpy3D = entry(|it: &_| run::<B>(from_runtime::<B>(it)?, Blocking));
    table.hipMemcpy3DAsync = entry(|it: &_, on| run::<B>(from_runtime::<B>(it)?, Stream(on)));
    table.hipDrvMemcpy3D = entry(|it: &_| run::<B>(from_driver(it)?, Blocking));
    table.hipDrvMemcpy3DAsync = entry(|it: &_, on| run::<B>(from_driver(it)?, Stream(on)));
    table.hipMemcpyParam2D = entry(|it: &_| run::<B>(from_driver(&one_slice(it))?, Blocking));
    table.hipMemcpyParam2DAsync =
        entry(|it: &_, on| run::<B>(from_driver(&one_slice(it))?, Stream(on)));
    table.hipDrvMemcpy2DUnaligned = table.hipMemcpyParam2D;
}

/// One slice of linear memory. [`checked`] supplies its number of rows.
pub(super) fn linear(address: *mut c_void, pitch: usize) -> Place {
    Place { storage: Storage::Linear { address, pitch, rows: 0 }, origin: [0; 3] }
}

fn array(array: hipArray_t, x: usize, y: usize) -> Place {
    Place { storage: Storage::Array(array), origin: [x, y, 0] }
}

fn rows<B: Backend>(
    to: Place,
    from: Place,
    [width, height]: [usize; 2],
    kind: hipMemcpyKind,
    order: Order,
) -> Result {
    copies::check_kind(kind)?;
    run::<B>(BoxCopy { to, from, extent: [width, height, 1] }, order)
}

fn run<B: Backend>(copy: BoxCopy, order: Order) -> Result {
    if copy.extent.contains(&0) { Ok(()) } else { B::copy_box(&checked::<B>(copy)?, order) }
}

pub(super) fn checked<B: Backend>(copy: BoxCopy) -> Result<BoxCopy> {
    let BoxCopy { to, from, extent } = copy;
    valid(!extent.contains(&0))?;
    Ok(BoxCopy { to: fitted::<B>(to, extent)?, from: fitted::<B>(from, extent)?, extent })
}

/// Checks that a box fits one side, and fills in the strides that it does not use.
fn fitted<B: Backend>(mut place: Place, extent: [usize; 3]) -> Result<Place> {
    let end = [0, 1, 2].map(|axis| place.origin[axis].saturating_add(extent[axis]));
    match &mut place.storage {
        Storage::Array(array) => {
            let layout = arrays::layout::<B>(*array)?;
            valid(end.iter().zip(layout.size()).all(|(&end, size)| end <= size))?;
            let element = layout.format.element_size();
            valid(end[0].is_multiple_of(element) && extent[0].is_multiple_of(element))?;
        }
        Storage::Linear { address, pitch, rows } => {
            given(*address)?;
            ensure(extent[0] <= *pitch, hipErrorInvalidPitchValue)?;
            if end[2] == 1 {
                *rows = end[1].max(*rows);
            }
            if end[1] == 1 && end[2] == 1 {
                *pitch = end[0];
            }
            valid(end[0] <= *pitch && end[1] <= *rows)?;
            valid(pitch.saturating_mul(*rows).saturating_mul(end[2]) <= isize::MAX as usize)?;
        }
    }
    Ok(place)
}

#[derive(Clone, Copy)]
enum Way {
    In,
    Out,
}

/// Copies `size` bytes into or out of an array, going on from the end of a row to the next.
fn span<B: Backend>(
    way: Way,
    target: hipArray_t,
    [mut x, mut y]: [usize; 2],
    mut memory: *mut c_void,
    mut size: usize,
    order: Order,
) -> Result {
    let [width, height, _] = B::array_layout(given(target)?)?.size();
    valid(x < width && y < height && size <= (height - y) * width - x)?;
    while size > 0 {
        let whole_rows = x == 0 && size >= width;
        let extent =
            if whole_rows { [width, size / width, 1] } else { [size.min(width - x), 1, 1] };
        let (to, from) = match way {
            Way::In => (array(target, x, y), linear(memory, width)),
            Way::Out => (linear(memory, width), array(target, x, y)),
        };
        run::<B>(BoxCopy { to, from, extent }, order)?;
        let copied = extent[0] * extent[1];
        (x, y, memory, size) = (0, y + extent[1], memory.wrapping_byte_add(copied), size - copied);
    }
    Ok(())
}

/// Here an array's position, and the width of any copy with an array, count elements.
pub(super) fn from_runtime<B: Backend>(it: &hipMemcpy3DParms) -> Result<BoxCopy> {
    copies::check_kind(it.kind)?;
    let side = |array: hipArray_t, memory: hipPitchedPtr, at: hipPos| {
        valid(array.is_null() != memory.ptr.is_null())?;
        let (storage, element) = match array.is_null() {
            true => (
                Storage::Linear { address: memory.ptr, pitch: memory.pitch, rows: memory.ysize },
                None,
            ),
            false => (Storage::Array(array), Some(B::array_layout(array)?.format.element_size())),
        };
        let origin = [at.x.saturating_mul(element.unwrap_or(1)), at.y, at.z];
        Result::Ok((Place { storage, origin }, element))
    };
    let (to, to_element) = side(it.dstArray, it.dstPtr, it.dstPos)?;
    let (from, from_element) = side(it.srcArray, it.srcPtr, it.srcPos)?;
    valid(to_element.zip(from_element).is_none_or(|(to, from)| to == from))?;
    let width = it.extent.width.saturating_mul(to_element.or(from_element).unwrap_or(1));
    Ok(BoxCopy { to, from, extent: [width, it.extent.height, it.extent.depth] })
}

/// Here everything counts bytes, and a pitch or a height of zero means tightly packed.
fn from_driver(it: &HIP_MEMCPY3D) -> Result<BoxCopy> {
    let side = |kind,
                host: *const c_void,
                device,
                array,
                [pitch, rows]: [usize; 2],
                origin: [usize; 3]| {
        let pitch = if pitch == 0 { origin[0].saturating_add(it.WidthInBytes) } else { pitch };
        let rows = if rows == 0 { origin[1].saturating_add(it.Height) } else { rows };
        let storage = match kind {
            hipMemoryTypeHost => Storage::Linear { address: host.cast_mut(), pitch, rows },
            hipMemoryTypeDevice | hipMemoryTypeUnified => {
                Storage::Linear { address: device, pitch, rows }
            }
            hipMemoryTypeArray => Storage::Array(given(array)?),
            _ => return Err(hipErrorInvalidValue),
        };
        Ok(Place { storage, origin })
    };
    let (strides, origin) = ([it.dstPitch, it.dstHeight], [it.dstXInBytes, it.dstY, it.dstZ]);
    let to = side(it.dstMemoryType, it.dstHost, it.dstDevice, it.dstArray, strides, origin)?;
    let (strides, origin) = ([it.srcPitch, it.srcHeight], [it.srcXInBytes, it.srcY, it.srcZ]);
    let from = side(it.srcMemoryType, it.srcHost, it.srcDevice, it.srcArray, strides, origin)?;
    Ok(BoxCopy { to, from, extent: [it.WidthInBytes, it.Height, it.Depth] })
}

fn one_slice(it: &hip_Memcpy2D) -> HIP_MEMCPY3D {
    macro_rules! with_fields {
        ($($field:ident)*) => {
            HIP_MEMCPY3D { $($field: it.$field,)* Depth: 1, ..Default::default() }
        };
    }
    with_fields! {
        srcXInBytes srcY srcMemoryType srcHost srcDevice srcArray srcPitch
        dstXInBytes dstY dstMemoryType dstHost dstDevice dstArray dstPitch WidthInBytes Height
    }
}
