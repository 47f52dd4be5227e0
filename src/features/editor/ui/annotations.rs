//! What a run says about the lines of a file: its findings and their costs, in the form that the editor takes.

use serde::Serialize;

use crate::features::editor::highlight::Utf16Offsets;
use crate::features::watch::Gutter;
use crate::session::protocol::Problem;
use crate::web::format;

#[derive(Serialize)]
pub struct Finding<'a> {
    from: u32,
    to: u32,
    kind: &'a str,
    evidence: &'a str,
    remedy: &'a str,
    frame: u32,
}

#[derive(Serialize)]
pub struct LineCost {
    line: u32,
    figure: String,
    heat: f64,
    #[serde(rename = "cutOffs")]
    cut_offs: String,
    title: String,
}

pub fn findings<'a>(all: &'a [Problem], path: &str, text: &str) -> Vec<Finding<'a>> {
    let mut offsets = Utf16Offsets::new(text);
    let pack = |problem: &'a Problem| {
        let bytes = &problem.location.as_ref().filter(|location| location.in_project && location.path == path)?.bytes;
        let (kind, evidence) = problem.message.strip_prefix('`')?.split_once("`: ")?;
        let (from, to) = (offsets.of(bytes.start as usize), offsets.of(bytes.end as usize));
        Some(Finding { from, to, kind, evidence, remedy: problem.hint.as_deref().unwrap_or(""), frame: problem.frame })
    };
    all.iter().filter_map(pack).collect()
}

pub fn costs(gutter: &Gutter) -> Vec<LineCost> {
    let dearest = gutter.lines.iter().map(|line| line.cost).max().unwrap_or(0).max(1);
    let saturated = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
    let mut costs = Vec::new();
    for line in &gutter.lines {
        let figure = if gutter.is_time { format::duration(line.cost) } else { short(line.cost) };
        let total = if gutter.is_time { figure.clone() } else { format::plural(saturated(line.cost), "instruction") };
        let (share, runs) = (format::share(line.cost, gutter.whole), format::plural(saturated(line.runs), "time"));
        let mut title = format!("Line {}, up to the playhead\n{total}, {share} of all code\nRan {runs}", line.number);
        let mut cut_offs = String::new();
        if line.cut_offs > 0 {
            title += &format!("\nScripts were cut off here {}", format::plural(line.cut_offs, "time"));
            cut_offs = short(line.cut_offs.into());
        }
        costs.push(LineCost { line: line.number, figure, heat: line.cost as f64 / dearest as f64, cut_offs, title });
    }
    costs
}

/// In four characters or so.
fn short(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..10_000_000 => format!("{}k", number / 1_000),
        _ => format!("{}M", number / 1_000_000),
    }
}
