//! Compiling at run time.

use hip_harness::Outcome;
use hip_runtime::{Launch, Program, Result, Stream};

use crate::fixtures::{assert_fails, stream};

const SOURCE: &str = r#"
#include "step.h"
namespace demo {
__device__ unsigned count;
template <int Times> __global__ void bump() { count += Times * step; }
}
extern "C" __global__ void start() { demo::count = START; }
"#;

/// Runs both kernels, and returns the variable that they set.
fn count_with_step(stream: &Stream, step: u32) -> Result<u32> {
    let compiled = Program::new("two words.hip", SOURCE)
        .header("step.h", format!("\u{feff}constexpr unsigned step = {step};\r\n"))
        .define("START", 100)
        .export("demo::bump<3>")
        .export("demo::count")
        .compile(stream.device())?;
    // SAFETY: the source is the one above.
    let module = unsafe { compiled.load(stream.device()) }?;
    for name in ["start", "demo::bump<3>"] {
        // SAFETY: the kernels have no parameters, and one thread touches the variable.
        unsafe { module.function(name)?.launch(stream, Launch::new(1, 1), &mut []) }?;
    }
    assert_fails(module.function("demo::bump<4>"), "no kernel named");
    module.variable("demo::count")?.read(stream)
}

pub(crate) fn headers_macros_and_exports_reach_the_module() -> Outcome {
    let stream = stream()?;
    assert_eq!(count_with_step(&stream, 1)?, 103);
    assert_eq!(count_with_step(&stream, 2)?, 106, "the cache must see the header change");
    Ok(())
}

pub(crate) fn mistakes_come_with_the_compilers_log() -> Outcome {
    let stream = stream()?;
    let compile = |source| Program::new("broken.hip", source).export("k").compile(stream.device());
    assert_fails(compile("__global__ void k() { undeclared(); }"), "undeclared");
    assert_fails(compile("__global__ void other() {}"), "cannot compile `broken.hip`");
    assert_fails(compile("__global__ void k() {}\0"), "nul byte");
    Ok(())
}
