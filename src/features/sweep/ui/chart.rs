//! Lateness, completion and findings against the swept value. The table beside them is their text.

use yew::prelude::*;

use super::Step;
use super::table::{fault_class, summary};
use crate::web::format;
use tickscope_analysis::insight::sweep::{Axis, Point, Results};
use tickscope_base::clock::{MILLISECOND, Nanos};

struct Series {
    title: &'static str,
    read: fn(&Point) -> Option<u64>,
    write: fn(u64) -> String,
    /// The top of the scale when all is near zero.
    least: u64,
}

const LEAST_TIME: Nanos = 10 * MILLISECOND;
const SERIES: [Series; 3] = [
    Series { title: "Worst lateness", read: |point| Some(point.lateness), write: format::duration, least: LEAST_TIME },
    Series { title: "Completion time", read: |point| point.completion, write: format::duration, least: LEAST_TIME },
    Series {
        title: "Findings and errors",
        read: |point| Some(point.faults.len() as u64),
        write: |count| count.to_string(),
        least: 2,
    },
];

pub fn charts(results: &Results, open: Option<f64>, send: &Callback<Step>) -> Html {
    html! {
        <div class="sweep-charts" aria-hidden="true">
            for series in &SERIES { { chart(series, results, open, send) } }
        </div>
    }
}

fn chart(series: &Series, Results { plan, points, .. }: &Results, open: Option<f64>, send: &Callback<Step>) -> Html {
    let (from, to) = (plan.values()[0], plan.values()[plan.values().len() - 1]);
    let across = |value: f64| if to > from { (value - from) / (to - from) * 100.0 } else { 50.0 };
    let highest = points.iter().filter_map(series.read).max();
    let top = round_up(highest.unwrap_or(0).max(series.least));

    let (mut path, mut pen, mut marks) = (String::new(), 'M', Vec::new());
    for (index, point) in points.iter().enumerate() {
        let (value, x) = (point.value, across(point.value));
        let y = (series.read)(point).map(|amount| 100.0 - amount as f64 / top as f64 * 100.0);
        if let Some(y) = y {
            path += &format!("{pen}{x:.2} {y:.2}");
        }
        // Seeds have no order, so no line joins them.
        pen = if y.is_some() && plan.axis != Axis::Seed { 'L' } else { 'M' };
        // Each point takes the clicks that are nearer to it than to its neighbours.
        let halfway = |other: Option<&Point>| other.map_or(x, |other| (x + across(other.value)) / 2.0);
        let (left, right) = (halfway(points.get(index.wrapping_sub(1))), halfway(points.get(index + 1)));
        let is_open = if open == Some(value) { "open" } else { "" };
        marks.push(html! {
            <div
                class={format!("sweep-point {} {is_open}", fault_class(point))} title={summary(plan.axis, point)}
                ~style={format!("--left:{left:.2}cqw;--right:{right:.2}cqw;--x:{x:.2}cqw;--y:{:.2}%", y.unwrap_or(0.0))}
                onclick={send.reform(move |_| Step::Open(value))}
            >
                if y.is_some() { <i /> }
            </div>
        });
    }
    let is_blank = highest.is_none() && !points.is_empty();
    html! {
        <div class="sweep-chart">
            <h3>{ series.title }<span>{ format!(" by {}", plan.axis.noun()) }</span></h3>
            <div class="sweep-scale">
                if highest.is_some() {
                    <span>{ (series.write)(top) }</span><span>{ (series.write)(top / 2) }</span><span>{ "0" }</span>
                }
            </div>
            <div class="sweep-plot">
                { for marks }
                <svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d={path} /></svg>
                if is_blank { <p>{ "No run comes to an end" }</p> }
            </div>
            <div class="sweep-ticks">
                for value in ticks(plan.values()) {
                    <span ~style={format!("--x:{:.2}%", across(value))}>{ format!("{value}{}", plan.axis.unit()) }</span>
                }
            </div>
        </div>
    }
}

/// Both ends, and those values between that leave room for their labels.
fn ticks(values: &[f64]) -> Vec<f64> {
    let (from, to) = (values[0], values[values.len() - 1]);
    let longest = values.iter().map(|value| value.to_string().len()).max().unwrap_or(0);
    let room = (to - from) * if to < 10_000.0 { (0.07 * longest as f64).max(0.2) } else { 1.0 };
    let mut ticks = vec![from];
    for value in &values[1..] {
        if *value == to || (value - ticks[ticks.len() - 1] >= room && to - value >= 0.8 * room) {
            ticks.push(*value);
        }
    }
    ticks
}

/// To a round number whose half is round too.
fn round_up(amount: u64) -> u64 {
    let unit = 10_u64.pow(amount.ilog10());
    let tops = [1, 2, 3, 4, 6, 8].map(|digit| unit.saturating_mul(digit));
    tops.into_iter().find(|top| *top >= amount && top % 2 == 0).unwrap_or(unit.saturating_mul(10))
}
