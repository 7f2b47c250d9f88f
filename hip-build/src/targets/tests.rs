use std::fs;

use super::detect::amd_gpus;
use super::{Gpu, Platform, Selection, Target};
use crate::{Env, ErrorKind, Result, Toolchains};

fn ids(targets: impl IntoIterator<Item = Target>) -> String {
    targets.into_iter().map(|target| target.id).collect::<Vec<_>>().join(" ")
}

fn choose(platform: &str, targets: &str, present: &str) -> Result<Selection> {
    let env = Env::default().with("HIP_PLATFORM", platform).with("GPU_TARGETS", targets);
    Selection::choose(&env, |platforms| {
        let present = present.split_whitespace().map(|id| id.parse::<Target>().unwrap());
        let visible = present.filter(|target| platforms.contains(&target.platform));
        Ok(visible.map(|target| Gpu { target, source: "a test".into() }).collect())
    })
}

#[test]
fn the_platform_table() {
    for (platform, targets, present, expected) in [
        ("cpu", "sm_90", "gfx942", "cpu"),
        ("nvidia,cpu", "gfx942;sm_90", "", "sm_90 cpu"),
        ("amd, nvidia", "sm_80", "gfx90a sm_90", "gfx90a sm_80"),
        ("", "gfx942;sm_90", "sm_75", "gfx942 sm_90"),
        ("", "", "gfx942 gfx942 sm_86 sm_90", "gfx942 sm_86 sm_90"),
        ("", "", "", "cpu"),
    ] {
        let selection = choose(platform, targets, present).unwrap();
        assert_eq!(ids(selection.targets), expected);
        let defaulted = [platform, targets, present] == [""; 3];
        let warned = selection.warnings.iter().filter(|text| text.contains("GPU_TARGETS"));
        assert_eq!(warned.count(), usize::from(defaulted));
    }
}

#[test]
fn a_listed_platform_is_never_guessed_or_dropped() {
    let error = choose("amd,cpu", "sm_90", "sm_90").unwrap_err();
    assert!(error.to_string().contains("GPU_TARGETS=gfx942"), "{error}");
    assert_eq!(choose("intel", "", "").unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn rocms_own_variables_name_targets() {
    for (name, value) in [
        ("AMDGPU_TARGETS", "gfx90a;gfx942"),
        ("HCC_AMDGPU_TARGET", "gfx90a,gfx942"),
        ("OFFLOAD_ARCH_STR", "--offload-arch=gfx90a --offload-arch=gfx942"),
    ] {
        let selection = Selection::choose(&Env::default().with(name, value), |_| Ok(vec![]));
        assert_eq!(ids(selection.unwrap().targets), "gfx90a gfx942");
    }
}

#[test]
fn malformed_targets_are_refused() {
    let malformed = "gfx000 gfx9 gfx90a:xnack gfx90a:xnack+:xnack- gfx90a:tgsplit+ gfx-generic 90 \
                     sm_ sm_9 sm_90b sm_+90 sm90 gfx942/../x";
    for id in malformed.split_whitespace() {
        assert_eq!(id.parse::<Target>().unwrap_err().kind(), ErrorKind::Target, "{id}");
    }
    assert!(Target::parse_list(&"sm_90;".repeat(1000)).is_err());
}

#[test]
fn whatever_parses_prints_canonically() {
    let pieces = [
        "gfx",
        "GFX",
        "sm_",
        "compute_",
        "9",
        "90",
        "942",
        "a",
        "f",
        "-4",
        "-generic",
        ":xnack+",
        ":sramecc-",
        ":",
        "é",
        ";",
        " ",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut parsed = 0;
    for _ in 0..50_000 {
        let text: String = (0..random.usize(1..5)).map(|_| pieces[random.usize(..17)]).collect();
        for target in Target::parse_list(&text).unwrap_or_default() {
            assert_eq!(target.id.parse::<Target>().unwrap(), target, "{text}");
            assert_eq!(target.platform == Platform::Amd, target.id.starts_with("gfx"));
            parsed += 1;
        }
    }
    assert!(parsed > 100);
}

#[test]
fn kfd_nodes_are_read_in_numeric_order() {
    let nodes = tempfile::tempdir().unwrap();
    for (node, version) in [(0, 0), (10, 110001), (2, 90010)] {
        let node = nodes.path().join(node.to_string());
        fs::create_dir(&node).unwrap();
        fs::write(node.join("properties"), format!("simd 4\ngfx_target_version {version}\n"))
            .unwrap();
    }
    fs::create_dir(nodes.path().join("3")).unwrap();
    let detect = |version| {
        let toolchains = Toolchains::new(Env::default().with("HSA_OVERRIDE_GFX_VERSION", version));
        amd_gpus(&toolchains, nodes.path()).map(|gpus| ids(gpus.into_iter().map(|gpu| gpu.target)))
    };
    assert_eq!(detect("").unwrap(), "gfx90a gfx1101");
    assert_eq!(detect("10.3.0").unwrap(), "gfx1030 gfx1030");
    assert_eq!(detect("gfx1030").unwrap_err().kind(), ErrorKind::Input);
}
