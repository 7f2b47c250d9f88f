//! Running one case: iterations and timers.

use std::fmt::Display;
use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use hip_runtime::{Device, Event, Stream};
use serde::{Deserialize, Serialize};
use stream_perf_report::{Key, Samples, Timer};

/// How many calls share one reading of the clock, when each takes less time than the reading.
const BATCH: u32 = 100;

/// Where a case runs, and how often after the one iteration that it always has.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) device: usize,
    pub(crate) warmups: u32,
    pub(crate) iterations: u32,
}

pub(crate) struct Bench {
    pub(crate) case: String,
    pub(crate) plan: Plan,
    pub(crate) device: Device,
    pub(crate) samples: Vec<Samples>,
}

impl Bench {
    pub(crate) fn new(case: String, plan: Plan) -> Result<Self> {
        let device = Device::new(plan.device)?;
        device.make_current()?;
        Ok(Self { case, plan, device, samples: Vec::new() })
    }

    /// Repeats `iteration`, which sets up, times one call, checks it and tears down.
    pub(crate) fn measure(
        &mut self,
        variant: impl Display,
        mut iteration: impl FnMut(&mut Clock) -> Result<()>,
    ) -> Result<()> {
        let mut clock = Clock {
            is_first: true,
            events: [Event::timed(&self.device)?, Event::timed(&self.device)?],
            host: Vec::new(),
            event: Vec::new(),
        };
        let label = format!("{} {variant}", self.case);
        let mut repeat = |clock: &mut Clock, count| {
            (0..count)
                .try_for_each(|_| iteration(clock))
                .with_context(|| label.trim_end().to_owned())
        };
        repeat(&mut clock, 1)?;
        clock.is_first = false;
        repeat(&mut clock, self.plan.warmups)?;
        clock.host.clear();
        clock.event.clear();
        repeat(&mut clock, self.plan.iterations)?;

        for (timer, nanoseconds) in [(Timer::Host, clock.host), (Timer::Event, clock.event)] {
            if !nanoseconds.is_empty() {
                let key = Key { case: self.case.clone(), variant: variant.to_string(), timer };
                self.samples.push(Samples { key, nanoseconds });
            }
        }
        Ok(())
    }
}

/// Times the one call that an iteration is about.
pub(crate) struct Clock {
    /// The first iteration is never a sample, so it is the place for checks that take long.
    pub(crate) is_first: bool,
    events: [Event; 2],
    host: Vec<f64>,
    event: Vec<f64>,
}

impl Clock {
    /// Times `call` on the host, with nothing else inside the interval.
    pub(crate) fn host<T>(&mut self, call: impl FnOnce() -> hip_runtime::Result<T>) -> Result<T> {
        let start = Instant::now();
        let result = call();
        self.host.push(start.elapsed().as_nanos() as f64);
        Ok(result?)
    }

    /// Like [`Clock::host`], for a call that is very short and can be repeated.
    pub(crate) fn batch<T>(
        &mut self,
        mut call: impl FnMut() -> hip_runtime::Result<T>,
    ) -> Result<T> {
        let start = Instant::now();
        for _ in 1..BATCH {
            black_box(call()?);
        }
        let result = call()?;
        self.host.push(start.elapsed().as_nanos() as f64 / f64::from(BATCH));
        Ok(result)
    }

    /// Times `call` on the host, and between two events on `stream`, and waits for the second.
    pub(crate) fn in_stream<T>(
        &mut self,
        stream: &Stream,
        call: impl FnOnce() -> hip_runtime::Result<T>,
    ) -> Result<T> {
        stream.record(&self.events[0])?;
        let result = self.host(call)?;
        stream.record(&self.events[1])?;
        self.event.push(self.events[1].elapsed_since(&self.events[0])?.as_nanos() as f64);
        Ok(result)
    }
}
