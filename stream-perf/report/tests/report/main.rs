//! Statistics, verdicts and formats, on made-up timings.

use quick_xml::events::Event;
use stream_perf_report::*;

const FIXTURE: &str = include_str!("version-1.json");

fn report(rounds: &[&[f64]]) -> Report {
    let (case, variant) = ("Performance_hipMallocAsync".into(), "4096 floats".into());
    let key = Key { case, variant, timer: Timer::Event };
    let samples =
        rounds.iter().map(|round| Samples { key: key.clone(), nanoseconds: round.to_vec() });
    Report::new("cpu", "Example", samples)
}

fn verdict(before: &[&[f64]], after: &[&[f64]]) -> Verdict {
    Comparison::new(&report(before), 0.1).judge(&report(after).entries[0]).unwrap().verdict
}

#[test]
fn percentiles_interpolate_over_all_rounds() {
    let summary = Summary::of(&[vec![50.0, 10.0, 30.0], vec![20.0, 40.0]]).unwrap();
    assert_eq!([summary.min, summary.p25, summary.median, summary.max], [10.0, 20.0, 30.0, 50.0]);
    assert_eq!(summary.p95, 48.0);
    assert_eq!(summary.standard_deviation, 200f64.sqrt());
    assert_eq!(summary.round_medians, [30.0, 30.0]);
    assert_eq!(Summary::of(&[]), None);
}

#[test]
fn durations_keep_three_digits() {
    let shown = [3.456, 99.96, 999.7, 12_345.0, 2.5e9].map(|time| Nanoseconds(time).to_string());
    assert_eq!(shown, ["3.46 ns", "100 ns", "1.00 µs", "12.3 µs", "2.50 s"]);
}

#[test]
fn verdicts_weigh_the_threshold_and_the_noise() {
    let steady: &[&[f64]] = &[&[99.0, 100.0, 101.0]];
    assert_eq!(verdict(steady, &[&[108.0, 108.0, 108.0]]), Verdict::Same);
    assert_eq!(verdict(steady, &[&[99.0, 100.0, 101.0, 100.0, 9e9]]), Verdict::Same);
    assert_eq!(verdict(steady, &[&[119.0, 120.0, 121.0]]), Verdict::Slower);
    assert_eq!(verdict(steady, &[&[79.0, 80.0, 81.0]]), Verdict::Faster);
    assert_eq!(verdict(steady, &[&[60.0, 120.0, 180.0]]), Verdict::Noisy);
    // One round as fast as before shows that the process, not the code, made the difference.
    assert_eq!(verdict(steady, &[&[130.0; 9], &[100.0]]), Verdict::Noisy);
}

#[test]
fn noise_alone_is_no_regression_but_a_doubling_is() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut run = |scale: f64| -> Vec<Vec<f64>> {
        let mut round = |_| {
            let drift = scale * (1.0 + 0.25 * random.f64());
            (0..50)
                .map(|_| drift * (1.0 + random.f64().powi(8) * 5.0 + 0.1 * random.f64()))
                .collect()
        };
        (0..5).map(&mut round).collect()
    };
    for _ in 0..200 {
        let runs = [run(1.0), run(1.0), run(2.0)];
        let [base, again, doubled] =
            runs.each_ref().map(|run| run.iter().map(Vec::as_slice).collect::<Vec<_>>());
        assert_ne!(verdict(&base, &again), Verdict::Slower);
        assert_eq!(verdict(&base, &doubled), Verdict::Slower);
    }
}

#[test]
fn version_1_still_opens_however_it_was_saved() {
    let expected = report(&[&[100.0], &[200.0]]);
    assert_eq!(expected.to_json(), FIXTURE);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my baseline.json");
    for text in [FIXTURE.into(), format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"))] {
        std::fs::write(&path, text).unwrap();
        assert_eq!(Report::load(&path).unwrap(), expected);
    }
}

#[test]
fn bad_baselines_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("baseline.json");
    let error = || format!("{:#}", Report::load(&path).unwrap_err());
    assert!(error().contains("baseline.json (--save-baseline makes one)"));
    std::fs::write(&path, r#"{"version": 2, "anything": []}"#).unwrap();
    assert!(error().contains("format 2"));
    std::fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert!(error().contains("larger than 16 MiB"));
}

#[test]
fn a_damaged_baseline_is_refused_or_drawn() {
    let (mut random, current) = (fastrand::Rng::with_seed(1), report(&[&[5.0]]));
    let mut opened = 0;
    for _ in 0..2000 {
        let mut text = FIXTURE.to_owned();
        let at = random.usize(..text.len());
        text.replace_range(at..=at, random.choice(["", "-", "0", "e300", "\"", "]"]).unwrap());
        if let Ok(baseline) = Report::from_json(&text) {
            let svg = chart(&current, Some(&Comparison::new(&baseline, 0.1)));
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{text}");
            opened += 1;
        }
    }
    assert!(opened > 0);
}

#[test]
fn the_table_and_the_chart_show_a_regression() {
    let (baseline, mut current) = (report(&[&[100.0]]), report(&[&[2000.0]]));
    current.device = "R&D <lab>".into();
    let comparison = Comparison::new(&baseline, 0.1);
    let row = "| hipMallocAsync (4096 floats) | event | 2.00 µs | 2.00 µs | 2.00 µs | 2.00 µs | 0%     | 20.00x SLOWER    |";
    assert_eq!(table(&current, Some(&comparison)).lines().last(), Some(row));

    let svg = chart(&current, Some(&comparison));
    assert!(svg.contains("R&amp;D &lt;lab&gt;") && svg.contains(r#"fill="crimson""#));
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != Event::Eof {}
}
