//! The wide panel under the playback bar, and the buttons that open it. It starts closed.

use yew::prelude::*;

use super::app::{App, Message};
use super::{compare, sweep, timeline};
use crate::session::protocol::Drawer;

const DRAWERS: [(Drawer, &str, &str); 3] = [
    (Drawer::Timeline, "Timeline", "See every turn of the run (T)"),
    (Drawer::Compare, "Compare", "Pin this run, and see what a change does to it"),
    (Drawer::Sweep, "Sweep", "Try a range of frame rates, loads or seeds"),
];

pub fn buttons(app: &App) -> Html {
    html! {
        <div class="views drawer-buttons" role="group" aria-label="Analysis">
            for (drawer, label, title) in DRAWERS {
                <button
                    aria-pressed={(app.viewport.drawer == Some(drawer)).to_string()} {title}
                    onclick={app.send.reform(move |_| Message::ToggleDrawer(drawer))}
                >
                    { label }
                </button>
            }
        </div>
    }
}

/// A panel that has been open is only hidden, so that a sweep goes on and keeps its results.
pub fn panels(app: &App) -> Html {
    let panel = |(drawer, label, _): (Drawer, &'static str, &str)| {
        let is_open = app.viewport.drawer == Some(drawer);
        html! {
            <section
                key={format!("{label} {}", app.opened)} class={classes!("pane", "drawer", (drawer == Drawer::Timeline).then_some("beside-output"))}
                aria-label={label} hidden={!is_open}
            >
                if is_open || app.used_drawers.contains(&drawer) {
                    { match drawer {
                        Drawer::Timeline => timeline::panel(app),
                        Drawer::Compare => compare::panel(app),
                        Drawer::Sweep => sweep::panel(app),
                    } }
                }
            </section>
        }
    };
    DRAWERS.into_iter().map(panel).collect()
}
