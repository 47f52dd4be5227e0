//! Keeps scripts in step with the things in the world that carry them.

use ecow::eco_format;

use super::Engine;
use super::script::{Parent, Script, Source};
use super::slots;
use super::world::{Assignment, Carrier, Object, World};
use tickscope_base::ScriptId;
use tickscope_base::diagnostic::Diagnostic;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::zquest::Mode;

/// The slots whose scripts sit on things, and run in the order of those things.
const CARRIED: [(Slot, Carrier); 7] = [
    (Slot::Ffc, Carrier::Ffc),
    (Slot::Combo, Carrier::Combo),
    (Slot::PassiveItem, Carrier::OwnedItem),
    (Slot::ItemSprite, Carrier::ItemSprite),
    (Slot::Npc, Carrier::Enemy),
    (Slot::EWeapon, Carrier::EWeapon),
    (Slot::LWeapon, Carrier::LWeapon),
];

/// There is one of each of these things, but a pasted file may have several scripts for it, which run oldest first.
const SINGLE: [(&[Slot], Carrier); 3] = [
    (&[Slot::Screen, Slot::PreloadedScreen], Carrier::Screen),
    (&[Slot::DmapActive, Slot::PassiveSubscreen], Carrier::Dmap),
    (&[Slot::HeroActive], Carrier::Hero),
];

/// Changes whenever a thing's script has to start afresh.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    pub script: u32,
    serial: u32,
}

impl Stamp {
    /// None if the thing has gone, or has no script.
    pub fn of(world: &World, object: Object) -> Option<Self> {
        let &Assignment { script, serial, .. } = world.assignment(object)?;
        (script != 0).then_some(Self { script, serial })
    }
}

pub fn single_carrier_of(slot: Slot) -> Option<Carrier> {
    SINGLE.iter().find(|(slots, _)| slots.contains(&slot)).map(|(_, carrier)| *carrier)
}

pub fn carrier_of(slot: Slot) -> Option<Carrier> {
    let slot = if slot == Slot::ItemAction { Slot::PassiveItem } else { slot };
    CARRIED.iter().find(|(carried, _)| *carried == slot).map(|(_, carrier)| *carrier)
}

impl Script {
    pub fn is_orphan(&self, world: &World) -> bool {
        matches!(self.source, Source::Carrier { object, stamp } if Stamp::of(world, object) != Some(stamp))
    }
}

impl Engine {
    /// Starts the scripts that things have been given since the last look.
    pub(super) fn adopt_all(&mut self, parent: Parent) {
        for (slot, carrier) in CARRIED.into_iter().chain(SINGLE.map(|(slots, carrier)| (slots[0], carrier))) {
            for object in self.game.world.carriers(carrier) {
                self.adopt(object, slot, parent);
            }
        }
    }

    pub(super) fn adopt(&mut self, object: Object, slot: Slot, parent: Parent) {
        let Some(stamp) = Stamp::of(&self.game.world, object) else { return };
        let scripts = &self.game.scripts;
        if scripts.by_carrier.get(&object).is_some_and(|(seen, _)| *seen == stamp) || self.watchdog.has_halted() {
            return;
        }
        let slot = scripts.chosen_slots.get(&object).copied().unwrap_or(slot);
        // An item's action script waits until the item is used.
        let declaration = self.declaration_for(stamp.script, slot, parent).filter(|_| slot != Slot::ItemAction);
        let source = Source::Carrier { object, stamp };
        let script = declaration.map(|declaration| self.game.create(declaration, slot, object.0, source, parent));
        self.game.scripts.by_carrier.insert(object, (stamp, script));
    }

    /// A number copied from a real quest can name nothing here, or a script of another type.
    pub(super) fn declaration_for(&mut self, number: u32, slot: Slot, parent: Parent) -> Option<usize> {
        let declaration = (number as usize).wrapping_sub(1);
        let declared = self.game.program.scripts.get(declaration);
        if declared.is_some_and(|declared| slots::allowed(declared.kind).contains(&slot)) {
            return Some(declaration);
        }
        let message = eco_format!("No script of this type has the number {number}, so none runs");
        let warning = Diagnostic::warning(parent.and_then(|(_, span)| span), message);
        self.machine.diagnostics.add(warning.with_hint("Look the number up by name, as `Game->GetFFCScript` does."));
        None
    }

    /// Ends the scripts whose carriers have gone or have been given another.
    pub(super) fn end_orphans(&mut self) {
        for id in self.game.scripts.ids_where(|script| script.is_orphan(&self.game.world)) {
            self.terminate(id);
        }
        let world = &self.game.world;
        self.game.scripts.by_carrier.retain(|object, (stamp, _)| Stamp::of(world, *object) == Some(*stamp));
    }

    pub(super) fn terminate(&mut self, id: ScriptId) {
        let Some(script) = self.game.scripts.remove(id) else { return };
        self.game.hazards.early_counts.forget(id);
        let is_in_play = self.game.moment.mode == Mode::Normal && !self.watchdog.has_halted();
        if script.awaits_death_at.is_some() && is_in_play && !self.game.has_rule(QuestRule::WeaponsExtraFrame) {
            let message = "This script's weapon went before the script could see `WDS_DEAD`";
            let hint =
                "A spent weapon lasts for one more run of its script under the quest rule qr_WEAPONS_EXTRA_FRAME.";
            self.machine.diagnostics.add(Diagnostic::note(script.awaits_death_at, message).with_hint(hint));
        }
        let span = script.coroutine.as_ref().and_then(|coroutine| self.machine.span_of(coroutine));
        self.game.recorder.turn(id, TurnEnd::Terminated, span);
        if let Some(coroutine) = script.coroutine {
            self.machine.discard(coroutine);
        }
    }
}
