//! Launches `kernels/batchnorm.hip`.

mod grid;

use dnn_graph::{
    BatchnormBackward, BatchnormFromVariance, BatchnormInference, BatchnormTraining, DataType,
    Layout, Relu, TensorId,
};
use hip_runtime::{Launch, Stream};

use self::grid::Grid;
use crate::common::{Activation, Divisor, Type};
use crate::fusion::{Epilogue, Gate};
use crate::kernels::*;
use crate::planner::{Planner, nearest_layout};

const SUM: u32 = 1;
const APPLY: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Inference,
    Training,
    Backward,
}

/// The widest access, whose alignment the tensors must have.
#[repr(align(16))]
struct Wide;

#[derive(Clone, Copy)]
#[repr(C)]
struct Batchnorm {
    x: *const Wide,
    dy: *const Wide,
    result: *mut Wide,
    parameters: [*const Wide; 4],
    summaries: [*mut Wide; 4],
    partials: *mut Wide,
    /// Channels, plane, items, items in a slice, and the items and bytes that a block holds.
    sizes: [u32; 6],
    plane_items: Divisor,
    lane_bits: u32,
    phases: u32,
    spread_is_variance: u32,
    /// n, 1 / n and n / (n − 1), for a channel of n elements.
    population: [f32; 3],
    epsilon: f32,
    momentum: f32,
    relu: Activation,
}

type Kernel = unsafe fn(&Stream, Launch, Batchnorm) -> hip_runtime::Result<()>;

/// By pass, element type and access.
const VARIANTS: [[[Kernel; 3]; 3]; 3] = [
    [
        [inference_f32_single, inference_f32_planar, inference_f32_interleaved],
        [inference_f16_single, inference_f16_planar, inference_f16_interleaved],
        [inference_bf16_single, inference_bf16_planar, inference_bf16_interleaved],
    ],
    [
        [training_f32_single, training_f32_planar, training_f32_interleaved],
        [training_f16_single, training_f16_planar, training_f16_interleaved],
        [training_bf16_single, training_bf16_planar, training_bf16_interleaved],
    ],
    [
        [backward_f32_single, backward_f32_planar, backward_f32_interleaved],
        [backward_f16_single, backward_f16_planar, backward_f16_interleaved],
        [backward_bf16_single, backward_bf16_planar, backward_bf16_interleaved],
    ],
];

/// The tensors of any batch normalization, in the kernels' terms.
#[derive(Default)]
struct Operands {
    dy: Option<TensorId>,
    /// Scale, bias, mean and spread.
    parameters: [Option<TensorId>; 4],
    summaries: [Option<TensorId>; 4],
    epsilon: Option<TensorId>,
    momentum: Option<TensorId>,
    relu: Option<Relu>,
}

pub(crate) fn inference(
    planner: &mut Planner,
    op: &BatchnormInference,
    Epilogue { relu, result, .. }: Epilogue,
) {
    let parameters = [op.scale, op.bias, op.mean, op.inv_variance].map(Some);
    push(
        planner,
        Pass::Inference,
        [op.x, result],
        Operands { parameters, relu, ..Operands::default() },
    );
}

pub(crate) fn from_variance(
    planner: &mut Planner,
    op: &BatchnormFromVariance,
    Epilogue { relu, result, .. }: Epilogue,
) {
    let parameters = [op.scale, op.bias, op.mean, op.variance].map(Some);
    push(
        planner,
        Pass::Inference,
        [op.x, result],
        Operands { parameters, epsilon: Some(op.epsilon), relu, ..Operands::default() },
    );
}

pub(crate) fn training(
    planner: &mut Planner,
    op: &BatchnormTraining,
    Epilogue { relu, result, .. }: Epilogue,
) {
    let operands = Operands {
        dy: None,
        parameters: [Some(op.scale), Some(op.bias), op.prev_running_mean, op.prev_running_variance],
        summaries: [op.mean, op.inv_variance, op.next_running_mean, op.next_running_variance],
        epsilon: Some(op.epsilon),
        momentum: op.momentum,
        relu,
    };
    push(planner, Pass::Training, [op.x, result], operands);
}

pub(crate) fn backward(planner: &mut Planner, op: &BatchnormBackward, gate: Option<Gate>) {
    let operands = Operands {
        dy: Some(gate.map_or(op.dy, |gate| gate.dy)),
        parameters: [
            Some(op.scale),
            gate.map(|gate| gate.bias),
            Some(op.mean),
            Some(op.inv_variance),
        ],
        summaries: [Some(op.dscale), Some(op.dbias), None, None],
        relu: gate.map(|gate| gate.relu),
        ..Operands::default()
    };
    push(planner, Pass::Backward, [op.x, op.dx], operands);
}

fn push(planner: &mut Planner, pass: Pass, [x, result]: [TensorId; 2], operands: Operands) {
    let Operands { dy, parameters, summaries, epsilon, momentum, relu } = operands;
    let graph = planner.graph;
    // Mixed types meet in fp32, so that nothing is rounded early.
    let uniform =
        [Some(result), dy].iter().flatten().all(|&id| graph[id].data_type == graph[x].data_type);
    let data_type = if uniform { graph[x].data_type } else { DataType::Float };
    let layout = nearest_layout(&graph[x]);

    let x = planner.input(x, data_type, Some(layout));
    let dy = dy.map(|id| planner.input(id, data_type, Some(layout)).id);
    let result = planner.output(result, data_type, layout);
    let [scale, bias, mean, spread] = parameters.map(|id| id.map(|id| planner.channel_input(id)));
    let [first, second, third, fourth] =
        summaries.map(|id| id.map(|id| planner.output(id, DataType::Float, Layout::RowMajor)));

    let channels = x.dims[1];
    let grid = Grid::new(&x, layout, pass, planner.properties(), planner.tuning);
    let kernel = VARIANTS[pass as usize][Type::from(data_type) as usize][grid.access as usize];
    let split = pass != Pass::Inference && grid.slices > 1;
    let partials =
        split.then(|| planner.scratch((2 * grid.slices + 1) * channels * size_of::<f32>()));
    let launches: &[u32] =
        if split && grid.held_items == 0 { &[SUM, APPLY] } else { &[SUM | APPLY] };
    let (n, x) = ((x.elements() / channels) as f64, x.id);
    let population = [n, n.recip(), n / (n - 1.0).max(1.0)].map(|value| value as f32);

    planner.push(move |memory| {
        let arguments = Batchnorm {
            x: memory.address(x)?,
            dy: memory.optional(dy)?,
            result: memory.address(result)?,
            parameters: [
                memory.optional(scale)?,
                memory.optional(bias)?,
                memory.optional(mean)?,
                memory.optional(spread)?,
            ],
            summaries: [
                memory.optional(first)?,
                memory.optional(second)?,
                memory.optional(third)?,
                memory.optional(fourth)?,
            ],
            partials: memory.optional(partials)?,
            sizes: [
                channels,
                grid.plane,
                grid.items,
                grid.slice_items,
                grid.held_items,
                grid.held_bytes,
            ]
            .map(|size| size as u32),
            plane_items: Divisor::new(grid.plane_items),
            lane_bits: grid.lanes.ilog2(),
            phases: 0,
            spread_is_variance: epsilon.is_some().into(),
            population,
            epsilon: memory.scalar_or(epsilon, 0.0)?,
            momentum: memory.scalar_or(momentum, 0.0)?,
            relu: relu.into(),
        };
        for &phases in launches {
            // SAFETY: the full tensors are dense, aligned and of the kernel's type, and the grid
            // covers exactly them; the others hold, aligned, one fp32 value for each channel.
            unsafe {
                kernel(memory.call.stream(), grid.launch, Batchnorm { phases, ..arguments })
            }?;
        }
        Ok(())
    });
}
