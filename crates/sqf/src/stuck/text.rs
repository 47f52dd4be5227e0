//! What a text might do: it may be a variable's name, a path, or code that is yet to be compiled.

use ecow::{EcoString, eco_format};

use super::effects::{Effect, Owner};

/// Stands for a part of a text that only the run will know.
pub const HOLE: char = '*';

/// In lower case, and with a hole for each `%1` that `format` could fill.
pub fn template(text: &str) -> String {
    let (mut made, mut rest) = (String::with_capacity(text.len()), text.chars().peekable());
    while let Some(letter) = rest.next() {
        let is_hole = letter == '%' && std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)).count() > 0;
        made.push(match letter {
            _ if is_hole => HOLE,
            HOLE => '+',
            _ => letter.to_ascii_lowercase(),
        });
    }
    made
}

/// Whether a template could turn out to be `name`.
pub fn fits(template: &str, name: &str) -> bool {
    matcher(template)(name)
}

/// The same, for trying many names.
pub fn matcher(template: &str) -> impl Fn(&str) -> bool {
    let mut parts = template.as_bytes().split(|byte| *byte == HOLE as u8);
    let (start, end) = (parts.next().unwrap_or_default(), parts.next_back());
    move |name| {
        let name = name.as_bytes();
        let Some(end) = end else { return start.eq_ignore_ascii_case(name) };
        let Some(middle) = name.len().checked_sub(end.len()).and_then(|stop| name.get(start.len()..stop)) else {
            return false;
        };
        let mut inner = parts.clone().filter(|part| !part.is_empty());
        name[..start.len()].eq_ignore_ascii_case(start)
            && name[name.len() - end.len()..].eq_ignore_ascii_case(end)
            && inner.try_fold(middle, after).is_some()
    }
}

/// What follows the first `part` in `text`.
fn after<'t>(text: &'t [u8], part: &[u8]) -> Option<&'t [u8]> {
    text.windows(part.len()).position(|it| it.eq_ignore_ascii_case(part)).map(|at| &text[at + part.len()..])
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_' || letter == HOLE
}

pub fn is_all_holes(template: &str) -> bool {
    template.chars().all(|letter| letter == HOLE)
}

/// Whether it is a name with holes and nothing to tell it by, such as `*_*`.
pub fn is_vague(template: &str) -> bool {
    template.contains(HOLE) && template.chars().all(|letter| letter == HOLE || letter == '_')
}

/// The words of a template, each with the text before it and after it.
pub fn words(text: &str) -> impl Iterator<Item = (&str, &str, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(is_in_name)?;
        end = text[start..].find(|letter| !is_in_name(letter)).map_or(text.len(), |length| start + length);
        Some((&text[..start], &text[start..end], &text[end..]))
    })
}

/// Adds the effects of a template.
pub fn read(text: &str, effects: &mut Vec<Effect>) {
    const QUOTES: [char; 2] = ['"', '\''];
    for (before, word, after) in words(text) {
        // A config is read without its macros, and those of CBA's kind put a prefix before a name.
        let is_prefixed = after.starts_with(')') && ["func(", "var(", ",", ", "].iter().any(|it| before.ends_with(it));
        let (name, after): (EcoString, _) =
            if is_prefixed { (eco_format!("{HOLE}{word}"), &after[1..]) } else { (word.into(), after) };
        let next = after.trim_start();
        let is_alone = word.len() == text.len() || (before.ends_with(QUOTES) && after.starts_with(QUOTES));
        match (next.starts_with('=') && !next.starts_with("=="), is_vague(word)) {
            (true, true) => effects.push(Effect::SetsByValue(Owner::Mission)),
            (false, true) if is_alone => effects.push(Effect::MakesText),
            (is_assigned, false) if is_assigned || is_alone => effects.push(Effect::Sets(name.clone(), None)),
            _ => {}
        }
        let operand = next.trim_start_matches(['[', '(', ' ']);
        match word {
            "sqf" | "sqs" | "fsm" if before.ends_with('.') => {
                let start = before.trim_end_matches(|letter: char| !"\"' \t\n,;[(=".contains(letter)).len();
                effects.push(Effect::Opens(text[start..before.len() + word.len()].into()));
            }
            "setvariable" if !operand.starts_with(QUOTES) => {
                effects.push(Effect::SetsByValue(if before.trim_end().ends_with("missionnamespace") {
                    Owner::Mission
                } else {
                    Owner::Other
                }))
            }
            "compile" if operand.starts_with('_') || operand.starts_with("format") => effects.push(Effect::Anything),
            "execvm" if operand.starts_with('_') => effects.push(Effect::Anything),
            // A hole is whatever the script fills it with, and that is followed where it comes from.
            _ if is_all_holes(word) && before.trim_end().ends_with("call") => effects.push(Effect::Uses(name)),
            _ if is_all_holes(word) => {}
            _ => effects.push(Effect::of_command(word).unwrap_or(Effect::Uses(name))),
        }
    }
}
