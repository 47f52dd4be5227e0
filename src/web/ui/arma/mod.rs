//! The Arma scheduler's view: the budget, the script being followed, and the queue.

mod budget;
mod followed;
mod fsm;
mod queue;
mod rows;
mod settings;
mod slots;
mod stand_ins;

use std::rc::Rc;

pub use self::stand_ins::StandIns;
pub use budget::extent;
pub use settings::ArmaSettingsForm;
use yew::prelude::*;

use super::app::Message;
use super::widgets::{Icon, icon};
use crate::clock::{MILLISECOND, Nanos};
use crate::scenario::ActionKind;
use crate::session::arma::ArmaView;

/// The longest that a row takes to slide.
const SLIDE: Nanos = 280 * MILLISECOND;
const MOST_BUTTONS: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<ArmaView>,
    pub frame: u32,
    pub turn: Option<u32>,
    /// How long this picture will stand.
    pub hold: Nanos,
    pub send: Callback<Message>,
}

#[derive(Default)]
pub struct ArmaPanel {
    /// Flips with each new frame. An animation starts again only when its name changes.
    is_odd: bool,
    jump: Option<(u32, u32)>,
}

impl Component for ArmaPanel {
    /// An item to scroll to.
    type Message = u32;
    type Properties = Props;

    fn create(_: &Context<Self>) -> Self {
        Self::default()
    }

    fn update(&mut self, _: &Context<Self>, item: u32) -> bool {
        self.jump = Some((item, self.jump.map_or(0, |(_, count)| count + 1)));
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        self.is_odd ^= context.props().frame != old.frame;
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, frame, turn, hold, send } = context.props();
        let jump = context.link().callback(|item| item);
        // Filling the bar takes time to see, so it is left out when the next frame is close behind.
        let fills = !view.is_summary && *hold > 2 * SLIDE;
        let is_flowing = *hold <= SLIDE;
        let class = classes!(
            "arma",
            fills.then_some(if self.is_odd { "odd" } else { "even" }),
            fills.then_some(if turn.is_some() { "fills-turn" } else { "fills-frame" }),
            view.is_summary.then_some("summary"),
            is_flowing.then_some("flowing"),
        );
        // A summary has no place in the queue to show, so without a sleep the card would be empty.
        let followed = view.followed.as_ref().filter(|script| !view.is_summary || script.last_sleep.is_some());
        html! {
            <div {class} ~style={format!("--slide:{}ms", SLIDE.min(*hold) / MILLISECOND)}>
                { budget::panel(view, &jump) }
                <div>{ followed.map(|script| followed::card(script, view, &jump, send)) }</div>
                <div class="machine">{ view.fsm.clone().map(|view| html! { <fsm::FsmPanel {view} {send} /> }) }</div>
                <queue::Queue {view} {frame} {is_flowing} jump={self.jump} {send} />
                if view.items.total == 0 { <p class="empty">{ "The queue is empty: every script has ended." }</p> }
            </div>
        }
    }
}

/// A button for each `addAction` entry.
pub fn action_buttons(view: &ArmaView, send: &Callback<Message>) -> Html {
    let button = |title: &ecow::EcoString| {
        let kind = ActionKind::UseAction(title.to_string());
        html! {
            <button class="button primary" onclick={send.reform(move |_| Message::Act(kind.clone()))}>
                { icon(Icon::Play) }<span>{ title.as_str() }</span>
            </button>
        }
    };
    html! {
        if !view.actions.is_empty() {
            <div class="actions" role="group" aria-label="Action menu">
                <span class="label">{ "Action menu" }</span>
                { for view.actions.iter().take(MOST_BUTTONS).map(button) }
            </div>
        }
    }
}
