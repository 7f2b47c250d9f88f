//! A report as text.

use crate::{Comparison, Nanoseconds, Report};

/// One row for each entry, aligned for a terminal and valid as Markdown.
pub fn table(report: &Report, comparison: Option<&Comparison>) -> String {
    let mut heading = vec!["Call", "Timer", "Median", "Min", "p95", "p99", "Spread"];
    heading.extend(comparison.map(|_| "Against baseline"));
    let mut rows = vec![heading.into_iter().map(String::from).collect::<Vec<_>>()];
    for entry in &report.entries {
        let time = &entry.nanoseconds;
        let mut row = vec![entry.key.to_string(), entry.key.timer.to_string()];
        row.extend([time.median, time.min, time.p95, time.p99].map(|t| Nanoseconds(t).to_string()));
        row.push(format!("{:.0}%", time.spread() * 100.0));
        let change = comparison.map(|comparison| comparison.judge(entry));
        row.extend(change.map(|change| change.map_or("new".into(), |change| change.to_string())));
        rows.push(row);
    }

    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<_> = (0..rows[0].len()).filter_map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} "));
        cells.collect::<String>() + "|\n"
    };
    rows.iter().map(line).collect()
}
