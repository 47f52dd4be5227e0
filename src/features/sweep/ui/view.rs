//! The sweep panel's controls and its answer, around a sweep's charts and table or a hunt's breaks.

use yew::prelude::*;

use super::{Props, Step, SweepPanel, Swept, chart, table};
use crate::features::hunt::ui::{self as hunt, Hunted};
use crate::web::fields::{Field, focus_fault, number_in};
use crate::web::format;
use crate::web::search::{State, Subject};
use crate::web::widgets::{Icon, icon};
use tickscope_analysis::insight::search::Search;
use tickscope_analysis::insight::sweep::{Axis, Breaks};
use tickscope_model::scenario::Engine;

/// The search that is on screen, be it a sweep or a hunt.
struct Shown<'a> {
    subject: &'a Subject,
    state: &'a State,
    share_done: f64,
    /// How many runs it has made.
    count: String,
    answer: Html,
    body: Html,
}

pub fn panel(panel: &SweepPanel, props: &Props, send: &Callback<Step>) -> Html {
    let shown = match panel.shows_hunt {
        true => panel.hunted.as_ref().map(|hunted| of_hunt(hunted, props, send)),
        false => panel.swept.as_ref().map(|swept| of_sweep(swept, props, send)),
    };
    let controls = controls(panel, shown.as_ref(), props, send);
    let is_outdated = shown.as_ref().is_some_and(|shown| *shown.subject != props.subject);
    let class = classes!("sweep", is_outdated.then_some("outdated"));
    let (answer, body) = match shown {
        // An answer that changed with every run would mislead, and a screen reader would read each one.
        Some(Shown { state: State::Working(_), body, .. }) => (html! {}, body),
        Some(Shown { answer, body, .. }) => (answer, body),
        None => (html! {}, invitation(panel)),
    };
    html! { <div {class}>{ controls }<div class="sweep-answer" role="status">{ answer }</div>{ body }</div> }
}

fn of_sweep<'a>(swept: &'a Swept, props: &Props, send: &Callback<Step>) -> Shown<'a> {
    let (results, state, open) = (swept.results(), &swept.searching.state, swept.open_value(props));
    let (done, planned) = (results.points.len() as u32, results.plan.values().len() as u32);
    let count = match state {
        State::Working(_) if done < planned => format!("{done} of {planned} runs"),
        State::Working(_) => "Narrowing it down".into(),
        State::Done => format!("{} of up to {} each", format::plural(done, "run"), format::seconds(results.span)),
        _ => format!("Stopped after {}", format::plural(done, "run")),
    };
    let answer = (!swept.searching.is_working()).then(|| results.verdict()).flatten().map(|it| {
        let printed = it.output.unwrap_or_else(|| "The log is the same in every run.".into());
        html! { <>{ verdict((it.breaks == Breaks::Nowhere, it.sentence)) }<p class="printed">{ printed }</p></> }
    });
    let body = html! {
        <div class={if swept.subject == props.subject { "sweep-results" } else { "sweep-results outdated" }}>
            { chart::charts(results, open, send) }
            { table::table(results, open, send) }
        </div>
    };
    let share_done = swept.searching.search.share_done();
    Shown { subject: &swept.subject, state, share_done, count, answer: answer.unwrap_or_default(), body }
}

fn of_hunt<'a>(hunted: &'a Hunted, props: &Props, send: &Callback<Step>) -> Shown<'a> {
    let (state, tried) = (&hunted.searching.state, format::plural(hunted.results.covered.runs, "schedule"));
    let count = match state {
        State::Working(_) => format!("{tried} tried"),
        State::Done => String::new(),
        _ => format!("Stopped after {tried}"),
    };
    Shown {
        subject: &hunted.subject,
        state,
        share_done: hunted.searching.search.share_done(),
        count,
        answer: verdict(hunt::answer(hunted)),
        body: hunt::findings(hunted, props, &send.reform(Step::Hunt)),
    }
}

fn verdict((holds, sentence): (bool, String)) -> Html {
    html! {
        <p class={if holds { "verdict holds" } else { "verdict" }}>
            { icon(if holds { Icon::Note } else { Icon::Warning }) }
            <b>{ sentence }</b>
        </p>
    }
}

fn controls(panel: &SweepPanel, shown: Option<&Shown>, props: &Props, send: &Callback<Step>) -> Html {
    let end = |label: &'static str, value: f64, step: fn(f64) -> Step| {
        let accept = number_in(panel.axis.limits(), send.reform(step));
        html! { <Field {label} value={value.to_string()} resets={panel.axis as u32} {accept} /> }
    };
    let choice = |axis: Option<Axis>| {
        let is_chosen = axis == Some(panel.axis).filter(|_| !panel.shows_hunt);
        let onclick = send.reform(move |_| axis.map_or(Step::ChooseHunt, Step::Choose));
        html! { <button aria-pressed={is_chosen.to_string()} {onclick}>{ axis.map_or("Hunt", label) }</button> }
    };
    let engine = props.subject.settings.engine;
    let choices = Axis::of(engine).iter().copied().map(Some).chain((engine == Engine::Arma).then_some(None));
    let (is_working, is_hunt) = (matches!(shown, Some(Shown { state: State::Working(_), .. })), panel.shows_hunt);
    let (verb, press) = (if is_hunt { "hunt" } else { "sweep" }, send.clone());
    let start_or_cancel = move |click: MouseEvent| match is_working {
        true if is_hunt => press.emit(Step::Hunt(hunt::Step::Cancel)),
        true => press.emit(Step::Cancel),
        false if focus_fault(&click) => {}
        false => press.emit(Step::Start),
    };
    let note = match (&panel.refusal, shown) {
        (Some(reason), _) | (_, Some(Shown { state: State::Failed(reason), .. })) => {
            html! { <span class="sweep-refusal" role="alert">{ format!("Cannot {verb}: {reason}.") }</span> }
        }
        (None, Some(shown)) => html! {
            <>
                if is_working {
                    <progress
                        aria-label={if is_hunt { "Hunt progress" } else { "Sweep progress" }}
                        value={format!("{:.3}", shown.share_done)}
                    />
                }
                <span>{ shown.count.clone() }</span>
                if *shown.subject != props.subject { <span class="badge">{ "Out of date: the scenario has changed" }</span> }
            </>
        },
        (None, None) => html! {},
    };
    html! {
        <div class="sweep-controls">
            <div class="views" role="group" aria-label="What to vary">{ for choices.map(choice) }</div>
            <div class="sweep-range">
                if !is_hunt {
                    { end("Sweep from", panel.range.0, Step::From) }
                    <span class="label" aria-hidden="true">{ "to" }</span>
                    { end("Sweep to", panel.range.1, Step::To) }
                    <span class="label">{ panel.axis.unit() }</span>
                }
                <button class={if is_working { "button" } else { "button primary" }} onclick={start_or_cancel}>
                    { if is_working { "Cancel".into() } else { format!("Run {verb}") } }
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

fn invitation(panel: &SweepPanel) -> Html {
    let question = match panel.axis {
        Axis::Fps => "Below what frame rate does this break?",
        Axis::Load => "How busy can the server be before this breaks?",
        Axis::Seed => "Does this break only when the dice fall badly?",
        Axis::Latency => "How many milliseconds can a message take before this breaks?",
        Axis::Clients => "How many clients can there be before this breaks?",
        Axis::Join => "Does this break for a player who joins so many seconds late?",
    };
    let method =
        "A sweep runs the scenario many times, each for the same span of time, and looks for errors and findings.";
    let (question, method) = if panel.shows_hunt { hunt::invitation() } else { (question, method) };
    html! { <div class="sweep-invitation"><b>{ question }</b><p>{ method }</p></div> }
}
