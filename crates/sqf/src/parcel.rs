//! A value that is packed to leave its runtime: for another machine, or for the world that all machines share.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use ecow::{EcoString, eco_format};
use rustc_hash::FxBuildHasher;

use super::bytecode::Chunk;
use super::data::Key;
use super::data::types::{BOOL, CONFIG, GROUP, HANDLE, NAMESPACE, NIL, NUMBER, OBJECT, SIDE, UNKNOWN};
use super::{Fault, Outcome, Runtime, Type, Value};

/// No mission sends a value near this size, and a hash map that holds itself would have no end.
const MOST_PARTS: usize = 2_000_000;
/// What a part counts towards the memory limit, apart from its text.
const PART_BYTES: usize = 32;

/// A copy of a value that depends on no heap. It never changes, so its clones share it.
#[derive(Clone, Debug)]
pub struct Parcel {
    /// A container comes before what it holds.
    parts: Rc<[Part]>,
    bytes: usize,
}

/// `like` is the packed value, which is kept for its type and flags alone.
#[derive(Debug)]
enum Part {
    Plain(Value),
    Text { like: Value, text: EcoString },
    Array { like: Value, length: usize },
    Map { like: Value, keys: Box<[Key]> },
    Code { like: Value, chunk: Rc<Chunk> },
}

impl Parcel {
    /// For a number, a Boolean or a handle.
    pub fn plain(value: Value) -> Self {
        Self { parts: Rc::new([Part::Plain(portable(value))]), bytes: PART_BYTES }
    }

    /// An array of numbers, Booleans and handles.
    pub fn plain_array(items: &[Value]) -> Self {
        let array = Part::Array { like: Value::NIL, length: items.len() };
        let parts = [array].into_iter().chain(items.iter().map(|item| Part::Plain(portable(*item))));
        Self { parts: parts.collect(), bytes: PART_BYTES * (1 + items.len()) }
    }

    pub fn text(text: EcoString) -> Self {
        let bytes = PART_BYTES + text.len();
        Self { parts: Rc::new([Part::Text { like: Value::handle(Type::String, 0), text }]), bytes }
    }

    pub fn as_text(&self) -> Option<&EcoString> {
        if let [Part::Text { text, .. }] = &*self.parts { Some(text) } else { None }
    }

    /// Its strings, and the text of its code.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Text { text, .. } => Some(text.as_str()),
            Part::Code { like, chunk } => Some(chunk.text_of(*like)),
            _ => None,
        })
    }

    /// Equal for equal contents, whichever runtime packed them.
    pub fn digest(&self) -> u64 {
        let mut hasher = FxBuildHasher.build_hasher();
        for part in self.parts.iter() {
            match part {
                Part::Plain(value) => value.hash(&mut hasher),
                Part::Text { text, .. } => text.hash(&mut hasher),
                Part::Array { length, .. } => (1 + length).hash(&mut hasher),
                Part::Map { keys, .. } => keys.hash(&mut hasher),
                Part::Code { like, chunk } => chunk.text_of(*like).hash(&mut hasher),
            }
        }
        hasher.finish()
    }

    pub fn is_nil(&self) -> bool {
        matches!(*self.parts, [Part::Plain(value)] if value.is(Type::Nil))
    }

    /// What it counts towards the memory limit.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

/// Script handles, displays and the like mean nothing elsewhere, so they travel as nulls.
fn portable(value: Value) -> Value {
    if NIL.or(NUMBER).or(BOOL).or(UNKNOWN).or(OBJECT).or(GROUP).or(SIDE).or(CONFIG).or(NAMESPACE).holds(value) {
        value.without_origin()
    } else if HANDLE.holds(value) {
        Value::handle(value.kind(), 0)
    } else {
        Value::NIL
    }
}

impl Runtime {
    /// The running script pays for each element. An object for which `is_private` holds is packed as null.
    pub fn pack(&mut self, value: Value, is_private: impl Fn(Value) -> bool) -> Outcome<Parcel> {
        let (mut parts, mut pending, mut bytes) = (Vec::new(), vec![value], 0_usize);
        while let Some(like) = pending.pop() {
            let waiting = pending.len();
            let part = match like.kind() {
                Type::String | Type::Text => {
                    let text = self.heap.text(like.retyped(Type::String))?.clone();
                    bytes = bytes.saturating_add(text.len());
                    Part::Text { like, text }
                }
                Type::Array => {
                    pending.extend(self.heap.items(like)?.iter().rev());
                    Part::Array { like, length: pending.len() - waiting }
                }
                Type::HashMap => {
                    let map = &self.heap[like.map()?];
                    pending.extend(map.values().rev());
                    bytes = map.keys().map(Key::bytes).fold(bytes, usize::saturating_add);
                    Part::Map { like, keys: map.keys().cloned().collect() }
                }
                Type::Code => Part::Code { like, chunk: Rc::clone(self.heap.chunk(like)) },
                Type::Object if is_private(like) => Part::Plain(Value::handle(Type::Object, 0)),
                _ => Part::Plain(portable(like)),
            };
            parts.push(part);
            self.heap.pay(pending.len() - waiting)?;
            if parts.len() + pending.len() > MOST_PARTS {
                let fault = Fault::limit(eco_format!("This has more than {MOST_PARTS} elements, too many to send"));
                return Err(fault.with_hint("A hash map that contains itself cannot be sent."));
            }
        }
        Ok(Parcel { bytes: bytes.saturating_add(PART_BYTES * parts.len()), parts: parts.into() })
    }

    /// A fresh copy in this runtime's heap. It takes no virtual time, since the game does it outside any script.
    pub fn unpack(&mut self, parcel: &Parcel) -> Value {
        let mut made: Vec<Value> = Vec::new();
        for part in parcel.parts.iter().rev() {
            let value = match part {
                Part::Plain(value) => *value,
                Part::Text { like, text } => self.heap.store_string(text.clone()).retyped(like.kind()),
                Part::Array { like, length } => {
                    let items: Vec<_> = made.drain(made.len() - length..).rev().collect();
                    let array = self.heap.new_array(&items);
                    if like.was_placeholder() { array.as_placeholder() } else { array }
                }
                Part::Map { like, keys } => {
                    let map = self.heap.new_map();
                    self.heap.charge(keys.iter().map(|key| 2 * PART_BYTES + key.bytes()).sum());
                    self.heap[map].extend(keys.iter().cloned().zip(made.drain(made.len() - keys.len()..).rev()));
                    like.moved_to(Value::from(map).id())
                }
                Part::Code { like, chunk } => self.adopt_code(*like, chunk),
            };
            made.push(value);
        }
        self.count_engine_steps(parcel.parts.len() as u64);
        made.pop().unwrap_or(Value::NIL)
    }

    /// Machines begin as copies of one runtime, so a file's code is in the same slot on each. Code that a script
    /// compiled is compiled again here, as the game does with all code that it sends.
    fn adopt_code(&mut self, code: Value, chunk: &Rc<Chunk>) -> Value {
        let is_same = |own: &Rc<Chunk>| {
            let shape = |it: &Chunk| (it.blocks.len(), it.instructions.len(), it.spans.first().copied());
            Rc::ptr_eq(own, chunk) || (shape(own) == shape(chunk) && own.text == chunk.text)
        };
        if self.heap.chunk_at(code.id()).is_some_and(is_same) {
            return code;
        }
        self.count_engine_steps(chunk.text.len() as u64);
        match self.compile_again(chunk) {
            Some(index) => code.moved_to(index),
            None => self.empty_code(),
        }
    }
}
