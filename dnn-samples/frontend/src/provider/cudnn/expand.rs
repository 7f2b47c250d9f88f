//! cuDNN has inference batch normalization only within a few patterns, but fuses any chain of
//! pointwise operations.

use dnn_graph::{
    DataType, Graph, Node, Op, Pointwise, PointwiseMode, Relu, Storage, Tensor, TensorId,
};

/// IDs that `graph` does not use.
pub(super) fn unused_ids(graph: &Graph) -> impl Iterator<Item = TensorId> {
    (1..).map(TensorId).filter(|&id| graph.tensor(id).is_none())
}

/// `graph` with each inference normalization spelt out, if it has any and stays valid.
pub(super) fn inference_as_pointwise(graph: &Graph) -> Option<Graph> {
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
    (nodes.len() > graph.nodes().len())
        .then(|| Graph::new(graph.name(), tensors, nodes).ok())
        .flatten()
}
