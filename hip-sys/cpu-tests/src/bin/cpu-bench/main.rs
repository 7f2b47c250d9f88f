//! Times kernels on the CPU platform, beside PoCL and plain loops, and checks that all agree.

mod opencl;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use hip_build::Env;
use hip_runtime::{Device, Launch, Module, Platform, Stream};

const SHAPES_SOURCE: &str = include_str!("shapes.hip");
const SMALL_SOURCE: &str = "__global__ void saxpy(float a, const float* x, float* y, unsigned n) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] += a * x[i];
}";
const ELEMENTS: u32 = 1 << 22;

#[derive(Parser)]
struct Args {
    /// Run only the shapes whose names contain this
    #[arg(default_value = "")]
    filter: String,
    /// The host compilers to build the kernels with
    #[arg(long, value_delimiter = ',', default_value = "g++,clang++")]
    compilers: Vec<String>,
    /// Leave out PoCL
    #[arg(long)]
    no_pocl: bool,
}

/// A kernel in `shapes.hip`, and its launch.
struct Shape {
    name: &'static str,
    n: i32,
    grid: [u32; 2],
    block: [u32; 2],
}

const fn linear(name: &'static str) -> Shape {
    Shape { name, n: ELEMENTS as i32, grid: [ELEMENTS / 256, 1], block: [256, 1] }
}

const fn square(name: &'static str, side: u32) -> Shape {
    Shape { name, n: side as i32, grid: [side / 16; 2], block: [16; 2] }
}

const SHAPES: [Shape; 13] = [
    linear("elementwise"),
    square("stencil", 2048),
    linear("polynomial"),
    Shape { grid: [1024, 1], ..linear("grid_stride") },
    Shape { grid: [1024, 1], ..linear("grid_stride_call") },
    linear("gather"),
    square("naive_product", 256),
    linear("block_reduction"),
    square("tiled_product", 256),
    square("transpose", 2048),
    linear("block_scan"),
    linear("histogram"),
    linear("warp_reduction"),
];

struct Inputs {
    a: Vec<f32>,
    b: Vec<f32>,
}

struct Measurement {
    seconds: f64,
    output: Vec<f32>,
}

/// The best time of `work`, over at least five runs and a fifth of a second, after a warm-up.
fn measure(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    work()?;
    let (began, mut times) = (Instant::now(), Vec::new());
    while times.len() < 5 || began.elapsed() < Duration::from_millis(200) {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed());
    }
    Ok(times.iter().map(Duration::as_secs_f64).fold(f64::INFINITY, f64::min))
}

fn run(stream: &Stream, module: &Module, shape: &Shape, inputs: &Inputs) -> Result<Measurement> {
    let (a, b) = (stream.upload(&inputs.a)?, stream.upload(&inputs.b)?);
    let mut out = stream.zeros::<f32>(a.len())?;
    let (mut pointers, mut n) = ([a.as_ptr(), b.as_ptr(), out.as_mut_ptr()], shape.n);
    let [first, second, third] = pointers.each_mut().map(|p| std::ptr::from_mut(p).cast());
    let function = module.function(shape.name)?;
    let launch = Launch::new((shape.grid[0], shape.grid[1]), (shape.block[0], shape.block[1]));
    let seconds = measure(|| {
        // SAFETY: every shape has these parameters, and stays within `ELEMENTS` of each buffer.
        unsafe {
            function.launch(stream, launch, &mut [first, second, third, (&raw mut n).cast()])
        }?;
        Ok(stream.synchronize()?)
    })?;
    Ok(Measurement { seconds, output: stream.download(&out)? })
}

fn main() -> Result<()> {
    let args = Args::parse();
    let device = Device::new(0)?;
    ensure!(device.platform() == Platform::Cpu, "set HIP_PLATFORM=cpu");
    let stream = device.stream()?;
    // Small integers, whose sums are exact in any order.
    let mut random = fastrand::Rng::with_seed(1);
    let mut values = || (0..ELEMENTS).map(|_| random.u8(..8).into()).collect();
    let inputs = Inputs { a: values(), b: values() };

    let env = |compiler: &str| Env::current().with("CXX", compiler);
    let mut modules = Vec::new();
    for compiler in &args.compilers {
        let load = |source, flags| cpu_tests::load(&device, env(compiler), "k.hip", source, flags);
        let loops = load(include_str!("loops.hip"), &["-O3", "-march=native"])?;
        modules.push((load(SHAPES_SOURCE, &[])?, loops));
    }
    let pocl = (!args.no_pocl).then(|| opencl::Pocl::new(SHAPES_SOURCE)).transpose()?;

    let titles: String = args.compilers.iter().map(|c| format!(" {c} | Loop, {c} |")).collect();
    println!("Milliseconds on {}, best of five or more\n\n| Shape |{titles} PoCL |", device.name());
    println!("|{}", "---|".repeat(2 + 2 * modules.len()));
    for shape in SHAPES.iter().filter(|shape| shape.name.contains(&args.filter)) {
        let mut row = Vec::new();
        for (kernels, loops) in &modules {
            row.push(run(&stream, kernels, shape, &inputs)?);
            row.push(run(
                &stream,
                loops,
                &Shape { grid: [1; 2], block: [1; 2], ..*shape },
                &inputs,
            )?);
        }
        // PoCL has no shuffles.
        let pocl = pocl.as_ref().filter(|_| shape.name != "warp_reduction");
        row.extend(pocl.map(|pocl| pocl.run(shape, &inputs)).transpose()?);
        for (column, measurement) in row.iter().enumerate() {
            let mut pairs = measurement.output.iter().zip(&row[1].output);
            let agree = pairs.all(|(got, want)| (got - want).abs() <= 1e-5 * want.abs());
            ensure!(agree, "{}: column {} differs from the plain loop", shape.name, column + 1);
        }
        let cells: String = row.iter().map(|m| format!(" {:.2} |", m.seconds * 1e3)).collect();
        println!("| {} |{cells}{}", shape.name, if pocl.is_none() { " |" } else { "" });
    }

    if args.filter.is_empty() {
        let empty = Shape { name: "empty", n: 0, grid: [1; 2], block: [1; 2] };
        let seconds = run(&stream, &modules[0].0, &empty, &inputs)?.seconds;
        println!("\nEmpty launch and synchronize: {:.2} µs", seconds * 1e6);
        for compiler in &args.compilers {
            let env = env(compiler).with("HIP_BUILD_CACHE", "off");
            let build = || cpu_tests::load(&device, env.clone(), "k.hip", SMALL_SOURCE, &[]);
            let seconds = measure(|| build().map(drop))?;
            println!("Building saxpy with {compiler}, uncached: {seconds:.3} s");
        }
    }
    Ok(())
}
