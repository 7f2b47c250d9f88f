//! The directives of one file.

use anyhow::{Context, Result, bail, ensure};

/// The longest directive, in bytes.
const LINE_LIMIT: usize = 16 << 10;

const KEYWORDS: [&str; 4] = ["BUILD", "BUILD_CMD", "TEST", "TEST_NAMED"];

#[derive(Debug, PartialEq)]
pub(crate) struct Directive {
    /// What is built, or the program that is run.
    pub(crate) target: String,
    pub(crate) kind: Kind,
    pub(crate) exclusions: Exclusions,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Kind {
    Build { recipe: Recipe, depends: Vec<String> },
    Test { name: String, arguments: Vec<String> },
}

#[derive(Debug, PartialEq)]
pub(crate) enum Recipe {
    Program(Program),
    /// A shell command. Its placeholders are filled in later, when their values can be quoted.
    Command(Vec<String>),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Program {
    pub(crate) sources: Vec<String>,
    pub(crate) hipcc_options: Vec<String>,
    pub(crate) clang_options: Vec<String>,
    pub(crate) nvcc_options: Vec<String>,
    pub(crate) link_options: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Exclusions {
    pub(crate) platforms: Vec<String>,
    pub(crate) runtimes: Vec<String>,
    pub(crate) compilers: Vec<String>,
    pub(crate) lib_types: Vec<String>,
}

/// Each directive in `text`, or what is wrong with it, with its line number.
pub(crate) fn parse(file_name: &str, text: &str) -> Vec<(usize, Result<Directive>)> {
    let blank = [' ', '\t'];
    let directive = |(index, line): (usize, &str)| {
        let line = line.strip_prefix(blank)?.strip_prefix('*')?.strip_prefix(blank)?;
        let (keyword, rest) = line.split_once(':').filter(|(word, _)| KEYWORDS.contains(word))?;
        Some((index + 1, parse_line(keyword, rest, file_name).context(keyword.to_owned())))
    };
    text.trim_start_matches('\u{feff}').lines().enumerate().filter_map(directive).collect()
}

/// The file's name without its last extension: the value of `%t`.
pub(crate) fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

/// Replaces each placeholder in one pass, so that a value is never searched for more.
pub(crate) fn substitute(word: &str, values: &[(&str, impl AsRef<str>)]) -> String {
    let mut pieces = word.split('%');
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = values
            .iter()
            .find_map(|(name, value)| Some([value.as_ref(), piece.strip_prefix(name)?]));
        result.extend(known.unwrap_or(["%", piece]));
    }
    result
}

fn parse_line(keyword: &str, text: &str, file_name: &str) -> Result<Directive> {
    ensure!(text.len() <= LINE_LIMIT, "a directive is limited to {} KiB", LINE_LIMIT >> 10);
    ensure!(!text.contains('\0'), "the line holds a NUL byte");
    let is_command = keyword == "BUILD_CMD";
    let names = [("s", file_name), ("t", stem(file_name))];
    // CMake splits lists at semicolons. A shell command needs them for itself.
    let words = text.split(|c: char| c.is_whitespace() || (c == ';' && !is_command));
    let mut sections = Sections::new(words.filter(|word| !word.is_empty()))?;
    let mut take =
        |name| sections.take(name).iter().map(|word| substitute(word, &names)).collect::<Vec<_>>();

    let exclusions = Exclusions {
        platforms: take("EXCLUDE_HIP_PLATFORM"),
        runtimes: take("EXCLUDE_HIP_RUNTIME"),
        compilers: take("EXCLUDE_HIP_COMPILER"),
        lib_types: take("EXCLUDE_HIP_LIB_TYPE"),
    };
    let target = take(TARGET).pop().context("the target's name is missing")?;
    ensure!(
        !target.starts_with('/') && !target.split('/').any(|part| part == ".."),
        "the target `{target}` would lie outside its build folder"
    );
    let kind = match keyword {
        "BUILD" => {
            let program = Program {
                sources: take(BODY),
                hipcc_options: take("HIPCC_OPTIONS"),
                clang_options: take("CLANG_OPTIONS"),
                nvcc_options: take("NVCC_OPTIONS"),
                link_options: take("LINK_OPTIONS"),
            };
            ensure!(!program.sources.is_empty(), "no source follows the target `{target}`");
            Kind::Build { recipe: Recipe::Program(program), depends: take("DEPENDS") }
        }
        "BUILD_CMD" => {
            let depends = take("DEPENDS");
            let command: Vec<_> = sections.take(BODY).into_iter().map(str::to_owned).collect();
            ensure!(!command.is_empty(), "no command follows the target `{target}`");
            Kind::Build { recipe: Recipe::Command(command), depends }
        }
        "TEST" => {
            let arguments = take(BODY);
            Kind::Test { name: format!("{target}{}", arguments.concat()), arguments }
        }
        _ => {
            let mut words = take(BODY).into_iter();
            let name = words.next().with_context(|| format!("no test name follows `{target}`"))?;
            Kind::Test { name, arguments: words.collect() }
        }
    };
    match sections.0.first() {
        Some((section, _)) => bail!("{section} does not belong in this directive"),
        None => Ok(Directive { target, kind, exclusions }),
    }
}

/// The first word of a directive, and the words between it and the first section.
const TARGET: &str = "target";
const BODY: &str = "body";

const SECTIONS: [&str; 9] = [
    "HIPCC_OPTIONS",
    "CLANG_OPTIONS",
    "NVCC_OPTIONS",
    "LINK_OPTIONS",
    "DEPENDS",
    "EXCLUDE_HIP_PLATFORM",
    "EXCLUDE_HIP_RUNTIME",
    "EXCLUDE_HIP_COMPILER",
    "EXCLUDE_HIP_LIB_TYPE",
];

/// Each word of a directive, with the section that it stands in.
struct Sections<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Sections<'a> {
    fn new(words: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut section = TARGET;
        let mut placed = Vec::new();
        for word in words {
            if SECTIONS.contains(&word) {
                section = word;
                continue;
            }
            // As an argument or a platform's name, a misspelt exclusion would go unnoticed.
            ensure!(
                !word.starts_with("EXCLUDE_HIP_"),
                "unknown section {word}; use {}",
                SECTIONS[5..].join(", ")
            );
            placed.push((section, word));
            if section == TARGET {
                section = BODY;
            }
        }
        Ok(Self(placed))
    }

    fn take(&mut self, wanted: &str) -> Vec<&'a str> {
        self.0.extract_if(.., |(section, _)| *section == wanted).map(|(_, word)| word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one(line: &str) -> Result<Directive> {
        parse("a %t.b.cpp", line).pop().unwrap().1
    }

    #[test]
    fn only_a_keyword_in_its_place_starts_a_directive() {
        assert!(
            parse("a.cpp", " * XXBUILD: %t %s\n// * TEST: %t\n * // TEST: %t\n * TEST %t")
                .is_empty()
        );
    }

    #[test]
    fn a_file_name_stays_one_word_and_is_not_expanded_again() {
        let Directive { target, kind, .. } = one(" * TEST: %t --from %s 50%").unwrap();
        assert_eq!(target, "a %t.b");
        let arguments = ["--from", "a %t.b.cpp", "50%"].map(String::from).to_vec();
        assert_eq!(kind, Kind::Test { name: "a %t.b--froma %t.b.cpp50%".into(), arguments });
    }

    #[test]
    fn mistakes_are_named() {
        for (line, cause) in [
            (" * BUILD:", "BUILD: the target's name is missing"),
            (" * BUILD: x HIPCC_OPTIONS -g", "no source follows"),
            (" * BUILD: ../x %s", "outside its build folder"),
            (" * BUILD_CMD: x DEPENDS y", "no command follows"),
            (" * TEST_NAMED: x", "no test name follows"),
            (" * TEST: x DEPENDS y", "DEPENDS does not belong"),
            (" * TEST: x EXCLUDE_HIP_PLATFROM amd", "unknown section EXCLUDE_HIP_PLATFROM"),
            (&format!(" * TEST: {}", "x".repeat(LINE_LIMIT)), "limited to 16 KiB"),
        ] {
            let message = format!("{:#}", one(line).unwrap_err());
            assert!(message.contains(cause), "`{message}` lacks `{cause}`");
        }
    }

    #[test]
    fn spacing_never_changes_the_meaning() {
        let mut random = fastrand::Rng::with_seed(7);
        let vocabulary =
            [&SECTIONS[..], &["%t", "%s", "%", "é", "amd", "-g", "a.cpp", "x:y"].repeat(4)]
                .concat();
        for _ in 0..5000 {
            let keyword = KEYWORDS[random.usize(..4)];
            let (mut plain, mut odd) =
                (format!(" * {keyword}:"), format!("\u{feff}\t*\t{keyword}:"));
            for _ in 0..random.usize(..8) {
                let word = vocabulary[random.usize(..vocabulary.len())];
                plain.extend([" ", word]);
                odd.extend([["\t", "  ", " \t "][random.usize(..3)], word]);
            }
            let read = |line: &str| one(line).map_err(|error| format!("{error:#}"));
            assert_eq!(read(&plain), read(&format!("{odd} \r\n")));
        }
    }
}
