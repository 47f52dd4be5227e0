//! All of a project's configs and string tables, read together.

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

#[derive(Default)]
pub struct Configs {
    pub tree: Tree,
    pub strings: Strings,
    pub has_addons: bool,
}

impl Configs {
    /// Also gives `description.ext` as it is written.
    pub fn load(sources: &Sources, mods: &[String]) -> (Self, Option<Class>, Vec<Diagnostic>) {
        let mut merger = Merger::new(sources);
        let patches = merger.tree.find(Id::GAME, PATCHES).unwrap_or(Id::NULL);
        for name in LISTED_ADDONS.into_iter().chain(mods.iter().map(String::as_str)) {
            let addon = merger.tree.add(patches, name, None, Kind::Class);
            merger.tree.0[addon.0 as usize].base = merger.tree.add(Id::NULL, "", None, Kind::Declared);
        }
        let addons = addons::load(sources, mods, &mut merger.diagnostics);
        addons.iter().for_each(|addon| merger.merge(Id::GAME, &addon.config));

        let read = |name| Some(read_leniently(&mut Project::default(), sources, sources.in_mission(name)?));
        let description = read("description.ext").map(|(root, warnings)| {
            merger.diagnostics.extend(warnings);
            merger.merge(Id::MISSION, &root);
            root
        });
        // The editor's file is large, and only these commands read it through the tree.
        if sources.mention(&["getmissionconfig"])
            && let Some((root, _)) = read("mission.sqm")
            && let Some(attributes) = root.class("ScenarioData")
        {
            merger.merge(Id::EDITOR, attributes);
        }

        let Merger { tree, mut diagnostics, .. } = merger;
        let mut strings = Strings::default();
        let tables = addons.iter().map(|addon| sources.find(&format!("{}stringtable.xml", addon.folder)));
        for file in tables.chain([sources.in_mission("stringtable.xml")]).flatten() {
            diagnostics.extend(strings.add(sources, file).err());
        }
        (Self { tree, strings, has_addons: !addons.is_empty() }, description, diagnostics)
    }
}

/// What a run would say of the configs, and the faults of syntax in every other mission's.
pub fn check_configs(sources: &Sources, mods: &[String]) -> Vec<Diagnostic> {
    let (_, _, mut diagnostics) = Configs::load(sources, mods);
    let (mut project, loaded) = (Project::default(), sources.in_mission("description.ext"));
    for (id, file) in sources.in_project().filter(|(id, _)| Some(*id) != loaded) {
        if matches!(path_key(&file.path).rsplit('/').next(), Some("description.ext" | "mission.sqm")) {
            diagnostics.extend(read_leniently(&mut project, sources, id).1);
        }
    }
    // Many addons include one header, and each would repeat its faults.
    let mut seen = rustc_hash::FxHashSet::default();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
    diagnostics
}
