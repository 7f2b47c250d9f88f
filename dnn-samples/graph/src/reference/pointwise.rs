use super::Values;
use crate::tensor::offset_of;
use crate::{Graph, Layout, Pointwise, PointwiseMode, TensorId};

pub(super) fn evaluate(graph: &Graph, op: &Pointwise, values: &Values) -> Values {
    let result = &graph[op.out_0];
    let broadcast = |id: TensorId| {
        let dims = &graph[id].dims;
        let dense = Layout::RowMajor.strides(dims).into_iter().zip(dims);
        let strides: Vec<_> =
            dense.map(|(stride, &size)| if size == 1 { 0 } else { stride }).collect();
        (0..result.elements())
            .map(move |index| values[&id][offset_of(index, &result.dims, &strides)])
    };
    let operands = broadcast(op.in_0).zip(broadcast(op.in_1.unwrap_or(op.in_0)));
    Values::from([(op.out_0, operands.map(|(a, b)| apply(op, a, b)).collect())])
}

fn apply(op: &Pointwise, a: f64, b: f64) -> f64 {
    let [lower, upper, slope] = op.relu.resolved().map(f64::from);
    let sigmoid = |x: f64| (1.0 + (-x).exp()).recip();
    match op.operation {
        PointwiseMode::Abs => a.abs(),
        PointwiseMode::Add => a + b,
        PointwiseMode::Div => a / b,
        PointwiseMode::Exp => a.exp(),
        PointwiseMode::Identity => a,
        PointwiseMode::Log => a.ln(),
        PointwiseMode::Max => a.max(b),
        PointwiseMode::Min => a.min(b),
        PointwiseMode::Mul => a * b,
        PointwiseMode::Neg => -a,
        PointwiseMode::ReluBwd if b <= lower => a * slope,
        PointwiseMode::ReluBwd if b > upper => 0.0,
        PointwiseMode::ReluBwd => a,
        PointwiseMode::ReluFwd if a <= lower => lower + slope * (a - lower),
        PointwiseMode::ReluFwd if a > upper => upper,
        PointwiseMode::ReluFwd => a,
        PointwiseMode::Rsqrt => a.sqrt().recip(),
        PointwiseMode::SigmoidBwd => a * sigmoid(b) * (1.0 - sigmoid(b)),
        PointwiseMode::SigmoidFwd => sigmoid(a),
        PointwiseMode::Sqrt => a.sqrt(),
        PointwiseMode::Sub => a - b,
        PointwiseMode::TanhBwd => a * (1.0 - b.tanh().powi(2)),
        PointwiseMode::TanhFwd => a.tanh(),
    }
}
