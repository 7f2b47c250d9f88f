//! Moving an array from one set of pieces to another.

use hip_runtime::Buffer;

use super::Sites;
use super::field::{Piece, Region, Site};
use crate::array::{Array, Buffers, Format, Place, Transform};
use crate::error::{Result, require};
use crate::program::Program;
use crate::schedule::Work;

/// Every process walks its share of one ordered list of transfers, so blocking messages cannot
/// deadlock.
pub(super) struct Exchange(Vec<Transfer>);

/// What two pieces have in common. It is packed at one end and unpacked at the other.
struct Transfer {
    from: End,
    to: End,
    parcel: Work,
}

struct End {
    site: Site,
    piece: usize,
    /// Absent if the site is another process's.
    copy: Option<Program>,
}

impl Exchange {
    pub(super) fn new(sites: &Sites, sources: &[Piece], targets: &[Piece]) -> Result<Self> {
        let mut transfers = Vec::new();
        for from in sources.iter().enumerate() {
            for to in targets.iter().enumerate() {
                if let Some(common) = from.1.region.intersection(&to.1.region) {
                    transfers.push(Transfer::new(sites, from, to, common)?);
                }
            }
        }
        Ok(Self(transfers))
    }

    /// # Safety
    /// `sources` and `targets` must hold the planes of each of this process's pieces, by index.
    pub(super) unsafe fn run(
        &self,
        sites: &Sites,
        sources: &[[usize; 2]],
        targets: &[[usize; 2]],
    ) -> Result<()> {
        for Transfer { from, to, parcel } in &self.0 {
            let (input, output) = (sources[from.piece], targets[to.piece]);
            let copy = |end: &End, parcel: &mut Buffer<u8>| {
                let Some(program) = &end.copy else { return Ok(()) };
                let own = if std::ptr::eq(end, from) { input } else { output };
                require!(!own.contains(&0), INVALID_ARG_VALUE, "the buffer of a brick is null");
                let buffers = Buffers { input, output, work: parcel.as_mut_ptr() as usize };
                // SAFETY: the caller vouches for the piece; the parcel is freed in stream order.
                unsafe { program.run(parcel.stream(), &buffers) }
            };
            let mut parcel = match (sites.stream(from.site), sites.stream(to.site)) {
                (None, None) => continue,
                (None, Some(receiver)) => receiver
                    .upload(&sites.communicator().receive(from.site.process, parcel.bytes))?,
                (Some(sender), receiver) => {
                    let mut parcel = parcel.allocate(sender)?;
                    copy(from, &mut parcel)?;
                    match receiver {
                        Some(receiver) if receiver == sender => parcel,
                        Some(receiver) => parcel.copy_to(receiver)?,
                        None => {
                            sites.communicator().send(to.site.process, &sender.download(&parcel)?);
                            continue;
                        }
                    }
                }
            };
            copy(to, &mut parcel)?;
        }
        Ok(())
    }
}

impl Transfer {
    fn new(
        sites: &Sites,
        from: (usize, &Piece),
        to: (usize, &Piece),
        common: Region,
    ) -> Result<Self> {
        let lengths = common.extents();
        let source = Array { place: Place::Input, ..from.1.view(&common) };
        let target = Array { place: Place::Output, ..to.1.view(&common) };
        let format = if source.format == Format::Real { Format::Real } else { Format::Interleaved };
        let mut parcel = Work::default();
        let packed = parcel.array(lengths, Array { format, ..source });

        let end = |(index, piece): (usize, &Piece), input, output| -> Result<End> {
            let copy = Transform::copy(lengths, input, output);
            let program = |stream| Program::new(stream, &copy, &mut Work::default());
            let copy = sites.stream(piece.site).map(program).transpose()?;
            Ok(End { site: piece.site, piece: index, copy })
        };
        Ok(Self { from: end(from, source, packed)?, to: end(to, packed, target)?, parcel })
    }
}
