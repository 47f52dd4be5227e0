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
        dmap_scripts += usize::from(script.kind == ScriptType::Dmap);
        let default = match script.kind {
            ScriptType::Global if script.is_init => Slot::GlobalInit,
            ScriptType::Global => global_slot(name),
            ScriptType::Hero if name.contains("Init") || name.eq_ignore_ascii_case("init") => Slot::HeroInit,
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
        _ => Slot::GlobalActive,
    }
}

/// The usual slot comes first.
pub fn allowed(kind: ScriptType) -> &'static [Slot] {
    use Slot::*;
    match kind {
        ScriptType::Global => &[GlobalActive, GlobalInit, OnSaveLoad, OnLaunch, OnContinue, OnExit],
        ScriptType::Hero => &[HeroActive, HeroInit],
        ScriptType::Dmap => &[DmapActive, PassiveSubscreen],
        ScriptType::Screen => &[Screen, PreloadedScreen],
        ScriptType::Ffc => &[Ffc],
        ScriptType::Combo => &[Combo],
        ScriptType::Item => &[PassiveItem, Pickup],
        ScriptType::ItemSprite => &[ItemSprite],
        ScriptType::Npc => &[Npc],
        ScriptType::EWeapon => &[EWeapon],
        ScriptType::LWeapon => &[LWeapon],
        ScriptType::Generic => &[Generic, FrozenGeneric],
    }
}
