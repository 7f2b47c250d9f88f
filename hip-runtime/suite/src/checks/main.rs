//! Checks `hip-runtime` on whichever device this process finds.

mod buffers;
mod fixtures;
mod graphs;
mod heap;
mod launches;
mod ownership;
mod programs;
mod sharing;
mod stress;

mod kernels {
    hip_runtime::include_kernels!("kernels");
}

use hip_harness::{Subject, functions};
use hip_runtime::Device;
// The benchmark uses it, but `cargo test` would warn that nothing does.
#[cfg(test)]
use stream_perf_report as _;

fn describe() -> anyhow::Result<Subject> {
    let device = Device::new(0)?;
    Ok(Subject {
        platform: device.platform().to_string(),
        device: device.name().into(),
        architecture: device.architecture().into(),
        library: concat!("hip-runtime ", env!("CARGO_PKG_VERSION")).into(),
    })
}

fn main() -> std::process::ExitCode {
    // SAFETY: there is no other thread yet.
    unsafe { std::env::set_var("HIP_CPU_DEVICES", "2") };
    let checks = functions![
        stress::a_million_operations_on_shared_streams,
        stress::create_and_drop_cycles_leak_nothing,
        buffers::slices_select_the_right_elements,
        buffers::fills_suit_any_size_and_alignment,
        buffers::casts_check_size_and_alignment,
        buffers::empty_buffers_work_everywhere,
        buffers::bad_lengths_are_explained,
        buffers::running_out_of_memory_is_survived,
        buffers::reused_memory_is_zeroed,
        buffers::the_default_pool_keeps_freed_memory,
        buffers::pools_account_for_their_buffers,
        buffers::copies_reach_another_device,
        launches::grids_have_dimensions_and_optional_pointers,
        launches::shared_memory_needs_no_opt_in,
        launches::cooperative_blocks_wait_for_each_other,
        launches::refused_launches_are_explained,
        launches::variables_are_typed,
        launches::a_launch_allocates_nothing,
        launches::events_order_and_time_work,
        launches::priorities_are_clamped,
        launches::a_callback_cannot_start_a_copy_that_it_cannot_await,
        launches::a_callback_may_panic,
        ownership::another_stream_is_refused,
        ownership::hand_over_follows_queued_work,
        ownership::a_copy_to_another_stream_is_a_snapshot,
        ownership::a_dropped_buffer_outlasts_queued_work,
        ownership::a_dropped_module_outlasts_its_kernels,
        ownership::pinned_memory_waits_for_its_copies,
        ownership::a_borrowed_pinned_source_is_copied_at_once,
        ownership::forgetting_only_leaks,
        graphs::replays_see_new_contents,
        graphs::a_graph_keeps_its_buffers_and_modules,
        graphs::a_recorded_buffer_stays_on_its_stream,
        graphs::what_cannot_be_recorded_is_refused,
        graphs::an_abandoned_capture_leaves_no_trace,
        graphs::other_threads_are_not_recorded,
        programs::headers_macros_and_exports_reach_the_module,
        programs::mistakes_come_with_the_compilers_log,
        sharing::cudarc_lends_a_stream_and_a_buffer,
        sharing::cudarc_borrows_a_stream_and_a_buffer,
        sharing::raw_handles_are_only_borrowed,
    ];
    hip_harness::run_functions(describe, checks)
}
