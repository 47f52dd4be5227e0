//! Reads a `mission.sqm` of the 2D editor, which came before Eden. It keeps each kind of entity in a list of its own.

use ecow::{EcoString, eco_format};

use super::read::{Reader, TriggerKeys, marker, number, numbers, side, text, waypoint};
use super::{Entity, Kind, Slot};
use crate::config::Class;

const TRIGGER: TriggerKeys = TriggerKeys {
    statements: ["expCond", "expActiv", "expDesactiv"],
    repeats: "repeating",
    is_interruptible: "interruptable",
    is_rectangle: "rectangular",
    size: ["a", "b"],
    default_size: 50.0,
};

impl Reader<'_, '_> {
    pub fn flat_mission(&mut self, mission: &Class) {
        for item in items(mission, "Groups") {
            let group = Some(self.file.entities.len());
            self.file.entities.push(entity(item, "group".into(), ""));
            items(item, "Vehicles").for_each(|unit| self.flat_object(unit, group));
            for item in items(item, "Waypoints") {
                let placed = entity(item, text(item, "type"), "");
                self.file.entities.push(Entity { kind: Kind::Waypoint(waypoint(item, &placed)), group, ..placed });
            }
        }
        items(mission, "Vehicles").for_each(|item| self.flat_object(item, None));
        for item in items(mission, "Markers") {
            let placed = entity(item, text(item, "type"), "name");
            self.file.entities.push(Entity { kind: Kind::Marker(marker(item, &placed)), ..placed });
        }
        for item in items(mission, "Sensors") {
            let placed = entity(item, "EmptyDetector".into(), "name");
            let mut kind = self.trigger(item, &placed, &TRIGGER);
            if let Kind::Trigger { settings, .. } = &mut kind {
                settings.timeout = ["timeoutMin", "timeoutMid", "timeoutMax"].map(|key| number(item, key, 0.0) as f32);
            }
            self.file.entities.push(Entity { kind, ..placed });
        }
    }

    fn flat_object(&mut self, item: &Class, group: Option<usize>) {
        if number(item, "presence", 1.0) == 0.0 {
            return;
        }
        let (placed, is_logic) = (entity(item, text(item, "vehicle"), "text"), text(item, "side") == "LOGIC");
        let player = text(item, "player");
        let slot = player.starts_with("PLAY").then(|| Slot::of(&placed.class, is_logic, player.starts_with("PLAYER")));
        let kind = Kind::Object { slot, damage: 1.0 - number(item, "health", 1.0) as f32, is_logic };
        let init = self.code(item.value("init"), eco_format!("the init field of {}", placed.label()));
        self.file.entities.push(Entity { kind, group, init, ..placed });
    }
}

fn items<'c>(parent: &'c Class, list: &str) -> impl Iterator<Item = &'c Class> {
    parent.class(list).into_iter().flat_map(|list| &list.classes)
}

/// What every kind has. It is a group until it is given another kind.
fn entity(item: &Class, class: EcoString, name_key: &str) -> Entity {
    let ([east, _, north], kind) = (numbers(item, "position"), Kind::Group(side(&text(item, "side"))));
    let direction = number(item, "azimut", 0.0) + number(item, "angle", 0.0);
    Entity { direction, ..Entity::new(kind, class, text(item, name_key), [east, north, number(item, "offsetY", 0.0)]) }
}
