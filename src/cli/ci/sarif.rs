//! Faults as a SARIF 2.1.0 log.

use std::io::{self, Write};

use indexmap::IndexSet;
use serde_json::{Value, json};
use tickscope::insight::findings::Kind;

use super::Gate;
use super::faults::Fault;
use crate::Status;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// `status` is the command's, apart from these faults.
pub fn write(mut out: impl Write, gate: &Gate, status: Status) -> io::Result<()> {
    let mut rules = IndexSet::new();
    let has_baseline = gate.options.baseline.is_some();
    let results: Vec<_> =
        gate.faults.iter().map(|fault| result(fault, rules.insert_full(fault.rule.as_str()).0, has_baseline)).collect();
    let rules: Vec<_> = rules.into_iter().map(rule).collect();
    let run = json!({
        "tool": { "driver": { "name": "Tickscope", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        // Uploads in one category replace each other, so each command has its own.
        "automationDetails": { "id": format!("tickscope {}/", gate.name) },
        "invocations": [{ "executionSuccessful": status <= Status::ScriptErrors }],
        "columnKind": "unicodeCodePoints",
        "results": results,
    });
    serde_json::to_writer_pretty(&mut out, &json!({ "$schema": SCHEMA, "version": "2.1.0", "runs": [run] }))?;
    writeln!(out)
}

fn result(fault: &Fault, rule_index: usize, has_baseline: bool) -> Value {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    let uri: String = fault
        .path
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") })
        .collect();
    // GitHub shows no result that lacks a line.
    let (line, column) = fault.position.unwrap_or((1, 1));
    let location = json!({
        "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
        "region": { "startLine": line, "startColumn": column },
    });
    let mut result = json!({
        "ruleId": fault.rule,
        "ruleIndex": rule_index,
        "level": if fault.fails && !fault.is_known { "error" } else { "warning" },
        "message": { "text": fault.text() },
        "locations": [{ "physicalLocation": location }],
        "partialFingerprints": { "tickscope/v1": fault.fingerprint() },
    });
    if has_baseline {
        result["baselineState"] = json!(if fault.is_known { "unchanged" } else { "new" });
    }
    result
}

fn rule(id: &str) -> Value {
    let (summary, help): (String, _) = match id {
        "error" => ("A script has an error".into(), "The result's message says what is wrong."),
        "warning" => ("A script may not do what it means to".into(), "The result's message says what is wrong."),
        "value" => ("A final value depends on the schedule".into(), Kind::Race.remedy()),
        _ => {
            let kind = Kind::ALL.into_iter().find(|kind| kind.name() == id);
            (format!("Timing fault: {id}"), kind.map_or("", Kind::remedy))
        }
    };
    json!({ "id": id, "shortDescription": { "text": summary }, "fullDescription": { "text": summary }, "help": { "text": help } })
}
