//! Our engine against the vendor's library, side by side, on ResNet-50's layers.

mod layers;
mod measure;

use std::sync::{Barrier, Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use dnn_frontend::hip_runtime::Stream;
use dnn_frontend::{DataType, Graph, Handle, Plan, Provider, Settings};

use self::layers::{Operation, Series};
use self::measure::{Bench, Measurement};
use crate::options::{self, Arrangement};

/// A tensor of this many elements is large: twice an H100's cache in fp32.
const LARGE: usize = 25_000_000;

/// Times our engine and the vendor's best plan on ResNet-50's layer shapes.
#[derive(Parser)]
#[command(name = "benchmark")]
pub(crate) struct Arguments {
    /// Only these operations
    #[arg(value_enum)]
    operations: Vec<Operation>,
    /// Images in a batch
    #[arg(long, default_value = "32")]
    batch: usize,
    /// Also fp32 NHWC and fp16 NCHW, beside fp32 NCHW and fp16 NHWC
    #[arg(long)]
    all_layouts: bool,
    /// How many of the vendor's plans to try for each graph, in the order of its heuristics
    #[arg(long, default_value = "16")]
    plans: usize,
}

struct Row<'a> {
    series: Series,
    graph: &'a Graph,
    measurement: Measurement,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let handle = options::start(None)?;
    let stream = handle.stream();
    let mut bench = Bench::new(stream)?;
    let bandwidth = bench.copy_bandwidth()?;
    println!("a copy moves {:.0} GB/s; times are in microseconds", bandwidth / 1e9);

    let all_series = series(arguments);
    let mut cases = Vec::new();
    for &series in &all_series {
        cases.extend(series.graphs(arguments.batch)?.into_iter().map(|graph| (series, graph)));
    }
    println!("{:<40} {:>8} {:>8} {:>8}  vendor's plan", "graph", "ours", "tuned", "vendor");
    let (rows, failures) = measure_all(stream, bench, &cases, arguments.plans);

    println!(
        "\ngeometric means. speed: the vendor's time over ours. bandwidth: of a copy's, on the large shapes,"
    );
    println!("counting each tensor once, and each pass over it");
    println!(
        "{:<26} {:>6} {:>6} {:>6} {:>6} {:>6}",
        "series", "speed", "least", "tuned", "once", "passes"
    );
    for series in all_series {
        summarize(
            series,
            &rows.iter().filter(|row| row.series == series).collect::<Vec<_>>(),
            bandwidth,
        );
    }
    let spread = |name: &str, ratios: Vec<f64>| {
        let (within, worst) = (
            ratios.iter().filter(|&&ratio| ratio <= 1.05).count(),
            ratios.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "{name}: mean {}, worst {worst:.3}, {within} of {} within 1.05",
            mean(ratios.iter().copied()),
            ratios.len()
        );
    };
    spread(
        "autotune's pick over the best plan",
        rows.iter().map(|row| row.measurement.regret).collect(),
    );
    spread(
        "our call over the vendor's own",
        rows.iter().filter_map(|row| row.measurement.overhead).collect(),
    );
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

fn series(arguments: &Arguments) -> Vec<Series> {
    use {Arrangement::*, DataType::*};
    let forms = [(Float, Nchw), (Half, Nhwc), (Float, Nhwc), (Half, Nchw)];
    let forms = &forms[..if arguments.all_layouts { 4 } else { 2 }];
    let operations = if arguments.operations.is_empty() {
        Operation::value_variants()
    } else {
        &arguments.operations
    };
    let all = operations.iter().flat_map(|&operation| {
        forms.iter().map(move |&(data_type, arrangement)| Series {
            operation,
            data_type,
            arrangement,
        })
    });
    // Our convolution uses no matrix units, so only strict fp32 compares like with like.
    all.filter(|series| !series.operation.is_convolution() || series.data_type == Float).collect()
}

/// A vendor may compile a kernel for each plan, so all cores build plans first. Then they take
/// turns on the idle device.
fn measure_all<'a>(
    stream: &Stream,
    bench: Bench,
    cases: &'a [(Series, Graph)],
    plans: usize,
) -> (Vec<Row<'a>>, Vec<String>) {
    let workers = thread::available_parallelism().map_or(1, usize::from).min(16);
    let (queue, built) = (Mutex::new(cases.iter()), Barrier::new(workers));
    let shared = Mutex::new((bench, Vec::new(), Vec::new()));
    let work = || {
        let handle = options::open_handle(stream, None);
        let claimed = std::iter::from_fn(|| queue.lock().ok()?.next());
        let planned: Vec<_> = claimed
            .map(|case| {
                (
                    case,
                    handle
                        .as_ref()
                        .map_err(|error| error.clone().into())
                        .and_then(|handle| build_plans(handle, &case.1, plans)),
                )
            })
            .collect();
        built.wait();
        let (bench, rows, failures) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        for ((series, graph), plans) in planned {
            match plans.and_then(|plans| bench.measure(graph, plans)) {
                Ok(measurement) => {
                    let [ours, tuned] = measurement.ours.map(|time| time * 1e6);
                    let (vendor, name) = measurement
                        .vendor
                        .as_ref()
                        .map_or((f64::NAN, "none"), |(time, name)| (time * 1e6, name));
                    println!("{:<40} {ours:>8.1} {tuned:>8.1} {vendor:>8.1}  {name}", graph.name());
                    rows.push(Row { series: *series, graph, measurement });
                }
                Err(error) => failures.push(format!("{}: {error:#}", graph.name())),
            }
        }
        drop(handle);
    };
    thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
    let (_, rows, failures) = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
    (rows, failures)
}

/// Our engine's plan, then the vendor's.
fn build_plans(handle: &Handle, graph: &Graph, most: usize) -> Result<Vec<Plan>> {
    let engines = handle.engines(graph)?;
    let ours = engines
        .iter()
        .find(|engine| engine.name() == "PORTABLE_ENGINE")
        .context("our engine does not run it")?;
    let vendors = engines.iter().filter(|engine| engine.provider() != Provider::Plugins);
    let vendors = vendors.filter_map(|engine| engine.plan(&Settings::new()).ok()).take(most);
    Ok(std::iter::once(ours.plan(&Settings::new())?).chain(vendors).collect())
}

fn summarize(series: Series, rows: &[&Row], bandwidth: f64) {
    let speeds = |which: usize| {
        rows.iter().filter_map(move |row| {
            Some(row.measurement.vendor.as_ref()?.0 / row.measurement.ours[which])
        })
    };
    let [once, passes] = series.operation.passes().map(|passes| {
        let share = |row: &&Row| {
            let x = row
                .graph
                .inputs()
                .next()
                .filter(|x| x.elements() >= LARGE && !series.operation.is_convolution())?;
            Some(passes * x.bytes() as f64 / row.measurement.ours[0] / bandwidth)
        };
        mean(rows.iter().filter_map(share))
    });
    let least = mean(speeds(0).reduce(f64::min).into_iter());
    println!(
        "{:<26} {:>6} {least:>6} {:>6} {once:>6} {passes:>6}",
        series.name(),
        mean(speeds(0)),
        mean(speeds(1))
    );
}

/// The geometric mean, or a dash if there is nothing to average.
fn mean(ratios: impl Iterator<Item = f64>) -> String {
    let (sum, count) = ratios.fold((0.0, 0), |(sum, count), ratio| (sum + ratio.ln(), count + 1));
    if count == 0 { "-".to_owned() } else { format!("{:.3}", (sum / f64::from(count)).exp()) }
}
