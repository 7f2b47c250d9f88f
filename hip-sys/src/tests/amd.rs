use super::Installation;
use crate::library::Search;
use crate::*;
use std::ffi::CStr;
use std::ptr::{null, null_mut};

const SO_6: &str = "lib/libamdhip64.so.6";
const ROCM_6_3: i32 = 60_342_134;

/// Fedora's layout (warpfront/hipfire#64).
#[test]
fn finds_a_library_that_has_only_its_versioned_name() {
    let rocm = Installation::rocm("lib64/libamdhip64.so.6", ROCM_6_3, hipSuccess, "");
    let table = amd::load(&rocm.search()).unwrap();
    assert!(table.hipGetDeviceCount.is_some());
    assert!(table.hipMalloc.is_none());
}

/// Ubuntu's HIP 7.1.52801, and one that is still to come (tracel-ai/cubecl-hip-sys#33).
#[test]
fn takes_any_release_of_a_supported_major_version() {
    for version in [70_152_801, 79_999_999] {
        let rocm = Installation::rocm("lib/libamdhip64.so.7", version, hipSuccess, "");
        assert!(amd::load(&rocm.search()).is_ok(), "{version}");
    }
}

/// The symbol without a suffix keeps ROCm 5's layout (ROCm/clr#151).
#[test]
fn properties_come_from_the_symbol_that_matches_the_struct() {
    let both = r#"#include <string.h>
        int hipGetDeviceProperties(char* out, int device) { strcpy(out + 396, "old"); return 0; }
        int hipGetDevicePropertiesR0600(char* out, int device) { strcpy(out + 1160, "gfx942"); return 0; }"#;
    let rocm = Installation::rocm(SO_6, ROCM_6_3, hipSuccess, both);
    let get = amd::load(&rocm.search()).unwrap().hipGetDevicePropertiesR0600.unwrap();
    let mut properties = hipDeviceProp_t::default();
    // SAFETY: the stub writes one short string inside the struct.
    let architecture = unsafe {
        get(&mut properties, 0);
        CStr::from_ptr(properties.gcnArchName.as_ptr())
    };
    assert_eq!(architecture, c"gfx942");
}

#[test]
fn rocm_6_is_given_its_own_memset_node() {
    let add = "struct fill { void* dst; long pitch; int value, size; long width, height; };
        int hipDrvGraphAddMemsetNode(void* n, void* g, void* d, long c, struct fill* it, void* x) {
            return it->pitch * 10000 + it->value * 1000 + it->size * 100 + it->width * 10 + it->height;
        }";
    let rocm = Installation::rocm(SO_6, ROCM_6_3, hipSuccess, add);
    let add = amd::load(&rocm.search()).unwrap().hipDrvGraphAddMemsetNode.unwrap();
    let fill = hipMemsetParams {
        dst: null_mut(),
        pitch: 1,
        value: 2,
        elementSize: 3,
        width: 4,
        height: 5,
    };
    // SAFETY: the stub reads only `fill`.
    assert_eq!(unsafe { add(null_mut(), null_mut(), null(), 0, &fill, null_mut()) }.0, 12345);
}

#[test]
fn other_major_versions_are_refused_by_name() {
    for (path, version, name) in [
        ("lib/libamdhip64.so.5", 50_731_921, "ROCm 5.7"),
        ("lib/libamdhip64.so", 80_000_000, "ROCm 8.0"),
    ] {
        let error =
            amd::load(&Installation::rocm(path, version, hipSuccess, "").search()).err().unwrap();
        assert_eq!(error.code(), hipErrorInsufficientDriver);
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_damaged_library_is_not_taken_for_a_missing_one() {
    let rocm = Installation::new(SO_6, "");
    std::fs::write(rocm.0.path().join(SO_6), "not a library").unwrap();
    assert_eq!(amd::load(&rocm.search()).err().unwrap().code(), hipErrorSharedObjectInitFailed);
    assert_eq!(amd::load(&Search::default()).err().unwrap().code(), hipErrorFileNotFound);
}

#[test]
#[ignore = "needs ROCm 6.3's libamdhip64 under ROCM_PATH, and no AMD GPU"]
fn the_real_library_has_our_symbols_and_no_device() {
    let search = Search::from_environment(Platform::Amd);
    let table = amd::resolve(&search).unwrap();
    let has = |table: &Table, name| !table.address(name).is_null();
    assert!(Table::NAMES.iter().filter(|name| has(&table, name)).count() >= 445);

    // Whatever a portable program can call is there, unless it is ours or came after 6.3.
    let newer = ["hipEventRecordWithFlags", "hipMemsetD2D", "hipExtAddSymbolResolver"];
    let portable = nvidia::table();
    for name in Table::NAMES.iter().filter(|name| name.starts_with("hip") && has(&portable, name)) {
        assert!(has(&table, name) || newer.iter().any(|start| name.starts_with(start)), "{name}");
    }
    assert_eq!(amd::load(&search).err().unwrap().code(), hipErrorNoDevice);
}
