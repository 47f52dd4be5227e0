//! Where each part of the playground goes. The editor, output and transport serve every engine.

use yew::prelude::*;

use super::app::{App, Region};
use super::frame_rate::FrameRate;
use super::masthead::masthead;
use super::notices::notices;
use super::output::Output;
use super::transport::Transport;
use super::{drawer, stage};
use crate::features::arma::ui::{ArmaSettingsForm, LobbyForm, MissionPicker};
use crate::features::calibration::ui::MatchMyGame;
use crate::features::editor::ui as editor;
use crate::features::horde::ui::WorldForm;
use crate::features::lessons::ui as lessons;
use crate::features::machines::ui::MachineControls;
use crate::features::projects::ui::EntryPicker;
use crate::features::watch::ui as watch;
use crate::features::why::ui as why;
use crate::features::zquest::ui::{LiveControls, ZquestSettingsForm};
use crate::session::protocol::{EngineView, Tab, View};
use tickscope_model::scenario::Engine;
use tickscope_model::view_kind::ViewKind;

pub fn page(app: &App) -> Html {
    html! {
        <div class={classes!(view_classes(app), lessons::classes(app), drawer::classes(app))}>
            { app.region(Region::Masthead, masthead) }
            <div class="notices">{ notices(app) }</div>
            { app.region(Region::Lesson, lessons::panel) }
            <main class="panes"><key={app.opened}>
                <section class="pane source" aria-label="Scripts">{ app.region(Region::Editor, editor::pane) }</section>
                <section class="pane settings" aria-label="Settings">{ app.region(Region::Settings, settings) }</section>
                { stage::pane(app, lessons::waiting_stage(app)) }
                { app.region(Region::Output, output) }
            </></main>
            { app.region(Region::Transport, |app| transport(app, drawer::buttons(app))) }
            { app.region(Region::Drawer, drawer::panels) }
            { announcer(app) }
        </div>
    }
}

/// What the styles need to know of the page. Asking with `:has()` would restyle all of it whenever any of it changes.
pub fn view_classes(app: &App) -> Classes {
    let on_stage = match app.view.as_ref().map(|view| &view.engine) {
        Some(EngineView::Hordes(_)) => Some("on-map"),
        Some(EngineView::Arma(view)) if view.fsm.is_some() => Some("shows-fsm"),
        _ => None,
    };
    let shows_machines = app.view.as_ref().and_then(|view| view.machines.as_ref()).map(|_| "shows-machines");
    let explains = matches!(app.viewport.tab, Tab::Why | Tab::Findings).then_some("shows-explanation");
    classes!("playground", format!("in-{}", app.project.view().key()), on_stage, explains, shows_machines)
}

pub fn output(app: &App) -> Html {
    html! {
        <Output
            view={app.view.clone()} settings={app.project.settings.clone()}
            console={app.targets.console.clone()} shown={app.viewport.tab} is_compact={app.is_embedded}
            log_machine={app.viewport.log_machine} send={&app.send}
        >
            { match app.viewport.tab {
                Tab::Why => why::panel(app),
                Tab::Watch => watch::panel(app),
                _ => html! {},
            } }
        </Output>
    }
}

pub fn transport(app: &App, end: Html) -> Html {
    let view = app.view.as_ref();
    html! {
        <Transport
            position={view.map(|view| view.position).unwrap_or_default()}
            place={view.and_then(|view| place(view))}
            sought={app.sought}
            playing={app.playing}
            speed={app.speed}
            settings={app.project.settings.clone()}
            send={&app.send}
        >
            { end }
        </Transport>
    }
}

pub fn announcer(app: &App) -> Html {
    html! {
        <p class="unseen" aria-live="polite" aria-atomic="true">
            { app.view.as_ref().filter(|_| !app.playing).map(|view| spoken(view)) }
        </p>
    }
}

fn settings(app: &App) -> Html {
    let fps = app.view.as_ref().map_or(app.project.settings.fps, |view| view.position.fps);
    let (send, files, settings) = (&app.send, &app.project.files, &app.project.settings);
    let is_here = app.view.as_ref().is_some_and(|view| view.position.machine == app.viewport.machine);
    let lobby = app.view.as_ref().map(|view| view.lobby.clone()).unwrap_or_default();
    match settings.engine {
        Engine::Arma => html! {
            <>
                <EntryPicker {files} entry={settings.entry.clone()} {send} />
                <MissionPicker lobby={lobby.clone()} {settings} {send} />
                <MachineControls {settings} {fps} chosen={app.viewport.machine} {is_here} {send} />
                if app.project.view() == ViewKind::Hordes || app.viewport.on_map {
                    <WorldForm {settings} {files} {send} />
                }
                <LobbyForm {lobby} {settings} {send} />
                <ArmaSettingsForm {settings} {send}>
                    if !app.is_embedded { <MatchMyGame host={app.host.clone()} settings={app.project.own_settings()} {send} /> }
                </ArmaSettingsForm>
            </>
        },
        Engine::Zquest => {
            let (freeze, suspended) = match app.view.as_ref().map(|view| &view.engine) {
                Some(EngineView::Zquest(view)) => (view.freeze, view.suspended.clone()),
                _ => Default::default(),
            };
            html! {
                <>
                    <FrameRate {settings} current={fps} {send} />
                    <LiveControls {freeze} {suspended} {send} />
                    <ZquestSettingsForm {settings} {files} {send} />
                </>
            }
        }
    }
}

fn spoken(view: &View) -> String {
    let position = view.position;
    match &view.engine {
        EngineView::Arma(arma) => {
            let turn = position.turn.map(|turn| format!(", turn {} of {}", turn + 1, position.turns));
            let machine = arma.machine.map(|name| format!(" on {name}")).unwrap_or_default();
            format!("Frame {}{machine}{}. {}", arma.frame, turn.unwrap_or_default(), arma.spoken)
        }
        EngineView::Hordes(hordes) => format!("Frame {}. {}", position.frame, hordes.spoken),
        EngineView::Zquest(zquest) => format!("Frame {}. {}", position.frame, zquest.spoken),
    }
}

/// Where in its frame the playhead is.
fn place(view: &View) -> Option<String> {
    let turn = view.position.turn?;
    match &view.engine {
        EngineView::Arma(_) | EngineView::Hordes(_) => Some(format!("turn {}/{}", turn + 1, view.position.turns)),
        EngineView::Zquest(zquest) => Some(format!("point {}", zquest.column.rows.get(turn as usize)?.point?)),
    }
}
