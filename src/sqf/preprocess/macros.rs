//! Macro expansion. Unlike in C, arguments are expanded before `#` and `##` apply, and no result is scanned twice.

use std::ops::Range;
use std::rc::Rc;

use ecow::{EcoString, eco_format};

use super::comments::{HIDDEN, HIDDEN_BREAK, is_blank, single_quoted};
use super::{Done, Output, Preprocessor, is_name_byte, split_name};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

pub struct Macro {
    pub name: EcoString,
    parameters: Option<Vec<EcoString>>,
    body: EcoString,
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
        Ok(Self { name: name.into(), parameters, body: body.trim_matches(is_blank).into() })
    }
}

/// Text to expand, and what it stands for.
#[derive(Clone, Copy)]
pub struct Text<'t> {
    text: &'t str,
    origin: Span,
    /// Whether `text` is `origin` itself, and not the body of a macro used there.
    is_typed: bool,
    arguments: &'t [(&'t str, Output)],
}

impl<'t> Text<'t> {
    pub fn typed(whole: &'t str, file: FileId, range: Range<usize>) -> Self {
        Self { text: &whole[range.clone()], origin: Span::new(file, range), is_typed: true, arguments: &[] }
    }

    pub fn generated(text: &'t str, origin: Span, arguments: &'t [(&'t str, Output)]) -> Self {
        Self { text, origin, is_typed: false, arguments }
    }

    fn slice(self, range: Range<usize>) -> Self {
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

    fn copy_to(self, out: &mut Output) {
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

impl Preprocessor<'_> {
    pub(super) fn expand(&mut self, input: Text, out: &mut Output) -> Done {
        let bytes = input.text.as_bytes();
        // Everything from `copied` to `at` is still to be written as it stands.
        let (mut copied, mut at, mut single_quotes_end) = (0, 0, 0);
        while let Some(&byte) = bytes.get(at) {
            let is_quoting = byte == b'#' && !input.is_typed;
            let (name, _) = if is_quoting || is_name_byte(byte) {
                split_name(&input.text[at + usize::from(is_quoting)..])
            } else {
                ("", "")
            };
            if !name.is_empty() && self.is_replaced(input, at + usize::from(is_quoting), name) {
                let quote = Text { text: if is_quoting { "\"" } else { "" }, ..input };
                input.slice(copied..at).copy_to(out);
                quote.copy_to(out);
                at = self.replace(input, at + usize::from(is_quoting), name, out)?;
                quote.copy_to(out);
                copied = at;
            } else if byte == HIDDEN || byte == HIDDEN_BREAK || bytes[at..].starts_with(b"##") {
                input.slice(copied..at).copy_to(out);
                if byte == HIDDEN_BREAK {
                    Text { text: "\n", ..input.slice(at..at + 1) }.copy_to(out);
                }
                at += if byte == b'#' { 2 } else { 1 };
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

    fn is_replaced(&self, input: Text, at: usize, name: &str) -> bool {
        let is_usable = |found: &Rc<Macro>| {
            (found.parameters.is_none() || input.text[at + name.len()..].starts_with('('))
                && !self.expanding.iter().any(|outer| Rc::ptr_eq(outer, found))
        };
        input.argument(name).is_some()
            || self.macros.get(name).is_some_and(is_usable)
            || (name.starts_with("__") && self.built_in(name, input.slice(at..at).origin).is_some())
    }

    /// Writes what the name at `at` stands for, and gives the position after its use.
    fn replace(&mut self, input: Text, at: usize, name: &str, out: &mut Output) -> Done<usize> {
        let after = at + name.len();
        let origin = input.slice(at..after).origin;
        if let Some(value) = input.argument(name) {
            out.map.push_map(out.text.len(), &value.map);
            out.text.push_str(&value.text);
            self.spend(value.text.len() + value.map.bytes(), out, origin)?;
            return Ok(after);
        }
        let Some(found) = self.macros.get(name).cloned() else {
            Text::generated(&self.built_in(name, origin).unwrap_or_default(), origin, &[]).copy_to(out);
            match name {
                "__COUNTER__" => self.counter += 1,
                "__COUNTER_RESET__" => self.counter = 0,
                _ => {}
            }
            return self.spend(16, out, origin).map(|()| after);
        };
        let (ranges, end) = match &found.parameters {
            Some(parameters) => argument_ranges(input, after, name, parameters.len(), origin)?,
            None => (Vec::new(), after),
        };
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

    pub(super) fn built_in(&self, name: &str, at: Span) -> Option<EcoString> {
        let file = self.sources.get(at.file);
        let file_name = || file.path.rsplit(['/', '\\']).next().unwrap_or_default();
        Some(match name {
            "__LINE__" => eco_format!("{}", file.line_of(at.start)),
            "__FILE__" => eco_format!("\"{}\"", file.path.replace("/", "\\")),
            "__FILE_NAME__" => eco_format!("\"{}\"", file_name()),
            "__FILE_SHORT__" => {
                eco_format!("\"{}\"", file_name().rsplit_once('.').map_or(file_name(), |parts| parts.0))
            }
            "__COUNTER__" => eco_format!("{}", self.counter),
            "__COUNTER_RESET__" => EcoString::new(),
            "__ARMA__" | "__ARMA3__" => "1".into(),
            "__GAME_VER_MAJ__" => "2".into(),
            "__GAME_VER_MIN__" => "20".into(),
            _ => return None,
        })
    }
}

/// The arguments in the brackets at `open`, and the position after them. Only round brackets shield a comma.
fn argument_ranges(input: Text, open: usize, name: &str, wanted: usize, at: Span) -> Done<(Vec<Range<usize>>, usize)> {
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
                if byte == b',' {
                    continue;
                }
                if ranges.len() == wanted.max(1) {
                    return Ok((ranges, start));
                }
                let message = eco_format!("The macro {name} takes {wanted} arguments, and was given {}", ranges.len());
                return Err(
                    Diagnostic::error(at, message).with_hint("A comma inside `[ ]` or `{ }` also separates arguments.")
                );
            }
            _ => {}
        }
    }
    Err(Diagnostic::error(at, eco_format!("Missing `)` after the arguments of the macro {name}")))
}
