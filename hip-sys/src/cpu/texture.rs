//! Texture and surface objects. A handle is the address of a description that kernels read.

use std::ffi::{c_int, c_uint, c_void};
use std::sync::Arc;

use super::error::explain;
use super::handles::Handles;
use super::memory::{self, ARRAYS};
use super::{Cpu, device};
use crate::backend::{Devices, Result, Textures};
use crate::front::textures::Resource;
use crate::*;

static LIVE: Handles<Texels> = Handles::new();

/// Its twin is in `hip-build/include/cpu/hip/cpu/texture.h`.
#[repr(C)]
struct Texels {
    data: usize,
    row_pitch: usize,
    slice_pitch: usize,
    size: [c_int; 3],
    channels: c_uint,
    channel_bytes: c_int,
    kind: hipChannelFormatKind,
    edge: [hipTextureAddressMode; 3],
    border: [f32; 4],
    interpolates: bool,
    normalized_coordinates: bool,
    normalized_values: bool,
}

fn unsupported(what: &str) -> hipError_t {
    explain(hipErrorNotSupported, format_args!("the CPU platform has no {what}"))
}

impl Texels {
    fn new(
        data: usize,
        format: hipChannelFormatDesc,
        size: [usize; 3],
        row_pitch: usize,
    ) -> Result<Self> {
        let [width, height, depth] =
            size.map(|side| c_int::try_from(side).or(Err(hipErrorInvalidValue)));
        Ok(Self {
            data,
            row_pitch,
            slice_pitch: row_pitch.saturating_mul(size[1]),
            size: [width?, height?, depth?],
            channels: format.channels()?.1,
            channel_bytes: format.x / 8,
            kind: format.f,
            edge: [hipAddressModeClamp; 3],
            border: [0.0; 4],
            interpolates: false,
            normalized_coordinates: false,
            normalized_values: false,
        })
    }

    fn of_array(array: hipArray_t) -> Result<Self> {
        let array = ARRAYS.get(array)?;
        if array.layout.flags & hipArrayCubemap != 0 {
            return Err(unsupported("cubemap textures"));
        }
        let [row_pitch, height, depth] = array.layout.size();
        let size = [array.layout.extent.width, height, depth];
        Self::new(array.address(), array.layout.format, size, row_pitch)
    }

    fn of_rows(
        data: *mut c_void,
        format: hipChannelFormatDesc,
        [width, height]: [usize; 2],
        pitch: usize,
    ) -> Result<Self> {
        let limits = Cpu::properties(0)?;
        if !data.addr().is_multiple_of(limits.textureAlignment)
            || height > 1 && !pitch.is_multiple_of(limits.texturePitchAlignment)
        {
            return Err(explain(hipErrorInvalidValue, "the address or the pitch is not aligned"));
        }
        let bytes = pitch.saturating_mul(height - 1).saturating_add(width * format.element_size());
        memory::require_device_access(data as usize, bytes)?;
        Self::new(data as usize, format, [width, height, 1], pitch)
    }

    fn sampled(self, sampling: &hipTextureDesc) -> Self {
        let normalized_coordinates = sampling.normalizedCoords != 0;
        // Only a normalized coordinate can repeat.
        let edge = sampling.addressMode.map(|mode| match mode {
            hipAddressModeWrap | hipAddressModeMirror if !normalized_coordinates => {
                hipAddressModeClamp
            }
            _ => mode,
        });
        Self {
            edge,
            border: sampling.borderColor,
            interpolates: sampling.filterMode == hipFilterModeLinear,
            normalized_coordinates,
            normalized_values: sampling.readMode == hipReadModeNormalizedFloat,
            ..self
        }
    }

    fn publish<H>(self) -> *mut H {
        let texels = Arc::new(self);
        LIVE.insert_as(Arc::as_ptr(&texels) as usize, texels)
    }
}

fn destroy<H>(handle: *mut H) -> Result {
    device::drain_all()?;
    LIVE.remove(handle).map(drop).or(Err(hipErrorInvalidValue))
}

impl Textures for Cpu {
    fn create_texture(
        resource: &hipResourceDesc,
        sampling: &hipTextureDesc,
        view: Option<&hipResourceViewDesc>,
    ) -> Result<hipTextureObject_t> {
        if view.is_some_and(|view| view.format != hipResViewFormatNone || view.firstLayer != 0) {
            return Err(unsupported("resource views"));
        }
        if sampling.sRGB != 0 {
            return Err(unsupported("sRGB textures"));
        }
        let texels = match resource.resource()? {
            Resource::Array(array) => Texels::of_array(array),
            Resource::Linear(it) => {
                let width = it.sizeInBytes / it.desc.element_size();
                Texels::of_rows(it.devPtr, it.desc, [width, 1], it.sizeInBytes)
            }
            Resource::Pitched(it) => {
                Texels::of_rows(it.devPtr, it.desc, [it.width, it.height], it.pitchInBytes)
            }
        };
        Ok(texels?.sampled(sampling).publish())
    }

    fn destroy_texture(texture: hipTextureObject_t) -> Result {
        destroy(texture)
    }

    fn create_surface(array: hipArray_t) -> Result<hipSurfaceObject_t> {
        Ok(Texels::of_array(array)?.publish())
    }

    fn destroy_surface(surface: hipSurfaceObject_t) -> Result {
        destroy(surface)
    }
}
