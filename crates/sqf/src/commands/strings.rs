//! Strings. As in the game, lengths and positions count bytes of UTF-8 unless `forceUnicode` says otherwise.

use super::arrays::window_of;
use crate::command::{Command, binary, nular, unary};
use crate::data::types::*;
use crate::data::{Heap, Quotes, append, write_fixed};
use crate::vm::Unicode;
use crate::{Outcome, Runtime, Value, steps};

/// `parseNumber` reads no further.
const LONGEST_NUMBER: usize = 64;

pub const COMMANDS: &[Command] = &[
    unary("str", ANY.except(HASH_MAP), |rt, value| build(rt, |heap, out| heap.write(out, value, Quotes::Always))),
    unary("format", ARRAY, |rt, list| build(rt, |heap, out| format(heap, out, list))),
    unary("count", STRING, |rt, text| {
        let text = rt.heap.text(text)?.clone();
        Ok(TextUnit::take(rt).count(&mut rt.heap, &text)?.into())
    }),
    binary(STRING, "+", STRING, |rt, left, right| {
        build(rt, |heap, out| [left, right].into_iter().try_for_each(|part| heap.write(out, part, Quotes::Nested)))
    }),
    binary(STRING, "select", ARRAY, |rt, text, window| {
        let text = rt.heap.text(text)?.clone();
        let unit = TextUnit::take(rt);
        let length = unit.count(&mut rt.heap, &text)?;
        let range = window_of(&rt.heap, window, length)?;
        let bytes = &text.as_bytes()[unit.offset(&text, range.start)..unit.offset(&text, range.end)];
        rt.heap.copy_string(&String::from_utf8_lossy(bytes))
    }),
    binary(STRING, "find", STRING, |rt, text, wanted| Ok(find(rt, text, wanted, 0)?.into())),
    binary(STRING, "find", ARRAY, |rt, text, list| {
        let [wanted, start] = rt.heap.arguments(list, 1)?;
        Ok(find(rt, text, wanted, start.or(0_u32).index()?.max(0) as usize)?.into())
    }),
    binary(STRING, "in", STRING, |rt, wanted, text| Ok(find(rt, text, wanted, 0)?.is_some().into())),
    binary(STRING, "insert", ARRAY, insert),
    unary("reverse", STRING, |rt, text| {
        TextUnit::take(rt);
        rt.count_steps(rt.heap.text(text)?.len() as u64 / 8)?;
        rt.heap.new_string(rt.heap.text(text)?.chars().rev().collect::<String>())
    }),
    unary("forceUnicode", NUMBER, |rt, mode| {
        rt.fiber.unicode = match mode.index()? {
            0 => Unicode::All,
            1 => Unicode::Next,
            _ => Unicode::None,
        };
        Ok(Value::NIL)
    }),
    binary(STRING, "splitString", STRING, split),
    binary(ARRAY, "joinString", STRING, |rt, array, separator| {
        build(rt, |heap, out| {
            let (array, separator) = (array.array()?, heap.text(separator)?.clone());
            heap.pay(heap[array].len())?;
            for index in 0..heap[array].len() {
                if index > 0 {
                    append(out, &separator);
                }
                attempt!(heap.write(out, heap[array][index], Quotes::Nested));
            }
            Ok(())
        })
    }),
    unary("toUpper", STRING, |rt, text| recase(rt, text, str::make_ascii_uppercase, str::to_uppercase)),
    unary("toLower", STRING, |rt, text| recase(rt, text, str::make_ascii_lowercase, str::to_lowercase)),
    unary("toUpperANSI", STRING, |rt, text| {
        recase(rt, text, str::make_ascii_uppercase, |text| recase_latin(text, 0xe0, 0xc0).to_ascii_uppercase())
    }),
    unary("toLowerANSI", STRING, |rt, text| {
        recase(rt, text, str::make_ascii_lowercase, |text| recase_latin(text, 0xc0, 0xe0).to_ascii_lowercase())
    }),
    unary("trim", STRING, |rt, text| trim(rt, text, " \t\r\n", 0)),
    binary(STRING, "trim", ARRAY, |rt, text, list| {
        let [unwanted, side] = rt.heap.arguments(list, 2)?;
        trim(rt, text, &rt.heap.text(unwanted)?.clone(), side.index()?)
    }),
    unary("toArray", STRING, |rt, text| {
        let codes = rt.heap.text(text)?.chars().map(|character| u32::from(character).into()).collect();
        rt.heap.adopt_array(codes)
    }),
    unary("toString", ARRAY, |rt, codes| {
        build(rt, |heap, out| {
            for code in heap.items(codes)? {
                out.extend(char::from_u32(code.index()? as u32).filter(|character| *character != '\0'));
            }
            heap.pay(heap.items(codes)?.len())
        })
    }),
    unary("parseNumber", BOOL, |_, truth| Ok(u32::from(truth.boolean()?).into())),
    unary("parseNumber", STRING, |rt, text| {
        rt.heap.pay_text(rt.heap.text(text)?.len())?;
        rt.count_steps(rt.heap.text(text)?.len().min(LONGEST_NUMBER) as u64)?;
        Ok(leading_number(rt.heap.text(text)?).into())
    }),
    binary(NUMBER, "toFixed", NUMBER, |rt, number, decimals| {
        rt.count_steps(steps::FIXED_NUMBER)?;
        build(rt, |_, out| {
            write_fixed(out, number.number()?, decimals.index()?.clamp(0, 20) as u8);
            Ok(())
        })
    }),
    unary("toFixed", NUMBER, |rt, decimals| {
        rt.heap.decimals = u8::try_from(decimals.index()?.min(20)).ok();
        Ok(Value::NIL)
    }),
    nular("endl", |rt| rt.heap.new_string("\r\n")),
];

/// What a command's lengths and positions count.
#[derive(Clone, Copy)]
pub enum TextUnit {
    Byte,
    Character,
}

impl TextUnit {
    /// Uses up a `forceUnicode 1`, so every command that the game lets it affect must call this.
    pub fn take(rt: &mut Runtime) -> Self {
        match rt.fiber.unicode {
            Unicode::None => return Self::Byte,
            Unicode::Next => rt.fiber.unicode = Unicode::None,
            Unicode::All => {}
        }
        Self::Character
    }

    pub fn count(self, heap: &mut Heap, text: &str) -> Outcome<usize> {
        match self {
            Self::Byte => Ok(text.len()),
            Self::Character => heap.pay_text(text.len()).map(|()| text.chars().count()),
        }
    }

    /// The byte at a position, or the end.
    pub fn offset(self, text: &str, position: usize) -> usize {
        match self {
            Self::Byte => position.min(text.len()),
            Self::Character => text.char_indices().nth(position).map_or(text.len(), |(offset, _)| offset),
        }
    }
}

/// Makes a string in the runtime's buffer, so that a short one allocates nothing.
#[inline]
pub fn build(rt: &mut Runtime, fill: impl FnOnce(&mut Heap, &mut String) -> Outcome<()>) -> Outcome {
    let made = fill(&mut rt.heap, &mut rt.scratch).and_then(|()| rt.heap.copy_string(&rt.scratch));
    rt.scratch.clear();
    made
}

pub fn format(heap: &mut Heap, out: &mut String, list: Value) -> Outcome<()> {
    let [template] = heap.arguments(list, 1)?;
    let template = heap.text(template)?.clone();
    heap.pay_text(template.len())?;
    let mut rest = template.as_str();
    while let Some(percent) = rest.bytes().position(|byte| byte == b'%') {
        append(out, &rest[..percent]);
        rest = &rest[percent + 1..];
        let (mut digits, mut position) = (0, 0_u64);
        while let Some(digit @ b'0'..=b'9') = rest.as_bytes().get(digits) {
            (digits, position) = (digits + 1, (position * 10 + u64::from(digit - b'0')).min(u32::MAX.into()));
        }
        if digits == 0 {
            // `%%` is a percent sign, and the game drops one that stands alone.
            if let Some(after) = rest.strip_prefix('%') {
                out.push('%');
                rest = after;
            }
        } else if let Some(value) = heap.items(list)?.get(position as usize) {
            heap.write(out, *value, Quotes::Nested)?;
        }
        rest = &rest[digits..];
    }
    append(out, rest);
    Ok(())
}

fn find(rt: &mut Runtime, text: Value, wanted: Value, start: usize) -> Outcome<Option<usize>> {
    let (unit, text) = (TextUnit::take(rt), rt.heap.text(text)?.clone());
    rt.heap.pay_text(text.len() + rt.heap.text(wanted)?.len())?;
    let start = text.ceil_char_boundary(unit.offset(&text, start));
    let found = text[start..].find(rt.heap.text(wanted)?.as_str());
    found.map(|offset| unit.count(&mut rt.heap, &text[..start + offset])).transpose()
}

/// Here -1 is the place after the last character.
fn insert(rt: &mut Runtime, text: Value, list: Value) -> Outcome {
    let ([index, addition], unit, text) =
        (rt.heap.arguments(list, 2)?, TextUnit::take(rt), rt.heap.text(text)?.clone());
    let position = super::arrays::from_end(index.index()?, unit.count(&mut rt.heap, &text)? + 1).unwrap_or(0);
    let (before, after) = text.split_at(text.floor_char_boundary(unit.offset(&text, position)));
    rt.heap.new_string([before, rt.heap.text(addition)?, after].concat())
}

/// `side` is 1 for the left alone, and 2 for the right.
fn trim(rt: &mut Runtime, text: Value, unwanted: &str, side: i64) -> Outcome {
    TextUnit::take(rt);
    let text = rt.heap.text(text)?.clone();
    rt.heap.pay_text(text.len().saturating_mul(unwanted.len().div_ceil(8)))?;
    let is_unwanted = |character| unwanted.contains(character);
    let text = if side == 2 { &text } else { text.trim_start_matches(is_unwanted) };
    rt.heap.copy_string(if side == 1 { text } else { text.trim_end_matches(is_unwanted) })
}

/// Moves the accented letters of ISO 8859-1 from one case's block to the other's. × and ÷ lie among them.
fn recase_latin(text: &str, from: u8, to: u8) -> String {
    let moved = |character| match u8::try_from(character).map(|code| code.wrapping_sub(from)) {
        Ok(place @ (0..=22 | 24..=30)) => char::from(to + place),
        _ => character,
    };
    text.chars().map(moved).collect()
}

/// Each character of `delimiters` splits, and empty pieces are dropped. With none, every character is a piece.
fn split(rt: &mut Runtime, text: Value, delimiters: Value) -> Outcome {
    TextUnit::take(rt);
    let (text, delimiters) = (rt.heap.text(text)?.clone(), rt.heap.text(delimiters)?.clone());
    rt.heap.pay_text(text.len().saturating_mul(delimiters.len().div_ceil(8)))?;
    let pieces = rt.heap.new_array(&[]).array()?;
    let mut add = |piece: &str| {
        if !piece.is_empty() {
            let piece = attempt!(rt.heap.copy_string(piece));
            attempt!(rt.heap.check_growth(pieces, 1));
            rt.heap[pieces].push(piece);
            attempt!(rt.heap.pay(1));
        }
        rt.heap.check_room()
    };
    let (text, mut start) = (text.as_str(), 0);
    if let [delimiter] = *delimiters.as_bytes() {
        // One byte is never part of a longer character, so nothing needs decoding.
        let (bytes, mut at) = (text.as_bytes(), 0);
        while at < bytes.len() {
            if bytes[at] == delimiter {
                add(&text[start..at])?;
                start = at + 1;
            }
            at += 1;
        }
    } else {
        for (at, character) in text.char_indices() {
            let end = at + character.len_utf8();
            if delimiters.is_empty() || delimiters.chars().any(|delimiter| delimiter == character) {
                add(&text[start..if delimiters.is_empty() { end } else { at }])?;
                start = end;
            }
        }
    }
    add(&text[start..])?;
    rt.count_steps(steps::MADE_VALUE * rt.heap[pieces].len() as u64)?;
    Ok(pieces.into())
}

fn recase(rt: &mut Runtime, text: Value, ascii: fn(&mut str), unicode: fn(&str) -> String) -> Outcome {
    let text = rt.heap.text(text)?;
    if text.is_ascii() {
        rt.scratch.push_str(text);
        ascii(&mut rt.scratch);
        return build(rt, |_, _| Ok(()));
    }
    let changed = unicode(text);
    rt.count_steps(changed.len() as u64 / 2)?;
    rt.heap.new_string(changed)
}

/// The longest start of `text` that is a number, or 0.
fn leading_number(text: &str) -> f32 {
    let text = text.trim_ascii_start();
    let length =
        text.bytes().take(LONGEST_NUMBER).take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}
