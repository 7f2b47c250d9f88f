//! Patterns over case names.

use std::str::FromStr;

use anyhow::Context;
use regex_lite::Regex;
use wildmatch::WildMatch;

/// A pattern in a category file. Nothing in such a file says whether it holds GoogleTest globs or
/// CTest's regular expressions, so each pattern is judged by its own text.
#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    Glob(WildMatch),
    Regex(Regex),
    /// `conv.*` could be either. Every GoogleTest name has a dot, so the name decides.
    Either(WildMatch, Regex),
}

impl Pattern {
    pub(crate) fn matches(&self, name: &str) -> bool {
        match self {
            Self::Either(glob, _) if name.contains('.') => glob.matches(name),
            Self::Glob(glob) => glob.matches(name),
            Self::Regex(regex) | Self::Either(_, regex) => regex.is_match(name),
        }
    }
}

impl FromStr for Pattern {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        if text.starts_with(".*") || text.contains(['^', '$', '(', '[', '|', '+', '\\']) {
            let regex = Regex::new(text).with_context(|| format!("bad pattern `{text}`"))?;
            return Ok(Self::Regex(regex));
        }
        Ok(match Regex::new(text) {
            Ok(regex) if text.contains('.') => Self::Either(WildMatch::new(text), regex),
            _ => Self::Glob(WildMatch::new(text)),
        })
    }
}

pub(crate) fn any_matches(patterns: &[Pattern], name: &str) -> bool {
    patterns.iter().any(|pattern| pattern.matches(name))
}

/// Admits the names that match a wanted pattern and no unwanted one.
#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub(crate) wanted: Vec<Pattern>,
    pub(crate) unwanted: Vec<Pattern>,
}

impl Filter {
    /// Reads GoogleTest's `wanted:wanted-unwanted:unwanted`.
    pub(crate) fn from_gtest(text: &str) -> Self {
        let (wanted, unwanted) = text.split_once('-').unwrap_or((text, ""));
        let globs = |list: &str| {
            // `::` belongs to a Rust path; a single colon separates.
            let list = list.replace("::", "\0");
            list.split(':')
                .map(|glob| Pattern::Glob(WildMatch::new(&glob.replace('\0', "::"))))
                .collect()
        };
        Self {
            wanted: globs(if wanted.is_empty() { "*" } else { wanted }),
            unwanted: globs(unwanted),
        }
    }

    pub(crate) fn admits(&self, name: &str) -> bool {
        any_matches(&self.wanted, name) && !any_matches(&self.unwanted, name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gtest_filters() {
        let admits = |filter, name| Filter::from_gtest(filter).admits(name);
        assert!(admits("a.*:b.?", "b.x"));
        assert!(!admits("a.*:b.?", "b.xy"));
        assert!(admits("-*slow*", "a.fast"));
        assert!(!admits("a.*-*slow*:*x", "a.slow"));
        assert!(admits("memory::*:streams::*", "streams::order"));
    }

    #[test]
    fn category_patterns_are_globs_or_regular_expressions() {
        let matches = |pattern: &str, name| pattern.parse::<Pattern>().unwrap().matches(name);
        assert!(matches(".*", "sample_conv") && matches(".*", "pow2.case"));
        assert!(matches("sample_.*", "sample_conv"));
        assert!(matches("pow2.*", "pow2.case") && !matches("pow2.*", "pow2_half.case"));
        assert!(matches("conv_*", "conv_fprop") && !matches("conv_*", "fused_conv_fprop"));
        assert!("(".parse::<Pattern>().is_err());
    }
}
