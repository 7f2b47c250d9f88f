use crate::*;
use std::collections::BTreeMap;
use std::path::Path;

/// Lists the functions of each header by the tables that have them.
fn page(headers: &Path) -> String {
    let tables = [nvidia::table(), cpu::table().unwrap()];
    let mut topics = BTreeMap::new();
    for entry in std::fs::read_dir(headers).unwrap() {
        let path = entry.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        let topic = path.file_name().unwrap().to_str().unwrap().to_owned();
        for &name in Table::NAMES.iter().filter(|name| text.contains(&format!(" {name}("))) {
            let lacks = tables.each_ref().map(|table| table.address(name).is_null());
            topics.entry((topic.clone(), lacks)).or_insert_with(Vec::new).push(name);
        }
    }

    let count = |has: &dyn Fn([bool; 2]) -> bool| -> usize {
        topics.iter().filter(|((_, lacks), _)| has(*lacks)).map(|(_, names)| names.len()).sum()
    };
    let mut page = format!(
        "# Functions by platform\n\n\
         Generated from the function tables by `UPDATE_DOCS=1 cargo test -p hip-sys --lib coverage`.\n\n\
         The header declares {} functions: NVIDIA has {} and the CPU {}. The rest return \
         `hipErrorNotSupported`. On AMD a function works if the installed ROCm has it. \
         [hip-sys.md](hip-sys.md) says where behaviour differs.\n\n\
         | Header | NVIDIA | CPU | Functions |\n|---|---|---|---|\n",
        count(&|_| true),
        count(&|lacks| !lacks[0]),
        count(&|lacks| !lacks[1]),
    );
    for ((topic, lacks), names) in &topics {
        let [nvidia, cpu] = lacks.map(|lacks| if lacks { "no" } else { "yes" });
        page += &format!("| `{topic}` | {nvidia} | {cpu} | {} |\n", names.join(", "));
    }
    page
}

#[test]
fn the_coverage_page_is_current() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (page, path) =
        (page(&root.join("hip-build/include/api/hip/api")), root.join("docs/functions.md"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let current = std::fs::read_to_string(path).unwrap() == page;
    assert!(current, "run `UPDATE_DOCS=1 cargo test -p hip-sys --lib coverage`");
}
