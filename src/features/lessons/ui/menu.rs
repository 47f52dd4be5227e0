//! The Lessons button, and its list of tracks.

use yew::prelude::*;

use super::{Course, Entry, button, on, tick};
use crate::features::lessons::progress::Standing;
use crate::web::app::{App, LessonMove};
use crate::web::dialogs::dialog;

pub fn menu(app: &App) -> Html {
    let body = app.lessons.course.as_ref().map(|course| tracks(app, course)).unwrap_or_default();
    html! {
        <>
            <button class="button" ref={&app.targets.lessons} popovertarget="lessons" onclick={on(app, LessonMove::Browse)}>
                { "Lessons" }
            </button>
            { dialog("lessons", "Lessons", &app.lessons.menu, body) }
        </>
    }
}

fn tracks(app: &App, course: &Course) -> Html {
    let mut names: Vec<&str> = Vec::new();
    for Entry { lesson, .. } in &course.entries {
        if !names.contains(&lesson.track.as_str()) {
            names.push(&lesson.track);
        }
    }
    let is_begun = course.entries.iter().any(|entry| entry.progress.saved_at > 0.0);
    let next = course.to_continue().map(|Entry { lesson, .. }| {
        let label = format!("{}: {}", if is_begun { "Continue" } else { "Start" }, lesson.title);
        button(app, "button primary", &label, LessonMove::Open(lesson.name.clone()))
    });
    let track = |name: &str| {
        let solved = course.track(name).filter(|entry| entry.is_solved()).count();
        html! {
            <div>
                <h3>{ name }<span>{ format!(" {solved} of {} solved", course.track(name).count()) }</span></h3>
                <ul>{ for course.track(name).zip(1..).map(|(entry, number)| item(app, entry, number)) }</ul>
            </div>
        }
    };
    html! {
        <>
            <div class="lessons-lead">
                <p>{ "Predict what a script will do, watch what it does, then fix it. Any fix that works passes." }</p>
                { next }
            </div>
            <div class="tracks">{ for names.into_iter().map(track) }</div>
            for fault in &course.faults {
                <p class="notice warning">{ fault }</p>
            }
        </>
    }
}

fn item(app: &App, Entry { lesson, progress, .. }: &Entry, number: u32) -> Html {
    let (tone, state) = match progress.standing {
        Standing::Solved => ("met", "Solved"),
        Standing::Helped => ("helped", "Solved with the solution"),
        Standing::Unsolved if progress.saved_at > 0.0 => ("now", "In progress"),
        Standing::Unsolved => ("new", ""),
    };
    let is_open = app.lessons.current().is_some_and(|open| open.lesson.name == lesson.name);
    html! {
        <li>
            <button
                class="entry" aria-current={is_open.then_some("true")}
                onclick={on(app, LessonMove::Open(lesson.name.clone()))}
            >
                { tick(tone, &number.to_string()) }<b>{ &lesson.title }</b><span>{ state }</span>
            </button>
        </li>
    }
}
