//! Finds the libraries that come with a vendor's toolkit, such as rocBLAS, cuBLAS and CUB.

use std::env::consts::ARCH;
use std::path::{Path, PathBuf};

use super::Context;
use crate::toolchain::library_in;
use crate::{Error, ErrorKind, Platform, Result};

pub(super) struct Library {
    include: PathBuf,
    /// A library of templates has none.
    pub binary: Option<PathBuf>,
}

impl Library {
    pub(super) fn include_flags(&self) -> Vec<String> {
        include_flags(std::slice::from_ref(&self.include))
    }
}

/// `name` is as the vendor writes it or as the files do: `cuBLAS` or `cublas`.
pub(super) fn find(context: Context, name: &str) -> Result<Library> {
    let stem = name.to_lowercase();
    let includes = include_folders(context);
    let holding = |headers: &[String]| {
        includes
            .iter()
            .find(|folder| headers.iter().any(|header| folder.join(header).exists()))
            .cloned()
    };
    let binary = library_folders(context).iter().find_map(|folder| library_in(folder, &stem));
    let include = match binary {
        Some(_) => holding(&[format!("{stem}.h"), format!("{stem}/{stem}.h")]),
        None => holding(
            &["/version.h", &format!("/{stem}.hpp"), &format!("/{stem}.cuh")]
                .map(|file| stem.clone() + file),
        ),
    };
    include.map(|include| Library { include, binary }).ok_or_else(|| {
        let platform = context.setup.platform;
        let root = context.setup.compiler.root.display();
        let cause = match platform {
            Platform::Cpu => "it has no vendor libraries".to_owned(),
            _ => format!("its headers and library are not both under {root}; install them there"),
        };
        let message = format!(
            "the {platform} platform lacks {name}: {cause}, or ask for {name} only on the platform that has it"
        );
        Error::new(ErrorKind::Toolchain, message)
    })
}

pub(super) fn include_folders(context: Context) -> Vec<PathBuf> {
    let target = format!("targets/{ARCH}-linux/include");
    toolkit_folders(context, &["include", "include/cccl", &target, &format!("{target}/cccl")])
}

pub(super) fn library_folders(context: Context) -> Vec<PathBuf> {
    toolkit_folders(
        context,
        &[&format!("targets/{ARCH}-linux/lib"), "lib64", &format!("lib/{ARCH}-linux-gnu"), "lib"],
    )
}

fn toolkit_folders(context: Context, names: &[&str]) -> Vec<PathBuf> {
    if context.setup.platform == Platform::Cpu {
        return Vec::new();
    }
    let root = &context.setup.compiler.root;
    names.iter().map(|name| root.join(name)).filter(|folder| folder.is_dir()).collect()
}

/// `/usr/include` is searched anyway, and moving it forward breaks the C++ library's `#include_next`.
pub(super) fn include_flags(folders: &[PathBuf]) -> Vec<String> {
    let folders = folders.iter().filter(|folder| *folder != Path::new("/usr/include"));
    folders.flat_map(|folder| ["-isystem".into(), folder.display().to_string()]).collect()
}
