//! A whole program, with buffers of its own. It links no GPU library: the runtime and every
//! provider are opened when it runs.

use anyhow::Result;
use dnn_frontend::hip_runtime::Device;
use dnn_frontend::{Bindings, Convolution, DataType, Graph, Handle, Layout};

use crate::context::{Context, Tolerance};
use crate::options::handle_options;

pub(super) fn loading(cx: &Context) -> Result<()> {
    let stream = Device::new(0)?.stream()?;
    let handle = Handle::with_options(&stream, handle_options(cx.options.provider))?;
    for library in handle.loaded() {
        println!("  opened {library}");
    }

    let mut graph = Graph::builder("all_ones", DataType::Float);
    let x = graph.input("x", &[2, 4, 8, 8], Layout::RowMajor);
    let w = graph.input("w", &[3, 4, 1, 1], Layout::RowMajor);
    let y = graph.conv_fprop(x, w, Convolution::default())?;
    graph.output("y", y);
    let graph = graph.finish()?;
    let plan = handle.plan(&graph)?;

    let image = stream.upload(&vec![1f32; graph[x].elements()])?;
    let filters = stream.upload(&vec![1f32; graph[w].elements()])?;
    let mut result = stream.zeros::<f32>(graph[y].elements())?;
    plan.execute(&mut Bindings::new().input(x, &image).input(w, &filters).output(y, &mut result))?;

    // Each output adds up four channels of ones.
    let got: Vec<f64> = stream.download(&result)?.into_iter().map(f64::from).collect();
    cx.compare("y", &got, &vec![4.0; got.len()], Tolerance([2e-4; 3]))
}
