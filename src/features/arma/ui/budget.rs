//! The frame's figures, and the bar that its turns fill.

use std::ops::Range;

use yew::prelude::*;

use crate::features::arma::{ArmaView, Cycle, Segment};
use crate::web::format;
use crate::web::widgets::hue;
use tickscope_base::clock::{MILLISECOND, Nanos, SECOND};

/// The line where the budget ran out is in sight without help when it is this near the top.
const TOP_ITEMS: u32 = 8;
/// A turn thinner than the bar divided by this has no room for its name.
const MOST_NAMES: Nanos = 12;

pub fn panel(view: &ArmaView, jump: &Callback<u32>) -> Html {
    let cycle = &view.cycle;
    let budget = format!("{} ms", cycle.budget as f64 / MILLISECOND as f64);
    let of_budget = if cycle.budget_per_script { format!("{budget} each") } else { format!("of {budget}") };
    let fps = format!("{:.0} FPS", SECOND as f64 / cycle.frame_length.max(1) as f64);
    let of_queued = format!("of {}", format::count(cycle.queued));
    let frame = if cycle.slowed { "Frame, slowed" } else { "Frame" };
    let title = match (view.machine, view.is_summary) {
        (None, true) => "Average frame, last second".into(),
        (None, false) => "This frame".into(),
        (Some(name), true) => format!("Average frame on {name}"),
        (Some(name), false) => format!("Frame {} on {name}", format::count(view.frame)),
    };
    let segment = |segment: &Segment| {
        let has_room = segment.time.end - segment.time.start >= cycle.scale / MOST_NAMES;
        html! {
            <i class={hue(segment.family)} ~style={extent(&segment.time, cycle)}>
                if has_room { <span>{ segment.name.as_str() }</span> }
            </i>
        }
    };
    html! {
        <div class="budget">
            <div class="stage-head">
                <h2>{ title }</h2>
                if cycle.loading_screen { <span class="badge">{ "loading screen" }</span> }
                <p>
                    if view.is_summary { { "Pause or slow down to see each turn. " } }
                    { "Costs are estimates." }
                </p>
            </div>
            <dl class="figures">
                { figure("Budget used", format::duration(cycle.used), of_budget, false) }
                { figure("Had a turn", format::count(cycle.served), of_queued, false) }
                { figure("Unscheduled", format::duration(cycle.unscheduled), String::new(), false) }
                { figure(frame, format::milliseconds(cycle.frame_length), fps, cycle.slowed) }
            </dl>
            <div
                class="budget-bar" aria-hidden="true"
                ~style={format!("--limit:{}", format::share(cycle.budget, cycle.scale))}
            >
                <div class="track"><div class="segments">{ for cycle.segments.iter().map(segment) }</div></div>
                if !cycle.budget_per_script { <span class="limit"><span>{ budget }</span></span> }
            </div>
            if let Some(item) = view.out_of_budget.filter(|item| *item > TOP_ITEMS) {
                <button class="jump" onclick={jump.reform(move |_| item)}>{ "Show where it ran out" }</button>
            }
        </div>
    }
}

fn figure(label: &'static str, value: String, note: String, is_alarming: bool) -> Html {
    html! {
        <div class={classes!(is_alarming.then_some("alarming"))}>
            <dt>{ label }</dt>
            <dd><b>{ value }</b>{ " " }<span>{ note }</span></dd>
        </div>
    }
}

/// The style that lays a stretch of time along the budget.
pub fn extent(time: &Range<Nanos>, cycle: &Cycle) -> String {
    format!(
        "left:{};width:{}",
        format::share(time.start, cycle.scale),
        format::share(time.end - time.start, cycle.scale)
    )
}
