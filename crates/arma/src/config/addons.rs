//! The project's addons, in the order in which the game loads them.

use ecow::eco_format;
use rustc_hash::FxHashMap;

use super::tree::PATCHES;
use super::{Class, Snippet, read_leniently};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::limits::clipped;
use tickscope_base::paths::{folders, path_key};
use tickscope_base::source::Sources;
use tickscope_sqf::preprocess::Project;

pub struct Addon {
    /// As a key, with its slash.
    pub folder: String,
    pub config: Class,
}

/// Whether an addon of this name comes with the game or with CBA.
pub fn is_always_loaded(name: &str) -> bool {
    ["a3_", "cba_"].iter().any(|start| clipped(name, start.len()).eq_ignore_ascii_case(start))
}

/// Each comes after those that it requires, and otherwise in the order of their paths.
pub fn load(sources: &Sources, mods: &[String], diagnostics: &mut Vec<Diagnostic>) -> Vec<Addon> {
    let addons = find(sources, diagnostics);
    let mut by_name = FxHashMap::default();
    for (index, addon) in addons.iter().enumerate() {
        by_name.extend(addon.patches().iter().map(|patch| (patch.name.to_ascii_lowercase(), index)));
    }
    let mut states = vec![State::Waiting; addons.len()];
    let mut order = Vec::new();
    for first in 0..addons.len() {
        let mut path = vec![(first, addons[first].required(), false)];
        while let Some((index, required, lacks_one)) = path.last_mut() {
            let index = *index;
            if matches!(states[index], State::Loaded | State::Skipped) {
                path.pop();
                continue;
            }
            states[index] = State::Loading;
            let Some(name) = required.last() else {
                let is_skipped = *lacks_one && addons[index].is_optional();
                states[index] = if is_skipped { State::Skipped } else { State::Loaded };
                order.extend((!is_skipped).then_some(index));
                continue;
            };
            let is_mod = || mods.iter().any(|known| known.eq_ignore_ascii_case(&name.text));
            match by_name.get(&name.text.to_ascii_lowercase()).map(|other| (*other, states[*other])) {
                Some((other, State::Waiting)) => {
                    path.push((other, addons[other].required(), false));
                    continue;
                }
                Some((other, State::Loading)) if other != index => {
                    let message = eco_format!("Circular addon dependency: {} needs this addon first", name.text);
                    diagnostics.push(Diagnostic::error(name.span, message));
                }
                Some((_, State::Loading | State::Loaded)) => {}
                None if name.text.is_empty() || is_always_loaded(&name.text) || is_mod() => {}
                _ if addons[index].is_optional() => *lacks_one = true,
                _ => {
                    let message = eco_format!("The required addon {} is not in the project", name.text);
                    let hint = "Its functions are stand-ins. Name it in `arma.mods` to make a test for it true.";
                    diagnostics.push(Diagnostic::note(name.span, message).with_hint(hint));
                }
            }
            required.pop();
        }
    }
    let mut addons: Vec<_> = addons.into_iter().map(Some).collect();
    order.into_iter().filter_map(|index| addons[index].take()).collect()
}

#[derive(Clone, Copy)]
enum State {
    Waiting,
    Loading,
    Loaded,
    Skipped,
}

fn find(sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> Vec<Addon> {
    let mut files: Vec<_> = sources.in_project().map(|(id, file)| (path_key(&file.path), id)).collect();
    // HEMTT builds `optionals` apart, for players to load or not.
    files
        .retain(|(key, _)| key.rsplit('/').next() == Some("config.cpp") && !key.split('/').any(|it| it == "optionals"));
    files.sort();
    let (mut project, mut addons) = (Project::default(), Vec::new());
    for (key, file) in files {
        let (config, found) = read_leniently(&mut project, sources, file);
        let addon = Addon { folder: key.trim_end_matches("config.cpp").into(), config };
        // Some missions give this name to a file that their `description.ext` includes.
        let is_in_mission = folders(&key).any(|folder| sources.find(&format!("{folder}description.ext")).is_some());
        if !(is_in_mission && addon.patches().is_empty()) {
            diagnostics.extend(found);
            addons.push(addon);
        }
    }
    addons
}

impl Addon {
    fn patches(&self) -> &[Class] {
        self.config.class(PATCHES).map_or(&[], |patches| &patches.classes)
    }

    /// The last first.
    fn required(&self) -> Vec<&Snippet> {
        self.patches().iter().flat_map(|patch| patch.list("requiredAddons")).rev().collect()
    }

    fn is_optional(&self) -> bool {
        self.patches()
            .iter()
            .any(|patch| patch.value("skipWhenMissingDependencies").and_then(Snippet::number) == Some(1.0))
    }
}
