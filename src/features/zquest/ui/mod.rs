//! The ZQuest frame's view: the column of timing points, beside the game screen and the watched values.

mod column;
mod controls;
mod enemies;
pub mod pad;
mod screen;
mod settings;
mod slots;
mod watch;

use std::rc::Rc;

pub use controls::LiveControls;
pub use settings::ZquestSettingsForm;
use yew::prelude::*;

use crate::features::why::Subject;
use crate::features::why::ui as why;
use crate::features::zquest::{Watch, ZquestView};
use crate::session::protocol::{Request, StandIn, Window};
use crate::web::app::Message;
use crate::web::format;
use crate::web::widgets::{Icon, icon, icon_button, source_link};
use tickscope_model::scenario::Freeze;
use tickscope_model::trace::zquest::Mode;

pub fn stage(view: &ZquestView, watch: &Watch, is_paused: bool, send: &Callback<Message>) -> Html {
    let column = &view.column;
    let steps: Vec<_> = column.rows.iter().map(|row| (row.point, row.label.clone())).collect();
    let state = match (column.mode, view.freeze) {
        (Mode::Scrolling, _) => Some("Scrolling loop"),
        (Mode::Warping, _) => Some("Warping loop"),
        (Mode::Frozen, _) => Some("RunFrozen loop"),
        (Mode::Launch, _) => Some("onLaunch loop"),
        (Mode::Subscreen, _) => Some("Subscreen loop"),
        (Mode::Map, _) => Some("Map loop"),
        (Mode::Dying, _) => Some("Death loop"),
        (Mode::F6Menu, _) => Some("F6 menu loop"),
        (Mode::Ending, _) => Some("onWin loop"),
        (Mode::GameOver, _) => Some("Game over"),
        (Mode::Normal, Freeze::Screen) => Some("Screen freeze"),
        (Mode::Normal, Freeze::Message) => Some("Message freeze"),
        (Mode::Normal, Freeze::Ffc) => Some("FFC freeze"),
        (Mode::Normal, Freeze::None) => None,
    };
    html! {
        <div class="zquest">
            <div class="pipeline">
                <div class="pipeline-head">
                    <h2>{ "This frame" }</h2>
                    if let Some(state) = state { <span class="loop">{ state }</span> }
                    <p class="legend" aria-hidden="true">
                        if column.rows.iter().any(|row| row.rules_matter) {
                            <span class="about-rules"><b class="rules">{ "≠" }</b>{ "rules differ" }</span>
                        }
                        <span><i class="swatch" />{ "ran" }</span>
                        <span>{ icon(Icon::Waiting) }{ "runs next" }</span>
                    </p>
                </div>
                <column::Steps column={column.clone()} {send} />
            </div>
            <div class="game-area">
                <screen::GameScreen scene={Rc::new(view.scene.clone())} held={view.held} {is_paused} {send} />
            </div>
            { detail(view, send) }
            <watch::WatchList values={view.values.clone()} watch={watch.clone()} {steps} current={column.current} {send} />
        </div>
    }
}

/// The selected step in full. The game screen and the values beside it stand at that step.
fn detail(ZquestView { column, detail, .. }: &ZquestView, send: &Callback<Message>) -> Html {
    let row = column.current.and_then(|current| column.rows.get(current as usize));
    let fallback = match row {
        Some(_) => "No script runs here.",
        None if column.is_sampled => "The steps and values are sampled at this speed. Choose a step to stop there.",
        None => "Choose a step to see the screen and the values as it left them.",
    };
    html! {
        <section class="step-detail" aria-label="Selected step">
            <div class="step-title">
                <h3>{ row.map_or("The whole frame", |row| &row.label) }</h3>
                { why::button(row.and_then(|row| row.point).map_or(Subject::Frame, Subject::Point), "This step", send) }
                if row.is_some() {
                    { icon_button(Icon::Close, "Show the whole frame", send.reform(|_| Message::Move(Request::SelectTurn(None)))) }
                }
            </div>
            <div class="scroller" tabindex="0" role="group" aria-label="What happened">
                if let Some(constant) = row.and_then(|row| row.constant.as_deref()) { <code>{ constant }</code> }
                if !detail.notes.is_empty() {
                    <p>{ detail.notes.join(" ") }</p>
                } else if detail.scripts.is_empty() {
                    <p>{ fallback }</p>
                }
                <ul>
                    for script in &detail.scripts {
                        <li>
                            { column::chip(script) }
                            { source_link(script.location.as_ref(), false, send) }
                            { why::button(Subject::Script(script.script), &script.name, send) }
                        </li>
                    }
                    if detail.unlisted > 0 { <li>{ format!("and {} more", format::count(detail.unlisted)) }</li> }
                </ul>
            </div>
        </section>
    }
}

/// The engine's members that the run used and that are not modelled.
pub fn stand_ins(list: &Window<StandIn>, send: &Callback<Message>) -> Html {
    let about = match list.total {
        0 => "Everything that this run uses is modelled.",
        _ => "These are not modelled. A variable keeps what is written to it, and a function does nothing.",
    };
    html! {
        <div class="scroller unmodelled" tabindex="0" role="group" aria-label="Stand-ins">
            <p class="empty">{ about }</p>
            <ul>
                for used in &list.items {
                    <li><code>{ used.name.as_str() }</code>{ source_link(used.location.as_ref(), false, send) }</li>
                }
            </ul>
        </div>
    }
}
