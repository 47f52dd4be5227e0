//! An SQS file, compiled a line at a time. A line's first character says what it is.

use std::ops::Range;

use ecow::EcoString;
use rustc_hash::FxHashMap;

use tickscope_base::diagnostic::Diagnostic;
use tickscope_base::source::{FileId, Span};
use tickscope_sqf::source_map::SourceMap;
use tickscope_sqf::{Marker, Runtime, Value};

/// Later errors would only bury the first ones.
const MOST_ERRORS: usize = 20;

#[derive(Default)]
pub struct Program {
    /// Without comments and labels.
    pub lines: Vec<Line>,
    /// The line after each label, by its name in lower case.
    labels: FxHashMap<EcoString, usize>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub kind: LineKind,
    pub code: Value,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum LineKind {
    Statements,
    /// `? condition : statements`
    Conditional(Value),
    /// `~seconds`
    Delay,
    /// `&time`
    UntilTime,
    /// `@condition`
    UntilTrue,
}

impl Program {
    /// Reports what is wrong with the file, if anything is.
    pub fn compile(runtime: &mut Runtime, file: FileId) -> Option<Self> {
        let source = runtime.sources.get(file).clone();
        let (mut program, mut failures, mut start) = (Self::default(), 0, 0);
        for raw in source.text.split_inclusive('\n') {
            let (text, first) = (raw.trim_ascii(), start + raw.len() - raw.trim_ascii_start().len());
            start += raw.len();
            if let Some(label) = text.strip_prefix('#') {
                program.labels.entry(label_key(label)).or_insert(program.lines.len());
            } else if !text.is_empty() && !text.starts_with(';') {
                match compile_line(runtime, text, Span::new(file, first..first + text.len())) {
                    Ok(line) => program.lines.push(line),
                    Err(error) if failures < MOST_ERRORS => {
                        runtime.diagnostics.add(error);
                        failures += 1;
                    }
                    Err(_) => break,
                }
            }
        }
        (failures == 0).then_some(program)
    }

    /// The topmost label of that name, in any letter case.
    pub fn label(&self, name: &str) -> Option<usize> {
        self.labels.get(&label_key(name)).copied()
    }

    pub fn mark(&self, marker: &mut Marker) {
        self.mark_from(0, marker);
    }

    /// The lines that may run from this one on. A `goto` may lead back to any label.
    pub fn mark_from(&self, line: usize, marker: &mut Marker) {
        for line in self.lines.iter().skip(self.labels.values().fold(line, |first, label| first.min(*label))) {
            marker.mark(line.code);
            if let LineKind::Conditional(condition) = line.kind {
                marker.mark(condition);
            }
        }
    }
}

fn label_key(name: &str) -> EcoString {
    EcoString::from(name.trim()).to_ascii_lowercase()
}

fn compile_line(runtime: &mut Runtime, text: &str, span: Span) -> Result<Line, Diagnostic> {
    let mut compile = |range: Range<usize>| {
        let origin = Span { start: span.start + range.start as u32, end: span.start + range.end as u32, ..span };
        runtime
            .compile(&text[range].into(), &SourceMap::copied(origin))
            .map_err(|mut errors| explained(errors.remove(0), text))
    };
    let (kind, start) = match text.as_bytes()[0] {
        b'~' => (LineKind::Delay, 1),
        b'&' => (LineKind::UntilTime, 1),
        b'@' => (LineKind::UntilTrue, 1),
        b'?' => {
            let colon = outer_colon(text).ok_or_else(|| Diagnostic::error(span, "Missing `:` after the condition"))?;
            (LineKind::Conditional(compile(1..colon)?), colon + 1)
        }
        _ => (LineKind::Statements, 0),
    };
    Ok(Line { kind, code: compile(start..text.len())?, span })
}

/// Adds the rule of SQS that the line most likely broke.
fn explained(error: Diagnostic, line: &str) -> Diagnostic {
    match error.hint {
        None if error.message.contains("to close this") => error.with_hint("In SQS a statement must fit on one line."),
        None if line.contains(';') => error.with_hint("In SQS `;` begins a comment only at the start of a line."),
        _ => error,
    }
}

/// The first `:` outside strings and brackets.
fn outer_colon(text: &str) -> Option<usize> {
    let (mut depth, mut quote) = (0_i32, None);
    text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) if open == byte => quote = None,
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth -= 1,
            _ => {}
        }
        byte == b':' && quote.is_none() && depth <= 0
    })
}
