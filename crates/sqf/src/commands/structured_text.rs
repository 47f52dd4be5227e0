//! Structured text. Nothing draws it, so only its words and line breaks are kept.

use super::strings::{build, format};
use crate::command::{Command, binary, nular, unary};
use crate::data::Quotes;
use crate::data::types::*;
use crate::{Outcome, Runtime, Type, Value};

const ENTITIES: [(&str, char); 6] =
    [("&lt;", '<'), ("&gt;", '>'), ("&amp;", '&'), ("&quot;", '"'), ("&apos;", '\''), ("&#160;", '\u{a0}')];

pub const COMMANDS: &[Command] = &[
    unary("text", STRING.or(TEXT), |_, words| Ok(as_text(words))),
    nular("lineBreak", |rt| rt.heap.new_string("\n").map(as_text)),
    unary("image", STRING, |rt, _| rt.heap.new_string("").map(as_text)),
    binary(STRING.or(TEXT), "setAttributes", ARRAY, |_, words, _| Ok(as_text(words))),
    unary("formatText", ARRAY, |rt, list| build(rt, |heap, out| format(heap, out, list)).map(as_text)),
    unary("composeText", ARRAY, |rt, parts| {
        let composed = build(rt, |heap, out| {
            let parts = parts.array()?;
            heap.pay(heap[parts].len())?;
            (0..heap[parts].len()).try_for_each(|index| heap.write(out, heap[parts][index], Quotes::Nested))
        });
        composed.map(as_text)
    }),
    unary("parseText", STRING, parse),
];

fn as_text(words: Value) -> Value {
    words.unnamed().retyped(Type::Text)
}

fn parse(rt: &mut Runtime, markup: Value) -> Outcome {
    let words = build(rt, |heap, out| {
        heap.pay(heap.text(markup)?.len())?;
        let mut rest = heap.text(markup)?.as_str();
        while let Some((words, after)) = rest.split_once('<')
            && let Some((tag, after)) = after.split_once('>')
        {
            write_words(out, words);
            if tag.trim_end_matches(['/', ' ']).eq_ignore_ascii_case("br") {
                out.push('\n');
            }
            rest = after;
        }
        write_words(out, rest);
        Ok(())
    });
    words.map(as_text)
}

fn write_words(out: &mut String, mut words: &str) {
    while let Some(start) = words.find('&') {
        out.push_str(&words[..start]);
        let (entity, character) =
            ENTITIES.iter().find(|(name, _)| words[start..].starts_with(name)).unwrap_or(&("&", '&'));
        out.push(*character);
        words = &words[start + entity.len()..];
    }
    out.push_str(words);
}
