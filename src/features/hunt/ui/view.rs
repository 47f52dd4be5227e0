//! What a hunt has found: each break with its two interleavings, and how much was covered.

use yew::prelude::*;

use super::{Hunted, Step};
use crate::features::sweep::ui::Props;
use crate::session::protocol::Location;
use crate::web::output::with_code;
use crate::web::widgets::source_link;
use tickscope_analysis::insight::hunt::{self, Break};
use tickscope_analysis::insight::sweep::Fault;
use tickscope_base::source::{Place, normalize_text};

pub fn invitation() -> (&'static str, &'static str) {
    (
        "Is there a race that has not happened yet?",
        "A hunt tries other schedules that the game allows, and shows you each one that breaks your scripts.",
    )
}

/// Whether all is well as far as it looked, and the sentence that says so.
pub fn answer(Hunted { results, .. }: &Hunted) -> (bool, String) {
    let holds = results.breaks.is_empty() && !results.is_empty() && results.covered.is_finished;
    (holds, results.headline().to_string())
}

pub fn findings(hunted: &Hunted, props: &Props, send: &Callback<Step>) -> Html {
    let breaks = hunted.results.breaks.iter().enumerate();
    let breaks: Html =
        breaks.map(|(index, it)| found(index, it, hunted.is_open(props, &it.fault), props, send)).collect();
    let coverage = if hunted.searching.is_working() { Vec::new() } else { hunted.results.coverage() };
    let class = if hunted.subject == props.subject { "hunt" } else { "hunt outdated" };
    html! { <div {class}>{ breaks }<p class="hunt-coverage">{ coverage.join(" ") }</p></div> }
}

fn found(index: usize, found: &Break, is_open: bool, props: &Props, send: &Callback<Step>) -> Html {
    let button = |label: &'static str, title: &'static str, step: fn(usize) -> Step| {
        html! { <button class="button" {title} onclick={send.reform(move |_| step(index))}>{ label }</button> }
    };
    let paragraph = |class: &'static str, words: Html| html! { <p {class}>{ words }</p> };
    let story = format!("{} {}", found.changes.join(" "), found.explanation);
    let mut account = vec![paragraph("", with_code(&story)), paragraph("hunt-remedy", with_code(&found.remedy))];
    account.extend(found.also.iter().map(|also| paragraph("hunt-also", fault("Also: ", also, props))));
    html! {
        <article class="hunt-break" aria-current={is_open.then_some("true")}>
            <header>
                <h3>{ fault("", &found.fault, props) }</h3>
                { button("Open this run", "Replay it, and leave your own settings as they are", Step::Open) }
                { button("Download", "Save it as a scenario, which the page and tickscope run replay", Step::Download) }
            </header>
            <div class="hunt-account">{ for account }</div>
            { interleaving("hunt-order", "When it works", &found.good, props) }
            { interleaving("hunt-order bad", "When it breaks", &found.bad, props) }
        </article>
    }
}

fn fault(lead: &str, Fault { kind, place, machine, message, .. }: &Fault, props: &Props) -> Html {
    let on = machine.map(|name| format!(" on {name}")).unwrap_or_default();
    let class = if kind == "error" { "hunt-kind error" } else { "hunt-kind" };
    html! {
        <>
            { lead }<span {class}>{ format!("{kind}{on}") }</span>{ with_code(&format!(" {message} ")) }{ link(place.as_ref(), props) }
        </>
    }
}

fn interleaving(class: &'static str, title: &'static str, steps: &[hunt::Step], props: &Props) -> Html {
    if steps.is_empty() {
        return html! {};
    }
    let row = |step: &hunt::Step| {
        let resumes = if step.is_after_cut { "resumes and " } else { "" };
        html! {
            <li>
                <b>{ step.who.as_str() }</b>{ format!(" {resumes}{}", step.action) }
                <div><code title={step.code.to_string()}>{ step.code.as_str() }</code>{ link(step.place.as_ref(), props) }</div>
            </li>
        }
    };
    html! { <div {class}><h4>{ title }</h4><ol aria-label={title}>{ for steps.iter().map(row) }</ol></div> }
}

/// It leads to the start of the line.
fn link(place: Option<&Place>, props: &Props) -> Html {
    let location = place.map(|Place { file, line, column }| {
        let text = props.subject.files.get(file.as_str()).map(|text| normalize_text(text));
        let lines = text.as_deref().unwrap_or_default().split_inclusive('\n');
        let start = lines.take(*line as usize - 1).map(str::len).sum::<usize>() as u32;
        Location { path: file.clone(), bytes: start..start, line: *line, column: *column, in_project: text.is_some() }
    });
    source_link(location.as_ref(), false, &props.send)
}
