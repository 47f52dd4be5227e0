//! Keys of hash maps. A key is a copy, so changing an array later does not move its entry.

use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::types::{ARRAY, BOOL, CODE, CONFIG, NAMESPACE, NUMBER, SIDE, STRING};
use super::{Heap, Type, Value};
use crate::{Fault, Outcome};
use tickscope_base::limits;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A value with nothing in the heap.
    Plain(Value),
    String(EcoString),
    /// By its text.
    Code(EcoString),
    Array(Rc<[Key]>),
}

impl Key {
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Plain(_) => 0,
            Self::String(text) | Self::Code(text) => text.len(),
            Self::Array(keys) => keys.iter().map(|key| 24 + key.bytes()).fold(0, usize::saturating_add),
        }
    }
}

impl Heap {
    pub fn key(&mut self, value: Value) -> Outcome<Key> {
        let mut room = limits::LENGTH;
        self.key_within(value, 0, &mut room)
    }

    fn key_within(&mut self, value: Value, depth: usize, room: &mut usize) -> Outcome<Key> {
        let too_large =
            || Fault::limit(eco_format!("This key is too large, or nested deeper than {}", limits::NESTING));
        *room = room.checked_sub(4).filter(|_| depth <= limits::NESTING).ok_or_else(too_large)?;
        let key = match value.kind() {
            // Adding zero makes -0 the same key as 0.
            Type::Number => Key::Plain((value.number()? + 0.0).into()),
            Type::Bool | Type::Side | Type::Config | Type::Namespace | Type::Unknown => {
                Key::Plain(value.without_origin())
            }
            Type::String => Key::String(self.text(value)?.clone()),
            Type::Code => Key::Code(self.chunk(value).text_of(value).into()),
            Type::Array => {
                let items = self.items(value)?.to_vec();
                self.pay(items.len())?;
                Key::Array(
                    items.into_iter().map(|item| self.key_within(item, depth + 1, room)).collect::<Outcome<_>>()?,
                )
            }
            other => {
                let allowed = NUMBER.or(BOOL).or(STRING).or(ARRAY).or(CODE).or(SIDE).or(CONFIG).or(NAMESPACE);
                return Err(Fault::wrong_type(other, allowed));
            }
        };
        if let Key::String(text) | Key::Code(text) = &key {
            *room = room.checked_sub(text.len() / 2).ok_or_else(too_large)?;
            self.pay_text(text.len())?;
        }
        Ok(key)
    }
}
