//! Amounts of host and device memory.

use std::ops::{AddAssign, SubAssign};

/// Bytes of host and of device memory. Where the device is the CPU, count everything as `host`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    /// Bytes of host memory.
    pub host: u64,
    /// Bytes of device memory.
    pub device: u64,
}

impl Memory {
    /// The host memory that is free now, within a container's limit, and unlimited device memory.
    /// A system that does not tell has no limit.
    pub fn available() -> Self {
        let Ok(mut system) = sysinfo::System::new() else {
            return Self { host: u64::MAX, device: u64::MAX };
        };
        system.refresh_memory();
        // A control group counts the page cache as used, although it would be given up.
        let in_container = system
            .cgroup_limits()
            .map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
        Self { host: system.available_memory().min(in_container), device: u64::MAX }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self { host: self.host.max(other.host), device: self.device.max(other.device) }
    }

    pub(crate) fn fits(self, budget: Self) -> bool {
        self.max(budget) == budget
    }

    /// The larger of the two shares that this takes of `budget`.
    pub(crate) fn percent_of(self, budget: Self) -> u128 {
        let percent = |part: u64, whole: u64| u128::from(part) * 100 / u128::from(whole.max(1));
        percent(self.host, budget.host).max(percent(self.device, budget.device))
    }

    /// Why this much does not fit in `budget`, if it does not.
    pub(crate) fn shortfall(self, budget: Self) -> Option<String> {
        let gib = |bytes| bytes as f64 / f64::from(1 << 30);
        [("host", self.host, budget.host), ("device", self.device, budget.device)]
            .into_iter()
            .find(|(_, needed, allowed)| needed > allowed)
            .map(|(kind, needed, allowed)| {
                let (needed, allowed) = (gib(needed), gib(allowed));
                format!("needs {needed:.2} GiB of {kind} memory; the budget is {allowed:.2} GiB")
            })
    }
}

impl AddAssign for Memory {
    fn add_assign(&mut self, other: Self) {
        self.host += other.host;
        self.device += other.device;
    }
}

impl SubAssign for Memory {
    fn sub_assign(&mut self, other: Self) {
        self.host -= other.host;
        self.device -= other.device;
    }
}
