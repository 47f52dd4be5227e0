//! The lines of the queue's table.

use std::ops::Range;

use yew::prelude::*;

use super::Props;
use super::budget::extent;
use super::slides::Slide;
use crate::features::arma::{Cycle, FamilyRow, ScriptRow, Section, TurnResult};
use crate::features::why::Subject;
use crate::features::why::ui as why;
use crate::session::protocol::{Family, Follow};
use crate::web::app::Message;
use crate::web::format;
use crate::web::widgets::{Icon, hue, icon, source_link};
use tickscope_base::ScriptId;
use tickscope_base::clock::{Nanos, SECOND};
use tickscope_model::trace::arma::ScriptState;
use tickscope_model::trace::{ScriptKind, TurnEnd};

/// A name of up to so many bytes fits a laptop's window, and is spared an element.
const SHORT_NAME: usize = 16;
const COLUMNS: [&str; 6] = ["rank", "name", "state", "waited", "turn", "where"];

pub fn header(is_summary: bool) -> Html {
    let titles = match is_summary {
        true => ["", "Scripts", "Each one runs", "Alive", "Time in a frame", "Started at"],
        false => ["#", "Script", "State", "Waited", "Turn", "Line"],
    };
    let cell = |(class, title)| html! { <span role="columnheader" class={classes!(class)}>{ title }</span> };
    html! { <div class="row head" role="row">{ for COLUMNS.into_iter().zip::<[&str; 6]>(titles).map(cell) }</div> }
}

pub fn heading(section: Section, slide: Slide) -> Html {
    let text = match section {
        Section::Before => "Unscheduled, before the queue",
        Section::Queue => "The queue, longest wait first",
        Section::After => "Unscheduled, after the queue",
        Section::Created => "Created in this frame, queued for the next",
    };
    divider(text, "", text.into(), slide)
}

pub fn out_of_budget(left: u32, slide: Slide) -> Html {
    let text = format!("Budget ran out: no turn for {}", format::plural(left, "script"));
    divider("out", "out", text.into(), slide)
}

fn divider(key: &'static str, tone: &'static str, text: Html, slide: Slide) -> Html {
    html! {
        <div {key} class={classes!("divider", tone, slide.class())} role="row" ~style={slide.style()}>
            <span role="cell">{ text }</span>
        </div>
    }
}

pub fn script(row: &ScriptRow, props: &Props, index: u32, key: u32, slide: Slide) -> Html {
    let Props { view, hold, send, .. } = props;
    let is_current = view.current == Some(index);
    // A new title restyles its element, and nobody can read one before the next frame unless that is far off.
    let has_titles = *hold >= SECOND;
    let class = classes!(
        "row",
        "script",
        // Whatever has a colour is restyled with all its children when that changes, so few elements have one.
        row.followed.then(|| hue(row.family)),
        (row.outcome == TurnResult::NoTurn).then_some("unserved"),
        row.followed.then_some("is-followed"),
        is_current.then_some("current"),
        slide.class(),
    );
    let turn = match &row.outcome {
        TurnResult::Turn { time, end } => turn(row.family, time, &view.cycle, ending(*end)),
        TurnResult::Pending => html! { <span role="cell" class="turn none">{ "still to come" }</span> },
        TurnResult::NoTurn => html! { <span role="cell" class="turn none">{ "no turn" }</span> },
    };
    let waited = row.place.map(|_| format::seconds(row.waited));
    html! {
        <div {key} {class} role="row" aria-current={is_current.then_some("step")} ~style={slide.style()}>
            <span role="cell" class="rank">{ row.place }</span>
            <span role="cell" class="name">
                { name(&row.name, row.family, Some(row.script), row.followed, has_titles, send) }
                { badge(row.kind) }
                { why::button(Subject::Script(row.script), &row.name, send) }
            </span>
            { state(row, Some("cell")) }
            <span role="cell" class="waited" title={has_titles.then(|| format::plural(row.waited_frames, "frame"))}>{ waited }</span>
            { turn }
            <span role="cell" class="where">{ source_link(row.location.as_ref(), false, send) }</span>
        </div>
    }
}

pub fn family(row: &FamilyRow, cycle: &Cycle, send: &Callback<Message>) -> Html {
    let rate = row.runs_per_second / f64::from(row.alive.max(1));
    let rate = if rate > 0.0 {
        format!("{rate:.*} times a second", usize::from(rate < 10.0))
    } else {
        "not in this second".into()
    };
    html! {
        <div key={format!("family {}", row.family.0)} class="row" role="row">
            <span role="cell" class="rank" />
            <span role="cell" class="name">
                { name(&row.name, row.family, row.member, false, true, send) }
                { badge(row.kind) }
                { row.member.map(|script| why::button(Subject::Script(script), &row.name, send)) }
            </span>
            <span role="cell" class="state">{ rate }</span>
            <span role="cell" class="waited">{ format::count(row.alive) }</span>
            { turn(row.family, &(0..row.time_per_frame), cycle, ("", if row.unscheduled { "unscheduled" } else { "" })) }
            <span role="cell" class="where">{ source_link(row.location.as_ref(), false, send) }</span>
        </div>
    }
}

fn turn(family: Family, time: &Range<Nanos>, cycle: &Cycle, (tone, ending): (&'static str, &'static str)) -> Html {
    html! {
        <span role="cell" class="turn">
            <span class="lane"><i class={hue(family)} ~style={extent(time, cycle)} /></span>
            <span class="length">{ format::duration(time.end - time.start) }</span>
            <span class={classes!("ending", tone)}>{ ending }</span>
        </span>
    }
}

fn badge(kind: ScriptKind) -> Option<Html> {
    let text = match kind {
        ScriptKind::Sqs => "SQS",
        ScriptKind::Fsm => "FSM",
        _ => return None,
    };
    Some(html! { <span class="badge">{ text }</span> })
}

/// What the script was doing when the frame began, or the state that an FSM has reached.
pub fn state(row: &ScriptRow, role: Option<&'static str>) -> Html {
    if let Some(state) = &row.fsm_state {
        return html! {
            <span class="status" {role} title={format!("In the state {state}")}>
                { icon(Icon::State) }<span class="fsm-state-name">{ state.as_str() }</span>
            </span>
        };
    }
    let (symbol, class, word, detail) = match row.state {
        _ if matches!(row.kind, ScriptKind::Handler | ScriptKind::Console) => (Icon::Handler, "", "Unscheduled", None),
        ScriptState::New => (Icon::New, "", "New", None),
        ScriptState::Ready => (Icon::Ready, "", "Ready", None),
        ScriptState::Asleep { left, .. } => (Icon::Asleep, "asleep", "Asleep", Some((left, "left"))),
        ScriptState::Due { late, .. } => (Icon::Due, "due", "Due", (late > 0).then_some((late, "late"))),
        ScriptState::Waiting => (Icon::Waiting, "asleep", "Waiting", None),
        ScriptState::Terminating => (Icon::Close, "", "Ending", None),
    };
    html! {
        <span class={classes!("status", class)} {role}>
            { icon(symbol) }{ word }
            if let Some((time, word)) = detail { <small>{ format!(" {} {word}", format::seconds(time)) }</small> }
        </span>
    }
}

fn name(
    name: &str,
    family: Family,
    script: Option<ScriptId>,
    is_followed: bool,
    has_title: bool,
    send: &Callback<Message>,
) -> Html {
    let follow = script.filter(|_| !is_followed).map(Follow::Script);
    html! {
        <button
            class="who" disabled={script.is_none()} aria-pressed={is_followed.to_string()}
            title={has_title.then(|| format!("Follow {name}"))}
            onclick={send.reform(move |_| Message::Follow(follow.clone()))}
        >
            <i class={classes!("swatch", hue(family))} />
            // Long names mostly differ at their ends, so it is the start that is cut.
            if name.len() > SHORT_NAME { <span class="keeps-end"><bdi>{ name }</bdi></span> } else { <span>{ name }</span> }
        </button>
    }
}

/// A class and a word.
fn ending(end: TurnEnd) -> (&'static str, &'static str) {
    match end {
        TurnEnd::Finished => ("", "finished"),
        TurnEnd::CutOff => ("cut", "cut off"),
        TurnEnd::Slept(_) => ("", "sleeps"),
        TurnEnd::StillAsleep => ("", "not due"),
        TurnEnd::Waiting => ("", "waits"),
        TurnEnd::Terminated => ("", "terminated"),
        TurnEnd::Failed => ("failed", "failed"),
    }
}
