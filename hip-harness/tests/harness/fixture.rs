//! A suite whose cases do what their names say, and a way to run it.

use std::process::Command;
use std::time::Duration;

use hip_harness::{Case, Cases, Limits, Memory, Outcome, Stop, Subject, Suite};
use tempfile::TempDir;

/// In the environment, it turns this test program into the fixture.
pub(crate) const SWITCH: &str = "HARNESS_FIXTURE";

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Names of the form `action[/anything][@group]`.
    #[arg(long, value_delimiter = ',', num_args = 1..)]
    cases: Vec<String>,
    #[arg(long, allow_hyphen_values = true)]
    seed: Option<i32>,
    #[arg(short, action = clap::ArgAction::Count)]
    verbose: u8,
}

pub(crate) struct Fixture(Options);

impl Suite for Fixture {
    type Options = Options;
    type Input = String;
    type Record = u32;

    const NAME: &'static str = "fixture";

    fn new(options: Options) -> anyhow::Result<Self> {
        Ok(Self(Options { seed: options.seed.or(Some(fastrand::i32(..))), ..options }))
    }

    fn describe(&mut self) -> anyhow::Result<Subject> {
        let [platform, device, architecture, library] =
            ["amd", "Mock", "gfx1150:xnack-", "none"].map(String::from);
        Ok(Subject { platform, device, architecture, library })
    }

    fn limits(&self) -> Limits {
        Limits { workers: 1, memory: Memory { host: 3 << 30, device: 0 }, ..Limits::default() }
    }

    fn cases(&mut self, cases: &mut Cases<String>) -> anyhow::Result<()> {
        cases.extend(self.0.cases.iter().map(|name| {
            let action = name.split(['/', '@']).next().unwrap_or_default();
            let case = Case::new(name, action.to_owned());
            match (action, name.split_once('@')) {
                (_, Some((_, group))) => case.group(group),
                ("large", _) => case.memory(Memory { host: 2 << 30, device: 0 }),
                ("huge", _) => case.memory(Memory { host: 4 << 30, device: 0 }),
                ("exclusive", _) => case.exclusive(),
                ("variable", _) => case.env("COLOUR", "green"),
                ("slow", _) => case.ignore("too slow"),
                ("hang" | "flood", _) => case.time_limit(Duration::from_secs(1)),
                _ => case,
            }
        }));
        Ok(())
    }

    fn run(&mut self, action: String, records: &mut Vec<u32>) -> Outcome {
        records.push(std::process::id());
        println!("seed {:?}, verbosity {}", self.0.seed, self.0.verbose);
        match &*action {
            "fail" => return Err(Stop::fail("wrong <result> & \x1b more")),
            "ignore" => return Err(Stop::ignore("no second device")),
            "panic" => panic!("index out of range"),
            "crash" => std::process::abort(),
            "exit" => std::process::exit(0),
            "hang" => Command::new("sh")
                .args(["-c", "echo $$ > child; exec sleep 600"])
                .status()
                .map(drop)?,
            "flood" => Command::new("yes").status().map(drop)?,
            "wait" => std::thread::sleep(Duration::from_secs(600)),
            "variable" => assert_eq!(std::env::var("COLOUR")?, "green"),
            "large" | "exclusive" => {
                std::fs::create_dir("alone")?;
                std::thread::sleep(Duration::from_millis(50));
                std::fs::remove_dir("alone")?;
            }
            _ => {}
        }
        Ok(())
    }

    fn summarize(&mut self, records: Vec<(&str, u32)>) -> anyhow::Result<()> {
        records.iter().for_each(|(name, process)| println!("{name} ran in {process}"));
        Ok(())
    }

    fn pinned_arguments(&self) -> Vec<String> {
        self.0.seed.iter().map(|seed| format!("--seed={seed}")).collect()
    }
}

/// A folder that holds the fixture as an installed program.
pub(crate) struct Folder(pub(crate) TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        let folder = TempDir::with_prefix_in("a folder", env!("CARGO_TARGET_TMPDIR")).unwrap();
        std::fs::hard_link(std::env::current_exe().unwrap(), folder.path().join("fixture"))
            .unwrap();
        Self(folder)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs a shell command in the folder.
    pub(crate) fn run(&self, command: &str) -> Ran {
        let output = Command::new("sh")
            .args(["-c", &format!("exec 2>&1; {command}")])
            .env_clear()
            .envs(
                std::env::vars_os()
                    .filter(|(name, _)| !name.to_string_lossy().starts_with("GTEST_")),
            )
            .env(SWITCH, "")
            .current_dir(self.0.path())
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        println!("$ {command}\n{text}");
        Ran { status: output.status.code().unwrap(), text }
    }
}

pub(crate) fn fixture(arguments: &str) -> Ran {
    Folder::new().run(&format!("./fixture {arguments}"))
}

pub(crate) struct Ran {
    status: i32,
    pub(crate) text: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn expect(self, status: i32, texts: &[&str]) -> Self {
        assert_eq!(self.status, status);
        for text in texts {
            assert!(self.text.contains(text), "the output lacks `{text}`");
        }
        self
    }

    /// The rest of the first line that starts with `prefix`.
    #[track_caller]
    pub(crate) fn after(&self, prefix: &str) -> &str {
        self.text.lines().find_map(|line| line.strip_prefix(prefix)).unwrap()
    }

    pub(crate) fn process_of(&self, case: &str) -> &str {
        self.after(&format!("{case} ran in "))
    }

    pub(crate) fn listed(&self) -> Vec<String> {
        self.text.lines().map(|line| line.strip_suffix(": test").unwrap().to_owned()).collect()
    }
}
