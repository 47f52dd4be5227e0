//! An FSM's states and links, as a picture or as a list.

use web_sys::Element;
use yew::prelude::*;

use crate::features::arma::fsm::{FsmView, Label, LinkShape, Rect, StateShape};
use crate::web::app::Message;
use crate::web::widgets::hue;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: FsmView,
    pub send: Callback<Message>,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Picture,
    Overview,
    List,
    Hidden,
}

const FORMS: [(Form, &str); 4] =
    [(Form::Picture, "Diagram"), (Form::Overview, "Overview"), (Form::List, "List"), (Form::Hidden, "Hide")];

#[function_component]
pub fn FsmPanel(Props { view, send }: &Props) -> Html {
    let (form, scroller, diagram) = (use_state_eq(|| Form::Picture), use_node_ref(), &view.diagram);
    let current = view.current.and_then(|index| diagram.states.get(index as usize));
    let focus = current.or(diagram.states.get(diagram.initial as usize)).map(|state| state.label.rect);
    use_effect_with((scroller.clone(), focus, diagram.width, *form), |(scroller, focus, width, _)| {
        if let (Some(scroller), Some(focus)) = (scroller.cast::<Element>(), focus) {
            keep_in_sight(&scroller, *focus, *width);
        }
    });
    let status = match (current, view.family) {
        (Some(state), _) => {
            html! { <>{ if state.is_final { "ended in " } else { "is in " } }<b>{ state.label.name.as_str() }</b></> }
        }
        (None, Some(_)) => "has yet to update".into(),
        (None, None) => "is not running".into(),
    };
    let choice = |(choice, text): (Form, &'static str)| {
        let (is_chosen, form) = (*form == choice, form.setter());
        html! { <button aria-pressed={is_chosen.to_string()} onclick={move |_| form.set(choice)}>{ text }</button> }
    };
    let class = classes!("fsm", view.family.map(hue), (*form == Form::Overview).then_some("overview"));
    html! {
        <section {class} aria-label="State machine">
            <div class="fsm-head">
                <p><i class="swatch" /><b>{ diagram.name.as_str() }</b>{ " " }{ status }</p>
                <div class="fsm-forms" role="group" aria-label="Show the machine as">{ for FORMS.map(choice) }</div>
            </div>
            if diagram.states.is_empty() {
                <p class="empty">{ "It has too many states and links to draw." }</p>
            } else if *form == Form::List {
                <ul class="fsm-list" aria-label="States">
                    { for (0..).zip(&diagram.states).map(|(index, state)| listed_state(view, index, state, send)) }
                </ul>
            } else if *form != Form::Hidden {
                <div class="fsm-picture" ref={scroller} tabindex="0" role="img" aria-label="Diagram of the states. List gives it as text.">
                    { picture(view, send) }
                </div>
                if view.family.is_some() {
                    <div class="fsm-next">{ view.current.map(|state| listed_links(view, state, send)) }</div>
                }
            }
        </section>
    }
}

/// Scrolls only if the state is near an edge, so that the picture mostly holds still.
fn keep_in_sight(scroller: &Element, state: Rect, natural_width: i32) {
    let scaled = |length: i32| length * scroller.scroll_width().min(natural_width) / natural_width.max(1);
    let (left, top) = (scaled(state.x) - scroller.client_width() / 2, scaled(state.y) - scroller.client_height() / 2);
    if (left - scroller.scroll_left()).abs() > (scroller.client_width() - state.width) / 2 {
        scroller.set_scroll_left(left);
    }
    if (top - scroller.scroll_top()).abs() > (scroller.client_height() - state.height) / 2 {
        scroller.set_scroll_top(top);
    }
}

fn picture(view: &FsmView, send: &Callback<Message>) -> Html {
    let diagram = &view.diagram;
    let tone = |index: u32, link: &LinkShape| match view.current {
        _ if view.taken == Some(index) => "taken",
        Some(current) if current == link.from => "live",
        _ => "idle",
    };
    let line = |(index, link): (u32, &LinkShape)| html! { <path class={classes!("fsm-line", tone(index, link))} d={link.line.clone()} /> };
    let link = |(index, link): (u32, &LinkShape)| {
        let title = format!("{}, priority {}\n{}", link.label.name, link.priority, link.condition);
        shape(&link.label, classes!("fsm-link", tone(index, link)), title, html! {}, send)
    };
    let state = |(index, state): (u32, &StateShape)| {
        let Rect { x, y, width, height } = state.label.rect;
        let marks = html! {
            <>
                if state.is_final { { outline(Rect { x, y, width: width - 6, height: height - 6 }, 4) } }
                if index == diagram.initial { <path class="fsm-start" d={format!("M{} {y}l-9 -6v12z", x - width / 2 - 1)} /> }
            </>
        };
        let class = classes!("fsm-state", (view.current == Some(index)).then_some("current"));
        shape(&state.label, class, format!("{}{}", state.label.name, role(view, index, state)), marks, send)
    };
    html! {
        <svg viewBox={format!("0 0 {} {}", diagram.width, diagram.height)} ~style={format!("--width:{}px", diagram.width)}>
            { for (0..).zip(&diagram.links).map(line) }
            { for (0..).zip(&diagram.links).map(link) }
            { for (0..).zip(&diagram.states).map(state) }
        </svg>
    }
}

fn shape(label: &Label, class: Classes, title: String, marks: Html, send: &Callback<Message>) -> Html {
    html! {
        <g {class} onclick={reveal(label, send)}>
            <title>{ title }</title>
            { outline(label.rect, 7) }
            { marks }
            <text x={label.rect.x.to_string()} y={label.rect.y.to_string()}>{ label.short.as_str() }</text>
        </g>
    }
}

fn outline(Rect { x, y, width, height }: Rect, radius: i32) -> Html {
    let [x, y, width, height, rx] =
        [x - width / 2, y - height / 2, width, height, radius].map(|length| length.to_string());
    html! { <rect {x} {y} {width} {height} {rx} /> }
}

fn listed_state(view: &FsmView, index: u32, state: &StateShape, send: &Callback<Message>) -> Html {
    html! {
        <li aria-current={(view.current == Some(index)).then_some("step")}>
            <button onclick={reveal(&state.label, send)}><b>{ state.label.name.as_str() }</b>{ role(view, index, state) }</button>
            { listed_links(view, index, send) }
        </li>
    }
}

/// A state's links, in the order that they are tried.
fn listed_links(view: &FsmView, state: u32, send: &Callback<Message>) -> Html {
    let item = |(index, link): (u32, &LinkShape)| {
        html! {
            <li>
                <button title={link.condition.to_string()} onclick={reveal(&link.label, send)}>
                    <span>{ format!("to {} if ", view.diagram.states[link.to as usize].label.name) }</span>
                    <code>{ link.condition.as_str() }</code>
                    <small>{ (view.taken == Some(index)).then_some(" just taken,") }{ format!(" priority {}", link.priority) }</small>
                </button>
            </li>
        }
    };
    html! { <ul class="fsm-links">{ for (0..).zip(&view.diagram.links).filter(|(_, link)| link.from == state).map(item) }</ul> }
}

fn role(view: &FsmView, index: u32, state: &StateShape) -> String {
    let roles = [
        (index == view.diagram.initial, ", initial"),
        (state.is_final, ", final"),
        (view.current == Some(index), ", current"),
    ];
    roles.iter().filter(|(has, _)| *has).map(|(_, word)| *word).collect()
}

fn reveal(label: &Label, send: &Callback<Message>) -> Callback<MouseEvent> {
    let location = label.location.clone();
    send.reform(move |_| Message::Reveal(location.clone()))
}
