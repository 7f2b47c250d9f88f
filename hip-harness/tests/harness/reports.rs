use hip_harness::Outcome;
use quick_xml::events::Event;

use crate::fixture::Folder;

pub(crate) fn the_repeat_command_repeats() -> Outcome {
    let folder = Folder::new();
    let first = folder.run(r#"./fixture -vv --cases pass "fail/it's \$HOME" --junit out.xml"#);
    let again = folder
        .run(first.after("repeat with: "))
        .expect(101, &["0 passed; 1 failed", "verbosity 2"]);
    assert_eq!(first.after("seed "), again.after("seed "));
    assert!(folder.read("out.xml").contains(r#"tests="2""#));
    Ok(())
}

pub(crate) fn unread_output_ends_quietly() -> Outcome {
    assert_eq!(
        Folder::new().run("./fixture --cases large,exclusive | head -1").text.lines().count(),
        1
    );
    Ok(())
}

pub(crate) fn junit_is_well_formed() -> Outcome {
    let folder = Folder::new();
    folder.run("./fixture --cases 'pass/<&>,fail,ignore' --gtest_repeat=2 --gtest_output=xml:new/");
    let xml = folder.read("new/fixture.xml");
    assert!(xml.contains(r#"tests="6" failures="2" skipped="2""#) && !xml.contains('\x1b'));

    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut names = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) if tag.name().0 == "testcase" => {
                let name = tag.try_get_attribute("name")?.unwrap();
                names.push(name.normalized_value(quick_xml::XmlVersion::Implicit1_0)?.into_owned());
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(names, ["pass/<&>", "fail", "ignore"].repeat(2));
    Ok(())
}
