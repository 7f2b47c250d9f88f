//! Our own headers, embedded so that an installed program needs no checkout.

use std::path::{Path, PathBuf};

use crate::{Result, files};

/// Each header's path under `include/`, and its text.
static HEADERS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/headers.rs"));

/// Headers that are empty under a run-time compiler, because it or our prelude has their contents.
const BUILT_IN: [(&str, &str); 2] = [
    (
        "rtc/std",
        "assert.h cassert cfloat climits cmath cstddef cstdint cstdio cstdlib cstring float.h \
         limits.h math.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h cuda_runtime.h \
         cuda_runtime_api.h device_launch_parameters.h",
    ),
    (
        "rtc/amd",
        "hip/hip_bfloat16.h hip/hip_complex.h hip/hip_cooperative_groups.h hip/hip_fp16.h \
         hip/hip_runtime.h hip/hip_vector_types.h hip/math_functions.h",
    ),
];

/// The path and text of each header under one include root, such as `cpu`.
pub(crate) fn under(root: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let inside = move |path: &'static str| path.strip_prefix(root)?.strip_prefix('/');
    let written = HEADERS.iter().filter_map(move |&(path, text)| Some((inside(path)?, text)));
    let built_in = BUILT_IN.iter().filter(move |(owner, _)| *owner == root);
    written.chain(built_in.flat_map(|(_, names)| names.split_whitespace()).map(|name| (name, "")))
}

/// Writes the headers under `root` into `folder`, and returns the include folder.
pub(crate) fn unpack(root: &str, folder: &Path) -> Result<PathBuf> {
    let folder = folder.join(root);
    for (path, text) in under(root) {
        files::write(&folder.join(path), text)?;
    }
    Ok(folder)
}
