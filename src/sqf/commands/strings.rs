//! Strings. As in the game, lengths and positions count bytes of UTF-8.

use ecow::EcoString;

use super::arrays::window_of;
use crate::sqf::command::{Command, binary, nular, unary};
use crate::sqf::data::types::*;
use crate::sqf::data::{Heap, Quotes};
use crate::sqf::{Outcome, Runtime, Value};

pub const COMMANDS: &[Command] = &[
    unary("str", ANY, |rt, value| build(rt, |heap, out| heap.write(out, value, Quotes::Always))),
    unary("format", ARRAY, |rt, list| build(rt, |heap, out| format(heap, out, list))),
    unary("count", STRING, |rt, text| Ok(rt.heap.text(text)?.len().into())),
    binary(STRING, "+", STRING, |rt, left, right| {
        build(rt, |heap, out| [left, right].into_iter().try_for_each(|part| heap.write(out, part, Quotes::Nested)))
    }),
    binary(STRING, "select", ARRAY, |rt, text, window| {
        let text = rt.heap.text(text)?.clone();
        let range = window_of(&rt.heap, window, text.len())?;
        rt.heap.new_string(String::from_utf8_lossy(&text.as_bytes()[range]).as_ref())
    }),
    binary(STRING, "find", STRING, |rt, text, wanted| Ok(find(&mut rt.heap, text, wanted)?.into())),
    binary(STRING, "in", STRING, |rt, wanted, text| Ok(find(&mut rt.heap, text, wanted)?.is_some().into())),
    binary(STRING, "splitString", STRING, split),
    binary(ARRAY, "joinString", STRING, |rt, array, separator| {
        build(rt, |heap, out| {
            let (array, separator) = (array.array()?, heap.text(separator)?.clone());
            heap.pay(heap[array].len())?;
            (0..heap[array].len()).try_for_each(|index| {
                out.push_str(if index > 0 { &separator } else { "" });
                heap.write(out, heap[array][index], Quotes::Nested)
            })
        })
    }),
    unary("toUpper", STRING, |rt, text| recase(rt, text, EcoString::to_ascii_uppercase, str::to_uppercase)),
    unary("toLower", STRING, |rt, text| recase(rt, text, EcoString::to_ascii_lowercase, str::to_lowercase)),
    unary("toUpperANSI", STRING, |rt, text| rt.heap.new_string(rt.heap.text(text)?.to_ascii_uppercase())),
    unary("toLowerANSI", STRING, |rt, text| rt.heap.new_string(rt.heap.text(text)?.to_ascii_lowercase())),
    unary("trim", STRING, |rt, text| rt.heap.new_string(EcoString::from(rt.heap.text(text)?.trim_ascii()))),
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
        Ok(leading_number(rt.heap.text(text)?).into())
    }),
    binary(NUMBER, "toFixed", NUMBER, |rt, number, decimals| {
        rt.heap.new_string(ecow::eco_format!(
            "{:.*}",
            decimals.index()?.clamp(0, 20) as usize,
            f64::from(number.number()?)
        ))
    }),
    nular("endl", |rt| rt.heap.new_string("\r\n")),
];

/// Makes a string in the runtime's buffer, so that a short one allocates nothing.
#[inline]
fn build(rt: &mut Runtime, fill: impl FnOnce(&mut Heap, &mut String) -> Outcome<()>) -> Outcome {
    let made = fill(&mut rt.heap, &mut rt.scratch).and_then(|()| rt.heap.new_string(rt.scratch.as_str()));
    rt.scratch.clear();
    made
}

fn format(heap: &mut Heap, out: &mut String, list: Value) -> Outcome<()> {
    let [template] = heap.arguments(list, 1)?;
    let template = heap.text(template)?.clone();
    heap.pay_text(template.len())?;
    let mut rest = template.as_str();
    while let Some(percent) = rest.bytes().position(|byte| byte == b'%') {
        out.push_str(&rest[..percent]);
        rest = &rest[percent + 1..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            // `%%` is a percent sign, and the game drops one that stands alone.
            if let Some(after) = rest.strip_prefix('%') {
                out.push('%');
                rest = after;
            }
        } else if let Some(value) = heap.items(list)?.get(rest[..digits].parse().unwrap_or(usize::MAX)) {
            heap.write(out, *value, Quotes::Nested)?;
        }
        rest = &rest[digits..];
    }
    out.push_str(rest);
    Ok(())
}

fn find(heap: &mut Heap, text: Value, wanted: Value) -> Outcome<Option<usize>> {
    heap.pay_text(heap.text(text)?.len() + heap.text(wanted)?.len())?;
    Ok(heap.text(text)?.find(heap.text(wanted)?.as_str()))
}

/// Each character of `delimiters` splits, and empty pieces are dropped. With none, every character is a piece.
fn split(rt: &mut Runtime, text: Value, delimiters: Value) -> Outcome {
    let (text, delimiters) = (rt.heap.text(text)?.clone(), rt.heap.text(delimiters)?.clone());
    rt.heap.pay_text(text.len().saturating_mul(delimiters.len().div_ceil(8)))?;
    let pieces = rt.heap.new_array(&[]).array()?;
    let mut add = |piece: &str| {
        if !piece.is_empty() {
            let piece = rt.heap.new_string(piece)?;
            rt.heap.push(pieces, piece)?;
            rt.heap.pay(1)?;
        }
        rt.heap.check_room()
    };
    let mut start = 0;
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        if delimiters.is_empty() || delimiters.chars().any(|delimiter| delimiter == character) {
            add(&text[start..if delimiters.is_empty() { end } else { at }])?;
            start = end;
        }
    }
    add(&text[start..])?;
    Ok(pieces.into())
}

fn recase(rt: &mut Runtime, text: Value, ascii: fn(&EcoString) -> EcoString, unicode: fn(&str) -> String) -> Outcome {
    let text = rt.heap.text(text)?;
    let changed = if text.is_ascii() { ascii(text) } else { unicode(text).into() };
    rt.heap.new_string(changed)
}

/// The longest start of `text` that is a number, or 0.
fn leading_number(text: &str) -> f32 {
    let text = text.trim_ascii_start();
    let length = text.bytes().take(64).take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
    (1..=length).rev().find_map(|end| text[..end].parse().ok()).unwrap_or(0.0)
}
