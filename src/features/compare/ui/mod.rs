//! The compare panel: a pinned run and the present one, on one playhead.

mod details;
mod measures;
mod strips;

use std::rc::Rc;

use yew::prelude::*;

use crate::features::compare::Doing;
use crate::session::protocol::View;
use crate::web::app::{App, Message, Pinning};
use crate::web::format::seconds;
use crate::web::widgets::{Icon, icon};

pub fn panel(app: &App) -> Html {
    let is_stale = app.view.as_ref().is_none_or(|view| view.stale);
    let act = |change| app.send.reform(move |_| Message::Pin(change));
    let pin_title = if is_stale { "Mend the errors first" } else { "Keep the files and settings as they are now" };
    let shown = app.view.as_ref().filter(|_| app.project.pinned.is_some());
    let comparison = shown.and_then(|view| view.tools.compare.as_deref());
    let frame = comparison.and_then(|view| match &view.doing[0] {
        Doing::Frame { summary, .. } => Some(summary.number),
        _ => None,
    });
    let is_pinned = app.project.pinned.is_some();
    let is_busy = is_pinned && comparison.is_none_or(|view| view.is_outdated);
    // The pin button is one element in both states, so that it keeps the focus.
    html! {
        <div class={classes!("compare", (!is_pinned).then_some("unpinned"))} aria-busy={is_busy.to_string()}>
            <div class="compare-head">
                <p role="status">
                    if let Some(view) = comparison {
                        { measures::verdict(&view.tables) }
                    } else if is_pinned {
                        { "Measuring both runs…" }
                    } else {
                        { "Pin this run, then change the code or a setting to see what got better and what got worse." }
                    }
                </p>
                <span class="label">
                    if let Some(view) = comparison {
                        { format!("Over the first {}", seconds(view.strips.span)) }
                        if view.tables.is_partial { { ", less the turns dropped to save memory" } }
                    }
                </span>
                <button
                    class={classes!("button", (!is_pinned).then_some("primary"))} title={pin_title} disabled={is_stale}
                    onclick={act(Pinning::Pin)}
                >
                    { icon(Icon::Pin) }{ if is_pinned { "Pin again" } else { "Pin this run" } }
                </button>
                if is_pinned {
                    <button
                        class="button" title="Go back to the pinned files and settings, and pin the present ones"
                        disabled={is_stale} onclick={act(Pinning::Swap(frame))}
                    >
                        { "Swap" }
                    </button>
                    <button class="button" onclick={act(Pinning::Unpin)}>{ "Unpin" }</button>
                }
            </div>
            if let (Some(view), Some(comparison)) = (shown, comparison) {
                <div class="compare-body">
                    { strips::panel(comparison, app.project.settings.engine, &app.send) }
                    <Tables view={view.clone()} send={app.send.clone()} />
                </div>
            }
        </div>
    }
}

#[derive(Properties)]
struct Props {
    view: Rc<View>,
    send: Callback<Message>,
}

impl Props {
    fn tables(&self) -> Option<&crate::features::compare::Tables> {
        self.view.tools.compare.as_ref().map(|view| &view.tables)
    }
}

/// The tables do not move with the playhead, so playback does not redraw them.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.tables() == other.tables()
    }
}

#[function_component]
fn Tables(props: &Props) -> Html {
    let Some(tables) = props.tables() else { return html! {} };
    html! { <>{ measures::table(&tables.measures) }{ details::panel(tables, &props.send) }</> }
}
