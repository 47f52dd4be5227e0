//! The console line, with a history on the arrow keys.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::app::Message;
use super::widgets::{Icon, icon};
use tickscope_model::scenario::{ActionKind, MachineName};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub input: NodeRef,
    /// Where a line runs. Absent if there is only one.
    pub machine: Option<MachineName>,
    pub send: Callback<Message>,
}

/// Lines that were run, and how far back in them the arrow keys have gone.
#[derive(Default)]
struct History {
    lines: Vec<String>,
    back: usize,
    /// What was being typed before the first step back.
    unsent: String,
}

#[function_component]
pub fn Console(Props { input, machine, send }: &Props) -> Html {
    let history = use_mut_ref(History::default);
    let onsubmit = {
        let (input, send, history, machine) =
            (input.clone(), send.clone(), history.clone(), machine.unwrap_or_default());
        move |event: SubmitEvent| {
            event.prevent_default();
            let Some(input) = input.cast::<HtmlInputElement>().filter(|input| !input.value().trim().is_empty()) else {
                return;
            };
            let mut history = history.borrow_mut();
            history.lines.push(input.value());
            history.back = 0;
            send.emit(Message::Act(ActionKind::Console { code: input.value(), machine }));
            input.set_value("");
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let (input, mut history) = (event.target_unchecked_into::<HtmlInputElement>(), history.borrow_mut());
        let back = match event.key().as_str() {
            "ArrowUp" if history.back < history.lines.len() => history.back + 1,
            "ArrowDown" if history.back > 0 => history.back - 1,
            _ => return,
        };
        event.prevent_default();
        if std::mem::replace(&mut history.back, back) == 0 {
            history.unsent = input.value();
        }
        input.set_value(history.lines.get(history.lines.len() - back).unwrap_or(&history.unsent));
    };
    let placeholder = machine.map_or("Run a line in the next frame".into(), |name| format!("Run a line on {name}"));
    html! {
        <form class="console" {onsubmit}>
            { icon(Icon::TurnForward) }
            <input
                ref={input} aria-label="Console" {placeholder}
                spellcheck="false" autocomplete="off" autocapitalize="off" {onkeydown}
            />
            <button class="button">{ "Run" }</button>
        </form>
    }
}
