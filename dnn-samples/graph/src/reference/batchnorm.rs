use super::Values;
use crate::{
    BatchnormBackward, BatchnormFromVariance, BatchnormInference, BatchnormTraining, Graph, Tensor,
    TensorId,
};

/// Which channel each element of a tensor belongs to.
struct Channels {
    count: usize,
    plane: usize,
    elements: usize,
}

impl Channels {
    fn of(x: &Tensor) -> Self {
        Self { count: x.dims[1], plane: x.dims[2..].iter().product(), elements: x.elements() }
    }

    /// Elements in each channel.
    fn population(&self) -> f64 {
        (self.elements / self.count) as f64
    }

    /// `f(element, channel)` for each element.
    fn map(&self, f: impl Fn(usize, usize) -> f64) -> Vec<f64> {
        (0..self.elements).map(|i| f(i, i / self.plane % self.count)).collect()
    }

    /// The sum of `f(element, channel)` over each channel.
    fn sum(&self, f: impl Fn(usize, usize) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.count];
        for (index, plane) in self.map(f).chunks(self.plane).enumerate() {
            sums[index % self.count] += plane.iter().sum::<f64>();
        }
        sums
    }
}

fn normalize(
    graph: &Graph,
    values: &Values,
    [x, scale, bias]: [TensorId; 3],
    mean: &[f64],
    inv_variance: &[f64],
) -> Vec<f64> {
    let channels = Channels::of(&graph[x]);
    let [x, scale, bias] = [x, scale, bias].map(|id| &values[&id]);
    channels.map(|i, c| scale[c] * (x[i] - mean[c]) * inv_variance[c] + bias[c])
}

fn invert(variance: &[f64], epsilon: f64) -> Vec<f64> {
    variance.iter().map(|variance| (variance + epsilon).sqrt().recip()).collect()
}

pub(super) fn inference(graph: &Graph, op: &BatchnormInference, values: &Values) -> Values {
    let y = normalize(
        graph,
        values,
        [op.x, op.scale, op.bias],
        &values[&op.mean],
        &values[&op.inv_variance],
    );
    Values::from([(op.y, y)])
}

pub(super) fn from_variance(graph: &Graph, op: &BatchnormFromVariance, values: &Values) -> Values {
    let inv_variance = invert(&values[&op.variance], values[&op.epsilon][0]);
    Values::from([(
        op.y,
        normalize(graph, values, [op.x, op.scale, op.bias], &values[&op.mean], &inv_variance),
    )])
}

pub(super) fn training(graph: &Graph, op: &BatchnormTraining, values: &Values) -> Values {
    let (channels, x) = (Channels::of(&graph[op.x]), &values[&op.x]);
    let n = channels.population();
    let mean = channels.sum(|i, _| x[i] / n);
    let variance = channels.sum(|i, c| (x[i] - mean[c]).powi(2) / n);
    let inv_variance = invert(&variance, values[&op.epsilon][0]);

    let running = |previous: Option<TensorId>, batch: &[f64], correction: f64| {
        let momentum = values[&op.momentum?][0];
        let blend = |(previous, batch): (&f64, &f64)| {
            (1.0 - momentum) * previous + momentum * batch * correction
        };
        Some(values[&previous?].iter().zip(batch).map(blend).collect())
    };
    let results = [
        Some((op.y, normalize(graph, values, [op.x, op.scale, op.bias], &mean, &inv_variance))),
        op.next_running_mean.zip(running(op.prev_running_mean, &mean, 1.0)),
        op.next_running_variance.zip(running(
            op.prev_running_variance,
            &variance,
            n / (n - 1.0).max(1.0),
        )),
        op.mean.zip(Some(mean)),
        op.inv_variance.zip(Some(inv_variance)),
    ];
    results.into_iter().flatten().collect()
}

pub(super) fn backward(graph: &Graph, op: &BatchnormBackward, values: &Values) -> Values {
    let channels = Channels::of(&graph[op.x]);
    let [x, dy, mean, inv_variance, scale] =
        [op.x, op.dy, op.mean, op.inv_variance, op.scale].map(|id| &values[&id]);
    let normalized = channels.map(|i, c| (x[i] - mean[c]) * inv_variance[c]);
    let dbias = channels.sum(|i, _| dy[i]);
    let dscale = channels.sum(|i, _| dy[i] * normalized[i]);
    let n = channels.population();
    let dx = channels.map(|i, c| {
        scale[c] * inv_variance[c] * (dy[i] - dbias[c] / n - normalized[i] * dscale[c] / n)
    });
    Values::from([(op.dx, dx), (op.dscale, dscale), (op.dbias, dbias)])
}
