//! The value at the playhead, and whose it is.

use std::fmt::Write;

use yew::prelude::*;

use crate::features::watch::{Copies, SharedValue, Sparkline, Variable, WriteRow};
use crate::web::app::Message;
use crate::web::fields::value_of;
use crate::web::format;
use tickscope_base::observation::Holder;

pub fn current(variable: &Variable, chosen: Option<Holder>, send: &Callback<Message>) -> Html {
    let Variable { values, write_count, .. } = variable;
    let chosen = values.items.iter().position(|row| Some(row.holder) == chosen);
    let shown = chosen.or((values.total == 1).then_some(0)).map(|index| &values.items[index]);
    let holders: Vec<_> = values.items.iter().map(|row| row.holder).collect();
    let onchange = send.reform(move |event: Event| {
        let holder = value_of(&event).parse().ok().and_then(|index: usize| holders.get(index).copied());
        Message::look(move |viewport| viewport.variables.holder = holder)
    });
    html! {
        <>
            if values.total > 1 {
                <select aria-label="Whose" {onchange}>
                    <option value="all" selected={chosen.is_none()}>
                        { format!("All {}", format::count(values.total)) }
                    </option>
                    for (index, row) in values.items.iter().enumerate() {
                        <option value={index.to_string()} selected={chosen == Some(index)}>{ option(row) }</option>
                    }
                </select>
            }
            if let Some(row) = shown {
                <output aria-label="Value at the playhead" aria-live="off" title={row.value.to_string()}>
                    { row.value.as_str() }
                </output>
            }
            { variable.sparkline.as_ref().map(sparkline) }
            <span class="label">{ format::plural(*write_count, "write") }</span>
        </>
    }
}

/// The value on every machine. A click shows a machine that has it.
pub fn copies(Copies { holder_name, values, total }: &Copies, send: &Callback<Message>) -> Html {
    let whose = if holder_name.is_empty() { String::new() } else { format!(" on {holder_name}") };
    let copy = |&SharedValue { ref value, ref names, first, is_shown }: &SharedValue| {
        let onclick = send.reform(move |_| Message::ShowMachine(first));
        html! {
            <button class="variable-copy" aria-pressed={is_shown.to_string()} title={format!("{names}: {value}")} {onclick}>
                <span>{ names.as_str() }</span>{ " " }<code>{ value.as_str() }</code>
            </button>
        }
    };
    let unlisted = total - values.len() as u32;
    html! {
        <div class="variable-copies" role="group" aria-label="On each machine">
            if *total == 1 {
                <span>{ format!("The same{whose} on every machine") }</span>
            } else {
                <b>{ format!("Copies{whose} differ") }</b>
                { for values.iter().map(copy) }
                if unlisted > 0 { <span>{ format!("and {unlisted} more") }</span> }
            }
        </div>
    }
}

fn option(row: &WriteRow) -> String {
    let whose = if row.holder == Holder::Global { "global" } else { &row.holder_name };
    format!("{whose} = {}", &row.value[..row.value.floor_char_boundary(40)])
}

fn sparkline(Sparkline { steps, least, most }: &Sparkline) -> Html {
    let mut path = String::new();
    for [across, up] in steps {
        let (to_column, to_level) = if path.is_empty() { ('M', ' ') } else { ('H', 'V') };
        let _ = write!(path, "{to_column}{across}{to_level}{}", 100 - up);
    }
    let label = format!("It has been between {least} and {most}");
    html! {
        <svg class="sparkline" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label={label.clone()}>
            <title>{ label }</title>
            <path d={path + "H100"} />
        </svg>
    }
}
