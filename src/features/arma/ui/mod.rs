//! The Arma scheduler's view: the budget, the script being followed, and the queue.

mod budget;
mod followed;
mod fsm;
mod lobby;
mod rows;
mod settings;
mod slides;
mod slots;
mod stand_ins;

pub use self::stand_ins::StandIns;
pub use budget::extent;
pub use lobby::{LobbyForm, MissionPicker};
pub use settings::ArmaSettingsForm;
use yew::prelude::*;

use self::slides::Slide;
use self::slots::Seat;
use crate::features::arma::{ArmaView, Item};
use crate::web::app::Message;
use crate::web::virtual_list::VirtualList;
use crate::web::widgets::{Icon, icon};
use tickscope_base::clock::{MILLISECOND, Nanos};
use tickscope_model::scenario::ActionKind;

const ROW_HEIGHT: u32 = 28;
/// The longest that a row takes to slide.
const SLIDE: Nanos = 280 * MILLISECOND;
const MOST_BUTTONS: usize = 40;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: ArmaView,
    pub turn: Option<u32>,
    /// How long this picture will stand.
    pub hold: Nanos,
    pub send: Callback<Message>,
}

#[derive(Default)]
pub struct ArmaPanel {
    seats: Vec<Seat>,
    /// Those of the frame shown before this one.
    earlier: Vec<Seat>,
    /// Flips with each new frame. An animation starts again only when its name changes.
    is_odd: bool,
    jump: Option<(u32, u32)>,
}

impl Component for ArmaPanel {
    /// An item to scroll to.
    type Message = u32;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        Self { seats: slots::seat(&context.props().view.items, &[]), ..Self::default() }
    }

    fn update(&mut self, _: &Context<Self>, item: u32) -> bool {
        self.jump = Some((item, self.jump.map_or(0, |(_, count)| count + 1)));
        true
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let seats = slots::seat(&context.props().view.items, &self.seats);
        let earlier = std::mem::replace(&mut self.seats, seats);
        if context.props().view.machine != old.view.machine {
            self.earlier.clear();
        } else if context.props().view.frame != old.view.frame {
            (self.earlier, self.is_odd) = (earlier, !self.is_odd);
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, turn, hold, send, .. } = context.props();
        let (items, jump) = (&view.items, context.link().callback(|item| item));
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
        let mut slots = self.seats.iter().map(|seat| seat.slot);
        let (together, apart) = slides::slides(items, &self.earlier, *hold <= 2 * SLIDE, self.is_odd);
        let item = |((index, item), slide): ((u32, &Item), Slide)| match item {
            Item::Heading(section) => rows::heading(*section, slide),
            Item::OutOfBudget(left) => rows::out_of_budget(*left, slide),
            Item::Family(row) => rows::family(row, &view.cycle, send),
            Item::Script(row) => rows::script(row, context.props(), index, slots.next().unwrap_or_default(), slide),
        };
        html! {
            <div {class} ~style={format!("--slide:{}ms", SLIDE.min(*hold) / MILLISECOND)}>
                { budget::panel(view, &jump) }
                <div>{ followed.map(|script| followed::card(script, view, &jump, send)) }</div>
                <div class="machine">{ view.fsm.clone().map(|view| html! { <fsm::FsmPanel {view} {send} /> }) }</div>
                <div class="queue" role="table" aria-label="Script queue">
                    { rows::header(view.is_summary) }
                    <VirtualList
                        role="rowgroup" label="Scripts" row_height={ROW_HEIGHT} total={items.total} first={items.first}
                        current={view.current} jump={self.jump} is_tight=true
                        on_scroll={send.reform(|(rows, _)| Message::ShowRows(rows))}
                    >
                        <div class={classes!("lines", together.class())} ~style={together.style()}>
                            { (items.first..).zip(&items.items).zip(apart).map(item).collect::<Html>() }
                        </div>
                    </VirtualList>
                </div>
                if items.total == 0 { <p class="empty">{ "The queue is empty: every script has ended." }</p> }
            </div>
        }
    }
}

/// A button for each `addAction` entry.
pub fn action_buttons(view: &ArmaView, send: &Callback<Message>) -> Html {
    let button = |title: &ecow::EcoString| {
        let kind = ActionKind::UseAction { title: title.to_string(), machine: view.machine };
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
