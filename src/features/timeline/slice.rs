//! The turn that is pointed at or selected.

use super::lanes::{Row, lateness};
use super::{Pick, Sheet, Slice};
use crate::session::output::shortened;
use crate::session::protocol::Spot;
use tickscope_analysis::insight::timeline::{Entry, Stretch};
use tickscope_base::clock::Nanos;
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::network::MachineId;

impl Sheet<'_> {
    /// `stops` are those of the frame at `spot`.
    pub(super) fn slice(&self, pick: Pick, spot: Spot, playhead: Nanos, stops: &[Stretch]) -> Option<Slice> {
        let (machine, entry) = self.find(pick, playhead)?;
        let stops = if (machine, entry.frame) == (spot.machine, spot.frame) { stops } else { &[] };
        self.on(machine).slice_of(entry, stops)
    }

    fn slice_of(&self, entry: Entry, stops: &[Stretch]) -> Option<Slice> {
        let (trace, machine) = (self.trace, self.machine);
        let turn = entry.turn(trace);
        let (script, family) = (turn.script, self.run.family_on(machine, turn.script));
        let is_own =
            |row: &(MachineId, Row)| [(machine, Row::Script(script)), (machine, Row::Family(family))].contains(row);
        let row = self.rows.iter().position(is_own)?;
        let step = |row: Row, by: isize| {
            let track = self.track(row);
            track.entries().get(track.position(entry.frame, entry.place).checked_add_signed(by)?).copied()
        };
        let nearest = |&(machine, row): &(MachineId, Row)| match row {
            Row::Heading(_) => None,
            _ => Some(self.on(machine).pick(self.on(machine).track(row).nearest(turn.start)?.0)),
        };
        let neighbours = [
            step(self.rows[row].1, -1).map(|entry| self.pick(entry)),
            step(self.rows[row].1, 1).map(|entry| self.pick(entry)),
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
            machine,
            machine_name: self.run.trace.machine_name(machine).filter(|_| self.indexes.len() > 1),
            script,
            name: shortened(trace.name_of(script)),
            family,
            row: row as u32,
            frame: entry.frame,
            time: Stretch { start: turn.start, length: turn.length },
            end: turn.end,
            woke,
            location: self.run.locate(turn.span),
            stop: self.stop(entry, stops),
            neighbours,
        })
    }

    fn find(&self, pick: Pick, playhead: Nanos) -> Option<(MachineId, Entry)> {
        match pick {
            Pick::Near { row, time, reach } => {
                let (machine, row) = *self.rows.get(row as usize)?;
                let (entry, distance) = self.on(machine).track(row).nearest(time)?;
                (distance <= reach).then_some((machine, entry))
            }
            Pick::AtPlayhead => {
                let nearest = (0..).map(MachineId).zip(self.indexes).flat_map(|(machine, index)| {
                    index.families().iter().filter_map(move |kin| Some((machine, kin.track.nearest(playhead)?)))
                });
                let (machine, (entry, _)) =
                    nearest.min_by_key(|(_, (entry, distance))| (*distance, entry.start.abs_diff(playhead)))?;
                Some((machine, entry))
            }
            Pick::Turn { machine, frame, place, script } => {
                let (turn, index) = (
                    self.run.trace.machine(machine)?.turns(frame).get(place as usize)?,
                    self.indexes.get(machine.index())?,
                );
                let track = (turn.script == script && frame < index.frames()).then(|| index.script(script))?;
                Some((machine, *track.entries().get(track.position(frame, place))?))
            }
        }
    }

    fn pick(&self, entry: Entry) -> Pick {
        Pick::Turn {
            machine: self.machine,
            frame: entry.frame,
            place: entry.place,
            script: entry.turn(self.trace).script,
        }
    }

    /// Turns that cost nothing share their start with the next, and are told apart by their order.
    fn stop(&self, entry: Entry, stops: &[Stretch]) -> Option<u32> {
        let last = stops.iter().rposition(|stop| stop.start <= entry.start)?;
        let later = &self.trace.turns(entry.frame)[entry.place as usize + 1..];
        Some(last.saturating_sub(later.iter().take_while(|turn| turn.start == entry.start).count()) as u32)
    }
}
