//! Six ways to find the fastest engine for a convolution. Each winner is run and verified.

use anyhow::{Context as _, Result, ensure};
use clap::ValueEnum;
use dnn_frontend::{
    Autotune, Bindings, DeviceTensors, ErrorKind, Graph, Handle, Plan, Settings, Strategy, Timed,
    Tuned,
};

use super::convolution::Layer;
use crate::context::Context;
use crate::inputs::Inputs;
use crate::options::{Sampling, Scenario, handle_options};

pub(super) fn scenarios(cx: &Context) -> Result<()> {
    let layer = if cx.options.large {
        Layer::new(cx, [64, 32, 32, 32], 32)
    } else {
        Layer::new(cx, [1, 4, 4, 4], 4)
    };
    let graph = layer.graph(cx)?;
    cx.engines(&graph)?;
    let inputs = Inputs::signed(&graph);
    let mut tensors = DeviceTensors::upload(cx.handle.stream(), &graph, &inputs.0)?;
    let bindings = &mut tensors.bindings();

    let strategy = match cx.options.strategy {
        Sampling::Stable => Strategy::Stable(cx.options.iterations.get()),
        Sampling::Average => Strategy::Average(cx.options.iterations.get()),
    };
    let quick = Autotune { strategy, ..Autotune::default() };
    for &scenario in Scenario::value_variants()
        .iter()
        .filter(|&&each| cx.options.scenario.is_none_or(|only| only == each))
    {
        println!("  {scenario:?}");
        let mut tune = |tuner: Autotune| winner(tuner.run(cx.handle, &graph, bindings)?);
        let plan = match scenario {
            Scenario::Quick => tune(quick)?.plan,
            Scenario::Exhaustive => tune(Autotune { exhaustive: true, ..quick })?.plan,
            Scenario::Filtered => tune(Autotune { max_workspace_bytes: 256 << 20, ..quick })?.plan,
            Scenario::Saved => save_and_reload(cx, &tune(quick)?)?,
            Scenario::Compiled => winner(quick.rank(every_plan(cx, &graph)?, bindings)?)?.plan,
            Scenario::Manual => time_by_hand(every_plan(cx, &graph)?, bindings)?,
        };
        cx.run_and_verify(&plan, &inputs, layer.tolerance())?;
    }
    Ok(())
}

fn winner(ranking: Vec<Timed>) -> Result<Timed> {
    for Timed { plan, fastest, mean } in &ranking {
        println!("    {fastest:>10.1?} (mean {mean:.1?}) {:?}", plan.engine());
    }
    ranking.into_iter().next().context("no plan was timed")
}

/// A later run passes the saved results to its handle, and gets the winner without timing anything.
fn save_and_reload(cx: &Context, winner: &Timed) -> Result<Plan> {
    let folder = tempfile::tempdir()?;
    let path = cx.options.results.clone().unwrap_or(folder.path().join("tuned.json"));
    Tuned::save(&path, winner)?;

    let options =
        dnn_frontend::Options { tuned: Tuned::load(&path)?, ..handle_options(cx.options.provider) };
    let plan = Handle::with_options(cx.handle.stream(), options)?.plan(winner.plan.graph())?;
    ensure!(plan.engine().id() == winner.plan.engine().id(), "the saved choice was not followed");
    Ok(plan)
}

fn every_plan(cx: &Context, graph: &Graph) -> Result<Vec<Plan>> {
    let plans = cx.engines(graph)?.into_iter().map(|engine| engine.plan(&Settings::new()));
    Ok(plans
        .filter(|plan| !plan.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unsupported))
        .collect::<Result<_, _>>()?)
}

/// What `Autotune` does, at its simplest: warm up, then time some runs on the device's clock.
fn time_by_hand(plans: Vec<Plan>, bindings: &mut Bindings) -> Result<Plan> {
    let mut timed = Vec::new();
    for plan in plans {
        let mut bound = plan.bind(bindings)?;
        bound.execute()?;
        let time = plan.stream().time(|| (0..10).try_for_each(|_| bound.execute()))? / 10;
        drop(bound);
        println!("    {time:>10.1?} {:?}", plan.engine());
        timed.push((time, plan));
    }
    timed
        .into_iter()
        .min_by_key(|(time, _)| *time)
        .map(|(_, plan)| plan)
        .context("no plan was timed")
}
