//! The why panel, and the buttons elsewhere that open it.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::features::why::{Link, Look, Piece, Subject, Visit};
use crate::session::protocol::{EngineView, Spot, Tab};
use crate::web::app::{App, Message};
use crate::web::widgets::{Icon, hue, icon, icon_button};

/// How many links can be gone back over.
const LONGEST_TRAIL: usize = 50;

/// Opens the panel on a subject.
pub fn select(subject: Subject) -> Message {
    let look = move |old: &Look| Look { subject: Some(subject), choice: old.choice.wrapping_add(1), trail: Vec::new() };
    Message::ShowTab(Tab::Why, Box::new(move |viewport| viewport.why = look(&viewport.why)))
}

/// A "Why?" button. `about` completes its name for a screen reader.
pub fn button(subject: Subject, about: &str, send: &Callback<Message>) -> Html {
    let onclick = send.reform(move |event: MouseEvent| {
        bring_into_sight(&event);
        select(subject)
    });
    html! { <button class="ask-why" aria-label={format!("Why? {about}")} {onclick}>{ "Why?" }</button> }
}

/// Moves the focus to the panel, which on a narrow screen also scrolls to it.
pub fn bring_into_sight(event: &Event) -> Option<()> {
    let playground = event.target()?.unchecked_into::<Element>().closest(".playground").ok()??;
    playground.query_selector(".output-body").ok()??.unchecked_into::<HtmlElement>().focus().ok()
}

pub fn panel(app: &App) -> Html {
    let Some(view) = &app.view else { return html! {} };
    let Some(why) = &view.tools.why else { return html! { <p class="empty">{ "Working it out…" }</p> } };
    let (look, send) = (&app.viewport.why, &app.send);
    let (machine, frame, turn) = (view.position.machine, view.position.own_frame, view.position.turn);
    let here = Visit { subject: look.subject.and(Some(why.subject)), machine, frame, turn };
    let follow = {
        let (send, subject) = (send.clone(), why.subject);
        Callback::from(move |link| match link {
            Link::Source(location) => send.emit(Message::Reveal(location)),
            Link::Visit(to) => go(&send, Visit { subject: to.subject.or(Some(subject)), ..to }, Some(here)),
        })
    };
    let back = look.trail.last().map(|&visit| {
        let send = send.clone();
        let onclick = move |event: MouseEvent| {
            bring_into_sight(&event);
            go(&send, visit, None);
        };
        html! {
            <button class="button" title={format!("Back to frame {}", visit.frame)} {onclick}>
                { icon(Icon::TurnBack) }{ "Back" }
            </button>
        }
    });
    let clear = send.reform(|event: MouseEvent| {
        bring_into_sight(&event);
        Message::look(|viewport| viewport.why = Look::default())
    });
    let choices = match view.engine {
        EngineView::Arma(_) => "a script in the queue or a log line",
        EngineView::Zquest(_) => "a timing point, a script of the selected step or a log line",
        EngineView::Hordes(_) => "a controller or a log line",
    };
    let is_timeless = matches!(why.subject, Subject::LogLine(_) | Subject::Error(_));
    let setting =
        [why.machine.map(|name| format!("on {name}")), (!is_timeless).then(|| format!("as of frame {}", why.frame))];
    html! {
        <div class="why">
            <div class={classes!("why-head", why.family.map(hue))}>
                <h3 class="who">
                    if why.family.is_some() { <i class="swatch" /> }
                    <span>{ why.title.as_str() }</span>
                </h3>
                <span class="label">{ setting.into_iter().flatten().collect::<Vec<_>>().join(", ") }</span>
                { back }
                if look.subject.is_some() { { icon_button(Icon::Close, "Clear the selection", clear) } }
            </div>
            <div class="scroller" tabindex="0" role="group" aria-label="Explanation">
                <p class="why-text" aria-live={if app.playing { "off" } else { "polite" }}>
                    for sentence in &why.sentences {
                        <span>{ for sentence.iter().map(|it| piece(it, &follow)) }{ " " }</span>
                    }
                </p>
                if look.subject.is_none() {
                    <p class="why-hint">{ format!("To ask about something else, choose “Why?” beside {choices}.") }</p>
                }
            </div>
        </div>
    }
}

/// Follows a link that set out `from` somewhere, or else goes back over one.
fn go(send: &Callback<Message>, to: Visit, from: Option<Visit>) {
    send.emit(Message::ShowMachine(to.machine));
    send.emit(Message::look(move |viewport| {
        let look = &mut viewport.why;
        (look.subject, look.choice) = (to.subject, look.choice.wrapping_add(1));
        match from {
            Some(from) if from == to => {}
            Some(from) => look.trail.push(from),
            None => drop(look.trail.pop()),
        }
        look.trail.drain(..look.trail.len().saturating_sub(LONGEST_TRAIL));
    }));
    send.emit(Message::Visit(Spot { machine: to.machine, frame: to.frame, turn: to.turn }));
}

fn piece(piece: &Piece, follow: &Callback<Link>) -> Html {
    let text = piece.text.as_str();
    let Some(link) = piece.link.clone() else {
        return if piece.is_code {
            html! { <code>{ text }</code> }
        } else {
            text.into()
        };
    };
    let title = match &link {
        Link::Source(location) => format!("Go to {}, line {}", location.path, location.line),
        Link::Visit(Visit { subject: Some(_), frame, .. }) => format!("Explain this, in frame {frame}"),
        Link::Visit(Visit { turn: Some(_), frame, .. }) => format!("Go to that moment of frame {frame}"),
        Link::Visit(Visit { frame, .. }) => format!("Go to frame {frame}"),
    };
    let class = classes!("evidence", piece.is_code.then_some("code"), piece.family.map(hue));
    let onclick = follow.reform(move |event: MouseEvent| {
        // The words are about to change, and the focus must not go with them.
        bring_into_sight(&event);
        link.clone()
    });
    html! {
        <button {class} {title} {onclick}>
            if piece.family.is_some() { <i class="swatch" /> }
            { text }
        </button>
    }
}
