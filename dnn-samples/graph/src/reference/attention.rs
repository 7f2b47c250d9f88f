use super::{Values, dims};
use crate::{Attention, Graph, TensorId};

pub(super) fn evaluate(graph: &Graph, op: &Attention, values: &Values) -> Values {
    let [_, heads, queries, depth] = dims(graph, op.q);
    let [_, _, keys, width] = dims(graph, op.v);
    let scale = op.scale.map_or(op.fixed_scale(depth), |id| values[&id][0]);
    // The rows of `id` that a head of the queries attends to; neighbouring heads may share them.
    let rows = |id: TensorId, head: usize| {
        let [_, own_heads, _, length] = dims(graph, id);
        values[&id][head / (heads / own_heads) * keys * length..].chunks(length)
    };

    let mut o = vec![0.0; graph[op.o].elements()];
    for (index, (query, result)) in values[&op.q].chunks(depth).zip(o.chunks_mut(width)).enumerate()
    {
        let head = index / queries;
        let visible = keys.min(op.mask.first_visible(queries, keys) + index % queries);
        let score = |key: &[f64]| scale * query.iter().zip(key).map(|(q, k)| q * k).sum::<f64>();
        let scores: Vec<f64> = rows(op.k, head).take(visible).map(score).collect();
        let highest = scores.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let total: f64 = scores.iter().map(|score| (score - highest).exp()).sum();
        for (score, value) in scores.iter().zip(rows(op.v, head)) {
            let weight = (score - highest).exp() / total;
            result.iter_mut().zip(value).for_each(|(sum, value)| *sum += weight * value);
        }
    }
    Values::from([(op.o, o)])
}
