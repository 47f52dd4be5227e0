//! The ZScript that every script can use without an import.

pub mod reference;

use tickscope_zscript::Library;

pub const LIBRARY: Library = Library {
    sources: &[
        include_str!("engine.zh"),
        include_str!("members.zh"),
        include_str!("stand_ins.zh"),
        include_str!("objects.zh"),
        include_str!("quest_rules.zh"),
        include_str!("more_constants.zh"),
        include_str!("std_numbers.zh"),
        include_str!("std_combat.zh"),
        include_str!("std_items.zh"),
        include_str!("std_media.zh"),
        include_str!("std_places.zh"),
        include_str!("std_collisions.zh"),
        include_str!("std_ffcs.zh"),
        include_str!("std_hero.zh"),
        include_str!("std_maths.zh"),
        include_str!("std_screen.zh"),
        include_str!("std_runners.zh"),
        include_str!("std_sprites.zh"),
        include_str!("std_weapons.zh"),
        include_str!("string.zh"),
    ],
    headers: &["std.zh", "string.zh", "ffcscript.zh"],
    foreign: &[
        ("ghost.zh", &["Ghost_", "GH_", "GHF_", "GHD_", "EWF_", "EWM_", "EWL_", "EWD_", "ENPROP_", "SetEWeapon"]),
        ("ghost.zh", &["FireEWeapon", "FireAimedEWeapon", "FireBig", "FireNonAngular", "StartGhost", "UpdateGhost"]),
        ("ghost.zh", &["SpawnNPC", "FindSpawnPoint", "GetEnemyProperty", "SetEnemyProperty"]),
        ("tango.zh", &["Tango_", "TANGO_"]),
        ("LinkMovement.zh", &["LinkMovement_"]),
    ],
};
