//! Start-up, which is frame 0: compile, fill the slots, and run the scripts that come before the first frame.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::carriers::{carrier_of, single_carrier_of};
use super::game::{Flags, Game};
use super::generic::{EVENT_CONTINUE, Generics};
use super::hazards::Hazards;
use super::host::{Call, Member};
use super::interludes::{Interlude, task};
use super::pipeline::Job;
use super::script::{Arguments, Standby};
use super::work_queue::WorkItem;
use super::world::{Assignment, World};
use super::{Engine, program, slots};
use tickscope_base::clock::FramePacer;
use tickscope_base::diagnostic::{Diagnostic, nearest};
use tickscope_base::fixed::Fixed;
use tickscope_base::random::Random;
use tickscope_model::scenario::{Scenario, Slot, SlotSetting, Start, ZquestSettings};
use tickscope_model::trace::{FrameRecord, ScriptInfo, ScriptKind, TurnEnd};
use tickscope_zscript::{Stop, Vm};

const SCRIPT_STREAM: u64 = 1;
const WORLD_STREAM: u64 = 2;
/// How far apart the instances of one setting stand, when it gives the first one's position.
const SPACING: i32 = 16;
/// Well over what the game has slots for.
const MOST_INSTANCES: usize = 4_096;

#[derive(Clone, Copy)]
struct Placing {
    declaration: usize,
    slot: Slot,
    /// For a slot that no thing carries: whether this start of the game runs it.
    starts_now: bool,
    may_get_enemy: bool,
}

impl Engine {
    pub fn start(scenario: &Scenario) -> (Self, FrameRecord) {
        let sources = program::sources_of(scenario);
        let (program, diagnostics) = program::build(scenario, &sources);
        let has_compiled = program.is_some();
        let program = program.unwrap_or_default();
        let mut world = World::new(Random::new(scenario.seed, WORLD_STREAM));
        world.bind(&program.names);
        let mut engine = Self {
            machine: Vm::new(program.clone(), Random::new(scenario.seed, SCRIPT_STREAM)),
            game: Game {
                members: program.names.iter().map(|name| Member::named(name)).collect(),
                generics: Generics::new(&program),
                hazards: Hazards::new(&program),
                program,
                world,
                scripts: Default::default(),
                recorder: Default::default(),
                rules: scenario.zquest.rules,
                quest_rules: Flags::default(),
                suspended: Flags::default(),
                asked_freeze: Default::default(),
                freezes: Default::default(),
                moment: Default::default(),
                transition: None,
                next_transition: None,
                is_scroll_pause: false,
                interlude: None,
                is_subscreen_closing: false,
                exit: None,
                is_save_due: false,
                is_menu_due: false,
                standby: Rc::default(),
                awaits_button: false,
                frozen_depth: 0,
                event_data: Vec::new(),
            },
            work_queue: Default::default(),
            actions: scenario.actions.iter().cloned().collect(),
            pacer: FramePacer::new(scenario.fps),
            watchdog: Default::default(),
            trials: Default::default(),
            sources,
            is_idle: false,
        };
        scenario.zquest.quest_rules.iter().for_each(|rule| engine.game.set_rule(*rule, true));
        diagnostics.into_iter().for_each(|diagnostic| engine.machine.diagnostics.add(diagnostic));
        if has_compiled {
            engine.start_game(scenario);
        }
        let record = engine.finish_frame();
        (engine, record)
    }

    fn start_game(&mut self, scenario: &Scenario) {
        let order: &[Slot] = match scenario.zquest.start {
            Start::New => &[Slot::GlobalInit, Slot::HeroInit, Slot::OnLaunch],
            Start::Saved => &[Slot::OnSaveLoad, Slot::OnLaunch],
            Start::Continue => &[Slot::OnContinue],
        };
        self.begin_step(None, "Start-up");
        self.list_enemies(&scenario.zquest.enemies);
        self.fill_slots(&scenario.zquest, order);
        self.set_globals();
        let game = &mut self.game;
        let mut scripts: Vec<_> = game.scripts.all().iter().filter(|script| order.contains(&script.slot)).collect();
        scripts.sort_by_key(|script| {
            let weight = game.program.scripts[script.declaration].init_weight.unwrap_or_default();
            (order.iter().position(|slot| *slot == script.slot), weight.0)
        });
        let mut items: Vec<_> = scripts.iter().map(|script| WorkItem::Run(script.id)).collect();
        if order.contains(&Slot::OnLaunch) {
            // Generic scripts begin once this interlude is over, which is at once unless `onLaunch` waits.
            game.interlude = Some(Interlude::Launch);
            items.extend([task(Job::Resume(&[Slot::OnLaunch])), WorkItem::ReviewInterlude]);
        } else {
            items.extend([WorkItem::Wake(0), WorkItem::Throw(EVENT_CONTINUE, Vec::new())]);
        }
        self.work_queue.put_first(items.into_iter().chain([WorkItem::EndFrame]));
        self.follow_work_queue();
    }

    /// This is listed as a script only if it prints, since every line of the log belongs to one.
    fn set_globals(&mut self) {
        let (id, name) = (self.game.recorder.next_script_id(), EcoString::from("global variables"));
        let mut coroutine = self.machine.initializer();
        let stop = self.machine.run(&mut coroutine, &mut Call::new(&mut self.game, id, name.clone(), Slot::GlobalInit));
        self.machine.discard(coroutine);
        let recorder = &mut self.game.recorder;
        if recorder.has_log() {
            let kind = ScriptKind::ZScript;
            recorder.introduce(ScriptInfo { id, name, kind, origin: None, parent: None, created_frame: 0 });
            recorder.turn(id, if stop == Stop::Failed { TurnEnd::Failed } else { TurnEnd::Finished }, None);
        }
    }

    fn fill_slots(&mut self, zquest: &ZquestSettings, start_up: &[Slot]) {
        let settings = &zquest.slots;
        let scripts = slots::of_program(&self.game.program);
        let names = || scripts.iter().map(|described| described.script.as_str());
        for SlotSetting { script, .. } in settings.iter().filter(|setting| names().all(|name| name != setting.script)) {
            let warning = Diagnostic::warning(None, eco_format!("The slots name \"{script}\", which is not a script"));
            let hint = nearest(script, names()).map(|name| eco_format!("Did you mean {name}?"));
            self.machine.diagnostics.add(Diagnostic { hint, ..warning });
        }
        if scripts.is_empty() {
            let warning = Diagnostic::warning(None, "There is no script to run");
            self.machine.diagnostics.add(warning.with_hint("Add one, such as `ffc script Test { void run() { } }`."));
        }
        let default = SlotSetting::default();
        for (declaration, described) in scripts.iter().enumerate() {
            let own: Vec<_> = settings.iter().filter(|setting| described.script == setting.script).collect();
            let is_on_enemy = zquest.enemies.iter().any(|enemy| enemy.script.as_deref() == Some(&described.script));
            for setting in if own.is_empty() && !is_on_enemy { vec![&default] } else { own } {
                let mut slot = setting.slot.unwrap_or(described.default);
                if !described.allowed.contains(&slot) {
                    self.warn_of(declaration, "cannot take the slot that it is given, so it keeps its usual one");
                    slot = described.default;
                }
                let count = setting.count.unwrap_or(1);
                let placing = Placing {
                    declaration,
                    slot,
                    starts_now: slot == Slot::GlobalActive || start_up.contains(&slot),
                    may_get_enemy: slot == Slot::Ffc && zquest.enemies.is_empty(),
                };
                if !(0..count).all(|instance| self.place(placing, setting, instance as i32).is_some()) {
                    self.warn_of(declaration, "has no room for all of its instances");
                }
                if count > 0 {
                    self.announce(declaration, slot);
                }
            }
        }
    }

    /// Says what starts a script that would otherwise seem to do nothing.
    fn announce(&mut self, declaration: usize, slot: Slot) {
        let (cause, hint) = match (slot, slots::button_of(slot)) {
            (_, Some(button)) => {
                self.game.awaits_button = true;
                (eco_format!("{button} is pressed"), None)
            }
            (Slot::OnSave, _) => {
                ("the game is saved".into(), Some("Call `Game->Save()`, or use the game action `save`."))
            }
            (Slot::OnF6Menu, _) => {
                ("F6 is pressed".into(), Some("Call `Game->ShowContinueScreen()`, or use the game action `f6`."))
            }
            (Slot::OnWin, _) => ("the game is won".into(), Some("Use the game action `win`.")),
            _ => return,
        };
        let script = &self.game.program.scripts[declaration];
        let note = Diagnostic::note(script.span, eco_format!("{} runs when {cause}", script.name));
        self.machine.diagnostics.add(Diagnostic { hint: hint.map(Into::into), ..note });
    }

    /// None if there is no room.
    fn place(&mut self, placing: Placing, setting: &SlotSetting, instance: i32) -> Option<()> {
        let Placing { declaration, slot, starts_now, may_get_enemy } = placing;
        let mut init_d = Arguments::default();
        init_d.iter_mut().zip(&setting.init_d).for_each(|(argument, given)| *argument = Fixed::from_f64(*given));
        let position = setting.position.map(|[x, y]| [x.saturating_add(instance * SPACING), y]);
        if may_get_enemy {
            self.supply_enemy(declaration, &mut init_d, position);
        }
        let assignment = Assignment { script: declaration as u32 + 1, init_d, serial: 0 };
        let game = &mut self.game;
        if game.scripts.all().len().max(game.standby.len()) >= MOST_INSTANCES {
            return None;
        }
        if let Some(carrier) = carrier_of(slot).or(single_carrier_of(slot)) {
            let object = game.world.place(carrier, position, assignment, setting.exempt)?;
            game.scripts.chosen_slots.insert(object, slot);
            self.adopt(object, slot, None);
        } else if slot == Slot::Pickup {
            game.world.place_pickup(position, assignment)?;
        } else if let Some(generic) = game.generics.position(declaration) {
            game.generics.slots[generic].arguments = init_d;
            if slot == Slot::Generic {
                (!game.is_generic_running(generic)).then(|| game.create_generic(generic, slot, None))?;
            }
        } else {
            let standby = Standby { declaration, slot, arguments: init_d };
            Rc::make_mut(&mut game.standby).push(standby);
            if starts_now {
                game.start(standby);
            }
        }
        Some(())
    }

    pub(super) fn warn_of(&mut self, declaration: usize, fault: &str) {
        let script = &self.game.program.scripts[declaration];
        self.machine.diagnostics.add(Diagnostic::warning(script.span, eco_format!("{} {fault}", script.name)));
    }
}
