//! The commands that read the editor's layers and links.

use super::Kind;
use crate::commands::{Command, NOTHING, binary, unary};
use crate::game::Game;
use crate::world::commands::{id, list};
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Reply, Runtime, Type, Value};

pub const COMMANDS: &[Command] = &[
    unary("getMissionLayerEntities", STRING.or(NUMBER), layer_entities),
    unary("synchronizedObjects", OBJECT, |game, rt, _, object| {
        let linked = game.world.object(id(object)).into_iter().flat_map(|object| &object.synchronized);
        list(rt, linked.filter(|id| game.world.object(**id).is_some()).map(|id| (*id).into()).collect())
    }),
    binary(OBJECT, "synchronizeObjectsAdd", ARRAY, synchronize::<true>),
    binary(OBJECT, "synchronizeObjectsRemove", ARRAY, synchronize::<false>),
];

fn layer_entities(game: &mut Game, rt: &mut Runtime, _: Value, name: Value) -> Outcome<Reply> {
    let name = rt.heap.as_text(name).cloned().unwrap_or_default();
    let Some((_, range)) = game.editor.layers.iter().find(|(layer, _)| layer.eq_ignore_ascii_case(&name)) else {
        return list(rt, Vec::new());
    };
    let mut lists: [Vec<Value>; 3] = Default::default();
    for (entity, placed) in game.editor.entities[range.clone()].iter().zip(&game.world.placed[range.clone()]) {
        match placed.kind() {
            Type::Object => lists[0].push(*placed),
            Type::Group => lists[2].push(*placed),
            _ if matches!(entity.kind, Kind::Marker(_)) => lists[1].push(rt.heap.new_string(entity.name.clone())?),
            _ => {}
        }
    }
    let [objects, markers, groups] = lists.map(|list| rt.heap.adopt_array(list));
    list(rt, vec![objects?, markers?, groups?])
}

fn synchronize<const IS_LINKED: bool>(game: &mut Game, rt: &mut Runtime, one: Value, others: Value) -> Outcome<Reply> {
    for other in rt.heap.items(others)?.to_vec() {
        let links = |end| game.world.object(id(end)).map_or(0, |object| object.synchronized.len() as u64);
        rt.count_steps(1 + links(one) + links(other))?;
        game.world.synchronize(id(one), id(other), IS_LINKED);
    }
    NOTHING
}
