//! Schedules of every shape against `rustfft`.
//!
//! The accuracy suite reaches only the shapes that suit its device. Here, random problems also run
//! with a GPU's blocks on the CPU, and with so little shared memory that short axes take three
//! passes.

use fastrand::Rng;
use half::f16;
use hip_runtime::{Device, Stream};
use rustfft::num_complex::Complex64;
use rustfft::{FftDirection, FftPlanner};

use crate::array::{Array, Buffers, Dimensions, Format, Place, Precision, Transform};
use crate::program::Program;
use crate::schedule::{Target, Work};

const UNTOUCHED: u8 = 0xcd;

#[test]
fn one_thread_blocks() {
    check_random(1, 600, |target| Target { serial: true, ..target });
}

#[test]
fn many_thread_blocks() {
    check_random(2, 300, |target| target);
}

#[test]
fn specialized_kernels() {
    let stream = Device::new(0).unwrap().stream().unwrap();
    let (precision, shared_bytes) = (Precision::Double, 16 << 10);
    let target = Target { precision, serial: false, specialized: true, shared_bytes };
    let (real, complex) = (Format::Real, Format::Interleaved);
    // Each fusion, loads and stores of both kinds, large radices, and an axis in two passes.
    for (length, formats) in
        [(240, [real, complex]), (24, [complex, real]), (37, [complex; 2]), (1088, [complex; 2])]
    {
        let lengths = [length, 1, 1, 19];
        let [input, output] = [(Place::Input, formats[0]), (Place::Output, formats[1])]
            .map(|(place, format)| Array::packed(place, format, precision, lengths));
        let inverse = formats[0] != real;
        let transform =
            Transform { axes: 0..1, inverse, ..Transform::copy(lengths, input, output) };
        check(&stream, &transform, target, &mut Rng::with_seed(3));
    }
}

#[test]
#[ignore = "compiles some 300 kernels, which needs a GPU's compiler to be quick"]
fn many_specialized_kernels() {
    std::thread::scope(|scope| {
        for seed in 100..132 {
            scope.spawn(move || {
                check_random(seed, 3, |target| Target { specialized: true, ..target })
            });
        }
    });
}

fn check_random(seed: u64, count: usize, adjust: fn(Target) -> Target) {
    let stream = Device::new(0).unwrap().stream().unwrap();
    let mut random = Rng::with_seed(seed);
    for _ in 0..count {
        let transform = random_transform(&mut random);
        let target = adjust(Target {
            precision: transform.input.precision.working(),
            serial: false,
            specialized: false,
            shared_bytes: random.choice([6 << 10, 48 << 10]).unwrap(),
        });
        check(&stream, &transform, target, &mut random);
    }
}

fn random_transform(random: &mut Rng) -> Transform {
    let rank = random.usize(1..=3);
    let mut lengths = [1, 1, 1, random.usize(1..=3)];
    let mut bits = random.u32(3..=13);
    for length in &mut lengths[..rank] {
        *length = match random.u8(..3) {
            0 => 1 << random.u32(..=bits),
            _ => random.usize(1..=1 << bits),
        };
        bits -= length.ilog2();
    }
    random.shuffle(&mut lengths[..rank]);

    let precision = random.choice([Precision::Half, Precision::Single, Precision::Double]).unwrap();
    let (real, inverse, in_place) = (random.bool(), random.bool(), random.bool());
    let mut formats =
        [(); 2].map(|()| random.choice([Format::Interleaved, Format::Planar]).unwrap());
    if in_place {
        formats = [if real { Format::Interleaved } else { formats[0] }; 2];
    }
    if real {
        formats[usize::from(inverse)] = Format::Real;
    }
    let [input, output] = [(Place::Input, formats[0]), (Place::Output, formats[1])]
        .map(|(place, format)| Array::packed(place, format, precision, lengths));
    let scale = random.choice([1.0, 0.37]).unwrap();
    let mut transform =
        Transform { lengths, axes: 0..rank, inverse, input, output, in_place, scale };

    transform.input = scatter(input, transform.extents(&input), random);
    transform.output = scatter(output, transform.extents(&output), random);
    if in_place && random.bool() {
        // The usual layouts in place: the same on both sides, or real rows padded to match.
        let complex = Array::packed(
            Place::Input,
            Format::Interleaved,
            precision,
            transform.complex_extents(),
        );
        for array in [&mut transform.input, &mut transform.output] {
            let widen = |d| if d > 0 && array.format == Format::Real { 2 } else { 1 };
            array.strides = std::array::from_fn(|d| complex.strides[d] * widen(d));
            array.offsets = [0; 2];
        }
    }
    transform
}

/// Gives an array offsets, gaps, and its dimensions in any order.
fn scatter(mut array: Array, extents: Dimensions, random: &mut Rng) -> Array {
    let mut order = [0, 1, 2, 3];
    if random.bool() {
        random.shuffle(&mut order);
    }
    let mut stride = random.usize(1..=2);
    for d in order {
        array.strides[d] = stride;
        stride = stride * extents[d] + random.usize(..2);
    }
    array.offsets = [(); 2].map(|()| random.usize(..3) * array.element_bytes());
    array
}

fn indices(extents: Dimensions) -> impl Iterator<Item = Dimensions> {
    (0..extents.iter().product()).map(move |mut rest: usize| {
        extents.map(|extent| {
            let index = rest % extent;
            rest /= extent;
            index
        })
    })
}

/// For each scalar of an array: its plane, its first byte there, and its value in `whole`.
fn scalars(transform: &Transform, array: &Array, whole: &[Complex64]) -> Vec<(usize, usize, f64)> {
    let dot = |a: Dimensions, b: Dimensions| (0..4).map(|d| a[d] * b[d]).sum::<usize>();
    let packed = Array::packed(array.place, array.format, array.precision, transform.lengths);
    let mut scalars = Vec::new();
    for index in indices(transform.extents(array)) {
        let at = dot(index, array.strides) * array.element_bytes();
        let value = whole[dot(index, packed.strides)];
        scalars.push((0, array.offsets[0] + at, value.re));
        scalars.extend(match array.format {
            Format::Interleaved => {
                Some((0, array.offsets[0] + at + array.precision.bytes(), value.im))
            }
            Format::Planar => Some((1, array.offsets[1] + at, value.im)),
            Format::Real => None,
        });
    }
    scalars
}

fn reference(
    transform: &Transform,
    direction: FftDirection,
    mut data: Vec<Complex64>,
) -> Vec<Complex64> {
    let mut stride = 1;
    for &length in &transform.lengths[transform.axes.clone()] {
        let fft = FftPlanner::new().plan_fft(length, direction);
        for start in (0..data.len()).filter(|start| start / stride % length == 0) {
            let mut line: Vec<_> = (0..length).map(|n| data[start + n * stride]).collect();
            fft.process(&mut line);
            (0..length).for_each(|k| data[start + k * stride] = line[k]);
        }
        stride *= length;
    }
    data
}

fn check(stream: &Stream, transform: &Transform, target: Target, random: &mut Rng) {
    let count = transform.lengths.iter().product();
    let mut draw = || (random.f64() - 0.5) / 4.0;
    let mut whole: Vec<_> = (0..count)
        .map(|_| Complex64::new(draw(), if transform.is_real() { 0.0 } else { draw() }))
        .collect();
    if transform.output.format == Format::Real {
        whole = reference(transform, FftDirection::Forward, whole);
    }
    let direction = if transform.inverse { FftDirection::Inverse } else { FftDirection::Forward };
    let input = scalars(transform, &transform.input, &whole);
    let expected = scalars(transform, &transform.output, &reference(transform, direction, whole));

    // One allocation holds four planes, the input's first.
    let precision = transform.input.precision;
    let plane =
        input.iter().chain(&expected).map(|scalar| scalar.1).max().unwrap().next_multiple_of(16)
            + 32;
    let output_start = if transform.in_place { 0 } else { 2 * plane };
    let mut before = vec![UNTOUCHED; 4 * plane];
    for (index, at, value) in input {
        before[index * plane + at..][..precision.bytes()]
            .copy_from_slice(&encode(value, precision));
    }

    let mut work = Work::default();
    let program = Program::for_target(stream, transform, target, &mut work).unwrap();
    let mut memory = stream.upload(&before).unwrap();
    let mut work = work.allocate(stream).unwrap();
    let base = memory.as_mut_ptr() as usize;
    let [input, output] = [0, output_start].map(|start| [base + start, base + start + plane]);
    // SAFETY: the planes hold both arrays, and everything outlives the download.
    unsafe { program.run(stream, &Buffers { input, output, work: work.as_mut_ptr() as usize }) }
        .unwrap();
    let mut after = stream.download(&memory).unwrap();

    let (mut error, mut norm) = (0.0, 0.0);
    for (index, at, value) in expected {
        let at = output_start + index * plane + at;
        let bytes = at..at + precision.bytes();
        error += (decode(&after[bytes.clone()]) - value * transform.scale).powi(2);
        norm += (value * transform.scale).powi(2);
        after[bytes.clone()].copy_from_slice(&before[bytes]);
    }
    let bound = match precision {
        Precision::Half => 1e-3,
        Precision::Single => 1e-6,
        Precision::Double => 2e-15,
    };
    let (error, case) = ((error / norm).sqrt(), format!("{transform:?}\n{target:?}\n{program}"));
    assert!(error < bound, "error {error:e} in {case}");
    // In place, the input is fair game.
    assert!(transform.in_place || after == before, "a stray write in {case}");
}

fn encode(value: f64, precision: Precision) -> Vec<u8> {
    match precision {
        Precision::Half => f16::from_f64(value).to_ne_bytes().into(),
        Precision::Single => (value as f32).to_ne_bytes().into(),
        Precision::Double => value.to_ne_bytes().into(),
    }
}

fn decode(bytes: &[u8]) -> f64 {
    match bytes.len() {
        2 => bytemuck::pod_read_unaligned::<f16>(bytes).into(),
        4 => bytemuck::pod_read_unaligned::<f32>(bytes).into(),
        _ => bytemuck::pod_read_unaligned(bytes),
    }
}
