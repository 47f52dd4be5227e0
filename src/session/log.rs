//! The log, as the page lists it: the lines of all machines, in the order in which their frames ran.

use ecow::EcoString;

use super::output::shortened;
use super::protocol::{LogLine, Viewport, Window};
use super::scene::Scene;
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{LogEntry, Trace};

/// Where the turn after the playhead begins.
#[derive(Clone, Copy)]
pub struct Cut {
    pub at: Nanos,
    /// Whose turn it is, if another script may have printed at the same instant.
    pub script: Option<ScriptId>,
}

/// What has been printed by the playhead. Each machine's lines stay in its own trace, and only those on screen are
/// merged.
pub struct Printed<'a> {
    shown: Scene<'a>,
    parts: Vec<Part<'a>>,
}

#[derive(Clone, Copy)]
struct Part<'a> {
    machine: MachineId,
    trace: &'a Trace,
    lines: &'a [LogEntry],
}

/// Orders the frames of different machines. Start-up comes before a first frame that begins at the same instant.
fn rank(trace: &Trace, frame: u32) -> u64 {
    trace.frames()[frame as usize].start * 2 + u64::from(frame > 0)
}

impl Part<'_> {
    fn count_before(self, limit: u64) -> usize {
        self.lines.partition_point(|entry| rank(self.trace, entry.frame) < limit)
    }
}

impl<'a> Printed<'a> {
    /// Within the shown frame that is everything before the `next` turn.
    pub fn by(shown: Scene<'a>, next: Option<Cut>, viewport: &Viewport) -> Self {
        let (run, step) = (shown.run, shown.run.frame());
        let is_before = |entry: &LogEntry, next: Cut| {
            entry.at < next.at || (entry.at == next.at && next.script.is_some_and(|script| script != entry.script))
        };
        let is_midway = next.is_some() || shown.frame + 1 < run.frames_in(shown.machine, step).end;
        let now = (rank(shown.trace, shown.frame), shown.machine);
        let only = viewport.log_machine.filter(|machine| run.trace.machine(*machine).is_some());
        let wanted = run.trace.machines().filter(|(machine, _)| only.is_none_or(|only| only == *machine));
        let parts = wanted.filter_map(|(machine, trace)| {
            let last = run.trace.frame_at(machine, step)?;
            let count = trace.log().partition_point(|entry| match machine == shown.machine {
                true if entry.frame == shown.frame => next.is_none_or(|next| is_before(entry, next)),
                true => entry.frame < shown.frame,
                false => entry.frame <= last && (!is_midway || (rank(trace, entry.frame), machine) < now),
            });
            Some(Part { machine, trace, lines: &trace.log()[..count] })
        });
        Self { shown, parts: parts.filter(|part| !part.lines.is_empty()).collect() }
    }

    pub fn window(&self, viewport: &Viewport) -> Window<LogLine> {
        let (run, newest) = (self.shown.run, u32::MAX - viewport.log.len() as u32..u32::MAX);
        let mut taken = None;
        Window::of(self.total(), if viewport.log_at_end { &newest } else { &viewport.log }, |place| {
            let (part, index) = self.take(taken.get_or_insert_with(|| self.split_at(place)));
            let entry = &part.lines[index];
            LogLine {
                machine: part.machine,
                index: index as u32,
                frame: entry.frame,
                game_time: entry.game_time,
                name: entry.name.clone(),
                family: run.family_on(part.machine, entry.script),
                text: shortened(&entry.text),
                location: run.locate(entry.span),
            }
        })
    }

    pub fn opened_line(&self, viewport: &Viewport) -> Option<(u32, EcoString)> {
        let place = viewport.opened_line.filter(|place| (*place as usize) < self.total())?;
        let (part, index) = self.take(&mut self.split_at(place as usize));
        Some((place, shortened(&part.lines[index].text)))
    }

    fn total(&self) -> usize {
        self.parts.iter().map(|part| part.lines.len()).sum()
    }

    /// How many of the first `count` lines each part has. It bisects for the frame in which the next line was printed.
    fn split_at(&self, count: usize) -> Vec<usize> {
        let before = |limit| self.parts.iter().map(|part| part.count_before(limit)).sum::<usize>();
        let (mut low, mut high) = (0, u64::MAX);
        while high - low > 1 {
            let middle = low.midpoint(high);
            *(if before(middle) <= count { &mut low } else { &mut high }) = middle;
        }
        let mut left = count - before(low);
        let share = |part: &Part| {
            let tied = (part.count_before(high) - part.count_before(low)).min(left);
            left -= tied;
            part.count_before(low) + tied
        };
        self.parts.iter().map(share).collect()
    }

    /// The line that follows those `taken` from each part. There must be one.
    fn take(&self, taken: &mut [usize]) -> (Part<'a>, usize) {
        let heads = self.parts.iter().zip(taken).filter(|(part, taken)| **taken < part.lines.len());
        let first = heads.min_by_key(|(part, taken)| rank(part.trace, part.lines[**taken].frame));
        let (part, taken) = first.expect("no place beyond the total is asked for");
        *taken += 1;
        (*part, *taken - 1)
    }
}
