//! What an editor can say of the library's names.

use std::sync::LazyLock;

use ecow::{EcoString, eco_format};

use super::LIBRARY;
use crate::host;
use crate::pipeline::{POINTS, Point};
use crate::world::World;
use tickscope_zscript::describe_library;
pub use tickscope_zscript::{Declaration, Meaning};

/// The types, their members, and the steps at which the engine changes those. A `*` stands for the rest of a name.
#[rustfmt::skip]
const CHANGES: &[(&str, &str, &str)] = &[
    ("hero", "Input* Press*", "POST_POLL_INPUT"),
    ("input", "Button Hold Press", "POST_POLL_INPUT"),
    ("hero", "X Y Z Jump Dir Action HP MP Stun InvFrames HitDir SwordJinx Pushing Item", "POST_PLAYER_ANIMATE"),
    ("hero", "HitBy", "POST_OLD_ITEMDATA_SCRIPT POST_PLAYER_ANIMATE"),
    ("ffc", "X Y Vx Vy Delay Data", "POST_FFCS"),
    ("npc", "X Y Z Jump Dir Stun", "POST_NPC_ANIMATE"),
    ("npc", "HP", "POST_COLLISIONS_PALETTECYCLE"),
    ("npc", "InvFrames", "POST_NPC_ANIMATE POST_COLLISIONS_PALETTECYCLE"),
    ("npc", "HitBy", "POST_OLD_ITEMDATA_SCRIPT POST_COLLISIONS_PALETTECYCLE"),
    ("eweapon", "X Y", "POST_EWPN_ANIMATE"),
    ("eweapon", "DeadState", "POST_EWPN_ANIMATE POST_PLAYER_ANIMATE"),
    ("lweapon", "X Y", "POST_LWPN_ANIMATE"),
    ("lweapon", "DeadState", "POST_LWPN_ANIMATE POST_COLLISIONS_PALETTECYCLE"),
    ("itemsprite", "X Y Z Jump", "POST_ITEMSPRITE_ANIMATE"),
    ("screendata", "NumNPCs NPCs NumItems Items", "POST_NPC_ANIMATE POST_PLAYER_ANIMATE"),
    ("screendata", "NumEWeapons EWeapons", "POST_EWPN_ANIMATE"),
    ("screendata", "NumLWeapons LWeapons", "POST_PLAYER_ANIMATE POST_LWPN_ANIMATE"),
    ("screendata", "MovingBlockX MovingBlockY ComboD", "POST_PUSHBLOCK POST_PLAYER_ANIMATE"),
    ("screendata", "ShowingMessage", "POST_STRINGS"),
    ("game", "Counter Scrolling CurScreen GetCurScreen HeroScreen CurDMap* GetCurDMap*", "POST_PLAYER_ANIMATE"),
];

pub fn declarations() -> &'static [Declaration] {
    static ALL: LazyLock<Vec<Declaration>> = LazyLock::new(|| describe_library(&LIBRARY));
    &ALL
}

/// The members of a type, with those of its base. The global names are the members of "".
pub fn members_of(owner: &str) -> impl Iterator<Item = &'static Declaration> {
    let base = type_named(owner).map(|found| found.type_name.as_str()).filter(|base| !base.is_empty());
    declarations().iter().filter(move |each| each.owner == owner || Some(each.owner.as_str()) == base)
}

/// The class that a type's name means, such as `itemsprite` for `item`.
pub fn type_named(name: &str) -> Option<&'static Declaration> {
    let found = declarations().iter().find(|each| each.meaning == Meaning::Type && each.name == name)?;
    let is_alias = !found.is_internal && !found.type_name.is_empty();
    if is_alias { type_named(&found.type_name) } else { Some(found) }
}

/// False for a stand-in. `owner` is the type of the object, which may have the member from its base.
pub fn is_modelled(owner: &str, declaration: &Declaration) -> bool {
    let name = declaration.name.as_str();
    !declaration.is_internal
        || declaration.meaning == Meaning::Type
        || World::models(owner, name)
        || (matches!(owner, "" | "game" | "genericdata" | "subscreendata") && host::Member::named(name).is_some())
}

/// Where a name stands in the frame: the steps at which the engine changes a member, or the step of a timing.
pub fn timing_note(owner: &str, name: &str) -> Option<EcoString> {
    if let Some(timing) = name.strip_prefix("SCR_TIMING_") {
        return Some(eco_format!("Comes after this step: {}.", point_named(timing)?.label));
    }
    let fits = |known: &str| known.strip_suffix('*').map_or(known == name, |start| name.starts_with(start));
    let (.., steps) = CHANGES.iter().find(|(class, names, _)| *class == owner && names.split(' ').any(fits))?;
    let steps = steps.split(' ').filter_map(point_named).map(|step| eco_format!("{} ({})", step.name, step.label));
    let steps = steps.collect::<Vec<_>>().join(" and at ");
    World::models(owner, name).then(|| eco_format!("The engine changes it at {steps}."))
}

fn point_named(name: &str) -> Option<&'static Point> {
    POINTS.iter().find(|point| point.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_change_names_real_steps_and_modelled_members() {
        for (owner, names, steps) in CHANGES {
            assert!(steps.split(' ').all(|step| point_named(step).is_some()), "{steps}");
            for name in names.split(' ').filter(|name| !name.ends_with('*')) {
                assert!(members_of(owner).any(|member| member.name == name), "{owner}->{name}");
                assert!(World::models(owner, name), "{owner}->{name}");
            }
        }
    }
}
