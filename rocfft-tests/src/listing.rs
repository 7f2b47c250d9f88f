//! Names the cases of a run, and says what each needs.
//!
//! The first library's cases have upstream's names. Those of another end in `/` and its label.

use hip_harness::{Case, Cases, Memory};
use hip_runtime::Platform;
use serde::{Deserialize, Serialize};

use crate::accuracy::{self, reference_key};
use crate::catalog::{self, Family, Sampling};
use crate::checks::{self, Check};
use crate::library::Choice;
use crate::mpi;
use crate::options::manual::Manual;
use crate::problem::Problem;
use crate::reference::Reference;

const ACCURACY: &str = "accuracy_test.vs_fftw";
const BITWISE: &str = "bitwise_repro_test.compare_to_reference";

/// The virtual devices that the CPU platform gets for distributed problems.
const CPU_DEVICES: usize = 4;

/// The variable that limits how many of a CUDA process's streams can overlap.
pub(crate) const CUDA_QUEUES: &str = "CUDA_DEVICE_MAX_CONNECTIONS";

/// What a worker is asked to do.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Input {
    /// An index into the run's libraries.
    pub(crate) library: usize,
    pub(crate) task: Task,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    Accuracy { token: String, scale: f64, gaps: bool },
    Bitwise { token: String, scale: f64 },
    Check { name: String },
}

impl Task {
    /// The problem, with the scale factor that its token cannot carry.
    pub(crate) fn problem(&self) -> anyhow::Result<Option<Problem>> {
        let (Self::Accuracy { token, scale, .. } | Self::Bitwise { token, scale }) = self else {
            return Ok(None);
        };
        let problem: Problem = token.parse()?;
        anyhow::ensure!(problem.to_string() == *token, "the token prints as {problem} once parsed");
        Ok(Some(Problem { scale: *scale, ..problem }))
    }
}

/// What decides the cases of a run.
pub(crate) struct Listing<'a> {
    pub(crate) sampling: Sampling,
    pub(crate) libraries: &'a [Choice],
    pub(crate) labels: &'a [String],
    pub(crate) platform: Platform,
    pub(crate) devices: usize,
    /// The MPI ranks, if distributed problems are for those.
    pub(crate) ranks: Option<usize>,
    pub(crate) reference: &'a Reference,
    pub(crate) has_database: bool,
}

/// A problem and its test, under upstream's name.
struct Entry {
    name: String,
    problem: Problem,
    task: Task,
}

impl Entry {
    fn new(name: String, token: String, problem: Problem, bitwise: bool, gaps: bool) -> Self {
        let scale = problem.scale;
        let task = if bitwise {
            Task::Bitwise { token, scale }
        } else {
            Task::Accuracy { token, scale, gaps }
        };
        Self { name, problem, task }
    }

    fn of(family: &Family, bitwise: bool, token: String, problem: Problem) -> Self {
        let name = format!("{}/{}/{token}", family.name, if bitwise { BITWISE } else { ACCURACY });
        Self::new(name, token, problem, bitwise, family.gaps)
    }
}

impl Listing<'_> {
    fn families(&self) -> Vec<Family> {
        if let (Some(ranks), devices) = (self.ranks, self.devices) {
            let spread =
                |family: Family| family.map(move |problem| mpi::spread(problem, ranks, devices));
            return catalog::families(ranks, self.sampling.seed).into_iter().map(spread).collect();
        }
        let devices = if self.lends_devices() { CPU_DEVICES } else { self.devices };
        catalog::families(devices, self.sampling.seed)
    }

    fn lends_devices(&self) -> bool {
        self.platform == Platform::Cpu && self.devices == 1
    }

    /// The token of each sampled accuracy case.
    pub(crate) fn tokens(&self) -> impl Iterator<Item = String> {
        let sampled =
            self.families().into_iter().flat_map(|family| self.sampling.choose(&family, false));
        sampled.map(|(token, _)| token)
    }

    /// Offers the one problem that the options describe.
    pub(crate) fn manual(&self, problem: &Problem, options: &Manual, cases: &mut Cases<Input>) {
        let entry = |name: &str, bitwise| {
            Entry::new(
                name.into(),
                problem.to_string(),
                problem.clone(),
                bitwise,
                options.checkstride,
            )
        };
        let bitwise = (self.has_database || options.bitwise)
            .then(|| entry("manual.bitwise_reproducibility", true));
        self.offer([entry("manual.vs_fftw", false)].into_iter().chain(bitwise), cases);
    }

    /// Offers the sample or, if one case is asked for by its whole name, that one.
    pub(crate) fn suites(&self, cases: &mut Cases<Input>) -> anyhow::Result<()> {
        let exact = cases.exact_name().map(str::to_owned);
        for check in checks::all() {
            if exact.is_some() || self.sampling.takes_unit(&check.name, check.heavy) {
                self.offer_check(&check, cases);
            }
        }
        let families = self.families();
        if let Some(name) = exact {
            self.offer(named(&families, &name)?.into_iter(), cases);
            return Ok(());
        }
        // With no database to fill, upstream's selections leave the bitwise suites out.
        let with_bitwise = self.has_database || self.sampling.rates.is_none();
        let accuracy = families.iter().map(|family| (family, false));
        let bitwise = families
            .iter()
            .filter(|family| family.bitwise && with_bitwise)
            .map(|family| (family, true));
        let entries = accuracy.chain(bitwise).flat_map(|(family, bitwise)| {
            let chosen = self.sampling.choose(family, bitwise).into_iter();
            chosen.map(move |(token, problem)| Entry::of(family, bitwise, token, problem))
        });
        self.offer(entries, cases);
        Ok(())
    }

    fn name(&self, name: &str, library: usize) -> String {
        if library == 0 { name.to_owned() } else { format!("{name}/{}", self.labels[library]) }
    }

    fn offer(&self, entries: impl Iterator<Item = Entry>, cases: &mut Cases<Input>) {
        for Entry { name, problem, task } in entries {
            let mut memory = None::<Memory>;
            for library in 0..self.labels.len() {
                let name = self.name(&name, library);
                if !cases.wants(&name) {
                    continue;
                }
                let memory = *memory.get_or_insert_with(|| {
                    accuracy::memory(&problem, self.platform, self.reference)
                });
                let case = Case::new(&name, Input { library, task: task.clone() }).memory(memory);
                let mut case = case.group(reference_key(&problem));
                if let Some(defect) = self.libraries[library].known_defect(&problem)
                    && name.contains(ACCURACY)
                {
                    case = case.ignore(defect);
                }
                cases.add(self.with_devices(case, problem.is_distributed()));
            }
        }
    }

    fn offer_check(&self, check: &Check, cases: &mut Cases<Input>) {
        let libraries = if check.per_library { self.labels.len() } else { 1 };
        for library in 0..libraries {
            let input = Input { library, task: Task::Check { name: check.name.clone() } };
            let mut case = Case::new(self.name(&check.name, library), input);
            if check.heavy {
                case = case.exclusive();
            }
            if check.concurrent && self.platform == Platform::Nvidia {
                case = case.env(CUDA_QUEUES, "32");
            }
            if check.own_process {
                case = case.env(checks::OWN_PROCESS, "1");
            }
            cases.add(self.with_devices(case, check.name.contains("multi_gpu")));
        }
    }

    fn with_devices(&self, case: Case<Input>, needs_several: bool) -> Case<Input> {
        if needs_several && self.lends_devices() {
            case.env("HIP_CPU_DEVICES", CPU_DEVICES.to_string())
        } else {
            case
        }
    }
}

/// The case that `name` spells, whatever the sample holds.
fn named(families: &[Family], name: &str) -> anyhow::Result<Option<Entry>> {
    let mut parts = name.split('/');
    let (Some(suite), Some(test @ (ACCURACY | BITWISE)), Some(token)) =
        (parts.next(), parts.next(), parts.next())
    else {
        return Ok(None);
    };
    let Some(family) = families.iter().find(|family| family.name == suite) else { return Ok(None) };
    let mut problem: Problem =
        anyhow::Context::context(token.parse(), "the name's token is not valid")?;
    if problem.scale != 1.0 {
        problem.scale = catalog::SUITE_SCALE;
    }
    Ok(Some(Entry::of(family, test == BITWISE, problem.to_string(), problem)))
}
