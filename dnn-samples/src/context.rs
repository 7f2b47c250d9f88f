//! What a sample is given: its options, a handle, and the steps that all samples share.

use std::cell::Cell;
use std::fmt;

use anyhow::{Result, bail, ensure};
use dnn_frontend::reference::{self, Values};
use dnn_frontend::{
    DataType, DeviceTensors, Engine, EngineId, Graph, GraphBuilder, Handle, Layout, Plan, TensorId,
};

use crate::inputs::Inputs;
use crate::options::Options;

/// Samples hold every tensor on the host as f64, several times over.
const MAX_ELEMENTS: usize = 1 << 28;

/// For fp32, fp16 and bf16. An element passes if `|got − wanted| ≤ tolerance · (1 + |wanted|)`.
#[derive(Clone, Copy)]
pub(crate) struct Tolerance(pub(crate) [f64; 3]);

impl Tolerance {
    pub(crate) const EXACT: Self = Self([0.0; 3]);
}

/// A result that is wrong, as opposed to a call that failed.
#[derive(Debug)]
pub(crate) struct Mismatch(String);

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Mismatch {}

pub(crate) struct Context<'a> {
    pub(crate) handle: &'a Handle,
    pub(crate) options: &'a Options,
    pub(crate) data_type: DataType,
    pub(crate) layout: Layout,
    /// How many comparisons the sample has made.
    pub(crate) comparisons: Cell<usize>,
    /// The comparison whose result is spoilt on purpose, to show that it can fail.
    pub(crate) spoilt: Option<usize>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(
        handle: &'a Handle,
        options: &'a Options,
        data_type: DataType,
        layout: Layout,
    ) -> Self {
        Self { handle, options, data_type, layout, comparisons: Cell::new(0), spoilt: None }
    }

    /// Starts a graph with an image `x`, whose dimensions are `dims` unless the options say otherwise.
    pub(crate) fn graph_with_image(
        &self,
        name: &str,
        dims: [usize; 4],
    ) -> (GraphBuilder, TensorId) {
        let mut graph = Graph::builder(name, self.data_type);
        let x = graph.input("x", &self.options.dims.unwrap_or(dims), self.layout);
        (graph, x)
    }

    /// A scalar that is stored in the graph or, with `--runtime-pass-by-value`, comes with each run.
    pub(crate) fn scalar(&self, graph: &mut GraphBuilder, name: &str, value: f64) -> TensorId {
        if self.options.runtime_pass_by_value {
            graph.scalar_input(name)
        } else {
            graph.constant(name, value)
        }
    }

    /// The engines for `graph`, or the one that the options name.
    pub(crate) fn engines(&self, graph: &Graph) -> Result<Vec<Engine>> {
        for tensor in graph.tensors() {
            ensure!(
                tensor.span().max(tensor.elements()) <= MAX_ELEMENTS,
                "{tensor} is over the samples' limit of 2^28 elements"
            );
        }
        let mut engines = self.handle.engines(graph)?;
        if let Some(id) = self.options.engine_id.map(EngineId).or(self
            .options
            .engine_name
            .as_deref()
            .map(EngineId::from_name))
        {
            let offered: Vec<_> = engines
                .iter()
                .map(|engine| format!("{} ({})", engine.name(), engine.id().0))
                .collect();
            engines.retain(|engine| engine.id() == id);
            if engines.is_empty() {
                bail!(dnn_frontend::error!(
                    Unsupported,
                    "that engine does not run this graph; these do: {}",
                    offered.join(", ")
                ));
            }
        }
        Ok(engines)
    }

    /// Builds a plan with the most promising engine.
    pub(crate) fn plan(&self, graph: &Graph) -> Result<Plan> {
        let plan = Plan::first(graph, self.engines(graph)?)?;
        println!("  {:?}, with {} bytes of workspace", plan.engine(), plan.workspace_bytes());
        Ok(plan)
    }

    /// Uploads the inputs, runs the plan, and downloads the outputs.
    pub(crate) fn execute(&self, plan: &Plan, inputs: &Inputs) -> Result<Values> {
        let mut tensors = DeviceTensors::upload(plan.stream(), plan.graph(), &inputs.0)?;
        plan.execute(&mut tensors.bindings())?;
        Ok(tensors.download()?)
    }

    /// Runs the plan and, with `--verify-cpu`, compares every output with the f64 reference.
    pub(crate) fn run_and_verify(
        &self,
        plan: &Plan,
        inputs: &Inputs,
        tolerance: Tolerance,
    ) -> Result<Values> {
        let outputs = self.execute(plan, inputs)?;
        if self.options.verify_cpu {
            return self
                .compare_all(
                    plan.graph(),
                    &outputs,
                    &reference::evaluate(plan.graph(), &inputs.0)?,
                    tolerance,
                )
                .map(|()| outputs);
        }
        for (&id, values) in &outputs {
            println!("  {} starts {:.4?}", plan.graph()[id].name, &values[..values.len().min(4)]);
        }
        Ok(outputs)
    }

    pub(crate) fn compare_all(
        &self,
        graph: &Graph,
        got: &Values,
        wanted: &Values,
        tolerance: Tolerance,
    ) -> Result<()> {
        wanted.iter().try_for_each(|(id, wanted)| {
            self.compare(&graph[*id].name, &got[id], wanted, tolerance)
        })
    }

    /// Fails on the first element that is too far off, or not finite.
    pub(crate) fn compare(
        &self,
        name: &str,
        got: &[f64],
        wanted: &[f64],
        Tolerance([fp32, fp16, bf16]): Tolerance,
    ) -> Result<()> {
        let tolerance = match self.data_type {
            DataType::Half => fp16,
            DataType::BFloat16 => bf16,
            _ => fp32,
        };
        ensure!(
            got.len() == wanted.len(),
            "{name} has {} elements, not {}",
            got.len(),
            wanted.len()
        );
        let mut got = got.to_vec();
        if self.spoilt == Some(self.comparisons.replace(self.comparisons.get() + 1))
            && let Some(last) = got.last_mut()
        {
            *last += 3.0 * tolerance.max(f32::EPSILON.into()) * (1.0 + last.abs());
        }

        let mut worst = 0f64;
        for (index, (got, wanted)) in got.iter().zip(wanted).enumerate() {
            let error = (got - wanted).abs() / (1.0 + wanted.abs());
            if error.is_nan() || error > tolerance {
                bail!(Mismatch(format!(
                    "{name}[{index}] is {got}, not {wanted} (tolerance {tolerance:e})"
                )));
            }
            worst = worst.max(error);
        }
        println!("  {name} matches: error {worst:.1e}, tolerance {tolerance:.1e}");
        Ok(())
    }
}

/// Whether a sample stopped because nothing here runs its graph.
pub(crate) fn is_unsupported(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<dnn_frontend::Error>()
        .is_some_and(|error| error.kind() == dnn_frontend::ErrorKind::Unsupported)
}
