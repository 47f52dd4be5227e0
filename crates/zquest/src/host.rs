//! The members that belong to the pipeline. Every other is handed on to the world.

use ecow::{EcoString, eco_format};

use super::game::{Flags, Game};
use super::generic::EVENT_COUNT;
use super::hazards::Access;
use super::interludes::Exit;
use super::rule_sets::Contradiction;
use super::script::{Source, Waiting};
use super::wants::{Want, Wants};
use super::world::{Cell, Object, World};
use tickscope_base::ScriptId;
use tickscope_base::diagnostic::Severity;
use tickscope_base::fixed::Fixed;
use tickscope_base::observation::{How, Notes};
use tickscope_base::source::Span;
use tickscope_model::scenario::{QuestRule, Slot};
use tickscope_zscript::{Host, Name, Reply, ScriptType, Vm};

/// As in `library/engine.zh`.
const FIRST_QUEST_RULE: i32 = 2000;
const POST_STRINGS: u8 = 37;
const WDS_DEAD: Fixed = Fixed::ZERO;
const NOT_FOUND: Fixed = Fixed::from_int(-1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Member {
    Waitframe,
    Waitframes,
    Waitdraw,
    WaitTo,
    WaitEvent,
    Quit,
    Suspend,
    QuestRules,
    EventData,
    ScriptNumber(ScriptType),
    LoadGeneric,
    RunFrozen,
    Running,
    Data,
    DataSize,
    InitD,
    EventListen,
    /// The world's, but a write may start a script.
    Script,
    /// The world's, but the rule sets differ over when it changes.
    ShowingMessage,
    Exit(Exit),
    Close,
    Save,
    ShowContinueScreen,
}

impl Member {
    fn is_wait(self) -> bool {
        use Member::*;
        matches!(self, Waitframe | Waitframes | Waitdraw | WaitTo | WaitEvent | RunFrozen)
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "Waitframe" => Self::Waitframe,
            "Waitframes" => Self::Waitframes,
            "Waitdraw" => Self::Waitdraw,
            "WaitTo" => Self::WaitTo,
            "WaitEvent" => Self::WaitEvent,
            "Quit" => Self::Quit,
            "Suspend" => Self::Suspend,
            "FFRules" => Self::QuestRules,
            "EventData" => Self::EventData,
            "LoadGenericData" => Self::LoadGeneric,
            "RunFrozen" => Self::RunFrozen,
            "Running" => Self::Running,
            "Data" => Self::Data,
            "DataSize" => Self::DataSize,
            "InitD" => Self::InitD,
            "EventListen" => Self::EventListen,
            "Script" => Self::Script,
            "ShowingMessage" => Self::ShowingMessage,
            "End" => Self::Exit(Exit::GameOver),
            "Continue" => Self::Exit(Exit::Continue),
            "SaveAndQuit" => Self::Exit(Exit::SaveAndQuit),
            "SaveAndContinue" => Self::Exit(Exit::SaveAndContinue),
            "Save" => Self::Save,
            "ShowContinueScreen" => Self::ShowContinueScreen,
            "Close" => Self::Close,
            _ => Self::ScriptNumber(match name.strip_prefix("Get")?.strip_suffix("Script")? {
                "Global" => ScriptType::Global,
                "Hero" | "Link" | "Player" => ScriptType::Hero,
                "DMap" => ScriptType::Dmap,
                "Screen" => ScriptType::Screen,
                "FFC" => ScriptType::Ffc,
                "Combo" => ScriptType::Combo,
                "Item" => ScriptType::Item,
                "ItemSprite" => ScriptType::ItemSprite,
                "NPC" => ScriptType::Npc,
                "EWeapon" => ScriptType::EWeapon,
                "LWeapon" => ScriptType::LWeapon,
                "Generic" => ScriptType::Generic,
                "Subscreen" => ScriptType::Subscreen,
                _ => return None,
            }),
        })
    }
}

/// Why a script was suspended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Wait(Waiting),
    Waitdraw,
    RunFrozen(usize),
    /// It goes on once `onSave` has run.
    Save,
}

/// The host for one run of one script.
pub struct Call<'a> {
    pub game: &'a mut Game,
    script: ScriptId,
    name: EcoString,
    pub slot: Slot,
    pub request: Option<Request>,
    /// Where it last started or stopped another script, if it has.
    pub assigned_at: Option<Option<Span>>,
    pub wants: Wants,
    pub awaits_death_at: Option<Span>,
    /// The thing that carries the script, and its body as the run began.
    carrier: Option<(Object, Option<Object>)>,
}

#[derive(Clone, Copy)]
enum Owner {
    Nobody,
    Game,
    Generic(usize),
    Other,
}

impl<'a> Call<'a> {
    pub fn new(game: &'a mut Game, script: ScriptId, name: EcoString, slot: Slot) -> Self {
        let carrier = match game.scripts.get(script).map(|script| script.source) {
            Some(Source::Carrier { object, .. }) => Some((object, game.world.body_of(object))),
            _ => None,
        };
        Self {
            game,
            script,
            name,
            slot,
            request: None,
            assigned_at: None,
            wants: Wants::default(),
            awaits_death_at: None,
            carrier,
        }
    }

    /// A script ends at once when it removes its own sprite or replaces its own combo.
    fn has_lost_body(&self) -> bool {
        self.carrier.is_some_and(|(object, body)| self.game.world.body_of(object) != body)
    }

    fn is_own_script(&self, object: Option<Fixed>) -> bool {
        self.carrier.zip(object).is_some_and(|((carrier, _), object)| World::is_own_script(carrier, object))
    }

    fn resolve(&self, object: Option<Fixed>, name: Name) -> Option<(Owner, Member)> {
        let member = self.game.members[usize::from(name.0)]?;
        let generic = |object| self.game.generics.position((World::generic_slot(object)? as usize).checked_sub(1)?);
        let owner = match object {
            None => Owner::Nobody,
            Some(object) if object == World::GAME.0 => Owner::Game,
            Some(object) => generic(object).map_or(Owner::Other, Owner::Generic),
        };
        Some((owner, member))
    }

    fn script_number(&self, kind: ScriptType, name: &str) -> Fixed {
        let found = self.game.program.scripts.iter().position(|script| script.kind == kind && script.name == name);
        found.map_or(NOT_FOUND, |position| Fixed::from_int(position as i32 + 1))
    }
}

impl Host for Call<'_> {
    fn get(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>) -> Fixed {
        let (resolved, game) = (self.resolve(object, name), &mut *self.game);
        let event_data = game.event_data.last().map_or(&[][..], Vec::as_slice);
        let found = match (resolved, index) {
            (Some((Owner::Game, Member::Suspend)), Some(index)) => {
                within(machine, index, Flags::COUNT as usize).map(|index| game.suspended.get(index as u32).into())
            }
            (Some((Owner::Game, Member::QuestRules)), Some(index)) if let Some(rule) = quest_rule(index) => {
                Some(game.has_rule(rule).into())
            }
            (Some((Owner::Game, Member::EventData)), _) => element(machine, event_data, index),
            (Some((Owner::Generic(slot), member)), _) => {
                let generic = &game.generics.slots[slot];
                match (member, index) {
                    (Member::Running, _) => Some(game.is_generic_running(slot).into()),
                    (Member::DataSize, _) => Some(Fixed::from_int(generic.data.len() as i32)),
                    // The editor would set the size, so a cell that nothing has written reads as 0.
                    (Member::Data, Some(index)) if index.int() >= generic.data.len() as i32 => Some(Fixed::ZERO),
                    (Member::Data, _) => element(machine, &generic.data, index),
                    (Member::InitD, _) => element(machine, &generic.arguments, index),
                    (Member::EventListen, Some(index)) => {
                        within(machine, index, EVENT_COUNT).map(|event| generic.hears(event as i32).into())
                    }
                    _ => Some(game.world.get(machine, object, name, index)),
                }
            }
            _ => Some(game.world.get(machine, object, name, index)),
        };
        if matches!(resolved, Some((_, Member::ShowingMessage)))
            && game.moment.point == Some(POST_STRINGS)
            && game.world.has_message()
        {
            let note = Contradiction::MessageText.note(game.rules, machine.current_span());
            machine.diagnostics.add(note);
        }
        let value = found.unwrap_or(NOT_FOUND);
        if !matches!(resolved, Some((Owner::Game | Owner::Generic(_), _))) {
            self.wants.note_read(&game.world, machine, object, name, index, value);
        }
        if self.carrier.is_some_and(|(carrier, _)| Some(carrier.0) == object) && game.world.word(name) == "DeadState" {
            self.awaits_death_at = machine.current_span().filter(|_| value != WDS_DEAD);
        }
        let access = |object| Access { script: self.script, cell: Cell::new(object, name, index) };
        object.map_or(value, |object| game.note_read(machine, access(object), value))
    }

    fn set(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, index: Option<Fixed>, value: Fixed) {
        let is_own = self.is_own_script(object);
        let (resolved, game) = (self.resolve(object, name), &mut *self.game);
        match (resolved, index) {
            (Some((_, Member::Script)), _) if is_own => machine.complain(
                "A script cannot change its own `Script`, so this write is ignored".into(),
                "Call `Quit()` to end it, or let another script make the change.",
            ),
            (Some((Owner::Game, Member::Suspend)), Some(index)) => {
                if let Some(index) = within(machine, index, Flags::COUNT as usize) {
                    game.suspended.set(index as u32, value.is_true());
                }
            }
            (Some((Owner::Game, Member::QuestRules)), Some(index)) if let Some(rule) = quest_rule(index) => {
                game.set_rule(rule, value.is_true());
            }
            (Some((Owner::Game, Member::EventData)), Some(index)) => {
                store(machine, game.event_data.last_mut().map_or(&mut [], Vec::as_mut_slice), index, value);
            }
            (Some((Owner::Generic(slot), Member::Running)), _) => {
                game.generics.slots[slot].should_run = Some(value.is_true());
                self.assigned_at = Some(machine.current_span());
            }
            (Some((Owner::Generic(slot), Member::DataSize)), _) => {
                if !usize::try_from(value.int()).is_ok_and(|size| game.generics.resize_data(machine, slot, size)) {
                    machine.report(Severity::Error, eco_format!("There is no room for a DataSize of {value}"));
                }
            }
            (Some((Owner::Generic(slot), Member::Data)), Some(index)) => {
                if index.int() >= game.generics.slots[slot].data.len() as i32 {
                    game.generics.resize_data(machine, slot, index.int() as usize + 1);
                }
                store(machine, &mut game.generics.slots[slot].data, index, value);
            }
            (Some((Owner::Generic(slot), Member::InitD)), Some(index)) => {
                store(machine, &mut game.generics.slots[slot].arguments, index, value);
            }
            (Some((Owner::Generic(slot), Member::EventListen)), Some(index)) => {
                if let Some(event) = within(machine, index, EVENT_COUNT) {
                    game.generics.slots[slot].events.get_or_insert_default().set(event as u32, value.is_true());
                }
            }
            (resolved, _) => {
                if matches!(resolved, Some((_, Member::Script))) {
                    self.assigned_at = Some(machine.current_span());
                }
                if let Some(object) = object {
                    game.note_write(machine, Cell::new(object, name, index), value);
                }
                game.world.set(machine, object, name, index, value);
                // The new combo's script starts afresh, even if it is the same script.
                if let Some((carrier, _)) = self.carrier.filter(|_| self.has_lost_body()) {
                    self.game.scripts.by_carrier.remove(&carrier);
                }
            }
        }
    }

    fn has_ended_script(&self) -> bool {
        self.has_lost_body()
    }

    fn call(&mut self, machine: &mut Vm, object: Option<Fixed>, name: Name, arguments: &[Fixed]) -> Reply {
        let argument = |index: usize| arguments.get(index).copied().unwrap_or_default();
        match self.resolve(object, name) {
            Some((_, member)) if member.is_wait() && machine.is_in_destructor() => {
                machine.complain("A destructor cannot wait".into(), "Do that in a function that a script calls.");
                Reply::Value(Fixed::ZERO)
            }
            Some((Owner::Nobody, Member::Waitframe)) => self.wait_frames(machine, Fixed::ONE),
            Some((Owner::Nobody, Member::Waitframes)) => self.wait_frames(machine, argument(0)),
            Some((Owner::Nobody, Member::Waitdraw)) => self.wait_draw(machine),
            Some((Owner::Nobody, Member::WaitTo)) => self.wait_to(machine, argument(0).int(), argument(1).is_true()),
            Some((Owner::Nobody, Member::WaitEvent)) => self.wait_event(machine),
            Some((Owner::Nobody, Member::Quit)) => {
                self.wants.has_quit = true;
                Reply::Quit
            }
            Some((Owner::Game, Member::Exit(exit))) => {
                (self.game.exit, self.wants) = (Some(exit), Wants::default());
                Reply::Quit
            }
            Some((Owner::Game, Member::Save)) if self.slot != Slot::OnSave && !machine.is_in_destructor() => {
                if !self.game.standby.iter().any(|standby| standby.slot == Slot::OnSave) {
                    return Reply::Value(Fixed::ZERO);
                }
                self.request = Some(Request::Save);
                Reply::Suspend
            }
            Some((Owner::Game, Member::ShowContinueScreen)) => {
                self.game.is_menu_due = true;
                Reply::Value(Fixed::ZERO)
            }
            Some((_, Member::Close)) if object == Some(World::SUBSCREEN.0) => {
                (self.game.is_subscreen_closing, self.wants) = (true, Wants::default());
                Reply::Quit
            }
            Some((Owner::Generic(slot), Member::RunFrozen)) => self.run_frozen(machine, slot),
            Some((Owner::Game, Member::ScriptNumber(kind))) => {
                machine.charge(self.game.program.scripts.len() / 4);
                let wanted = machine.text(argument(0));
                let number = self.script_number(kind, &wanted);
                if number == NOT_FOUND {
                    self.wants.note(Want::Script(wanted), machine);
                }
                Reply::Value(number)
            }
            Some((Owner::Game, Member::LoadGeneric)) => {
                let number = argument(0).int();
                if self.game.generics.position((number as usize).wrapping_sub(1)).is_some() {
                    return Reply::Value(World::generic_object(number as u32).0);
                }
                machine.report(Severity::Error, eco_format!("No generic script has the number {number}"));
                Reply::Value(Fixed::ZERO)
            }
            _ => {
                let draws = self.game.world.draw_count();
                let mut value = self.game.world.call(machine, self.script, object, name, arguments);
                if let Some(object) = object {
                    let access = Access { script: self.script, cell: Cell::new(object, name, None) };
                    value = self.game.note_call(machine, access, arguments, draws, value);
                }
                if arguments.is_empty() {
                    self.wants.note_read(&self.game.world, machine, object, name, None, value);
                }
                if self.has_lost_body() && !machine.is_in_destructor() {
                    self.wants = Wants::default();
                    return Reply::Quit;
                }
                Reply::Value(value)
            }
        }
    }

    fn length(&self, object: Fixed, name: Name) -> Option<usize> {
        self.game.world.length(object, name)
    }

    fn note_member(&self, notes: &mut Notes, span: Option<Span>) {
        super::observing::note_member(self.game, notes, How::Assigned, span);
    }

    fn print(&mut self, machine: &mut Vm, line: EcoString) {
        self.game.recorder.log(machine, self.script, self.name.clone(), line);
    }
}

fn quest_rule(index: Fixed) -> Option<QuestRule> {
    QuestRule::ALL.into_iter().find(|rule| FIRST_QUEST_RULE + *rule as i32 == index.int())
}

/// Without an index, a copy of the whole array.
fn element(machine: &mut Vm, array: &[Fixed], index: Option<Fixed>) -> Option<Fixed> {
    match index {
        Some(index) => within(machine, index, array.len()).map(|index| array[index]),
        None => Some(machine.new_array(array)),
    }
}

fn store(machine: &mut Vm, array: &mut [Fixed], index: Fixed, value: Fixed) {
    if let Some(index) = within(machine, index, array.len()) {
        array[index] = value;
    }
}

fn within(machine: &mut Vm, index: Fixed, size: usize) -> Option<usize> {
    let found = usize::try_from(index.int()).ok().filter(|index| *index < size);
    if found.is_none() {
        machine.report(Severity::Error, eco_format!("The index {index} is outside this array of {size}"));
    }
    found
}
