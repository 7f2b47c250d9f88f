use dnn_frontend::hip_runtime::half::f16;
use dnn_frontend::*;

use crate::{assert_has, handle, our_plugin, plugins, refusal, relu, stream};

const X: TensorId = TensorId(1);
const Y: TensorId = TensorId(2);
const PLAIN: &str = "PORTABLE_ENGINE_DETERMINISTIC";

#[test]
fn bindings_are_checked() -> Result<()> {
    let plan = handle().plan(&relu(DataType::Float, 8))?;
    let (x, mut y) = (plan.stream().zeros::<f32>(9)?, plan.stream().zeros::<f32>(8)?);
    let (halves, foreign) = (plan.stream().zeros::<f16>(16)?, stream().zeros::<f32>(8)?);
    let mut attempt =
        |bindings: Bindings<'_>| refusal(plan.execute(&mut { bindings }.output(Y, &mut y)));

    assert_has!(attempt(Bindings::new()), "nothing is bound to tensor 1");
    assert_has!(
        attempt(Bindings::new().input(X, x.slice(..7)?)),
        "takes 32 bytes, but its buffer has 28"
    );
    assert_has!(attempt(Bindings::new().input(X, x.slice(1..)?)), "multiple of 16");
    assert_has!(attempt(Bindings::new().input(X, &halves)), "is fp32, but its buffer holds fp16");
    assert_has!(attempt(Bindings::new().input(X, &foreign)), "stream");
    assert_has!(attempt(Bindings::new().scalar(X, 1.0)), "as an input");
    assert_has!(attempt(Bindings::new().input(X, &x).scalar(TensorId(9), 1.0)), "no tensor 9");
    assert_has!(
        refusal(plan.execute(&mut Bindings::new().input(X, &x).input(Y, &x))),
        "as an output"
    );
    Ok(())
}

#[test]
fn engines_are_chosen_or_refused() -> Result<()> {
    let (handle, graph) = (handle(), relu(DataType::Float, 8));
    assert_eq!(handle.plan(&graph)?.engine().name(), "PORTABLE_ENGINE");
    assert_has!(
        refusal(handle.engines(&graph)?[0].plan(&Settings::new().with(Knob::BENCHMARKING, 5))),
        "takes 0 to 1, not 5"
    );
    assert_eq!(
        handle.plan(&graph.preferring(Some(EngineId::from_name(PLAIN))))?.engine().name(),
        PLAIN
    );
    for beyond in [relu(DataType::Double, 8), relu(DataType::Float, 1 << 31)] {
        assert_has!(
            refusal(handle.plan(&beyond)),
            "no engine runs the graph \"relu\" (Unsupported)"
        );
    }
    Ok(())
}

#[test]
fn autotune_ranks_by_time_and_respects_the_workspace_limit() -> Result<()> {
    let mut graph = Graph::builder("layer", DataType::Float);
    let [x, w] =
        [[1, 4, 8, 8], [4, 4, 1, 1]].map(|dims| graph.input("operand", &dims, Layout::RowMajor));
    let sum = graph.conv_fprop(x, w, Convolution::default())?;
    let y = graph.relu(sum, Relu::default())?;
    graph.output("y", y);
    let (handle, graph) = (handle(), graph.finish()?);
    let mut tensors = DeviceTensors::upload(
        handle.stream(),
        &graph,
        &[(x, vec![1.0; 256]), (w, vec![1.0; 16])].into(),
    )?;

    let tuner = Autotune { strategy: Strategy::Average(2), ..Autotune::default() };
    let ranking = tuner.run(&handle, &graph, &mut tensors.bindings())?;
    assert!(ranking.len() == 2 && ranking.is_sorted_by_key(|timed| timed.fastest), "{ranking:?}");
    // Only the fused plan has no intermediate to store.
    let ranking = Autotune { max_workspace_bytes: 0, ..tuner }.run(
        &handle,
        &graph,
        &mut tensors.bindings(),
    )?;
    assert_eq!(
        ranking.iter().map(|timed| timed.plan.engine().name()).collect::<Vec<_>>(),
        ["PORTABLE_ENGINE"]
    );
    Ok(())
}

#[test]
fn tuning_results_are_kept_and_followed() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuned results.json");
    // Written by release 0.2.0, for a ReLU of 8; it must open for ever.
    let stored = include_str!("../fixtures/tuned.json").replace("DEVICE", stream().device().name());
    std::fs::write(&path, format!("\u{feff}{}", stored.replace('\n', "\r\n"))).unwrap();
    let choice = |length| {
        let handle = Handle::with_options(
            &stream(),
            Options { tuned: Tuned::load(&path)?, ..plugins(&[our_plugin()]) },
        )?;
        handle
            .plan(&relu(DataType::Float, length))
            .map(|plan| format!("{} {}", plan.engine().name(), plan.settings()))
    };
    assert_eq!(
        [choice(8)?, choice(9)?],
        ["PORTABLE_ENGINE portable.batchnorm.lanes=4", "PORTABLE_ENGINE "]
    );

    let save = |length| {
        let plan = handle().engines(&relu(DataType::Float, length))?[1].plan(&Settings::new())?;
        Tuned::save(&path, &Timed { plan, fastest: Default::default(), mean: Default::default() })
    };
    std::thread::scope(|scope| {
        (8..12)
            .map(|length| scope.spawn(move || save(length)))
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|writer| writer.join().unwrap())
    })?;
    for length in 8..12 {
        assert_has!(choice(length)?, PLAIN);
    }

    for (text, cause) in [(r#"{"version": 2}"#, "version 2"), ("{", "not a file of tuning results")]
    {
        std::fs::write(&path, text).unwrap();
        assert_has!(refusal(save(8)), cause);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
    Ok(())
}
