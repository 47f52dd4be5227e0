//! The settings under `zquest`, and what its actions are made of.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ZquestSettings {
    pub rules: Rules,
    /// Those that are on.
    pub quest_rules: Vec<QuestRule>,
    pub start: Start,
    /// A script that none of these names gets its default instance.
    pub slots: Vec<SlotSetting>,
    /// The screen's own, which arrive a few frames after it does.
    pub enemies: Vec<EnemySetting>,
}

/// Where the manual and the engine's code disagree, which to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rules {
    #[default]
    Documented,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QuestRule {
    OldItemdataScriptTiming,
    MessageFreeze,
    ScriptDrawsInWarps,
    ItemScriptsKeepRunning,
    WeaponsExtraFrame,
    WeaponsExtraSpawnFrame,
    FixScriptsDuringScrolling,
    ScriptDrawsInMessages,
    NoFfcWaitdraw,
    DmapDuringSubscreen,
    PassiveDuringSubscreen,
    OnDeathAfterAnimation,
}

impl QuestRule {
    pub const ALL: [Self; 12] = [
        Self::OldItemdataScriptTiming,
        Self::MessageFreeze,
        Self::ScriptDrawsInWarps,
        Self::ItemScriptsKeepRunning,
        Self::WeaponsExtraFrame,
        Self::WeaponsExtraSpawnFrame,
        Self::FixScriptsDuringScrolling,
        Self::ScriptDrawsInMessages,
        Self::NoFfcWaitdraw,
        Self::DmapDuringSubscreen,
        Self::PassiveDuringSubscreen,
        Self::OnDeathAfterAnimation,
    ];

    /// As scripts and scenarios name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::OldItemdataScriptTiming => "qr_OLD_ITEMDATA_SCRIPT_TIMING",
            Self::MessageFreeze => "qr_MSGFREEZE",
            Self::ScriptDrawsInWarps => "qr_SCRIPTDRAWSINWARPS",
            Self::ItemScriptsKeepRunning => "qr_ITEMSCRIPTSKEEPRUNNING",
            Self::WeaponsExtraFrame => "qr_WEAPONS_EXTRA_FRAME",
            Self::WeaponsExtraSpawnFrame => "qr_WEAPONS_EXTRA_SPAWN_FRAME",
            Self::FixScriptsDuringScrolling => "qr_FIXSCRIPTSDURINGSCROLLING",
            Self::ScriptDrawsInMessages => "qr_SCRIPTDRAWSFROZENMSG",
            Self::NoFfcWaitdraw => "qr_NOFFCWAITDRAW",
            Self::DmapDuringSubscreen => "qr_DMAP_ACTIVE_RUNS_DURING_ACTIVE_SUBSCRIPT",
            Self::PassiveDuringSubscreen => "qr_PASSIVE_SUBSCRIPT_RUNS_DURING_ACTIVE_SUBSCRIPT",
            Self::OnDeathAfterAnimation => "qr_ONDEATH_RUNS_AFTER_DEATH_ANIM",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    #[default]
    New,
    Saved,
    Continue,
}

/// How one script is put into the game, where the quest editor would do it. What is absent keeps its default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotSetting {
    pub script: String,
    pub slot: Option<Slot>,
    /// How many instances. 0 leaves the script out.
    pub count: Option<u32>,
    /// Of the first instance, in pixels.
    pub position: Option<[i32; 2]>,
    /// The arguments of `run`.
    pub init_d: Vec<f64>,
    /// For an enemy: it moves during a message freeze.
    pub exempt: bool,
}

/// An entry of the screen's enemy list, with what the enemy editor would say of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnemySetting {
    pub id: u32,
    /// In pixels. Without one, it stands apart from everything else.
    pub position: Option<[i32; 2]>,
    pub name: String,
    /// `npc->Attributes[]`.
    pub attributes: Vec<f64>,
    /// An npc script for it to carry, or an FFC script that starts as it arrives and is given its `id`.
    pub script: Option<String>,
}

/// A place in the game that holds a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    GlobalInit,
    GlobalActive,
    OnSaveLoad,
    OnLaunch,
    OnContinue,
    OnExit,
    HeroInit,
    HeroActive,
    DmapActive,
    PassiveSubscreen,
    Screen,
    /// A screen script that also runs while the screen scrolls or warps in.
    PreloadedScreen,
    Ffc,
    Combo,
    /// An item that the Hero owns.
    PassiveItem,
    /// An item on the floor, whose script runs once as it is picked up.
    Pickup,
    ItemSprite,
    Npc,
    EWeapon,
    LWeapon,
    Generic,
    /// A generic script that runs only through `RunFrozen`.
    FrozenGeneric,
    /// An item on the B button, whose script starts as the Hero uses it.
    ItemAction,
    /// A DMap script that Start runs in place of the engine's subscreen.
    ActiveSubscreen,
    /// A DMap script that the Map button runs in place of the engine's map.
    Map,
    /// A `subscreendata` script, which runs while the engine's own subscreen is open.
    Subscreen,
    OnDeath,
    OnSave,
    OnF6Menu,
    OnWin,
}

/// What a player does that no button of the pad does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameAction {
    Save,
    F6,
    Win,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Freeze {
    #[default]
    None,
    Screen,
    Message,
    Ffc,
}

/// The buttons that are held, as a bit for each of [`Buttons::NAMES`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons(pub u16);

impl Buttons {
    pub const NAMES: [&str; 14] =
        ["up", "down", "left", "right", "a", "b", "start", "l", "r", "map", "ex1", "ex2", "ex3", "ex4"];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().position(|known| *known == name).map(|bit| Self(1 << bit))
    }

    pub fn holds(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// The indexes of `Game->Suspend[]` that pause a part of the frame, as scripts and scenarios name them.
pub const SUSPENDS: &[(u8, &str)] = &[
    (0, "susptCOMBOANIM"),
    (1, "susptGUYS"),
    (2, "susptLWEAPONS"),
    (3, "susptEWEAPONS"),
    (4, "susptITEMS"),
    (5, "susptHERO"),
    (6, "susptUPDATEFFC"),
    (7, "susptDECORATIONS"),
    (8, "susptPARTICLES"),
    (9, "susptPALCYCLE"),
    (10, "susptLAKES"),
    (11, "susptCOLLISIONS"),
    (12, "susptCONTROLSTATE"),
    (13, "susptONEFRAMECONDS"),
    (14, "susptSCRIPDRAWCLEAR"),
    (15, "susptQUAKE"),
    (16, "susptGLOBALGAME"),
    (17, "susptNPCSCRIPTS"),
    (18, "susptLWEAPONSCRIPTS"),
    (19, "susptEWEAPONSCRIPTS"),
    (20, "susptITEMSPRITESCRIPTS"),
    (21, "susptFFCSCRIPTS"),
    (22, "susptHEROACTIVE"),
    (23, "susptITEMSCRIPTENGINE"),
    (24, "susptDMAPSCRIPT"),
    (25, "susptSCREENSCRIPTS"),
    (27, "susptCOMBOSCRIPTS"),
    (60, "susptCONVEYORSITEMS"),
    (61, "susptDRAGGINGITEM"),
    (62, "susptROAMINGITEM"),
    (63, "susptLENS"),
    (64, "susptHOOKSHOT"),
    (65, "susptMOVINGBLOCKS"),
    (66, "susptMAGICCAST"),
    (67, "susptSCREENDRAW"),
];
