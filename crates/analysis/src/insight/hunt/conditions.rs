//! The schedules that need no lead: slow and fast machines, slow and fast links, and other moments for a joiner.

use super::change::{Change, Changes, LONGEST_DELAY_MS};
use super::history::History;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::{ActionKind, MachineName, Scenario};
use tickscope_model::trace::Trace;

/// A server in trouble.
pub const LOWEST_FPS: u32 = 5;
pub const HIGHEST_FPS: u32 = 120;
/// Six background scripts fill a cycle, so with these a script has a turn in every tenth frame.
pub const HEAVY_LOAD: u32 = 60;
/// With that load too, a turn comes once a second.
const BUSY_FPS: u32 = 10;
/// Clients run the same code, so a few of them stand for all.
const MOST_MACHINES: usize = 4;
const MOST_JOINS: usize = 12;

pub fn of(scenario: &Scenario, trace: &Trace, history: &History) -> Vec<Changes> {
    let mut names: Vec<_> = trace.machine_infos().iter().map(|info| info.name).collect();
    if names.len() > MOST_MACHINES {
        // The last may be a late joiner.
        names.drain(MOST_MACHINES - 1..names.len() - 1);
    }
    let singly: Vec<_> = names.iter().filter(|_| names.len() > 1).copied().map(Some).collect();
    let mut schedules = Vec::new();
    if names.len() > 1 {
        for link in [None].into_iter().chain(singly.iter().copied().filter(|name| *name != Some(MachineName::Server))) {
            schedules.extend([LONGEST_DELAY_MS, 0].map(|ms| vec![Change::Latency(link, ms)]));
        }
    }
    if let Some(own) = own_join_ms(scenario) {
        schedules.push(vec![Change::JipReversed]);
        schedules.extend(join_times(own, trace, history).into_iter().map(|ms| vec![Change::Join(ms)]));
    }
    for machine in [None].into_iter().chain(singly) {
        let busy = vec![Change::Fps(machine, BUSY_FPS), Change::Load(machine, HEAVY_LOAD)];
        schedules.extend([LOWEST_FPS, HIGHEST_FPS].map(|fps| vec![Change::Fps(machine, fps)]));
        schedules.extend([vec![Change::Load(machine, HEAVY_LOAD)], busy.clone()]);
        if machine.is_some() {
            schedules.push([busy, vec![Change::Latency(None, LONGEST_DELAY_MS)]].concat());
        }
    }
    schedules.into_iter().map(Changes).collect()
}

pub fn own_join_ms(scenario: &Scenario) -> Option<u32> {
    let join = scenario.actions.iter().find(|action| matches!(action.kind, ActionKind::Join(_)))?;
    Some((f64::from(join.frame - 1) / scenario.fps * 1000.0) as u32)
}

/// At once, just after each line that the others send from or change something in for the first time, and late.
fn join_times(own: u32, trace: &Trace, history: &History) -> Vec<u32> {
    let frame = trace.frames().last().map_or(0, |frame| frame.set_length);
    let is_joiner = |machine: u16| trace.machine_infos()[usize::from(machine)].joined_in > 0;
    let moments = history.first_changes().filter(|access| !is_joiner(access.turn.machine));
    let mut times: Vec<_> = moments.map(|access| ((access.at + frame) / MILLISECOND) as u32).collect();
    times.sort_unstable();
    times.dedup_by_key(|ms| Nanos::from(*ms) * MILLISECOND / frame.max(1));
    let late = times.last().map_or(own, |last| own.max(*last)) + 2 * LONGEST_DELAY_MS;
    let step = times.len().div_ceil(MOST_JOINS).max(1);
    [0].into_iter().chain(times.into_iter().step_by(step)).chain([late]).collect()
}
