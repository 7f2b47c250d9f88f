//! Which targets' code a device can run.

/// The processors that each of AMD's generic targets covers.
const GENERIC: [(&str, &str); 6] = [
    ("gfx9-generic", "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c"),
    ("gfx9-4-generic", "gfx942 gfx950"),
    ("gfx10-1-generic", "gfx1010 gfx1011 gfx1012 gfx1013"),
    ("gfx10-3-generic", "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036"),
    ("gfx11-generic", "gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153"),
    ("gfx12-generic", "gfx1200 gfx1201"),
];

/// The closest fit among `targets` for a device of this `architecture`.
pub(super) fn best<'a>(targets: &[&'a str], architecture: &str) -> Option<&'a str> {
    let fit = |target| match architecture.strip_prefix("sm_") {
        Some(capability) => nvidia_fit(target, capability.parse().ok()?),
        None => amd_fit(target, architecture),
    };
    targets
        .iter()
        .filter_map(|&target| Some((fit(target)?, target)))
        .max()
        .map(|(_, target)| target)
}

/// Native code runs within its major version, PTX on anything newer, and `a` on one chip alone.
fn nvidia_fit(target: &str, device: usize) -> Option<[usize; 3]> {
    let (form, version) = target.split_once('_')?;
    let digits = version.trim_end_matches(['a', 'f']);
    let (built, native): (usize, _) = (digits.parse().ok()?, form == "sm");
    let same_major = built / 10 == device / 10;
    let (runs, specific) = match &version[digits.len()..] {
        "a" => (built == device, 2),
        "f" => (same_major, 1),
        _ => (same_major || !native, 0),
    };
    (runs && built <= device).then_some([native.into(), built, specific])
}

/// A feature that the target leaves out matches either setting. `cpu` matches itself here too.
fn amd_fit(target: &str, device: &str) -> Option<[usize; 3]> {
    let (mut wanted, mut present) = (target.split(':'), device.split(':'));
    let (built, processor) = (wanted.next()?, present.next()?);
    let covers = |&(generic, members): &(&str, &str)| {
        generic == built && members.split(' ').any(|m| m == processor)
    };
    let runs = (built == processor || GENERIC.iter().any(covers))
        && wanted.clone().all(|feature| present.clone().any(|has| has == feature));
    runs.then_some([(built == processor).into(), wanted.count(), 0])
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_closest_target_that_runs_is_chosen() {
        for (built, device, expected) in [
            ("sm_80 sm_86 compute_86 cpu", "sm_89", Some("sm_86")),
            ("sm_80 sm_86 compute_86 cpu", "sm_90", Some("compute_86")),
            ("sm_80 sm_86 compute_86 cpu", "sm_75", None),
            ("sm_90 sm_90a compute_90", "sm_90", Some("sm_90a")),
            ("sm_100a sm_100f", "sm_103", Some("sm_100f")),
            ("sm_90a", "sm_100", None),
            ("gfx90a gfx90a:xnack+ gfx90a:xnack-", "gfx90a:sramecc+:xnack-", Some("gfx90a:xnack-")),
            ("gfx90a:xnack+ gfx9-generic cpu", "gfx90a:sramecc+:xnack-", None),
            ("gfx11-generic gfx1100", "gfx1100", Some("gfx1100")),
            ("gfx11-generic gfx1100", "gfx1151", Some("gfx11-generic")),
            ("gfx942 sm_90 cpu", "cpu", Some("cpu")),
            ("gfx942 sm_90", "cpu", None),
        ] {
            let targets: Vec<_> = built.split(' ').collect();
            assert_eq!(super::best(&targets, device), expected, "{built} on {device}");
        }
    }
}
