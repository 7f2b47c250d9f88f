use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Result, ensure, error};

/// A setting that an engine offers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Knob {
    /// The name by which it is set.
    #[serde(rename = "knob_id")]
    pub name: String,
    /// What it does.
    pub description: String,
    /// Its value when it is not set, which also fixes its type.
    #[serde(flatten)]
    pub default: KnobValue,
    /// The values that it takes; any of its type if absent.
    #[serde(flatten)]
    pub constraint: Option<Constraint>,
}

/// The value of a knob.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "value_type", content = "value")]
pub enum KnobValue {
    /// An integer.
    #[serde(rename = "IntValue")]
    Int(i64),
    /// A real number.
    #[serde(rename = "FloatValue")]
    Float(f64),
    /// Text.
    #[serde(rename = "StringValue")]
    Text(String),
}

/// The values that a knob takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "constraint_type")]
pub enum Constraint {
    /// Integers in a list or, if that is empty, in a range.
    #[serde(rename = "IntConstraint")]
    Int {
        /// The least.
        min_value: i64,
        /// The greatest.
        max_value: i64,
        /// The distance between them, counted from the least; one if absent.
        step: Option<i64>,
        /// The list.
        valid_values: Vec<i64>,
    },
    /// Real numbers in a range.
    #[serde(rename = "FloatConstraint")]
    Float {
        /// The least.
        min_value: f64,
        /// The greatest.
        max_value: f64,
    },
    /// Text in a list or, if that is empty, up to a length.
    #[serde(rename = "StringConstraint")]
    Text {
        /// In bytes; zero for no limit.
        max_length: usize,
        /// The list.
        valid_values: Vec<String>,
    },
}

impl Knob {
    /// hipDNN's reserved knob: 1 lets an engine time its variants while it builds a plan.
    pub const BENCHMARKING: &str = "global.benchmarking";

    /// An integer knob that takes `range`.
    pub fn int(
        name: &str,
        description: &str,
        default: i64,
        range: std::ops::RangeInclusive<i64>,
    ) -> Self {
        let (min_value, max_value) = range.into_inner();
        Self::new(
            name,
            description,
            default.into(),
            Constraint::Int { min_value, max_value, step: None, valid_values: Vec::new() },
        )
    }

    /// An integer knob that takes one of `choices`.
    pub fn choice(name: &str, description: &str, default: i64, choices: &[i64]) -> Self {
        let min_value = choices.iter().copied().fold(default, i64::min);
        let max_value = choices.iter().copied().fold(default, i64::max);
        Self::new(
            name,
            description,
            default.into(),
            Constraint::Int { min_value, max_value, step: None, valid_values: choices.to_vec() },
        )
    }

    /// A real knob that takes `range`.
    pub fn float(
        name: &str,
        description: &str,
        default: f64,
        range: std::ops::RangeInclusive<f64>,
    ) -> Self {
        let (min_value, max_value) = range.into_inner();
        Self::new(name, description, default.into(), Constraint::Float { min_value, max_value })
    }

    fn new(name: &str, description: &str, default: KnobValue, constraint: Constraint) -> Self {
        Self {
            name: name.to_owned(),
            description: description.to_owned(),
            default,
            constraint: Some(constraint),
        }
    }

    /// Checks the type and range of `value`.
    pub fn check(&self, value: &KnobValue) -> Result<()> {
        let (name, kind) = (&self.name, self.default.kind());
        ensure!(value.kind() == kind, InvalidKnob, "knob {name} takes {kind}, not {value}");
        if let Some(constraint) = &self.constraint {
            ensure!(
                constraint.admits(value),
                InvalidKnob,
                "knob {name} takes {constraint}, not {value}"
            );
        }
        Ok(())
    }
}

impl Constraint {
    fn admits(&self, value: &KnobValue) -> bool {
        match (self, value) {
            (Self::Int { valid_values, .. }, KnobValue::Int(value)) if !valid_values.is_empty() => {
                valid_values.contains(value)
            }
            (Self::Int { min_value, max_value, step, .. }, KnobValue::Int(value)) => {
                (min_value..=max_value).contains(&value)
                    && value.abs_diff(*min_value) % step.unwrap_or(1).max(1).unsigned_abs() == 0
            }
            (Self::Float { min_value, max_value }, KnobValue::Float(value)) => {
                (min_value..=max_value).contains(&value)
            }
            (Self::Text { valid_values, .. }, KnobValue::Text(value))
                if !valid_values.is_empty() =>
            {
                valid_values.contains(value)
            }
            (Self::Text { max_length, .. }, KnobValue::Text(value)) => {
                *max_length == 0 || value.len() <= *max_length
            }
            _ => false,
        }
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int { valid_values, .. } if !valid_values.is_empty() => {
                write!(f, "one of {valid_values:?}")
            }
            Self::Int { min_value, max_value, step: Some(step @ 2..), .. } => {
                write!(f, "{min_value} to {max_value} in steps of {step}")
            }
            Self::Int { min_value, max_value, .. } => write!(f, "{min_value} to {max_value}"),
            Self::Float { min_value, max_value } => write!(f, "{min_value:?} to {max_value:?}"),
            Self::Text { valid_values, .. } if !valid_values.is_empty() => {
                write!(f, "one of {valid_values:?}")
            }
            Self::Text { max_length: 0, .. } => f.write_str("any text"),
            Self::Text { max_length, .. } => write!(f, "up to {max_length} bytes"),
        }
    }
}

impl KnobValue {
    fn kind(&self) -> &'static str {
        match self {
            Self::Int(_) => "an integer",
            Self::Float(value) if !value.is_finite() => "nothing",
            Self::Float(_) => "a finite real number",
            Self::Text(_) => "text",
        }
    }
}

impl fmt::Display for KnobValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(value) => write!(f, "{value:?}"),
        }
    }
}

impl From<i64> for KnobValue {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<f64> for KnobValue {
    fn from(value: f64) -> Self {
        Self::Float(value)
    }
}

impl From<&str> for KnobValue {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

/// Values for some of an engine's knobs, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings(pub(crate) BTreeMap<String, KnobValue>);

impl Settings {
    /// No settings: every knob keeps its default.
    pub fn new() -> Self {
        Self::default()
    }

    /// These settings and one more.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<KnobValue>) -> Self {
        self.0.insert(name.to_owned(), value.into());
        self
    }

    /// Each name and value, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &KnobValue)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// Checks each setting against `knobs`, and adds the default of each knob that has none.
    pub fn resolve(&self, knobs: &[Knob]) -> Result<Self> {
        for (name, value) in self.iter() {
            let knob = knobs.iter().find(|knob| knob.name == name).ok_or_else(|| {
                let names: Vec<_> = knobs.iter().map(|knob| &knob.name).collect();
                error!(InvalidKnob, "there is no knob {name:?}; the engine has {names:?}")
            })?;
            knob.check(value)?;
        }
        let defaults = knobs.iter().map(|knob| (knob.name.clone(), knob.default.clone()));
        Ok(Self(defaults.chain(self.0.clone()).collect()))
    }

    /// The value of an integer knob.
    pub fn int(&self, name: &str) -> Result<i64> {
        match self.0.get(name) {
            Some(KnobValue::Int(value)) => Ok(*value),
            _ => Err(error!(InvalidKnob, "there is no integer knob {name:?}")),
        }
    }

    /// The value of a real knob.
    pub fn float(&self, name: &str) -> Result<f64> {
        match self.0.get(name) {
            Some(KnobValue::Float(value)) => Ok(*value),
            _ => Err(error!(InvalidKnob, "there is no real knob {name:?}")),
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let settings: Vec<_> = self.iter().map(|(name, value)| format!("{name}={value}")).collect();
        f.write_str(&settings.join(" "))
    }
}
