//! The frame rate, either as a setting of the whole run or as a change at the playhead.

use std::rc::Rc;

use yew::prelude::*;

use super::app::Message;
use super::fields::{Field, choice, number_in, value_of};
use super::format;
use tickscope_base::limits;
use tickscope_model::scenario::{ActionKind, Scenario};

/// Higher rates can be typed.
const SLIDER_MOST: u64 = 144;
const SCOPES: &[(bool, &str)] = &[(false, "whole run"), (true, "from here on")];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub settings: Rc<Scenario>,
    /// The rate that is set at the playhead.
    pub current: f64,
    pub send: Callback<Message>,
    /// What stands at the end of the row.
    #[prop_or_default]
    pub children: Html,
}

#[function_component]
pub fn FrameRate(Props { settings, current, send, children }: &Props) -> Html {
    let scope = use_state(|| false);
    let dragged = use_state(|| None::<f64>);
    let is_live = *scope;
    let set = {
        let settings = settings.clone();
        send.reform(move |fps| {
            if is_live {
                return Message::Act(ActionKind::Fps(fps));
            }
            let mut settings = Scenario { fps, ..(*settings).clone() };
            settings.actions.retain(|action| !matches!(action.kind, ActionKind::Fps(_)));
            Message::ChangeSettings(settings.into())
        })
    };
    // A live change is one action, made when the slider is let go.
    let slide = |is_final: bool| {
        let (set, dragged) = (set.clone(), dragged.clone());
        Callback::from(move |event: Event| {
            let Ok(fps) = value_of(&event).parse() else { return };
            dragged.set((!is_final).then_some(fps));
            if is_final == is_live {
                set.emit(fps);
            }
        })
    };
    let set_scope = Callback::from(move |is_live| scope.set(is_live));
    let fps = dragged.unwrap_or(if is_live { *current } else { settings.fps });
    let value = AttrValue::from(fps.to_string());
    html! {
        <div class="frame-rate">
            <span class="label" aria-hidden="true">{ "Frame rate" }</span>
            <input
                type="range" min="1" max={SLIDER_MOST.to_string()} aria-label="Frame rate" value={&value}
                ~style={format!("--at:{}", format::share((fps as u64).saturating_sub(1), SLIDER_MOST - 1))}
                oninput={slide(false).reform(Event::from)} onchange={slide(true)}
            />
            <Field
                label="Frames per second" {value} accept={number_in(limits::FPS, set.clone())} on_commit={is_live}
                resets={u32::from(is_live)}
            />
            <span class="unit" aria-hidden="true">{ "FPS" }</span>
            { choice("Where the frame rate applies", SCOPES, is_live, set_scope) }
            { children.clone() }
        </div>
    }
}
