//! Both of our engines against the reference, on seeded shapes, strides, types and knobs.

use dnn_frontend::reference::{Values, evaluate};
use dnn_frontend::*;
use fastrand::Rng;

use crate::handle;

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

struct Case {
    random: Rng,
    graph: GraphBuilder,
    data_type: DataType,
    layout: Layout,
    /// Inputs that must be positive, or that get an offset.
    shifted: Vec<(TensorId, f64)>,
}

impl Case {
    /// Mostly the case's layout; sometimes any order of axes, with gaps.
    fn strides(&mut self, dims: &[usize]) -> Vec<usize> {
        if self.random.usize(..4) > 0 {
            return self.layout.strides(dims);
        }
        let (mut order, mut strides, mut step): (Vec<_>, _, _) =
            ((0..dims.len()).collect(), vec![0; dims.len()], 1);
        self.random.shuffle(&mut order);
        for axis in order {
            strides[axis] = step + self.random.usize(..2);
            step = strides[axis] * dims[axis];
        }
        strides
    }

    fn input(&mut self, dims: &[usize]) -> TensorId {
        let (strides, data_type) = (
            self.strides(dims),
            if self.random.usize(..8) == 0 { DataType::Float } else { self.data_type },
        );
        self.graph.strided_input("input", data_type, dims, &strides)
    }

    fn output(&mut self, id: TensorId) {
        self.graph.output("output", id);
        let mut dims = Vec::new();
        self.graph.edit(id, |tensor| dims.clone_from(&tensor.dims));
        let strides = self.strides(&dims);
        self.graph.edit(id, |tensor| tensor.strides = strides);
    }

    fn scalar(&mut self, value: f64) -> TensorId {
        let id = if self.random.bool() {
            self.graph.constant("constant", value)
        } else {
            self.graph.scalar_input("scalar")
        };
        self.shifted.push((id, 1.0));
        id
    }

    fn relu(&mut self) -> Relu {
        pick(
            &mut self.random,
            &[
                Relu::default(),
                Relu::clamp(-0.3, 0.6),
                Relu { slope: Some(0.2), ..Relu::default() },
            ],
        )
    }

    /// Ends in `y`, in its ReLU, or in both, which rules out fusion.
    fn end(&mut self, y: TensorId) -> Result<()> {
        let ending = self.random.usize(..4);
        if ending < 2 {
            self.output(y);
        }
        if ending > 0 {
            let relu = self.relu();
            let clipped = self.graph.relu(y, relu)?;
            self.output(clipped);
        }
        Ok(())
    }

    fn settings(&mut self) -> Settings {
        let knobs: [(_, &[i64]); 6] = [
            ("portable.batchnorm.block_size", &[0, 64, 256]),
            ("portable.batchnorm.lanes", &[0, 1, 4, 32]),
            ("portable.batchnorm.unit_threads", &[0, 1, 8192]),
            ("portable.batchnorm.shared_kib", &[0, 2, 9, 1024]),
            ("portable.convolution.tile_columns", &[0, 64, 128]),
            ("portable.convolution.splits", &[0, 1, 3]),
        ];
        knobs.into_iter().fold(Settings::new(), |all, (name, values)| {
            all.with(name, pick(&mut self.random, values))
        })
    }
}

fn check(cases: u64, build: impl Fn(&mut Case) -> Result<()>) -> Result<()> {
    let handle = handle();
    for seed in 0..cases {
        let mut random = Rng::with_seed(seed);
        let (data_type, tolerance) = pick(
            &mut random,
            &[(DataType::Float, 1e-4), (DataType::Half, 2e-3), (DataType::BFloat16, 1.6e-2)],
        );
        let layout = pick(&mut random, &[Layout::RowMajor, Layout::ChannelsLast]);
        let mut case = Case {
            random,
            graph: Graph::builder("random", data_type),
            data_type,
            layout,
            shifted: Vec::new(),
        };
        build(&mut case)?;
        let graph = case.graph.clone().finish()?;
        let mut values = |tensor: &Tensor| {
            let shift = case
                .shifted
                .iter()
                .find(|(id, _)| *id == tensor.id)
                .map_or(0.0, |(_, shift)| *shift);
            (
                tensor.id,
                (0..tensor.elements()).map(|_| shift + 1.8 * case.random.f64() - 0.9).collect(),
            )
        };
        let inputs: Values = graph.inputs().map(&mut values).collect();
        let expected = evaluate(&graph, &inputs)?;

        let engines = handle.engines(&graph)?;
        for plan in [engines[0].plan(&case.settings())?, engines[1].plan(&Settings::new())?] {
            let mut tensors = DeviceTensors::upload(handle.stream(), &graph, &inputs)?;
            plan.execute(&mut tensors.bindings())?;
            for (id, got) in tensors.download()? {
                let close = |(got, wanted): &(&f64, &f64)| {
                    (*got - *wanted).abs() <= tolerance * (1.0 + wanted.abs())
                };
                let wrong = got.iter().zip(&expected[&id]).find(|pair| !close(pair));
                assert_eq!(
                    wrong,
                    None,
                    "seed {seed}, {}, {plan:?} with {}: {graph:?}",
                    graph[id],
                    plan.settings()
                );
            }
        }
    }
    Ok(())
}

#[test]
fn convolutions() -> Result<()> {
    check(150, |case| {
        let random = &mut case.random;
        let mut pair =
            |range: std::ops::Range<usize>| [random.usize(range.clone()), random.usize(range)];
        let (window, slack, mut geometry) =
            (pair(1..4), pair(0..9), Convolution::padded(pair(0..3)));
        (geometry.post_padding, geometry.stride, geometry.dilation) =
            (pair(0..3), pair(1..4), pair(1..3));
        geometry.mode =
            pick(random, &[ConvolutionMode::CrossCorrelation, ConvolutionMode::Convolution]);
        let [height, width] =
            [0, 1].map(|side| (window[side] - 1) * geometry.dilation[side] + 1 + slack[side]);
        let [rows, columns] = [0, 1].map(|side| {
            (slack[side] + geometry.pre_padding[side] + geometry.post_padding[side])
                / geometry.stride[side]
                + 1
        });
        let (batch, groups) = (random.usize(1..4), pick(random, &[1, 1, 3]));
        let (channels, count) = pick(random, &[(1, 1), (3, 5), (8, 4), (2, 70), (133, 2)]);
        let image = [batch, groups * channels, height, width];
        let (filters, response) = (
            [groups * count, channels, window[0], window[1]],
            [batch, groups * count, rows, columns],
        );

        let direction = random.usize(..3);
        let [a, b] = [[image, filters], [response, filters], [response, image]][direction]
            .map(|dims| case.input(&dims));
        let result = match direction {
            0 if case.random.bool() => {
                let (sum, bias) =
                    (case.graph.conv_fprop(a, b, geometry)?, case.input(&[1, filters[0], 1, 1]));
                case.graph.binary(PointwiseMode::Add, bias, sum)
            }
            0 => case.graph.conv_fprop(a, b, geometry),
            1 => case.graph.conv_dgrad(a, b, &image, geometry),
            _ => case.graph.conv_wgrad(a, b, &filters, geometry),
        }?;
        case.end(result)
    })
}

#[test]
fn normalizations() -> Result<()> {
    check(250, |case| {
        let shapes: [&[usize]; 8] = [
            &[9, 12],
            &[3, 5, 7],
            &[2, 8, 6, 6],
            &[4, 3, 7, 7],
            &[5, 1, 20, 30],
            &[2, 136, 3, 2],
            &[8, 4, 16, 12],
            &[2, 4, 3, 2, 5],
        ];
        let dims = pick(&mut case.random, &shapes);
        let x = case.input(dims);
        let [mean, spread, scale] =
            [(); 3].map(|()| case.graph.channel_input("parameter", x).unwrap());
        let given = Statistics { mean, spread };
        case.shifted.push((spread, 1.0));
        let kind = case.random.usize(..5);
        let affine = Affine {
            scale,
            bias: if kind == 3 { scale } else { case.graph.channel_input("bias", x)? },
        };
        let y = match kind {
            0 => case.graph.batchnorm_inference(x, given, affine)?,
            1 => {
                let epsilon = case.scalar(0.1);
                case.graph.batchnorm_from_variance(x, given, affine, epsilon)?
            }
            2 => {
                // A mean that dwarfs the spread defeats a naive sum of squares.
                case.shifted.push((x, 100.0));
                let (epsilon, momentum) = (case.scalar(1e-3), case.scalar(0.3));
                let (y, saved, next) =
                    case.graph.batchnorm_training(x, affine, epsilon, Some((given, momentum)))?;
                [saved]
                    .into_iter()
                    .chain(next)
                    .flat_map(|each| [each.mean, each.spread])
                    .for_each(|id| case.output(id));
                y
            }
            _ => {
                let mut dy = case.input(dims);
                if kind == 4 {
                    let (y, relu) =
                        (case.graph.batchnorm_inference(x, given, affine)?, case.relu());
                    dy = case.graph.relu_backward(dy, y, relu)?;
                }
                let Gradients { dx, dscale, dbias } =
                    case.graph.batchnorm_backward(dy, x, given, scale)?;
                [dscale, dbias].into_iter().for_each(|id| case.output(id));
                dx
            }
        };
        case.end(y)
    })
}

#[test]
fn pointwise_functions() -> Result<()> {
    use PointwiseMode::*;
    const MODES: [PointwiseMode; 19] = [
        Abs, Add, Div, Exp, Identity, Log, Max, Min, Mul, Neg, ReluBwd, ReluFwd, Rsqrt, SigmoidBwd,
        SigmoidFwd, Sqrt, Sub, TanhBwd, TanhFwd,
    ];
    check(30, |case| {
        let dims: Vec<_> = (0..case.random.usize(1..=8)).map(|_| case.random.usize(1..4)).collect();
        for mode in MODES {
            let mut operand = || {
                let dims: Vec<_> = dims
                    .iter()
                    .map(|&size| if case.random.usize(..4) == 0 { 1 } else { size })
                    .collect();
                let id =
                    if case.random.usize(..6) == 0 { case.scalar(0.5) } else { case.input(&dims) };
                case.shifted.extend(matches!(mode, Div | Log | Rsqrt | Sqrt).then_some((id, 1.0)));
                id
            };
            let (a, b) = (operand(), mode.is_binary().then(&mut operand));
            let result = if let Some(b) = b {
                case.graph.binary(mode, a, b)
            } else {
                case.graph.unary(mode, a)
            }?;
            case.output(result);
        }
        Ok(())
    })
}

#[test]
fn attentions() -> Result<()> {
    check(30, |case| {
        let random = &mut case.random;
        let (queries, keys) =
            pick(random, &[(1, 1), (5, 9), (19, 19), (9, 270), (140, 140), (12, 3)]);
        let ((depth, width), sharing) =
            (pick(random, &[(1, 3), (16, 16), (7, 130)]), pick(random, &[1, 2]));
        let mask = pick(
            random,
            &[Mask::None, Mask::Causal, Mask::CausalBottomRight]
                [..if queries > keys { 2 } else { 3 }],
        );
        let operands =
            [[2, 2, queries, depth], [2, 2 / sharing, keys, depth], [2, 2 / sharing, keys, width]]
                .map(|dims| case.input(&dims));
        let scale = case.scalar(0.7);
        let o = case.graph.attention(operands, scale, mask)?;
        case.end(o)
    })
}
