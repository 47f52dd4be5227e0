//! The queue's table. A browser cannot refill a screenful of rows within one paint, so during quick playback a frame
//! that replaces most of them is written from the top down, over a few paints.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::rows;
use super::slots::{self, Occupant, Seat};
use crate::session::arma::{ArmaView, Item};
use crate::web::ui::app::Message;
use crate::web::ui::kept::Kept;
use crate::web::ui::virtual_list::VirtualList;

const ROW_HEIGHT: u32 = 28;
/// A frame that is shown row by row stands for at least four paints and a half.
const PAINTS_TO_REFILL: usize = 4;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<ArmaView>,
    pub frame: u32,
    /// Whether the next frame is close behind.
    pub is_flowing: bool,
    pub jump: Option<(u32, u32)>,
    pub send: Callback<Message>,
}

#[derive(Default)]
pub struct Queue {
    seats: Vec<Seat>,
    /// The markup in each seat.
    lines: Vec<Rc<Html>>,
    /// How many of them are up to date.
    written: usize,
    /// The seats of the frame shown before this one.
    earlier: Vec<Seat>,
    /// Flips with each new frame. An animation starts again only when its name changes.
    is_odd: bool,
    is_paint_due: bool,
}

impl Component for Queue {
    /// A paint is about to happen.
    type Message = ();
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut queue = Self::default();
        queue.write_all(context.props());
        queue
    }

    fn changed(&mut self, context: &Context<Self>, old: &Props) -> bool {
        let props = context.props();
        if props.frame != old.frame {
            (self.earlier, self.is_odd) = (self.seats.clone(), !self.is_odd);
        }
        if !(props.is_flowing && props.frame != old.frame && self.is_mostly_replaced(&props.view)) {
            self.write_all(props);
            return true;
        }
        self.earlier.clear();
        self.written = 0;
        self.await_paint(context);
        props.view.items.total != old.view.items.total
    }

    fn update(&mut self, context: &Context<Self>, (): ()) -> bool {
        let (props, from) = (context.props(), self.written);
        self.is_paint_due = false;
        self.written = self.seats.len().min(from + self.seats.len().div_ceil(PAINTS_TO_REFILL));
        for at in from..self.written {
            self.seats[at].occupant = Occupant::of(&props.view.items.items[at]);
            self.lines[at] = self.line(at, props);
        }
        self.await_paint(context);
        self.written > from
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props { view, jump, send, .. } = context.props();
        let line = |(seat, html): (&Seat, &Rc<Html>)| html! { <Kept key={seat.slot} {html} /> };
        html! {
            <div class="queue" role="table" aria-label="Script queue">
                { rows::header(view.is_summary) }
                <VirtualList
                    role="rowgroup" label="Scripts" row_height={ROW_HEIGHT} total={view.items.total}
                    first={view.items.first} current={view.current} {jump} is_tight=true
                    on_scroll={send.reform(|(rows, _)| Message::ShowRows(rows))}
                >
                    { self.seats.iter().zip(&self.lines).map(line).collect::<Html>() }
                </VirtualList>
            </div>
        }
    }
}

impl Queue {
    /// Whether the same places are in sight, and mostly hold newcomers.
    fn is_mostly_replaced(&self, view: &ArmaView) -> bool {
        let (items, seats) = (&view.items, &self.seats);
        let stays = |item: &&Item| seats.iter().any(|seat| seat.occupant == Occupant::of(item));
        seats.len() == items.items.len()
            && seats.first().is_some_and(|seat| seat.index == items.first)
            && 2 * items.items.iter().filter(stays).count() < seats.len()
    }

    fn write_all(&mut self, props: &Props) {
        self.seats = slots::seat(&props.view.items, &self.seats);
        self.lines = (0..self.seats.len()).map(|at| self.line(at, props)).collect();
        self.written = self.seats.len();
    }

    fn await_paint(&mut self, context: &Context<Self>) {
        if self.written < self.seats.len()
            && !std::mem::replace(&mut self.is_paint_due, true)
            && let Some(window) = web_sys::window()
        {
            let link = context.link().clone();
            window.request_animation_frame(Closure::once_into_js(move || link.send_message(())).unchecked_ref()).ok();
        }
    }

    fn line(&self, at: usize, Props { view, is_flowing, send, .. }: &Props) -> Rc<Html> {
        let Seat { occupant, index, .. } = self.seats[at];
        Rc::new(match &view.items.items[at] {
            Item::Heading(section) => rows::heading(*section),
            Item::OutOfBudget(left) => rows::out_of_budget(*left),
            Item::Family(row) => rows::family(row, &view.cycle, send),
            Item::Script(row) => {
                // After the queue has shrunk, a slide from far past its end would leave the row out of sight.
                let earlier = self.earlier.iter().find(|seat| seat.occupant == occupant);
                let moved = earlier.map_or(0, |seat| i64::from(seat.index.min(view.items.total)) - i64::from(index));
                // When one slide runs into the next, those that had a turn stand still so that they can be read.
                let slides = moved != 0 && (!is_flowing || rows::is_unserved(row));
                rows::script(row, view, index, slides.then_some(rows::Slide { moved, is_odd: self.is_odd }), send)
            }
        })
    }
}
