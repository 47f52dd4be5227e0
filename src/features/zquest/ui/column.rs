//! The frame's steps from top to bottom, with the scripts at each and the playhead's marker.

use web_sys::Element;
use yew::prelude::*;

use crate::features::why::Subject;
use crate::features::why::ui as why;
use crate::features::zquest::{Column, Presence, Row, Work};
use crate::session::protocol::{Direction, Request};
use crate::web::app::Message;
use crate::web::format;
use crate::web::widgets::{Icon, hue, icon};
use tickscope_model::trace::zquest::Timing;

const RULES_DIFFER: &str = "The two rule sets differ here";

#[derive(PartialEq, Properties)]
pub struct Props {
    pub column: Column,
    pub send: Callback<Message>,
}

#[function_component]
pub fn Steps(Props { column, send }: &Props) -> Html {
    let (list, current, count) = (use_node_ref(), column.current, column.rows.len() as u32);
    use_effect_with((current, list.clone()), move |(current, list)| keep_in_sight(list, *current, count));
    let onkeydown = {
        let send = send.clone();
        let point = current.and_then(|current| column.rows.get(current as usize)?.point);
        move |event: KeyboardEvent| {
            if let (Some(point), "Enter") = (point, event.key().as_str()) {
                return send.emit(why::select(Subject::Point(point)));
            }
            let last = count.saturating_sub(1);
            let request = match (event.key().as_str(), current) {
                ("ArrowDown", Some(_)) => Request::StepTurn(Direction::Forward),
                ("ArrowUp", Some(_)) => Request::StepTurn(Direction::Back),
                ("ArrowDown" | "Home", _) => Request::SelectTurn(Some(0)),
                ("ArrowUp" | "End", _) => Request::SelectTurn(Some(last)),
                ("Escape", Some(_)) => Request::SelectTurn(None),
                _ => return,
            };
            event.prevent_default();
            move_to(&send, request);
        }
    };
    html! {
        <div
            class="points" ref={list} role="listbox" aria-label="Timing points" tabindex="0" {onkeydown}
            aria-activedescendant={current.map(|current| format!("step-{current}"))}
        >
            <div class="rail" ~style={format!("--steps:{count};--current:{}", current.unwrap_or(0))}>
                <i class={classes!("marker", current.is_none().then_some("away"))} />
                { for (0..).zip(&column.rows).map(|(index, row)| step(index, row, current, send)) }
            </div>
        </div>
    }
}

fn step(index: u32, row: &Row, current: Option<u32>, send: &Callback<Message>) -> Html {
    let is_current = current == Some(index);
    let class = classes!(
        "point",
        row.is_waitdraw.then_some("waitdraw"),
        (row.work == Work::Skipped).then_some("skipped"),
        (!row.scripts.is_empty()).then_some("busy"),
        (row.scripts.len() + usize::from(row.reason.is_some()) > 1).then_some("crowded"),
        current.is_some_and(|current| index > current).then_some("ahead"),
        match row.timing {
            Timing::Fired => None,
            Timing::Late => Some("late"),
            Timing::Skipped => Some("silent"),
        },
    );
    let extent = match row.work {
        Work::Skipped => "skipped: ",
        Work::Partial => "partly skipped: ",
        Work::Done | Work::Unmodelled => "",
    };
    let (point, send) = (row.point, send.clone());
    // An option cannot hold a button, so its "Why?" is only a place to click. Enter does the same.
    let onclick = move |event: MouseEvent| {
        let asked = point.filter(|_| event.target_unchecked_into::<Element>().matches(".ask-why") == Ok(true));
        move_to(&send, Request::SelectTurn((!is_current || asked.is_some()).then_some(index)));
        if let Some(point) = asked {
            send.emit(why::select(Subject::Point(point)));
        }
    };
    html! {
        <div
            {class} id={format!("step-{index}")} role="option" aria-selected={is_current.to_string()}
            title={row.constant.as_deref().map(str::to_owned)} {onclick}
        >
            <span class="number">{ row.point }</span>
            <i class="node" />
            <span class="what">{ row.label.as_str() }</span>
            <span class="here">
                { for row.scripts.iter().map(chip) }
                if row.unlisted > 0 { <span class="more">{ format!("+{}", format::count(row.unlisted)) }</span> }
                if let Some(reason) = &row.reason {
                    <span class="reason"><span>{ extent }</span>{ reason.as_str() }</span>
                }
                if row.rules_matter {
                    <b class="rules" role="img" aria-label={RULES_DIFFER} title={RULES_DIFFER}>{ "≠" }</b>
                }
            </span>
            if point.is_some() { <span class="ask-why" aria-hidden="true">{ "Why?" }</span> }
        </div>
    }
}

/// An explanation of a point goes along with the playhead.
fn move_to(send: &Callback<Message>, request: Request) {
    send.emit(Message::look(|viewport| {
        viewport.why.subject.take_if(|subject| matches!(subject, Subject::Point(_)));
    }));
    send.emit(Message::Move(request));
}

/// Filled where a script ran, and outlined where it waits.
pub fn chip(script: &Presence) -> Html {
    let Presence { name, count, has_run, returns, stop, .. } = script;
    let name = if *count > 1 { format!("{name} ×{}", format::count(*count)) } else { name.to_string() };
    let title = match (has_run, returns) {
        (true, true) => format!("{name} ran here, then {stop}. It will next run here too."),
        (true, false) => format!("{name} ran here, then {stop}."),
        (false, _) => format!("{name} waits: {stop}."),
    };
    html! {
        <span class={classes!("chip", hue(script.family), if *has_run { "ran" } else { "waits" })} {title}>
            if *has_run { <i class="swatch" /> } else { { icon(Icon::Waiting) } }
            <b>{ name }</b>
            <span>{ if *has_run { format!("→ {stop}") } else { stop.to_string() } }</span>
            if *returns { { icon(Icon::Waiting) } }
        </span>
    }
}

/// Scrolls the list alone, never the page.
fn keep_in_sight(list: &NodeRef, current: Option<u32>, count: u32) {
    let (Some(list), Some(current)) = (list.cast::<Element>(), current) else { return };
    let row = list.scroll_height() / count.max(1) as i32;
    let top = list.scroll_height() * current as i32 / count.max(1) as i32;
    list.set_scroll_top(list.scroll_top().max(top + 3 * row - list.client_height()).min(top - 2 * row));
}
