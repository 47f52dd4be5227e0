//! The scripts that are alive, and what each is waiting for.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::carriers::Stamp;
use super::game::Game;
use super::pipeline;
use super::world::{Object, World};
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::source::Span;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_model::trace::zquest::Wait;
use tickscope_model::trace::{ScriptInfo, ScriptKind};
use tickscope_zscript::Coroutine;

pub type Arguments = [Fixed; 8];

#[derive(Clone)]
pub struct Script {
    pub id: ScriptId,
    pub name: EcoString,
    /// Its position among the program's scripts.
    pub declaration: usize,
    pub slot: Slot,
    pub this: Fixed,
    pub source: Source,
    /// Absent until its first run, and while it runs.
    pub coroutine: Option<Coroutine>,
    pub waiting: Waiting,
    /// Set by `Waitdraw`, and cleared only by its group's Waitdraw step.
    pub wants_draw: bool,
    pub has_heard_event: bool,
    /// Where its latest run read its own weapon's `DeadState`, and found it alive.
    pub awaits_death_at: Option<Span>,
}

/// A script in a slot that starts it afresh each time, such as `onExit` or the map.
#[derive(Clone, Copy)]
pub struct Standby {
    pub declaration: usize,
    pub slot: Slot,
    pub arguments: Arguments,
}

/// Where a script's arguments are read from when it first runs.
#[derive(Clone, Copy)]
pub enum Source {
    Given(Arguments),
    /// It ends when this thing goes, or is given a script again.
    Carrier {
        object: Object,
        stamp: Stamp,
    },
    Generic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    Start,
    /// It lets this many more chances pass. A passive generic script's chance is the first timing.
    Frames(u32),
    Timing {
        point: u8,
        or_later: bool,
    },
    Event,
    /// For `RunFrozen` to return.
    Frozen,
}

#[derive(Clone, Default)]
pub struct Scripts {
    /// Oldest first.
    alive: Vec<Script>,
    /// The stamp that each carrier had when last seen, and the script that it then got, which may have ended.
    pub by_carrier: FxHashMap<Object, (Stamp, Option<ScriptId>)>,
    /// For the carriers that can hold a script in more than one way.
    pub chosen_slots: FxHashMap<Object, Slot>,
    /// How many instances each declaration has had.
    instances: FxHashMap<usize, u32>,
}

impl Scripts {
    pub fn get(&self, id: ScriptId) -> Option<&Script> {
        Some(&self.alive[self.position(id)?])
    }

    pub fn get_mut(&mut self, id: ScriptId) -> Option<&mut Script> {
        self.position(id).map(|position| &mut self.alive[position])
    }

    pub fn remove(&mut self, id: ScriptId) -> Option<Script> {
        self.position(id).map(|position| self.alive.remove(position))
    }

    fn position(&self, id: ScriptId) -> Option<usize> {
        self.alive.binary_search_by_key(&id, |script| script.id).ok()
    }

    pub fn carried_by(&self, object: Object) -> Option<&Script> {
        self.get(self.by_carrier.get(&object)?.1?)
    }

    /// Those from this id on, oldest first.
    pub fn since(&self, first: ScriptId) -> &[Script] {
        &self.alive[self.alive.partition_point(|script| script.id < first)..]
    }

    pub fn all(&self) -> &[Script] {
        &self.alive
    }

    pub fn ids_where(&self, is_wanted: impl Fn(&Script) -> bool) -> Vec<ScriptId> {
        self.alive.iter().filter(|script| is_wanted(script)).map(|script| script.id).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }
}

/// The script that brought another about, and where it stood.
pub type Parent = Option<(ScriptId, Option<Span>)>;

impl Game {
    pub fn create(&mut self, declaration: usize, slot: Slot, this: Fixed, source: Source, parent: Parent) -> ScriptId {
        let declared = &self.program.scripts[declaration];
        let number = self.scripts.instances.entry(declaration).or_default();
        *number += 1;
        let name = if *number == 1 { declared.name.clone() } else { eco_format!("{} #{number}", declared.name) };
        let id = self.recorder.next_script_id();
        self.recorder.introduce(ScriptInfo {
            id,
            name: name.clone(),
            kind: ScriptKind::ZScript,
            origin: parent.and_then(|(_, span)| span).or(Some(declared.span)),
            parent: parent.map(|(id, _)| id),
            created_frame: self.recorder.frame(),
        });
        let script = Script {
            id,
            name,
            declaration,
            slot,
            this,
            source,
            coroutine: None,
            waiting: Waiting::Start,
            wants_draw: false,
            has_heard_event: false,
            awaits_death_at: None,
        };
        if self.recorder.detail.is_some() {
            let instance = self.describe(&script, Some(declared.span));
            self.recorder.detail.iter_mut().for_each(|detail| detail.frame.scripts.push(instance.clone()));
        }
        self.scripts.alive.push(script);
        id
    }

    /// Starts the scripts that stand by in a slot, and gives them in source order.
    pub fn start_slot(&mut self, slot: Slot) -> Vec<ScriptId> {
        self.standby.clone().iter().filter(|standby| standby.slot == slot).map(|standby| self.start(*standby)).collect()
    }

    pub fn start(&mut self, Standby { declaration, slot, arguments }: Standby) -> ScriptId {
        let this = match slot {
            Slot::ActiveSubscreen | Slot::Map => World::DMAP,
            Slot::Subscreen => World::SUBSCREEN,
            _ => World::HERO,
        };
        self.create(declaration, slot, this.0, Source::Given(arguments), None)
    }

    pub fn wait_of(&self, script: &Script) -> Wait {
        let point = pipeline::run_point(script.slot, self.has_rule(QuestRule::OldItemdataScriptTiming));
        match (script.waiting, waitdraw_point(script.slot)) {
            (Waiting::Start, _) => Wait::NotStarted { point },
            (Waiting::Frames(_), Some(point)) if script.wants_draw => Wait::Draw { point },
            (Waiting::Frames(passes), _) => Wait::Frames { point: point.unwrap_or(0), left: passes + 1 },
            (Waiting::Timing { point, or_later }, _) => Wait::Timing { point, or_later },
            (Waiting::Event, _) => Wait::Event,
            (Waiting::Frozen, _) => Wait::Blocked,
        }
    }
}

/// Where a slot's scripts resume from `Waitdraw`. One with a loop of its own resumes there, before the drawing.
pub fn waitdraw_point(slot: Slot) -> Option<u8> {
    let has_own_loop =
        matches!(slot, Slot::OnLaunch | Slot::ActiveSubscreen | Slot::Map | Slot::OnDeath | Slot::OnF6Menu);
    pipeline::waitdraw_point(slot).or(has_own_loop.then_some(pipeline::WAITDRAW_POINT))
}

/// Such a script ends at its first wait.
pub fn is_one_shot(slot: Slot) -> bool {
    use Slot::*;
    matches!(slot, GlobalInit | OnSaveLoad | OnContinue | OnExit | OnSave | HeroInit | Pickup)
}
