//! Autotune's results, kept between runs.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use dnn_graph::{Graph, Result, Settings, Tensor, ensure, error};
use hip_runtime::Device;
use serde::{Deserialize, Serialize};

use crate::Timed;

const VERSION: u32 = 1;
const MAX_FILE_BYTES: u64 = 64 << 20;

/// The engines and knobs that were fastest for some graphs on some devices.
#[derive(Clone, Debug, Default)]
pub struct Tuned(Vec<(Graph, Entry)>);

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    #[serde(default)]
    entries: Vec<serde_json::Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    device: String,
    engine: String,
    knobs: Settings,
    microseconds: f64,
    /// In hipDNN's JSON form. A hash would tie the file to one release's spelling of it.
    graph: serde_json::Value,
}

impl Tuned {
    /// Reads a file that [`save`](Self::save) wrote.
    pub fn load(path: &Path) -> Result<Self> {
        let mut text = String::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_string(&mut text));
        read.map_err(|cause| error!(InvalidArgument, "cannot read {}: {cause}", path.display()))?;
        Self::parse(&text).map_err(|error| error.within(path.display()))
    }

    /// Adds the choice of `winner` to the file at `path`, in place of any for the same graph and
    /// device. The file is replaced whole, and writers take turns.
    pub fn save(path: &Path, winner: &Timed) -> Result<()> {
        let failed = |cause| error!(InvalidArgument, "cannot write {}: {cause}", path.display());
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let _turn =
            File::open(folder).and_then(|folder| folder.lock().map(|()| folder)).map_err(failed)?;

        let Timed { plan, fastest, .. } = winner;
        let device = plan.stream().device();
        let earlier = if path.exists() { Self::load(path)?.0 } else { Vec::new() };
        let kept = earlier
            .into_iter()
            .filter(|known| !applies(known, plan.graph(), device))
            .map(|(_, entry)| entry);
        let entry = Entry {
            device: device.name().to_owned(),
            engine: plan.engine().name().to_owned(),
            knobs: plan.settings().clone(),
            microseconds: fastest.as_secs_f64() * 1e6,
            graph: serde_json::from_str(&plan.graph().to_json())
                .map_err(|cause| failed(cause.into()))?,
        };
        let text = format!(
            "{:#}\n",
            serde_json::json!({ "version": VERSION, "entries": kept.chain([entry]).collect::<Vec<_>>() })
        );
        check_size(&text)?;
        let mut file = tempfile::NamedTempFile::new_in(folder).map_err(failed)?;
        file.write_all(text.as_bytes()).map_err(failed)?;
        file.persist(path).map(drop).map_err(|cause| failed(cause.error))
    }

    /// The name of the engine, and the knobs, that are stored for `graph` on `device`.
    pub fn choice(&self, graph: &Graph, device: &Device) -> Option<(&str, &Settings)> {
        self.0
            .iter()
            .find(|known| applies(known, graph, device))
            .map(|(_, entry)| (entry.engine.as_str(), &entry.knobs))
    }

    fn parse(text: &str) -> Result<Self> {
        check_size(text)?;
        let malformed = |cause| error!(Malformed, "not a file of tuning results: {cause}");
        let Contents { version, entries } =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(malformed)?;
        ensure!(
            version == VERSION,
            Malformed,
            "the file has version {version}, and this release reads {VERSION}"
        );
        let entry = |value| {
            let entry: Entry = serde_json::from_value(value).map_err(malformed)?;
            Ok((Graph::from_json(&entry.graph.to_string())?, entry))
        };
        entries.into_iter().map(entry).collect::<Result<_>>().map(Self)
    }
}

fn check_size(text: &str) -> Result<()> {
    ensure!(
        text.len() as u64 <= MAX_FILE_BYTES,
        Malformed,
        "tuning results are limited to {MAX_FILE_BYTES} bytes"
    );
    Ok(())
}

/// Whether an entry is for this device and for the same work, whatever things are named.
fn applies((known, entry): &(Graph, Entry), graph: &Graph, device: &Device) -> bool {
    let unnamed = |tensor: &Tensor| Tensor { name: String::new(), ..tensor.clone() };
    entry.device == device.name()
        && known.nodes().iter().map(|node| &node.op).eq(graph.nodes().iter().map(|node| &node.op))
        && known.tensors().map(unnamed).eq(graph.tensors().map(unnamed))
}
