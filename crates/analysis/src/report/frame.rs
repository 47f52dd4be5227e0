//! One frame of a run, as the npm package's `step` gives it.

use ecow::EcoString;
use serde::Serialize;
use tickscope_base::clock::to_seconds;
use tickscope_model::trace::{Trace, Turn, TurnEnd};

use super::{ReportDiagnostic, ReportLogEntry, Run};

impl Run {
    /// What happened in the last frame that ran.
    pub fn latest_frame(&self) -> ReportFrame {
        let trace = self.trace();
        let summary = trace.frames().last().copied().unwrap_or_default();
        let others = self.frames_since(summary.number).skip(1).flat_map(|(machine, own, first)| {
            own.frames()[first as usize..].iter().map(move |frame| (machine, own, frame))
        });
        let mut others: Vec<_> = others.collect();
        others.sort_by_key(|(_, _, frame)| frame.start);
        let others = others.into_iter().map(|(machine, own, frame)| ReportMachineFrame {
            machine: self.name_of(machine).unwrap_or_default(),
            frame: frame.number,
            time: to_seconds(frame.game_time),
            real_time: to_seconds(frame.start),
            length: to_seconds(frame.length),
            queued: frame.queued,
            served: frame.served,
            turns: ReportTurn::all_in(frame.number, own),
        });
        ReportFrame {
            others: others.collect(),
            frame: summary.number,
            time: to_seconds(summary.game_time),
            real_time: to_seconds(summary.start),
            length: to_seconds(summary.length),
            queued: summary.queued,
            served: summary.served,
            turns: ReportTurn::all_in(summary.number, trace),
            log: self.log_since(summary.number),
            diagnostics: self.diagnostics_since(summary.number),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Frame"))]
#[serde(rename_all = "camelCase")]
pub struct ReportFrame {
    frame: u32,
    time: f64,
    real_time: f64,
    length: f64,
    /// Scripts in the queue when the cycle began.
    queued: u32,
    /// Those of them that got a turn.
    served: u32,
    /// In order. A turn that only tests a sleeper's deadline is not listed.
    turns: Vec<ReportTurn>,
    log: Vec<ReportLogEntry>,
    /// Those that first arose in this frame.
    diagnostics: Vec<ReportDiagnostic>,
    /// The frames that other machines began before the server's next. `log` and `diagnostics` include theirs.
    others: Vec<ReportMachineFrame>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MachineFrame"))]
#[serde(rename_all = "camelCase")]
struct ReportMachineFrame {
    /// Such as `client 1`. The frame's number and the ids in its turns are that machine's own.
    machine: String,
    frame: u32,
    time: f64,
    real_time: f64,
    length: f64,
    queued: u32,
    served: u32,
    turns: Vec<ReportTurn>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Turn"))]
#[serde(rename_all = "camelCase")]
struct ReportTurn {
    /// Counts scripts from 0, in order of creation.
    id: u32,
    #[cfg_attr(test, ts(type = "string"))]
    script: EcoString,
    real_time: f64,
    length: f64,
    end: ReportTurnEnd,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TurnEnd"))]
#[serde(rename_all = "camelCase")]
enum ReportTurnEnd {
    Finished,
    CutOff,
    Asleep,
    Waiting,
    Terminated,
    Failed,
}

impl ReportTurn {
    fn all_in(frame: u32, trace: &Trace) -> Vec<Self> {
        trace.turns(frame).iter().map(|turn| Self::new(turn, trace)).collect()
    }

    fn new(turn: &Turn, trace: &Trace) -> Self {
        let script = trace.scripts().get(turn.script.0 as usize);
        Self {
            id: turn.script.0,
            script: script.map(|script| script.name.clone()).unwrap_or_default(),
            real_time: to_seconds(turn.start),
            length: to_seconds(turn.length),
            end: match turn.end {
                TurnEnd::Finished => ReportTurnEnd::Finished,
                TurnEnd::CutOff => ReportTurnEnd::CutOff,
                TurnEnd::Slept(_) | TurnEnd::StillAsleep => ReportTurnEnd::Asleep,
                TurnEnd::Waiting => ReportTurnEnd::Waiting,
                TurnEnd::Terminated => ReportTurnEnd::Terminated,
                TurnEnd::Failed => ReportTurnEnd::Failed,
            },
        }
    }
}
