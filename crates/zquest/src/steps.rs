//! One step of the table: which of its tasks are done, and whether its timing fires.

use super::Engine;
use super::loops::runs_while_scrolling;
use super::pipeline::{Job, POINTS, Task};
use super::running::Walk;
use super::work_queue::{Moment, WorkItem};
use super::world::{Carrier, Work};
use tickscope_model::scenario::{Freeze, QuestRule, Rules, Slot};
use tickscope_model::trace::zquest::{Mode, Skip, Timing};

impl Engine {
    pub(super) fn begin_point(&mut self, index: u8) {
        let point = &POINTS[usize::from(index)];
        self.begin_step(Some(index), point.label);
        let game = &mut self.game;
        let timing = game.freezes.timing(index, game.rules);
        game.recorder.annotate(|step| (step.timing, step.rules_matter) = (timing, game.freezes.rules_matter(index)));
        if game.freezes.timing(index, Rules::Documented) == Timing::Skipped {
            self.note_scripts_awaiting(index);
        }
        if timing != Timing::Skipped {
            self.work_queue.next(WorkItem::Wake(0));
        }
        self.work_queue.put_first(point.tasks.iter().copied().map(WorkItem::Task));
    }

    pub(super) fn begin_step(&mut self, point: Option<u8>, label: &'static str) {
        self.end_orphans();
        self.end_step_detail();
        self.observe_world();
        self.game.moment = Moment { mode: self.game.moment.mode, point, label, ..Moment::default() };
        self.game.recorder.begin_step(point, label);
        self.observe_step();
    }

    pub(super) fn perform(&mut self, task: Task) {
        if matches!(task.job, Job::DocumentedText | Job::SourceText) {
            let has_message = self.game.world.has_message();
            self.game.recorder.annotate(|step| step.rules_matter |= has_message);
            if matches!(task.job, Job::SourceText) != (self.game.rules == Rules::Source) {
                return;
            }
        }
        if let Some(skip) = self.reason_to_skip(task) {
            self.game.recorder.skip(skip);
            self.game.world.are_draws_held |=
                matches!((skip, task.job), (Skip::Frozen(Freeze::Message), Job::Do(Work::ClearDraws)));
            if let (Skip::Frozen(Freeze::Message), Job::Update(slots @ [Slot::Npc])) = (skip, task.job)
                && self.game.suspension(task.suspends).is_none()
            {
                self.work_queue.next(WorkItem::Walk(Walk::updating(slots).exempt_only()));
            }
            return;
        }
        self.game.moment.is_resuming = matches!(task.job, Job::Resume(_));
        match task.job {
            Job::Do(work @ Work::MoveEWeapons) => {
                self.work_queue.next(WorkItem::Do(work));
                self.game.world.carriers(Carrier::EWeapon).into_iter().rev().for_each(|it| self.plan_spawn_run(it));
            }
            Job::Do(work) => self.work_on_world(work),
            Job::Hero(_) if self.game.moment.mode == Mode::Scrolling => self.advance_transition(),
            Job::Hero(_) => self.work_on_world(Work::MoveHero),
            Job::DocumentedText | Job::SourceText => self.work_on_world(Work::AdvanceMessage),
            Job::Run(slots) | Job::Resume(slots) | Job::OldItems(slots) | Job::NewItems(slots) => {
                self.work_queue.next(WorkItem::Walk(Walk::through(slots)));
            }
            Job::Update(slots) => self.work_queue.next(WorkItem::Walk(Walk::updating(slots))),
            Job::Within | Job::Absent => return,
        }
        self.game.recorder.annotate(|step| step.is_partly_done = true);
    }

    fn reason_to_skip(&self, task: Task) -> Option<Skip> {
        let game = &self.game;
        if game.moment.mode == Mode::Scrolling && !runs_while_scrolling(task.job) {
            return Some(Skip::Loop(Mode::Scrolling));
        }
        if let Some(freeze) = game.moment.point.and_then(|point| game.freezes.stopping_work(point)) {
            return Some(Skip::Frozen(freeze));
        }
        let has_old_items = game.has_rule(QuestRule::OldItemdataScriptTiming);
        let is_paused = game.is_scroll_pause
            && game.moment.mode == Mode::Scrolling
            && !game.has_rule(QuestRule::FixScriptsDuringScrolling);
        let holds_draws = game.freezes.has_message
            && game.moment.mode == Mode::Normal
            && !game.has_rule(QuestRule::ScriptDrawsInMessages);
        match task.job {
            Job::Run(_) | Job::Resume(_) | Job::OldItems(_) | Job::NewItems(_) | Job::Do(Work::ClearDraws)
                if is_paused =>
            {
                Some(Skip::ScrollPause)
            }
            Job::Do(Work::ClearDraws) if holds_draws => Some(Skip::Frozen(Freeze::Message)),
            Job::OldItems(_) if !has_old_items => Some(Skip::QuestRule),
            Job::NewItems(_) if has_old_items => Some(Skip::QuestRule),
            Job::DocumentedText | Job::SourceText if game.freezes.asked == Freeze::Screen => {
                Some(Skip::Frozen(Freeze::Screen))
            }
            // A scroll cannot be paused halfway.
            Job::Hero(_) if game.moment.mode == Mode::Scrolling => None,
            _ => game.suspension(task.suspends).map(Skip::Suspended),
        }
    }

    pub(super) fn work_on_world(&mut self, work: Work) {
        self.game.note_work(work);
        self.game.world.perform(work);
        self.follow_up(None);
    }
}
