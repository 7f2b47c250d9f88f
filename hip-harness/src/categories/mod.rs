//! ROCm's `test_categories.yaml`: named selections of cases, with labels, exclusions and time limits.
//!
//! A suite runs one with `--category NAME`. [`Categories::entries`] describes them to another
//! runner, such as CTest.

mod exclusion;
mod file;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

pub(crate) use self::exclusion::Exclusion;
use self::exclusion::GpuExclusion;
pub use self::exclusion::Sanitizer;
use crate::command_line::time_limit;
use crate::pattern::{Filter, Pattern};

/// The largest category file, in bytes.
pub const SIZE_LIMIT: usize = 256 << 10;

/// The YAML parser's time is quadratic in the depth of nested brackets.
const BRACKET_DEPTH_LIMIT: usize = 64;

/// The contents of a category file.
#[derive(Debug)]
pub struct Categories {
    categories: Vec<Category>,
    gpus: Vec<GpuExclusion>,
    sanitizers: BTreeMap<Sanitizer, Exclusion>,
    pub(crate) environment: Vec<(String, String)>,
    file_name: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Category {
    pub(crate) name: String,
    pub(crate) filter: Filter,
    pub(crate) arguments: Vec<String>,
    pub(crate) time_limit: Duration,
    labels: Vec<String>,
}

/// One invocation of a suite, for another runner. It runs in the folder of the category file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// `<target>_<category>_suite`, or `<target>_<category>_<gpu>_suite`.
    pub name: String,
    /// The suite's arguments.
    pub arguments: Vec<String>,
    /// The category's labels, and `ex_gpu_<gpu>` if the entry is for one GPU.
    pub labels: Vec<String>,
    /// The limit on the whole invocation.
    pub timeout: Duration,
    /// Variables to set.
    pub environment: Vec<(String, String)>,
}

impl Categories {
    /// Reads a file of at most [`SIZE_LIMIT`] bytes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let read = || {
            let mut bytes = Vec::new();
            std::fs::File::open(path)?.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
            Self::parse(&String::from_utf8_lossy(&bytes))
        };
        let categories = read().with_context(|| format!("in {}", path.display()))?;
        let file_name = path.file_name().map(|name| name.to_string_lossy().into_owned());
        Ok(Self { file_name, ..categories })
    }

    /// Reads text of at most [`SIZE_LIMIT`] bytes.
    pub fn parse(text: &str) -> Result<Self> {
        ensure!(text.len() <= SIZE_LIMIT, "a category file is limited to {} KiB", SIZE_LIMIT >> 10);
        text.bytes().try_fold(0_usize, |depth, byte| match byte {
            b'[' | b'{' if depth == BRACKET_DEPTH_LIMIT => {
                bail!("brackets nest more than {depth} deep")
            }
            b'[' | b'{' => Ok(depth + 1),
            b']' | b'}' => Ok(depth.saturating_sub(1)),
            _ => Ok(depth),
        })?;
        let file: file::File = serde_norway::from_str(text.trim_start_matches('\u{feff}'))?;
        let settings = file.execution_settings.unwrap_or_default();

        let mut categories = Vec::new();
        for (name, written) in file.test_categories {
            let category = Category::new(&name, written, &settings)
                .with_context(|| format!("test_categories.{name}"))?;
            if !category.filter.wanted.is_empty() {
                categories.push(category);
            }
        }
        let mut gpus = Vec::new();
        for (key, written) in file.exclude_gpu.unwrap_or_default() {
            gpus.extend(
                GpuExclusion::new(&key, written).with_context(|| format!("exclude_gpu.{key}"))?,
            );
        }
        let mut sanitizers = BTreeMap::new();
        for (sanitizer, written) in file.exclude_sanitizer.unwrap_or_default() {
            let exclusion =
                Exclusion::new(format!("excluded under {sanitizer:?}Sanitizer"), &written);
            sanitizers.insert(sanitizer, exclusion.context("exclude_sanitizer")?);
        }
        let environment = settings.environment.unwrap_or_default().into_iter().collect();
        Ok(Self { categories, gpus, sanitizers, environment, file_name: None })
    }

    /// One entry for each category, and one more for each GPU that has exclusions in it.
    pub fn entries(&self, target: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for category in &self.categories {
            let name = &category.name;
            let file = self.file_name.iter().map(|file| format!("--categories={file}"));
            let plain = Entry {
                name: format!("{target}_{name}_suite"),
                arguments: file.chain([format!("--category={name}")]).collect(),
                labels: category.labels.clone(),
                timeout: category.time_limit,
                environment: self.environment.clone(),
            };
            let gpus: BTreeSet<&str> = self
                .gpus
                .iter()
                .filter(|exclusion| exclusion.affects(category))
                .flat_map(GpuExclusion::labelled_gpus)
                .collect();
            entries.push(plain.clone());
            for gpu in gpus {
                let mut entry =
                    Entry { name: format!("{target}_{name}_{gpu}_suite"), ..plain.clone() };
                entry.arguments.push(format!("--exclude-gpu={gpu}"));
                entry.labels.push(format!("ex_gpu_{gpu}"));
                entries.push(entry);
            }
        }
        entries
    }

    /// The category with this name, or else all that carry it as a label.
    pub(crate) fn select(&self, wanted: &str) -> Result<Vec<&Category>> {
        if let Some(category) = self.categories.iter().find(|category| category.name == wanted) {
            return Ok(vec![category]);
        }
        let has_label = |category: &&Category| category.labels.iter().any(|label| label == wanted);
        let labelled: Vec<_> = self.categories.iter().filter(has_label).collect();
        if labelled.is_empty() {
            let known: BTreeSet<&str> = self
                .categories
                .iter()
                .flat_map(|category| category.labels.iter().chain([&category.name]))
                .map(String::as_str)
                .collect();
            bail!(
                "no category or label is named `{wanted}`; there are: {}",
                Vec::from_iter(known).join(", ")
            );
        }
        Ok(labelled)
    }

    /// What must not run on `architecture` in `category`, or under this process's sanitizer.
    pub(crate) fn exclusions(
        &self,
        category: Option<&Category>,
        architecture: &str,
    ) -> Vec<&Exclusion> {
        let for_gpu = self
            .gpus
            .iter()
            .filter(|gpu| category.is_some_and(|category| gpu.affects(category)))
            .filter(|gpu| gpu.covers(architecture))
            .map(|gpu| &gpu.exclusion);
        let for_sanitizer = self.sanitizers.iter().filter(|(sanitizer, _)| sanitizer.is_active());
        for_gpu.chain(for_sanitizer.map(|(_, exclusion)| exclusion)).collect()
    }
}

impl Category {
    fn new(name: &str, written: file::Category, settings: &file::Settings) -> Result<Self> {
        let for_this_system =
            if cfg!(windows) { written.exclude_windows } else { written.exclude_linux };
        let own_seconds =
            settings.category_timeouts.as_ref().and_then(|all| all.get(name).copied());
        let seconds = own_seconds.or(settings.default_timeout).unwrap_or(300.0);
        Ok(Self {
            name: name.to_owned(),
            filter: Filter {
                wanted: patterns(written.test_patterns.into_iter().flatten())?,
                unwanted: patterns(written.exclude.into_iter().chain(for_this_system).flatten())?,
            },
            arguments: file::arguments(&written.extra_args).context("extra_args")?,
            time_limit: time_limit(seconds * settings.timeout_multiplier.unwrap_or(1.0))?,
            labels: written.labels.unwrap_or_default(),
        })
    }
}

fn patterns(texts: impl IntoIterator<Item = String>) -> Result<Vec<Pattern>> {
    texts.into_iter().map(|text| text.parse()).collect()
}
