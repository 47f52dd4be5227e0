//! The frame as one table, which drives both the engine and the view.

use super::world::Work;
pub use tickscope_model::scenario::SUSPENDS;
use tickscope_model::scenario::Slot;

/// A row of the table: the timing's name, a label, and the jobs in order, each with the index that suspends it.
macro_rules! point {
    ($name:ident, $label:literal $(, $job:ident $(($work:ident))? $([$($slot:ident),+])? $(unless $index:ident)?)*) => {
        Point {
            name: stringify!($name),
            label: $label,
            is_modelled: true,
            slots: &[$($($(Slot::$slot,)+)?)*],
            suspends: &[$($(suspend_index(concat!("suspt", stringify!($index))),)?)*],
            tasks: &[$(Task {
                job: Job::$job $((Work::$work))? $((&[$(Slot::$slot),+]))?,
                suspends: &[$(suspend_index(concat!("suspt", stringify!($index))))?],
            }),*],
        }
    };
}

#[rustfmt::skip]
pub const POINTS: [Point; 39] = [
    point!(START_FRAME, "Clear last frame's script draws", Do(ClearDraws) unless SCRIPDRAWCLEAR),
    point!(POST_COMBO_ANIM, "Animate combos", Do(AnimateCombos) unless COMBOANIM),
    point!(POST_POLL_INPUT, "Read the buttons", Do(ReadInput) unless CONTROLSTATE),
    point!(POST_FFCS, "Screen and FFC scripts; FFCs move",
        Run[Screen, PreloadedScreen] unless SCREENSCRIPTS, Run[Ffc] unless FFCSCRIPTS, Do(MoveFfcs) unless UPDATEFFC),
    point!(POST_GLOBAL_ACTIVE, "Global script", Run[GlobalActive] unless GLOBALGAME),
    point!(POST_PLAYER_ACTIVE, "Hero script", Run[HeroActive] unless HEROACTIVE),
    point!(POST_DMAPDATA_ACTIVE, "DMap script", Run[DmapActive] unless DMAPSCRIPT),
    point!(POST_DMAPDATA_PASSIVESUBSCREEN, "Passive subscreen script", Run[PassiveSubscreen] unless DMAPSCRIPT),
    point!(POST_COMBOSCRIPT, "Combo scripts", Run[Combo] unless COMBOSCRIPTS),
    point!(POST_PUSHBLOCK, "Push blocks slide", Do(MoveBlocks) unless MOVINGBLOCKS),
    point!(POST_ITEMSPRITE_SCRIPT, "Item sprite scripts", Run[ItemSprite] unless ITEMSPRITESCRIPTS),
    point!(POST_ITEMSPRITE_ANIMATE, "Items update",
        Do(AnimateItems) unless ITEMS, Do(ConveyItems) unless CONVEYORSITEMS),
    point!(POST_NPC_ANIMATE, "Enemies, each with its script",
        Update[Npc] unless GUYS, Within unless NPCSCRIPTS),
    point!(POST_EWPN_ANIMATE, "Enemy weapons move",
        Do(MoveEWeapons) unless EWEAPONS, Absent unless DRAGGINGITEM, Absent unless ROAMINGITEM),
    point!(POST_EWPN_SCRIPT, "Enemy weapon scripts", Run[EWeapon] unless EWEAPONSCRIPTS),
    point!(POST_OLD_ITEMDATA_SCRIPT, "Clear HitBy[]; old-rule item scripts",
        Do(ClearHitBy) unless ONEFRAMECONDS, OldItems[PassiveItem, ItemAction] unless ITEMSCRIPTENGINE),
    point!(POST_PLAYER_ANIMATE, "The Hero moves, is hit, picks up", Hero[Pickup] unless HERO),
    point!(POST_NEW_ITEMDATA_SCRIPT, "Item scripts", NewItems[PassiveItem, ItemAction] unless ITEMSCRIPTENGINE),
    Point { is_modelled: false, ..point!(POST_CASTING, "Spell casting", Absent unless MAGICCAST) },
    point!(POST_LWPN_ANIMATE, "Hero weapons, each after its script",
        Update[LWeapon] unless LWEAPONS, Within unless LWEAPONSCRIPTS),
    point!(POST_DECOPARTICLE_ANIMATE, "Decorations and particles",
        Do(AnimateDecorations) unless DECORATIONS, Do(AnimateParticles) unless PARTICLES),
    point!(POST_COLLISIONS_PALETTECYCLE, "Weapons hit enemies",
        Absent unless HOOKSHOT, Do(Collide) unless COLLISIONS, Absent unless LAKES, Absent unless PALCYCLE),
    point!(WAITDRAW, "The Waitdraw point"),
    point!(POST_GLOBAL_WAITDRAW, "Global script resumes", Resume[GlobalActive] unless GLOBALGAME),
    point!(POST_PLAYER_WAITDRAW, "Hero script resumes", Resume[HeroActive] unless HEROACTIVE),
    point!(POST_DMAPDATA_ACTIVE_WAITDRAW, "DMap script resumes", Resume[DmapActive] unless DMAPSCRIPT),
    point!(POST_DMAPDATA_PASSIVESUBSCREEN_WAITDRAW, "Passive subscreen script resumes",
        Resume[PassiveSubscreen] unless DMAPSCRIPT),
    point!(POST_SCREEN_WAITDRAW, "Screen scripts resume", Resume[Screen, PreloadedScreen] unless SCREENSCRIPTS),
    point!(POST_FFC_WAITDRAW, "FFC scripts resume", Resume[Ffc] unless FFCSCRIPTS),
    point!(POST_COMBO_WAITDRAW, "Combo scripts resume", Resume[Combo] unless COMBOSCRIPTS),
    point!(POST_ITEM_WAITDRAW, "Item scripts resume", Resume[PassiveItem, ItemAction] unless ITEMSCRIPTENGINE),
    point!(POST_NPC_WAITDRAW, "Enemy scripts resume", Resume[Npc] unless NPCSCRIPTS),
    point!(POST_EWPN_WAITDRAW, "Enemy weapon scripts resume", Resume[EWeapon] unless EWEAPONSCRIPTS),
    point!(POST_LWPN_WAITDRAW, "Hero weapon scripts resume", Resume[LWeapon] unless LWEAPONSCRIPTS),
    point!(POST_ITEMSPRITE_WAITDRAW, "Item sprite scripts resume", Resume[ItemSprite] unless ITEMSPRITESCRIPTS),
    point!(PRE_DRAW, "Just before drawing"),
    point!(POST_DRAW, "Draw the screen and the script draws", Do(Render) unless SCREENDRAW),
    point!(POST_STRINGS, "Message text advances", DocumentedText),
    point!(END_FRAME, "End of the frame", SourceText, Absent unless QUAKE, Absent unless LENS),
];

pub(super) const WAITDRAW_POINT: u8 = 22;

/// A step of the frame, and the timing that fires after its work.
#[derive(Debug)]
pub struct Point {
    /// Without `SCR_TIMING_`.
    pub name: &'static str,
    pub label: &'static str,
    /// False where the game has work that this world has nothing for.
    pub is_modelled: bool,
    /// Whose scripts run here.
    pub slots: &'static [Slot],
    /// The `Game->Suspend[]` indexes that pause some of its work.
    pub suspends: &'static [u8],
    pub(super) tasks: &'static [Task],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub job: Job,
    pub suspends: &'static [u8],
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Job {
    Do(Work),
    Run(&'static [Slot]),
    /// Resumes those that have called `Waitdraw`.
    Resume(&'static [Slot]),
    /// Updates each sprite and runs its script: an enemy's afterwards, and a weapon's before.
    Update(&'static [Slot]),
    /// The scripts within the `Update` before it, which have an index of their own.
    Within,
    /// Moves the Hero, which may set off scripts in these slots.
    Hero(&'static [Slot]),
    /// Runs scripts if `qr_OLD_ITEMDATA_SCRIPT_TIMING` is on.
    OldItems(&'static [Slot]),
    /// Runs scripts if that rule is off.
    NewItems(&'static [Slot]),
    /// Advances a message, under one rule set.
    DocumentedText,
    SourceText,
    /// Work that this world has nothing for.
    Absent,
}

/// The step that runs this slot's scripts in a normal frame.
pub(super) fn run_point(slot: Slot, has_old_items: bool) -> Option<u8> {
    find(|job| match job {
        Job::Run(slots) | Job::Update(slots) | Job::Hero(slots) => slots.contains(&slot),
        Job::OldItems(slots) => has_old_items && slots.contains(&slot),
        Job::NewItems(slots) => slots.contains(&slot),
        _ => false,
    })
    .map(|(point, _)| point)
}

pub(super) fn waitdraw_point(slot: Slot) -> Option<u8> {
    resumption(slot).map(|(point, _)| point)
}

/// What pauses a slot's scripts, both before and after `Waitdraw`.
pub(super) fn script_suspends(slot: Slot) -> &'static [u8] {
    resumption(slot).map_or(&[], |(_, task)| task.suspends)
}

fn resumption(slot: Slot) -> Option<(u8, &'static Task)> {
    find(|job| matches!(job, Job::Resume(slots) if slots.contains(&slot)))
}

fn find(is_wanted: impl Fn(Job) -> bool) -> Option<(u8, &'static Task)> {
    (0..).zip(&POINTS).find_map(|(index, point)| Some((index, point.tasks.iter().find(|task| is_wanted(task.job))?)))
}

/// A name that is not in the list stops the build.
const fn suspend_index(name: &str) -> u8 {
    let mut row = 0;
    while !SUSPENDS[row].1.eq_ignore_ascii_case(name) {
        row += 1;
    }
    SUSPENDS[row].0
}
