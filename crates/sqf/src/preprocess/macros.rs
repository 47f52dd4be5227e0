//! Macro expansion. Unlike in C, arguments are expanded before `#` and `##` apply, and no result is scanned twice.

use std::ops::Range;
use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::comments::{HIDDEN, HIDDEN_BREAK, is_blank, single_quoted};
use super::{Done, Output, Preprocessor, is_name_byte, split_name};
use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};

/// Searching this many takes no longer than reading the word.
const FEW_PARAMETERS: usize = 16;

pub struct Macro {
    pub name: EcoString,
    pub parameters: Option<Vec<EcoString>>,
    pub body: EcoString,
    /// Whether it is one of ours, and not the project's.
    pub is_assumed: bool,
}

impl Macro {
    /// From what follows `#define`.
    pub fn parse(text: &str, at: Span) -> Done<Self> {
        let (name, mut body) = split_name(text);
        if name.is_empty() {
            return Err(Diagnostic::error(at, "#define needs a name"));
        }
        let mut parameters = None;
        if let Some(rest) = body.strip_prefix('(') {
            let list;
            (list, body) =
                rest.split_once(')').ok_or_else(|| Diagnostic::error(at, "Missing `)` after the parameters"))?;
            let names = list.split(',').map(|name| name.trim_matches(is_blank)).filter(|name| !name.is_empty());
            parameters = Some(names.map(EcoString::from).collect());
        }
        Ok(Self { name: name.into(), parameters, body: body.trim_matches(is_blank).into(), is_assumed: false })
    }
}

/// Text to expand, and what it stands for.
#[derive(Clone, Copy)]
pub struct Text<'t> {
    pub text: &'t str,
    pub origin: Span,
    /// Whether `text` is `origin` itself, and not the body of a macro used there.
    pub is_typed: bool,
    arguments: &'t [(&'t str, Output)],
}

impl<'t> Text<'t> {
    pub fn typed(whole: &'t str, file: FileId, range: Range<usize>) -> Self {
        Self { text: &whole[range.clone()], origin: Span::new(file, range), is_typed: true, arguments: &[] }
    }

    pub fn generated(text: &'t str, origin: Span, arguments: &'t [(&'t str, Output)]) -> Self {
        Self { text, origin, is_typed: false, arguments }
    }

    pub fn slice(self, range: Range<usize>) -> Self {
        let start = self.origin.start as usize;
        let origin = if self.is_typed {
            Span::new(self.origin.file, start + range.start..start + range.end)
        } else {
            self.origin
        };
        Self { text: &self.text[range], origin, ..self }
    }

    fn argument(self, name: &str) -> Option<&'t Output> {
        self.arguments.iter().find(|(parameter, _)| *parameter == name).map(|(_, value)| value)
    }

    pub fn copy_to(self, out: &mut Output) {
        if self.text.is_empty() {
            return;
        }
        if self.is_typed {
            out.map.push_copied(out.text.len(), self.origin);
        } else {
            out.map.push_generated(out.text.len(), self.origin);
        }
        out.text.push_str(self.text);
    }
}

enum Meaning<'t> {
    Argument(&'t Output),
    Macro(Rc<Macro>),
    BuiltIn(EcoString),
    /// Likely a macro of a missing header.
    Unknown,
}

impl Preprocessor<'_> {
    pub(super) fn expand(&mut self, input: Text, out: &mut Output) -> Done {
        let bytes = input.text.as_bytes();
        // Everything from `copied` to `at` is still to be written as it stands.
        let (mut copied, mut at, mut single_quotes_end) = (0, 0, 0);
        while let Some(&byte) = bytes.get(at) {
            if !is_name_byte(byte) && !matches!(byte, b'#' | b'"' | b'\'' | HIDDEN | HIDDEN_BREAK) {
                at += 1;
                continue;
            }
            let is_quoting = byte == b'#' && !input.is_typed;
            let (name, _) = if is_quoting || is_name_byte(byte) {
                split_name(&input.text[at + usize::from(is_quoting)..])
            } else {
                ("", "")
            };
            let meaning = self.meaning(input, at + usize::from(is_quoting), name, at < single_quotes_end);
            // In a macro the game quotes any word, and not only a parameter.
            let is_word =
                is_quoting && at >= single_quotes_end && name.starts_with(|it: char| it.is_ascii_alphabetic());
            if let Some(meaning) = meaning.or_else(|| is_word.then(|| Meaning::BuiltIn(name.into()))) {
                let quote = Text { text: if is_quoting { "\"" } else { "" }, ..input };
                input.slice(copied..at).copy_to(out);
                quote.copy_to(out);
                at = self.replace(input, at + usize::from(is_quoting), name, meaning, out)?;
                quote.copy_to(out);
                copied = at;
            } else if byte == HIDDEN || byte == HIDDEN_BREAK || bytes[at..].starts_with(b"##") {
                input.slice(copied..at).copy_to(out);
                if byte == HIDDEN_BREAK {
                    Text { text: "\n", ..input.slice(at..at + 1) }.copy_to(out);
                }
                at += if byte == b'#' { 2 } else { 1 + bytes[at + 1..].iter().take_while(|b| **b == HIDDEN).count() };
                copied = at;
            } else if byte == b'"' {
                // Macros are expanded between single quotes, and a lone `"` there opens nothing.
                let end = if at < single_quotes_end { single_quotes_end } else { bytes.len() };
                let inside = bytes[at + 1..end].iter().position(|byte| matches!(*byte, b'"'));
                let inside = inside.unwrap_or(if at < single_quotes_end { 0 } else { end - at - 1 });
                at = self.copy_string(input, &mut copied, at..(at + inside + 2).min(end), out);
            } else {
                if byte == b'\'' && at >= single_quotes_end {
                    single_quotes_end = at + single_quoted(&bytes[at..]).unwrap_or(0);
                }
                at += if is_quoting { 1 } else { name.len().max(1) };
            }
        }
        input.slice(copied..bytes.len()).copy_to(out);
        self.spend(16 + bytes.len(), out, input.origin)
    }

    /// Passes over a string, leaving out only its line continuations. Gives its end.
    fn copy_string(&self, input: Text, copied: &mut usize, string: Range<usize>, out: &mut Output) -> usize {
        for at in string.clone().filter(|at| input.text.as_bytes()[*at] == HIDDEN) {
            input.slice(*copied..at).copy_to(out);
            *copied = at + 1;
        }
        string.end
    }

    /// What the name at `at` stands for, if anything.
    fn meaning<'t>(&self, input: Text<'t>, at: usize, name: &str, in_string: bool) -> Option<Meaning<'t>> {
        let has_arguments = input.text.as_bytes().get(at + name.len()) == Some(&b'(');
        // Most files define no macro, and then few of their words could be one.
        let is_plain = input.is_typed && self.macros.is_empty() && !self.lacks_header && !has_arguments;
        if name.is_empty() || (is_plain && !name.starts_with("__")) {
            return None;
        }
        if let Some(value) = input.argument(name) {
            return Some(Meaning::Argument(value));
        }
        let may_assume = !in_string || self.assumes_cba;
        let assumed = || may_assume.then(|| self.assumed(name, has_arguments)).flatten();
        if let Some(found) = self.macros.get(name).cloned().or_else(assumed) {
            let is_usable = (found.parameters.is_none() || has_arguments)
                && !self.expanding.iter().any(|outer| Rc::ptr_eq(outer, &found));
            return is_usable.then_some(Meaning::Macro(found));
        }
        if let Some(text) = self.built_in(name, input.slice(at..at + name.len()).origin) {
            return Some(Meaning::BuiltIn(text));
        }
        (!in_string && self.is_unknown_macro(&input.text[..at], name, &input.text[at + name.len()..]))
            .then_some(Meaning::Unknown)
    }

    /// Writes what the name at `at` stands for, and gives the position after its use.
    fn replace(&mut self, input: Text, at: usize, name: &str, meaning: Meaning, out: &mut Output) -> Done<usize> {
        let after = at + name.len();
        let origin = input.slice(at..after).origin;
        let found = match meaning {
            Meaning::Macro(found) => found,
            Meaning::Unknown => return self.replace_unknown(input, at, name, out),
            Meaning::Argument(value) => {
                out.map.push_map(out.text.len(), &value.map);
                out.text.push_str(&value.text);
                return self.spend(value.text.len() + value.map.bytes(), out, origin).map(|()| after);
            }
            Meaning::BuiltIn(text) => {
                Text::generated(&text, origin, &[]).copy_to(out);
                match name {
                    "__COUNTER__" => self.counter += 1,
                    "__COUNTER_RESET__" => self.counter = 0,
                    _ => {}
                }
                return self.spend(16, out, origin).map(|()| after);
            }
        };
        if found.is_assumed {
            self.note_assumed(name, origin);
        }
        let (mut ranges, mut end) = (Vec::new(), after);
        if let Some(parameters) = &found.parameters {
            (ranges, end) = argument_ranges(input, after, name, origin)?;
            let wanted = parameters.len();
            if found.is_assumed && parameters == &["REST"] {
                ranges.truncate(1);
                ranges[0].end = end - 1;
            }
            if ranges.len() != wanted.max(1) {
                let noun = if wanted == 1 { "argument" } else { "arguments" };
                let message = eco_format!("The macro {name} takes {wanted} {noun}, and was given {}", ranges.len());
                let hint = "The game leaves the whole use out. A comma inside `[ ]` or `{ }` also separates arguments.";
                self.warnings.push(Diagnostic::warning(origin, message).with_hint(hint));
                return self.spend(1024, out, origin).map(|()| end);
            }
            // Each word of the body is looked for among the parameters.
            let searches = (wanted.saturating_sub(FEW_PARAMETERS) / 2).saturating_mul(found.body.len());
            self.spend(searches.min(self.allowance + 1), out, origin)?;
        }
        self.nested(origin, |this| {
            let mut arguments = Vec::new();
            for (parameter, range) in found.parameters.iter().flatten().zip(ranges) {
                let mut value = Output::new(origin);
                this.expand(input.slice(range), &mut value)?;
                arguments.push((parameter.as_str(), value));
            }
            this.expanding.push(Rc::clone(&found));
            let done = this.expand(Text::generated(&found.body, origin, &arguments), out);
            this.expanding.pop();
            done
        })?;
        Ok(end)
    }
}

/// The arguments in the brackets at `open`, and the position after them. Only round brackets shield a comma.
pub fn argument_ranges(input: Text, open: usize, name: &str, at: Span) -> Done<(Vec<Range<usize>>, usize)> {
    let (mut ranges, mut start, mut depth, mut in_string) = (Vec::new(), open + 1, 0, false);
    for (position, byte) in input.text.bytes().enumerate().skip(start) {
        match byte {
            b'"' => in_string = !in_string,
            _ if in_string => {}
            b'(' => depth += 1,
            b')' if depth > 0 => depth -= 1,
            b',' | b')' if depth == 0 => {
                ranges.push(start..position);
                start = position + 1;
                if byte == b')' {
                    return Ok((ranges, start));
                }
            }
            _ => {}
        }
    }
    Err(Diagnostic::error(at, eco_format!("Missing `)` after the arguments of the macro {name}")))
}
