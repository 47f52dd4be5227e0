//! One machine at one of its frames, and how those frames lie among the server's.
//!
//! The playhead counts the server's frames, which are also called steps. A slow client begins no frame in some steps,
//! and a fast one begins several.

use std::ops::Range;

use super::protocol::{Family, Location, Spot};
use super::run::Run;
use tickscope_base::ScriptId;
use tickscope_base::clock::SECOND;
use tickscope_base::source::Span;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{FrameSummary, Trace};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub run: &'a Run,
    pub machine: MachineId,
    /// The machine's own.
    pub trace: &'a Trace,
    /// As the machine counts them.
    pub frame: u32,
}

impl<'a> Scene<'a> {
    pub fn family(self, script: ScriptId) -> Family {
        self.run.family_on(self.machine, script)
    }

    pub fn locate(self, span: Option<Span>) -> Option<Location> {
        self.run.locate(span)
    }

    pub fn summary(self) -> &'a FrameSummary {
        &self.trace.frames()[self.frame as usize]
    }

    /// The frames of the second that ends with this one. There is at least one.
    pub fn last_second(self) -> &'a [FrameSummary] {
        let (frames, now) = (&self.trace.frames()[1..=self.frame as usize], self.summary().start);
        &frames[frames.partition_point(|frame| frame.start + SECOND <= now)..]
    }

    pub fn spot(self) -> Spot {
        Spot { machine: self.machine, frame: self.frame, turn: None }
    }
}

impl Run {
    /// A machine's latest frame by the end of `step`, if it is in the mission then and has run one.
    pub fn scene(&self, machine: MachineId, step: u32) -> Option<Scene<'_>> {
        let left_in = self.trace.machine_infos().get(machine.index()).and_then(|info| info.left_in);
        let frame = self.trace.frame_at(machine, step).filter(|frame| *frame > 0)?;
        let trace = self.trace.machine(machine).filter(|_| left_in.is_none_or(|left| left > step))?;
        Some(Scene { run: self, machine, trace, frame })
    }

    /// The frames that a machine begins in `step`.
    pub fn frames_in(&self, machine: MachineId, step: u32) -> Range<u32> {
        if machine == MachineId::SERVER {
            return step..step.saturating_add(1);
        }
        let after = |step| self.trace.frame_at(machine, step).unwrap_or(0) + 1;
        after(step.saturating_sub(1))..after(step)
    }

    /// The step in which a machine begins a frame, if that is known yet.
    pub fn step_with(&self, machine: MachineId, frame: u32) -> Option<u32> {
        let is_known = machine == MachineId::SERVER || frame <= self.trace.machine(machine)?.last_frame();
        is_known.then(|| self.trace.step_of(machine, frame))
    }
}
