//! A fault as one of GitHub Actions' workflow commands, which shows it on its line in a pull request.

use super::faults::Fault;

pub fn annotation(fault: &Fault) -> String {
    let level = if fault.fails { "error" } else { "warning" };
    let position = fault.position.map(|(line, column)| format!(",line={line},col={column}")).unwrap_or_default();
    let (file, title) = (property(&fault.path), property(&format!("Tickscope: {}", fault.rule)));
    format!("::{level} file={file}{position},title={title}::{}", data(&fault.text()))
}

/// A script's text must not be able to begin a command of its own, or to steer a terminal.
fn data(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A").replace(char::is_control, " ")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
