//! Freezes, a warp, the game's own actions and `Game->Suspend[]`, each taking effect in the next frame.

use yew::prelude::*;

use crate::web::app::Message;
use crate::web::fields::value_of;
use crate::web::widgets::{Icon, icon};
use tickscope_model::scenario::{ActionKind, Freeze, GameAction};
use tickscope_zquest::pipeline::SUSPENDS;

const FREEZES: [(Freeze, &str); 3] = [(Freeze::Screen, "Screen"), (Freeze::Message, "Message"), (Freeze::Ffc, "FFC")];

const GAME_ACTIONS: [(GameAction, &str); 3] =
    [(GameAction::Save, "Save"), (GameAction::F6, "F6 menu"), (GameAction::Win, "Win")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub freeze: Freeze,
    pub suspended: Vec<u8>,
    pub send: Callback<Message>,
}

#[function_component]
pub fn LiveControls(Props { freeze, suspended, send }: &Props) -> Html {
    let act = |kind: ActionKind| send.reform(move |_: MouseEvent| Message::Act(kind.clone()));
    let freeze_button = |(kind, label): (Freeze, &'static str)| {
        let is_on = kind == *freeze;
        let onclick = act(ActionKind::Freeze(if is_on { Freeze::None } else { kind }));
        html! { <button aria-pressed={is_on.to_string()} {onclick}>{ label }</button> }
    };
    let option = |(index, name): &(u8, &'static str)| {
        let mark = if suspended.contains(index) { " ✓" } else { "" };
        html! { <option value={index.to_string()}>{ *name }{ mark }</option> }
    };
    let chip = |&index: &u8| {
        let known = SUSPENDS.iter().find(|(each, _)| *each == index);
        let name = known.map_or_else(|| index.to_string(), |(_, name)| name.to_string());
        html! {
            <button class="suspended" aria-label={format!("Resume {name}")} onclick={act(ActionKind::Suspend { index, on: false })}>
                { name }{ icon(Icon::Close) }
            </button>
        }
    };
    let (already, suspend) = (suspended.clone(), send.reform(Message::Act));
    let onchange = move |event: Event| {
        if let Some(index) = take_choice(&event) {
            suspend.emit(ActionKind::Suspend { index, on: !already.contains(&index) });
        }
    };
    let perform = send.reform(|action| Message::Act(ActionKind::Game(action)));
    let on_game_action = move |event: Event| {
        if let Some((action, _)) = take_choice(&event).and_then(|index| GAME_ACTIONS.get(usize::from(index))) {
            perform.emit(*action);
        }
    };
    let game_option = |(index, (_, label)): (usize, &(GameAction, &'static str))| {
        html! { <option value={index.to_string()}>{ *label }</option> }
    };
    html! {
        <div class="live-controls">
            <div class="freezes" role="group" aria-label="Freeze">
                <span class="label">{ "Freeze" }</span>
                { for FREEZES.map(freeze_button) }
            </div>
            <button class="button" onclick={act(ActionKind::Warp)}>{ "Warp" }</button>
            <select aria-label="Game action" title="Save, press F6 or win" onchange={on_game_action}>
                <option value="" selected=true>{ "Game" }</option>
                { for GAME_ACTIONS.iter().enumerate().map(game_option) }
            </select>
            <select aria-label="Suspend" title="Set an index of Game->Suspend[]" {onchange}>
                <option value="" selected=true>{ "Suspend" }</option>
                { for SUSPENDS.iter().map(option) }
            </select>
            { for suspended.iter().map(chip) }
        </div>
    }
}

/// A list here is a menu, so it goes back to its title.
fn take_choice(event: &Event) -> Option<u8> {
    let choice = value_of(event).parse().ok()?;
    js_sys::Reflect::set(&event.target()?.into(), &"selectedIndex".into(), &0.into()).ok();
    Some(choice)
}
