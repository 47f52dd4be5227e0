//! All of a project's configs and string tables, read together.

use ecow::EcoString;

use super::merge::Merger;
use super::strings::Strings;
use super::tree::{Id, Kind, PATCHES, Tree};
use super::{Class, addons, read_leniently};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::paths::path_key;
use tickscope_base::source::Sources;
use tickscope_sqf::preprocess::Project;

/// The addons of the game's and of CBA's that a list of all addons shows. Others exist when they are asked for.
const LISTED_ADDONS: [&str; 2] = ["A3_Data_F", "cba_main"];

const MISSION_FILES: [&str; 2] = ["description.ext", "mission.sqm"];

#[derive(Default)]
pub struct Configs {
    pub tree: Tree,
    pub strings: Strings,
    pub has_addons: bool,
    /// Empty if the mission's folder does not tell it.
    pub world_name: EcoString,
}

/// The mission's own two files as they are written, for the readers that need no inheritance.
pub struct MissionFiles {
    pub description: Option<Class>,
    pub editor: Option<Class>,
}

impl Configs {
    pub fn load(sources: &Sources, mods: &[String]) -> (Self, MissionFiles, Vec<Diagnostic>) {
        let mut merger = Merger::new(sources);
        let patches = merger.tree.find(Id::GAME, PATCHES).unwrap_or(Id::NULL);
        for name in LISTED_ADDONS.into_iter().chain(mods.iter().map(String::as_str)) {
            let addon = merger.tree.add(patches, name, None, Kind::Class);
            merger.tree.0[addon.0 as usize].base = merger.tree.add(Id::NULL, "", None, Kind::Declared);
        }
        let addons = addons::load(sources, mods, &mut merger.diagnostics);
        addons.iter().for_each(|addon| merger.merge(Id::GAME, &addon.config));

        let [description, editor] = MISSION_FILES.map(|name| {
            let (root, warnings) = read_leniently(&mut Project::default(), sources, sources.in_mission(name)?);
            merger.diagnostics.extend(warnings);
            Some(root)
        });
        description.iter().for_each(|root| merger.merge(Id::MISSION, root));
        editor.iter().filter_map(|root| root.class("ScenarioData")).for_each(|it| merger.merge(Id::EDITOR, it));

        let Merger { tree, mut diagnostics, .. } = merger;
        let mut strings = Strings::default();
        let tables = addons.iter().map(|addon| sources.find(&format!("{}stringtable.xml", addon.folder)));
        for file in tables.chain([sources.in_mission("stringtable.xml")]).flatten() {
            diagnostics.extend(strings.add(sources, file).err());
        }
        let configs = Self { tree, strings, has_addons: !addons.is_empty(), world_name: EcoString::new() };
        (configs, MissionFiles { description, editor }, diagnostics)
    }
}

/// The faults of syntax in the configs of the missions that a run would not load.
pub fn check_other_missions(sources: &Sources) -> Vec<Diagnostic> {
    let (mut project, loaded) = (Project::default(), MISSION_FILES.map(|name| sources.in_mission(name)));
    let mut diagnostics = Vec::new();
    for (id, file) in sources.in_project().filter(|(id, _)| !loaded.contains(&Some(*id))) {
        if path_key(&file.path).rsplit('/').next().is_some_and(|name| MISSION_FILES.contains(&name)) {
            diagnostics.extend(read_leniently(&mut project, sources, id).1);
        }
    }
    // Many missions include one header, and each would repeat its faults.
    let mut seen = rustc_hash::FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
    diagnostics
}
