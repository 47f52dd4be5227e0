//! `remoteExec` and `remoteExecCall`: sending one, and running it on the machine that receives it.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::{Keep, Packet, Payload, Targets};
use crate::commands::{Command, NOTHING, binary, nular, unary};
use crate::game::Game;
use crate::machine::Machine;
use crate::script::{Caller, Identity};
use crate::world::{GroupId, ObjectId, shortened};
use tickscope_base::diagnostic::{Diagnostic, Severity};
use tickscope_base::source::Span;
use tickscope_model::trace::ScriptKind;
use tickscope_sqf::data::types::*;
use tickscope_sqf::dictionary::{self, Form};
use tickscope_sqf::source_map::SourceMap;
use tickscope_sqf::{Fault, Marker, MissedRead, Outcome, Parcel, Reply, Runtime, Type, Value, steps};

pub const COMMANDS: &[Command] = &[
    binary(ANY_OR_NIL, "remoteExec", ARRAY, |game, rt, this, order| send(game, rt, this, order, true)),
    unary("remoteExec", ARRAY, |game, rt, this, order| send(game, rt, this, order, true)),
    binary(ANY_OR_NIL, "remoteExecCall", ARRAY, |game, rt, this, order| send(game, rt, this, order, false)),
    unary("remoteExecCall", ARRAY, |game, rt, this, order| send(game, rt, this, order, false)),
    nular("remoteExecutedOwner", |game, _, _, _| Ok(game.running.caller.map_or(0, |caller| caller.owner).into())),
    nular("isRemoteExecuted", |game, _, _, _| Ok((game.running.caller.is_some() && game.role.is_multiplayer()).into())),
    nular("isRemoteExecutedJIP", |game, _, _, _| Ok(game.running.caller.is_some_and(|caller| caller.is_jip).into())),
];

/// One machine's own part in remote execution.
#[derive(Clone, Default)]
pub struct Remote {
    /// The code that carries out each order from each place, so that a repeated one is compiled once.
    statements: FxHashMap<(EcoString, Option<Span>), Value>,
    jip_ids_made: u32,
}

impl Remote {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.statements.values().copied());
    }
}

fn send(game: &mut Game, rt: &mut Runtime, this: Value, order: Value, may_schedule: bool) -> Outcome<Reply> {
    let [name, targets, jip] = rt.heap.arguments(order, 1)?;
    let (name, id) = (shortened(rt.heap.text(name)?), jip_id(game, rt, jip)?);
    if name.is_empty() {
        // The id comes second in the short form of a removal.
        let id = if id.is_empty() && !targets.is(Type::Bool) { jip_id(game, rt, targets)? } else { id };
        game.send(rt, Payload::Nothing, Targets::default(), Keep::Remove(id))?;
        return Ok(rt.heap.new_string("")?.into());
    }
    let this = if this.is(Type::Nil) { rt.heap.new_array(&[]) } else { this };
    if statement(rt, &name, this).is_none() {
        let warning = eco_format!("\"{name}\" is not a function, or a command that takes these arguments");
        rt.report(Severity::Warning, Fault::new(warning).with_hint("Nothing was sent."));
        return NOTHING;
    }
    let targets = Targets::read(rt, targets)?;
    if let Some(reason) = game.remote_refusal(&name, &targets, !id.is_empty()) {
        let warning = Fault::new(eco_format!("CfgRemoteExec {reason}, so nothing was sent"));
        rt.report(Severity::Warning, warning.with_hint("The server may send anything. A client needs an entry there."));
        return NOTHING;
    }
    rt.count_steps(steps::TRACED_SCRIPT)?;
    game.count_message(rt);
    let is_scheduled = may_schedule && dictionary::find(&name).is_none();
    let payload = Payload::Call { name, arguments: game.pack(rt, this)?, is_scheduled };
    game.send(rt, payload, targets, if id.is_empty() { Keep::No } else { Keep::Queued(id.clone()) })?;
    Ok(rt.heap.new_string(id)?.into())
}

/// SQF that carries out an order. A command's form follows from how many arguments there are.
fn statement(rt: &Runtime, name: &str, this: Value) -> Option<EcoString> {
    let Some(word) = dictionary::find(name) else {
        let is_name = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        return (is_name && !name.starts_with(|c: char| c.is_ascii_digit())).then(|| eco_format!("_this call {name}"));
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
pub fn jip_id(game: &mut Game, rt: &Runtime, jip: Value) -> Outcome<EcoString> {
    Ok(match jip.kind() {
        Type::String => shortened(rt.heap.text(jip)?),
        Type::Object | Type::Group if !rt.heap.handles.is_null(jip) => net_id(jip),
        Type::Bool if jip == Value::TRUE => {
            game.remote.jip_ids_made += 1;
            eco_format!("{}_{}", game.role.owner, game.remote.jip_ids_made)
        }
        _ => EcoString::new(),
    })
}

/// Objects have even numbers and groups odd ones.
pub fn net_id(thing: Value) -> EcoString {
    eco_format!("2:{}", 2 * u64::from(thing.id()) + u64::from(thing.is(Type::Group)))
}

pub(super) fn from_net_id(text: &str) -> Option<Value> {
    let number: u64 = text.strip_prefix("2:").filter(|digits| digits.len() <= 32)?.parse().ok()?;
    let id = u32::try_from(number / 2).ok()?;
    Some(if number.is_multiple_of(2) { ObjectId(id).into() } else { GroupId(id).into() })
}

impl Machine {
    pub(super) fn receive_call(&mut self, packet: &Packet, name: &str, arguments: &Parcel, is_scheduled: bool) {
        let span = packet.letter.origin.span;
        if dictionary::find(name).is_none() && !self.has_function(name, span) {
            return;
        }
        let this = self.runtime.unpack(arguments);
        let Some(text) = statement(&self.runtime, name, this) else { return };
        let Some(code) = self.compiled_once(text, span) else { return };
        self.run_received(packet, eco_format!("remote {name}"), code, this, is_scheduled);
    }

    /// Code that may be run again and again from one place. What does not compile is reported there.
    pub(crate) fn compiled_once(&mut self, text: EcoString, span: Option<Span>) -> Option<Value> {
        let (rt, statements, key) = (&mut self.runtime, &mut self.game.remote.statements, (text, span));
        if let Some(code) = statements.get(&key) {
            return Some(*code);
        }
        let compiled = match span {
            Some(span) => rt.compile(&key.0, &SourceMap::generated(span)),
            None => rt.compile_library(&key.0),
        };
        rt.reported(compiled).inspect(|code| _ = statements.insert(key, *code))
    }

    /// If not, the game drops the call without a word. That is hard to find, so here it is a warning.
    fn has_function(&mut self, name: &str, span: Option<Span>) -> bool {
        let (symbol, owner) = (self.runtime.intern(name), Runtime::MISSION_NAMESPACE);
        if !self.runtime.variable(owner, symbol).is(Type::Nil) || self.runtime.is_library_name(symbol) {
            return true;
        }
        let message = eco_format!("{name} did not run on {}, which did not have that function", self.game.role.name);
        let hint = "Define it on that machine before the call arrives: in CfgFunctions, it is there from the start.";
        self.runtime.diagnostics.add(Diagnostic::warning(span, message).with_hint(hint));
        self.missed_reads.extend(span.map(|span| MissedRead { owner, symbol, span }));
        false
    }

    /// Starts or calls code that a packet asks for, and credits it to the line that sent the packet.
    pub(crate) fn run_received(
        &mut self,
        packet: &Packet,
        name: EcoString,
        code: Value,
        this: Value,
        is_scheduled: bool,
    ) {
        let origin = packet.letter.origin;
        let caller =
            Caller { owner: self.game.network.role(origin.machine).owner, is_jip: packet.leg == super::Leg::Jip };
        if !is_scheduled {
            let identity = Identity { caller: Some(caller), ..self.game.introduce(name, ScriptKind::Handler, None) };
            self.game.credit_sender(origin);
            self.call_handler(&identity, code, &[("_this", this)]);
            return;
        }
        match self.game.spawn(&mut self.runtime, name, code, this) {
            Ok(script) => {
                self.game.credit_sender(origin);
                if let Some(slot) = self.game.scheduler.find_handle(script) {
                    self.game.scheduler[slot].identity.caller = Some(caller);
                }
            }
            Err(fault) => self.runtime.diagnostics.add(fault.at(origin.span)),
        }
    }
}
