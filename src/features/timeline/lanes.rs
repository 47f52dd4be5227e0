//! Which lanes there are, and the turns and waits in each.

use ecow::EcoString;

use super::{Bar, Gap, Lane, Sheet, Wait};
use crate::session::output::shortened;
use crate::session::protocol::Family;
use tickscope_analysis::insight::timeline::{Entry, Index, Track};
use tickscope_base::ScriptId;
use tickscope_base::clock::Nanos;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{Clock, Sleep, Trace, TurnEnd};

/// In pixels.
const NARROWEST_GAP: Nanos = 4;
/// In pixels.
const WIDEST_COLUMN: Nanos = 4;
const NARROWEST_NAME: Nanos = 28;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Row {
    /// A machine whose lanes follow it. A run on one machine has none.
    Machine,
    Family(Family),
    /// A family whose scripts follow it.
    Heading(Family),
    Script(ScriptId),
}

pub(super) fn rows(indexes: &[Index], expanded: &[Family]) -> Vec<(MachineId, Row)> {
    let mut rows = Vec::new();
    for (machine, index) in (0..).map(MachineId).zip(indexes) {
        rows.extend((indexes.len() > 1).then_some((machine, Row::Machine)));
        for (family, kin) in (0..).map(Family).zip(index.families()) {
            if kin.members.len() > 1 && expanded.contains(&family) {
                rows.push((machine, Row::Heading(family)));
                rows.extend(kin.members.iter().map(|script| (machine, Row::Script(*script))));
            } else if !kin.members.is_empty() {
                rows.push((machine, Row::Family(family)));
            }
        }
    }
    rows
}

impl<'a> Sheet<'a> {
    pub(super) fn track(&self, row: Row) -> &'a Track {
        static NO_TURNS: Track = Track::EMPTY;
        match row {
            Row::Machine => &NO_TURNS,
            Row::Family(family) | Row::Heading(family) => &self.index.families()[family.0 as usize].track,
            Row::Script(script) => self.index.script(script),
        }
    }

    pub(super) fn lane(&self, row: Row) -> Lane {
        let (trace, track, scale) = (self.trace, self.track(row), self.scale);
        let (name, family, scripts) = match row {
            Row::Machine => {
                let name = self.run.trace.machine_name(self.machine).unwrap_or_default();
                (name.to_string().into(), Family::default(), 0)
            }
            Row::Family(family) | Row::Heading(family) => {
                let members = &self.index.families()[family.0 as usize].members;
                (shared_name(trace, members), family, members.len() as u32)
            }
            Row::Script(script) => (shortened(trace.name_of(script)), self.run.family_on(self.machine, script), 0),
        };
        let earlier = track.count_before(scale.shown.start);
        let turns = (track.count_before(scale.shown.end()) - earlier) as u32;
        // In a crowd the shade of each pixel is noise, and painting it all would slow every zoom.
        let column = scale.column() * Nanos::from(1 + turns / scale.width).min(WIDEST_COLUMN);
        let mut lane = Lane {
            is_machine: row == Row::Machine,
            name,
            family,
            scripts,
            turns,
            bars: Vec::new(),
            names: Vec::new(),
            gaps: Vec::new(),
        };
        if scripts <= 1 && earlier > 0 {
            self.add_gaps(track, earlier - 1, &mut lane.gaps);
        }
        let mut joins_at = None;
        for clump in track.clumps(scale.shown, column) {
            if clump.entries.len() == 1 && clump.work >= column {
                if clump.work / column >= NARROWEST_NAME {
                    let script = track.entries()[clump.entries.start].turn(trace).script;
                    lane.names.push((lane.bars.len() as u32, shortened(trace.name_of(script))));
                }
                lane.bars.push(Bar { across: scale.across(clump.start, clump.end), shade: 3 });
                joins_at = None;
            } else {
                let start = clump.start / column * column;
                let shade = [256, 32, 4].iter().filter(|&&part| clump.work >= column / part).count() as u8;
                match lane.bars.last_mut().filter(|last| joins_at == Some(start) && last.shade == shade) {
                    Some(last) => last.across[1] = scale.x(start + column),
                    None => lane.bars.push(Bar { across: scale.across(start, start + column), shade }),
                }
                joins_at = Some(start + column);
            }
            if scripts <= 1 && clump.entries.end > earlier {
                self.add_gaps(track, clump.entries.end - 1, &mut lane.gaps);
            }
        }
        // Shades tell crowds apart. Among a few turns, a pale pixel would only be missed.
        if lane.turns < scale.width / 16 {
            lane.bars.iter_mut().for_each(|bar| bar.shade = 3);
        }
        lane
    }

    /// The wait after one of a script's turns. It lasts to the next, or as far as the run has gone.
    fn add_gaps(&self, track: &Track, entry: usize, gaps: &mut Vec<Gap>) {
        let (trace, next) = (self.trace, track.entries().get(entry + 1).copied());
        let (entry, to) = (track.entries()[entry], next.map_or(self.end, |next| next.start));
        if to.saturating_sub(entry.start) < NARROWEST_GAP * self.scale.column() {
            return;
        }
        let turn = entry.turn(trace);
        let from = turn.start + turn.length;
        let mut add = |from: Nanos, to: Nanos, wait| {
            if from < to {
                gaps.push(Gap { across: self.scale.across(from, to), wait });
            }
        };
        match turn.end {
            TurnEnd::Slept(sleep) => {
                let due = due_time(trace, sleep).max(from).min(to);
                add(from, due, Wait::Asleep(sleep.asked));
                add(due, to, Wait::Late(next.map_or(to - due, |next| lateness(trace, sleep, next))));
            }
            TurnEnd::CutOff | TurnEnd::Waiting | TurnEnd::StillAsleep => add(from, to, Wait::ForTurn),
            TurnEnd::Finished | TurnEnd::Terminated | TurnEnd::Failed => {}
        }
    }
}

/// How far past its deadline the sleep's own clock was at this turn.
pub(super) fn lateness(trace: &Trace, sleep: Sleep, woke: Entry) -> Nanos {
    let now = if sleep.clock == Clock::Game { trace.frames()[woke.frame as usize].game_time } else { woke.start };
    now.saturating_sub(sleep.deadline)
}

/// The real time of a deadline. Game time moves only between frames, so it is measured back from the frame that passed it.
fn due_time(trace: &Trace, sleep: Sleep) -> Nanos {
    if sleep.clock == Clock::Real {
        return sleep.deadline;
    }
    let frames = trace.frames();
    let passed = frames.get(frames.partition_point(|frame| frame.game_time < sleep.deadline));
    passed.map_or(Nanos::MAX, |frame| frame.start.saturating_sub(frame.game_time - sleep.deadline))
}

/// "busy" for "busy 1" and "busy 2". Scripts with unlike names go by the one that they were created with.
fn shared_name(trace: &Trace, members: &[ScriptId]) -> EcoString {
    let stem = |script: ScriptId| trace.name_of(script).trim_end_matches(|c: char| !c.is_alphabetic());
    match *members {
        [] => EcoString::new(),
        [one, other, ..] if trace.name_of(one) != trace.name_of(other) => {
            let is_numbered = stem(one) == stem(other) && !stem(one).is_empty();
            shortened(&if is_numbered { stem(one).into() } else { trace.scripts()[one.0 as usize].name.clone() })
        }
        [one, ..] => shortened(trace.name_of(one)),
    }
}
