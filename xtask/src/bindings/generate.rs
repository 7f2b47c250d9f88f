//! Turns our C headers into the two generated files of `hip-sys`.

use anyhow::{Context, Result};
use bindgen::{Builder, CodegenConfig, EnumVariation, Formatter};
use std::path::Path;

const NOTICE: &str =
    "// Written by `cargo xtask bindgen` from hip-build/include/api. Do not edit.\n";

/// Each file's name in `hip-sys/src/generated`, and its text.
pub(super) fn files(include: &Path) -> Result<[(&'static str, String); 2]> {
    let types = run(builder(include)
        .with_codegen_config(CodegenConfig::TYPES | CodegenConfig::VARS)
        .allowlist_item("(hip|HIP|dim3|textureReference|surfaceReference).*"))?;
    let functions = || builder(include).with_codegen_config(CodegenConfig::FUNCTIONS);
    let runtime = run(functions().allowlist_function("hip[A-Z].*"))?;
    let rtc = run(functions().allowlist_function("hiprtc.*"))?;
    Ok([
        ("types.rs", format!("{NOTICE}\nuse core::ffi::*;\n\n{types}")),
        (
            "functions.rs",
            format!(
                "{NOTICE}\n{}\n{}",
                list_macro("for_each_function", &runtime),
                list_macro("for_each_rtc_function", &rtc)
            ),
        ),
    ])
}

fn builder(include: &Path) -> Builder {
    Builder::default()
        .headers(
            ["hip_runtime_api.h", "hiprtc.h"]
                .map(|name| include.join("hip").join(name).to_string_lossy().into_owned()),
        )
        .use_core()
        .disable_header_comment()
        .generate_comments(false)
        .layout_tests(false)
        .derive_default(true)
        // A newer library may return a value that a Rust enum could not hold.
        .default_enum_style(EnumVariation::NewType { is_bitfield: false, is_global: true })
        .prepend_enum_name(false)
        .formatter(Formatter::Prettyplease)
}

fn run(builder: Builder) -> Result<String> {
    let bindings = builder.generate().context("bindgen rejected the HIP headers")?;
    Ok(bindings.to_string().replace("::core::ffi::", ""))
}

/// Rewrites `extern` blocks as a macro that hands every signature to another macro.
fn list_macro(name: &str, blocks: &str) -> String {
    let mut text = format!(
        "/// Expands to `$callback! {{ name(argument: Type, …) -> Type; … }}`. The caller imports\n\
         /// `core::ffi::*` and this crate's types.\n\
         #[doc(hidden)]\n#[macro_export]\nmacro_rules! {name} {{\n    \
         ($callback:ident) => {{ $callback! {{\n"
    );
    for declaration in blocks.split("pub fn ").skip(1) {
        let words: Vec<_> =
            declaration.split(';').take(1).flat_map(str::split_whitespace).collect();
        text += &format!("        {};\n", words.join(" ").replace("( ", "(").replace(", )", ")"));
    }
    text + "    } };\n}\n"
}
