//! A machine's start-up: the scripts that the game itself started there, each from its first turn to its end.

use ecow::{EcoString, eco_format};
use serde::{Deserialize, Serialize};

use tickscope_base::clock::{MILLISECOND, Nanos, to_seconds};
use tickscope_model::trace::horde::PASS_FUNCTION;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{ScriptInfo, Trace};

/// More calls than this before the first frame are shown as one step.
const MOST_EARLY_CALLS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StartUp {
    /// In the order that they began.
    pub steps: Vec<Step>,
    /// The real time at which the last of them ended. Absent while one goes on.
    pub ended: Option<Nanos>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub name: EcoString,
    pub timing: Timing,
    pub has_failed: bool,
}

/// Moments are real time since the run began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Timing {
    /// It ran unscheduled, before the machine's clocks began.
    Early {
        length: Nanos,
    },
    Scheduled {
        began: Nanos,
        ended: Option<Nanos>,
    },
    NotBegun,
}

impl StartUp {
    /// As of the machine's own frame `last`.
    pub(super) fn of(run: &Trace, machine: MachineId, last: u32) -> Option<Self> {
        let own = run.machine(machine)?;
        let scripts = own.scripts().iter().take_while(|script| script.created_frame <= last);
        let (mut scheduled, mut steps): (Vec<_>, Vec<_>) = scripts
            .filter(|script| is_init_script(run, own, script))
            .map(|script| step(own, script, last))
            .filter(|(is_queued, step)| *is_queued || step.timing != Timing::NotBegun)
            .partition(|(is_queued, _)| *is_queued);
        scheduled.sort_by_key(|(_, step)| step.timing);
        if steps.len() > MOST_EARLY_CALLS {
            let lengths = steps.iter().map(|(_, it)| if let Timing::Early { length } = it.timing { length } else { 0 });
            let name = eco_format!("{} and {} more calls", steps[0].1.name, steps.len() - 1);
            let has_failed = steps.iter().any(|(_, step)| step.has_failed);
            steps = vec![(false, Step { name, timing: Timing::Early { length: lengths.sum() }, has_failed })];
        }
        let steps: Vec<_> = steps.into_iter().chain(scheduled).map(|(_, step)| step).collect();
        let ended = steps.iter().try_fold(own.frames()[0].start, |latest, step| match step.timing {
            Timing::Early { .. } => Some(latest),
            Timing::Scheduled { ended, .. } => Some(ended?.max(latest)),
            Timing::NotBegun => None,
        });
        Some(Self { steps, ended })
    }

    pub fn words(&self) -> EcoString {
        match self.ended {
            _ if self.steps.is_empty() => "no init script ran".into(),
            Some(ended) => eco_format!("its init scripts had all ended at {:.3} s", to_seconds(ended)),
            None => "its init scripts have not all ended".into(),
        }
    }
}

impl Step {
    /// Such as "0.020 s to 1.300 s".
    pub fn words(&self) -> EcoString {
        let failure = if self.has_failed { ", ended by an error" } else { "" };
        match self.timing {
            Timing::Early { length } => {
                eco_format!("{:.2} ms before the first frame{failure}", length as f64 / MILLISECOND as f64)
            }
            Timing::Scheduled { began, ended: Some(ended) } => {
                eco_format!("{:.3} s to {:.3} s{failure}", to_seconds(began), to_seconds(ended))
            }
            Timing::Scheduled { began, ended: None } => eco_format!("{:.3} s, and still alive", to_seconds(began)),
            Timing::NotBegun => "has had no turn yet".into(),
        }
    }
}

/// The game starts these before the first frame, behind its loading screen or as that ends.
fn is_init_script(run: &Trace, own: &Trace, script: &ScriptInfo) -> bool {
    let frame = script.created_frame;
    if script.name.eq_ignore_ascii_case("initPlayerServer.sqf") {
        // The one that a late joiner sends is no part of the server's start-up.
        return !run.machine_infos().iter().any(|info| (1..=frame).contains(&info.joined_in));
    }
    let is_loading = || own.frames()[frame as usize - 1..=frame as usize].iter().any(|frame| frame.loading_screen);
    let is_from_game = script.origin.is_none() && !script.is_background() && script.name != PASS_FUNCTION;
    is_from_game && (frame == 0 || (script.kind.is_queued() && is_loading()))
}

/// With whether it is scheduled. Where its turns were dropped, the start of their frame stands for them.
fn step(own: &Trace, script: &ScriptInfo, last: u32) -> (bool, Step) {
    let turn_in = |frame| own.turns(frame).iter().find(|turn| turn.script == script.id);
    let start_of = |frame: u32| own.frames()[frame as usize].start;
    let end = own.end_of(script.id).filter(|end| end.frame <= last);
    let timing = if !script.kind.is_queued() {
        let early = end.filter(|end| end.frame == 0);
        early.map_or(Timing::NotBegun, |_| Timing::Early { length: turn_in(0).map_or(0, |turn| turn.length) })
    } else {
        let began = if script.created_frame < own.first_kept_frame() {
            Some(start_of(script.created_frame))
        } else {
            (script.created_frame..=last).find_map(turn_in).map(|turn| turn.start)
        };
        let ended = end.map(|end| turn_in(end.frame).map_or(start_of(end.frame), |turn| turn.start + turn.length));
        began.map_or(Timing::NotBegun, |began| Timing::Scheduled { began, ended })
    };
    let has_failed = end.is_some_and(|end| end.has_failed);
    (script.kind.is_queued(), Step { name: script.name.clone(), timing, has_failed })
}
