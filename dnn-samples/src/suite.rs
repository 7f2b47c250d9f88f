//! Every sample, in each type and layout and on each provider, as one test suite.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use dnn_frontend::hip_runtime::{Device, Platform, Stream};
use dnn_frontend::{DataType, Graph, Handle, Provider};
use hip_harness::{Case, Cases, Outcome, Stop, Subject, Suite};
use serde::{Deserialize, Serialize};

use crate::context::{Context, Mismatch, is_unsupported};
use crate::graph_file;
use crate::options::{self, Arrangement, Options};
use crate::samples::{SAMPLES, Sample};

const UPSTREAM_GRAPHS: [(&str, &str); 2] = [
    ("conv_fwd", include_str!("../graphs/sample_conv_fwd.json")),
    ("batchnorm_training", include_str!("../graphs/sample_batchnorm_training.json")),
];

pub(crate) struct Samples {
    options: Options,
    stream: Option<Stream>,
    handles: HashMap<Provider, dnn_frontend::Result<Handle>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Input {
    task: Task,
    provider: usize,
    form: (DataType, Arrangement),
}

/// Each holds an index into its table.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Task {
    Plain(usize),
    /// With running statistics, and scalars that come with each run.
    Extended(usize),
    /// With each of its comparisons spoilt in turn.
    Spoilt(usize),
    UpstreamGraph(usize),
}

impl Samples {
    fn stream(&mut self) -> Result<Stream> {
        if self.stream.is_none() {
            self.stream = Some(Device::new(0)?.stream()?);
        }
        Ok(self.stream.clone().expect("just set"))
    }

    /// The one that was asked for, or else those that the platform can have.
    fn providers(&self) -> Result<Vec<Provider>> {
        Ok(
            match (
                self.options.provider,
                dnn_frontend::hip_runtime::sys::platform().map_err(Clone::clone)?,
            ) {
                (Some(only), _) => vec![only],
                (_, Platform::Amd) => vec![Provider::Plugins, Provider::Hipdnn],
                (_, Platform::Nvidia) => vec![Provider::Plugins, Provider::Cudnn],
                (_, Platform::Cpu) => vec![Provider::Plugins],
            },
        )
    }

    fn attempt(
        &mut self,
        Input { task, provider, form: (data_type, arrangement) }: Input,
    ) -> Result<()> {
        let (stream, provider) = (self.stream()?, Provider::ALL[provider]);
        let handle = self
            .handles
            .entry(provider)
            .or_insert_with(|| options::open_handle(&stream, Some(provider)));
        let mut options = self.options.clone();
        (options.verify_cpu, options.provider) = (true, Some(provider));
        if let Task::Extended(_) | Task::Spoilt(_) = task {
            (options.full_training, options.runtime_pass_by_value) = (true, true);
        }
        let handle = handle.as_ref().map_err(Clone::clone)?;
        let context = || Context::new(handle, &options, data_type, arrangement.layout());
        match task {
            Task::Plain(index) | Task::Extended(index) => (SAMPLES[index].run)(&context()),
            Task::Spoilt(index) => detects_errors(&SAMPLES[index], context),
            Task::UpstreamGraph(index) => {
                graph_file::check(&context(), &Graph::from_json(UPSTREAM_GRAPHS[index].1)?)
            }
        }
    }
}

fn detects_errors<'a>(sample: &Sample, context: impl Fn() -> Context<'a>) -> Result<()> {
    let honest = context();
    (sample.run)(&honest)?;
    ensure!(honest.comparisons.get() > 0, "the sample compares nothing");
    for index in 0..honest.comparisons.get() {
        match (sample.run)(&Context { spoilt: Some(index), ..context() }) {
            Ok(()) => bail!("comparison {index} passed a wrong result"),
            Err(error) if error.is::<Mismatch>() => println!("  caught: {error}"),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

impl Suite for Samples {
    type Options = Options;
    type Input = Input;
    type Record = ();

    const NAME: &str = "hipdnn-samples";
    const CATEGORIES: Option<&str> = Some(include_str!("../test_categories.yaml"));

    fn new(options: Options) -> Result<Self> {
        Ok(Self { options, stream: None, handles: HashMap::new() })
    }

    fn describe(&mut self) -> Result<Subject> {
        let stream = self.stream()?;
        let device = stream.device();
        Ok(Subject {
            platform: device.platform().to_string(),
            device: device.name().to_owned(),
            architecture: device.architecture().to_owned(),
            library: options::libraries(&options::open_handle(&stream, self.options.provider)?),
        })
    }

    fn cases(&mut self, cases: &mut Cases<Input>) -> Result<()> {
        let providers = self.providers()?;
        for (provider, kind) in
            Provider::ALL.into_iter().enumerate().filter(|(_, kind)| providers.contains(kind))
        {
            let mut add = |name: &str, form: (DataType, Arrangement), suffix: &str, task| {
                let name = format!("{name}/{}/{}/{kind}{suffix}", form.0, form.1.name());
                cases.add(Case::new(name, Input { task, provider, form }));
            };
            for (index, sample) in SAMPLES.iter().enumerate() {
                for form in sample.forms(&self.options) {
                    add(sample.name, form, "", Task::Plain(index));
                    if sample.has_scalars {
                        add(sample.name, form, "/runtime_scalars", Task::Extended(index));
                    }
                }
                if let Some(form) =
                    sample.forms(&self.options).next().filter(|_| kind == Provider::Plugins)
                {
                    add(sample.name, form, "/detects_errors", Task::Spoilt(index));
                }
            }
            for (index, (name, _)) in UPSTREAM_GRAPHS.iter().enumerate() {
                add(
                    &format!("upstream_graph_{name}"),
                    (DataType::Float, Arrangement::Nchw),
                    "",
                    Task::UpstreamGraph(index),
                );
            }
        }
        Ok(())
    }

    fn run(&mut self, input: Input, _: &mut Vec<()>) -> Outcome {
        self.attempt(input).map_err(|error| {
            if is_unsupported(&error) && !self.options.strict {
                Stop::ignore(error)
            } else {
                error.into()
            }
        })
    }

    fn survived_failure(&mut self) -> bool {
        self.stream.as_ref().is_some_and(|stream| stream.synchronize().is_ok())
    }
}
