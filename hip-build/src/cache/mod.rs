//! A content-addressed cache of compiler output.
//!
//! A key covers all that is known before compiling. An entry also lists what the compiler turned
//! out to read, and counts only while none of that has changed. The cache is only ever a shortcut:
//! an entry that cannot be read, checked or written is a miss.

pub(crate) mod depfile;
mod includes;
mod inputs;
mod store;

use std::path::PathBuf;

use crate::{Env, Result, wire};
pub(crate) use includes::Closure;
pub(crate) use inputs::Inputs;
use store::Store;

/// Where compiled kernels are cached, or `None` if the cache is off.
pub fn cache_folder(env: &Env) -> Result<Option<PathBuf>> {
    Ok(Store::new(env)?.map(|store| store.folder))
}

/// The hash of a step's inputs.
#[derive(Clone)]
pub(crate) struct Key(blake3::Hasher);

impl Key {
    /// `step` keeps different kinds of output apart.
    pub(crate) fn new(step: &str) -> Self {
        let mut key = Self(blake3::Hasher::new());
        key.add(env!("HIP_BUILD_FINGERPRINT")).add(step);
        key
    }

    pub(crate) fn add(&mut self, field: impl AsRef<[u8]>) -> &mut Self {
        self.0.update(&(field.as_ref().len() as u64).to_le_bytes()).update(field.as_ref());
        self
    }

    pub(crate) fn add_all<T: AsRef<std::ffi::OsStr>>(
        &mut self,
        fields: impl IntoIterator<Item = T>,
    ) -> &mut Self {
        for field in fields {
            self.add(field.as_ref().as_encoded_bytes());
        }
        self.add("\0")
    }
}

/// What a step made, and what it read to make it.
#[derive(Default)]
pub(crate) struct Entry {
    pub outputs: Vec<Vec<u8>>,
    /// Compared by content. Relative to the base folder where inside it.
    pub sources: Vec<PathBuf>,
    /// Programs and libraries, compared by size and time, and paths that must stay vacant.
    pub tools: Vec<PathBuf>,
}

pub(crate) struct Cache {
    store: Option<Store>,
}

impl Cache {
    /// Follows `HIP_BUILD_CACHE` and `HIP_BUILD_CACHE_SIZE`.
    pub(crate) fn new(env: &Env) -> Result<Self> {
        Ok(Self { store: Store::new(env)? })
    }

    pub(crate) fn get(&self, key: &Key, inputs: &Inputs) -> Option<Entry> {
        let bytes = self.store.as_ref()?.read(key.0.finalize())?;
        let [outputs, sources, tools, state] = wire::fields(&bytes)?;
        let paths =
            |list| Some(wire::decode(list)?.into_iter().map(|p| wire::text(p).into()).collect());
        let outputs = wire::decode(outputs)?.into_iter().map(<[u8]>::to_vec).collect();
        let entry = Entry { outputs, sources: paths(sources)?, tools: paths(tools)? };
        (entry.state(inputs)?.as_bytes() == state).then_some(entry)
    }

    /// Keeps `entry`, unless a source was edited while the compiler ran.
    pub(crate) fn put(&self, key: &Key, entry: &Entry, inputs: &Inputs) {
        let (Some(store), Some(state)) = (&self.store, entry.state(inputs)) else { return };
        if entry.sources.iter().any(|source| inputs.was_edited(source)) {
            return;
        }
        let paths =
            |list: &[PathBuf]| wire::encode(list.iter().map(|p| p.as_os_str().as_encoded_bytes()));
        let outputs = wire::encode(&entry.outputs);
        let fields = [&outputs[..], &paths(&entry.sources), &paths(&entry.tools), state.as_bytes()];
        store.write(key.0.finalize(), &wire::encode(fields));
    }
}

impl Entry {
    /// The tools that exist, and the folders of the paths that must stay vacant.
    pub(crate) fn tools_and_vacancies(&self, inputs: &Inputs) -> (Vec<PathBuf>, Vec<PathBuf>) {
        let (tools, vacant): (Vec<_>, Vec<_>) =
            self.tools.iter().cloned().partition(|path| inputs.base().join(path).exists());
        (tools, vacant.iter().filter_map(|path| path.parent()).map(PathBuf::from).collect())
    }

    fn state(&self, inputs: &Inputs) -> Option<blake3::Hash> {
        let mut state = Key::new("state");
        for source in &self.sources {
            state.add(inputs.read(source).ok()?.digest.as_bytes());
        }
        for tool in &self.tools {
            state.add(inputs.tool_stamp(tool));
        }
        Some(state.0.finalize())
    }
}
