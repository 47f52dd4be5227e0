//! The library is compiled only where a script uses it, so a mistake in it would otherwise wait for a user.

use tickscope::report;
use tickscope::scenario::Scenario;
use tickscope_zquest::library::LIBRARY;
use tickscope_zscript::check_library;

#[test]
fn every_library_function_compiles() {
    let messages: Vec<_> = check_library(&LIBRARY).into_iter().map(|mistake| mistake.message).collect();
    assert!(messages.is_empty(), "{messages:#?}");
}

#[test]
fn a_name_from_a_header_that_is_not_built_in_says_which() {
    for (statement, header) in [("Ghost_Waitframe();", "`ghost.zh`"), ("Trace(TANGO_SLOT_ANY);", "`tango.zh`")] {
        let text = format!("ffc script A {{ void run() {{ {statement} }} }}");
        let report = report::run(&Scenario::from_files([("main.zs", text.as_str())])).report();
        let hint = report.diagnostics[0].hint.as_deref().unwrap_or_default();
        assert!(hint.contains(header), "{hint}");
    }
}
