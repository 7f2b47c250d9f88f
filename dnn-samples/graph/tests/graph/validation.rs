use dnn_graph::ErrorKind::{InvalidGraph, InvalidKnob};
use dnn_graph::*;

use crate::assert_refused;

fn vector(id: i64, storage: Storage) -> Tensor {
    Tensor {
        id: TensorId(id),
        name: format!("t{id}"),
        data_type: DataType::Float,
        dims: vec![4],
        strides: vec![1],
        storage,
    }
}

fn negate(from: i64, to: i64) -> Node {
    let op = Pointwise {
        operation: PointwiseMode::Neg,
        in_0: TensorId(from),
        in_1: None,
        out_0: TensorId(to),
        relu: Relu::default(),
    };
    Node {
        name: format!("{from} to {to}"),
        compute_data_type: DataType::Float,
        op: Op::Pointwise(op),
    }
}

fn wired(ids: &[i64], edges: &[(i64, i64)]) -> Result<Graph> {
    let tensors = ids.iter().map(|&id| vector(id, Storage::Device)).collect();
    Graph::new("wired", tensors, edges.iter().map(|&(from, to)| negate(from, to)).collect())
}

#[test]
fn nodes_are_sorted() -> Result<()> {
    assert_eq!(wired(&[1, 2, 3], &[(2, 3), (1, 2)])?.nodes(), [negate(1, 2), negate(2, 3)]);
    Ok(())
}

#[test]
fn bad_wiring_is_named() {
    assert_refused(wired(&[1, 2], &[(1, 2), (2, 1)]), InvalidGraph, "cycle");
    assert_refused(wired(&[1], &[(1, 1)]), InvalidGraph, "cycle");
    assert_refused(wired(&[1, 2, 2], &[(1, 2)]), InvalidGraph, "duplicate ID");
    assert_refused(wired(&[1, 2], &[(1, 7)]), InvalidGraph, "no tensor 7");
    assert_refused(wired(&[1, 2, 3], &[(1, 3), (2, 3)]), InvalidGraph, "written twice");
    assert_refused(wired(&[1, 2, 3], &[(1, 2)]), InvalidGraph, "no node uses tensor 3");
    assert_refused(wired(&[], &[]), InvalidGraph, "no nodes");
}

#[test]
fn bad_tensors_are_named() {
    let with = |input, output| Graph::new("one", vec![input, output], vec![negate(1, 2)]);
    let (x, y) = (|| vector(1, Storage::Device), || vector(2, Storage::Device));
    assert_refused(with(vector(1, Storage::Virtual), y()), InvalidGraph, "no node writes it");
    assert_refused(with(x(), vector(2, Storage::Virtual)), InvalidGraph, "mark one as an output");
    assert_refused(with(x(), Tensor { strides: vec![0], ..y() }), InvalidGraph, "overlap");
    assert_refused(
        with(x(), Tensor { dims: vec![5], ..y() }),
        InvalidGraph,
        "[5], where [4] are needed",
    );
    assert_refused(with(Tensor { dims: vec![0], ..x() }, y()), InvalidGraph, "empty dimension");
    assert_refused(with(Tensor { strides: vec![usize::MAX], ..x() }, y()), InvalidGraph, "2^40");
    assert_refused(with(Tensor { strides: vec![], ..x() }, y()), InvalidGraph, "0 strides");
}

#[test]
fn the_builder_refuses_mismatched_shapes_and_carries_on() -> Result<()> {
    let mut graph = Graph::builder("mismatched", DataType::Float);
    let [x, w] = [[2, 6, 5, 5], [4, 4, 3, 3]]
        .map(|dims| graph.input("operand", &dims, Layout::ChannelsLast));
    let plain = Convolution::default();
    assert_refused(graph.conv_fprop(x, w, plain), InvalidGraph, "6 channels");
    assert_refused(
        graph.conv_fprop(w, w, Convolution { dilation: [2, 1], ..plain }),
        InvalidGraph,
        "covers 5 pixels",
    );
    assert_refused(
        graph.conv_fprop(w, w, Convolution { stride: [1, 0], ..plain }),
        InvalidGraph,
        "stride",
    );
    assert_refused(graph.conv_wgrad(x, w, &[4, 4], plain), InvalidGraph, "four dimensions");
    assert_refused(graph.binary(PointwiseMode::Add, x, w), InvalidGraph, "do not broadcast");
    assert_refused(graph.unary(PointwiseMode::Add, x), InvalidGraph, "two operands");
    assert_refused(graph.relu(x, Relu::clamp(1.0, 0.0)), InvalidGraph, "lower clip");
    assert_refused(
        graph.batchnorm_backward(x, x, Statistics { mean: w, spread: w }, w),
        InvalidGraph,
        "[1, 6, 1, 1]",
    );

    for input in [x, w] {
        let y = graph.unary(PointwiseMode::Abs, input)?;
        graph.output("y", y);
    }
    assert!(graph.finish()?.outputs().all(|y| y.has_layout(Layout::ChannelsLast)));
    Ok(())
}

#[test]
fn knobs_take_only_their_range() {
    let knobs = [
        Knob::int("count", "", 1, 0..=3),
        Knob::choice("block", "", 64, &[64, 256]),
        Knob::float("slope", "", 0.0, 0.0..=1.0),
    ];
    let set = |name, value: KnobValue| Settings::new().with(name, value).resolve(&knobs);
    assert_eq!(set("count", 3.into()).unwrap().to_string(), "block=64 count=3 slope=0.0");
    assert_refused(set("count", 4.into()), InvalidKnob, "takes 0 to 3, not 4");
    assert_refused(set("block", 128.into()), InvalidKnob, "one of [64, 256]");
    assert_refused(set("slope", f64::NAN.into()), InvalidKnob, "finite real number, not NaN");
    assert_refused(set("count", "two".into()), InvalidKnob, "takes an integer");
    assert_refused(set("cont", 1.into()), InvalidKnob, "no knob \"cont\"");
}
