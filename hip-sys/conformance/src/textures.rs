//! Texture and surface objects.

use std::ffi::{CStr, c_void};
use std::ptr::null;

use hip_sys::*;

use crate::rtc::Program;
use crate::support::*;

tests![
    edges_follow_the_address_mode,
    linear_filters_interpolate,
    pitched_memory_is_sampled,
    small_formats_are_read_as_floats,
    surfaces_are_read_and_written,
];

const PIXELS: [[f32; 4]; 2] = [[1.0, 2.0, 3.0, 4.0], [5.0, 6.0, 7.0, 8.0]];
const FLOAT: hipChannelFormatDesc =
    hipChannelFormatDesc { x: 32, y: 0, z: 0, w: 0, f: hipChannelFormatKindFloat };

fn run(name: &CStr, shape: [u32; 2], arguments: *mut *mut c_void) {
    let module = load(&Program::new(include_str!("textures.hip"), &[]).compiled(&[]).code());
    launch(
        out!(it => hipModuleGetFunction(it, *module, name.as_ptr())),
        shape,
        NULL_STREAM,
        arguments,
    );
    ok!(hipDeviceSynchronize());
}

/// An array that holds [`PIXELS`], and its description.
fn picture() -> (Owned<hipArray_t>, hipResourceDesc) {
    let array = out!(array => hipMallocArray(array, &FLOAT, 4, 2, hipArraySurfaceLoadStore));
    ok!(hipMemcpy2DToArray(array, 0, 0, source(&PIXELS), 16, 16, 2, hipMemcpyHostToDevice));
    let mut resource = hipResourceDesc { resType: hipResourceTypeArray, ..Default::default() };
    resource.res.array.array = array;
    (Owned(array, hipFreeArray), resource)
}

fn texture(resource: &hipResourceDesc, sampling: hipTextureDesc) -> Owned<hipTextureObject_t> {
    Owned(
        out!(it => hipCreateTextureObject(it, resource, &sampling, null())),
        hipDestroyTextureObject,
    )
}

fn sample(resource: &hipResourceDesc, sampling: hipTextureDesc, points: &[[f32; 2]]) -> Vec<f32> {
    let (count, texture) = (points.len(), texture(resource, sampling));
    let (out, points) = (device_memory(4 * count), upload(points));
    run(c"sample_2d", [1, count as u32], arguments![*out, *texture, *points]);
    download(*out, count)
}

fn with_edges(mode: hipTextureAddressMode) -> hipTextureDesc {
    hipTextureDesc { addressMode: [mode; 3], borderColor: [-1.0; 4], ..Default::default() }
}

fn edges_follow_the_address_mode() {
    let (_array, resource) = picture();
    let points = [[0.3, 0.7], [-0.3, 0.2], [1.1, 0.2], [0.1, 1.2]];
    for (mode, expected) in [
        (hipAddressModeWrap, [6.0, 3.0, 1.0, 1.0]),
        (hipAddressModeClamp, [6.0, 1.0, 4.0, 5.0]),
        (hipAddressModeMirror, [6.0, 2.0, 4.0, 5.0]),
        (hipAddressModeBorder, [6.0, -1.0, -1.0, -1.0]),
    ] {
        let sampling = hipTextureDesc { normalizedCoords: 1, ..with_edges(mode) };
        assert_eq!(sample(&resource, sampling, &points), expected, "{mode:?}");
    }
    assert_eq!(sample(&resource, with_edges(hipAddressModeWrap), &[[5.5, 0.5]]), [4.0]);
}

fn linear_filters_interpolate() {
    let sampling =
        hipTextureDesc { filterMode: hipFilterModeLinear, ..with_edges(hipAddressModeBorder) };
    let points = [[1.5, 0.5], [1.75, 0.5], [2.0, 1.0], [4.0, 1.5], [0.8, 0.5]];
    let (_array, resource) = picture();
    // The last weight, 0.3, is rounded to eight bits.
    assert_eq!(sample(&resource, sampling, &points), [2.0, 2.25, 4.5, 3.5, 1.0 + 77.0 / 256.0]);
}

fn pitched_memory_is_sampled() {
    let mut pitch = 0;
    let memory = Owned(out!(address => hipMallocPitch(address, &mut pitch, 16, 2)), hipFree);
    ok!(hipMemcpy2D(*memory, pitch, source(&PIXELS), 16, 16, 2, hipMemcpyHostToDevice));
    let mut resource = hipResourceDesc { resType: hipResourceTypePitch2D, ..Default::default() };
    resource.res.pitch2D = Default::default();
    // SAFETY: that member was just set.
    let rows = unsafe { &mut resource.res.pitch2D };
    (rows.devPtr, rows.desc, rows.width, rows.height, rows.pitchInBytes) =
        (*memory, FLOAT, 4, 2, pitch);
    let points = [[2.0, 1.0], [9.0, 0.0]];
    assert_eq!(sample(&resource, with_edges(hipAddressModeClamp), &points), [7.0, 4.0]);

    resource.res.pitch2D.devPtr = memory.wrapping_byte_add(4);
    let (sampling, mut texture) = (Default::default(), Default::default());
    gives!(
        hipErrorInvalidValue,
        hipCreateTextureObject(&mut texture, &resource, &sampling, null())
    );
}

fn small_formats_are_read_as_floats() {
    let (normalized, plain) = (hipReadModeNormalizedFloat, hipReadModeElementType);
    for (kind, mode, stored, expected) in [
        (hipChannelFormatKindUnsigned, normalized, [0u16, 0xffff], [0.0, 1.0]),
        (hipChannelFormatKindSigned, normalized, [0x8000, 0x7fff], [-1.0, 1.0]),
        (hipChannelFormatKindFloat, plain, [0xc100, 0x7c00], [-2.5, f32::INFINITY]),
    ] {
        let (memory, out) = (upload(&stored), device_memory(16));
        let mut resource = hipResourceDesc { resType: hipResourceTypeLinear, ..Default::default() };
        resource.res.linear.devPtr = *memory;
        resource.res.linear.desc = hipChannelFormatDesc { x: 16, y: 16, z: 0, w: 0, f: kind };
        resource.res.linear.sizeInBytes = 4;
        let texture = texture(&resource, hipTextureDesc { readMode: mode, ..Default::default() });
        run(c"fetch_pairs", [1, 2], arguments![*out, *texture]);
        assert_eq!(download::<[f32; 2]>(*out, 2), [expected, [0.0; 2]], "{kind:?}");
    }
}

fn surfaces_are_read_and_written() {
    let pictures = [picture(), picture()];
    let [to, from] = pictures.each_ref().map(|(_, resource)| {
        Owned(out!(surface => hipCreateSurfaceObject(surface, resource)), hipDestroySurfaceObject)
    });
    // One thread more than there are columns.
    run(c"shift_left", [2, 5], arguments![*to, *from]);
    let mut shifted = [[0f32; 4]; 2];
    ok!(hipMemcpy2DFromArray(
        target(&mut shifted),
        16,
        *pictures[0].0,
        0,
        0,
        16,
        2,
        hipMemcpyDefault
    ));
    assert_eq!(shifted, [[2.0, 3.0, 4.0, 0.0], [6.0, 7.0, 8.0, 0.0]]);
}
