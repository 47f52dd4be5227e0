//! A tracked run's accesses, with what is needed to compare them: who made each, what it touched, which write a read saw,
//! and a key that names the same access in another run of the scenario.

use ecow::{EcoString, eco_format};
use rustc_hash::{FxHashMap, FxHashSet};

use super::change::fingerprint;
use tickscope_base::ScriptId;
use tickscope_base::access::{Access, Actor, Effect, FinalValue, Target, Tracks};
use tickscope_base::source::Span;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::Trace;
use tickscope_model::trace::network::{MachineId, Origin};

/// An access's place in its history.
pub type Index = usize;

pub struct History {
    pub events: Vec<Event>,
    pub threads: Vec<Thread>,
    pub locations: usize,
    pub values: Vec<FinalValue>,
    pub is_cut_short: bool,
    by_key: FxHashMap<u64, Index>,
}

pub struct Event {
    pub access: Access,
    pub thread: usize,
    /// Numbers what it reads or writes.
    pub location: Option<usize>,
    /// The last write there before it.
    pub source: Option<Index>,
    /// Its thread's last event before it.
    pub previous: Option<Index>,
    /// The command that started its thread, if it is the first there, or that sent it, if it is a message.
    pub started_by: Option<Index>,
    pub key: u64,
}

/// A script, a handler, or the variables that arrive on a machine from one line of another.
pub struct Thread {
    pub machine: MachineId,
    pub script: Option<ScriptId>,
    pub key: u64,
    pub is_queued: bool,
    pub has_ended: bool,
    /// The machine whose message started it.
    pub sender: Option<MachineId>,
    pub last: Option<Index>,
}

impl History {
    pub fn of(tracks: Tracks, trace: &Trace) -> Self {
        let Tracks { accesses, values, is_cut_short } = tracks;
        let (mut threads, mut origins, first_threads) = script_threads(trace);
        let mut events: Vec<Event> = Vec::with_capacity(accesses.len());
        let (mut others, mut locations) = (FxHashMap::default(), FxHashMap::<_, (usize, Option<Index>)>::default());
        let (mut counts, mut starts) = (FxHashMap::<_, u32>::default(), FxHashMap::<_, Index>::default());
        for (index, access) in accesses.into_iter().enumerate() {
            let (machine, actor, span) = (access.turn.machine, access.turn.actor, access.span);
            let sender = if let Actor::Message { from, .. } = actor { Some(MachineId(from)) } else { None };
            let thread = match actor {
                Actor::Script(id) => first_threads[usize::from(machine)] + id.0 as usize,
                _ => *others.entry((machine, sender, span.filter(|_| sender.is_some()))).or_insert_with_key(|key| {
                    let (machine, key) = (MachineId(machine), fingerprint(key));
                    threads.push(Thread {
                        machine,
                        script: None,
                        key,
                        is_queued: false,
                        has_ended: true,
                        sender,
                        last: None,
                    });
                    origins.push(None);
                    threads.len() - 1
                }),
            };
            let origin = match actor {
                Actor::Message { from, frame } => Some((from, None, span, Some(frame))),
                _ => origins[thread].take(),
            };
            let started_by = origin.and_then(|origin| starts.get(&origin).copied());
            if let Actor::Script(script) = actor
                && matches!(access.effect, Effect::Start | Effect::Write)
            {
                // Where a line has run more than once, its first time stands for all. That can only order too little.
                let frame = Some(access.turn.frame);
                for (script, frame) in [(Some(script), frame), (Some(script), None), (None, frame)] {
                    starts.entry((machine, script, span, frame)).or_insert(index);
                }
            }
            let (mut location, mut source) = (None, None);
            if access.target != Target::Nothing {
                let (next, home) = (locations.len(), (!matches!(access.target, Target::Thing(_))).then_some(machine));
                let (number, last_write) = locations.entry((home, place_of(access.target))).or_insert((next, None));
                (location, source) = (Some(*number), *last_write);
                *last_write = if access.effect == Effect::Write { Some(index) } else { source };
            }
            let site = (threads[thread].key, span, access.effect);
            let key = fingerprint(&(site, *counts.entry(site).and_modify(|count| *count += 1).or_default()));
            let previous = threads[thread].last.replace(index);
            events.push(Event { access, thread, location, source, previous, started_by, key });
        }
        let by_key = events.iter().enumerate().map(|(index, event)| (event.key, index)).collect();
        Self { events, threads, locations: locations.len(), values, is_cut_short, by_key }
    }

    /// Where an event of another run is in this one.
    pub fn find(&self, event: &Event) -> Option<Index> {
        self.by_key.get(&event.key).copied()
    }

    /// An event and those of its thread before it, and then likewise from the command that started that thread.
    pub fn leading_to(&self, index: Index) -> impl Iterator<Item = Index> {
        std::iter::successors(Some(index), |index| self.events[*index].started_by.or(self.events[*index].previous))
    }

    /// The first write, start or message at each place.
    pub fn first_changes(&self) -> impl Iterator<Item = &Access> {
        let mut seen = FxHashSet::default();
        let changes = self.events.iter().map(|event| &event.access);
        changes.filter(move |it| {
            matches!(it.effect, Effect::Write | Effect::Start) && it.span.is_some() && seen.insert(it.span)
        })
    }
}

impl Event {
    pub fn is_write(&self) -> bool {
        self.access.effect == Effect::Write
    }

    pub fn is_read(&self) -> bool {
        self.access.effect == Effect::Read
    }
}

impl Thread {
    /// Scripts of one name are told apart by their order of creation.
    pub fn name(&self, trace: &Trace) -> EcoString {
        let own = trace.machine(self.machine).unwrap_or(trace);
        let Some(id) = self.script else {
            return self
                .sender
                .map_or("the game".into(), |from| eco_format!("a message from {}", name_of(trace, from)));
        };
        let (name, number) = (own.name_of(id), number_among_namesakes(own, id));
        let has_namesakes = own.scripts().iter().any(|other| other.id != id && own.name_of(other.id) == name);
        let name = if has_namesakes { eco_format!("{name} #{number}") } else { name.clone() };
        match self.sender.filter(|sender| *sender != MachineId::SERVER) {
            Some(sender) => eco_format!("{name} from {}", name_of(trace, sender)),
            None => name,
        }
    }
}

pub fn name_of(trace: &Trace, machine: MachineId) -> MachineName {
    trace.machine_name(machine).unwrap_or_default()
}

/// From 1, among the scripts that are created with its name and are queued or not, as it is.
pub fn number_among_namesakes(own: &Trace, id: ScriptId) -> u32 {
    let (earlier, script) = (&own.scripts()[..=id.0 as usize], &own.scripts()[id.0 as usize]);
    earlier.iter().filter(|it| it.name == script.name && it.kind.is_queued() == script.kind.is_queued()).count() as u32
}

/// A container stays the same one when a variable comes to hold it.
fn place_of(target: Target) -> Target {
    if let Target::Inside { number, .. } = target { Target::Inside { owner: 0, number } } else { target }
}

/// A command that starts something: its machine, its script and its frame where those are known, and its place.
type Start = (u16, Option<ScriptId>, Option<Span>, Option<u32>);

/// A thread for each script of each machine, the command that started each, and each machine's first thread.
fn script_threads(trace: &Trace) -> (Vec<Thread>, Vec<Option<Start>>, Vec<usize>) {
    let deliveries = trace.deliveries().iter().map(|(_, delivery)| delivery);
    let sent: FxHashMap<_, Origin> =
        deliveries.filter_map(|it| Some(((it.message.to, it.script?), it.message.origin))).collect();
    let (mut threads, mut origins, mut firsts) = (Vec::<Thread>::new(), Vec::new(), Vec::new());
    for (machine, own) in trace.machines() {
        let (first, mut counts) = (threads.len(), FxHashMap::<u64, u32>::default());
        firsts.push(first);
        for script in own.scripts() {
            let (message, is_queued) = (sent.get(&(machine, script.id)), script.kind.is_queued());
            let parent = script.parent.and_then(|parent| threads.get(first + parent.0 as usize)).map(|it| it.key);
            let sender = message.map(|origin| origin.machine);
            let family = fingerprint(&(machine, parent, sender, script.origin, &script.name));
            let key = fingerprint(&(family, *counts.entry(family).and_modify(|count| *count += 1).or_default()));
            let has_ended = own.end_of(script.id).is_some();
            threads.push(Thread { machine, script: Some(script.id), key, is_queued, has_ended, sender, last: None });
            origins.push(match message {
                Some(origin) => Some((origin.machine.0, origin.script, origin.span, Some(origin.frame))),
                None => script
                    .parent
                    .map(|it| (machine.0, Some(it), script.origin, is_queued.then_some(script.created_frame))),
            });
        }
    }
    (threads, origins, firsts)
}
