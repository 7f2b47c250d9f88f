//! Our engine against the vendor's library, side by side, on ResNet-50's layers.

mod layers;
mod measure;

use std::fs::File;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};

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
    /// Only this layout
    #[arg(long)]
    layout: Option<Arrangement>,
    /// How many of the vendor's plans to try for each graph, in the order of its heuristics
    #[arg(long, default_value = "16")]
    plans: usize,
}

struct Row {
    series: Series,
    graph: Graph,
    measurement: Measurement,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let handle = options::start(None)?;
    let mut bench = Bench::new(handle.stream())?;
    let bandwidth = in_turn(|| bench.copy_bandwidth())?;
    println!("a copy moves {:.0} GB/s; times are in microseconds", bandwidth / 1e9);
    println!(
        "{:<40} {:>8} {:>8} {:>8} {:>6} {:>6}  vendor's plan",
        "graph", "ours", "tuned", "vendor", "pick", "call"
    );

    let (all_series, mut rows) = (series(arguments), Vec::new());
    for &series in &all_series {
        for graph in series.graphs(arguments.batch)? {
            let plans = build_plans(&handle, &graph, arguments.plans)?;
            let measurement = in_turn(|| bench.measure(&graph, plans))?;
            let [ours, tuned] = measurement.ours.map(|time| time * 1e6);
            let (vendor, name) = measurement
                .vendor
                .as_ref()
                .map_or((f64::NAN, "none"), |(time, name)| (time * 1e6, name));
            let (pick, call) = (measurement.regret, mean(measurement.overhead.into_iter()));
            println!(
                "{:<40} {ours:>8.1} {tuned:>8.1} {vendor:>8.1} {pick:>6.3} {call:>6}  {name}",
                graph.name()
            );
            rows.push(Row { series, graph, measurement });
        }
    }

    println!(
        "\ngeometric means. speed: the vendor's time over ours. bandwidth: of a copy's, on the large"
    );
    println!("shapes, counting each tensor once, and each pass over it");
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
    Ok(())
}

/// cuDNN compiles its fused kernels one at a time, which is most of a run. Copies of this program
/// can do that side by side for different operations, since they take turns on the device.
fn in_turn<T>(measure: impl FnOnce() -> Result<T>) -> Result<T> {
    let program = File::open(std::env::current_exe()?)?;
    program.lock()?;
    measure()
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
    all.filter(|series| !series.operation.is_convolution() || series.data_type == Float)
        .filter(|series| arguments.layout.is_none_or(|only| only == series.arrangement))
        .collect()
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
