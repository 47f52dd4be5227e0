//! Regular expressions. The game's are Boost's; ours never backtrack, so their work is known before they run.

use ecow::{EcoString, eco_format};
use regex_lite::{Captures, Regex, RegexBuilder};

use super::strings::TextUnit;
use crate::command::{Command, binary};
use crate::data::check_length;
use crate::data::types::*;
use crate::{Fault, Outcome, Runtime, Value, steps};

/// Of a pattern, as [`weight`] counts it.
const MOST_WEIGHT: usize = 20_000;
const STEPS_PER_MATCH: u64 = 4;

pub const COMMANDS: &[Command] = &[
    binary(STRING, "regexMatch", STRING, |rt, text, pattern| {
        TextUnit::take(rt);
        let search = Search::new(rt, text, pattern, true)?;
        Ok(search.regex.is_match(&search.text).into())
    }),
    binary(STRING, "regexFind", ARRAY, find),
    binary(STRING, "regexReplace", ARRAY, replace),
];

struct Search {
    regex: Regex,
    text: EcoString,
    is_global: bool,
    has_groups: bool,
    /// Work for each byte that a search may read beyond its match. Only a repeat with more after it can go far.
    overrun: u64,
}

impl Search {
    fn new(rt: &mut Runtime, text: Value, pattern: Value, whole: bool) -> Outcome<Self> {
        let (text, pattern) = (rt.heap.text(text)?.clone(), rt.heap.text(pattern)?.clone());
        let (pattern, flags) = pattern
            .rsplit_once('/')
            .filter(|(before, flags)| !before.ends_with('\\') && flags.bytes().all(|flag| b"gino".contains(&flag)))
            .unwrap_or((&pattern, "gi"));
        let weight = weight(pattern);
        if weight > MOST_WEIGHT {
            return Err(Fault::limit(eco_format!("This pattern is larger than the limit of {MOST_WEIGHT} parts")));
        }
        rt.heap.pay(flags.len() + 8 * weight + text.len().saturating_mul(weight.div_ceil(4)))?;
        rt.count_steps(steps::PATTERN + text.len() as u64 * (8 + weight as u64) / 4)?;
        let compile = |pattern: &str| {
            let mut builder = RegexBuilder::new(pattern);
            builder.case_insensitive(flags.contains('i')).multi_line(true).crlf(true).dot_matches_new_line(true);
            builder.build().map_err(|error| {
                Fault::new(eco_format!("This pattern cannot be used: {error}"))
                    .with_hint("Look-around and back-references work in the game, but not here.")
            })
        };
        // The pattern is tried alone first, as the brackets around it could pair with stray ones inside.
        let mut regex = compile(pattern)?;
        if whole {
            regex = compile(&eco_format!(r"\A(?:{pattern})\z"))?;
        }
        let overrun =
            if pattern.trim_end_matches(['*', '+', ')']).contains(['*', '+', '{']) { weight as u64 } else { 0 };
        Ok(Self { regex, text, is_global: flags.contains('g'), has_groups: !flags.contains('n'), overrun })
    }

    fn each(
        &self,
        rt: &mut Runtime,
        mut start: usize,
        visit: &mut dyn FnMut(&mut Runtime, &Captures) -> Outcome<()>,
    ) -> Outcome<()> {
        while start <= self.text.len()
            && let Some(groups) = self.regex.captures_at(&self.text, start)
            && let Some(whole) = groups.get(0)
        {
            rt.heap.pay(groups.len())?;
            visit(rt, &groups)?;
            if !self.is_global {
                break;
            }
            // This bounds the real work in the worst case. It takes no virtual time, since it is seldom done.
            rt.count_steps(STEPS_PER_MATCH + (self.text.len() - whole.end()) as u64 * self.overrun * 2 / 3)?;
            let skipped = self.text[whole.end()..].chars().next().map_or(1, char::len_utf8);
            start = whole.end() + if whole.is_empty() { skipped } else { 0 };
        }
        Ok(())
    }
}

/// About how many states a pattern has with its counted repeats written out, and more for many groups.
fn weight(pattern: &str) -> usize {
    let (mut outer, mut total, mut last, mut groups) = (Vec::new(), 1_usize, 1, 0);
    let (mut bytes, mut in_class) = (pattern.bytes(), false);
    while total <= MOST_WEIGHT
        && let Some(byte) = bytes.next()
    {
        total += 1;
        last = match byte {
            b'\\' => bytes.next().map_or(0, |_| 1),
            b'[' | b']' => {
                in_class = byte == b'[';
                1
            }
            _ if in_class => 1,
            b'(' => {
                outer.push(total);
                groups += 1;
                1
            }
            b')' => total - outer.pop().unwrap_or(0),
            b'{' => {
                let bounds = bytes.clone().take_while(|byte| byte.is_ascii_digit() || b", ".contains(byte));
                let (mut most, mut bound) = (1, 0);
                for byte in bounds.filter(|byte| *byte != b' ') {
                    bound = if byte == b',' { 0 } else { (bound * 10 + usize::from(byte - b'0')).min(MOST_WEIGHT) };
                    most = bound.max(most);
                }
                total += last * (most - 1);
                last * most
            }
            b'0'..=b'9' | b',' | b' ' | b'}' | b'?' | b'*' | b'+' => last,
            _ => 1,
        };
    }
    total.saturating_mul(1 + groups / 8)
}

/// For each match, the text and position of the whole and of each group.
fn find(rt: &mut Runtime, text: Value, list: Value) -> Outcome {
    let ([pattern, start], unit) = (rt.heap.arguments(list, 1)?, TextUnit::take(rt));
    let search = Search::new(rt, text, pattern, false)?;
    let start = unit.offset(&search.text, start.or(0_u32).index()?.max(0) as usize);
    let mut matches = Vec::new();
    search.each(rt, search.text.ceil_char_boundary(start), &mut |rt, groups| {
        let mut found = Vec::new();
        for group in groups.iter().take(if search.has_groups { usize::MAX } else { 1 }) {
            let position = group.map(|group| unit.count(&mut rt.heap, &search.text[..group.start()])).transpose()?;
            let text = rt.heap.new_string(group.map_or("", |group| group.as_str()))?;
            found.push(rt.heap.new_array(&[text, position.into()]));
        }
        matches.push(rt.heap.adopt_array(found)?);
        Ok(())
    })?;
    rt.heap.adopt_array(matches)
}

fn replace(rt: &mut Runtime, text: Value, list: Value) -> Outcome {
    TextUnit::take(rt);
    let [pattern, template] = rt.heap.arguments(list, 2)?;
    let (search, template) = (Search::new(rt, text, pattern, false)?, rt.heap.text(template)?.clone());
    let (mut out, mut copied) = (String::new(), 0);
    search.each(rt, 0, &mut |rt, groups| {
        let whole = groups.get(0).map_or(0..0, |whole| whole.range());
        let before = &search.text[copied..whole.start];
        out.push_str(before);
        copied = whole.end;
        rt.heap.pay(template.len())?;
        expand(&mut out, &template, groups, before, &search.text[copied..])
    })?;
    out.push_str(&search.text[copied..]);
    rt.heap.new_string(out)
}

/// Writes a replacement in Perl's format.
fn expand(out: &mut String, mut template: &str, groups: &Captures, before: &str, after: &str) -> Outcome<()> {
    let group = |name: &str| {
        name.parse().map_or_else(|_| groups.name(name), |number| groups.get(number)).map_or("", |group| group.as_str())
    };
    // Whether to write capitals: until `\E`, and for the next character alone.
    let (mut upper, mut next_upper) = (None, None);
    while let Some(first) = template.chars().next() {
        let (piece, length) = match template.as_bytes() {
            [b'$', b'&', ..] => (group("0"), 2),
            [b'$', b'`', ..] => (before, 2),
            [b'$', b'\'', ..] => (after, 2),
            [b'$', b'$', ..] => ("$", 2),
            [b'$', b'0'..=b'9', more @ ..] => {
                let end = 2 + more.iter().take_while(|byte| byte.is_ascii_digit()).count();
                (group(&template[1..end]), end)
            }
            [b'$', b'{', ..] | [b'$', b'+', b'{', ..] => {
                let name = template.split_once('{').map_or("", |(_, rest)| rest.split('}').next().unwrap_or(rest));
                (group(name), template.find('}').map_or(template.len(), |end| end + 1))
            }
            [b'\\', b'1'..=b'9', ..] => (group(&template[1..2]), 2),
            [b'\\', b'n', ..] => ("\n", 2),
            [b'\\', b'r', ..] => ("\r", 2),
            [b'\\', b't', ..] => ("\t", 2),
            [b'\\', case @ (b'L' | b'U' | b'E'), ..] => {
                upper = (*case != b'E').then_some(*case == b'U');
                ("", 2)
            }
            [b'\\', case @ (b'l' | b'u'), ..] => {
                next_upper = Some(*case == b'u');
                ("", 2)
            }
            [b'\\', 0..128, ..] => (&template[1..2], 2),
            _ => (&template[..first.len_utf8()], first.len_utf8()),
        };
        out.extend(piece.chars().map(|character| match next_upper.take().or(upper) {
            Some(true) => character.to_ascii_uppercase(),
            Some(false) => character.to_ascii_lowercase(),
            None => character,
        }));
        check_length(out.len())?;
        template = &template[length..];
    }
    Ok(())
}
