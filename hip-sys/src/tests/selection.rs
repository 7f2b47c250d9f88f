use super::Installation;
use crate::select::{Machine, Vendor, select};
use crate::*;
use std::process::Command;

fn rocm(status: hipError_t) -> Installation {
    Installation::rocm("lib/libamdhip64.so.7", 70_051_831, status, "")
}

fn gpu(installed: Option<&Installation>) -> Vendor {
    Vendor {
        present: true,
        possible: false,
        filtered: false,
        libraries: installed.map(Installation::search).unwrap_or_default(),
    }
}

fn choose(allowed: &str, amd: Vendor, nvidia: Vendor) -> Result<Platform, String> {
    outcome(&Machine { listed: allowed.into(), required: Vec::new(), amd, nvidia })
}

fn outcome(machine: &Machine) -> Result<Platform, String> {
    select(machine).map(|(platform, _)| platform).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(choice: Result<Platform, String>, words: &[&str]) {
    let message = choice.unwrap_err();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn a_working_gpu_comes_first_among_the_allowed() {
    let working = rocm(hipSuccess);
    for (allowed, expected) in
        [("", Platform::Amd), ("cpu, AMD", Platform::Amd), ("nvidia,cpu", Platform::Cpu)]
    {
        assert_eq!(choose(allowed, gpu(Some(&working)), Vendor::default()), Ok(expected));
    }
    assert_eq!(choose("", gpu(Some(&working)), gpu(None)), Ok(Platform::Amd));
}

#[test]
fn without_a_gpu_the_cpu_is_taken_whatever_is_installed() {
    let old = Installation::rocm("lib/libamdhip64.so.5", 50_221_153, hipErrorNoDevice, "");
    let absent = || Vendor { present: false, ..gpu(Some(&old)) };
    assert_eq!(choose("", absent(), Vendor::default()), Ok(Platform::Cpu));
    assert_refused(choose("amd", absent(), Vendor::default()), &["no amd GPU", "ROCm 5.2"]);
}

#[test]
fn a_gpu_that_does_not_work_is_an_error() {
    let none = Vendor::default;
    assert_refused(
        choose("", gpu(None), none()),
        &["amd GPU is present", "libamdhip64.so.6", "HIP_PLATFORM=cpu"],
    );
    assert_refused(
        choose("nvidia,cpu", none(), gpu(None)),
        &["nvidia GPU is present", "libcuda.so.1"],
    );
    assert_refused(choose("", gpu(Some(&rocm(hipErrorNoDevice))), none()), &["/dev/kfd"]);
    assert_eq!(choose("cpu", gpu(None), gpu(None)), Ok(Platform::Cpu));
}

#[test]
fn a_cuda_driver_that_does_not_start_is_an_error() {
    let mismatched = Installation::new(
        "lib/libcuda.so.1",
        r#"int cuDriverGetVersion(int* out) { *out = 13000; return 0; }
           int cuInit(unsigned flags) { return 803; }
           int cuGetErrorString(int status, const char** out) { *out = "wrong module"; return 0; }"#,
    );
    assert_refused(choose("", Vendor::default(), gpu(Some(&mismatched))), &["wrong module", "803"]);
}

#[test]
fn a_program_built_for_one_platform_takes_no_other() {
    let working = rocm(hipSuccess);
    let choose = |listed: &str, required: &[Platform]| {
        let (listed, required, amd) = (listed.into(), required.into(), gpu(Some(&working)));
        outcome(&Machine { listed, required, amd, ..Machine::default() })
    };
    assert_eq!(choose("", &[Platform::Cpu, Platform::Cpu]), Ok(Platform::Cpu));
    assert_refused(choose("", &[Platform::Nvidia]), &["libcuda.so.1", "Build with"]);
    assert_refused(choose("amd", &[Platform::Cpu]), &["for cpu alone", "only amd"]);
    assert_refused(choose("", &[Platform::Amd, Platform::Cpu]), &["for cpu alone", "only amd"]);
}

#[test]
fn hiding_every_gpu_means_the_cpu() {
    let (empty, failing) = (rocm(hipErrorNoDevice), rocm(hipErrorNotInitialized));
    let filtered = |installed| Vendor { filtered: true, ..gpu(Some(installed)) };
    assert_eq!(choose("", filtered(&empty), Vendor::default()), Ok(Platform::Cpu));
    assert_refused(choose("", filtered(&failing), Vendor::default()), &["hipErrorNotInitialized"]);
}

#[test]
fn without_a_platform_every_call_is_an_error_value() {
    if std::env::var("HIP_PLATFORM").as_deref() != Ok("intel") {
        let mut again = Command::new(std::env::current_exe().unwrap());
        let output = again.arg("without_a_platform").env("HIP_PLATFORM", "intel").output().unwrap();
        return assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
    }
    assert_refused(platform().map_err(LoadError::to_string), &["HIP_PLATFORM", "`intel`"]);
    // SAFETY: neither call takes a pointer, and a name is a C string.
    unsafe {
        assert_eq!(hipDeviceSynchronize(), hipErrorInvalidValue);
        assert_eq!(
            std::ffi::CStr::from_ptr(hipGetErrorName(hipErrorNoDevice)),
            c"hipErrorNoDevice"
        );
    }
}
