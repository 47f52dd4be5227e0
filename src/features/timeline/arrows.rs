//! The messages that cross the stretch on screen.

use rustc_hash::FxHashMap;

use super::lanes::Row;
use super::{Arrow, Sheet};
use crate::session::output::shortened;
use tickscope_analysis::insight::measures::last_frame_before;
use tickscope_base::ScriptId;
use tickscope_base::clock::{MILLISECOND, Nanos, duration};
use tickscope_model::trace::network::{Delivery, MachineId};

/// More would hide the lanes, so an even sample of about this many stands for them.
const MOST_ARROWS: usize = 200;
/// Allowed for a message's wait for the server's frame and the receiver's.
const FRAME_WAITS_MS: f64 = 250.0;

impl Sheet<'_> {
    /// Also gives how many messages each arrow stands for.
    pub(super) fn arrows(&self) -> (Vec<Arrow>, u32) {
        if self.indexes.len() == 1 {
            return (Vec::new(), 1);
        }
        let (all, shown) = (self.run.trace.deliveries(), self.scale.shown);
        let step_at = |time| last_frame_before(&self.run.trace, time);
        let (first, last) = (step_at(shown.start), step_at(shown.end() + self.longest_trip()));
        let near = all.partition_point(|(step, _)| *step < first)..all.partition_point(|(step, _)| *step <= last);
        let rows: FxHashMap<_, _> = self.rows.iter().copied().zip(0..).collect();
        // Zoomed in, most of those near have yet to be sent. A first, finer sample leaves room to drop them.
        let coarse = near.len().div_ceil(64 * MOST_ARROWS).max(1);
        let sampled = all.range(near).step_by(coarse).map(|(_, delivery)| delivery);
        let crossing: Vec<_> = sampled.filter(|delivery| delivery.message.origin.at <= shown.end()).collect();
        let fine = crossing.len().div_ceil(MOST_ARROWS).max(1);
        let arrows = crossing.into_iter().step_by(fine).map(|delivery| self.arrow(delivery, &rows));
        (arrows.collect(), (coarse * fine) as u32)
    }

    fn arrow(&self, Delivery { message, at, script, .. }: &Delivery, rows: &FxHashMap<(MachineId, Row), u32>) -> Arrow {
        let row_of = |machine: MachineId, script: Option<ScriptId>| {
            let own = script.into_iter().flat_map(|it| [Row::Script(it), Row::Family(self.run.family_on(machine, it))]);
            own.chain([Row::Machine]).find_map(|row| rows.get(&(machine, row)).copied()).unwrap_or(0)
        };
        let first_turn = script.and_then(|script| self.indexes[message.to.index()].first_turn(script));
        let from = (message.origin.at, row_of(message.origin.machine, message.origin.script));
        let to = (first_turn.map_or(*at, |turn| turn.start), row_of(message.to, *script));
        Arrow { name: shortened(&message.name), ends: [from, to] }
    }

    /// From one client to another, by way of the server.
    fn longest_trip(&self) -> Nanos {
        let settings = &self.run.scenario.arma;
        let own = settings.machines.values().filter_map(|machine| machine.latency_ms);
        let one_way = own.fold(settings.network.latency_ms, f64::max) + settings.network.jitter_ms;
        duration(2.0 * one_way + FRAME_WAITS_MS, MILLISECOND)
    }
}
