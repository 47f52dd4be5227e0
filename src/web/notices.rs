//! The banners that tell of kept work, failures and full storage.

use yew::prelude::*;

use super::app::{App, Message, Notice};
use super::widgets::{Icon, icon_button};
use crate::features::projects::drafts::MOST_STORED_BYTES;

pub fn notices(app: &App) -> Html {
    let button = |label: &'static str, onclick: Callback<MouseEvent>| {
        html! { <button class="button" {onclick}>{ label }</button> }
    };
    let notice = app.notice.as_ref().map(|notice| match notice.clone() {
        Notice::WorkKept(key) => (
            "info",
            "Your edited scripts are kept, under Examples.".into(),
            button("Back to my work", app.send.reform(move |_| Message::OpenDraft(key.clone()))),
        ),
        Notice::Arrived { text, kept: Some(key), .. } => {
            ("info", text, button("Back to my work", app.send.reform(move |_| Message::OpenDraft(key.clone()))))
        }
        Notice::Arrived { text, script: entry @ Some(_), .. } => {
            ("info", text, button("Start with it", app.send.reform(move |_| Message::SetEntry(entry.clone()))))
        }
        Notice::Arrived { text, .. } => ("info", text, html! {}),
        Notice::Failed(text) => ("warning", text, html! {}),
        Notice::Restarted(reason) => {
            ("warning", format!("The simulation was restarted: {reason}. Your text is kept."), html! {})
        }
        Notice::Stopped(reason) => (
            "error",
            format!("The simulation stopped again: {reason}. Your text is kept, and your next edit will rerun it."),
            button("Try again", app.send.reform(|_| Message::Restart)),
        ),
        Notice::Refused(reason) => ("error", format!("This cannot run: {reason}"), html! {}),
    });
    html! {
        <>
            if let Some((tone, text, action)) = notice {
                <div class={classes!("notice", tone)} role="alert">
                    <span>{ text }</span>
                    { action }
                    if tone != "error" {
                        { icon_button(Icon::Close, "Dismiss", app.send.reform(|_| Message::DismissNotice)) }
                    }
                </div>
            }
            if app.drafts.is_unsaved {
                <div class="notice warning" role="alert">
                    <span>
                        if app.project.bytes() > MOST_STORED_BYTES {
                            { "This project is too large for the browser’s storage, so a reload will lose it." }
                        } else {
                            { "This browser’s storage is blocked or full, so a reload will lose your latest work." }
                        }
                    </span>
                    { button("Download it", app.send.reform(|_| Message::Download)) }
                </div>
            }
        </>
    }
}
