//! The fused engine's knobs, and the search over them that `global.benchmarking` asks for.

use std::time::Duration;

use dnn_graph::abi::DeviceBuffer;
use dnn_graph::{Graph, Knob, Op, Result, Settings, Storage};
use dnn_plugin_sdk::{Call, Plan};
use hip_runtime::Stream;

use crate::planner::{Planner, Strategy, nearest_layout};

const BLOCK_SIZE: &str = "portable.batchnorm.block_size";
const LANES: &str = "portable.batchnorm.lanes";
const UNIT_THREADS: &str = "portable.batchnorm.unit_threads";
const SHARED_KIB: &str = "portable.batchnorm.shared_kib";
const TILE_COLUMNS: &str = "portable.convolution.tile_columns";
const SPLITS: &str = "portable.convolution.splits";

/// `None` leaves a choice to the engine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tuning {
    pub(crate) block_size: Option<usize>,
    pub(crate) lanes: Option<usize>,
    pub(crate) unit_threads: Option<usize>,
    pub(crate) shared_kib: Option<usize>,
    pub(crate) tile_columns: Option<usize>,
    pub(crate) splits: Option<usize>,
}

impl Tuning {
    /// The `shared_kib` that stands for none, since 0 leaves the choice open.
    pub(crate) const HOLD_NOTHING: usize = 1;

    pub(crate) fn knobs() -> Vec<Knob> {
        vec![
            Knob::int(
                Knob::BENCHMARKING,
                "1 times the knobs that are left at 0, and keeps the fastest",
                0,
                0..=1,
            ),
            Knob::choice(
                BLOCK_SIZE,
                "threads in a block; 0 chooses",
                0,
                &[0, 64, 128, 256, 512, 1024],
            ),
            Knob::choice(
                LANES,
                "threads side by side across channels; 0 chooses",
                0,
                &[0, 1, 2, 4, 8, 16, 32],
            ),
            Knob::int(
                UNIT_THREADS,
                "split channels until a compute unit has this many threads; 0 chooses",
                0,
                0..=1 << 16,
            ),
            Knob::int(
                SHARED_KIB,
                "shared memory that holds a block's inputs between the passes; 1 is none, 0 chooses",
                0,
                0..=1024,
            ),
            Knob::choice(TILE_COLUMNS, "output channels in a tile; 0 chooses", 0, &[0, 64, 128]),
            Knob::int(SPLITS, "blocks that share the sums of a tile; 0 chooses", 0, 0..=512),
        ]
    }

    pub(crate) fn from_settings(settings: &Settings) -> Result<Self> {
        let get = |name| settings.int(name).map(|value| (value > 0).then_some(value as usize));
        Ok(Self {
            block_size: get(BLOCK_SIZE)?,
            lanes: get(LANES)?,
            unit_threads: get(UNIT_THREADS)?,
            shared_kib: get(SHARED_KIB)?,
            tile_columns: get(TILE_COLUMNS)?,
            splits: get(SPLITS)?,
        })
    }

    /// Times each variant on scratch tensors, so that the caller's are never written twice.
    pub(crate) fn fastest(self, stream: &Stream, graph: &Graph) -> Result<Self> {
        let mut zero = [0u8; 8];
        let (mut scratch, mut buffers) = (Vec::new(), Vec::new());
        for tensor in graph.inputs().chain(graph.outputs()) {
            let ptr = match tensor.storage {
                Storage::Host => zero.as_mut_ptr(),
                _ => scratch.push_mut(stream.zeros::<u8>(tensor.bytes())?).as_mut_ptr(),
            };
            buffers.push(DeviceBuffer { id: tensor.id, ptr: ptr.cast() });
        }
        let mut best = (Duration::MAX, self);
        for variant in self.variants(graph) {
            let plan = Planner::plan(stream, graph, Strategy::Fused, variant)?;
            let mut workspace = stream.zeros::<u8>(plan.workspace_bytes())?;
            // SAFETY: each buffer was made for its tensor, and is freed in the stream's order.
            let call = unsafe { Call::new(stream, graph, &buffers, workspace.as_mut_ptr().cast()) };
            let time = |runs: u32| {
                stream
                    .time(|| (0..runs).try_for_each(|_| plan.execute(&call)))
                    .map(|total| total / runs)
            };
            let mut each = time(1)?.min(time(1)?);
            if each / 2 < best.0 {
                each = time(8)?.min(time(8)?);
            }
            dnn_plugin_sdk::log(format_args!("{}: {each:?} with {variant:?}", graph.name()));
            if each < best.0 {
                best = (each, variant);
            }
            // The plan's tables must outlive its launches.
            stream.synchronize()?;
        }
        Ok(best.1)
    }

    /// This tuning, then each way to fill in its open choices: those of one kind of node at a time.
    fn variants(self, graph: &Graph) -> Vec<Self> {
        let options = |set: Option<usize>, all: &[usize]| -> Vec<_> {
            if set.is_some() || all.is_empty() {
                vec![set]
            } else {
                all.iter().copied().map(Some).collect()
            }
        };
        let ops = || graph.nodes().iter().map(|node| &node.op);
        let mut variants = vec![self];
        if ops().any(|op| op.as_convolution().is_some()) {
            for tile_columns in options(self.tile_columns, &[64, 128]) {
                let splits = options(self.splits, &[1, 2, 4, 8]).into_iter().chain([self.splits]);
                variants.extend(splits.map(|splits| Self { tile_columns, splits, ..self }));
            }
        }
        let is_normalization =
            |op: &&Op| !op.is_matrix_product() && !matches!(op, Op::Pointwise(_));
        if let Some(op) = ops().find(is_normalization) {
            let interleaved =
                nearest_layout(&graph[op.inputs()[0]]) == dnn_graph::Layout::ChannelsLast;
            for block_size in options(self.block_size, &[128, 256, 512, 1024]) {
                for lanes in options(self.lanes, if interleaved { &[2, 4, 8, 16, 32] } else { &[] })
                {
                    let shape = Self { block_size, lanes, ..self };
                    let streaming =
                        Self { shared_kib: self.shared_kib.or(Some(Self::HOLD_NOTHING)), ..shape };
                    let threads = options(self.unit_threads, &[1, 512, 1024, 4096, 16384]);
                    variants.extend(
                        threads.into_iter().map(|unit_threads| Self { unit_threads, ..streaming }),
                    );
                    // A block that holds its inputs has a compute unit to itself.
                    if block_size >= Some(512) {
                        let sizes = options(self.shared_kib, &[128, 192, 1024]);
                        variants.extend(
                            sizes.into_iter().map(|shared_kib| Self { shared_kib, ..shape }),
                        );
                    }
                }
            }
        }
        variants
    }
}
