//! Saving, the F6 menu and winning, as far as scripts see them. Nothing is kept by a save.

use super::Engine;
use super::interludes::Exit;
use super::script::Waiting;
use super::work_queue::WorkItem;
use tickscope_base::ScriptId;
use tickscope_model::scenario::{GameAction, Slot};

impl Engine {
    pub(super) fn perform_game_action(&mut self, action: GameAction) {
        match action {
            GameAction::Save => self.game.is_save_due = true,
            GameAction::F6 => self.game.is_menu_due = true,
            GameAction::Win => self.game.exit = Some(Exit::Win),
        }
    }

    /// `onSave` runs next.
    pub(super) fn plan_save(&mut self) {
        self.work_queue.put_first(self.game.start_slot(Slot::OnSave).into_iter().map(WorkItem::Run));
    }

    /// `Game->Save()` returns once `onSave` has run.
    pub(super) fn return_from_save(&mut self, caller: ScriptId) {
        if let Some(script) = self.game.scripts.get_mut(caller) {
            script.waiting = Waiting::Frames(0);
        }
        self.run(caller);
    }
}
