//! Neural-network operation graphs, as hipDNN describes them.
//!
//! A [`Graph`] is immutable and always valid: it comes from a [`GraphBuilder`], which infers
//! shapes, or from hipDNN's JSON or FlatBuffer form, which is checked in full. This crate needs no
//! device. `dnn-frontend` runs graphs, and [`reference`](mod@reference) says what they should give.
//!
//! ```
//! use dnn_graph::{Convolution, DataType, Graph, Layout, Relu};
//!
//! let mut graph = Graph::builder("layer", DataType::Half);
//! let x = graph.input("x", &[8, 3, 32, 32], Layout::ChannelsLast);
//! let w = graph.input("w", &[16, 3, 5, 5], Layout::ChannelsLast);
//! let sum = graph.conv_fprop(x, w, Convolution::default())?;
//! let y = graph.relu(sum, Relu::default())?;
//! graph.output("y", y);
//! let graph = graph.finish()?;
//!
//! assert_eq!(graph[y].dims, [8, 16, 28, 28]);
//! assert_eq!(Graph::from_binary(&graph.to_binary())?, graph);
//! # Ok::<(), dnn_graph::Error>(())
//! ```

pub mod abi;
mod builder;
mod engine;
mod error;
mod format;
mod graph;
mod knob;
mod op;
pub mod reference;
mod shape;
mod tensor;

pub use builder::{Affine, Gradients, GraphBuilder, Statistics};
pub use engine::{EngineConfig, EngineDetails, EngineId};
pub use error::{Error, ErrorKind, Result};
pub use format::MAX_SERIALIZED_BYTES;
pub use graph::{Graph, Node};
pub use knob::{Constraint, Knob, KnobValue, Settings};
pub use op::*;
pub use tensor::{DataType, Layout, Storage, Tensor, TensorId};
