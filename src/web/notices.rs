//! The banners above the panes: what has just happened, a trial, a fixed schedule, an Undo, and work that storage has refused.

use yew::prelude::*;

use super::app::{App, Keeping, Message, Notice};
use super::widgets::{Icon, icon_button};
use crate::features::projects::library::Unsaved;
use crate::features::projects::listing;

/// An edit can move the line that a schedule cuts, and the run then passes whether or not the race is mended.
const ONE_SCHEDULE: &str = " Its schedule is fixed, so only a new hunt can test an edit.";

pub fn notices(app: &App) -> Html {
    html! {
        <>
            { app.notice.clone().map(|notice| latest(app, notice)) }
            { app.project.trial_label().map_or_else(|| schedule(app), |label| trial(app, label)) }
            { app.project.undoable().map(|text| undo(app, text, Keeping::Undo, Keeping::DismissUndo)) }
            { unsaved(app) }
        </>
    }
}

/// It is shown in the list of drafts, which covers the page's own banners.
pub fn deleted_draft(app: &App) -> Html {
    let offer = |text| undo(app, text, Keeping::UndoDeletion, Keeping::DismissDeletion);
    app.workspace.undoable().map(offer).unwrap_or_default()
}

fn latest(app: &App, notice: Notice) -> Html {
    let back = |id| button(app, "Back to my work", move || Message::OpenDraft(id));
    let state = |id| if app.workspace.library.is_refused(id) { "listed" } else { "kept," };
    let (tone, text, buttons) = match notice {
        Notice::WorkKept(id) => ("info", format!("Your edited scripts are {} under Examples.", state(id)), back(id)),
        Notice::Arrived { text, kept: Some(id), .. } => {
            ("info", format!("{text} Your earlier work is {} under Examples.", state(id)), back(id))
        }
        Notice::Arrived { text, script, replacements, .. } => {
            let replace = replacements.into_iter().map(|replacement| {
                button(app, &replacement.label.clone(), move || Message::Replace(replacement.clone()))
            });
            let start = script.map(|path| button(app, "Start with it", move || Message::SetEntry(Some(path.clone()))));
            ("info", text, replace.chain(start).collect())
        }
        Notice::Failed(text) => ("warning", text, html! {}),
        Notice::Restarted(reason) => {
            ("warning", format!("The simulation was restarted: {reason}. Your text is kept."), html! {})
        }
        Notice::Stopped(reason) => (
            "error",
            format!("The simulation stopped again: {reason}. Your text is kept, and your next edit will rerun it."),
            button(app, "Try again", || Message::Restart),
        ),
        Notice::Refused(reason) => ("error", format!("This cannot run: {reason}"), html! {}),
    };
    let dismiss = icon_button(Icon::Close, "Dismiss", app.send.reform(|_| Message::DismissNotice));
    banner(tone, text, html! { <>{ buttons }{ (tone != "error").then_some(dismiss) }</> })
}

fn trial(app: &App, label: &str) -> Html {
    let back = button(app, "Back to my settings", || Message::Keep(Keeping::EndTrial));
    let adopt = button(app, "Keep these instead", || Message::Keep(Keeping::AdoptTrial));
    let caution = if has_schedule(app) { ONE_SCHEDULE } else { "" };
    let text = format!("You are looking at {label}. Your own settings and actions are unchanged.{caution}");
    banner("info", text, html! { <>{ back }{ adopt }</> })
}

fn has_schedule(app: &App) -> bool {
    app.project.settings.arma.schedule.count() > 0
}

/// No form shows a schedule, so this stays for as long as the project has one.
fn schedule(app: &App) -> Html {
    if !has_schedule(app) {
        return html! {};
    }
    let settings = app.project.settings.clone();
    let remove = button(app, "Remove the schedule", move || {
        let mut settings = Box::new((*settings).clone());
        settings.arma.schedule = Default::default();
        Message::ChangeSettings(settings)
    });
    let text = format!("This project replays a run that a hunt found.{ONE_SCHEDULE}");
    banner(
        "info",
        text,
        if app.is_read_only {
            html! {}
        } else {
            remove
        },
    )
}

fn undo(app: &App, text: String, undo: Keeping, dismiss: Keeping) -> Html {
    let undo = button(app, "Undo", move || Message::Keep(undo.clone()));
    let dismiss = icon_button(Icon::Close, "Dismiss", app.send.reform(move |_| Message::Keep(dismiss.clone())));
    banner("info", text, html! { <>{ undo }{ dismiss }</> })
}

/// It cannot be dismissed, and stays whatever else is opened.
fn unsaved(app: &App) -> Html {
    let named = app.workspace.library.unsaved().map(|(id, work)| match work {
        Unsaved::Draft(project) => (id, format!("“{}”", listing::title(project, &app.examples)), true),
        Unsaved::Lesson(name, progress) => (id, format!("the lesson “{name}”"), progress.has_attempt()),
    });
    let works: Vec<_> = named.collect();
    let subject = match &*works {
        [] => return html! {},
        [(_, name, _)] => format!("Your work on {name}"),
        _ => "Some of your work".into(),
    };
    // A newer draft's button comes in on the left, so that a click or a key press that is on its way keeps its target.
    let download = works.iter().rev().filter(|(.., has_files)| *has_files).map(|(id, name, _)| {
        let (id, label) = (*id, format!("Download {}", if works.len() == 1 { "it" } else { name }));
        let onclick = app.send.reform(move |_| Message::Keep(Keeping::DownloadUnsaved(id)));
        html! { <button key={format!("{id:?}")} class="button" {onclick}>{ label }</button> }
    });
    let retry = button(app, "Try again", || Message::Keep(Keeping::Retry));
    let text = format!("{subject} is not saved: this browser’s storage is blocked or full.");
    banner("warning", text, html! { <>{ download.collect::<Html>() }{ retry }</> })
}

fn banner(tone: &'static str, text: String, buttons: Html) -> Html {
    html! { <div class={classes!("notice", tone)} role="alert"><span>{ text }</span>{ buttons }</div> }
}

fn button(app: &App, label: &str, message: impl Fn() -> Message + 'static) -> Html {
    html! { <button class="button" onclick={app.send.reform(move |_| message())}>{ label }</button> }
}
