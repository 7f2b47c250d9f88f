//! JUnit XML reports.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quick_xml::Writer;
use quick_xml::events::BytesText;

use crate::outcome::Finished;
use crate::{Stop, Subject};

/// A report with one `testsuite` for each category that ran.
pub(crate) struct Report {
    path: PathBuf,
    file: File,
    suites: Writer<Vec<u8>>,
}

impl Report {
    /// Opens the file at once, so that a bad path is found before the run and no old report outlives it.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let file =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| File::create(path));
        Ok(Self {
            file: file.with_context(|| format!("cannot create the report {}", path.display()))?,
            path: path.to_owned(),
            suites: Writer::new_with_indent(Vec::new(), ' ', 2),
        })
    }

    /// Each of `errors` appears as a failed case, so that no failed run has a clean report.
    pub(crate) fn add(
        &mut self,
        name: &str,
        subject: &Subject,
        cases: &[(&str, Finished)],
        errors: &[anyhow::Error],
    ) -> io::Result<()> {
        let errors: Vec<_> = errors
            .iter()
            .map(|error| ("the run", Finished::without_running(Stop::Failed(format!("{error:#}")))))
            .collect();
        let all = || cases.iter().chain(&errors);
        let count =
            |test: fn(&Finished) -> bool| all().filter(|(_, case)| test(case)).count().to_string();
        let time: f64 = all().map(|(_, case)| case.time.as_secs_f64()).sum();
        self.suites
            .create_element("testsuite")
            .with_attributes([
                ("name", &*printable(name)),
                ("tests", &count(|_| true)),
                ("failures", &count(Finished::failed)),
                ("skipped", &count(Finished::ignored)),
                ("time", &format!("{time:.3}")),
            ])
            .write_inner_content(|xml| {
                write_properties(xml, subject)?;
                all().try_for_each(|(case_name, case)| write_case(xml, name, case_name, case))
            })?;
        Ok(())
    }

    pub(crate) fn write(mut self) -> Result<()> {
        let head = b"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n";
        let text = [&head[..], &self.suites.into_inner(), b"\n</testsuites>\n"].concat();
        self.file.write_all(&text).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn write_properties(xml: &mut Writer<Vec<u8>>, subject: &Subject) -> io::Result<()> {
    let Subject { platform, device, architecture, library } = subject;
    let properties = [
        ("platform", platform),
        ("device", device),
        ("architecture", architecture),
        ("library", library),
    ];
    xml.create_element("properties").write_inner_content(|xml| {
        for (name, value) in properties {
            let attributes = [("name", name), ("value", &printable(value))];
            xml.create_element("property").with_attributes(attributes).write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}

fn write_case(
    xml: &mut Writer<Vec<u8>>,
    suite: &str,
    name: &str,
    case: &Finished,
) -> io::Result<()> {
    let element = xml.create_element("testcase").with_attributes([
        ("name", &*printable(name)),
        ("classname", &printable(suite)),
        ("time", &format!("{:.3}", case.time.as_secs_f64())),
    ]);
    let (tag, message) = match &case.outcome {
        Ok(()) => return element.write_empty().map(drop),
        Err(Stop::Failed(message)) => ("failure", message),
        Err(Stop::Ignored(reason)) => ("skipped", reason),
    };
    element.write_inner_content(|xml| {
        xml.create_element(tag)
            .with_attribute(("message", &*printable(message.lines().next().unwrap_or_default())))
            .write_text_content(BytesText::new(&printable(&format!("{}{message}", case.output))))
            .map(drop)
    })?;
    Ok(())
}

/// XML has no way to write most control characters, not even escaped.
fn printable(text: &str) -> String {
    let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "\u{fffd}")
}
