//! One command line for libtest's options, GoogleTest's, the harness's and the suite's.

use std::ffi::{OsStr, OsString};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::Suite;
use crate::selection::Shard;

/// Identifiers have a prefix, so that they leave every plain name to the suite.
#[derive(Args, Debug)]
#[group(skip)]
pub(crate) struct HarnessOptions {
    /// Run the category of this name, or every category with this label
    #[arg(id = "harness-category", long = "category", value_name = "NAME")]
    pub(crate) category: Option<String>,
    /// Read categories from this file instead of the suite's own
    #[arg(id = "harness-categories", long = "categories", value_name = "FILE")]
    pub(crate) categories: Option<PathBuf>,
    /// Apply the category's exclusions for this GPU instead of the one that is present
    #[arg(id = "harness-gpu", long = "exclude-gpu", value_name = "ARCH")]
    pub(crate) exclude_gpu: Option<String>,
    /// Fail a case that runs longer than this
    #[arg(id = "harness-timeout", long = "timeout", value_name = "SECONDS", value_parser = seconds)]
    pub(crate) timeout: Option<Duration>,
    /// Write a JUnit report
    #[arg(id = "harness-junit", long = "junit", value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run one share of the cases, counted from 1 (also GTEST_SHARD_INDEX and GTEST_TOTAL_SHARDS)
    #[arg(id = "harness-shard", long = "shard", value_name = "INDEX/COUNT")]
    pub(crate) shard: Option<Shard>,
    /// Run the cases that match: WANTED:WANTED-UNWANTED:UNWANTED, with * and ?
    #[arg(long = "gtest_filter", env = "GTEST_FILTER", value_name = "GLOBS")]
    pub(crate) gtest_filter: Option<String>,
    /// Run everything this many times, each time in fresh processes
    #[arg(long = "gtest_repeat", env = "GTEST_REPEAT", value_name = "COUNT")]
    pub(crate) gtest_repeat: Option<NonZeroU32>,
    /// Write a JUnit report
    #[arg(long = "gtest_output", env = "GTEST_OUTPUT", value_name = "xml[:PATH]")]
    gtest_output: Option<String>,
    /// The same as --list
    #[arg(long = "gtest_list_tests")]
    gtest_list_tests: bool,
    /// The same as --include-ignored
    #[arg(long = "gtest_also_run_disabled_tests")]
    gtest_also_run_disabled_tests: bool,
    /// The same as --color
    #[arg(long = "gtest_color", value_parser = ["yes", "no", "auto"])]
    gtest_color: Option<String>,
    #[arg(id = "harness-worker", long = "harness-worker", hide = true)]
    pub(crate) worker: bool,
}

/// The longest time limit, a year, keeps every deadline representable.
pub(crate) fn time_limit(seconds: f64) -> Result<Duration> {
    ensure!(
        seconds > 0.0 && seconds <= 365.0 * 86_400.0,
        "a time limit is more than 0 seconds and at most a year, not {seconds}"
    );
    Ok(Duration::from_secs_f64(seconds))
}

fn seconds(text: &str) -> Result<Duration> {
    time_limit(text.parse()?)
}

impl HarnessOptions {
    /// Where the JUnit report goes, by GoogleTest's rules for `xml`, `xml:FILE` and `xml:FOLDER/`.
    pub(crate) fn report_path(&self, program: &str) -> Result<Option<PathBuf>> {
        let (None, Some(output)) = (&self.junit, &self.gtest_output) else {
            return Ok(self.junit.clone());
        };
        Ok(Some(match output.split_once(':').unwrap_or((output, "")) {
            ("xml", "") => "test_detail.xml".into(),
            ("xml", folder) if folder.ends_with('/') => format!("{folder}{program}.xml").into(),
            ("xml", file) => file.into(),
            _ => bail!("--gtest_output={output}: the only report format is `xml` or `xml:PATH`"),
        }))
    }
}

/// A parsed command line.
pub(crate) struct CommandLine<S> {
    pub(crate) libtest: libtest_mimic::Arguments,
    pub(crate) harness: HarnessOptions,
    matches: ArgMatches,
    suite: PhantomData<S>,
}

impl<S: Suite> CommandLine<S> {
    /// Parses this process's arguments, which override the `defaults` that a category supplies.
    /// Like any clap parser, it exits after `--help` or a mistake.
    pub(crate) fn parse(defaults: &[String]) -> Result<Self> {
        let mut given = std::env::args_os();
        let program = given.next();
        let arguments = program.into_iter().chain(defaults.iter().map(OsString::from)).chain(given);
        let matches = Self::command().get_matches_from(arguments);
        let harness = HarnessOptions::from_arg_matches(&matches)?;
        let mut libtest = libtest_mimic::Arguments::from_arg_matches(&matches)?;
        libtest.list |= harness.gtest_list_tests;
        libtest.include_ignored |= harness.gtest_also_run_disabled_tests;
        match harness.gtest_color.as_deref() {
            Some("yes") => libtest.color = Some(libtest_mimic::ColorSetting::Always),
            Some("no") => libtest.color = Some(libtest_mimic::ColorSetting::Never),
            _ => {}
        }
        ensure!(libtest.test_threads != Some(0), "--test-threads must be at least 1");
        Ok(Self { libtest, harness, matches, suite: PhantomData })
    }

    fn suite_command() -> Command {
        S::Options::augment_args(Command::new(S::NAME))
    }

    fn suite_has_positionals() -> bool {
        Self::suite_command().get_positionals().next().is_some()
    }

    /// The arguments that select one case.
    pub(crate) fn selecting(name: &str) -> [String; 2] {
        let option = if Self::suite_has_positionals() { "--filter=" } else { "" };
        ["--exact".to_owned(), format!("{option}{name}")]
    }

    fn command() -> Command {
        let has_positionals = Self::suite_has_positionals();
        // Only the arguments: the commands that hold them have help texts of their own.
        let arguments = |heading: &'static str, command: Command| -> Vec<Arg> {
            command.get_arguments().map(|arg| arg.clone().help_heading(heading)).collect()
        };
        let libtest = libtest_mimic::Arguments::augment_args(Command::new("libtest"))
            .mut_arg("filter", |arg| if has_positionals { arg.long("filter") } else { arg })
            .mut_arg("nocapture", |arg| {
                arg.alias("no-capture").help("Show output as it is printed")
            })
            .mut_arg("show_output", |arg| arg.help("Show the output of passed cases too"))
            .mut_arg("test_threads", |arg| arg.help("The number of worker processes"));
        Self::suite_command()
            .args_override_self(true)
            .args(arguments(
                "Harness options",
                HarnessOptions::augment_args(Command::new("harness")),
            ))
            .args(arguments("libtest options", libtest))
    }

    pub(crate) fn create_suite(&self) -> Result<S> {
        S::new(S::Options::from_arg_matches(&self.matches)?)
    }

    /// Spells out the suite's own options again, without those that select or report.
    pub(crate) fn suite_arguments(&self) -> Vec<OsString> {
        let mut command = Self::suite_command();
        command.build();
        let given = |arg: &&Arg| {
            self.matches.try_contains_id(arg.get_id().as_str()).is_ok()
                && self.matches.value_source(arg.get_id().as_str())
                    == Some(ValueSource::CommandLine)
        };
        // Positional values go first, where no option with many values can swallow them.
        let options = command.get_arguments().filter(|arg| !arg.is_positional());
        command
            .get_positionals()
            .chain(options)
            .filter(given)
            .flat_map(|arg| self.spell(arg))
            .collect()
    }

    fn spell(&self, arg: &Arg) -> Vec<OsString> {
        let id = arg.get_id().as_str();
        let occurrences = self.matches.get_raw_occurrences(id).into_iter().flatten();
        let long = arg.get_long().map(|long| format!("--{long}"));
        let Some(flag) = long.or(arg.get_short().map(|short| format!("-{short}"))) else {
            return occurrences.flatten().map(OsStr::to_owned).collect();
        };
        let flag = OsStr::new(&flag);
        match arg.get_action() {
            ArgAction::Count => vec![flag.to_owned(); self.matches.get_count(id).into()],
            action if !action.takes_values() => vec![flag.to_owned()],
            _ => occurrences
                .flat_map(|values| {
                    let mut values: Vec<OsString> = values.map(OsStr::to_owned).collect();
                    if let Some(delimiter) = arg.get_value_delimiter() {
                        values = vec![values.join(OsStr::new(&delimiter.to_string()))];
                    }
                    match &values[..] {
                        // With `=`, a value may begin with a hyphen.
                        [value] => vec![[flag, value].join(OsStr::new("="))],
                        _ => [vec![flag.to_owned()], values].concat(),
                    }
                })
                .collect(),
        }
    }

    /// The shard that `--shard` or GoogleTest's variables choose.
    pub(crate) fn shard(&self) -> Result<Option<Shard>> {
        if let Some(path) = std::env::var_os("GTEST_SHARD_STATUS_FILE") {
            // Its existence tells the caller that this program understands sharding.
            std::fs::write(path, "").context("cannot create GTEST_SHARD_STATUS_FILE")?;
        }
        let number = |name| {
            let text = std::env::var(name).ok().filter(|text| !text.is_empty());
            text.map(|text| text.parse().with_context(|| format!("{name}={text}"))).transpose()
        };
        match (self.harness.shard, number("GTEST_SHARD_INDEX")?, number("GTEST_TOTAL_SHARDS")?) {
            (shard @ Some(_), ..) | (shard, None, None) => Ok(shard),
            (None, Some(index), Some(count)) if index < count => Ok(Some(Shard { index, count })),
            _ => bail!(
                "set both GTEST_SHARD_INDEX and GTEST_TOTAL_SHARDS, the first below the second"
            ),
        }
    }
}
