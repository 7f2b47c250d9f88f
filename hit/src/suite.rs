//! HIT trees as a suite of the harness.

use std::marker::PhantomData;
use std::path::PathBuf;

use anyhow::{Context, Result};
use hip_build::{Env, Platform, Selection, Target, Toolchains};
use hip_harness::{Case, Cases, Limits, Outcome, Stop, Subject, Suite};
use serde::{Deserialize, Serialize};

use crate::build::{Builder, Failures};
use crate::compiler::{runtime, target_list};
use crate::configuration::Configuration;
use crate::discover::{self, Source, Tree};
use crate::launch::Launch;
use crate::options::{CommandLine, Config, Options};
use crate::plan::{Plan, Test};

/// `Arguments` is how the command line is read: all from the user, or partly from a test target.
pub(crate) struct Hit<Arguments> {
    trees: Vec<Tree>,
    options: Options,
    sources: Vec<Source>,
    /// The parent's choice of platform, made when first needed.
    configuration: Option<Configuration>,
    builder: Option<Builder>,
    arguments: PhantomData<Arguments>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Input {
    /// What to run. A build target's case has nothing.
    launch: Option<Launch>,
    /// Why the case fails without running.
    failure: Option<String>,
    /// Failed builds of files that the program may load. They are shown if it fails.
    notes: Vec<String>,
    #[serde(skip)]
    required: Vec<usize>,
    #[serde(skip)]
    used: Vec<usize>,
}

impl Input {
    const NOTHING: Self =
        Self { launch: None, failure: None, notes: vec![], required: vec![], used: vec![] };

    fn learn(&mut self, failures: &Failures) {
        let failure = |&index: &usize| failures[index].get()?.clone();
        self.failure = self.failure.take().or_else(|| self.required.iter().find_map(failure));
        self.notes = self.used.iter().filter_map(failure).collect();
    }
}

impl<Arguments: clap::Args + Into<CommandLine>> Suite for Hit<Arguments> {
    type Options = Arguments;
    type Input = Input;
    type Record = ();

    const NAME: &'static str = "hit";

    fn new(arguments: Arguments) -> Result<Self> {
        let CommandLine { paths, options } = arguments.into();
        let plain = paths.iter().map(|path| Tree::new(path, false));
        let performance = options.performance.iter().map(|path| Tree::new(path, true));
        let trees = plain.chain(performance).collect::<Result<_>>()?;
        Ok(Self {
            trees,
            options,
            sources: vec![],
            configuration: None,
            builder: None,
            arguments: PhantomData,
        })
    }

    fn describe(&mut self) -> Result<Subject> {
        let configuration = self.configuration()?;
        let [vendor, ..] = configuration.vendor_names();
        let mut subject =
            Subject { platform: configuration.platform.to_string(), ..Subject::default() };
        subject.library = match configuration.platform {
            Platform::Amd => "libamdhip64".into(),
            _ => runtime().unwrap_or("none found".into()).display().to_string(),
        };
        subject.device = "as built".into();
        if !self.options.no_build {
            let builder = Builder::new(
                configuration,
                self.build_folder(configuration)?,
                self.common_options()?,
            )?;
            subject.architecture = target_list(builder.driver.targets());
            subject.device = if configuration.platform == Platform::Cpu {
                format!("CPU as {vendor}")
            } else {
                "GPU".into()
            };
            subject.library += &format!(", compiler: {}", builder.driver.compiler().path.display());
            self.builder = Some(builder);
        }
        Ok(subject)
    }

    fn limits(&self) -> Limits {
        // Tests that share a GPU see each other's memory use. On the CPU each process is its own device.
        let is_shared =
            self.configuration.is_some_and(|configuration| configuration.platform != Platform::Cpu);
        let limits = Limits::default();
        Limits { workers: if is_shared { 1 } else { limits.workers }, ..limits }
    }

    fn cases(&mut self, cases: &mut Cases<Input>) -> Result<()> {
        let configuration = self.configuration()?;
        self.sources = discover::sources(&self.trees, !self.options.no_recurse);
        let plan = Plan::new(&self.sources, configuration);
        for problem in &plan.problems {
            cases.add(Case::new(
                &problem.name,
                Input { failure: Some(problem.message.clone()), ..Input::NOTHING },
            ));
        }
        if self.options.build_only {
            let wanted =
                plan.targets.iter().enumerate().filter(|(_, target)| target.place.source.wanted);
            cases.extend(wanted.map(|(index, target)| {
                Case::new(&target.name, Input { required: vec![index], ..Input::NOTHING })
            }));
            return Ok(());
        }
        let launch = self.launch_template(configuration)?;
        for test in &plan.tests {
            self.add_test(cases, test, &launch)?;
        }
        Ok(())
    }

    fn prepare(&mut self, cases: &mut [&mut Case<Input>]) -> Result<()> {
        let (Some(builder), Some(configuration)) = (&self.builder, self.configuration) else {
            return Ok(());
        };
        let wanted = cases
            .iter()
            .flat_map(|case| case.input.required.iter().chain(&case.input.used))
            .copied();
        let jobs = self.options.jobs.map_or_else(|| Limits::default().workers, usize::from);
        let failures = builder.build(&Plan::new(&self.sources, configuration), wanted, jobs)?;
        cases.iter_mut().for_each(|case| case.input.learn(&failures));
        Ok(())
    }

    fn run(&mut self, input: Input, _records: &mut Vec<()>) -> Outcome {
        if let Some(failure) = input.failure {
            return Err(Stop::Failed(failure));
        }
        input.notes.iter().for_each(|note| println!("note: {note}"));
        input.launch.map_or(Ok(()), Launch::run)
    }
}

impl<Arguments> Hit<Arguments> {
    fn configuration(&mut self) -> Result<Configuration> {
        if let Some(known) = self.configuration {
            return Ok(known);
        }
        // Listing for a named platform needs neither its compiler nor its GPU.
        let platform = match std::env::var("HIP_PLATFORM").unwrap_or_default().parse() {
            Ok(platform) => platform,
            Err(_) => {
                let selection = Selection::new(&Toolchains::new(Env::current()))?;
                selection.targets.iter().map(Target::platform).min().unwrap_or(Platform::Cpu)
            }
        };
        Ok(*self.configuration.insert(Configuration::new(
            platform,
            self.options.vendor,
            self.options.lib_type,
        )))
    }

    fn build_folder(&self, configuration: Configuration) -> Result<PathBuf> {
        let default = || PathBuf::from("target/hit").join(configuration.folder_name());
        Ok(std::path::absolute(self.options.build_dir.clone().unwrap_or_else(default))?)
    }

    fn common_options(&self) -> Result<Vec<String>> {
        let mut options = Vec::new();
        for folder in self.options.include.iter().chain(self.trees.iter().map(|tree| &tree.folder))
        {
            let absolute = folder
                .canonicalize()
                .with_context(|| format!("cannot read {}", folder.display()))?;
            options.push(format!("-I{}", absolute.display()));
        }
        Ok([options, self.options.option.clone()].concat())
    }

    /// The folder and the variables that every test gets.
    fn launch_template(&self, configuration: Configuration) -> Result<Launch> {
        let mut environment = vec![("HIP_PLATFORM".to_owned(), configuration.platform.to_string())];
        let hip_path = self.builder.as_ref().map(Builder::hip_path);
        environment.extend(hip_path.map(|path| ("HIP_PATH".into(), path.display().to_string())));
        if let Some(runtime) = runtime().filter(|_| self.options.no_build) {
            // Programs that were built elsewhere remember where the runtime was there.
            let earlier = std::env::var_os("LD_LIBRARY_PATH");
            let folders = std::env::join_paths(
                [runtime.with_file_name("")]
                    .into_iter()
                    .chain(earlier.iter().flat_map(std::env::split_paths)),
            )?;
            environment.push(("LD_LIBRARY_PATH".into(), folders.to_string_lossy().into_owned()));
        }
        let folder = self.build_folder(configuration)?;
        Ok(Launch { program: PathBuf::new(), arguments: vec![], folder, environment })
    }

    fn add_test(&self, cases: &mut Cases<Input>, test: &Test, template: &Launch) -> Result<()> {
        let source = test.place.source;
        let program = template.folder.join(&test.program);
        let mut variants = vec![(test.name.clone(), program.clone(), test.arguments.clone())];
        if let Some(tool) = &self.options.testing_tool {
            let leading = [&source.tree_folder, &template.folder, &program]
                .map(|path| path.display().to_string());
            // A bare name is looked up in PATH.
            let tool = if tool.components().count() > 1 {
                std::path::absolute(tool)?
            } else {
                tool.clone()
            };
            variants.push((
                format!("{}.prof", test.name),
                tool,
                [&leading[..], &test.arguments].concat(),
            ));
        }
        for (name, program, arguments) in variants {
            let launch = Some(Launch { program, arguments, ..template.clone() });
            let input = Input {
                launch,
                required: test.required.clone(),
                used: test.used.clone(),
                ..Input::NOTHING
            };
            let case = Case::new(name, input);
            cases.add(match (source.performance, self.options.config) {
                (false, _) => case,
                (true, Config::Performance) => case.exclusive(),
                (true, Config::Default) => case.exclusive().ignore("needs --config performance"),
            });
        }
        Ok(())
    }
}
