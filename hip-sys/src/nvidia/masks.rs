//! Compute-unit masks, as green contexts.
//!
//! The driver deals out multiprocessors only in groups (of 8 on Hopper). So the device is split
//! into its smallest groups, which are given consecutive bits, and a stream gets each group that
//! its mask touches. Masks that touch different groups never share a multiprocessor.

use super::*;
use crate::front::lock;
use std::sync::Mutex;

struct Partition {
    device: c_int,
    /// The mask after rounding to whole groups.
    mask: Vec<u32>,
    context: usize,
}

/// They are kept for reuse, because a green context is slow to make and must outlive its streams.
static PARTITIONS: Mutex<Vec<Partition>> = Mutex::new(Vec::new());

fn groups(device: c_int) -> Result<Vec<Multiprocessors>> {
    let all = output(|out| cuDeviceGetDevResource(device, out, CU_DEV_RESOURCE_TYPE_SM))?;
    let mut groups = vec![Multiprocessors::default(); all.count as usize];
    let mut count = all.count;
    let rest = output(|rest| {
        cuDevSmResourceSplitByCount(groups.as_mut_ptr(), &mut count, &all, rest, 0, 1)
    })?;
    groups.truncate(count as usize);
    groups.extend((rest.count > 0).then_some(rest));
    Ok(groups)
}

pub(super) fn create_stream(wanted: &[u32]) -> Result<hipStream_t> {
    let device = context::current_device()?;
    let mut mask = vec![0; wanted.len()];
    let mut chosen = groups(device)?;
    let mut next = 0;
    chosen.retain(|group| {
        let bits = (next..next + group.count).map(|unit| (unit as usize / 32, 1 << (unit % 32)));
        next += group.count;
        let touched = bits.clone().any(|(word, bit)| wanted[word] & bit != 0);
        if touched {
            bits.for_each(|(word, bit)| mask[word] |= bit);
        }
        touched
    });

    let mut partitions = lock(&PARTITIONS);
    let context = match partitions.iter().find(|it| it.device == device && it.mask == mask) {
        Some(known) => known.context as CUgreenCtx,
        None => {
            let count = chosen.len() as c_uint;
            let resources = output(|out| cuDevResourceGenerateDesc(out, chosen.as_ptr(), count))?;
            let context = output(|out| {
                cuGreenCtxCreate(out, resources, device, CU_GREEN_CTX_DEFAULT_STREAM)
            })?;
            partitions.push(Partition { device, mask, context: context as usize });
            context
        }
    };
    // The driver allows no other flag here.
    output(|out| cuGreenCtxStreamCreate(out, context, hipStreamNonBlocking, 0))
}

pub(super) fn of_stream(stream: hipStream_t) -> Result<Option<Vec<u32>>> {
    let partitions = lock(&PARTITIONS);
    if partitions.is_empty() {
        return Ok(None);
    }
    let context = output(|out| cuStreamGetGreenCtx(stream, out))? as usize;
    Ok(partitions.iter().find(|it| it.context == context).map(|it| it.mask.clone()))
}

pub(super) fn destroy_all(device: c_int) {
    for partition in lock(&PARTITIONS).extract_if(.., |it| it.device == device) {
        // After a fault this fails, and the reset that follows frees the context anyway.
        let _ = cuGreenCtxDestroy(partition.context as CUgreenCtx);
    }
}
