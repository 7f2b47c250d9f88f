//! Many threads, many streams, and graphs.

use std::ffi::OsStr;
use std::{fs, thread};

use anyhow::{Result, anyhow};
use hip_harness::{Outcome, Stop};
use hip_runtime::{Launch, Stream};

use super::{Check, plain};
use crate::accuracy::{Extent, Rig};
use crate::data::Affine;
use crate::kernels;
use crate::library::Callbacks;
use crate::problem::{Problem, Side};

pub(super) fn checks() -> Vec<Check> {
    let mut checks = vec![
        Check::unit("log_multithreading", log_from_threads).in_own_process(),
        Check::unit("hipGraph_execution", graph),
    ];
    for (rank, large, small, threads) in
        [(1, 1 << 20, 4096, 64), (2, 1024, 64, 64), (3, 128, 16, 40)]
    {
        for (suffix, length, heavy) in [("", large, true), ("_small", small, false)] {
            let problem = move || plain(&vec![length; rank]);
            let on_threads = move |rig: &Rig| many_threads(rig, &problem(), threads);
            let on_streams = move |rig: &Rig| many_streams(rig, &problem(), 32);
            let pair = [
                Check::unit(&format!("simple_multithread_{rank}D{suffix}"), on_threads),
                Check::unit(&format!("simple_multistream_{rank}D{suffix}"), on_streams),
            ];
            checks.extend(pair.map(|check| Check { heavy, concurrent: true, ..check }));
        }
    }
    checks
}

fn in_parallel(count: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map(|_| scope.spawn(&work)).collect();
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().map_err(|_| anyhow!("a thread panicked"))?)
    })
}

/// Each thread plans and runs a round trip on a stream of its own.
fn many_threads(rig: &Rig, problem: &Problem, count: usize) -> Outcome {
    let extent = Extent { against_reference: false, gaps: false };
    Ok(in_parallel(count, || {
        let stream = &rig.stream.device().stream()?;
        Rig { stream, ..*rig }.verify(problem, extent, &mut None, &mut Vec::new())
    })?)
}

/// One thread queues a round trip on every stream before it waits for any.
fn many_streams(rig: &Rig, problem: &Problem, count: usize) -> Outcome {
    let prepare = |_| {
        let stream = &rig.stream.device().stream()?;
        let plan = |problem| rig.library.plan(stream, problem, Callbacks::NONE);
        Ok((Rig { stream, ..*rig }.loaded(problem)?, [plan(problem)?, plan(&problem.inverse())?]))
    };
    let mut trips = (0..count).map(prepare).collect::<Result<Vec<_>>>()?;
    for from in Side::BOTH {
        for ((arrays, _), plans) in &mut trips {
            // SAFETY: the plans were made for this stream, for the problem and for its inverse.
            unsafe { arrays.execute(&mut *plans[from as usize], from)? };
        }
    }
    for ((arrays, source), _) in &trips {
        let norms = arrays.compare(Side::Input, source, Affine::gain(problem.size() as f64))?;
        rig.judge(problem, Side::Input, norms, &mut Vec::new())?;
    }
    Ok(())
}

/// Ten threads write to the trace log at once, and no line is torn or lost.
fn log_from_threads(rig: &Rig) -> Outcome {
    const THREADS: usize = 10;
    const CALLS: usize = 50;
    let client = rig.client()?;
    let file = tempfile::NamedTempFile::new()?;
    let variables =
        [("ROCFFT_LAYER", OsStr::new("1")), ("ROCFFT_LOG_TRACE_PATH", file.path().as_os_str())];
    client.restart(&variables, || Ok(()))?;
    in_parallel(THREADS, || (0..CALLS).try_for_each(|_| client.description().map(drop)))?;
    let log = client
        .restart(&[("ROCFFT_LAYER", OsStr::new("0"))], || Ok(fs::read_to_string(file.path())?))?;

    let is_address = |text: &str| usize::from_str_radix(text.trim_start_matches("0x"), 16).is_ok();
    let mut calls = 0;
    for line in log.lines() {
        match line.split(',').collect::<Vec<_>>()[..] {
            ["rocfft_setup" | "rocfft_cleanup"] | ["rocfft_setup", _] => {}
            [
                "rocfft_plan_description_create" | "rocfft_plan_description_destroy",
                "description",
                address,
            ] if is_address(address) => {
                calls += 1;
            }
            _ => return Err(Stop::fail(format!("the log has the torn line {line:?}"))),
        }
    }
    require!(calls == 2 * THREADS * CALLS, "the log has {calls} of {} calls", 2 * THREADS * CALLS);
    Ok(())
}

/// Two transforms are captured between kernels. Each replay then adds `STEP` to every number.
fn graph(rig: &Rig) -> Outcome {
    const LENGTH: u32 = 256;
    const STEP: f32 = 0.125;
    const REPLAYS: u32 = 10;
    let problem = plain(&[LENGTH as usize]);
    let (mut arrays, source) = rig.loaded(&problem)?;
    let plan = |problem| rig.library.plan(rig.stream, problem, Callbacks::NONE);
    let mut plans = [plan(&problem)?, plan(&problem.inverse())?];
    let mut launches = rig.stream.zeros::<u32>(1)?;
    let (mut data, counter) = (arrays.pointers(Side::Input), launches.as_mut_ptr());
    let mut sequence = |stream: &Stream| {
        let (launch, floats) = (Launch::linear(2 * LENGTH as usize), data[0].cast::<f32>());
        let after = [(1.0 / LENGTH as f32, 0.0), (0.5, STEP - 0.5)];
        // SAFETY: the plans are those of `data`, which holds `LENGTH` pairs. It and the counter
        // outlive the graph, and no plan runs after the recording stream is gone.
        unsafe {
            kernels::scale_and_shift(stream, launch, floats, 2 * LENGTH, 2.0, 1.0)?;
            for (plan, (gain, bias)) in plans.iter_mut().zip(after) {
                plan.redirect(stream)?;
                plan.execute(&mut data, &mut [])?;
                kernels::scale_and_shift(stream, launch, floats, 2 * LENGTH, gain, bias)?;
            }
            anyhow::Ok(kernels::count_launch(stream, Launch::linear(1), counter)?)
        }
    };
    // The first run loads kernels and allocates, which a capture forbids.
    sequence(rig.stream)?;
    arrays.fill(Side::Input, &source, 1.0)?;
    rig.stream.write(&mut launches, &[0])?;

    let graph = rig.stream.capture(sequence)?;
    let untouched = arrays.compare(Side::Input, &source, Affine::gain(1.0))?.error_max == 0.0;
    require!(untouched && rig.stream.download(&launches)? == [0], "capturing ran the work");
    (0..REPLAYS).try_for_each(|_| graph.launch())?;
    let counted = rig.stream.download(&launches)?[0];
    require!(counted == REPLAYS, "{REPLAYS} replays counted {counted}");
    let norms = arrays.compare(
        Side::Input,
        &source,
        Affine { gain: 1.0, bias: f64::from(STEP) * f64::from(REPLAYS) },
    )?;
    Ok(rig.judge(&problem, Side::Input, norms, &mut Vec::new())?)
}
