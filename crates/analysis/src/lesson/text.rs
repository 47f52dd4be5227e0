//! A lesson's Markdown, as data. There are no links and no HTML: what is not in the subset is shown as it was typed.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use tickscope_model::scenario::{Position, ScenarioError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Paragraph(Vec<Inline>),
    List(Vec<Vec<Inline>>),
    Code(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inline {
    pub style: Style,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Code,
    Strong,
}

/// What follows the title's own section, in order.
const HEADINGS: [&str; 3] = ["## Task", "## Hint", "## Solution"];

/// The title, then the section under it and those under [`HEADINGS`].
pub(super) fn document(text: &str) -> Result<(String, [Vec<Block>; 4]), ScenarioError> {
    // Text that was copied from a web page has no-break spaces, after which `##` would not begin a heading.
    let text = &text.replace('\u{a0}', " ");
    let fault = |offset: usize, message: &str| {
        let line = text[..offset].matches('\n').count() as u32 + 1;
        ScenarioError { position: Some(Position { line, column: 1 }), ..ScenarioError::new(message) }
    };
    let misplaced = |offset, message: &str| {
        fault(offset, message).with_hint("the title is followed by `## Task`, `## Hint` and `## Solution`")
    };
    let mut parts = parts(text).into_iter().peekable();
    let first = parts.next().map_or(0..0, |part| part.range);
    let title = text[first.clone()].strip_prefix("# ");
    let title = title.ok_or_else(|| fault(first.start, "expected a title, as in `# Late sleeps`"))?;
    let mut heading = first.start;
    let mut sections: [Vec<Block>; 4] = Default::default();
    for (index, blocks) in sections.iter_mut().enumerate() {
        while let Some(Part { range, tag, content }) = parts.next_if(|part| !part.is_heading(text)) {
            let source = text[range.clone()].trim();
            match (tag, blocks.last_mut()) {
                (Some(Tag::CodeBlock(CodeBlockKind::Fenced(_))), _) if !source.ends_with(&source[..3]) => {
                    return Err(fault(range.start, "this code block is never closed"));
                }
                (Some(Tag::CodeBlock(_)), _) => blocks.push(Block::Code(content.trim_end_matches('\n').into())),
                (Some(Tag::Item), last) if source.starts_with(['-', '*', '+']) => match last {
                    Some(Block::List(items)) => items.push(inlines(&source[1..])),
                    _ => blocks.push(Block::List(vec![inlines(&source[1..])])),
                },
                _ => blocks.push(Block::Paragraph(inlines(source))),
            }
        }
        if blocks.is_empty() {
            return Err(fault(heading, "there is no text under this heading"));
        }
        match (parts.next().map(|part| part.range), HEADINGS.get(index)) {
            (None, None) => {}
            (Some(range), Some(expected)) if text[range.clone()].trim() == *expected => heading = range.start,
            (Some(range), Some(expected)) => {
                return Err(misplaced(range.start, &format!("expected the heading `{expected}`")));
            }
            (Some(range), None) => return Err(misplaced(range.start, "there is one heading too many")),
            (None, Some(expected)) => {
                return Err(misplaced(text.trim_end().len(), &format!("the heading `{expected}` is missing")));
            }
        }
    }
    Ok((title.trim().into(), sections))
}

/// A block that lies in no other, or an item of such a list.
struct Part<'a> {
    range: Range<usize>,
    tag: Option<Tag<'a>>,
    /// The text inside it, without markup.
    content: String,
}

impl Part<'_> {
    /// Text with a line of dashes under it is not one.
    fn is_heading(&self, text: &str) -> bool {
        matches!(self.tag, Some(Tag::Heading { .. })) && text[self.range.clone()].starts_with('#')
    }
}

fn parts(text: &str) -> Vec<Part<'_>> {
    let mut parts: Vec<Part> = Vec::new();
    for (event, range) in Parser::new(text).into_offset_iter() {
        match (event, parts.last_mut().filter(|part| range.start < part.range.end)) {
            (Event::Text(piece), Some(part)) => part.content.push_str(&piece),
            (Event::Start(Tag::List(_)) | Event::End(_), _) | (_, Some(_)) => {}
            (Event::Start(tag), None) => parts.push(Part { range, tag: Some(tag), content: String::new() }),
            (_, None) => parts.push(Part { range, tag: None, content: String::new() }),
        }
    }
    parts
}

/// Finds `` `code` `` and `**strong**`. The rest is copied from the source, since the underscores, stars and
/// backslashes of a script's names would otherwise be taken for markup.
pub(super) fn inlines(text: &str) -> Vec<Inline> {
    let text = text.trim().lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let (mut inlines, mut copied, mut style) = (Vec::new(), 0, Style::Plain);
    let mut push = |style, text: &str| inlines.extend((!text.is_empty()).then(|| Inline { style, text: text.into() }));
    for (event, range) in Parser::new(&text).into_offset_iter() {
        let has_stars = text[range.clone()].starts_with("**");
        let (mark, code, next) = match event {
            Event::Code(code) => (range, code, style),
            Event::Start(Tag::Strong) if has_stars => (range.start..range.start + 2, "".into(), Style::Strong),
            Event::End(TagEnd::Strong) if has_stars => (range.end - 2..range.end, "".into(), Style::Plain),
            _ => continue,
        };
        push(style, text.get(copied..mark.start).unwrap_or_default());
        push(Style::Code, &code);
        (copied, style) = (mark.end, next);
    }
    push(style, &text[copied..]);
    inlines
}
