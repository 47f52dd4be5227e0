//! Generic scripts: their slots, the `genericdata` members, and waking them by timing or event.

use super::Engine;
use super::game::{Flags, Game};
use super::script::{Arguments, Parent, Source, Waiting};
use super::work_queue::WorkItem;
use super::world::World;
use tickscope_base::ScriptId;
use tickscope_base::fixed::Fixed;
use tickscope_base::limits::SCRIPT_MEMORY_BYTES;
use tickscope_model::scenario::Slot;
use tickscope_zscript::{Program, ScriptType, Vm};

pub const EVENT_INIT: i32 = 0;
pub const EVENT_CONTINUE: i32 = 1;
pub const EVENT_COUNT: usize = 17;
/// The most that an index can count to.
const MOST_DATA: usize = (i32::MAX / Fixed::SCALE) as usize;

/// In the order of their slots, which is that of the source.
#[derive(Clone, Default)]
pub struct Generics {
    pub slots: Vec<Generic>,
    data_cells: usize,
}

#[derive(Clone, Default)]
pub struct Generic {
    pub declaration: usize,
    /// Its latest passive instance, which may have ended.
    pub script: Option<ScriptId>,
    /// What a script has just written to `Running`.
    pub should_run: Option<bool>,
    pub arguments: Arguments,
    pub data: Vec<Fixed>,
    /// Absent until a script writes to `EventListen[]`.
    pub events: Option<Flags>,
}

impl Generic {
    /// The editor would choose the events. Until a script does, it hears all those of play, so that a pasted one works.
    pub fn hears(&self, event: i32) -> bool {
        self.events.map_or(event > EVENT_CONTINUE, |events| events.get(event as u32))
    }
}

impl Generics {
    pub fn new(program: &Program) -> Self {
        let declared = program.scripts.iter().enumerate().filter(|(_, script)| script.kind == ScriptType::Generic);
        let slots = declared.map(|(declaration, _)| Generic { declaration, ..Generic::default() });
        Self { slots: slots.collect(), data_cells: 0 }
    }

    pub fn position(&self, declaration: usize) -> Option<usize> {
        self.slots.binary_search_by_key(&declaration, |generic| generic.declaration).ok()
    }

    pub fn arguments_of(&self, declaration: usize) -> Option<Arguments> {
        Some(self.slots[self.position(declaration)?].arguments)
    }

    /// False if that is more than there is room for.
    pub fn resize_data(&mut self, machine: &mut Vm, generic: usize, size: usize) -> bool {
        let data = &mut self.slots[generic].data;
        let others = self.data_cells - data.len();
        let has_room = size <= MOST_DATA && (others + size) * 4 <= SCRIPT_MEMORY_BYTES;
        if has_room {
            machine.charge(size.abs_diff(data.len()) / 8);
            data.resize(size, Fixed::ZERO);
            data.shrink_to(2 * size);
            self.data_cells = others + size;
        }
        has_room
    }

    pub fn memory(&self) -> usize {
        self.data_cells * 4
    }
}

impl Game {
    pub fn create_generic(&mut self, generic: usize, slot: Slot, parent: Parent) -> ScriptId {
        let declaration = self.generics.slots[generic].declaration;
        let this = World::generic_object(declaration as u32 + 1).0;
        let id = self.create(declaration, slot, this, Source::Generic, parent);
        if slot == Slot::Generic {
            self.generics.slots[generic].script = Some(id);
        }
        id
    }

    pub fn is_generic_running(&self, generic: usize) -> bool {
        let generic = &self.generics.slots[generic];
        generic.should_run.unwrap_or(generic.script.is_some_and(|id| self.scripts.get(id).is_some()))
    }

    /// The first passive generic script, from this slot on, that passes the test.
    fn next_generic(&self, first: usize, is_due: impl Fn(&Generic, Waiting) -> bool) -> Option<(usize, ScriptId)> {
        self.generics.slots.iter().enumerate().skip(first).find_map(|(index, generic)| {
            let script = self.scripts.get(generic.script?)?;
            is_due(generic, script.waiting).then_some((index, script.id))
        })
    }
}

impl Engine {
    pub(super) fn wake_generics(&mut self, first: usize) {
        let moment = &mut self.game.moment;
        (moment.on_timing, moment.is_resuming) = (true, false);
        let now = moment.point;
        let due = self.game.next_generic(first, |_, waiting| match waiting {
            Waiting::Start => true,
            Waiting::Frames(_) => now == Some(0),
            Waiting::Timing { point, or_later } => now == Some(point) || (or_later && now > Some(point)),
            Waiting::Event | Waiting::Frozen => false,
        });
        if let Some((index, script)) = due {
            self.work_queue.put_first([WorkItem::Run(script), WorkItem::Wake(index + 1)]);
        }
    }

    pub(super) fn notify_generics(&mut self, first: usize, event: i32) {
        let due = self.game.next_generic(first, |generic, waiting| waiting == Waiting::Event && generic.hears(event));
        let Some((index, id)) = due else {
            let data = self.game.event_data.pop().unwrap_or_default();
            self.game.world.answer(event, &data);
            return self.follow_up(None);
        };
        if let Some(script) = self.game.scripts.get_mut(id) {
            script.has_heard_event = true;
            script.coroutine.iter_mut().for_each(|coroutine| coroutine.set_result(Fixed::from_int(event)));
        }
        self.work_queue.put_first([WorkItem::Run(id), WorkItem::Notify(index + 1, event)]);
    }

    /// Acts on writes to `Running`. True starts a script afresh, even one that is running.
    pub(super) fn settle_generics(&mut self, parent: Parent) {
        for index in 0..self.game.generics.slots.len() {
            let generic = &mut self.game.generics.slots[index];
            let Some(should_run) = generic.should_run.take() else { continue };
            if let Some(id) = generic.script.take() {
                self.terminate(id);
            }
            if should_run {
                self.game.create_generic(index, Slot::Generic, parent);
            }
        }
    }
}
