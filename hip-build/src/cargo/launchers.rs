//! Decides which launchers a kernel set gets, and under which names.

use std::collections::{BTreeMap, BTreeSet};

use super::kernel_set::KernelSet;
use super::{Build, rust_names};
use crate::compile::{Item, Shape};
use crate::{Error, ErrorKind, Result};

/// One generated function: a kernel or variable, in every image that has it.
pub(super) struct Launcher<'a> {
    pub item: &'a Item,
    /// Each image's index, with the symbol there.
    pub places: Vec<(usize, &'a str)>,
}

/// The launchers by their Rust path, over the union of the targets.
pub(super) fn gather<'a>(
    set: &'a KernelSet,
    build: &Build,
) -> Result<BTreeMap<Vec<String>, Launcher<'a>>> {
    let mut named: Vec<(Vec<String>, usize, &Item)> = Vec::new();
    for (index, image) in set.images.iter().enumerate() {
        for item in &image.items {
            let requests =
                build.instances.iter().filter(|instance| instance.name.value == item.name);
            let mut functions: Vec<String> =
                crate::targets::distinct(requests.map(|instance| instance.launcher.clone()));
            if functions.is_empty() {
                functions.push(format!("{}{}", item.name.identifier, item.name.template_arguments));
            }
            let scopes = item.name.scopes.iter().filter(|scope| !scope.is_empty());
            let path = |function| {
                scopes.clone().chain([function]).map(|part| rust_names::identifier(part)).collect()
            };
            named.extend(functions.iter().map(|function| (path(function), index, item)));
        }
    }
    let used = |instance: &&super::build::Instance| {
        set.targets.iter().any(|target| instance.name.applies(target, None))
    };
    if let Some(unknown) = build
        .instances
        .iter()
        .filter(used)
        .find(|i| !named.iter().any(|(_, _, item)| item.name == i.name.value))
    {
        let message = format!(
            "no file defines a kernel template for `{}`; check the name, or call `instantiate` \
             right after adding the template's file, and inside `only` if some targets lack it",
            unknown.name.value.expression()
        );
        return Err(Error::new(ErrorKind::Input, message));
    }

    // Files are separate modules, so two may use one name. Each then gets a Rust module too.
    let mut seen = BTreeSet::new();
    let repeated =
        named.iter().filter(|(path, image, _)| !seen.insert((path, &set.images[*image].target)));
    let repeated: BTreeSet<Vec<String>> = repeated.map(|(path, ..)| path.clone()).collect();

    let mut launchers = BTreeMap::new();
    for (mut path, index, item) in named {
        let image = &set.images[index];
        if repeated.contains(&path) {
            path.insert(
                0,
                rust_names::module(&image.source.file_stem().unwrap_or_default().to_string_lossy()),
            );
        }
        let launcher = launchers.entry(path.clone()).or_insert(Launcher { item, places: vec![] });
        let earlier = |&(other, _): &(usize, _)| &set.images[other];
        let conflict = match launcher
            .places
            .iter()
            .map(earlier)
            .find(|other| other.target == image.target)
        {
            Some(other) => format!(
                "would stand for two things, in {} and {}; rename one",
                other.source.display(),
                image.source.display()
            ),
            None if signature(launcher.item) != signature(item) => format!(
                "is ({}) on {} but ({}) on {}; one launcher serves all targets, so give it the same types",
                signature(launcher.item),
                earlier(&launcher.places[0]).target,
                signature(item),
                image.target
            ),
            None => {
                launcher.places.push((index, &item.symbol));
                continue;
            }
        };
        return Err(Error::new(ErrorKind::Input, format!("`{}` {conflict}", path.join("::"))));
    }
    Ok(launchers)
}

fn signature(item: &Item) -> String {
    match &item.shape {
        Shape::Kernel(parameters) => {
            parameters.iter().map(|(_, ty)| ty.to_string()).collect::<Vec<_>>().join(", ")
        }
        Shape::Variable { element, length } => format!("[{element}; {length}]"),
    }
}
