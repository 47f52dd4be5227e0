//! Follows a replay an instruction at a time. It only reads the runtime: it interns no name and pays for nothing.

use ecow::EcoString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Scope, Slot};
use crate::bytecode::Op;
use crate::{Runtime, Symbol, Type, Value};
use tickscope_base::observation::{Holder, How, Interest, Notes, Site};
use tickscope_base::source::Span;

/// Commands that change their first operand.
const CHANGING: [&str; 9] =
    ["pushBack", "set", "append", "deleteRange", "resize", "reverse", "sort", "insert", "merge"];
/// Those that have changed it only if its size is different afterwards.
const RESIZING: [&str; 3] = ["pushBackUnique", "deleteAt", "getOrDefault"];
/// How many elements are searched for a changed container that is nested in the watched one.
const SEARCHED_ELEMENTS: usize = 2_000;
/// How many holders are read again after a library function, which may have changed anything.
const REREAD_HOLDERS: usize = 16;

/// `getOrDefault` seldom does.
pub(crate) fn changes_container(command: &str) -> bool {
    CHANGING.contains(&command) || (RESIZING.contains(&command) && command != "getOrDefault")
}

#[derive(Clone)]
pub struct Observer {
    notes: Notes,
    symbol: Option<Symbol>,
    /// How many symbols there were when it was last looked for.
    symbols_seen: usize,
    /// The namespaces and objects that have had the variable.
    owners: IndexSet<Value, FxBuildHasher>,
    /// Absent while no fiber runs.
    begun: Option<Begun>,
}

/// The instruction in progress, and how things stood before it.
#[derive(Clone, Copy)]
struct Begun {
    site: Site,
    runs: u64,
    spent: u64,
    op: Op,
    local: Slot,
    /// The container that it may change, with its size if only a new size shows a change.
    target: Option<(Value, Option<usize>)>,
}

impl Observer {
    fn is_local(&self) -> bool {
        self.notes.interest.variable.starts_with('_')
    }
}

impl Runtime {
    /// Begins to observe, and notes the values that the variable already has.
    pub fn observe(&mut self, interest: Interest) {
        let (notes, owners) = (Notes::new(interest), IndexSet::default());
        self.observer = Some(Box::new(Observer { notes, symbol: None, symbols_seen: 0, owners, begun: None }));
        self.with_observer(&mut |runtime, observer| {
            let Some(symbol) = observer.symbol else { return };
            for owner in runtime.heap.handles.all() {
                if !runtime.variable(owner, symbol).is(Type::Nil) {
                    observer.owners.insert(owner);
                    runtime.note_shared(observer, owner, How::Found, None, true);
                }
            }
        });
    }

    /// Present while it is observed.
    #[inline]
    pub fn notes(&mut self) -> Option<&mut Notes> {
        self.observer.as_mut().map(|observer| &mut observer.notes)
    }

    /// The variables that a namespace or an object has now, apart from functions. A name may be repeated.
    pub fn variable_names(&self) -> Vec<EcoString> {
        let globals = self.symbols.all().zip(self.globals.iter().copied());
        let owned = self.heap.handles.all().into_iter().filter_map(|owner| self.heap.handles.variables(owner));
        let all = globals.chain(owned.flatten().map(|(symbol, value)| (*symbol, *value)));
        let data = all.filter(|(_, value)| !value.is(Type::Nil) && !value.is(Type::Code));
        data.map(|(symbol, _)| self.name_of(symbol).clone()).collect()
    }

    fn with_observer(&mut self, action: &mut dyn FnMut(&Self, &mut Observer)) {
        let Some(mut observer) = self.observer.take() else { return };
        let symbols = self.symbols.all().len();
        if observer.symbol.is_none() && std::mem::replace(&mut observer.symbols_seen, symbols) != symbols {
            observer.symbol = self.symbols.find(&observer.notes.interest.variable);
        }
        action(self, &mut observer);
        self.observer = Some(observer);
    }

    /// A fiber is about to run. Work that it still owes belongs to the instruction that it stopped in.
    #[cold]
    pub(super) fn observe_start(&mut self) {
        self.with_observer(&mut |runtime, observer| {
            let (site, local) = ((runtime.current_span(), u32::MAX), runtime.watched_local(observer));
            observer.begun = Some(Begun { site, runs: 0, spent: 0, op: Op::Pop, local, target: None });
            if local.owner > 0 {
                runtime.note_local(observer, How::Found, None, false);
            }
        });
    }

    /// The instruction at `pc` is about to run.
    #[cold]
    #[inline(never)]
    pub(super) fn observe_instruction(&mut self, op: Op, pc: usize, fuel: i64) {
        (self.fiber.frame.pc, self.meter.fuel) = (pc as u32 + 1, fuel);
        self.with_observer(&mut |runtime, observer| {
            runtime.finish_instruction(observer);
            let (own, is_end) = (runtime.fiber.frame.span(&runtime.heap), matches!(op, Op::End));
            // Library code is paid for by the line that called it, and going round again by the loop's own line.
            let outer = || runtime.fiber.frames().skip(1).find_map(|frame| frame.span(&runtime.heap));
            let span = if is_end && runtime.fiber.frame.scope.is_loop() { outer().or(own) } else { own.or_else(outer) };
            observer.begun = Some(Begun {
                site: (span, pc as u32),
                runs: (own.is_some() && !is_end).into(),
                spent: runtime.spent(),
                op,
                local: runtime.watched_local(observer),
                target: observer.symbol.and_then(|_| runtime.target_of(op)),
            });
        });
    }

    #[cold]
    pub(super) fn observe_stop(&mut self) {
        self.with_observer(&mut Self::finish_instruction);
    }

    /// A variable of a namespace or an object has been set.
    #[cold]
    pub(crate) fn observe_write(&mut self, owner: Value, symbol: Symbol) {
        self.with_observer(&mut |runtime, observer| {
            if observer.symbol == Some(symbol) && !runtime.heap.handles.is_null(owner) {
                observer.owners.insert(owner);
                // The engine and its functions publish their variables again whether or not they have changed.
                let by_script = observer.begun.is_some_and(|begun| !matches!(begun.op, Op::Function(_)));
                let span = observer.begun.and_then(|begun| begun.site.0);
                runtime.note_shared(observer, owner, How::Assigned, span, by_script);
            }
        });
    }

    /// The write that is about to be made undoes another script's. A finding tells only of the first on each line.
    #[cold]
    pub(crate) fn observe_lost_update(&mut self, symbol: Symbol) {
        self.with_observer(&mut |_, observer| observer.notes.is_next_stale |= observer.symbol == Some(symbol));
    }

    fn watched_local(&self, observer: &Observer) -> Slot {
        observer.symbol.map_or(Slot::UNBOUND, |symbol| self.locals[symbol.index()])
    }

    fn target_of(&self, op: Op) -> Option<(Value, Option<usize>)> {
        let (operator, depth) = match (op, self.fiber.frame.scope) {
            (Op::Unary(operator), _) => (operator, 0),
            (Op::Binary(operator), _) => (operator, 1),
            (Op::End, Scope::Store { map, .. }) => return Some((map, None)),
            _ => return None,
        };
        let target = *self.fiber.stack.iter().rev().nth(depth)?;
        let size = self.size_of(target)?;
        let is_resizing = RESIZING.contains(&operator.name());
        (is_resizing || CHANGING.contains(&operator.name())).then_some((target, is_resizing.then_some(size)))
    }

    fn size_of(&self, value: Value) -> Option<usize> {
        match value.kind() {
            Type::HashMap => Some(self.heap[value.map().ok()?].len()),
            _ => self.heap.as_items(value).map(<[Value]>::len),
        }
    }

    fn finish_instruction(&self, observer: &mut Observer) {
        let Some(Begun { site, runs, spent, op, local: before, target }) = observer.begun.take() else { return };
        observer.notes.cost(site, self.spent().saturating_sub(spent), runs, 0);
        let Some(symbol) = observer.symbol else { return };
        let changed = target.filter(|(target, size)| size.is_none() || *size != self.size_of(*target));
        let mut budget = SEARCHED_ELEMENTS;
        let mut is_changed = |value| changed.is_some_and(|(target, _)| self.reaches(value, target, &mut budget));
        let is_function = matches!(op, Op::Function(_));

        let after = self.locals[symbol.index()];
        if observer.is_local() && after.owner > 0 {
            let is_named = matches!(op, Op::SetLocal(set) | Op::SetPrivate(set) if set == symbol);
            if after.owner < before.owner {
                self.note_local(observer, How::Uncovered, site.0, false);
            } else if is_named || after.owner > before.owner || after.value != before.value {
                self.note_local(observer, How::Assigned, site.0, true);
            } else if is_function || is_changed(after.value) {
                self.note_local(observer, How::InPlace, site.0, !is_function);
            }
        }
        let most = if is_function { REREAD_HOLDERS } else { changed.map_or(0, |_| usize::MAX) };
        for index in 0..observer.owners.len().min(most) {
            let owner = observer.owners[index];
            let value = self.variable(owner, symbol);
            if self.size_of(value).is_some() && (is_function || is_changed(value)) {
                self.note_shared(observer, owner, How::InPlace, site.0, !is_function);
            }
        }
    }

    /// Whether `value` is `target` or holds it.
    fn reaches(&self, value: Value, target: Value, budget: &mut usize) -> bool {
        let (mut next, mut pending) = (Some(value), Vec::new());
        while let Some(value) = next {
            if (value.kind(), value.id()) == (target.kind(), target.id()) {
                return true;
            }
            for item in self.heap.elements(value).take(*budget) {
                *budget -= 1;
                pending.extend((item.is(Type::Array) || item.is(Type::HashMap)).then_some(item));
            }
            next = pending.pop();
        }
        false
    }

    /// Unless it `is_certain`, a write is noted only if the value reads differently.
    fn note_local(&self, observer: &mut Observer, how: How, span: Option<Span>, is_certain: bool) {
        let holder = Holder::Script(observer.notes.script.unwrap_or_default());
        let value = self.heap.shown(self.watched_local(observer).value);
        if is_certain || observer.notes.is_news(holder, &value) {
            observer.notes.write(holder, EcoString::new(), value, how, span);
        }
    }

    fn note_shared(&self, observer: &mut Observer, owner: Value, how: How, span: Option<Span>, is_certain: bool) {
        let Some(symbol) = observer.symbol else { return };
        let (holder, label) = if owner == Self::MISSION_NAMESPACE {
            (Holder::Global, EcoString::new())
        } else {
            (Holder::Other(owner.handle_number()), self.owner_name(owner))
        };
        let value = self.heap.shown(self.variable(owner, symbol));
        if is_certain || observer.notes.is_news(holder, &value) {
            observer.notes.write(holder, label, value, how, span);
        }
    }

    /// Every namespace prints alike, so those are given the names of their commands.
    fn owner_name(&self, owner: Value) -> EcoString {
        const NAMESPACES: [&str; 6] = ["ui", "profile", "parsing", "local", "missionProfile", "server"];
        match NAMESPACES.get((owner.id() as usize).wrapping_sub(2)).filter(|_| owner.is(Type::Namespace)) {
            Some(name) => ecow::eco_format!("{name}Namespace"),
            None => self.heap.shown(owner).text,
        }
    }
}
