//! A run's overview as text.

use std::io;

use tickscope::clock::{MILLISECOND, Nanos};
use tickscope::insight::overview::{Cost, Overview};
use tickscope::report::Run;
use tickscope::source::Span;
use tickscope::trace::network::{MachineId, MachineInfo};
use tickscope_base::words::counted;

use crate::output::Printer;

/// Of each list, unless all is asked for.
const MOST_ROWS: usize = 8;
const WIDEST_NAME_COLUMN: usize = 44;

/// Unless it is to be `whole`, lists are cut short, and one machine stands for those that play the same part.
pub fn print(out: &mut Printer, run: &Run, overviews: &[Overview], whole: bool) -> io::Result<()> {
    let part = |info: &MachineInfo| (info.id == MachineId::SERVER, info.has_interface, info.joined_in > 0);
    let (infos, mut parts) = (run.trace().machine_infos(), Vec::new());
    let mut sheet = Sheet { out, run, most_rows: if whole { usize::MAX } else { MOST_ROWS } };
    for overview in overviews {
        let info = &infos[overview.machine.index()];
        if whole || !parts.contains(&part(info)) {
            parts.push(part(info));
            sheet.machine(info, overview)?;
        }
    }
    match overviews.len() - parts.len() {
        0 => Ok(()),
        more => out.line(&format!("--overview also shows {}.\n", counted(more, "other machine"))),
    }
}

struct Sheet<'a> {
    out: &'a mut Printer,
    run: &'a Run,
    most_rows: usize,
}

impl Sheet<'_> {
    fn machine(&mut self, info: &MachineInfo, overview: &Overview) -> io::Result<()> {
        let Overview { start_up, alive, scripts, functions, stand_ins, other_stand_ins, has_left, .. } = overview;
        self.out.line(&format!("Overview of {}{}", info.name, if *has_left { ", which has left" } else { "" }))?;
        let steps = start_up.steps.iter().map(|step| (step.name.to_string(), step.words().into()));
        self.list(&format!("Start-up: {}", start_up.words()), steps.collect())?;

        let waiters = alive.iter().map(|it| {
            let name = if it.count > 1 { format!("{} × {}", it.count, it.name) } else { it.name.to_string() };
            (name, format!("{}{}", it.words, self.at(it.span)))
        });
        let count = counted(alive.iter().map(|it| it.count).sum::<u32>(), "script");
        self.list(&format!("Alive: {count}"), waiters.collect())?;

        let total = milliseconds(scripts.iter().fold(0, |sum: Nanos, it| sum.saturating_add(it.total)));
        let script = |it: &Cost| (it.name.to_string(), format!("{:>11}", milliseconds(it.total)));
        self.list(&format!("Dearest scripts, of {total} in all"), scripts.iter().map(script).collect())?;
        let function =
            |it: &Cost| (it.name.to_string(), format!("{:>11} {:>11}", milliseconds(it.own), milliseconds(it.total)));
        let heading = "Dearest functions, sampled: alone, and with what they call";
        self.list(heading, functions.iter().map(function).collect())?;

        let mattered = stand_ins.iter().map(|it| {
            let more = if it.other_places > 0 { format!(", and {} more", it.other_places) } else { String::new() };
            (it.reliance.stand_in.to_string(), format!("{}{}{more}", it.words(), self.at(it.reliance.span)))
        });
        let heading = format!("Stand-ins that mattered: {} of {}", stand_ins.len(), stand_ins.len() + other_stand_ins);
        self.list(&heading, mattered.collect())?;
        self.out.line("")
    }

    fn list(&mut self, heading: &str, rows: Vec<(String, String)>) -> io::Result<()> {
        let shown = &rows[..rows.len().min(self.most_rows)];
        let Some(longest) = shown.iter().map(|(name, _)| name.chars().count()).max() else { return Ok(()) };
        let width = longest.min(WIDEST_NAME_COLUMN);
        self.out.line(&format!("  {heading}"))?;
        for (name, text) in shown {
            self.out.with_margin("    ", &format!("{name:<width$}  {text}"))?;
        }
        match rows.len() - shown.len() {
            0 => Ok(()),
            more => self.out.line(&format!("    and {more} more (--overview lists all)")),
        }
    }

    fn at(&self, span: Option<Span>) -> String {
        let place = span.map(|span| self.run.sources().place(span));
        place.map(|place| format!(" at {}:{}", place.file, place.line)).unwrap_or_default()
    }
}

fn milliseconds(time: Nanos) -> String {
    format!("{:.2} ms", time as f64 / MILLISECOND as f64)
}
