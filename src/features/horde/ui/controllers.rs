//! The list of controllers: how each stands, why it did not launch, and its buttons.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::horde_hue;
use crate::features::horde::{ControllerRow, Progress, state_name};
use crate::features::why::Subject;
use crate::features::why::ui as why;
use crate::web::app::Message;
use crate::web::format::{count, share};
use crate::web::widgets::{Icon, icon};
use tickscope_model::scenario::{ActionKind, HordeAction, HordeRef};
use tickscope_model::trace::horde::HordeState;

/// In a longer list, all but the selected controller take one line each.
pub const FEW: usize = 2;

pub fn panel(
    rows: &[ControllerRow],
    selected: Option<u32>,
    list: &NodeRef,
    on_select: &Callback<Option<u32>>,
    send: &Callback<Message>,
) -> Html {
    let row = |row: &ControllerRow| {
        let is_selected = Some(row.number) == selected;
        controller(row, is_selected, is_selected || rows.len() <= FEW, on_select, send)
    };
    html! {
        <section class="horde-list" aria-label="Controllers">
            <div class="horde-head">
                <h2>{ "Controllers" }<span class="badge">{ rows.len() }</span></h2>
                <button
                    class="button" aria-pressed={selected.is_none().to_string()} onclick={on_select.reform(|_| None)}
                >
                    { icon(Icon::New) }{ "New horde" }
                </button>
            </div>
            if rows.is_empty() {
                <p class="empty">{ "No horde yet. Create one below, on the map, or from a script." }</p>
            } else {
                <ul class="scroller" ref={list}>{ for rows.iter().map(row) }</ul>
            }
        </section>
    }
}

/// Scrolls the list, and nothing around it, until the selected controller is in sight.
pub fn reveal_selected(list: &NodeRef) -> Option<()> {
    let list = list.cast::<Element>()?;
    let row: HtmlElement = list.query_selector("[aria-pressed=true]").ok()??.parent_element()?.unchecked_into();
    let least = row.offset_top() + row.offset_height() - list.client_height();
    list.set_scroll_top(list.scroll_top().max(least).min(row.offset_top()));
    Some(())
}

fn controller(
    row: &ControllerRow,
    is_selected: bool,
    is_open: bool,
    on_select: &Callback<Option<u32>>,
    send: &Callback<Message>,
) -> Html {
    let (number, reason) = (row.number, &row.reason);
    let button = |symbol, verb: &str, action: fn(HordeRef) -> HordeAction| {
        let label = AttrValue::from(format!("{verb} horde {number}"));
        // The second half of a double click would land on whichever button has taken this one's place.
        let onclick = send.filter_reform(move |click: MouseEvent| {
            (click.detail() <= 1).then(|| Message::Act(ActionKind::Horde(action(number.into()))))
        });
        let onclick = move |click| _ = onclick.emit(click);
        html! { <button class="icon-button" aria-label={&label} title={&label} {onclick}>{ icon(symbol) }</button> }
    };
    let toggle = match row.state {
        HordeState::Running => Some(button(Icon::Pause, "Pause", HordeAction::Pause)),
        HordeState::Paused => Some(button(Icon::Play, "Resume", HordeAction::Resume)),
        HordeState::Stopped | HordeState::Complete => None,
    };
    let shows_state = is_open || row.state != HordeState::Running;
    let load = Some(row.progress).filter(|_| !is_open).map(|Progress { counts, .. }| counts.living + counts.incoming);
    let class =
        classes!("horde", horde_hue(Some(number)), is_open.then_some("open"), reason.is_stalled.then_some("stalled"));
    html! {
        <li {class}>
            <button class="who" aria-pressed={is_selected.to_string()} onclick={on_select.reform(move |_| Some(number))}>
                <i class="swatch" /><b>{ format!("Horde {number}") }</b>
            </button>
            if shows_state {
                <span class="horde-state" data-state={state_name(row.state)}>{ state_name(row.state) }</span>
            } else {
                <span class="horde-why">{ &reason.brief }</span>
            }
            <span class="horde-load">
                { meter(row.progress, row.limit) }
                { load.map(|load| format!("{load}/{}", row.limit)) }
            </span>
            <span class="horde-buttons">
                { why::button(Subject::Controller(number), &format!("Horde {number}"), send) }
                if let Some(toggle) = toggle { { toggle }{ button(Icon::Stop, "Stop", HordeAction::Stop) } }
                if is_open { { button(Icon::Close, "Remove", HordeAction::Remove) } }
            </span>
            if is_open {
                { figures(row) }
                <p class="horde-why">{ &reason.full }</p>
            }
        </li>
    }
}

fn meter(Progress { counts, .. }: Progress, limit: u32) -> Html {
    let width = |units: u32| format!("width:{}", share(units.into(), limit.into()));
    html! {
        <span class="horde-meter" aria-hidden="true">
            <i ~style={width(counts.living)} /><i class="hatched" ~style={width(counts.incoming)} />
        </span>
    }
}

fn figures(row: &ControllerRow) -> Html {
    let of_waves = if row.waves == 0 { " of ∞".into() } else { format!(" of {}", count(row.waves)) };
    let figure = |label: &'static str, read: fn(Progress) -> u32, note: String| {
        let value = count(read(row.progress));
        html! { <div><dt>{ label }</dt><dd><b>{ value }</b>{ note }</dd></div> }
    };
    html! {
        <dl class="horde-figures">
            { figure("Wave", |progress| progress.wave, of_waves) }
            { figure("To launch", |progress| progress.remaining, String::new()) }
            { figure("Incoming", |progress| progress.counts.incoming, String::new()) }
            { figure("Living", |progress| progress.counts.living, format!(" of {}", row.limit)) }
            { figure("Skipped", |progress| progress.counts.skipped, String::new()) }
        </dl>
    }
}
