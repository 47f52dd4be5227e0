//! The watched values, with the step and the script that changed each.

use yew::prelude::*;

use crate::features::zquest::{Value, Watch};
use crate::session::protocol::{Request, Window};
use crate::web::app::Message;
use crate::web::fields::value_of;
use crate::web::virtual_list::VirtualList;
use crate::web::widgets::{Icon, hue, icon};
use tickscope_base::fixed::Fixed;

const ROW_HEIGHT: u32 = 24;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub values: Window<Value>,
    pub watch: Watch,
    /// For each row of the column, its timing point and its label.
    pub steps: Vec<(Option<u8>, ecow::EcoString)>,
    pub current: Option<u32>,
    pub send: Callback<Message>,
}

#[function_component]
pub fn WatchList(props: &Props) -> Html {
    let Props { values, watch, send, .. } = props;
    let oninput = send.reform(|event: InputEvent| Message::FilterValues(value_of(&event).into()));
    html! {
        <section class="watch" aria-label="Watched values">
            <div class="watch-head">
                <h3>{ "Values" }</h3>
                <input
                    type="search" aria-label="Filter values" placeholder="Filter" spellcheck="false"
                    autocapitalize="off" value={watch.filter.to_string()} {oninput}
                />
            </div>
            if values.total == 0 {
                <p class="empty">{ "No value has that in its name." }</p>
            } else {
                <VirtualList
                    role="list" label="Values" row_height={ROW_HEIGHT} total={values.total} first={values.first}
                    on_scroll={send.reform(|(rows, _)| Message::ShowRows(rows))}
                >
                    { values.items.iter().map(|value| row(value, props)).collect::<Html>() }
                </VirtualList>
            }
        </section>
    }
}

fn row(Value { name, value, is_pinned, change }: &Value, Props { steps, current, send, .. }: &Props) -> Html {
    let number = |value: &Option<Fixed>| value.map_or("–".into(), |value| value.to_string());
    let made = change.as_ref().filter(|change| !change.is_ahead);
    let class = classes!(
        "value",
        made.map(|_| "changed"),
        made.filter(|change| Some(change.row) == *current).map(|_| "fresh"),
    );
    let cause = change.as_ref().and_then(|change| {
        let (row, (point, label)) = (change.row, steps.get(change.row as usize)?);
        let who = change.by.as_ref().map_or("engine", |(name, _)| name);
        let place = point.map_or_else(|| label.to_string(), |point| point.to_string());
        let tense = if change.is_ahead { "Will be changed" } else { "Changed" };
        Some(html! {
            <button
                class={classes!("cause", change.by.as_ref().map(|(_, family)| hue(*family)))}
                title={format!("{tense} by {who} in this step: {label}")}
                onclick={send.reform(move |_| Message::Move(Request::SelectTurn(Some(row))))}
            >
                if change.is_ahead {
                    <i>{ format!("changes at {place}") }</i>
                } else {
                    if change.by.is_some() { <i class="swatch" /> }
                    <span>{ who }</span>
                    <span>{ format!("at {place}") }</span>
                }
            </button>
        })
    });
    let pinned = name.clone();
    html! {
        <div {class} role="listitem">
            <button
                class="pin" aria-label={format!("Pin {name}")} aria-pressed={is_pinned.to_string()}
                onclick={send.reform(move |_| Message::TogglePin(pinned.clone()))}
            >
                { icon(Icon::Pin) }
            </button>
            <code title={name.to_string()}>{ name.as_str() }</code>
            <span class="amount">
                if let Some(change) = made { <span>{ number(&change.before) }{ " → " }</span> }
                <b>{ number(value) }</b>
            </span>
            { cause }
        </div>
    }
}
