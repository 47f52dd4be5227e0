//! Runs scripts: a group in its order, one script to its next wait, and whatever that sets off.

use super::Engine;
use super::carriers::{Stamp, carrier_of};
use super::host::{Call, Request};
use super::loops::{Transition, survives_transitions};
use super::pipeline;
use super::script::{Parent, Source, Waiting, waitdraw_point};
use super::work_queue::WorkItem;
use super::world::{Happening, Object, ScriptButton};
use tickscope_base::ScriptId;
use tickscope_base::hazard::Hazard;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_model::trace::TurnEnd;
use tickscope_model::trace::zquest::{Mode, Run, Wait};
use tickscope_zscript::{Coroutine, Stop};

/// A place in a group of scripts. The group is read afresh after each script, since a script may add to it.
#[derive(Clone, Debug)]
pub struct Walk {
    slots: &'static [Slot],
    /// Whether each sprite has its own update beside its script.
    updates: bool,
    exempt_only: bool,
    visited: Vec<Object>,
    /// For slots that no list of things puts in order.
    next_script: ScriptId,
}

impl Walk {
    pub fn through(slots: &'static [Slot]) -> Self {
        Self { slots, updates: false, exempt_only: false, visited: Vec::new(), next_script: ScriptId(0) }
    }

    pub fn updating(slots: &'static [Slot]) -> Self {
        Self { updates: true, ..Self::through(slots) }
    }

    pub fn exempt_only(self) -> Self {
        Self { exempt_only: true, ..self }
    }
}

impl Engine {
    /// Plans the next member of a group, and the rest of the walk after it.
    pub(super) fn walk(&mut self, mut walk: Walk) {
        let (game, slot) = (&self.game, walk.slots[0]);
        let Some(carrier) = carrier_of(slot) else {
            let is_in_loop =
                |slot| !matches!(game.moment.mode, Mode::Scrolling | Mode::Warping) || survives_transitions(slot);
            let mut scripts = game.scripts.since(walk.next_script).iter();
            if let Some(script) = scripts.find(|script| walk.slots.contains(&script.slot) && is_in_loop(script.slot)) {
                walk.next_script = ScriptId(script.id.0 + 1);
                self.work_queue.put_first([WorkItem::Run(script.id), WorkItem::Walk(walk)]);
            }
            return;
        };
        let things = game.world.carriers(carrier);
        let last = walk.visited.iter().rev().find_map(|seen| things.iter().position(|thing| thing == seen));
        let is_due = |thing: &&Object| match walk.updates {
            true => !walk.exempt_only || game.world.is_exempt(**thing),
            false => Stamp::of(&game.world, **thing).is_some(),
        };
        let Some(&thing) = things[last.map_or(0, |last| last + 1)..].iter().find(is_due) else { return };
        let updates = walk.updates;
        walk.visited.push(thing);
        self.work_queue.next(WorkItem::Walk(walk));
        self.adopt(thing, slot, None);
        let game = &mut self.game;
        let is_suspended = updates && game.suspension(pipeline::script_suspends(slot)).is_some();
        let run = game.scripts.carried_by(thing).filter(|_| !is_suspended).map(|script| WorkItem::Run(script.id));
        let update = updates.then_some(WorkItem::Update(thing));
        if updates && slot == Slot::LWeapon {
            self.work_queue.put_first(run.into_iter().chain(update));
            self.plan_spawn_run(thing);
        } else {
            self.work_queue.put_first(update.into_iter().chain(run));
        }
    }

    /// Under `qr_WEAPONS_EXTRA_SPAWN_FRAME`, a new weapon's script has one more run, before the weapon's update.
    pub(super) fn plan_spawn_run(&mut self, weapon: Object) {
        let game = &self.game;
        if let Some(script) = game.scripts.carried_by(weapon)
            && script.waiting == Waiting::Start
            && game.has_rule(QuestRule::WeaponsExtraSpawnFrame)
            && game.suspension(pipeline::script_suspends(script.slot)).is_none()
        {
            self.work_queue.next(WorkItem::Run(script.id));
        }
    }

    pub(super) fn update(&mut self, sprite: Object) {
        self.game.world.update(sprite);
        self.game.recorder.annotate(|step| step.is_partly_done = true);
        self.follow_up(None);
    }

    /// Gives a script its chance, which it may let pass.
    pub(super) fn run(&mut self, id: ScriptId) {
        let moment = self.game.moment;
        if self.game.scripts.get(id).is_some_and(|script| script.is_orphan(&self.game.world)) {
            return self.terminate(id);
        }
        let Some(script) = self.game.scripts.get_mut(id) else { return };
        let is_resumed = moment.is_resuming && waitdraw_point(script.slot).is_some();
        if script.waiting == Waiting::Frozen || (is_resumed && !script.wants_draw) {
            return;
        }
        if let Waiting::Frames(passes @ 1..) = &mut script.waiting {
            *passes -= 1;
            script.wants_draw &= !is_resumed;
            return;
        }
        let (name, slot, declaration) = (script.name.clone(), script.slot, script.declaration);
        let is_first_run = script.waiting == Waiting::Start;
        let Some(mut coroutine) = script.coroutine.take().or_else(|| self.launch(id)) else { return };

        self.observe_world();
        if let Some(notes) = self.machine.notes() {
            notes.script = Some(id);
        }
        let steps_before = self.machine.steps();
        let mut call = Call::new(&mut self.game, id, name.clone(), slot);
        call.wants.is_first_run = is_first_run;
        let stop = self.machine.run(&mut coroutine, &mut call);
        let Call { request, assigned_at, wants, awaits_death_at, .. } = call;
        self.game.scripts.get_mut(id).into_iter().for_each(|script| script.awaits_death_at = awaits_death_at);
        let span = self.machine.span_of(&coroutine);

        self.game.hazards.early_counts.note_run(id);
        if let Some(span) = span.filter(|_| is_resumed && request == Some(Request::Waitdraw)) {
            self.game.hazards.sightings.add(span, Hazard::SecondWaitdraw);
        }

        let wait = self.park(id, coroutine, stop, request, is_resumed);
        if wait == Wait::Finished {
            self.explain_early_end(declaration, wants);
        }
        // The item scripts' next step lets an item that has just been used pass, so that it does not run twice.
        if let Some(script) = self.game.scripts.get_mut(id).filter(|_| is_first_run && slot == Slot::ItemAction)
            && let Waiting::Frames(passes) = &mut script.waiting
        {
            *passes += 1;
        }
        let end = match wait {
            Wait::Finished => TurnEnd::Finished,
            Wait::Failed => TurnEnd::Failed,
            _ => TurnEnd::Waiting,
        };
        self.game.recorder.turn(id, end, span);
        self.game.recorder.run(Run { script: id, name, on_timing: moment.on_timing, span, wait });
        if let (Some(Request::RunFrozen(generic)), Wait::Blocked) = (request, wait) {
            let frozen = self.game.create_generic(generic, Slot::FrozenGeneric, Some((id, span)));
            self.freeze_for(id, frozen);
        }
        if request == Some(Request::Save) && wait == Wait::Blocked {
            self.work_queue.next(WorkItem::ReturnFromSave(id));
            self.plan_save();
        }
        if let Some(assigned_at) = assigned_at {
            self.settle_generics(Some((id, assigned_at)));
            self.adopt_all(Some((id, assigned_at)));
        }
        self.follow_up(Some((id, span)));
        if self.watchdog.review(&mut self.machine, stop, steps_before, span) {
            self.game.scripts.ids_where(|_| true).into_iter().rev().for_each(|id| self.terminate(id));
        }
    }

    fn launch(&mut self, id: ScriptId) -> Option<Coroutine> {
        let script = self.game.scripts.get(id)?;
        let arguments = match script.source {
            Source::Given(arguments) => arguments,
            Source::Carrier { object, .. } => self.game.world.assignment(object)?.init_d,
            Source::Generic => self.game.generics.arguments_of(script.declaration)?,
        };
        Some(self.machine.start(script.declaration, script.this, &arguments))
    }

    /// Puts a script away after its run, or ends it.
    fn park(
        &mut self,
        id: ScriptId,
        mut coroutine: Coroutine,
        stop: Stop,
        request: Option<Request>,
        is_resumed: bool,
    ) -> Wait {
        let game = &mut self.game;
        if let (Stop::Suspended, Some(request), Some(script)) = (stop, request, game.scripts.get_mut(id)) {
            script.waiting = match request {
                Request::Wait(waiting) => waiting,
                Request::Waitdraw => Waiting::Frames(0),
                Request::RunFrozen(_) => {
                    coroutine.set_result(true.into());
                    Waiting::Frozen
                }
                Request::Save => Waiting::Frozen,
            };
            // A script that `RunFrozen` blocks is still within its Waitdraw step.
            let is_leaving_step = is_resumed && script.waiting != Waiting::Frozen;
            script.wants_draw = (script.wants_draw || request == Request::Waitdraw) && !is_leaving_step;
            script.coroutine = Some(coroutine);
            return game.scripts.get(id).map_or(Wait::Finished, |script| game.wait_of(script));
        }
        self.machine.discard(coroutine);
        if let Some(Source::Carrier { object, stamp }) = game.scripts.remove(id).map(|script| script.source)
            && Stamp::of(&game.world, object) == Some(stamp)
        {
            game.world.release(object);
        }
        if stop == Stop::Failed { Wait::Failed } else { Wait::Finished }
    }

    /// Deals with what the engine's work, or a script's run, did to the world.
    pub(super) fn follow_up(&mut self, by: Parent) {
        self.note_changes(by.map(|(id, _)| id));
        // No other script may run under `RunFrozen`, so these keep until it returns.
        if self.game.frozen_depth > 0 {
            return;
        }
        let (mut items, mut interlude) = (Vec::new(), None);
        for happening in self.game.world.take_happenings() {
            match happening {
                Happening::PickedUp { item, pickup: Some(pickup) } if !self.watchdog.has_halted() => {
                    let Some(declaration) = self.declaration_for(pickup.script, Slot::Pickup, by) else { continue };
                    let script = self.game.create(declaration, Slot::Pickup, item.0, Source::Given(pickup.init_d), by);
                    items.push(WorkItem::Run(script));
                }
                Happening::PickedUp { .. } => {}
                Happening::LeftScreen(direction) => {
                    self.game.next_transition.get_or_insert(Transition::Scroll(direction));
                }
                Happening::Warped => self.game.next_transition = Some(Transition::Warp),
                Happening::Pressed(ScriptButton::B) => items.extend(self.use_items()),
                Happening::Pressed(button) => interlude = interlude.or(self.opened_by(button)),
                Happening::Died => interlude = Some(self.first_of_death()),
                Happening::Arrived { id, ffc_script } => self.drive_enemy(id, ffc_script),
                Happening::Event { number, data } => items.push(WorkItem::Throw(number, data)),
            }
        }
        self.work_queue.put_first(items.into_iter().chain(interlude.map(WorkItem::Interrupt)));
    }
}
