//! The shape of `test_categories.yaml`. Every key may be absent or null, and unknown keys are left
//! to the other tools that read these files.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_norway::Value;

#[derive(Deserialize)]
pub(super) struct File {
    pub(super) test_categories: BTreeMap<String, Category>,
    pub(super) execution_settings: Option<Settings>,
    pub(super) exclude_gpu: Option<BTreeMap<String, Exclusion>>,
    pub(super) exclude_sanitizer: Option<BTreeMap<super::Sanitizer, Exclusion>>,
}

#[derive(Deserialize)]
pub(super) struct Category {
    pub(super) test_patterns: Option<Vec<String>>,
    pub(super) exclude: Option<Vec<String>>,
    pub(super) exclude_linux: Option<Vec<String>>,
    pub(super) exclude_windows: Option<Vec<String>>,
    #[serde(default)]
    pub(super) extra_args: Value,
    pub(super) labels: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
pub(super) struct Settings {
    pub(super) default_timeout: Option<f64>,
    pub(super) timeout_multiplier: Option<f64>,
    pub(super) category_timeouts: Option<BTreeMap<String, f64>>,
    pub(super) environment: Option<BTreeMap<String, String>>,
}

#[derive(Deserialize)]
pub(super) struct Exclusion {
    #[serde(default)]
    pub(super) test_patterns: Value,
    pub(super) labels: Option<Vec<String>>,
    pub(super) reason: Option<String>,
}

/// The scalars of a list, which YAML anchors often nest, as text.
pub(super) fn flatten(value: &Value) -> Result<Vec<String>> {
    Ok(match value {
        Value::Null => Vec::new(),
        Value::Bool(flag) => vec![flag.to_string()],
        Value::Number(number) => vec![number.to_string()],
        Value::String(text) => vec![text.clone()],
        Value::Sequence(items) => items.iter().map(flatten).collect::<Result<Vec<_>>>()?.concat(),
        Value::Mapping(_) | Value::Tagged(_) => bail!("expected text or a list"),
    })
}

/// A list of arguments, or one string that is split as a shell would.
pub(super) fn arguments(value: &Value) -> Result<Vec<String>> {
    match value {
        Value::String(line) => shlex::split(line).context("a quote is not closed"),
        list => flatten(list),
    }
}
