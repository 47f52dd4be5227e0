//! Who owns an object or a group, and handing one to another machine.

use super::calls::{from_net_id, net_id};
use super::{Keep, Payload, Target};
use crate::commands::{Command, binary, unary};
use crate::game::Game;
use crate::machine::Machine;
use crate::world::commands::{group_id, id};
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Outcome, Parcel, Reply, Runtime, Type, Value};

pub const COMMANDS: &[Command] = &[
    unary("local", OBJECT.or(GROUP), |game, _, _, thing| Ok((game.world.owner_of(thing) == Some(game.role.id)).into())),
    unary("owner", OBJECT, owner),
    unary("groupOwner", GROUP, owner),
    binary(OBJECT, "setOwner", NUMBER, |game, rt, object, to| {
        // A unit goes with its group, and a vehicle with its driver.
        let is_free = game.world.object(id(object)).is_some_and(|it| !it.is_player && it.driver().is_none());
        set_owner(game, rt, is_free.then_some(object).filter(|_| game.world.own_group(id(object)).is_none()), to)
    }),
    binary(GROUP, "setGroupOwner", NUMBER, |game, rt, group, to| {
        set_owner(game, rt, Some(group).filter(|_| !game.world.is_led_by_player(group_id(game, group))), to)
    }),
    unary("didJIPOwner", OBJECT, |game, _, _, object| {
        Ok(game.world.owner_of(object).is_some_and(|owner| game.network.role(owner).did_jip()).into())
    }),
    unary("netId", OBJECT.or(GROUP), |game, rt, _, thing| {
        Ok(rt.heap.new_string(if game.world.is_shared(thing) { net_id(thing) } else { "0:0".into() })?.into())
    }),
    unary("objectFromNetId", STRING, |_, rt, _, text| by_net_id(rt, text, Type::Object)),
    unary("groupFromNetId", STRING, |_, rt, _, text| by_net_id(rt, text, Type::Group)),
];

fn owner(game: &mut Game, _: &mut Runtime, _: Value, thing: Value) -> Outcome<Reply> {
    Ok(game.world.owner_of(thing).map_or(0, |owner| game.network.role(owner).owner).into())
}

fn by_net_id(rt: &Runtime, text: Value, kind: Type) -> Outcome<Reply> {
    Ok(from_net_id(rt.heap.text(text)?).filter(|thing| thing.is(kind)).unwrap_or(Value::handle(kind, 0)).into())
}

/// Says whether the owner will change.
fn set_owner(game: &mut Game, rt: &mut Runtime, thing: Option<Value>, to: Value) -> Outcome<Reply> {
    let wanted = to.index()?;
    let heir = game.network.roles().find(|role| i64::from(role.owner) == wanted).map(|role| role.id);
    match thing.filter(|thing| game.world.is_shared(*thing)).zip(heir) {
        Some((thing, heir)) => Ok(game.hand_over(rt, thing, heir)?.into()),
        None => Ok(false.into()),
    }
}

impl Game {
    /// The old owner keeps it until the message has arrived. Says whether one was needed.
    pub fn hand_over(&mut self, rt: &mut Runtime, thing: Value, heir: MachineId) -> Outcome<bool> {
        if !self.world.promise(thing, heir) {
            return Ok(false);
        }
        self.send(rt, Payload::Handover(thing), Target::Machine(heir).into(), Keep::No).map(|()| true)
    }
}

impl Machine {
    /// `Local` fires here at once, and on the old owner when the news reaches it.
    pub(crate) fn take_over(&mut self, thing: Value) {
        let here = self.game.role.id;
        let Some(former) = self.game.world.transfer(thing, here).filter(|former| *former != here) else { return };
        for subject in self.game.world.with_members(thing) {
            if self.game.world.is_watched_by(subject, former) {
                let arguments = Parcel::plain_array(&[subject, Value::FALSE]);
                let event = Payload::Event { subject, name: "Local", arguments };
                self.game.tell(event, Target::Machine(former).into(), Keep::No);
            }
            self.raise(subject, "Local", &Parcel::plain_array(&[subject, Value::TRUE]));
        }
    }
}
