//! Works out, from an instruction and its operands, what it is about to read or change.

use ecow::EcoString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Tracker;
use super::sharing::{Holder, Sharing};
use crate::bytecode::Op;
use crate::command::Body;
use crate::data::types::{GROUP, OBJECT, SCRIPT};
use crate::dictionary::{Form, Operator};
use crate::vm::{Scope, changes_container};
use crate::{Runtime, Symbol, Type, Value};
use tickscope_base::ScriptId;
use tickscope_base::access::{Access, Actor, Brief, Effect, Target};
use tickscope_base::random::Random;

/// How many scopes around an access are looked at, to tell whether it is in a wait or a loop.
const MOST_SCOPES: usize = 48;

#[derive(Clone)]
pub(super) struct Log {
    accesses: Vec<Access>,
    /// How many more it may take.
    room: usize,
    /// By operator, once it has been met.
    uses: Vec<Option<Use>>,
    sharing: Sharing,
    /// The variables that scripts and messages have set, or changed the inside of.
    pub changed: IndexSet<(Value, Symbol), FxBuildHasher>,
    /// As it was when last looked at. Any command may draw from it.
    pub random: Random,
}

/// What a command does with its operands, as far as other scripts can tell.
#[derive(Clone, Copy)]
enum Use {
    /// It only hands them on.
    Passes,
    Reads,
    Changes,
    ReadsVariable,
    /// It reads the variable that it sends.
    Publishes,
    Starts,
    Clock,
}

impl Use {
    fn of(operator: Operator) -> Self {
        match operator.name() {
            "call" | "setVariable" | "private" => Self::Passes,
            "getVariable" | "isNil" => Self::ReadsVariable,
            "spawn" | "execVM" | "exec" | "execFSM" | "remoteExec" | "remoteExecCall" => Self::Starts,
            "addAction" | "onEachFrame" => Self::Starts,
            "time" | "serverTime" | "uiTime" | "date" | "dayTime" | "systemTime" | "systemTimeUTC" => Self::Clock,
            name if name.starts_with("diag_") && operator.form() == Form::Nular => Self::Clock,
            name if name.starts_with("publicVariable") => Self::Publishes,
            name if name.ends_with("EventHandler") => Self::Starts,
            name if changes_container(name) => Self::Changes,
            _ => Self::Reads,
        }
    }
}

impl Log {
    pub fn new(room: usize, random: Random) -> Self {
        let uses = vec![None; Operator::count()];
        Self { accesses: Vec::new(), room, uses, sharing: Sharing::default(), changed: IndexSet::default(), random }
    }
}

impl Runtime {
    /// Those since the last call, and whether the log has had to leave any out.
    pub fn take_accesses(&mut self) -> (Vec<Access>, bool) {
        let log = self.tracker.as_mut().and_then(|tracker| tracker.log.as_mut());
        log.map(|log| (std::mem::take(&mut log.accesses), log.room == 0)).unwrap_or_default()
    }

    /// The script whose turn it was has ended, which `scriptDone` can see.
    #[inline]
    pub fn track_script_end(&mut self, script: ScriptId) {
        if let Some(tracker) = &mut self.tracker {
            tracker.turn.actor = Actor::Script(script);
            self.with_tracker(|runtime, tracker| {
                runtime.log(tracker, Effect::Write, Target::Script(script), EcoString::new(), Brief::Unknown);
                tracker.turn.actor = Actor::Engine;
            });
        }
    }

    #[cold]
    pub(crate) fn track_write(&mut self, owner: Value, symbol: Symbol) {
        self.with_tracker(|runtime, tracker| runtime.note_variable(tracker, Effect::Write, owner, symbol));
    }

    #[cold]
    pub(crate) fn track_fault(&mut self) {
        self.with_tracker(|runtime, tracker| runtime.log_plain(tracker, Effect::Fault));
    }

    /// After a collection, whose freed slots will hold other containers.
    pub(crate) fn forget_freed_containers(&mut self) {
        if let Some(log) = self.tracker.as_mut().and_then(|tracker| tracker.log.as_mut()) {
            log.sharing.keep_live(&self.heap);
        }
    }

    pub(super) fn note_draw(&self, tracker: &mut Tracker) {
        if let Some(log) = tracker.log.as_mut().filter(|log| log.random != self.random) {
            log.random = self.random.clone();
            let next = Brief::Number(self.random.clone().unit());
            self.log(tracker, Effect::Draw, Target::Nothing, EcoString::new(), next);
        }
    }

    pub(super) fn note_instruction(&self, tracker: &mut Tracker, op: Op) {
        let operand = |depth| self.fiber.stack.iter().rev().nth(depth).copied().unwrap_or(Value::NIL);
        match (op, self.fiber.frame.scope) {
            (Op::GetGlobal(symbol), _) => self.note_variable(tracker, Effect::Read, self.current_namespace(), symbol),
            (Op::Nular(operator), _) => self.note_command(tracker, operator, Value::NIL, Value::NIL),
            (Op::Unary(operator), _) => self.note_command(tracker, operator, Value::NIL, operand(0)),
            (Op::Arithmetic(..), _) if operand(0).as_number().is_some() => {}
            (Op::Binary(operator) | Op::Arithmetic(_, operator), _) => {
                self.note_command(tracker, operator, operand(1), operand(0));
            }
            (Op::Function(_), _) => self.note_start(tracker, self.local(Symbol::THIS)),
            (Op::End, Scope::Each { items, .. }) => self.note_inside(tracker, Effect::Read, items),
            (Op::End, Scope::Store { map, .. }) => self.note_inside(tracker, Effect::Write, map),
            _ => {}
        }
    }

    fn note_command(&self, tracker: &mut Tracker, operator: Operator, left: Value, right: Value) {
        let Some(log) = &mut tracker.log else { return };
        let subject = if operator.form() == Form::Binary { left } else { right };
        let usage = *log.uses[operator.index()].get_or_insert_with(|| Use::of(operator));
        match usage {
            Use::Passes => {}
            Use::Clock => self.log_plain(tracker, Effect::Clock),
            Use::Starts => self.note_start(tracker, left),
            Use::ReadsVariable | Use::Publishes => {
                let name = self.heap.as_items(right).and_then(<[Value]>::first).copied().unwrap_or(right);
                let symbol = name.named_symbol().or_else(|| self.symbols.find(self.heap.as_text(name)?));
                let has_owner = operator.form() == Form::Binary && matches!(usage, Use::ReadsVariable);
                if let Some(symbol) = symbol.filter(|symbol| !self.name_of(*symbol).starts_with('_') || has_owner) {
                    self.note_variable(
                        tracker,
                        Effect::Read,
                        if has_owner { left } else { self.current_namespace() },
                        symbol,
                    );
                }
                if matches!(usage, Use::Publishes) {
                    self.log_plain(tracker, Effect::Start);
                }
            }
            Use::Changes => {
                if let Some((_, holder)) = log.sharing.find(subject) {
                    log.sharing.share(&self.heap, right, holder);
                    self.note_inside(tracker, Effect::Write, subject);
                }
            }
            Use::Reads => {
                self.note_inside(tracker, Effect::Read, left);
                self.note_inside(tracker, Effect::Read, right);
                self.note_thing(tracker, operator, left, right);
            }
        }
    }

    /// The game's commands are not told apart by what they touch in an object. One that gives nothing changes it.
    fn note_thing(&self, tracker: &mut Tracker, operator: Operator, left: Value, right: Value) {
        let Some(thing) = [left, right].into_iter().find(|it| OBJECT.or(GROUP).or(SCRIPT).holds(*it) && it.id() > 0)
        else {
            return;
        };
        let is_games = self.commands.find(operator, left, right).is_some_and(|it| matches!(it.body, Body::Host(_)));
        if !is_games && operator.name() != "isNull" {
            return;
        }
        let is_change = operator.name().starts_with("create")
            || (operator.returns() == Type::Nil && operator.name() != "waitUntil");
        let target = if thing.is(Type::Script) {
            Target::Script(ScriptId(thing.id() - 1))
        } else {
            Target::Thing(thing.handle_number())
        };
        let name = self.heap.handles.label(thing).cloned().unwrap_or_default();
        self.log(tracker, if is_change { Effect::Write } else { Effect::Read }, target, name, Brief::Unknown);
    }

    /// What is handed to another script is shared from then on.
    fn note_start(&self, tracker: &mut Tracker, arguments: Value) {
        if let Some(log) = &mut tracker.log {
            log.sharing.share(&self.heap, arguments, None);
        }
        self.log_plain(tracker, Effect::Start);
    }

    fn note_variable(&self, tracker: &mut Tracker, effect: Effect, owner: Value, symbol: Symbol) {
        let (Some(log), value) = (&mut tracker.log, self.variable(owner, symbol)) else { return };
        // Most reads are of functions that start-up has made final.
        if value.is_final() && effect == Effect::Read && !self.assigned.contains(&symbol) {
            return;
        }
        log.sharing.share(&self.heap, value, Some((owner, symbol)));
        if effect == Effect::Write && tracker.turn.actor != Actor::Engine {
            log.changed.insert((owner, symbol));
        }
        let brief = match value.kind() {
            Type::Nil => Brief::Nil,
            Type::Number => Brief::Number(f32::from_bits(value.id())),
            Type::Bool => Brief::Boolean(value == Value::TRUE),
            _ => self.heap.as_text(value).cloned().map_or(Brief::Unknown, Brief::Text),
        };
        let target = Target::Variable { owner: owner.handle_number(), symbol: symbol.index() as u32 };
        self.log(tracker, effect, target, self.name_of(symbol).clone(), brief);
    }

    fn note_inside(&self, tracker: &mut Tracker, effect: Effect, container: Value) {
        let Some(log) = &mut tracker.log else { return };
        let Some((number, holder)): Option<(u32, Holder)> = log.sharing.find(container) else { return };
        log.changed.extend(holder.filter(|_| effect == Effect::Write));
        let (owner, name) =
            holder.map(|(owner, symbol)| (owner.handle_number(), self.name_of(symbol).clone())).unwrap_or_default();
        self.log(tracker, effect, Target::Inside { owner, number }, name, Brief::Unknown);
    }

    fn log_plain(&self, tracker: &mut Tracker, effect: Effect) {
        self.log(tracker, effect, Target::Nothing, EcoString::new(), Brief::Unknown);
    }

    fn log(&self, tracker: &mut Tracker, effect: Effect, target: Target, name: EcoString, value: Brief) {
        let Some(log) = tracker.log.as_mut().filter(|log| log.room > 0) else { return };
        log.room -= 1;
        let (mut is_test, mut is_looping) = (false, false);
        for frame in self.fiber.frames().take(MOST_SCOPES) {
            is_test |= matches!(frame.scope, Scope::WaitUntil | Scope::While { in_body: false, .. });
            is_looping |= matches!(frame.scope, Scope::While { .. });
        }
        let is_script = matches!(tracker.turn.actor, Actor::Script(_));
        log.accesses.push(Access {
            turn: tracker.turn,
            at: tracker.turn_start + if is_script { self.spent() } else { 0 },
            span: tracker.sender.or_else(|| self.current_span()),
            effect,
            target,
            name,
            value,
            cut_point: tracker.cuts.point.filter(|_| is_script),
            is_test,
            is_looping,
            is_unscheduled: !self.can_suspend(),
        });
        if matches!(effect, Effect::Read | Effect::Write | Effect::Start) {
            tracker.cuts.room = 0;
        }
    }
}
