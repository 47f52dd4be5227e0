//! What is left to do. It is data and not a call stack, because `RunFrozen` parks a frame halfway for many frames.

use super::Engine;
use super::interludes::Interlude;
use super::pipeline::Task;
use super::running::Walk;
use super::world::{Object, Work};
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_model::trace::zquest::Mode;

#[derive(Clone, Debug)]
pub enum WorkItem {
    /// A step of the table: its tasks, then its timing.
    Point(u8),
    /// Opens a step of another loop, which has no timing.
    Step(&'static str),
    Task(Task),
    /// Goes on through a group of scripts.
    Walk(Walk),
    Run(ScriptId),
    /// A sprite's own update.
    Update(Object),
    /// Work of a task that had scripts to run first.
    Do(Work),
    /// Drops the rest of the frame for another loop.
    Interrupt(Interlude),
    /// Ends the interlude if it is over.
    ReviewInterlude,
    /// Starts play again after the game has exited.
    Continue,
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
    /// Returns from `Game->Save()` to the script that called it.
    ReturnFromSave(ScriptId),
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

/// The next work item is last.
#[derive(Clone, Debug, Default)]
pub struct Agenda(Vec<WorkItem>);

impl Agenda {
    /// These come next, in their order, before all that was planned.
    pub fn put_first(&mut self, items: impl IntoIterator<Item = WorkItem>) {
        let planned = self.0.len();
        self.0.extend(items);
        self.0[planned..].reverse();
    }

    pub fn next(&mut self, item: WorkItem) {
        self.0.push(item);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Engine {
    /// Until the frame ends.
    pub(super) fn follow_work_queue(&mut self) {
        while let Some(item) = self.work_queue.0.pop() {
            match item {
                WorkItem::Point(point) => self.begin_point(point),
                WorkItem::Step(label) => self.begin_step(None, label),
                WorkItem::Task(task) => self.perform(task),
                WorkItem::Walk(walk) => self.walk(walk),
                WorkItem::Run(script) => self.run(script),
                WorkItem::Update(sprite) => self.update(sprite),
                WorkItem::Do(work) => self.work_on_world(work),
                WorkItem::Interrupt(interlude) => {
                    self.work_queue.0.clear();
                    self.begin_interlude(interlude);
                    self.plan_frame();
                }
                WorkItem::ReviewInterlude => self.review_interlude(),
                WorkItem::Continue => self.plan_continue(),
                WorkItem::Wake(first) => self.wake_generics(first),
                WorkItem::Throw(number, data) => {
                    self.game.event_data.push(data);
                    self.work_queue.next(WorkItem::Notify(0, number));
                }
                WorkItem::Notify(first, number) => self.notify_generics(first, number),
                WorkItem::AdvanceWarp => self.advance_transition(),
                WorkItem::FrozenFrame(script) => self.plan_frozen_frame(script),
                WorkItem::Thaw(caller) => self.thaw(caller),
                WorkItem::ReturnFromSave(caller) => self.return_from_save(caller),
                WorkItem::EndFrame => return,
            }
        }
    }
}
