//! Sending a variable: `publicVariable`, its two narrower forms, a public `setVariable`, and their handlers.

use ecow::{EcoString, eco_format};

use super::{Keep, Packet, Payload, Target, Targets};
use crate::commands::{Command, NOTHING, binary, unary};
use crate::events::Listener;
use crate::game::Game;
use crate::machine::Machine;
use crate::world::shortened;
use tickscope_base::access::Actor;
use tickscope_base::diagnostic::Severity;
use tickscope_model::trace::network::MachineId;
use tickscope_sqf::data::types::*;
use tickscope_sqf::{Fault, Outcome, Parcel, Reply, Runtime, Symbol, Type, Value};

const MISSION: Value = Runtime::MISSION_NAMESPACE;

pub const COMMANDS: &[Command] = &[
    unary("publicVariable", STRING, |game, rt, _, name| publish(game, rt, name, None)),
    unary("publicVariableServer", STRING, |game, rt, _, name| {
        publish(game, rt, name, Some(Target::Machine(MachineId::SERVER)))
    }),
    binary(NUMBER, "publicVariableClient", STRING, |game, rt, client, name| {
        publish(game, rt, name, Some(Target::Owner(u32::try_from(client.index()?).unwrap_or(u32::MAX))))
    }),
    binary(STRING, "addPublicVariableEventHandler", CODE.or(ARRAY), |game, rt, name, given| {
        let [owner, code] = if given.is(Type::Array) { rt.heap.arguments(given, 2)? } else { [MISSION, given] };
        let listener = Listener::new(rt, code.expect(Type::Code)?, Value::NIL);
        game.listeners.add(owner, &event_of(rt.heap.text(name)?), listener)?;
        if owner == MISSION && game.role.is_server() {
            game.network.changes.note_servers_handler(&shortened(rt.heap.text(name)?));
        }
        NOTHING
    }),
];

/// Handlers of a variable are kept among those of events, under a name that no event has.
fn event_of(variable: &str) -> EcoString {
    eco_format!("variable {}", shortened(variable))
}

/// Without a target it is a broadcast.
fn publish(game: &mut Game, rt: &mut Runtime, name: Value, target: Option<Target>) -> Outcome<Reply> {
    let symbol = rt.symbol(name)?;
    if rt.is_never_set(symbol) {
        let note = Fault::new(eco_format!("This sends nil, as nothing has set {}", shortened(rt.name_of(symbol))));
        rt.report(Severity::Note, note.with_hint("Check the spelling of the name."));
    }
    game.send_for_script(rt, MISSION, symbol, target.map(Targets::from))?;
    NOTHING
}

impl Game {
    /// The third argument of `setVariable`: true for a broadcast, or targets as `remoteExec` takes them.
    pub fn share_variable(&mut self, rt: &mut Runtime, owner: Value, symbol: Symbol, public: Value) -> Outcome<()> {
        let is_shared = owner == MISSION || self.world.is_shared(owner);
        if !is_shared || public == Value::FALSE || public.is_nil() {
            return Ok(());
        }
        let targets = if public.is(Type::Bool) { None } else { Some(Targets::read(rt, public)?.without(self.role.id)) };
        self.send_for_script(rt, owner, symbol, targets)
    }

    fn send_for_script(&mut self, rt: &mut Runtime, owner: Value, symbol: Symbol, to: Option<Targets>) -> Outcome<()> {
        self.count_message(rt);
        let value = self.pack(rt, rt.variable(owner, symbol))?;
        let is_for_server = owner == MISSION && !self.role.is_server() && to.as_ref().is_some_and(Targets::is_server);
        if (to.is_none() || is_for_server) && self.role.is_multiplayer() {
            self.watch_sending(rt, (owner, symbol), &value, to.is_none());
        }
        self.send_variable(rt, (owner, symbol), value, to)
    }

    /// For the engine's own variables, which no script's update can cross.
    pub fn broadcast_variable(&mut self, rt: &mut Runtime, owner: Value, symbol: Symbol) -> Outcome<()> {
        let value = self.pack(rt, rt.variable(owner, symbol))?;
        self.send_variable(rt, (owner, symbol), value, None)
    }

    /// Without targets it goes to every other machine, and to those that join later.
    fn send_variable(
        &mut self,
        rt: &mut Runtime,
        (owner, symbol): (Value, Symbol),
        value: Parcel,
        to: Option<Targets>,
    ) -> Outcome<()> {
        let keep = if to.is_none() { Keep::Variable } else { Keep::No };
        let payload =
            Payload::Variable { owner, name: rt.name_of(symbol).clone(), value, serial: self.network.packets_sent };
        self.send(rt, payload, to.unwrap_or_else(|| Target::AllBut(self.role.id).into()), keep)
    }
}

impl Machine {
    pub(super) fn receive_variable(&mut self, packet: &Packet, owner: Value, name: &EcoString, parcel: &Parcel) {
        let symbol = self.runtime.intern(name);
        // The game ignores a value for a function that is final here, which is how a server protects them.
        if !self.runtime.variable(owner, symbol).is_final() {
            let (origin, clock) = (packet.letter.origin, &self.game.clock);
            let actor = Actor::Message { from: origin.machine.0, frame: origin.frame };
            self.runtime.begin_tracked_turn(actor, clock.frame, clock.moment(), origin.span);
            self.runtime.receive_shared(owner, symbol, parcel);
            self.runtime.end_tracked_turn();
        }
        let event = event_of(name);
        for number in self.game.listeners.numbers(owner, &event) {
            let Some(Listener { code, .. }) = self.game.listeners.get(owner, &event, number) else { continue };
            let this = [self.runtime.heap.store_string(name.clone()), self.runtime.variable(owner, symbol), owner];
            let this = self.runtime.heap.new_array(&this[..if owner == MISSION { 2 } else { 3 }]);
            self.run_received(packet, eco_format!("public variable {}", shortened(name)), code, this, false);
        }
    }
}
