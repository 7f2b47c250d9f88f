//! What becomes of a run's timings: the table, the files and the verdict.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use hip_runtime::Device;
use stream_perf_report::{Comparison, Report, Verdict, chart, table};

use crate::options::Options;

pub(crate) struct Results {
    baseline: Option<Report>,
}

impl Results {
    pub(crate) fn new(options: &Options, device: &Device) -> Result<Self> {
        let baseline = options.baseline.as_deref().map(Report::load).transpose()?;
        if let Some(Report { device: theirs, .. }) = &baseline {
            let ours = device.name();
            ensure!(theirs == ours, "the baseline is for {theirs}, not {ours}; save a new one");
        }
        for path in options.json.iter().chain(&options.chart) {
            let folder = std::path::absolute(path)?.parent().map(Path::to_owned);
            ensure!(
                folder.is_some_and(|folder| folder.is_dir()) && !path.is_dir(),
                "cannot write {}: it must be a file in a folder that exists",
                path.display()
            );
        }
        Ok(Self { baseline })
    }

    /// Fails if an entry is slower than the baseline, after writing everything.
    pub(crate) fn publish(&self, options: &Options, report: &Report) -> Result<()> {
        // Saving nothing over a baseline would lose it.
        if report.entries.is_empty() {
            return Ok(());
        }
        let threshold = f64::from(options.threshold) / 100.0;
        let comparison = self.baseline.as_ref().map(|report| Comparison::new(report, threshold));
        let comparison = comparison.as_ref();
        if !options.no_display {
            println!("{}", table(report, comparison));
        }
        write(options.json.as_deref(), || report.to_json())?;
        write(options.chart.as_deref(), || chart(report, comparison))?;

        let regression = |entry| {
            let change =
                comparison?.judge(entry).filter(|change| change.verdict == Verdict::Slower)?;
            Some(format!("\n  {}, {} timer: {change}", entry.key, entry.key.timer))
        };
        let regressions: String = report.entries.iter().filter_map(regression).collect();
        ensure!(regressions.is_empty(), "slower than the baseline:{regressions}");
        Ok(())
    }
}

fn write(path: Option<&Path>, text: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    fs::write(path, text()).with_context(|| format!("cannot write {}", path.display()))
}
