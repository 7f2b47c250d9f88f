//! Texture references. As on AMD, one holds a texture object, which is what kernels read.

use super::entry::set_optional;
use super::textures::{Description, Linear, Pitched, create, describe, destroy};
use super::*;

type Reference = *mut textureReference;

pub(super) fn install<B: Backend + Textures>(table: &mut Table) {
    table.hipBindTexture = entry(|offset, reference, memory, format: &_, size| {
        set_optional(offset, 0).and(bind::<B>(reference, linear::<B>(memory, *format, size)))
    });
    table.hipBindTexture2D =
        entry(|offset, reference, memory, format: &_, width, height, pitch| {
            set_optional(offset, 0)
                .and(bind::<B>(reference, rows(memory, *format, width, height, pitch)))
        });
    table.hipBindTextureToArray =
        entry(|reference, to, _: &hipChannelFormatDesc| bind::<B>(reference, array(to)));
    table.hipUnbindTexture = entry(|reference| replace::<B>(reference, null_mut()));
    table.hipGetTextureAlignmentOffset = entry(|out: Out<usize>, _: &textureReference| out.set(0));
    table.hipGetTextureReference =
        entry(|out: Out<*const textureReference>, symbol: *mut c_void| {
            out.set(given(symbol)?.cast())
        });
}

/// The references of modules, for a platform whose device variables the host can touch.
pub(crate) fn install_for_modules<B: Backend + Textures>(table: &mut Table) {
    table.hipModuleGetTexRef = entry(|out: Out<Reference>, module, name: &CStr| {
        let (address, size) = B::variable(handle(module)?, name)?;
        ensure(size == size_of::<textureReference>(), hipErrorNotFound)?;
        out.set(address.cast())
    });
    table.hipTexRefSetArray = entry(|reference, to, _: c_uint| bind::<B>(reference, array(to)));
    table.hipTexRefSetAddress = entry(|offset, reference, memory, size| {
        let format = fields(reference)?.channelDesc;
        set_optional(offset, 0).and(bind::<B>(reference, linear::<B>(memory, format, size)))
    });
    table.hipTexRefSetAddress2D = entry(|reference, it: &HIP_ARRAY_DESCRIPTOR, memory, pitch| {
        let format = hipChannelFormatDesc::from_channels(it.Format, it.NumChannels)?;
        bind::<B>(reference, rows(memory, format, it.Width, it.Height, pitch))
    });
    table.hipTexRefSetFormat = entry(|reference, format, channels: c_int| {
        let description = hipChannelFormatDesc::from_channels(format, channels as c_uint)?;
        let it = fields(reference)?;
        (it.channelDesc, it.format, it.numChannels) = (description, format, channels);
        Ok(())
    });
    table.hipTexRefSetAddressMode = entry(|reference, axis: c_int, mode| {
        *fields(reference)?.addressMode.get_mut(axis as usize).ok_or(hipErrorInvalidValue)? = mode;
        rebind::<B>(reference)
    });
    table.hipTexRefSetFilterMode = entry(|reference, mode| {
        fields(reference)?.filterMode = mode;
        rebind::<B>(reference)
    });
    table.hipTexRefSetFlags = entry(|reference, flags: c_uint| {
        let (it, has) = (fields(reference)?, |flag| flags & flag != 0);
        it.normalized = has(HIP_TRSF_NORMALIZED_COORDINATES).into();
        it.sRGB = has(HIP_TRSF_SRGB).into();
        it.readMode = hipTextureReadMode((!has(HIP_TRSF_READ_AS_INTEGER)).into());
        rebind::<B>(reference)
    });
}

fn fields<'a>(reference: Reference) -> Result<&'a mut textureReference> {
    // SAFETY: HIP's caller passes a reference of its own, which the call is meant to change.
    unsafe { reference.as_mut() }.ok_or(hipErrorInvalidValue)
}

fn array(array: hipArray_t) -> hipResourceDesc {
    let mut resource = hipResourceDesc { resType: hipResourceTypeArray, ..Default::default() };
    resource.res.array.array = array;
    resource
}

fn linear<B: Memory>(
    devPtr: *mut c_void,
    desc: hipChannelFormatDesc,
    size: usize,
) -> hipResourceDesc {
    let mut resource = hipResourceDesc { resType: hipResourceTypeLinear, ..Default::default() };
    // The default size means the rest of the allocation.
    let rest = B::allocation(devPtr).map_or(size, |it| it.size - (devPtr.addr() - it.base.addr()));
    resource.res.linear = Linear { devPtr, desc, sizeInBytes: rest.min(size) };
    resource
}

fn rows(
    devPtr: *mut c_void,
    desc: hipChannelFormatDesc,
    width: usize,
    height: usize,
    pitchInBytes: usize,
) -> hipResourceDesc {
    let mut resource = hipResourceDesc { resType: hipResourceTypePitch2D, ..Default::default() };
    resource.res.pitch2D = Pitched { devPtr, desc, width, height, pitchInBytes };
    resource
}

fn bind<B: Backend + Textures>(reference: Reference, resource: hipResourceDesc) -> Result {
    let it = fields(reference)?;
    let sampling = hipTextureDesc {
        addressMode: it.addressMode,
        filterMode: it.filterMode,
        readMode: it.readMode,
        sRGB: it.sRGB,
        normalizedCoords: it.normalized,
        ..Default::default()
    };
    replace::<B>(reference, create::<B>(Description { resource, sampling, view: None })?)
}

/// Makes a change of sampling take effect, if the reference is bound.
fn rebind<B: Backend + Textures>(reference: Reference) -> Result {
    describe(fields(reference)?.textureObject)
        .map_or(Ok(()), |it| bind::<B>(reference, it.resource))
}

fn replace<B: Backend + Textures>(reference: Reference, texture: hipTextureObject_t) -> Result {
    let it = fields(reference)?;
    // Kernels that were launched before may still be reading the old one.
    B::synchronize_device()?;
    let old = std::mem::replace(&mut it.textureObject, texture);
    if describe(old).is_ok() {
        destroy::<B>(old)?;
    }
    match symbols::variable(reference.cast()) {
        Ok((twin, size)) if twin != reference.cast() => {
            let size = size.min(size_of::<textureReference>());
            B::copy(twin, reference.cast(), size, Order::Blocking)
        }
        _ => Ok(()),
    }
}
