//! Texture and surface objects. HIP's driver-style descriptions have CUDA's layout.

use super::*;
use crate::front::textures::Resource;

impl Textures for Nvidia {
    fn create_texture(
        resource: &hipResourceDesc,
        sampling: &hipTextureDesc,
        view: Option<&hipResourceViewDesc>,
    ) -> Result<hipTextureObject_t> {
        let (resource, view) = (driver_resource(resource.resource()?)?, view.map(driver_view));
        let view = view.as_ref().map_or(std::ptr::null(), std::ptr::from_ref);
        output(|out| cuTexObjectCreate(out, &resource, &driver_sampling(sampling), view))
    }

    fn destroy_texture(texture: hipTextureObject_t) -> Result {
        cuTexObjectDestroy(texture)
    }

    fn create_surface(array: hipArray_t) -> Result<hipSurfaceObject_t> {
        let resource = driver_resource(Resource::Array(array))?;
        output(|out| cuSurfObjectCreate(out, &resource))
    }

    fn destroy_surface(surface: hipSurfaceObject_t) -> Result {
        cuSurfObjectDestroy(surface)
    }
}

fn driver_resource(resource: Resource) -> Result<HIP_RESOURCE_DESC> {
    let mut out = HIP_RESOURCE_DESC::default();
    match resource {
        Resource::Array(array) => {
            out.resType = HIP_RESOURCE_TYPE_ARRAY;
            out.res.array.hArray = array;
        }
        Resource::Linear(it) => {
            out.resType = HIP_RESOURCE_TYPE_LINEAR;
            out.res.linear.devPtr = it.devPtr;
            (out.res.linear.format, out.res.linear.numChannels) = it.desc.channels()?;
            out.res.linear.sizeInBytes = it.sizeInBytes;
        }
        Resource::Pitched(it) => {
            out.resType = HIP_RESOURCE_TYPE_PITCH2D;
            out.res.pitch2D.devPtr = it.devPtr;
            (out.res.pitch2D.format, out.res.pitch2D.numChannels) = it.desc.channels()?;
            (out.res.pitch2D.width, out.res.pitch2D.height) = (it.width, it.height);
            out.res.pitch2D.pitchInBytes = it.pitchInBytes;
        }
    }
    Ok(out)
}

fn driver_sampling(it: &hipTextureDesc) -> HIP_TEXTURE_DESC {
    let flag = |set, flag| if set { flag } else { 0 };
    HIP_TEXTURE_DESC {
        addressMode: it.addressMode.map(|mode| HIPaddress_mode(mode.0)),
        filterMode: HIPfilter_mode(it.filterMode.0),
        flags: flag(it.readMode == hipReadModeElementType, HIP_TRSF_READ_AS_INTEGER)
            | flag(it.normalizedCoords != 0, HIP_TRSF_NORMALIZED_COORDINATES)
            | flag(it.sRGB != 0, HIP_TRSF_SRGB),
        maxAnisotropy: it.maxAnisotropy,
        borderColor: it.borderColor,
        ..Default::default()
    }
}

fn driver_view(it: &hipResourceViewDesc) -> HIP_RESOURCE_VIEW_DESC {
    let hipResourceViewDesc { width, height, depth, firstLayer, lastLayer, .. } = *it;
    let format = HIPresourceViewFormat(it.format.0);
    HIP_RESOURCE_VIEW_DESC {
        format,
        width,
        height,
        depth,
        firstLayer,
        lastLayer,
        ..Default::default()
    }
}
