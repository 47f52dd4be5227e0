//! Notes the commands that ran on the wrong machine, and the lines that flood the network.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Network;
use crate::game::Game;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_base::source::Span;
use tickscope_model::trace::network::{MachineId, NetworkFault, NetworkFaultKind};
use tickscope_sqf::{Runtime, Value};

/// A line floods when it sends more than this many messages in each of so many seconds in a row.
const MOST_MESSAGES: u32 = 20;
const FLOOD_SECONDS: u32 = 3;

#[derive(Clone, Default)]
pub struct Faults {
    count: u32,
    /// For each object or group, the lines that have worked on it. Nil stands for the commands of the server.
    worked: FxHashMap<Value, Vec<Span>>,
    /// The lines that have done nothing to something that they have worked on nowhere.
    failing: FxHashMap<Span, Failing>,
    rates: FxHashMap<(MachineId, Span), Rate>,
}

#[derive(Clone)]
struct Failing {
    subjects: FxHashSet<Value>,
    fault: u32,
}

#[derive(Clone, Default)]
struct Rate {
    /// The game time at which the present second began.
    since: Nanos,
    in_second: u32,
    /// How many seconds in a row before it were over the limit, and their messages.
    busy_seconds: u32,
    in_busy_seconds: u32,
    is_reported: bool,
}

impl Faults {
    pub fn forget(&mut self, thing: Value) {
        self.worked.remove(&thing);
    }
}

impl Network {
    /// Gives the id by which it can be withdrawn.
    pub fn report(&mut self, machine: MachineId, frame: u32, span: Span, kind: NetworkFaultKind) -> u32 {
        let id = self.faults.count;
        self.faults.count += 1;
        self.record.faults.push(NetworkFault { id, machine, frame, span, kind });
        id
    }
}

impl Game {
    /// The running command works only on `owner`. A line that runs everywhere, as an init field does, is bound to fail
    /// on all machines but one, so a failure stands only until the same line has worked on the same subject.
    pub(super) fn note_locality(&mut self, rt: &Runtime, command: &'static str, subject: Value, owner: MachineId) {
        let Some(span) = rt.current_span() else { return };
        let faults = &mut self.network.faults;
        let worked = faults.worked.entry(subject).or_default();
        if worked.contains(&span) {
            return;
        }
        if owner == self.role.id {
            worked.push(span);
            let is_cleared = |failing: &mut Failing| failing.subjects.remove(&subject) && failing.subjects.is_empty();
            if faults.failing.get_mut(&span).is_some_and(is_cleared) {
                self.network.record.withdrawn.extend(faults.failing.remove(&span).map(|failing| failing.fault));
            }
        } else if let Some(failing) = faults.failing.get_mut(&span) {
            failing.subjects.insert(subject);
        } else {
            let kind = if subject.is_nil() {
                NetworkFaultKind::ServerOnly { command }
            } else {
                NetworkFaultKind::RemoteArgument { command, owner }
            };
            let fault = self.network.report(self.role.id, self.clock.frame, span, kind);
            self.network.faults.failing.insert(span, Failing { subjects: [subject].into_iter().collect(), fault });
        }
    }

    /// Counts a message towards the running line's rate. Game time stands still behind a loading screen, so what a
    /// mission sends as it starts is one burst, however long it takes.
    pub fn count_message(&mut self, rt: &Runtime) {
        let Some(span) = rt.current_span().filter(|_| self.role.is_multiplayer()) else { return };
        let now = self.clock.game_time;
        let rates = &mut self.network.faults.rates;
        let rate = rates.entry((self.role.id, span)).or_insert(Rate { since: now, ..Rate::default() });
        if now >= rate.since + SECOND {
            *rate = if rate.in_second > MOST_MESSAGES && now < rate.since + 2 * SECOND {
                let (busy_seconds, in_busy_seconds) =
                    (rate.busy_seconds + 1, rate.in_busy_seconds.saturating_add(rate.in_second));
                Rate { since: rate.since + SECOND, in_second: 0, busy_seconds, in_busy_seconds, ..*rate }
            } else {
                Rate { since: now, is_reported: rate.is_reported, ..Rate::default() }
            };
        }
        rate.in_second += 1;
        if rate.busy_seconds == FLOOD_SECONDS && !std::mem::replace(&mut rate.is_reported, true) {
            let kind = NetworkFaultKind::Flood { per_second: rate.in_busy_seconds / FLOOD_SECONDS };
            self.network.report(self.role.id, self.clock.frame, span, kind);
        }
    }
}
