//! Advice about managed memory. Nothing migrates here, so it is only remembered and reported.

use std::ffi::{c_int, c_uint, c_void};
use std::ops::Range;

use super::pages::page_bytes;
use super::region::{self, Origin, Region};
use crate::backend::Result;
use crate::cpu::error::explain;
use crate::cpu::stream;
use crate::front::{Out, entry};
use crate::*;

/// Each entry holds from its offset in the allocation up to the next one's.
#[derive(Clone, Default)]
pub(super) struct Hints(Vec<(usize, Hint)>);

#[derive(Clone, Copy, Default)]
pub(super) struct Hint {
    read_mostly: bool,
    preferred: Option<c_int>,
    prefetched: Option<c_int>,
    /// Bit 0 is the host, and bit `n + 1` is device `n`.
    accessed_by: u128,
}

impl Hint {
    pub(super) fn prefetch(&mut self, device: c_int) {
        self.prefetched = Some(device);
    }

    pub(super) fn advise(&mut self, advice: hipMemoryAdvise, device: c_int) {
        match advice {
            hipMemAdviseSetReadMostly => self.read_mostly = true,
            hipMemAdviseUnsetReadMostly => self.read_mostly = false,
            hipMemAdviseSetPreferredLocation => self.preferred = Some(device),
            hipMemAdviseUnsetPreferredLocation => self.preferred = None,
            hipMemAdviseSetAccessedBy => self.accessed_by |= 1 << (device + 1),
            hipMemAdviseUnsetAccessedBy => self.accessed_by &= !(1 << (device + 1)),
            _ => {}
        }
    }

    fn in_common(self, other: Self) -> Self {
        Self {
            read_mostly: self.read_mostly && other.read_mostly,
            preferred: self.preferred.filter(|_| self.preferred == other.preferred),
            prefetched: self.prefetched.filter(|_| self.prefetched == other.prefetched),
            accessed_by: self.accessed_by & other.accessed_by,
        }
    }
}

impl Hints {
    /// Makes sure that an entry starts at `offset`, and returns its index.
    fn split_at(&mut self, offset: usize) -> usize {
        let at = self.0.partition_point(|&(start, _)| start < offset);
        if self.0.get(at).is_none_or(|&(start, _)| start != offset) {
            let inherited = self.0[..at].last().map(|&(_, hint)| hint);
            self.0.insert(at, (offset, inherited.unwrap_or_default()));
        }
        at
    }

    fn over(&mut self, pages: Range<usize>) -> impl Iterator<Item = &mut Hint> {
        let entries = self.split_at(pages.start)..self.split_at(pages.end);
        self.0[entries].iter_mut().map(|(_, hint)| hint)
    }
}

/// Gives `act` the hints of the pages that a range touches; `None` if it is ordinary memory.
fn with_hints<T>(
    address: *const c_void,
    bytes: usize,
    act: impl FnOnce(&mut dyn Iterator<Item = &mut Hint>) -> T,
) -> Result<Option<T>> {
    let start = address.addr();
    if region::kind_of_range(start, bytes)?.is_none() {
        return Ok(None);
    }
    region::update(|regions| {
        let found = regions.range_mut(..=start).next_back().filter(|(_, it)| it.contains(start));
        let Some((base, Region { origin: Origin::Managed(hints), .. })) = found else {
            return Err(explain(hipErrorInvalidValue, "the memory is not managed"));
        };
        let (offset, page) = (start - base, page_bytes());
        let pages = offset - offset % page..(offset + bytes).next_multiple_of(page);
        Ok(Some(act(&mut hints.over(pages))))
    })
}

pub(super) fn change(address: *const c_void, bytes: usize, change: impl Fn(&mut Hint)) -> Result {
    with_hints(address, bytes, |hints| hints.for_each(change)).map(drop)
}

pub(in crate::cpu) fn install(table: &mut Table) {
    table.hipMemRangeGetAttribute = entry(report);
    table.hipMemRangeGetAttributes = entry(|outs, sizes, attributes, count, address, bytes| {
        let outs: &[*mut c_void] = front::items(outs, count)?;
        let asked = front::items(sizes, count)?.iter().zip(front::items(attributes, count)?);
        outs.iter().zip(asked).try_for_each(|(&out, (&size, &attribute))| {
            report(Out::new(out).ok_or(hipErrorInvalidValue)?, size, attribute, address, bytes)
        })
    });
    // Every stream can always reach all managed memory.
    table.hipStreamAttachMemAsync = entry(|stream, address, bytes, flags: c_uint| {
        stream::resolve(stream)?;
        let is_known = matches!(flags, hipMemAttachGlobal | hipMemAttachHost | hipMemAttachSingle);
        if is_known { change(address, bytes, |_| ()) } else { Err(hipErrorInvalidValue) }
    });
}

fn report(
    out: Out<c_void>,
    size: usize,
    attribute: hipMemRangeAttribute,
    address: *const c_void,
    bytes: usize,
) -> Result {
    let hint = with_hints(address, bytes, |hints| hints.map(|it| *it).reduce(Hint::in_common))?;
    let hint = hint.flatten().filter(|_| bytes > 0).ok_or(hipErrorInvalidValue)?;
    let (out, count) = (out.cast::<c_int>(), size / size_of::<c_int>());
    let location = |device: Option<c_int>| device.unwrap_or(hipInvalidDeviceId);
    match (attribute, size) {
        (hipMemRangeAttributeReadMostly, 4) => out.set(hint.read_mostly.into()),
        (hipMemRangeAttributePreferredLocation, 4) => out.set(location(hint.preferred)),
        (hipMemRangeAttributeLastPrefetchLocation, 4) => out.set(location(hint.prefetched)),
        (hipMemRangeAttributeAccessedBy, 4..) if size.is_multiple_of(4) => {
            let mut devices = (0..128).filter(|bit| hint.accessed_by >> bit & 1 == 1);
            let next = |_| location(devices.next().map(|bit| bit - 1));
            out.set_all(&Vec::from_iter((0..count).map(next)))
        }
        _ => Err(hipErrorInvalidValue),
    }
}
