//! The list of writes.

use std::ops::Range;

use yew::prelude::*;

use crate::features::watch::{Look, Variable, WriteRow};
use crate::session::protocol::Spot;
use crate::web::app::Message;
use crate::web::format;
use crate::web::virtual_list::VirtualList;
use crate::web::widgets::{hue, source_link};
use tickscope_base::observation::{Holder, How};
use tickscope_model::trace::network::MachineId;

const ROW_HEIGHT: u32 = 24;

pub fn list(Variable { machine, writes, .. }: &Variable, look: &Look, send: &Callback<Message>) -> Html {
    let on_scroll = send.reform(|(rows, at_end): (Range<u32>, bool)| {
        Message::look(move |viewport| (viewport.variables.rows, viewport.variables.is_scrolled_back) = (rows, !at_end))
    });
    let rows =
        (writes.first..).zip(&writes.items).map(|(index, write)| row(write, *machine, index, writes.total, send));
    html! {
        <VirtualList
            key={look.name.as_str()} role="list" label="Writes" row_height={ROW_HEIGHT} total={writes.total}
            first={writes.first} tails=true {on_scroll}
        >
            { rows.collect::<Html>() }
        </VirtualList>
    }
}

fn row(write: &WriteRow, machine: MachineId, index: u32, total: u32, send: &Callback<Message>) -> Html {
    let frame = write.frame;
    let spot = Spot { machine, frame: frame.max(1), turn: Some(write.stop) };
    let onclick = send.reform(move |_| Message::Visit(spot));
    let label = format!("Go to this write, in frame {}", frame.max(1));
    let mut notes = Vec::new();
    if let Holder::Other(_) = write.holder {
        notes.push(format!("on {}", write.holder_name));
    }
    match write.how {
        How::InPlace => notes.push("in place".into()),
        How::Uncovered => notes.push("inner scope ended".into()),
        How::Found if frame > 0 => notes.push(format!("as {} found it", write.holder_name)),
        How::Assigned | How::Found => {}
    }
    if write.count > 1 {
        notes.push(format!("last of {}", format::count(write.count)));
    }
    let (point, step) = &write.step;
    let when = point.map_or_else(|| format::seconds(write.game_time), |point| format!("point {point}"));
    html! {
        <div
            key={index} class={classes!("write", write.family.map(hue))} role="listitem"
            aria-posinset={(index + 1).to_string()} aria-setsize={total.to_string()}
        >
            <button class="link frame" aria-label={label.clone()} title={label} {onclick}>{ format!("#{frame}") }</button>
            <span class={if point.is_some() { "time point" } else { "time" }} title={step.to_string()}>{ when }</span>
            <span class="who" title={write.writer.to_string()}><i class="swatch" /><span>{ write.writer.as_str() }</span></span>
            <span class="written" title={write.value.to_string()}>
                <code>{ write.value.as_str() }</code>
                if write.is_lost {
                    <b class="lost" title="The next write was worked out from an older value, and undoes this one">{ "lost" }</b>
                }
                <small>{ notes.join(", ") }</small>
            </span>
            if write.location.is_some() {
                { source_link(write.location.as_ref(), false, send) }
            } else {
                <small class="engine-step" title={step.to_string()}>{ step.as_str() }</small>
            }
        </div>
    }
}
