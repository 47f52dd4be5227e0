//! The loops that take the place of play: `onLaunch`, the subscreen, the map, the F6 menu, death and the endings.
//!
//! All of them freeze the world and fire no timing.

use super::Engine;
use super::generic::{EVENT_CONTINUE, EVENT_INIT};
use super::loops::frozen_frame;
use super::pipeline::{Job, Task};
use super::work_queue::WorkItem;
use super::world::ScriptButton;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_model::trace::zquest::Mode;

const DEATH_FRAMES: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interlude {
    Launch,
    /// It lasts until its script ends.
    ScriptedSubscreen,
    /// It lasts until Start is pressed again, or its script closes it.
    EngineSubscreen,
    Map,
    F6Menu,
    /// `onWin`, which stands for the whole of the ending.
    Ending,
    DeathScript,
    DeathAnimation {
        frames_left: u32,
    },
    GameOver,
}

/// What follows `onExit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    GameOver,
    Continue,
    SaveAndQuit,
    SaveAndContinue,
    Win,
}

/// Some scripts of a loop, with the labels of their step and of the one that resumes them from `Waitdraw`.
type Group = (&'static [Slot], &'static str, Option<&'static str>);

/// Each runs beside a scripted subscreen if its quest rule is on.
const BESIDE_SUBSCREEN: [(QuestRule, Group); 2] = [
    (QuestRule::DmapDuringSubscreen, (&[Slot::DmapActive], "DMap script", Some("DMap script resumes"))),
    (
        QuestRule::PassiveDuringSubscreen,
        (&[Slot::PassiveSubscreen], "Passive subscreen script", Some("Passive subscreen script resumes")),
    ),
];

impl Interlude {
    const DEATH_ANIMATION: Self = Self::DeathAnimation { frames_left: DEATH_FRAMES };

    fn describe(self) -> (Mode, Group) {
        match self {
            Self::Launch => (Mode::Launch, (&[Slot::OnLaunch], "onLaunch", Some("onLaunch resumes"))),
            Self::ScriptedSubscreen => (
                Mode::Subscreen,
                (&[Slot::ActiveSubscreen], "Active subscreen script", Some("Active subscreen script resumes")),
            ),
            Self::EngineSubscreen => (Mode::Subscreen, (&[Slot::Subscreen], "The subscreen and its script", None)),
            Self::Map => (Mode::Map, (&[Slot::Map], "Map script", Some("Map script resumes"))),
            Self::F6Menu => (Mode::F6Menu, (&[Slot::OnF6Menu], "onF6Menu", Some("onF6Menu resumes"))),
            Self::Ending => (Mode::Ending, (&[Slot::OnWin], "onWin", None)),
            Self::DeathScript => (Mode::Dying, (&[Slot::OnDeath], "onDeath", Some("onDeath resumes"))),
            Self::DeathAnimation { .. } => (Mode::Dying, (&[], "The death animation goes on", None)),
            Self::GameOver => (Mode::GameOver, (&[], "Start continues the game", None)),
        }
    }

    fn slot(self) -> Option<Slot> {
        let (_, (slots, ..)) = self.describe();
        slots.first().copied()
    }
}

pub fn task(job: Job) -> WorkItem {
    WorkItem::Task(Task { job, suspends: &[] })
}

impl Engine {
    /// What a button opens. With no script for it there would be nothing to see, so then it opens nothing.
    pub(super) fn opened_by(&self, button: ScriptButton) -> Option<Interlude> {
        let choices: &[Interlude] = match button {
            ScriptButton::Start => &[Interlude::ScriptedSubscreen, Interlude::EngineSubscreen],
            ScriptButton::Map => &[Interlude::Map],
            ScriptButton::B => &[],
        };
        choices.iter().copied().find(|choice| self.has_script_for(*choice))
    }

    fn has_script_for(&self, interlude: Interlude) -> bool {
        self.game.standby.iter().any(|standby| Some(standby.slot) == interlude.slot())
    }

    pub(super) fn open_if_scripted(&mut self, interlude: Interlude) {
        if self.has_script_for(interlude) {
            self.begin_interlude(interlude);
        }
    }

    pub(super) fn first_of_death(&self) -> Interlude {
        let is_first =
            self.has_script_for(Interlude::DeathScript) && !self.game.has_rule(QuestRule::OnDeathAfterAnimation);
        if is_first { Interlude::DeathScript } else { Interlude::DEATH_ANIMATION }
    }

    pub(super) fn begin_interlude(&mut self, interlude: Interlude) {
        self.game.interlude = Some(interlude);
        if let Some(slot) = interlude.slot() {
            self.game.start_slot(slot);
        }
    }

    pub(super) fn plan_interlude_frame(&mut self, interlude: Interlude) {
        let (mode, own) = interlude.describe();
        self.game.moment.mode = mode;
        let is_allowed = |rule| interlude == Interlude::ScriptedSubscreen && self.game.has_rule(rule);
        let beside = BESIDE_SUBSCREEN.into_iter().filter(|(rule, _)| is_allowed(*rule));
        let groups: Vec<Group> = beside.map(|(_, group)| group).chain([own]).collect();
        let mut items = Vec::new();
        for &(slots, label, _) in &groups {
            items.push(WorkItem::Step(label));
            items.extend((!slots.is_empty()).then(|| task(Job::Run(slots))));
        }
        for (slots, _, label) in groups {
            items.extend(label.into_iter().flat_map(|label| [WorkItem::Step(label), task(Job::Resume(slots))]));
        }
        self.work_queue.put_first(frozen_frame(items).chain([WorkItem::ReviewInterlude]));
    }

    pub(super) fn review_interlude(&mut self) {
        let Some(interlude) = self.game.interlude else { return };
        let alive = self.game.scripts.ids_where(|script| Some(script.slot) == interlude.slot());
        let is_start_pressed = self.game.world.is_pressed(ScriptButton::Start);
        let is_script_last = self.game.has_rule(QuestRule::OnDeathAfterAnimation);
        let is_closing = std::mem::take(&mut self.game.is_subscreen_closing);
        match interlude {
            Interlude::DeathAnimation { frames_left: frames @ 2.. } => {
                self.game.interlude = Some(Interlude::DeathAnimation { frames_left: frames - 1 });
            }
            Interlude::DeathAnimation { .. } if is_script_last && self.has_script_for(Interlude::DeathScript) => {
                self.begin_interlude(Interlude::DeathScript);
            }
            Interlude::GameOver if is_start_pressed => self.plan_continue(),
            Interlude::EngineSubscreen if is_start_pressed || is_closing => {
                alive.into_iter().for_each(|id| self.terminate(id));
                self.game.interlude = None;
            }
            Interlude::GameOver | Interlude::EngineSubscreen => {}
            _ if !alive.is_empty() => {}
            Interlude::DeathScript if !is_script_last => self.begin_interlude(Interlude::DEATH_ANIMATION),
            Interlude::DeathScript | Interlude::DeathAnimation { .. } => {
                self.game.exit.get_or_insert(Exit::GameOver);
            }
            Interlude::ScriptedSubscreen | Interlude::Map | Interlude::F6Menu => self.game.interlude = None,
            Interlude::Ending => self.game.interlude = Some(Interlude::GameOver),
            Interlude::Launch => {
                self.game.interlude = None;
                let step = (self.frame() > 0).then_some(WorkItem::Step("Generic scripts begin"));
                let begin = [WorkItem::Wake(0), WorkItem::Throw(EVENT_INIT, Vec::new())];
                self.work_queue.put_first(step.into_iter().chain(begin));
            }
        }
    }

    /// Every script but the generic ones is stopped, and `onExit` runs once.
    pub(super) fn plan_exit(&mut self, exit: Exit) {
        (self.game.moment.mode, self.game.interlude) = (Mode::GameOver, Some(Interlude::GameOver));
        self.begin_step(None, "The game exits");
        for id in self.game.scripts.ids_where(|script| script.slot != Slot::Generic) {
            self.terminate(id);
        }
        match exit {
            Exit::Continue | Exit::SaveAndContinue => self.work_queue.next(WorkItem::Continue),
            Exit::Win if self.has_script_for(Interlude::Ending) => {
                self.work_queue.next(WorkItem::Interrupt(Interlude::Ending));
            }
            Exit::GameOver | Exit::SaveAndQuit | Exit::Win => {
                let note = Diagnostic::note(None, "The game is over, so no script runs until Start continues it");
                self.machine.diagnostics.add(note);
            }
        }
        if matches!(exit, Exit::SaveAndQuit | Exit::SaveAndContinue) {
            self.plan_save();
        }
        self.work_queue.put_first(self.game.start_slot(Slot::OnExit).into_iter().map(WorkItem::Run));
    }

    pub(super) fn plan_continue(&mut self) {
        self.begin_step(None, "The game continues");
        let game = &mut self.game;
        (game.interlude, game.transition, game.next_transition) = (None, None, None);
        game.world.continue_game();
        game.scripts.by_carrier.clear();
        let once = [Slot::HeroInit, Slot::OnContinue].map(|slot| game.start_slot(slot)).concat();
        game.start_slot(Slot::GlobalActive);
        let event = WorkItem::Throw(EVENT_CONTINUE, Vec::new());
        self.work_queue.put_first(once.into_iter().map(WorkItem::Run).chain([event]));
    }
}
