//! The frontend with our plugin, and with libraries that are broken on purpose.

mod api;
mod engines;
mod loading;

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::PathBuf;

use dnn_frontend::hip_runtime::{Device, Stream};
use dnn_frontend::*;

fn stream() -> Stream {
    Device::new(0).and_then(|device| device.stream()).expect("a device")
}

fn our_plugin() -> PathBuf {
    hip_harness::dependency_folder!(dnn_engines)
        .unwrap()
        .join(format!("{DLL_PREFIX}dnn_engines{DLL_SUFFIX}"))
}

fn plugins(paths: &[PathBuf]) -> Options {
    Options {
        provider: Some(Provider::Plugins),
        plugin_paths: paths.to_vec(),
        loading: Loading::Absolute,
        ..Options::default()
    }
}

fn handle() -> Handle {
    Handle::with_options(&stream(), plugins(&[our_plugin()])).unwrap()
}

/// A ReLU from tensor 1 to tensor 2.
fn relu(data_type: DataType, length: usize) -> Graph {
    let mut graph = Graph::builder("relu", data_type);
    let x = graph.input("x", &[length], Layout::RowMajor);
    let y = graph.relu(x, Relu::default()).unwrap();
    graph.output("y", y);
    graph.finish().unwrap()
}

/// The message of the error that `result` must be.
#[track_caller]
fn refusal<T>(result: Result<T>) -> String {
    format!("{:?}", result.err().expect("an error"))
}

macro_rules! assert_has {
    ($text:expr, $part:expr) => {{
        let text = $text;
        assert!(text.contains($part), "{text:?} lacks {:?}", $part);
    }};
}
use assert_has;
