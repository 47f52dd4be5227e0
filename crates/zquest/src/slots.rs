//! Where each script goes, in place of the quest editor's slot assignment.

use ecow::EcoString;

use super::program;
use tickscope_model::scenario::{Scenario, Slot};
use tickscope_zscript::{Program, ScriptType};

/// A script, and the slots that it can take.
#[derive(Clone, Debug, PartialEq)]
pub struct ScriptSlots {
    pub script: EcoString,
    pub kind: ScriptType,
    pub parameters: Vec<EcoString>,
    pub default: Slot,
    pub allowed: &'static [Slot],
}

/// In source order. Absent if the files do not compile.
pub fn describe(scenario: &Scenario) -> Option<Vec<ScriptSlots>> {
    let (program, _) = program::build(scenario, &program::sources_of(scenario));
    program.as_deref().map(of_program)
}

pub(super) fn of_program(program: &Program) -> Vec<ScriptSlots> {
    let mut dmap_scripts = 0;
    let described = program.scripts.iter().map(|script| {
        let (allowed, name) = (allowed(script.kind), script.name.rsplit("::").next().unwrap_or_default());
        let named = (script.kind == ScriptType::Dmap).then(|| dmap_slot(name)).flatten();
        dmap_scripts += usize::from(script.kind == ScriptType::Dmap && named.is_none());
        let default = match script.kind {
            ScriptType::Global if script.init_weight.is_some() => Slot::GlobalInit,
            ScriptType::Global => global_slot(name),
            ScriptType::Hero if name.contains("Init") || name.eq_ignore_ascii_case("init") => Slot::HeroInit,
            ScriptType::Hero if name.to_ascii_lowercase().ends_with("ondeath") => Slot::OnDeath,
            ScriptType::Hero if name.to_ascii_lowercase().ends_with("onwin") => Slot::OnWin,
            ScriptType::Dmap if let Some(slot) = named => slot,
            ScriptType::Dmap if dmap_scripts == 2 => Slot::PassiveSubscreen,
            _ => allowed[0],
        };
        let parameters = script.parameters.clone();
        ScriptSlots { script: script.name.clone(), kind: script.kind, parameters, default, allowed }
    });
    described.collect()
}

fn global_slot(name: &str) -> Slot {
    match name.to_ascii_lowercase().as_str() {
        "init" => Slot::GlobalInit,
        "onsaveload" => Slot::OnSaveLoad,
        "onlaunch" => Slot::OnLaunch,
        "oncontgame" => Slot::OnContinue,
        "onexit" => Slot::OnExit,
        "onsave" => Slot::OnSave,
        "onf6menu" => Slot::OnF6Menu,
        _ => Slot::GlobalActive,
    }
}

fn dmap_slot(name: &str) -> Option<Slot> {
    let name = name.to_ascii_lowercase();
    if name.contains("activesub") {
        Some(Slot::ActiveSubscreen)
    } else {
        (name == "map" || name.ends_with("onmap")).then_some(Slot::Map)
    }
}

/// The button that starts a slot's scripts.
pub fn button_of(slot: Slot) -> Option<&'static str> {
    match slot {
        Slot::ItemAction => Some("B"),
        Slot::ActiveSubscreen | Slot::Subscreen => Some("Start"),
        Slot::Map => Some("Map"),
        _ => None,
    }
}

/// The usual slot comes first.
pub fn allowed(kind: ScriptType) -> &'static [Slot] {
    use Slot::*;
    match kind {
        ScriptType::Global => &[GlobalActive, GlobalInit, OnSaveLoad, OnLaunch, OnContinue, OnExit, OnSave, OnF6Menu],
        ScriptType::Hero => &[HeroActive, HeroInit, OnDeath, OnWin],
        ScriptType::Dmap => &[DmapActive, PassiveSubscreen, ActiveSubscreen, Map],
        ScriptType::Screen => &[Screen, PreloadedScreen],
        ScriptType::Ffc => &[Ffc],
        ScriptType::Combo => &[Combo],
        ScriptType::Item => &[PassiveItem, ItemAction, Pickup],
        ScriptType::ItemSprite => &[ItemSprite],
        ScriptType::Npc => &[Npc],
        ScriptType::EWeapon => &[EWeapon],
        ScriptType::LWeapon => &[LWeapon],
        ScriptType::Generic => &[Generic, FrozenGeneric],
        ScriptType::Subscreen => &[Subscreen],
    }
}
