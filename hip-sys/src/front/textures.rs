//! Texture and surface objects.

use super::*;
use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub(super) struct Description {
    pub(super) resource: hipResourceDesc,
    pub(super) sampling: hipTextureDesc,
    pub(super) view: Option<hipResourceViewDesc>,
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

    texture_references::install::<B>(table);
}

pub(super) type Linear = hipResourceDesc__bindgen_ty_1__bindgen_ty_3;
pub(super) type Pitched = hipResourceDesc__bindgen_ty_1__bindgen_ty_4;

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

pub(super) fn create<B: Backend + Textures>(
    description: Description,
) -> Result<hipTextureObject_t> {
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

pub(super) fn describe(texture: hipTextureObject_t) -> Result<Description> {
    lock(&TEXTURES).get(&texture.addr()).copied().ok_or(hipErrorInvalidValue)
}

pub(super) fn destroy<B: Textures>(texture: hipTextureObject_t) -> Result {
    if texture.is_null() {
        return Ok(());
    }
    lock(&TEXTURES).remove(&texture.addr()).ok_or(hipErrorInvalidValue)?;
    B::destroy_texture(texture)
}
