//! The strip of machines above the stage, the queue beside the chosen one's, and the form that says who is there.

mod form;
mod strip;

pub use form::MachineControls;
pub use strip::strip;
use yew::prelude::*;

use crate::features::arma::ArmaView;
use crate::features::arma::ui::ArmaPanel;
use crate::web::app::Message;
use crate::web::fields::value_of;
use tickscope_base::clock::Nanos;
use tickscope_model::scenario::MachineName;
use tickscope_model::trace::network::MachineId;

/// The second queue. Following one of its scripts, or asking about one, makes its machine the chosen one.
pub fn beside(view: &ArmaView, machine: MachineId, hold: Nanos, send: &Callback<Message>) -> Html {
    let (page, on_machine) = (send.clone(), on(machine, send));
    let send = Callback::from(move |message| match message {
        Message::ShowRows(rows) => page.emit(Message::ShowRowsBeside(rows)),
        Message::Reveal(_) => page.emit(message),
        _ => on_machine.emit(message),
    });
    html! { <ArmaPanel view={view.clone()} turn={None::<u32>} {hold} {send} /> }
}

/// For a message that names a script or a log line by its number on `machine`.
pub fn on(machine: MachineId, send: &Callback<Message>) -> Callback<Message> {
    let send = send.clone();
    Callback::from(move |message| {
        send.emit(Message::ShowMachine(machine));
        send.emit(message);
    })
}

/// A drop-down list of machines. `none` is the text of an entry for no machine, if there is to be one.
fn picker(
    label: &'static str,
    none: Option<&'static str>,
    machines: impl Iterator<Item = (MachineId, MachineName)>,
    current: Option<MachineId>,
    set: Callback<Option<MachineId>>,
) -> Html {
    let named = machines.map(|(id, name)| (Some(id), name.to_string()));
    let entries: Vec<_> = none.map(|text| (None, text.to_owned())).into_iter().chain(named).collect();
    let index = entries.iter().position(|(id, _)| *id == current).unwrap_or(0);
    let onchange = set.reform(|event: Event| value_of(&event).parse().ok().map(MachineId));
    html! {
        <select aria-label={label} ~selectedIndex={index} {onchange}>
            for (at, (id, text)) in entries.into_iter().enumerate() {
                <option value={id.map_or("none".into(), |id| id.0.to_string())} selected={at == index}>{ text }</option>
            }
        </select>
    }
}
