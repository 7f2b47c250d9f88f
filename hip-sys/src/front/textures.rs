//! Texture and surface objects, and texture references.

use super::entry::set_optional;
use super::*;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
struct Description {
    resource: hipResourceDesc,
    sampling: hipTextureDesc,
    view: Option<hipResourceViewDesc>,
}

// SAFETY: its device addresses and handles are only handed back, never followed.
unsafe impl Send for Description {}

/// Every live texture object, by its handle.
static TEXTURES: LazyLock<Mutex<HashMap<usize, Description>>> = LazyLock::new(Mutex::default);

pub(crate) fn install<B: Backend + Textures>(table: &mut Table) {
    table.hipCreateTextureObject =
        entry(|out: Out<_>, resource: &_, sampling: &_, view: Option<&_>| {
            out.set(create::<B>(Description {
                resource: *resource,
                sampling: *sampling,
                view: view.copied(),
            })?)
        });
    table.hipDestroyTextureObject = entry(destroy::<B>);
    table.hipTexObjectDestroy = table.hipDestroyTextureObject;
    table.hipGetTextureObjectResourceDesc =
        entry(|out: Out<_>, texture| out.set(describe(texture)?.resource));
    table.hipGetTextureObjectTextureDesc =
        entry(|out: Out<_>, texture| out.set(describe(texture)?.sampling));
    table.hipGetTextureObjectResourceViewDesc =
        entry(|out: Out<_>, texture| out.set(describe(texture)?.view.unwrap_or_default()));

    table.hipCreateSurfaceObject = entry(|out: Out<_>, resource: &hipResourceDesc| {
        valid(resource.resType == hipResourceTypeArray)?;
        // SAFETY: the type says which member is set.
        out.set(B::create_surface(handle(unsafe { resource.res.array.array })?)?)
    });
    table.hipDestroySurfaceObject = entry(|surface: hipSurfaceObject_t| match surface.is_null() {
        true => Ok(()),
        false => B::destroy_surface(surface),
    });

    table.hipBindTexture = entry(|offset, reference, devPtr, format: &_, sizeInBytes| {
        let mut resource = hipResourceDesc { resType: hipResourceTypeLinear, ..Default::default() };
        // The default size means the rest of the allocation.
        let rest = B::allocation(devPtr)
            .map_or(usize::MAX, |it| it.size - (devPtr.addr() - it.base.addr()));
        resource.res.linear =
            Linear { devPtr: devPtr.cast_mut(), desc: *format, sizeInBytes: rest.min(sizeInBytes) };
        set_optional(offset, 0).and(bind::<B>(reference, Some(resource)))
    });
    table.hipBindTexture2D =
        entry(|offset, reference, devPtr, format: &_, width, height, pitchInBytes| {
            let mut resource =
                hipResourceDesc { resType: hipResourceTypePitch2D, ..Default::default() };
            resource.res.pitch2D = Pitched { devPtr, desc: *format, width, height, pitchInBytes };
            set_optional(offset, 0).and(bind::<B>(reference, Some(resource)))
        });
    table.hipBindTextureToArray = entry(|reference, array, _: &hipChannelFormatDesc| {
        let mut resource = hipResourceDesc { resType: hipResourceTypeArray, ..Default::default() };
        resource.res.array.array = array;
        bind::<B>(reference, Some(resource))
    });
    table.hipUnbindTexture = entry(|reference| bind::<B>(reference, None));
    table.hipGetTextureAlignmentOffset = entry(|out: Out<usize>, _: &textureReference| out.set(0));
    table.hipGetTextureReference =
        entry(|out: Out<*const textureReference>, symbol: *mut c_void| {
            out.set(given(symbol)?.cast())
        });
}

type Linear = hipResourceDesc__bindgen_ty_1__bindgen_ty_3;
type Pitched = hipResourceDesc__bindgen_ty_1__bindgen_ty_4;

/// What a texture reads.
#[derive(Clone, Copy)]
pub(crate) enum Resource {
    Array(hipArray_t),
    Linear(Linear),
    Pitched(Pitched),
}

impl hipResourceDesc {
    pub(crate) fn resource(&self) -> Result<Resource> {
        // SAFETY: the type says which member is set.
        unsafe {
            match self.resType {
                hipResourceTypeArray => Ok(Resource::Array(self.res.array.array)),
                hipResourceTypeLinear => Ok(Resource::Linear(self.res.linear)),
                hipResourceTypePitch2D => Ok(Resource::Pitched(self.res.pitch2D)),
                hipResourceTypeMipmappedArray => Err(hipErrorNotSupported),
                _ => Err(hipErrorInvalidValue),
            }
        }
    }
}

fn create<B: Backend + Textures>(description: Description) -> Result<hipTextureObject_t> {
    let Description { resource, sampling, view } = &description;
    match resource.resource()? {
        Resource::Array(array) => drop(given(array)?),
        Resource::Linear(it) => {
            it.desc.channels()?;
            valid(!it.devPtr.is_null() && it.sizeInBytes > 0)?;
        }
        Resource::Pitched(it) => {
            it.desc.channels()?;
            valid(!it.devPtr.is_null() && it.width > 0 && it.height > 0)?;
            valid(it.width.saturating_mul(it.desc.element_size()) <= it.pitchInBytes)?;
        }
    }
    valid(sampling.addressMode.iter().all(|mode| mode.0 <= hipAddressModeBorder.0))?;
    valid(
        sampling.filterMode.0 <= hipFilterModeLinear.0
            && sampling.readMode.0 <= hipReadModeNormalizedFloat.0,
    )?;
    let texture = B::create_texture(resource, sampling, view.as_ref())?;
    lock(&TEXTURES).insert(texture.addr(), description);
    Ok(texture)
}

fn describe(texture: hipTextureObject_t) -> Result<Description> {
    lock(&TEXTURES).get(&texture.addr()).copied().ok_or(hipErrorInvalidValue)
}

fn destroy<B: Textures>(texture: hipTextureObject_t) -> Result {
    if texture.is_null() {
        return Ok(());
    }
    lock(&TEXTURES).remove(&texture.addr()).ok_or(hipErrorInvalidValue)?;
    B::destroy_texture(texture)
}

/// As on AMD, a reference holds a texture object, which is what kernels read through it.
fn bind<B: Backend + Textures>(
    reference: *mut textureReference,
    resource: Option<hipResourceDesc>,
) -> Result {
    // SAFETY: HIP's caller passes a reference of its own, which binding is meant to change.
    let it = unsafe { reference.as_mut() }.ok_or(hipErrorInvalidValue)?;
    let sampling = hipTextureDesc {
        addressMode: it.addressMode,
        filterMode: it.filterMode,
        readMode: it.readMode,
        sRGB: it.sRGB,
        normalizedCoords: it.normalized,
        ..Default::default()
    };
    let texture = match resource {
        Some(resource) => create::<B>(Description { resource, sampling, view: None })?,
        None => null_mut(),
    };
    // Kernels that were launched before may still be reading the old one.
    B::synchronize_device()?;
    let old = std::mem::replace(&mut it.textureObject, texture);
    if describe(old).is_ok() {
        destroy::<B>(old)?;
    }
    match symbols::variable(reference.cast()) {
        Ok((twin, size)) if twin != reference.cast() => B::copy(
            twin,
            reference.cast(),
            size.min(size_of::<textureReference>()),
            Order::Blocking,
        ),
        _ => Ok(()),
    }
}
