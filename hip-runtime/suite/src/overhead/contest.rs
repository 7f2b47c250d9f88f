//! Times several ways of doing one thing, in turns, so that drift affects them alike.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hip_runtime::Device;
use stream_perf_report::{Nanoseconds, Summary};

const TIME: Duration = Duration::from_millis(400);
const MIN_ROUNDS: usize = 8;

/// The driver, `hip-runtime`, `cudarc` as it comes, and `cudarc` without its event tracking.
pub(crate) type Entrants<'a> = [&'a mut dyn FnMut() -> Result<()>; 4];

pub(crate) fn print_heading() {
    println!("| Operation | Driver | hip-runtime | Over driver | cudarc | cudarc, untracked |");
    println!("|---|---|---|---|---|---|");
}

/// Prints the median time of a call. Each sample is `calls` calls, which start on an idle device.
pub(crate) fn contest(device: &Device, name: &str, calls: u32, entrants: Entrants) -> Result<()> {
    let mut samples = [const { Vec::new() }; 4];
    let began = Instant::now();
    for round in (0..).take_while(|&round| round < MIN_ROUNDS || began.elapsed() < TIME) {
        // Each goes first equally often, and follows each of the others.
        for entrant in [0, 1, 3, 2].map(|turn| (turn + round) % 4) {
            // A short sample would show what the previous entrant left in the caches and the pool.
            if calls > 1 {
                entrants[entrant]()?;
            }
            device.synchronize()?;
            let start = Instant::now();
            (0..calls).try_for_each(|_| entrants[entrant]()).context(name.to_owned())?;
            samples[entrant].push(start.elapsed().as_nanos() as f64 / f64::from(calls));
        }
    }
    let medians = samples.map(|samples| Summary::of(&[samples]).expect("it has rounds").median);
    let ratio = medians[1] / medians[0];
    let [driver, ours, cudarc, untracked] = medians.map(Nanoseconds);
    println!("| {name} | {driver} | {ours} | {ratio:.3}x | {cudarc} | {untracked} |");
    Ok(())
}
