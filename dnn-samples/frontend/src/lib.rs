//! Runs the graphs of `dnn-graph` on hipDNN, on cuDNN, or on engine plugins.
//!
//! A [`Handle`] finds the providers. It lists the [`Engine`]s that take a graph, and each builds a
//! [`Plan`]. Binding a plan to buffers checks them once, and the result runs at the cost of one
//! call into the provider.
//!
//! ```no_run
//! use dnn_frontend::hip_runtime::Device;
//! use dnn_frontend::{Bindings, DataType, Graph, Handle, Layout, Relu};
//!
//! let mut graph = Graph::builder("relu", DataType::Float);
//! let x = graph.input("x", &[3], Layout::RowMajor);
//! let y = graph.relu(x, Relu::default())?;
//! graph.output("y", y);
//!
//! let stream = Device::new(0)?.stream()?;
//! let plan = Handle::new(&stream)?.plan(&graph.finish()?)?;
//! let input = stream.upload(&[-1.0f32, 0.0, 2.0])?;
//! let mut output = stream.zeros::<f32>(3)?;
//! plan.execute(&mut Bindings::new().input(x, &input).output(y, &mut output))?;
//! assert_eq!(stream.download(&output)?, [0.0, 0.0, 2.0]);
//! # Ok::<(), dnn_frontend::Error>(())
//! ```

mod autotune;
mod bindings;
mod engine;
mod handle;
mod provider;
mod tensors;
mod tuned;

pub use autotune::{Autotune, Strategy, Timed};
pub use bindings::{Bindings, Element};
pub use dnn_graph::*;
pub use engine::{Bound, Engine, NativeCall, Plan};
pub use handle::{Handle, Loading, Options};
pub use hip_runtime;
pub use provider::{Loaded, Provider};
pub use tensors::DeviceTensors;
pub use tuned::Tuned;
