//! A lesson's solution, as the lines that it changes.

use yew::prelude::*;

use super::button;
use super::text::blocks;
use crate::web::app::{App, LessonMove};
use tickscope_analysis::insight::compare::align_lines;
use tickscope_analysis::lesson::Lesson;

/// How many unchanged lines are shown on each side of a change.
const CONTEXT: usize = 2;

pub fn shown(app: &App, lesson: &Lesson) -> Html {
    let start = |path: &String| lesson.start.files.get(path).map_or("", String::as_str);
    html! {
        <>
            for (path, text) in lesson.solution.files.iter().filter(|(path, text)| start(path) != *text) {
                <div class="change"><b>{ path }</b><pre>{ changes(start(path), text) }</pre></div>
            }
            { blocks(&lesson.explanation) }
            <div class="lesson-buttons">
                { button(app, "button primary", "Apply the solution", LessonMove::ApplySolution) }
                <span class="lesson-note">{ "Your attempt is kept." }</span>
            </div>
        </>
    }
}

fn changes(old: &str, new: &str) -> Html {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let pairs = align_lines(&old, &new);
    let is_near_change = |at: usize| {
        let mut near = pairs.iter().take(at + CONTEXT + 1).skip(at.saturating_sub(CONTEXT));
        near.any(|(old, new)| old.is_none() || new.is_none())
    };
    let line = |at: usize| {
        let (tag, text) = match pairs[at] {
            (Some(line), None) => ("del", old[line]),
            (None, Some(line)) => ("ins", new[line]),
            (Some(line), _) if is_near_change(at) => ("span", old[line]),
            _ if at > 0 && is_near_change(at - 1) => ("span", "…"),
            _ => return None,
        };
        Some(html! { <@{tag}>{ text }</@> })
    };
    (0..pairs.len()).filter_map(line).collect()
}
