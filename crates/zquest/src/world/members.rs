//! Every modelled member, one to a row. Whatever is not here is a stand-in.

use ecow::{EcoString, eco_format};

use super::access::{COUNTER, Call, MAX_COUNTER};
use super::combos::{CELLS, COMBOS, corner_of};
use super::hero::{CR_LIFE, CR_MAGIC};
use super::hits::HIT_BY_LENGTH;
use super::object::Field::*;
use super::object::{Class, FFCS, Field, ITEMS, Object};
use super::{World, draws, functions as f};
use Member::{Array, Button, Counter, Function, List, Property, Reading};
use tickscope_base::diagnostic::nearest;
use tickscope_base::fixed::Fixed;
use tickscope_model::scenario::Buttons;

#[derive(Clone, Copy)]
pub enum Member {
    Field(Field),
    /// This many values, which are there for scripts and mean nothing to the engine.
    Array(i32),
    /// One of the game's counters, or all of them by index.
    Counter(u32, Option<i32>),
    /// One button, or all of them by index.
    Button {
        is_press: bool,
        button: Option<i32>,
    },
    /// Its length (0 if it is no array), and how to read and write it.
    Property(i32, fn(&World, Object, usize) -> Fixed, fn(&mut World, Object, usize, Fixed)),
    /// The sprites of a class, as an array.
    List(Class),
    /// A whole number that can be read, or called for.
    Reading(fn(&World, Object) -> i32),
    Function(fn(&mut World, &mut Call) -> Fixed),
}

impl Member {
    /// None if it is no array.
    pub fn length(self, world: &World) -> Option<i32> {
        match self {
            Array(length) | Property(length @ 1.., ..) => Some(length),
            Counter(_, None) => Some(107),
            Button { button: None, .. } => Some(18),
            List(class) => Some(world.list(class).len() as i32),
            _ => None,
        }
    }
}

const HERO: u32 = Class::Hero.bit();
const SCREEN: u32 = Class::Screen.bit();
const GAME: u32 = Class::Game.bit();
const INPUT: u32 = Class::Input.bit();
const DMAP: u32 = Class::Dmap.bit();
const FFC: u32 = Class::Ffc.bit();
const NPC: u32 = Class::Enemy.bit();
const ITEM: u32 = Class::ItemSprite.bit();
const ITEMDATA: u32 = Class::ItemData.bit();
const COMBO: u32 = Class::Combo.bit();
const COMBODATA: u32 = Class::ComboData.bit();
const WEAPON: u32 = Class::EWeapon.bit() | Class::LWeapon.bit();
const LISTED: u32 = NPC | WEAPON | ITEM;
const SPRITE: u32 = HERO | FFC | LISTED;
const SCRIPTED: u32 = FFC | LISTED | ITEMDATA | COMBODATA | SCREEN | DMAP;
const PLACES: i32 = CELLS as i32;

const fn field(field: Field) -> Member {
    Member::Field(field)
}

/// The classes that have it, its names, and what it is.
#[rustfmt::skip]
static MEMBERS: &[(u32, &str, Member)] = &[
    (SPRITE, "X", field(X)),
    (SPRITE, "Y", field(Y)),
    (SPRITE, "Z", field(Z)),
    (SPRITE, "Dir", field(Dir)),
    (HERO | NPC | ITEM, "Jump", field(Jump)),
    (SPRITE, "HitWidth", field(HitWidth)),
    (SPRITE, "HitHeight", field(HitHeight)),
    (SPRITE, "HitXOffset", field(HitXOffset)),
    (SPRITE, "HitYOffset", field(HitYOffset)),
    (SPRITE, "DrawXOffset", field(DrawXOffset)),
    (SPRITE, "DrawYOffset", field(DrawYOffset)),
    (SPRITE, "TileWidth", field(TileWidth)),
    (SPRITE, "TileHeight", field(TileHeight)),
    (SPRITE, "CollDetection", field(Collides)),
    (SPRITE, "NoCollision", Property(0, |w, o, _| (!w.is(o, Collides)).into(), |w, o, _, v| w.write(o, Collides, (!v.is_true()).into()))),
    (FFC, "Misc", Array(16)),
    (HERO | LISTED, "Misc", Array(32)),
    (LISTED, "ID", field(Id)),
    (LISTED, "UID", Property(0, |_, o, _| o.0, |_, _, _, _| ())),
    (LISTED, "Remove", Function(f::remove)),
    (HERO | NPC | WEAPON, "Step", field(Step)),
    (NPC | WEAPON, "Damage", field(Damage)),
    (HERO | NPC, "Stun", field(Stun)),
    (HERO | NPC, "InvFrames", field(Invincible)),
    (HERO | NPC, "HitBy", Property(HIT_BY_LENGTH as i32, |w, o, i| w.thing(o).hit_by[i], |w, o, i, v| w.thing_mut(o).hit_by[i] = v)),
    (HERO | NPC, "Move", Function(f::move_along)),
    (HERO | NPC, "MoveXY", Function(f::move_by)),
    (HERO | NPC, "CanMove", Function(f::can_move)),
    (SCRIPTED, "Script", Property(0, |w, o, _| Fixed::from_int(w.thing(o).assignment.script as i32), f::set_script)),
    (SCRIPTED, "InitD", Property(8, |w, o, i| w.thing(o).assignment.init_d[i], f::set_init_d)),
    (FFC | ITEMDATA | COMBODATA, "ID", Reading(|_, o| o.id() as i32)),

    (HERO, "HP", Counter(COUNTER, Some(CR_LIFE))),
    (HERO, "MP", Counter(COUNTER, Some(CR_MAGIC))),
    (HERO, "MaxHP", Counter(MAX_COUNTER, Some(CR_LIFE))),
    (HERO, "MaxMP", Counter(MAX_COUNTER, Some(CR_MAGIC))),
    (HERO, "Action", field(Action)),
    (HERO, "HitDir", field(HitDir)),
    (HERO, "Invisible", field(Invisible)),
    (HERO, "SwordJinx", field(SwordJinx)),
    (HERO, "Pushing", field(Pushing)),
    (HERO, "Item", Property(ITEMS, |w, _, i| w.value(f::item(i), Owned), |w, _, i, v| w.write(f::item(i), Owned, v.is_true().into()))),
    (HERO, "Warp PitWarp", Function(f::warp)),
    (HERO, "WarpEx", Function(f::warp_with_options)),
    (INPUT, "Button Hold", Button { is_press: false, button: None }),
    (INPUT, "Press", Button { is_press: true, button: None }),

    (FFC, "Data", field(Data)),
    (FFC, "Vx", field(Vx)),
    (FFC, "Vy", field(Vy)),
    (FFC, "Ax", field(Ax)),
    (FFC, "Ay", field(Ay)),
    (FFC, "Delay", field(Stun)),
    (FFC, "EffectWidth", field(HitWidth)),
    (FFC, "EffectHeight", field(HitHeight)),
    (NPC, "HP", field(Hp)),
    (NPC, "Attributes", Array(tickscope_base::limits::ENEMY_ATTRIBUTES as i32)),
    (NPC, "GetName", Function(super::enemies::write_name)),
    (NPC, "Immortal", field(Immortal)),
    (WEAPON, "Type", field(Id)),
    (WEAPON, "Power", field(Damage)),
    (WEAPON, "Angle", field(Angle)),
    (WEAPON, "DegAngle", Property(0, f::degrees, |w, o, _, v| w.write(o, Angle, Fixed::from_f64(v.to_f64().to_radians())))),
    (WEAPON, "Angular", field(Angular)),
    (WEAPON, "DeadState", field(DeadState)),
    (ITEM, "Pickup", field(Pickup)),
    (ITEMDATA, "PScript", Property(0, |w, o, _| Fixed::from_int(w.thing(o).pickup.script as i32), |w, o, _, v| w.thing_mut(o).pickup.script = v.int().max(0) as u32)),
    (COMBO, "Pos", Reading(|_, o| o.id() as i32)),
    (COMBO, "X PosX", Reading(|_, o| corner_of(o.id() as usize)[0])),
    (COMBO, "Y PosY", Reading(|_, o| corner_of(o.id() as usize)[1])),
    (COMBO, "Layer", Reading(|_, _| 0)),
    (COMBODATA | NPC, "Type", field(Type)),
    (COMBODATA, "Flag", field(InherentFlag)),
    (COMBODATA, "Walk", field(Solidity)),
    (DMAP, "ID", Reading(|w, _| w.int(World::GAME, CurrentDmap))),

    (SCREEN, "ComboD", Property(PLACES, |w, _, i| f::whole(w.cells[i].combo), |w, _, i, v| w.cell_mut(i).combo = v.int().clamp(0, COMBOS - 1) as u16)),
    (SCREEN, "ComboC", Property(PLACES, |w, _, i| f::whole(w.cells[i].cset), |w, _, i, v| w.cell_mut(i).cset = v.int() as u16 % 16)),
    (SCREEN, "ComboF", Property(PLACES, |w, _, i| f::whole(w.cells[i].flag), |w, _, i, v| w.cell_mut(i).flag = v.int() as u16 % 256)),
    (SCREEN, "ComboT", Property(PLACES, |w, _, i| w.value(w.combo_at(i), Type), |w, _, i, v| w.write(w.combo_at(i), Type, v))),
    (SCREEN, "ComboI", Property(PLACES, |w, _, i| w.value(w.combo_at(i), InherentFlag), |w, _, i, v| w.write(w.combo_at(i), InherentFlag, v))),
    (SCREEN, "ComboS", Property(PLACES, |w, _, i| w.value(w.combo_at(i), Solidity), |w, _, i, v| w.write(w.combo_at(i), Solidity, v))),
    (SCREEN, "isSolid", Function(|w, c| w.is_solid([c.int(0), c.int(1)]).into())),
    (SCREEN, "UnderCombo", field(UnderCombo)),
    (SCREEN, "LayerMap LayerScreen", Reading(|_, _| -1)),
    (SCREEN, "MovingBlockX", Reading(|w, _| w.list(Class::Block).first().map_or(-1, |block| w.int(*block, X)))),
    (SCREEN, "MovingBlockY", Reading(|w, _| w.list(Class::Block).first().map_or(-1, |block| w.int(*block, Y)))),
    (SCREEN, "D", Array(8)),
    (SCREEN, "LayerOpacity LayerInvisible", Array(7)),
    (SCREEN, "State", Array(32)),
    (SCREEN, "Message", Function(f::message)),
    (SCREEN, "ShowingMessage", Property(0, |w, _, _| Fixed::from_int(w.message.as_ref().map_or(0, |m| m.number)), |w, _, _, v| w.open_message(v.int()))),
    (SCREEN, "NumFFCs", Reading(|_, _| FFCS)),
    (SCREEN, "NumNPCs", Reading(|w, _| w.list(Class::Enemy).len() as i32)),
    (SCREEN, "NumEWeapons", Reading(|w, _| w.list(Class::EWeapon).len() as i32)),
    (SCREEN, "NumLWeapons", Reading(|w, _| w.list(Class::LWeapon).len() as i32)),
    (SCREEN, "NumItems", Reading(|w, _| w.list(Class::ItemSprite).len() as i32)),
    (SCREEN, "FFCs", Property(FFCS, |_, _, i| Object::new(Class::Ffc, i as u32 + 1).0, |_, _, _, _| ())),
    (SCREEN, "NPCs", List(Class::Enemy)),
    (SCREEN, "EWeapons", List(Class::EWeapon)),
    (SCREEN, "LWeapons", List(Class::LWeapon)),
    (SCREEN, "Items", List(Class::ItemSprite)),
    (SCREEN, "LoadFFC", Function(|w, c| f::load_numbered(w, c, Class::Ffc, 1, FFCS))),
    (SCREEN, "LoadNPC", Function(|w, c| f::load(w, c, Class::Enemy))),
    (SCREEN, "LoadEWeapon", Function(|w, c| f::load(w, c, Class::EWeapon))),
    (SCREEN, "LoadLWeapon", Function(|w, c| f::load(w, c, Class::LWeapon))),
    (SCREEN, "LoadItem", Function(|w, c| f::load(w, c, Class::ItemSprite))),
    (SCREEN, "LoadNPCByUID LoadEWeaponByUID LoadLWeaponByUID", Function(|_, c| c.value(0))),
    (SCREEN, "CreateNPC", Function(|w, c| f::create(w, c, Class::Enemy))),
    (SCREEN, "CreateEWeapon", Function(|w, c| f::create(w, c, Class::EWeapon))),
    (SCREEN, "CreateLWeapon", Function(|w, c| f::create(w, c, Class::LWeapon))),
    (SCREEN, "CreateItem", Function(|w, c| f::create(w, c, Class::ItemSprite))),

    (SCREEN, "SetRenderTarget", Function(f::set_render_target)),
    (SCREEN, "PutPixel", Function(draws::pixel)),
    (SCREEN, "Line", Function(draws::line)),
    (SCREEN, "Rectangle", Function(draws::rectangle)),
    (SCREEN, "Circle", Function(draws::circle)),
    (SCREEN, "Ellipse", Function(draws::ellipse)),
    (SCREEN, "Arc", Function(draws::arc)),
    (SCREEN, "Spline", Function(draws::spline)),
    (SCREEN, "Triangle", Function(|w, c| draws::polygon(w, c, 3))),
    (SCREEN, "Quad", Function(|w, c| draws::polygon(w, c, 4))),
    (SCREEN, "DrawString", Function(draws::string)),
    (SCREEN, "DrawInteger", Function(draws::integer)),
    (SCREEN, "DrawCharacter", Function(draws::character)),
    (SCREEN, "FastTile FastCombo", Function(draws::fast_tile)),
    (SCREEN, "DrawTile", Function(|w, c| draws::tiles(w, c, 14))),
    (SCREEN, "DrawCombo", Function(|w, c| draws::tiles(w, c, 15))),

    (GAME, "Counter", Counter(COUNTER, None)),
    (GAME, "MCounter", Counter(MAX_COUNTER, None)),
    (GAME, "Misc", Array(32)),
    (GAME, "CurScreen GetCurScreen CurDMapScreen GetCurDMapScreen HeroScreen", Reading(|w, o| w.int(o, CurrentScreen))),
    (GAME, "CurDMap GetCurDMap", Reading(|w, o| w.int(o, CurrentDmap))),
    (GAME, "CurMap GetCurMap", Reading(|_, _| 1)),
    (GAME, "CurLevel GetCurLevel", Reading(|_, _| 0)),
    (GAME, "Scrolling", Property(32, f::scrolling, |_, _, _, _| ())),
    (GAME, "Time", field(Time)),
    (GAME, "LoadItemData", Function(|w, c| f::load_numbered(w, c, Class::ItemData, 0, ITEMS - 1))),
    (GAME, "LoadComboData", Function(|w, c| f::load_numbered(w, c, Class::ComboData, 0, COMBOS - 1))),
    (GAME, "LoadTempScreen", Function(|w, c| f::load_if(w, c, 0, World::SCREEN))),
    (GAME, "LoadDMapData", Function(|w, c| f::load_if(w, c, w.int(World::GAME, CurrentDmap), Object::new(Class::Dmap, 0)))),
];

/// The game's own members that are spelt much like modelled ones, and are no slips.
const LOOK_ALIKES: &str = "HitZHeight DrawZOffset DCounter Max Flags Tile LItems ItemA ItemB ItemX ItemY";

/// The rows with this name, each with the classes that have it.
pub fn named(name: &str) -> Vec<(u32, Member)> {
    let rows = MEMBERS.iter().filter(|(_, names, _)| names.split(' ').any(|known| known == name));
    rows.map(|(classes, _, member)| (*classes, *member)).chain(hero_button(name).map(|button| (HERO, button))).collect()
}

/// `InputUp`, `PressA` and their like.
fn hero_button(name: &str) -> Option<Member> {
    let button = name.strip_prefix("Input").or(name.strip_prefix("Press"))?;
    let button = Buttons::NAMES.iter().position(|known| known.eq_ignore_ascii_case(button))?;
    Some(Button { is_press: name.starts_with("Press"), button: Some(button as i32) })
}

pub fn global(name: &str) -> Option<Object> {
    Some(match name {
        "Hero" | "Link" | "Player" => World::HERO,
        "Screen" => World::SCREEN,
        "Game" => World::GAME,
        "Input" => Object::new(Class::Input, 0),
        _ => return None,
    })
}

impl World {
    /// Whether a member of the type that scripts call `owner` is more than a stand-in.
    pub fn models(owner: &str, name: &str) -> bool {
        let classes = match owner {
            "hero" => HERO,
            "screendata" => SCREEN,
            "game" => GAME,
            "input" => INPUT,
            "sprite" => SPRITE,
            _ => Class::ALL.iter().filter(|(_, known)| *known == owner).map(|(class, _)| class.bit()).sum(),
        };
        name == "isValid" || named(name).iter().any(|(having, _)| having & classes != 0)
    }
}

/// What a stand-in variable holds until a script writes to it, which is what it starts as in the game.
pub fn stand_in_start(name: &str) -> Fixed {
    Fixed::from_int(match name {
        "ScriptTile" | "ScriptFlip" | "ScriptCSet" => -1,
        "Animation" | "SubscreenSpeed" => 1,
        _ => 0,
    })
}

pub fn names_of(class: Class) -> impl Iterator<Item = &'static str> {
    let rows = MEMBERS.iter().filter(move |(classes, ..)| classes & class.bit() != 0);
    rows.flat_map(|(_, names, _)| names.split(' '))
}

pub fn likely_meant(class: Class, name: &str) -> Option<EcoString> {
    let mut known: Vec<EcoString> = names_of(class).chain(["isValid"]).map(Into::into).collect();
    for button in Buttons::NAMES.iter().filter(|_| class == Class::Hero) {
        let (initial, rest) = (button[..1].to_ascii_uppercase(), &button[1..]);
        known.extend(["Input", "Press"].map(|kind| eco_format!("{kind}{initial}{rest}")));
    }
    let meant = nearest(name, known.iter().map(EcoString::as_str))?;
    // The game has hundreds of members that we lack, and many are two letters from one that we have.
    let is_slip = strsim::osa_distance(&name.to_ascii_lowercase(), &meant.to_ascii_lowercase()) <= 1;
    (is_slip && meant != name && !LOOK_ALIKES.split(' ').any(|real| real == name)).then(|| meant.into())
}
