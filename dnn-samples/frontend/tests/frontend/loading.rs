use std::path::{Path, PathBuf};
use std::process::Command;

use dnn_frontend::*;

use crate::{assert_has, our_plugin, plugins, refusal, relu, stream};

fn build(source: &str, defines: &[&str], target: PathBuf) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(source);
    let mut compiler = Command::new(std::env::var_os("CXX").unwrap_or("c++".into()));
    assert!(
        compiler
            .args(["-std=c++17", "-shared", "-fPIC"])
            .args(defines)
            .arg(source)
            .arg("-o")
            .arg(&target)
            .status()
            .unwrap()
            .success()
    );
    target
}

fn open(paths: &[PathBuf]) -> Result<Handle> {
    Handle::with_options(&stream(), plugins(paths))
}

#[test]
fn a_broken_plugin_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    for (define, cause) in [
        ("-DNEWER", "built for plugin API \"2.0.0\""),
        ("-DINCOMPLETE", "hipdnnEnginePluginExecuteOpGraph is missing"),
        ("-DTYPE=2", "no engine plugin"),
    ] {
        let message = refusal(open(&[build(
            "plugin.cpp",
            &[define],
            folder.path().join(format!("{define}.so")),
        )]));
        assert_has!(&message, cause);
        assert_has!(message, define);
    }
    let text = folder.path().join("text.so");
    std::fs::write(&text, "not a library").unwrap();
    assert_has!(refusal(open(&[text])), "does not load");
    assert_has!(refusal(open(&[folder.path().join("absent")])), "cannot read the plugin path");
}

#[test]
fn folders_are_searched_and_each_file_is_opened_once() -> Result<()> {
    let folder = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    assert_has!(refusal(open(&[folder.path().into()])), "there is no engine plugin");
    std::fs::write(folder.path().join("README"), "not a library").unwrap();
    let fixture = build("plugin.cpp", &[], folder.path().join("a.so"));

    let handle = open(&[our_plugin(), folder.path().into(), fixture.clone()])?;
    let names: Vec<_> = handle.loaded().into_iter().map(|library| library.name).collect();
    assert_eq!(names, ["portable_engines 0.2.0", "fixture 9.9"]);
    assert_has!(
        refusal(handle.engines(&relu(DataType::Float, 4))),
        "the fixture gives up (status 3 from fixture 9.9)"
    );

    std::fs::copy(fixture, folder.path().join("b.so")).unwrap();
    assert_has!(refusal(open(&[folder.path().into()])), "duplicate engine ID 42");
    Ok(())
}

#[test]
fn hipdnn_is_driven_in_its_documented_order() -> Result<()> {
    let open = |defines| {
        let folder = tempfile::tempdir().unwrap();
        build("backend.cpp", defines, folder.path().join("libhipdnn_backend.so"));
        let options = Options {
            provider: Some(Provider::Hipdnn),
            backend_folder: Some(folder.path().into()),
            ..Options::default()
        };
        Handle::with_options(&stream(), options)
    };
    assert_has!(refusal(open(&["-DOLD"])), "too old");

    let handle = open(&[])?;
    assert_has!(refusal(handle.plan(&relu(DataType::Half, 4))), "no engine runs");
    let plan = handle.plan(&relu(DataType::Float, 4))?;
    assert_eq!((plan.engine().name(), plan.workspace_bytes()), ("0xbeef", 4096));
    let mut tensors = DeviceTensors::upload(
        handle.stream(),
        plan.graph(),
        &[(TensorId(1), vec![0.0; 4])].into(),
    )?;
    assert_has!(refusal(plan.execute(&mut tensors.bindings())), "given 2 IDs and 2 pointers");
    Ok(())
}
