//! The card for the script being followed: its place in the queue, and how its last sleep went.

use yew::prelude::*;

use super::rows;
use crate::features::arma::{ArmaView, Followed, ScriptRow, SleepTaken, TurnResult};
use crate::features::why::Subject;
use crate::features::why::ui as why;
use crate::web::app::Message;
use crate::web::format;
use crate::web::widgets::{Icon, hue, icon_button};

/// A longer queue's track is not divided into single scripts.
const MOST_CELLS: u32 = 60;

pub fn card(script: &Followed, view: &ArmaView, jump: &Callback<u32>, send: &Callback<Message>) -> Html {
    html! {
        <section class={classes!("followed", hue(script.family))} aria-label="Followed script">
            <div class="gauge">
                <p>
                    <span class="who"><i class="swatch" /><b>{ script.name.as_str() }</b></span>
                    { script.row.as_ref().map(|row| why::button(Subject::Script(row.script), "The followed script", send)) }
                    { script.row.as_ref().map(|row| rows::state(row, None)) }
                </p>
                if let Some(row) = &script.row {
                    { place(row, view, jump) }
                } else {
                    <div class="line" />
                    <p class="ends">
                        { if view.is_summary { "Moving too fast to follow" } else { "Not in the queue" } }
                    </p>
                }
            </div>
            { script.last_sleep.map(last_sleep) }
            { icon_button(Icon::Close, "Stop following", send.reform(|_| Message::Follow(None))) }
        </section>
    }
}

fn place(row: &ScriptRow, view: &ArmaView, jump: &Callback<u32>) -> Html {
    let queued = view.cycle.queued;
    let (Some(place), Some(item)) = (row.place, view.followed_item) else {
        return html! { <><div class="line" /><p class="ends">{ "Not in this frame’s queue" }</p></> };
    };
    let ahead = match row.outcome {
        TurnResult::Turn { .. } => "has a turn in this frame".into(),
        _ => format!("{} ahead", format::plural(place - 1, "script")),
    };
    let at = format::share(u64::from(2 * place - 1), u64::from(2 * queued));
    html! {
        <>
            <div class="line" ~style={format!("--cells:{};--at:{at}", if queued > MOST_CELLS { 1 } else { queued })}>
                <i />
            </div>
            <p class="ends">
                <span aria-hidden="true">{ "front" }</span>
                <button class="jump" title="Show it in the list" onclick={jump.reform(move |_| item)}>{ ahead }</button>
                <span aria-hidden="true">{ "back" }</span>
            </p>
        </>
    }
}

fn last_sleep(SleepTaken { asked, took }: SleepTaken) -> Html {
    let late = took.saturating_sub(asked);
    html! {
        <div class="gauge sleep">
            <p><span>{ "Its last sleep took " }<b>{ format::seconds(took) }</b></span></p>
            <div class="sleep-bar" ~style={format!("--asked:{}", format::share(asked, took))}><i /></div>
            <p class="ends">
                <span>{ format!("asked for {}", format::seconds(asked)) }</span>
                if late > 0 {
                    <b class="late">{ format!("{} late", format::seconds(late)) }</b>
                } else {
                    <span>{ "on time" }</span>
                }
            </p>
        </div>
    }
}
