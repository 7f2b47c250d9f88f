//! One suite for the HIP runtime on every platform: each call's effect, and each error's code.
//!
//! It calls the C API directly, and compiles its kernels through hipRTC.

#![allow(non_snake_case)] // Fields keep their C names.

#[macro_use]
mod support;

mod copies;
mod cpu;
mod devices;
mod events;
mod graphs;
mod launches;
mod memory;
mod pools;
mod rtc;
mod sharing;
mod streams;
mod textures;

use std::process::ExitCode;

use hip_harness::{Case, Cases, Outcome, Stop, Subject, Suite};
use hip_sys::Platform;
use support::{Needs, Test};

const TOPICS: &[(&str, &[Test])] = &[
    ("devices", devices::TESTS),
    ("memory", memory::TESTS),
    ("copies", copies::TESTS),
    ("streams", streams::TESTS),
    ("events", events::TESTS),
    ("launches", launches::TESTS),
    ("pools", pools::TESTS),
    ("graphs", graphs::TESTS),
    ("textures", textures::TESTS),
    ("sharing", sharing::TESTS),
    ("rtc", rtc::TESTS),
    ("cpu", cpu::TESTS),
];

const ONLY_CPU: &str = "tests the CPU platform";

struct Conformance {
    /// Known once the platform is described. It saves starting a context for each of the CPU's cases.
    on_gpu: bool,
}

impl Suite for Conformance {
    type Options = ();
    /// A topic's index, and a test's within it.
    type Input = (usize, usize);
    type Record = ();

    const NAME: &'static str = "hip-conformance";
    const CATEGORIES: Option<&'static str> = Some(include_str!("../test_categories.yaml"));

    fn new((): ()) -> anyhow::Result<Self> {
        Ok(Self { on_gpu: false })
    }

    fn describe(&mut self) -> anyhow::Result<Subject> {
        let platform = hip_sys::platform()?;
        self.on_gpu = platform != Platform::Cpu;
        let properties = support::properties(0);
        Ok(Subject {
            platform: platform.to_string(),
            device: support::text(&properties.name),
            architecture: support::text(&properties.gcnArchName),
            library: format!("hip-sys {}", env!("CARGO_PKG_VERSION")),
        })
    }

    fn cases(&mut self, cases: &mut Cases<Self::Input>) -> anyhow::Result<()> {
        for (topic_index, (topic, tests)) in TOPICS.iter().enumerate() {
            for (index, test) in tests.iter().enumerate() {
                let case = Case::new(format!("{topic}::{}", test.name), (topic_index, index));
                cases.add(match test.needs {
                    Needs::Nothing => case,
                    // A case with a variable of its own gets a process of its own.
                    Needs::OwnProcess => case.env("HIP_CPU_CHECK", ""),
                    Needs::TwoDevices => case.env("HIP_CPU_DEVICES", "2"),
                    Needs::Cpu(..) if self.on_gpu => case.ignore(ONLY_CPU),
                    Needs::Cpu(name, value) => case.env(name, value),
                });
            }
        }
        Ok(())
    }

    fn run(&mut self, (topic, index): Self::Input, _: &mut Vec<()>) -> Outcome {
        let test = &TOPICS[topic].1[index];
        match test.needs {
            Needs::TwoDevices if out!(count => hipGetDeviceCount(count)) < 2 => {
                return Err(Stop::ignore("needs two devices"));
            }
            Needs::Cpu(..) if hip_sys::platform()? != Platform::Cpu => {
                return Err(Stop::ignore(ONLY_CPU));
            }
            _ => (test.run)(),
        }
        support::verdict()
    }
}

fn main() -> ExitCode {
    sharing::act_as_peer().unwrap_or_else(hip_harness::main::<Conformance>)
}
