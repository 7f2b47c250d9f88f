//! Deciding which cases belong to this run, as the suite offers them.

use std::cell::Cell;
use std::str::FromStr;

use anyhow::Context;
use libtest_mimic::Arguments;

use crate::Case;
use crate::pattern::Filter;

/// One of `count` disjoint shares of the cases.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub(crate) index: u64,
    pub(crate) count: u64,
}

impl FromStr for Shard {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            Some(Self {
                index: number.parse::<u64>().ok()?.checked_sub(1)?,
                count: count.parse().ok()?,
            })
        };
        parse()
            .filter(|shard| shard.index < shard.count)
            .context("expected 1/4, 2/4, … or the like")
    }
}

/// Collects the cases that the command line selects, and drops the others as they are added.
pub struct Cases<Input> {
    libtest: Arguments,
    filters: Vec<Filter>,
    shard: Option<Shard>,
    exact_name: Option<String>,
    pub(crate) selected: Vec<Case<Input>>,
    pub(crate) filtered_out: Cell<usize>,
    pub(crate) in_other_shards: usize,
}

impl<Input> Cases<Input> {
    pub(crate) fn new(
        libtest: Arguments,
        gtest: Option<&str>,
        category: Option<Filter>,
        shard: Option<Shard>,
    ) -> Self {
        let filters = gtest.map(Filter::from_gtest).into_iter().chain(category).collect();
        let literal = gtest.filter(|text| !text.is_empty() && !text.contains(['*', '?', ':', '-']));
        let exact_name =
            libtest.filter.as_deref().filter(|_| libtest.exact).or(literal).map(str::to_owned);
        let filtered_out = Cell::new(0);
        Self {
            libtest,
            filters,
            shard,
            exact_name,
            selected: Vec::new(),
            filtered_out,
            in_other_shards: 0,
        }
    }

    /// Offers a case.
    pub fn add(&mut self, mut case: Case<Input>) {
        if !self.wants(&case.name) {
            return;
        }
        if self.libtest.ignored && case.ignored.is_none() {
            self.filtered_out.update(|count| count + 1);
        } else if self.shard.is_some_and(|shard| case.shard_key() % shard.count != shard.index) {
            self.in_other_shards += 1;
        } else {
            if !self.libtest.list && (self.libtest.ignored || self.libtest.include_ignored) {
                case.ignored = None;
            }
            self.selected.push(case);
        }
    }

    /// Whether the filters admit this name, so that a suite can avoid building a costly case.
    /// A name that they refuse is counted as filtered out.
    pub fn wants(&self, name: &str) -> bool {
        let Arguments { filter, skip, exact, .. } = &self.libtest;
        let matches = |text: &String| if *exact { name == text } else { name.contains(text) };
        let wanted = filter.as_ref().is_none_or(matches)
            && !skip.iter().any(matches)
            && self.filters.iter().all(|filter| filter.admits(name));
        self.filtered_out.update(|count| count + usize::from(!wanted));
        wanted
    }

    /// The only name that can be selected, under `--exact` or a `--gtest_filter` without wildcards.
    /// `cargo nextest` starts a process for each
    /// case in this way, so a suite whose names describe its cases can skip generating the rest.
    pub fn exact_name(&self) -> Option<&str> {
        self.exact_name.as_deref()
    }
}

impl<Input> Extend<Case<Input>> for Cases<Input> {
    fn extend<I: IntoIterator<Item = Case<Input>>>(&mut self, cases: I) {
        cases.into_iter().for_each(|case| self.add(case));
    }
}
