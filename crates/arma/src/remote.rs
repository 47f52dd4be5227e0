//! Remote execution. A message arrives in the next frame, and runs once, on one machine.

use std::collections::VecDeque;

use ecow::{EcoString, eco_format};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Engine;
use super::commands::{Command, NOTHING, binary, nular, unary};
use super::game::Game;
use super::script::Identity;
use super::world::commands::{group_id, id};
use super::world::{Side, shortened};
use tickscope_base::ScriptId;
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::limits::LIVE_SCRIPTS;
use tickscope_base::source::Span;
use tickscope_model::scenario::Machine;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::dictionary::{self, Form};
use tickscope_sqf::source_map::SourceMap;
use tickscope_sqf::{Fault, Marker, Outcome, Reply, Runtime, Symbol, Type, Value, steps};

/// What a message or a stored JIP id counts towards the memory limit.
const MESSAGE_BYTES: usize = 256;

pub const COMMANDS: &[Command] = &[
    binary(ANY_OR_NIL, "remoteExec", ARRAY, |game, rt, this, order| send(game, rt, this, order, true)),
    unary("remoteExec", ARRAY, |game, rt, this, order| send(game, rt, this, order, true)),
    binary(ANY_OR_NIL, "remoteExecCall", ARRAY, |game, rt, this, order| send(game, rt, this, order, false)),
    unary("remoteExecCall", ARRAY, |game, rt, this, order| send(game, rt, this, order, false)),
    nular("remoteExecutedOwner", |game, _, _, _| Ok(game.sender().map_or(0, network_id).into())),
    nular("isRemoteExecuted", |game, _, _, _| Ok(game.sender().is_some().into())),
    unary("publicVariable", STRING, |game, rt, _, name| publish(game, rt, name, other(game.running.machine))),
    unary("publicVariableServer", STRING, |game, rt, _, name| publish(game, rt, name, Machine::Server)),
    binary(NUMBER, "publicVariableClient", STRING, |game, rt, client, name| {
        recipient(game, rt, client)?.map_or(NOTHING, |machine| publish(game, rt, name, machine))
    }),
    binary(STRING, "addPublicVariableEventHandler", CODE.or(ARRAY), |game, rt, name, code| {
        let [_, code] = if code.is(Type::Array) { rt.heap.arguments(code, 2)? } else { [code; 2] };
        let listener = (rt.symbol(name)?, game.running.machine, code.expect(Type::Code)?);
        rt.heap.charge(MESSAGE_BYTES);
        game.network.listeners.push(listener);
        NOTHING
    }),
];

#[derive(Clone, Default)]
pub struct Network {
    inbox: VecDeque<Message>,
    /// The ids of the messages that are kept for players who join late.
    pub jip_ids: IndexSet<EcoString, FxBuildHasher>,
    jip_ids_made: u32,
    /// By the handle of a script that a message started.
    senders: FxHashMap<Value, Machine>,
    /// Handlers of public variables.
    listeners: Vec<(Symbol, Machine, Value)>,
}

#[derive(Clone)]
pub struct Message {
    pub name: EcoString,
    pub code: Value,
    pub this: Value,
    pub is_scheduled: bool,
    pub to: Machine,
    pub from: Identity,
    pub origin: Option<Span>,
}

impl Network {
    pub fn post(&mut self, message: Message) -> Outcome<()> {
        if self.inbox.len() >= LIVE_SCRIPTS {
            return Err(Fault::limit(eco_format!("More messages are on their way than the limit of {LIVE_SCRIPTS}")));
        }
        self.inbox.push_back(message);
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        !self.inbox.is_empty()
    }

    pub fn mark(&self, marker: &mut Marker) {
        for count in [self.inbox.len(), self.jip_ids.len(), self.listeners.len()] {
            marker.count(MESSAGE_BYTES * count);
        }
        marker.mark_all(self.inbox.iter().flat_map(|message| [message.code, message.this]));
        marker.mark_all(self.listeners.iter().map(|listener| listener.2));
    }
}

pub fn network_id(machine: Machine) -> u32 {
    if machine == Machine::Server { 2 } else { 3 }
}

fn other(machine: Machine) -> Machine {
    if machine == Machine::Server { Machine::Client } else { Machine::Server }
}

impl Game {
    fn sender(&self) -> Option<Machine> {
        self.network.senders.get(&self.running.handle()).copied()
    }

    /// Says where the trace's newest script came from, for one that starts after the command that asked for it.
    pub fn credit_newest(&mut self, origin: Option<Span>, parent: Option<ScriptId>) {
        if let Some(info) = self.recorder.record.scripts.last_mut() {
            (info.origin, info.parent) = (origin, parent);
        }
    }
}

impl Engine {
    /// In the order sent. What the messages send in their turn waits for another frame.
    pub(super) fn deliver_messages(&mut self) {
        if self.game.network.is_busy() {
            self.game.network.senders.retain(|script, _| !self.runtime.heap.handles.is_null(*script));
        }
        for _ in 0..self.game.network.inbox.len() {
            let Some(Message { name, code, this, is_scheduled, to, from, origin }) =
                self.game.network.inbox.pop_front()
            else {
                break;
            };
            self.game.running.machine = to;
            if is_scheduled {
                match self.game.spawn(&mut self.runtime, name, code, this) {
                    Ok(script) => {
                        self.game.credit_newest(origin, Some(from.id));
                        self.game.network.senders.insert(script, from.machine);
                    }
                    Err(_) => {
                        let message = eco_format!("There are more live scripts than the limit of {LIVE_SCRIPTS}");
                        self.runtime.diagnostics.add(Diagnostic {
                            severity: Severity::Error,
                            span: origin,
                            message,
                            hint: None,
                        });
                    }
                }
            } else {
                let identity = self.game.introduce(name, ScriptKind::Handler, None);
                self.game.credit_newest(origin, Some(from.id));
                self.game.network.senders.insert(identity.handle(), from.machine);
                self.call_handler(&identity, code, &[("_this", this)]);
                self.game.network.senders.remove(&identity.handle());
            }
            // What the engine starts next must not inherit the recipient.
            self.game.running.machine = Machine::Server;
        }
    }
}

fn send(game: &mut Game, rt: &mut Runtime, this: Value, order: Value, may_schedule: bool) -> Outcome<Reply> {
    let [name, targets, jip] = rt.heap.arguments(order, 1)?;
    let (name, jip) = (shortened(rt.heap.text(name)?), jip_id(game, rt, jip)?);
    if name.is_empty() {
        // The id comes second in the short form of a removal.
        let jip = rt.heap.as_text(targets).filter(|_| jip.is_empty()).map_or(jip, |text| shortened(text));
        game.network.jip_ids.swap_remove(&jip);
        return Ok(rt.heap.new_string("")?.into());
    }
    let this = if this.is(Type::Nil) { rt.heap.new_array(&[]) } else { rt.heap.deep_copy(this)? };
    let origin = rt.current_span();
    rt.count_steps(steps::TRACED_SCRIPT)?;
    let compiled =
        statement(rt, &name, this).zip(origin).and_then(|(text, at)| rt.compile(&text, &SourceMap::generated(at)).ok());
    let Some(code) = compiled else {
        let warning = eco_format!("\"{name}\" is not a function, or a command that takes these arguments");
        rt.report(Severity::Warning, Fault::new(warning).with_hint("Nothing was sent."));
        return NOTHING;
    };
    if let Some(to) = recipient(game, rt, targets)? {
        let is_scheduled = may_schedule && dictionary::find(&name).is_none();
        let name = eco_format!("remote {name}");
        game.network.post(Message { name, code, this, is_scheduled, to, from: game.running.clone(), origin })?;
    }
    if !jip.is_empty() {
        game.network.jip_ids.insert(jip.clone());
    }
    Ok(rt.heap.new_string(jip)?.into())
}

/// SQF that carries out an order. A command's form follows from how many arguments there are.
fn statement(rt: &Runtime, name: &str, this: Value) -> Option<EcoString> {
    let Some(word) = dictionary::find(name) else {
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        return is_name.then(|| eco_format!("_this call {name}"));
    };
    let has = |form| word.form(form).is_some();
    Some(match rt.heap.as_items(this).map(<[Value]>::len) {
        Some(0) if has(Form::Nular) => name.into(),
        Some(1) if has(Form::Unary) => eco_format!("{name} (_this # 0)"),
        Some(2) if has(Form::Binary) => eco_format!("(_this # 0) {name} (_this # 1)"),
        None if has(Form::Unary) => eco_format!("{name} _this"),
        _ => return None,
    })
}

/// Empty for a message that is not kept.
fn jip_id(game: &mut Game, rt: &Runtime, jip: Value) -> Outcome<EcoString> {
    Ok(match jip.kind() {
        Type::String => shortened(rt.heap.text(jip)?),
        Type::Object | Type::Group if !rt.heap.handles.is_null(jip) => net_id(jip),
        Type::Bool if jip == Value::TRUE => {
            game.network.jip_ids_made += 1;
            eco_format!("{}_{}", network_id(game.running.machine), game.network.jip_ids_made)
        }
        _ => EcoString::new(),
    })
}

/// Objects have even numbers and groups odd ones.
pub fn net_id(thing: Value) -> EcoString {
    eco_format!("2:{}", 2 * u64::from(thing.id()) + u64::from(thing.is(Type::Group)))
}

/// The server if it is among the targets, and otherwise the client if that is.
fn recipient(game: &Game, rt: &mut Runtime, targets: Value) -> Outcome<Option<Machine>> {
    let lone = [targets.or(0_u32)];
    rt.heap.pay(rt.heap.as_items(targets).map_or(0, <[Value]>::len))?;
    let targets = rt.heap.as_items(targets).unwrap_or(&lone);
    let player_group = game.world.group(group_id(game, Game::PLAYER));
    let includes = |machine: Machine, target: &Value| match target.kind() {
        Type::Number => target.as_number().is_some_and(|id| id <= 0.0 || id == network_id(machine) as f32),
        Type::Object => game.world.object(id(*target)).is_some_and(|object| object.owner == machine),
        Type::Group => group_id(game, *target) == group_id(game, Game::PLAYER),
        Type::Side => player_group.is_some_and(|group| group.side == Side::of(*target)),
        _ => true,
    };
    let is_target = |machine: &Machine| {
        let excluded = Value::from(-(network_id(*machine) as f32));
        !targets.contains(&excluded) && targets.iter().any(|target| includes(*machine, target))
    };
    Ok([Machine::Server, Machine::Client].into_iter().find(is_target))
}

/// Variables are shared already, so all that travels is the call of the handlers on `to`.
fn publish(game: &mut Game, rt: &mut Runtime, name: Value, to: Machine) -> Outcome<Reply> {
    let Some(symbol) = rt.known_symbol(name)? else { return NOTHING };
    rt.heap.pay(game.network.listeners.len())?;
    for index in 0..game.network.listeners.len() {
        let (wanted, machine, code) = game.network.listeners[index];
        if (wanted, machine) == (symbol, to) {
            let value = rt.heap.deep_copy(rt.variable(Runtime::MISSION_NAMESPACE, symbol))?;
            let (this, from, origin) = (rt.heap.new_array(&[name, value]), game.running.clone(), rt.current_span());
            let name = eco_format!("public variable {}", shortened(rt.name_of(symbol)));
            game.network.post(Message { name, code, this, is_scheduled: false, to, from, origin })?;
        }
    }
    NOTHING
}
