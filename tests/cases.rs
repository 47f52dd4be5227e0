//! Runs every case in `tests/cases/*.toml`. `cargo test --test cases -- WORDS` runs those with WORDS in their name.
//!
//! A `[[case]]` is a scenario without its `version`, plus a `name` and the fields of [`Expected`]. Those of `hunt.toml`
//! are hunted, as that file says.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;
use serde_json::{Map, Value};
use tickscope::diagnostic::Severity;
use tickscope::insight::hunt;
use tickscope::report::{self, Report};
use tickscope::scenario::Scenario;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaseFile {
    case: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
    #[serde(flatten)]
    expected: Expected,
    /// Every other key, so a misspelt expectation fails as an unknown key.
    #[serde(flatten)]
    scenario: Map<String, Value>,
}

/// What is absent is not compared, except that there must be no errors.
#[derive(Default, PartialEq, Deserialize)]
struct Expected {
    /// The text of every log entry, in order.
    log: Option<Vec<String>>,
    /// The same for each machine that prints, by its name.
    logs: Option<BTreeMap<String, Vec<String>>>,
    /// The frame of each of those entries.
    at: Option<Vec<u32>>,
    /// The frame in which the run ends.
    ends: Option<u32>,
    /// For each error in order, a part of `file:line: message (xCOUNT)` in any letter case.
    #[serde(default)]
    errors: Vec<String>,
    warnings: Option<Vec<String>>,
    notes: Option<Vec<String>>,
    /// Every finding, as `kind file:line`.
    findings: Option<Vec<String>>,
    /// The kind of the first fault that a hunt finds.
    breaks: Option<String>,
}

fn main() -> ExitCode {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort();
    let trials = paths.iter().flat_map(|path| trials_in(path)).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trials_in(path: &Path) -> Vec<Trial> {
    let topic = path.file_stem().unwrap().to_string_lossy();
    match toml::from_str::<CaseFile>(&fs::read_to_string(path).unwrap()) {
        Ok(file) => {
            let check = if topic == "hunt" { check_hunt } else { check };
            file.case
                .into_iter()
                .map(|case| Trial::test(format!("{topic}: {}", case.name), move || check(case)))
                .collect()
        }
        Err(error) => vec![Trial::test(topic, || Err(error.into()))],
    }
}

fn check(Case { expected, mut scenario, .. }: Case) -> Result<(), Failed> {
    scenario.insert("version".into(), 1.into());
    let report = report::run(&Scenario::from_json(&serde_json::to_string(&scenario)?)?).report();
    if expected == Expected::default() {
        return Err("this case expects nothing".into());
    }
    let mut logs = BTreeMap::<_, Vec<_>>::new();
    for entry in &report.log {
        logs.entry(entry.machine.clone().unwrap_or_default()).or_default().push(entry.text.to_string());
    }
    let faults = [
        compare("logs", expected.logs, logs),
        compare("log", expected.log, report.log.iter().map(|entry| entry.text.to_string()).collect()),
        compare("at", expected.at, report.log.iter().map(|entry| entry.frame).collect()),
        compare(
            "findings",
            expected.findings,
            report.findings.iter().map(|it| format!("{} {}:{}", it.kind, it.file, it.line)).collect(),
        ),
        compare("ends", expected.ends, report.frames),
        compare_diagnostics(&report, Severity::Error, Some(expected.errors)),
        compare_diagnostics(&report, Severity::Warning, expected.warnings),
        compare_diagnostics(&report, Severity::Note, expected.notes),
    ];
    let faults: String = faults.into_iter().flatten().collect();
    if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
}

fn check_hunt(Case { expected, mut scenario, .. }: Case) -> Result<(), Failed> {
    scenario.insert("version".into(), 1.into());
    let json = serde_json::to_string(&scenario)?;
    let twin = |side: usize| {
        let mut parts = json.split("<<");
        let start = parts.next().unwrap().to_owned();
        let chosen = parts.map(|part| part.split_once(">>").unwrap());
        chosen.fold(start, |text, (choice, rest)| text + choice.split("||").nth(side).unwrap() + rest)
    };
    let outcome = |scenario: &Scenario| {
        let report = report::run(scenario).report();
        let faults =
            report.diagnostics.iter().filter(|it| it.severity != Severity::Note).map(|it| it.message.to_string());
        let faults: Vec<_> = faults.chain(report.findings.iter().map(|it| it.kind.to_owned())).collect();
        (faults, report.log.iter().map(|entry| entry.text.clone()).collect::<Vec<_>>())
    };
    for (side, wanted) in
        [(0, expected.breaks.as_deref()), (1, None)].into_iter().skip(expected.breaks.is_none().into())
    {
        let scenario = Scenario::from_json(&twin(side))?;
        let (plain, results) = (outcome(&scenario), hunt::run(&scenario, Default::default())?);
        let first = results.breaks.first();
        if !plain.0.is_empty() || first.map(|it| it.fault.kind.as_str()) != wanted {
            return Err(format!("side {side} has {:?}, and wanted {wanted:?}; got {:#?}", plain.0, first).into());
        }
        if first.is_some_and(|it| outcome(&Scenario::from_json(&it.witness(&scenario).to_json()).unwrap()) == plain) {
            return Err("the witness ends as the plain run does".into());
        }
    }
    Ok(())
}

fn compare<T: PartialEq + std::fmt::Debug>(what: &str, wanted: Option<T>, got: T) -> Option<String> {
    wanted.filter(|wanted| *wanted != got).map(|wanted| format!("{what}:\n  wanted {wanted:?}\n  got    {got:?}\n"))
}

fn compare_diagnostics(report: &Report, severity: Severity, fragments: Option<Vec<String>>) -> Option<String> {
    let got: Vec<_> = (report.diagnostics.iter().filter(|diagnostic| diagnostic.severity == severity))
        .map(|one| {
            let (file, line) = (one.file.as_deref().unwrap_or_default(), one.line.unwrap_or_default());
            format!("{file}:{line}: {} (x{})", one.message, one.count)
        })
        .collect();
    let all_found = |fragments: &Vec<String>| {
        let found = |(fragment, text): (&String, &String)| text.to_lowercase().contains(&fragment.to_lowercase());
        fragments.len() == got.len() && fragments.iter().zip(&got).all(found)
    };
    compare(&format!("{severity:?}s").to_lowercase(), fragments.filter(|fragments| !all_found(fragments)), got.clone())
}
