//! Transforms whose arrays are spread over devices and processes.
//!
//! Every site that holds a brick takes a slab of the work. A batch that is large enough is shared
//! out. Otherwise slabs cut the slowest axis while the others are transformed, and are then
//! exchanged for slabs that hold that axis whole.

#[cfg_attr(not(feature = "mpi"), path = "no_mpi.rs")]
mod communicator;
mod exchange;
mod field;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;

use hip_runtime::{Device, Stream};

use crate::array::{Array, BATCH, Buffers, Format, Place, Transform};
use crate::error::{Result, require};
use crate::problem::{Description, Layout};
use crate::program::Program;
use crate::schedule::Work;
pub(crate) use communicator::Communicator;
use exchange::Exchange;
pub(crate) use field::Brick;
use field::{Piece, Region, Site};

pub(crate) struct Distributed {
    sites: Sites,
    /// The user's input and output.
    fields: [Vec<Piece>; 2],
    phases: Vec<Phase>,
    scatter: Exchange,
}

/// The sites that take part, with a stream for each of this process's.
struct Sites {
    streams: BTreeMap<Site, Option<Stream>>,
    communicator: Option<Communicator>,
}

/// An exchange into slabs, and the transform of some axes of each.
struct Phase {
    gather: Exchange,
    /// By piece; absent for another process's.
    slabs: Vec<Option<Slab>>,
}

/// Its input, output and intermediate arrays all lie in one work buffer.
struct Slab {
    stream: Stream,
    program: Program,
    work: Work,
}

impl Distributed {
    pub(crate) fn new(
        device: &Device,
        transform: &Transform,
        description: &Description,
    ) -> Result<Self> {
        let communicator = description.communicator.clone();
        let field = |layout: &Layout, array: Array| {
            let extents = transform.extents(&array);
            let own = layout.field.clone();
            let bricks = match (&communicator, own) {
                (Some(communicator), own) => communicator.all_gather(&own.unwrap_or_default()),
                (None, Some(own)) => vec![own],
                (None, None) => {
                    let site = Site { process: 0, device: device.ordinal() };
                    return Ok(vec![Piece { site, region: Region::whole(extents), array }]);
                }
            };
            field::pieces(&bricks, transform.axes.end, extents, array)
        };
        let fields = [
            field(&description.input, transform.input)?,
            field(&description.output, transform.output)?,
        ];
        let holders = fields.each_ref().map(|field| field.iter().map(|piece| piece.site));
        require!(
            !transform.in_place || holders[0].clone().eq(holders[1].clone()),
            INVALID_ARG_VALUE,
            "in place, the input's and the output's bricks must pair up, device by device"
        );
        let sites = Sites::new(holders.into_iter().flatten().collect(), communicator)?;

        let mut pieces = fields[0].clone();
        let mut phases = Vec::new();
        for (part, cut) in parts(transform, sites.streams.len()) {
            phases.push(Phase::new(&sites, &part, cut, &mut pieces)?);
        }
        let scatter = Exchange::new(&sites, &pieces, &fields[1])?;
        Ok(Self { sites, fields, phases, scatter })
    }

    /// How many of the input's and of the output's bricks are this process's.
    pub(crate) fn own_bricks(&self) -> [usize; 2] {
        let is_own = |piece: &&Piece| self.sites.stream(piece.site).is_some();
        self.fields.each_ref().map(|field| field.iter().filter(is_own).count())
    }

    /// Runs the transform to its end.
    ///
    /// # Safety
    /// The pointers must be the planes of this process's bricks, in order.
    pub(crate) unsafe fn execute(&self, input: &[usize], output: &[usize]) -> Result<()> {
        let mut sources = self.addresses(&self.fields[0], input);
        let mut held = Vec::new();
        for Phase { gather, slabs } in &self.phases {
            let allocate = |slab: &Slab| slab.work.allocate(&slab.stream);
            let buffers = slabs.iter().map(|slab| slab.as_ref().map(allocate).transpose());
            let mut buffers = buffers.collect::<Result<Vec<_>>>()?;
            let targets: Vec<[usize; 2]> = buffers
                .iter_mut()
                .map(|buffer| [buffer.as_mut().map_or(0, |buffer| buffer.as_mut_ptr() as usize); 2])
                .collect();
            // SAFETY: the sources are the caller's bricks, or the slabs in `held`.
            unsafe { gather.run(&self.sites, &sources, &targets) }?;
            for (slab, &[work, _]) in slabs.iter().zip(&targets) {
                if let Some(Slab { stream, program, .. }) = slab {
                    // SAFETY: the buffer was sized for the slab, and is freed in stream order.
                    unsafe { program.run(stream, &Buffers { work, ..Buffers::default() }) }?;
                }
            }
            held.clear();
            held.append(&mut buffers);
            sources = targets;
        }
        // SAFETY: as for the other exchanges.
        unsafe {
            self.scatter.run(&self.sites, &sources, &self.addresses(&self.fields[1], output))
        }?;
        Ok(self.sites.streams.values().flatten().try_for_each(Stream::synchronize)?)
    }

    /// The planes of every piece; null for another process's.
    fn addresses(&self, field: &[Piece], pointers: &[usize]) -> Vec<[usize; 2]> {
        let mut own = pointers.chunks(field[0].array.planes()).map(Buffers::planes);
        let next = |piece: &Piece| self.sites.stream(piece.site).and_then(|_| own.next());
        field.iter().map(next).map(Option::unwrap_or_default).collect()
    }
}

/// The transforms that make up the whole, in order, each with the dimension that its slabs cut.
fn parts(whole: &Transform, site_count: usize) -> Vec<(Transform, usize)> {
    let part = |axes: Range<usize>| {
        let like = |array: Array| {
            let real = array.format == Format::Real && axes.start == 0;
            let format = if real { Format::Real } else { Format::Interleaved };
            Array::packed(Place::Work, format, array.precision.working(), whole.lengths)
        };
        let (input, output) = (like(whole.input), like(whole.output));
        let lengths = if axes.start == 0 { whole.lengths } else { whole.complex_extents() };
        Transform { axes, inverse: whole.inverse, ..Transform::copy(lengths, input, output) }
    };
    let slowest = whole.axes.end - 1;
    let mut parts = if slowest == 0 || whole.lengths[BATCH] >= site_count {
        vec![(part(whole.axes.clone()), BATCH)]
    } else {
        vec![(part(0..slowest), slowest), (part(slowest..slowest + 1), slowest - 1)]
    };
    parts[0].0.scale = whole.scale;
    if whole.output.format == Format::Real {
        parts.reverse();
    }
    parts
}

impl Phase {
    /// Takes the array from `pieces`, and leaves in them where it then is.
    fn new(sites: &Sites, part: &Transform, cut: usize, pieces: &mut Vec<Piece>) -> Result<Self> {
        let (mut inputs, mut outputs, mut slabs) = (Vec::new(), Vec::new(), Vec::new());
        let count = sites.streams.len().min(part.lengths[cut]);
        for (index, (&site, stream)) in sites.streams.iter().enumerate().take(count) {
            let slab = |extents| Region::whole(extents).slab(cut, index, count);
            let mut work = Work::default();
            let [input, output] = [part.input, part.output].map(|like| {
                let region = slab(part.extents(&like));
                Piece { site, region, array: work.array(region.extents(), like) }
            });
            let lengths = slab(part.lengths).extents();
            let local =
                Transform { lengths, input: input.array, output: output.array, ..part.clone() };
            slabs.push(match stream.clone() {
                Some(stream) => {
                    Some(Slab { program: Program::new(&stream, &local, &mut work)?, stream, work })
                }
                None => None,
            });
            inputs.push(input);
            outputs.push(output);
        }
        let gather = Exchange::new(sites, pieces, &inputs)?;
        *pieces = outputs;
        Ok(Self { gather, slabs })
    }
}

impl Sites {
    fn new(sites: BTreeSet<Site>, communicator: Option<Communicator>) -> Result<Self> {
        let process = communicator.as_ref().map_or(0, Communicator::process);
        let open = |site: Site| {
            let stream = (site.process == process).then(|| Device::new(site.device)?.stream());
            Ok((site, stream.transpose()?))
        };
        Ok(Self { streams: sites.into_iter().map(open).collect::<Result<_>>()?, communicator })
    }

    /// Present if the site is this process's.
    fn stream(&self, site: Site) -> Option<&Stream> {
        self.streams[&site].as_ref()
    }

    fn communicator(&self) -> &Communicator {
        self.communicator.as_ref().expect("other processes are known only through a communicator")
    }
}

impl fmt::Display for Distributed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, phase) in self.phases.iter().enumerate() {
            for Slab { stream, program, .. } in phase.slabs.iter().flatten() {
                write!(f, "phase {index}, device {}:\n{program}", stream.device().ordinal())?;
            }
        }
        Ok(())
    }
}
