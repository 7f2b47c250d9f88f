//! Loads the plugin as an application would, and runs both engines.
//!
//! The plugin is found from the first argument, a file or a folder; or else in `HIPDNN_PLUGIN_DIR`,
//! or in `hipdnn_plugins/engines` beside this program or in `../lib`.

use std::path::PathBuf;

use dnn_frontend::hip_runtime::{Device, Stream};
use dnn_frontend::reference::{self, Values};
use dnn_frontend::*;

fn main() -> Result<()> {
    let device = Device::new(0)?;
    let stream = device.stream()?;
    let handle = open(&stream, std::env::args_os().nth(1).map(PathBuf::from), Loading::Additive)?;
    let plugin = handle
        .loaded()
        .into_iter()
        .find(|library| library.name.starts_with("example_provider_plugin"));
    let plugin = plugin.ok_or_else(|| error!(Unsupported, "the example plugin was not found"))?;
    println!("platform {}, device {}, library {plugin}", device.platform(), device.name());

    leaky_relu(&handle)?;
    convolution(&handle)?;

    // Absolute loading opens what it is given and nothing else.
    let alone = open(&stream, Some(plugin.location.clone().into()), Loading::Absolute)?.loaded();
    ensure!(alone == [plugin], Provider, "absolute loading opened {alone:?}");
    println!("loading modes: as expected");
    Ok(())
}

fn open(stream: &Stream, path: Option<PathBuf>, loading: Loading) -> Result<Handle> {
    let plugin_paths = path.into_iter().collect();
    Handle::with_options(
        stream,
        Options { provider: Some(Provider::Plugins), plugin_paths, loading, ..Options::default() },
    )
}

fn leaky_relu(handle: &Handle) -> Result<()> {
    let mut graph = Graph::builder("leaky_relu", DataType::Float);
    let x = graph.input("x", &[1, 1, 1, 6], Layout::RowMajor);
    let y = graph.relu(x, Relu::default())?;
    graph.output("y", y);

    let inputs = Values::from([(x, vec![-3.0, -1.0, 0.0, 0.5, 2.0, -0.25])]);
    let settings = Settings::new().with("example.relu.negative_slope", 0.1);
    let outputs =
        run(handle, &graph.finish()?, "EXAMPLE_PROVIDER_RELU_ENGINE", &settings, &inputs)?;
    expect("leaky ReLU", &outputs[&y], &[-0.3, -0.1, 0.0, 0.5, 2.0, -0.025], 1e-6)
}

fn convolution(handle: &Handle) -> Result<()> {
    let mut graph = Graph::builder("convolution", DataType::Float);
    let x = graph.input("x", &[1, 1, 4, 4], Layout::RowMajor);
    let w = graph.input("w", &[1, 1, 3, 3], Layout::RowMajor);
    let y = graph.conv_fprop(x, w, Convolution::default())?;
    graph.output("y", y);
    let graph = graph.finish()?;

    let inputs = Values::from([(x, (1..=16).map(f64::from).collect()), (w, vec![1.0; 9])]);
    let settings = Settings::new().with("BLOCK_SIZE", 64);
    let outputs = run(handle, &graph, "EXAMPLE_PROVIDER_CONV_FWD_ENGINE", &settings, &inputs)?;
    expect("convolution", &outputs[&y], &[54.0, 63.0, 90.0, 99.0], 1e-5)?;
    expect(
        "convolution against the reference",
        &outputs[&y],
        &reference::evaluate(&graph, &inputs)?[&y],
        1e-5,
    )
}

fn run(
    handle: &Handle,
    graph: &Graph,
    name: &str,
    settings: &Settings,
    inputs: &Values,
) -> Result<Values> {
    let engine = handle.engines(graph)?.into_iter().find(|engine| engine.name() == name);
    let plan = engine
        .ok_or_else(|| error!(Unsupported, "{name} does not take the graph"))?
        .plan(settings)?;
    let mut tensors = DeviceTensors::upload(handle.stream(), graph, inputs)?;
    plan.execute(&mut tensors.bindings())?;
    tensors.download()
}

fn expect(what: &str, got: &[f64], wanted: &[f64], tolerance: f64) -> Result<()> {
    let close = got.len() == wanted.len()
        && got.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() <= tolerance);
    ensure!(close, Provider, "{what} gave {got:?}, not {wanted:?}");
    println!("{what}: {got:.3?}");
    Ok(())
}
