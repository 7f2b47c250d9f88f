//! Times the portable FFT beside the vendor's library, on the same buffers in the same run.

use std::thread;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Parser;
use fastrand::Rng;
use hip_runtime::{Device, Stream};
use rocfft_tests::data::{Arrays, Generator, Packed};
use rocfft_tests::library::{Callbacks, Choice, Library};
use rocfft_tests::problem::{Kind, Placement, Precision, Problem, Side};

/// Each library is timed this often, in turns, and its median counts.
const ROUNDS: usize = 7;

/// Transforms in one timing, so that launches overlap as they would in a program.
const RUNS: u32 = 4;

#[derive(Parser)]
struct Options {
    /// Draws the mixed problems. Another seed gives 30 others.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The size of the complex data of each problem, in MiB.
    #[arg(long, default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..))]
    mib: u32,
    /// Times these problems in place of the usual ones.
    #[arg(long)]
    token: Vec<Problem>,
    /// Passed by `cargo bench`.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let device = Device::new(0)?;
    let [vendor, portable] = &Choice::defaults(device.platform())[..] else {
        bail!("the {} platform has no vendor's FFT to compare with", device.platform());
    };
    let (vendor, portable) = (vendor.load(device.platform())?, portable.load(device.platform())?);
    println!("{}: {portable} against {vendor}", device.name());

    let bytes = options.mib as usize * (1 << 20);
    let groups = match options.token {
        tokens if tokens.is_empty() => {
            vec![("Powers of two", powers_of_two(bytes)), ("Mixed", mixed(options.seed, bytes))]
        }
        tokens => vec![("Tokens", tokens)],
    };
    let stream = device.stream()?;
    for (title, problems) in groups {
        precompile(&stream, &*portable, &problems)?;
        println!("\n{title:<52} {:>9} {:>11} {:>6}", "vendor ms", "portable ms", "ratio");
        let mut ratios = Vec::new();
        for problem in &problems {
            let [theirs, ours] = time(&stream, [&*vendor, &*portable], problem)?;
            let [theirs, ours] = [theirs, ours].map(|time| time.as_secs_f64() * 1e3);
            println!("{:<52} {theirs:>9.3} {ours:>11.3} {:>6.2}", label(problem), ours / theirs);
            ratios.push(ours / theirs);
        }
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean {mean:.2}, worst {:.2}", ratios.into_iter().fold(0.0, f64::max));
    }
    Ok(())
}

fn label(problem: &Problem) -> String {
    let lengths: Vec<_> = problem.lengths.iter().map(usize::to_string).collect();
    format!(
        "{:?} {:?} {} batch {}",
        problem.kind,
        problem.precision,
        lengths.join("x"),
        problem.batch
    )
}

/// An out-of-place problem whose batch fills about `bytes`.
fn filling(kind: Kind, lengths: &[usize], precision: Precision, bytes: usize) -> Problem {
    let scalars = lengths.iter().product::<usize>() * if kind.is_real() { 1 } else { 2 };
    let batch = (bytes / precision.bytes() / scalars).max(1);
    Problem::packed(kind, lengths, precision, Placement::OutOfPlace, batch)
}

fn powers_of_two(bytes: usize) -> Vec<Problem> {
    let all = |precision| {
        (6..=12).map(move |bits| filling(Kind::ComplexForward, &[1 << bits], precision, bytes))
    };
    all(Precision::Single).chain(all(Precision::Double)).collect()
}

/// Ten problems of each rank. One length in four is any number; the others have factors up to 7.
fn mixed(seed: u64, bytes: usize) -> Vec<Problem> {
    let mut random = Rng::with_seed(seed);
    let is_smooth = |length: &usize| (2..=7).fold(*length, strip) == 1;
    let mut draw = |rank: usize| {
        let (least, most) = [(4.0, 21.0), (4.0, 12.0), (4.0, 8.5)][rank - 1];
        let lengths: Vec<usize> = (0..rank)
            .map(|_| {
                let any = f64::exp2(least + random.f64() * (most - least)) as usize;
                if random.u8(..4) == 0 { any } else { (any..).find(is_smooth).unwrap_or(any) }
            })
            .collect();
        let kinds =
            [Kind::ComplexForward, Kind::ComplexInverse, Kind::RealForward, Kind::RealInverse];
        let precision = if random.u8(..3) == 0 { Precision::Double } else { Precision::Single };
        filling(kinds[random.usize(..4)], &lengths, precision, bytes)
    };
    (0..30).map(|index| draw(1 + index / 10)).collect()
}

fn strip(length: usize, factor: usize) -> usize {
    if length.is_multiple_of(factor) { strip(length / factor, factor) } else { length }
}

/// Fills the kernel cache on all cores, which shortens the run and changes no timing.
fn precompile(stream: &Stream, library: &dyn Library, problems: &[Problem]) -> Result<()> {
    thread::scope(|scope| {
        let plan =
            |problem| scope.spawn(move || library.plan(stream, problem, Callbacks::NONE).map(drop));
        let threads: Vec<_> = problems.iter().map(plan).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("planning panicked"))
    })
}

/// The time of one transform by each library.
fn time(stream: &Stream, libraries: [&dyn Library; 2], problem: &Problem) -> Result<[Duration; 2]> {
    let source = Packed::generate(stream, problem, Generator::Random)?;
    let mut arrays = Arrays::new(stream, problem)?;
    let plan = |library: usize| libraries[library].plan(stream, problem, Callbacks::NONE);
    let mut plans = [plan(0)?, plan(1)?];
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (plan, times) in plans.iter_mut().zip(&mut times) {
            arrays.fill(Side::Input, &source, 1.0)?;
            // SAFETY: the plan was made for this problem and stream.
            let run = |_| unsafe { arrays.execute(&mut **plan, Side::Input) };
            times.push(stream.time(|| (0..RUNS).try_for_each(run))? / RUNS);
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable(ROUNDS / 2).1))
}
