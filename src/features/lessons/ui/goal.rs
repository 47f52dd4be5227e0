//! The last step of a lesson: the goal's checks as they stand, and help with them.

use yew::prelude::*;

use super::panel::spot;
use super::text::blocks;
use super::{Entry, button, on, solution, tick};
use crate::features::lessons::View;
use crate::web::app::{App, Help, LessonMove, Spot};
use tickscope_analysis::lesson::Verdict;

const STALE: &str = "Your scripts do not compile. These checks are of the last version that did.";

pub fn step(app: &App, Entry { lesson, progress, .. }: &Entry) -> Html {
    let (judged, help) = (judged(app), app.lessons.help);
    let rows: Html = match judged {
        Some(judged) => judged.outcome.verdicts.iter().map(verdict).collect(),
        None => lesson.goal.iter().map(|criterion| row("new", &criterion.text, "", "Checking…")).collect(),
    };
    let is_busy = is_stale(app) || judged.is_none_or(|judged| judged.is_outdated);
    let notes = judged.iter().flat_map(|judged| &judged.outcome.notes).map(String::as_str);
    let toggle = |asked: Help, label: &str| {
        let expanded = (help == Some(asked)).to_string();
        html! { <button class="button" aria-expanded={expanded} onclick={on(app, LessonMove::Toggle(asked))}>{ label }</button> }
    };
    let bring_back = match progress.set_aside.len() {
        0 => None,
        1 => Some("Back to my attempt".into()),
        count => Some(format!("Back to my attempts ({count})")),
    };
    let helping = help.map(|help| match help {
        Help::Hint => {
            spot(app, Spot::Help, "callout", html! { <><b class="verdict">{ "Hint" }</b>{ blocks(&lesson.hint) }</> })
        }
        Help::Solution => spot(app, Spot::Help, "lesson-text", solution::shown(app, lesson)),
    });
    html! {
        <>
            { spot(app, Spot::Goal, "", html! { <ul class="checks" aria-label="Goal" aria-busy={is_busy.to_string()}>{ rows }</ul> }) }
            for note in is_stale(app).then_some(STALE).into_iter().chain(notes) {
                <p class="lesson-note">{ note }</p>
            }
            if is_met(app) {
                <div class="callout met">
                    <b class="verdict">{ "Goal met" }</b>
                    if help != Some(Help::Solution) {
                        <p class="lesson-note">{ "How the lesson’s own solution does it:" }</p>
                        { blocks(&lesson.explanation) }
                    }
                </div>
            }
            <div class="lesson-buttons">
                { toggle(Help::Hint, "Hint") }
                { toggle(Help::Solution, "Show the solution") }
                { bring_back.map(|label| button(app, "button", &label, LessonMove::BringBackAttempt)) }
            </div>
            { helping }
        </>
    }
}

pub fn is_met(app: &App) -> bool {
    !is_stale(app) && judged(app).is_some_and(|judged| judged.outcome.passed())
}

/// It changes only when a result does, so typing is not talked over.
pub fn spoken(app: &App) -> String {
    let Some(View { outcome, .. }) = judged(app) else { return String::new() };
    let passed = outcome.verdicts.iter().filter(|verdict| verdict.passed).count();
    let count = format!("{passed} of {} checks pass.", outcome.verdicts.len());
    match outcome.verdicts.iter().find(|verdict| !verdict.passed) {
        Some(Verdict { text, measured, .. }) => format!("{count} Not yet: {text}. Measured: {measured}."),
        None => format!("Goal met: {count}"),
    }
}

fn judged(app: &App) -> Option<&View> {
    app.view.as_ref()?.tools.lesson.as_ref()
}

fn is_stale(app: &App) -> bool {
    app.view.as_ref().is_some_and(|view| view.stale)
}

fn verdict(Verdict { text, passed, measured, runs }: &Verdict) -> Html {
    let (tone, state) = if *passed { ("met", "Passes: ") } else { ("unmet", "Not yet: ") };
    let reach = if *passed && *runs > 1 { format!(" · holds in {runs} runs") } else { String::new() };
    row(tone, text, state, &format!("Measured: {measured}{reach}"))
}

fn row(tone: &'static str, text: &str, state: &str, measured: &str) -> Html {
    html! {
        <li>{ tick(tone, "") }<div><span class="unseen">{ state }</span>{ text }<small>{ measured }</small></div></li>
    }
}
