//! Follows a replay an instruction at a time. It only reads the machine.

use ecow::{EcoString, eco_format};
use rustc_hash::FxHashMap;

use super::Vm;
use crate::Host;
use crate::program::{Named, Op, Place};
use tickscope_base::fixed::Fixed;
use tickscope_base::observation::{Holder, How, Interest, Notes, SHOWN_BYTES, Shown};
use tickscope_base::source::Span;

#[derive(Clone, Debug)]
pub struct Observer {
    notes: Notes,
    /// The watched variable's position among the person's globals.
    global: Option<usize>,
    /// The array that each script last stored in the watched local.
    arrays: FxHashMap<Holder, Fixed>,
    begun: Option<Begun>,
}

/// The instruction in progress.
#[derive(Clone, Copy, Debug)]
struct Begun {
    at: u32,
    span: Option<Span>,
    /// The two values on top of the stack, and the one under them, before it ran.
    operands: [Fixed; 3],
}

impl Vm {
    /// Begins to observe, and notes the value that a global already has.
    pub fn observe(&mut self, interest: Interest) {
        let global = self.program.globals.iter().position(|global| global.name == interest.variable);
        let mut notes = Notes::new(interest);
        if let Some(global) = global {
            let value = self.shown(self.global(global), self.program.globals[global].is_array);
            notes.write(Holder::Global, EcoString::new(), value, How::Found, None);
        }
        self.observer = Some(Box::new(Observer { notes, global, arrays: FxHashMap::default(), begun: None }));
    }

    /// Present while it is observed.
    pub fn notes(&mut self) -> Option<&mut Notes> {
        self.observer.as_mut().map(|observer| &mut observer.notes)
    }

    /// The person's globals and locals. A name may be repeated.
    pub fn variable_names(&self) -> Vec<EcoString> {
        let globals = self.program.globals.iter().map(|global| &global.name);
        globals.chain(self.program.named_stores.iter().map(|(_, local)| &local.name)).cloned().collect()
    }

    /// Notes what the last instruction did, and begins the next if the script `goes_on`. Gives `goes_on` back.
    #[cold]
    #[inline(never)]
    pub(super) fn observe_instruction(&mut self, host: &dyn Host, goes_on: bool) -> bool {
        let Some(mut observer) = self.observer.take() else { return goes_on };
        if let Some(begun) = observer.begun.take().filter(|_| !observer.notes.interest.variable.is_empty()) {
            self.note_writes(&mut observer, begun, host);
        }
        if goes_on {
            let at = self.running.frame.next;
            let own = self.program.spans[at as usize];
            let callers = self.running.callers.iter().rev();
            let span = own.or_else(|| callers.filter_map(|frame| self.program.spans[frame.next as usize - 1]).next());
            observer.notes.cost((span, at), 1, own.is_some().into(), 0);
            let operand = |depth| self.running.stack.iter().rev().nth(depth).copied().unwrap_or_default();
            observer.begun = Some(Begun { at, span, operands: [operand(0), operand(1), operand(2)] });
        }
        self.observer = Some(observer);
        goes_on
    }

    fn note_writes(&self, observer: &mut Observer, Begun { at, span, operands }: Begun, host: &dyn Host) {
        let Observer { notes, global, arrays, .. } = observer;
        let (op, script) = (self.program.code[at as usize], Holder::Script(notes.script.unwrap_or_default()));
        let global_array = global.filter(|&index| self.program.globals[index].is_array);
        match op {
            Op::Store(Place::Global(slot)) if global.is_some_and(|index| self.program.watched_slots[index] == slot) => {
                let value = self.shown(operands[0], global_array.is_some());
                notes.write(Holder::Global, EcoString::new(), value, How::Assigned, span);
            }
            Op::Store(Place::Local(_) | Place::Instance(_)) => {
                let stores = &self.program.named_stores;
                let found = stores.binary_search_by_key(&at, |(address, _)| *address);
                if let Ok(Named { name, is_array }) = found.map(|index| &stores[index].1)
                    && *name == notes.interest.variable
                {
                    arrays.insert(script, if *is_array { operands[0] } else { Fixed::ZERO });
                    notes.write(script, EcoString::new(), self.shown(operands[0], *is_array), How::Assigned, span);
                }
            }
            Op::Store(Place::Element | Place::Host { .. }) | Op::Native { .. } | Op::Host { .. } => {
                let global = global_array.map(|index| (Holder::Global, self.global(index)));
                let held = global.into_iter().chain(arrays.get(&script).map(|array| (script, *array)));
                for (holder, array) in held.filter(|(_, array)| self.peek(*array).is_some()) {
                    let value = self.shown(array, true);
                    let is_stored_into = matches!(op, Op::Store(Place::Element)) && operands[2] == array;
                    if is_stored_into || notes.is_news(holder, &value) {
                        notes.write(holder, EcoString::new(), value, How::InPlace, span);
                    }
                }
                if matches!(op, Op::Store(Place::Host { .. }) | Op::Host { .. })
                    || self.heap.viewed(operands[2]).is_some()
                {
                    host.note_member(notes, span);
                }
            }
            _ => {}
        }
    }

    fn shown(&self, value: Fixed, is_array: bool) -> Shown {
        let Some(elements) = self.peek(value).filter(|_| is_array) else { return value.into() };
        let mut text = EcoString::from("{");
        for (index, element) in elements.iter().enumerate() {
            if text.len() > SHOWN_BYTES {
                return Shown { text: eco_format!("{text}, … ({} elements)", elements.len()), number: None };
            }
            text.push_str(&eco_format!("{}{element}", if index > 0 { ", " } else { "" }));
        }
        text.push('}');
        Shown { text, number: None }
    }
}
