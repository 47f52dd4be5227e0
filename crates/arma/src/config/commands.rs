//! The commands that read configs and string tables. Asked about the game's own config, each is a stand-in.

use rustc_hash::FxHashSet;

use super::tree::{Id, Item, Kind, PATCHES};
use super::values::id;
use crate::commands::{Command, binary, nular, parameters, stand_in, unary};
use crate::game::Game;
use crate::library::run_helper;
use tickscope_base::diagnostic::Severity;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Mode, Outcome, Reply, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    nular("configFile", |game, rt, _, _| give(game, rt, Id::GAME)),
    nular("missionConfigFile", |game, rt, _, _| give(game, rt, Id::MISSION)),
    nular("campaignConfigFile", |game, rt, _, _| give(game, rt, Id::CAMPAIGN)),
    binary(CONFIG, ">>", STRING, member),
    binary(CONFIG, "/", STRING, member),
    unary("configOf", OBJECT, |game, rt, _, object| {
        const OF: &str =
            "if (isNull (_this # 0)) then { configNull } else { configFile >> 'CfgVehicles' >> typeOf (_this # 0) }";
        run_helper(game, rt, OF, &[object], Mode::Scheduled)
    }),
    unary("isClass", CONFIG, |game, rt, _, config| {
        let Some((parent, _)) = game.game_class(id(config)) else {
            return test(game, rt, "isClass", config, |kind| matches!(kind, Kind::Class | Kind::Declared));
        };
        if game.tree().get(parent).name != PATCHES {
            rt.report(Severity::Note, Fault::new("The game's config is not here, so this class is assumed to exist"));
        }
        Ok(true.into())
    }),
    unary("isNumber", CONFIG, |game, rt, _, config| {
        test(game, rt, "isNumber", config, |kind| matches!(kind, Kind::Single(Item::Number(_))))
    }),
    unary("isText", CONFIG, |game, rt, _, config| {
        test(game, rt, "isText", config, |kind| matches!(kind, Kind::Single(Item::Text(..))))
    }),
    unary("isArray", CONFIG, |game, rt, _, config| {
        test(game, rt, "isArray", config, |kind| matches!(kind, Kind::List(_)))
    }),
    unary("getNumber", CONFIG, |game, rt, _, config| match &game.tree().get(id(config)).kind {
        _ if id(config) == Id::UNKNOWN => stand_in(game, rt, "getNumber"),
        Kind::Single(item) => Ok(item.number().unwrap_or(0.0).into()),
        _ => Ok(0_u32.into()),
    }),
    unary("getText", CONFIG, |game, rt, _, config| match &game.tree().get(id(config)).kind {
        _ if id(config) == Id::UNKNOWN => stand_in(game, rt, "getText"),
        Kind::Single(Item::Text(..)) => Ok(game.config_contents(rt, id(config))?.into()),
        _ => Ok(rt.heap.new_string("")?.into()),
    }),
    unary("getTextRaw", CONFIG, |game, rt, _, config| match &game.tree().get(id(config)).kind {
        _ if id(config) == Id::UNKNOWN => stand_in(game, rt, "getTextRaw"),
        Kind::Single(Item::Text(snippet, _)) => Ok(rt.heap.new_string(snippet.text.clone())?.into()),
        _ => Ok(rt.heap.new_string("")?.into()),
    }),
    unary("getArray", CONFIG, |game, rt, _, config| match &game.tree().get(id(config)).kind {
        _ if id(config) == Id::UNKNOWN => stand_in(game, rt, "getArray"),
        Kind::List(_) => Ok(game.config_contents(rt, id(config))?.into()),
        _ => Ok(rt.heap.new_array(&[]).into()),
    }),
    unary("configName", CONFIG, |game, rt, _, config| match game.game_class(id(config)) {
        _ if id(config) == Id::UNKNOWN => stand_in(game, rt, "configName"),
        Some((_, name)) => Ok(rt.heap.new_string(name.clone())?.into()),
        None => Ok(rt.heap.new_string(game.tree().get(id(config)).name.clone())?.into()),
    }),
    unary("inheritsFrom", CONFIG, |game, rt, _, config| match game.tree().get(id(config)).base {
        Id::NULL if game.tree().is_open(id(config)) => stand_in(game, rt, "inheritsFrom"),
        base => give(game, rt, base),
    }),
    unary("configHierarchy", CONFIG, |game, rt, _, config| {
        let parent = game.game_class(id(config)).map(|(parent, _)| parent);
        let mut ids: Vec<_> = parent.map(|_| id(config)).into_iter().collect();
        ids.extend(game.tree().ancestry(parent.unwrap_or(id(config))));
        Ok(game.config_array(rt, ids.into_iter().rev())?.into())
    }),
    unary("count", CONFIG, |game, rt, _, config| Ok((members(game, rt, id(config), false)?.len() as u32).into())),
    binary(CONFIG, "select", NUMBER, |game, rt, config, index| {
        let index = usize::try_from(index.index()?).unwrap_or(usize::MAX);
        let found = game.tree().members(id(config)).nth(index);
        rt.count_steps(index.min(game.tree().get(id(config)).members.len()) as u64 / 16)?;
        give(game, rt, found.unwrap_or(Id::NULL))
    }),
    binary(STRING, "configClasses", CONFIG, |game, rt, condition, config| {
        let mut found = members(game, rt, id(config), false)?;
        found.retain(|member| game.tree().is_class(*member));
        filtered(game, rt, id(config), found, condition)
    }),
    unary("configProperties", ARRAY, |game, rt, _, list| {
        let [config, condition, inherits] = rt.heap.arguments(list, 1)?;
        let config = if config.is_nil() { Id::UNKNOWN } else { id(config.expect(tickscope_sqf::Type::Config)?) };
        let found = members(game, rt, config, inherits.or(true).boolean()?)?;
        filtered(game, rt, config, found, condition)
    }),
    unary("getMissionConfig", STRING, |game, rt, _, name| {
        let found = attribute(game, rt, name)?;
        give(game, rt, found)
    }),
    unary("getMissionConfigValue", STRING.or(ARRAY), |game, rt, _, given| {
        let [name, default] = parameters(rt, given);
        let found = attribute(game, rt, name)?;
        Ok(game.config_contents(rt, found)?.or(default).into())
    }),
    // The dictionary of commands is that of game version 2.20.
    unary("requiredVersion", STRING, |_, rt, _, version| {
        rt.heap.pay_text(rt.heap.text(version)?.len())?;
        let parts: Vec<u32> =
            rt.heap.text(version)?.split('.').take(2).map(|part| part.trim().parse().unwrap_or(0)).collect();
        Ok((parts <= vec![2, 20]).into())
    }),
    nular("activatedAddons", |game, rt, _, _| {
        let tree = game.tree();
        let addons = tree.classes(tree.find(Id::GAME, PATCHES).unwrap_or(Id::NULL));
        let names = addons.map(|addon| rt.heap.new_string(tree.get(addon).name.to_ascii_lowercase()));
        let names = names.collect::<Outcome<Vec<_>>>()?;
        Ok(rt.heap.adopt_array(names)?.into())
    }),
    nular("worldName", |game, rt, _, _| match game.description.configs.world_name.clone() {
        name if name.is_empty() || rt.has_given_result("worldName") => stand_in(game, rt, "worldName"),
        name => Ok(rt.heap.new_string(name)?.into()),
    }),
    unary("localize", STRING, |game, rt, _, key| match translation(game, rt, key)? {
        Some(text) => Ok(rt.heap.new_string(text)?.into()),
        None => stand_in(game, rt, "localize"),
    }),
    unary("isLocalized", STRING, |game, rt, _, key| match translation(game, rt, key)? {
        Some(_) => Ok(true.into()),
        None => stand_in(game, rt, "isLocalized"),
    }),
];

fn give(game: &Game, rt: &mut Runtime, id: Id) -> Outcome<Reply> {
    Ok(game.config_value(rt, id).into())
}

fn member(game: &mut Game, rt: &mut Runtime, config: Value, name: Value) -> Outcome<Reply> {
    let name = rt.heap.text(name)?.clone();
    let found = game.config_member(rt, id(config), &name)?;
    give(game, rt, found)
}

fn test(game: &mut Game, rt: &mut Runtime, name: &str, config: Value, holds: fn(&Kind) -> bool) -> Outcome<Reply> {
    if id(config) == Id::UNKNOWN {
        stand_in(game, rt, name)
    } else {
        Ok(holds(&game.tree().get(id(config)).kind).into())
    }
}

/// A member hides those of its name in the bases.
fn members(game: &Game, rt: &mut Runtime, class: Id, inherits: bool) -> Outcome<Vec<Id>> {
    let tree = game.tree();
    let is_projects = tree.get(class).span.is_some() && tree.get(class).parent != Id::GAME;
    if tree.is_open(class) && (inherits || !is_projects) {
        rt.report(
            Severity::Note,
            Fault::new("The game's config is not here, so only the project's entries are listed"),
        );
    }
    let classes = tree.lineage(class).take(if inherits { usize::MAX } else { 1 });
    let mut found: Vec<_> = classes.flat_map(|class| tree.members(class)).collect();
    rt.count_steps(found.len() as u64 / if inherits { 1 } else { 8 })?;
    if inherits {
        let mut seen = FxHashSet::default();
        found.retain(|member| seen.insert(tree.get(*member).name.to_ascii_lowercase()));
    }
    Ok(found)
}

/// The condition is code in a string, which has each entry in `_x` and sees its caller's `_this`.
fn filtered(game: &mut Game, rt: &mut Runtime, class: Id, entries: Vec<Id>, condition: Value) -> Outcome<Reply> {
    rt.pay_for_size((entries.len() + entries_of_the_game(game, class)) as f64, None);
    if entries.is_empty() && game.tree().is_open(class) {
        return Ok(rt.unknown_list().into());
    }
    let all = game.config_array(rt, entries.into_iter())?;
    if condition.is_nil() || rt.heap.text(condition)?.trim().eq_ignore_ascii_case("true") {
        return Ok(all.into());
    }
    const FILTER: &str = "params ['_tsEntries', '_tsTest']; _this = _this # 2; _tsEntries select _tsTest";
    let (test, this) = (rt.compile_string(condition)?, rt.intern("_this"));
    let this = rt.running_local(this);
    run_helper(game, rt, FILTER, &[all, test, this], Mode::Scheduled)
}

/// How many more entries a scan would meet in the game. These are round figures for one without mods.
fn entries_of_the_game(game: &Game, class: Id) -> usize {
    const LISTS: [(&str, usize); 4] =
        [("CfgVehicles", 9_000), ("CfgWeapons", 2_000), ("CfgMagazines", 600), ("CfgAmmo", 400)];
    const OTHERS: usize = 40;
    let entry = game.tree().get(class);
    let listed = LISTS.iter().find(|(name, _)| entry.parent == Id::GAME && entry.name.eq_ignore_ascii_case(name));
    if game.tree().is_open(class) { listed.map_or(OTHERS, |(_, count)| *count) } else { 0 }
}

/// `description.ext` comes before the editor's attributes.
fn attribute(game: &Game, rt: &mut Runtime, name: Value) -> Outcome<Id> {
    rt.heap.pay_text(rt.heap.text(name)?.len())?;
    let name = rt.heap.text(name)?;
    Ok([Id::MISSION, Id::EDITOR].into_iter().find_map(|root| game.tree().find(root, name)).unwrap_or(Id::NULL))
}

fn translation(game: &Game, rt: &mut Runtime, key: Value) -> Outcome<Option<ecow::EcoString>> {
    rt.heap.pay_text(rt.heap.text(key)?.len())?;
    Ok(game.description.configs.strings.get(rt.heap.text(key)?).cloned())
}
