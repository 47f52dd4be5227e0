//! Where each part of the playground goes. The editor, output and transport serve every engine.

use yew::prelude::*;

use super::app::{App, Message, Notice, Region};
use super::arma::{ArmaPanel, ArmaSettingsForm, action_buttons};
use super::dialogs::{ExampleMenu, KeyList};
use super::drafts::MOST_STORED_BYTES;
use super::frame_rate::FrameRate;
use super::horde::{HordeStage, WorldForm};
use super::output::Output;
use super::transfer::{EntryPicker, OpenMenu};
use super::transport::Transport;
use super::widgets::{Icon, icon, icon_button};
use super::zquest::{self, LiveControls, ZquestSettingsForm};
use super::{drawer, editor, lessons, share, watch, why};
use crate::clock::{Nanos, SECOND};
use crate::scenario::Engine;
use crate::session::TURN_HOLD;
use crate::session::protocol::{EngineView, Speed, Tab, View};
use crate::session::views::ViewKind;

pub fn page(app: &App) -> Html {
    html! {
        <div class={classes!(view_classes(app), lessons::classes(app), drawer::classes(app))}>
            { app.region(Region::Masthead, header) }
            <div class="notices">{ notices(app) }</div>
            { app.region(Region::Lesson, lessons::panel) }
            <main class="panes"><key={app.opened}>
                <section class="pane source" aria-label="Scripts">{ app.region(Region::Editor, editor::pane) }</section>
                <section class="pane settings" aria-label="Settings">{ app.region(Region::Settings, settings) }</section>
                { stage_pane(app, lessons::waiting_stage(app)) }
                { app.region(Region::Output, output) }
            </></main>
            { transport(app, drawer::buttons(app)) }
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
    let shows_why = (app.viewport.tab == Tab::Why).then_some("shows-why");
    classes!("playground", format!("in-{}", app.project.view().key()), on_stage, shows_why)
}

pub fn stage_pane(app: &App, footer: Html) -> Html {
    let is_stale = app.view.as_ref().is_some_and(|view| view.stale);
    html! {
        <section class={classes!("pane", "stage", is_stale.then_some("stale"))} aria-label="This frame">
            { app.region(Region::Stage, stage) }
            { footer }
            <div class="stage-flags" role="status">{ flag(app, is_stale) }</div>
        </section>
    }
}

pub fn output(app: &App) -> Html {
    html! {
        <Output
            view={app.view.clone()} settings={app.project.settings.clone()}
            console={app.targets.console.clone()} shown={app.viewport.tab} is_compact={app.is_embedded} send={&app.send}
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
    let frame_rate = html! { <FrameRate {settings} current={fps} {send} /> };
    match settings.engine {
        Engine::Arma => html! {
            <>
                <EntryPicker {files} entry={settings.entry.clone()} {send} />
                { frame_rate }
                if app.project.view() == ViewKind::Hordes || app.viewport.on_map {
                    <WorldForm {settings} {files} {send} />
                }
                <ArmaSettingsForm {settings} {send} />
            </>
        },
        Engine::Zquest => {
            let (freeze, suspended) = match app.view.as_ref().map(|view| &view.engine) {
                Some(EngineView::Zquest(view)) => (view.freeze, view.suspended.clone()),
                _ => Default::default(),
            };
            html! {
                <>
                    { frame_rate }
                    <LiveControls {freeze} {suspended} {send} />
                    <ZquestSettingsForm {settings} {files} {send} />
                </>
            }
        }
    }
}

fn header(app: &App) -> Html {
    let open = app.drafts.open_key().filter(|_| app.lessons.current().is_none());
    let kind = app.project.view();
    let others = app.drafts.all.iter().filter(|draft| draft.project.view() == kind && Some(draft.key.as_str()) != open);
    let others: Vec<_> = others.cloned().collect();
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

fn stage(app: &App) -> Html {
    let Some(view) = &app.view else { return html! {} };
    // How long this picture will stand, which is all the time that its motion has.
    let hold = match app.speed {
        Speed::Times(speed) if app.playing => (view.position.length as f64 / speed) as Nanos,
        Speed::TurnByTurn if app.playing => TURN_HOLD,
        _ => SECOND,
    };
    match &view.engine {
        EngineView::Arma(arma) => html! {
            <>
                if view.has_hordes || app.project.view() == ViewKind::Hordes {
                    <button class="to-map" onclick={app.send.reform(|_| Message::ShowMap(true))}>
                        { "Show the hordes on the map" }
                    </button>
                }
                { action_buttons(arma, &app.send) }
                <ArmaPanel
                    view={(**arma).clone()} frame={view.position.frame} turn={view.position.turn} {hold}
                    send={&app.send}
                />
            </>
        },
        EngineView::Hordes(hordes) => html! {
            <>
                { action_buttons(&hordes.scheduler, &app.send) }
                <HordeStage
                    {view} settings={&app.project.settings} as_late_joiner={app.viewport.as_late_joiner} send={&app.send}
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

fn spoken(view: &View) -> String {
    let position = view.position;
    match &view.engine {
        EngineView::Arma(arma) => {
            let turn = position.turn.map(|turn| format!(", turn {} of {}", turn + 1, position.turns));
            format!("Frame {}{}. {}", position.frame, turn.unwrap_or_default(), arma.spoken)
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
