//! cuDNN has inference batch normalization only within a few patterns, but fuses any chain of
//! pointwise operations.

use dnn_graph::{
    DataType, Graph, Layout, Node, Op, Pointwise, PointwiseMode, Relu, Storage, Tensor, TensorId,
};

/// IDs that `graph` does not use.
pub(super) fn unused_ids(graph: &Graph) -> impl Iterator<Item = TensorId> {
    (1..).map(TensorId).filter(|&id| graph.tensor(id).is_none())
}

/// An equivalent of `graph` for cuDNN's pointwise fusion, if there is one other than itself.
pub(super) fn pointwise_form(graph: &Graph) -> Option<Graph> {
    let (mut tensors, nodes) = spell_out_inference(graph);
    if nodes.iter().all(|node| matches!(node.op, Op::Pointwise(_))) {
        as_channels_last(&mut tensors, &graph.outputs().next()?.axis_order());
    }
    Graph::new(graph.name(), tensors, nodes).ok().filter(|form| !form.tensors().eq(graph.tensors()))
}

/// That fusion takes only channels-last tensors. But axes mean nothing to a pointwise function, so
/// the fastest in `order` can be called the channels.
fn as_channels_last(tensors: &mut [Tensor], order: &[usize]) {
    let &[slowest, second, third, fastest] = order else { return };
    for tensor in tensors.iter_mut().filter(|tensor| tensor.dims.len() == 4) {
        let renamed =
            |values: &[usize]| [slowest, fastest, second, third].map(|axis| values[axis]).to_vec();
        (tensor.dims, tensor.strides) = (renamed(&tensor.dims), renamed(&tensor.strides));
        if tensor.has_layout(Layout::ChannelsLast) {
            tensor.strides = Layout::ChannelsLast.strides(&tensor.dims);
        }
    }
}

fn spell_out_inference(graph: &Graph) -> (Vec<Tensor>, Vec<Node>) {
    let mut ids = unused_ids(graph);
    let (mut tensors, mut nodes): (Vec<_>, Vec<_>) =
        (graph.tensors().cloned().collect(), Vec::new());
    for node in graph.nodes() {
        // Adds a node whose result is `like`, or with `fresh`, a new virtual tensor shaped like it.
        let mut apply = |operation, in_0, in_1, like: TensorId, fresh: bool| {
            let out_0 = if fresh { ids.next().unwrap_or(like) } else { like };
            if fresh {
                tensors.push(Tensor {
                    id: out_0,
                    data_type: DataType::Float,
                    storage: Storage::Virtual,
                    ..graph[like].clone()
                });
            }
            nodes.push(Node {
                op: Op::Pointwise(Pointwise {
                    operation,
                    in_0,
                    in_1,
                    out_0,
                    relu: Relu::default(),
                }),
                ..node.clone()
            });
            out_0
        };
        let [x, mean, inverse, scale, bias, y] = match &node.op {
            Op::BatchnormInference(op) => [op.x, op.mean, op.inv_variance, op.scale, op.bias, op.y],
            Op::BatchnormFromVariance(op) => {
                let padded =
                    apply(PointwiseMode::Add, op.variance, Some(op.epsilon), op.variance, true);
                [
                    op.x,
                    op.mean,
                    apply(PointwiseMode::Rsqrt, padded, None, op.variance, true),
                    op.scale,
                    op.bias,
                    op.y,
                ]
            }
            _ => {
                nodes.push(node.clone());
                continue;
            }
        };
        let centred = apply(PointwiseMode::Sub, x, Some(mean), y, true);
        let normalized = apply(PointwiseMode::Mul, centred, Some(inverse), y, true);
        let scaled = apply(PointwiseMode::Mul, normalized, Some(scale), y, true);
        apply(PointwiseMode::Add, scaled, Some(bias), y, false);
    }
    (tensors, nodes)
}
