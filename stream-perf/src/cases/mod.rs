//! The cases. Each times one raw HIP call, and uses `hip-runtime` for everything around it.

mod allocation;
mod creation;
mod ordering;
mod pools;
mod sharing;
mod values;

use crate::bench::Bench;

pub(crate) type CaseFn = fn(&mut Bench) -> anyhow::Result<()>;

/// Each call under test, and its case.
pub(crate) const CASES: &[(&str, CaseFn)] = &[
    ("hipStreamCreate", creation::create),
    ("hipStreamCreateWithFlags", creation::create_with_flags),
    ("hipStreamCreateWithPriority", creation::create_with_priority),
    ("hipStreamDestroy", creation::destroy),
    ("hipDeviceGetStreamPriorityRange", creation::priority_range),
    ("hipStreamGetFlags", creation::get_flags),
    ("hipStreamGetPriority", creation::get_priority),
    ("hipExtStreamCreateWithCUMask", creation::create_with_mask),
    ("hipExtStreamGetCUMask", creation::get_mask),
    ("hipStreamQuery", ordering::query),
    ("hipStreamSynchronize", ordering::synchronize),
    ("hipStreamWaitEvent", ordering::wait_event),
    ("hipStreamAddCallback", ordering::add_callback),
    ("hipStreamWaitValue32", values::wait::<u32>),
    ("hipStreamWaitValue64", values::wait::<u64>),
    ("hipStreamWriteValue32", values::write::<u32>),
    ("hipStreamWriteValue64", values::write::<u64>),
    ("hipMallocAsync", allocation::malloc),
    ("hipFreeAsync", allocation::free),
    ("hipMallocFromPoolAsync", allocation::malloc_from_pool),
    ("hipMemPoolCreate", pools::create),
    ("hipMemPoolDestroy", pools::destroy),
    ("hipMemPoolTrimTo", pools::trim),
    ("hipMemPoolSetAttribute", pools::set_attribute),
    ("hipMemPoolGetAttribute", pools::get_attribute),
    ("hipMemPoolSetAccess", pools::set_access),
    ("hipMemPoolGetAccess", pools::get_access),
    ("hipMemPoolExportToShareableHandle", sharing::export_pool),
    ("hipMemPoolImportFromShareableHandle", sharing::import_pool),
    ("hipMemPoolExportPointer", sharing::export_pointer),
    ("hipMemPoolImportPointer", sharing::import_pointer),
];
