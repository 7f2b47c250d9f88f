//! Finds the host C++ compiler.

use std::ffi::OsString;
use std::path::PathBuf;

use super::search::{Root, on_path};
use super::{Compiler, CompilerKind};
use crate::{Env, Error, ErrorKind, Result, process};

pub(super) fn find(env: &Env, preferred: Option<(PathBuf, Vec<OsString>)>) -> Result<Compiler> {
    let setting = env.text("CXX");
    let found_by = if setting.is_some() { "CXX" } else { "PATH" };
    let locate = |program: PathBuf| match program.to_str() {
        Some(name) if program.components().count() == 1 => on_path(env, name),
        _ => Some(program).filter(|path| path.is_file()),
    };
    let (program, arguments) = preferred.unwrap_or_else(|| match setting {
        Some(path) if PathBuf::from(&path).is_file() => (path.into(), Vec::new()),
        Some(command) => {
            let mut words = command.split_whitespace().map(OsString::from);
            (words.next().unwrap_or_default().into(), words.collect())
        }
        None => {
            let usual = ["c++", "g++", "clang++"].into_iter().find_map(|name| on_path(env, name));
            (usual.unwrap_or("c++".into()), Vec::new())
        }
    });
    let unusable = |cause: &str| {
        let message = format!(
            "the C++ compiler `{}` {cause}; install g++ or clang++, or point CXX at one",
            program.display()
        );
        Error::new(ErrorKind::Toolchain, message)
    };
    let path = locate(program.clone()).ok_or_else(|| unusable("was not found"))?;

    let banner = process::run(env.command(&path).args(&arguments).arg("--version"))
        .map_err(|_| unusable("does not run"))?;
    let kind = match String::from_utf8_lossy(&banner.stdout) {
        banner if banner.contains("clang") => CompilerKind::Clang,
        banner if banner.contains("Free Software Foundation") => CompilerKind::Gcc,
        _ => return Err(unusable("is neither GCC nor Clang")),
    };
    let root = Root::new(path.ancestors().nth(2).unwrap_or(&path), found_by);
    Ok(Compiler { arguments, ..Compiler::new(kind, path, &root) })
}
