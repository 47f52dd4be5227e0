//! A lesson's Markdown, parsed to data. There are no links and no HTML: what is not in the subset is plain text.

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
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim_end)).peekable();
    let (mut heading_line, first) = lines.find(|(_, line)| !line.is_empty()).unwrap_or((1, ""));
    let title =
        first.strip_prefix("# ").ok_or_else(|| fault(heading_line, "expected a title, as in `# Late sleeps`"))?;
    let mut sections: [Vec<Block>; 4] = Default::default();
    for (index, blocks) in sections.iter_mut().enumerate() {
        let mut last_line = heading_line;
        while let Some((number, line)) = lines.next_if(|(_, line)| !is_heading(line)) {
            last_line = number;
            if line.starts_with("```") {
                let mut code = String::new();
                loop {
                    match lines.next().ok_or_else(|| fault(number, "this code block is never closed"))? {
                        (_, "```") => break,
                        (_, line) => code.extend([line, "\n"]),
                    }
                }
                code.pop();
                blocks.push(Block::Code(code));
            } else if !line.is_empty() {
                let item = line.strip_prefix("- ");
                let mut joined = item.unwrap_or(line).trim_start().to_owned();
                while let Some((_, more)) = lines.next_if(|(_, line)| carries_on(line)) {
                    joined.extend([" ", more.trim_start()]);
                }
                let inlines = inlines(&joined).map_err(|error| fault(number, &error.message))?;
                match (item, blocks.last_mut()) {
                    (Some(_), Some(Block::List(items))) => items.push(inlines),
                    (Some(_), _) => blocks.push(Block::List(vec![inlines])),
                    (None, _) => blocks.push(Block::Paragraph(inlines)),
                }
            }
        }
        if blocks.is_empty() {
            return Err(fault(heading_line, "there is no text under this heading"));
        }
        let (number, message) = match (lines.next(), HEADINGS.get(index)) {
            (None, None) => break,
            (Some((number, line)), Some(expected)) if line == *expected => {
                heading_line = number;
                continue;
            }
            (Some((number, _)), Some(expected)) => (number, format!("expected the heading `{expected}`")),
            (Some((number, _)), None) => (number, "there is one heading too many".into()),
            (None, Some(expected)) => (last_line, format!("the heading `{expected}` is missing")),
        };
        return Err(
            fault(number, &message).with_hint("the title is followed by `## Task`, `## Hint` and `## Solution`")
        );
    }
    Ok((title.trim().into(), sections))
}

/// Splits a line at `` `code` `` and `**strong**`, which do not nest.
pub(super) fn inlines(mut text: &str) -> Result<Vec<Inline>, ScenarioError> {
    let mut inlines = Vec::new();
    while !text.is_empty() {
        let (style, mark) = match text.as_bytes() {
            [b'`', ..] => (Style::Code, "`"),
            [b'*', b'*', ..] => (Style::Strong, "**"),
            _ => (Style::Plain, ""),
        };
        let rest = &text[mark.len()..];
        let end = match style {
            Style::Plain => (0..rest.len())
                .find(|&at| matches!(rest.as_bytes()[at..], [b'`', ..] | [b'*', b'*', ..]))
                .unwrap_or(rest.len()),
            _ => rest.find(mark).ok_or_else(|| ScenarioError::new(format!("a {mark} in this text is never closed")))?,
        };
        inlines.push(Inline { style, text: rest[..end].into() });
        text = &rest[end + mark.len()..];
    }
    Ok(inlines)
}

fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// Whether it belongs to the paragraph or the item above it.
fn carries_on(line: &str) -> bool {
    !(line.is_empty() || is_heading(line) || line.starts_with("- ") || line.starts_with("```"))
}

fn fault(line: u32, message: &str) -> ScenarioError {
    ScenarioError { position: Some(Position { line, column: 1 }), ..ScenarioError::new(message) }
}
