//! Arrays and their formats.

use super::entry::set_optional;
use super::*;

/// Each element format, with its kind and its bits.
const FORMATS: [(hipArray_Format, hipChannelFormatKind, c_int); 8] = [
    (HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 8),
    (HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 16),
    (HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 32),
    (HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 8),
    (HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 16),
    (HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 32),
    (HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 16),
    (HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 32),
];

impl hipChannelFormatDesc {
    pub(crate) fn from_channels(format: hipArray_Format, channels: c_uint) -> Result<Self> {
        let &(_, f, bits) = FORMATS.iter().find(|it| it.0 == format).ok_or(hipErrorInvalidValue)?;
        valid(matches!(channels, 1 | 2 | 4))?;
        let [x, y, z, w] = [0, 1, 2, 3].map(|channel| if channel < channels { bits } else { 0 });
        Ok(Self { x, y, z, w, f })
    }

    /// The format of a channel, and how many there are.
    pub(crate) fn channels(&self) -> Result<(hipArray_Format, c_uint)> {
        let format = FORMATS.iter().find(|it| (it.1, it.2) == (self.f, self.x));
        let channels = match [self.y, self.z, self.w] {
            [0, 0, 0] => Some(1),
            rest if rest == [self.x, 0, 0] => Some(2),
            rest if rest == [self.x; 3] => Some(4),
            _ => None,
        };
        format.map(|it| it.0).zip(channels).ok_or(hipErrorInvalidChannelDescriptor)
    }

    pub(crate) fn element_size(&self) -> usize {
        (self.x + self.y + self.z + self.w) as usize / 8
    }
}

impl ArrayLayout {
    pub(crate) fn from_descriptor(it: &HIP_ARRAY3D_DESCRIPTOR) -> Result<Self> {
        Ok(Self {
            format: hipChannelFormatDesc::from_channels(it.Format, it.NumChannels)?,
            extent: hipExtent { width: it.Width, height: it.Height, depth: it.Depth },
            flags: it.Flags,
        })
    }

    pub(crate) fn descriptor(&self) -> Result<HIP_ARRAY3D_DESCRIPTOR> {
        let hipExtent { width: Width, height: Height, depth: Depth } = self.extent;
        let (Format, NumChannels) = self.format.channels()?;
        Ok(HIP_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags: self.flags })
    }

    /// Bytes, rows and slices.
    pub(crate) fn size(&self) -> [usize; 3] {
        let hipExtent { width, height, depth } = self.extent;
        [width * self.format.element_size(), height.max(1), depth.max(1)]
    }
}

pub(super) fn install<B: Backend>(table: &mut Table) {
    table.hipCreateChannelDesc = Some(channel_format);
    table.hipMallocArray = entry(|out, format: &_, width, height, flags: c_uint| {
        valid(flags & (hipArrayLayered | hipArrayCubemap) == 0)?;
        let extent = hipExtent { width, height, depth: 0 };
        create::<B>(out, ArrayLayout { format: *format, extent, flags })
    });
    table.hipMalloc3DArray = entry(|out, format: &_, extent, flags| {
        create::<B>(out, ArrayLayout { format: *format, extent, flags })
    });
    table.hipArrayCreate = entry(|out, it: &HIP_ARRAY_DESCRIPTOR| {
        let format = hipChannelFormatDesc::from_channels(it.Format, it.NumChannels)?;
        let extent = hipExtent { width: it.Width, height: it.Height, depth: 0 };
        create::<B>(out, ArrayLayout { format, extent, flags: hipArrayDefault })
    });
    table.hipArray3DCreate =
        entry(|out, it: &_| create::<B>(out, ArrayLayout::from_descriptor(it)?));
    table.hipFreeArray =
        entry(|array: hipArray_t| if array.is_null() { Ok(()) } else { B::destroy_array(array) });
    table.hipArrayDestroy = entry(|array| B::destroy_array(handle(array)?));

    table.hipGetChannelDesc = entry(|out: Out<_>, array| out.set(layout::<B>(array)?.format));
    table.hipArrayGetInfo = entry(|format, extent, flags, array| {
        let it = layout::<B>(array)?;
        set_optional(format, it.format)?;
        set_optional(extent, it.extent).and(set_optional(flags, it.flags))
    });
    table.hipArray3DGetDescriptor =
        entry(|out: Out<_>, array| out.set(layout::<B>(array)?.descriptor()?));
    table.hipArrayGetDescriptor = entry(|out: Out<_>, array| {
        let HIP_ARRAY3D_DESCRIPTOR { Width, Height, Format, NumChannels, .. } =
            layout::<B>(array)?.descriptor()?;
        out.set(HIP_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels })
    });
}

extern "C" fn channel_format(
    x: c_int,
    y: c_int,
    z: c_int,
    w: c_int,
    f: hipChannelFormatKind,
) -> hipChannelFormatDesc {
    hipChannelFormatDesc { x, y, z, w, f }
}

pub(super) fn layout<B: Memory>(array: hipArray_t) -> Result<ArrayLayout> {
    B::array_layout(handle(array)?)
}

fn create<B: Backend>(out: Out<hipArray_t>, layout: ArrayLayout) -> Result {
    let hipExtent { width, height, depth } = layout.extent;
    let known =
        hipArrayLayered | hipArraySurfaceLoadStore | hipArrayCubemap | hipArrayTextureGather;
    valid(layout.flags & !known == 0)?;
    layout.format.channels()?;
    valid(width > 0 && (height > 0 || depth == 0 || layout.flags & hipArrayLayered != 0))?;
    let sides = [width, height.max(1), depth.max(1)];
    valid(sides.into_iter().try_fold(layout.format.element_size(), usize::checked_mul).is_some())?;
    out.set(B::create_array(&layout)?)
}
