//! A finished comparison, kept so that a reply only copies the part on screen.

use super::pinned::Pinned;
use super::view::{Detail, LOG_PAGE, Look, Section, Strips, Tables};
use crate::session::output::shortened;
use crate::session::protocol::{Family, Location, Window};
use crate::session::run::Run;
use tickscope_analysis::insight::compare::{
    ChangedLine, FamilyRow, Fate, FindingRow, Inputs, LogRow, Plot, Row, Series, Side, align_logs, family_rows,
    finding_rows, measure_rows_of,
};
use tickscope_base::clock::Nanos;

const MOST_ROWS: usize = 100;
const MOST_CHANGED_LINES: usize = 200;

pub struct Comparison {
    pub span: Nanos,
    plots: [Plot; 2],
    choices: Vec<Series>,
    measures: Vec<Row>,
    is_partial: bool,
    counts: [u32; 4],
    inputs: Inputs,
    families: Vec<(FamilyRow, Option<Family>)>,
    findings: Vec<(FindingRow, Option<Location>)>,
    log: Vec<LogRow>,
}

impl Comparison {
    pub fn of(pinned: &Pinned, old: &Side, run: &Run) -> Self {
        let new = Side::of(&run.trace, run.sources(), old.until);
        let inputs = Inputs::between(&pinned.scenario, &run.scenario);
        let (families, findings) = (family_rows(old, &new, &inputs), finding_rows(old, &new, &inputs));
        let log = align_logs((&pinned.trace, old.last_frame), (&run.trace, new.last_frame));
        let coloured = |row: FamilyRow| {
            let family = row.script.map(|script| run.family_on(row.machine, script));
            (row, family)
        };
        let located = |row: FindingRow| {
            let location = run.locate(Some(row.span).filter(|_| row.fate != Fate::Went));
            (row, location)
        };
        let has_values = |series: &Series| old.plot.peak(*series).max(new.plot.peak(*series)) > 0;
        Self {
            span: old.until,
            choices: Series::of(run.scenario.engine).iter().copied().filter(has_values).collect(),
            measures: measure_rows_of(old, &new, run.scenario.engine),
            is_partial: old.is_partial_beside(&new),
            counts: [inputs.count(), families.len(), findings.len(), log.len()].map(|count| count as u32),
            inputs: abridged(inputs),
            families: families.into_iter().take(MOST_ROWS).map(coloured).collect(),
            findings: findings.into_iter().take(MOST_ROWS).map(located).collect(),
            log,
            plots: [old.plot.clone(), new.plot],
        }
    }

    pub fn strips(&self, look: &Look) -> Strips {
        let [old, new] = &self.plots;
        let differing = self.choices.iter().copied().find(|&series| old.values(series) != new.values(series));
        let chosen = look.series.filter(|series| self.choices.contains(series));
        let series = chosen.or(differing).or(self.choices.first().copied()).unwrap_or(Series::FrameLength);
        let peaks = [old.peak(series), new.peak(series)];
        let top = peaks[0].max(peaks[1]).max(1) as f64;
        let heights = |plot: &Plot| {
            let reached = plot.values(series).iter().take(plot.frames.len());
            reached.map(|&value| libm::ceil(value as f64 / top * 100.0) as u8).collect()
        };
        Strips {
            span: self.span,
            series,
            choices: self.choices.clone(),
            peaks,
            heights: [heights(old), heights(new)],
            printed: [old.printed.clone(), new.printed.clone()],
            frames: new.frames.clone(),
        }
    }

    pub fn tables(&self, look: &Look) -> Tables {
        let detail = match look.section {
            Section::Changes => Detail::Changes(self.inputs.clone()),
            Section::Scripts => Detail::Scripts(self.families.clone()),
            Section::Findings => Detail::Findings(self.findings.clone()),
            Section::Log => {
                let total = self.log.len() as u32;
                let first = look.log_page.min(total.saturating_sub(1) / LOG_PAGE) * LOG_PAGE;
                let items = self.log.iter().skip(first as usize).take(LOG_PAGE as usize).cloned().collect();
                Detail::Log(Window { total, first, items })
            }
        };
        Tables { measures: self.measures.clone(), is_partial: self.is_partial, counts: self.counts, detail }
    }
}

/// Files keep their counts of added and removed lines, so the page can say how many are left out.
fn abridged(mut inputs: Inputs) -> Inputs {
    let mut room = MOST_CHANGED_LINES;
    let mut cut = |lines: &mut Vec<ChangedLine>| {
        lines.truncate(room);
        lines.iter_mut().for_each(|line| line.text = shortened(&line.text));
        room -= lines.len();
    };
    inputs.files.truncate(MOST_ROWS);
    inputs.files.iter_mut().for_each(|file| cut(&mut file.lines));
    inputs.actions.truncate(MOST_ROWS);
    inputs
}
