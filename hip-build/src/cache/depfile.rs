//! Reads the Makefile rule in which a compiler lists the files that it read.

use std::path::{Path, PathBuf};

use super::inputs::read_bounded;
use crate::Result;

/// The prerequisites in the depfile at `path`.
pub(crate) fn read(path: &Path) -> Result<Vec<PathBuf>> {
    Ok(parse(&String::from_utf8_lossy(&read_bounded(path)?)))
}

/// A backslash escapes only a space, `#` or a line's end, so Windows paths survive.
fn parse(text: &str) -> Vec<PathBuf> {
    let mut words = Vec::new();
    let mut word = String::new();
    let mut characters = text.chars().chain([' ']).peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('\\', Some(' ' | '#')) | ('$', Some('$')) => word.extend(characters.next()),
            ('\\', Some('\r' | '\n')) | (' ' | '\t' | '\r' | '\n', _) => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            }
            _ => word.push(character),
        }
    }
    let prerequisites = words.into_iter().skip_while(|word| !word.ends_with(':'));
    prerequisites.filter(|word| !word.ends_with(':')).map(PathBuf::from).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_list_of_paths_survives() {
        let pieces = ["a", "é", "/", " ", "#", "$", "C:\\x", ".h"];
        let gaps = [" ", " \\\n  ", " \\\r\n\t"];
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..2000 {
            let path = |_| (0..random.usize(1..6)).map(|_| pieces[random.usize(..8)]).collect();
            let paths: Vec<String> = (0..4).map(path).collect();
            let mut text = ["out\\ put.o:", "C:\\out.o :"][random.usize(..2)].to_owned();
            for path in &paths {
                text += gaps[random.usize(..3)];
                text += &path.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
            }
            assert_eq!(parse(&text), paths.iter().map(PathBuf::from).collect::<Vec<_>>(), "{text}");
        }
    }
}
