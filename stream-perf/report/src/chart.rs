//! A report as an SVG box plot, on a logarithmic axis.

use quick_xml::escape::escape;

use crate::{Comparison, Entry, Nanoseconds, Report, Timer, Verdict};

const LABELS: f64 = 430.0;
const PLOT: f64 = 520.0;
const WIDTH: f64 = LABELS + PLOT + 90.0;
const TOP: f64 = 76.0;
const ROW: f64 = 18.0;

/// Draws each entry's quartiles as a box, with its median inside and a whisker from the minimum to
/// the 95th percentile. A baseline adds its median as a ring, and turns regressions red.
pub fn chart(report: &Report, comparison: Option<&Comparison>) -> String {
    let axis = Axis::around(report, comparison);
    let bottom = TOP + ROW * report.entries.len() as f64;
    let height = bottom + ROW;
    let title = escape(format!("{} ({})", report.device, report.platform));
    let legend = comparison.map_or("", |_| " Ring: baseline. Red: slower.");
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif" font-size="12">"#
        ),
        r#"<rect width="100%" height="100%" fill="white"/>"#.into(),
        format!(r#"<text x="10" y="22" font-size="16" font-weight="bold">{title}</text>"#),
        format!(
            r#"<text x="10" y="42">Box: quartiles and median. Whisker: minimum to p95. Blue: host timer. Green: event timer.{legend}</text>"#
        ),
    ];
    for decade in axis.first..=axis.last {
        let time = 10f64.powi(decade);
        let (x, y, label) = (axis.x(time), TOP - 8.0, Nanoseconds(time));
        lines.push(format!(r#"<path d="M{x} {TOP}V{bottom}" stroke="gainsboro"/>"#));
        lines.push(format!(r#"<text x="{x}" y="{y}" text-anchor="middle">{label}</text>"#));
    }
    for (index, entry) in report.entries.iter().enumerate() {
        let y = TOP + ROW * (index as f64 + 0.5);
        lines.push(format!(
            r#"<g transform="translate(0 {y})">{}</g>"#,
            row(entry, &axis, comparison)
        ));
    }
    lines.join("\n") + "\n</svg>\n"
}

fn row(entry: &Entry, axis: &Axis, comparison: Option<&Comparison>) -> String {
    let time = &entry.nanoseconds;
    let change = comparison.and_then(|comparison| comparison.judge(entry));
    let colour = match (change.map(|change| change.verdict), entry.key.timer) {
        (Some(Verdict::Slower), _) => "crimson",
        (_, Timer::Host) => "steelblue",
        (_, Timer::Event) => "seagreen",
    };
    let [min, p25, median, p75, p95] =
        [time.min, time.p25, time.median, time.p75, time.p95].map(|time| axis.x(time));
    let (name, value) = (escape(entry.key.to_string()), Nanoseconds(time.median));
    let (name_x, value_x) = (LABELS - 10.0, WIDTH - 10.0);
    let mut shapes = vec![
        format!(r#"<text x="{name_x}" y="4" text-anchor="end">{name}</text>"#),
        format!(
            r#"<path d="M{min} 0H{p95}M{p25} -5H{p75}V5H{p25}Z" stroke="{colour}" fill="{colour}"/>"#
        ),
        format!(r#"<path d="M{median} -7V7" stroke="black"/>"#),
        format!(r#"<text x="{value_x}" y="4" text-anchor="end">{value}</text>"#),
    ];
    let ring = |x| format!(r#"<circle cx="{x}" r="4" fill="none" stroke="black"/>"#);
    shapes.extend(change.map(|change| ring(axis.x(change.before))));
    shapes.concat()
}

/// The powers of ten at the two ends of the plot.
struct Axis {
    first: i32,
    last: i32,
}

impl Axis {
    fn around(report: &Report, comparison: Option<&Comparison>) -> Self {
        let decades = report.entries.iter().flat_map(|entry| {
            let before = comparison.and_then(|comparison| comparison.judge(entry));
            let before = before.map_or(entry.nanoseconds.median, |change| change.before);
            [entry.nanoseconds.min, entry.nanoseconds.p95, before].map(|time| decade(time) as i32)
        });
        let first = decades.clone().min().unwrap_or(0);
        Self { first, last: decades.max().unwrap_or(0) + 1 }
    }

    fn x(&self, nanoseconds: f64) -> f64 {
        let share =
            (decade(nanoseconds) - f64::from(self.first)) / f64::from(self.last - self.first);
        (LABELS + share * PLOT).round()
    }
}

/// Anything under a nanosecond is drawn as one.
fn decade(nanoseconds: f64) -> f64 {
    nanoseconds.max(1.0).log10()
}
