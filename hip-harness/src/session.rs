//! A suite's `main`: from the command line to the exit status.

use std::ffi::OsString;
use std::num::NonZeroU32;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use libtest_mimic::{Arguments, FormatSetting, Trial};

use crate::categories::{Categories, Category};
use crate::command_line::CommandLine;
use crate::junit::Report;
use crate::outcome::Finished;
use crate::run::{OUT_OF_TIME, Run};
use crate::worker::{self, Recipe};
use crate::{Case, Cases, Stop, Subject, Suite};

/// Runs a suite as the command line asks. Call it first in `main`, and return what it returns:
/// success, 101 if the run failed, or 2 if it could not start.
pub fn main<S: Suite>() -> ExitCode {
    match try_main::<S>() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(101),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn try_main<S: Suite>() -> Result<bool> {
    let line = CommandLine::<S>::parse(&[])?;
    if line.harness.worker {
        return worker::serve(|| line.create_suite()).map(|()| true);
    }
    if let Some(path) = &line.libtest.logfile {
        std::fs::File::create(path).with_context(|| format!("cannot create {path}"))?;
    }
    let file = match &line.harness.categories {
        Some(path) => Some(Categories::load(path)?),
        None => {
            S::CATEGORIES.map(Categories::parse).transpose().context("in the suite's categories")?
        }
    };
    let categories = match &line.harness.category {
        Some(name) => {
            let file =
                file.as_ref().context("this suite has no categories; give --categories FILE")?;
            file.select(name)?.into_iter().map(Some).collect()
        }
        None => vec![None],
    };
    let report_path = line.harness.report_path(S::NAME)?.filter(|_| !line.libtest.list);
    let mut report = report_path.map(|path| Report::create(&path)).transpose()?;

    let mut passed = true;
    for category in categories {
        let line = CommandLine::<S>::parse(category.map_or(&[], |category| &category.arguments))?;
        let session = Session { suite: line.create_suite()?, line, file: file.as_ref(), category };
        passed &= session.run(&mut report)?;
    }
    report.map(Report::write).transpose()?;
    Ok(passed)
}

/// A run of one category, or of the suite without any.
struct Session<'a, S> {
    suite: S,
    line: CommandLine<S>,
    file: Option<&'a Categories>,
    category: Option<&'a Category>,
}

impl<S: Suite> Session<'_, S> {
    fn run(mut self, report: &mut Option<Report>) -> Result<bool> {
        let deadline = self.category.map(|category| Instant::now() + category.time_limit);
        let passes = match self.line.libtest.bench.then(|| self.suite.start_benchmarks()) {
            Some(None) => return Ok(true),
            asked => self.line.harness.gtest_repeat.or(asked.flatten()).map_or(1, NonZeroU32::get),
        };
        if self.line.libtest.list {
            self.list()?;
            return Ok(true);
        }
        let subject = self.suite.describe()?;
        self.announce(&subject);
        let mut limits = self.suite.limits();
        limits.workers = self.line.libtest.test_threads.unwrap_or(limits.workers);

        let Cases { selected: mut cases, filtered_out, in_other_shards, .. } = self.select()?;
        self.exclude(&mut cases, &subject, limits.memory);
        let mut runnable: Vec<_> = cases.iter_mut().filter(|case| case.ignored.is_none()).collect();
        self.suite.prepare(&mut runnable)?;

        end_quietly_when_unread();
        let recipe = self.recipe()?;
        let run = Run {
            cases: &cases,
            filtered_out: filtered_out.get() + in_other_shards,
            libtest: &self.line.libtest,
            recipe: &recipe,
            limits,
            forced_time: self.line.harness.timeout,
            deadline,
        };
        let mut finished = Vec::new();
        let mut errors = Vec::new();
        for _ in 0..passes {
            let results = run.execute(|case| self.repeat_command(&recipe, case));
            let named = cases.iter().map(Case::name).zip(results.cases);
            finished.extend(named);
            errors.extend(results.errors);
        }

        if self.line.libtest.show_output {
            show_output(&finished);
        }
        errors.extend(self.summarize(&finished));
        let late = Err(Stop::ignore(OUT_OF_TIME));
        if finished.iter().any(|(_, case)| case.outcome == late) {
            errors.push(anyhow!("{OUT_OF_TIME} before every case had run"));
        }
        let only_other_shards = cases.is_empty() && in_other_shards > 0;
        if finished.iter().all(|(_, case)| case.ignored())
            && !only_other_shards
            && !self.narrowed_by_cargo()
        {
            let (ignored, filtered) = (cases.len(), filtered_out.get());
            errors.push(anyhow!(
                "no case ran: {ignored} ignored, {filtered} filtered out (see --list)"
            ));
        }
        for error in &errors {
            eprintln!("error: {error:#}");
        }
        if let Some(report) = report {
            let name = self
                .category
                .map_or(S::NAME.into(), |category| format!("{}.{}", S::NAME, category.name));
            report.add(&name, &subject, &finished, &errors)?;
        }
        Ok(errors.is_empty() && !finished.iter().any(|(_, case)| case.failed()))
    }

    fn select(&mut self) -> Result<Cases<S::Input>> {
        let gtest = self.line.harness.gtest_filter.as_deref();
        let category = self.category.map(|category| category.filter.clone());
        let mut cases = Cases::new(self.line.libtest.clone(), gtest, category, self.line.shard()?);
        self.suite.cases(&mut cases)?;
        Ok(cases)
    }

    fn list(&mut self) -> Result<()> {
        let trial = |case: Case<_>| {
            Trial::test(case.name, || Ok(())).with_ignored_flag(case.ignored.is_some())
        };
        let trials = self.select()?.selected.into_iter().map(trial).collect();
        end_quietly_when_unread();
        let _ = libtest_mimic::run(&self.line.libtest, trials);
        Ok(())
    }

    fn announce(&self, subject: &Subject) {
        let Subject { platform, device, architecture, library } = subject;
        let mut line = format!("platform: {platform}, device: {device}");
        if !architecture.is_empty() && architecture != platform {
            line += &format!(" ({architecture})");
        }
        line += &format!(", library: {library}");
        if let Some(category) = self.category {
            line += &format!(", category: {}", category.name);
        }
        if self.line.libtest.format == Some(FormatSetting::Json) {
            eprintln!("{line}");
        } else {
            println!("{line}");
        }
    }

    /// Ignores the cases that the category file excludes here, and those too large for the budget.
    fn exclude(&self, cases: &mut [Case<S::Input>], subject: &Subject, budget: crate::Memory) {
        let gpu = self.line.harness.exclude_gpu.as_ref().unwrap_or(&subject.architecture);
        let exclusions =
            self.file.map(|file| file.exclusions(self.category, gpu)).unwrap_or_default();
        for case in cases.iter_mut().filter(|case| case.ignored.is_none()) {
            let excluded = exclusions.iter().find_map(|exclusion| exclusion.reason_for(&case.name));
            case.ignored = excluded.map(str::to_owned).or_else(|| case.memory.shortfall(budget));
        }
    }

    fn recipe(&self) -> Result<Recipe> {
        let mut arguments = self.line.suite_arguments();
        arguments.extend(self.suite.pinned_arguments().into_iter().map(OsString::from));
        let file = self.file.filter(|_| self.category.is_some());
        Ok(Recipe {
            program: std::env::current_exe()
                .context("cannot find this program, to start workers")?,
            arguments,
            environment: file.map(|file| file.environment.clone()).unwrap_or_default(),
            capture: !self.line.libtest.nocapture,
        })
    }

    fn repeat_command(&self, recipe: &Recipe, case: &Case<S::Input>) -> String {
        let Arguments { ignored, include_ignored, bench, .. } = self.line.libtest;
        let arguments = self.suite.repeat_arguments(case).unwrap_or_else(|| {
            let own =
                recipe.arguments.iter().map(|argument| argument.to_string_lossy().into_owned());
            let also_ignored = (ignored || include_ignored).then(|| "--include-ignored".to_owned());
            let bench = bench.then(|| "--bench".to_owned());
            own.chain(also_ignored)
                .chain(bench)
                .chain(CommandLine::<S>::selecting(&case.name))
                .collect()
        });
        let platform =
            std::env::var("HIP_PLATFORM").map(|value| ("HIP_PLATFORM".to_owned(), value));
        let variables = platform.iter().chain(&recipe.environment);
        let mut words: Vec<_> =
            variables.map(|(name, value)| format!("{name}={}", quote(value))).collect();
        words.push(quote(&recipe.program.to_string_lossy()));
        words.extend(arguments.iter().map(|argument| quote(argument)));
        words.join(" ")
    }

    fn summarize(&mut self, finished: &[(&str, Finished)]) -> Vec<anyhow::Error> {
        let mut errors = Vec::new();
        let mut all = Vec::new();
        for (name, case) in finished {
            match case.records.as_deref().map(serde_json::from_str::<Vec<S::Record>>) {
                Some(Ok(records)) => all.extend(records.into_iter().map(|record| (*name, record))),
                Some(Err(error)) => {
                    errors.push(anyhow!("cannot read the records of {name}: {error}"))
                }
                None => {}
            }
        }
        errors.extend(self.suite.summarize(all).err());
        errors
    }

    /// `cargo test --workspace NAME` gives the same filter to every target, and most have no match.
    fn narrowed_by_cargo(&self) -> bool {
        let Arguments { filter, skip, ignored, .. } = &self.line.libtest;
        crate::cargo::is_test_target() && (filter.is_some() || !skip.is_empty() || *ignored)
    }
}

/// Output into `head` ends the program, instead of making the printer panic. Writes to a worker's
/// socket raise no signal.
fn end_quietly_when_unread() {
    // SAFETY: restoring a signal's default action involves no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
}

fn quote(word: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_=./:,".contains(&byte);
    match shlex::try_quote(word) {
        Ok(quoted) if word.is_empty() || !word.bytes().all(is_plain) => quoted.into_owned(),
        _ => word.to_owned(),
    }
}

fn show_output(finished: &[(&str, Finished)]) {
    for (name, case) in
        finished.iter().filter(|(_, case)| !case.failed() && !case.output.is_empty())
    {
        println!("---- {name} stdout ----\n{}", case.output);
    }
}
