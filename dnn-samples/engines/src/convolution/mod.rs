//! Launches `kernels/convolution.hip`.

mod tables;

use std::ffi::c_void;

use dnn_graph::{Convolution, DataType, Op, Result, Tensor, TensorId, ensure};
use hip_runtime::Launch;

use self::tables::{Entry, Shape, Tables};
use crate::common::{Activation, MAX_GRID_SIDE, Type};
use crate::fusion::Epilogue;
use crate::kernels;
use crate::planner::{Planner, Strategy};

const THREADS: u32 = 256;
const TILE_ROWS: usize = 128;
const TILE_DEPTH: usize = 8;
const DIRECT_COLUMNS: usize = 4;
/// Tables take 16 bytes an entry, on the host and on the device.
const MAX_TABLE_ENTRIES: usize = 1 << 26;
const MAX_STRIDE: usize = 64;

#[derive(Clone, Copy)]
#[repr(C)]
struct Product {
    a: *const f32,
    b: *const f32,
    bias: *const f32,
    c: *mut c_void,
    partials: *mut f32,
    row_table: *const Entry,
    depth_table: *const Entry,
    geometry: Geometry,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Geometry {
    /// Rows, columns and depth.
    sizes: [u32; 3],
    splits: u32,
    split_depth: u32,
    image: [u32; 2],
    column_strides: [u32; 2],
    group_strides: [u32; 3],
    /// Whether A and B are contiguous along the depth, and C along its rows.
    contiguity: [u32; 3],
    element: Type,
    relu: Activation,
}

/// The tensors of C = A B.
struct Factors<'a> {
    a: &'a Tensor,
    b: &'a Tensor,
    c: &'a Tensor,
    bias: Option<TensorId>,
    relu: Activation,
    groups: usize,
}

pub(crate) fn check_support([x, w, y]: [&Tensor; 3], geometry: &Convolution) -> Result<()> {
    let entries = [
        x.elements() / x.dims[1],
        w.elements() / w.dims[0],
        w.elements() / w.dims[1],
        y.elements() / y.dims[1],
    ];
    ensure!(
        entries.iter().all(|&count| count <= MAX_TABLE_ENTRIES),
        Unsupported,
        "a convolution of {x} has over 2^26 pixels or taps"
    );
    ensure!(
        x.dims[1] / w.dims[1] <= MAX_GRID_SIDE,
        Unsupported,
        "a convolution of {x} has over {MAX_GRID_SIDE} groups"
    );
    ensure!(
        geometry.stride.iter().all(|&stride| stride <= MAX_STRIDE),
        Unsupported,
        "a convolution of {x} has a stride over {MAX_STRIDE}"
    );
    Ok(())
}

pub(crate) fn plan(planner: &mut Planner, op: &Op, epilogue: Epilogue) -> Result<()> {
    let Some((ids, geometry)) = op.as_convolution() else { return Ok(()) };
    let [x, w, y] = &ids.map(|id| match id == op.outputs()[0] {
        true => planner.tensor(epilogue.result),
        false => planner.input(id, DataType::Float, None),
    });
    let shape = Shape { x, w, y, geometry };
    let ([a, b, c], products) = match op {
        Op::ConvDgrad { .. } => ([y, w, x], shape.image_gradient()),
        Op::ConvWgrad { .. } => ([x, y, w], vec![shape.filter_gradient()]),
        _ => ([x, w, y], vec![shape.forward()]),
    };
    let bias = epilogue.bias.map(|id| planner.channel_input(id));
    let factors = Factors { a, b, c, bias, relu: epilogue.relu.into(), groups: shape.groups() };
    products.into_iter().try_for_each(|tables| push(planner, &factors, tables))
}

struct Tiling {
    columns: usize,
    tiles: usize,
    splits: usize,
    split_depth: usize,
}

impl Tiling {
    /// The tile width and the split that a rough model finds fastest, among those the knobs allow.
    fn choose(planner: &Planner, tables: &Tables, groups: usize) -> Self {
        let (tuning, depth) = (planner.tuning, tables.depth.len().max(1));
        let tiling = |columns: usize, splits: usize| {
            let split_depth = depth.div_ceil(splits).next_multiple_of(TILE_DEPTH);
            let tiles = tables.rows.len().div_ceil(TILE_ROWS) * tables.columns.div_ceil(columns);
            Self { columns, tiles, splits: depth.div_ceil(split_depth), split_depth }
        };
        // In units of one step of depth on one column of a tile.
        let cost = |tiling: &Self| {
            const LOAD_COLUMNS: usize = 24;
            const STORE_DEPTH: usize = 24;
            const MERGE: usize = 4000;
            // A unit needs two blocks to keep busy.
            let turns = (tiling.tiles * groups * tiling.splits).div_ceil(planner.units()) as f64;
            let block = (tiling.columns + LOAD_COLUMNS)
                * (tiling.split_depth + STORE_DEPTH * tiling.splits.min(2));
            (turns.max(1.3) * block as f64) as usize + if tiling.splits > 1 { MERGE } else { 0 }
        };
        let widths = tuning.tile_columns.map_or(vec![128, 64], |columns| vec![columns]);
        let splits = tuning.splits.map_or(1..=512, |splits| splits..=splits);
        let options = widths
            .into_iter()
            .flat_map(|columns| splits.clone().map(move |splits| tiling(columns, splits)));
        options.min_by_key(cost).unwrap_or_else(|| tiling(64, 1))
    }
}

/// How far apart the ends of the first eight entries lie, in one of their parts.
fn scatter(entries: &[Entry], part: usize) -> usize {
    entries.get(7).map_or(usize::MAX, |last| {
        last[part].wrapping_sub(entries[0][part]).cast_signed().unsigned_abs() as usize
    })
}

fn push(planner: &mut Planner, factors: &Factors, mut tables: Tables) -> Result<()> {
    let &Factors { a, b, c, bias, relu, groups } = factors;
    // A tile would be nearly empty, and there are rows enough to fill the device without one.
    let is_narrow = tables.columns <= 2 * DIRECT_COLUMNS
        && tables.rows.len() * groups >= THREADS as usize * planner.units();
    let is_direct =
        planner.strategy == Strategy::Plain || is_narrow && planner.tuning.tile_columns.is_none();
    let tiling = (!is_direct).then(|| Tiling::choose(planner, &tables, groups));
    let (splits, split_depth) =
        tiling.as_ref().map_or((1, 0), |tiling| (tiling.splits, tiling.split_depth));
    let [b_column, c_column] = tables.column_strides;
    let geometry = Geometry {
        sizes: [tables.rows.len(), tables.columns, tables.depth.len()].map(|size| size as u32),
        splits: splits as u32,
        split_depth: split_depth as u32,
        image: [a.dims[2] as u32, a.dims[3] as u32],
        column_strides: tables.column_strides.map(|stride| stride as u32),
        group_strides: tables.group_strides.map(|stride| stride as u32),
        contiguity: [
            scatter(&tables.depth, 0) < scatter(&tables.rows, 0),
            scatter(&tables.depth, 3) < 7 * b_column,
            scatter(&tables.rows, 3) < 7 * c_column,
        ]
        .map(u32::from),
        element: c.data_type.into(),
        relu,
    };
    let results = tables.rows.len() * tables.columns;
    let partials =
        (splits > 1).then(|| planner.scratch(splits * groups * results * size_of::<f32>()));
    let threads = if is_direct {
        tables.rows.len() * tables.columns.div_ceil(DIRECT_COLUMNS)
    } else {
        results
    };
    let untiled = Launch::covering([threads as u32, 1, groups as u32], THREADS);

    // The tiled kernel reads up to three stages past the end; this height is outside any image.
    tables.depth.extend([[0, 1 << 31, 0, 0]; 3 * TILE_DEPTH]);
    let (rows, depth) =
        (planner.stream.upload(&tables.rows)?, planner.stream.upload(&tables.depth)?);
    let [a, b, c] = [a.id, b.id, c.id];
    planner.push(move |memory| {
        let product = Product {
            a: memory.address(a)?,
            b: memory.address(b)?,
            bias: memory.optional(bias)?,
            c: memory.address(c)?,
            partials: memory.optional(partials)?,
            row_table: rows.as_ptr(),
            depth_table: depth.as_ptr(),
            geometry,
        };
        let stream = memory.call.stream();
        // SAFETY: the tables hold offsets of elements of the three tensors, and the kernels skip
        // those in the padding. `partials` holds every split of every result.
        unsafe {
            let Some(tiling) = &tiling else {
                return Ok(kernels::convolution_direct(stream, untiled, product)?);
            };
            let launch =
                Launch::new([tiling.tiles, splits, groups].map(|size| size as u32), THREADS);
            match tiling.columns {
                64 => kernels::convolution_tiled_64(stream, launch, product)?,
                _ => kernels::convolution_tiled_128(stream, launch, product)?,
            }
            if splits > 1 {
                kernels::convolution_merge(stream, untiled, product)?;
            }
        }
        Ok(())
    });
    Ok(())
}
