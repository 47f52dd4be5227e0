//! The map's class in `CfgWorlds`, where missions read its size and its towns.

use std::rc::Rc;

use ecow::EcoString;

use super::tree::{Id, Item, Kind, Tree};
use super::{Configs, Snippet};
use crate::editor::EditorFile;
use crate::world::towns;
use tickscope_base::paths::world_of_folder;
use tickscope_base::source::{FileId, Sources, Span};
use tickscope_model::scenario::Scenario;

impl Configs {
    /// The class has the name that `worldName` gives, even if that is a stand-in's empty one.
    pub fn add_world(&mut self, sources: &Sources, scenario: &Scenario, editor: &EditorFile) {
        let terrain = editor.terrain(&scenario.arma.world, scenario.seed);
        let given = scenario.arma.stand_ins.iter().find(|(name, _)| name.eq_ignore_ascii_case("worldName"));
        self.world_name = name_in_folder(sources);
        let name = given.map_or(&*self.world_name, |(_, literal)| literal.trim().trim_matches(['"', '\'']));
        let tree = &mut self.tree;
        let worlds = open_class(tree, Id::GAME, "CfgWorlds");
        let world = open_class(tree, worlds, name);
        tree.add(world, "mapSize", None, number(terrain.size));
        tree.add(world, "centerPosition", None, numbers(&[terrain.size / 2.0, terrain.size / 2.0, 0.0]));
        let names = open_class(tree, world, "Names");
        for (town, &[x, y, _]) in (1..).zip(&*editor.towns(terrain)) {
            let class = tree.add(names, &towns::name_of(town), None, Kind::Class);
            let properties = [
                ("name", text(towns::name_of(town))),
                ("type", text(towns::kind_of(town).into())),
                ("position", numbers(&[x, y])),
                ("radiusA", number(towns::HALF_WIDTH)),
                ("radiusB", number(towns::HALF_WIDTH)),
            ];
            properties.into_iter().for_each(|(key, value)| _ = tree.add(class, key, None, value));
        }
    }
}

/// A class whose other members are unknown. An addon may have begun it, to change the game's.
fn open_class(tree: &mut Tree, parent: Id, name: &str) -> Id {
    let known = tree.get(parent).members.get(&EcoString::from(name).to_ascii_lowercase()).copied();
    let class = known.unwrap_or_else(|| tree.add(parent, name, None, Kind::Class));
    tree.0[class.0 as usize].kind = Kind::Class;
    if tree.get(class).base == Id::NULL {
        tree.0[class.0 as usize].base = tree.add(Id::NULL, "", None, Kind::Declared);
    }
    class
}

fn name_in_folder(sources: &Sources) -> EcoString {
    let file = ["mission.sqm", "description.ext", "init.sqf"].into_iter().find_map(|name| sources.in_mission(name));
    file.and_then(|file| world_of_folder(sources.get(file).path.rsplit(['/', '\\']).nth(1)?)).unwrap_or_default().into()
}

fn number(value: f64) -> Kind {
    Kind::Single(Item::Number(value as f32))
}

fn numbers(values: &[f64]) -> Kind {
    Kind::List(values.iter().map(|value| Item::Number(*value as f32)).collect())
}

fn text(text: EcoString) -> Kind {
    Kind::Single(Item::Text(Rc::new(Snippet { text, ..Snippet::empty(Span::new(FileId(0), 0..0)) }), 0.0))
}
