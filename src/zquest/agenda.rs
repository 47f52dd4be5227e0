//! What is left to do. It is data and not a call stack, because `RunFrozen` parks a frame halfway for many frames.

use super::Engine;
use super::pipeline::Task;
use super::running::Walk;
use crate::trace::ScriptId;
use crate::trace::zquest::Mode;
use crate::zscript::Fixed;

#[derive(Clone, Debug)]
pub enum Chore {
    /// A step of the table: its tasks, then its timing.
    Point(u8),
    /// Opens a step of another loop, which has no timing.
    Step(&'static str),
    Task(Task),
    /// Goes on through a group of scripts.
    Walk(Walk),
    Run(ScriptId),
    /// Gives the generic scripts, from this one on, their chance at the current timing.
    Wake(usize),
    Throw(i32, Vec<Fixed>),
    /// Gives the generic scripts, from this one on, the event with this number.
    Notify(usize, i32),
    AdvanceWarp,
    /// Another frame of this script's `RunFrozen`, unless it has ended.
    FrozenFrame(ScriptId),
    /// Returns from `RunFrozen` to where it was called.
    Thaw(Caller),
    EndFrame,
}

#[derive(Clone, Debug)]
pub struct Caller {
    pub script: ScriptId,
    pub moment: Moment,
}

/// Where in which loop the engine is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    pub mode: Mode,
    /// Absent at start-up, and in the loops that have no timings.
    pub point: Option<u8>,
    pub label: &'static str,
    /// Whether the step's work is done and its timing is firing.
    pub on_timing: bool,
    /// Whether the scripts that run are being resumed from `Waitdraw`.
    pub is_resuming: bool,
}

/// The next chore is last.
#[derive(Clone, Debug, Default)]
pub struct Agenda(Vec<Chore>);

impl Agenda {
    /// These come next, in their order, before all that was planned.
    pub fn put_first(&mut self, chores: impl IntoIterator<Item = Chore>) {
        let planned = self.0.len();
        self.0.extend(chores);
        self.0[planned..].reverse();
    }

    pub fn next(&mut self, chore: Chore) {
        self.0.push(chore);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Engine {
    /// Until the frame ends.
    pub(super) fn follow_agenda(&mut self) {
        while let Some(chore) = self.agenda.0.pop() {
            match chore {
                Chore::Point(point) => self.begin_point(point),
                Chore::Step(label) => self.begin_step(None, label),
                Chore::Task(task) => self.perform(task),
                Chore::Walk(walk) => self.walk(walk),
                Chore::Run(script) => self.run(script),
                Chore::Wake(first) => self.wake_generics(first),
                Chore::Throw(number, data) => {
                    self.game.event_data.push(data);
                    self.agenda.next(Chore::Notify(0, number));
                }
                Chore::Notify(first, number) => self.notify_generics(first, number),
                Chore::AdvanceWarp => self.advance_transition(),
                Chore::FrozenFrame(script) => self.plan_frozen_frame(script),
                Chore::Thaw(caller) => self.thaw(caller),
                Chore::EndFrame => return,
            }
        }
    }
}
