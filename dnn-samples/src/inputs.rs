//! Reproducible values for a graph's inputs.

use std::ops::Range;

use dnn_frontend::reference::Values;
use dnn_frontend::{Graph, TensorId};

pub(crate) struct Inputs(pub(crate) Values);

impl Inputs {
    /// Uniform in −1 to 1. With only positive values a ReLU would never clip, and go untested.
    pub(crate) fn signed(graph: &Graph) -> Self {
        Self(
            graph
                .inputs()
                .map(|tensor| (tensor.id, uniform(tensor.id, tensor.elements(), -1.0..1.0)))
                .collect(),
        )
    }

    /// Draws one tensor from `range` instead.
    #[must_use]
    pub(crate) fn within(mut self, id: TensorId, range: Range<f64>) -> Self {
        self.0.entry(id).and_modify(|values| *values = uniform(id, values.len(), range));
        self
    }

    /// Sets a scalar, if it is an input rather than a constant of the graph.
    #[must_use]
    pub(crate) fn with_scalar(self, id: TensorId, value: f64) -> Self {
        self.within(id, value..value)
    }
}

pub(crate) fn uniform(seed: TensorId, count: usize, range: Range<f64>) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(seed.0.cast_unsigned());
    (0..count).map(|_| range.start + random.f64() * (range.end - range.start)).collect()
}
