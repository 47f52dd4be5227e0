//! The sweep panel's controls and its answer, around the charts and the table.

use yew::prelude::*;

use super::{Props, State, Step, SweepPanel, Swept, chart, table};
use crate::web::fields::{Field, focus_fault, number_in};
use crate::web::format;
use crate::web::widgets::{Icon, icon};
use tickscope_analysis::insight::sweep::{Axis, Breaks};

pub fn panel(panel: &SweepPanel, props: &Props, send: &Callback<Step>) -> Html {
    let body = match &panel.swept {
        Some(swept) => {
            let open = swept.open_value(props);
            html! {
                <div class={if swept.is_stale(props) { "sweep-results outdated" } else { "sweep-results" }}>
                    { chart::charts(&swept.results, open, send) }
                    { table::table(&swept.results, open, send) }
                </div>
            }
        }
        None => invitation(panel.axis),
    };
    html! {
        <div class="sweep">
            { controls(panel, props, send) }
            <div class="sweep-answer" role="status">{ panel.swept.as_ref().map(answer).unwrap_or_default() }</div>
            { body }
        </div>
    }
}

fn controls(panel: &SweepPanel, props: &Props, send: &Callback<Step>) -> Html {
    let end = |label: &'static str, value: f64, step: fn(f64) -> Step| {
        let accept = number_in(panel.axis.limits(), send.reform(step));
        html! { <Field {label} value={value.to_string()} resets={panel.axis as u32} {accept} /> }
    };
    let is_working = matches!(panel.swept, Some(Swept { state: State::Working { .. }, .. }));
    let press = send.clone();
    let start_or_cancel = move |click: MouseEvent| match is_working {
        true => press.emit(Step::Cancel),
        false if focus_fault(&click) => {}
        false => press.emit(Step::Start),
    };
    let note = match (&panel.refusal, &panel.swept) {
        (Some(reason), _) => {
            html! { <span class="sweep-refusal" role="alert">{ format!("Cannot sweep: {reason}.") }</span> }
        }
        (None, Some(swept)) => progress(swept, props),
        (None, None) => html! {},
    };
    html! {
        <div class="sweep-controls">
            <div class="views" role="group" aria-label="What to vary">
                for axis in Axis::of(props.settings.engine) {
                    <button aria-pressed={(*axis == panel.axis).to_string()} onclick={send.reform(|_| Step::Choose(*axis))}>
                        { label(*axis) }
                    </button>
                }
            </div>
            <div class="sweep-range">
                { end("Sweep from", panel.range.0, Step::From) }
                <span class="label" aria-hidden="true">{ "to" }</span>
                { end("Sweep to", panel.range.1, Step::To) }
                <button
                    class={if is_working { "button" } else { "button primary" }}
                    onclick={start_or_cancel}
                >
                    { if is_working { "Cancel" } else { "Run sweep" } }
                </button>
            </div>
            <div class="sweep-note">{ note }</div>
        </div>
    }
}

fn label(axis: Axis) -> &'static str {
    match axis {
        Axis::Fps => "Frame rates",
        Axis::Load => "Background loads",
        Axis::Seed => "Seeds",
        Axis::Latency => "Latencies",
        Axis::Clients => "Clients",
        Axis::Join => "Join times",
    }
}

fn progress(swept: &Swept, props: &Props) -> Html {
    let (done, planned) = (swept.results.points.len() as u32, swept.results.plan.values().len() as u32);
    let (share, words) = match swept.state {
        State::Working { share, .. } if done < planned => (Some(share), format!("{done} of {planned} runs")),
        State::Working { share, .. } => (Some(share), "Narrowing it down".into()),
        State::Stopped => (None, format!("Stopped after {}", format::plural(done, "run"))),
        State::Done => {
            (None, format!("{} of up to {} each", format::plural(done, "run"), format::seconds(swept.results.span)))
        }
    };
    html! {
        <>
            if let Some(share) = share { <progress aria-label="Sweep progress" value={format!("{share:.3}")} /> }
            <span>{ words }</span>
            if swept.is_stale(props) { <span class="badge">{ "Out of date: the scenario has changed" }</span> }
        </>
    }
}

/// An answer that changed with every point would mislead, and a screen reader would read each one.
fn answer(swept: &Swept) -> Html {
    if matches!(swept.state, State::Working { .. }) {
        return html! {};
    }
    let Some(verdict) = swept.results.verdict() else { return html! {} };
    let holds = verdict.breaks == Breaks::Nowhere;
    html! {
        <>
            <p class={if holds { "verdict holds" } else { "verdict" }}>
                { icon(if holds { Icon::Note } else { Icon::Warning }) }
                <b>{ verdict.sentence }</b>
            </p>
            <p class="printed">{ verdict.output.unwrap_or_else(|| "The log is the same in every run.".into()) }</p>
        </>
    }
}

fn invitation(axis: Axis) -> Html {
    let question = match axis {
        Axis::Fps => "Below what frame rate does this break?",
        Axis::Load => "How busy can the server be before this breaks?",
        Axis::Seed => "Does this break only when the dice fall badly?",
        Axis::Latency => "How many milliseconds can a message take before this breaks?",
        Axis::Clients => "How many clients can there be before this breaks?",
        Axis::Join => "Does this break for a player who joins so many seconds late?",
    };
    html! {
        <div class="sweep-invitation">
            <b>{ question }</b>
            <p>{ "A sweep runs the scenario many times, each for the same span of time, and looks for errors and findings." }</p>
        </div>
    }
}
