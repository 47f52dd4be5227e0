//! Each machine's frame rate and budget, above the wire on which their messages travel.

use yew::prelude::*;

use super::picker;
use crate::features::machines::{Dot, MachinesView, Presence, Tile};
use crate::session::protocol::Request;
use crate::web::app::{App, Message};
use crate::web::format;
use crate::web::widgets::{Icon, icon};
use tickscope_model::trace::network::MachineId;

/// With more, each machine is only a bar, and a list chooses among them.
const MOST_TILES: usize = 6;

pub fn strip(app: &App) -> Html {
    let Some(view) = app.view.as_ref().and_then(|view| view.machines.as_deref()) else { return html! {} };
    let (send, count) = (&app.send, view.tiles.len());
    let known = |machine: &MachineId| machine.index() < count;
    let (chosen, beside) = (Some(app.viewport.machine).filter(known).unwrap_or_default(), app.viewport.beside);
    let all = || (0..).map(MachineId).zip(&view.tiles);
    let names = || all().map(|(id, tile)| (id, tile.name));
    let item = |(id, it): (MachineId, &Tile)| {
        let class = classes!((id == chosen).then_some("chosen"), (Some(id) == beside).then_some("beside"));
        let onclick = send.reform(move |_| Message::ShowMachine(id));
        if count > MOST_TILES { bar(it, class, onclick) } else { tile(it, id == chosen, class, onclick) }
    };
    let choose = send.reform(|machine: Option<MachineId>| Message::ShowMachine(machine.unwrap_or_default()));
    let set_beside = send.reform(|machine| Message::look(move |viewport| viewport.beside = machine));
    html! {
        <div class="machines" role="group" aria-label="Machines" ~style={format!("--count:{count}")}>
            <div class={if count > MOST_TILES { "machines-bars" } else { "machines-tiles" }}>{ for all().map(item) }</div>
            <div class="machines-wire" aria-hidden="true">{ for view.traffic.dots.iter().map(dot) }</div>
            <div class="machines-foot">
                if count > MOST_TILES { { picker("Machine shown", None, names(), Some(chosen), choose) } }
                { caption(view, chosen, send) }
                if !app.viewport.on_map {
                    { picker("Machine beside it", Some("Side by side…"), names().filter(|it| it.0 != chosen), beside, set_beside) }
                }
            </div>
        </div>
    }
}

fn tile(tile: &Tile, is_chosen: bool, class: Classes, onclick: Callback<MouseEvent>) -> Html {
    let (figure, percent) = match tile.presence {
        Presence::Here { fps, budget_percent } => (format!("{fps} FPS"), budget_percent),
        Presence::Joins(_) => ("not yet".into(), 0),
        Presence::Left(_) => ("left".into(), 0),
    };
    html! {
        <button class={classes!(class, tone(tile))} aria-pressed={is_chosen.to_string()} title={words(tile)} {onclick}>
            <b>
                <span>{ tile.name.to_string() }</span>
                if tile.has_error { <span role="img" aria-label="has an error">{ icon(Icon::Error) }</span> }
            </b>
            <span class="machines-rate">{ figure }</span>
            <i ~style={format!("--used:{percent}%")} />
        </button>
    }
}

fn bar(tile: &Tile, class: Classes, onclick: Callback<MouseEvent>) -> Html {
    let percent = if let Presence::Here { budget_percent, .. } = tile.presence { budget_percent } else { 0 };
    html! { <i class={classes!(class, tone(tile))} title={words(tile)} ~style={format!("--used:{percent}%")} {onclick} /> }
}

fn tone(tile: &Tile) -> Classes {
    let load = match tile.presence {
        Presence::Here { budget_percent, .. } => (budget_percent == 100).then_some("full"),
        _ => Some("absent"),
    };
    classes!(load, tile.has_error.then_some("failed"))
}

fn words(Tile { name, presence, .. }: &Tile) -> String {
    match *presence {
        Presence::Here { fps, budget_percent } => format!("{name}: {fps} FPS, {budget_percent}% of its budget used"),
        Presence::Joins(frame) => format!("{name} joins in frame {}", format::count(frame.max(1))),
        Presence::Left(frame) => format!("{name} left in frame {}", format::count(frame)),
    }
}

fn caption(view: &MachinesView, chosen: MachineId, send: &Callback<Message>) -> Html {
    let tile = &view.tiles[chosen.index()];
    let frame = match tile.presence {
        Presence::Here { .. } => {
            return html! { <p title={view.traffic.words.to_string()}>{ view.traffic.words.as_str() }</p> };
        }
        Presence::Joins(frame) => frame,
        Presence::Left(frame) => frame - 1,
    };
    html! {
        <p class="machines-away">
            { format!("{}, so this is the server. ", words(tile)) }
            <button onclick={send.reform(move |_| Message::Move(Request::Seek(frame)))}>{ "Go there" }</button>
        </p>
    }
}

fn dot(&Dot { from, to, is_call, percent }: &Dot) -> Html {
    let class = classes!(is_call.then_some("call"), percent.is_none().then_some("flowing"));
    html! { <i {class} ~style={format!("--from:{};--to:{};--along:{}", from.0, to.0, f32::from(percent.unwrap_or(50)) / 100.0)} /> }
}
