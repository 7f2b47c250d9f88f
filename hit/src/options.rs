//! What to run, and how to build it.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;

use clap::{ArgMatches, Args, Command, FromArgMatches, ValueEnum};

#[derive(Args)]
#[command(about = "Builds and runs the tests that HIT directives in source files declare")]
#[group(skip)]
pub(crate) struct CommandLine {
    /// Files or folders. Test names start with LABEL, by default the folder's name
    #[arg(value_name = "[LABEL=]PATH", required_unless_present = "performance")]
    pub(crate) paths: Vec<PathBuf>,
    #[command(flatten)]
    pub(crate) options: Options,
}

#[derive(Args)]
#[group(skip)]
pub(crate) struct Options {
    /// A file or folder of performance tests, which run only with `--config performance`
    #[arg(long, value_name = "[LABEL=]PATH")]
    pub(crate) performance: Vec<PathBuf>,
    /// Which tests run without --include-ignored
    #[arg(long, short = 'C', value_enum, default_value_t)]
    pub(crate) config: Config,
    /// Leave out subfolders
    #[arg(long)]
    pub(crate) no_recurse: bool,
    /// An include folder for every build, beside the folders given
    #[arg(long, short = 'I', value_name = "FOLDER")]
    pub(crate) include: Vec<PathBuf>,
    /// A compiler option for every build
    #[arg(long, allow_hyphen_values = true)]
    pub(crate) option: Vec<String>,
    /// On the CPU, the vendor whose macros, warp size and exclusions apply [default: nvidia]
    #[arg(long = "as", value_enum, env = "HIP_CPU_VENDOR")]
    pub(crate) vendor: Option<Vendor>,
    /// How the HIP runtime is linked
    #[arg(long, value_enum, default_value_t)]
    pub(crate) lib_type: LibType,
    /// Give each test a `.prof` twin, run as: TOOL SOURCE_FOLDER BUILD_FOLDER PROGRAM ARGUMENTS
    #[arg(long, value_name = "TOOL")]
    pub(crate) testing_tool: Option<PathBuf>,
    /// Where programs are built and run [default: target/hit/PLATFORM]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) build_dir: Option<PathBuf>,
    /// Make each build target a case, and run nothing
    #[arg(long, conflicts_with = "no_build")]
    pub(crate) build_only: bool,
    /// Run what --build-only left in the build folder, perhaps on another machine
    #[arg(long)]
    pub(crate) no_build: bool,
    /// The number of builds at once [default: one for each core]
    #[arg(long, short)]
    pub(crate) jobs: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum Config {
    #[default]
    Default,
    Performance,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Vendor {
    Amd,
    Nvidia,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum LibType {
    #[default]
    Shared,
    Static,
}

/// The command line of a test target: what its `main` presets, with the user's options on top.
/// Positional arguments stay free for libtest's filter.
pub(crate) struct Preset(CommandLine);

static PRESET: OnceLock<ArgMatches> = OnceLock::new();

impl Preset {
    pub(crate) fn set(arguments: impl Iterator<Item = OsString>) {
        let command =
            CommandLine::augment_args(Command::new("hit::test_target").no_binary_name(true));
        PRESET.get_or_init(|| command.get_matches_from(arguments));
    }
}

impl From<Preset> for CommandLine {
    fn from(preset: Preset) -> Self {
        preset.0
    }
}

impl FromArgMatches for Preset {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let CommandLine { paths, options: preset } = CommandLine::from_arg_matches(PRESET.wait())?;
        let mut options = Options::from_arg_matches(matches)?.on_top_of(preset);
        if options.build_dir.is_none() {
            // A test runs in its package's folder, which need not be where `target` is.
            let program = std::env::current_exe()?;
            options.build_dir = Some(program.with_extension("hit"));
        }
        Ok(Self(CommandLine { paths, options }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}

impl Args for Preset {
    fn augment_args(command: Command) -> Command {
        Options::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Options::augment_args_for_update(command)
    }
}

impl Options {
    fn on_top_of(self, preset: Self) -> Self {
        Self {
            performance: [preset.performance, self.performance].concat(),
            config: if self.config == Config::default() { preset.config } else { self.config },
            no_recurse: self.no_recurse || preset.no_recurse,
            include: [preset.include, self.include].concat(),
            option: [preset.option, self.option].concat(),
            vendor: self.vendor.or(preset.vendor),
            lib_type: if self.lib_type == LibType::default() {
                preset.lib_type
            } else {
                self.lib_type
            },
            testing_tool: self.testing_tool.or(preset.testing_tool),
            build_dir: self.build_dir.or(preset.build_dir),
            build_only: self.build_only || preset.build_only,
            no_build: self.no_build || preset.no_build,
            jobs: self.jobs.or(preset.jobs),
        }
    }
}
