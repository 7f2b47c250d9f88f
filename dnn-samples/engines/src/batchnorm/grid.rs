//! How a batch normalization is spread over the device.

use dnn_graph::{Layout, Tensor};
use hip_runtime::Launch;

use super::Pass;
use crate::common::MAX_GRID_SIDE;
use crate::tuning::Tuning;

/// Elements in one wide access.
const WIDE: usize = 4;

/// What a thread loads at once.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    /// One element.
    Single,
    /// Four of one channel.
    Planar,
    /// One of each of four channels.
    Interleaved,
}

pub(super) struct Grid {
    pub(super) access: Access,
    /// Contiguous elements of one channel, and the accesses that cover them.
    pub(super) plane: usize,
    pub(super) plane_items: usize,
    /// Accesses that cover one channel, and one slice of it.
    pub(super) items: usize,
    pub(super) slice_items: usize,
    pub(super) slices: usize,
    pub(super) lanes: usize,
    pub(super) launch: Launch,
}

impl Grid {
    /// For a tensor `x` that is dense in `layout`, on a device with `units` compute units.
    pub(super) fn new(
        x: &Tensor,
        layout: Layout,
        pass: Pass,
        units: usize,
        tuning: Tuning,
    ) -> Self {
        let channels = x.dims[1];
        let plane = if layout == Layout::RowMajor { x.dims[2..].iter().product() } else { 1 };
        let (access, along_plane, across_channels) = match (plane % WIDE, channels % WIDE) {
            (0, _) => (Access::Planar, WIDE, 1),
            (_, 0) if plane == 1 => (Access::Interleaved, 1, WIDE),
            _ => (Access::Single, 1, 1),
        };
        let (columns, items) = (channels / across_channels, x.elements() / channels / along_plane);

        // Lanes side by side read 128 contiguous bytes.
        let lanes = tuning.lanes.unwrap_or((128 / (across_channels * x.data_type.size())).min(32));
        let lanes = if plane == 1 { lanes.min(columns.next_power_of_two()) } else { 1 };
        let tiles = columns.div_ceil(lanes);
        let block = tuning.block_size.unwrap_or_else(|| {
            (items * lanes / 8)
                .next_power_of_two()
                .clamp(64, if pass == Pass::Inference { 256 } else { 1024 })
        });
        let threads = units
            * tuning.unit_threads.unwrap_or(if pass == Pass::Inference { 8192 } else { 1024 });
        let worthwhile = (items * lanes / (4 * block)).clamp(1, MAX_GRID_SIDE);
        let slice_items = items.div_ceil((threads / (tiles * block)).clamp(1, worthwhile));
        let slices = items.div_ceil(slice_items);

        // Two sums a channel, for each warp of at least 32 threads and for the total.
        let staged = (block / 32 + 1) * 2 * across_channels * lanes * size_of::<f32>();
        let launch = Launch::new((tiles as u32, slices as u32), block as u32)
            .shared_bytes(if pass == Pass::Inference { 0 } else { staged });
        Self {
            access,
            plane,
            plane_items: plane / along_plane,
            items,
            slice_items,
            slices,
            lanes,
            launch,
        }
    }
}
