//! The turn that is pointed at or selected.

use super::lanes::{Row, lateness};
use super::{Pick, Sheet, Slice};
use crate::session::output::shortened;
use tickscope_analysis::insight::timeline::{Entry, Stretch};
use tickscope_base::clock::Nanos;
use tickscope_model::trace::TurnEnd;

impl Sheet<'_> {
    /// `stops` are those of `playhead_frame`.
    pub(super) fn slice(&self, pick: Pick, playhead_frame: u32, playhead: Nanos, stops: &[Stretch]) -> Option<Slice> {
        let (trace, entry) = (&self.run.trace, self.find(pick, playhead)?);
        let turn = entry.turn(trace);
        let (script, family) = (turn.script, self.run.family(turn.script));
        let row = self.rows.iter().position(|row| *row == Row::Script(script) || *row == Row::Family(family))?;
        let step = |row: Row, by: isize| {
            let track = self.track(row);
            track.entries().get(track.position(entry.frame, entry.place).checked_add_signed(by)?).copied()
        };
        let nearest = |row: &Row| match row {
            Row::Heading(_) => None,
            _ => Some(self.track(*row).nearest(turn.start)?.0),
        };
        let neighbours = [
            step(self.rows[row], -1),
            step(self.rows[row], 1),
            self.rows[..row].iter().rev().find_map(nearest),
            self.rows[row + 1..].iter().find_map(nearest),
        ];
        let woke = match step(Row::Script(script), -1).map(|last| last.turn(trace).end) {
            Some(TurnEnd::Slept(sleep)) if turn.end != TurnEnd::Terminated => {
                Some((sleep.asked, lateness(trace, sleep, entry)))
            }
            _ => None,
        };
        Some(Slice {
            pick: self.pick(entry),
            script,
            name: shortened(trace.name_of(script)),
            family,
            row: row as u32,
            frame: entry.frame,
            time: Stretch { start: turn.start, length: turn.length },
            end: turn.end,
            woke,
            location: self.run.locate(turn.span),
            stop: self.stop(entry, stops).filter(|_| entry.frame == playhead_frame),
            neighbours: neighbours.map(|entry| entry.map(|entry| self.pick(entry))),
        })
    }

    fn find(&self, pick: Pick, playhead: Nanos) -> Option<Entry> {
        match pick {
            Pick::Near { row, time, reach } => {
                let (entry, distance) = self.track(*self.rows.get(row as usize)?).nearest(time)?;
                (distance <= reach).then_some(entry)
            }
            Pick::AtPlayhead => {
                let nearest = self.index.families().iter().filter_map(|kin| kin.track.nearest(playhead));
                Some(nearest.min_by_key(|(entry, distance)| (*distance, entry.start.abs_diff(playhead)))?.0)
            }
            Pick::Turn { frame, place, script } => {
                let turn = self.run.trace.turns(frame).get(place as usize)?;
                let track =
                    (turn.script == script && frame < self.index.frames()).then(|| self.index.script(script))?;
                track.entries().get(track.position(frame, place)).copied()
            }
        }
    }

    fn pick(&self, entry: Entry) -> Pick {
        Pick::Turn { frame: entry.frame, place: entry.place, script: entry.turn(&self.run.trace).script }
    }

    /// Turns that cost nothing share their start with the next, and are told apart by their order.
    fn stop(&self, entry: Entry, stops: &[Stretch]) -> Option<u32> {
        let last = stops.iter().rposition(|stop| stop.start <= entry.start)?;
        let later = &self.run.trace.turns(entry.frame)[entry.place as usize + 1..];
        Some(last.saturating_sub(later.iter().take_while(|turn| turn.start == entry.start).count()) as u32)
    }
}
