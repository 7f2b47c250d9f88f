//! Cases a second: the suite against upstream's method, on the same cases.
//!
//! Upstream checks one case at a time. It overlaps threaded FFTW with planning, keeps the last
//! reference, and compares on the host with every core. The suite does more for each case: it runs
//! the plan twice, and checks guards.

use std::path::PathBuf;
use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use hip_runtime::half::f16;
use hip_runtime::{Buffer, Device, Pod, Stream};
use rocfft_tests::bounds::{Epsilons, Norms};
use rocfft_tests::data::{Arrays, Generator, Packed};
use rocfft_tests::library::{Callbacks, Choice, Library};
use rocfft_tests::problem::{Piece, Precision, Problem, Side};
use rocfft_tests::reference::{self, HostArray, Reference};

const CACHES: [&str; 3] = ["CUDA_CACHE_PATH", "HIP_BUILD_CACHE", "ROCFFT_RTC_CACHE_PATH"];

#[derive(Parser)]
struct Options {
    /// The library to test [default: the platform's own]
    #[arg(long)]
    library: Option<Choice>,
    /// The suite's executable
    #[arg(long, default_value = env!("CARGO_BIN_EXE_rocfft-test"))]
    suite: PathBuf,
    /// The share of the accuracy cases to run
    #[arg(long = "test_prob", default_value = "0.01")]
    test_prob: String,
    /// Leave out problems of more elements than this
    #[arg(long, default_value = "16777216")]
    largest: String,
    /// Given by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    // Both sides start with empty caches of compiled kernels, as on a fresh CI machine.
    let caches = tempfile::tempdir()?;
    let cache =
        |side: &str| CACHES.map(|name| (name, caches.path().join(format!("{side}-{name}"))));
    // SAFETY: there is no other thread yet.
    cache("baseline").iter().for_each(|(name, path)| unsafe { std::env::set_var(name, path) });
    let platform = hip_runtime::sys::platform()?;
    let choice = options.library.unwrap_or_else(|| Choice::defaults(platform).remove(0));

    let start = Instant::now();
    let run = Command::new(&options.suite)
        .args([
            "--reference=fftw",
            "--callback_prob=0",
            "--gtest_filter=*vs_fftw/*-*multi_gpu*:*_scale",
        ])
        .args(["--library", &choice.to_string(), "--largest", &options.largest])
        .args(["--test_prob", &options.test_prob, "--emulation_prob", &options.test_prob])
        .envs(cache("suite"))
        .output()?;
    let ours = start.elapsed().as_secs_f64();
    let log = String::from_utf8(run.stdout)?;
    let passed =
        log.lines().filter_map(|line| line.strip_suffix("... ok")?.trim().rsplit('/').next());
    let mut problems = passed.map(str::parse).collect::<Result<Vec<Problem>>>()?;
    ensure!(!problems.is_empty(), "no case passed:\n{}", String::from_utf8_lossy(&run.stderr));
    println!(
        "{}\n{}",
        log.lines().next().unwrap_or_default(),
        log.trim().lines().last().unwrap_or_default()
    );
    let cases = problems.len() as f64;
    println!("the suite:         {cases} cases in {ours:.1} s, {:.0} a second", cases / ours);

    // The order in which one slot serves the most cases.
    problems.sort_by_key(|p| (p.kind as u8, p.lengths.clone(), !p.precision.bytes(), !p.batch));
    let start = Instant::now();
    let stream = &Device::new(0)?.stream()?;
    let mut baseline = Baseline {
        stream,
        library: choice.load(platform)?,
        reference: Reference::load(reference::Choice::Fftw, None)?,
        slot: None,
    };
    let mut failed = 0;
    for problem in &problems {
        failed += usize::from(!baseline.passes(problem)?);
    }
    let theirs = start.elapsed().as_secs_f64();
    println!(
        "upstream's method: {cases} cases in {theirs:.1} s, {:.0} a second ({failed} failed)",
        cases / theirs
    );
    println!("ratio: {:.1}", theirs / ours);
    Ok(())
}

struct Baseline<'a> {
    stream: &'a Stream,
    library: Box<dyn Library>,
    reference: Reference,
    /// The last problem given to FFTW, with its input and output.
    slot: Option<(Problem, [HostArray; 2])>,
}

impl Baseline<'_> {
    fn passes(&mut self, problem: &Problem) -> Result<bool> {
        let stream = self.stream;
        let cached = self.slot.take().filter(|(last, _)| {
            (last.kind, &last.lengths) == (problem.kind, &problem.lengths)
                && last.batch >= problem.batch
                && last.precision.bytes() >= problem.precision.bytes()
        });
        let (last, input, output) = match cached {
            Some((last, arrays)) => {
                let [input, output] = arrays.map(|array| narrow(array, problem.precision));
                (Problem { precision: problem.precision, ..last }, Some(input), Some(output))
            }
            None => (problem.clone(), None, None),
        };
        let source = match &input {
            Some(input) => Packed::upload(stream, input)?,
            None => Packed::generate(stream, problem, Generator::Random)?,
        };
        let input = input.map_or_else(|| source.download(problem, Side::Input), Ok)?;
        let mut arrays = Arrays::new(stream, problem)?;
        let run = |arrays: &mut Arrays, problem: &Problem, from| {
            let mut plan = self.library.plan(stream, problem, Callbacks::NONE)?;
            // SAFETY: the plan was made for this problem, or from the output for its inverse.
            unsafe { arrays.execute(&mut *plan, from) }
        };
        let output = thread::scope(|scope| {
            let reference = &self.reference;
            let fftw = scope.spawn(|| {
                output.map_or_else(|| reference.transform(problem, input.clone(), cores()), Ok)
            });
            arrays.fill(Side::Input, &source, 1.0)?;
            run(&mut arrays, problem, Side::Input)?;
            fftw.join().ok().context("FFTW panicked")?
        })?;
        let forward = self.compare(problem, &arrays, Side::Output, &output, 1.0)?;
        run(&mut arrays, &problem.inverse(), Side::Output)?;
        let back = self.compare(problem, &arrays, Side::Input, &input, problem.size() as f64)?;
        self.slot = Some((last, [input, output]));
        Ok(forward && back)
    }

    /// Downloads `side`, and tells whether it is `expected` times `gain`.
    fn compare(
        &self,
        problem: &Problem,
        arrays: &Arrays,
        side: Side,
        expected: &HostArray,
        gain: f64,
    ) -> Result<bool> {
        let mut norms = Norms::default();
        for (piece, address) in problem.pieces(side).iter().zip(arrays.pointers(side)) {
            let bytes = piece.span() * problem.precision.bytes();
            // SAFETY: the buffer spans its piece, and outlives this view.
            let buffer = unsafe { Buffer::<u8>::from_raw(self.stream, address.cast(), bytes)? };
            norms = norms.merge(match (problem.precision, expected) {
                (Precision::Half, HostArray::Single(expected)) => {
                    distance::<f16, _>(buffer, piece, expected, gain)
                }
                (_, HostArray::Single(expected)) => {
                    distance::<f32, _>(buffer, piece, expected, gain)
                }
                (_, HostArray::Double(expected)) => {
                    distance::<f64, _>(buffer, piece, expected, gain)
                }
            }?);
        }
        Ok(norms.relative().within(Epsilons::UPSTREAM.bounds(problem.precision, problem.size())))
    }
}

fn cores() -> usize {
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
}

fn narrow(array: HostArray, precision: Precision) -> HostArray {
    match array {
        HostArray::Double(values) if precision != Precision::Double => {
            HostArray::Single(values.into_iter().map(|value| value as f32).collect())
        }
        array => array,
    }
}

/// The norms of one buffer, on as many threads as its size repays.
fn distance<Stored, Working>(
    buffer: Buffer<u8>,
    piece: &Piece,
    expected: &[Working],
    gain: f64,
) -> Result<Norms>
where
    Stored: Pod + Into<f64> + Sync,
    Working: Copy + Into<f64> + Sync,
{
    let actual: &[Stored] = &buffer.stream().download(buffer.as_slice().cast()?)?;
    let part = |mut index: usize, end: usize| {
        let (mut norms, row) = (Norms::default(), piece.axes[0]);
        while index < end {
            let (mut rest, mut at, mut packed) = (index, piece.offset, piece.packed_offset);
            for axis in &piece.axes {
                at += rest % axis.length * axis.stride;
                packed += rest % axis.length * axis.packed_stride;
                rest /= axis.length;
            }
            let run = (row.length - index % row.length).min(end - index);
            for step in 0..run {
                let wanted = expected[packed + step * row.packed_stride].into() * gain;
                let error = actual[at + step * row.stride].into() - wanted;
                norms.error_squares += error * error;
                norms.expected_squares += wanted * wanted;
                norms.error_max = norms.error_max.max(error.abs());
                norms.expected_max = norms.expected_max.max(wanted.abs());
            }
            index += run;
        }
        norms
    };
    let count = piece.count();
    let share = count.div_ceil(cores()).max(1 << 17);
    thread::scope(|scope| {
        let starts = (share..count).step_by(share);
        let others: Vec<_> = starts
            .map(|start| scope.spawn(move || part(start, count.min(start + share))))
            .collect();
        let first = part(0, share.min(count));
        others.into_iter().try_fold(first, |norms, other| {
            Ok(norms.merge(other.join().ok().context("a thread panicked")?))
        })
    })
}
