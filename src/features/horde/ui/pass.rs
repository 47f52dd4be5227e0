//! The latest pass, and the script queue that it shares the frame with.

use yew::prelude::*;

use crate::features::arma::ui::extent;
use crate::features::arma::{Cycle, Segment};
use crate::features::horde::{HordeView, PassView, Step};
use crate::session::protocol::Position;
use crate::web::app::Message;
use crate::web::format;
use crate::web::widgets::hue;
use tickscope_arma::PASS_PERIOD;
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::HordeTick;

/// Frames seldom begin just as a pass falls due, so a gap up to this long is no cause for alarm.
const TOLERATED_GAP: Nanos = 140 * MILLISECOND;
const STEPS: [&str; 3] = ["Finish jobs", "JIP events", "Launch"];

pub fn panel(view: &HordeView, position: &Position, tick: HordeTick, send: &Callback<Message>) -> Html {
    let is_sample = view.scheduler.is_summary;
    let (title, is_fresh) = match &view.pass {
        _ if is_sample => ("A recent pass".into(), true),
        Some(pass) if pass.frame == position.frame => ("This frame’s pass".into(), true),
        Some(pass) => (format!("Pass in frame {}", format::count(pass.frame)), false),
        None => (String::from("No pass yet"), false),
    };
    let step = |(index, name): (usize, &&'static str)| {
        let step: Option<&Step> = view.pass.as_ref().map(|pass| &pass.steps[index]);
        let text = step.map_or(AttrValue::Static("–"), |step| step.text.clone().into());
        html! {
            <li class={classes!(step.is_some_and(|step| step.did_something).then_some("busy"))}>
                <span>{ *name }</span><span title={&text}>{ &text }</span>
            </li>
        }
    };
    html! {
        <section class={classes!("horde-pass", is_fresh.then_some("fresh"))} aria-label="Latest pass">
            <div class="horde-head"><h2>{ title }</h2>{ view.pass.as_ref().map(punctuality) }</div>
            <ol>{ for STEPS.iter().enumerate().map(step) }</ol>
            { queue(&view.scheduler.cycle, tick, send) }
        </section>
    }
}

fn punctuality(pass: &PassView) -> Html {
    let (text, is_late) = match (pass.age > TOLERATED_GAP && pass.age > pass.gap, pass.gap) {
        (true, _) => (format!("next is {} overdue", format::seconds(pass.age - PASS_PERIOD)), true),
        (_, gap) if gap > TOLERATED_GAP => (format!("{} late", format::seconds(gap - PASS_PERIOD)), true),
        _ => ("on time".into(), false),
    };
    html! { <p class={classes!(is_late.then_some("alarming"))} title="A pass is due every 0.1 s">{ text }</p> }
}

fn queue(cycle: &Cycle, tick: HordeTick, send: &Callback<Message>) -> Html {
    let segment = |segment: &Segment| html! { <i class={hue(segment.family)} ~style={extent(&segment.time, cycle)} /> };
    let used = format!("{} of {}", format::duration(cycle.used), format::duration(cycle.budget));
    html! {
        <div class="horde-queue">
            <p>
                <button class="jump" title="Show the full queue" onclick={send.reform(|_| Message::ShowMap(false))}>
                    { "Script queue" }
                </button>
                <span class={classes!((cycle.used >= cycle.budget).then_some("alarming"))}>{ used }</span>
            </p>
            <div class="track" aria-hidden="true">
                <div class="segments">{ for cycle.segments.iter().map(segment) }</div>
            </div>
            <p>
                <span>{ format!("{} of {} had a turn", format::count(cycle.served), format::count(cycle.queued)) }</span>
                <span>{ if tick == HordeTick::Scheduled { "pass: in this queue" } else { "pass: unscheduled" } }</span>
            </p>
        </div>
    }
}
