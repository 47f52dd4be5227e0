//! Which loop runs a frame: the normal one, scrolling, warping, `RunFrozen`, or an interlude's.

use super::Engine;
use super::freeze::Freezes;
use super::interludes::Interlude;
use super::pipeline::{self, Job, POINTS, Task};
use super::script::Waiting;
use super::work_queue::{Caller, WorkItem};
use super::world::Work;
use tickscope_base::ScriptId;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_model::trace::scene::Direction;
use tickscope_model::trace::zquest::{Mode, Skip};

#[derive(Clone, Copy, Debug)]
pub enum Transition {
    Scroll(Direction),
    Warp,
}

/// The scripts that run during a warp, in order, with the labels of their two steps.
const WARP_SCRIPTS: [(&[Slot], &str, &str); 6] = [
    (&[Slot::GlobalActive], "Global script", "Global script resumes"),
    (&[Slot::PassiveItem, Slot::ItemAction], "Item scripts", "Item scripts resume"),
    (&[Slot::HeroActive], "Hero script", "Hero script resumes"),
    (&[Slot::DmapActive], "DMap script", "DMap script resumes"),
    (&[Slot::PassiveSubscreen], "Passive subscreen script", "Passive subscreen script resumes"),
    (&[Slot::PreloadedScreen], "Preloaded screen script", "Preloaded screen script resumes"),
];

/// Scrolling keeps the order of the table and all its timings, and leaves out what lives on the screen.
pub fn runs_while_scrolling(job: Job) -> bool {
    match job {
        Job::Do(work) => matches!(work, Work::ClearDraws | Work::AnimateCombos | Work::ReadInput | Work::Render),
        Job::Run(slots) | Job::Resume(slots) => slots.iter().any(|slot| survives_transitions(*slot)),
        Job::Update(_) | Job::Within => false,
        Job::Hero(_) | Job::OldItems(_) | Job::NewItems(_) | Job::DocumentedText | Job::SourceText | Job::Absent => {
            true
        }
    }
}

pub fn survives_transitions(slot: Slot) -> bool {
    WARP_SCRIPTS.iter().any(|(slots, ..)| slots.contains(&slot))
}

impl Engine {
    pub(super) fn plan_frame(&mut self) {
        self.work_queue.next(WorkItem::EndFrame);
        if let Some(exit) = self.game.exit.take() {
            return self.plan_exit(exit);
        }
        if self.game.interlude.is_none() && std::mem::take(&mut self.game.is_menu_due) {
            self.open_if_scripted(Interlude::F6Menu);
        }
        if let Some(interlude) = self.game.interlude {
            return self.plan_interlude_frame(interlude);
        }
        let game = &mut self.game;
        game.is_scroll_pause = !game.is_scroll_pause && matches!(game.next_transition, Some(Transition::Scroll(_)));
        if game.is_scroll_pause {
            game.world.pause_for_scroll();
        } else if game.transition.is_none() {
            game.transition = game.next_transition.take();
            match game.transition {
                Some(Transition::Scroll(direction)) => game.world.begin_scroll(direction),
                Some(Transition::Warp) => game.world.begin_warp(),
                None => {}
            }
            if game.transition.is_some() {
                // The new screen has scripts of its own.
                self.adopt_all(None);
            }
        }
        let game = &mut self.game;
        game.moment.mode = match game.transition {
            None if game.is_scroll_pause => Mode::Scrolling,
            None => Mode::Normal,
            Some(Transition::Scroll(_)) => Mode::Scrolling,
            Some(Transition::Warp) => Mode::Warping,
        };
        if game.moment.mode != Mode::Normal {
            game.freezes = Freezes::default();
        }
        if game.moment.mode == Mode::Warping {
            self.plan_warp_frame();
        } else {
            self.work_queue.put_first((0..POINTS.len() as u8).map(WorkItem::Point));
        }
    }

    fn plan_warp_frame(&mut self) {
        let mut items = Vec::from(borrowed_step(Work::ClearDraws));
        if self.game.has_rule(QuestRule::ScriptDrawsInWarps) {
            for is_resuming in [false, true] {
                for (slots, run_label, resume_label) in WARP_SCRIPTS {
                    let (label, job) =
                        if is_resuming { (resume_label, Job::Resume(slots)) } else { (run_label, Job::Run(slots)) };
                    let suspends = pipeline::script_suspends(slots[0]);
                    items.extend([WorkItem::Step(label), WorkItem::Task(Task { job, suspends })]);
                }
            }
        }
        items.extend([WorkItem::Step("The warp goes on"), WorkItem::AdvanceWarp]);
        items.extend(borrowed_step(Work::Render));
        self.work_queue.put_first(items);
    }

    pub(super) fn advance_transition(&mut self) {
        let world = &mut self.game.world;
        let has_ended = match self.game.transition {
            Some(Transition::Scroll(_)) => world.advance_scroll(),
            Some(Transition::Warp) => world.advance_warp(),
            None => return,
        };
        if has_ended {
            self.game.transition = None;
        }
        self.follow_up(None);
    }

    /// The first frozen frame is the rest of the frame that makes the call.
    pub(super) fn freeze_for(&mut self, caller: ScriptId, frozen: ScriptId) {
        let caller = Caller { script: caller, moment: self.game.moment };
        self.game.frozen_depth += 1;
        self.work_queue.put_first([WorkItem::FrozenFrame(frozen), WorkItem::Thaw(caller)]);
    }

    pub(super) fn plan_frozen_frame(&mut self, script: ScriptId) {
        if self.game.scripts.get(script).is_none() || self.game.exit.is_some() {
            return self.terminate(script);
        }
        self.game.moment.mode = Mode::Frozen;
        let own = vec![WorkItem::Step("The frozen script"), WorkItem::Run(script)];
        self.work_queue.put_first(frozen_frame(own).chain([WorkItem::EndFrame, WorkItem::FrozenFrame(script)]));
    }

    /// The interrupted frame goes on from the caller's step. Its earlier steps ran before the call.
    pub(super) fn thaw(&mut self, Caller { script, moment }: Caller) {
        self.game.frozen_depth -= 1;
        for (index, point) in (0..moment.point.unwrap_or(0)).zip(&POINTS) {
            self.begin_step(Some(index), point.label);
            self.game.recorder.skip(Skip::Loop(Mode::Frozen));
        }
        self.begin_step(moment.point, moment.label);
        if let Some(point) = moment.point {
            let timing = self.game.freezes.timing(point, self.game.rules);
            self.game.recorder.annotate(|step| step.timing = timing);
        }
        self.game.moment = moment;
        if let Some(caller) = self.game.scripts.get_mut(script) {
            caller.waiting = Waiting::Frames(0);
        }
        self.run(script);
    }
}

/// A frame in which the game stands still around some scripts.
pub fn frozen_frame(scripts: Vec<WorkItem>) -> impl Iterator<Item = WorkItem> {
    let steps = |works: [Work; 2]| works.into_iter().flat_map(borrowed_step);
    steps([Work::ClearDraws, Work::ReadInput]).chain(scripts).chain(steps([Work::AnimateCombos, Work::Render]))
}

/// The table's step for some work, without its timing.
fn borrowed_step(work: Work) -> [WorkItem; 2] {
    let is_wanted = |task: &Task| matches!(task.job, Job::Do(found) if found == work);
    let point =
        POINTS.iter().find(|point| point.tasks.first().is_some_and(is_wanted)).expect("the table has this work");
    [WorkItem::Step(point.label), WorkItem::Task(point.tasks[0])]
}
