//! The choices made before a mission starts: which of a repository's missions runs, and its lobby parameters.

use std::rc::Rc;

use yew::prelude::*;

use crate::web::app::Message;
use crate::web::fields::{labelled, value_of};
use crate::web::settings_form::setter;
use tickscope_base::paths::path_key;
use tickscope_model::lobby::{Lobby, Parameter};
use tickscope_model::scenario::Scenario;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub lobby: Lobby,
    pub settings: Rc<Scenario>,
    pub send: Callback<Message>,
}

/// Shown only where there is a choice to make or to take back.
#[function_component]
pub fn MissionPicker(Props { lobby, settings, send }: &Props) -> Html {
    let named = settings.arma.mission.as_deref().map(path_key);
    let chosen = lobby.missions.iter().position(|folder| Some(path_key(folder)) == named);
    if lobby.missions.len() < 2 && (named.is_none() || chosen.is_some()) {
        return html! {};
    }
    let choose = setter(settings, send, |settings, folder: String| {
        settings.arma.mission = Some(folder).filter(|folder| !folder.is_empty());
        // They were the last mission's.
        settings.arma.params.clear();
    });
    let other = match settings.arma.mission.as_deref().filter(|_| chosen.is_none()) {
        Some("") => "none".into(),
        Some(folder) => folder.into(),
        None => format!("choose one of {}", lobby.missions.len()),
    };
    html! {
        <label class={classes!("entry-picker", named.is_none().then_some("unset"))}>
            <b>{ "Mission" }</b>
            <select
                ~selectedIndex={chosen.map_or(0, |index| index + 1)}
                onchange={choose.reform(|event: Event| value_of(&event))}
            >
                <option value="" disabled=true selected={chosen.is_none()}>{ other }</option>
                for (index, folder) in lobby.missions.iter().enumerate() {
                    <option value={folder.to_string()} selected={chosen == Some(index)}>{ folder_name(folder) }</option>
                }
            </select>
        </label>
    }
}

/// The mission's own name comes first, since a narrow list shows only the start.
fn folder_name(folder: &str) -> String {
    match folder.rsplit_once('/') {
        Some((parent, name)) => format!("{name}, in {parent}"),
        None if folder.is_empty() => "the one at the top".into(),
        None => folder.into(),
    }
}

#[function_component]
pub fn LobbyForm(props: &Props) -> Html {
    let (parameters, changed) = (&props.lobby.parameters, props.settings.arma.params.len());
    if parameters.is_empty() && changed == 0 {
        return html! {};
    }
    let reset = setter(&props.settings, &props.send, |settings, _: MouseEvent| settings.arma.params.clear());
    html! {
        <details class="scheduler-settings lobby">
            <summary>
                { "Lobby parameters" }
                if changed > 0 { <span class="badge">{ format!("{changed} changed") }</span> }
            </summary>
            <div class="setting-grid">
                { for parameters.iter().map(|parameter| parameter_choice(props, parameter)) }
                <button class="button" disabled={changed == 0} onclick={reset}>{ "Use the defaults" }</button>
            </div>
        </details>
    }
}

fn parameter_choice(Props { settings, send, .. }: &Props, parameter: &Parameter) -> Html {
    let Parameter { name, title, default, choices } = parameter;
    let given = settings.arma.params.iter().find(|(given, _)| given.eq_ignore_ascii_case(name));
    let current = given.map_or(*default, |(_, value)| *value as f32);
    // A default or a scenario may have a value that the lobby does not offer.
    let unlisted = choices.iter().all(|(value, _)| *value != current).then(|| (current, current.to_string()));
    let options: Vec<_> = choices.iter().map(|(value, text)| (*value, text.to_string())).chain(unlisted).collect();
    let index = options.iter().position(|(value, _)| *value == current);
    let set = setter(settings, send, |settings, (name, value): (String, Option<f64>)| {
        settings.arma.params.retain(|given, _| !given.eq_ignore_ascii_case(&name));
        settings.arma.params.extend(value.map(|value| (name, value)));
    });
    let (key, default) = (name.to_string(), *default);
    let onchange = set.reform(move |event: Event| {
        (key.clone(), value_of(&event).parse().ok().filter(|value: &f64| *value as f32 != default))
    });
    let select = html! {
        <select title={name.to_string()} ~selectedIndex={index} {onchange}>
            for (position, (value, text)) in options.into_iter().enumerate() {
                <option value={value.to_string()} selected={index == Some(position)}>{ text }</option>
            }
        </select>
    };
    labelled(title.to_string(), select)
}
