//! How a batch normalization is spread over the device.

use dnn_graph::{Layout, Tensor};
use hip_runtime::{Launch, Properties};

use super::Pass;
use crate::common::MAX_GRID_SIDE;
use crate::tuning::Tuning;

/// Elements in one wide access.
const WIDE: usize = 4;
/// The kernels add their groups of 32 threads in pairs.
const MIN_BLOCK: usize = 64;
/// Bytes in a cache line.
const LINE: usize = 128;
/// Threads that a compute unit holds at once, at the kernels' 64 registers.
const RESIDENT: usize = 1024;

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
    /// How much of a slice stays in shared memory between the passes. If any, they are one launch.
    pub(super) held_items: usize,
    pub(super) held_bytes: usize,
    pub(super) lanes: usize,
    pub(super) launch: Launch,
}

impl Grid {
    /// For a tensor `x` that is dense in `layout`.
    pub(super) fn new(
        x: &Tensor,
        layout: Layout,
        pass: Pass,
        device: &Properties,
        tuning: Tuning,
    ) -> Self {
        let (channels, units) = (x.dims[1], device.multiprocessors as usize);
        let plane = if layout == Layout::RowMajor { x.dims[2..].iter().product() } else { 1 };
        let (access, along_plane, across_channels) = match (plane % WIDE, channels % WIDE) {
            (0, _) => (Access::Planar, WIDE, 1),
            (_, 0) if plane == 1 => (Access::Interleaved, 1, WIDE),
            _ => (Access::Single, 1, 1),
        };
        let (columns, items) = (channels / across_channels, x.elements() / channels / along_plane);

        let work = Work {
            pass,
            units,
            shared_bytes: device.max_shared_bytes,
            columns,
            items,
            item_bytes: along_plane * across_channels * x.data_type.size(),
        };
        let usual = if plane == 1 { work.interleaved() } else { work.planar() };
        let lanes = if plane == 1 {
            tuning.lanes.unwrap_or(usual.lanes).min(columns.next_power_of_two())
        } else {
            1
        };
        let tiles = columns.div_ceil(lanes);
        let block = tuning
            .block_size
            .unwrap_or(usual.block.min((items * lanes / 4).next_power_of_two()).max(MIN_BLOCK));
        // Two sums a channel, for each group of 32 threads and for the total.
        let staged = match pass {
            Pass::Inference => 0,
            _ => (block / 32 + 1) * 2 * across_channels * lanes * size_of::<f32>(),
        };
        let row_bytes = lanes * work.item_bytes * work.inputs();
        let shared = match tuning.shared_kib {
            None => usual.shared_bytes,
            Some(Tuning::HOLD_NOTHING) => 0,
            Some(kib) => kib << 10,
        };
        let room = shared.min(device.max_shared_bytes).saturating_sub(staged + 16) / row_bytes;
        let holds = pass != Pass::Inference && room > 0;

        let (tiles, slices) = if holds {
            // Each compute unit has one block, and a round is at least a cache line wide.
            let least = if plane == 1 { LINE / (lanes * work.item_bytes) } else { 1 };
            let most = (units / items.div_ceil(room)).max(least).clamp(1, units);
            let tiles = tiles.div_ceil(tiles.div_ceil(most));
            (tiles, units / tiles)
        } else {
            (tiles, units * tuning.unit_threads.unwrap_or(usual.unit_threads) / (tiles * block))
        };
        let worthwhile = (items * lanes / (2 * block)).clamp(1, MAX_GRID_SIDE);
        let slice_items = items.div_ceil(slices.clamp(1, worthwhile));
        let slices = items.div_ceil(slice_items);
        let held_items = if holds { room.min(slice_items) } else { 0 };
        let held_bytes = (held_items * row_bytes).next_multiple_of(16);

        let launch = Launch::new((tiles as u32, slices as u32), block as u32)
            .shared_bytes(held_bytes + staged);
        let launch = if holds && slices > 1 { launch.cooperative() } else { launch };
        Self {
            access,
            plane,
            plane_items: plane / along_plane,
            items,
            slice_items,
            slices,
            held_items,
            held_bytes,
            lanes,
            launch,
        }
    }
}

/// What the knobs are when they are not set. The thresholds come from sweeps on an H100.
struct Defaults {
    block: usize,
    lanes: usize,
    unit_threads: usize,
    shared_bytes: usize,
}

/// A tensor as `columns` × `items` accesses of `item_bytes`.
struct Work {
    pass: Pass,
    units: usize,
    /// The most that a block can have.
    shared_bytes: usize,
    columns: usize,
    items: usize,
    item_bytes: usize,
}

impl Work {
    const UNSPLIT: usize = 1;

    fn bytes(&self) -> usize {
        self.columns * self.items * self.item_bytes
    }

    fn inputs(&self) -> usize {
        if self.pass == Pass::Backward { 2 } else { 1 }
    }

    /// One wave of long-lived blocks suits what the cache holds; many short ones stream better.
    fn streaming(&self, cached_block: usize, lanes: usize) -> Defaults {
        match self.bytes() <= 32 << 20 {
            true => {
                Defaults { block: cached_block, lanes, unit_threads: RESIDENT, shared_bytes: 0 }
            }
            false => Defaults { block: 128, lanes, unit_threads: 16 * RESIDENT, shared_bytes: 0 },
        }
    }

    /// A block for each channel, all resident at once, unless that would crowd the cache.
    fn planar(&self) -> Defaults {
        if self.pass == Pass::Inference {
            return self.streaming(128, 1);
        }
        let least = if self.items * self.item_bytes > 64 << 10 { 512 } else { 128 };
        let block = 1 << (self.units * RESIDENT / self.columns).clamp(least, 1024).ilog2();
        let unit_threads = if 3 * self.columns > self.units { Self::UNSPLIT } else { RESIDENT };
        Defaults { block, lanes: 1, unit_threads, shared_bytes: 0 }
    }

    /// Lanes cover a cache line. Short channels take fewer, so that one launch fills the device.
    fn interleaved(&self) -> Defaults {
        let line = (LINE / self.item_bytes).min(32);
        if self.pass == Pass::Inference {
            return self.streaming(256, line);
        }
        // Holding the inputs saves a launch and a reading, where there is room for much of them.
        if self.shared_bytes >= 128 << 10 {
            let block = if self.bytes() * self.inputs() <= 16 << 20 { 512 } else { 1024 };
            return Defaults {
                block,
                lanes: line,
                unit_threads: RESIDENT,
                shared_bytes: self.shared_bytes,
            };
        }
        if self.items <= 2048 {
            let lanes = (self.columns / self.units).next_power_of_two().clamp(2, line);
            return Defaults { block: 512, lanes, unit_threads: Self::UNSPLIT, shared_bytes: 0 };
        }
        match self.bytes() <= 16 << 20 {
            true => {
                Defaults { block: 512, lanes: line / 2, unit_threads: RESIDENT, shared_bytes: 0 }
            }
            false => Defaults { block: 1024, lanes: line, unit_threads: RESIDENT, shared_bytes: 0 },
        }
    }
}
