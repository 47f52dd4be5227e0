//! The little that a run must note as it goes, since it cannot be worked out afterwards.

use ecow::EcoString;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::{Marker, Runtime, Symbol, Type, Value};
use tickscope_base::source::Span;

/// How much of one command's arguments is looked through, and how much is kept in all.
const MOST_ARGUMENTS: usize = 64;
const MOST_KEPT: usize = 4096;
const LONGEST_TEXT: usize = 4096;

#[derive(Clone, Default)]
pub struct Clues {
    /// By symbol, whatever the owner.
    last_writes: Vec<Option<Span>>,
    /// What was handed over; see [`Runtime::hand_over`].
    pub(super) code: IndexSet<Value, FxBuildHasher>,
    pub(super) texts: IndexSet<EcoString, FxBuildHasher>,
    /// Whether something has run, or would have, of which nothing is known.
    pub(crate) has_gap: bool,
    /// Whether more was handed over than could be kept.
    pub(super) has_overflowed: bool,
}

impl Clues {
    pub fn mark(&self, marker: &mut Marker) {
        marker.mark_all(self.code.iter().copied());
    }
}

impl Runtime {
    #[inline]
    pub(crate) fn note_last_write(&mut self, symbol: Symbol) {
        if self.clues.last_writes.len() <= symbol.index() {
            self.clues.last_writes.resize(symbol.index() + 1, None);
        }
        self.clues.last_writes[symbol.index()] = self.current_span();
    }

    /// The line that last set a variable of this name here. There is none for a value from the game or the network.
    pub fn last_write(&self, name: &str) -> Option<Span> {
        *self.clues.last_writes.get(self.symbols.find(name)?.index())?
    }

    /// Whether a global has no value, and neither has had one here nor is assigned anywhere in the code.
    pub fn is_never_set(&self, symbol: Symbol) -> bool {
        self.globals[symbol.index()].is_nil()
            && !self.assigned.contains(&symbol)
            && self.clues.last_writes.get(symbol.index()).is_none_or(Option::is_none)
    }

    /// An argument has gone where [`Host::mark`](crate::Host::mark) does not show it, as to a stand-in. The game may
    /// run any code in it at any time, and set any variable that it names.
    pub fn hand_over(&mut self, argument: Value) {
        self.hand_over_within(argument, 3, &mut { MOST_ARGUMENTS });
    }

    fn hand_over_within(&mut self, value: Value, depth: u8, budget: &mut usize) {
        let clues = &mut self.clues;
        match value.kind() {
            _ if clues.has_overflowed => return,
            Type::Code => _ = clues.code.insert(value),
            Type::String => match self.heap.as_text(value) {
                Some(text) if text.len() > LONGEST_TEXT => clues.has_gap |= !is_for_reading(text),
                Some(text) if value.named_symbol().is_some() || may_be_code(text) => {
                    _ = clues.texts.insert(text.clone())
                }
                _ => {}
            },
            Type::Array if depth > 0 => {
                let mut index = 0;
                while *budget > 0
                    && let Some(&item) = self.heap.as_items(value).and_then(|items| items.get(index))
                {
                    (index, *budget) = (index + 1, *budget - 1);
                    self.hand_over_within(item, depth - 1, budget);
                }
            }
            _ => return,
        }
        self.clues.has_overflowed |= self.clues.code.len() + self.clues.texts.len() > MOST_KEPT;
    }
}

/// Most text is for people to read, and keeping all of it would crowd out the rest.
fn may_be_code(text: &str) -> bool {
    const SIGNS: [&str; 8] = ["call", "spawn", "exec", "setvariable", "pushback", "_fnc_", ".sq", ".fsm"];
    let has = |sign: &str| text.as_bytes().windows(sign.len()).any(|part| part.eq_ignore_ascii_case(sign.as_bytes()));
    !is_for_reading(text) && (text.contains('=') || SIGNS.into_iter().any(has))
}

/// Structured text, unless it has a link that runs code, as a briefing may.
fn is_for_reading(text: &str) -> bool {
    text.starts_with('<') && !text.contains("expression")
}
