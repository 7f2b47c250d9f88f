//! The arguments that all of the suite's kernels share.

use hip_runtime::{Launch, Platform, Stream};

use crate::problem::Piece;

/// Mirrors `View` in `kernels/view.h`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct View {
    length: [usize; 5],
    stride: [usize; 5],
    packed_stride: [usize; 5],
    rank: usize,
    count: usize,
    offset: usize,
    packed_offset: usize,
}

/// How a kernel covers `piece`: a few blocks for each multiprocessor, each with a long share.
pub(super) fn cover(stream: &Stream, piece: &Piece) -> (Launch, View) {
    let mut view = View {
        rank: piece.axes.len(),
        count: piece.count(),
        offset: piece.offset,
        packed_offset: piece.packed_offset,
        ..View::default()
    };
    for (index, axis) in piece.axes.iter().enumerate() {
        view.length[index] = axis.length;
        view.stride[index] = axis.stride;
        view.packed_stride[index] = axis.packed_stride;
    }
    let device = stream.device();
    // A CPU runs a block's threads in turn, so more of them would only stride through the cache.
    let threads: u32 = if device.platform() == Platform::Cpu { 2 } else { 256 };
    let most = device.properties().multiprocessors as usize * 24;
    (Launch::new(view.count.div_ceil(1 << 14).clamp(1, most) as u32, threads), view)
}
