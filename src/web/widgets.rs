//! Small pieces that every panel uses.

use yew::prelude::*;

use super::app::Message;
use crate::session::protocol::{Family, Location};

const PALETTE: [&str; 7] = ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5", "hue-6"];

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Logo,
    Play,
    Pause,
    Stop,
    Replay,
    First,
    Skip,
    FrameBack,
    FrameForward,
    TurnBack,
    TurnForward,
    Close,
    Error,
    Warning,
    Note,
    New,
    Ready,
    Asleep,
    Due,
    Waiting,
    Handler,
    State,
    Pin,
    Check,
}

pub fn icon(icon: Icon) -> Html {
    let (path, is_solid) = match icon {
        Icon::Logo => ("M2 3.5h7M5 8h6M9 12.5h5", false),
        Icon::Play => ("M5 3v10l8-5z", true),
        Icon::Pause => ("M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z", true),
        Icon::Stop => ("M4.5 4.5h7v7h-7z", true),
        Icon::Replay => ("M3 8a5 5 0 1 0 1.7-3.75L3 6M3 2.5V6h3.5", false),
        Icon::First => ("M3.5 3.5v9M12 4.5v7L6.5 8z", true),
        Icon::Skip => ("M2.5 11a5.5 5.5 0 0110.4-2.5M13.5 5v4h-4M8 12v.01", false),
        Icon::FrameBack => ("M7.5 4l-4 4 4 4M12.5 4l-4 4 4 4", false),
        Icon::FrameForward => ("M8.5 4l4 4-4 4M3.5 4l4 4-4 4", false),
        Icon::TurnBack => ("M10 4L6 8l4 4", false),
        Icon::TurnForward => ("M6 4l4 4-4 4", false),
        Icon::Close => ("M4 4l8 8M12 4l-8 8", false),
        Icon::Error => ("M8 2a6 6 0 100 12A6 6 0 008 2M6 6l4 4M10 6l-4 4", false),
        Icon::Warning => ("M8 2.5L14 13H2zM8 6.5V9M8 11v.01", false),
        Icon::Note => ("M8 2a6 6 0 100 12A6 6 0 008 2M8 7.5V11M8 5v.01", false),
        Icon::New => ("M8 3.5v9M3.5 8h9", false),
        Icon::Ready => ("M8 3.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9", false),
        Icon::Asleep => ("M13 9.5A5.5 5.5 0 016.5 3 5.5 5.5 0 1013 9.5z", false),
        Icon::Due => ("M8 3.5a5 5 0 100 10 5 5 0 000-10M8 6v2.5l1.5 1M2 4l2-2M14 4l-2-2", false),
        Icon::Waiting => ("M4 2.5h8M4 13.5h8M5 2.5c0 5 6 6 6 11M11 2.5c0 5-6 6-6 11", false),
        Icon::State => ("M1.5 8H6M4 6l2 2-2 2M8 4.5h6v7H8z", false),
        Icon::Pin => ("M6 2.5h4v4.5l2 3H4l2-3zM8 10v4M5 2.5h6", false),
        Icon::Check => ("M3.5 8.5l3 3 6-7", false),
        Icon::Handler => ("M9 2L4 9h4l-1 5 5-7H8z", false),
    };
    html! {
        <svg class={if is_solid { "icon solid" } else { "icon" }} viewBox="0 0 16 16" aria-hidden="true">
            <path d={path} />
        </svg>
    }
}

pub fn icon_button(symbol: Icon, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="icon-button" aria-label={label} title={label} {onclick}>{ icon(symbol) }</button> }
}

pub fn caution(text: &str) -> Html {
    html! { <p class="caution">{ icon(Icon::Warning) }{ text }</p> }
}

/// The class that sets `--hue` to a script's colour.
pub fn hue(family: Family) -> &'static str {
    PALETTE[family.0 as usize % PALETTE.len()]
}

/// A file and line that leads to the editor.
pub fn source_link(location: Option<&Location>, with_column: bool, send: &Callback<Message>) -> Html {
    let Some(location) = location.cloned() else { return html! {} };
    let file = location.path.rsplit(['/', '\\']).next().unwrap_or_default();
    let column = if with_column { format!(":{}", location.column) } else { String::new() };
    let text = format!("{file}:{}{column}", location.line);
    if !location.in_project {
        return html! { <span class="place"><bdi>{ text }</bdi></span> };
    }
    let title = format!("Go to this line of {}", location.path);
    html! {
        <button class="place link" {title} onclick={send.reform(move |_| Message::Reveal(location.clone()))}>
            <bdi>{ text }</bdi>
        </button>
    }
}
