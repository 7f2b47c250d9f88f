//! What the host tells a kernel about one pass; `kernels/pass.h` has the same structs.
//!
//! A pass transforms many lines of one length. An axis of length `N` that is too long for one pass
//! is cut into `parts = N / length` interleaved lines, in Stockham's self-sorting order: part `j`
//! reads elements `j + n * parts`, and with `p = j % done` writes `(j - p) * length + p + k * done`.

use bytemuck::{Pod, Zeroable};

/// The most stages that a tile can have.
pub(crate) const MAX_STAGES: usize = 8;

/// How one side of a pass lies in memory, and what happens to its elements on the way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Side {
    /// A [`Format`](crate::array::Format).
    pub format: u64,
    /// Whether scalars are stored in half precision.
    pub half: u64,
    /// Whether to conjugate, before the input's weights or after the output's.
    pub conjugate: u64,
    /// Whether to multiply by a table: inputs by its entries, outputs by their conjugates.
    pub weighted: u64,
    /// If not zero, elements from here on are read as zero, or not written.
    pub limit: u64,
    /// If not zero, the length of a Hermitian input of which only the first half is stored.
    pub mirror: u64,
    /// Elements between neighbours along the axis.
    pub stride: u64,
    /// Elements between neighbouring lines, for each of [`Lines::counts`].
    pub line_strides: [u64; 4],
}

/// The lines of a pass, as an array of up to four dimensions.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Lines {
    pub rank: u64,
    /// Fastest first. The slowest is left zero, so that one kernel serves every batch size.
    pub counts: [u64; 4],
    /// The dimension that counts the parts of the axis; 4 if there is only one part.
    pub part_dimension: u64,
    pub parts: u64,
    /// The product of the lengths of this axis's earlier passes.
    pub done: u64,
    /// Log2 of the size of the fine table of roots; zero in an axis's last pass, which needs none.
    pub fine_bits: u64,
    pub input: Side,
    pub output: Side,
}

/// One round of butterflies.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Stage {
    pub radix: u32,
    /// Positions between a butterfly's legs.
    pub span: u32,
    /// The same distance in shared memory, with padding.
    pub leg: u32,
    /// Where this stage's twiddles start in the table.
    pub twiddles: u32,
}

/// How a tile moves between device memory and its block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Phase {
    /// Whether neighbouring threads take neighbouring lines, and not neighbouring elements.
    pub across: u32,
    /// Whether the adjoining stage does it from registers, and not through shared memory.
    pub direct: u32,
}

/// What a block does besides one complex transform of each line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fusion {
    Plain,
    /// A real line of twice the tile's length, taken as pairs. The table holds its roots.
    Fold,
    /// A second transform, of the conjugate of the first one's weighted result. The table holds the
    /// weights.
    Convolution,
}

/// The work of one block.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Tile {
    pub length: u32,
    pub lines: u32,
    /// Threads for each line.
    pub workers: u32,
    /// Slots of shared memory for each line.
    pub pitch: u32,

    /// If not zero, an unused slot follows each run of this many.
    pub padded_row: u32,
    /// As [`Phase::across`], for the stages that stay in shared memory.
    pub compute_across: u32,
    /// A [`Fusion`].
    pub fusion: u32,
    pub stage_count: u32,
    pub load: Phase,
    pub store: Phase,
    pub stages: [Stage; MAX_STAGES],
}

/// Everything about a pass that a specialized kernel holds as a constant.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Pass {
    pub lines: Lines,
    pub tile: Tile,
}

/// The rest: device addresses, and what may differ between uses of one kernel.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub(crate) struct Arguments {
    /// The array, or the real and imaginary planes.
    pub input: [usize; 2],
    pub output: [usize; 2],
    pub twiddles: usize,
    pub coarse_roots: usize,
    pub fine_roots: usize,
    pub input_weights: usize,
    pub output_weights: usize,
    /// The table of the [`Fusion`].
    pub fused: usize,
    pub order: usize,
    pub first_line: u64,
    pub line_count: u64,
    pub scale: f64,
}

impl Tile {
    pub(crate) fn stages(&self) -> &[Stage] {
        &self.stages[..self.stage_count as usize]
    }

    pub(crate) fn threads(&self) -> u32 {
        self.lines * self.workers
    }
}

impl Pass {
    /// The pass as a C++ aggregate initializer.
    pub(crate) fn initializer(&self) -> String {
        let lines = bytemuck::cast_slice::<_, u64>(std::slice::from_ref(&self.lines));
        let tile = bytemuck::cast_slice::<_, u32>(std::slice::from_ref(&self.tile));
        format!("[{lines:?}, {tile:?}]").replace('[', "{").replace(']', "}")
    }
}
