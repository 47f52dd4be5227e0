//! Values to and from text that is not code: JSON, simple arrays and hashes.

use std::fmt::Write;

use ecow::eco_format;

use super::strings::build;
use crate::command::{Command, unary};
use crate::data::types::*;
use crate::data::{Heap, Key, Quotes, check_length};
use crate::{Fault, Outcome, Runtime, Type, Value};
use tickscope_base::diagnostic::Severity;
use tickscope_base::limits::NESTING;

pub const COMMANDS: &[Command] = &[
    unary("toJSON", ANY_OR_NIL, |rt, value| {
        let has_json = NIL.or(NUMBER).or(BOOL).or(STRING).or(ARRAY).or(HASH_MAP).holds(value);
        build(rt, |heap, out| if has_json { write_json(heap, out, value, 0) } else { Ok(()) })
    }),
    unary("fromJSON", STRING, |rt, text| Ok(read(rt, text, true)?.unwrap_or(Value::NIL))),
    unary("parseSimpleArray", STRING, |rt, text| Ok(read(rt, text, false)?.unwrap_or_else(|| rt.heap.new_array(&[])))),
    unary("hashValue", ANY, hash),
];

fn check_depth(depth: usize) -> Outcome<()> {
    if depth > NESTING {
        return Err(Fault::limit(eco_format!("This value is nested deeper than the limit of {NESTING}")));
    }
    Ok(())
}

/// What JSON cannot hold becomes null, and an entry whose key is no string is left out.
fn write_json(heap: &mut Heap, out: &mut String, value: Value, depth: usize) -> Outcome<()> {
    check_depth(depth)?;
    heap.pay(1)?;
    match value.kind() {
        Type::Number if value.number()?.is_finite() => _ = write!(out, "{}", value.number()?),
        Type::Bool => heap.write(out, value, Quotes::Always)?,
        Type::String => write_json_string(out, heap.text(value)?),
        Type::Array => {
            out.push('[');
            for index in 0..heap.items(value)?.len() {
                out.push_str(if index > 0 { "," } else { "" });
                write_json(heap, out, heap.items(value)?[index], depth + 1)?;
            }
            out.push(']');
        }
        Type::HashMap => {
            let (map, mut separator) = (value.map()?, "");
            heap.pay(heap[map].len())?;
            out.push('{');
            for index in 0..heap[map].len() {
                if let Some((Key::String(key), &item)) = heap[map].get_index(index) {
                    out.push_str(std::mem::replace(&mut separator, ","));
                    write_json_string(out, key);
                    out.push(':');
                    write_json(heap, out, item, depth + 1)?;
                }
            }
            out.push('}');
        }
        _ => out.push_str("null"),
    }
    check_length(out.len())
}

fn write_json_string(out: &mut String, text: &str) {
    out.push_str(&serde_json::to_string(text).unwrap_or_default());
}

/// Malformed text is a warning and gives `None`, since the game goes on too.
fn read(rt: &mut Runtime, text: Value, is_json: bool) -> Outcome<Option<Value>> {
    let text = rt.heap.text(text)?.clone();
    rt.heap.pay(text.len())?;
    let mut reader = Reader { heap: &mut rt.heap, rest: &text, is_json };
    let value = if is_json || text.trim_ascii_start().starts_with('[') { reader.value(0)? } else { None };
    let rest = reader.rest.trim_ascii_start();
    let value = value.filter(|_| rest.is_empty());
    if value.is_none() {
        let (wanted, position) = (if is_json { "JSON" } else { "a simple array" }, text.len() - rest.len());
        rt.report(Severity::Warning, Fault::new(eco_format!("This text is not {wanted}, from position {position}")));
    }
    Ok(value)
}

struct Reader<'r> {
    heap: &'r mut Heap,
    rest: &'r str,
    is_json: bool,
}

impl Reader<'_> {
    fn value(&mut self, depth: usize) -> Outcome<Option<Value>> {
        check_depth(depth)?;
        self.heap.check_room()?;
        if self.eat('[') {
            self.array(depth)
        } else if self.is_json && self.eat('{') {
            self.object(depth)
        } else if let Some(text) = self.string() {
            self.heap.new_string(text).map(Some)
        } else {
            Ok(self.word())
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn array(&mut self, depth: usize) -> Outcome<Option<Value>> {
        let mut items = Vec::new();
        while !self.eat(']') {
            let item = if items.is_empty() || self.eat(',') { self.value(depth + 1)? } else { None };
            let Some(item) = item else { return Ok(None) };
            items.push(item);
        }
        self.heap.adopt_array(items).map(Some)
    }

    fn object(&mut self, depth: usize) -> Outcome<Option<Value>> {
        let map = self.heap.new_map();
        while !self.eat('}') {
            let key = if self.heap[map].is_empty() || self.eat(',') { self.string() } else { None };
            let item = if key.is_some() && self.eat(':') { self.value(depth + 1)? } else { None };
            let Some((key, item)) = key.zip(item) else { return Ok(None) };
            self.heap.insert(map, Key::String(key.into()), item)?;
        }
        Ok(Some(map.into()))
    }

    fn string(&mut self) -> Option<String> {
        self.rest = self.rest.trim_ascii_start();
        let bytes = self.rest.as_bytes();
        let quote = *bytes.first().filter(|first| **first == b'"' || (**first == b'\'' && !self.is_json))?;
        let mut end = 1;
        loop {
            let byte = *bytes.get(end)?;
            let is_escape =
                if self.is_json { byte == b'\\' } else { byte == quote && bytes.get(end + 1) == Some(&quote) };
            if byte == quote && !is_escape {
                break;
            }
            end += 1 + usize::from(is_escape);
        }
        let (mark, (literal, rest)) = (&self.rest[..1], self.rest.split_at(end + 1));
        let text = if self.is_json {
            serde_json::from_str(literal).ok()?
        } else {
            literal[1..end].replace(&mark.repeat(2), mark)
        };
        self.rest = rest;
        Some(text)
    }

    fn word(&mut self) -> Option<Value> {
        let length =
            self.rest.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"+-.<>".contains(byte)).count();
        let (word, rest) = self.rest.split_at(length);
        let is = |keyword: &str| if self.is_json { word == keyword } else { word.eq_ignore_ascii_case(keyword) };
        let value = if is("true") || is("false") {
            is("true").into()
        } else if is("null") || (!self.is_json && ["nil", "any", "<null>"].into_iter().any(is)) {
            Value::VACANT
        } else {
            word.parse::<f32>().ok().filter(|_| word.bytes().any(|byte| byte.is_ascii_digit()))?.into()
        };
        self.rest = rest;
        Some(value)
    }
}

/// 64-bit FNV-1a in Base64, as in the game, but of our own bytes: the hashes themselves differ.
fn hash(rt: &mut Runtime, value: Value) -> Outcome {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    // Six digits would not tell near numbers apart.
    let decimals = rt.heap.decimals.replace(20);
    let printed = rt.heap.print(value, Quotes::Always);
    rt.heap.decimals = decimals;
    let printed = printed?;
    rt.heap.pay_text(printed.len())?;
    let id = if HANDLE.holds(value) { value.id() } else { 0 };
    let bytes = printed.bytes().chain(id.to_le_bytes()).chain([value.kind() as u8]);
    let hash =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    let digits = (0..11).map(|place| char::from(DIGITS[(hash >> (6 * place) & 63) as usize]));
    rt.heap.new_string(digits.collect::<String>())
}
