//! Reads JSON into serde types, with errors that name the key and point at the start of what is wrong.
//!
//! `serde_json` with `serde_path_to_error` would name the key too. But it refuses `600.0` and `1e3` as whole numbers,
//! speaks of `u32` and sequences, points at the end of a bad value, and has no place for a fault that is found after
//! reading, such as an `entry` that names no script.

use std::fmt::Display;

use serde::de::{self, DeserializeSeed, IntoDeserializer, Visitor};
use serde::{Deserialize, forward_to_deserialize_any};
use serde_json::value::RawValue;

use super::ScenarioError;
use tickscope_base::diagnostic::nearest;

type Result<T> = std::result::Result<T, ScenarioError>;

/// A value in a well-formed JSON document.
#[derive(Clone)]
pub struct Node<'a> {
    document: &'a str,
    /// A slice of `document`.
    text: &'a str,
    /// Such as `actions[2].fps`.
    path: String,
}

impl<'a> Node<'a> {
    pub fn parse(document: &'a str) -> Result<Self> {
        let raw: &RawValue = serde_json::from_str(document).map_err(|error| syntax_error(document, &error))?;
        Ok(Self { document, text: raw.get(), path: String::new() })
    }

    pub fn read<T: Deserialize<'a>>(&self) -> Result<T> {
        T::deserialize(self).map_err(|error| self.blame(error))
    }

    /// As it is written.
    pub(super) fn text(&self) -> &'a str {
        self.text
    }

    /// The value under a key of this object.
    pub fn get(&self, key: &str) -> Result<Option<Self>> {
        let mut entries = self.entries().map_err(|error| self.blame(error))?;
        while let Some(name) = de::MapAccess::next_key::<String>(&mut entries)? {
            let value = entries.value();
            if name == key {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// An item of this list.
    pub fn item(&self, index: usize) -> Option<Self> {
        let mut items = self.children('[', "a list").ok()?;
        let path = format!("{}[{index}]", self.path);
        std::iter::from_fn(|| items.next(path.clone())).nth(index)
    }

    /// Gives an error this value's place, unless it has a closer one.
    pub fn blame(&self, mut error: ScenarioError) -> ScenarioError {
        if error.position.is_some() {
            return error;
        }
        if !self.path.is_empty() {
            error.message = format!("{}: {}", self.path, error.message);
        }
        error.at(self.document, self.text.as_ptr().addr() - self.document.as_ptr().addr())
    }

    fn expected(&self, what: &str) -> ScenarioError {
        let found = match self.text.as_bytes()[0] {
            b'{' => "an object",
            b'[' => "a list",
            b'"' if self.text.len() > 40 => "text",
            _ => &self.text[..self.text.len().min(40)],
        };
        ScenarioError::new(format!("expected {what}, found {found}"))
    }

    fn string(&self) -> Result<String> {
        if !self.text.starts_with('"') {
            return Err(self.expected("text in quotes"));
        }
        serde_json::from_str(self.text).map_err(|_| ScenarioError::new("this text has half of a `\\u` surrogate pair"))
    }

    fn whole_number(&self, max: u64) -> Result<u64> {
        // `600.0` and `1e3` are whole too, as far as a float is exact.
        let float = || self.text.parse::<f64>().ok().filter(|n| (0.0..9e15).contains(n) && *n == *n as u64 as f64);
        match self.text.parse().ok().or_else(|| float().map(|n| n as u64)) {
            Some(number) if number <= max => Ok(number),
            _ if self.text.bytes().all(|byte| byte.is_ascii_digit()) => Err(self.expected(&format!("at most {max}"))),
            _ if self.text.starts_with('-') => Err(self.expected("a whole number that is not negative")),
            _ => Err(self.expected("a whole number")),
        }
    }

    fn entries(&self) -> Result<Children<'a, '_>> {
        self.children('{', "an object in braces")
    }

    fn children(&self, bracket: char, what: &str) -> Result<Children<'a, '_>> {
        let rest = self.text.strip_prefix(bracket).ok_or_else(|| self.expected(what))?;
        Ok(Children { parent: self, rest, key: None, name: String::new(), index: 0 })
    }
}

/// Walks the keys and values of an object, or the items of a list.
struct Children<'a, 'p> {
    parent: &'p Node<'a>,
    rest: &'a str,
    /// The last key read, until the object ends.
    key: Option<Node<'a>>,
    name: String,
    index: usize,
}

impl<'a> Children<'a, '_> {
    fn next(&mut self, path: String) -> Option<Node<'a>> {
        // The document is known to be well formed, so only the closing bracket fails to parse.
        let rest = self.rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        let text = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?.get();
        self.rest = &rest[text.len()..];
        Some(Node { document: self.parent.document, text, path })
    }

    fn value(&mut self) -> Node<'a> {
        let dot = if self.parent.path.is_empty() { "" } else { "." };
        self.next(format!("{}{dot}{}", self.parent.path, self.name)).expect("a key is followed by a value")
    }
}

impl<'a> de::MapAccess<'a> for Children<'a, '_> {
    type Error = ScenarioError;

    fn next_key_seed<K: DeserializeSeed<'a>>(&mut self, seed: K) -> Result<Option<K::Value>> {
        self.key = self.next(self.parent.path.clone());
        let Some(key) = &self.key else { return Ok(None) };
        self.name = key.string().map_err(|error| key.blame(error))?;
        seed.deserialize(self.name.as_str().into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'a>>(&mut self, seed: V) -> Result<V::Value> {
        let value = self.value();
        seed.deserialize(&value).map_err(|error| value.blame(error))
    }
}

impl<'a> de::SeqAccess<'a> for Children<'a, '_> {
    type Error = ScenarioError;

    fn next_element_seed<T: DeserializeSeed<'a>>(&mut self, seed: T) -> Result<Option<T::Value>> {
        let Some(item) = self.next(format!("{}[{}]", self.parent.path, self.index)) else { return Ok(None) };
        self.index += 1;
        seed.deserialize(&item).map(Some).map_err(|error| item.blame(error))
    }
}

type Names = &'static [&'static str];

impl<'a> de::Deserializer<'a> for &Node<'a> {
    type Error = ScenarioError;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        match self.text.as_bytes()[0] {
            b'{' => self.deserialize_map(visitor),
            b'[' => self.deserialize_seq(visitor),
            b'"' => self.deserialize_string(visitor),
            b't' | b'f' => self.deserialize_bool(visitor),
            b'n' => visitor.visit_unit(),
            _ => self.deserialize_f64(visitor),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        let mut entries = self.entries()?;
        visitor.visit_map(&mut entries).map_err(|error| entries.key.as_ref().unwrap_or(self).blame(error))
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, _: Names, visitor: V) -> Result<V::Value> {
        self.deserialize_map(visitor)
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_seq(self.children('[', "a list in square brackets")?)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, names: Names, visitor: V) -> Result<V::Value> {
        visitor.visit_enum(self.string().map_err(|_| self.expected(&one_of(names)))?.into_deserializer())
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_string(self.string()?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_bool(self.text.parse().map_err(|_| self.expected("true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_f64(self.text.parse().map_err(|_| self.expected("a number"))?)
    }

    fn deserialize_u32<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u32(self.whole_number(u32::MAX.into())? as u32)
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_u64(self.whole_number(u64::MAX)?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value> {
        if self.text == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        <V: Visitor<'a>> i8 i16 i32 i64 u8 u16 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct
        identifier ignored_any
    }
}

impl de::Error for ScenarioError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn unknown_field(key: &str, known: Names) -> Self {
        unknown("key", key, known)
    }

    fn unknown_variant(value: &str, known: Names) -> Self {
        unknown("value", value, known)
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("the key `{key}` is missing"))
    }

    fn duplicate_field(key: &'static str) -> Self {
        Self::new(format!("the key `{key}` is given twice"))
    }
}

pub fn unknown(what: &str, typed: &str, known: &[&str]) -> ScenarioError {
    let names = || known.iter().copied();
    let hint = match nearest(typed, names()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => {
            let start: String = typed.chars().take(40).flat_map(char::to_lowercase).collect();
            // A name that holds the other, as `headroomMs` does `headroom`, is nearer than any count of edits says.
            let distance = |name: &&str| {
                let name = name.to_lowercase();
                (!name.contains(&start) && !start.contains(&name), strsim::osa_distance(&start, &name))
            };
            format!("the nearest is `{}`; use {}", names().min_by_key(distance).unwrap_or(""), one_of(known))
        }
    };
    ScenarioError::new(format!("unknown {what} `{typed}`")).with_hint(hint)
}

/// "`a`, `b` or `c`".
pub(super) fn one_of(names: &[&str]) -> String {
    match names {
        [rest @ .., last] if !rest.is_empty() => format!("`{}` or `{last}`", rest.join("`, `")),
        _ => format!("`{}`", names.concat()),
    }
}

fn syntax_error(document: &str, error: &serde_json::Error) -> ScenarioError {
    let line_start: usize = document.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let offset =
        if error.is_eof() { document.trim_end().len() } else { (line_start + error.column()).saturating_sub(1) };
    let offset = document.floor_char_boundary(offset);
    let text = error.to_string();
    let cause = text.split(" at line ").next().unwrap_or_default();
    let (cause, hint) = match document[offset..].chars().next() {
        _ if error.is_eof() => ("it ends too soon", None),
        _ if cause.starts_with("control") => ("text in quotes has a line break or a tab", Some("write `\\n` or `\\t`")),
        _ if cause == "invalid escape" => (cause, Some("write a backslash as `\\\\`")),
        Some('}' | ']') if document[..offset].trim_end().ends_with(',') => (cause, Some("remove the last comma")),
        Some('/') => (cause, Some("JSON has no comments")),
        Some('\'' | '“' | '”') => (cause, Some("JSON needs straight double quotes")),
        _ => (cause, None),
    };
    let pasted =
        tickscope_base::pasted::name_at(&document[offset..]).map(|name| format!("this is {name}, as pasted text has"));
    let hint = match (pasted, hint) {
        (Some(pasted), Some(hint)) => Some(format!("{pasted}; {hint}")),
        (pasted, hint) => pasted.or(hint.map(String::from)),
    };
    let error = ScenarioError::new(format!("this is not valid JSON: {cause}"));
    ScenarioError { hint, ..error }.at(document, offset)
}
