//! The library is compiled only where a script uses it, so a mistake in it would otherwise wait for a user.

use std::fmt::Write;

use tickscope::report;
use tickscope::scenario::Scenario;
use tickscope::zquest::library::LIBRARY;

#[test]
fn every_library_function_compiles() {
    let functions: Vec<_> = LIBRARY.sources.iter().flat_map(|source| source.lines()).filter_map(signature).collect();
    assert!(functions.len() > 200, "found only {} functions", functions.len());
    let mut text = String::from("bool never;\nglobal script Active { void run() { if (never) {\n");
    for (name, types) in functions {
        let locals: String = types.iter().enumerate().map(|(index, kind)| format!("{kind} a{index}; ")).collect();
        let arguments: Vec<_> = (0..types.len()).map(|index| format!("a{index}")).collect();
        writeln!(text, "{{ {locals}{name}({}); }}", arguments.join(", ")).unwrap();
    }
    text.push_str("} Trace(1); } }\n");
    let report = report::run(&Scenario { frames: 1, ..Scenario::from_files([("main.zs", text.as_str())]) }).report();
    let messages: Vec<_> = report.diagnostics.iter().map(|one| (one.line, &one.message)).collect();
    assert!(messages.is_empty(), "{messages:#?}");
    assert_eq!(report.log.len(), 1);
}

/// The name and parameter types of the function that starts on this line.
fn signature(line: &str) -> Option<(&str, Vec<&str>)> {
    let (head, rest) = line.split_once('(').filter(|_| line.starts_with(char::is_alphabetic))?;
    let (_, name) = head.split_once(' ').filter(|(_, name)| !name.contains(' '))?;
    let (parameters, _) = rest.split_once(')')?;
    Some((name, parameters.split(',').filter_map(|parameter| parameter.split_whitespace().next()).collect()))
}
