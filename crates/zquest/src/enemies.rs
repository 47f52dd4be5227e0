//! Enemies that scripts need: those that the scenario lists, and one by default for a script that drives an enemy.

use ecow::eco_format;

use super::Engine;
use super::script::Arguments;
use super::world::{Assignment, ListedEnemy};
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::fixed::Fixed;
use tickscope_base::limits::ENEMY_ID;
use tickscope_model::scenario::EnemySetting;
use tickscope_zscript::ScriptType;

/// The numbers before it are the game's own enemies.
const FIRST_CUSTOM_ENEMY: u32 = 177;

impl Engine {
    pub(super) fn list_enemies(&mut self, settings: &[EnemySetting]) {
        for setting in settings {
            let mut enemy = ListedEnemy {
                id: setting.id as i32,
                name: setting.name.as_str().into(),
                attributes: setting.attributes.iter().copied().map(Fixed::from_f64).collect(),
                ..ListedEnemy::default()
            };
            match setting.script.as_deref().and_then(|name| self.enemy_script(name)) {
                Some((number, ScriptType::Npc)) => enemy.assignment.script = number,
                Some((number, _)) => enemy.ffc_script = number,
                None => {}
            }
            if !self.game.world.list_enemy(enemy, setting.position) {
                let warning = Diagnostic::warning(None, "The screen has no room for all of its enemies");
                return self.machine.diagnostics.add(warning);
            }
        }
    }

    /// Its number and type, or else a warning.
    fn enemy_script(&mut self, name: &str) -> Option<(u32, ScriptType)> {
        let scripts = (1..).zip(&self.game.program.scripts);
        let fit = scripts.filter(|(_, script)| matches!(script.kind, ScriptType::Npc | ScriptType::Ffc));
        let found = fit.clone().find(|(_, script)| script.name == name).map(|(number, script)| (number, script.kind));
        if found.is_none() {
            let message = eco_format!("The enemies name \"{name}\", which is not an npc or FFC script");
            let hint = nearest(name, fit.map(|(_, it)| it.name.as_str())).map(|it| eco_format!("Did you mean {it}?"));
            self.machine.diagnostics.add(Diagnostic { hint, ..Diagnostic::warning(None, message) });
        }
        found
    }

    /// Starts an FFC script for an enemy that has arrived, with the enemy's number first, as ghost.zh's AutoGhost does.
    pub(super) fn drive_enemy(&mut self, id: i32, script: u32) {
        let mut assignment = Assignment { script, ..Assignment::default() };
        assignment.init_d[0] = Fixed::from_int(id);
        if self.game.world.launch_ffc(assignment).is_none() {
            self.warn_of(script as usize - 1, "has no spare FFC to run on");
        }
    }

    /// Gives an FFC script that takes over an enemy one to take, and tells it the enemy's number.
    pub(super) fn supply_enemy(&mut self, declaration: usize, arguments: &mut Arguments, position: Option<[i32; 2]>) {
        let (text, script) = (self.text_of(declaration), &self.game.program.scripts[declaration]);
        let is_automatic = text.contains("Ghost_InitAutoGhost");
        let parameter = script.parameters.iter().take(arguments.len()).position(|name| names_an_enemy(name));
        let parameter = if is_automatic { Some(0) } else { parameter };
        let searches = parameter.is_some() && text.contains("LoadNPC") && !text.contains("Create");
        if !is_automatic && !searches && !text.contains("Ghost_InitWait") {
            return;
        }
        let own_id = (FIRST_CUSTOM_ENEMY + declaration as u32).min(ENEMY_ID) as i32;
        let id = parameter.map(|index| arguments[index].int()).filter(|id| *id > 0).unwrap_or(own_id);
        if let Some(index) = parameter {
            arguments[index] = Fixed::from_int(id);
        }
        if self.game.world.place_enemy(id, position).is_some() {
            let message = eco_format!("{} needs an enemy, so it is given one, number {id}", script.name);
            let hint = "To choose its attributes, list it in `zquest.enemies` with this script.";
            self.machine.diagnostics.add(Diagnostic::note(script.span, message).with_hint(hint));
        }
    }

    /// The source from a script's name to the next script in its file, which takes in the functions that follow it.
    pub(super) fn text_of(&self, declaration: usize) -> &str {
        let scripts = &self.game.program.scripts;
        let span = scripts[declaration].span;
        let text = &self.sources.get(span.file).text;
        let next = scripts[declaration + 1..].iter().find(|script| script.span.file == span.file);
        text.get(span.start as usize..next.map_or(text.len(), |next| next.span.start as usize)).unwrap_or_default()
    }
}

/// As `enemyID`, `npc_id` and `enemy` do.
fn names_an_enemy(parameter: &str) -> bool {
    let name = parameter.to_ascii_lowercase().replace('_', "");
    matches!(name.strip_suffix("id").unwrap_or(&name), "enemy" | "enem" | "npc" | "ghost")
}
