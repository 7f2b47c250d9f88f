//! The errors of a whole run: a table of the worst, and a chart of them all.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::bounds::{Epsilons, Errors};
use crate::problem::{Precision, Problem, Word};

/// The worst relative errors of one case, over all its runs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Record {
    /// Which of the run's libraries it is about.
    pub(crate) library: usize,
    precision: Precision,
    size: usize,
    /// L2 and Linf. JSON has no NaN, so whatever is not finite is `f64::MAX`.
    errors: [f64; 2],
}

impl Record {
    /// Adds a record for the current case, or raises the one that it has.
    pub(crate) fn keep_worst(records: &mut Vec<Self>, problem: &Problem, errors: Errors) {
        let (precision, size) = (problem.precision, problem.size());
        let mut errors = [errors.l2, errors.linf].map(|error| error.min(f64::MAX));
        if let Some(earlier) =
            records.pop_if(|last| (last.precision, last.size) == (precision, size))
        {
            errors = [0, 1].map(|norm| errors[norm].max(earlier.errors[norm]));
        }
        records.push(Self { library: 0, precision, size, errors });
    }

    fn bound(&self, epsilons: &Epsilons, norm: usize) -> f64 {
        let bounds = epsilons.bounds(self.precision, self.size);
        [bounds.l2, bounds.linf][norm]
    }
}

/// The records of a run, with their cases' names.
pub(crate) struct Report<'a> {
    pub(crate) records: &'a [(&'a str, Record)],
    /// A plain word for each library.
    pub(crate) libraries: Vec<String>,
    pub(crate) epsilons: Epsilons,
}

const NORMS: [&str; 2] = ["L2", "Linf"];

impl Report<'_> {
    fn series(
        &self,
        library: usize,
        precision: Precision,
    ) -> impl Iterator<Item = &(&str, Record)> {
        let records = self.records.iter();
        records
            .filter(move |(_, record)| (record.library, record.precision) == (library, precision))
    }

    /// The errors of every case, one to a line.
    pub(crate) fn details(&self) -> String {
        let line = |(name, Record { errors: [l2, linf], .. }): &(&str, Record)| {
            format!("L2 {l2:.3e} Linf {linf:.3e} {name}\n")
        };
        self.records.iter().map(line).collect()
    }

    /// For each library, precision and norm, the case that came closest to its bound.
    pub(crate) fn summary(&self) -> String {
        let mut text = String::from("worst error against its bound:\n");
        for (library, label) in self.libraries.iter().enumerate() {
            for &(precision, word) in Precision::WORDS {
                for (norm, norm_name) in NORMS.iter().enumerate() {
                    let share = |record: &Record| match record.errors[norm] {
                        0.0 => 0.0,
                        error => 100.0 * error / record.bound(&self.epsilons, norm),
                    };
                    let series = self.series(library, precision);
                    if let Some((name, worst)) =
                        series.max_by(|a, b| share(&a.1).total_cmp(&share(&b.1)))
                    {
                        let (error, bound) =
                            (worst.errors[norm], worst.bound(&self.epsilons, norm));
                        let figures = match share(worst) {
                            _ if error == f64::MAX => "not finite".to_owned(),
                            share => format!("{error:.2e} of {bound:.2e} ({share:5.1}%)"),
                        };
                        let _ =
                            writeln!(text, "  {label:8} {word:6} {norm_name:4} {figures}  {name}");
                    }
                }
            }
        }
        text
    }

    /// An SVG chart of error against length, with a panel for each precision and norm.
    pub(crate) fn chart(&self) -> String {
        let (width, height) = (2.0 * PANEL[0], 3.0 * PANEL[1] + 30.0);
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
             font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' fill='white'/>\n"
        );
        let legend = self.libraries.iter().map(String::as_str).zip(COLORS.into_iter().cycle());
        for (index, (label, color)) in legend.chain([("bound", "black")]).enumerate() {
            let x = MARGIN + 100.0 * index as f64;
            svg +=
                &format!("<text x='{x}' y='20' fill='{color}' font-weight='bold'>{label}</text>\n");
        }
        for (row, &(precision, _)) in Precision::WORDS.iter().enumerate() {
            for norm in 0..NORMS.len() {
                let (x, y) = (norm as f64 * PANEL[0], 30.0 + row as f64 * PANEL[1]);
                svg += &format!(
                    "<g transform='translate({x} {y})'>\n{}</g>\n",
                    self.panel(precision, norm)
                );
            }
        }
        svg + "</svg>\n"
    }

    /// Both axes are logarithmic. An error that is off the scale is drawn at its edge.
    fn panel(&self, precision: Precision, norm: usize) -> String {
        let longest = self.records.iter().map(|(_, record)| record.size).max().unwrap_or(1);
        let octaves = (longest.ilog2() + 1).next_multiple_of(4);
        let top = self.epsilons.of(precision).log10().ceil() + 2.0;
        let (right, bottom) = (PANEL[0] - 20.0, PANEL[1] - 40.0);
        let x = |size: f64| (MARGIN + size.log2() / f64::from(octaves) * (right - MARGIN)).round();
        let y = |error: f64| {
            (30.0 + ((top - error.log10()) / DECADES).clamp(0.0, 1.0) * (bottom - 30.0)).round()
        };

        let title = format!("{}: relative {} error against length", precision.word(), NORMS[norm]);
        let mut svg = format!("<text x='{MARGIN}' y='18'>{title}</text>\n");
        for exponent in (0..=DECADES as i32).map(|decade| top as i32 - decade) {
            let y = y(10f64.powi(exponent));
            svg += &format!("<path d='M{MARGIN} {y}H{right}' stroke='#ddd'/>");
            svg += &format!("<text x='54' y='{}' text-anchor='end'>1e{exponent}</text>\n", y + 4.0);
        }
        for octave in (0..=octaves).step_by(4) {
            let (x, y) = (x(f64::from(octave).exp2()), bottom + 18.0);
            svg += &format!("<text x='{x}' y='{y}' text-anchor='middle'>2^{octave}</text>\n");
        }
        for (library, color) in (0..self.libraries.len()).zip(COLORS.into_iter().cycle()) {
            // A full run has far more cases than the panel has pixels.
            let dot = |record: &Record| {
                format!("M{} {}h0", x(record.size as f64), y(record.errors[norm]))
            };
            let dots: BTreeSet<_> =
                self.series(library, precision).map(|(_, record)| dot(record)).collect();
            let dots = String::from_iter(dots);
            svg += &format!(
                "<path d='{dots}' stroke='{color}' stroke-width='3' stroke-linecap='round' opacity='.6'/>\n"
            );
        }
        let bound = |size| {
            Record { library: 0, precision, size, errors: [0.0; 2] }.bound(&self.epsilons, norm)
        };
        let sizes = (1..=octaves).map(|octave| 1usize << octave);
        let line: String =
            sizes.map(|size| format!("{},{} ", x(size as f64), y(bound(size)))).collect();
        svg + &format!("<polyline points='{line}' fill='none' stroke='black'/>\n")
    }
}

const PANEL: [f64; 2] = [480.0, 280.0];
const MARGIN: f64 = 60.0;
const DECADES: f64 = 6.0;
const COLORS: [&str; 4] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"];
