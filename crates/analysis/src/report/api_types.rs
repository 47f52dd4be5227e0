//! The report and a frame as TypeScript.

use tickscope_api_types::{Declarations, union};
use tickscope_base::diagnostic::Severity;

use super::{HuntReport, Report, ReportFrame};
use crate::insight::findings::Kind;

#[test]
fn api_types_are_up_to_date() {
    let severities = [Severity::Error, Severity::Warning, Severity::Note].map(|it| serde_json::json!(it).to_string());
    Declarations::default()
        .with::<Report>()
        .with::<ReportFrame>()
        .with::<HuntReport>()
        .with_alias("Severity", "How grave a diagnostic is.", &severities.join(" | "))
        .with_alias("FindingKind", "The fault that a finding names.", &union(Kind::ALL.map(Kind::name)))
        .check("report.ts", env!("CARGO_PKG_NAME"));
}
