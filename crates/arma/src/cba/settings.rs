//! CBA's settings. Each has its default, or the value in the mission's `cba_settings.sqf`. The functions that add them
//! are in `library/addons.rs`.

use ecow::eco_format;

use super::{Callback, NextFrame};
use crate::description::{Audience, InitCode};
use crate::machine::Machine;
use tickscope_base::source::Sources;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::Value;

const ANNOUNCE: &str = "['CBA_beforeSettingsInitialized'] call CBA_fnc_localEvent; CBA_settings_ready = true; \
    { [_x, missionNamespace getVariable _x] call CBA_settings_fnc_set } \
    forEach +(localNamespace getVariable ['TS_settings', []]); ['CBA_settingsInitialized'] call CBA_fnc_localEvent";

/// Other projects are spared the handler, which would be a row in their trace.
pub fn are_used(sources: &Sources) -> bool {
    sources.mention(&["cba_settings", "cba_fnc_addsetting"])
}

/// The file is a list of assignments. Its values wait in `localNamespace` until their settings are added.
pub fn file_reader(sources: &Sources) -> Option<InitCode> {
    let path = sources.get(sources.in_mission("cba_settings.sqf")?).path.replace("\"", "\"\"");
    let code = eco_format!("with localNamespace do {{ call compileScript [\"{path}\"] }}");
    Some(InitCode::library("cba_settings.sqf".into(), Audience::All, code))
}

impl Machine {
    /// When `postInit` has ended. Frame 0 may do that work, which belongs to frame 1.
    pub(crate) fn announce_settings_next_frame(&mut self) {
        if self.game.description.has_cba_settings
            && let Ok(code) = self.runtime.compile_library(&ANNOUNCE.into())
        {
            let identity = self.game.introduce("CBA_settingsInitialized".into(), ScriptKind::Handler, None);
            let (callback, added_in) =
                (Callback { identity, code, arguments: Value::NIL }, self.game.clock.frame.max(1));
            self.game.cba.next_frame.push_back(NextFrame { callback, added_in, frames_left: 1 });
        }
    }
}
