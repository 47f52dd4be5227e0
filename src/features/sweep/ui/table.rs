//! A sweep's runs as a table, in which each row opens its run.

use yew::prelude::*;

use super::Step;
use crate::web::format;
use tickscope_analysis::insight::sweep::{Axis, Point, Results};

pub fn table(results: &Results, open: Option<f64>, send: &Callback<Step>) -> Html {
    let axis = results.plan.axis;
    let row = |point: &Point| {
        let (value, [lateness, completion, faults]) = (point.value, cells(point));
        html! {
            <tr
                key={value.to_string()} class={fault_class(point)} aria-current={(open == Some(value)).then_some("true")}
                onclick={send.reform(move |_| Step::Open(value))}
            >
                <th scope="row">
                    <button aria-label={format!("Open the run at {}", axis.quantity(&value))}>{ format!("{value}{}", axis.unit()) }</button>
                </th>
                <td>{ lateness }</td>
                <td>{ completion }</td>
                <td>{ if point.output.is_some() { "differs" } else { "same" } }</td>
                <td title={point.faults.first().map(|fault| fault.message.to_string())}>{ faults }</td>
            </tr>
        }
    };
    html! {
        <div class="sweep-table">
            <table aria-label="Sweep results">
                <thead>
                    <tr>
                        for heading in [axis.heading(), "Lateness", "Completion", "Output", "Findings"] {
                            <th scope="col">{ heading }</th>
                        }
                    </tr>
                </thead>
                <tbody>{ for results.points.iter().map(row) }</tbody>
            </table>
        </div>
    }
}

fn cells(point: &Point) -> [String; 3] {
    let faults = if point.faults.is_empty() { "none".into() } else { point.fault_kinds() };
    [format::duration(point.lateness), point.completion.map_or("not done".into(), format::duration), faults]
}

/// A row as a tooltip.
pub fn summary(axis: Axis, point: &Point) -> String {
    let ([lateness, completion, faults], at) = (cells(point), axis.quantity(&point.value));
    format!("Open the run at {at}\nLateness: {lateness}\nCompletion: {completion}\nFindings: {faults}")
}

pub fn fault_class(point: &Point) -> &'static str {
    point.faults.first().map_or("holds", |fault| if fault.is_error() { "fails" } else { "breaks" })
}
