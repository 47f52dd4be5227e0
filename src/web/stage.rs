//! The pane that shows the playhead's frame, in whichever engine's view.

use yew::prelude::*;

use super::app::{App, Message, Region};
use super::widgets::{Icon, icon};
use crate::features::arma::ui::{ArmaPanel, action_buttons};
use crate::features::horde::ui::HordeStage;
use crate::features::machines::ui as machines;
use crate::features::zquest::ui as zquest;
use crate::session::TURN_HOLD;
use crate::session::protocol::{EngineView, Speed};
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_model::view_kind::ViewKind;

pub fn pane(app: &App, footer: Html) -> Html {
    let is_stale = app.view.as_ref().is_some_and(|view| view.stale);
    html! {
        <section class={classes!("pane", "stage", is_stale.then_some("stale"))} aria-label="This frame">
            { app.region(Region::Machines, machines::strip) }
            <div class="stage-flags" role="status">{ flag(app, is_stale) }</div>
            { app.region(Region::Stage, stage) }
            { footer }
        </section>
    }
}

fn stage(app: &App) -> Html {
    let Some(view) = &app.view else { return html! {} };
    // How long this picture will stand, which is all the time that its motion has.
    let hold = match app.speed {
        Speed::Times(speed) if app.playing => (view.position.length as f64 / speed) as Nanos,
        Speed::TurnByTurn if app.playing => TURN_HOLD,
        _ => SECOND,
    };
    let beside = view.machines.as_ref().and_then(|machines| machines.beside.as_ref()).zip(app.viewport.beside);
    match &view.engine {
        EngineView::Arma(arma) => html! {
            <>
                if view.has_hordes || app.project.view() == ViewKind::Hordes {
                    <button class="to-map" onclick={app.send.reform(|_| Message::ShowMap(true))}>
                        { "Show the hordes on the map" }
                    </button>
                }
                { action_buttons(arma, &app.send) }
                <div class={classes!("queues", beside.is_some().then_some("paired"))}>
                    <div><ArmaPanel view={(**arma).clone()} turn={view.position.turn} {hold} send={&app.send} /></div>
                    if let Some((queue, machine)) = beside { <div>{ machines::beside(queue, machine, hold, &app.send) }</div> }
                </div>
            </>
        },
        EngineView::Hordes(hordes) => html! {
            <>
                { action_buttons(&hordes.scheduler, &app.send) }
                <HordeStage
                    {view} settings={&app.project.settings} look={app.viewport.horde.clone()} send={&app.send}
                />
            </>
        },
        EngineView::Zquest(frame) => zquest::stage(frame, &app.viewport.watch, !app.playing, &app.send),
    }
}

fn flag(app: &App, is_stale: bool) -> Html {
    match app.replay {
        Some((frame, goal)) => html! {
            <p class="flag" key="replay">
                { "Replaying" }<progress value={frame.to_string()} max={goal.to_string()} />
            </p>
        },
        None if is_stale => html! {
            <p class="flag warning" key="stale">
                { icon(Icon::Warning) }{ "Stale: this is the last run that compiled" }
            </p>
        },
        None => html! {},
    }
}
