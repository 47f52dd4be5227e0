//! Both runs over time, under one playhead, with what each is doing there.

use web_sys::Element;
use yew::prelude::*;

use super::measures::amount;
use crate::features::compare::{Doing, View};
use crate::session::protocol::Request;
use crate::web::app::Message;
use crate::web::fields::value_of;
use crate::web::format::{count, plural, seconds, share};
use tickscope_analysis::insight::compare::BUCKETS;
use tickscope_model::scenario::Engine;

pub fn panel(view: &View, engine: Engine, send: &Callback<Message>) -> Html {
    let strips = &view.strips;
    // Playback can pass the end of what has been measured.
    let extent = strips.span.max(view.time).max(1);
    let across = BUCKETS as f64 * extent as f64 / strips.span.max(1) as f64;
    let (frames, seeker) = (strips.frames.clone(), send.clone());
    let seek = Callback::from(move |event: MouseEvent| {
        let Some(plot) = event.target_dyn_into::<Element>().filter(|_| event.buttons() == 1) else { return };
        let bucket = f64::from(event.offset_x()) / f64::from(plot.client_width().max(1)) * across;
        if let Some(&frame) = frames.get(bucket as usize).or(frames.last()) {
            seeker.emit(Message::Move(Request::Seek(frame)));
        }
    });
    let choices = strips.choices.clone();
    let choose = send.reform(move |event: Event| {
        let series = choices.iter().copied().find(|series| series.label() == value_of(&event));
        Message::look(move |viewport| viewport.compare.series = series)
    });
    let strip = |(side, name): (usize, &'static str)| {
        let peak = format!("peak {}", amount(strips.series.unit(), Some(strips.peaks[side]), ""));
        let printed = strips.printed[side].iter().enumerate().filter(|(_, has)| **has);
        let ticks: String = printed.map(|(at, _)| format!("M{at}.5 6v14")).collect();
        html! {
            <div class={classes!("compare-run", (side == 1).then_some("present"))} role="group" aria-label={name}>
                <p><b>{ name }</b>{ doing(&view.doing[side], engine, view.tables.is_partial) }</p>
                <div
                    class="compare-plot" role="img" aria-label={format!("{} over time: {peak}", strips.series.label())}
                    onmousedown={&seek} onmousemove={&seek}
                >
                    <svg viewBox={format!("0 -104 {across:.2} 124")} preserveAspectRatio="none" aria-hidden="true">
                        <path class="area" d={area(&strips.heights[side])} />
                        <path class="ticks" d={ticks} />
                    </svg>
                    <span>{ peak }</span><i />
                </div>
            </div>
        }
    };
    let chosen = strips.choices.iter().position(|series| *series == strips.series);
    html! {
        <div class="compare-strips" ~style={format!("--at:{}", share(view.time, extent))}>
            <div class="compare-key">
                <select aria-label="What to plot" ~selectedIndex={chosen} onchange={choose}>
                    for series in &strips.choices {
                        <option selected={*series == strips.series}>{ series.label() }</option>
                    }
                </select>
                <span class="label">{ "Ticks mark log lines" }</span>
                <b>{ seconds(view.time) }</b>
            </div>
            { strip((0, "Pinned")) }
            { strip((1, "Now")) }
        </div>
    }
}

fn area(heights: &[u8]) -> String {
    let (mut path, mut level) = (String::from("M0 0"), 0);
    for (at, &height) in heights.iter().enumerate() {
        if std::mem::replace(&mut level, height) != height {
            path += &format!("H{at}V-{height}");
        }
    }
    path + &format!("H{}V0Z", heights.len())
}

fn doing(doing: &Doing, engine: Engine, is_partial: bool) -> Html {
    let (summary, ran, turns, last_line) = match doing {
        Doing::Unknown => return html! { <span>{ "Not simulated this far" }</span> },
        Doing::EndedAt(time) => return html! { <span>{ format!("Ended at {}", seconds(*time)) }</span> },
        Doing::Frame { summary, ran, turns, last_line } => (summary, ran, *turns, last_line),
    };
    let mut text = format!("Frame {}: ", count(summary.number));
    if summary.horde != Default::default() {
        text += &format!("{} living, {} incoming", count(summary.horde.living), count(summary.horde.incoming));
    } else {
        for (index, (name, is_cut_off)) in ran.iter().enumerate() {
            text.extend([if index > 0 { ", " } else { "" }, name, if *is_cut_off { " (cut off)" } else { "" }]);
        }
        match turns - ran.len() as u32 {
            0 if turns == 0 => text += if is_partial { "no turn is on record" } else { "nothing runs" },
            0 => {}
            more => text += &format!(" and {}", plural(more, "more turn")),
        }
        if engine == Engine::Arma && summary.served < summary.queued {
            text += &format!("; no turn for {}", count(summary.queued - summary.served));
        }
    }
    html! {
        <>
            <span title={text.clone()}>{ text }</span>
            if let Some(line) = last_line {
                <samp title={format!("Last printed, at {}", seconds(line.at))}>{ line.text.as_str() }</samp>
            }
        </>
    }
}
