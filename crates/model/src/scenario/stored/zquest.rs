//! The keys under `zquest`, and the values of its actions. Those at their default are not written.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::values::{Count, EnemyId, ZscriptNumber, stored_enum};
use crate::scenario::json::unknown;
use crate::scenario::{
    Buttons, EnemySetting, Freeze, GameAction, QuestRule, Rules, SUSPENDS, Slot, SlotSetting, Start, ZquestSettings,
};
use tickscope_base::limits;

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ZquestSettings", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct StoredZquest {
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<StoredRules>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    quest_rules: Vec<StoredQuestRule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<StoredStart>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    slots: Vec<StoredSetting>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>"))]
    enemies: Vec<StoredEnemy>,
}

/// One of the screen's own enemies.
#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EnemySetting", optional_fields))]
#[serde(deny_unknown_fields)]
struct StoredEnemy {
    id: EnemyId,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attributes: Option<Attributes>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<String>,
}

/// Overrides the default instance of one script.
#[derive(PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SlotSetting", optional_fields))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct StoredSetting {
    script: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(as = "Option<String>"))]
    slot: Option<StoredSlot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    init_d: Option<InitD>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exempt: Option<bool>,
}

stored_enum!(StoredRules for Rules { Documented = "documented", Source = "source" });
stored_enum!(StoredStart for Start { New = "new", Saved = "saved", Continue = "continue" });
stored_enum!(StoredFreeze for Freeze { None = "none", Screen = "screen", Message = "message", Ffc = "ffc" });
stored_enum!(StoredQuestRule for QuestRule {
    OldItemdataScriptTiming = "qr_OLD_ITEMDATA_SCRIPT_TIMING",
    MessageFreeze = "qr_MSGFREEZE",
    ScriptDrawsInWarps = "qr_SCRIPTDRAWSINWARPS",
    ItemScriptsKeepRunning = "qr_ITEMSCRIPTSKEEPRUNNING",
    WeaponsExtraFrame = "qr_WEAPONS_EXTRA_FRAME",
    WeaponsExtraSpawnFrame = "qr_WEAPONS_EXTRA_SPAWN_FRAME",
    FixScriptsDuringScrolling = "qr_FIXSCRIPTSDURINGSCROLLING",
    ScriptDrawsInMessages = "qr_SCRIPTDRAWSFROZENMSG",
    NoFfcWaitdraw = "qr_NOFFCWAITDRAW",
    DmapDuringSubscreen = "qr_DMAP_ACTIVE_RUNS_DURING_ACTIVE_SUBSCRIPT",
    PassiveDuringSubscreen = "qr_PASSIVE_SUBSCRIPT_RUNS_DURING_ACTIVE_SUBSCRIPT",
    OnDeathAfterAnimation = "qr_ONDEATH_RUNS_AFTER_DEATH_ANIM"
});
stored_enum!(StoredSlot for Slot {
    GlobalInit = "init", GlobalActive = "active", OnSaveLoad = "onSaveLoad", OnLaunch = "onLaunch",
    OnContinue = "onContGame", OnExit = "onExit", HeroInit = "heroInit", HeroActive = "heroActive",
    DmapActive = "dmapActive", PassiveSubscreen = "passiveSubscreen", Screen = "screen",
    PreloadedScreen = "preloadedScreen", Ffc = "ffc", Combo = "combo", PassiveItem = "passiveItem", Pickup = "pickup",
    ItemSprite = "itemSprite", Npc = "npc", EWeapon = "eweapon", LWeapon = "lweapon", Generic = "generic",
    FrozenGeneric = "frozenGeneric", ItemAction = "itemAction", ActiveSubscreen = "activeSubscreen", Map = "map",
    Subscreen = "subscreen", OnDeath = "onDeath", OnSave = "onSave", OnF6Menu = "onF6Menu", OnWin = "onWin"
});

stored_enum!(StoredGameAction for GameAction { Save = "save", F6 = "f6", Win = "win" });

impl StoredZquest {
    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

impl From<StoredZquest> for ZquestSettings {
    fn from(stored: StoredZquest) -> Self {
        let slots = stored.slots.into_iter().map(|setting| SlotSetting {
            script: setting.script,
            slot: setting.slot.map(Into::into),
            count: setting.count.map(Into::into),
            position: setting.position.map(|position| position.0),
            init_d: setting.init_d.map(|arguments| arguments.0).unwrap_or_default(),
            exempt: setting.exempt.unwrap_or_default(),
        });
        let enemies = stored.enemies.into_iter().map(|enemy| EnemySetting {
            id: enemy.id.into(),
            position: enemy.position.map(|position| position.0),
            name: enemy.name.unwrap_or_default(),
            attributes: enemy.attributes.map(|attributes| attributes.0).unwrap_or_default(),
            script: enemy.script,
        });
        Self {
            enemies: enemies.collect(),
            rules: stored.rules.map(Into::into).unwrap_or_default(),
            quest_rules: stored.quest_rules.into_iter().map(Into::into).collect(),
            start: stored.start.map(Into::into).unwrap_or_default(),
            slots: slots.collect(),
        }
    }
}

impl From<&ZquestSettings> for StoredZquest {
    fn from(settings: &ZquestSettings) -> Self {
        let slots = settings.slots.iter().map(|setting| StoredSetting {
            script: setting.script.clone(),
            slot: setting.slot.map(Into::into),
            count: setting.count.map(Count),
            position: setting.position.map(Position),
            init_d: (!setting.init_d.is_empty()).then(|| InitD(setting.init_d.clone())),
            exempt: setting.exempt.then_some(true),
        });
        let enemies = settings.enemies.iter().map(|enemy| StoredEnemy {
            id: EnemyId(enemy.id),
            position: enemy.position.map(Position),
            name: (!enemy.name.is_empty()).then(|| enemy.name.clone()),
            attributes: (!enemy.attributes.is_empty()).then(|| Attributes(enemy.attributes.clone())),
            script: enemy.script.clone(),
        });
        Self {
            enemies: enemies.collect(),
            rules: (settings.rules != Rules::default()).then(|| settings.rules.into()),
            quest_rules: settings.quest_rules.iter().map(|rule| (*rule).into()).collect(),
            start: (settings.start != Start::default()).then(|| settings.start.into()),
            slots: slots.collect(),
        }
    }
}

#[derive(PartialEq, Serialize)]
pub struct Position([i32; 2]);

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Vec::<ZscriptNumber>::deserialize(input)?[..] {
            [x, y] if [x, y].iter().all(|n| n.0 == f64::from(n.0 as i32)) => Ok(Self([x.0 as i32, y.0 as i32])),
            _ => Err(D::Error::custom("expected `[x, y]` in whole pixels")),
        }
    }
}

#[derive(PartialEq, Serialize)]
pub struct InitD(Vec<f64>);

impl<'de> Deserialize<'de> for InitD {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        numbers(input, limits::INIT_D, "a script takes at most 8 arguments").map(Self)
    }
}

#[derive(PartialEq, Serialize)]
pub struct Attributes(Vec<f64>);

impl<'de> Deserialize<'de> for Attributes {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        numbers(input, limits::ENEMY_ATTRIBUTES, "an enemy has at most 32 attributes").map(Self)
    }
}

fn numbers<'de, D: Deserializer<'de>>(input: D, most: usize, too_many: &str) -> Result<Vec<f64>, D::Error> {
    let numbers = Vec::<ZscriptNumber>::deserialize(input)?;
    if numbers.len() > most {
        return Err(D::Error::custom(too_many));
    }
    Ok(numbers.into_iter().map(f64::from).collect())
}

/// A position in [`Buttons::NAMES`].
pub struct Button(pub usize);

impl Serialize for Button {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(Buttons::NAMES[self.0])
    }
}

impl<'de> Deserialize<'de> for Button {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        find("button", &String::deserialize(input)?, &Buttons::NAMES).map(Self)
    }
}

pub struct SuspendIndex(pub u8);

impl Serialize for SuspendIndex {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(SUSPENDS.iter().find(|(index, _)| *index == self.0).map_or("", |(_, name)| name))
    }
}

impl<'de> Deserialize<'de> for SuspendIndex {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let names: Vec<_> = SUSPENDS.iter().map(|(_, name)| *name).collect();
        let typed = String::deserialize(input)?.replace("susptLINK", "susptHERO");
        find("index", &typed, &names).map(|found| Self(SUSPENDS[found].0))
    }
}

fn find<E: Error>(what: &str, typed: &str, names: &[&str]) -> Result<usize, E> {
    names.iter().position(|name| *name == typed).ok_or_else(|| E::custom(unknown(what, typed, names)))
}
