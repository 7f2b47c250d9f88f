//! Which plugin files to load.

use std::env;
use std::path::{Path, PathBuf};

use dnn_graph::{Result, ensure, error};

use crate::{Loading, Options};

/// The files, each once, in the order of the paths that lead to them.
pub(super) fn plugin_files(options: &Options) -> Result<Vec<PathBuf>> {
    let program = env::current_exe()
        .map_err(|cause| error!(Provider, "cannot find this program: {cause}"))?;
    let home = program.parent().unwrap_or(&program);
    let (mut named, mut defaults) = (options.plugin_paths.clone(), Vec::new());
    if options.loading == Loading::Additive {
        match env::var_os("HIPDNN_PLUGIN_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => named.push(home.join(folder)),
            None => defaults
                .extend(["", "../lib"].map(|root| home.join(root).join("hipdnn_plugins/engines"))),
        }
    }

    let mut files = Vec::new();
    for path in named.iter().chain(defaults.iter().filter(|folder| folder.is_dir())) {
        for file in files_at(path).map_err(|cause| {
            error!(InvalidArgument, "cannot read the plugin path {}: {cause}", path.display())
        })? {
            if !files.contains(&file) {
                files.push(file);
            }
        }
    }
    let searched: Vec<_> = named.iter().chain(&defaults).collect();
    ensure!(
        !files.is_empty(),
        Unsupported,
        "there is no engine plugin in {searched:?} (set HIPDNN_PLUGIN_DIR)"
    );
    Ok(files)
}

/// The file itself, or the shared libraries in a folder by name.
fn files_at(path: &Path) -> std::io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.canonicalize()?]);
    }
    let mut files =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension().is_some_and(|extension| extension == env::consts::DLL_EXTENSION)
    });
    files.sort();
    files.iter().map(|file| file.canonicalize()).collect()
}
