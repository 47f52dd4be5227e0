//! The top of the page: the views, what to watch, and the menus.

use yew::prelude::*;

use super::app::{App, Message};
use super::dialogs::{DraftRow, ExampleMenu, KeyList};
use super::widgets::{Icon, icon};
use crate::features::lessons::ui as lessons;
use crate::features::projects::ui::OpenMenu;
use crate::features::sharing::ui as share;
use tickscope_model::view_kind::ViewKind;

pub fn masthead(app: &App) -> Html {
    let kind = app.project.view();
    let others = DraftRow::all(app);
    let is_edited = app.project.is_edited(&app.examples);
    let card = app.project.origin(&app.examples).map(|example| &example.card);
    html! {
        <header class="masthead">
            <h1>{ icon(Icon::Logo) }{ "Tickscope" }</h1>
            <div class="views" role="group" aria-label="View">
                for other in ViewKind::ALL {
                    <button
                        aria-pressed={(other == kind).to_string()}
                        onclick={app.send.reform(move |_| Message::SwitchView(other))}
                    >
                        { other.title() }
                    </button>
                }
            </div>
            <div class="lede">
                if let (Some(card), false) = (card, is_edited) {
                    <h2>{ &card.title }</h2>
                    <p>{ &card.watch }</p>
                } else {
                    <h2>{ if app.project.name.is_empty() { "Your draft" } else { &app.project.name } }</h2>
                    <p>{ "Each edit reruns from frame 1 and keeps the playhead where it is." }</p>
                }
            </div>
            <nav aria-label="Playground">
                { lessons::menu(app) }
                <ExampleMenu
                    examples={app.examples.clone()}
                    {kind}
                    current={(!is_edited).then(|| app.project.example.clone())}
                    drafts={others}
                    undo={super::notices::deleted_draft(app)}
                    button={app.targets.examples.clone()}
                    send={&app.send}
                />
                <OpenMenu button={app.targets.open.clone()} send={&app.send} />
                { share::buttons(app) }
                <KeyList engine={app.project.settings.engine} has_map={app.viewport.on_map} button={app.targets.keys.clone()} />
            </nav>
        </header>
    }
}
