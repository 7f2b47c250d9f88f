use super::{Values, dims};
use crate::{Convolution, ConvolutionMode, Graph, Op};

/// All three operations sum over the same products `y[k] ~ x[i] · w[j]`, into a different factor.
pub(super) fn evaluate(graph: &Graph, op: &Op, values: &Values) -> Values {
    let Some((ids @ [x, w, y], convolution)) = op.as_convolution() else { return Values::new() };
    let shapes = ids.map(|id| dims(graph, id));
    let result = op.outputs()[0];
    let mut sums = vec![0.0; graph[result].elements()];
    if result == y {
        let (x, w) = (&values[&x], &values[&w]);
        for_each_product(shapes, convolution, |i, j, k| sums[k] += x[i] * w[j]);
    } else if result == x {
        let (dy, w) = (&values[&y], &values[&w]);
        for_each_product(shapes, convolution, |i, j, k| sums[i] += dy[k] * w[j]);
    } else {
        let (x, dy) = (&values[&x], &values[&y]);
        for_each_product(shapes, convolution, |i, j, k| sums[j] += x[i] * dy[k]);
    }
    Values::from([(result, sums)])
}

/// Calls `visit` with the indices into the image, the filters and the response of each product.
fn for_each_product(
    [image, filters, response]: [[usize; 4]; 3],
    convolution: &Convolution,
    mut visit: impl FnMut(usize, usize, usize),
) {
    let [batch, channels, height, width] = image;
    let [filter_count, group_channels, filter_height, filter_width] = filters;
    let group_filters = filter_count / (channels / group_channels);
    let [rows, columns] = [0, 1].map(|axis| {
        contacts(convolution, axis, image[2 + axis], filters[2 + axis], response[2 + axis])
    });
    for (n, k) in (0..batch).flat_map(|n| (0..filter_count).map(move |k| (n, k))) {
        for c in 0..group_channels {
            let plane = n * channels + k / group_filters * group_channels + c;
            for &[h, r, p] in &rows {
                for &[w, s, q] in &columns {
                    visit(
                        (plane * height + h) * width + w,
                        ((k * group_channels + c) * filter_height + r) * filter_width + s,
                        ((n * filter_count + k) * response[2] + p) * response[3] + q,
                    );
                }
            }
        }
    }
}

/// Along one axis, each pixel, tap and output that meet inside the image.
fn contacts(
    convolution: &Convolution,
    axis: usize,
    pixels: usize,
    taps: usize,
    outputs: usize,
) -> Vec<[usize; 3]> {
    let contact = |(tap, output): (usize, usize)| {
        let reach =
            if convolution.mode == ConvolutionMode::Convolution { taps - 1 - tap } else { tap };
        let padded = output * convolution.stride[axis] + reach * convolution.dilation[axis];
        let pixel = padded.checked_sub(convolution.pre_padding[axis])?;
        (pixel < pixels).then_some([pixel, tap, output])
    };
    (0..taps)
        .flat_map(|tap| (0..outputs).map(move |output| (tap, output)))
        .filter_map(contact)
        .collect()
}
