//! Living, incoming and skipped over the run, and the units on each machine.

use web_sys::Element;
use yew::prelude::*;

use crate::features::horde::{Chart, HordeView};
use crate::session::protocol::{Position, Request};
use crate::web::app::Message;
use crate::web::format::{count, seconds, share};
use tickscope_model::trace::horde::HordeTotals;

type Read = fn(&HordeTotals) -> u32;

const SERIES: [(&str, Read); 3] =
    [("living", |totals| totals.living), ("incoming", |totals| totals.incoming), ("skipped", |totals| totals.skipped)];

pub fn panel(view: &HordeView, position: &Position, send: &Callback<Message>) -> Html {
    let (chart, last) = (&view.chart, position.last_frame.max(1));
    let peak = chart.points.iter().map(|point| point.living.max(point.incoming).max(point.skipped)).max();
    let top = round_up(peak.unwrap_or(0));
    let key = |(name, read): (&'static str, Read)| {
        html! { <li class={name}><b>{ count(read(&view.totals)) }</b>{ " " }{ name }</li> }
    };
    let send = send.clone();
    let seek = Callback::from(move |event: MouseEvent| {
        let Some(plot) = event.target_dyn_into::<Element>().filter(|_| event.buttons() == 1) else { return };
        let frame = f64::from(event.offset_x()) / f64::from(plot.client_width().max(1)) * f64::from(last);
        send.emit(Message::Move(Request::Seek((frame as u32).clamp(1, last))));
    });
    let label = "Living, incoming and skipped over the run";
    html! {
        <section class="horde-chart" aria-label="Totals">
            <ul class="horde-head">{ for SERIES.map(key) }</ul>
            <div
                class="horde-plot" role="img" aria-label={label} onmousedown={&seek} onmousemove={&seek}
                ~style={format!("--at:{}", share(position.frame.into(), last.into()))}
            >
                <svg viewBox={format!("0 -{top} {last} {top}")} preserveAspectRatio="none">
                    for (name, read) in SERIES {
                        <path class={name} d={line(chart, read)} />
                    }
                </svg>
                <span class="top">{ count(top) }</span>
                <i /><span class="now">{ seconds(position.game_time) }</span>
            </div>
            <p class="horde-machines" title="Each unit goes to the machine that has the fewest">
                { "Units by machine:" }
                for (index, units) in view.frame.machine_units.iter().enumerate() {
                    <span>{ if index == 0 { "server ".into() } else { format!("HC {index} ") } }<b>{ count(*units) }</b></span>
                }
            </p>
        </section>
    }
}

/// In frames across and units up. A series that never leaves 0 is not drawn, as it would hide the others there.
fn line(chart: &Chart, read: Read) -> String {
    let (mut path, mut level) = (String::new(), 0);
    for (index, value) in (0..).zip(chart.points.iter().map(read)) {
        if std::mem::replace(&mut level, value) != value {
            path += &format!("H{}V-{value}", index * chart.stride);
        }
    }
    if path.is_empty() { path } else { format!("M0 0{path}H{}", chart.points.len() as u32 * chart.stride) }
}

/// A round number above `peak`.
fn round_up(peak: u32) -> u32 {
    let unit = 10u32.pow(peak.max(10).ilog10()) / 2;
    (peak / unit + 1).saturating_mul(unit)
}
