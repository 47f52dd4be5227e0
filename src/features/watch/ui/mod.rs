//! The watch panel: a variable's value at the playhead, and the writes that led to it.

mod rows;
mod values;

use ecow::EcoString;
use yew::prelude::*;

use crate::features::watch::{Look, View};
use crate::session::protocol::Tab;
use crate::web::app::{App, Message};
use crate::web::fields::value_of;
use crate::web::format;
use tickscope_model::scenario::Engine;

/// How many writes are asked for before the list knows its height.
const FIRST_ROWS: u32 = 40;
/// A replay that is nearer to the playhead than this many frames is not worth a progress bar.
const NOTICEABLE_LAG: u32 = 100;

/// Opens the panel on a variable.
pub fn choose(name: EcoString) -> Message {
    Message::ShowTab(
        Tab::Watch,
        Box::new(move |viewport| {
            if viewport.variables.name != name {
                let rows = 0..FIRST_ROWS.max(viewport.variables.rows.len() as u32);
                viewport.variables = Look { name, rows, ..Look::default() };
            }
        }),
    )
}

pub fn panel(app: &App) -> Html {
    let (look, send) = (&app.viewport.variables, &app.send);
    let frame = app.view.as_ref().map_or(0, |view| view.position.frame);
    let view = app.view.as_ref().and_then(|view| view.tools.watch.as_deref());
    let variable = view.and_then(|view| view.variable.as_ref()).filter(|variable| variable.values.total > 0);
    let replayed = view.and_then(|view| view.replayed);
    let oninput = send.reform(|event: InputEvent| choose(value_of(&event).into()));
    html! {
        <div class="variable" aria-busy={replayed.is_some().to_string()}>
            <div class="variable-head">
                <input
                    type="search" aria-label="Variable to watch" placeholder="Variable" spellcheck="false"
                    autocapitalize="off" autocomplete="off" maxlength="200" value={look.name.to_string()} {oninput}
                />
                if let Some(reached) = replayed.filter(|reached| reached + NOTICEABLE_LAG < frame) {
                    <progress aria-label="Replaying" value={reached.to_string()} max={frame.to_string()} />
                } else if let Some(variable) = variable {
                    { values::current(variable, look.holder, send) }
                }
            </div>
            { view.and_then(|view| view.copies.as_ref()).map(|copies| values::copies(copies, send)) }
            if let Some(variable) = variable {
                if let Some(frame) = variable.thinned_through {
                    <p class="variable-note">
                        { format!("Up to frame {}, only the last write is kept. Go there to see them all.", format::count(frame)) }
                    </p>
                }
                { rows::list(variable, look, send) }
            } else if let Some(view) = view {
                { blank(app, view) }
            }
        </div>
    }
}

fn blank(app: &App, view: &View) -> Html {
    let name = app.viewport.variables.name.trim();
    let is_arma = app.project.settings.engine == Engine::Arma;
    let is_known = view.suggestions.iter().any(|known| known == name || (is_arma && known.eq_ignore_ascii_case(name)));
    let words = match name {
        "" if view.suggestions.is_empty() => "This project sets no variables yet.".into(),
        "" => "Pick a variable to see who wrote it and when, or press F9 on its name in the editor.".into(),
        _ if view.copies.is_some() => format!("Nothing has written {name} on this machine up to the playhead."),
        _ if is_known => format!("Nothing has written {name} up to the playhead."),
        _ if !view.suggestions.is_empty() => "These have that in their names.".into(),
        _ if name.contains("->") => {
            format!("There is no {name} to watch. Name a member as in Hero->Z, Screen->D[0] or ffc 1->Vx.")
        }
        _ => format!("No variable named {name} has been written up to the playhead."),
    };
    html! {
        <div class="variable-blank scroller">
            <p role="status">{ words }</p>
            <div role="group" aria-label="Variables">
                for other in view.suggestions.iter().filter(|other| *other != name) {
                    { chip(other.clone(), &app.send) }
                }
            </div>
        </div>
    }
}

fn chip(name: EcoString, send: &Callback<Message>) -> Html {
    let label = name.to_string();
    html! { <button class="variable-chip" onclick={send.reform(move |_| choose(name.clone()))}>{ label }</button> }
}
