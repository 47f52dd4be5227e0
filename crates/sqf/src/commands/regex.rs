//! Regular expressions. The game's are Boost's. Ours backtrack only for look-around, back-references and the like, and
//! then under a limit that the script pays for.

use ecow::{EcoString, eco_format};
use fancy_regex::{BytesMode, Error, Regex, RegexBuilder};

use super::strings::TextUnit;
use crate::command::{Command, binary};
use crate::data::check_length;
use crate::data::types::*;
use crate::{Fault, Outcome, Runtime, Value, steps};

/// Of a pattern, as [`weight`] counts it.
const MOST_WEIGHT: usize = 20_000;
const STEPS_PER_MATCH: u64 = 4;
/// The backtracking that a search starts with. The library does not say how much it used, so a search that runs out
/// is tried again with four times as much, and pays for all that it is allowed.
const FREE_BACKTRACKS: usize = 16;
/// For each part of a pattern that meets text beyond ASCII, where a class such as `\w` has hundreds of ranges.
const STEPS_PER_UNICODE_PART: u64 = 4_000;

type Captures<'t> = fancy_regex::Captures<'t, str>;

pub const COMMANDS: &[Command] = &[
    binary(STRING, "regexMatch", STRING, |rt, text, pattern| {
        TextUnit::take(rt);
        let mut search = Search::new(rt, text, pattern, true)?;
        let text = search.text.clone();
        Ok(search.first(rt, &text, 0)?.is_some().into())
    }),
    binary(STRING, "regexFind", ARRAY, find),
    binary(STRING, "regexReplace", ARRAY, replace),
];

struct Search {
    builder: RegexBuilder,
    regex: Regex,
    backtracks: usize,
    weight: u64,
    compile_steps: u64,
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
        let is_ascii = text.is_ascii() && pattern.is_ascii() && !pattern.contains(r"\x{");
        let compile_steps = steps::PATTERN + weight as u64 * if is_ascii { 16 } else { STEPS_PER_UNICODE_PART };
        rt.count_steps(compile_steps)?;
        let mut builder = RegexBuilder::new(pattern);
        builder.case_insensitive(flags.contains('i')).multi_line(true).crlf(true).dot_matches_new_line(true);
        builder.bytes_mode(if is_ascii { BytesMode::Ascii } else { BytesMode::Unicode });
        // Our own limits decide, as the library measures in bytes, which differ between wasm and native code.
        builder.backtrack_limit(FREE_BACKTRACKS).delegate_size_limit(1 << 30);
        if whole {
            // The pattern is parsed alone first, as the brackets around it could pair with stray ones inside.
            fancy_regex::Expr::parse_tree(pattern).map_err(unusable)?;
            builder.pattern(format!(r"\A(?:{pattern})\z"));
        }
        let regex = builder.build().map_err(unusable)?;
        let overrun =
            if pattern.trim_end_matches(['*', '+', ')']).contains(['*', '+', '{']) { weight as u64 } else { 0 };
        let (is_global, has_groups, weight) = (flags.contains('g'), !flags.contains('n'), weight as u64);
        Ok(Self {
            builder,
            regex,
            backtracks: FREE_BACKTRACKS,
            weight,
            compile_steps,
            text,
            is_global,
            has_groups,
            overrun,
        })
    }

    fn first<'t>(&mut self, rt: &mut Runtime, text: &'t str, start: usize) -> Outcome<Option<Captures<'t>>> {
        loop {
            if self.backtracks > FREE_BACKTRACKS {
                // After each backtrack, a repeat may read all the rest of the text.
                let reach = if self.overrun > 0 { (text.len() - start) as u64 / 16 } else { 0 };
                rt.count_steps(self.backtracks as u64 * (1 + self.weight / 4 + reach))?;
            }
            match self.regex.captures_from_pos(text, start) {
                Err(Error::RuntimeError(_)) => {
                    rt.count_steps(self.compile_steps)?;
                    self.backtracks *= 4;
                    self.regex = self.builder.backtrack_limit(self.backtracks).build().map_err(unusable)?;
                }
                outcome => return outcome.map_err(unusable),
            }
        }
    }

    fn each(
        &mut self,
        rt: &mut Runtime,
        mut start: usize,
        visit: &mut dyn FnMut(&mut Runtime, &Captures) -> Outcome<()>,
    ) -> Outcome<()> {
        let text = self.text.clone();
        while start <= text.len()
            && let Some(groups) = self.first(rt, &text, start)?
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
            start = whole.end() + if whole.range().is_empty() { skipped } else { 0 };
        }
        Ok(())
    }
}

fn unusable(error: Error) -> Fault {
    Fault::new(eco_format!("This pattern cannot be used: {error}"))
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
    let mut search = Search::new(rt, text, pattern, false)?;
    let start = unit.offset(&search.text, start.or(0_u32).index()?.max(0) as usize);
    let (mut matches, text, has_groups) = (Vec::new(), search.text.clone(), search.has_groups);
    search.each(rt, text.ceil_char_boundary(start), &mut |rt, groups| {
        let mut found = Vec::new();
        for group in groups.iter().take(if has_groups { usize::MAX } else { 1 }) {
            let position = group.map(|group| unit.count(&mut rt.heap, &text[..group.start()])).transpose()?;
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
    let (mut search, template) = (Search::new(rt, text, pattern, false)?, rt.heap.text(template)?.clone());
    let (mut out, mut copied, text) = (String::new(), 0, search.text.clone());
    search.each(rt, 0, &mut |rt, groups| {
        let whole = groups.get(0).map_or(0..0, |whole| whole.range());
        let before = &text[copied..whole.start.max(copied)];
        out.push_str(before);
        copied = whole.end;
        rt.heap.pay(template.len())?;
        expand(&mut out, &template, groups, before, &text[copied..])
    })?;
    out.push_str(&text[copied..]);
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
