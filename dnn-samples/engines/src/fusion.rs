//! Finds the runs of nodes that one kernel can do.

use dnn_graph::{BatchnormBackward, Graph, Node, Op, PointwiseMode, Relu, Storage, TensorId};

/// What a kernel does to its principal result before it stores it.
#[derive(Clone, Copy)]
pub(crate) struct Epilogue {
    /// One value to add for each channel.
    pub(crate) bias: Option<TensorId>,
    pub(crate) relu: Option<Relu>,
    /// Where the result then goes.
    pub(crate) result: TensorId,
}

/// The ReLU that a gradient passes back through, whose input is recomputed with this bias.
#[derive(Clone, Copy)]
pub(crate) struct Gate {
    pub(crate) dy: TensorId,
    pub(crate) bias: TensorId,
    pub(crate) relu: Relu,
}

/// One kernel's work.
pub(crate) enum Group<'a> {
    Single(&'a Op, Epilogue),
    GatedBackward(&'a BatchnormBackward, Gate),
}

impl<'a> Group<'a> {
    /// The group that starts `nodes`, and how many of them it takes.
    pub(crate) fn first(graph: &Graph, nodes: &'a [Node]) -> (Self, usize) {
        if let Some(group) = gated_backward(graph, nodes) {
            return (group, 3);
        }
        let op = &nodes[0].op;
        let mut epilogue = Epilogue { bias: None, relu: None, result: op.outputs()[0] };
        let mut taken = 1;
        let is_convolution = matches!(op, Op::ConvFprop { .. });
        let is_normalization = matches!(
            op,
            Op::BatchnormInference(_) | Op::BatchnormFromVariance(_) | Op::BatchnormTraining(_)
        );
        for node in &nodes[1..] {
            let Op::Pointwise(next) = &node.op else { break };
            let current = &graph[epilogue.result];
            if epilogue.relu.is_some()
                || !is_private(graph, current.id)
                || !node.op.inputs().contains(&current.id)
            {
                break;
            }
            let other = if next.in_0 == current.id { next.in_1 } else { Some(next.in_0) };
            let per_channel = |id: TensorId| graph[id].dims == [1, current.dims[1], 1, 1];
            match next.operation {
                PointwiseMode::Add
                    if is_convolution
                        && epilogue.bias.is_none()
                        && other.is_some_and(per_channel) =>
                {
                    epilogue.bias = other
                }
                PointwiseMode::ReluFwd if is_convolution || is_normalization => {
                    epilogue.relu = Some(next.relu)
                }
                _ => break,
            }
            epilogue.result = next.out_0;
            taken += 1;
        }
        (Self::Single(op, epilogue), taken)
    }
}

/// Inference, ReLU backward and batchnorm backward, all on the same input and parameters.
fn gated_backward<'a>(graph: &Graph, nodes: &'a [Node]) -> Option<Group<'a>> {
    let [Op::BatchnormInference(forward), Op::Pointwise(gate), Op::BatchnormBackward(backward)] =
        nodes.first_chunk::<3>()?.each_ref().map(|node| &node.op)
    else {
        return None;
    };
    let chained = gate.operation == PointwiseMode::ReluBwd
        && gate.in_1 == Some(forward.y)
        && gate.out_0 == backward.dy;
    let same = (forward.x, forward.mean, forward.inv_variance, forward.scale)
        == (backward.x, backward.mean, backward.inv_variance, backward.scale);
    let hidden = is_private(graph, forward.y) && is_private(graph, gate.out_0);
    let unbroadcast = graph[gate.in_0].dims == graph[forward.x].dims;
    (chained && same && hidden && unbroadcast).then_some(Group::GatedBackward(
        backward,
        Gate { dy: gate.in_0, bias: forward.bias, relu: gate.relu },
    ))
}

/// Whether only one operand ever sees this result.
fn is_private(graph: &Graph, id: TensorId) -> bool {
    graph[id].storage == Storage::Virtual && graph.reads(id) == 1
}
