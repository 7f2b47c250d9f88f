//! Knobs are an engine's settings. Each has a type, a default and a range.

use anyhow::{Result, ensure};
use dnn_frontend::{Autotune, DeviceTensors, Knob, Settings, error};

use super::batchnorm::{INFERENCE_TOLERANCE, inference_graph};
use crate::context::Context;
use crate::inputs::Inputs;

pub(super) fn usage(cx: &Context) -> Result<()> {
    let (graph, inv_variance) = inference_graph(cx, None)?;
    let engines = cx.engines(&graph)?;
    for engine in &engines {
        println!("  {engine:?} has {} knobs", engine.knobs().len());
        for Knob { name, description, default, constraint } in engine.knobs() {
            let range = constraint.as_ref().map_or("any value".to_owned(), ToString::to_string);
            println!("    {name} = {default} ({range}): {description}");
        }
    }

    let has_benchmarking = |engine: &&dnn_frontend::Engine| {
        engine.knobs().iter().any(|knob| knob.name == Knob::BENCHMARKING)
    };
    let engine = engines
        .iter()
        .find(has_benchmarking)
        .ok_or_else(|| error!(Unsupported, "no engine has the knob {}", Knob::BENCHMARKING))?;

    // A value outside the range is refused before the engine sees it.
    let refusal = engine.plan(&Settings::new().with(Knob::BENCHMARKING, 5)).err();
    ensure!(
        refusal.as_ref().is_some_and(|error| error.kind() == dnn_frontend::ErrorKind::InvalidKnob),
        "the value 5 was not refused"
    );
    refusal.inspect(|error| println!("  as it should be: {error}"));

    let tuned = engine.plan(&Settings::new().with(Knob::BENCHMARKING, 1))?;
    let inputs = Inputs::signed(&graph).within(inv_variance, 0.1..1.0);
    cx.run_and_verify(&tuned, &inputs, INFERENCE_TOLERANCE)?;

    if cx.options.benchmark {
        let mut tensors = DeviceTensors::upload(cx.handle.stream(), &graph, &inputs.0)?;
        let plans = vec![engine.plan(&Settings::new())?, tuned];
        for timed in Autotune::default().rank(plans, &mut tensors.bindings())? {
            println!("  {:?} with [{}]", timed.fastest, timed.plan.settings());
        }
    }
    Ok(())
}
