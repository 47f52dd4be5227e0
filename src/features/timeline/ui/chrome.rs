//! The toolbar, the lanes' labels and the tooltip.

use yew::html::Scope;
use yew::prelude::*;

use super::input::{Input, ZOOM_STEP};
use super::selection::target;
use super::{Point, Props, Timeline, words};
use crate::features::timeline::picture::{Camera, header_height};
use crate::features::timeline::{Lane, Strip, View, Zoom};
use crate::session::protocol::Request;
use crate::web::app::Message;
use crate::web::format::{count, plural};
use crate::web::widgets::{Icon, hue, icon, source_link};
use tickscope_analysis::insight::chrome_trace::{MOST_PAGE_EVENTS, event_count};

const HINT: &str = "W, S or Ctrl+wheel zoom · A, D or Shift+drag pan · Drag to measure";
const TOUCH_HINT: &str = "Pinch to zoom · Drag to pan · Tap a turn to select it";

pub fn toolbar(props: &Props, link: &Scope<Timeline>) -> Html {
    let view = props.view();
    let tool = |label: &'static str, key: &str, path: &'static str, input: fn() -> Input| {
        html! {
            <button class="icon-button" aria-label={label} title={format!("{label} ({key})")} onclick={link.callback(move |_| input())}>
                <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg>
            </button>
        }
    };
    let fit = |label: &'static str, zoom: Zoom| {
        let is_on = props.look.zoom.unwrap_or(view.zoom) == zoom;
        html! { <button aria-pressed={is_on.to_string()} onclick={link.callback(move |_| Input::Fit(zoom))}>{ label }</button> }
    };
    let frames = view.overview.last().map_or(0, |frames| frames.numbers.end);
    let [export, about_export] = if event_count(frames as usize, view.turns as usize) > MOST_PAGE_EVENTS {
        ["Export newest frames", "The run is too long to save whole here. tickscope run --trace saves it all"]
    } else {
        ["Export trace", "Save the run as trace-event JSON, for Perfetto or speedscope"]
    };
    html! {
        <div class="timeline-bar">
            <div class="views" role="group" aria-label="Fit">{ fit("Whole run", Zoom::Run) }{ fit("This frame", Zoom::Frame) }</div>
            { tool("Zoom the timeline out", "S", "M3.5 8h9", || Input::Zoom(1.0 / ZOOM_STEP)) }
            { tool("Zoom the timeline in", "W", "M8 3.5v9M3.5 8h9", || Input::Zoom(ZOOM_STEP)) }
            { tool("Fit the selection", "F", "M3 6V3h3M10 3h3v3M13 10v3h-3M6 13H3v-3", || Input::FitSelection) }
            <p class={classes!("timeline-selection", view.selected.as_ref().map(|slice| hue(slice.family)))} role="status">
                if let Some(slice) = &view.selected {
                    <i class="swatch" /><b>{ slice.name.as_str() }</b>
                    <span>{ words::about_slice(slice, view) }</span>
                    { source_link(slice.location.as_ref(), false, &props.send) }
                } else {
                    <span class="timeline-hint">{ HINT }</span>
                    <span class="timeline-hint by-touch">{ TOUCH_HINT }</span>
                }
            </p>
            <button
                class="button" title={about_export}
                onclick={props.send.reform(|_| Message::Ask(Request::ExportTrace))}
            >
                { export }
            </button>
        </div>
    }
}

pub fn labels(props: &Props, camera: Camera, link: &Scope<Timeline>) -> Html {
    let view = props.view();
    let strip = view.strip.as_ref().map(|strip| match strip {
        Strip::Hordes { most } => format!("Units, up to {}", count(*most)),
        Strip::Steps(_) => "Timing points".into(),
    });
    let has_machines = props.page.machines.is_some();
    let label = |(row, lane): (u32, &Lane)| {
        let (position, total) = ((row + 1).to_string(), view.lanes.total.to_string());
        if lane.is_machine {
            return html! {
                <li key={row} class="machine" aria-posinset={position} aria-setsize={total}><span>{ lane.name.as_str() }</span></li>
            };
        }
        let (family, is_selected) = (lane.family, view.selected.as_ref().is_some_and(|slice| slice.row == row));
        let class = classes!(hue(family), (lane.scripts == 0).then_some("member"), is_selected.then_some("selected"));
        let name = html! { <><i class="swatch" /><span>{ lane.name.as_str() }</span></> };
        let turns = format!("{} on screen", plural(lane.turns, "turn"));
        html! {
            <li
                key={row} {class} title={format!("{}: {turns}", lane.name)}
                aria-posinset={position} aria-setsize={total}
            >
                if lane.scripts > 1 {
                    <button
                        aria-expanded={view.look.expanded.contains(&family).to_string()}
                        onclick={link.callback(move |_| Input::Toggle(Some(family)))}
                    >
                        { icon(Icon::TurnForward) }{ name }<small>{ format!("×{}", count(lane.scripts)) }</small>
                    </button>
                } else {
                    { name }
                }
                <span class="unseen">{ turns }</span>
            </li>
        }
    };
    html! {
        <div class="timeline-labels">
            <ul aria-label="Lanes" ~style={format!("top: {}px", camera.lane_top(view, view.lanes.first))}>
                { for (view.lanes.first..).zip(&view.lanes.items).map(label) }
            </ul>
            <div class="timeline-heads" aria-hidden="true" ~style={format!("height: {}px", header_height(view))}>
                <p>{ "Real time" }</p><p>{ if has_machines { "Server’s frames" } else { "Frames" } }</p><p>{ strip }</p>
            </div>
        </div>
    }
}

/// It opens towards the middle, where there is room. A screen reader has the same words from the selection.
pub fn tooltip(view: &View, camera: Camera, pointer: Option<Point>) -> Html {
    let about = pointer.and_then(|point| words::about(&target(view, camera, point)?, view));
    let (Some([x, y]), Some([heading, text])) = (pointer, about) else { return html! {} };
    let along = 100.0 * x / camera.size[0];
    let down = if y > camera.size[1] / 2.0 { "calc(-100% - 14px)" } else { "18px" };
    html! {
        <p class="timeline-tip" aria-hidden="true" ~style={format!("left: {x}px; top: {y}px; translate: -{along}% {down}")}>
            <b>{ heading }</b>{ text }
        </p>
    }
}
