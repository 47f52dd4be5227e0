//! Items' action scripts, which the B button starts.

use super::Engine;
use super::carriers::Stamp;
use super::script::Source;
use super::work_queue::WorkItem;
use super::world::Carrier;
use tickscope_model::scenario::Slot;

impl Engine {
    /// Every item that the Hero owns in the action slot is on B. One whose script still runs cannot be used again.
    pub(super) fn use_items(&mut self) -> Vec<WorkItem> {
        let mut runs = Vec::new();
        for object in self.game.world.carriers(Carrier::OwnedItem) {
            let scripts = &self.game.scripts;
            let is_ready = scripts.chosen_slots.get(&object) == Some(&Slot::ItemAction)
                && scripts.carried_by(object).is_none()
                && !self.watchdog.has_halted();
            let Some(stamp) = Stamp::of(&self.game.world, object).filter(|_| is_ready) else { continue };
            let Some(declaration) = self.declaration_for(stamp.script, Slot::ItemAction, None) else { continue };
            let id = self.game.create(declaration, Slot::ItemAction, object.0, Source::Carrier { object, stamp }, None);
            self.game.scripts.by_carrier.insert(object, (stamp, Some(id)));
            runs.push(WorkItem::Run(id));
        }
        runs
    }
}
