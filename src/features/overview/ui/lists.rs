//! The overview's lists.

use yew::prelude::*;

use crate::features::overview::View;
use crate::web::app::Message;
use crate::web::format::{count, duration, plural, share};
use crate::web::widgets::source_link;
use tickscope_analysis::insight::overview::{Cost, Timing};

pub fn start_up(view: &View) -> Html {
    let start_up = &view.overview.start_up;
    let interval = |timing| match timing {
        Timing::Scheduled { began, ended } => Some((began, ended.unwrap_or(view.until))),
        Timing::Early { .. } | Timing::NotBegun => None,
    };
    let first = start_up.steps.iter().find_map(|step| interval(step.timing)).map_or(0, |(began, _)| began);
    let whole = start_up.ended.unwrap_or(view.until).saturating_sub(first);
    html! {
        <>
            <p>{ format!("On this machine, {}.", start_up.words()) }</p>
            <ol class="overview-rows">
                for step in &start_up.steps {
                    <li>
                        <code>{ step.name.as_str() }</code>
                        <span>{ step.words().as_str() }</span>
                        <span class="overview-span">
                            if let Some((began, ended)) = interval(step.timing) {
                                <i ~style={format!(
                                    "left: min({}, 100% - 2px); width: {}",
                                    share(began.saturating_sub(first), whole), share(ended.saturating_sub(began), whole),
                                )} />
                            }
                        </span>
                    </li>
                }
            </ol>
        </>
    }
}

pub fn alive(view: &View, send: &Callback<Message>) -> Html {
    html! {
        <>
            if view.alive == 0 { <p>{ "No script is alive." }</p> }
            <ul class="overview-rows">
                for row in &view.overview.alive {
                    <li>
                        <code>
                            { row.name.as_str() }
                            if row.count > 1 { <span class="badge">{ format!("×{}", count(row.count)) }</span> }
                        </code>
                        <span>{ row.words.as_str() }</span>
                        { source_link(view.location(row.span), false, send) }
                    </li>
                }
            </ul>
            if view.unlisted_alive > 0 { <p>{ format!("and {} more", count(view.unlisted_alive)) }</p> }
        </>
    }
}

pub fn costs(view: &View, send: &Callback<Message>) -> Html {
    let table = |heads: &[&'static str], costs: &[Cost]| {
        html! {
            <table>
                <thead><tr>for head in heads { <th scope="col">{ *head }</th> }</tr></thead>
                <tbody>
                    for cost in costs {
                        <tr>
                            <th scope="row">{ name(view, cost, send) }</th>
                            if heads.len() > 2 { <td>{ duration(cost.own) }</td> }
                            <td>{ duration(cost.total) }</td>
                        </tr>
                    }
                </tbody>
            </table>
        }
    };
    html! {
        <>
            { table(&["Dearest scripts", "Time"], &view.overview.scripts) }
            { table(&["Dearest functions, sampled", "Alone", "With calls"], &view.overview.functions) }
        </>
    }
}

/// It leads to the code, if the project has that.
fn name(view: &View, cost: &Cost, send: &Callback<Message>) -> Html {
    let text = html! { <code>{ cost.name.as_str() }</code> };
    let Some(location) = view.location(cost.span).filter(|it| it.in_project).cloned() else { return text };
    let title = format!("Go to {}, line {}", location.path, location.line);
    html! { <button class="link" {title} onclick={send.reform(move |_| Message::Reveal(location.clone()))}>{ text }</button> }
}

pub fn stand_ins(view: &View, send: &Callback<Message>) -> Html {
    let used = plural(view.mattered + view.overview.other_stand_ins as u32, "stand-in");
    let lede = match view.mattered {
        0 => format!("Of {used} used, none was seen to decide a wait, a loop or a branch."),
        some => {
            format!("Of {used} used, {} chose what a script did next. Set results in the Stand-ins tab.", count(some))
        }
    };
    html! {
        <>
            <p>{ lede }</p>
            <ul class="overview-rows">
                for row in &view.overview.stand_ins {
                    <li>
                        <code>{ row.reliance.stand_in.as_str() }</code>
                        <span>
                            { row.words() }
                            if row.other_places > 0 { { format!(", and {} more", row.other_places) } }
                        </span>
                        { source_link(view.location(row.reliance.span), false, send) }
                    </li>
                }
            </ul>
        </>
    }
}
