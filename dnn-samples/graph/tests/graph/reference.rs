use dnn_graph::reference::{Values, evaluate};
use dnn_graph::*;

fn random_values(graph: &Graph) -> Values {
    let mut random = fastrand::Rng::with_seed(2);
    graph
        .inputs()
        .map(|tensor| (tensor.id, (0..tensor.elements()).map(|_| random.f64() - 0.5).collect()))
        .collect()
}

/// Checks that `gradient` is that of `Σ y · dy` with respect to `input`, by central differences.
fn assert_gradient(
    graph: &Graph,
    [y, dy]: [TensorId; 2],
    input: TensorId,
    gradient: TensorId,
) -> Result<()> {
    const STEP: f64 = 1.0 / 4096.0;
    let mut values = random_values(graph);
    // On a grid that fp32 holds, so that the steps are exact.
    values.values_mut().flatten().for_each(|value| *value = (*value * 1024.0).round() / 1024.0);
    for (index, expected) in evaluate(graph, &values)?[&gradient].iter().enumerate() {
        let loss = |step: f64| {
            let mut moved = values.clone();
            moved.get_mut(&input).unwrap()[index] += step;
            Ok::<f64, Error>(
                evaluate(graph, &moved)?[&y].iter().zip(&values[&dy]).map(|(y, dy)| y * dy).sum(),
            )
        };
        let measured = (loss(STEP)? - loss(-STEP)?) / (2.0 * STEP);
        assert!(
            (measured - expected).abs() < 1e-5,
            "element {index} of {}: {measured} against {expected}",
            graph[gradient]
        );
    }
    Ok(())
}

#[test]
fn a_convolution_worked_by_hand() -> Result<()> {
    for (mode, expected) in [
        (ConvolutionMode::CrossCorrelation, [10.0, 32.0, 4.0]),
        (ConvolutionMode::Convolution, [1.0, 23.0, 40.0]),
    ] {
        let mut graph = Graph::builder("by hand", DataType::Float);
        let [x, w] =
            [4, 2].map(|width| graph.input("operand", &[1, 1, 1, width], Layout::RowMajor));
        let y = graph.conv_fprop(
            x,
            w,
            Convolution { stride: [1, 2], mode, ..Convolution::padded([0, 1]) },
        )?;
        graph.output("y", y);
        let inputs = Values::from([(x, vec![1.0, 2.0, 3.0, 4.0]), (w, vec![1.0, 10.0])]);
        assert_eq!(evaluate(&graph.finish()?, &inputs)?[&y], expected);
    }
    Ok(())
}

#[test]
fn convolution_gradients_match_differences() -> Result<()> {
    let mut graph = Graph::builder("gradients", DataType::Float);
    let (image, filters) = ([2, 4, 5, 4], [2, 2, 3, 2]);
    let geometry = Convolution { stride: [2, 1], dilation: [1, 2], ..Convolution::padded([1, 0]) };
    let [x, w, dy] =
        [image, filters, [2, 2, 3, 2]].map(|dims| graph.input("operand", &dims, Layout::RowMajor));
    let results @ [y, dx, dw] = [
        graph.conv_fprop(x, w, geometry)?,
        graph.conv_dgrad(dy, w, &image, geometry)?,
        graph.conv_wgrad(dy, x, &filters, geometry)?,
    ];
    results.into_iter().for_each(|id| graph.output("result", id));
    let graph = graph.finish()?;
    assert_gradient(&graph, [y, dy], x, dx)?;
    assert_gradient(&graph, [y, dy], w, dw)
}

#[test]
fn batchnorm_gradients_match_differences() -> Result<()> {
    let mut graph = Graph::builder("gradients", DataType::Float);
    let [x, dy] = ["x", "dy"].map(|name| graph.input(name, &[3, 2, 4], Layout::RowMajor));
    let affine =
        Affine { scale: graph.channel_input("scale", x)?, bias: graph.channel_input("bias", x)? };
    let epsilon = graph.constant("epsilon", 0.01);
    let (y, saved, _) = graph.batchnorm_training(x, affine, epsilon, None)?;
    let Gradients { dx, dscale, dbias } = graph.batchnorm_backward(dy, x, saved, affine.scale)?;
    [y, dx, dscale, dbias].into_iter().for_each(|id| graph.output("result", id));
    let graph = graph.finish()?;
    [(x, dx), (affine.scale, dscale), (affine.bias, dbias)]
        .into_iter()
        .try_for_each(|(input, gradient)| assert_gradient(&graph, [y, dy], input, gradient))
}

#[test]
fn flat_attention_averages_the_visible_values() -> Result<()> {
    for (mask, expected) in [
        (Mask::None, [5.0, 5.0]),
        (Mask::Causal, [2.0, 3.0]),
        (Mask::CausalBottomRight, [4.0, 5.0]),
    ] {
        let mut graph = Graph::builder("flat", DataType::Float);
        let [q, kv] =
            [2, 4].map(|length| graph.input("operand", &[1, 1, length, 1], Layout::RowMajor));
        let scale = graph.constant("scale", 0.0);
        let o = graph.attention([q, kv, kv], scale, mask)?;
        graph.output("o", o);
        let inputs = Values::from([(q, vec![1.0; 2]), (kv, vec![2.0, 4.0, 6.0, 8.0])]);
        let got = &evaluate(&graph.finish()?, &inputs)?[&o];
        assert!(
            got.iter().zip(expected).all(|(got, expected)| (got - expected).abs() < 1e-12),
            "{mask:?} gave {got:?}"
        );
    }
    Ok(())
}
