//! The harness, tested from outside on a fixture suite. It also runs these tests.

mod categories;
mod fixture;
mod isolation;
mod reports;
mod selection;

use hip_harness::Subject;

fn main() -> std::process::ExitCode {
    if std::env::var_os(fixture::SWITCH).is_some() {
        return hip_harness::main::<fixture::Fixture>();
    }
    let describe = || {
        let [platform, device, library] = ["none", "none", "hip-harness"].map(String::from);
        Ok(Subject { platform, device, library, ..Subject::default() })
    };
    let tests = hip_harness::functions![
        categories::select_and_add_arguments,
        categories::exclude_by_gpu_and_sanitizer,
        categories::limit_the_whole_run,
        categories::become_entries_for_ctest,
        categories::name_their_mistakes,
        categories::survive_random_edits,
        isolation::a_bad_end_fails_one_case,
        isolation::a_hang_is_killed_with_its_children,
        isolation::workers_die_with_the_parent,
        isolation::workers_are_reused_until_spoiled,
        isolation::groups_stay_on_one_worker,
        isolation::the_budget_is_shared,
        reports::the_repeat_command_repeats,
        reports::junit_is_well_formed,
        reports::unread_output_ends_quietly,
        selection::filters,
        selection::ignored_cases,
        selection::shards_are_disjoint_and_stable,
        selection::an_empty_run_fails_except_under_cargo,
        selection::bad_options_are_named,
    ];
    hip_harness::run_functions(describe, tests)
}
