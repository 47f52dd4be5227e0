//! Triggers. Each machine that has one tests it about twice a second, unscheduled, and keeps its own state for it.
//!
//! A trigger's place and area are those of an object in the shared world. Its activation and statements belong to the
//! machine that set them, or to every machine for one from the editor.

mod activation;
mod commands;

use std::collections::{BTreeMap, BTreeSet};

use ecow::EcoString;

use self::activation::Entities;
use crate::machine::Machine;
use crate::script::Identity;
use crate::world::{ObjectId, World};
use tickscope_base::clock::{MILLISECOND, Nanos, delay};
use tickscope_base::source::Span;
use tickscope_model::trace::network::MachineId;
use tickscope_model::trace::{Holdup, Pending, ScriptKind};
use tickscope_sqf::{Marker, Stop, Value};

pub use activation::Activation;
pub use commands::COMMANDS;

const USUAL_INTERVAL: Nanos = 500 * MILLISECOND;
/// What a trigger counts towards the memory limit, apart from its text and its list.
const TRIGGER_BYTES: usize = 512;

#[derive(Clone, Default)]
pub struct Triggers {
    all: BTreeMap<ObjectId, Trigger>,
    /// The game time at which each live one is due, or 0 for one that has changed. A frame looks at no others.
    queue: BTreeSet<(Nanos, ObjectId)>,
    /// When to go through them all for those that have been deleted.
    next_sweep: Nanos,
}

#[derive(Clone)]
pub struct Trigger {
    pub activation: Activation,
    /// The condition, the activation and the deactivation.
    pub statements: [Statement; 3],
    /// The least, usual and most seconds between a true condition and the activation.
    pub timeout: [f32; 3],
    /// Whether the condition must hold for all that time. If not, it is a countdown.
    pub is_interruptible: bool,
    pub interval: Nanos,
    /// As `triggerType` gives it. `END1` and the like end the mission.
    pub kind: EcoString,
    name: EcoString,
    origin: Option<Span>,
    /// Made when it is first tested with code, so that one which is only an area never shows in the trace.
    identity: Option<Identity>,
    due: Nanos,
    activates_at: Option<Nanos>,
    is_active: bool,
    has_fired: bool,
    list: Vec<ObjectId>,
}

#[derive(Clone, Default)]
pub struct Statement {
    pub text: EcoString,
    /// A condition without code is `this`.
    pub code: Option<Value>,
}

impl Trigger {
    pub fn new(name: EcoString, origin: Option<Span>) -> Self {
        Self {
            activation: Activation::new("NONE", "PRESENT", false),
            statements: [Statement { text: "this".into(), code: None }, Statement::default(), Statement::default()],
            timeout: [0.0; 3],
            is_interruptible: false,
            interval: USUAL_INTERVAL,
            kind: "NONE".into(),
            name,
            origin,
            identity: None,
            due: 0,
            activates_at: None,
            is_active: false,
            has_fired: false,
            list: Vec::new(),
        }
    }

    /// Whether testing it could still change anything.
    fn is_live(&self) -> bool {
        let can_hold = self.activation.can_hold() || !self.statements[0].text.trim().eq_ignore_ascii_case("this");
        can_hold && (self.activation.repeats || !self.is_active)
    }
}

impl Triggers {
    pub fn add(&mut self, id: ObjectId, trigger: Trigger) {
        self.all.insert(id, trigger);
        self.queue.insert((0, id));
    }

    fn change(&mut self, id: ObjectId, new: impl FnOnce() -> Trigger, apply: impl FnOnce(&mut Trigger)) {
        let trigger = self.all.entry(id).or_insert_with(new);
        self.queue.remove(&(trigger.due, id));
        apply(trigger);
        self.queue.insert((0, id));
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Takes those whose time has come out of the queue. The oldest is first.
    fn take_due(&mut self, now: Nanos, world: &World) -> Vec<ObjectId> {
        let exists = |id: ObjectId| world.object(id).is_some_and(|object| !object.is_deleted);
        if now >= self.next_sweep {
            self.next_sweep = now + USUAL_INTERVAL;
            self.all.retain(|id, _| exists(*id));
            self.queue.retain(|(_, id)| self.all.contains_key(id));
        }
        let due = self.queue.extract_if(..=(now, ObjectId(u32::MAX)), |_| true);
        let mut ids: Vec<_> = due.map(|(_, id)| id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.iter().filter(|id| !exists(**id)).for_each(|id| drop(self.all.remove(id)));
        ids
    }

    /// `None` for one that will not be tested again as it is.
    fn due(&self, id: ObjectId) -> Option<Nanos> {
        self.all.get(&id).filter(|trigger| trigger.is_live()).map(|trigger| trigger.due)
    }

    /// Those whose activation has code that has never run.
    pub fn pending(&self, machine: MachineId, now: Nanos) -> impl Iterator<Item = Pending> {
        self.all.values().filter(|it| !it.has_fired && it.statements[1].code.is_some()).filter_map(move |it| {
            let holdup = it.activates_at.map_or(Holdup::Condition, |at| Holdup::Time { left: at.saturating_sub(now) });
            Some(Pending { machine, script: it.identity.as_ref()?.id, span: it.origin, holdup })
        })
    }

    pub fn mark(&self, marker: &mut Marker) {
        for trigger in self.all.values() {
            marker.count(TRIGGER_BYTES + 4 * trigger.list.len());
            marker.mark_all(trigger.statements.iter().filter_map(|statement| statement.code));
        }
    }
}

impl Machine {
    /// None is tested before the mission has started, or behind a loading screen.
    pub(crate) fn test_triggers(&mut self) {
        let (now, game) = (self.game.clock.game_time, &mut self.game);
        let is_any_due = game.triggers.queue.first().is_some_and(|(due, _)| *due <= now);
        if !is_any_due || !game.start_up.has_begun || game.clock.is_loading() {
            return;
        }
        let taken = game.triggers.take_due(now, &game.world);
        let is_due = |id: &ObjectId| game.triggers.due(*id).is_some_and(|due| due <= now);
        let (due, mut entities) = (taken.iter().copied().filter(is_due).collect::<Vec<_>>(), Entities::default());
        due.into_iter().for_each(|id| self.test_trigger(id, now, &mut entities));
        let triggers = &mut self.game.triggers;
        for id in taken {
            triggers.queue.extend(triggers.due(id).map(|due| (due, id)));
        }
    }

    fn test_trigger(&mut self, id: ObjectId, now: Nanos, entities: &mut Entities) {
        self.introduce_trigger(id);
        let Some(trigger) = self.game.triggers.all.get_mut(&id) else { return };
        let this;
        (this, trigger.list) = trigger.activation.test(&self.game.world, id, entities);
        trigger.due = now + trigger.interval;
        let holds = self.run_statement(id, 0, this).map_or(this, |stop| stop == Stop::Finished(Value::TRUE));

        let Some(trigger) = self.game.triggers.all.get_mut(&id) else { return };
        if trigger.is_active {
            if !holds {
                trigger.is_active = false;
                self.run_statement(id, 2, this);
            }
            return;
        }
        if holds && trigger.activates_at.is_none() {
            trigger.activates_at = Some(now + delay(draw(trigger.timeout, &mut self.runtime.random)));
        } else if !holds && trigger.is_interruptible {
            trigger.activates_at = None;
        }
        if trigger.activates_at.take_if(|at| *at <= now).is_some() {
            (trigger.is_active, trigger.has_fired) = (true, true);
            let kind = trigger.kind.to_ascii_uppercase();
            self.run_statement(id, 1, this);
            if kind.starts_with("END") || kind == "LOOSE" {
                self.game.lifecycle.ending.get_or_insert((kind, None));
            }
        }
    }

    fn introduce_trigger(&mut self, id: ObjectId) {
        let has_code = |it: &&Trigger| it.identity.is_none() && it.statements.iter().any(|it| it.code.is_some());
        if let Some((name, origin)) =
            self.game.triggers.all.get(&id).filter(has_code).map(|it| (it.name.clone(), it.origin))
        {
            let identity = self.game.introduce(name, ScriptKind::Handler, None);
            self.game.credit_newest(origin, None);
            self.game.triggers.all.entry(id).and_modify(|trigger| trigger.identity = Some(identity));
        }
    }

    /// `None` if it has no such code. One that runs into a limit is dropped, as it would do so again.
    fn run_statement(&mut self, id: ObjectId, which: usize, this: bool) -> Option<Stop> {
        let trigger = self.game.triggers.all.get(&id)?;
        let (code, identity) = (trigger.statements[which].code?, trigger.identity.clone()?);
        let list: Vec<Value> = trigger.list.iter().map(|object| (*object).into()).collect();
        let globals =
            [("this", this.into()), ("thisList", self.runtime.heap.new_array(&list)), ("thisTrigger", id.into())];
        let stop = self.with_globals(&globals, |machine| machine.call_handler(&identity, code, &[]));
        if stop == Stop::RUNAWAY {
            self.game.triggers.all.remove(&id);
        }
        Some(stop)
    }
}

/// A time between the least and the most, which is likelier near the usual one.
fn draw([least, usual, most]: [f32; 3], random: &mut tickscope_base::random::Random) -> f32 {
    if least == most {
        return least;
    }
    let offset = random.unit() + random.unit() - 1.0;
    usual + offset * if offset < 0.0 { usual - least } else { most - usual }
}
